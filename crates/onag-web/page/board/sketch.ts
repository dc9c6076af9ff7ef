// A board as it is drawn on the screen, as shapes for the engine to write as SVG and TikZ.

import type { Graph, Ink, Mark, Square } from "../engine/protocol";
import { centre, curves, type Spot } from "./curves";
import { COLUMNS, ROWS } from "./graph-text";
import type { Rows } from "./heap-rows";
import { MAX_COUNTERS, MAX_HEAPS } from "./heaps";
import { columnName, placeName, placesOf } from "./places";
import type { Played } from "./state";

/** The pixels to one place. */
const UNIT = 32;
const INKS = { L: "blue", R: "red" } as const;

const scaled = (points: Spot[]): Spot[] => points.map(([x, y]) => [x * UNIT, y * UNIT]);
const line = (ink: Ink, width: number, points: Spot[]): Mark => ({ kind: "line", width, ink, points: scaled(points) });
const dot = (ink: Ink, radius: number, at: Spot): Mark => ({ kind: "dot", radius: radius * UNIT, ink, points: scaled([at]) });
const label = (ink: Ink, text: string, at: Spot): Mark => ({ kind: "label", text, ink, points: scaled([at]) });
const box = (ink: Ink, [left, top]: Spot, [right, bottom]: Spot): Mark =>
  ({ kind: "polygon", ink, points: scaled([[left, top], [right, top], [right, bottom], [left, bottom]]) });
const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

function names(rows: number, columns: number): Mark[] {
  return [
    ...upTo(columns).map((column) => label("black", columnName(column), [column + 0.5, -0.35])),
    ...upTo(rows).map((row) => label("black", String(row + 1), [-0.4, row + 0.5])),
  ];
}

/** Squares that one move has covered side by side are one piece, in the colour of its maker. */
export function gridSketch(rows: Square[][], moves: Played[]): Mark[] {
  const [height, width] = [rows.length, Math.max(0, ...rows.map((row) => row.length))];
  const makers = new Map(moves.flatMap((move) => placesOf(move[1]).map((place) => [place, move] as const)));
  const maker = (row: number, column: number): Played | undefined => (rows[row]?.[column]?.letter === "#" ? makers.get(placeName(row, column)) : undefined);
  const square = (y: number, x: number): Mark[] => {
    const [{ letter, colour }, move] = [rows[y]![x] ?? { letter: "#", colour: undefined }, maker(y, x)];
    if (letter === ".") return [];
    if (letter !== "#") return [dot(colour ?? "grey", 0.36, [x + 0.5, y + 0.5]), label("white", letter, [x + 0.5, y + 0.5])];
    if (!move) return [box("grey", [x, y], [x + 1, y + 1])];
    const joined = ([[1, 0], [0, 1]] as const).filter(([across, down]) => maker(y + down, x + across) === move);
    return (joined.length > 0 ? joined : [[0, 0] as const]).map(([across, down]) => box(INKS[move[0]], [x + 0.12, y + 0.12], [x + across + 0.88, y + down + 0.88]));
  };
  return [
    ...upTo(height + 1).map((y) => line("black", 1, [[0, y], [width, y]])),
    ...upTo(width + 1).map((x) => line("black", 1, [[x, 0], [x, height]])),
    ...upTo(height).flatMap((y) => upTo(width).flatMap((x) => square(y, x))),
    ...names(height, width),
  ];
}

export function graphSketch(drawn: Graph, left: Graph, hasGround: boolean, moves: Played[]): Mark[] {
  const makers = new Map(moves.flatMap(([player, name]) => placesOf(name).map((place) => [place, INKS[player]] as const)));
  const gone = drawn.vertices.filter(({ name }) => makers.has(name) && !left.vertices.some((each) => each.name === name));
  return [
    ...(hasGround ? [box("grey", [0, ROWS - 0.5], [COLUMNS, ROWS - 0.3])] : []),
    ...(moves.length > 0 ? curves(drawn, hasGround).map(([, points]) => line("grey", 0.5, points)) : []),
    ...curves(left, hasGround).map(([{ colour }, points]) => line(colour ?? "black", 3, points)),
    ...gone.map(({ name }) => dot(makers.get(name)!, 0.19, centre(name))),
    ...left.vertices.flatMap(({ name, colour }) => [dot(colour ?? "black", 0.19, centre(name)), dot("white", 0.12, centre(name))]),
    ...names(ROWS, COLUMNS),
  ];
}

export function heapSketch(rows: Rows): Mark[] {
  return rows.slice(0, MAX_HEAPS).flatMap((row, y) => {
    let start = 0;
    return row.flatMap((size) => {
      const [shown, margin] = [Math.min(size, MAX_COUNTERS), 0.15 * String(size).length];
      const first = start + 2 * margin + 0.6;
      start = first + 0.8 * shown + 0.4;
      return [
        label("black", String(size), [first - margin - 0.6, y]),
        ...upTo(shown).map((index) => dot("green", 0.33, [first + 0.8 * index, y])),
        ...(size > shown ? [label("black", "...", [start - 0.4, y])] : []),
      ];
    });
  });
}
