//! Games on graphs, partizan heaps and CGSuite's spellings, as they are written and printed.

use onag_lang::Host;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::{answer, check, session};

#[test]
fn positions_print_as_the_expressions_that_make_them() {
    let table = r#"snort(path_graph(3), 0) => snort(path_graph(3), [0], [])
        col(cycle_graph(4), [0, 1], [1, 2]) => col(cycle_graph(4), [0], [2], [1])
        result(moves(snort([["a", "b"], ["b", "c"]]), R)[0]) => snort([["a","b"],["b","c"]], [], ["b"], ["a"])
        node_kayles(graph6(" >>graph6<<C\\"), [2]) => node_kayles(graph6("C\\"), [2])
        arc_kayles([[2], [1, 1], [0, 2], [5]]) => arc_kayles([[2],[1,1],[0,2],[5]])
        hackenbush([[1, 2, "red"], [0, 1, "b"], [3, 4, "G"]]) => hackenbush([[1,2,"R"],[0,1,"B"]], [0])
        hackenbush(path_graph(3), [0, 2], "G") => hackenbush([[0,1,"G"],[1,2,"G"]], [0,2])
        hackenbush([], []) => hackenbush([], [])
        partizan_subtraction([3, 1], 2, 7) => partizan_subtraction([1,3], [2], 7)
        result(moves(cutcake(2, 3), L)[0]) => cutcake([[2,1],[2,2]])"#;
    check(table);
    for (_, printed) in crate::cases(table) {
        assert_eq!(answer(&mut session(), printed), printed);
    }
}

