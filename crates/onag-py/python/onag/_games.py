"""Values, positions, forms and misère values."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar, overload

from . import _core
from ._members import GameMembers
from ._objects import Drawing, Object, Operand, Pictured, operate
from ._table import FUNCTIONS

T = TypeVar("T", bound="Playable")


def _operator(symbol: str) -> tuple[Callable[[Any, Any], Any], Callable[[Any, Any], Any]]:
    return lambda a, b: operate(symbol, a, b), lambda a, b: operate(symbol, b, a)


def _read(x: object) -> Any:
    return _core.evaluate(x, {}, True) if isinstance(x, str) else x


def _side(options: Any, read: Callable[[str], object]) -> object:
    if options is ...:
        return []
    if isinstance(options, list | tuple):
        return [read(option) if isinstance(option, str) else option for option in options]
    return read(options) if isinstance(options, str) else options


def _sides(x: object, left: object, right: object, read: Callable[[str], object]) -> list[object]:
    if x is not ... and left is not ...:
        raise TypeError("Left's options are given twice")
    return [_side(left if x is ... else x, read), _side(right, read)]


class Playable(Object, Operand, GameMembers):
    """A game of any sort. Comparisons are those of values, whose order is partial."""

    __slots__ = ()

    # Sums, differences and comparisons are native.
    __mul__, __rmul__ = _operator("*")
    __truediv__, __rtruediv__ = _operator("/")
    __mod__, __rmod__ = _operator("%")
    __pow__, __rpow__ = _operator("^")
    __and__, __rand__ = _operator("&")

    if TYPE_CHECKING:

        def __add__(self, other: Any) -> Any: ...
        def __radd__(self, other: Any) -> Any: ...
        def __sub__(self, other: Any) -> Any: ...
        def __rsub__(self, other: Any) -> Any: ...
        def __eq__(self, other: object) -> bool: ...
        def __lt__(self, other: Any) -> bool: ...
        def __le__(self, other: Any) -> bool: ...
        def __gt__(self, other: Any) -> bool: ...
        def __ge__(self, other: Any) -> bool: ...

    def __neg__(self) -> Any:
        return _core.negative(self)

    def __pos__(self: T) -> T:
        return self

    def __repr__(self) -> str:
        text = self._shown()
        return text if text.startswith("<") else f"{self._maker()}({text!r})"

    def _maker(self) -> str:
        return type(self).__name__

    def confused_with(self, other: object) -> bool:
        """Return whether neither is at most the other, so the first player wins the difference."""
        return bool(_core.binary("<>", self, other))

    def tree(self, depth: int = 3) -> Drawing:
        """Draw the game's tree, so many moves deep."""
        return Drawing(*_core.drawing(self, depth) or ())


class Game(Playable, kinds=("number", "surreal number", "game", "long game", "loopy game")):
    """The value of a game: short, transfinite or loopy.

    `Game("{1|0}")` reads any expression of the language, `Game([0], [star])` takes Left's and
    Right's options, and `Game(x)` gives the value of a number, a position or a form.

    A value that is a number equals and hashes as that `int` or `Fraction`.
    """

    __slots__ = ()

    def __new__(cls, x: object = ..., /, right: object = ..., *, left: object = ...) -> Game:
        if left is not ... or right is not ...:
            value = _core.braces(*_sides(x, left, right, Game))
        elif not isinstance(value := _read(0 if x is ... else x), Game):
            value = FUNCTIONS["value"](value)
        return _core.Object.__new__(cls, value)

    if TYPE_CHECKING:

        @overload
        def __add__(self, other: Game | int | Fraction) -> Game: ...
        @overload
        def __add__(self, other: object) -> Any: ...
        def __add__(self, other: object) -> Any: ...
        @overload
        def __sub__(self, other: Game | int | Fraction) -> Game: ...
        @overload
        def __sub__(self, other: object) -> Any: ...
        def __sub__(self, other: object) -> Any: ...
        def __neg__(self) -> Game: ...

    def __hash__(self) -> int:
        number = _core.number(self)
        return _core.hash(self) if number is None else hash(number)

    def __bool__(self) -> bool:
        return _core.number(self) != 0

    def as_fraction(self) -> Fraction:
        """Return the value as a `Fraction`. It is a `TypeError` if it is no rational number."""
        number = _core.number(self)
        if number is None:
            raise TypeError("this game is not a rational number")
        return Fraction(number)

    def __abs__(self) -> Game:
        return Game(_core.evaluate("abs(x)", {"x": self}, True))

    def __float__(self) -> float:
        return float(self.as_fraction())

    def __int__(self) -> int:
        return int(self.as_fraction())

    # Without these, Python would round a float.
    def __trunc__(self) -> int:
        return int(self)

    def __floor__(self) -> int:
        return math.floor(self.as_fraction())

    def __ceil__(self) -> int:
        return math.ceil(self.as_fraction())

    def __round__(self, digits: int | None = None) -> int | Fraction:
        return round(self.as_fraction(), digits)

    def __index__(self) -> int:
        number = _core.number(self)
        if not isinstance(number, int):
            raise TypeError("this game is not an integer")
        return number


