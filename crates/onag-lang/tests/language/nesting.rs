//! Deep input, on a stack too small for recursion. Quadratic time would take minutes here.

use crate::{answer, session};

const DEPTH: usize = 100_000;

fn on_small_stack(input: String) -> String {
    let thread = std::thread::Builder::new().stack_size(256 << 10);
    thread.spawn(move || answer(&mut session(), &input)).unwrap().join().unwrap()
}

fn nested(open: &str, middle: &str, close: &str) -> String {
    on_small_stack(open.repeat(DEPTH) + middle + &close.repeat(DEPTH))
}

#[test]
fn deep_expressions_work() {
    for (open, middle, close, expected) in [
        ("{", "0", "|}", "100000"),
        ("(", "1", ")", "1"),
        ("-", "^", "", "^"),
        ("not ", "true", "", "true"),
        ("1 + ", "0", "", "100000"),
        ("1 ^ ", "1", "", "1"),
        ("abs(", "-1", ")", "1"),
        ("", "1", ".Mean", "1"),
        ("x := ", "1", "", "1"),
        ("if true then ", "1", " else 2", "1"),
        ("if false then 1 else ", "2", "", "2"),
        ("for i in [1] do ", "1", " end", "nothing"),
        ("x -> ", "1", "", "<function (x)>"),
        ("(x -> ", "x", ")(1)", "1"),
    ] {
        assert_eq!(nested(open, middle, close), expected, "{open}{middle}{close}");
    }
}

#[test]
fn a_deep_value_is_made_and_summarised() {
    let summary = nested("{1|", "0", "}");
    assert!(summary.starts_with("<a value with 1000"), "{summary}");
}

#[test]
fn deep_recursion_works() {
    let input = format!("f(n) := if n == 0 then 0 else {{f(n-1)|}}; f({DEPTH})");
    assert_eq!(on_small_stack(input), DEPTH.to_string());
}

#[test]
fn the_deepest_list_can_be_walked() {
    let list = "[".repeat(200) + "*" + &"]".repeat(200);
    let input =
        format!("a := {list}; b := {list}; f(x) := x; if a <= b and a == b then f(unique(a))");
    assert_eq!(on_small_stack(input), list);
}

#[test]
fn what_is_too_deep_is_refused_by_a_stated_limit() {
    for (answer, limit) in [
        (nested("[", "1", "]"), "lists and functions may hold each other at most 200 deep"),
        (nested("{", "", ""), "this is never closed"),
        (on_small_stack("(".repeat(1_000_001)), "an expression may nest at most 1000000 deep"),
        (on_small_stack("9".repeat(1_400_000)), "a number may have at most 4194304 bits"),
    ] {
        assert!(answer.starts_with(&format!("error: {limit}")), "{answer}");
    }
}
