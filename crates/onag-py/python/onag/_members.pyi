"""Written by `stubs.py` from the language's table of functions."""

from fractions import Fraction
from typing import Any

from ._census import Census
from ._games import Form, Game, MisereValue, Position
from ._outcome import Outcome
from ._results import Move, Rules, Thermograph

class GameMembers:
    @property
    def components(self) -> list[Any]:
        """The components of a sum of positions. """
    @property
    def value(self) -> Game:
        """The canonical form. """
    @property
    def outcome(self) -> Outcome:
        """Who wins: `L` or `R` whoever starts, `N` the player who starts, `P` the other. For a board this is far quicker than its value. """
    @property
    def left_options(self) -> list[Any]:
        """Left's options in the canonical form, or in a literal form. Of a number with endless options, the first `n`. """
    @property
    def right_options(self) -> list[Any]:
        """Right's options in the canonical form, or in a literal form. Of a number with endless options, the first `n`. """
    @property
    def birthday(self) -> Any:
        """The day on which the value is born: the height of its canonical form, or the length of a number's sign expansion. """
    @property
    def left_stop(self) -> Any:
        """The number that best play reaches when Left starts, with a tax of `t` on each move if that is given. """
    @property
    def right_stop(self) -> Any:
        """The number that best play reaches when Right starts, with a tax of `t` on each move if that is given. """
    @property
    def left_incentives(self) -> list[Game]:
        """What Left stands to gain by a move: the maximal `G^L - G`. """
    @property
    def right_incentives(self) -> list[Game]:
        """What Right stands to gain by a move: the maximal `G - G^R`. """
    @property
    def is_number(self) -> bool:
        """Whether the value is a number. """
    @property
    def is_integer(self) -> bool:
        """Whether the value is an integer. """
    @property
    def is_nimber(self) -> bool:
        """Whether the value is a nimber. 0 is one. """
    @property
    def is_infinitesimal(self) -> bool:
        """Whether the value lies between all negative and all positive real numbers. """
    @property
    def is_dicotic(self) -> bool:
        """Whether, throughout the canonical form, both players can move or neither can. """
    @property
    def is_hot(self) -> bool:
        """Whether the left stop exceeds the right stop. """
    @property
    def is_tepid(self) -> bool:
        """Whether the value is a number plus an infinitesimal other than 0. """
    @property
    def is_cold(self) -> bool:
        """Whether the value is a number, so that neither player wants to move. """
    @property
    def reduced(self) -> Game:
        """The reduced canonical form: the simplest game that differs from `G` by an infinitesimal. """
    @property
    def grundy(self) -> Any:
        """The `n` for which the value is `*n`, or a misère value has in normal play. Of a graph, each vertex with its own. """
    def ordinal_sum(self, H: Any) -> Any:
        """`G:H`, in which a move in `G` removes `H`. It depends on the form of `G` as it is written, not only on its value. """
    @property
    def is_zero(self) -> bool:
        """Whether the value is 0. """
    @property
    def is_even(self) -> bool:
        """Whether every option of the canonical form is odd, as for an even integer. An ordinal is even if its finite part is, and a misère value if it is born before `G + *[1]`. """
    @property
    def is_odd(self) -> bool:
        """Whether the value is not 0, and every option is even. An ordinal or a misère value is odd if it is not even. """
    @property
    def is_even_tempered(self) -> bool:
        """Whether the value is a number, or every option is odd-tempered. """
    @property
    def is_odd_tempered(self) -> bool:
        """Whether the value is no number, and every option is even-tempered. """
    @property
    def stop_count(self) -> int:
        """1 for a number, and otherwise the sum over both players' options. """
    @property
    def follower_count(self) -> int:
        """How many games moves can reach in the canonical form of a short game or a stopper, with `G` itself. """
    @property
    def incentives(self) -> list[Game]:
        """The maximal incentives of both players together. """
    def stop(self, player: Any) -> Game:
        """The `left_stop` or the `right_stop`. """
    def strong_stop(self, player: Any) -> Game:
        """A stopper's `stop`, without any `over` or `under`. """
    @property
    def is_numberish(self) -> bool:
        """Whether the value is a number plus an infinitesimal, which may be 0. A loopy game's sides must be stoppers. """
    @property
    def is_number_tiny(self) -> bool:
        """Whether the value is a number, or a number plus a tiny or a miny. """
    @property
    def is_atomic(self) -> bool:
        """Whether the value has an `atomic_weight`. """
    @property
    def is_uptimal(self) -> bool:
        """Whether the value is a number plus a nimber plus multiples of the powers of up. """
    def power(self, x: Any) -> Game:
        """`G^<x>` of `G = {0|H}`, which is `{0|H - power_sum(G, x - 1)}`. The exponent is a pseudonumber of 1 or more. """
    def power_sum(self, x: Any) -> Game:
        """`G^[x]`, which is `G:y` for the canonical form of `G`, where `1:y` is `x`. For a whole number it is the sum of the first `x` powers. """
    def subordinate(self, B: Any) -> Game:
        """The `H` for which `B:H` is `G`. It depends on the form of `B`. """
    def ordinal_product(self, G: Any) -> Form:
        """The form `F⊛G`, which is `{(F⊛G^L):F^L, (F⊛G^R):-F^R | (F⊛G^L):F^R, (F⊛G^R):-F^L}`. """
    def conjunctive_sum(self, G: Any) -> Form:
        """The form in which a move is a move in both. For impartial games, `conjunctive` is quicker. """
    def selective_sum(self, G: Any) -> Form:
        """The form in which a move is a move in one or in both. For impartial games, `selective` is quicker. """
    @property
    def form(self) -> Form:
        """A literal game tree. Inside it, braces, `+`, `-`, `*` and `:` simplify nothing, a value stands for its canonical form, and a position for its whole tree. Sums and negatives of forms stay forms. """
    def identical(self, G: Any) -> bool:
        """Whether two forms have the same sets of options, all the way down. `==` asks only for equal values. It is also written `F ≡ G` or `F ≅ G`. """
    def equivalent(self, Q: Any) -> bool:
        """Whether two impartial games are the same as nested sets of options, which is to say that their forms are identical. Of infinite games, it is decided where laws tell. """
    @property
    def formal_birthday(self) -> int:
        """The height of a form's tree. """
    @property
    def followers(self) -> list[Form]:
        """Every form that moves by either player can reach, each once and in order of height. The last is `F` itself. """
    @property
    def classify(self) -> list[list[Any]]:
        """A table with a row for each class of forms: its name, whether `F` is in it, and if not, the follower and options that show it. """
    @property
    def is_integer_form(self) -> bool:
        """Whether the form is `{|}`, `{n|}` for such a form `n` of 0 or more, or the negative of one. """
    @property
    def is_dyadic_form(self) -> bool:
        """Whether the form is a literal sum of copies of one canonical `1/2^k`, or of its negative. """
    @property
    def is_canonical_number(self) -> bool:
        """Whether the form is the canonical form of a number. """
    @property
    def is_canonical_sum(self) -> bool:
        """Whether the form is a literal sum of canonical numbers. """
    @property
    def is_conway_number(self) -> bool:
        """Whether `G^L <| G^R` for all options of every follower `G`. """
    @property
    def is_siegel_number(self) -> bool:
        """Whether `G^L < G^R` for all options of every follower `G`. """
    @property
    def is_zugzwang(self) -> bool:
        """Whether `G^L < G < G^R` for all options of every follower `G`. """
    @property
    def is_weak_zugzwang(self) -> bool:
        """Whether `F^L < F < F^R` for all options. Nothing is asked of deeper positions. """
    @property
    def is_dicotic_form(self) -> bool:
        """Whether, in every follower, both players can move or neither can. `is_dicotic` asks this of the canonical form. """
    @property
    def fitting_set(self) -> Rules:
        """The interval of dyadic `x` with `F^L <| x <| F^R` for all options. If it is not empty, `F` equals its simplest member. """
    def conway_product(self, H: Any) -> Any:
        """The product that makes numbers, and nimbers, a field. Of impartial positions it is a compound, whose Grundy value is the nim product; of forms, a form; and of other games, the value of the product of their forms as they are written. """
    def reduced_product(self, H: Any) -> Position:
        """The Conway product of impartial games with reduced sums for its options. Its Grundy value is the nim product. """
    @property
    def parts(self) -> list[Any]:
        """The parts of a compound, or the `misere_parts` of a misère value. """
    @property
    def rank(self) -> Any:
        """The number of moves in the longest play; with an infinite heap, the least ordinal above every option's rank. Of a graph, each vertex with its rank. """
    @property
    def remoteness(self) -> Any:
        """How long an impartial or forcing game lasts if the winner hurries and the loser delays. It is even exactly when the player to move loses. """
    @property
    def suspense(self) -> Any:
        """How long an impartial or forcing game lasts if the winner delays and the loser hurries. It is even exactly when the player to move loses. """
    def is_isomorphic(self, H: Any) -> bool:
        """Whether some renaming of the vertices makes one graph the other. It takes game graphs, and graphs, digraphs and hypergraphs to play on. Of two positions `at` vertices of game graphs, it must also take the one start to the other. """
    @property
    def loopy(self) -> Any:
        """The position in loopy play, in which it may repeat and endless play is a draw. `value`, `outcome`, `best_moves`, options, stops, sums and comparisons take loopy games. """
    @property
    def onside(self) -> Game:
        """The game as it is when Left wins endless play: a stopper in canonical form if it equals one, and otherwise a graph, which prints inside `onside(..)`. """
    @property
    def offside(self) -> Game:
        """Like `onside`, when Right wins endless play. """
    @property
    def is_stopper(self) -> bool:
        """Whether the value is one in which, from every follower, play by turns must end. """
    @property
    def is_loopy(self) -> bool:
        """Whether the value is loopy, and equals no short game. """
    def upsum(self, H: Any) -> Game:
        """The onside of `G + H`. """
    def downsum(self, H: Any) -> Game:
        """The offside of `G + H`. """
    @property
    def degree(self) -> Game:
        """How loopy a stopper is: the upsum of `G` and `-G`. """
    def drawing_moves(self, player: Any) -> list[Move]:
        """The first moves after which a loopy position is drawn. """
    @property
    def is_loopfree(self) -> bool:
        """Whether the value equals a short game. """
    @property
    def is_pseudonumber(self) -> bool:
        """Whether the value is `on`, `off`, or a number that may have `over` or `under` added. """
    @property
    def is_plumtree(self) -> bool:
        """Whether the value is a stopper whose only cycles are passes. """
    @property
    def is_stopper_sided(self) -> bool:
        """Whether the onside and the offside are stoppers. """
    @property
    def is_idempotent(self) -> bool:
        """Whether `G + G` equals `G`. """
    def upsum_variety(self, degree: Any) -> Game:
        """`upsum(G, downsum(-G, -degree))`, for a degree that is idempotent. """
    def downsum_variety(self, degree: Any) -> Game:
        """`downsum(G, upsum(-G, degree))`, for a degree that is idempotent. """
    @property
    def is_stable(self) -> bool:
        """Whether a stopper's two varieties in its own `degree` agree. """
    @property
    def variety(self) -> Game:
        """The variety of a stable stopper in its own `degree`. """
    @property
    def mean(self) -> Fraction:
        """What the game is worth on average, over many copies. """
    @property
    def temperature(self) -> Fraction:
        """How urgent it is to move. It is -1 for an integer, `-1/2^n` for another number `m/2^n`, and 0 or more for the rest. """
    @property
    def thermograph(self) -> Thermograph:
        """The stops at every temperature from -1 up. Two thermographs are equal if their walls are. The REPL, `run` and `show` draw it. """
    @property
    def left_wall(self) -> list[list[Fraction]]:
        """The corners of Left's wall in the thermograph, as pairs of temperature and stop, from -1 to the foot of the mast. """
    @property
    def right_wall(self) -> list[list[Fraction]]:
        """The corners of Right's wall in the thermograph, as pairs of temperature and stop, from -1 to the foot of the mast. """
    @property
    def breakpoints(self) -> list[Fraction]:
        """The temperatures above -1 at which a wall of the thermograph bends. """
    def cool(self, t: Any) -> Game:
        """The game with a tax of `t` on every move, for a dyadic `t > -1`. Beyond its temperature a game cools to its mean. """
    @property
    def freeze(self) -> Game:
        """The game cooled by its own temperature. A number stays as it is. """
    def heat(self, t: Any) -> Game:
        """The game with a bonus of `t`, any game, on every move that is not in a number. """
    def overheat(self, s: Any, t: Any) -> Game:
        """The game overheated from `s` to `t`: an integer `n` becomes `n` copies of `s`, and every other move gains `t`. """
    def norton(self, U: Any) -> Game:
        """The Norton product `G.U`, which extends `n` copies of `U` from integers to all games. """
    @property
    def atomic_weight(self) -> Game:
        """How many ups an infinitesimal is worth, up to remote stars. Every dicotic game has one, and so do some other infinitesimals. """
    @property
    def remote_star(self) -> Game:
        """The least nimber that is no subposition of `G`. Every larger one compares with `G` in the same way. """
    @property
    def companion(self) -> Game:
        """The game that is to `*` as `G` is to 0. """
    @property
    def is_decomposable(self) -> bool:
        """Whether `G` is a sum of two younger values. It is decided for numbers, nimbers and their sums, for switches and tinies of numbers, and for every value born by day 4. For a later one it is proved where it can be, and else an error says that it is undecided. """
    @property
    def is_strongly_decomposable(self) -> bool:
        """Whether `G` is a sum of two values other than 0 whose birthdays add up to its own. It is decided as `is_decomposable` is, but up to day 7. """
    @property
    def decomposability(self) -> bool | None:
        """What `is_decomposable` says, but `nothing` where that is undecided, so that a survey of later values can go on. """
    @property
    def decomposition(self) -> list[Game] | None:
        """The two summands that prove `is_decomposable`, or `nothing` if that is false. """
    @property
    def strong_decomposition(self) -> list[Game] | None:
        """The two summands that prove `is_strongly_decomposable`, or `nothing` if that is false. """
    @property
    def decompositions(self) -> list[list[Game]]:
        """Every unordered pair of younger values that add up to `G`. After day 4 this is an error, unless a theorem says that there is none. """
    @property
    def strong_decompositions(self) -> list[list[Game]]:
        """Every unordered pair that is a strong decomposition of `G`. After day 7 this is an error, except for a number or a nimber. """
    @property
    def right_distance(self) -> int:
        """How many unanswered moves Right needs to reach a game that is at most some nimber. The right stop must be at most 0. """
    @property
    def left_distance(self) -> int:
        """The right distance of `-G`. The left stop must be at least 0. """
    def optimal_options(self, player: Any) -> list[Game]:
        """The options by which a player attains their distance. There are none if it is 0. """
    def is_star_system(self, H: Any) -> bool:
        """Whether `G + H` plus any nimber is a star system: the right stop of `G` is at most 0, and the left stop of `H` at least 0. """
    def star_system_winner(self, H: Any) -> Outcome | None:
        """The player who, moving first, wins the star system `G + H + *k` for every `k` by being nearer to a nimber: `R` if the right distance of `G` is less than the left distance of `H`, and `L` if it is greater. If they are equal it is `nothing`. """
    @property
    def reachable(self) -> list[Position]:
        """A position and all that moves by either player can make of it, as positions. Those with the shortest play left come first. """
    @property
    def known(self) -> Rules:
        """A value or a position, as an option in a game of your own, or as one of its parts. """
    def moves(self, player: Any) -> list[Move]:
        """All of a player's moves, component by component and in the ruleset's order. Each has a `.component`, counted from 0, a `.move`, which is its name, and a `.result`, the whole position afterwards. """
    def best_moves(self, player: Any) -> list[Move]:
        """The first moves with which a player wins. There are none if the player loses by starting. """
    def best_move(self, player: Any) -> Move | None:
        """One first move with which a player wins, or `nothing`. It can be found sooner than all of them, and where they are too many to list. """
    def sensible_moves(self, player: Any) -> list[Move]:
        """A player's undominated moves: those than which no other is strictly better. """
    def orthodox_moves(self, player: Any) -> list[Move]:
        """A player's sensible moves that are best when every move is taxed by the position's temperature. """
    def orthodox_line(self, player: Any) -> list[Move]:
        """Best play by temperature, with the given player first, until the position is a number. """
    @property
    def misere_outcome(self) -> Outcome:
        """Who wins a position, a form or a misère value if the player who can't move wins. """
    def misere_best_moves(self, player: Any) -> list[Move]:
        """The first moves with which a player wins misère play. There are none if the player loses by starting, or wins by having no move. """
    @property
    def misere_value(self) -> MisereValue:
        """The misère canonical form of an impartial position or form. """
    @property
    def misere_options(self) -> list[MisereValue]:
        """The options of the misère canonical form. """
    @property
    def genus(self) -> str:
        """The genus of an impartial game, as text: its Grundy value, then the misère Grundy values of `G`, `G + *[2]`, `G + *[2] + *[2]` and so on, until they alternate. A Nim heap's is its size. """
    @property
    def is_tame(self) -> bool:
        """Whether every position of the misère canonical form has the genus of a position of Nim. """
    @property
    def is_restive(self) -> bool:
        """Whether the misère canonical form has tame options, a Grundy value of 0 or 1, and a misère Grundy value of 2 or more. """
    @property
    def misere_grundy(self) -> int:
        """The misère Grundy value: 1 if there are no options, and otherwise the mex of theirs. """
    @property
    def is_nim_heap(self) -> bool:
        """Whether the misère value is that of one Nim heap. """
    @property
    def is_generally_tame(self) -> bool:
        """Whether both Grundy values are those of a Nim position and follow from the generally tame options alone, while each other option has generally tame replies that restore each value. """
    @property
    def is_tameable(self) -> bool:
        """Like `is_generally_tame`, with tameable options and replies. A game of Grundy value 0 needs no such option. """
    @property
    def is_generally_restive(self) -> bool:
        """Like `is_generally_tame`, but the Grundy value is 0 or 1 and the misère one, `m`, is more. Replies may be generally restive, and have both values among 0, 1, `m` and its nim sum with 1. """
    @property
    def is_restless(self) -> bool:
        """Whether the options are generally tame, the misère Grundy value is 0 or 1, and the normal one is more. """
    @property
    def is_half_tame(self) -> bool:
        """Whether `G` is not generally tame, but `G + G` is, with both Grundy values 0. """
    def misere_minus(self, H: Any) -> MisereValue:
        """The misère value whose sum with `H` is `G`. Of misère values it is also written `G - H`. """
    @property
    def misere_parts(self) -> list[MisereValue]:
        """The even summands of a misère value, other than 0, `G` and `G + *[1]`. """
    @property
    def is_prime(self) -> bool:
        """Whether an integer up to 10^12 is prime; or whether a misère value has no `misere_parts`, and is neither 0 nor `*[1]`. """
    @property
    def misere_partitions(self) -> list[list[MisereValue]]:
        """The ways to write a misère value as a sum of even primes, with `*[1]` if it is odd. """
    @property
    def is_introverted(self) -> bool:
        """Whether the misère value is 0 or `*[1]`. """
    @property
    def is_extraverted(self) -> bool:
        """Whether the misère value is a summand of the game whose only option it is. """
    @property
    def mate(self) -> MisereValue:
        """`*[1]` for 0, and otherwise the game of the options' mates. The player to move loses its sum with `G`. """
    def is_linked_to(self, H: Any) -> bool:
        """Whether two misère values have a `link`, which is when neither is an option of the other. """
    def link(self, H: Any) -> MisereValue:
        """An `X` for which the player to move loses both `G + X` and `H + X` in misère play. """
    def distinguisher(self, H: Any) -> MisereValue:
        """An `X` for which the player to move loses `G + X` and wins `H + X` in misère play. """
    def compare(self, H: Any, universe: Any) -> str:
        """How two games, as they are written, compare beside every game of a universe: `"="`, `">"`, `"<"` or `"<>"`. The universe is `"misere"`, `"dicot"` or `"dead-ending"` for misère play, or `"guaranteed"` for scoring play. """
    def simplest_form(self, universe: Any) -> Any:
        """A game's value in a universe, which prints as its simplest form there. Such values can be added and compared, and `-` gives the conjugate. """
    def distinguishing_game(self, H: Any, universe: Any) -> list[Any] | None:
        """A game `X` of the universe and a first player with whom Left does worse in `G + X` than in `H + X`; or `nothing`, if `G` is at least `H`. """
    def is_in_universe(self, universe: Any) -> bool:
        """Whether a game, as it is written, is in a universe. """
    def is_invertible(self, universe: Any) -> bool:
        """Whether a game and its conjugate add up to 0 in a universe. """
    @property
    def left_score(self) -> Fraction:
        """Left's final points less Right's, with best play, when Left starts. """
    @property
    def right_score(self) -> Fraction:
        """Left's final points less Right's, with best play, when Right starts. """
    def scoring_moves(self, player: Any) -> list[list[Any]]:
        """A table of a player's moves in a scoring game, the best first: each one's name, the final score that it leads to, who moves next, and the position. """
    def moves_to_win(self, who: Any, first: Any) -> int | None:
        """The fewest further moves of their own in which a player can be sure to win a Maker-Breaker game when `first` starts, or `nothing` if they lose. """
    def winning_points(self, player: Any) -> list[Any]:
        """The points with which a player wins a Maker-Breaker game by starting. """
    @property
    def is_real(self) -> bool:
        """Whether the value is a real number. """
    @property
    def is_ordinal(self) -> bool:
        """Whether the value is an ordinal. On ordinals, `+` and `*` are the natural sum and product, which commute. """
    def save(self, file: Any) -> None:
        """Writes a value, a form or a list of either to a file, as a graph in JSON, which holds what is too large to print. A position is saved as its value, and a scoring one as its form. """
    @property
    def latex(self) -> str:
        """LaTeX for mathematics mode, in the books' notation, of a value, a form, an outcome or a list of those. A position gives its value, and text stays text. `print` writes it without quotes. """
    @property
    def own_left_options(self) -> list[Any]:
        """The different positions to which Left can move in a position. Of any other game, its `left_options`. """
    @property
    def own_right_options(self) -> list[Any]:
        """Like `own_left_options`, for Right. """
    @property
    def own_options(self) -> list[Any]:
        """The different options of an impartial position, form or misère value. """
    @property
    def own_followers(self) -> list[Any]:
        """The positions that are `reachable` from a position. Of any other game, its `followers`. """
