"""Games written as a user would write them."""

from dataclasses import dataclass

import onag
from onag import ImpartialRuleset, Left, Ruleset

TAKES = 1, 3, 4


@dataclass(frozen=True)
class Dominoes(Ruleset):
    free: frozenset

    @classmethod
    def board(cls, rows, columns):
        return cls(frozenset((r, c) for r in range(rows) for c in range(columns)))

    def options(self, player):
        down, right = (1, 0) if player is Left else (0, 1)
        pairs = ({(r, c), (r + down, c + right)} for r, c in self.free)
        return [type(self)(self.free - pair) for pair in pairs if pair <= self.free]


class SplitDominoes(Dominoes):
    def parts(self):
        rest = set(self.free)
        while rest:
            region = [rest.pop()]
            for r, c in region:
                near = rest & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}
                rest -= near
                region += near
            top, left = map(min, zip(*region, strict=True))
            yield SplitDominoes(frozenset((r - top, c - left) for r, c in region))


@dataclass(frozen=True)
class TakeAway(ImpartialRuleset):
    n: int

    def options(self):
        return {f"take {k}": TakeAway(self.n - k) for k in TAKES if k <= self.n}


@dataclass(frozen=True)
class Ring(Ruleset):
    """Left walks round a ring for ever, and Right never moves."""

    at: int

    def options(self, player):
        return [Ring((self.at + 1) % 3)] if player is Left else []


@dataclass(frozen=True)
class Endless(ImpartialRuleset):
    n: int

    def options(self):
        return [Endless(self.n + 1)]


@dataclass(frozen=True)
class Boxes(onag.ScoringRuleset):
    """Strings and Coins, as its uncut strings."""

    strings: frozenset

    def options(self, player):
        moves = {}
        for string in sorted(self.strings):
            rest = self.strings - {string}
            freed = sum(all(end not in other for other in rest) for end in string)
            moves["{}-{}".format(*string)] = onag.Option(Boxes(rest), freed, again=freed > 0)
        return moves


@dataclass(frozen=True)
class Noughts(onag.DeclaredRuleset):
    board: str = "........."

    def options(self, player):
        b = self.board
        for line in b[:3], b[3:6], b[6:], b[::3], b[1::3], b[2::3], b[::4], b[2:7:2]:
            if line in ("LLL", "RRR"):
                return onag.GameOver(onag.Outcome(line[0]))
        return [Noughts(b[:i] + player.name + b[i + 1 :]) for i in range(9) if b[i] == "."]
