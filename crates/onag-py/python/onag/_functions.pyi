"""Written by `stubs.py` from the language's table of functions."""

from fractions import Fraction
from typing import Any

from ._census import Census
from ._games import Form, Game, MisereValue, Position
from ._outcome import Outcome
from ._results import Move, Rules, Thermograph

def domineering(rows: Any, columns: Any = None) -> Position:
    """A Domineering board, in which Left plays vertically: an empty one of the given size, or text with rows of `.` for free squares and `#` for blocked ones, joined by `|` or line breaks. Blank lines are skipped, and so are spaces if they stand between all squares alike. """
def card_flipping(rows: Any, columns: Any = None) -> Position:
    """Holden's game of cards that lie face down on a grid, given as for `domineering`. Left turns up two that are neighbours in a row, and Right two in a column. """
def toppling_dominoes(row: Any) -> Position:
    """A row of Toppling Dominoes. Left topples `L`, Right `R`, and either `G` or `E`. """
def borages(pieces: Any) -> Position:
    """A position of Borages: a piece, which is a cyclic word of `L` and `R` prongs, in which `L3` is `LLL`; a list of the pieces of one region; or a list of such lists. A player connects two of their own prongs, which joins two pieces or splits one as in `cloves`, and puts a new `L` on one side of the curve and a new `R` on the other. """
def components(P: Any) -> list[Any]:
    """The components of a sum of positions. """
def amazons(board: Any) -> Position:
    """An Amazons board. In this and the other games with pieces, rows are joined by `|` or line breaks, `.` is a free square and `#` a blocked one, and Left's pieces are `L` or `x` and Right's `R` or `o`. An amazon moves like a queen, then likewise shoots an arrow that blocks a square. """
def clobber(board: Any, columns: Any = None) -> Position:
    """A Clobber board, or a chequered one of so many rows and columns. A stone takes the place of an opposing one beside it. """
def konane(board: Any) -> Position:
    """A Konane board. A stone jumps an opposing one beside it and takes it, and may go on in a straight line. """
def nogo(board: Any, columns: Any = None) -> Position:
    """A NoGo board, or an empty one of so many rows and columns. A player places a stone, but may leave no group of either colour without a liberty. """
def toads_and_frogs(strip: Any) -> Position:
    """A strip of Toads and Frogs. Left's toads, `T`, go east and Right's frogs, `F`, west: by one square, or by a jump over one of the other kind. """
def elephants_and_rhinos(strip: Any) -> Position:
    """A strip of Elephants and Rhinos. Left's elephants, `E` or `T`, step east and Right's rhinos, `R` or `F`, west. No one jumps. """
def fission(board: Any) -> Position:
    """A Fission board. A stone, `*`, splits into the free squares on both sides of it: for Left in a column, and for Right in a row. """
def ski_jumps(slope: Any) -> Position:
    """A slope of Ski Jumps. Left's skiers slide east and Right's west, any way up to the next skier, or off the slope. A jumper, `L` or `R`, may instead jump down over an opposing skier, who becomes a slipper, `l` or `r`. """
def read_rules(file: Any) -> Rules:
    """The game of a rule file, as a function that makes a position from a board's text, or an empty one from its rows and columns. If the rules are for graphs it takes a graph, with any letters of its vertices before it, and of its edges after. In a script, the name is relative to the script. """
def rules(text: Any) -> Rules:
    """Like `read_rules`, from the text of a rule file. """
def nim(heaps: Any) -> Position:
    """A position of Nim, from a list of heaps or a single one. Either player takes any number of counters from one heap. Moves count the heaps from 1. A heap may be any ordinal. """
def wythoff(a: Any, b: Any) -> Position:
    """Two heaps of Wythoff's game. Either player takes any number of counters from one heap, or the same number from both. Who wins, and how, is told at once for heaps of any size. """
def cram(rows: Any, columns: Any = None) -> Position:
    """A Cram board, given as for `domineering`. Either player covers any two free squares that share a side. """
def sprouts(spots: Any) -> Position:
    """Sprouts, from a number of spots or from the usual text of a position. A move joins two spots, or one to itself, by a curve that crosses nothing, and puts a new spot on it. No spot may have more than three curve ends. """
def cloves(pieces: Any) -> Position:
    """A region of Cloves, from the counts of prongs of its pieces; a list of such lists is several regions. Either player joins two pieces of a region, or splits one and shares the others between its halves. Brussels Sprouts starts from pieces of 4. """
def mex(xs: Any) -> Any:
    """The least ordinal that is not in a list of ordinals, or the least nimber that is not in a list of nimbers. """
def partizan_subtraction(left: Any, right: Any, heap: Any) -> Position:
    """A heap from which Left takes one of the amounts in `left`, and Right one in `right`. """
def cutcake(rows: Any, columns: Any = None) -> Position:
    """Cutcake, in which Left cuts a cake between columns and Right between rows: one cake of the given size, or a list of cakes `[rows, columns]`. """
def hackenbush(edges: Any, ground: Any = None, colours: Any = None) -> Position:
    """Hackenbush, in which Left cuts `B` edges, Right `R` edges, and either `G` edges. Text is a stalk, from the ground up. A graph stands on the vertices in `ground`, by default the one called `ground` or else 0. Its edges have their own colours, or those of `colours`: a letter for each, or one for all. """
def snort(graph: Any, left: Any = None, right: Any = None, gone: Any = None) -> Position:
    """Snort: a player colours a vertex that has no neighbour of the opponent's colour. The lists give the vertices that only Left may take, those that only Right may, and those that are out of play. """
def col(graph: Any, left: Any = None, right: Any = None, gone: Any = None) -> Position:
    """Col: a player colours a vertex that has no neighbour of their own colour. The lists are as in `snort`. """
def node_kayles(graph: Any, gone: Any = None) -> Position:
    """Node Kayles: a move removes a vertex and its neighbours. The list gives the vertices that are removed already. """
def arc_kayles(graph: Any, gone: Any = None) -> Position:
    """Arc Kayles: a move removes both ends of an edge. The list gives the vertices that are removed already. """
def digraph_placement(letters: Any, arcs: Any = None) -> Position:
    """Digraph placement: a player deletes a vertex of their own, with all its out-neighbours. Each vertex has a letter, `L` or `R`, or `#` if it is deleted already. The arcs are a digraph, or a list of `[from, to]` in which the vertices are counted from 0. Given a digraph alone, all its vertices are Left's. """
def undirected(edges: Any) -> Rules:
    """A graph to play on, from a list of edges `[a, b]`, coloured edges `[a, b, "R"]` and lone vertices `[a]`. A name is an integer or text. A game on graphs also takes such a list as it is. """
def read_undirected(file: Any) -> Rules:
    """A graph to play on, from a file: a list of edges, CSV, DOT, graph6 or sparse6. In a script, the name is relative to the script. """
def graph6(text: Any) -> Rules:
    """A graph in nauty's graph6 format, or in sparse6 or digraph6, which are known by their first character. Its vertices are numbered from 0. """
def path_graph(n: Any) -> Rules:
    """The path through the vertices 0 to `n - 1`. """
def cycle_graph(n: Any) -> Rules:
    """The cycle through the vertices 0 to `n - 1`. """
def complete_graph(n: Any) -> Rules:
    """The graph in which any two of `n` vertices are joined. """
def complete_bipartite_graph(m: Any, n: Any) -> Rules:
    """The graph in which each of the first `m` vertices is joined to each of `n` more. """
def star_graph(n: Any) -> Rules:
    """The star with centre 0 and `n` leaves. """
def wheel_graph(n: Any) -> Rules:
    """The wheel of `n` vertices, counting its hub, which is 0. """
