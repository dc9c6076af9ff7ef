// The games that can be drawn, and how a drawing is written in the language.

import { GRID_EDITORS, type GridEditor, type Square } from "../engine/generated";
import { GROUND, readGraph } from "./graph-text";

interface Common {
  title: string;
  rule: string;
  /** The board that the game opens with. */
  board: string;
}

export type GridGame = Common & { kind: "grid" } & Pick<GridEditor, "function" | "squares" | "strip">;

export interface GraphGame extends Common {
  kind: "graph";
  /** What has colours. */
  coloured?: "edges" | "vertices";
}

export type Game = GridGame | GraphGame | (Common & { kind: "heaps"; rules?: string }) | (Common & { kind: "expression" });

export const [FREE, BLOCKED]: [Square, Square] = [{ letter: "." }, { letter: "#" }];
const grids = (strips: boolean): Record<string, Game> =>
  Object.fromEntries(GRID_EDITORS.filter(({ strip }) => strip === strips).map((editor) => [editor.name, { kind: "grid", ...editor }]));
const graph = (title: string, board: string, coloured: GraphGame["coloured"], rule: string): Game => ({ kind: "graph", title, board, coloured, rule });
const heaps = (title: string, board: string, rules: string | undefined, rule: string): Game => ({ kind: "heaps", title, board, rules, rule });

const HOUSE = "c6-g6 c6-c3 g6-g3 c3-g3 c3-e1 g3-e1 g6-i6";

/** The games by group, each under its name in links. */
export const GROUPS: Record<string, Record<string, Game>> = {
  Grids: grids(false),
  Strips: grids(true),
  Heaps: {
    nim: heaps("Nim", "3,4,5", undefined, "A move takes any number of counters from one heap."),
    kayles: heaps("Kayles", "4,7,9", 'octal("0.77")', "A move takes one or two counters from a heap, and may split the rest in two."),
    dawsons_kayles: heaps("Dawson's Kayles", "6,11", 'octal("0.07")', "A move takes two counters from a heap, and may split the rest in two."),
    grundys_game: heaps("Grundy's game", "7,13", "grundys_game()", "A move splits a heap into two of different sizes."),
  },
  Graphs: {
    hackenbush: graph("Hackenbush", "b7-c5:B d7-c5:R c5-c3:B c3-b2:R c3-d2:R g7-g5:G g5-f3:B g5-h3:R h3-h1:B", "edges", "Left cuts blue edges, Right red ones, and either green. Whatever leaves the ground falls."),
    snort: graph("Snort", HOUSE, "vertices", "A player colours a vertex that has no neighbour of the opponent's colour."),
    col: graph("Col", HOUSE, "vertices", "A player colours a vertex that has no neighbour of their own colour."),
    node_kayles: graph("Node Kayles", HOUSE, undefined, "A move removes a vertex and its neighbours."),
    arc_kayles: graph("Arc Kayles", HOUSE, undefined, "A move removes both ends of an edge."),
  },
  Others: {
    expression: { kind: "expression", title: "Any position", board: 'domineering(2,3) + hackenbush("BRG") + {1|*}', rule: "Any position or short game of the language, or a sum of them." },
  },
};

export const GAMES = new Map(Object.values(GROUPS).flatMap((group) => Object.entries(group)));

/** Returns whether a move of the game of this name is an edge, and not a place. */
export function movesOnEdges(name: string): boolean {
  return name === "hackenbush" || name === "arc_kayles";
}

/** What the rule editor holds: a rule file for grids or for graphs, or a script with an options function. */
export type RuleKind = "grid" | "graph" | "script";

export function kindOf(rules: string): RuleKind {
  if (rules.includes(":=") && !/^\s*onag\s+rules\b/im.test(rules)) return "script";
  return /^\s*(board|vertices|edges|arcs)\b/im.test(rules.replace(/^[^]*?onag\s+rules/i, "")) ? "graph" : "grid";
}

/** The board that each kind opens with. The engine calls the game of a rule file `game`. */
export const FIRST_BOARDS: Record<RuleKind, string> = { grid: "L...|....|...R", graph: "game([[0,1], [1,2], [2,3], [3,1]])", script: "position(options, 10)" };

export function ownGame(rules: string, pieces: Square[]): Game {
  const common = { title: "", board: "", rule: "" };
  return kindOf(rules) === "grid" ? { ...common, kind: "grid", function: "game", strip: false, squares: [FREE, ...pieces, BLOCKED] } : { ...common, kind: "expression" };
}

/** Returns the expression for a board. It throws a `SyntaxError` if the board's text is none of this game's. */
export function expression(name: string, game: Game, board: string): string {
  const json = JSON.stringify;
  switch (game.kind) {
    case "expression":
      return board;
    case "grid":
      return `${game.function}(${json(board)})`;
    case "heaps":
      if (!/^(\d{1,15}(,\d{1,15})*)?$/.test(board)) throw new SyntaxError("write the heaps as in `3,4,5`, each of at most 15 digits");
      return game.rules ? `heap(${game.rules}, [${board}])` : `nim([${board}])`;
    case "graph": {
      const { vertices, edges } = readGraph(board);
      const names = (keep: (vertex: (typeof vertices)[number]) => boolean): string => json(vertices.filter(keep).map(({ name }) => name));
      const lone = vertices.filter(({ name }) => !edges.some(({ ends }) => ends.includes(name))).map(({ name }) => [name]);
      const list = json([...edges.map(({ ends, colour }) => (game.coloured === "edges" && colour ? [...ends, colour] : ends)), ...lone]);
      if (game.coloured === "edges") return `${name}(${list}, ${names(({ name }) => name.endsWith(GROUND))})`;
      if (!game.coloured) return `${name}(${list})`;
      return `${name}(${list}, ${names(({ colour }) => colour === "blue")}, ${names(({ colour }) => colour === "red")})`;
    }
  }
}
