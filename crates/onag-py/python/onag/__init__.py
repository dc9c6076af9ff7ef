"""An exact engine for combinatorial game theory.

>>> from fractions import Fraction
>>> from onag import Domineering, Game
>>> Game("{1|0}") + Fraction(1, 2)
Game('{3/2|1/2}')
>>> Domineering(3, 8).temperature
Fraction(21, 16)

Every function of onag's language that Python lacks is a function here, and every ruleset is a
class. A function of a game is also a property or a method of one.
"""

from ._boards import *  # noqa: F403
from ._census import Census as Census
from ._commands import Explanation as Explanation
from ._commands import Trial as Trial
from ._commands import command as command
from ._commands import explain as explain
from ._commands import refute as refute
from ._core import VERSION as _VERSION
from ._errors import InputError as InputError
from ._errors import LimitError as LimitError
from ._errors import MemoryLimitError as MemoryLimitError
from ._errors import OnagError as OnagError
from ._errors import SizeLimitError as SizeLimitError
from ._errors import TimeLimitError as TimeLimitError
from ._frame import Table as Table
from ._functions import *  # noqa: F403
from ._games import Form as Form
from ._games import Game as Game
from ._games import MisereValue as MisereValue
from ._games import Position as Position
from ._games import ScoringGame as ScoringGame
from ._games import UniverseValue as UniverseValue
from ._language import eval as eval
from ._objects import Drawing as Drawing
from ._outcome import Left as Left
from ._outcome import Outcome as Outcome
from ._outcome import Right as Right
from ._pickling import _restore as _restore
from ._progress import Progress as Progress
from ._results import Move as Move
from ._results import Rules as Rules
from ._results import Thermograph as Thermograph
from ._ruleset import ImpartialRuleset as ImpartialRuleset
from ._ruleset import Ruleset as Ruleset
from ._scoring import DeclaredRuleset as DeclaredRuleset
from ._scoring import GameOver as GameOver
from ._scoring import Option as Option
from ._scoring import ScoringRuleset as ScoringRuleset
from ._settings import clear as clear
from ._settings import configure as configure
from ._settings import memory_in_use as memory_in_use
from ._solve import Solution as Solution
from ._solve import solve as solve
from ._sweep import sweep as sweep

__version__ = _VERSION

star = Game("*")
up = Game("^")
down = Game("v")
omega = Game("omega")
epsilon = Game("epsilon")
on = Game("on")
off = Game("off")
over = Game("over")
under = Game("under")
dud = Game("dud")

# `from onag import *` must leave Python's own `eval` alone. A type checker can't read this list.
_names = globals()["__all__"] = [name for name in dir() if name[0] != "_" and name != "eval"]

# Pickles name a class by its module, and only this one is promised.
for _public in [_restore, *(globals()[name] for name in _names)]:
    if callable(_public):
        _public.__module__ = __name__
