//! Censuses, families and decomposition.

use crate::{answer, check, session};

#[test]
fn a_family_is_a_list_to_all_but_loops() {
    check(
        r####"
        xs := born_by(1); [xs[3], len(xs + xs), {xs|}] => [*, 8, 2]
        f(n) := born_by(n); [f(0), map([0], born_by), 0.born_by] => [[0], [[0]], [0]]
        [g for g in (if true then born_by(1) else []) if g > 0] => [1]
        all_strings(text, "ab", 2) => ["a", "b", "aa", "ab", "ba", "bb"]
        all_boards(text, 1, 3) => ["###", ".##", "#.#", "##.", "..#", ".#.", "#..", "..."]
        len(unique(all_boards(text, 3, 4))) => 4096
        map(reachable(nim([1,2])), rank) => [0, 1, 1, 2, 2, 3]
        len(covers(born_by(2))) => 36
        xs := born_by(2); order_table(xs) == table([[g <= h for h in xs] for g in xs]) => true
        "####,
    );
    // A list of these would be refused, and the loop ends only by its error.
    let early = "n := 0; for f in forms_born_by(3, 2) do n := n + 1; 1/(5 - n) end";
    assert!(answer(&mut session(), early).contains("division by zero"));
}

#[test]
fn refusals_say_why_and_what_to_do() {
    for (input, words) in [
        ("born_by(4)", "day 3 is the limit (at column 1); sample a later day with `random_values"),
        ("len(dicotic_born_by(5))", "(at column 5); sample a later day with `random_dicotic"),
        ("forms_born_by(3)", "allow fewer options"),
        (
            "forms_born_by(3, 2)",
            "54493924 members, and a list may have at most 10000000 (at column",
        ),
        ("random_values(9, 10^9)[0]", "go through it with `for`"),
        (
            "random_values(4, 1, -1)",
            "a whole number below 2^64, but this is the number -1 (at column 21",
        ),
        (r#"all_strings(hackenbush, "B?", 2)"#, "in `hackenbush` of `?`"),
        (r#"all_strings(hackenbush, "BB", 2)"#, "all different (at column 25)"),
        (r#"all_strings(hackenbush, "BR", 64)"#, "under 2^64 strings"),
        ("all_boards(domineering, 8, 8)", "at most 63 squares"),
        ("covers([0, L])", "in item 1 of this list: expected a game"),
        ("is_decomposable({5|4||-5})", "undecided: no summand is born by day 3"),
        ("right_distance(1)", "needs a right stop of at most 0 (at column 16)"),
        ("best_number_move([1, *], L)", "in item 1 of this list: expected a number"),
    ] {
        let found = answer(&mut session(), input);
        assert!(found.starts_with("error") && found.contains(words), "{input}: {found}");
    }
}

#[test]
fn the_rules_of_play() {
    check(
        "
        value(best_number_move([15/8, -3/2, -1/4], L).result) => 0
        [best_number_move([-2, 0], L), best_nimber_move([*, *2, *3])] => [nothing, nothing]
        best_nimber_move([*7, *5, *9]).component => 2
        [star_system_winner(^^, v), star_system_winner(^, v)] => [L, nothing]
        [optimal_options(*2, R), optimal_options(vv, L)] => [[], [v*]]
        ",
    );
}
