import itertools
import math
import random
from fractions import Fraction
from functools import cache

import numpy
import pytest

import onag
from onag import Domineering, Form, Game, Left, MisereValue, Outcome, Position, star, up


def test_values_mix_with_exact_numbers():
    assert Game("{1|0}") + Fraction(1, 2) == Game([Fraction(3, 2)], ["1/2"])
    assert Game([0], [star]) == up
    assert 1 - up == -(up - 1)
    assert sum([star, star, up]) == up
    assert 3 * up == Game("^3")
    assert Game("1/3") * 3 == 1
    assert onag.omega - 10**30 > 0
    assert Game(2**200 + 1).as_fraction() == 2**200 + 1
    assert Game(Fraction(-(2**90) - 1, 2**70)).as_fraction() == Fraction(-(2**90) - 1, 2**70)


def test_the_order_is_partial():
    assert [star < 0, star <= 0, star > 0, star >= 0, star == 0] == [False] * 5
    assert star != 0
    assert star.confused_with(0)
    assert 0 < up < Fraction(1, 1024)
    assert Game("1/2") == 0.5
    assert star != "*"


def test_equal_values_hash_alike():
    assert {Game("{0|1}"), Fraction(1, 2), Game("{-1|1}"), 0} == {0, Fraction(1, 2)}
    assert len({Game("{0|0}"), star, up + star - up}) == 1
    assert len({Game("{0|over}"), onag.over, onag.omega + 1, 1 + onag.omega}) == 2
    with pytest.raises(TypeError, match="unhashable"):
        hash(Domineering(2, 2))


def random_tree(rng, depth):
    def side():
        return tuple(random_tree(rng, depth - 1) for _ in range(rng.randrange(3) if depth else 0))

    return side(), side()


@cache
def at_most(g, h):
    return not any(at_most(h, left) for left in g[0]) and not any(at_most(r, g) for r in h[1])


@cache
def plus(g, h):
    return tuple(
        tuple([plus(x, h) for x in own] + [plus(g, x) for x in other])
        for own, other in zip(g, h, strict=True)
    )


@cache
def game(tree):
    return Game(*([game(option) for option in side] for side in tree))


def test_operators_agree_with_the_definitions():
    rng = random.Random(1)
    trees = [random_tree(rng, 3) for _ in range(25)]
    for a, b in itertools.product(trees, repeat=2):
        g, h, below, above = game(a), game(b), at_most(a, b), at_most(b, a)
        assert (g <= h, g >= h, g == h) == (below, above, below and above)
        assert (g < h, g > h, g != h) == (below > above, above > below, not (below and above))
        assert g + h == game(plus(a, b))
        assert g + h - h == g


def test_results_have_pythons_own_types():
    g = Game("{3|{2|1}}")
    assert (g.temperature, g.mean, g.birthday) == (Fraction(3, 4), Fraction(9, 4), 4)
    assert g.is_number is False
    assert g.outcome is Outcome.L
    assert [type(option) for option in g.left_options] == [Game]
    assert g.cool(1) == onag.cool(g, 1) == g.mean


def test_rulesets_are_classes():
    board = Domineering(2, 3)
    assert isinstance(board, Position)
    assert board.value == Game("{2|-1/2}")
    assert Domineering("...|...").value == board.value
    (move,) = board.best_moves(Left)
    assert move.result >= 0
    assert [each.name for each in board.best_moves("L")] == [move.name]
    assert (board - board).outcome == "P"


def test_other_kinds_of_game():
    assert Form("{0,-1|}") == 1
    assert not Form([0, -1], []).identical(Form(1))
    assert (onag.on + onag.off).outcome is Outcome.D
    assert len({MisereValue("*[2]") + MisereValue("*[0]"), MisereValue(onag.nim(2))}) == 1
    with pytest.raises(onag.InputError):
        MisereValue("*[2]") + up


def test_a_census_is_lazy():
    day = onag.born_by(2)
    assert len(day) == len(set(day)) == 22
    assert day[-1] == day[21] == day[20:][1]
    assert star in day
    with pytest.raises(IndexError):
        day[22]


def test_repr_reads_back():
    for x in up, onag.omega, onag.dud, Domineering(2, 3) + star, Form("{0,-1|}"), Left:
        assert eval(repr(x), vars(onag)) == x


def test_an_error_has_its_kind_and_place():
    with pytest.raises(onag.InputError) as caught:
        onag.eval("1\n{1|2")
    assert isinstance(caught.value, ValueError)
    assert caught.value.line == 2
    with pytest.raises(TypeError, match="exact"):
        Game(0.5)
    with pytest.raises(TypeError, match="cool"):
        onag.cool(up)


def test_python_functions_are_arguments():
    assert onag.eval("[f(n) for n in 1..3]", f=lambda n: Game([n], [0]).mean) == [
        Fraction(n, 2) for n in (1, 2, 3)
    ]
    assert onag.position(lambda n: range(n), 5).grundy == 5


def test_either_side_may_be_left_out():
    assert [Game(right=[0]), Game(left=[0]), Game(left=0, right=0), Game()] == [-1, 1, star, 0]
    assert onag.identical(onag.Form(right=[0]), onag.Form("{|0}"))


def test_numbers_stay_exact():
    near = Game(1 - Fraction(1, 2**70))
    assert (math.floor(near), math.ceil(-near), round(Game(2**53 + 1))) == (0, 0, 2**53 + 1)
    assert Game("+-3").temperature / Game("+-5").temperature == Fraction(3, 5)
    with pytest.raises(ValueError, match="zeros"):
        format(Game(1), "05")


def test_numpy_works_on_each_item():
    games = numpy.array([star, up])
    assert list(games == star) == [True, False]
    assert list(games + star) == [0, up + star]
    assert numpy.int64(1) + star == Game("1*")


def test_a_question_about_a_form_is_not_answered_for_another():
    for game in Game("{*|*}"), Game([onag.star], [onag.star]), onag.star + onag.star:
        with pytest.raises(onag.InputError, match="simplified"):
            onag.is_zugzwang(game)
        assert (game.value.is_zugzwang, hash(game)) == (True, 0)
    assert (Game("{0|1}").is_zugzwang, onag.Form("{*|*}").is_zugzwang) == (True, False)


def test_a_product_of_impartial_forms_is_a_form_with_a_law():
    huge = onag.Form("+-{+-{+-{*2}},+-{*2},0}").conway_product(Game("*5"))
    assert (type(huge), huge.grundy) == (onag.Form, 10)
    assert repr(onag.Form("*").conway_product(Game("*2"))) == "Form('*2')"


def test_scoring_games_add_compare_and_solve():
    switch = onag.ScoringGame("<1|-1>")
    assert switch + switch == onag.ScoringGame(0) < onag.ScoringGame(1)
    assert onag.left_score(-switch + onag.ScoringGame(2)) == 3
    found = onag.solve(onag.dots_and_boxes(1, 2), first=Left)
    assert (found.scores, found.moves) == ({Left: 0}, {Left: ["b1-b2"]})
    with pytest.raises(onag.InputError, match="not a score"):
        switch + 1


def test_values_of_a_universe_are_keys():
    one = onag.UniverseValue("*", "dicot")
    assert len({one + one, onag.UniverseValue(0, "dicot"), *onag.born_by(1, "dicot")}) == 2
    assert onag.UniverseValue("{0,*|*}", "dicot") > one - one
