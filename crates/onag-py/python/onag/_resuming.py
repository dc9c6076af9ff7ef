"""Tells whether a sweep that was stopped is one of the same objects and the same code."""

from __future__ import annotations

import hashlib
import json
import os
import sys
import threading
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from . import _errors, _fingerprint_v1, _opened
from ._adapting import Callback
from ._changes import files_of
from ._fingerprint import Digests, digests
from ._reading import Reading
from ._settings import CACHES

_SHOWN_NAMES = 8
_KEPT_CACHES = 64
# No file has this name. It stands for those that are not known, as on other machines.
_UNKNOWN = ""

# For a name and the digest with which a sweep in this process left it, those with which it began.
_BEFORE: defaultdict[tuple[str, str | None], set[str | None]] = defaultdict(set)
# A cache is known as one while something holds it.
_CACHES: deque[object] = deque(maxlen=_KEPT_CACHES)
CACHES.append(_CACHES.clear)


def read(objects: Iterable[object]) -> Reading:
    """Return what a sweep's Python objects reach."""
    roots: list[tuple[str, object]] = []
    for x in objects:
        is_function = isinstance(x, Callback)
        x = x.function if isinstance(x, Callback) else x
        roots.append((getattr(x, "__name__", "function") if is_function else "positions", x))
    return Reading([("arguments", tuple(name for name, _ in roots)), *roots])


@contextmanager
def noting_caches(objects: Iterable[object]) -> Iterator[None]:
    """Tell apart what a sweep's functions add to containers, for the sake of later sweeps."""
    called: list[object] = [x.function for x in objects if isinstance(x, Callback)]
    # A game's class is told of its own caches.
    functions = [x for x in called if not isinstance(x, type)]
    reading = read(functions)
    try:
        yield
    finally:
        _CACHES.extend(reading.snapshot.accept_growth(functions))


def untrusted(names: Iterable[str], trust: Collection[str] | bool) -> list[str]:
    if isinstance(trust, bool):
        return [] if trust else list(names)
    ends = tuple(f".{name}" for name in trust)
    return [name for name in names if not f".{name.partition('#')[0]}".endswith(ends)]


def listed(names: Iterable[str]) -> str:
    short = sorted({name.partition("#")[0].removeprefix("__main__.") for name in names})
    more = f" and {len(short) - _SHOWN_NAMES} more" if len(short) > _SHOWN_NAMES else ""
    return ", ".join(f"`{name}`" for name in short[:_SHOWN_NAMES]) + more


def _recorded(checkpoint: Path) -> tuple[str | None, Digests]:
    """Return the comment that ends a checkpoint's definitions, and the stamps of the files that its
    Python code has read. The engine reports any damage."""
    try:
        saved = json.loads(checkpoint.read_bytes())
        last, files = saved["plan"]["definitions"][-1], saved.get("notes", {})
        return str(last[3:]) if last.startswith("// ") else None, dict(files)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None, {}


def _surroundings(reading: Reading) -> Digests:
    """Return the digests of what code reads from the environment, the arguments or a person."""
    found: Digests = {"input": None} if "input" in reading.outside else {}
    if reading.outside & {"environ", "getenv"}:
        # The rest of the environment differs from one job to the next.
        parts = (part for node in reading.nodes.values() for part in node.parts)
        words = {x for x in (*parts, *(x for _, x in reading.named)) if isinstance(x, str)}
        found["os.environ"] = repr(sorted(item for item in os.environ.items() if item[0] in words))
    if "argv" in reading.outside:
        found["sys.argv"] = repr(sys.argv[1:])
    return {name: x and hashlib.sha256(x.encode()).hexdigest()[:32] for name, x in found.items()}


def _file_objection(files: Digests, trust: Collection[str] | bool) -> str | None:
    changed = [name for name, stamp in files.items() if name and _opened.stamp(name) != stamp]
    if names := untrusted(changed, trust):
        return f"{listed(names)} changed since the sweep began"
    if _UNKNOWN in files and trust is not True:
        return "there is no telling whether the files that its code read have changed"
    return None


def _objection(old: Digests, new: Digests, trust: Collection[str] | bool) -> str | None:
    unknown = [name for name, digest in new.items() if digest is None]
    changed = [
        name
        for name in {*old, *new}.difference(unknown)
        if old.get(name) not in {new.get(name), *_BEFORE.get((name, new.get(name)), ())}
    ]
    # What only one version of the code reaches is no news beside the change to that code.
    in_both = [name for name in changed if name in old and name in new]
    if names := untrusted(in_both, trust) or untrusted(changed, trust):
        return f"{listed(names)} changed since the sweep began"
    if names := untrusted(unknown, trust):
        return f"there is no telling whether {listed(names)} changed since the sweep began"
    return None


@contextmanager
def checked(
    objects: list[object], table: Path, trust: Collection[str] | bool, on_workers: bool
) -> Iterator[tuple[str, Digests]]:
    """Give the comment by which a sweep's plan, and so its checkpoint, records its objects, and
    the stamps of the files that they read, which grow as they do."""
    checkpoint, reading = Path(f"{table}.resume"), read(objects)
    now, (recorded, files) = digests(reading) | _surroundings(reading), _recorded(checkpoint)
    if recorded is None:
        objection = None
    elif recorded.startswith("{"):
        objection = _objection(json.loads(recorded), now, trust) or _file_objection(files, trust)
    else:
        objection = None if trust is True else _fingerprint_v1.objection(objects, recorded)
    if objection is not None:
        has_names = str(recorded).startswith("{") and _UNKNOWN not in files
        how = "trust=[name, ...]" if has_names else "trust=True"
        advice = (
            f"if the rows so far are still right, give `{how}`; "
            f"to start afresh, remove {table} and {checkpoint}"
        )
        raise _errors.make("Input", f"can't resume {table}: {objection}", advice)
    files.update(files_of(reading))
    if on_workers and reading.may_read_files:
        files[_UNKNOWN] = None

    def note(name: str) -> None:
        if threading.get_ident() == thread and name not in files:
            files[name] = _opened.stamp(name)

    # Python code runs on the sweep's own thread.
    thread = threading.get_ident()
    _opened.LISTENERS.append(note)
    try:
        yield f"// {recorded or json.dumps(now)}", files
    except BaseException:
        # What has changed since then is the code's own doing, such as a cache that it fills.
        if not reading.snapshot.holds():
            left = digests(read(objects))
            for name in {*now, *left}:
                was, is_now = now.get(name), left.get(name)
                if was != is_now:
                    _BEFORE[name, is_now] |= {was, *_BEFORE.get((name, was), ())}
        raise
    finally:
        _opened.LISTENERS.remove(note)
