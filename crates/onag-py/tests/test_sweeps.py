import contextlib
import operator
import subprocess
import sys
from fractions import Fraction

import pytest
from games import TakeAway

import onag
from onag import Domineering, Game, Position, sweep


def test_rows_are_those_of_the_command():
    words = ["sweep", "domineering(3,3)", "--fillings", "-c", "value", "-c", "temperature"]
    table = sweep(Domineering(3, 3), [onag.value, "temperature"], fillings=True)
    assert str(table) == subprocess.check_output([sys.executable, "-m", "onag", *words], text=True)


def test_a_frame_stays_exact():
    columns = {"value": "value", "t": lambda p: p.temperature, "cold": onag.is_number}
    frame = sweep(Domineering, columns, over={"m": [2], "n": range(1, 4)}).to_pandas()
    assert frame.to_dict("list") == {
        "m": [2, 2, 2],
        "n": [1, 2, 3],
        "value": [1, Game("+-1"), Game("{2|-1/2}")],
        "t": [-1, 1, Fraction(5, 4)],
        "cold": [True, False, False],
    }


def test_filters_tops_tallies_and_shards():
    day = onag.born_by(2)
    hot = [g for g in day if g.temperature > 0]
    assert sweep(day, where=lambda g: g.temperature > 0)["value"] == hot
    assert sweep(day, top=1, by="temperature")["temperature"] == [1]
    assert sum(sweep(day, "outcome", tally=True)["count"]) == 22
    shares = [g for i in (1, 2, 3) for g in sweep(day, shard=(i, 3))["value"]]
    assert sorted(map(str, shares)) == sorted(map(str, day))


def test_a_class_is_swept():
    table = sweep(TakeAway, "grundy", over={"n": range(8)})
    assert table["grundy"] == [0, 1, 0, 1, 2, 3, 2, 0]


def test_a_stopped_sweep_resumes(tmp_path):
    seen, output = [], tmp_path / "table.csv"

    def double(n):
        seen.append(n)
        if len(seen) == 300:
            raise KeyboardInterrupt
        return 2 * n

    with pytest.raises(KeyboardInterrupt):
        sweep(range(500), double, output=output)
    with pytest.raises(onag.InputError):
        sweep(range(500), {"double": lambda n: n}, output=output)
    assert sweep(range(500), double, output=output)["double"] == list(range(0, 1000, 2))
    assert len(seen) < 800
    with pytest.raises(onag.InputError):
        sweep(range(500), double, output=output)


def test_a_sweep_forgets_to_stay_in_its_memory():
    def run():
        return sweep("domineering(m,n)", "temperature", over={"m": [2, 3, 4, 5], "n": range(1, 7)})

    expected = run()
    onag.configure(max_memory=8 << 20)
    assert run() == expected


def typed(x):
    if isinstance(x, list):
        return list(map(typed, x))
    return next((k for k in (Position, Game) if isinstance(x, k)), type(x)), x


def test_cells_have_the_types_of_the_properties():
    games = [Game(text) for text in ("0", "7/4", "7/8", "*", "+-4", "{2|1}")]
    names = "value", "temperature", "mean", "birthday", "outcome", "is_hot", "decomposability"
    for name in *names, "left_wall":
        expected = typed([getattr(g, name) for g in games])
        quantities = name, f"{name}(p)", getattr(onag, name), operator.attrgetter(name)
        for quantity in quantities:
            assert typed(sweep(games, {"x": quantity})["x"]) == expected, name
        rows = sweep(games, name, tally=True)[name]
        assert rows and all(typed(cell) in expected for cell in rows)
    assert typed(sweep("[1, over, omega]")["value"]) == typed([Game(1), onag.over, onag.omega])
    board = sweep(Domineering(1, 2), "best_moves(p, R)", fillings=True, top=1, by="-value(p)")
    assert typed(board["position"]) == typed([Domineering(1, 2)])
    assert board["best_moves(p, R)"] == [Domineering(1, 2).best_moves("R")]


