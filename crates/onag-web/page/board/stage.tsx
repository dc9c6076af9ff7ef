// The board itself: an editor for its kind of game, or the position that play has reached.

import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";

import { Editor } from "../editor/editor";
import { expressions } from "../editor/languages";
import { draw } from "../engine/aside";
import type { Edge, Graph, Mark, Player } from "../engine/protocol";
import { Exports, Figure } from "../widgets";
import type { Analysis } from "./analysis";
import type { Game } from "./games";
import { GraphBoard, GraphEditor } from "./graph";
import { readGraph } from "./graph-text";
import { Grid, GridEditor } from "./grid";
import { heapRows } from "./heap-rows";
import { Heaps, HeapsEditor } from "./heaps";
import type { Point } from "./lattice";
import type { Marks } from "./marks";
import { fitting, isToppling } from "./places";
import { graphSketch, gridSketch, heapSketch } from "./sketch";
import type { Played } from "./state";

interface Props {
  game: Game;
  board: string;
  analysis: Analysis;
  marks: Marks;
}

function graphOf(board: string): Graph | undefined {
  try {
    return readGraph(board);
  } catch {
    // The analysis has the same fault, and shows it.
    return undefined;
  }
}

function BoardExports({ sketch }: { sketch: () => Mark[] }): JSX.Element {
  return <Exports title="board" picture={() => draw(sketch())} />;
}

export function Drawing({ game, board, analysis, marks, onChange }: Props & { onChange: (board: string) => void }): JSX.Element {
  const language = useMemo(() => expressions(() => []), []);
  const { failure, pictures, position, parts } = analysis;
  if (game.kind === "expression") {
    return (
      <>
        <Editor label="Position" text={board} failure={failure?.place?.own ? failure : undefined} extensions={language} onChange={onChange} />
        {pictures.board && <Figure picture={pictures.board} />}
      </>
    );
  }
  const [graph, read] = [game.kind === "graph" && graphOf(board), position?.shape?.kind === "grid" ? position.shape.rows : undefined];
  const sketch = (): Mark[] =>
    graph && game.kind === "graph" ? graphSketch(graph, graph, game.coloured === "edges", []) : game.kind === "heaps" ? heapSketch(heapRows(board, [])) : gridSketch(read ?? [], []);
  return (
    <>
      {game.kind === "grid" && <GridEditor {...{ game, board, read, marks, onChange }} />}
      {game.kind === "graph" && graph && <GraphEditor {...{ game, graph, marks, onChange }} />}
      {game.kind === "heaps" && <HeapsEditor {...{ board, parts, onChange }} />}
      <div class="as-text">
        <label>
          As text
          <input spellcheck={false} autocapitalize="off" value={board} onInput={({ currentTarget }) => onChange(currentTarget.value)} />
        </label>
        {position && <BoardExports sketch={sketch} />}
      </div>
    </>
  );
}

interface PlayProps extends Props {
  line: Played[];
  mover: Player;
  /** The moves that win, in a game whose moves are edges. */
  winningEdges?: string[];
  /** Adds places to those that are picked, or with `afresh` replaces them. */
  pick: (places: string[], afresh?: true) => void;
  /** Makes this move, if it can be made. */
  attempt: (name: string, where?: string) => void;
}

export function Playing({ game, board, analysis, marks, line: made, mover, winningEdges, pick, attempt }: PlayProps): JSX.Element {
  // The board stays for the moment between a move and its position, or it would lose the focus.
  const shown = useRef({ analysis, line: made });
  if (analysis.position || (analysis.done && !analysis.refusal)) shown.current = { analysis, line: made };
  const { analysis: { position, pictures, parts }, line } = shown.current;
  const [shape, drawn] = [position?.shape, game.kind === "graph" && graphOf(board)];
  const onDrop = (from: Point, to: Point): void =>
    position?.text.startsWith("toppling_dominoes(") ? attempt(`topple ${from.column + 1} ${to.column < from.column ? "west" : "east"}`) : pick([from.name, to.name], true);
  const onKey = (key: string): boolean => key === "Escape" && (pick([], true), true);
  const handlers = { marks, onPress: ({ name }: Point) => pick([name]), onDrop, onKey };
  const withExports = (picture: JSX.Element, sketch: () => Mark[]): JSX.Element => <>{picture}<BoardExports sketch={sketch} /></>;

  if (shape?.kind === "grid") return withExports(<Grid rows={shape.rows} {...handlers} />, () => gridSketch(shape.rows, line.filter(([, name]) => !isToppling(name))));
  if (shape?.kind === "graph" && game.kind === "graph" && drawn) {
    const onEdge = winningEdges && (({ ends, colour }: Edge) => pick(colour === (mover === "L" ? "red" : "blue") ? [] : ends, true));
    const wins = winningEdges && (({ ends }: Edge) => fitting(winningEdges, ends).length > 0);
    return withExports(<GraphBoard game={game} drawn={drawn} left={shape} {...{ onEdge, wins }} {...handlers} />, () => graphSketch(drawn, shape, game.coloured === "edges", line));
  }
  if (shape?.kind === "heaps") {
    const rows = game.kind === "heaps" ? heapRows(board, line) : shape.heaps.map((size) => [size]);
    return withExports(<Heaps text={position!.text} {...{ rows, parts, attempt }} />, () => heapSketch(rows));
  }
  return pictures.board ? <Figure picture={pictures.board} /> : <></>;
}