class _Literal(Playable):
    __slots__ = ()

    def __hash__(self) -> int:
        raise TypeError(
            f"a {self._maker()} is unhashable, since `==` compares values; "
            "as a key, use its `.value` or its `str`"
        )


class Position(_Literal, Pictured, kinds=("position",)):
    """A game to play: a sum of components, each of which knows its moves.

    Each ruleset is a subclass. `Position(x)` takes an expression, a state of a `Ruleset`, a value
    or a form. `==` compares values.
    """

    __slots__ = ()

    def __new__(cls, x: object) -> Position:
        return _core.Object.__new__(cls, _core.as_position(_read(x)))

    def _maker(self) -> str:
        return "Position"

    @property
    def state(self) -> Any:
        """The object of your own `Ruleset` that this position is, or else None."""
        text, states = _core.spell(self)
        return states.get(text)


class Form(_Literal, kinds=("form",)):
    """A literal form: a game tree in which nothing is simplified.

    `Form("{0,-1|}")` reads text literally, `Form([0, -1], [])` takes the options, and `Form(x)`
    gives a value's canonical form or a position's whole tree. `==` compares values, and
    `identical` forms.
    """

    __slots__ = ()

    def __new__(cls, x: object = ..., /, right: object = ..., *, left: object = ...) -> Form:
        if left is not ... or right is not ...:
            sides = dict(zip(("left", "right"), _sides(x, left, right, Form), strict=True))
            form = _core.evaluate("form({left|right})", sides, True)
        elif isinstance(x, str):
            form = _core.evaluate(f"form({x})", {}, True)
        else:
            form = FUNCTIONS["form"](0 if x is ... else x)
        return _core.Object.__new__(cls, form)

    def __repr__(self) -> str:
        text = self._shown()
        return f"Form({text[5:-1]!r})" if text.startswith("form(") else text


class MisereValue(Playable, kinds=("misere value",)):
    """The value of an impartial game in misère play, from text such as `*[2]` or a position."""

    __slots__ = ()

    def __new__(cls, x: object) -> MisereValue:
        return _core.Object.__new__(cls, FUNCTIONS["misere_value"](_read(x)))

    def __hash__(self) -> int:
        return _core.hash(self)


_UNIVERSES = ("misere", "dicot", "dead-ending", "guaranteed")


class UniverseValue(Playable, kinds=tuple(f"{name} universe value" for name in _UNIVERSES)):
    """The value of a form, a position or a scoring game in a universe, such as "dicot"."""

    __slots__ = ()

    def __new__(cls, x: object, universe: str) -> UniverseValue:
        game = Form(x) if isinstance(x, str) else x
        return _core.Object.__new__(cls, FUNCTIONS["simplest_form"](game, universe))

    def __hash__(self) -> int:
        return _core.hash(self)

    def __repr__(self) -> str:
        return self._shown()


class ScoringGame(Playable, Pictured, kinds=("scoring game",)):
    """A scoring game, from text such as `<!1|2>` or from a number of points."""

    __slots__ = ()

    def __new__(cls, x: object) -> ScoringGame:
        return _core.Object.__new__(cls, FUNCTIONS["scoring"](x))

    def __repr__(self) -> str:
        return self._shown()
