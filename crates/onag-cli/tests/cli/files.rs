//! Files as people really save them read like clean ones.

use std::fs;

use crate::{onag, piped};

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
fn bytes_that_are_not_text_matter_only_outside_comments() {
    let run = piped(&["eval", "--lines"], b"1 # caf\xe9\n\xb11\n2\n");
    assert_eq!(run.out, "1\nerror: expected a value, but found `\u{fffd}` (at column 1)\n2\n");
}
