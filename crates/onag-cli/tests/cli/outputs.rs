//! No output costs the user an input, another output, or the last whole file.

use std::fs::{self, File};

use crate::{Folder, finished};

const INPUTS: [(&str, &str); 5] = [
    ("b.txt", "..\n..\n"),
    ("g.dot", "digraph { a -> b [label=mine] }"),
    ("s.onag", r#"save(1, "s.onag")"#),
    ("lib.onag", "k := octal(\"0.77\")"),
    ("empty", ""),
];

#[test]
fn an_input_is_not_replaced_under_any_name() {
    let folder = Folder::with(&INPUTS);
    fs::hard_link(folder.path("b.txt"), folder.path("hard")).unwrap();
    let board = r#"domineering(read("b.txt"))"#;
    for args in [
        &["show", r#"read_graph("g.dot")"#, "--dot", "g.dot"][..],
        &["graph", "g.dot", "--tikz", "./g.dot"],
        &["show", board, "--svg", "hard"],
        &["hasse", &format!("[value({board})]"), "--svg", "b.txt"],
        &["save", board, "b.txt"],
        &["eval", board, r#"save(1, "b.txt")"#],
        &["run", "s.onag"],
        &["heap", r#"import "lib.onag"; k"#, "--svg", "lib.onag"],
        &["sweep", "--from", "empty", "-o", "empty"],
    ] {
        folder.onag(args).fails(1, "also reads it");
    }
    let mut piped = folder.command(&["graph", "-", "--dot", "g.dot"]);
    piped.stdin(File::open(folder.path("g.dot")).unwrap());
    finished(piped.output().unwrap()).fails(1, "also reads it");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("b.txt", folder.path("soft")).unwrap();
        folder.onag(&["save", board, "soft"]).fails(1, "also reads it");
    }
    for (name, text) in INPUTS {
        assert_eq!(folder.read(name), text);
    }
}

#[test]
fn only_saved_values_replace_saved_values_that_were_read() {
    let folder = Folder::with(&[]);
    folder.onag(&["save", "1", "x"]).done();
    folder.onag(&["save", r#"load("x") + 1"#, "x"]).done();
    folder.onag(&["show", r#"load("x")"#, "--svg", "x"]).fails(1, "also reads it");
    assert_eq!(folder.onag(&["load", "x"]).done(), "2\n");
}

#[test]
fn two_outputs_do_not_share_a_file() {
    let folder = Folder::with(&[]);
    for args in [
        &["show", "+-1", "--svg", "a", "--tikz", "./a"][..],
        &["show", r#"save(1, "b"); +-1"#, "--svg", "b"],
        &["heap", "0.77", "--checkpoint", "c", "--svg", "c"],
        &["sweep", "[1]", "--let", r#"save(1, "t")"#, "-o", "t"],
        &["sweep", "[1]", "--let", r#"save(1, "t.resume")"#, "-o", "t"],
    ] {
        folder.onag(args).fails(1, "another output");
    }
    folder.onag(&["heap", "0.77", "--checkpoint", "c"]).done();
    let mut shown = folder.command(&["show", "+-1", "--svg", "d"]);
    shown.stdout(File::create(folder.path("d")).unwrap());
    finished(shown.output().unwrap()).fails(1, "another output");
    folder.onag(&["sweep", r#"[read("t")]"#, "-o", "t"]).fails(1, "writes its table there");
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_whether_or_not_its_file_exists() {
    let folder = Folder::with(&[]);
    std::os::unix::fs::symlink("file", folder.path("link")).unwrap();
    for value in ["1", "2"] {
        folder.onag(&["save", value, "link"]).done();
        assert_eq!(folder.onag(&["load", "file"]).done().trim(), value);
    }
}

#[test]
fn a_read_only_file_stays() {
    let folder = Folder::with(&[("a", "mine")]);
    let mut permissions = fs::metadata(folder.path("a")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("a"), permissions).unwrap();
    folder.onag(&["show", "1", "--svg", "a"]).fails(1, "read-only");
    assert_eq!(folder.read("a"), "mine");
}

#[cfg(unix)]
#[test]
fn a_write_that_is_cut_short_leaves_the_old_file_and_no_bare_table() {
    let folder = Folder::with(&[("old", "whole")]);
    for words in [
        "show +-1 --svg old",
        "show +-1 --tikz old",
        "show 'graph(nim(3))' --dot old",
        "heap 0.77 --svg old",
        "save 1 old",
        "sweep [1] -o table",
    ] {
        let script = format!("ulimit -f 0; exec \"$0\" {words}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_onag")]).current_dir(&folder.0);
        assert!(!shell.output().unwrap().status.success(), "{words}");
        assert!(folder.read("old") == "whole" && !folder.path("table").exists(), "{words}");
    }
}
