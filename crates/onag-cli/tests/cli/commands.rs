//! What each command prints, and its exit status.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::{json_lines, onag, piped, spawn};

#[test]
fn expressions_may_start_with_a_minus_and_flags_go_anywhere() {
    let expressions = ["-1/2", "-v", "-{2|1}", "--1"];
    for (before, after) in [
        (&["eval"][..], &[][..]),
        (&["--threads", "1", "eval"], &[]),
        (&["eval", "--threads=1"], &["--timeout", "1h"]),
        (&["eval", "--"], &[]),
    ] {
        assert_eq!(onag(&[before, &expressions, after].concat()).done(), "-1/2\n^\n{-1|-2}\n1\n");
    }
}

#[test]
fn bad_input_is_marked_and_ends_the_run() {
    let run = onag(&["eval", "1", "2 + oops", "3"]);
    assert_eq!(run.out, "1\n");
    assert!(run.err.contains("2 + oops\n  |     ^^^^"), "{}", run.err);
    run.fails(1, "unknown name `oops`");
    onag(&["eval", ""]).fails(1, "the expression is empty");
    onag(&["eval", "1 +"]).fails(1, "the input ends");
    onag(&["run", "no-such-script"]).fails(1, "can't read \"no-such-script\"");
    onag(&["doc", "temprature"]).fails(1, "did you mean `temperature`?");
}

#[test]
fn bad_usage() {
    onag(&["eval"]).fails(2, "required");
    onag(&["evaluate", "1"]).fails(2, "unrecognized subcommand");
    onag(&["eval", "--jsno", "1"]).fails(2, "--json");
    onag(&["eval", "--lines", "1"]).fails(2, "cannot be used with");
    onag(&["eval", "1", "--threads", "0"]).fails(2, "--threads");
    onag(&["eval", "1", "--threads", "-1"]).fails(2, "'-1'");
    onag(&["eval", "1", "--max-memory", "200"]).fails(2, "give a unit");
    onag(&["eval", "1", "--timeout", "soon"]).fails(2, "expected a time");
}

#[test]
fn lines_answers_each_line_with_one() {
    let input =
        "g := *\n\n# note\n{1|\n\"a\\nb\"\nprint(table([1, 2])); g\nfor n in [] do n end\ng";
    let run = piped(&["eval", "--lines"], input);
    let error = "error: this is never closed (at column 1); add `}`";
    let expected = ["*", error, "\"a\\nb\"", "1; 2; *", "nothing", "*"];
    assert_eq!((run.status, run.out.lines().collect::<Vec<_>>()), (1, expected.to_vec()));
    let answers = json_lines(&piped(&["eval", "--lines", "--json"], input).out);
    assert_eq!(answers.len(), expected.len());
    assert_eq!(answers[1]["error"]["column"], 1);
    assert_eq!(answers[3], json!({ "type": "game", "text": "*", "printed": ["1\n2"] }));
}

