//! Files as people really save them read like clean ones.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::{Folder, onag, piped};

fn variants(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.into(),
        text.trim_end().into(),
        text.replace('\n', "\r").into(),
        format!("\n{}", text.replace('\n', " \t\n\n")).into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}

#[test]
fn standard_input() {
    for input in variants("# ups\n↑ + ∗ // one\n{1|0}.Mean\n") {
        for args in [&["eval", "--lines"][..], &["run", "-"], &[]] {
            assert_eq!(piped(args, &input).done(), "^*\n1/2\n", "{args:?} {input:?}");
        }
    }
}

#[test]
fn scripts_imports_and_boards() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("lib")).unwrap();
    let files = [
        ("main.onag", "import \"lib/boards.onag\"\n# a corner\ncorner()\nvalue(corner()) + ↑\n"),
        ("lib/boards.onag", "corner() :=\n  domineering(read(\"b.txt\"))\n"),
        ("lib/b.txt", "..\n.#\n"),
    ];
    for variant in 0..variants("").len() {
        for (name, text) in files {
            fs::write(folder.path().join(name), &variants(text)[variant]).unwrap();
        }
        let run = onag(&["run", folder.path().join("main.onag").to_str().unwrap()]);
        assert_eq!(run.done(), "domineering(\"..|.#\")\n^*\n", "variant {variant}");
    }
}

#[test]
fn an_error_names_its_file_and_line() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("a.onag");
    fs::write(&script, "\u{feff}1\r\n↑ + oops\r\n").unwrap();
    onag(&["run", script.to_str().unwrap()]).fails(1, "a.onag:2:5");
}

#[test]
fn bytes_that_are_not_text_are_refused_at_their_line() {
    const REFUSAL: &str = "line 3 is not valid text; save it as UTF-8";
    let utf16 = |end: &[u8]| {
        let start = "\u{feff}1\r\n\r".encode_utf16().flat_map(u16::to_le_bytes);
        Vec::from_iter(start.chain(end.iter().copied()))
    };
    let folder = Folder::with(&[]);
    // Windows-1252, a character that is cut short, half a surrogate pair, and half a code unit.
    for bytes in
        [b"1\r\n\r# caf\xe9\n".into(), b"1\n\n\xe2\x86".into(), utf16(b"\0\xd81\0"), utf16(b"1")]
    {
        folder.write("f", &bytes);
        for args in [
            &["run", "f"][..],
            &["graph", "f"],
            &["load", "f"],
            &["sweep", "--from", "f"],
            &["eval", "read(\"f\")"],
            &["eval", "import \"f\""],
        ] {
            folder.onag(args).fails(1, REFUSAL);
        }
        for args in [&["run", "-"][..], &["sweep", "--from", "-"], &[]] {
            piped(args, &bytes).fails(1, REFUSAL);
        }
    }
    let run = piped(&["eval", "--lines"], b"1\n\n\xb11\n\"\xef\xbf\xbd\"\n");
    let expected = format!("1\nerror: can't read \"-\": {REFUSAL}\n\"\u{fffd}\"\n");
    assert_eq!((run.status, run.out), (1, expected));
}

#[test]
fn a_character_may_lie_across_two_reads() {
    let text = "é↑😀".repeat(20_000);
    let folder = Folder::with(&[]);
    for bytes in variants(&text) {
        folder.write("f", bytes);
        assert_eq!(folder.onag(&["eval", "print(read(\"f\"))"]).done().trim(), text);
    }
}

#[test]
fn a_remembered_call_does_not_outlive_its_file() {
    let folder = Folder::with(&[]);
    for (program, expected) in [
        (r#"get() := load("x"); save(1, "x"); a := get(); save(2, "./x"); [a, get()]"#, "[1, 2]\n"),
        (
            r#"get() := load("x"); twice() := 2 * get(); save(1, "x"); a := get() + twice()
               save(2, "x"); [a, twice()]"#,
            "[3, 4]\n",
        ),
        (r#"put(n) := [save(n, "x")]; put(1); put(2); put(1); load("x")"#, "1\n"),
        // Without remembering, this would take longer than any test.
        (
            r#"save(1, "x"); f(n) := if n == 0 then load("x") else f(n-1) + f(n-1); f(60) == 2^60"#,
            "true\n",
        ),
    ] {
        assert_eq!(folder.onag(&["eval", program]).done(), expected, "{program}");
    }

    let mut command = folder.command(&["eval", "--lines"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    for (text, line) in [("old", r#"get() := read("t"); get()"#), ("new", "get()")] {
        folder.write("t", text);
        writeln!(child.stdin.as_ref().unwrap(), "{line}").unwrap();
        assert_eq!(replies.next().unwrap().unwrap(), format!("{text:?}"));
    }
    assert!(child.wait().unwrap().success());
}