def grid_graph(rows: Any, columns: Any) -> Rules:
    """A grid, numbered row by row from 0. """
def petersen_graph(n: Any = None, k: Any = None) -> Rules:
    """Petersen's graph, or the generalised one: a cycle of `n` vertices, with spokes to `n` more that are joined in steps of `k`. The defaults are 5 and 2. """
def hypercube_graph(dimension: Any) -> Rules:
    """The graph in which numbers of so many bits are joined if they differ in one. """
def digraph(arcs: Any) -> Rules:
    """A digraph to play on, from a list of arcs `[from, to]`, coloured arcs `[from, to, "R"]` and lone vertices `[a]`, or from a game graph. It may have cycles. """
def read_digraph(file: Any) -> Rules:
    """A digraph to play on, from a file: a list of arcs, CSV, DOT or digraph6. In a script, the name is relative to the script. """
def digraph6(text: Any) -> Rules:
    """A digraph in nauty's digraph6 format, which starts with `&`. """
def sparse6(text: Any) -> Rules:
    """An undirected graph in nauty's sparse6 format, which starts with `:`. """
def hypergraph(edges: Any, vertices: Any = None) -> Rules:
    """A hypergraph to play on, from a list of edges, each a list of one or more vertices. Any `vertices` come first, whether or not they are in an edge. """
def neighbours(graph: Any, vertex: Any) -> list[Any]:
    """The other vertices that share an edge with one, or an arc either way, in the graph's order. """
def out_neighbours(graph: Any, vertex: Any) -> list[Any]:
    """The other vertices to which one has an arc. An undirected edge goes both ways. """
def in_neighbours(graph: Any, vertex: Any) -> list[Any]:
    """The other vertices that have an arc to one. """
def degree_of(graph: Any, vertex: Any) -> int:
    """How many edges or arcs end at a vertex. A loop counts twice. """
def out_degree(graph: Any, vertex: Any) -> int:
    """How many arcs leave a vertex. """
def in_degree(graph: Any, vertex: Any) -> int:
    """How many arcs enter a vertex. """
def degrees(graph: Any) -> list[int]:
    """The degree of each of a graph's `vertices`. """
def delete_vertices(graph: Any, vertices: Any) -> Rules:
    """A graph less a vertex, or a list of them, and all their edges. The others keep their names and their order. """
def delete_edges(graph: Any, edges: Any) -> Rules:
    """A graph less a list of edges or arcs. Of an edge that is repeated, one goes each time that it is listed. """
def impartial(game: Any) -> Any:
    """The game in which both players have both players' moves, at every stage. Where their moves share a name, it ends in `as L` or `as R`. """
def dicotic(game: Any) -> Any:
    """The game in which play ends as soon as either player has no move. Of a sum, it ends only when a player has no move in any component. """
def twisted(game: Any) -> Any:
    """The game in which the players exchange roles after every move, so that each option is the negative of a twisted one. Of a sum, they do so in every component. """
def coins(system: Any, heads: Any) -> Position:
    """A coin-turning position, from a system of moves and the list of coins that show heads. Coins are numbered from 0, and in a `tartan` each is a list of coordinates. Either player turns over one of the system's sets, whose highest coin must go from heads to tails. Where the system has a law, a head may be at any ordinal. """
def coin_system(sets: Any, count: Any = None) -> Rules:
    """The sets of coins, numbered from 0, that a move may turn: a list of your own, or a name. `"twins"` turns exactly two coins. `"turning_turtles"`, `"mock_turtles"`, `"moebius"` and `"mogul"` turn at most 2, 3, 5 and 7. `"ruler"` turns any run of neighbours, and `"grunt"` four coins `0 < a < n-a < n`. A code counts the coins, as `"3"`, `"1-3"` or `"1+"`; after it, `C` makes them consecutive, `C(5)` within 5 places, `E` equally spaced, `S` symmetric and `F` include the first, and commas join alternatives. A function gives each coin's stratum: for each set whose highest coin that is, a list of the others. With `count`, only so many coins have sets. """
def spawning(code: Any) -> Rules:
    """The game of a `coin_system`'s code or name, in which heap `n` is a lone head at the `n`th coin. """
def strata(system: Any, count: Any) -> list[list[list[int]]]:
    """The stratum of each of the first coins: the options of a lone head there, each as a list of its heads. """
def turn_at_most(k: Any) -> Rules:
    """The coin system in which a move turns any set of at most `k` coins. """
def tartan(S: Any, T: Any, *more: Any) -> Rules:
    """The product of coin systems. A coin has one coordinate for each, and a move turns the product of one set from each. A lone head is worth the nim product of its coordinates' values. """
def turning_corners(stones: Any) -> Position:
    """A position of Turning Corners: stones at points `[a,b]`, counted from 1. Either player picks a stone and any `0 <= a' < a` and `0 <= b' < b`, and toggles the four corners of that rectangle, except those with a coordinate 0. """
def nim_add(a: Any, b: Any) -> Any:
    """The nim sum of two ordinals, which adds in binary without carrying. """
def nim_mul(a: Any, b: Any) -> Any:
    """The nim product of two ordinals below `omega^omega^omega`. With `nim_add` it makes them a field, and the whole numbers too. """
def nim_inv(a: Any) -> Any:
    """The ordinal whose nim product with `a` is 1. The inverse of a nimber is `1 / *a`. """
def nim_div(a: Any, b: Any) -> Any:
    """The ordinal whose nim product with `b` is `a`. """
def nim_sqrt(a: Any) -> Any:
    """The one ordinal whose nim square is `a`. """
def nim_pow(a: Any, n: Any) -> Any:
    """The nim product of `n` copies of `a`. For a negative `n`, of its inverse. """
def nim_roots(coefficients: Any) -> list[Any]:
    """The roots, in the nim field, of the polynomial with these ordinals as coefficients, the constant first. They are in rising order, each as often as it is a root. """
def lenstra_constant(p: Any) -> Any:
    """The `p`th nim power of `omega^omega^k`, where `p` is odd prime number `k`, counted from 0. These constants fix the nim product. """
def value(G: Any) -> Game:
    """The canonical form. """
def outcome(P: Any) -> Outcome:
    """Who wins: `L` or `R` whoever starts, `N` the player who starts, `P` the other. For a board this is far quicker than its value. """
def left_options(G: Any, n: Any = None) -> list[Any]:
    """Left's options in the canonical form, or in a literal form. Of a number with endless options, the first `n`. """
def right_options(G: Any, n: Any = None) -> list[Any]:
    """Right's options in the canonical form, or in a literal form. Of a number with endless options, the first `n`. """
def birthday(G: Any) -> Any:
    """The day on which the value is born: the height of its canonical form, or the length of a number's sign expansion. """
def left_stop(G: Any, t: Any = None) -> Any:
    """The number that best play reaches when Left starts, with a tax of `t` on each move if that is given. """
def right_stop(G: Any, t: Any = None) -> Any:
    """The number that best play reaches when Right starts, with a tax of `t` on each move if that is given. """
def left_incentives(G: Any) -> list[Game]:
    """What Left stands to gain by a move: the maximal `G^L - G`. """
def right_incentives(G: Any) -> list[Game]:
    """What Right stands to gain by a move: the maximal `G - G^R`. """
def is_number(G: Any) -> bool:
    """Whether the value is a number. """
def is_integer(G: Any) -> bool:
    """Whether the value is an integer. """
def is_nimber(G: Any) -> bool:
    """Whether the value is a nimber. 0 is one. """
def is_infinitesimal(G: Any) -> bool:
    """Whether the value lies between all negative and all positive real numbers. """