@pytest.mark.parametrize("is_stopped", [False, True])
def test_no_type_is_guessed_from_text(tmp_path, is_stopped):
    results = ["false", False, "1", 1, Fraction(1), Game(1), "*", onag.star, "nothing", None, ""]
    results += ["L", onag.Left, "'a", [Game(1), 2, "3", [Fraction(4)]], onag.Form("{*|*}")]
    seen = []

    def result(n):
        seen.append(n)
        if is_stopped and len(seen) == len(results):
            raise KeyboardInterrupt
        return results[n]

    for _ in range(1 + is_stopped):
        with contextlib.suppress(KeyboardInterrupt):
            table = sweep(range(len(results)), result, output=tmp_path / "table.csv")
    assert len(seen) == len(results) + is_stopped
    assert typed(table["result"]) == typed(results)


def test_variables_are_the_objects_that_were_given():
    given = ["1", 1, Game(1), Fraction(1), (1, 2), TakeAway(3)]
    table = sweep("n", over={"x": given, "n": "1..3", "s": '["2", 2]'}, where="n != 2")
    assert list(map(id, table["x"])) == [id(x) for x in given for _ in range(4)]
    assert (table["n"][:4], table["s"][:2]) == ([1, 1, 3, 3], ["2", 2])
    states = sweep([TakeAway(4), TakeAway(5)], ["grundy", "p"], top=1, by="grundy")
    assert list(states) == [{"position": TakeAway(5), "grundy": 3, "p": "TakeAway(n=5)"}]


def test_a_long_value_is_whole_but_on_a_screen():
    long = Game(2**400000)
    assert repr(long).startswith("<a number") and Game(str(long)) == long
    assert sweep([long, long + 1, long], tally=True)["count"] == [2, 1]
    assert sweep([long], "p + 1")["p + 1"] == [long + 1]


def test_a_tally_counts_values_however_they_are_typed():
    results = [1, Game(1), Fraction(1), "1", Game("1/3 + {2|0}"), Game("4/3 + {1|-1}")]
    assert sweep(range(6), {"x": results.__getitem__}, tally=True)["count"] == [3, 1, 2]


def test_variables_go_to_the_parameters_of_their_names():
    assert sweep(Domineering, over={"columns": [1], "rows": [2]})["value"] == [1]
    assert sweep(lambda a, b: a - b, over={"b": [1], "x": [5]})["value"] == [4]
    with pytest.raises(ValueError, match="only the last"):
        sweep(lambda a=0, b=0: a - b, over={"b": [1]})


def test_a_table_does_not_show_a_later_file(tmp_path):
    first = sweep([1], output=tmp_path / "table.csv")
    (tmp_path / "table.csv").write_text("position,value\n22,22\n")
    with pytest.raises(onag.InputError, match="has changed"):
        first["value"]


def test_a_member_that_runs_out_of_time_leaves_a_gap():
    for column in ("value", lambda p: p.value):
        with pytest.warns(UserWarning, match="1 member ran out of time"):
            table = sweep(
                lambda n: Domineering(n, n), {"g": column}, over={"n": [2, 12, 1]}, timeout_each=0.5
            )
        assert table["g"] == [Game("+-1"), None, 0]
    with pytest.raises(ValueError, match="positive"):
        sweep([1], timeout_each=0)


def test_a_stopped_search_gives_the_best_so_far():
    def key(n):
        if n == 3:
            raise KeyboardInterrupt
        return n

    with (
        pytest.warns(UserWarning, match="best so far.*\nposition,key\n2,2"),
        pytest.raises(KeyboardInterrupt),
    ):
        sweep(range(9), top=1, by=key)


def test_a_guess_comes_with_a_warning():
    with pytest.warns(UserWarning, match="unproved") as caught:
        assert onag.guess_period([5, 1, 1, 1]) == [1, 1]
    assert caught[0].filename == __file__


def test_a_cell_has_the_type_of_its_quantity_and_is_none_if_undecided():
    cells = onag.sweep("[7/4, +-4, {5|4||-5}]", "decomposability")["decomposability"]
    assert cells == [True, False, None]
    assert type(onag.sweep("[+-1]", "temperature")["temperature"][0]) is Fraction
    assert onag.sweep("[1, over]", "value")["value"] == [1, onag.over]
    assert type(onag.sweep("fission(s)", "value", over={"s": ["*"]})["s"][0]) is str
