"""Who wins, by a proof that may be long."""

from __future__ import annotations

import json
import os
from contextlib import ExitStack
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from . import _core
from ._names import Names
from ._outcome import Left, Outcome, Right

# A cluster's threads wait for the last job of a claim, so its jobs are shorter than the command's.
_SECONDS_ON_A_CLUSTER = 10.0


@dataclass(frozen=True)
class Solution:
    """What `solve` has found. What was not asked for is None.

    `moves` has the names of each player's winning first moves, or None where they can't be listed.
    In a sum, a move in any component but the first has its number before it. In a scoring game
    they are best moves, and `scores` has the score for each player's start.
    """

    outcome: Outcome | None = None
    winner: Outcome | None = None
    moves: dict[Outcome, list[str] | None] | None = None
    holds: bool | None = None
    grundy: int | None = None
    scores: dict[Outcome, Fraction] | None = None


def _names(moves: list[dict[str, Any]] | None) -> list[str] | None:
    if moves is None:
        return None
    return [
        f"[{each['component']}] {each['move']}" if each["component"] else each["move"]
        for each in moves
    ]


def solve(
    game: object,
    /,
    *,
    first: Outcome | str | None = None,
    all: bool = False,
    grundy: bool = False,
    checkpoint: str | os.PathLike[str] | None = None,
    certificate: str | os.PathLike[str] | None = None,
    client: Any = None,
    job_time: float | None = None,
) -> Solution:
    """Find who wins and how, as the command `onag solve` does.

    `game` is a position, or an expression for one or for a comparison. `first` asks only about one
    player's start, `all` for every winning move, and `grundy` for the Grundy value. With
    `checkpoint`, a journal is kept, and the same call goes on from it. With a Dask `client`, its
    workers do the jobs. One that takes over `job_time` seconds is split. A `certificate` is a
    file for a proof, which `onag.command("verify", file)` checks.

    >>> solve("domineering(2,3)", first="R").moves
    {Outcome.R: ['a1-b1']}
    """
    if job_time is not None and not (0 < job_time < 1e9 and (checkpoint or client)):
        raise ValueError("`job_time` is a number of seconds, for a `checkpoint` or a `client`")
    names = Names()
    given = [("expression", names.expression(game))]
    given += [(flag, "") for flag, is_set in [("all", all), ("grundy", grundy)] if is_set]
    if first is not None:
        given.append(("first", first if isinstance(first, str) else first.name))
    if certificate is not None:
        given.append(("certificate", os.fsdecode(certificate)))
    if checkpoint is not None:
        given.append(("checkpoint", os.fsdecode(checkpoint)))
        given += [] if job_time is None else [("job-time", f"{max(1, round(job_time * 1e6))}us")]
    with ExitStack() as stack:
        jobs = None
        if client is not None:
            from ._jobs import Jobs

            jobs = stack.enter_context(Jobs(client, job_time or _SECONDS_ON_A_CLUSTER))
        found = json.loads(_core.run("solve", given, names, True, False, jobs)[0])
    sides = [(Left, "left"), (Right, "right")]

    def by_player(fact: str) -> dict[Outcome, Any]:
        return {who: found[f"{side}_{fact}"] for who, side in sides if f"{side}_{fact}" in found}

    moves = by_player("wins_by") | by_player("plays")
    return Solution(
        outcome=Outcome[found["outcome"]] if "outcome" in found else None,
        winner={"Left": Left, "Right": Right}.get(found.get("winner")),
        moves={player: _names(each) for player, each in moves.items()} or None,
        holds=found.get("holds"),
        grundy=int(found["grundy_value"]) if grundy else None,
        scores={player: Fraction(each) for player, each in by_player("score").items()} or None,
    )
