// The editor of a game's rules: a rule file, or a script with an options function.

import { lineNumbers } from "@codemirror/view";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { Editor } from "../editor/editor";
import { expressions, ruleFiles } from "../editor/languages";
import { FILES, TEMPLATES } from "../engine/generated";
import type { Failure } from "../engine/protocol";
import { spell } from "../link";
import { EXAMPLE_RULES, GRAPH_RULES } from "../rule-files";
import { download, FailureNote, OpenButton, Prose } from "../widgets";
import { FIRST_BOARDS, GAMES, kindOf } from "./games";

const PRIMER = [
  "`pieces:` names up to six kinds, each one character. They are drawn in pairs, blue then red.",
  "`left:`, `right:` or `both:` gives a move as `before -> after`, facing east. `|` starts a new row.",
  "`.` is a free square, `#` a blocked one, and `?` anything.",
  "After a comma: `east`, `northwest` and the like, `horizontal`, `vertical`, `orthogonal`, `diagonal`, `mirrored`, `repeat`.",
  "For graphs, write `board: graph`, `digraph` or `hypergraph`, colours as `vertices: . L R`, and moves as `vertex . -> L, no neighbour R`. A position is then `game(GRAPH)`.",
  "For any other game, write an options function, such as `options(n) := [n - k for k in [1, 3, 4] if k <= n]`. A position is then `position(options, STATE)`.",
];

const example = (title: string, rules: string, board: string): [string, string] => [title, spell({ view: "rules", fields: [["rules", rules], ["board", board]] })];
const titled = (name: string): string => name.replace(".rules", "").replaceAll("_", " ");

/** Each game that can be started from, with its link. */
const EXAMPLES = [
  ...Object.entries(EXAMPLE_RULES).flatMap(([file, rules]) => {
    const game = GAMES.get(file.replace(".rules", ""));
    return game ? [example(game.title, rules, game.board)] : [];
  }),
  ...Object.entries(GRAPH_RULES).map(([file, rules]) => example(`${titled(file)} on a graph`, rules, /^vertices: L R/m.test(rules) ? 'game("LRLR", [[0,1], [1,2], [2,3], [3,1]])' : FIRST_BOARDS.graph)),
  ...TEMPLATES.map(([name, rules, board]) => example(titled(name), rules, board)),
];

interface Props {
  text: string;
  /** A fault in the text. */
  failure?: Failure;
  onChange: (text: string) => void;
}

export function RuleEditor({ text, failure, onChange }: Props): JSX.Element {
  const isScript = kindOf(text) === "script";
  const language = useMemo(() => [expressions(() => []), lineNumbers()], []);
  return (
    <section class="card rules" aria-label="Rules">
      <div>
        <Editor label="Rule file" text={text} failure={failure} extensions={[]} language={isScript ? language : ruleFiles} onChange={onChange} />
        {failure && <FailureNote failure={failure} marked />}
        <div class="toolbar">
          <OpenButton label="Open" onOpen={(_, text) => onChange(text.replace(/\r\n?/g, "\n"))} />
          <button onClick={() => download(FILES[isScript ? "script" : "rules"], text)}>Save</button>
        </div>
      </div>
      <div class="primer">
        {PRIMER.map((line) => <p><Prose text={line} /></p>)}
        <p>
          Start from:
          {/* As links, they leave the user's own rules one step back in the history. */}
          {EXAMPLES.map(([title, link]) => <> <a href={link}>{title}</a></>)}
        </p>
      </div>
    </section>
  );
}
