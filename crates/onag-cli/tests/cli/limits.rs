//! Limits end a job with status 3, and leave a session usable.

use crate::{json_lines, onag, piped};

#[test]
fn memory() {
    for job in [
        "value(domineering(8,8))",
        "len(1..9000000)",
        "f(n) := f(n + 1); f(0)",
        "f(n) := n; for n in 1..10^12 do f(n) end",
        "moves(wythoff(10^9, 10^9), L)",
        "edges(complete_graph(1414))",
        "path_graph(10^6)",
        "ordinal_pow(omega + 1, 1000000)",
    ] {
        onag(&["eval", job, "--max-memory", "8M"]).fails(3, "the memory limit of 8.00 MiB");
    }
}

/// The process has no room to pass the limit by much, and one that did would not read its next line.
#[cfg(target_os = "linux")]
#[test]
fn memory_is_kept_to_and_given_back() {
    let jobs = [
        "moves(wythoff(10^9, 10^9), L)",
        "edges(complete_graph(1414))",
        "vertices(path_graph(10^6))",
        "ordinal_pow(omega + 1, 1000000)",
        "sum([omega^(k^3) for k in 1..900]) * sum([omega^(1/k) for k in 1..900])",
        "[[n, n] for n in 1..10^6]",
        "'\"[$(yes 1, | head -900000 | tr -d '\\n')]\"'",
    ];
    let script =
        format!("printf '%s\\n' '{}' 1+1 | $0 eval --lines --max-memory 20M", jobs.join("' '"));
    let run = confined("-d 100000", &script);
    let lines: Vec<_> = run.out.lines().collect();
    assert_eq!((run.status, &lines[jobs.len()..]), (3, &["2"][..]), "{}", run.err);
    assert!(
        lines[..jobs.len()].iter().all(|line| line.contains("limit of 20.00 MiB")),
        "{lines:?}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn the_system_has_the_last_word_on_memory() {
    let job = "$0 --threads 1 eval 'len([[n, n] for n in 1..3000000])'";
    // 264 MiB, of which 64 are set aside.
    confined("-v 270336", job).fails(3, "the memory limit of 150.00 MiB");
    let run = confined("-v 270336", &format!("{job} --max-memory 8G"));
    assert!(run.err.contains("175.00 MiB"), "{}", run.err);
    run.fails(3, "cgroup or ulimit allows no more");
    assert_eq!(confined("-d 60000", "$0 eval 'len(1..300000)'").done(), "300000\n");
    let threads = "$0 --threads 64 refute 'g + h == h + g' --over 'born_by(2)'";
    assert!(confined("-v 90000", threads).done().contains("holds"));
}

/// Runs a shell's script, in which `$0` is onag, under a `ulimit`.
#[cfg(target_os = "linux")]
fn confined(ulimit: &str, script: &str) -> crate::Run {
    let script = format!("ulimit {ulimit}; {script}");
    let mut shell = std::process::Command::new("bash");
    crate::finished(shell.args(["-c", &script, env!("CARGO_BIN_EXE_onag")]).output().unwrap())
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
