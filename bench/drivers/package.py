"""Usage: package.py WORK ARGUMENT...

Prints the seconds that the work takes, its imports and set-up aside, and then its result.
"""

import atexit
import random
import sys
import textwrap
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any

import onag

Work = Callable[[], object]

# A board is a word of 8 bits to a row, and the last bit of a row is never free.
ROW = 8
FIRST_COLUMN = int("01" * 8, 16)
MIRRORED = bytes(int(f"{row:08b}"[::-1], 2) for row in range(256))


def in_corner(region: int) -> int:
    while not region & 0xFF:
        region >>= ROW
    while not region & FIRST_COLUMN:
        region >>= 1
    return region


def least_reflection(region: int) -> int:
    region = in_corner(region)
    rows = region.to_bytes((region.bit_length() + 7) // ROW, "little")
    mirrored = rows.translate(MIRRORED)
    return min(
        region,
        int.from_bytes(rows, "big"),
        in_corner(int.from_bytes(mirrored, "big")),
        in_corner(int.from_bytes(mirrored, "little")),
    )


@dataclass(frozen=True)
class Dominoes(onag.Ruleset):
    """Domineering as a user might write it, with regions."""

    free: int
    standard = staticmethod(in_corner)

    def options(self, player: onag.Outcome) -> Iterator["Dominoes"]:
        step = ROW if player is onag.Left else 1
        starts = self.free & self.free >> step
        while starts:
            start = starts & -starts
            starts ^= start
            yield type(self)(self.free ^ start ^ start << step)

    def parts(self) -> Iterator["Dominoes"]:
        rest = self.free
        while rest:
            region, grown = 0, rest & -rest
            while grown != region:
                region = grown
                grown |= (grown << 1 | grown >> 1 | grown << ROW | grown >> ROW) & rest
            rest ^= region
            yield type(self)(self.standard(region))


class ReflectedDominoes(Dominoes):
    """With reflections too, as the peer's own Domineering has."""

    standard = staticmethod(least_reflection)


def built_in(rows: int, columns: int) -> Work:
    return lambda: format(onag.Domineering(rows, columns).value, "full")


def own_class(kind: type[Dominoes], rows: int, columns: int) -> Work:
    free = sum((1 << columns) - 1 << ROW * row for row in range(rows))
    return lambda: kind(free).value


def peer_board(rows: int, columns: int) -> Work:
    peer, rules = import_module("pycgt"), import_module("pycgt.rulesets.domineering")
    return lambda: peer.render(rules.rectangle(rows, columns))


def sums(make: Callable[[list[Any], list[Any]], Any]) -> Work:
    """Ask whether `g + h <= k`, for seeded random values born by day 2."""
    rng = random.Random(1)

    def value(day: int) -> Any:
        left, right = ([value(day - 1) for _ in range(rng.randrange(3) * (day > 0))] for _ in "LR")
        return make(left, right)

    values = [value(2) for _ in range(1000)]
    triples = [rng.choices(values, k=3) for _ in range(100_000)]
    return lambda: sum(g + h <= k for g, h, k in triples)


def cluster(workers: int) -> Any:
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    client = import_module("distributed").Client(n_workers=workers, **options)
    atexit.register(client.close)
    client.run(import_module, "onag")
    return client


def on_cluster(workers: int, family: object, **plan: Any) -> Work:
    client = cluster(workers)
    return lambda: onag.sweep(family, "temperature", tally=True, client=client, **plan)


def proof(workers: int) -> Work:
    client = cluster(workers)
    return lambda: onag.solve("nogo(1,39)", first="L", client=client).winner


def random_boards(count: int) -> list[onag.Position]:
    """Return seeded boards of 7 by 7 with 16 holes."""
    rng = random.Random(1)
    squares = ("".join(rng.sample("#" * 16 + "." * 33, 49)) for _ in range(count))
    return [onag.Domineering("|".join(textwrap.wrap(each, 7))) for each in squares]


WORKS: dict[str, Callable[..., Work]] = {
    "built-in": built_in,
    "class": partial(own_class, ReflectedDominoes),
    "plain-class": partial(own_class, Dominoes),
    "peer-board": peer_board,
    "sums": lambda: sums(onag.Game),
    "peer-sums": lambda: sums(import_module("pycgt").game),
    "boards": lambda workers: on_cluster(workers, random_boards(2000)),
    "proof": proof,
    "fillings": lambda workers: on_cluster(workers, onag.Domineering(5, 5), fillings=True),
}

if __name__ == "__main__":
    onag.configure(threads=1)
    work = WORKS[sys.argv[1]](*map(int, sys.argv[2:]))
    began = time.perf_counter()
    result = work()
    print(time.perf_counter() - began, result, sep="\n")
