//! Games of one's own that keep a score or declare a winner, as functions and as rule files.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::{answer, check, session};

fn rules(file: &str) -> String {
    let path = format!("{}/../../examples/scoring-rules/{file}.rules", env!("CARGO_MANIFEST_DIR"));
    format!("rules({:?})", std::fs::read_to_string(path).unwrap())
}

/// Checks that each of some seeded claims is true.
fn holds(definitions: &str, claims: impl Strategy<Value = String>) {
    let config = Config { cases: 60, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let result = runner.run(&claims, |claim| {
        prop_assert_eq!(answer(&mut session(), &format!("{definitions}; {claim}")), "true");
        Ok(())
    });
    result.unwrap();
}

/// Plain minimax, by the moves that a user is shown.
const MINIMAX: &str = "
    best(p, who) := (rows := scoring_moves(p, who);
      if len(rows) == 0 then (if who == L then left_score(p) else right_score(p))
      else (if who == L then max else min)([best(row[3], row[2]) for row in rows]))";

#[test]
fn a_function_scores_as_plain_recursion_does() {
    // A move takes a coin from either end, an even coin earns another move, and Left gets the last.
    let game = "
        after(rest, coin) := if coin % 2 == 0 then again(gain(rest, coin)) else gain(rest, coin)
        f(row, who) := if len(row) == 1 then game_over(row[0])
          else [after(row[1..], row[0]), named(after(row[..len(row) - 2], row[len(row) - 1]), \"last\")]
        then_of(rest, coin, sign) := sign * coin + plain(rest, if coin % 2 == 0 then sign else -sign)
        plain(row, sign) := if len(row) == 1 then row[0] else sign * max(
          sign * then_of(row[1..], row[0], sign), sign * then_of(row[..len(row) - 2], row[len(row) - 1], sign))";
    let claim = |row: Vec<i32>| {
        format!(
            "p := scoring_position(f, {row:?}, reverse); \
             [left_score(p), right_score(p), left_score(-p)] == [plain({row:?}, 1), plain({row:?}, -1), -plain({row:?}, -1)]"
        )
    };
    holds(
        game,
        prop::collection::vec(prop_oneof![-9..9, -9_000_000..9_000_000], 1..9).prop_map(claim),
    );
}

#[test]
fn a_function_has_the_form_of_its_tree() {
    let game = "
        scores(g, who) := sort([row[0] for row in scoring_moves(g, who)])
        same(g, h) := g == h and all([L, R], who -> scores(g, who) == scores(h, who))
        alone(row) := [i for i in 0..len(row) - 1 if row[i] != 0 and all([i - 1, i + 1], j -> j < 0 or j == len(row) or row[j] == 0)]
        without(row, gone) := [if i in gone then 0 else row[i] for i in 0..len(row) - 1]
        take(row, i) := (rest := without(row, [i - 1, i, i + 1]); last := without(rest, alone(rest));
          gain(last, sum(map(row, abs)) - sum(map(last, abs))))
        f(row, who) := [take(row, i) for i in 0..len(row) - 1 if row[i] == (if who == L then 1 else -1)]";
    let claim = |n: usize| {
        format!(
            "same(scoring(scoring_position(f, [(-1)^i for i in 0..{}])), scoring(influence(path_graph({n}), \"{}\")))",
            n - 1,
            &"LR".repeat(n)[..n]
        )
    };
    holds(game, (2..8usize).prop_map(claim));
}

#[test]
fn a_rule_file_on_graphs_is_strings_and_coins() {
    let claim = |edges: std::collections::BTreeSet<[u8; 2]>| {
        let edges = Vec::from_iter(edges.into_iter().map(|[a, b]| [a, a + b]));
        format!(
            "g := undirected({edges:?}); left_score(own(g)) == left_score(strings_and_coins(g))"
        )
    };
    let edges = prop::collection::btree_set([0..5u8, 1..3], 1..8);
    holds(&format!("own := {}", rules("strings_and_coins")), edges.prop_map(claim));
}

#[test]
fn a_rule_file_on_grids_scores_as_minimax_does() {
    let claim = |board: String| {
        format!(
            "p := own(\"{board}\"); [left_score(p), right_score(p)] == [best(p, L), best(p, R)]"
        )
    };
    let boards = "[LR.#LR]{3}\\|[LR]{3}".prop_map(claim);
    holds(&format!("{MINIMAX}; own := {}", rules("captures")), boards);
    holds(
        &format!("{MINIMAX}; own := {}", rules("tic_tac_toe")),
        "[LR.]{3}\\|[LR]{2}\\.\\|[LR.]{3}".prop_map(claim),
    );
}

#[test]
fn the_lines_of_a_rule_file_mean_what_they_say() {
    let (captures, noughts) = (rules("captures"), rules("tic_tac_toe"));
    let coins = rules("strings_and_coins");
    check(&format!(
        r#"
        c := {coins}; [left_score(c([[0, 0]])), len(scoring_moves(c([[0, 1]]), L))] => [1, 1]
        [row[..2] for row in scoring_moves({captures}("LR|R."), L)] => [["a1-b1", 0, R], ["a1-a2", 0, L]]
        t := {noughts}; [outcome(t(b)) for b in ["...|...|...", "xx.|oo.|...", "xxx|oo.|...", "x..|.x.|.o.", "o..|.o.|..o"]] => [D, N, L, L, R]
        t := {noughts}; scoring_moves(t("xxx|oo.|..."), R) => table([])
        [outcome(rules("onag rules 1\nboth: . -> #, again\nend: " + lot)(1, 3)) for lot in ["wins", "Loses", "draw"]] => [N, P, D]
        left_score(rules("ONAG RULES 1\r\nLeft: . -> #; Gain 2\r\nleft: . . -> # ., gain -5\r\nEnd: Score . = 10")(1, 2)) => 12
        rules("onag rules 1\nboth: . -> #, gain 1") => error: this needs a line `end:` for when a player has no move: `draw`, `loses`, `wins`, or `score` with the worth of any pieces, as in `score L=1 R=-1` (at column 7)
        rules("onag rules 1\nboth: . -> #, gain 1\nend: draw") => error: a game in which a move can `gain` needs `end: score` (at column 7)
        rules("onag rules 1\nboth: . -> #, gain x\nend: score") => error: expected a whole number from -1000000 to 1000000 (at column 7)
        rules("onag rules 1\nboth: . -> #\nend: score L=1") => error: `L` is no piece, and no colour of just the vertices or just the edges (at column 7)
        rules("onag rules 1\nboth: . -> #\nleft wins: . q\nend: draw") => error: `q` is not `.`, `#`, `?` or one of the `pieces:`; directions follow a comma (at column 7)
        rules("onag rules 1\nboth: . . -> # ., repeat, gain 1\nend: score") => error: a rule that repeats can't `gain`; count the pieces with `end: score L=1 R=-1` (at column 7)
        "#
    ));
}

#[test]
fn each_kind_of_game_refuses_what_belongs_to_another() {
    check(
        r#"
        value(position(n -> [gain(n - 1, 1) for k in 1..n], 2)) => error: in the options of `2`: the last move wins this game, so it has no `gain`, `again` or `game_over` (at column 16); `scoring_position` keeps a score, and `declared_position` declares a winner
        value(position(n -> [again(n - 1) for k in 1..n], 2)) => error: in the options of `2`: the last move wins this game, so it has no `gain`, `again` or `game_over` (at column 16); `scoring_position` keeps a score, and `declared_position` declares a winner
        value(position(n -> if n == 0 then game_over(P) else [n - 1], 2)) => error: in the options of `0`: expected a list of options, but this is a finished game (at column 16); `scoring_position` keeps a score, and `declared_position` declares a winner
        value(position(n -> [game_over(P)], 2)) => error: in the options of `2`: the last move wins this game, so it has no `gain`, `again` or `game_over` (at column 16); `scoring_position` keeps a score, and `declared_position` declares a winner
        left_score(scoring_position(n -> [apart(0, 0) for k in 1..n], 1)) => error: in the options of `1`: only a game that the last move wins has `apart` and `known` (at column 29)
        left_score(scoring_position(n -> game_over(L), 1)) => error: in the options of `1`: this game ends with points, and not with a winner (at column 29); use `declared_position`
        outcome(declared_position(n -> game_over(1), 1)) => error: in the options of `1`: this game ends with a winner, and not with points (at column 27); write `game_over(D)` for a draw, or use `scoring_position`
        outcome(declared_position(n -> game_over(L), 1)) => error: in the options of `1`: an impartial game has no Left or Right (at column 27); end it with `N`, `P` or `D`, or give the options function a second parameter
        declared_position(n -> [], 1) + scoring(1) => error: a game that declares a winner has no points, so it has no form, sums or order (at column 1)
        scoring(scoring_position(n -> [again(0) for k in 1..n], 1)) => error: a game in which a player may move again has no form, so it has no sums, order or mean (at column 1)
        gain(1, 1/2) => error: points are whole numbers, below 1000000000 either way (at column 9)
        "#,
    );
}

#[test]
fn long_play_is_searched_and_endless_play_is_refused() {
    check(
        r#"
        left_score(scoring_position(n -> if n == 0 then [] else [gain(n - 1, n)], 20000)) => 10000
        left_score(scoring_position(n -> [(n + 1) % 3], 0)) => error: play can go round a cycle, so the game is not short: scoring_position(n -> [(n + 1) % 3], 0) -> scoring_position(n -> [(n + 1) % 3], 1) -> scoring_position(n -> [(n + 1) % 3], 2) -> scoring_position(n -> [(n + 1) % 3], 0) (at column 1)
        scoring(scoring_position(n -> [(n + 1) % 2], 0)) => error: play can go round a cycle, so the game is not short: scoring_position(n -> [(n + 1) % 2], 0) -> scoring_position(n -> [(n + 1) % 2], 1) -> scoring_position(n -> [(n + 1) % 2], 0) (at column 1)
        left_score(scoring_position(n -> if n == 0 then [] else [again(gain(n - 1, 999999999))], 2)) => error: a score must stay below 1000000000 points either way (at column 1)
        [3 * scoring("<1|-1>") == scoring("<1|-1>"), 2 * simplest_form(*, "dicot")] => [true, simplest_form(0, "dicot")]
        "#,
    );
}
