//! Universes, scoring games, Maker-Breaker and Sprouts, as they are typed and printed.

use crate::check;

#[test]
fn a_game_is_taken_as_it_is_written() {
    check(
        r#"
        [compare({0,*|*}, 0, u) for u in ["dicot", "Dead ending", "misère"]] => [">", ">", "<>"]
        compare(domineering(2,1) + domineering(1,2), 0, "dead-ending") => "="
        g := simplest_form(1, "dead-ending"); [g - g, g + g, -g, birthday(g), form(g), misere_outcome(g)] => [simplest_form(0, "dead-ending"), simplest_form(2, "dead-ending"), simplest_form(-1, "dead-ending"), 1, form(1), R]
        g := {*|*}; compare(g, 0, "misere") => error: this depends on the form of a game that was simplified from braces or a sum (at column 21); where that is written, put `form(…)` around it to keep it as it is, or `value(…)` to mean its canonical form
        compare({0|}, 0, "dicot") => error: this game is not in the dicot universe: in some follower, only one player can move (at column 9)
        compare(0, 0, "normal") => error: expected "misere", "dicot", "dead-ending" or "guaranteed" (at column 16)
        len(covers(born_by(2, "dicot"))) => 12
        born_by(3, "misere") => error: the misere universe is listed up to day 2 (at column 1)
        "#,
    );
}

#[test]
fn values_of_two_theories_do_not_mix() {
    check(
        r#"
        simplest_form(*, "dicot") + simplest_form(*, "misere") => error: expected a value of the dicot universe, but this is a value of the misere universe (at column 29); `simplest_form(G, universe)` gives any game's value there, and `form(…)` or `scoring(…)` a value's simplest form
        simplest_form(*, "dicot") + *[2] => error: expected a value of the dicot universe, but this is a misère value (at column 29); `simplest_form(G, universe)` gives any game's value there, and `form(…)` or `scoring(…)` a value's simplest form
        simplest_form(*, "dicot") == * => error: a value of the dicot universe can't be compared with a game (at column 1); `simplest_form(G, universe)` gives any game's value there, and `form(…)` or `scoring(…)` a value's simplest form
        outcome(simplest_form(*, "dicot")) => error: expected a normal-play game, but this is a value of the dicot universe (at column 9); `simplest_form(G, universe)` gives any game's value there, and `form(…)` or `scoring(…)` a value's simplest form
        misere_value(simplest_form(*, "dicot")) => error: expected an impartial game, but this is a value of the dicot universe (at column 14); `simplest_form(G, universe)` gives any game's value there, and `form(…)` or `scoring(…)` a value's simplest form
        simplest_form(0, "dicot") == simplest_form(0, "misere") => error: a value of the dicot universe can't be compared with a value of the misere universe (at column 1); `simplest_form(G, universe)` gives any game's value there, and `form(…)` or `scoring(…)` a value's simplest form
        g := simplest_form(* + *, "dicot"); compare({g|g}, *, "misere") => error: expected a normal-play game, but this is a value of the dicot universe (at column 46); `simplest_form(G, universe)` gives any game's value there, and `form(…)` or `scoring(…)` a value's simplest form
        form(simplest_form(1, "dead-ending") + -1) => error: expected a value of the dead-ending universe, but this is the number -1 (at column 40); `simplest_form(G, universe)` gives any game's value there, and `form(…)` or `scoring(…)` a value's simplest form
        scoring("<1|0>") + 1 => error: a number is a normal-play game, and not a score (at column 20); write `scoring(1)` for so many points
        scoring("<1|0>") + * => error: expected a scoring game, but this is a game (at column 20)
        {scoring(1)|0} => error: expected a normal-play game, but this is a scoring game (at column 2); `left_score`, `right_score` and `scoring_moves` take a scoring game, and `outcome` one that declares a winner
        compare(scoring(1), 0, "dicot") => error: expected a normal-play game, but this is a scoring game (at column 9); `left_score`, `right_score` and `scoring_moves` take a scoring game, and `outcome` one that declares a winner
        compare(*, scoring(0), "guaranteed") => error: expected a scoring game, but this is a game (at column 9)
        left_score(domineering(2,2)) => error: expected a scoring game, but this is a position (at column 12)
        dots_and_boxes(1,1) + dots_and_boxes(1,1) => error: a game in which a player may move again has no form, so it has no sums, order or mean (at column 1)
        value(maker_breaker([[0]])) => error: expected a game, but this is a Maker-Breaker game (at column 7)
        "#,
    );
}

#[test]
fn scoring_games_print_as_they_are_typed() {
    check(
        r#"
        scoring("⟨∅^1/2 | 2, ⟨−1|0.25⟩⟩") => scoring("<!1/2|2,<-1|1/4>>")
        simplest_form(scoring("<2,1|0>"), "guaranteed") => simplest_form(scoring("<2|0>"), "guaranteed")
        -influence(path_graph(3), "LRL") + scoring(2) => influence(path_graph(3), "RLR") + scoring(2)
        scoring(influence(path_graph(3), "LRL")) => scoring("<3|-3>")
        scoring_moves(dots_and_boxes(1, 1, ["a1-b1", "a2-a1", "b1-b2"]), R) => table([["a2-b2", -1, R, dots_and_boxes(1, 1, ["a1-b1","a1-a2","b1-b2","a2-b2"]) + scoring(-1)]])
        g := scoring("<<3|1>|1/3>"); [mean(g), temperature(g), temperature(scoring(2))] => [1, 2/3, 0]
        mean(scoring("<-1|1>")) => error: a scoring game has a mean only if no position of it is a zugzwang (at column 1)
        scoring("<1|>") => error: expected options, or an atom such as `!0` for a player who has none (at column 13)
        scoring("<1|0") => error: the game ends too soon (at column 14)
        scoring("<1|0>>") => error: expected the end of the game (at column 15)
        scoring("<!1,2|0>") => error: expected `|` (at column 13)
        covers([scoring(1), scoring(0)]) => [[scoring("0"), scoring("1")]]
        strings_and_coins([["a-b","c"], ["a","b-c"]], ["\"b-c\"-a"]) => strings_and_coins([["a-b","c"],["a","b-c"]], ["a-\"b-c\""])
        influence(path_graph(2), "LL") => error: each edge must join an L to an R, and 0-1 does not (at column 26)
        dots_and_boxes(8, 8) => error: this game may have at most 128 strings or lines (at column 1)
        dots_and_boxes(1, 1, ["a1-b2"]) => error: there is no move `a1-b2`, or it is made already (at column 22)
        "#,
    );
}

#[test]
fn positions_of_maker_breaker_and_sprouts_read_back() {
    check(
        r#"
        maker_breaker([[0,1],[1,2]], 1) => maker_breaker(hypergraph([[0,1],[1,2]]), [1], [])
        outcome(maker_breaker(hypergraph([[0,1],[1,2]]), [1], [])) => L
        maker_breaker([[0,1]], 0, 0) => error: the point 0 is claimed twice (at column 27)
        [len(edges(g)) for g in [grid_lines(3,3,3), grid_lines(6,7,4), cliques(6,4), progressions(9,3)]] => [8, 69, 15, 16]
        [m.result for m in moves(sprouts(2), L)] => [sprouts("AB|0.AB"), sprouts("a1a1")]
        sprouts(" 0.0 . 0 ") => sprouts("0*3")
        sprouts("1abab") => error: no drawing in the plane has this boundary (at column 14)
        "#,
    );
}
