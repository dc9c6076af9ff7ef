//! What holds of the values of every theory.

use onag::Engine;
use onag_lang::embed;

use crate::{answer, session};

/// Two spellings of a value, another value of its kind, and whether it can be saved.
const VALUES: [(&str, &str, &str, bool); 8] = [
    (
        r#"simplest_form(scoring("<!1/2|2>"), "guaranteed")"#,
        r#"simplest_form(scoring("<!1/2|2,3>"), "guaranteed")"#,
        r#"simplest_form(scoring(1), "guaranteed")"#,
        true,
    ),
    (
        r#"simplest_form(0, "dicot")"#,
        r#"simplest_form({*|*}, "dicot")"#,
        r#"simplest_form(*, "dicot")"#,
        true,
    ),
    (r#"scoring("<2|0>")"#, r#"scoring("<1,0|-1>") + scoring(1)"#, "scoring(1)", true),
    ("over", "{0|over} + over", "under", true),
    ("dud", "on + off", "1 & 0", true),
    ("*[3,2]", "*[2] + *[2]", "*[2]", true),
    ("omega + 1", "(omega^2 - 1)/(omega - 1)", "omega", false),
    ("omega + 1*", "(omega + 1) + *", "omega + *", false),
];

#[test]
fn equal_values_are_one_to_comparisons_lists_and_hashes() {
    for (a, b, other, _) in VALUES {
        let claims =
            format!("a := {a}; b := {b}; c := {other}; [a == b, a == c, len(unique([a, b, c]))]");
        assert_eq!(answer(&mut session(), &claims), "[true, false, 2]", "{claims}");
        let [a, b] = [a, b].map(|text| {
            let mut session = session();
            let object = session.eval(text).unwrap();
            embed::hash(session.engine(), &object).unwrap()
        });
        assert_eq!(a, b, "{claims}");
    }
}

#[test]
fn a_value_outlives_its_engine() {
    for (value, _, _, is_saved) in VALUES {
        let mut session = session();
        let object = session.eval(&format!("g := {value}; gs := [g]; g")).unwrap();
        let (text, file) = (session.text(&object).unwrap(), session.save(&object));
        session.replace_engine(Engine::new()).unwrap();
        assert_eq!(answer(&mut session, &format!("[g == ({text}), gs == [g]]")), "[true, true]");
        let loaded = file.and_then(|file| session.text(&session.load("f", file)?));
        assert_eq!(loaded.ok(), is_saved.then_some(text));
    }
}
