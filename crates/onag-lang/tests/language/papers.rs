//! The notation of the five source papers, as a reader would type it.

use crate::check;

#[test]
fn dots_continue_only_what_has_one_reading() {
    check(
        r#"
        [{0,1,2,3,…|}, {0,1,2...|}, {1,2,⋯|}, {|…,-2,-1,0}] => [omega, omega, omega, -omega]
        [{0|1,1/2,1/4,1/8,…}, {0|1/2,1/4,…}, {ε|1/2,1/4,…}] => [1/omega, 1/omega, 2/omega]
        {0,1/4,5/16,21/64,…|1,1/2,3/8,11/32,…} => 1/3
        [{1,2,…|ω-1,ω-2,…}, {1,2,…|ω,ω/2,ω/4,…}] => [omega/2, omega^(1/2)]
        [{0,1,2,…,ω|}, {0,1,2,…,ω,ω+1,ω+2,…|}] => [omega+1, omega*2]
        {0,omega^2,omega^2*2,omega^2*3,…|} => omega^3
        {0|1,1/2,1/3,…} => error: these are too few terms for the dots to continue (at column 4); give four such terms before the dots, or after dots that start a side; or the formula, as in `{0|1/n for n in 1..}`
        {0|1,1/2,1/3,1/4,…} => error: dots continue terms whose differences are constant or geometric, and these are not (at column 4); give four such terms before the dots, or after dots that start a side; or the formula, as in `{0|1/n for n in 1..}`
        {0|2,1,…} => error: these are too few terms for the dots to continue (at column 4); give four such terms before the dots, or after dots that start a side; or the formula, as in `{0|1/n for n in 1..}`
        {1,2,3,…,10|} => error: dots never end, so the option after them must lie beyond all their terms (at column 2); write a finite run as `1..10`, and each of two endless ones as `2*n for n in 0..`
        {…|} => error: these dots have no terms of their own to continue (at column 2); write them as in `{0,1,2,…|}`
        {…,1,2,3,…|} => error: these dots have no terms of their own to continue (at column 10); write them as in `{0,1,2,…|}`
        x := √2; {floor(2^n*x)/2^n for n in 0..|ceil(2^n*x)/2^n for n in 0..} => sqrt(2)
        {floor(10^n/3)/10^n for n in 1..|1/3} => 1/3-1/omega
        {floor(n/3) for n in 0..|} => error: the limit of this sequence can't be proved: it must be `a + b * f(n)`, where `f(n)` is a rational function with real coefficients, a power `q^n`, or `floor(x * q^n) / q^n` (at column 2)
        "#,
    );
}

#[test]
fn signs_read_back_whole_or_not_at_all() {
    check(
        r#"
        map([1/3, -2/3, 1/5, omega/3, omega + 1/6], sign_expansion) => ["+--(+-)", "(-+)", "+---(++--)", "+[omega]-[omega*2](+[omega]-[omega])", "+[omega+1]---(+-)"]
        all([1/3, -22/7, ω/3, ω + 1/6, ε/5], x -> from_signs(sign_expansion(x)) == x) => true
        [from_signs("(+)"), from_signs("+(-)"), from_signs("(+-)")] => [omega, 1/omega, 2/3]
        from_signs(sign_expansion(√2)) => error: expected all the signs, and not just the first; put those that repeat in parentheses, as in `+--(+-)` (at column 12)
        from_signs("(+[omega]-)") => error: signs that repeat are read only where they are the digits of one coefficient (at column 12)
        from_signs("(+-)+") => error: expected nothing after the signs that repeat (at column 17)
        "#,
    );
}

#[test]
fn options_need_not_be_short() {
    check(
        r#"
        [{1/3|1/3}, {omega|omega}, {^|1/3}, {omega|0}, +-omega] => [1/3 + *, omega + *, 1/4, {omega|0}, {omega|-omega}]
        [outcome({omega|0}), outcome({omega|1}), outcome(-{omega|1}), outcome({0||0|-ω})] => [N, L, R, L]
        [{ω|0} + {ω|0}, 3 * {ω|0}, {ω|0} - {ω|0}, {ω|0} + *, {ω|0} + +-1] => [omega, {omega*2|omega}, 0, {omega + *|*}, {omega + +-1|+-1}]
        [{ω|0} > -1, {ω|0} <> 10^9, {ω|0} < ω + ε, {0||0|-ω} < Tiny(10 ^ 9), {ε|0} > ^] => [true, true, true, true, false]
        g := {ω|1/3||0}; [left_options(g), right_options(g), left_stop(g), is_number(g), is_nimber(g)] => [[{omega|1/3}], [0], 1/3, false, false]
        len(unique([{ω|0}, {ω + 1|1} - 1, {ω, 0|0}])) => 1
        {*omega|0} => error: an infinite nimber is an option only among nimbers that both players have, and is not added to braces whose options are not short (at column 2)
        [Tiny(ω) == {0||0|-ω}, Miny(1/3) == {1/3|0||0}, 0 < Tiny(ω), Tiny(ω) < Tiny(9)] => [true, true, true, true]
        temperature({omega|0}) => error: expected a short game, but this is a long game (at column 13)
        "#,
    );
}