def is_dicotic(G: Any) -> bool:
    """Whether, throughout the canonical form, both players can move or neither can. """
def is_hot(G: Any) -> bool:
    """Whether the left stop exceeds the right stop. """
def is_tepid(G: Any) -> bool:
    """Whether the value is a number plus an infinitesimal other than 0. """
def is_cold(G: Any) -> bool:
    """Whether the value is a number, so that neither player wants to move. """
def reduced(G: Any) -> Game:
    """The reduced canonical form: the simplest game that differs from `G` by an infinitesimal. """
def nimber(n: Any) -> Game:
    """The nimber `*n`. It can also be written `*n` or `*(n)`. """
def grundy(G: Any) -> Any:
    """The `n` for which the value is `*n`, or a misère value has in normal play. Of a graph, each vertex with its own. """
def ordinal_sum(G: Any, H: Any) -> Any:
    """`G:H`, in which a move in `G` removes `H`. It depends on the form of `G` as it is written, not only on its value. """
def is_zero(G: Any) -> bool:
    """Whether the value is 0. """
def is_even(G: Any) -> bool:
    """Whether every option of the canonical form is odd, as for an even integer. An ordinal is even if its finite part is, and a misère value if it is born before `G + *[1]`. """
def is_odd(G: Any) -> bool:
    """Whether the value is not 0, and every option is even. An ordinal or a misère value is odd if it is not even. """
def is_even_tempered(G: Any) -> bool:
    """Whether the value is a number, or every option is odd-tempered. """
def is_odd_tempered(G: Any) -> bool:
    """Whether the value is no number, and every option is even-tempered. """
def stop_count(G: Any) -> int:
    """1 for a number, and otherwise the sum over both players' options. """
def follower_count(G: Any) -> int:
    """How many games moves can reach in the canonical form of a short game or a stopper, with `G` itself. """
def incentives(G: Any) -> list[Game]:
    """The maximal incentives of both players together. """
def stop(G: Any, player: Any) -> Game:
    """The `left_stop` or the `right_stop`. """
def strong_stop(G: Any, player: Any) -> Game:
    """A stopper's `stop`, without any `over` or `under`. """
def is_numberish(G: Any) -> bool:
    """Whether the value is a number plus an infinitesimal, which may be 0. A loopy game's sides must be stoppers. """
def is_number_tiny(G: Any) -> bool:
    """Whether the value is a number, or a number plus a tiny or a miny. """
def is_atomic(G: Any) -> bool:
    """Whether the value has an `atomic_weight`. """
def is_uptimal(G: Any) -> bool:
    """Whether the value is a number plus a nimber plus multiples of the powers of up. """
def power(G: Any, x: Any) -> Game:
    """`G^<x>` of `G = {0|H}`, which is `{0|H - power_sum(G, x - 1)}`. The exponent is a pseudonumber of 1 or more. """
def power_sum(G: Any, x: Any) -> Game:
    """`G^[x]`, which is `G:y` for the canonical form of `G`, where `1:y` is `x`. For a whole number it is the sum of the first `x` powers. """
def subordinate(G: Any, B: Any) -> Game:
    """The `H` for which `B:H` is `G`. It depends on the form of `B`. """
def ordinal_product(F: Any, G: Any) -> Form:
    """The form `F⊛G`, which is `{(F⊛G^L):F^L, (F⊛G^R):-F^R | (F⊛G^L):F^R, (F⊛G^R):-F^L}`. """
def conjunctive_sum(F: Any, G: Any) -> Form:
    """The form in which a move is a move in both. For impartial games, `conjunctive` is quicker. """
def selective_sum(F: Any, G: Any) -> Form:
    """The form in which a move is a move in one or in both. For impartial games, `selective` is quicker. """
def form(X: Any) -> Form:
    """A literal game tree. Inside it, braces, `+`, `-`, `*` and `:` simplify nothing, a value stands for its canonical form, and a position for its whole tree. Sums and negatives of forms stay forms. """
def identical(F: Any, G: Any) -> bool:
    """Whether two forms have the same sets of options, all the way down. `==` asks only for equal values. It is also written `F ≡ G` or `F ≅ G`. """
def equivalent(P: Any, Q: Any) -> bool:
    """Whether two impartial games are the same as nested sets of options, which is to say that their forms are identical. Of infinite games, it is decided where laws tell. """
def formal_birthday(F: Any) -> int:
    """The height of a form's tree. """
def followers(F: Any) -> list[Form]:
    """Every form that moves by either player can reach, each once and in order of height. The last is `F` itself. """
def classify(F: Any) -> list[list[Any]]:
    """A table with a row for each class of forms: its name, whether `F` is in it, and if not, the follower and options that show it. """
def is_integer_form(F: Any) -> bool:
    """Whether the form is `{|}`, `{n|}` for such a form `n` of 0 or more, or the negative of one. """
def is_dyadic_form(F: Any) -> bool:
    """Whether the form is a literal sum of copies of one canonical `1/2^k`, or of its negative. """
def is_canonical_number(F: Any) -> bool:
    """Whether the form is the canonical form of a number. """
def is_canonical_sum(F: Any) -> bool:
    """Whether the form is a literal sum of canonical numbers. """
def is_conway_number(F: Any) -> bool:
    """Whether `G^L <| G^R` for all options of every follower `G`. """
def is_siegel_number(F: Any) -> bool:
    """Whether `G^L < G^R` for all options of every follower `G`. """
def is_zugzwang(F: Any) -> bool:
    """Whether `G^L < G < G^R` for all options of every follower `G`. """
def is_weak_zugzwang(F: Any) -> bool:
    """Whether `F^L < F < F^R` for all options. Nothing is asked of deeper positions. """
def is_dicotic_form(F: Any) -> bool:
    """Whether, in every follower, both players can move or neither can. `is_dicotic` asks this of the canonical form. """
def fitting_set(F: Any) -> Rules:
    """The interval of dyadic `x` with `F^L <| x <| F^R` for all options. If it is not empty, `F` equals its simplest member. """
def interval(text: Any) -> Rules:
    """An interval of dyadic numbers, such as `"(1, 2]"`, `"(-inf, 0)"` or `"empty"`. A square bracket includes its end. """
def contains(interval: Any, x: Any) -> bool:
    """Whether `x` is a dyadic number in an interval. """
def ends(interval: Any) -> list[Any | None]:
    """An interval's lower and upper end, with `nothing` for an infinite one; `[]` if it is empty. """
def conjunctive(parts: Any, *more: Any) -> Position:
    """The compound in which a move is a move in every part, and play ends with the first part to end. Its remoteness is the least of the parts'. Parts may be positions of forcing games. Of game graphs, this and the next two give the graph of all pairs. """
def continued_conjunctive(parts: Any, *more: Any) -> Position:
    """The compound in which a move is a move in every part that has not ended. Its suspense is the greatest of the parts'. Parts may be positions of forcing games. """
def selective(parts: Any, *more: Any) -> Position:
    """The compound in which a move is a move in one or more parts. The player to move loses exactly when they would lose each part. """
def conway_product(G: Any, H: Any) -> Any:
    """The product that makes numbers, and nimbers, a field. Of impartial positions it is a compound, whose Grundy value is the nim product; of forms, a form; and of other games, the value of the product of their forms as they are written. """
def reduced_sum(parts: Any, *more: Any) -> Position:
    """The sum in which moves in two parts cancel if they lead to identical forms. Its Grundy value is the nim sum. """
def reduced_product(G: Any, H: Any) -> Position:
    """The Conway product of impartial games with reduced sums for its options. Its Grundy value is the nim product. """
