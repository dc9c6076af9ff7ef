//! Values saved as graphs.

use onag_lang::Session;

use crate::session;

const VALUES: &str = include_str!("../fixtures/values-v1.json");
const FORM: &str = include_str!("../fixtures/form-v1.json");

fn saved(session: &mut Session, expression: &str) -> String {
    let object = session.eval(expression).unwrap();
    session.save(&object).unwrap()
}

fn loaded(text: &str) -> String {
    let session = session();
    let object = session.load("f", text.into()).and_then(|object| session.text(&object));
    object.unwrap_or_else(|error| error.to_string())
}

#[test]
fn version_1_is_read_and_written() {
    for (file, text) in [(VALUES, "[{3||2|1}, 1/2^*, {2|1}]"), (FORM, "form({-1|1})")] {
        assert_eq!(loaded(file), text);
        assert_eq!(saved(&mut session(), text), file.replace("\r\n", "\n"));
        let pretty = format!("{:#}", file.parse::<serde_json::Value>().unwrap());
        assert_eq!(loaded(&pretty.replace('\n', "\r\n")), text);
    }
}

#[test]
fn what_is_saved_comes_back_in_another_engine() {
    for list in [
        "born_by(3)",
        "random_values(5, 200)",
        "random_forms(4, 200)",
        "[10^30 + *1000000, 1000000.^, -3 + *3, ^[4], Tiny(2), +-1 + *9]",
        "[form(10^15), form(*100), form(* + *), form(2 + ^3), form(3/8)]",
        "[]",
    ] {
        let mut session = session();
        let object = session.eval(list).unwrap();
        assert_eq!(loaded(&saved(&mut session, list)), session.text(&object).unwrap(), "{list}");
    }
}

#[test]
fn a_value_too_large_to_print_takes_little_room() {
    let deep = "f(n) := if n == 0 then 0 else {0||f(n - 1)|-1}; f(5000)";
    for expression in ["sum([+-(2^k) + Tiny(k) for k in 1..7])", deep, "form(domineering(4,4))"] {
        let (text, other) = (saved(&mut session(), expression), session());
        let object = other.load("f", text.clone()).unwrap();
        assert!(other.save(&object).unwrap() == text && text.len() < 1 << 20, "{expression}");
    }
    assert!(loaded(&saved(&mut session(), "form(domineering(4,4))")).contains("over 100000"));
}

#[test]
fn a_bad_file_is_refused_at_its_fault() {
    for (old, new, words, place) in [
        ("onag-values", "other", "the format `onag-values`", "f:1:11"),
        (r#""version":1"#, r#""version":2"#, "reads version 1", "f:1:35"),
        ("short", "knots", "of the kind `knots`", "f:1:44"),
        (r#""left":[1]"#, r#""left":[3]"#, "no node 3 comes before", "f:5:1"),
        (r#""left":[1]"#, r#""left":[-1]"#, "invalid value", "f:5:11"),
        (r#""left":[1]"#, r#""lift":[1]"#, "unknown field `lift`", "f:5:7"),
        (r#""3""#, r#""1/3""#, "not a short game", "f:2:1"),
        ("[4,5,3]", "6", "no node 6", "f:8:10"),
    ] {
        let error = loaded(&VALUES.replacen(old, new, 1));
        assert!(error.contains(words) && error.contains(&format!("(at {place})")), "{error}");
    }
    for end in 0..VALUES.trim_end().len() {
        assert!(loaded(&VALUES[..end]).contains("ends too soon"));
        assert!(loaded(&format!("{}é{}", &VALUES[..end], &VALUES[end..])).contains("(at f:"));
    }
    let mut session = session();
    let mixed = session.eval("[form(1), 1]").unwrap();
    assert!(session.save(&mixed).unwrap_err().message().starts_with("in item 1"));
}
