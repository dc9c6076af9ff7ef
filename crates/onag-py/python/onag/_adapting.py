"""Arguments that the native module does not know, as ones that it does."""

import operator
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from numbers import Integral, Number, Rational
from typing import Any

from . import _core, _graphs, _outcome, _ruleset
from ._cells import kind_of
from ._census import Census
from ._changes import Code, settle
from ._table import BEHIND

# One past the language's limit on a list, so that an endless iterator is refused.
MAX_TAKEN = 10_000_001


@dataclass(frozen=True)
class Callback:
    """A Python function, and whether it gets numbers as games."""

    function: Callable[..., object]
    games: bool
    # Whether it is a column of a sweep, whose cells keep the types that it returns.
    is_column: bool = False

    def native(self, makes_games: bool) -> _core.Object:
        function, is_column = self.function, self.is_column
        code = Code(function) if makes_games else None

        def body(*arguments: object) -> object:
            settle(but=code)
            result = function(*arguments) if code is None else code.run(function, *arguments)
            return (result, kind_of(result)) if is_column else result

        name = getattr(function, "__name__", type(function).__name__)
        return _core.function(body, f"<function {name}>", self.games, is_column, code)


def adapt(x: object, games: bool, scope: int, makes_games: bool) -> object:
    if id(x) in BEHIND:
        return BEHIND[id(x)].native
    match x:
        case _outcome.Outcome():
            return _outcome.native(x)
        case _ruleset.AnyRuleset():
            return _ruleset.native(x, scope)
        case Census():
            return x._family()
        case Callback():
            return x.native(makes_games)
        case str():
            return str.__str__(x)
        case os.PathLike():
            return os.fsdecode(x)
        case Integral():
            return int(operator.index(x))
        case Rational():
            # In Sage these are methods.
            parts: list[Any] = [x.numerator, x.denominator]
            return Fraction(*(int(part() if callable(part) else part) for part in parts))
        case Number():
            raise TypeError(f"onag is exact, so write {x!r} as an int or a Fraction")
    if type(x).__module__ == "numpy" and type(x).__name__.startswith("bool"):
        return bool(x)
    if _graphs.is_networkx(x):
        return _graphs.native(x)
    if callable(x):
        return Callback(x, games)
    if isinstance(x, Iterable) and not isinstance(x, Mapping | bytes | bytearray):
        return list(islice(x, MAX_TAKEN))
    raise TypeError(f"onag has no use for an object of type {type(x).__name__}")
