"""Written by `stubs.py` from the language's table of functions."""

from fractions import Fraction
from typing import Any

from ._census import Census
from ._games import Form, Game, MisereValue, Position
from ._outcome import Outcome
from ._results import Move, Rules, Thermograph

class Domineering(Position):
    """A Domineering board, in which Left plays vertically: an empty one of the given size, or text with rows of `.` for free squares and `#` for blocked ones, joined by `|` or line breaks. Blank lines are skipped, and so are spaces if they stand between all squares alike. """
    def __new__(cls, rows: Any, columns: Any = None) -> Domineering: ...
class CardFlipping(Position):
    """Holden's game of cards that lie face down on a grid, given as for `domineering`. Left turns up two that are neighbours in a row, and Right two in a column. """
    def __new__(cls, rows: Any, columns: Any = None) -> CardFlipping: ...
class TopplingDominoes(Position):
    """A row of Toppling Dominoes. Left topples `L`, Right `R`, and either `G` or `E`. """
    def __new__(cls, row: Any) -> TopplingDominoes: ...
class Borages(Position):
    """A position of Borages: a piece, which is a cyclic word of `L` and `R` prongs, in which `L3` is `LLL`; a list of the pieces of one region; or a list of such lists. A player connects two of their own prongs, which joins two pieces or splits one as in `cloves`, and puts a new `L` on one side of the curve and a new `R` on the other. """
    def __new__(cls, pieces: Any) -> Borages: ...
class Amazons(Position):
    """An Amazons board. In this and the other games with pieces, rows are joined by `|` or line breaks, `.` is a free square and `#` a blocked one, and Left's pieces are `L` or `x` and Right's `R` or `o`. An amazon moves like a queen, then likewise shoots an arrow that blocks a square. """
    def __new__(cls, board: Any) -> Amazons: ...
class Clobber(Position):
    """A Clobber board, or a chequered one of so many rows and columns. A stone takes the place of an opposing one beside it. """
    def __new__(cls, board: Any, columns: Any = None) -> Clobber: ...
class Konane(Position):
    """A Konane board. A stone jumps an opposing one beside it and takes it, and may go on in a straight line. """
    def __new__(cls, board: Any) -> Konane: ...
class NoGo(Position):
    """A NoGo board, or an empty one of so many rows and columns. A player places a stone, but may leave no group of either colour without a liberty. """
    def __new__(cls, board: Any, columns: Any = None) -> NoGo: ...
class ToadsAndFrogs(Position):
    """A strip of Toads and Frogs. Left's toads, `T`, go east and Right's frogs, `F`, west: by one square, or by a jump over one of the other kind. """
    def __new__(cls, strip: Any) -> ToadsAndFrogs: ...
class ElephantsAndRhinos(Position):
    """A strip of Elephants and Rhinos. Left's elephants, `E` or `T`, step east and Right's rhinos, `R` or `F`, west. No one jumps. """
    def __new__(cls, strip: Any) -> ElephantsAndRhinos: ...
class Fission(Position):
    """A Fission board. A stone, `*`, splits into the free squares on both sides of it: for Left in a column, and for Right in a row. """
    def __new__(cls, board: Any) -> Fission: ...
class SkiJumps(Position):
    """A slope of Ski Jumps. Left's skiers slide east and Right's west, any way up to the next skier, or off the slope. A jumper, `L` or `R`, may instead jump down over an opposing skier, who becomes a slipper, `l` or `r`. """
    def __new__(cls, slope: Any) -> SkiJumps: ...
class Nim(Position):
    """A position of Nim, from a list of heaps or a single one. Either player takes any number of counters from one heap. Moves count the heaps from 1. A heap may be any ordinal. """
    def __new__(cls, heaps: Any) -> Nim: ...
class Wythoff(Position):
    """Two heaps of Wythoff's game. Either player takes any number of counters from one heap, or the same number from both. Who wins, and how, is told at once for heaps of any size. """
    def __new__(cls, a: Any, b: Any) -> Wythoff: ...
class Cram(Position):
    """A Cram board, given as for `domineering`. Either player covers any two free squares that share a side. """
    def __new__(cls, rows: Any, columns: Any = None) -> Cram: ...
