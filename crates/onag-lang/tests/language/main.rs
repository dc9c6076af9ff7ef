//! The language as a user meets it, through `Session`.

mod as_written;
mod cgsuite;
mod cgsuite_rulesets;
mod compounds;
mod errors;
mod every_ruleset;
mod forms;
mod graph_games;
mod graph_rules;
mod guessing;
mod loopy;
mod misere;
mod nesting;
mod nimbers;
mod notation;
mod own_scoring;
mod papers;
mod round_trip;
mod rulesets;
mod saved;
mod search;
mod shapes;
mod statements;
mod surreals;
mod theories;
mod universes;
mod user_games;

use onag::Engine;
use onag_lang::Session;

fn session() -> Session {
    Session::new(Engine::builder().threads(1).build())
}

/// Returns what an input prints, or its error as one line.
fn answer(session: &mut Session, input: &str) -> String {
    let printed = session.eval(input).and_then(|result| session.text(&result));
    printed.unwrap_or_else(|error| format!("error: {error}"))
}

/// Returns the cases of a table whose lines are `input => expected`.
fn cases(table: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = table.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| line.split_once(" => ").expect("a case has an arrow"))
}

/// Checks each case in a session of its own, and reports all that fail. `⏎` is a line break.
#[track_caller]
fn check_with(table: &str, answer: impl Fn(&str) -> String) {
    let wrong: Vec<_> = cases(table)
        .map(|(input, expected)| (input, expected, answer(&input.replace('⏎', "\n"))))
        .filter(|(_, expected, found)| expected != found)
        .map(|(input, expected, found)| format!("{input} => {found}\n    expected {expected}"))
        .collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[track_caller]
fn check(table: &str) {
    check_with(table, |input| answer(&mut session(), input));
}