#[test]
fn impartial_games_are_sets() {
    check(
        r#"
        [{0,*1,*3}, {}, ∅, {{}}, {∅,{∅}}, {∅|∅}, {0|∅}] => [*2, 0, 0, *, *2, 0, 1]
        form({{},{{{}}}}) => form(+-{0,{*|*}})
        [+-{*omega}, +-{*n for n in 0..}, {0,*,*2,…}, {0,*,*2,…,*omega}, {*(2*n) for n in 0..}] => [0, *omega, *omega, *(omega+1), *]
        {*(2*n) for n in 0.., *(2*n + 1) for n in 0.., *(omega + n) for n in 0..} => *(omega*2)
        {*n for n in 0..|*n for n in 0..} => *omega
        [equivalent({0,*,*2,…}, nim(omega)), equivalent(*omega + *, nim([1, omega])), equivalent(*omega + *, *(omega + 1))] => [true, true, false]
        equivalent({0,*,*2,…,*(omega + 1)}, nim(omega)) => error: endless options have a value, but no literal form (at column 13)
        {*n for n in 0..|0} => error: beside endless nimbers, all options must be nimbers, and the least that is missing must be the same for both players (at column 1)
        {*(-n) for n in 0..} => error: an endless set of ordinals must start at an ordinal, and rise by ordinals that are constant or geometric (at column 1)
        {*n + 1 for n in 0..} => error: the variable of an endless sequence can only be used with `+`, `-`, `*`, `/`, `^`, `floor` and `ceil`, or as the size of a nimber (at column 2)
        {{*n} for n in 0..} => error: the variable of an endless sequence can only be used with `+`, `-`, `*`, `/`, `^`, `floor` and `ceil`, or as the size of a nimber (at column 3)
        {+-{*n} for n in 0..} => error: the variable of an endless sequence can only be used with `+`, `-`, `*`, `/`, `^`, `floor` and `ceil`, or as the size of a nimber (at column 5)
        {1, 0} => error: braces with no `|` hold the options of an impartial game, and this is not one (at column 2); write a game as `{1|0}`, a heap as `*1`, and a list as `[1, 0]`
        {{0}|{}} => error: these braces can be read in two ways (at column 2); drop them if they hold a player's options, or put `+-` before them if they are one impartial game
        [mex([0,*2,*3]), mex([0,1,omega]), mex([0,*,*omega]), mex([])] => [*, 2, *2, 0]
        mex([1, *2]) => error: expected a nimber, but this is the number 1 (at column 5)
        [*1 / *3, 1 / *3, 0 / *3, (*3)^-1, *2 / *omega, (*omega)^3] => [*2, *2, 0, *2, *(omega^2), *2]
        2 / *3 => error: expected a number, but this is a game (at column 5)
        "#,
    );
}

#[test]
fn signs_of_the_papers_are_read() {
    check(
        r#"
        [2ω, 2ω^2, ω²/2, ϵ, 1/(2ω), √2 * √2, √2/2, 2√2, √ω, -√4] => [omega*2, omega^2*2, omega^2/2, 1/omega, 1/(omega*2), 2, sqrt(2)/2, 2*sqrt(2), omega^(1/2), -2]
        [√2√3 == √6, √2ω == √2*ω, 2√2ω² == 2*√2*ω^2, -√2ω == -ω*√2, √2√3√6] => [true, true, true, true, 6]
        1/2ω => error: `1/2` can be read in two ways (at column 1); put brackets round the fraction or the divisor, as in `(1/2)*ω` or `1/(2ω)`
        1/ 2ω => error: `2` can be read in two ways (at column 4); put brackets round the fraction or the divisor, as in `(1/2)*ω` or `1/(2ω)`
        1/√2ω => error: `√2` can be read in two ways (at column 3); put brackets round the fraction or the divisor, as in `(1/2)*ω` or `1/(2ω)`
        [1 ⩽ 2, 1 ⩾ 2, * ⊲ 0, * ⊳ 0, 1 ⊲ 0] => [true, false, true, true, false]
        [* + * ≡ 0, * + * ≅ {*|*}, 1/2 + 0 ≡ 1/2] => [false, true, true]
        sqrt(x) := 0; √4 => 2
        [outcome(^ + ⊛), outcome(↑⊛), outcome(^* + ⊛), outcome(Tiny(1) + ⊛)] => [L, L, L, N]
        [L > N, N <> P, P > R, outcome(1) >= outcome(1), outcome(dud) < L, outcome(dud) <> N] => [true, true, true, true, true, true]
        [borages("L3R1L1R4"), borages("L₂R₂"), borages("l2 r")] => [borages("LLLRLRRRR"), borages("LLRR"), borages("LLR")]
        borages("L99") => error: a region of Borages may have at most 64 prongs (at column 9)
        [card_flipping(2,3) == -domineering(2,3), moves(card_flipping("..|.."), L)[0].move] => [true, "a1-b1"]
        best_number_move(form([{0|2}, {-1|1}, 1/2]), R) => move(2, "to 1", form({0|2}) + (form({-1|1}) + (form(1))))
        "#,
    );
}

