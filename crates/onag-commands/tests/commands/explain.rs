//! Explanations, and certificates as the separate checker receives them.

use onag_commands::explain::{certificate, explain};
use onag_lang::ErrorKind;
use onag_verify::verify;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value as Json, json};

use crate::{answer, session};

const RELATIONS: [&str; 9] = ["==", "!=", "<=", ">=", "<", ">", "<>", "<|", "|>"];

/// Returns pairs of forms as text, the same on every run.
fn pairs(count: usize, depth: u32) -> Vec<(String, String)> {
    let words = ["0", "*", "1", "-1", "*2", "^", "1/2", "-3/4"];
    let form = prop::sample::select(words.map(String::from).to_vec()).prop_recursive(
        depth,
        12,
        3,
        |inner| {
            (vec(inner.clone(), 0..4), vec(inner, 0..3))
                .prop_map(|(left, right)| format!("{{{}|{}}}", left.join(","), right.join(",")))
        },
    );
    let (pair, mut runner) = ((form.clone(), form), TestRunner::deterministic());
    (0..count).map(|_| pair.new_tree(&mut runner).unwrap().current()).collect()
}

#[test]
fn a_certificate_proves_the_claim_or_one_that_contradicts_it() {
    let mut session = session();
    for (g, h) in pairs(150, 3) {
        let mut proved = |question: &str| {
            let statement = verify(&certificate(&mut session, question).unwrap()).unwrap();
            assert_eq!(answer(&mut session, &statement), "true", "{question}: {statement}");
            statement
        };
        let statements = RELATIONS.map(|relation| proved(&format!("{g} {relation} {h}")));
        proved(&format!("outcome({g})"));
        let canonical = proved(&g).replace("identical(value(", "identical((");
        let same =
            canonical.rsplit_once("), form(").unwrap().0.to_owned() + &format!("), form({g}))");
        assert_eq!(answer(&mut session, &same), "true", "{same}");
        for (relation, statement) in RELATIONS.iter().zip(statements) {
            let stated = statement.contains(&format!(") {relation} form("));
            assert_eq!(answer(&mut session, &format!("{g} {relation} {h}")), stated.to_string());
        }
    }
}

/// Returns everything that differs from `json` in one field or one item.
fn mutations(json: &Json) -> Vec<Json> {
    let mut all = vec![Json::Null];
    match json {
        Json::Number(n) => {
            let n = n.as_i64().unwrap();
            all.extend([0, 1, n - 1, n + 1, n + 2, i64::MAX].map(Json::from));
        }
        Json::String(text) => {
            all.extend(RELATIONS.map(Json::from));
            all.extend([json!("canonical"), json!(text[1..]), json!(format!("{text} "))]);
        }
        Json::Array(items) => {
            all.push([&items[..], &[json!(0)]].concat().into());
            for (index, item) in items.iter().enumerate() {
                let changed = mutations(item).into_iter().map(|changed| vec![changed]);
                for middle in changed.chain([vec![], vec![item.clone(); 2]]) {
                    all.push([&items[..index], &middle, &items[index + 1..]].concat().into());
                }
            }
        }
        Json::Object(fields) => {
            for (key, field) in fields {
                let mut without = fields.clone();
                without.remove(key);
                let with = |key: &str, field| {
                    without.clone().into_iter().chain([(key.into(), field)]).collect::<Json>()
                };
                all.extend(mutations(field).into_iter().map(|changed| with(key, changed)));
                all.extend([">=", "<|", "other"].map(|key| with(key, field.clone())));
                all.push(without.into());
            }
        }
        _ => {}
    }
    all.retain(|changed| changed != json);
    all
}

#[test]
fn a_certificate_with_any_one_change_is_refused() {
    let (mut session, mut tried) = (session(), 0);
    for ((g, h), relation) in pairs(18, 2).into_iter().zip(RELATIONS.iter().cycle()) {
        for question in [format!("{g} {relation} {h}"), g] {
            let json: Json = certificate(&mut session, &question).unwrap().parse().unwrap();
            assert!(verify(&json.to_string()).is_ok());
            for changed in mutations(&json) {
                assert!(verify(&changed.to_string()).is_err(), "{json}\n{changed}");
                tried += 1;
            }
        }
    }
    assert!(tried > 10_000, "{tried}");
}

/// With the statement made to match, only the mathematics stands between a change and acceptance.
#[test]
fn whatever_the_checker_accepts_is_true() {
    let (mut session, mut accepted) = (session(), 0);
    for ((g, h), relation) in pairs(18, 2).into_iter().zip(RELATIONS.iter().cycle()) {
        for question in [format!("{g} {relation} {h}"), g] {
            let json: Json = certificate(&mut session, &question).unwrap().parse().unwrap();
            for changed in mutations(&json) {
                if let Ok(statement) = onag_verify::statement(&changed.to_string()) {
                    assert_eq!(answer(&mut session, &statement), "true", "{changed}");
                    accepted += 1;
                }
            }
        }
    }
    assert!(accepted > 500, "{accepted}");
}