class MoveMembers:
    def complete_bipartite_graph(self, n: Any) -> Rules:
        """The graph in which each of the first `m` vertices is joined to each of `n` more. """
    def partizan_euclid(self, n: Any) -> Position:
        """Partizan Euclid. If `r = m % n` is positive, Left moves to `(n, r)` and Right to `(n, n - r)`. """
    @property
    def component(self) -> int:
        """Which component of a sum a move is made in, counted from 0. """
    @property
    def move(self) -> Any:
        """The name of a move. Given a component, a name and a result, it makes the move, which is how moves print. """
    @property
    def result(self) -> Position:
        """The whole position after a move. """
class ThermographMembers:
    @property
    def temperature(self) -> Fraction:
        """How urgent it is to move. It is -1 for an integer, `-1/2^n` for another number `m/2^n`, and 0 or more for the rest. """
    @property
    def mean(self) -> Fraction:
        """What the game is worth on average, over many copies. """
    @property
    def left_wall(self) -> list[list[Fraction]]:
        """The corners of Left's wall in the thermograph, as pairs of temperature and stop, from -1 to the foot of the mast. """
    @property
    def right_wall(self) -> list[list[Fraction]]:
        """The corners of Right's wall in the thermograph, as pairs of temperature and stop, from -1 to the foot of the mast. """
    @property
    def breakpoints(self) -> list[Fraction]:
        """The temperatures above -1 at which a wall of the thermograph bends. """