#[test]
fn every_position_in_random_play_reads_back() {
    const NAMES: [&str; 6] = ["0", "-1", r#""01""#, r#""é \"""#, r#""\\""#, "99999999999999999999"];
    let config = Config {
        cases: 40,
        rng_seed: RngSeed::Fixed(1976),
        failure_persistence: None,
        ..Config::default()
    };
    let inputs = (vec((0..6usize, 0..6usize, "[BRG]"), 0..9), vec(0..60usize, 3));
    let property = |(edges, choices): (Vec<(usize, usize, String)>, Vec<usize>)| {
        let edge = |(a, b, colour): &(usize, usize, String)| {
            format!("[{},{},\"{colour}\"],", NAMES[*a], NAMES[*b])
        };
        let edges: String = edges.iter().map(edge).collect();
        let mut session = session();
        for game in ["snort", "col", "node_kayles", "arc_kayles", "hackenbush"] {
            session.eval(&format!("p := {game}([{edges}[0]])")).unwrap();
            for (choice, player) in choices.iter().zip(["L", "R", "L"]) {
                let step = format!(
                    "ms := moves(p, {player}); p := if len(ms) == 0 then p else result(ms[{choice} % len(ms)]); p"
                );
                let text = answer(&mut session, &step);
                // Only one and the same position is dropped as a repeat.
                let same =
                    format!("len(unique([moves(p, L), moves({text}, L)])) == 1 and p == {text}");
                prop_assert_eq!(answer(&mut session, &same), "true");
                prop_assert_eq!(answer(&mut session, &text), text);
            }
        }
        Ok(())
    };
    TestRunner::new(config).run(&inputs, property).unwrap();
}

#[test]
fn known_values() {
    check(
        r#"[value(snort(path_graph(n))) for n in 1..3] => [*, +-1, +-2]
        value(snort(path_graph(4))) == +-{2|1} => true
        [value(snort(path_graph(2), [0])), value(snort(path_graph(2), [0], [1]))] => [{1|0}, *]
        [value(col(path_graph(n))) for n in 1..5] => [*, 0, 0, 0, 0]
        [value(col(path_graph(70), [0])), value(col(path_graph(70), [0, 69])), value(col(path_graph(70), [0], [69]))] => [1/2, 1, 0]
        value(node_kayles(petersen_graph())) => *
        value(cutcake(2^64 - 1, 1)) => -18446744073709551614
        value(partizan_subtraction([3, 5], [], 10^18)) => 333333333333333333"#,
    );
}

#[test]
fn cgsuite_spellings_call_the_functions() {
    check(
        r#"game.grid.Domineering(2, 2).CanonicalForm => +-1
        game.strip.TopplingDominoes("LR") + game.heap.Nim(3) => toppling_dominoes("LR") + nim([3])
        cram := 1; game.grid.Cram("..") => cram(1,2)
        game := {2|0}; game.Mean => 1
        game.grid.Chess(8, 8) => error: there is no ruleset called `Chess` (at column 11)"#,
    );
}

#[test]
fn bad_input_is_named() {
    for (input, expected) in [
        ("snort(path_graph(3), [3])", "no vertex `3`"),
        ("snort(path_graph(1025))", "at most 1024 vertices"),
        ("snort(graph([[1, 0]]))", "or an undirected graph"),
        ("col([[0, 1], [1, 2, 3]])", "in item 1"),
        (r#"col([["", 1]])"#, "may not be empty"),
        ("complete_graph(10^5)", "at most 1000000"),
        ("hypercube_graph(10^30)", "at most 1000000"),
        ("cycle_graph(2)", "at least 3"),
        (r#"graph6("DQ")"#, "3 characters for 5 vertices, not 2"),
        (r#"graph6(";Fa@x^")"#, "incremental sparse6"),
        (r#"graph6("~~~~~~~~")"#, "at most 1000000"),
        ("hackenbush(path_graph(3))", "the edge 0-1 is not blue, red or green"),
        (r#"hackenbush([["a", "b", "B"]])"#, "no vertex called `ground`"),
        (r#"hackenbush(path_graph(4), 0, "BR")"#, "each of 3 edges"),
        (r#"hackenbush([[0, 1, "pink"]])"#, "`pink` is not a colour"),
        ("partizan_subtraction([0], [1], 5)", "1 or more"),
        ("cutcake([[1, 2, 3]])", "expected a cake"),
    ] {
        let found = answer(&mut session(), input);
        assert!(found.starts_with("error") && found.contains(expected), "{input}: {found}");
    }
}

fn read(file: &str, text: &'static str) -> String {
    struct File(&'static str);

    impl Host for File {
        fn read(
            &mut self,
            path: &str,
            _: Option<&str>,
            _: u64,
        ) -> std::io::Result<(String, String)> {
            Ok((path.into(), self.0.into()))
        }
    }

    let mut session = session();
    session.set_host(File(text));
    answer(&mut session, &format!("read_undirected(\"{file}\")"))
}

#[test]
fn every_layout_of_a_file_reads_like_a_clean_one() {
    for text in [
        "1 2\n2 3\n3 1\n",
        "# a triangle\r\n1,2\r\n\r\n2,3\r\n3,1",
        "1 -- 2 -- 3\n3--1;\n",
        "A triangle\nSource;Target;Weight\n1.0;2.0;5\n2.0;3.0;5\n3.0;1.0;5\n",
        "1 2 {}\n2 3 {'weight': 2}\n3 1 {}\n",
        "graph G { node [color=red]; 1 -- 2 -- 3 -- 1 }",
        "strict graph { 1 -- 2; 2 -- {1 3}; 3 -- 1 [color=black] }",
    ] {
        assert_eq!(read("g", text), "undirected([[1,2],[2,3],[3,1]])", "{text}");
    }
    for text in [
        "1 2 B\n2 3 r\n3 1 Green\n",
        "Colour,From,To\nblue,1,2\nred,2,3\ngreen,3,1\n",
        "1 2 {'color': 'blue'}\n2 3 {'weight': 1, 'color': 'red'}\n3 1 {'color': 'g'}\n",
        "1,2,{'node_color': 'red', 'color': 'blue'}\n2,3,{'color': 'red'}\n3,1,{'color': 'g'}\n",
        "[(1, 2, {'color': 'blue'}), (2, 3, 'R'), (3, 1, {'weight': 1, 'color': 'g'})]",
        "graph { edge [color=green]; { edge [color=blue]; 1 -- 2 } 2 -- 3 [color=\"#FF0000\"]; 3 -- 1 }",
    ] {
        assert_eq!(read("g", text), r#"undirected([[1,2,"B"],[2,3,"R"],[3,1,"G"]])"#, "{text}");
    }
    assert_eq!(read("g.g6", "Bw\r\n"), r#"graph6("Bw")"#);
    for (file, text, place) in [
        ("g", "\ndigraph { a -> b }", "g:2:1"),
        ("g", "graph { a -> b }", "g:1:11"),
        ("g", "1 2\n2 3 pink\n", "g:2:1"),
        ("g", "0,1\n0,1\n1,2\n", "g:1:1"),
        ("g", "1--2,3\n", "g:1:1"),
        ("g", "u v\n1 2\n", "g:1:1"),
        ("g.g6", "Bw\nBw\n", "g.g6:1:3"),
    ] {
        assert!(read(file, text).contains(&format!("(at {place})")), "{}", read(file, text));
    }
}

/// The edges are those that `gvpr` of Graphviz 2.42 lists.
#[test]
fn dot_is_read_as_graphviz_reads_it() {
    for (text, edges) in [
        ("strict graph { 0 -- 1 [color=red]; edge [color=blue]; 0 -- 1 }", r#"[0,1,"R"]"#),
        ("strict graph { 0 -- 1; edge [color=blue]; 1 -- 0 }", "[0,1]"),
        ("strict graph { 0 -- 1 [color=red]; 1 -- 0 [color=black] }", "[0,1]"),
        ("strict graph { 0 -- 1 [key=a, color=red]; 0 -- 1 [key=b, color=blue] }", r#"[0,1,"R"]"#),
        ("strict graph { 0 -- 1 [key=a]; 0 -- 1 [color=red] }", r#"[0,1,"R"]"#),
        (
            "graph { 0 -- 1 [key=a]; 1 -- 0 [color=red, key=a]; 0 -- 1 [key=b] }",
            r#"[0,1,"R"],[0,1]"#,
        ),
        ("graph { edge [key=a]; 0 -- 1; 0 -- 1 }", "[0,1],[0,1]"),
        (
            "graph { subgraph s { edge [color=red]; 0 -- 1 } edge [color=blue]; subgraph s { 1 -- 2 } }",
            r#"[0,1,"R"],[1,2,"R"]"#,
        ),
        (
            "graph { edge [color=red]; subgraph s { 0 -- 1 } edge [color=blue]; subgraph s { 1 -- 2 } }",
            r#"[0,1,"R"],[1,2,"B"]"#,
        ),
        (
            "graph { subgraph s { edge [color=red]; 0 -- 1 } { subgraph s { 1 -- 2 } } 3 -- subgraph s {} }",
            r#"[0,1,"R"],[1,2],[3,0],[3,1]"#,
        ),
        ("graph { {0 -- 1} -- 2 [color=blue] }", r#"[0,1],[0,2,"B"],[1,2,"B"]"#),
    ] {
        assert_eq!(read("g", text), format!("undirected([{edges}])"), "{text}");
    }
}
