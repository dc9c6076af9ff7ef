"""The files that a user's code reads while onag runs it, which no look at the code can tell."""

import hashlib
import os
import sys
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

# A larger file is known by its size and time, since it is looked at again at every call.
_MAX_HASHED = 1 << 20

# Each is told the name of every file that is opened for reading.
LISTENERS: list[Callable[[str], None]] = []
_own = threading.local()


def stamp(name: str) -> str | None:
    """Return what changes when the file does, or None if it can't be read."""
    _own.is_reading = True
    try:
        status = os.stat(name)
        if status.st_size > _MAX_HASHED:
            return f"{status.st_size} {status.st_mtime_ns}"
        return hashlib.sha256(Path(name).read_bytes()).hexdigest()[:32]
    except OSError:
        return None
    finally:
        _own.is_reading = False


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if event != "open" or getattr(_own, "is_reading", False):
        return
    path, _, flags = arguments
    if isinstance(path, int) or flags & (os.O_WRONLY | os.O_RDWR):
        return
    name = os.fsdecode(path)
    # Code and its libraries are checked as code, and the system's own files hold no rules.
    is_data = not name.endswith((".py", ".pyc")) and not name.startswith(
        (os.path.join(sys.prefix, "lib"), os.path.join(sys.base_prefix, "lib"), "/proc/", "/sys/")
    )
    if is_data and (os.path.isfile(name) or not os.path.exists(name)):
        for listener in LISTENERS.copy():
            listener(name)


@cache
def listen() -> None:
    """Start to tell the listeners. An audit hook can't be removed, so it waits for a need."""
    sys.addaudithook(_hear)
