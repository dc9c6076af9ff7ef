//! Censuses, families, decomposition and `refute`.

use onag::Engine;
use onag_lang::{Session, Verdict};

use crate::{answer, check, check_with, session};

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
        ("is_decomposable(+-4)", "undecided: no summand is born by day 3"),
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

/// Returns the counterexample with the cases before it, or how else the trial ended.
fn trial(threads: usize, claim: &str, families: &[&str]) -> String {
    let mut session = Session::new(Engine::builder().threads(threads).build());
    let trial = match session.refute(claim, families) {
        Ok(trial) => trial,
        Err(error) => return format!("error: {}", error.message()),
    };
    match trial.verdict {
        Verdict::Holds => format!("all {}", trial.held),
        Verdict::Refuted(case) => {
            let texts: Vec<_> = case.iter().map(|member| session.text(member).unwrap()).collect();
            format!("{} after {}", texts.join(", "), trial.held)
        }
        Verdict::Stopped(error, _) => format!("stopped after {}: {error}", trial.held),
        other => panic!("{other:?}"),
    }
}

/// Checks lines `claim over family over … => result`, on one thread and on several.
#[track_caller]
fn check_trials(table: &str) {
    for threads in [1, 5] {
        check_with(table, |input| {
            let parts: Vec<&str> = input.split(" over ").collect();
            trial(threads, parts[0], &parts[1..])
        });
    }
}

#[test]
fn the_first_counterexample_is_the_same_on_any_threads() {
    check_trials(
        r#"
        g + h == h + g over born_by(2) => all 484
        g <= h or h <= g over born_by(3) => 0, * after 9
        is_number over born_by(3) => * after 3
        (second, first) -> second <= first over [1, 2] => 2, 1 after 2
        s := n * n; s % 1000 != 1 or n < 2 over 0..100000 => 249 after 249
        n + x != 13 over 0..3 over [10, 20] => 3, 10 after 6
        f(n) := if n == 0 then 0 else f(n - 1) + n; f(k) < 5000 over 0..200 => 100 after 100
        all([g >= x for x in [-1, -2]]) over born_by(1) => all 4
        formal_birthday(f) < 2 over forms_born_by(4, 1) => form(2) after 4
        not is_hot(p) over all_boards(domineering, 2, 3) => domineering("..#|..#") after 44
        n < 3 or (if n == 3 then false else while true do end) over 0..99 => 3 after 3
        "#,
    );
}

#[test]
fn a_random_counterexample_is_simplified() {
    check_trials(
        "
        birthday(g) < 1 or not is_dicotic(g) over random_dicotic(7, 100) => * after 0
        formal_birthday(f) < 0 over random_forms(6, 10^18) => form(0) after 0
        ",
    );
}

#[test]
fn a_faulty_trial_says_where() {
    check_trials(
        "
        1/(n - 70) != 0 over 0..999 => stopped after 70: division by zero (at column 3)
        g + 1 over born_by(1) => stopped after 0: expected true or false, but this is the number 1 (at column 1)
        is_numbr(g) over born_by(1) => stopped after 0: unknown name `is_numbr` (at column 1); did you mean `is_number`?
        1 > 0 over born_by(1) => error: this claim has no variables
        g > 0 over 3 => error: expected a list, but this is the number 3
        g > 0 over [] => error: a family is empty, so nothing can be tried
        g > h over [0] over [0] over [0] => error: there are 3 families for the variables g, h
        a + b > c over random_values(1, 10^7) => error: there are 2^64 or more cases, which is past the limit
        ",
    );
}

#[test]
fn the_rules_of_play_give_best_moves() {
    let numbers = "
        options(n) := if z == L then left_options(n) else right_options(n)
        after := [o + y for o in options(x)] + [x + o for o in options(y)]
        m := best_number_move([x, y], z)
        cost := 1/max(denominator(x), denominator(y))
        if after == [] then m == nothing else (
            best := if z == L then max(after) else min(after);
            m.result == best and abs(best - x - y) == cost)";
    let eighths = "[n/8 for n in -12..12]";
    assert_eq!(trial(2, numbers, &[eighths, eighths, "[L, R]"]), "all 1250");
    let nimbers = "
        m := best_nimber_move([*a, *b, *c])
        if *a + *b + *c == 0 then m == nothing else (
            m.result == 0 and grundy(components(m.result)[m.component]) < [a, b, c][m.component])";
    assert_eq!(trial(2, nimbers, &["0..7"]), "all 512");
    check_trials(
        "
        not is_star_system(g, h) or star_system_winner(g, h) != R or g + h + *k <| 0 over born_by(2) over born_by(2) over 0..3 => all 1936
        not is_star_system(g, h) or star_system_winner(g, h) != L or g + h + *k |> 0 over born_by(2) over born_by(2) over 0..3 => all 1936
        right_stop(g) > 0 or (right_distance(g) == 0) == (optimal_options(g, R) == []) over born_by(3) => all 1474
        ",
    );
}

#[test]
fn a_variable_is_free_though_a_function_in_the_claim_binds_its_name() {
    for claim in ["all(left_options(g), g -> g <| 5)", "len([g for g in right_options(g)]) < 2"] {
        let trial = session().refute(claim, &["born_by(1)"]).unwrap();
        assert_eq!((trial.variables, trial.held), (vec![("g".into(), 4)], 4), "{claim}");
    }
}
