//! The command `heap`. Its summaries and tables are in the manual's transcripts.

use std::fs;
use std::process::Child;
use std::time::Duration;

use crate::{json_lines, onag, spawn};

/// Officers to heap 999, as the first release wrote it. It must stay readable.
const VERSION_1: &[u8] = include_bytes!("../fixtures/officers-v1.checkpoint");
/// Where that file's count of heaps is, and so that of any checkpoint of Officers.
const COUNT: std::ops::Range<usize> = 28..36;

fn with_file(name: &str, test: impl FnOnce(&str)) {
    let folder = tempfile::tempdir().unwrap();
    test(folder.path().join(name).to_str().unwrap());
}

fn saved_heaps(path: &str) -> u64 {
    fs::read(path).map_or(0, |bytes| u64::from_le_bytes(bytes[COUNT].try_into().unwrap()))
}

/// Starts a run that would take many minutes, and waits until it has saved some work.
fn long_run(path: &str, heaps: u64) -> Child {
    let child =
        spawn(&["heap", "0.6", "--to", "10^9", "--checkpoint", path, "--save-every", "10ms"]);
    while saved_heaps(path) <= heaps {
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

/// Asserts that the checkpoint leads to what a fresh run does.
fn assert_resumes(path: &str) {
    let heaps = saved_heaps(path);
    let to = (heaps + 1000).to_string();
    let fresh = ["heap", "0.6", "--to", &to, "--format", "csv"];
    assert!(onag(&[&fresh[..], &["--checkpoint", path]].concat()).done() == onag(&fresh).done());
    assert_eq!(saved_heaps(path), heaps + 1001);
}

#[test]
fn a_code_may_be_any_take_and_break_code() {
    let summary = onag(&["heap", "4.[3]", "--to", "8"]).done();
    assert!(summary.contains("0 1 2 4 3 5 6 8 7") && summary.contains("no theorem"), "{summary}");
}

#[test]
fn bad_input() {
    let error = |code| json_lines(&onag(&["heap", code, "--json"]).err)[0]["error"].clone();
    assert_eq!(error("0.7%")["column"], r#"take_and_break("0.7%"#.len());
    onag(&["heap", "-0.77"]).fails(1, "expected a digit");
    onag(&["heap", "nim([3])"]).fails(1, "expected a code such as 0.77");
    onag(&["heap", "0.77", "--to", "-5"]).fails(1, "--to takes a whole number");
    onag(&["heap", "0.77", "--to", "5", "--from", "6"]).fails(1, "--from is past --to");
}

#[test]
fn limits() {
    let officers =
        |limit: [&str; 2]| onag(&[&["heap", "0.6", "--to", "10^9"], &limit[..]].concat());
    officers(["--timeout", "50ms"]).fails(3, "the time limit of 50ms");
    officers(["--max-memory", "4M"]).fails(3, "the memory limit");
}

#[test]
fn long_tables_have_a_line_for_each_heap() {
    let table = onag(&["heap", "all_but([])", "--to", "20000", "--format", "b-file"]).done();
    assert!(table.lines().skip(1).eq((0..=20_000).map(|heap| format!("{heap} {heap}"))));
}

#[test]
fn a_plot_is_small_however_many_heaps_it_has() {
    with_file("plot.svg", |path| {
        onag(&["heap", "grundy", "--to", "10^5", "--svg", path]).done();
        let svg = fs::read_to_string(path).unwrap();
        assert!(svg.contains("grundys_game(), rare values in red") && svg.len() < 1 << 20);
    });
}

#[test]
fn a_version_1_checkpoint_is_read() {
    with_file("work", |path| {
        fs::write(path, VERSION_1).unwrap();
        assert_eq!(saved_heaps(path), 1000);
        assert_resumes(path);
    });
}

#[test]
fn a_bad_checkpoint_is_refused_and_left_alone() {
    let changed = |place: usize| {
        let mut bytes = VERSION_1.to_vec();
        bytes[place] ^= 2;
        bytes
    };
    for (code, bytes, words) in [
        ("0.6", changed(500), "it is damaged"),
        ("0.6", changed(8), "it has version 3"),
        ("0.6", b"heap,value\n".to_vec(), "it is not a checkpoint"),
        ("0.16", VERSION_1.to_vec(), r#"it is for other rules, octal("0.6")"#),
    ] {
        with_file("work", |path| {
            fs::write(path, &bytes).unwrap();
            onag(&["heap", code, "--to", "2000", "--checkpoint", path]).fails(1, words);
            assert_eq!(fs::read(path).unwrap(), bytes);
        });
    }
    with_file("no/folder", |path| onag(&["heap", "0.6", "--checkpoint", path]).fails(1, "write"));
}

#[test]
fn a_killed_run_resumes() {
    with_file("work", |path| {
        let mut child = long_run(path, 30_000);
        child.kill().unwrap();
        child.wait().unwrap();
        assert_resumes(path);
    });
}

#[test]
fn a_limit_saves_the_work() {
    with_file("work", |path| {
        onag(&["heap", "0.6", "--to", "10^9", "--checkpoint", path, "--max-memory", "4M"])
            .fails(3, "the memory limit");
        assert!(saved_heaps(path) > 0);
        assert_resumes(path);
    });
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_a_run_with_its_work_saved() {
    with_file("work", |path| {
        let mut child = long_run(path, 0);
        // SAFETY: the child is ours, and has not been waited for.
        unsafe { libc::kill(child.id() as i32, libc::SIGINT) };
        assert_eq!(child.wait().unwrap().code(), Some(3));
        assert_resumes(path);
    });
}
