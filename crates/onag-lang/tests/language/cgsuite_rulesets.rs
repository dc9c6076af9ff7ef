//! The rulesets that CGSuite has, each against another way to the same game.

use crate::check;

#[test]
fn general_rulesets_hold_their_special_cases() {
    check(
        r#"
        S := ["T.TF.F", "TT..F", ".TF.TF."]; map(S, s -> gen_toads_and_frogs()(s)) == map(S, toads_and_frogs) => true
        gen_toads_and_frogs(1, 1, 0)("t.t...f") == elephants_and_rhinos("T.T...F") => true
        gen_toads_and_frogs(-1)("TT.FF") == backsliding_toads_and_frogs("TT.FF") => true
        [m.move for m in moves(gen_toads_and_frogs(2, 2, 2, true)("TTF...."), L)] => ["1 to 4", "2 to 4"]
        B := "LR.R|.LR.|R..L"; [gen_clobber()(B), gen_clobber("orthogonal", 3)(B), gen_clobber("orthogonal, diagonal", 3)(B), gen_clobber("orthogonal, diagonal")(B)] == [clobber(B), rooks(B), queens(B), kings(B)] => true
        all(0..6, n -> gen_wythoff(k -> k + 1)(n, 5) == wythoff(n, 5) and take_away(2)(9, n) == fibonacci_nim(9, 2 * n)) => true
        all(0..6, n -> gen_mem((last, k) -> k >= last)(9, n) == mem(9, n)) => true
        all(1..9, n -> game.heap.MaundyCake(6, n) == maundy_cake(6, n) and gen_cutcake(octal("4.0"), octal("4.0"))(5, n) == cutcake(5, n)) => true
        all(0..9, n -> game.heap.PartizanSubtraction([1, 3], [2])(n) == partizan_subtraction([1, 3], [2], n)) => true
        all(1..5, n -> direct_product(spawning("1+C"), spawning("2"))(4, n) == coins(tartan(coin_system("ruler"), coin_system("twins")), [[3, n - 1]])) => true
        nim_values(spawning("4FS"), 30) == [grundy(coins(coin_system("grunt"), [n])) for n in 0..29] => true
        nim_values(spawning("1,2,3"), 12) == nim_values(spawning("mock turtles"), 12) => true
        splittles([2], true) => take_and_break("0.70[7]")
        "#,
    );
}

#[test]
fn positions_read_back() {
    check(
        r#"
        gen_clobber("diagonal")("xo") => gen_clobber("diagonal", 1)("LR")
        own_left_options(take_away(1)(5, 1)) => [take_away(1)(4, 1)]
        own_left_options(game.heap.Eatcake(1, 3))[1] => (gen_cutcake(octal("0.7"), octal("0.7"), false)(1, 1) + gen_cutcake(octal("0.7"), octal("0.7"), false)(1, 1))
        gen_wythoff(k -> k + 2)((1, 2)) => gen_wythoff(k -> k + 2)(1, 2)
        game.heap.Spawning("3e")(5) => coins(coin_system("3E"), [4])
        W := game.heap.Wythoff; [W, W((1, 2))] => [game.heap.Wythoff, wythoff(1,2)]
        "#,
    );
}

#[test]
fn a_ruleset_keeps_the_function_that_it_was_given() {
    check(
        r#"
        r := 1; f(last, k) := k <= r; g(n) := grundy(gen_mem(f)(n, 0)); a := g(2); r := 2; [a, g(2)] => [0, 2]
        options := 1; heap := 2; octal := 3; wythoff := 4; [game.heap.Kayles(3).NimValue, game.heap.Wythoff(1, 2).NimValue] => [3, 0]
        "#,
    );
}

#[test]
fn a_spelling_has_cgsuites_meaning() {
    check(
        r#"
        game.grid.FoxAndGeese([(2, 2)], (2, 4)).GameValue => off
        game.heap.FibonacciNim(10, 2).Options.Size => 4
        game.graph.Col("L").CanonicalForm => -1
        [game.graph.Hackenbush("lr").CanonicalForm, game.graph.Hackenbush("BR").CanonicalForm] => [1/2, 1/2]
        [game.graph.Hackenbush("L").CanonicalForm, game.graph.Hackenbush("R").CanonicalForm] => [0, 0]
        game.graph.Snort(path_graph(3), [0]).CanonicalForm => {2|-1}
        game.heap.Subtraction([2], true) => all_but([2])
        game.heap.Nim([3, 4]) => nim([3,4])
        Grid.Empty(2, 3) => "...|..."
        graph_text(":A-R-:A; L")[0] => ".RL"
        graph_text("(l)l") => error: a branch ends at its `)` (at column 16)
        graph_text("L:A-R:A") => error: this vertex has the other tint already (at column 17)
        "#,
    );
}

#[test]
fn cgscript_gets_our_spelling() {
    for (script, advice) in [
        ("def f(n) := n + 1;", "`f(n) := …`"),
        ("def f(n) begin n end", "`f(n) := …`"),
        ("for n from 1 to 5 do n end", "`for n in 1..5 do"),
        ("[n for n from 1 to 5]", "for n in 1..5"),
        ("[n for n in 1..5 where n > 2]", "if n != 3"),
        ("listof(n for n from 1 to 5)", "for n in 1..5"),
        ("tableof([n] for n from 1 to 5)", "`table("),
        ("{1|0} Cool 1", "`cool(G, H)`"),
        ("3 NimSum 5", "`nim_add(G, H)`"),
        ("class Toppling(row) extends Game", "`position(options, state)`"),
    ] {
        let error = crate::session().eval(script).unwrap_err();
        assert!(error.advice().is_some_and(|given| given.contains(advice)), "{script}: {error:?}");
    }
}

#[test]
fn the_help_knows_cgsuites_names() {
    for (name, ours) in [
        ("G.AtomicWeight", "atomic_weight("),
        ("NimValueSequence", "nim_values("),
        ("Kayles", r#"octal("0.77")"#),
        ("game.grid.FoxAndGeese", "gen_fox_and_geese(8, 1)"),
        ("game.grid.Rooks", "rooks("),
        ("fox_and_geese", "fox_and_geese(board"),
    ] {
        assert!(onag_lang::help(Some(name)).unwrap().contains(ours), "{name}");
    }
}
