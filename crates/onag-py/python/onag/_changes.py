"""Notices when what a game's code reads has changed, so that no table outlives its rules.

A change that comes about while the code itself runs is taken for a cache or a counter. Any other
is the user's.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakSet

from . import _opened
from ._reading import Reading
from ._settings import clear

T = TypeVar("T")

# The code that has run since it was last read.
_UNSETTLED: set[Code] = set()
_ALL: WeakSet[Code] = WeakSet()


class Code:
    """A class or a function, under which the engine remembers results."""

    def __init__(self, root: object) -> None:
        self.roots = [root]
        # None until a result that holds the code outlives a call.
        self.reading: Reading | None = None
        self._has_run = False
        self._running: list[None] = []
        self._checked = -1
        # The stamp of each file that it has read.
        self._files: dict[str, str | None] = {}
        _ALL.add(self)

    def read(self) -> Reading:
        return Reading(("", root) for root in self.roots)

    def keep(self) -> None:
        self.reading = self.reading or self.read()

    def run(self, work: Callable[..., T], *arguments: Any) -> T:
        self._running.append(None)
        try:
            return work(*arguments)
        finally:
            self._has_run = True
            _UNSETTLED.add(self)
            self._running.pop()

    def has_same_files(self) -> bool:
        return all(_opened.stamp(name) == stamp for name, stamp in list(self._files.items()))

    def is_current(self, scope: int) -> bool:
        """Return whether it reads what it did. The answer holds for the rest of that call."""
        is_busy = self._running or self in _UNSETTLED
        if self.reading is not None and self._checked != scope and not is_busy:
            if not self.reading.snapshot.holds() or self._has_run and not self.reading.is_whole:
                return False
            if self._files and not self.has_same_files():
                return False
            self._checked = scope
        return True

    def renew(self, scope: int) -> bool:
        """Make it safe to use an object that holds it, and return whether that took a new engine.

        The object can't be told from the one whose results the tables hold, so they must go.
        """
        if self.is_current(scope):
            return False
        self.reading, self._checked, has_run = self.read(), scope, self._has_run
        self.forget()
        if has_run:
            clear()
        return has_run

    def forget(self) -> None:
        """Is told that what has been worked out no longer holds."""
        self._has_run, self._files = False, {}

    def _settle(self) -> None:
        if self.reading is not None and not self.reading.snapshot.holds():
            self.reading.snapshot.accept_growth(self.roots)
            if not self.reading.snapshot.holds():
                self.reading = self.read()


def files_of(reading: Reading) -> dict[str, str | None]:
    """Return the stamps of the files on which the engine's results for some code rest."""
    reached = [code for code in list(_ALL) if id(code.roots[0]) in reading.nodes]
    return {n: s for code in reached if code.has_same_files() for n, s in code._files.items()}


def _note_file(name: str) -> None:
    for code in list(_ALL):
        if code._running and name not in code._files:
            code._files[name] = _opened.stamp(name)


_opened.LISTENERS.append(_note_file)


def settle(but: Code | None = None) -> None:
    """Accept what code has changed itself, before any other code runs."""
    for code in list(_UNSETTLED):
        if code is not but and not code._running:
            code._settle()
            _UNSETTLED.discard(code)
