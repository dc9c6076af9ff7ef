//! The command `graph`.

use crate::{json_lines, onag, piped};

#[test]
fn rows_come_as_csv_and_json() {
    let edges = "\u{feff}from,to\r\n=1+1,-2\r\n-2,\"a,b\"\r\n";
    assert_eq!(
        piped(&["graph", "-", "--csv"], edges).done(),
        "vertex,rank,grundy,outcome,winning_move\n'=1+1,2,0,P,\n-2,1,1,N,\"a,b\"\n\"a,b\",0,0,P,\n"
    );
    let lines = json_lines(&piped(&["graph", "-", "--json"], edges).done());
    assert_eq!((&lines[0]["in_kernel"], &lines[2]["winning_move"]), (&2.into(), &"a,b".into()));
    let utf16: Vec<u8> = edges.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(json_lines(&piped(&["graph", "-", "--json"], utf16).done()), lines);
    piped(&["graph", "-"], "a b\nb a\n").fails(1, "a -> b -> a");
    piped(&["graph", "-"], "a b\nb c\nc\n").fails(1, "3 | c");
}

#[test]
fn names_stay_text_in_drawings() {
    let folder = tempfile::tempdir().unwrap();
    let [dot, svg] = ["g.dot", "g.svg"].map(|name| folder.path().join(name).display().to_string());
    let edges = "\"<script>\"\"];\",node\\\nnode\\,\"&lt;\"\n\"&lt;\",a\\b\\\\c\n";
    let table = piped(&["graph", "-", "--dot", &dot, "--svg", &svg], edges).done();
    assert_eq!(onag(&["graph", &dot]).done(), table);
    onag(&["graph", &dot, "--dot", &dot]).fails(1, "also reads it");
    let svg = std::fs::read_to_string(svg).unwrap();
    assert!(svg.contains("&lt;script&gt;") && svg.contains("&amp;lt;"), "{svg}");
}

#[test]
fn a_large_graph_heeds_the_limits() {
    let folder = tempfile::tempdir().unwrap();
    let [file, svg] = ["g.txt", "g.svg"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&file, (0..400_000).map(|x| format!("{x} {}\n", x + 1)).collect::<String>())
        .unwrap();
    assert!(onag(&["graph", &file, "--summary"]).done().contains("Top rank      400000"));
    onag(&["graph", &file, "--summary", "--max-memory", "4M"]).fails(3, "memory limit");
    onag(&["graph", &file, "--summary", "--svg", &svg]).fails(3, "at most 300 vertices");
}
