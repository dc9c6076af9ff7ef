//! Whatever is printed reads back as the same thing.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{answer, session};

fn number() -> impl Strategy<Value = String> {
    prop_oneof![
        Just("0".into()),
        (-9..9, 0..3).prop_map(|(m, n)| format!("({m} / 2 ^ {n})")),
        (any::<i128>(), 0..200).prop_map(|(m, n)| format!("({m} / 2 ^ {n})")),
    ]
}

/// A number plus something that has a short name.
fn named() -> impl Strategy<Value = String> {
    let part = prop_oneof![
        Just("0".into()),
        (-5..5).prop_map(|n| format!("{n} * ^")),
        "-?\\^(<[1-4]>|\\[[1-4]\\])",
        "(Tiny|Miny)\\((1|2|1/2|1\\*|2\\+\\*3|\\{2\\|1\\})\\)",
        "\\+-\\((1|1/2|1\\*|2\\^|2\\+\\^3|\\{2\\|1\\}|1Tiny\\(1\\))\\)",
    ];
    (number(), part, -2..4_i32).prop_map(|(x, part, n)| format!("{x} + {part} + *{}", n.max(0)))
}

fn value() -> impl Strategy<Value = String> {
    named().prop_recursive(2, 8, 2, |inner| {
        let side = || vec(inner.clone(), 0..3).prop_map(|options| options.join(", "));
        prop_oneof![
            (side(), side()).prop_map(|(left, right)| format!("{{{left}|{right}}}")),
            side().prop_map(|options| format!("+-{{{options}}}")),
        ]
    })
}

fn position() -> impl Strategy<Value = String> {
    let board = "-?(domineering\\(\"[.#]{3}(\\|[.#]{3})?\"\\)|hackenbush\\(\"[BRG]{0,3}\"\\)\
                 |toppling_dominoes\\(\"[LRG]{0,3}\"\\))";
    let term = prop_oneof![board, "\\((-1\\^|2\\+\\*3|\\+-1|-1/2|v\\*|-1Tiny\\(1\\))\\)"];
    (board, vec(term, 0..3))
        .prop_map(|(first, rest)| rest.iter().fold(first, |sum, term| format!("{sum} - {term}")))
}

fn item() -> impl Strategy<Value = String> {
    let escaped = |text: Vec<char>| text.into_iter().flat_map(char::escape_unicode).collect();
    let leaf = prop_oneof![
        value(),
        position(),
        position().prop_map(|position| format!("moves({position}, L)")),
        named().prop_map(|value| format!("thermograph({value})")),
        vec(any::<char>(), 0..8).prop_map(escaped).prop_map(|text: String| format!("\"{text}\"")),
        "true|false|nothing|L|R|N|P|mean|-?[1-9]/[1-9]",
    ];
    leaf.prop_recursive(2, 6, 3, |inner| {
        ("(table)?", vec(inner, 0..3))
            .prop_map(|(table, items)| format!("{table}([{}])", items.join(", ")))
    })
}

fn reads_back(expression: &str) {
    let mut session = session();
    let printed = answer(&mut session, &format!("it := {expression}"));
    assert_eq!(answer(&mut session, &format!("it == ({printed})")), "true", "{printed}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1976),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn values(expression in value()) {
        reads_back(&expression);
    }

    #[test]
    fn values_through_the_reader_of_cgsuite(expression in value()) {
        let input = format!("it := {expression}; cgsuite(text(it)) == it");
        prop_assert_eq!(answer(&mut session(), &input), "true");
    }

    #[test]
    fn everything_else(expression in item()) {
        reads_back(&expression);
    }
}
