import pickle
from pathlib import Path

import networkx as nx
import pytest
from games import TakeAway

import onag
from onag import Domineering, Form, Game, Left, MisereValue

HERE = Path(__file__).parent


def samples():
    return [
        *map(Game, ["3/8", "1/3", "^*", "{3||2|1}", "omega/2 + *", "over", "on & off"]),
        Domineering(2, 3),
        Domineering(2, 3) - onag.Clobber("LR") + Game("{2|1}"),
        onag.Snort(nx.cycle_graph(4)),
        onag.Nim([1, 2, 3]),
        Form("{0,-1|*}"),
        MisereValue("*[2]"),
        Domineering(2, 3).best_moves(Left)[0].result,
        Game("{2|1}").thermograph,
        onag.born_by(2),
        Left,
    ]


def described(things):
    return "".join(f"{type(x).__name__} {x!r}\n" for x in things)


def test_pickles_open_in_another_process(python, tmp_path):
    things = [*samples(), Domineering(2, 3).best_moves(Left)[0]]
    (tmp_path / "things").write_bytes(pickle.dumps(things))
    program = """
        import pickle, sys, onag
        onag.Domineering(4, 4).value  # So that handles differ.
        for x in pickle.load(open(sys.argv[1], "rb")):
            print(type(x).__name__, repr(x))
    """
    assert python(program, tmp_path / "things") == described(things)


def test_pickles_of_version_1_open():
    assert described(pickle.loads((HERE / "version-1.pickle").read_bytes())) == described(samples())


def test_pickles_of_version_2_open_and_remember_a_lost_form():
    *things, simplified = pickle.loads((HERE / "version-2.pickle").read_bytes())
    assert described(things) == described(samples())
    for game in simplified, pickle.loads(pickle.dumps(Game("{*|*}"))):
        with pytest.raises(onag.InputError, match="simplified"):
            onag.is_zugzwang(game)


def test_a_later_version_is_refused():
    restore, (version, *rest) = onag.up.__reduce__()
    with pytest.raises(pickle.UnpicklingError, match="version"):
        restore(version + 1, *rest)


def test_a_value_too_long_to_print_is_pickled():
    g = Game(0)
    for n in range(1, 60):
        g = Game([g + n], [g - n])
    assert pickle.loads(pickle.dumps(g)) == g


def test_a_position_carries_its_states():
    position = pickle.loads(pickle.dumps(TakeAway(5) + TakeAway(4) + onag.up))
    assert position.value == Game("^*")


def test_a_position_carries_its_rule_file(python, tmp_path):
    rules = tmp_path / "my.rules"
    rules.write_text((HERE.parents[2] / "examples/rules/domineering.rules").read_text())
    board = onag.read_rules(rules)(2, 3)
    rules.unlink()
    (tmp_path / "board").write_bytes(pickle.dumps(board))
    program = "import pickle, sys; print(pickle.load(open(sys.argv[1], 'rb')).value)"
    assert python(program, tmp_path / "board") == "{2|-1/2}\n"


def test_a_position_keeps_a_rule_file_that_is_edited(tmp_path):
    rules, boards = tmp_path / "my.rules", []
    for player in "left", "right":
        rules.write_text(f"onag rules 1\n{player}: . -> #\n")
        boards.append(onag.read_rules(rules)(1, 2))
    assert [board.value for board in pickle.loads(pickle.dumps(boards))] == [2, -2]


def test_a_function_is_not_pickled():
    with pytest.raises(pickle.PicklingError, match="Ruleset"):
        pickle.dumps(onag.position(lambda n: range(n), 3))


def test_values_of_universes_and_scoring_games_come_back():
    games = [onag.UniverseValue("{0,*|*}", "dicot"), onag.ScoringGame("<!1|2>")]
    games += [onag.UniverseValue(games[1], "guaranteed"), -onag.dots_and_boxes(1, 2, ["a1-b1"])]
    assert described(pickle.loads(pickle.dumps(games))) == described(games)
