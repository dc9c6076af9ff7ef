//! Games defined by an options function.

use onag::Engine;
use onag_lang::{ErrorKind, Session};

use crate::{answer, check, session};

#[test]
fn they_agree_with_built_in_games_and_with_plain_recursion() {
    check(
        r#"
        k(n) := [apart(a, n - t - a) for t in [1, 2] if t <= n for a in 0..n - t]; [grundy(position(k, n)) for n in 0..29] == grundy_values(octal("0.77"), 30) => true
        w(x) := [[x[0] - k, x[1]] for k in 1..x[0]] + [[x[0], x[1] - k] for k in 1..x[1]] + [[x[0] - k, x[1] - k] for k in 1..min(x)]; all([identical(position(w, [a, b]), wythoff(a, b)) for a in 0..4 for b in 0..4]) => true
        s(n, who) := [n - k for k in (if who == L then [1, 4] else [2, 3]) if k <= n]; g(n) := {map(s(n, L), g)|map(s(n, R), g)}; all([position(s, n) == g(n) and -position(s, n) == -g(n) for n in 0..20]) => true
        f(n) := if n > 0 then [n - 1] else []; [grundy(position(f, 100001)), remoteness(position(f, 7))] => [1, 7]
        f(n) := [k for k in 0..n - 1 if outcome(position(f, k)) == P]; grundy(position(f, 9)) => 1
        "#,
    );
}

#[test]
fn positions_and_moves_read_back() {
    check(
        r#"
        f(n) := 0..n - 1; best_moves(position(f, apart(1, 3)), L) => [move(0, "to apart(1, 1)", position(f, apart(1, 1)))]
        position(x -> [], [1/2, "a", [true, L]]) + * => position(x -> [], [1/2, "a", [true, L]]) + *
        g(k) := position(n -> [n - k], 3); g(1) => position(<function (n)>, 3)
        "#,
    );
}

#[test]
fn a_position_keeps_the_rules_that_it_was_made_with() {
    let mut session = session();
    let rules = "most := 2; takes(n) := 1..min([n, most]); f(n) := [n - k for k in takes(n)]";
    session.eval(&format!("{rules}; g(n) := grundy(position(f, n)); p := position(f, 7)")).unwrap();
    assert_eq!(answer(&mut session, "[grundy(p), g(7)]"), "[1, 1]");
    assert_eq!(answer(&mut session, "most := 3; [grundy(p), g(7)]"), "[1, 3]");
    session.replace_engine(Engine::new()).unwrap();
    assert_eq!(answer(&mut session, "[grundy(p), g(7)]"), "[1, 3]");
}

#[test]
fn positions_with_the_same_rules_share_a_table() {
    let mut session = session();
    session.eval("f(n) := [n - k for k in 1..min([n, 3])]").unwrap();
    session.eval("for n in 1..200 do k := n; grundy(position(f, n)) end").unwrap();
    assert_eq!(session.engine().progress().positions, 201);
}

#[test]
fn faults_keep_their_place() {
    check(
        r#"
        f(n) := [n - 1 + 0 / (n - 2)]; value(position(f, 5)) => error: in the options of `2`: division by zero (at column 22)
        f(n) := [hackenbush("BBBB?")]; cool(position(f, 5), "") == 0 => error: in the options of `5`: `?` is not a piece; use B or L for Left's, R for Right's, and G or E for either's (at column 26)
        f(n) := n; moves(position(f, 5), L) => error: in the options of `5`: expected a list of options, but this is the number 5 (at column 1)
        f(n) := [*]; form(position(f, 5)) => error: in the options of `5`: expected a state, made of rational numbers, text, lists and graphs, but this is a game (at column 1); write `known(G)` for a move to the game `G`
        position(len, 1) => error: expected a function of your own, but this is a function (at column 10)
        position((a, b, c) -> [], 1) => error: an options function takes a state, and perhaps a player (at column 10)
        f(n) := [n]; outcome(position(f, 0)) => error: play can go round a cycle, so the game is not short: position(f, 0) -> position(f, 0) (at column 14); write `loopy(P)` to count endless play as a draw
        f(n) := [grundy(position(f, n))]; grundy(position(f, 0)) => error: a game's moves may depend on searches of other positions at most 32 deep (at column 17)
        "#,
    );
    let cycle = answer(&mut session(), "value(position(n -> [(n + 1) % 50], 0))");
    assert!(cycle.contains("play can go round a cycle"), "{cycle}");
    let mut small = Session::new(Engine::builder().max_memory(8 << 20).build());
    let endless = small.eval("value(position(n -> [n + 1], 0))").unwrap_err();
    assert_eq!(endless.kind(), ErrorKind::Memory);
}