#[test]
fn each_step_keeps_the_value_and_the_last_is_canonical() {
    let mut session = session();
    for (g, _) in pairs(300, 2) {
        let text = explain(&mut session, &g, 1000).unwrap().to_text();
        let legend = text.lines().filter_map(|line| line.strip_suffix('.')?.split_once(" is "));
        for (name, form) in legend.filter(|(name, _)| name.starts_with('G')) {
            session.eval(&format!("{name} := form({form})")).unwrap();
        }
        for step in text.split("\n\n").filter(|block| block.starts_with('(')) {
            let (start, goal) = step.lines().next().unwrap().split_once(" == ").unwrap();
            let mut now = start.split_once(") ").unwrap().1;
            assert_eq!(
                answer(&mut session, &format!("identical(value({now}), form({goal}))")),
                "true"
            );
            for line in step.lines().skip(1) {
                now = line.rsplit(' ').next().unwrap().trim_end_matches('.');
                assert_eq!(answer(&mut session, &format!("{now} == {goal}")), "true", "{text}");
            }
            assert_eq!(now, goal, "{text}");
        }
    }
}

#[test]
fn each_reply_wins() {
    let (mut session, mut replies) = (session(), 0);
    for (g, h) in pairs(150, 2) {
        let text = explain(&mut session, &format!("{g} == {h}"), 1000).unwrap().to_text();
        assert!(!text.contains("left out"));
        for line in text.lines().filter(|line| line.starts_with("    ") && !line.contains('G')) {
            let Some((mover, rest)) = line.rsplit_once(" moves to ") else { continue };
            let relation = if mover.ends_with("Left") { ">=" } else { "<=" };
            let claim = format!("{} {relation} 0", rest.split_once(", ").unwrap().0);
            assert_eq!(answer(&mut session, &claim), "true", "{text}");
            replies += 1;
        }
    }
    assert!(replies > 200, "{replies}");
}

#[test]
fn tex_holds_no_text_of_the_user() {
    let question =
        r#"x := ["\\input $", value({0,-1|*})][1]; {x, v, vv*|+-{*,{*|*}}} <| 3/4 # \def"#;
    let tex = explain(&mut session(), question, 40).unwrap().to_tex();
    assert!(tex.contains(r"{\uparrow}") && tex.contains(r"\triangleleft"), "{tex}");
    assert!(!tex.contains(['^', '#', '%', '&']) && !tex.contains("input"), "{tex}");
    assert_eq!(
        (tex.matches('{').count(), tex.matches('$').count() % 2),
        (tex.matches('}').count(), 0)
    );
}

#[test]
fn a_position_is_explained_by_its_boards_and_the_values_of_its_moves() {
    let mut session = session();
    let own = r#"position(n -> [named(k, "to " + text(k)) for k in 0..n - 1], 3)"#;
    for game in ["domineering(3,3)", r#"hackenbush("GB") - clobber("LRR")"#, "nim([1,2])", own] {
        let text = explain(&mut session, game, 40).unwrap().to_text();
        let value = answer(&mut session, &format!("value({game})"));
        assert!(text.lines().next().unwrap().contains(&format!(" is {value}, so ")), "{text}");
        let (first, position) = (text.split("\n\n(").nth(1).unwrap(), session.eval(game).unwrap());
        let (engine, position) = (session.engine(), position.position().unwrap());
        for player in onag::Player::BOTH {
            for each in engine.moves(position, player).unwrap() {
                let left = engine.text(engine.value(&each.result).unwrap()).unwrap();
                let name = onag_commands::describe::move_name(position, &each);
                let says = |line: &str| {
                    let said = line.split_once(" leave").filter(|(moves, _)| moves.contains(&name));
                    said.is_some_and(|(_, rest)| {
                        rest.split(' ').nth(1).unwrap().trim_end_matches([',', '.']) == left
                    })
                };
                assert!(first.lines().any(says), "{name}: {first}");
            }
        }
        assert!(verify(&certificate(&mut session, game).unwrap()).is_ok());
    }
    let text = explain(&mut session, "domineering(2,3) > 0", 40).unwrap().to_text();
    assert!(text.contains("is false") && text.contains("Right plays a1-b1, which leaves -1/2"));
    assert!(text.contains("1 │███│███│   │"), "{text}");
}

#[test]
fn a_moves_name_stays_text() {
    let game = r#"position(n -> [named(0, "$\\input %") for k in 1..n], 1)"#;
    let found = explain(&mut session(), game, 40).unwrap();
    assert!(found.to_text().contains(r"$\input %"));
    assert!(found.to_tex().contains(r"\texttt{\symbol{36}\symbol{92}input \symbol{37}}"));
}

#[test]
fn long_explanations_say_where_they_stop() {
    let mut session = session();
    for question in
        ["form(domineering(3,3))", "domineering(3,3)", "domineering(3,3) == +-1", "*40 + *40 == 0"]
    {
        let text = explain(&mut session, question, 3).unwrap().to_text();
        assert!(text.contains("left out") && !text.contains("(4)"), "{text}");
    }
    let deep = "20000 + * > 19999";
    assert!(explain(&mut session, deep, 40).unwrap().to_text().contains("is true"));
    assert!(verify(&certificate(&mut session, deep).unwrap()).unwrap().ends_with("> form(19999)"));
    assert_eq!(certificate(&mut session, "10^12 > 0").unwrap_err().kind(), ErrorKind::Size);
}

#[test]
fn a_question_must_be_about_short_games() {
    for (question, column) in
        [("1/3 > 0", 1), ("0 <= \"a\"", 6), ("x := 1; [x]", 9), ("outcome(y)", 9)]
    {
        let error = explain(&mut session(), question, 40).unwrap_err();
        assert_eq!(error.place().unwrap().line_and_column(), (1, column), "{error}");
    }
    assert_eq!(explain(&mut session(), " ", 40).unwrap_err().message(), "the expression is empty");
}
