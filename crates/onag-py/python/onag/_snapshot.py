"""The places that code reads, as they were, so that a change is quick to tell."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
from itertools import chain, islice, repeat
from operator import is_
from typing import Any
from weakref import WeakValueDictionary

MISSING: Any = object()

# So many of a cache's entries are still looked at: they may be settings that the code filled in.
_FIRST_ENTRIES = 64


def _views(container: Any) -> list[Iterable[object]]:
    return [container.keys(), container.values()] if isinstance(container, Mapping) else [container]


def _append(columns: tuple[list[Any], ...], *row: object) -> None:
    for column, each in zip(columns, row, strict=True):
        column.append(each)


class _Cache:
    """A container that code adds to while onag runs it. Only its first `given` entries are the
    user's. To read all the others at every call would take quadratic time."""

    def __init__(self, container: Any, given: int) -> None:
        self.container, self.given = container, given
        # The classes and functions that have added to it. To any other, it has changed.
        self.owners: dict[int, object] = {}
        self.accept()

    def _sample(self) -> list[object]:
        values = _views(self.container)[-1]
        first: list[Any] = list(islice(values, self.given, self.given + _FIRST_ENTRIES))
        return [*first, *chain.from_iterable(x for x in first if type(x) in (list, set, dict))]

    def accept(self) -> None:
        self.size, self._first = len(self.container), self._sample()

    def is_intact(self) -> bool:
        now = self._sample()
        sizes = len(self.container), len(now)
        return sizes == (self.size, len(self._first)) and all(map(is_, now, self._first))


_CACHES: WeakValueDictionary[int, _Cache] = WeakValueDictionary()


class Snapshot:
    """Whatever is read through it is remembered. Objects are compared by identity, since `==` may
    start a search, and takes 1 for `True`."""

    def __init__(self, reached: Container[int]) -> None:
        self._reached = reached
        # Side by side, so that the comparison runs no Python.
        self._items: tuple[list[Any], list[str], list[object]] = [], [], []
        self._attributes: tuple[list[object], list[str], list[object]] = [], [], []
        self._containers: tuple[list[Any], list[int]] = [], []
        self._views: tuple[list[Iterable[object]], list[int], list[object]] = [], [], []
        self._caches: list[_Cache] = []
        self._values: list[tuple[Callable[[], object], object]] = []

    def item(self, names: dict[str, Any], name: str) -> Any:
        found = dict.get(names, name, MISSING)
        _append(self._items, names, name, found)
        return found

    def attribute(self, x: object, name: str) -> Any:
        found = getattr(x, name, MISSING)
        _append(self._attributes, x, name, found)
        return found

    def value(self, read: Callable[[], object]) -> object:
        """Remember what is made afresh each time, and so is compared by `==`."""
        self._values.append((read, found := read()))
        return found

    def contents(self, container: Any) -> list[object]:
        """Return the user's items, or the user's keys and then their values."""
        cache = _CACHES.get(id(container))
        if cache is not None and not cache.is_intact():
            _CACHES.pop(id(container), None)
            cache = None
        if cache is not None and any(owner in self._reached for owner in cache.owners):
            self._caches.append(cache)
            count = cache.given
        else:
            count = len(container)
            _append(self._containers, container, count)
        views = _views(container)
        found = [item for view in views for item in islice(view, count)]
        self._views[0].extend(views)
        self._views[1].extend(repeat(count, len(views)))
        self._views[2].extend(found)
        return found

    def holds(self) -> bool:
        """Return whether every place is as it was."""
        (names, keys, items), (objects, fields, attributes) = self._items, self._attributes
        (containers, sizes), (views, counts, contents) = self._containers, self._views
        try:
            return (
                list(map(len, containers)) == sizes
                and all(map(is_, map(dict.get, names, keys, repeat(MISSING)), items))
                and all(map(is_, map(getattr, objects, fields, repeat(MISSING)), attributes))
                and all(map(is_, chain.from_iterable(map(islice, views, counts)), contents))
                and all(map(_Cache.is_intact, self._caches))
                and all(read() == value for read, value in self._values)
            )
        except Exception:
            # A cell was emptied, say, or another thread is changing a container.
            return False

    def accept_growth(self, owners: list[object]) -> Iterable[object]:
        """Return the caches, now that some code has run and may have added to containers."""
        for container, size in zip(*self._containers, strict=True):
            # A set does not tell its first entries. A `defaultdict` grows by being read.
            is_cache = isinstance(container, list | dict) or isinstance(container, set) and not size
            if is_cache and not isinstance(container, defaultdict) and len(container) > size:
                cache = _CACHES.get(id(container))
                if cache is None or cache.size != size:
                    cache = _CACHES[id(container)] = _Cache(container, size)
                cache.owners.update((id(owner), owner) for owner in owners)
                self._caches.append(cache)
        for cache in self._caches:
            cache.accept()
        return self._caches
