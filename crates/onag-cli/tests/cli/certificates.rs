//! `solve --certificate`, and `verify` of its file.

use crate::{Folder, Run, onag, piped};

fn certify(folder: &Folder, words: &[&str]) -> Run {
    folder.onag(&[&["solve"], words, &["--certificate", "proof.gz"]].concat())
}

#[test]
fn a_certificate_proves_what_solve_says() {
    let folder = Folder::with(&[(
        "my.rules",
        "Title\nONAG RULES 1\npieces: L=x R\nLeft: x. => .x; West\nright: R+ . -> #+ R",
    )]);
    for (words, claim) in [
        (&["domineering(5,5)"][..], "this board equals 0.\n\nThe board\n  .....\n"),
        (&["domineering(4,5)", "--first", "R"], "Right loses by moving first on this board."),
        (&["domineering(3,3) == +-1"], "this board equals {1|-1}."),
        (
            &["domineering(2,5) >= 1/2"],
            "Right loses by moving first in the sum of these.\n\nThe value -1/2\n",
        ),
        (
            &["domineering(2,2) > cram(1,2)"],
            "The negative of the board\n  ..\nunder the rules\n  both: ",
        ),
        (&["cram(3,6)", "--grundy"], "this board equals *4, the nimber of Grundy value 4."),
        (&["node_kayles(path_graph(5))", "--grundy"], "  edges: 0-1, 1-2, 2-3, 3-4\n"),
        (
            &[r#"read_rules("my.rules")("RR..L.")"#],
            "  left: L . -> . L, west\n  right: R+ . -> #+ R\n",
        ),
        (&["domineering(0,0)"], "this board equals 0."),
        (&["{2|1}", "--all"], "Left wins by moving first and Right loses by moving first"),
    ] {
        assert_eq!(
            certify(&folder, words).done(),
            folder.onag(&[&["solve"], words].concat()).done()
        );
        let proved = folder.onag(&["verify", "proof.gz"]).done();
        assert!(proved.starts_with("Proved: ") && proved.contains(claim), "{words:?}: {proved}");
    }
}

#[test]
fn what_can_have_no_certificate_is_refused_before_the_search() {
    let folder = Folder::with(&[("proof.gz", "mine")]);
    certify(&folder, &["domineering(11,11) + nim([1])"]).fails(1, "a certificate covers only");
    certify(&folder, &["domineering(40,40)"]).fails(3, "at most 1024 squares");
    certify(&folder, &["domineering(11,11) + 70000"]).fails(3, "at most 65536");
    certify(&folder, &["on"]).fails(1, "has a certificate");
    certify(&folder, &["domineering(11,11)", "--timeout", "50ms"]).fails(3, "time");
    assert_eq!(folder.read("proof.gz"), "mine");
    let hard = ["solve", "domineering(11,11)", "--certificate"];
    folder.onag(&[&hard[..], &["no/such"]].concat()).fails(1, "can't write");
    folder
        .onag(&[&hard[..], &["both", "--checkpoint", "both"]].concat())
        .fails(1, "another output");
}

#[test]
fn a_file_that_is_cut_or_changed_is_refused() {
    let folder = Folder::with(&[]);
    certify(&folder, &["domineering(4,4)"]).done();
    let bytes = std::fs::read(folder.path("proof.gz")).unwrap();
    assert!(piped(&["verify", "-"], &bytes).done().contains("Left wins"));
    for place in (1..12).map(|turn| 10 + turn * 7919 % (bytes.len() - 10)) {
        piped(&["verify", "-"], &bytes[..place]).fails(1, "is refused");
        let mut changed = bytes.clone();
        changed[place] ^= 4;
        piped(&["verify", "-"], changed).fails(1, "is refused");
    }
}

#[test]
fn its_text_is_read_as_an_editor_saves_it() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../onag-formats/tests/fixtures/proof-v1.txt");
    let saved =
        format!("\u{feff}\n{}", std::fs::read_to_string(path).unwrap().replace('\n', "\r\n\r\n"));
    assert_eq!(piped(&["verify", "-"], saved).done(), onag(&["verify", path]).done());
}
