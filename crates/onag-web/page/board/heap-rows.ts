// Heaps as they stand on the screen. The engine may sort them, but here each keeps its row.

import type { Played } from "./state";

/** Each row starts as one heap, and holds all that is left of it. */
export type Rows = number[][];

/** Returns how a move notes which heap was pressed, and how many counters it left before those that it took. */
export function pressed(heap: number, before: number): string {
  return `${heap}:${before}`;
}

function after(rows: Rows, [, name, where]: Played): Rows {
  const [size = 0, ...left] = name.match(/\d+/g)?.map(Number) ?? [];
  if (name.startsWith("take ")) return rows.map((row, index) => (index + 1 === left[0] ? [row[0]! - size] : row));
  const [hint = -1, before] = where?.split(":").map(Number) ?? [];
  let place = rows.flat()[hint] === size ? hint : rows.flat().indexOf(size);
  return rows.map((row) => {
    const index = place;
    place -= row.length;
    return index < 0 || index >= row.length ? row : row.toSpliced(index, 1, ...(left.at(-1) === before ? left.toReversed() : left));
  });
}

/** Returns the rows after a line of moves, all of which must be legal. */
export function heapRows(board: string, line: Played[]): Rows {
  return line.reduce(after, board === "" ? [] : board.split(",").map((size) => [Number(size)]));
}

/** Returns the name of the move that leaves so many counters on either side, as the engine spells it. */
export function leaving(size: number, sides: number[]): string {
  return `${size} to ${sides.filter((side) => side > 0).sort((a, b) => a - b).join("+") || 0}`;
}
