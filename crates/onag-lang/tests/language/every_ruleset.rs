//! One test for every ruleset and rule file. A form is built from all of a position's moves, with
//! no splitting, symmetry or pruning, so it is the reference.

use onag::Engine;
use onag_lang::Session;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::{answer, session};

const GRAPH: &str = r"\[(\[[0-2],[3-5]\],|\[[0-1],2\],|\[[3-4],5\],){1,7}\[6\]\]";

/// Each ruleset, with a pattern for its arguments. `G` stands for a graph.
const RULESETS: &[(&str, &str)] = &[
    ("domineering", r#""([.#][.]{2}[.#][|]){1,3}""#),
    ("cram", r#""([.#][.]{2}[.#][|]){1,3}""#),
    ("amazons", r#""[L.][.#][.R][|][.#R][.L][.#]""#),
    ("clobber", r#""[LR.]{4}[|][LR]{4}"|"[LR]{1,11}""#),
    ("queens", r#""[LR.]{3}[|][LR.#]{3}[|][LR]{2}[.]""#),
    ("knights", r#""[LR.]{3}[|][LR#]{3}[|][LR]{3}""#),
    ("anti_clobber", r#""[LR.]{3}[|][LR.]{3}""#),
    ("konane", r#""([LR.]{5}[|]){1,4}""#),
    ("nogo", r#""[.][.L][.][|][.R#][.]{2}"|"[.](L|LL|R|LR)?[.]{1,3}R?[.]{1,3}""#),
    ("toads_and_frogs", r#""[TF.]{1,11}""#),
    ("elephants_and_rhinos", r#""[ER.]{1,9}""#),
    ("fission", r#""([.][.*][.#*][.][|]){2,4}""#),
    ("ski_jumps", r#""[.L][.L][.R][|][.l][.R][.rL][|][.]{3}""#),
    ("hackenbush", r#""[BRG]{0,8}"|\[(\[[0-2],[1-4],"[BRG]"\],){1,6}\[0,1,"G"\]\]"#),
    ("toppling_dominoes", r#""[LRG]{0,8}""#),
    ("nim", r"\[[0-5],[0-5],[0-3]\]"),
    ("wythoff", "[0-7],[0-7]"),
    ("turning_corners", r"\[\[[1-2],[1-3]\],\[3,[1-2]\]\]"),
    ("coins", r#"coin_system\("(ruler|twins|mock_turtles|grunt)"\), \[[0-2],[3-5]\]"#),
    ("sprouts", r#"[0-3]|"(0[.])?[12]{1,3}AB[|]2?AB([+]1[.]2)?""#),
    ("cloves", r"\[[1-3],[1-2]\]"),
    ("borages", r#"\["[LR]{1,3}","[LR]{1,2}"\]"#),
    ("partizan_subtraction", r"\[[1-2],[3-4]\],\[[1-5]\],1?[0-9]"),
    ("cutcake", "[1-3],[1-4]"),
    ("snort", "G"),
    ("col", "G"),
    ("node_kayles", "G"),
    ("arc_kayles", "G"),
    ("partizan_arc_kayles", r#"\[(\[[0-5],[0-5],"[BRG]"\],){1,6}\]"#),
    ("fjords", r#""[LR.]{5}", \[(\[[0-1],[2-4]\],){0,5}\]"#),
    ("digraph_placement", r#""[LR]{6}", \[(\[[0-5],[0-5]\],){0,9}\]"#),
];

fn check_ruleset(function: &str, arguments: &str) {
    let config = Config {
        rng_seed: RngSeed::Fixed(1976),
        failure_persistence: None,
        ..Config::with_cases(20)
    };
    // Toads and Frogs transposes so often that with less it would take hours.
    let entries = if arguments.contains("TF") { 150 } else { 30 };
    let arguments =
        prop::string::string_regex(if arguments == "G" { GRAPH } else { arguments }).unwrap();
    let beside = prop::sample::select(&["0", "*", "v", "-1/2", "{1|-2}"][..]);
    let result = TestRunner::new(config).run(&(arguments, beside), |(arguments, beside)| {
        let small = |threads| {
            Session::new(Engine::builder().threads(threads).cache_entries(entries).build())
        };
        let (mut solver, mut reference) = (session(), session());
        // Their tables are so small that they replace entries all the time.
        let mut others = [small(1), small(8)];
        let start =
            format!("P := {function}({arguments}); G := {beside}; plain(X) := value(form(X)); P");
        let text = answer(&mut solver, &start);
        others.iter_mut().for_each(|other| _ = answer(other, &start));
        prop_assert!(!answer(&mut reference, &start).starts_with("error"), "{start}: {text}");
        for (fast, plain) in [
            ("outcome(P + G)", "outcome(plain(P) + G)"),
            ("outcome(P + P - G)", "outcome(plain(P) + plain(P) - G)"),
            (
                "[m.move for m in best_moves(P, L)]",
                "[m.move for m in moves(P, L) if plain(m.result) >= 0]",
            ),
            ("len(moves(P - P + 1, L))", "len(moves(P, L) + moves(P, R)) + 1"),
            ("value(P)", "plain(P)"),
            ("misere_outcome(P)", "misere_outcome(form(P))"),
        ] {
            let expected = answer(&mut reference, plain);
            prop_assert!(!expected.starts_with("error"), "{plain}: {expected}");
            for solver in [&mut solver].into_iter().chain(&mut others) {
                prop_assert_eq!(&answer(solver, fast), &expected, "{} of {}", fast, text);
            }
        }
        // Some variants get the fold, which with the least tables would take hours.
        let mut crowd = Session::new(Engine::builder().threads(8).cache_entries(1 << 14).build());
        answer(&mut crowd, &start);
        for variant in ["impartial", "dicotic", "twisted"] {
            let [fast, plain] = ["P", "form(P)"]
                .map(|game| format!("V := {variant}({game}); [outcome(V + G), value(V)]"));
            let expected = answer(&mut reference, &plain);
            prop_assert!(!expected.starts_with("error"), "{plain}: {expected}");
            for solver in [&mut solver, &mut crowd] {
                prop_assert_eq!(&answer(solver, &fast), &expected, "{} of {}", fast, text);
            }
            let names = answer(
                &mut solver,
                "names := [m.move for m in moves(V, L)]; len(unique(names)) - len(moves(V, L))",
            );
            prop_assert_eq!(names, "0", "{} of {}", variant, text);
        }
        for option in [
            "P",
            "([m.result for m in moves(V, L)] + [V])[0]",
            "([m.result for m in moves(P, R)] + [P])[0]",
        ] {
            // An impartial position is its own variant, so a variant's options may read back shorter.
            let each = if option.contains('V') { "(m.move, value(m.result))" } else { "m" };
            let listed = |game: &str| format!("[{each} for m in moves({game}, L)]");
            let [text, moves] = [option, &listed(option)].map(|each| answer(&mut solver, each));
            prop_assert_eq!(answer(&mut session(), &listed(&text)), moves);
        }
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{function}: {failure}"));
}

#[test]
fn every_built_in_ruleset_agrees_with_its_forms_and_reads_back() {
    RULESETS.iter().for_each(|(name, arguments)| check_ruleset(name, arguments));
}

#[test]
fn every_rule_file_agrees_with_its_forms_and_reads_back() {
    for entry in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/rules")).unwrap()
    {
        let path = entry.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(text.lines().count() < 10, "{path:?} is long");
        let (_, arguments) =
            RULESETS.iter().find(|(name, _)| path.file_stem().unwrap() == *name).unwrap();
        check_ruleset(&format!("rules({text:?})"), arguments);
    }
}

#[test]
fn every_rule_file_for_graphs_agrees_with_its_forms_and_reads_back() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/graph-rules");
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let arguments = match path.file_stem().unwrap().to_str().unwrap() {
            "clobber" => r#""[LR]{6}", \[(\[[0-5],[0-5]\],){3,8}\]"#,
            "partizan_arc_kayles" => r#"\[(\[[0-5],[0-5],"[BRG]"\],){1,8}\]"#,
            "take_away" => r"\[(\[[0-1],2,[3-4]\],|\[[0-4]\],){1,3}\]",
            _ => "G",
        };
        check_ruleset(&format!("rules({:?})", std::fs::read_to_string(&path).unwrap()), arguments);
    }
}
