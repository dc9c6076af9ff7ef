// The gallery: a list of papers, and a worked page for each.

import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";

import { GAMES } from "../board/games";
import { newCell, Notebook } from "../calculator/notebook";
import { Outputs } from "../calculator/outputs";
import { field, intoCalculator, spell, type Fields } from "../link";
import { useRedraw } from "../redraw";
import { Prose } from "../widgets";
import { PAPERS, type Paper } from "./papers";

function Page({ paper: { title, authors, summary, steps, script } }: { paper: Paper }): JSX.Element {
  const redraw = useRedraw();
  const cells = useMemo(() => steps.map(({ cells }) => cells.map((source) => newCell(source))), []);
  const notebook = useMemo(() => new Notebook({ cells: cells.flat(), files: [] }, cells.flat(), redraw), []);
  const shown = notebook.shown();
  useEffect(() => () => notebook.close(), []);
  return (
    <article class="paper">
      <p class="muted">{authors}</p>
      <h2>{title}</h2>
      <p>{summary}</p>
      <div class="toolbar">
        <a class="button" href={intoCalculator(title, steps.flatMap(({ cells }) => cells))}>Edit in the calculator</a>
        <a class="button" href={intoCalculator(`Results of ${authors}`, [script])}>Check the paper's results</a>
      </div>
      {steps.map(({ heading, text, board }, index) => (
        <>
          <h3>{heading}</h3>
          <p><Prose text={text} /></p>
          {cells[index]!.map((cell) => (
            <div class="cell">
              <pre class="source">{cell.source}</pre>
              <Outputs {...shown.get(cell)} marked={false} stop={() => notebook.stop()} again={() => notebook.run([cell])} />
            </div>
          ))}
          {board && (
            <a href={spell({ view: "board", fields: [["game", board[0]], ["board", board[1]], ["mode", "step"]] })}>
              Play {GAMES.get(board[0])?.title} on the board
            </a>
          )}
        </>
      ))}
    </article>
  );
}

export function Gallery({ fields }: { fields: Fields }): JSX.Element {
  const wanted = field(fields, "paper");
  const paper = PAPERS.find(({ name }) => name === wanted);
  if (paper) return <Page paper={paper} />;
  return (
    <div class="papers">
      {wanted !== undefined && <p class="failure" role="alert">The gallery has no paper called “{wanted}”.</p>}
      {PAPERS.map(({ name, title, authors, summary }) => (
        <a class="card" href={spell({ view: "gallery", fields: [["paper", name]] })}>
          <h2>{title}</h2>
          <p class="muted">{authors}</p>
          <p>{summary}</p>
        </a>
      ))}
    </div>
  );
}