def parts(C: Any) -> list[Any]:
    """The parts of a compound, or the `misere_parts` of a misère value. """
def rank(P: Any) -> Any:
    """The number of moves in the longest play; with an infinite heap, the least ordinal above every option's rank. Of a graph, each vertex with its rank. """
def remoteness(P: Any) -> Any:
    """How long an impartial or forcing game lasts if the winner hurries and the loser delays. It is even exactly when the player to move loses. """
def suspense(P: Any) -> Any:
    """How long an impartial or forcing game lasts if the winner delays and the loser hurries. It is even exactly when the player to move loses. """
def graph(edges: Any) -> Rules:
    """A game graph, from a list of edges `[from, to]` and lone vertices `[name]`. A name is an integer or text, and a cycle is refused. Given an impartial position, it is the graph of all that play can reach from there. """
def read_graph(file: Any) -> Rules:
    """A game graph from a file: a list of edges, CSV or DOT. In a script, the name is relative to the script. """
def at(game: Any, x: Any) -> Position:
    """The position at a vertex of a graph, or at a position of a forcing game. """
def vertices(graph: Any) -> list[Any]:
    """The names of a graph's vertices, in the order in which they were first met. """
def edges(graph: Any) -> list[list[Any]]:
    """The edges of a graph. """
def kernel(game: Any) -> list[Any]:
    """Where the player to move loses: a graph's vertices of Grundy value 0, a forcing game's safe positions, or such positions among those that an impartial one reaches. Those of a periodic game include endless runs, written with `onward`. """
def strategy(game: Any, ends: Any = None) -> list[Any]:
    """Of a graph, each vertex outside the kernel with a move into it. Of a position of a forcing game, or of a sum or a conjunctive compound of those: for each part, the positions into which the winner forces this turn. At a limit, a part that must be played last has `nothing`, until `ends` says where the turn in each other part has ended. """
def collapse(graph: Any) -> Rules:
    """The graph with equivalent vertices merged, each class named for its first. The nested set of a vertex is `form(at(graph, vertex))`. """
def is_extensional(graph: Any) -> bool:
    """Whether no two vertices have the same options. """
def is_isomorphic(G: Any, H: Any) -> bool:
    """Whether some renaming of the vertices makes one graph the other. It takes game graphs, and graphs, digraphs and hypergraphs to play on. Of two positions `at` vertices of game graphs, it must also take the one start to the other. """
def with_root(graph: Any, name: Any = None) -> Rules:
    """A game graph with one more vertex, from which there is a move to every other. Its name is `"root"` unless another is given. """
def forcing(turns: Any, opposing: Any = None) -> Rules:
    """A forcing game on the positions 0, 1, 2 and so on, from the turn at each. A turn is a list from which the mover chooses; from a list in it the opponent chooses, and so on, down to a lower position. `[]` is a terminal. If choices are secret, `opposing` gives the turns again with the opponent choosing first. """
def periodic_forcing(turns: Any, period: Any, below: Any = None) -> Rules:
    """A forcing game whose last `period` turns repeat for ever, each time that much higher. Given such a game `below`, its positions are the next limit ordinal and those after it, and ends in `below` stay where they are. With a period of 0, nothing repeats. """
def onward(start: Any, step: Any = None) -> Rules:
    """In a list of choices of `periodic_forcing`, the endless ends `start`, `start + step` and so on. The step is 1 unless given. """
def can_force(game: Any, x: Any, positions: Any) -> bool:
    """Whether the mover can make the turn at `x` end at one of these positions. Of a periodic game, they may include endless runs, written with `onward`. """
def is_combinatorial(game: Any) -> bool:
    """Whether, at each position of a forcing game and for each set, either the mover can force the turn into the set or the opponent can force it out. Suspense needs this. """
def loopy(P: Any) -> Any:
    """The position in loopy play, in which it may repeat and endless play is a draw. `value`, `outcome`, `best_moves`, options, stops, sums and comparisons take loopy games. """
def onside(G: Any) -> Game:
    """The game as it is when Left wins endless play: a stopper in canonical form if it equals one, and otherwise a graph, which prints inside `onside(..)`. """
def offside(G: Any) -> Game:
    """Like `onside`, when Right wins endless play. """
def is_stopper(G: Any) -> bool:
    """Whether the value is one in which, from every follower, play by turns must end. """
def is_loopy(G: Any) -> bool:
    """Whether the value is loopy, and equals no short game. """
def upsum(G: Any, H: Any) -> Game:
    """The onside of `G + H`. """
def downsum(G: Any, H: Any) -> Game:
    """The offside of `G + H`. """
def degree(G: Any) -> Game:
    """How loopy a stopper is: the upsum of `G` and `-G`. """
def drawing_moves(P: Any, player: Any) -> list[Move]:
    """The first moves after which a loopy position is drawn. """
def backsliding_toads_and_frogs(strip: Any) -> Position:
    """A strip of Toads and Frogs in which a piece may also slide one square back, in loopy play. """
def fox_and_geese(board: Any, columns: Any = None) -> Position:
    """A board of Fox and Geese in loopy play, or the start on so many rows and columns. Left's geese, `G`, step diagonally down the board, and Right's fox, `F`, diagonally any way. """
def is_loopfree(G: Any) -> bool:
    """Whether the value equals a short game. """
def is_pseudonumber(G: Any) -> bool:
    """Whether the value is `on`, `off`, or a number that may have `over` or `under` added. """
def is_plumtree(G: Any) -> bool:
    """Whether the value is a stopper whose only cycles are passes. """
def is_stopper_sided(G: Any) -> bool:
    """Whether the onside and the offside are stoppers. """
def is_idempotent(G: Any) -> bool:
    """Whether `G + G` equals `G`. """
def upsum_variety(G: Any, degree: Any) -> Game:
    """`upsum(G, downsum(-G, -degree))`, for a degree that is idempotent. """
def downsum_variety(G: Any, degree: Any) -> Game:
    """`downsum(G, upsum(-G, degree))`, for a degree that is idempotent. """
def is_stable(G: Any) -> bool:
    """Whether a stopper's two varieties in its own `degree` agree. """
def variety(G: Any) -> Game:
    """The variety of a stable stopper in its own `degree`. """
def loopy_graph(edges: Any) -> Rules:
    """Like `graph`, but it may have cycles. `at`, `vertices`, `kernel` and `outcome` take it, and `grundy` gives Smith's values: a number, or for a vertex that is no nimber the list of the nimbers that it can move to. """
def read_loopy_graph(file: Any) -> Rules:
    """Like `read_graph`, for a `loopy_graph`. """
def mean(G: Any) -> Fraction:
    """What the game is worth on average, over many copies. """
def temperature(G: Any) -> Fraction:
    """How urgent it is to move. It is -1 for an integer, `-1/2^n` for another number `m/2^n`, and 0 or more for the rest. """
def thermograph(G: Any) -> Thermograph:
    """The stops at every temperature from -1 up. Two thermographs are equal if their walls are. The REPL, `run` and `show` draw it. """
def left_wall(G: Any) -> list[list[Fraction]]:
    """The corners of Left's wall in the thermograph, as pairs of temperature and stop, from -1 to the foot of the mast. """
def right_wall(G: Any) -> list[list[Fraction]]:
    """The corners of Right's wall in the thermograph, as pairs of temperature and stop, from -1 to the foot of the mast. """
def breakpoints(G: Any) -> list[Fraction]:
    """The temperatures above -1 at which a wall of the thermograph bends. """
def cool(G: Any, t: Any) -> Game:
    """The game with a tax of `t` on every move, for a dyadic `t > -1`. Beyond its temperature a game cools to its mean. """
