"""No result outlives the code and the data that it was worked out from."""

import pickle
import shutil
import sys
import types
from dataclasses import dataclass, field
from pathlib import Path

import pytest

import onag
from onag import sweep

HERE = Path(__file__).parent
HEAD = """
import collections, enum, functools, os, types
from dataclasses import dataclass
import networkx, numpy, onag
"""
PILE = """
class Base:
    pass
@dataclass(frozen=True)
class Pile(Base, onag.ImpartialRuleset):
    n: int
    def options(self):
        asked.append(self.n)
        if self.n == 4 and STOP.exists():
            raise KeyboardInterrupt
        return [Pile(self.n - int(k)) for k in {} if k <= self.n]
"""
OLD, NEW = [0, 1, 0, 1, 0, 1, 0], [0, 1, 2, 0, 1, 2, 0]

# Definitions, an expression for the moves, and what changes them from 1 to 1 and 2.
CHANGES = {
    "global": ("most = 1", "range(1, most + 1)", "most = 2"),
    "list": ("T = [1]", "T", "T.append(2)"),
    "item": ("T = [1, 1]", "T", "T[1] = 2"),
    "set": ("T = {1}", "T", "T.add(2)"),
    "key": ("T = {1: 0, 9: 0}", "T", "T[2] = T.pop(9)"),
    "nested": ("T = ({'a': [1]},)", "T[0]['a']", "T[0]['a'] += [2]"),
    "deque": ("T = collections.deque([1])", "T", "T.append(2)"),
    "counter": ("T = collections.Counter([1])", "T", "T[2] += 1"),
    "defaultdict": (
        "T = collections.defaultdict(int)",
        "(1, max([1, *(T[k] for k in range(99))]))",
        "T[80] = 2",
    ),
    "bytes": ("T = bytearray([1, 1])", "T", "T[1] = 2"),
    "array": ("T = numpy.ones(2, int)", "T", "T[1] = 2"),
    "graph": ("T = networkx.Graph([(0, 1)])", "T[0]", "T.add_edge(0, 2)"),
    "namespace": ("T = types.SimpleNamespace(t=[1])", "T.t", "T.t = [1, 2]"),
    "object": ("class C: pass\nT = C(); T.t = 1", "(1, T.t)", "T.t = 2"),
    "slots": ("class C: __slots__ = 't',\nT = C(); T.t = 1", "(1, T.t)", "T.t = 2"),
    "named tuple": ("T = collections.namedtuple('C', 't')([1])", "T.t", "T.t.append(2)"),
    "enum": ("class E(enum.IntEnum): A = 1; B = 2\nT = E.A", "(1, T)", "T = E.B"),
    "game": ("T = onag.Game(1)", "(1, T)", "T += 1"),
    "module": ("import helper", "helper.MOVES", "helper.MOVES = 1, 2"),
    "module's function": (
        "from helper import moves",
        "moves()",
        "import helper; helper.MOVES = 1, 2",
    ),
    "module as argument": (
        "import helper\nf = lambda m: m.MOVES",
        "f(helper)",
        "helper.MOVES = 1, 2",
    ),
    "inner import": (
        "def f():\n from helper import MOVES\n return MOVES",
        "f()",
        "import helper; helper.MOVES = 1, 2",
    ),
    "function": ("f = lambda: [1]", "f()", "f = lambda: [1, 2]"),
    "cell": ("f = (lambda t: lambda: t)([1])", "f()", "f.__closure__[0].cell_contents = [1, 2]"),
    "default": ("def f(t=[1]): return t", "f()", "f.__defaults__[0].append(2)"),
    "keyword": ("def f(*, t=1): return 1, t", "f()", "f.__kwdefaults__['t'] = 2"),
    "partial": ("f = functools.partial(sorted, [1])", "f()", "f.args[0].append(2)"),
    "decorated": ("T = 1\nf = functools.singledispatch(lambda _: (1, T))", "f(0)", "T = 2"),
    "class attribute": ("", "getattr(self, 't', [1])", "Pile.t = 1, 2"),
    "base class": ("", "getattr(self, 't', [1])", "Base.t = 1, 2"),
    "method": ("class C:\n def f(self): return [1]", "C().f()", "C.f = lambda _: [1, 2]"),
    "by reflection": ("T = [1]", "globals()['T']", "T = [1, 2]"),
    "filled in": ("T = {}", "(1, T.setdefault('most', 1))", "T['most'] = 2"),
    "beside a counter": (
        "T = {'calls': 0, 'most': 1}\ndef f():\n T['calls'] += 1\n return 1, T['most']",
        "f()",
        "T['most'] = 2",
    ),
}
CACHES = {
    "memo": "memo = {}\ndef f(n): return memo.setdefault(n, [1])",
    "seen": "seen = set()\ndef f(n):\n if n not in seen: seen.add(n)\n return [1]",
    "counter": "calls = 0\ndef f(n):\n global calls\n calls += 1\n return [min(calls, 1)]",
    "lazy": "T = None\ndef f(n):\n global T\n T = T or [1]\n return T",
    "lru_cache": "f = functools.lru_cache(lambda n: [1])",
}


