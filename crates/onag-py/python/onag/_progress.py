"""What a long call does now and then: look at the clock, and show how far it is."""

import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass

from . import _errors
from ._settings import SETTINGS

_FIRST_SHOWN = 1.0
_SHOWN_EVERY = 0.25


@dataclass(frozen=True)
class Progress:
    """How far a call has come. `done` and `total` count a sweep's members, where they are known."""

    seconds: float
    positions: int
    memory: int
    done: int | None
    total: int | None

    def __str__(self) -> str:
        total = "" if self.total is None else f" of {self.total:,}"
        stage = "" if self.done is None else f"{self.done:,}{total} done, "
        return (
            f"{stage}{self.positions:,} positions, {self.memory >> 20:,} MiB, {self.seconds:.0f} s"
        )


class _Line:
    """The line on standard error, which is the main thread's."""

    due = _FIRST_SHOWN
    width = 0

    def show(self, text: str, end: str = "") -> None:
        print(f"\r{text:{self.width}}", end=end, file=sys.stderr, flush=True)
        self.width = len(text)


_LINE = _Line()


class _Thread(threading.local):
    # What a thread that works for a cluster does in place of heeding the process's settings.
    poll: Callable[[], None] | None = None


THREAD = _Thread()


def _is_watched() -> bool:
    is_main = threading.current_thread() is threading.main_thread()
    return is_main and ("ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty()))


def poll(seconds: float, positions: int, memory: int, stage: tuple[int, int | None] | None) -> None:
    if THREAD.poll is not None:
        return THREAD.poll()
    if SETTINGS.timeout is not None and seconds >= SETTINGS.timeout:
        raise _errors.make("Time", f"the time limit of {SETTINGS.timeout} s was reached")
    progress = Progress(seconds, positions, memory, *(stage or (None, None)))
    if callable(SETTINGS.progress):
        SETTINGS.progress(progress)
    elif SETTINGS.progress and seconds >= _LINE.due and _is_watched():
        _LINE.due = seconds + _SHOWN_EVERY
        _LINE.show(str(progress))


def finish() -> None:
    if _LINE.width and _is_watched():
        _LINE.show("", end="\r")
        _LINE.due = _FIRST_SHOWN
