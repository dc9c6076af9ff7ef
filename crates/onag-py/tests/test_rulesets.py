import pickle
from dataclasses import dataclass
from pathlib import Path

import networkx as nx
import pytest
from games import Boxes, Dominoes, Endless, Noughts, Ring, SplitDominoes, TakeAway

import onag
from onag import Domineering, Game, Left, Right, Ruleset

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("kind", [Dominoes, SplitDominoes])
@pytest.mark.parametrize("size", [(1, 1), (2, 3), (3, 3), (2, 6), (3, 4)])
def test_a_class_agrees_with_the_built_in_game(kind, size):
    own, built_in = kind.board(*size), Domineering(*size)
    assert own.outcome == built_in.outcome
    assert own.value == built_in.value
    assert own.misere_outcome == built_in.misere_outcome
    for player in Left, Right:
        assert len(own.best_moves(player)) == len(built_in.best_moves(player))
    assert (own - built_in).outcome == "P"


def test_an_impartial_class_with_named_moves():
    assert [TakeAway(n).grundy for n in range(8)] == [0, 1, 0, 1, 2, 3, 2, 0]
    (move,) = TakeAway(4).best_moves(Left)
    assert (move.name, move.result.state) == ("take 4", TakeAway(0))
    assert TakeAway(20_000).grundy == TakeAway(20_000 % 7).grundy


def test_each_state_is_asked_once():
    asked = []

    @dataclass(frozen=True)
    class Counted(Ruleset):
        n: int

        def options(self, player):
            asked.append((self.n, player))
            return [Counted(k) for k in range(self.n)]

    assert Counted(12).value == Game("*12")
    assert len(asked) == len(set(asked)) == 26


def test_an_exception_comes_back_as_itself():
    error = KeyError("mine")

    @dataclass(frozen=True)
    class Broken(Ruleset):
        n: int

        def options(self, player):
            if self.n == 0:
                raise error
            return [Broken(self.n - 1)]

    def loopy_value(state):
        return onag.loopy(state).value

    for ask in onag.value, onag.outcome, onag.misere_outcome, onag.form, loopy_value:
        with pytest.raises(KeyError) as caught:
            ask(Broken(3))
        assert caught.value is error


@pytest.mark.parametrize("wrong", [None, 3, [3], "text", [[]]])
def test_options_must_be_states(wrong):
    @dataclass(frozen=True)
    class Wrong(Ruleset):
        def options(self, player):
            return wrong

    with pytest.raises(TypeError, match="Wrong.options"):
        onag.value(Wrong())


def test_a_state_must_be_hashable():
    class Plain(Ruleset):
        def options(self, player):
            return []

    with pytest.raises(TypeError, match="frozen=True"):
        onag.value(Plain())


def test_a_cycle_is_shown_or_played():
    with pytest.raises(onag.InputError, match=r"Ring\(at=1\)"):
        onag.value(Ring(0))
    assert onag.loopy(Ring(0)) == onag.on


def test_a_game_without_end_meets_a_limit():
    onag.configure(max_memory=32 << 20)
    with pytest.raises(onag.LimitError):
        onag.value(Endless(0))
    assert TakeAway(5).grundy == 3


def test_a_method_may_call_the_engine():
    @dataclass(frozen=True)
    class Nested(Ruleset):
        n: int

        def options(self, player):
            onag.clear()
            return [Nested(k) for k in range(self.n) if Domineering(2, k + 1).value != 99]

    assert Nested(2).value == Game("*2")


def test_rule_files_load():
    cram = onag.read_rules(ROOT / "examples/rules/cram.rules")
    assert cram(3, 4).value == onag.Cram(3, 4).value


def test_networkx_graphs_are_boards_and_game_graphs():
    assert onag.Snort(nx.path_graph(5)).value == onag.eval("value(snort(path_graph(5)))")
    assert onag.NodeKayles(nx.grid_2d_graph(2, 2)).grundy == 0
    assert onag.NodeKayles(nx.empty_graph(3)).grundy == 1
    game = onag.graph(nx.DiGraph([("a", "b"), ("a", "c"), ("b", "c")]))
    assert [game.at(name).grundy for name in "abc"] == [2, 1, 0]
    with pytest.raises(onag.InputError, match="cycle"):
        onag.graph(nx.DiGraph([(0, 1), (1, 0)]))


@pytest.mark.parametrize("colour", ["black", "red", "tab:blue", (0.1, 0.2, 0.3), 3, None])
def test_only_hackenbush_heeds_a_colour(colour):
    plain, drawn = nx.path_graph(4), nx.path_graph(4)
    nx.set_edge_attributes(drawn, dict.fromkeys(drawn.edges, colour), "color")
    for game in onag.Snort, onag.Col, onag.NodeKayles, onag.ArcKayles:
        assert game(drawn).value == game(plain).value
    if colour == "red":
        assert onag.Hackenbush(drawn).value == -3
    else:
        with pytest.raises(onag.InputError, match="colour"):
            onag.Hackenbush(drawn)


def test_rule_files_for_graphs_take_networkx_graphs():
    kayles = onag.read_rules(ROOT / "examples/graph-rules/node_kayles.rules")
    assert kayles(nx.petersen_graph()).grundy == 1
    arcs = onag.rules(
        "onag rules 1\nboard: digraph\narcs: B R\nleft: arc B -> #\nright: arc R -> #"
    )
    assert arcs(nx.DiGraph([(0, 1, {"color": "red"}), (1, 0, {"color": "red"})])).value == -2
    cycle = nx.cycle_graph(3, nx.DiGraph)
    assert onag.DigraphPlacement("LLR", cycle).value == onag.Game("1*")
    assert onag.out_neighbours(cycle, 2) == [0]
    assert len(onag.sweep(onag.DigraphPlacement(cycle), fillings=True)) == 4


def test_a_class_keeps_a_score():
    graph = nx.wheel_graph(5)
    own, built_in = Boxes(frozenset(graph.edges)), onag.strings_and_coins(graph)
    assert own.left_score == built_in.left_score == -own.right_score != 0
    assert (own + onag.ScoringGame(2)).left_score == built_in.left_score + 2
    assert onag.solve(own, all=True).moves[Left] == sorted(
        onag.solve(built_in, all=True).moves[Left]
    )
    after = own.scoring_moves(Left)[0][3]
    assert pickle.loads(pickle.dumps(after)).right_score == after.right_score == own.left_score


def test_a_class_declares_a_winner():
    boards = [".........", "LL.RR....", "L...R...L", "RRR......"]
    assert [Noughts(board).outcome for board in boards] == ["D", "N", "NHat", "R"]
    with pytest.raises(onag.InputError, match="has no points"):
        Noughts() + onag.ScoringGame(1)


@pytest.mark.parametrize("found", [onag.GameOver(Left), [onag.Option(TakeAway(1))], 3])
def test_a_scoring_class_refuses_what_is_no_option(found):
    @dataclass(frozen=True)
    class Odd(onag.ScoringRuleset):
        def options(self, player):
            return found

    with pytest.raises(TypeError, match="Odd"):
        onag.left_score(Odd())