#[test]
fn states_are_taken_apart_and_put_together() {
    check(
        r#"
        xs := [5, 6, 7, 8]; [xs[1..], xs[..1], xs[2..1], xs[4..]] => [[6, 7, 8], [5, 6], [], []]
        s := "L∗R."; [s[1], s[1..2], reverse(s), [c for c in s][2], len(s)] => ["∗", "∗R", ".R∗L", "R", 4]
        [2 in [1, 2], [1] not in [[1]], "R." in "LR.", "" in "", "L" in [L]] => [true, false, true, true, false]
        (a, (b, c)) := (1, (2, 3)); (a, b) := (b, a); [a, b, c] => [2, 1, 3]
        f((a, b), k) := a * b + k; [f(p, 1) for p in [(2, 3)]] + [a - b for (a, b) in [(5, 1)]] => [7, 4]
        [subsets([1, 2]), partitions(4), divisors(12), bits(10), gcd(-4, 6)] => [[[], [1], [2], [1, 2]], [[4], [3, 1], [2, 2], [2, 1, 1], [1, 1, 1, 1]], [1, 2, 3, 4, 6, 12], [1, 3], 2]
        [bit_and(-1, 2^70), bit_or(2^70, 1) - 2^70, bit_xor(-2, 1)] => [1180591620717411303424, 1, -1]
        (a, b) := [1, 2, 3] => error: `(a, b)` needs a list of length 2, but meets a list of length 3 (at column 1)
        [1, 2][1..2] => error: there is no such item in a list of length 2 (at column 11); lists count from 0
        replace("ab", 1, "cd") => error: there is no such character in a text of length 2 (at column 18); texts count from 0
        subsets(1..100) => error: a list may have at most 10000000 items, counting those of lists in it (at column 1)
        partitions(1000) => error: a list may have at most 10000000 items, counting those of lists in it (at column 12)
        "#,
    );
}

#[test]
fn a_move_may_lead_to_any_number_of_parts_or_to_a_known_game() {
    check(
        r#"
        f(n) := if n == 0 then [] else [n - 1, apart(n - 1, known(*n)), known(node_kayles(path_graph(n)))]; g(n) := if n == 0 then 0 else mex([g(n - 1), nim_add(g(n - 1), n), grundy(node_kayles(path_graph(n)))]); all([grundy(position(f, n)) == g(n) for n in 0..30]) => true
        f(n, who) := if n == 0 then [] else if who == L then [apart(n - 1, known(1/2))] else [known(domineering(2, n)), apart(n - 1, known(-3))]; g(n) := if n == 0 then 0 else {g(n - 1) + 1/2|domineering(2, n), g(n - 1) - 3}; all([value(position(f, n)) == g(n) and outcome(position(f, n) - 1) == outcome(g(n) - 1) and value(form(position(f, min(n, 3)))) == g(min(n, 3)) for n in 0..6]) => true
        f(x) := if x > 0 then [x - 1/3, x - 1] else []; [grundy(position(f, 5)), grundy(position(n -> if n > 2^70 then [n - 1, n - 2] else [], 2^70 + 5))] => [1, 2]
        f(g) := [delete_vertices(g, [x] + neighbours(g, x)) for x in vertices(g)]; grundy(position(f, cycle_graph(9))) == grundy(node_kayles(cycle_graph(9))) => true
        f((a, b), who) := [known(a - b)]; [value(position(f, (3, 1))), value(position(f, (0, 2^40 + 1))), outcome(position(f, (2^70, 1)) - 2^70)] => [2*, -1099511627777*, R]
        f(n) := (o := [named(0, k) for k in 1..n]; 0..nim_mul(len(unique(o)), 1) - 1); grundy(position(f, 4)) => 4
        grundy(position(n -> [known(1)], 0)) => error: in the options of `0`: `1` is not impartial, as this game is (at column 17); give the options function a second parameter, the player
        "#,
    );
}

