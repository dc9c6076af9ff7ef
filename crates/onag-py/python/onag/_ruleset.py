"""Games of one's own, as Python classes."""

from __future__ import annotations

import gc
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any
from weakref import WeakSet

from . import _core
from ._bytecode import HOMES
from ._changes import Code
from ._errors import SizeLimitError
from ._fingerprint import Digests, digests
from ._games import Position
from ._objects import Operand
from ._outcome import Left, Outcome, Right
from ._reading import ATOMS
from ._settings import CACHES

_MAX_OPTIONS = 1_000_000


class _Kind:
    """What is known of one class, whose own `==` need not tell its states from another's."""

    def __init__(self, kind: Any) -> None:
        if kind.__hash__ is None or kind.__eq__ is object.__eq__:
            raise TypeError(
                f"{kind.__name__} needs `__eq__` and `__hash__`; "
                "make it a `@dataclass(frozen=True)`"
            )
        self.is_impartial = issubclass(kind, ImpartialRuleset)
        self.splits = kind.parts is not AnyRuleset.parts
        # Each state once, so that the engine can compare them by address.
        self.states: dict[AnyRuleset, AnyRuleset] = {}
        self.parts: dict[AnyRuleset, list[AnyRuleset]] = {}


def _as_position(name: str) -> Callable[..., Any]:
    return lambda state, *other: getattr(state._game(), name)(*other)


class AnyRuleset(Operand, ABC):
    __slots__ = ()

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if (package := cls.__module__.partition(".")[0]) != "onag":
            HOMES.add(package)

    def parts(self) -> Iterable[Any]:
        """Return states whose values sum to this one's. Override it for speed.

        Give the independent regions, each in one standard form under the game's symmetries. They
        serve only values and winners in normal play, so they may leave out what no one can use.
        """
        return [self]

    def _game(self) -> Any:
        return Position(self)

    def _native(self, era: Era) -> _core.Object:
        return _core.position(era.one(self), era.kind(self).is_impartial, era)

    __add__, __radd__ = _as_position("__add__"), _as_position("__radd__")
    __sub__, __rsub__ = _as_position("__sub__"), _as_position("__rsub__")
    __mul__, __rmul__ = _as_position("__mul__"), _as_position("__rmul__")
    __lt__, __le__ = _as_position("__lt__"), _as_position("__le__")
    __gt__, __ge__ = _as_position("__gt__"), _as_position("__ge__")
    __neg__ = _as_position("__neg__")

    # Properties would get in the way of fields called `rank` or `value`.
    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or hasattr(type(self), name) or not hasattr(Position, name):
            return object.__getattribute__(self, name)
        # A function takes a state as it is, and one call checks the class only once.
        getter = getattr(getattr(Position, name), "fget", None)
        return getter(self) if getter else getattr(self._game(), name)


class Ruleset(AnyRuleset):
    """A position in a partizan game of your own. The player who can't move loses.

    Subclass it as a frozen dataclass, or with your own `__eq__` and `__hash__`, and write
    `options`. An object then has all that a `Position` has, such as `value` and `best_moves`, and
    can be added to other games. Its own `==` compares states, so compare `.value` for values.

    >>> from dataclasses import dataclass
    >>> @dataclass(frozen=True)
    ... class Pile(Ruleset):
    ...     n: int
    ...     def options(self, player):
    ...         takes = (1, 4) if player is Left else (2, 3)
    ...         return [Pile(self.n - k) for k in takes if k <= self.n]
    >>> Pile(2).value
    Game('{1|0}')
    """

    __slots__ = ()

    @abstractmethod
    def options(self, player: Outcome) -> Iterable[Any] | Mapping[str, Any]:
        """Return the states that `player` can move to, or a dict of them by each move's name."""


class ImpartialRuleset(AnyRuleset):
    """Like `Ruleset`, for a game in which both players have the same moves."""

    __slots__ = ()

    @abstractmethod
    def options(self) -> Iterable[Any] | Mapping[str, Any]:
        """Return the states that a move leads to, or a dict of them by each move's name."""


def bounded(states: Any, source: AnyRuleset, method: str) -> list[Any]:
    own = type(source)
    if not hasattr(states, "__iter__"):
        raise TypeError(f"{own.__name__}.{method} must return states, not {type(states).__name__}")
    found = list(islice(states, _MAX_OPTIONS + 1))
    if len(found) > _MAX_OPTIONS:
        raise SizeLimitError(f"{own.__name__}.{method} may give at most {_MAX_OPTIONS} states")
    return found