#[test]
fn graphs_and_coins_of_the_notes() {
    check(
        r#"
        g := graph([[1,0]]); map([g + g, conjunctive(g, g), selective([g, g])], h -> len(edges(h))) => [4, 1, 5]
        g := graph([[2,1], [1,0]]); [is_isomorphic(at(g, 1), at(g, 1)), is_isomorphic(at(g, 1), at(g, 2))] => [true, false]
        is_isomorphic(cycle_graph(6), undirected([[0,1], [1,2], [2,0], [3,4], [4,5], [5,3]])) => false
        with_root(graph([[1,0]]), 2) => graph([[2,1],[2,0],[1,0]])
        S := coin_system(b -> [[a] for a in 0..b - 1]); [grundy(coins(S, [b])) for b in [0, 5, 40]] => [0, 5, 40]
        coin_system(b -> [[]], 2) => coin_system([[0],[1]])
        coins(coin_system(b -> [[b + 1]]), [0]) => error: the stratum of coin 0 turns 1, which is higher (at column 7)
        [grundy(coins(coin_system(s), [ω + 2])) for s in ["twins", "turning_turtles", "mock_turtles", "ruler"]] => [omega+2, omega+2, omega+5, 1]
        S := coin_system("twins"); grundy(coins(tartan(S, S), [[ω, ω²]])) => 2
        [m.move for m in best_moves(coins(coin_system("turning_turtles"), [2, ω]), L)] => ["turn 2 omega"]
        coins(coin_system("grunt"), [ω]) => error: no law is known for this system, so its coins can't be at infinite ordinals (at column 29)
        nim_roots([omega, 0, 0, 1]) => [omega^3, omega^3*2, omega^3*3]
        "#,
    );
}

#[test]
fn forcing_games_reach_past_limits() {
    check(
        r#"
        g := periodic_forcing([[],[[0]],[[0,1]],[[0,1,2]]], 1); [kernel(g), is_combinatorial(g), grundy(at(g, 10^18))] => [[onward(0,4), onward(2,4), onward(3,4)], true, 0]
        g := periodic_forcing([[onward(0)], [[onward(0)]]], 0, periodic_forcing([[], [0]], 1)); [can_force(g, ω, [7]), can_force(g, ω + 1, [onward(0, 2), onward(1, 2)]), can_force(g, ω + 1, [onward(1)])] => [true, true, false]
        g := periodic_forcing([[onward(0)], [[onward(0)]]], 0, periodic_forcing([[], [0]], 1)); c := continued_conjunctive([at(g, ω), at(g, ω + 1)]); [strategy(c), strategy(c, [nothing, 7])[0]] => [[nothing, [onward(0,1)]], [onward(8,2)]]
        g := periodic_forcing([[onward(0)], [[onward(0)]]], 0, periodic_forcing([[], [0]], 1)); strategy(continued_conjunctive([at(g, ω), at(g, ω + 1)]), [nothing, ω]) => error: the turn in part 1 can't end there (at column 98)
        g := forcing([[], [0], [[0,1]], [2, 1]]); [value(at(g, 3) + *), outcome(at(g, 1) + ^), remoteness(at(g, 3))] => [*3, N, 3]
        [suspense(nim([ω,1])), remoteness(nim([ω,ω])), remoteness(nim([ω,1])), remoteness(nim([ω*2,ω*2+1]))] => [3, omega, 3, omega*2+1]
        [suspense(heap(subtraction([1,2]), 3*10^12)), remoteness(heap(subtraction([1,2]), 3*10^12))] => [2000000000000, 2000000000000]
        "#,
    );
}

#[test]
fn switches_tinies_and_uptimals_are_decided_past_the_census() {
    check(
        r#"
        map([+-4, +-(10 ^ 30), {4|-7/4}, {1/(2 ^ 40)|0}, +-5/2, {10 ^ 30|0}], is_decomposable) => [false, false, false, false, true, true]
        map([Tiny(1/4), Miny(3/(2 ^ 40)), Tiny(5/4), Miny(10 ^ 30)], is_decomposable) => [false, false, true, true]
        map([^<4>, v<60>, ^[40]*], is_decomposable) => [false, false, false]
        [decompositions(+-4), strong_decompositions(Tiny(1/512))] => [[], []]
        "#,
    );
}