class Sprouts(Position):
    """Sprouts, from a number of spots or from the usual text of a position. A move joins two spots, or one to itself, by a curve that crosses nothing, and puts a new spot on it. No spot may have more than three curve ends. """
    def __new__(cls, spots: Any) -> Sprouts: ...
class Cloves(Position):
    """A region of Cloves, from the counts of prongs of its pieces; a list of such lists is several regions. Either player joins two pieces of a region, or splits one and shares the others between its halves. Brussels Sprouts starts from pieces of 4. """
    def __new__(cls, pieces: Any) -> Cloves: ...
class PartizanSubtraction(Position):
    """A heap from which Left takes one of the amounts in `left`, and Right one in `right`. """
    def __new__(cls, left: Any, right: Any, heap: Any) -> PartizanSubtraction: ...
class Cutcake(Position):
    """Cutcake, in which Left cuts a cake between columns and Right between rows: one cake of the given size, or a list of cakes `[rows, columns]`. """
    def __new__(cls, rows: Any, columns: Any = None) -> Cutcake: ...
class Hackenbush(Position):
    """Hackenbush, in which Left cuts `B` edges, Right `R` edges, and either `G` edges. Text is a stalk, from the ground up. A graph stands on the vertices in `ground`, by default the one called `ground` or else 0. Its edges have their own colours, or those of `colours`: a letter for each, or one for all. """
    def __new__(cls, edges: Any, ground: Any = None, colours: Any = None) -> Hackenbush: ...
class Snort(Position):
    """Snort: a player colours a vertex that has no neighbour of the opponent's colour. The lists give the vertices that only Left may take, those that only Right may, and those that are out of play. """
    def __new__(cls, graph: Any, left: Any = None, right: Any = None, gone: Any = None) -> Snort: ...
class Col(Position):
    """Col: a player colours a vertex that has no neighbour of their own colour. The lists are as in `snort`. """
    def __new__(cls, graph: Any, left: Any = None, right: Any = None, gone: Any = None) -> Col: ...
class NodeKayles(Position):
    """Node Kayles: a move removes a vertex and its neighbours. The list gives the vertices that are removed already. """
    def __new__(cls, graph: Any, gone: Any = None) -> NodeKayles: ...
class ArcKayles(Position):
    """Arc Kayles: a move removes both ends of an edge. The list gives the vertices that are removed already. """
    def __new__(cls, graph: Any, gone: Any = None) -> ArcKayles: ...
class DigraphPlacement(Position):
    """Digraph placement: a player deletes a vertex of their own, with all its out-neighbours. Each vertex has a letter, `L` or `R`, or `#` if it is deleted already. The arcs are a digraph, or a list of `[from, to]` in which the vertices are counted from 0. Given a digraph alone, all its vertices are Left's. """
    def __new__(cls, letters: Any, arcs: Any = None) -> DigraphPlacement: ...
class Coins(Position):
    """A coin-turning position, from a system of moves and the list of coins that show heads. Coins are numbered from 0, and in a `tartan` each is a list of coordinates. Either player turns over one of the system's sets, whose highest coin must go from heads to tails. Where the system has a law, a head may be at any ordinal. """
    def __new__(cls, system: Any, heads: Any) -> Coins: ...
class TurningCorners(Position):
    """A position of Turning Corners: stones at points `[a,b]`, counted from 1. Either player picks a stone and any `0 <= a' < a` and `0 <= b' < b`, and toggles the four corners of that rectangle, except those with a coordinate 0. """
    def __new__(cls, stones: Any) -> TurningCorners: ...
class BackslidingToadsAndFrogs(Position):
    """A strip of Toads and Frogs in which a piece may also slide one square back, in loopy play. """
    def __new__(cls, strip: Any) -> BackslidingToadsAndFrogs: ...
class FoxAndGeese(Position):
    """A board of Fox and Geese in loopy play, or the start on so many rows and columns. Left's geese, `G`, step diagonally down the board, and Right's fox, `F`, diagonally any way. """
    def __new__(cls, board: Any, columns: Any = None) -> FoxAndGeese: ...
class Heap(Position):
    """A heap of counters under some rules, or several heaps if `size` is a list. A heap that splits stays one position. Once a period is proved, any size is instant. """
    def __new__(cls, rules: Any, size: Any) -> Heap: ...
