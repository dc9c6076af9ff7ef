//! Limits end a job with status 3, and leave a session usable.

use crate::{json_lines, onag, piped};

#[test]
fn memory() {
    for job in [
        "value(domineering(8,8))",
        "len(1..9000000)",
        "f(n) := f(n + 1); f(0)",
        "f(n) := n; for n in 1..10^12 do f(n) end",
    ] {
        onag(&["eval", job, "--max-memory", "8M"]).fails(3, "the memory limit of 8.00 MiB");
    }
}

#[test]
fn time() {
    for job in ["value(domineering(8,8))", "while true do end"] {
        for command in ["eval", "show"] {
            onag(&[command, job, "--timeout", "50ms"]).fails(3, "the time limit of 50ms");
        }
    }
}

#[test]
fn size() {
    let run = onag(&["eval", "--json", "2^2^30"]);
    assert_eq!((run.status, &json_lines(&run.err)[0]["error"]["kind"]), (3, &"size".into()));
}

fn assert_second_line_fails(limit: [&str; 2], input: &str, error: &str, rest: &[&str]) {
    let run = piped(&[&["eval", "--lines"], &limit[..]].concat(), input);
    let lines: Vec<_> = run.out.lines().collect();
    assert!(lines[1].starts_with(error), "{}", run.out);
    assert_eq!((run.status, &lines[2..]), (3, rest));
}

#[test]
fn lines_go_on_with_their_definitions() {
    let input = "g := {2|1}; f(x) := x + g\nvalue(domineering(8,8))\nf(domineering(2,2)).Mean\n";
    assert_second_line_fails(["--max-memory", "8M"], input, "error: the memory limit", &["3/2"]);
    assert_second_line_fails(["--timeout", "1s"], input, "error: the time limit", &["3/2"]);
}

#[test]
fn a_definition_that_fills_the_memory_can_be_dropped() {
    let grow = "t := \"x\"; for n in 1..23 do t := t + t end; len(1..999)";
    let input = format!("g := *\n{grow}\nt := 0\nvalue(domineering(2,3)) + g\n");
    let rest = ["0", "{2*|-1/2*}"];
    assert_second_line_fails(["--max-memory", "8M"], &input, "error: the memory limit", &rest);
}

#[test]
fn a_file_that_is_too_long() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((64 << 20) + 1).unwrap();
    let path = file.path().to_str().unwrap();
    onag(&["run", path]).fails(3, "longer than the limit of 64 MiB");
    onag(&["eval", &format!("import {path:?}")]).fails(3, "longer than the limit of 64 MiB");
}
