"""The jobs of a long proof, done on a Dask cluster."""

from __future__ import annotations

import time
from functools import lru_cache, partial
from typing import Any

from distributed import get_worker

from . import _cluster, _core, _errors
from ._progress import THREAD
from ._settings import SETTINGS

# While a thread has nothing that is needed to do, jobs are split after this long.
_SECONDS_IF_IDLE = 1.0
_WAIT = 0.005
_WAITS_A_CALL = 20

Line = tuple[str, ...]
# Whether a claim holds, or else the places of the moves that are left open.
Finding = tuple[bool | None, list[int] | None]
# The client's process, its version of onag and its era.
Origin = tuple[tuple[bytes, int], str, bytes]


@lru_cache(maxsize=1)
def _position(question: str, origin: Origin) -> object:
    """Make a question's position once: a user's game has its tables by its very functions."""
    process, version, era = origin
    if version != _core.VERSION:
        message = f"the worker {get_worker().name} has onag {_core.VERSION}, not {version}"
        raise _errors.make("Input", message, "install the same version everywhere")
    if process != _cluster.process():
        _cluster.keep_to_memory()
        _cluster.enter(era)
    return _core.question_position(question)


def settle(origin: Origin, question: str, line: Line, seconds: float) -> Finding:
    """Run on a worker, whose threads share one engine that lasts as long as its process."""
    worker = get_worker()
    with _cluster.UNPACKING:
        position = _position(question, origin)
    THREAD.poll = partial(_cluster.stop_if_cancelled, worker, worker.get_current_task())
    try:
        return _core.settle(position, list(line), seconds)
    finally:
        THREAD.poll = None


class Jobs:
    """The jobs under way, which are stopped on leaving a `with` block."""

    def __init__(self, client: Any, seconds: float) -> None:
        self._client, self._seconds, self._width = client, seconds, _cluster.Width(client)
        self._running: dict[Line, Any] = {}

    def __enter__(self) -> Jobs:
        return self

    def __exit__(self, *_: object) -> None:
        for future in self._running.values():
            future.release()

    def __call__(
        self, question: str, jobs: list[tuple[list[str], bool, int]]
    ) -> list[tuple[Line, Finding]]:
        """Do what `Crew::work` says."""
        for line in self._running.keys() - {tuple(line) for line, _, _ in jobs}:
            self._running.pop(line).release()
        width, origin = self._width(), (_cluster.process(), _core.VERSION, SETTINGS.era)
        is_busy = sum(is_needed for _, is_needed, _ in jobs) >= width
        seconds = self._seconds if is_busy else min(self._seconds, _SECONDS_IF_IDLE)
        for names, _, patience in jobs:
            if len(self._running) < width and tuple(names) not in self._running:
                arguments = origin, question, tuple(names), seconds * patience
                self._running[tuple(names)] = self._client.submit(settle, *arguments, pure=False)
        for _ in range(_WAITS_A_CALL):
            if ended := [line for line, future in self._running.items() if future.done()]:
                return [(line, self._running.pop(line).result()) for line in ended]
            time.sleep(_WAIT)
        return []