#[test]
fn lines_answers_before_the_input_ends() {
    let mut child = spawn(&["eval", "--lines"]);
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for line in ["1 + 1\n", "1 + 1\r\n", "1 + 1\r", "2\n"] {
        child.stdin.as_ref().unwrap().write_all(line.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "2");
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn every_command_speaks_json() {
    let first = |args: &[&str], input| json_lines(&piped(args, input).done()).remove(0);
    assert_eq!(first(&["eval", "--json", "1/2"], ""), json!({ "type": "number", "text": "1/2" }));
    assert_eq!(first(&["eval", "--json", "[true]"], "")["items"][0]["value"], true);
    assert_eq!(first(&["run", "--json", "-"], "print(1); 2"), json!({ "printed": "1" }));
    assert_eq!(first(&["--json"], "^ + *\nhelp\nhelp mean\nshow *")["text"], "^*");
    let shown = first(&["show", "--json", "domineering(2,3)"], "");
    assert_eq!([&shown["value"], &shown["temperature"]], ["{2|-1/2}", "5/4"]);
    for args in [&["doc"][..], &["doc", "mean"], &["doc", "--markdown"], &["completions", "zsh"]] {
        let text = onag(args).done();
        assert_eq!(first(&[args, &["--json"]].concat(), "")["text"], text.trim_end());
    }
    let errors = json_lines(&onag(&["eval", "--json", "1 +\n1/0"]).err);
    assert_eq!(
        [&errors[0]["error"]["kind"], &errors[0]["error"]["line"]],
        [&json!("input"), &json!(2)]
    );
}

#[test]
fn show_draws_odd_games_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    let [svg, tikz] = ["a.svg", "a.tex"].map(|name| folder.path().join(name).display().to_string());
    for (game, value) in [
        ("domineering(2,3)", "{2|-1/2}"),
        ("domineering(0,0)", "0"),
        ("-hackenbush(\"BR\") + toppling_dominoes(\"\") + *", "-1/2*"),
        ("*1000000", "*1000000"),
        ("{2 ^ 100|0}", "{1267650600228229401496703205376|0}"),
    ] {
        for tree in [&[][..], &["--tree", "2"]] {
            let run = onag(&[&["show", game, "--svg", &svg, "--tikz", &tikz], tree].concat());
            if game == "*1000000" && !tree.is_empty() {
                run.fails(3, "limit");
                continue;
            }
            let out = run.done();
            assert!(out.contains(&format!("Value         {value}\n")), "{out}");
            for (file, end) in [(&svg, "</svg>"), (&tikz, "\\end{tikzpicture}")] {
                assert!(std::fs::read_to_string(file).unwrap().contains(end), "{game}");
                std::fs::remove_file(file).unwrap();
            }
        }
    }
    for (other, end) in [("1/3", "Birthday      omega\n"), ("[1, *]", "[1, *]\n")] {
        assert!(onag(&["show", other]).done().ends_with(end));
        onag(&["show", other, "--svg", &svg]).fails(1, "only a short game or a position");
    }
    onag(&["show", "*", "--svg", &format!("{svg}/within")]).fails(1, "can't write");
}

#[test]
fn help_and_completions() {
    assert!(onag(&["doc"]).done().contains("Heat: mean, temperature"));
    assert!(onag(&["doc", "NimValue"]).done().starts_with("grundy(G)\n"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(onag(&["completions", shell]).done().contains("max-memory"), "{shell}");
    }
}

#[test]
fn a_summary_is_for_the_terminal_alone() {
    assert_eq!(onag(&["eval", "10^100000"]).done(), format!("1{}\n", "0".repeat(100_000)));
    #[cfg(target_os = "linux")]
    for (option, start) in [("", "<a number of "), ("--full", "1000")] {
        let command = format!("{} eval 10^100000 {option}", env!("CARGO_BIN_EXE_onag"));
        let mut script = std::process::Command::new("script");
        let shown = crate::finished(script.args(["-qc", &command, "/dev/null"]).output().unwrap());
        assert!(shown.out.starts_with(start), "{option}");
    }
}

#[test]
fn threads_do_not_change_the_output() {
    let [one, four] =
        ["1", "4"].map(|n| onag(&["show", "domineering(4,6)", "--threads", n]).done());
    assert_eq!(one, four);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = spawn(&["eval", "while true do print(1) end"]);
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn the_prompt_reads_a_pipe() {
    let run = piped(&[], "g := {1|\n0}\noops\nshow := 2\ng + g\nhelp mean\nshow g\nquit\n99");
    assert!(run.out.starts_with("1\nmean(G)\n") && !run.out.contains("99"), "{}", run.out);
    assert!(run.out.contains("Temperature   1/2\n"), "{}", run.out);
    run.fails(1, "unknown name `oops`");
}

#[test]
fn solve_and_show_play_the_game_as_it_is_written() {
    let wins = |game| onag(&["solve", game, "--first", "L"]).done();
    assert!(wins("*7 + *5 + *9").ends_with("Left wins by  [2] to *2\n"));
    assert!(onag(&["show", "*7 + *5 + *9"]).done().contains("Left wins by  [2] to *2\n"));
    assert_eq!(onag(&["show", "[3 - 1]"]).done(), "[2]\n");
    assert!(wins("{^|^}").ends_with("Left wins by  to ^\n"));
}