@pytest.fixture
def script(tmp_path, monkeypatch):
    """Run text as a module, beside a module `helper`. Its class stops while `STOP` exists."""
    (tmp_path / "helper.py").write_text("MOVES = (1,)\ndef moves(): return MOVES\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)

    def run(setup, moves):
        monkeypatch.delitem(sys.modules, "helper", raising=False)
        module = types.ModuleType("script")
        monkeypatch.setitem(sys.modules, "script", module)
        module.asked, module.STOP = [], Path("stop")
        exec(HEAD + setup + PILE.format(moves), vars(module))
        return module

    return run


def values(module):
    return [module.Pile(n).grundy for n in range(7)]


def swept(module, **options):
    return sweep(module.Pile, "grundy", over={"n": range(7)}, output="t.csv", **options)["grundy"]


def begin(module):
    module.STOP.touch()
    with pytest.raises(KeyboardInterrupt):
        swept(module)
    module.STOP.unlink()


@pytest.mark.parametrize("setup, moves, change", CHANGES.values(), ids=CHANGES)
def test_a_class_is_searched_again_only_after_a_change(script, setup, moves, change):
    module = script(setup, moves)
    assert values(module) == OLD
    count = len(module.asked)
    assert values(module) == OLD and len(module.asked) == count
    exec(change, vars(module))
    assert values(module) == NEW


@pytest.mark.parametrize("setup, moves, change", CHANGES.values(), ids=CHANGES)
def test_a_sweep_resumes_only_if_nothing_has_changed(script, setup, moves, change):
    module = script(setup, moves)
    begin(module)
    exec(change, vars(module))
    with pytest.raises(onag.InputError, match="changed since the sweep began"):
        swept(module)
    assert swept(script(setup, moves)) == OLD


@pytest.mark.parametrize("setup", CACHES.values(), ids=CACHES)
def test_a_cache_is_no_change(script, setup):
    module = script(setup, "f(self.n)")
    begin(module)
    assert swept(module) == values(module) == OLD
    assert sorted(module.asked) == [0, 1, 2, 3, 4, 4, 5, 6]


def test_a_cache_may_be_warm_or_cold(script):
    module = script(CACHES["memo"], "f(self.n)")
    assert module.Pile(2).grundy == 0
    begin(module)
    assert swept(script(CACHES["memo"], "f(self.n)")) == OLD


def test_what_can_not_be_inspected_is_not_assumed_unchanged(script):
    setup = "import sqlite3\ndb = sqlite3.connect(':memory:')\ndb.execute('create table t(k)')"
    module = script(setup, "[1, *(k for k, in db.execute('select k from t'))]")
    begin(module)
    with pytest.raises(onag.InputError, match="no telling whether `script.db`"):
        swept(module)
    assert swept(module, trust=["db"]) == values(module) == OLD
    module.db.execute("insert into t values (2)")
    assert values(module) == NEW


FILES = {
    "open": "map(int, open('k.txt').read().split())",
    "numpy": "numpy.loadtxt('k.txt')",
    "onag": "map(int, onag.read('k.txt').split())",
}


@pytest.mark.parametrize("moves", FILES.values(), ids=FILES)
@pytest.mark.parametrize("is_warm", [False, True])
def test_a_file_that_the_code_reads_is_watched(script, moves, is_warm):
    file = Path("k.txt")
    file.write_text("1 1")
    module = script("", moves)
    assert not is_warm or module.Pile(3).grundy == 1
    begin(module)
    file.write_text("1 2")
    with pytest.raises(onag.InputError, match="`k.txt` changed since the sweep began"):
        swept(module)
    assert values(module) == NEW
    file.write_text("1 1")
    assert swept(module) == OLD


def test_the_environment_is_watched(script, monkeypatch):
    module = script("", "(1, int(os.environ.get('MOST', 1)))")
    begin(module)
    monkeypatch.setenv("MOST", "2")
    with pytest.raises(onag.InputError, match="`os.environ` changed"):
        swept(module)
    assert values(module) == NEW
    monkeypatch.delenv("MOST")
    monkeypatch.setenv("JOB", "2")
    assert swept(module) == OLD


def test_a_sweep_resumes_under_another_hash_seed(python, tmp_path, monkeypatch):
    setup = "from pathlib import Path\nasked, STOP = [], Path('stop')\nclass C: pass\n"
    setup += "T = {'a', 'bb', 'ccc', frozenset('de'), C(), C(), (object(), len, C)}"
    call = "print(onag.sweep(Pile, 'grundy', over={'n': range(7)}, output='t.csv')['grundy'])"
    program = f"{HEAD}{setup}{PILE.format('[len(T) // 7]')}"
    program += f"try: {call}\nexcept KeyboardInterrupt: STOP.unlink()\nprint(asked)"
    monkeypatch.chdir(tmp_path)
    Path("stop").touch()
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        printed = python(program)
    assert printed.startswith(str(OLD)) and not Path("t.csv.resume").exists()


def test_objects_made_before_a_change_follow_it(script):
    module = script("most = 1", "range(1, most + 1)")
    state, total = module.Pile(5), module.Pile(5) + onag.star
    result = module.Pile(6).moves("L")[0].result
    member = onag.all_boards(lambda _: module.Pile(5), 1, 1)[0]
    played = onag.position(lambda n: range(max(0, n - module.most), n), 5)
    for module.most, grundy in (1, 1), (2, 2), (1, 1):
        assert {x.grundy for x in (member, state, total - onag.star, result)} == {grundy}
        assert played.grundy == pickle.loads(pickle.dumps(result)).grundy == grundy


def test_a_change_costs_no_other_class_its_results(script):
    changed, kept = script("most = 1", "range(1, most + 1)"), script("", "[1]")
    assert values(changed) == values(kept)
    kept.asked.clear()
    changed.most = 2
    assert (values(changed), values(kept), kept.asked) == (NEW, OLD, [])


def test_a_quantity_may_change_the_rules(script):
    module = script("most = 1", "range(1, most + 1)")

    def pile(most):
        module.most = most
        return module.Pile(6)

    assert sweep(pile, "grundy", over={"most": [1, 2, 3]})["grundy"] == [0, 0, 2]
    assert sweep([1, 2, 3], {"x": lambda most: pile(int(most)).grundy})["x"] == [0, 0, 2]


def test_what_another_function_adds_is_a_change(script):
    module = script("T = [1]", "T")
    assert values(module) == OLD
    sweep([2], {"size": lambda k: module.T.append(int(k)) or len(module.T)})
    assert values(module) == NEW


def test_a_class_may_read_one_of_its_positions(script):
    module = script("START, most = None, 1", "(1, most, START is not None or 1)")
    module.START = onag.Position(module.Pile(3))
    assert values(module) == OLD
    module.most = 2
    assert values(module) == NEW


def test_a_state_may_hold_its_rules():
    @dataclass(frozen=True)
    class Pile(onag.ImpartialRuleset):
        n: int
        most: object
        least: list = field(hash=False)

        def options(self):
            takes = range(self.least[0], min(self.n, self.most()) + 1)
            return [Pile(self.n - k, self.most, self.least) for k in takes]

    most = 1
    state = Pile(5, lambda: most, [1])
    assert state.grundy == 1
    most = 2
    assert state.grundy == 2
    state.least[0] = 2
    assert state.grundy == 0


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="it holds a digest of bytecode")
def test_a_checkpoint_of_version_1_resumes_if_it_recorded_enough(script):
    def resume(name, *source, **options):
        shutil.copy(HERE / f"sweep-1-{name}.resume", "t.csv.resume")
        Path("t.csv").write_bytes(b"n,grundy\n0,0\n1,1\n2,0\n3,1\n")
        module = script(*source)
        exec(FIRST.format(source[1]), vars(module))
        return swept(module, **options)

    assert resume("tuple", "T = (1,)", "T") == OLD
    with pytest.raises(onag.InputError, match="changed"):
        resume("tuple", "T = (1, 2)", "T")
    with pytest.raises(onag.InputError, match="did not record"):
        resume("list", "T = [1]", "T")
    assert resume("list", "T = [1]", "T", trust=True) == OLD


FIRST = """
@dataclass(frozen=True)
class Pile(onag.ImpartialRuleset):
    n: int
    def options(self):
        if self.n == 4 and os.path.exists("stop"):
            raise KeyboardInterrupt
        return [Pile(self.n - k) for k in {} if k <= self.n]
"""
