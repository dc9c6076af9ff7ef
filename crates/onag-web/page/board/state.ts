// What the board and the rule editor keep in the link.

import type { Play, Player } from "../engine/protocol";
import { field, type Fields } from "../link";
import { FIRST_BOARDS, GAMES, kindOf } from "./games";

export type Mode = "draw" | "step" | "play";

/** A move. Among equal heaps it may say which was pressed. */
export type Played = [player: Player, name: string, where?: string];

export interface State {
  /** A key of `GAMES`, or `rules` for the game of the rule file. */
  game: string;
  rules?: string;
  board: string;
  mode: Mode;
  play: Play;
  /** The moves, of which the first so many are made. The rest have been stepped back over. */
  line: Played[];
  made: number;
  /** In play, the user's side and who starts. */
  side: Player;
  first: Player;
  /** In play, whether values are shown. */
  hints: boolean;
  /** The depth of the tree, or 0 for none. */
  depth: number;
}

export const PLAYERS: Record<Player, string> = { L: "Left", R: "Right" };

export function opponent(player: Player): Player {
  return player === "L" ? "R" : "L";
}

const FIRST_RULES = `onag rules 1
name: Bulldozers
pieces: L R

// A bulldozer moves one square, and leaves rubble.
left:  L . -> # L, orthogonal
right: R . -> # R, orthogonal
`;

export function read(view: "board" | "rules", fields: Fields): State {
  const get = (name: string): string | undefined => field(fields, name);
  const game = view === "rules" ? "rules" : (get("game") ?? "domineering");
  const player = (text: string | undefined): Player => (text?.startsWith("R") ? "R" : "L");
  const [made, later] = ["move", "later"].map((wanted) => fields.filter(([name]) => name === wanted)) as [Fields, Fields];
  const heaps = get("heaps")?.split(",") ?? [];
  const line = [...made, ...later].map(([, move], index): Played => [player(move), move.slice(2), heaps[index]]);
  const rules = view === "rules" ? (get("rules")?.replace(/\r\n?/g, "\n") ?? FIRST_RULES) : undefined;
  return {
    game,
    rules,
    board: get("board") ?? (rules !== undefined ? FIRST_BOARDS[kindOf(rules)] : (GAMES.get(game)?.board ?? "")),
    mode: (["draw", "step", "play"] as const).find((mode) => mode === get("mode")) ?? (made.length > 0 ? "step" : "draw"),
    play: (["misere", "loopy"] as const).find((play) => play === get("play")) ?? "normal",
    line,
    made: made.length,
    side: player(get("side")),
    first: player(get("first")),
    hints: get("hints") === "1",
    depth: ["1", "2", "3"].indexOf(get("tree") ?? "") + 1,
  };
}

export function write({ game, rules, board, mode, play, line, made, side, first, hints, depth }: State): Fields {
  const fields: (Fields[number] | false)[] = [
    rules === undefined ? ["game", game] : ["rules", rules],
    ["board", board],
    (mode !== "draw" || made > 0) && ["mode", mode],
    play !== "normal" && ["play", play],
    side !== "L" && ["side", side],
    first !== "L" && ["first", first],
    hints && ["hints", "1"],
    depth > 0 && ["tree", String(depth)],
    ...line.map(([player, name], index): Fields[number] => [index < made ? "move" : "later", `${player} ${name}`]),
    line.some(([, , where]) => where) && ["heaps", line.map(([, , where]) => where).join()],
  ];
  return fields.filter((each) => each !== false);
}