#[test]
fn a_standard_form_shrinks_the_search() {
    let nim = "f(h) := [replace(h, i, k) for i in 0..len(h) - 1 for k in 0..h[i] - 1]";
    for (standard, positions) in [("nothing", 4 * 4 * 4), ("sort", 20)] {
        let mut session = session();
        let value = format!("{nim}; grundy(position(f, [3, 3, 3], {standard}))");
        assert_eq!(answer(&mut session, &value), "3");
        // A table that is about to grow may forget an entry.
        assert!((positions..positions + 5).contains(&session.engine().progress().positions));
    }
}

/// The laws are Moore's, Whinihan's, Lengyel's, and those of *Winning Ways*.
#[test]
fn the_library_obeys_the_laws_of_its_games() {
    check(
        r#"
        all([(outcome(moore_nim([a, b, c, 5], k)) == P) == all([len([h for h in [a, b, c, 5] if d in bits(h)]) % (k + 1) == 0 for d in 0..2]) for k in 1..3 for a in 0..6 for b in 0..a for c in 0..b]) => true
        [n for n in 2..150 if outcome(fibonacci_nim(n, n - 1)) == P] => [2, 3, 5, 8, 13, 21, 34, 55, 89, 144]
        all([grundy(euclid(a, b)) == floor(abs(a/b - b/a)) for a in 1..30 for b in 1..30]) => true
        [value(maundy_cake(1, n)) for n in [1, 2, 4, 6, 8, 12, 18]] + [value(maundy_cake(4, 6)), value(maundy_cake(9, 1))] => [0, 1, 3, 4, 7, 10, 13, 0, -4]
        all([(outcome(chomp([a, b])) == P) == (a == b + 1) for a in 1..9 for b in 1..a]) => true
        best_move(chomp([4, 4]), L) => move(0, "eat row 1 column 3", chomp([4, 3]))
        chomp([1, 2]) => error: `no row is longer than the one above` does not hold (at column 1); for example, `grundy(chomp([3, 3, 3]))`
        "#,
    );
}

#[test]
fn compiled_code_gives_way_to_the_evaluator_and_says_so() {
    for (script, result, report) in [
        ("f(n) := 0..n - 1; grundy(position(f, 9))", "9", "bytecode"),
        (
            "f(n) := [k for k in 0..n - 1 if nim_mul(k, 1) < M]; M := 6 - 1; grundy(position(f, 9))",
            "5",
            "bytecode, but for `nim_mul(k, 1) < M` at line 1, column 33",
        ),
        (
            "f(n) := [k for k in 0..n - 1 if n ^ 30 > 0]; grundy(position(f, 9))",
            "9",
            "bytecode; 5 calls were evaluated, the first for `n ^ 30` at line 1, column 33",
        ),
        (
            "d(k) := if k == 0 then 0 else 1 + d(k - 1); f(n) := 0..d(50000) + n - 50001; grundy(position(f, 1))",
            "1",
            "bytecode; 2 calls were evaluated, the first for `d(k - 1)` at line 1, column 35",
        ),
    ] {
        let mut session = session();
        assert_eq!(answer(&mut session, script), result);
        assert_eq!(session.compilations(), [("f".to_string(), report.to_string())]);
    }
}

#[test]
fn helpers_are_neither_inlined_nor_called_without_end() {
    let deep = (1..16).map(|n| format!("f{n}(x) := {}x)))); ", format!("f{}(", n - 1).repeat(4)));
    let game = "g(n) := [f15(k) for k in 0..n - 1]; grundy(position(g, 3))";
    assert_eq!(
        answer(&mut session(), &format!("f0(x) := x; {}{game}", String::from_iter(deep))),
        "3"
    );
    let primes = "is_prime(k) := k > 1 and all([k % d != 0 for d in 2..k - 1])";
    let game = "f(n) := [n - p for p in 1..n if is_prime(p)]";
    let zeros = "[n for n in 0..2500 if grundy(position(f, n)) == 0][..6]";
    assert_eq!(
        answer(&mut session(), &format!("{primes}; {game}; {zeros}")),
        "[0, 1, 9, 10, 25, 34, 35]"
    );
}
