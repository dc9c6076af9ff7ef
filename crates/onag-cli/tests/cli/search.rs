//! The commands `refute` and `hasse`.

use serde_json::json;

use crate::{json_lines, onag};

#[test]
fn each_verdict_has_its_status() {
    let holds = onag(&["refute", "-g + g == 0", "--over", "born_by(2)"]).done();
    assert!(holds.contains("all 22 cases"), "{holds}");
    let refuted = onag(&["refute", "--json", "g <= h or h <= g", "--over", "born_by(1)"]);
    let over = |name| json!({ "variable": name, "family": "born_by(1)", "members": 4 });
    let expected = json!({
        "verdict": "refuted",
        "counterexample": { "g": "0", "h": "*" },
        "held_in": 9,
        "cases": 16,
        "members_covered": 3,
        "over": [over("g"), over("h")],
    });
    assert_eq!((refuted.status, json_lines(&refuted.out)), (4, vec![expected]));
    onag(&["refute", "g > 0", "--over", "born_by(4)"]).fails(3, "random_values");
    onag(&["refute", "g >", "--over", "born_by(1)"]).fails(1, "g >");
    onag(&["refute", "g > 0"]).fails(2, "--over");
}

#[test]
fn a_stopped_search_says_what_it_covered() {
    let claim = "n < 700 or while true do end";
    let run = onag(&["refute", "--json", claim, "--over", "0..999", "--timeout", "1s"]);
    let report = &json_lines(&run.out)[0];
    assert_eq!((&report["verdict"], &report["held_in"]), (&json!("stopped"), &json!(700)));
    run.fails(3, "the time limit");

    let run = onag(&["refute", "is_decomposable({n|n-1||-n}) or true", "--over", "1..9"]);
    assert!(run.out.contains("the first 2 of 9") && run.out.contains("n = 3"), "{}", run.out);
    run.fails(3, "undecided");

    let run =
        onag(&["refute", "g == g", "--over", "random_values(9, 10^12)", "--max-memory", "6M"]);
    assert!(run.out.contains("Held in       the first"), "{}", run.out);
    run.fails(3, "the memory limit");
}

#[test]
fn a_claim_may_use_definitions() {
    let definitions = "k := 2; twice(g) := g + g";
    let run = onag(&["refute", "twice(g) <= 2*k", "--over", "born_by(k)", "--let", definitions]);
    assert!(run.done().contains("all 22 cases"));
}

#[test]
fn a_hasse_diagram_has_every_value_and_cover() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("order.svg");
    let list = "born_by(2) + [0]";
    let report =
        json_lines(&onag(&["hasse", "--json", list, "--svg", path.to_str().unwrap()]).done());
    let count = |key: &str| report[0][key].as_array().unwrap().len();
    assert_eq!((count("values"), count("covers")), (22, 36));
    let svg = std::fs::read_to_string(path).unwrap();
    assert_eq!((svg.matches("<text").count(), svg.matches("<polyline").count()), (22, 36));
    assert!(onag(&["hasse", "born_by(3)"]).done().contains("layer 44: 3\n"));
    onag(&["hasse", "1..3000"]).fails(3, "at most 2000 values");
    onag(&["hasse", "*"]).fails(1, "expected a list");
}
