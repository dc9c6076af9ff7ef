// What a run of a cell shows.

import type { JSX } from "preact";

import { Busy, download, Facts, FailureNote, Figure } from "../widgets";
import { spell } from "../link";
import { Typeset } from "../typeset";
import type { Output, Run, Wait } from "./notebook";

const GAMES = ["game", "position", "form", "loopy game", "misere value"];
const NUMBERS = ["surreal number", "long game"];

const WAITS: Record<Wait, string> = {
  turn: "Waiting…",
  draft: "Not run yet.",
  slow: "Out of date. It is slow, so it waits for Run.",
  above: "Waits for a cell above, which has failed or has not run.",
};

interface Props {
  run?: Run;
  /** Why the run, if there is one, is out of date. */
  wait?: Wait;
  /** Whether an editor marks the failure's place. */
  marked: boolean;
  stop: () => void;
  again: () => void;
  /** Runs a further cell. */
  follow?: (source: string) => void;
}

function Result({ output, follow }: { output: Extract<Output, { type: "result" }> } & Pick<Props, "follow">): JSX.Element {
  const { kind, text, rows } = output;
  if (rows) {
    return (
      <div class="table" tabIndex={0}>
        <table>
          {rows.map((row) => (
            <tr>
              {row.map((cell) => (
                <td><Typeset value={cell} /></td>
              ))}
            </tr>
          ))}
        </table>
      </div>
    );
  }
  // Only a summary in angle brackets does not read back.
  const commands = /<(a|cut) /.test(text) ? [] : GAMES.includes(kind) ? ["show", "tree"] : NUMBERS.includes(kind) ? ["show"] : [];
  return (
    <div class="result">
      <div class="answer" tabIndex={text.length > 600 ? 0 : undefined}><Typeset value={text.startsWith("form(") ? { text, tex: null } : output} /></div>
      {follow &&
        commands.map((command) => (
          <button class="quiet" onClick={({ detail }) => detail > 1 || follow(`${command} ${text}`)}>
            {command}
          </button>
        ))}
      {follow && kind === "position" && /^\w+\([^()]*\)$/.test(text) && (
        <a class="quiet" href={spell({ view: "board", fields: [["game", "expression"], ["board", text], ["mode", "step"]] })}>
          play
        </a>
      )}
    </div>
  );
}

export function Outputs({ run, wait, marked, stop, again, follow }: Props): JSX.Element | null {
  if (!run && (wait ?? "draft") === "draft") return null;
  const { state = "done", outputs = [], failure, progress, source, milliseconds } = run ?? {};
  const shown = outputs.map((output, index) => {
    switch (output.type) {
      case "print":
        return <pre class="printed">{output.text || " "}</pre>;
      case "result":
        // Where the picture is the answer, its text would only repeat the question.
        if (output.text === source && output.kind !== "position" && outputs[index + 1]?.type === "picture") return null;
        return <Result output={output} follow={wait ? undefined : follow} />;
      case "picture":
        return <Figure picture={output} />;
      case "file":
        return <button onClick={() => download(output.name, output.text)}>Download {output.name}</button>;
      case "fact": {
        // Facts that come together make one list.
        const end = outputs.findIndex((each, at) => at > index && each.type !== "fact");
        return outputs[index - 1]?.type !== "fact" && <Facts facts={outputs.slice(index, end < 0 ? undefined : end).filter((each) => each.type === "fact")} />;
      }
    }
  });
  return (
    <div class="outputs" aria-live="polite" aria-busy={state !== "done" || wait === "turn"} data-milliseconds={wait ? undefined : milliseconds}>
      {wait && <p class="waiting">{WAITS[wait]}</p>}
      {shown}
      {failure && !wait && <FailureNote failure={failure} marked={marked} />}
      {failure?.kind === "crash" && !wait && <button onClick={again}>Try again</button>}
      {(state === "running" || state === "restoring") && (
        <Busy doing={state === "running" ? "Working" : "Restoring definitions"} progress={progress} stop={stop} />
      )}
    </div>
  );
}
