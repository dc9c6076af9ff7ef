"""Digests of what code reads, which are the same in another process."""

import hashlib
import re
from collections import Counter
from collections.abc import Container
from pickle import PicklingError
from typing import Any

from . import _core, _pickling
from ._reading import ATOMS, Reading

# For each name, None if what it holds can't be told from another thing.
Digests = dict[str, str | None]


def _atom(x: Any) -> str:
    # Python refuses to write a long integer in decimal.
    if type(x).__name__ in ("int", "Fraction"):
        return f"{type(x).__name__} {x.numerator:x}/{x.denominator:x}"
    return repr(x)


def _structure(x: _core.Object) -> tuple[str | None, list[object]]:
    try:
        *structure, states = _pickling.structure(x)
        return str(structure), list(states.values())
    except PicklingError:
        # Only `onag.position` makes a game whose rules are all in its Python function.
        text, states = _core.spell(x)
        is_known = (
            re.search(r"position\((?!\(state.*?\) -> options\()|<function|read_", text) is None
        )
        return text if is_known else None, list(states.values())


class _Digester:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._done: dict[int, str | None] = {}

    def _open(self, x: object) -> tuple[int, str | None, list[object], list[str | None]]:
        _, label, parts = self._reading.nodes[id(x)]
        if isinstance(x, _core.Object):
            label, states = _structure(x)
            self._reading.extend([], states)
            # Its classes are those of its states. Others came from the call that made it.
            parts = [*states, *(parts if label is None or "position(" in label else ())]
        return id(x), label, parts, []

    def digest(self, root: object) -> str | None:
        # The user's objects may be nested deeper than Python can recurse.
        top: list[str | None] = []
        path: list[tuple[int, str | None, list[object], list[str | None]]] = [(0, "", [root], top)]
        depths: dict[int, int] = {}
        while True:
            key, label, parts, found = path[-1]
            if len(found) < len(parts):
                x = parts[len(found)]
                if type(x) in ATOMS:
                    found.append(_atom(x))
                elif id(x) in self._done:
                    found.append(self._done[id(x)])
                elif id(x) in depths:
                    found.append(f"back {len(path) - depths[id(x)]}")
                else:
                    depths[id(x)] = len(path)
                    path.append(self._open(x))
                continue
            digest = None
            if label is not None and None not in found:
                # The order of a set differs from one process to the next.
                held = sorted(map(str, found)) if label in ("set", "frozenset") else found
                digest = hashlib.sha256(repr((label, held)).encode()).hexdigest()[:32]
            path.pop()
            if not path:
                return digest
            self._done[key] = digest
            path[-1][3].append(digest)


def digests(reading: Reading, only: Container[str] | None = None) -> Digests:
    """Return the digest of each name. One that comes up again gets a number, as in `f.n#2`."""
    digester, met, found = _Digester(reading), Counter[str](), Digests()
    for name, x in reading.named:
        met[name] += 1
        if only is None or name in only:
            found[name if met[name] == 1 else f"{name}#{met[name]}"] = digester.digest(x)
    return found