def freeze(G: Any) -> Game:
    """The game cooled by its own temperature. A number stays as it is. """
def heat(G: Any, t: Any) -> Game:
    """The game with a bonus of `t`, any game, on every move that is not in a number. """
def overheat(G: Any, s: Any, t: Any) -> Game:
    """The game overheated from `s` to `t`: an integer `n` becomes `n` copies of `s`, and every other move gains `t`. """
def norton(G: Any, U: Any) -> Game:
    """The Norton product `G.U`, which extends `n` copies of `U` from integers to all games. """
def atomic_weight(G: Any) -> Game:
    """How many ups an infinitesimal is worth, up to remote stars. Every dicotic game has one, and so do some other infinitesimals. """
def remote_star(G: Any) -> Game:
    """The least nimber that is no subposition of `G`. Every larger one compares with `G` in the same way. """
def companion(G: Any) -> Game:
    """The game that is to `*` as `G` is to 0. """
def uptimal(x: Any) -> Any:
    """Turns text such as `"0.12"`, which is up plus twice up-second, into its value, and an uptimal into its text. A digit outside 0 to 9 goes in parentheses, and a nimber may follow. """
def Tiny(G: Any) -> Game:
    """`{0||0|-G}`, which for positive `G` is smaller than every positive multiple of up. """
def Miny(G: Any) -> Game:
    """`{G|0||0}`, the negative of `Tiny(G)`. """
def is_decomposable(G: Any) -> bool:
    """Whether `G` is a sum of two younger values. It is decided for numbers, nimbers and their sums, for switches and tinies of numbers, and for every value born by day 4. For a later one it is proved where it can be, and else an error says that it is undecided. """
def is_strongly_decomposable(G: Any) -> bool:
    """Whether `G` is a sum of two values other than 0 whose birthdays add up to its own. It is decided as `is_decomposable` is, but up to day 7. """
def decomposability(G: Any) -> bool | None:
    """What `is_decomposable` says, but `nothing` where that is undecided, so that a survey of later values can go on. """
def decomposition(G: Any) -> list[Game] | None:
    """The two summands that prove `is_decomposable`, or `nothing` if that is false. """
def strong_decomposition(G: Any) -> list[Game] | None:
    """The two summands that prove `is_strongly_decomposable`, or `nothing` if that is false. """
def decompositions(G: Any) -> list[list[Game]]:
    """Every unordered pair of younger values that add up to `G`. After day 4 this is an error, unless a theorem says that there is none. """
def strong_decompositions(G: Any) -> list[list[Game]]:
    """Every unordered pair that is a strong decomposition of `G`. After day 7 this is an error, except for a number or a nimber. """
def right_distance(G: Any) -> int:
    """How many unanswered moves Right needs to reach a game that is at most some nimber. The right stop must be at most 0. """
def left_distance(G: Any) -> int:
    """The right distance of `-G`. The left stop must be at least 0. """
def optimal_options(G: Any, player: Any) -> list[Game]:
    """The options by which a player attains their distance. There are none if it is 0. """
def is_star_system(G: Any, H: Any) -> bool:
    """Whether `G + H` plus any nimber is a star system: the right stop of `G` is at most 0, and the left stop of `H` at least 0. """
def star_system_winner(G: Any, H: Any) -> Outcome | None:
    """The player who, moving first, wins the star system `G + H + *k` for every `k` by being nearer to a nimber: `R` if the right distance of `G` is less than the left distance of `H`, and `L` if it is greater. If they are equal it is `nothing`. """
def best_number_move(numbers: Any, player: Any) -> Move | None:
    """A player's best move in a sum of canonical numbers, which is in a greatest denominator `2^n` and costs `1/2^n`; or `nothing` if they have no move. Among forms and positions that equal numbers, it is a move of their own than which none is better. """
def best_nimber_move(nimbers: Any) -> Move | None:
    """The winning move in a sum of nimbers, in the first one that has the top bit of their nim-sum; or `nothing` if the sum is 0. """
def born_by(day: Any, universe: Any = None) -> Census[Game]:
    """The values born by a day, up to day 3: in order of birthday, and then of the number of options. Given a misère universe, they are its values, up to day 3 for `"dicot"` and day 2 for the others. """
def dicotic_born_by(day: Any) -> Census[Game]:
    """The dicotic values born by a day, up to day 4, in the order of `born_by`. """
def forms_born_by(day: Any, options: Any = None) -> Census[Form]:
    """The literal forms of at most this height, lowest first. With `options`, only those in which no player ever has more options than that. """
def random_values(day: Any, count: Any, seed: Any = None) -> Census[Game]:
    """Random values born by a day, nearly all of them on it. Each has up to three options a side before it is simplified, and some may repeat. A seed, by default 0, gives the same values in every release and on every platform. """
def random_dicotic(day: Any, count: Any, seed: Any = None) -> Census[Game]:
    """Random dicotic values, in the manner of `random_values`. """
def random_forms(day: Any, count: Any, seed: Any = None) -> Census[Form]:
    """Random literal forms, in the manner of `random_values`. """
def order_table(xs: Any) -> list[list[bool]]:
    """A table with a row for each game, which says whether it is at most each of the games. For a census this is far faster than comparing them in pairs. """
def covers(xs: Any) -> list[list[Game]]:
    """The edges of the Hasse diagram of some games: each pair `[G, H]` with `G < H` and none of the games between. `onag hasse` draws them. """
def all_strings(ruleset: Any, letters: Any, length: Any) -> Census[Position]:
    """A ruleset's positions for every string of the given letters, from one letter up to the given length, shortest first. The ruleset `text` gives the strings themselves. """
def all_boards(ruleset: Any, rows: Any, columns: Any) -> Census[Position]:
    """A ruleset's positions for every way to block some squares of a board, those with the fewest free squares first. The ruleset `text` gives the grids themselves. """
def reachable(P: Any) -> list[Position]:
    """A position and all that moves by either player can make of it, as positions. Those with the shortest play left come first. """
def position(options: Any, state: Any, standard: Any = None, draw: Any = None) -> Position:
    """A position of a game of your own. `options(state)` lists the states that a move leads to; if it is `options(state, player)`, the game is partizan. A state is made of rational numbers, text, lists and graphs. `standard(state)` gives an equal state to search in its place, and `draw(state)` its picture; either may be `nothing`. """
def apart(state: Any, *more: Any) -> Rules:
    """States of a game of your own that are played as a sum. As an option, it lets the search take each alone. """
def all_apart(states: Any) -> Rules:
    """What `apart` gives for the items of a list, however many there are. """
def known(G: Any) -> Rules:
    """A value or a position, as an option in a game of your own, or as one of its parts. """
def named(option: Any, word: Any, *more: Any) -> Rules:
    """An option in a game of your own, with a name for the move. The words are joined as `print` joins them. """
def scoring_position(options: Any, state: Any, standard: Any = None, draw: Any = None) -> Any:
    """Like `position`, for a game of your own that keeps a score. An option may `gain` points or be followed by a move `again`. Play ends with `game_over`, or when the player to move has no option. """
def declared_position(options: Any, state: Any, standard: Any = None, draw: Any = None) -> Any:
    """Like `position`, for a game of your own in which `game_over` declares a winner or a draw. It is also drawn when the player to move has no option. Its score is 1 if Left wins, -1 if Right does, and else 0. """
def gain(option: Any, points: Any) -> Rules:
    """An option of a `scoring_position`, by which the mover gains a whole number of points. """
def again(option: Any) -> Rules:
    """An option of a `scoring_position` or a `declared_position`, after which the mover must move again. """
