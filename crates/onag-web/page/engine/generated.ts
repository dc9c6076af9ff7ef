// Written from the Rust by `ONAG_GENERATE=1 cargo test -p onag-web`.

export type Request = { job: Job,
/**
 * The most bytes that a new engine may hold.
 */
memory: number, };

export type Job = { "type": "cell" } & Cell
  | { "type": "files", files: { [key in string]: string }, }
  | { "type": "line", source: string, }
  | { "type": "board" } & Query
  | { "type": "functions" }
  | { "type": "sketch", marks: Array<Mark>, };

export type Query = {
/**
 * The expression for the starting position.
 */
source: string,
/**
 * The text of a rule file, whose game it may call `game`.
 */
rules?: string,
/**
 * Definitions that it may use.
 */
script?: string, play: Play,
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
  | { "type": "fact", label: string, text: string, tex: string | null, }
  | { "type": "picture", title: string, svg: string, tikz: string, }
  | { "type": "result", kind: string, text: string, tex: string | null, rows: Array<Array<Written>> | null, }
  | { "type": "file", name: string, text: string, }
  | { "type": "functions", functions: Array<Entry>, names: Array<string>, }
  | { "type": "pieces", pieces: Array<Square>, }
  | { "type": "refusal", made: number, message: string, }
  | { "type": "position" } & Part
  | { "type": "moves", L: MoveList, R: MoveList, }
  | { "type": "parts", parts: Array<Part>, }
  | { "type": "part_value", index: number, value: Written, }
  | { "type": "value" } & Written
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

export type Cell = {
/**
 * Statements and commands.
 */
source: string,
/**
 * What its definitions are to be kept under.
 */
key: number,
/**
 * The keys of those that it starts from, in order.
 */
needs: Array<number>,
/**
 * The names that it may define.
 */
defines: Array<string>, readsFiles: boolean,
/**
 * The keys that are still wanted.
 */
kept: Array<number>, };

export type Mark = { ink: Ink, points: Array<[number, number]>, } & ({ "kind": "line", width: number, } | { "kind": "polygon" } | { "kind": "dot", radius: number, } | { "kind": "label", text: string, });

export type MarkKind = { "kind": "line", width: number, } | { "kind": "polygon" } | { "kind": "dot", radius: number, } | { "kind": "label", text: string, };

export type Ink = "black" | "grey" | "white" | "blue" | "red" | "green";

export type Play = "normal" | "misere" | "loopy";

export type Written = { text: string, tex: string | null, };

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
  ["run","run boards.onag","Run a script of statements and commands, and print the result of each bare expression",true],
  ["show","show domineering(4,4)","Describe a game: its board, winner, value, best moves and thermograph",false],
  ["tree","tree {1|^*} + *2, 2","Draw a game's tree; a value that prints without braces is a leaf",false],
  ["draw","draw [{2|-1}, {3||1|0}]","Draw a board, a graph or a thermograph alone, or several thermographs on shared axes",false],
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

export const TEMPLATES: [name: string, rules: string, board: string][] = [
  ["elephants_and_rhinos","onag rules 1\n// Toads and Frogs with no jumps: Left's elephants step east, and Right's rhinos west.\nname: elephants_and_rhinos\npieces: E=T R=F\nleft:  E . -> . E, east\nright: R . -> . R, west\n","E.E...R"],
  ["digraph_placement","onag rules 1\nname: digraph_placement\nboard: digraph\nvertices: L R\nleft:  vertex L -> #, out-neighbours -> #\nright: vertex R -> #, out-neighbours -> #\n","game(\"LRRR\", [[0,1], [0,2], [0,3]])"],
  ["chomp","# A state is the lengths of the rows, from the top. A move eats a square, and all below it and to its right.\nbite(rows, r, c) := rows[..r - 1] + [min(row, c) for row in rows[r..] if c > 0]\n\noptions(rows) := [named(bite(rows, r, c), \"eat row\", r, \"column\", c)\n  for r in 0..len(rows) - 1 for c in 0..rows[r] - 1 if r + c > 0]\n\ndraw(rows) := if rows[0] > 100 then rows else [sum([\".\" for _ in 1..row]) for row in rows]\n\nchomp(rows) := (\n  assert(len(rows) > 0 and all(rows, row -> row == floor(row) and row > 0), \"the rows are positive integers\");\n  assert(rows == reverse(sort(rows)), \"no row is longer than the one above\");\n  position(options, rows, nothing, draw)\n)\n","chomp([3, 3, 3])"],
  ["moore_nim","# A state is the heaps, and the most of them that one move may take from.\n# These are the ways to leave the heaps from the one at `first` on, if `k` of them may shrink.\nways(heaps, first, k) := if k == 0 or first == len(heaps) then [heaps] else\n  sum([ways(replace(heaps, first, size), first + 1, if size < heaps[first] then k - 1 else k)\n    for size in 0..heaps[first]])\n\noptions((heaps, k)) := [named((left, k), \"to\", left) for left in ways(heaps, 0, k) if left != heaps]\n\nstandard((heaps, k)) := (sort([heap for heap in heaps if heap > 0]), k)\n\nmoore_nim(heaps, k) := (\n  assert(all(heaps + [k], n -> n == floor(n) and n >= 0), \"the heaps and k are whole numbers\");\n  position(options, (heaps, k), standard, ((heaps, _)) -> heaps)\n)\n","moore_nim([3, 5, 6, 7], 2)"],
  ["fibonacci_nim","# A state is the heap, and the most that the next move may take. That is twice what the last one took.\noptions((heap, most)) := [named((heap - k, 2 * k), \"take\", k) for k in 1..min(heap, most)]\n\nstandard((heap, most)) := (heap, min(heap, most))\n\nfibonacci_nim(heap, most) := (\n  assert(all([heap, most], n -> n == floor(n) and n >= 0), \"the heap and the limit are whole numbers\");\n  position(options, (heap, most), standard, ((heap, _)) -> [heap])\n)\n","fibonacci_nim(13, 12)"],
  ["euclid","# A state is two positive integers. A move takes a multiple of one from the other, which must stay positive.\noptions((a, b)) := [(a - k * b, b) for k in 1..floor((a - 1) / b)] + [(a, b - k * a) for k in 1..floor((b - 1) / a)]\n\neuclid(a, b) := (\n  assert(all([a, b], n -> n == floor(n) and n > 0), \"both numbers are positive integers\");\n  position(options, (a, b), sort)\n)\n","euclid(5, 23)"],
  ["maundy_cake","# A state is a cake's rows and columns. Left cuts it into equal pieces between columns, and Right between rows.\ncut(piece, count) := named(all_apart([piece for _ in 1..count]), \"cut in\", count)\n\noptions((rows, columns), player) := if player == L\n  then [cut((rows, columns / count), count) for count in divisors(columns)[1..]]\n  else [cut((rows / count, columns), count) for count in divisors(rows)[1..]]\n\nmaundy_cake(rows, columns) := (\n  assert(all([rows, columns], n -> n == floor(n) and n > 0), \"both sides are positive integers\");\n  position(options, (rows, columns))\n)\n","maundy_cake(2, 12)"],
  ["mem","# A state is the heap, and what the last move took.\noptions((heap, last)) := [named((heap - k, k), \"take\", k) for k in max(last, 1)..heap]\n\nmem(heap, last) := (\n  assert(all([heap, last], n -> n == floor(n) and n >= 0), \"both numbers are whole\");\n  position(options, (heap, last))\n)\n","mem(10, 1)"],
  ["partizan_euclid","# A state is two numbers. Left moves to the remainder, and Right to its complement.\noptions((m, n), player) := if n == 0 or m % n == 0 then [] else [(n, if player == L then m % n else n - m % n)]\n\npartizan_euclid(m, n) := (\n  assert(all([m, n], k -> k == floor(k) and k >= 0), \"both numbers are whole\");\n  position(options, (m, n))\n)\n","partizan_euclid(8, 7)"],
  ["childish_hackenbush","# A state is the edges that stand, each as its two ends and its colour. Vertex 0 is the ground.\ngrounded(edges) := (\n  (reached, count) := ([0], 0);\n  while count < len(reached) do\n    here := reached[count];\n    for (a, b, _) in edges do\n      if a == here and b not in reached then reached := reached + [b]\n      if b == here and a not in reached then reached := reached + [a]\n    end;\n    count := count + 1\n  end;\n  [edge for edge in edges if edge[0] in reached]\n)\n\noptions(edges, player) := [named(rest, \"cut\", edges[k][..1]) for k in 0..len(edges) - 1\n  if edges[k][2] != (if player == L then \"R\" else \"B\")\n  for rest in [grounded(without(edges, k))] if edges[k][2] == \"G\" or len(rest) == len(edges) - 1]\n\ndraw(edges) := hackenbush(edges + [[0]], 0)\n\nchildish_hackenbush(edges) := (\n  assert(all(edges, edge -> len(edge) == 1 or len(edge) == 3 and edge[2] in [\"B\", \"R\", \"G\"]),\n    \"each edge is its two ends, and B, R or G\");\n  assert(edges == [] or any(edges, edge -> 0 in edge), \"vertex 0 is the ground\");\n  position(options, grounded([edge for edge in edges if len(edge) == 3]), nothing, draw)\n)\n","childish_hackenbush([[0,1,\"B\"], [1,2,\"R\"]])"],
  ["kings","onag rules 1\n// A piece captures as a king does in chess.\nname: kings\npieces: L=x R=o\nleft:  L R -> . L, orthogonal, diagonal\nright: R L -> . R, orthogonal, diagonal\n","LR.|.LR"],
  ["knights","onag rules 1\n// A piece captures as a knight does in chess.\nname: knights\npieces: L=x R=o\nleft:  L ? ? | ? ? R -> . ? ? | ? ? L, orthogonal, mirrored\nright: R ? ? | ? ? L -> . ? ? | ? ? R, orthogonal, mirrored\n","L.R|R.R|.RL"],
  ["rooks","onag rules 1\n// A piece captures as a rook does in chess.\nname: rooks\npieces: L=x R=o\nleft:  L R -> . L, orthogonal\nleft:  L .+ R -> . .+ L, orthogonal\nright: R L -> . R, orthogonal\nright: R .+ L -> . .+ R, orthogonal\n","LRL|RL."],
  ["queens","onag rules 1\n// A piece captures as a queen does in chess.\nname: queens\npieces: L=x R=o\nleft:  L R -> . L, orthogonal, diagonal\nleft:  L .+ R -> . .+ L, orthogonal, diagonal\nright: R L -> . R, orthogonal, diagonal\nright: R .+ L -> . .+ R, orthogonal, diagonal\n","LRL|RL."],
  ["hot_clobber","onag rules 1\n// A stone takes the place of one beside it, of either colour.\nname: hot_clobber\npieces: L=x R=o\nleft:  L R -> . L, orthogonal\nleft:  L L -> . L, orthogonal\nright: R L -> . R, orthogonal\nright: R R -> . R, orthogonal\n","LLR"],
  ["anti_clobber","onag rules 1\n// A stone steps to a free square, and leaves an opposing stone behind.\nname: anti_clobber\npieces: L=x R=o\nleft:  L . -> R L, orthogonal\nright: R . -> L R, orthogonal\n","LRLR|RR.."],
  ["fjords","onag rules 1\n// Snort, in which a player takes only a vertex of their own tint.\nname: fjords\nboard: graph\nvertices: . L R\nleft:  vertex L -> #, neighbours . -> L, neighbours R -> #\nright: vertex R -> #, neighbours . -> R, neighbours L -> #\n","game(\"L...R\", path_graph(5))"],
  ["partizan_arc_kayles","onag rules 1\n// A move removes both ends of an edge that is green, or of the player's colour.\nname: partizan_arc_kayles\nboard: graph\nedges: G B R\nleft:  edge B G, ends -> #\nright: edge R G, ends -> #\n","game(path_graph(4), \"BBR\")"],
];

export const READERS: string[] = [
  "read_rules",
  "read_undirected",
  "read_digraph",
  "read_graph",
  "read_loopy_graph",
  "load",
  "read",
  "run",
  "load",
  "verify",
  "graph",
  "import",
  "sweep",
];

export const FILES = { rules: "game.rules", script: "game.onag" };