class RulesMembers:
    @property
    def snort(self) -> Position:
        """Snort: a player colours a vertex that has no neighbour of the opponent's colour. The lists give the vertices that only Left may take, those that only Right may, and those that are out of play. """
    @property
    def col(self) -> Position:
        """Col: a player colours a vertex that has no neighbour of their own colour. The lists are as in `snort`. """
    @property
    def node_kayles(self) -> Position:
        """Node Kayles: a move removes a vertex and its neighbours. The list gives the vertices that are removed already. """
    @property
    def arc_kayles(self) -> Position:
        """Arc Kayles: a move removes both ends of an edge. The list gives the vertices that are removed already. """
    def neighbours(self, vertex: Any) -> list[Any]:
        """The other vertices that share an edge with one, or an arc either way, in the graph's order. """
    def out_neighbours(self, vertex: Any) -> list[Any]:
        """The other vertices to which one has an arc. An undirected edge goes both ways. """
    def in_neighbours(self, vertex: Any) -> list[Any]:
        """The other vertices that have an arc to one. """
    def degree_of(self, vertex: Any) -> int:
        """How many edges or arcs end at a vertex. A loop counts twice. """
    def out_degree(self, vertex: Any) -> int:
        """How many arcs leave a vertex. """
    def in_degree(self, vertex: Any) -> int:
        """How many arcs enter a vertex. """
    @property
    def degrees(self) -> list[int]:
        """The degree of each of a graph's `vertices`. """
    def delete_vertices(self, vertices: Any) -> Rules:
        """A graph less a vertex, or a list of them, and all their edges. The others keep their names and their order. """
    def delete_edges(self, edges: Any) -> Rules:
        """A graph less a list of edges or arcs. Of an edge that is repeated, one goes each time that it is listed. """
    @property
    def impartial(self) -> Any:
        """The game in which both players have both players' moves, at every stage. Where their moves share a name, it ends in `as L` or `as R`. """
    @property
    def dicotic(self) -> Any:
        """The game in which play ends as soon as either player has no move. Of a sum, it ends only when a player has no move in any component. """
    @property
    def twisted(self) -> Any:
        """The game in which the players exchange roles after every move, so that each option is the negative of a twisted one. Of a sum, they do so in every component. """
    def contains(self, x: Any) -> bool:
        """Whether `x` is a dyadic number in an interval. """
    @property
    def ends(self) -> list[Any | None]:
        """An interval's lower and upper end, with `nothing` for an infinite one; `[]` if it is empty. """
    def at(self, x: Any) -> Position:
        """The position at a vertex of a graph, or at a position of a forcing game. """
    @property
    def vertices(self) -> list[Any]:
        """The names of a graph's vertices, in the order in which they were first met. """
    @property
    def edges(self) -> list[list[Any]]:
        """The edges of a graph. """
    @property
    def kernel(self) -> list[Any]:
        """Where the player to move loses: a graph's vertices of Grundy value 0, a forcing game's safe positions, or such positions among those that an impartial one reaches. Those of a periodic game include endless runs, written with `onward`. """
    @property
    def strategy(self) -> list[Any]:
        """Of a graph, each vertex outside the kernel with a move into it. Of a position of a forcing game, or of a sum or a conjunctive compound of those: for each part, the positions into which the winner forces this turn. At a limit, a part that must be played last has `nothing`, until `ends` says where the turn in each other part has ended. """
    @property
    def collapse(self) -> Rules:
        """The graph with equivalent vertices merged, each class named for its first. The nested set of a vertex is `form(at(graph, vertex))`. """
    @property
    def is_extensional(self) -> bool:
        """Whether no two vertices have the same options. """
    @property
    def with_root(self) -> Rules:
        """A game graph with one more vertex, from which there is a move to every other. Its name is `"root"` unless another is given. """
    def can_force(self, x: Any, positions: Any) -> bool:
        """Whether the mover can make the turn at `x` end at one of these positions. Of a periodic game, they may include endless runs, written with `onward`. """
    @property
    def is_combinatorial(self) -> bool:
        """Whether, at each position of a forcing game and for each set, either the mover can force the turn into the set or the opponent can force it out. Suspense needs this. """
    def heap(self, size: Any) -> Position:
        """A heap of counters under some rules, or several heaps if `size` is a list. A heap that splits stays one position. Once a period is proved, any size is instant. `rules(size)` is the same. """
    def heap_options(self, size: Any) -> list[list[int]]:
        """The options of one heap, each as the heaps that it leaves. The rules may be `nim`. """
    def nim_values(self, n: Any) -> list[int]:
        """The Grundy values of the heaps 1 to `n`, under a heap game or a `spawning` one. """
    def grundy_values(self, n: Any) -> list[int]:
        """The Grundy values of the heaps 0 to `n - 1`: the start of the nim sequence. """
    @property
    def period(self) -> list[int]:
        """The least preperiod and period of a nim sequence, as a list of two, and only if a theorem proves them. If the values grow by a saltus in each period, that is a third item. The search ends with an error at heap `limit`, or by default after some seconds' worth of work. """
    def rare_heaps(self, n: Any) -> list[int]:
        """The heaps below `n` whose values are rare, in the sparse space that has the fewest. It is an error if over a quarter are, or if the most heaps that a move leaves is not two. """
    @property
    def misere_quotient(self) -> list[list[Any]]:
        """The elements of a heap game's misère quotient, each with its outcome: that of the heaps up to `last`, or else of the whole game, if a search proves a period. """
    @property
    def scoring(self) -> Any:
        """A scoring game from its text, in which each player has options or an atom: `!3` ends play with the score 3 when that player is to move. A number gives so many points, and a scoring position its whole tree. """
    def influence(self, owners: Any) -> Any:
        """INFLUENCE, with a letter for each vertex in the graph's order: `L`, `R`, or `.` for one that is gone. Each edge joins an `L` to an `R`. A player takes a vertex of their own with its neighbours, and any that is left alone goes to its owner. """
    @property
    def strings_and_coins(self) -> Any:
        """Strings and Coins: a move cuts an edge, and whoever frees coins scores them and moves again. A vertex called `ground` is no coin. A string is named for its ends, as `"0-1"`. """
    @property
    def closed_neighbourhoods(self) -> Rules:
        """The hypergraph of each vertex with its neighbours, on which Breaker wins just by dominating the graph. """
