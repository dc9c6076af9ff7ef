// Written from the Rust by `ONAG_GENERATE=1 cargo test -p onag-web`.

export type Request = { job: Job,
/**
 * The files that the language may read, by name.
 */
files: { [key in string]: string },
/**
 * The most bytes that a new engine may hold.
 */
memory: number, };

export type Job = { "type": "cell", source: string, }
  | { "type": "line", source: string, }
  | { "type": "board" } & Query
  | { "type": "functions" };

export type Query = {
/**
 * The expression for the starting position.
 */
source: string,
/**
 * The text of its rule file, if it has one.
 */
rules?: string,
/**
 * The moves that have been made, by player and name.
 */
line: Array<[Player, string]>, task: Task, };

export type Task = { "type": "list" }
  | { "type": "analyse", depth: number, }
  | { "type": "reply", player: Player, search: boolean, };

export type Player = "L" | "R";

export type Report = { "type": "failure" } & Fault
  | { "type": "panic", message: string, }
  | { "type": "print", text: string, }
  | { "type": "fact", label: string, text: string, }
  | { "type": "picture", title: string, svg: string, tikz: string, }
  | { "type": "result", kind: string, text: string, rows: Array<Array<string>> | null, }
  | { "type": "file", name: string, text: string, }
  | { "type": "names", names: Array<string>, }
  | { "type": "functions", functions: Array<Entry>, }
  | { "type": "pieces", pieces: Array<Square>, }
  | { "type": "position" } & Part
  | { "type": "moves", L: MoveList, R: MoveList, }
  | { "type": "parts", parts: Array<Part>, }
  | { "type": "part_value", index: number, value: string, }
  | { "type": "value", text: string, }
  | { "type": "wins", player: Player, names: Array<string>, }
  | { "type": "move_value", player: Player, index: number, value: string, }
  | { "type": "reply", name: string | null, };

export type Fault = { kind: FaultKind, message: string, advice: string | null, place: Place | null, };

export type FaultKind = "input" | "memory";

export type Place = { file: string | null,
/**
 * Whether it is in the text of the job, and not in a file or an earlier definition.
 */
own: boolean, excerpt: string, line: number, column: number,
/**
 * With `to`, the span in units of UTF-16.
 */
from: number, to: number, };

export type Entry = { name: string, parameters: Array<string>, help: string, example: string, result: string, };

export type MoveList = { names: Array<string>,
/**
 * Why there are no names, if there are moves.
 */
unlisted: string | null, };

export type Part = { text: string, shape: Shape | null, };

export type Shape = { "kind": "grid", rows: Array<Array<Square>>, } | { "kind": "heaps", heaps: Array<number>, } | { "kind": "graph", vertices: Array<Vertex>, edges: Array<Edge>, };

export type Square = {
/**
 * `.` is free and `#` blocked.
 */
letter: string, colour?: Colour, };

export type Vertex = { name: string, colour: Colour | null, };

export type Edge = { ends: [string, string], colour: Colour | null, };

export type Colour = "blue" | "red" | "green";

export type GridEditor = {
/**
 * Its name in links.
 */
name: string,
/**
 * The function that reads its boards.
 */
function: string, title: string, rule: string,
/**
 * The board that it opens with.
 */
board: string,
/**
 * What a square may hold. The first fills new squares, and the second is the first brush.
 */
squares: Array<Square>, strip: boolean, };

export const COMMANDS: [name: string, example: string, help: string, readsFile: boolean][] = [
  ["eval","eval {1|0} + ^*","Print one line for each expression",false],
  ["run","run boards.onag","Run a script, and print the result of each bare expression",true],
  ["show","show domineering(4,4)","Describe a game: its board, winner, value, best moves and thermograph",false],
  ["tree","tree {1|^*} + *2, 2","Draw a game's tree; a value that prints without braces is a leaf",false],
  ["solve","solve domineering(5,5) --first L","Find who wins and a winning move, without the value",false],
  ["play","play domineering(3,3) --move hint --move b1-b2","Play a position against the engine",false],
  ["sweep","sweep domineering(2,n) --for n=1..6 --column temperature","Tabulate quantities over a family of positions",false],
  ["save","save domineering(2,3), board.json","Write a value, a form or a list of either as a graph in JSON",false],
  ["load","load board.json","Print what `save` wrote",true],
  ["explain","explain ^ > 0","Show the steps to a canonical form, or the winning replies behind a comparison",false],
  ["verify","verify proof.json","Check a certificate from `solve --certificate` or `explain --json`, and print what it proves",true],
  ["graph","graph game.csv --summary","Solve a game graph: rank, Grundy value and winning move of each vertex",true],
  ["heap","heap 0.77 --to 200","Compute the nim sequence of a heap game, and prove its period",false],
  ["plot","plot octal(\"0.07\"), 400","Plot the nim sequence of a heap game, and give its period",false],
  ["refute","refute g >= 0 or g <= 0 --over born_by(2)","Try a claim over a family of games, and print the smallest counterexample",false],
  ["hasse","hasse born_by(2)","Draw the order among a list of games, or of outcomes",false],
  ["doc","doc temperature","List the functions, or describe one",false],
  ["misere","misere nim([1,2,2])","Describe misère play, in which the player who can't move wins",false],
  ["help","help cool","Describe a function or a command, or list both",false],
];

