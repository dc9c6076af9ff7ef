//! Figures and tables for a paper.

use crate::{onag, piped};

#[test]
fn a_figure_leaves_out_no_term() {
    onag(&["draw", "domineering(2,2) + {5|1}"]).fails(1, "a term of it, has no board");
}

#[test]
fn a_script_may_define_a_commands_name_on_a_pair() {
    assert!(piped(&["run", "-"], "draw((a, b)) := a + b\ndraw((1, 2))\n").done().ends_with("3\n"));
}

#[test]
fn headings_may_be_exchanged_and_stay_text() {
    let grid = ["sweep", "10*m+n", "--for", "m=1..2", "--for", "n=1..2", "--grid"];
    let headings = ["--heading", "m=n", "--heading", "n=m", "--heading", "value=1. first"];
    let table = onag(&[&grid[..], &headings, &["--format", "markdown"]].concat()).done();
    assert!(table.starts_with("1\\. first\n\n| n \\\\ m |"), "{table}");
}
