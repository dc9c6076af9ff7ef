// Places on a board, under the names that moves give them.

/** Squares and points are named as in a spreadsheet, with `a1` at the top left. */
export function placeName(row: number, column: number): string {
  return `${columnName(column)}${row + 1}`;
}

export function columnName(column: number): string {
  return (column < 26 ? "" : columnName(Math.floor(column / 26) - 1)) + String.fromCharCode(97 + (column % 26));
}

/** Returns the places that a move names, in order. A row of pieces counts them from 1. */
export function placesOf(move: string): string[] {
  const piece = /^(?:cut|topple) (\d+)\b/.exec(move)?.[1];
  return piece ? [placeName(0, Number(piece) - 1)] : (move.match(/\b[a-z]{1,2}\d+\b/g) ?? []);
}

/** Returns whether a move renumbers the pieces that are left, so that its place means nothing afterwards. */
export function isToppling(move: string): boolean {
  return move.startsWith("topple ");
}

/** Returns the moves that begin with the picked places, or else those that have them in any order. */
export function fitting(moves: string[], picked: string[]): string[] {
  const begins = moves.filter((move) => picked.every((place, index) => placesOf(move)[index] === place));
  const count = (places: string[], place: string): number => places.filter((each) => each === place).length;
  const has = (move: string): boolean => picked.every((place) => count(placesOf(move), place) >= count(picked, place));
  // One place says too little about order: a domino may be picked by either end.
  return picked.length > 1 && begins.length > 0 ? begins : moves.filter(has);
}
