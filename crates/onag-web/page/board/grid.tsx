// Grids and strips, to draw and to play on.

import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";

import type { Square } from "../engine/protocol";
import { Choice } from "../widgets";
import type { GridGame } from "./games";
import { Lattice, type Point } from "./lattice";
import type { Marks } from "./marks";

/** The longest side that is drawn. */
const MAX_SIDE = 32;

function describe({ letter, colour }: Square): string {
  return letter === "." ? "free" : letter === "#" ? "blocked" : `${colour ?? "unknown"} ${letter}`;
}

type Handlers = Pick<Parameters<typeof Lattice>[0], "onPress" | "onDrag" | "onDrop" | "onKey">;

export function Grid({ rows, marks, ...handlers }: { rows: Square[][]; marks: Marks } & Handlers): JSX.Element {
  const columns = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (columns === 0) return <p class="muted">The board is empty.</p>;
  if (Math.max(rows.length, columns) > MAX_SIDE) return <p class="muted">A board with a side of over {MAX_SIDE} is not drawn here.</p>;
  const place = ({ row, column, name }: Point) => {
    const square = rows[row]?.[column] ?? { letter: "#" };
    return {
      classes: `${square.letter === "#" ? "blocked" : ""} ${marks(name)}`,
      label: describe(square),
      content: !".#".includes(square.letter) && <span class={`piece ${square.colour ?? ""}`}>{square.letter}</span>,
    };
  };
  return <Lattice rows={rows.length} columns={columns} kind="squares" place={place} {...handlers} />;
}

function Stepper({ noun, count, onChange }: { noun: string; count: number; onChange: (count: number) => void }): JSX.Element {
  return (
    <div class="choice stepper">
      <button aria-label={`Fewer ${noun}`} onClick={() => count > 1 && onChange(count - 1)}>−</button>
      <span>{count} {count === 1 ? noun.slice(0, -1) : noun}</span>
      <button aria-label={`More ${noun}`} onClick={() => count < MAX_SIDE && onChange(count + 1)}>+</button>
    </div>
  );
}

interface Props {
  game: GridGame;
  board: string;
  /** The board as the engine has read it, once it has. */
  read?: Square[][];
  marks: Marks;
  onChange: (board: string) => void;
}

export function GridEditor({ game: { squares, strip }, board, read, marks, onChange }: Props): JSX.Element {
  const letters = squares.map(({ letter }) => letter);
  const [chosen, setBrush] = useState("");
  const [blank, brush] = [letters[0]!, letters.includes(chosen) ? chosen : letters[1]!];
  /** What the stroke in hand lays down. */
  const ink = useRef(brush);
  const rows = board.split(/[|\n]/).map((row) => [...row.replace(/\s/g, "")]).filter((row) => row.length > 0);
  const [height, width] = [rows.length, rows.reduce((widest, row) => Math.max(widest, row.length), 0)];
  // A piece may be typed in another case or by a second letter, which only the engine knows.
  const meanings = useMemo(() => new Map(squares.map((square) => [square.letter, square])), [JSON.stringify(squares)]);
  if (read?.length === height && rows.every((row, index) => row.length === read[index]!.length)) {
    rows.forEach((row, index) => row.forEach((letter, column) => meanings.set(letter, read[index]![column]!)));
  }
  const meaning = (letter = "#"): Square => meanings.get(letter) ?? { letter };

  const redraw = (height: number, width: number, letter: (row: number, column: number) => string | undefined): void => {
    const line = (row: number): string => Array.from({ length: Math.max(1, width) }, (_, column) => letter(row, column) ?? blank).join("");
    onChange(Array.from({ length: Math.max(1, height) }, (_, row) => line(row)).join("|"));
  };
  const old = (row: number, column: number): string | undefined => rows[row]?.[column];
  const paint = (points: Point[], letter: string): void =>
    redraw(height, width, (row, column) => (points.some((at) => row === at.row && column === at.column) ? letter : old(row, column)));
  const inkFor = ({ row, column }: Point): string => (meaning(old(row, column)).letter === brush ? blank : brush);
  const onKey = (key: string, at: Point): boolean => {
    const letter = ["Delete", "Backspace"].includes(key) ? blank : [key, key.toUpperCase()].find((each) => letters.includes(each));
    if (letter) paint([at], letter);
    return letter !== undefined;
  };
  return (
    <>
      <div class="toolbar">
        {squares.length > 2 && (
          <Choice label="Brush" options={squares.map((square) => [square.letter, describe(square)])} value={brush} onChange={setBrush} />
        )}
        {!strip && <Stepper noun="rows" count={height} onChange={(count) => redraw(count, width, old)} />}
        <Stepper noun="columns" count={width} onChange={(count) => redraw(height, count, old)} />
        <button onClick={() => redraw(height, width, () => blank)}>Clear</button>
      </div>
      <Grid
        rows={rows.map((row) => row.map(meaning))}
        marks={marks}
        onPress={(at) => paint([at], inkFor(at))}
        onDrag={(points) => paint(points, points.length === 2 ? (ink.current = inkFor(points[0]!)) : ink.current)}
        onKey={onKey}
      />
      <p class="muted">Press a square or drag the mouse to paint, and again to undo it. Arrows and Enter do the same, or type a square's letter.</p>
    </>
  );
}