export const GRID_EDITORS: GridEditor[] = [
  {"name":"domineering","function":"domineering","title":"Domineering","rule":"Left covers two squares in a column, and Right two in a row.","board":"...#..|...#..|.###.#|..#...","squares":[{"letter":"."},{"letter":"#"}],"strip":false},
  {"name":"toppling_dominoes","function":"toppling_dominoes","title":"Toppling Dominoes","rule":"A player topples their own domino or a green one, east or west.","board":"LRLLR","squares":[{"letter":"L","colour":"blue"},{"letter":"R","colour":"red"},{"letter":"G","colour":"green"}],"strip":true},
  {"name":"amazons","function":"amazons","title":"Amazons","rule":"An amazon moves like a queen, then likewise shoots an arrow that blocks a square.","board":"L..#|.#..|#..R","squares":[{"letter":"."},{"letter":"L","colour":"blue"},{"letter":"R","colour":"red"},{"letter":"#"}],"strip":false},
  {"name":"clobber","function":"clobber","title":"Clobber","rule":"A stone takes the place of an opposing one beside it.","board":"LRLR|RLRL|LR..","squares":[{"letter":"."},{"letter":"L","colour":"blue"},{"letter":"R","colour":"red"},{"letter":"#"}],"strip":false},
  {"name":"konane","function":"konane","title":"Konane","rule":"A stone jumps an opposing one and takes it, and may go on in a straight line.","board":"LR.R.|R.RL.|.LR..","squares":[{"letter":"."},{"letter":"L","colour":"blue"},{"letter":"R","colour":"red"},{"letter":"#"}],"strip":false},
  {"name":"nogo","function":"nogo","title":"NoGo","rule":"A player places a stone, but must leave every group a liberty.","board":"....|.L..|..R.","squares":[{"letter":"."},{"letter":"L","colour":"blue"},{"letter":"R","colour":"red"},{"letter":"#"}],"strip":false},
  {"name":"toads_and_frogs","function":"toads_and_frogs","title":"Toads and Frogs","rule":"Left's toads go east and Right's frogs west, by a step or over one of the other kind.","board":"TT..F.F","squares":[{"letter":"."},{"letter":"T","colour":"blue"},{"letter":"F","colour":"red"}],"strip":true},
  {"name":"elephants_and_rhinos","function":"elephants_and_rhinos","title":"Elephants and Rhinos","rule":"Left's elephants step east and Right's rhinos west. No one jumps.","board":"E.E...R","squares":[{"letter":"."},{"letter":"E","colour":"blue"},{"letter":"R","colour":"red"}],"strip":true},
  {"name":"fission","function":"fission","title":"Fission","rule":"A stone splits in two: for Left along a column, and for Right along a row.","board":".....|.....|..*..|.....","squares":[{"letter":"."},{"letter":"*","colour":"green"},{"letter":"#"}],"strip":false},
  {"name":"ski_jumps","function":"ski_jumps","title":"Ski Jumps","rule":"Left's skiers slide east and Right's west. A jumper may leap down over an opponent.","board":"L....|....R|.....","squares":[{"letter":"."},{"letter":"L","colour":"blue"},{"letter":"R","colour":"red"},{"letter":"#"},{"letter":"l","colour":"blue"},{"letter":"r","colour":"red"}],"strip":false},
  {"name":"cram","function":"cram","title":"Cram","rule":"Either player covers two neighbouring squares.","board":".....|.....|.....","squares":[{"letter":"."},{"letter":"#"}],"strip":false},
  {"name":"stalk","function":"hackenbush","title":"Hackenbush stalk","rule":"The ground is on the left. A cut removes an edge, and all to its right.","board":"BRRBG","squares":[{"letter":"B","colour":"blue"},{"letter":"R","colour":"red"},{"letter":"G","colour":"green"}],"strip":true},
];