def game_over(result: Any) -> Rules:
    """The end of play, as an option or in place of the list of options. In a `scoring_position` it adds points for Left, or in an impartial one for the player to move. In a `declared_position` it is `L` or `R` if that player wins, `N` or `P` if the player to move wins or loses, or `D` for a draw. """
def chomp(rows: Any) -> Position:
    """Chomp on a bar whose rows have these lengths. Nobody may eat the top left corner. """
def moore_nim(heaps: Any, k: Any) -> Position:
    """Moore's Nim, in which a move takes from at least one heap and at most `k`. """
def fibonacci_nim(heap: Any, most: Any) -> Position:
    """Fibonacci Nim. The next move may take up to `most`, and each later one up to twice what the last took. The usual start is `fibonacci_nim(n, n - 1)`. """
def euclid(a: Any, b: Any) -> Position:
    """Euclid's game. A move takes a multiple of one number from the other, which must stay positive. """
def maundy_cake(rows: Any, columns: Any) -> Position:
    """Maundy Cake, in which Left cuts a cake into any number of equal pieces between columns, and Right between rows. """
def mem(heap: Any, last: Any) -> Position:
    """Mem, in which a move takes at least as much as the last one did. """
def partizan_euclid(m: Any, n: Any) -> Position:
    """Partizan Euclid. If `r = m % n` is positive, Left moves to `(n, r)` and Right to `(n, n - r)`. """
def childish_hackenbush(edges: Any) -> Position:
    """Hackenbush in which a blue or red cut may bring down no other edge. Vertex 0 is the ground. """
def kings(board: Any) -> Position:
    """Clobber with the captures of chess kings. """
def knights(board: Any) -> Position:
    """Clobber with the captures of knights. """
def rooks(board: Any) -> Position:
    """Clobber with the captures of rooks. """
def queens(board: Any) -> Position:
    """Clobber with the captures of queens. """
def hot_clobber(board: Any) -> Position:
    """Clobber in which a stone may take one of either colour. """
def anti_clobber(board: Any) -> Position:
    """A stone steps to a free square, and leaves an opposing stone behind. """
def fjords(letters: Any, graph: Any = None) -> Position:
    """Snort in which a player takes only a vertex of their own tint: `L` or `R`, and not `.`. """
def partizan_arc_kayles(edges: Any, *more: Any) -> Position:
    """Arc Kayles in which Left takes `B` or `G` edges, and Right `R` or `G`. Letters after the graph colour its edges. """
def gen_clobber(directions: Any = None, distance: Any = None) -> Rules:
    """Clobber in which a stone captures along a clear line, by default of 1 step. The directions are `"orthogonal"`, the default, `"diagonal"`, `"orthogonal, diagonal"`, `"horizontal"` or `"vertical"`. """
def gen_toads_and_frogs(least: Any = None, most: Any = None, jump: Any = None, over_friends: Any = None) -> Rules:
    """Toads and Frogs in which an animal slides from `least` to `most` squares, backwards if negative, or jumps up to `jump` others. The defaults are 1, 1, 1 and false. """
def gen_fox_and_geese(width: Any = None, reach: Any = None) -> Rules:
    """Fox and Geese as in *Winning Ways*: a fox that is level with the highest goose has escaped. The board is 8 wide and the fox slides 1 square, by default. A position is a list of geese and the fox, each at `(row, column)` from `(1, 1)` at the bottom left. """
def turning(code: Any) -> Rules:
    """The game of a `coin_system` on a row of heads and tails. """
def splittles(amounts: Any, all_but: Any = None) -> Rules:
    """The heap game in which a move takes one of these amounts, or with `true` any other, and may split the rest in two. """
def partizan_join(left: Any, right: Any) -> Rules:
    """The game in which Left plays one heap game, and Right another, on the same heaps. """
def gen_cutcake(left: Any, right: Any, is_twisted: Any = None) -> Rules:
    """Cakes `(rows, columns)`, on whose columns Left plays one heap game, and on whose rows Right plays another. A twisted cake is turned before each move. """
def acrostic_product(first: Any, second: Any) -> Rules:
    """Pairs `(m, n)`, in which a move plays one heap game on `m` or another on `n`. """
def direct_product(first: Any, second: Any) -> Rules:
    """Pairs `(m, n)`, in which a move plays one heap game on `m` and another on `n`, as in `tartan`. """
def gen_wythoff(f: Any) -> Rules:
    """Wythoff's game in which a move on both heaps takes `k` and `l`, where `0 < k <= l < f(k)`. """
def gen_mem(f: Any) -> Rules:
    """Pairs `(heap, last)`, in which a move may take `k` if `f(last, k)` is true. """
def take_away(ratio: Any) -> Rules:
    """Pairs `(heap, last)`, in which a move takes at most `ratio` times what the last one did. """
def moves(P: Any, player: Any) -> list[Move]:
    """All of a player's moves, component by component and in the ruleset's order. Each has a `.component`, counted from 0, a `.move`, which is its name, and a `.result`, the whole position afterwards. """
def best_moves(P: Any, player: Any) -> list[Move]:
    """The first moves with which a player wins. There are none if the player loses by starting. """
def best_move(P: Any, player: Any) -> Move | None:
    """One first move with which a player wins, or `nothing`. It can be found sooner than all of them, and where they are too many to list. """
def sensible_moves(P: Any, player: Any) -> list[Move]:
    """A player's undominated moves: those than which no other is strictly better. """
def orthodox_moves(P: Any, player: Any) -> list[Move]:
    """A player's sensible moves that are best when every move is taxed by the position's temperature. """
def orthodox_line(P: Any, player: Any) -> list[Move]:
    """Best play by temperature, with the given player first, until the position is a number. """
def component(m: Any) -> int:
    """Which component of a sum a move is made in, counted from 0. """
def move(m: Any, name: Any = None, result: Any = None) -> Any:
    """The name of a move. Given a component, a name and a result, it makes the move, which is how moves print. """
def result(m: Any) -> Position:
    """The whole position after a move. """
def octal(code: Any) -> Rules:
    """The rules with an octal code. The `k`th digit after the point governs taking `k` counters from a heap: it is a sum of 1 if that may leave nothing, 2 if it may leave one heap, and 4 if it may leave two. A 4 before the point allows a split that takes nothing. """
def hexadecimal(code: Any) -> Rules:
    """The rules with a hexadecimal code: as for `octal`, and 8 allows leaving three heaps. """
def take_and_break(code: Any) -> Rules:
    """The rules with a take-and-break code. Bit `k` of a digit, in base 36, allows leaving `k` heaps; `{0,2,4+}` lists such `k`, and `*` is all. After a digit or a `k`, the heaps must be `!` distinct, `?` not all equal, or `=` equal. Last digits in `[ ]` repeat. """
def subtraction(amounts: Any) -> Rules:
    """The rules under which a move takes one of a list of amounts from a heap. """
def all_but(amounts: Any) -> Rules:
    """The rules under which a move takes any amount from a heap but those in a list. """
def grundys_game() -> Rules:
    """The rules under which a move splits a heap into two of different sizes. """
def heap(rules: Any, size: Any) -> Position:
    """A heap of counters under some rules, or several heaps if `size` is a list. A heap that splits stays one position. Once a period is proved, any size is instant. `rules(size)` is the same. """
def heap_options(rules: Any, size: Any) -> list[list[int]]:
    """The options of one heap, each as the heaps that it leaves. The rules may be `nim`. """
def nim_values(rules: Any, n: Any) -> list[int]:
    """The Grundy values of the heaps 1 to `n`, under a heap game or a `spawning` one. """
