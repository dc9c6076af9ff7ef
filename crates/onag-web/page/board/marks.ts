// What is shown on the places of a board, beside what stands there.

import type { Move, Player, Shape } from "../engine/protocol";
import type { Analysis } from "./analysis";
import { isToppling, placeName, placesOf } from "./places";
import type { Played } from "./state";

/** How many tints the styles have for parts. */
const TINTS = 6;

/** Gives the CSS classes of each place. */
export type Marks = (place: string) => string;

export function partTint(index: number): string {
  return `part-${index % TINTS}`;
}

export function placesIn(shape: Shape | null): string[] {
  if (shape?.kind === "graph") return shape.vertices.map(({ name }) => name);
  if (shape?.kind !== "grid") return [];
  return shape.rows.flatMap((squares, row) => squares.flatMap(({ letter }, column) => (letter === "#" ? [] : placeName(row, column))));
}

interface Scene {
  analysis: Analysis;
  line: Played[];
  /** The winning moves whose places are marked. */
  winning: string[];
  mover: Player;
  picked: string[];
  /** The move that is pointed at in a list. */
  previewed?: Move;
}

export function marks({ analysis, line: all, winning, mover, picked, previewed }: Scene): Marks {
  const line = all.filter(([, name]) => !isToppling(name));
  const layer = (pairs: (readonly [string[], string])[]): Map<string, string> =>
    new Map(pairs.flatMap(([places, mark]) => places.map((place) => [place, mark] as const)));
  const { parts } = analysis;
  const last = line.at(-1);
  const layers = [
    layer(parts.length > 1 ? parts.map(({ shape }, index) => [placesIn(shape), partTint(index)]) : []),
    layer(line.map(([player, name]) => [placesOf(name), `by-${player}`])),
    layer(last ? [[placesOf(last[1]), "last"]] : []),
    layer(winning.map((name) => [placesOf(name), "wins"])),
    layer([[picked, `lit-${mover}`], ...(previewed ? [[placesOf(previewed[1]), `lit-${previewed[0]}`] as const] : [])]),
  ];
  return (place) => layers.flatMap((each) => each.get(place) ?? []).join(" ");
}