def _checked(states: Any, source: AnyRuleset, method: str) -> list[AnyRuleset]:
    own, found = type(source), bounded(states, source, method)
    for state in found:
        # An abstract class is slow to test for, and most games have one class.
        if type(state) is not own:
            is_impartial = isinstance(source, ImpartialRuleset)
            if not isinstance(
                state, ImpartialRuleset if is_impartial else Ruleset | ImpartialRuleset
            ):
                wanted = "an ImpartialRuleset" if is_impartial else "a Ruleset"
                raise TypeError(
                    f"{own.__name__}.{method} gave an object of type {type(state).__name__}, "
                    f"not {wanted}"
                )
    return found


def _rules_in(state: AnyRuleset) -> list[object]:
    """Return what a state holds that its `==` does not look into, such as a function."""
    fields = getattr(type(state), "__dataclass_fields__", {}).values()
    apart = [field.name for field in fields if not field.compare or field.hash is False]
    found, rest, seen = [getattr(state, name, None) for name in apart], [state], {id(state)}
    while rest:
        level, rest = gc.get_referents(*rest), []
        for x in level:
            if type(x) not in ATOMS and id(x) not in seen:
                seen.add(id(x))
                equals: object = type(x).__eq__
                (found if equals is object.__eq__ else rest).append(x)
    return [x for x in found if type(x) not in ATOMS]


class Era(Code):
    """A class, for as long as it reads the same. The engine keeps each era's results apart."""

    def __init__(self, kind: type) -> None:
        super().__init__(kind)
        self.kinds: dict[type, _Kind] = {}
        self.reading = self.read()
        self._digests: Digests | None = None
        _LIVE.add(self)
        # What it reads may hold a position of this very class, whose digest needs an era.
        ERAS[kind] = self
        self._digests = digests(self.reading)

    def forget(self) -> None:
        super().forget()
        self.kinds, self._digests = {}, None

    def goes_on(self, scope: int) -> bool:
        """Return whether its results hold. Equal objects may have taken the place of the old."""
        if self.is_current(scope):
            return True
        old, self._digests = self._digests, None
        if old is None or None in old.values() or not self.has_same_files():
            return False
        assert self.reading is not None
        reading = self.read()
        if (reading.environment, digests(reading)) != (self.reading.environment, old):
            return False
        self.reading, self._digests = reading, old
        return True

    def cover(self, state: AnyRuleset) -> None:
        assert self.reading is not None
        if new := [x for x in _rules_in(state) if id(x) not in self.reading.nodes]:
            self.roots += new
            self.reading.extend([], new)
            self._digests = None

    def kind(self, state: AnyRuleset) -> _Kind:
        kinds, own = self.kinds, type(state)
        return kinds.get(own) or kinds.setdefault(own, _Kind(own))

    def one(self, state: AnyRuleset) -> AnyRuleset:
        return self.kind(state).states.setdefault(state, state)

    def _options(self, state: Any, is_left: bool) -> tuple[Any, list[AnyRuleset]]:
        impartial = self.kind(state).is_impartial
        found = state.options() if impartial else state.options(Left if is_left else Right)
        if isinstance(found, Mapping):
            return found.keys(), _checked(found.values(), state, "options")
        return None, _checked(found, state, "options")

    def _named(self, state: AnyRuleset, is_left: bool) -> list[tuple[str | None, AnyRuleset]]:
        names, options = self._options(state, is_left)
        if names is None:
            return [(None, self.one(option)) for option in options]
        return [(str(name), self.one(each)) for name, each in zip(names, options, strict=True)]

    def _parts(self, state: AnyRuleset) -> list[AnyRuleset]:
        kind = self.kind(state)
        if not kind.splits:
            return [kind.states.setdefault(state, state)]
        parts = kind.parts.get(state)
        if parts is None:
            parts = kind.parts[state] = list(map(self.one, _checked(state.parts(), state, "parts")))
        return parts

    def _split(self, state: AnyRuleset, is_left: bool) -> list[list[AnyRuleset]]:
        return list(map(self._parts, self._options(state, is_left)[1]))

    def named_options(self, state: AnyRuleset, is_left: bool) -> object:
        return self.run(self._named, state, is_left)

    def turn(self, state: Any, is_left: bool) -> object:
        return self.run(state._turn, self, is_left)

    def split_options(self, state: AnyRuleset, is_left: bool) -> object:
        return self.run(self._split, state, is_left)


# The present era of each class, and all that objects still hold.
ERAS: dict[type, Era] = {}
_LIVE: WeakSet[Era] = WeakSet()


def _forget_states() -> None:
    ERAS.clear()
    for era in list(_LIVE):
        era.kinds = {}


CACHES.append(_forget_states)


def native(state: AnyRuleset, scope: int) -> _core.Object:
    era = ERAS.get(type(state))
    if era is None or not era.goes_on(scope):
        era = Era(type(state))
    era.cover(state)
    return state._native(era)