def grundy_values(rules: Any, n: Any) -> list[int]:
    """The Grundy values of the heaps 0 to `n - 1`: the start of the nim sequence. """
def period(rules: Any, limit: Any = None) -> list[int]:
    """The least preperiod and period of a nim sequence, as a list of two, and only if a theorem proves them. If the values grow by a saltus in each period, that is a third item. The search ends with an error at heap `limit`, or by default after some seconds' worth of work. """
def rare_heaps(rules: Any, n: Any) -> list[int]:
    """The heaps below `n` whose values are rare, in the sparse space that has the fewest. It is an error if over a quarter are, or if the most heaps that a move leaves is not two. """
def guess_period(xs: Any, with_saltus: Any = None) -> list[Any] | None:
    """A preperiod and a period that fit a list, or nothing. It is a guess and no proof, and a note says so. Of those that repeat at least three whole times up to the end, it is the pair with the least sum, and then the least period. Items are compared by `==`. If `with_saltus` is true, numbers or short games may grow by the same amount in each period, and that is a third item. """
def misere_outcome(P: Any) -> Outcome:
    """Who wins a position, a form or a misère value if the player who can't move wins. """
def misere_best_moves(P: Any, player: Any) -> list[Move]:
    """The first moves with which a player wins misère play. There are none if the player loses by starting, or wins by having no move. """
def misere_value(P: Any) -> MisereValue:
    """The misère canonical form of an impartial position or form. """
def misere_options(G: Any) -> list[MisereValue]:
    """The options of the misère canonical form. """
def genus(G: Any) -> str:
    """The genus of an impartial game, as text: its Grundy value, then the misère Grundy values of `G`, `G + *[2]`, `G + *[2] + *[2]` and so on, until they alternate. A Nim heap's is its size. """
def is_tame(G: Any) -> bool:
    """Whether every position of the misère canonical form has the genus of a position of Nim. """
def is_restive(G: Any) -> bool:
    """Whether the misère canonical form has tame options, a Grundy value of 0 or 1, and a misère Grundy value of 2 or more. """
def misere_quotient(rules: Any, last: Any = None) -> list[list[Any]]:
    """The elements of a heap game's misère quotient, each with its outcome: that of the heaps up to `last`, or else of the whole game, if a search proves a period. """
def misere_born_by(n: Any) -> list[MisereValue]:
    """The misère values born by day `n`, up to day 4. """
def misere_count(n: Any) -> int:
    """How many misère values are born by day `n`, up to day 5. """
def misere_grundy(G: Any) -> int:
    """The misère Grundy value: 1 if there are no options, and otherwise the mex of theirs. """
def is_nim_heap(G: Any) -> bool:
    """Whether the misère value is that of one Nim heap. """
def is_generally_tame(G: Any) -> bool:
    """Whether both Grundy values are those of a Nim position and follow from the generally tame options alone, while each other option has generally tame replies that restore each value. """
def is_tameable(G: Any) -> bool:
    """Like `is_generally_tame`, with tameable options and replies. A game of Grundy value 0 needs no such option. """
def is_generally_restive(G: Any) -> bool:
    """Like `is_generally_tame`, but the Grundy value is 0 or 1 and the misère one, `m`, is more. Replies may be generally restive, and have both values among 0, 1, `m` and its nim sum with 1. """
def is_restless(G: Any) -> bool:
    """Whether the options are generally tame, the misère Grundy value is 0 or 1, and the normal one is more. """
def is_half_tame(G: Any) -> bool:
    """Whether `G` is not generally tame, but `G + G` is, with both Grundy values 0. """
def misere_minus(G: Any, H: Any) -> MisereValue:
    """The misère value whose sum with `H` is `G`. Of misère values it is also written `G - H`. """
def misere_parts(G: Any) -> list[MisereValue]:
    """The even summands of a misère value, other than 0, `G` and `G + *[1]`. """
def is_prime(G: Any) -> bool:
    """Whether an integer up to 10^12 is prime; or whether a misère value has no `misere_parts`, and is neither 0 nor `*[1]`. """
def misere_partitions(G: Any) -> list[list[MisereValue]]:
    """The ways to write a misère value as a sum of even primes, with `*[1]` if it is odd. """
def is_introverted(G: Any) -> bool:
    """Whether the misère value is 0 or `*[1]`. """
def is_extraverted(G: Any) -> bool:
    """Whether the misère value is a summand of the game whose only option it is. """
def mate(G: Any) -> MisereValue:
    """`*[1]` for 0, and otherwise the game of the options' mates. The player to move loses its sum with `G`. """
def is_linked_to(G: Any, H: Any) -> bool:
    """Whether two misère values have a `link`, which is when neither is an option of the other. """
def link(G: Any, H: Any) -> MisereValue:
    """An `X` for which the player to move loses both `G + X` and `H + X` in misère play. """
def distinguisher(G: Any, H: Any) -> MisereValue:
    """An `X` for which the player to move loses `G + X` and wins `H + X` in misère play. """
def compare(G: Any, H: Any, universe: Any) -> str:
    """How two games, as they are written, compare beside every game of a universe: `"="`, `">"`, `"<"` or `"<>"`. The universe is `"misere"`, `"dicot"` or `"dead-ending"` for misère play, or `"guaranteed"` for scoring play. """
def simplest_form(G: Any, universe: Any) -> Any:
    """A game's value in a universe, which prints as its simplest form there. Such values can be added and compared, and `-` gives the conjugate. """
def distinguishing_game(G: Any, H: Any, universe: Any) -> list[Any] | None:
    """A game `X` of the universe and a first player with whom Left does worse in `G + X` than in `H + X`; or `nothing`, if `G` is at least `H`. """
def is_in_universe(G: Any, universe: Any) -> bool:
    """Whether a game, as it is written, is in a universe. """
def is_invertible(G: Any, universe: Any) -> bool:
    """Whether a game and its conjugate add up to 0 in a universe. """
def scoring(game: Any) -> Any:
    """A scoring game from its text, in which each player has options or an atom: `!3` ends play with the score 3 when that player is to move. A number gives so many points, and a scoring position its whole tree. """
def left_score(P: Any) -> Fraction:
    """Left's final points less Right's, with best play, when Left starts. """
def right_score(P: Any) -> Fraction:
    """Left's final points less Right's, with best play, when Right starts. """
def scoring_moves(P: Any, player: Any) -> list[list[Any]]:
    """A table of a player's moves in a scoring game, the best first: each one's name, the final score that it leads to, who moves next, and the position. """
def influence(graph: Any, owners: Any) -> Any:
    """INFLUENCE, with a letter for each vertex in the graph's order: `L`, `R`, or `.` for one that is gone. Each edge joins an `L` to an `R`. A player takes a vertex of their own with its neighbours, and any that is left alone goes to its owner. """
def dots_and_boxes(rows: Any, columns: Any, drawn: Any = None) -> Any:
    """Dots and Boxes, with so many rows and columns of boxes. A line is named for its dots, as `"a1-b1"` is at the top left. Boxes that the `drawn` lines complete count for no one. """
def strings_and_coins(graph: Any, cut: Any = None) -> Any:
    """Strings and Coins: a move cuts an edge, and whoever frees coins scores them and moves again. A vertex called `ground` is no coin. A string is named for its ends, as `"0-1"`. """
def maker_breaker(sets: Any, left: Any = None, right: Any = None) -> Rules:
    """The game in which the players claim points by turns. Left is Maker, and wins by owning a whole set; Right is Breaker, and wins by meeting every set. The sets are a list or a hypergraph, and the other lists give the points that each has claimed. """
