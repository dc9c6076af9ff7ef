//! Scoring and Maker-Breaker games from the shell.

use serde_json::json;

use crate::{json_lines, onag};

#[test]
fn solve_gives_scores_and_winners_to_a_program() {
    let run = onag(&["solve", "--json", "--all", "dots_and_boxes(1,2)", "--first", "R"]);
    let report = &json_lines(&run.done())[0];
    assert_eq!(report["right_score"], json!("0"));
    assert_eq!(report["right_plays"], json!([{"component": 0, "move": "b1-b2"}]));

    let run = onag(&["solve", "--json", "maker_breaker([[0,1],[1,2]])"]);
    let report = &json_lines(&run.done())[0];
    assert_eq!(
        (&report["outcome"], &report["left_wins_by"][0]["move"]),
        (&json!("N"), &json!("1"))
    );
}

#[test]
fn maker_is_beaten_after_a_mistake_and_may_take_it_back() {
    let moves = ["0", "undo", "1", "2"].into_iter().flat_map(|entry| ["--move", entry]);
    let arguments = ["play", "--json", "maker_breaker([[0,1],[1,2]])"].into_iter().chain(moves);
    let lines = json_lines(&onag(&Vec::from_iter(arguments)).done());
    let winners = Vec::from_iter(lines.iter().filter_map(|line| line["winner"].as_str()));
    assert_eq!(winners, ["Right", "Left"]);
}

#[test]
fn a_search_that_is_cut_short_plays_a_guess_and_says_so() {
    let run = onag(&["play", "dots_and_boxes(7,7)", "--first", "R", "--timeout", "0.2s"]);
    assert!(run.done().contains("(a guess, since the search was cut short)"));
}
