"""What all of the engine's results share: text, operators, pictures and pickling."""

from __future__ import annotations

import math
import re
import sys
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Rational
from typing import Any, TypeVar

from . import _core, _pickling
from ._errors import InputError, LimitError

T = TypeVar("T", bound="Object")

# The class for each of the language's kinds of result. The key None stands for all others.
_CLASSES: dict[str | None, type[Object]] = {}


@dataclass(frozen=True)
class Drawing:
    """A picture, which a notebook shows. `str` gives it for a terminal."""

    text: str = field(repr=False)
    svg: str = field(repr=False)
    tikz: str = field(repr=False)

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.svg


class Operand:
    """What may stand on either side of an operator, beside an exact number."""

    __slots__ = ()


class Object(_core.Object):
    """A result of the engine. It never changes."""

    # This also makes the garbage collector list it, which is how `clear` finds it.
    __slots__ = ("__weakref__",)

    def __init_subclass__(cls, kinds: tuple[str | None, ...] = ()) -> None:
        _CLASSES.update(dict.fromkeys(kinds, cls))

    def __new__(cls: type[T], *_: object) -> T:
        raise TypeError(f"a {cls.__name__} is made by one of onag's functions")

    def __format__(self, spec: str) -> str:
        """The format `full` gives the text at any length; others are those of a string."""
        if re.match("[<>^]?0", spec):
            raise ValueError("padding with zeros would make it read as another value")
        return _core.text(self, sys.maxsize) if spec == "full" else format(str(self), spec)

    def __str__(self) -> str:
        """The whole text, since it may be compared or go to a file."""
        return _core.text(self, _core.MAX_WHOLE)

    def _shown(self) -> str:
        """Return the text for a screen, on which a long value is only described."""
        text = _core.text(self, None)
        return text.replace("printed only with --full>", "printed only by str(x)>")

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._shown()}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _pickling.reduce(self, type(self))

    def __copy__(self: T) -> T:
        return self

    def __deepcopy__(self: T, _: object) -> T:
        return self

    def _repr_latex_(self) -> str | None:
        tex = _core.tex(self)
        return tex and f"${tex}$"


class Pictured(Object):
    """A result that may be a picture in itself."""

    __slots__ = ()

    def draw(self) -> Drawing:
        """Return the picture: a position's boards, a thermograph or a graph."""
        drawing = _core.drawing(self, None)
        if drawing is None:
            raise InputError("this has no picture")
        return Drawing(*drawing)

    def _repr_svg_(self) -> str | None:
        try:
            return self.draw().svg
        except (InputError, LimitError):
            return None


def wrap(kind: str, native: _core.Object) -> Object:
    return _core.Object.__new__(_CLASSES.get(kind) or _CLASSES[None], native)


def operate(symbol: str, a: object, b: object) -> Any:
    """Apply one of the language's operators, if it is for such operands."""
    is_relation = symbol in ("==", "!=", "<", "<=", ">", ">=")
    # A float is an exact number too, and `False` would be a wrong answer.
    if is_relation and isinstance(b, float) and math.isfinite(b):
        b = Fraction(b)
    if isinstance(a, Operand | Rational) and isinstance(b, Operand | Rational):
        return _core.binary(symbol, *(int(x) if isinstance(x, bool) else x for x in (a, b)))
    if symbol in ("==", "!=") and type(a) is type(b):
        return _equal(a, b) == (symbol == "==")
    return NotImplemented


def _equal(a: object, b: object) -> bool:
    try:
        return bool(_core.binary("==", a, b))
    except InputError:
        # Rules of two kinds, which the language refuses to compare.
        return False