def moves_to_win(P: Any, who: Any, first: Any) -> int | None:
    """The fewest further moves of their own in which a player can be sure to win a Maker-Breaker game when `first` starts, or `nothing` if they lose. """
def winning_points(P: Any, player: Any) -> list[Any]:
    """The points with which a player wins a Maker-Breaker game by starting. """
def closed_neighbourhoods(graph: Any) -> Rules:
    """The hypergraph of each vertex with its neighbours, on which Breaker wins just by dominating the graph. """
def grid_lines(rows: Any, columns: Any, length: Any) -> Rules:
    """The hypergraph of the runs of squares along a grid's rows, columns and diagonals. """
def cliques(n: Any, k: Any) -> Rules:
    """The hypergraph whose points are the edges of the complete graph on `n` vertices, and whose sets are its cliques on `k`. """
def progressions(n: Any, k: Any) -> Rules:
    """The hypergraph of the arithmetic progressions of `k` terms among the numbers 1 to `n`. """
def floor(x: Any) -> Any:
    """The greatest integer that is not above a number. For an infinite number, it is the greatest omnific integer. """
def ceil(x: Any) -> Any:
    """The least integer that is not below a number. """
def numerator(x: Any) -> int:
    """The numerator of a number in lowest terms. """
def denominator(x: Any) -> int:
    """The denominator of a number in lowest terms. """
def gcd(a: Any, b: Any) -> int:
    """The greatest common divisor of two integers, which is never negative. """
def divisors(n: Any) -> list[int]:
    """The positive divisors of an integer from 1 to 10^12, in rising order. """
def partitions(n: Any) -> list[list[int]]:
    """The ways to write a whole number as a sum of positive integers, each in falling order. Of a misère value, its `misere_partitions`. """
def bit_and(a: Any, b: Any) -> int:
    """The integer whose binary digits are 1 where those of both are. A negative integer starts with endless 1s. """
def bit_or(a: Any, b: Any) -> int:
    """The integer whose binary digits are 1 where those of either are. """
def bit_xor(a: Any, b: Any) -> int:
    """The integer whose binary digits are 1 where those of two integers differ. """
def bits(n: Any) -> list[int]:
    """The places of the 1s among a whole number's binary digits, from the lowest. The place `k` is worth `2^k`. """
def isqrt(n: Any) -> int:
    """The greatest integer whose square is at most a whole number. """
def floor_log2(n: Any) -> int:
    """The greatest `k` for which `2^k` is at most a positive integer. """
def is_two_power(n: Any) -> bool:
    """Whether an integer is `2^k` for a whole number `k`. """
def is_evil(n: Any) -> bool:
    """Whether a whole number has an even count of 1s among its binary digits. """
def is_odious(n: Any) -> bool:
    """Whether a whole number has an odd count of 1s among its binary digits. """
def simplest(a: Any, b: Any) -> Any:
    """The earliest-born number strictly between two numbers, which is `{a|b}`. """
def sqrt(x: Any) -> Any:
    """The exact square root. One with an endless normal form that is no quotient, such as that of `omega + 1`, is refused. """
def series(x: Any, n: Any) -> list[Any]:
    """The first `n` terms of the normal form, or all if there are fewer. """
def leading_term(x: Any) -> list[Any]:
    """The exponent `y` and the real coefficient `r` of the normal form's first term, `omega^y * r`. """
def is_real(G: Any) -> bool:
    """Whether the value is a real number. """
def sign_expansion(x: Any, runs: Any = None) -> str:
    """The path from 0 to a number down the tree of births. A long or infinite run of one sign has its length in brackets. Signs that repeat for ever are in parentheses. Of other endless runs it gives the first 20 and then `…`, as it does if asked for so many. """
def sign_runs(x: Any, runs: Any = None) -> list[Any]:
    """The sign expansion as a list of its runs, each an ordinal with the run's sign. Where they don't end, say how many are wanted. """
def from_signs(signs: Any) -> Any:
    """The number with a sign expansion, given whole as `sign_expansion` or `sign_runs` gives it. """
def inverse_options(x: Any, n: Any) -> list[list[Any]]:
    """The first `n` Left options and the first `n` Right options that Conway's recursion gives `1/x`, for a dyadic or a literal form of one. """
def numbers_born_by(n: Any) -> list[Any]:
    """The numbers born by day `n`, in order. """
def number_tree(n: Any) -> Rules:
    """The tree of the numbers born by day `n`, for `show` to draw. For `omega`, it has three days, and below each of the last numbers some that are born on day `omega`. """
def is_ordinal(G: Any) -> bool:
    """Whether the value is an ordinal. On ordinals, `+` and `*` are the natural sum and product, which commute. """
def ordinal_add(a: Any, b: Any) -> Any:
    """Cantor's sum: `a`, and then `b`. """
def ordinal_mul(a: Any, b: Any) -> Any:
    """Cantor's product: `b` copies of `a` in a row. """
def ordinal_pow(a: Any, b: Any) -> Any:
    """Cantor's power. """
def finite_part(a: Any) -> int:
    """The finite `k` for which an ordinal is a limit, or 0, plus `k`. In forcing games it is called the ordinal's degree. """
def save(G: Any, file: Any) -> None:
    """Writes a value, a form or a list of either to a file, as a graph in JSON, which holds what is too large to print. A position is saved as its value, and a scoring one as its form. """
def load(file: Any) -> Any:
    """What `save` wrote to a file. In a script, the name is relative to the script. """
def latex(G: Any) -> str:
    """LaTeX for mathematics mode, in the books' notation, of a value, a form, an outcome or a list of those. A position gives its value, and text stays text. `print` writes it without quotes. """
def cgsuite(text: Any) -> Game:
    """Reads a short, loopy or misère value as CGSuite prints it, where `2*3` is `2 + *3`, `2^3` is `2 + ^3`, and `*[42]` has the options 4 and 2. """
def graph_text(text: Any) -> list[Any]:
    """Reads CGSuite's text of a graph, and gives the letters of its vertices, and a list of its vertices and edges. Vertices `L`, `R` or `.` alternate with edges `-`, or blue, red and green `l`, `r` and `e`. `(a;b)` branches, and vertices marked `:A` coincide. """
def own_left_options(P: Any, n: Any = None) -> list[Any]:
    """The different positions to which Left can move in a position. Of any other game, its `left_options`. """
def own_right_options(P: Any, n: Any = None) -> list[Any]:
    """Like `own_left_options`, for Right. """
def own_options(P: Any) -> list[Any]:
    """The different options of an impartial position, form or misère value. """
def own_followers(P: Any) -> list[Any]:
    """The positions that are `reachable` from a position. Of any other game, its `followers`. """
def sort(xs: Any, f: Any = None) -> list[Any]:
    """The items in rising order, or in that of `f`. It is an error if two are confused. """
def unique(xs: Any, f: Any = None) -> list[Any]:
    """The first item of each value, or of each result of `f`. """
def table(rows: Any) -> list[list[Any]]:
    """A list of rows, which `print`, the REPL and `run` lay out in columns. """
def text(x: Any) -> str:
    """What `print` would write, but with every value in full. """
def read(file: Any) -> str:
    """The text of a file, such as a board. In a script, the name is relative to the script. """
def reverse(xs: Any) -> Any:
    """A list or a text, from its end to its start. """
def replace(xs: Any, place: Any, x: Any) -> Any:
    """A list with `x` as its item at a place. In a text, the text `x` is written over as many characters, from that place on. """
def without(xs: Any, place: Any) -> Any:
    """A list or a text without what is at a place. """
def subsets(xs: Any, size: Any = None) -> list[list[Any]]:
    """The lists that can be had by leaving items out, the shortest first; or only those of one size. """
