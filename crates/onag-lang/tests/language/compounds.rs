//! Compounds, graphs and forcing games in the language.

use crate::{answer, check, session};

#[test]
fn positions_read_back() {
    let mut session = session();
    for text in [
        "conjunctive([nim([1]) + wythoff(1,2), selective([nim([2]), form({*|*})])]) - nim([3])",
        "conway_product(nim([2]), reduced_sum(nim([1]), nim([2]), nim([3])))",
        "reduced_product(nim([2]), continued_conjunctive([nim([1])]))",
        r#"at(graph([["a \"b\"",-1],["01"],[2,-1]]), "01")"#,
        r#"graph([[3],[2],[3,1],[3,2],[2,1]])"#,
        "continued_conjunctive([at(forcing([[],[0],[[0,1]]]), 2), nim([1])])",
        "forcing([[],[0]], [[],[[0]]])",
    ] {
        assert_eq!(answer(&mut session, text), text);
    }
}

#[test]
fn compounds_are_played() {
    check(
        r#"
        [m.move for m in moves(selective([*, * + nim(1)]), L)][0] => "[0] take 1 from heap 1 & [1] [0] take 1 from heap 1"
        moves(conway_product(nim(1), nim(1)), L)[0].result => conway_product(nim([0]), nim([1])) + conway_product(nim([1]), nim([0])) + conway_product(nim([0]), nim([0]))
        moves(reduced_sum(nim(2), nim(2)), L) => []
        best_move(conjunctive([nim(10^18), nim([5,9])]), L).move => "[0] take 1000000000000000000 from heap 1 & [1] take 1 from heap 1"
        best_move(wythoff(10^12, 10^18) + 0, L).component => 0
        best_move(nim([1,1]), L) => nothing
        remoteness(nim([10^18, 10^18])) => 2000000000000000000
        grundy(conjunctive([hackenbush("GG"), toppling_dominoes("GGG")])) => 2
        len(vertices(graph(wythoff(2,2)))) => 9
        conjunctive([nim(1), 2]) => error: part 1 of this compound is not impartial (at column 13); in each part, both players must have the same moves; write a Nim heap as `nim(3)`
        conjunctive([]) => error: a compound needs at least one part (at column 1)
        remoteness(domineering(2,2)) => error: this needs an impartial game, in which both players have the same moves (at column 12)
        "#,
    );
}

#[test]
fn bad_graphs_and_families_are_refused_with_a_witness() {
    check(
        r#"
        graph([[1,2], [2,"x"], ["x",2]]) => error: the graph has a cycle, so play need not end: 2 -> x -> 2 (at column 7); `loopy_graph`, `read_loopy_graph` and `onag graph --loopy` count that as a draw
        graph([[1,2], [1,2,3]]) => error: in item 1 of this list: expected an edge `[from, to]` or a vertex `[name]` (at column 7)
        at(graph([[1,2]]), 3) => error: the graph has no vertex `3` (at column 20)
        forcing([[], [1]]) => error: at position 1, the turn can end at 1, which is not lower (at column 1)
        forcing([[], [[]]]) => error: at position 1, a player must choose from the empty set, so the turn can't end (at column 1)
        forcing([[], [-1]]) => error: in item 1 of this list: expected a position of the game, 0 or more, but this is the number -1 (at column 9)
        forcing([[], [], [0]], [[], [], [1]]) => error: at position 2, the mover can force the turn into [0], and yet the opponent can force it out of that set (at column 1)
        selective([at(forcing([[]]), 0)]) => error: a forcing game can only be a whole part of a conjunctive compound, continued or not (at column 1)
        outcome(at(forcing([[], [0], [[0,1]]], [[], [0], [[0,1]]]), 2)) => error: neither player can force a win from position 2 (at column 1)
        "#,
    );
}
