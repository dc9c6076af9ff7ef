"""Pickles, which hold an object's structure and never a handle."""

from __future__ import annotations

from collections.abc import Iterator
from pickle import PicklingError, UnpicklingError
from typing import Any

from . import _core
from ._errors import OnagError

_VERSION = 2


class _Files(dict[str, str]):
    """The text of each rule file that was read and of each that came in a pickle, by its name."""

    def __init__(self) -> None:
        # A position may be of a text that has since been edited.
        self._earlier: dict[tuple[str, str], None] = {}

    def __setitem__(self, name: str, text: str) -> None:
        if self.get(name, text) != text:
            self._earlier[name, self[name]] = None
        super().__setitem__(name, text)

    def shelves(self) -> Iterator[dict[str, str]]:
        """Yield the texts that an object may have been made from, the likeliest first."""
        yield self
        yield from ({**self, name: text} for name, text in reversed(list(self._earlier)))
        yield {}


FILES = _Files()

# How to read the text, the text, the files that it names, and the Python states that it names.
Structure = tuple[str, str, dict[str, str], dict[str, Any]]


def structure(x: _core.Object) -> Structure:
    kind = _core.kind(x)
    if kind in ("game", "loopy game", "form", "misere value") or kind.endswith("universe value"):
        return "values", _core.save(x), {}, {}
    text, states = _core.spell(x)
    for shelf in FILES.shelves():
        try:
            copy, files = _core.read_back(text, states, shelf)
        except OnagError:
            continue
        # Only a file or a function can make the same text mean another game.
        if not (files or "position(" in text) or _core.identical(x, copy):
            return "position" if kind == "position" else "text", text, files, states
    raise PicklingError(
        f"{text[:80]} can't be pickled: it holds a function, or two versions of one file. "
        "For a game of your own, subclass `onag.Ruleset`"
    )


def reduce(x: _core.Object, cls: type) -> tuple[Any, ...]:
    return _restore, (_VERSION, cls, *structure(x), _core.is_simplified(x))


def reduce_call(cls: type, name: str, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    """For a census, which is the call that made it."""
    return _restore, (_VERSION, cls, "call", name, arguments)


def _restore(version: int, cls: Any, how: str, text: str, *rest: Any) -> Any:
    if version not in range(1, _VERSION + 1):
        raise UnpicklingError(f"this onag reads pickles up to version {_VERSION}, not {version}")
    if how == "call":
        return cls._of(text, *rest)
    files, states, is_simplified = rest[0], rest[1], version > 1 and rest[2]
    for name, held in files.items():
        FILES[name] = held
    x = _core.load(text) if how == "values" else _core.read_back(text, states, files)[0]
    x = _core.as_position(x) if how == "position" else x
    return _core.Object.__new__(cls, _core.simplified(x) if is_simplified else x)
