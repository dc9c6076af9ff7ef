"""Games of one's own that keep a score or declare a winner, as Python classes."""

from __future__ import annotations

import operator
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from . import _core
from ._outcome import Left, Outcome, Right
from ._ruleset import AnyRuleset, Era, bounded


@dataclass(frozen=True)
class Option:
    """A move to `state`, by which the mover gains `points`, and may have to move `again`."""

    state: Any
    points: int = 0
    again: bool = False


@dataclass(frozen=True)
class GameOver:
    """What `options` returns when play is over.

    In a `ScoringRuleset` the result is more points for Left. In a `DeclaredRuleset` it is `Left` or
    `Right` if that player wins, `Outcome.N` or `Outcome.P` if the player to move wins or loses, or
    `Outcome.D` for a draw.
    """

    result: int | Outcome


class _Scored(AnyRuleset):
    __slots__ = ()
    _declares_winner: ClassVar[bool]

    @abstractmethod
    def options(self, player: Outcome) -> Iterable[Any] | Mapping[str, Any] | GameOver:
        """Return `player`'s options, or a dict of them by each move's name, or `GameOver`.

        An option is a state or an `Option`. With none, play ends with no more points.
        """

    def _game(self) -> Any:
        return _core.hold(self)

    def _native(self, era: Era) -> _core.Object:
        return _core.scoring_position(era.one(self), self._declares_winner, era)

    def _end(self, result: object, player: Outcome) -> int:
        """Return what the player to move gets."""
        if not self._declares_winner:
            return self._points(result) * (1 if player is Left else -1)
        results = {player.name: 1, "N": 1, "P": -1, "D": 0}
        if not isinstance(result, str) or result not in (*results, "L", "R"):
            raise TypeError(f"{type(self).__name__} must end with L, R, N, P or D, not {result!r}")
        return results.get(str(result), -1)

    def _points(self, points: Any) -> int:
        if not hasattr(points, "__index__") or isinstance(points, bool):
            raise TypeError(f"{type(self).__name__} must count points as ints, not {points!r}")
        # The engine refuses what is too large, in its own words.
        return max(-(2**62), min(operator.index(points), 2**62))

    def _turn(self, era: Era, is_left: bool) -> int | list[tuple[str | None, object, int, bool]]:
        player = Left if is_left else Right
        found = self.options(player)
        if isinstance(found, GameOver):
            return self._end(found.result, player)
        is_named = isinstance(found, Mapping)
        base = DeclaredRuleset if self._declares_winner else ScoringRuleset
        moves: list[tuple[str | None, object, int, bool]] = []
        for each in bounded(
            found.items() if isinstance(found, Mapping) else found, self, "options"
        ):
            name, option = (str(each[0]), each[1]) if is_named else (None, each)
            option = option if isinstance(option, Option) else Option(option)
            if type(option.state) is not type(self) and not isinstance(option.state, base):
                raise TypeError(
                    f"{type(self).__name__}.options gave an object of type "
                    f"{type(option.state).__name__}, not a {base.__name__}"
                )
            state = era.one(option.state)
            moves.append((name, state, self._points(option.points), bool(option.again)))
        return moves


class ScoringRuleset(_Scored):
    """A position in a game of your own that keeps a score, which is Left's points less Right's.

    Subclass it as you would `Ruleset`. An object has all that a `ScoringGame` has.

    >>> @dataclass(frozen=True)
    ... class Coins(ScoringRuleset):
    ...     row: tuple
    ...     def options(self, player):
    ...         ends = [(self.row[1:], 0), (self.row[:-1], -1)] if self.row else []
    ...         return [Option(Coins(rest), self.row[end]) for rest, end in ends]
    >>> Coins((8, 15, 3, 7)).left_score == 11
    True
    """

    __slots__ = ()
    _declares_winner = False


class DeclaredRuleset(_Scored):
    """Like `ScoringRuleset`, for a game in which `GameOver` declares a winner or a draw."""

    __slots__ = ()
    _declares_winner = True
