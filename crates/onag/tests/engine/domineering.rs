//! Domineering's bitboards, symmetries, pruning and proofs, against a search that has none.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use onag::{Domineering, Engine, Player, Position, Result, Value};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use rustc_hash::FxHashMap;

use crate::games;
use crate::naive::Tree;
use crate::support::{Bridge, assert_same, check};

/// The free squares of a board, as rows and columns.
#[derive(Clone)]
struct Squares(Vec<(usize, usize)>);

impl Squares {
    fn text(&self) -> String {
        let (rows, columns) = self.0.iter().fold((0, 0), |(r, c), s| (r.max(s.0), c.max(s.1)));
        let square = |r, c| if self.0.contains(&(r, c)) { '.' } else { '#' };
        let row = |r| (0..=columns).map(|c| square(r, c)).collect::<String>();
        (0..=rows).map(row).collect::<Vec<_>>().join("|")
    }

    fn board(&self) -> Domineering {
        self.text().parse().unwrap()
    }

    /// Returns each player's dominoes, as sets of places in the list of squares.
    fn dominoes(&self) -> [Vec<u128>; 2] {
        [(1, 0), (0, 1)].map(|(down, across)| {
            let domino = |(first, &(r, c)): (usize, &(usize, usize))| {
                let second = self.0.iter().position(|&square| square == (r + down, c + across))?;
                Some(1 << first | 1 << second)
            };
            self.0.iter().enumerate().filter_map(domino).collect()
        })
    }

    /// Returns the value by trying every move, and if `split` by adding up separate regions.
    fn plain_value(&self, engine: &Engine, split: bool) -> Value {
        let dominoes = self.dominoes();
        Plain { engine, dominoes, split, known: FxHashMap::default() }
            .value((1 << self.0.len()) - 1)
    }
}

impl std::fmt::Debug for Squares {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text())
    }
}

struct Plain<'e> {
    engine: &'e Engine,
    dominoes: [Vec<u128>; 2],
    split: bool,
    known: FxHashMap<u128, Value>,
}

impl Plain<'_> {
    fn value(&mut self, free: u128) -> Value {
        if let Some(&value) = self.known.get(&free) {
            return value;
        }
        let moves = self.dominoes.each_ref().map(|all| {
            all.iter().copied().filter(|&domino| free & domino == domino).collect::<Vec<_>>()
        });
        let mut region = if self.split { free & free.wrapping_neg() } else { free };
        while let Some(edge) = moves.iter().flatten().find(|&d| d & region != 0 && d & !region != 0)
        {
            region |= edge;
        }
        let value = if region == free {
            let [left, right] =
                moves.map(|side| side.iter().map(|d| self.value(free ^ d)).collect::<Vec<_>>());
            self.engine.from_options(&left, &right)
        } else {
            self.engine.add(self.value(region), self.value(free ^ region))
        };
        *self.known.entry(free).or_insert(value.unwrap())
    }
}

/// Connected regions that span `rows` by `columns`, in any orientation: a staircase between
/// opposite corners, and `extra` squares that grow on it.
fn region(
    rows: RangeInclusive<usize>,
    columns: RangeInclusive<usize>,
    extra: RangeInclusive<usize>,
) -> BoxedStrategy<Squares> {
    type Choices = (Vec<Index>, Vec<Index>, [bool; 3]);
    let choices = (vec(any::<Index>(), 11), vec(any::<Index>(), extra), any::<[bool; 3]>());
    let build =
        |(rows, columns, (drops, growth, [flip, transpose, clump])): (usize, usize, Choices)| {
            // A long zigzag has an enormous value, so tall staircases get few steps.
            let steps = if rows > 10 { 4 } else { rows };
            let mut ends: Vec<_> = (1..rows).map(|r| drops[r % steps].index(columns)).collect();
            ends.extend([0, columns - 1]);
            ends.sort();
            let stairs = (0..rows).flat_map(|r| (ends[r]..=ends[r + 1]).map(move |c| (r, c)));
            let mut free: BTreeSet<_> = stairs.collect();
            let centre = *free.iter().nth(drops[10].index(free.len())).unwrap();
            for choice in growth {
                let touches = |&(r, c): &(usize, usize)| {
                    let sides =
                        [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))];
                    !free.contains(&(r, c)) && sides.iter().any(|side| free.contains(side))
                };
                let all = (0..rows).flat_map(|r| (0..columns).map(move |c| (r, c)));
                let mut border: Vec<_> = all.filter(touches).collect();
                if clump {
                    border.sort_by_key(|&(r, c)| r.abs_diff(centre.0) + c.abs_diff(centre.1));
                    border.truncate(4);
                }
                free.extend((!border.is_empty()).then(|| *choice.get(&border)));
            }
            let flipped = free.into_iter().map(|(r, c)| (if flip { rows - 1 - r } else { r }, c));
            Squares(flipped.map(|(r, c)| if transpose { (c, r) } else { (r, c) }).collect())
        };
    (rows, columns, choices).prop_map(build).boxed()
}

/// Checks each board's value, and who wins it beside other games.
///
/// The outcomes are asked first and of a fresh engine, so that no known value answers them.
/// Most sums are close to 0, where a proof has no slack.
fn check_boards(cases: u32, boards: BoxedStrategy<Squares>, split: bool) {
    let plain = Bridge::default();
    let nudge = prop_oneof![games::infinitesimal(), games::small()];
    let entries = select(&[usize::MAX, usize::MAX, usize::MAX, 1 << 12]);
    check(cases, (boards, games::game(), nudge, entries), |(squares, other, nudge, entries)| {
        let expected = squares.plain_value(&plain, split);
        let engine = Engine::builder().threads(1).cache_entries(entries).build();
        let board = Position::from(squares.board());
        let [mean, minus] = [plain.number(-plain.mean(expected)?)?, plain.neg(expected)?];
        let nudge = plain.of(nudge);
        let besides = [
            plain.add(mean, nudge)?,
            plain.zero(),
            plain.of(other),
            plain.add(minus, nudge)?,
            minus,
        ];
        for (index, beside) in besides.into_iter().enumerate() {
            let (sum, value) =
                (board.clone() + engine.import(&plain, beside)?, plain.add(expected, beside)?);
            let (sum, value) =
                if index % 2 == 1 { (-sum, plain.neg(value)?) } else { (sum, value) };
            assert_eq!(
                engine.position_outcome(&sum)?,
                plain.outcome(value)?,
                "{:?}",
                plain.text(beside)
            );
        }
        assert_same(&engine, engine.value(&-board)?, engine.import(&plain, minus)?);
        let fresh = Engine::new();
        assert_same(&fresh, fresh.value(&squares.board())?, fresh.import(&plain, expected)?);
        Ok(())
    });
}

#[test]
fn every_board_up_to_four_by_four() -> Result<()> {
    let (values, outcomes) = (Bridge::default(), Engine::builder().cache_entries(16).build());
    let all = Squares((0..16).map(|index| (index / 4, index % 4)).collect());
    let (dominoes, mut trees) = (all.dominoes(), Vec::<Tree>::new());
    for free in 0..1 << 16 {
        let [left, right] = dominoes.each_ref().map(|side| {
            let fitting = side.iter().filter(|&&domino| free & domino == domino);
            fitting.map(|domino| trees[(free ^ domino) as usize]).collect()
        });
        let tree = Tree::new(left, right);
        trees.push(tree);
        let squares = Squares((0..16).filter(|i| free >> i & 1 == 1).map(|i| all.0[i]).collect());
        let board = squares.board();
        assert_eq!(values.tree(values.value(&board)?), tree, "{squares:?}");
        assert_eq!(outcomes.position_outcome(&board)?, tree.outcome(), "{squares:?}");
    }
    Ok(())
}

#[test]
fn boards_of_up_to_22_squares_against_a_search_that_never_splits() {
    let boards = prop_oneof![
        region(3..=5, 4..=6, 8..=12),
        region(2..=4, 9..=12, 3..=7),
        region(2..=5, 14..=17, 0..=1),
        region(9..=9, 9..=10, 0..=3),
    ];
    check_boards(100, boards.boxed(), false);
}

#[test]
fn scattered_boards() {
    let board = |(columns, free): (usize, Vec<bool>)| {
        Squares((0..free.len()).filter(|&i| free[i]).map(|i| (i / columns, i % columns)).collect())
    };
    check_boards(
        60,
        (3..=12usize, vec(prop::bool::weighted(0.6), 20..40)).prop_map(board).boxed(),
        true,
    );
}

#[test]
fn dense_regions_within_8_by_8() {
    check_boards(20, region(4..=6, 5..=6, 13..=16), true);
}

#[test]
fn sparse_regions_within_8_by_8() {
    check_boards(40, region(6..=8, 7..=8, 5..=11), true);
}

#[test]
fn regions_within_4_by_16() {
    check_boards(
        40,
        prop_oneof![region(2..=4, 9..=16, 4..=8), region(4..=4, 16..=16, 7..=7)].boxed(),
        true,
    );
}

#[test]
fn regions_within_2_by_32() {
    check_boards(
        30,
        prop_oneof![region(2..=2, 17..=31, 2..=6), region(2..=2, 32..=32, 0..=4)].boxed(),
        true,
    );
}

#[test]
fn regions_within_8_by_16() {
    check_boards(
        30,
        prop_oneof![region(5..=8, 9..=16, 3..=9), region(8..=8, 16..=16, 0..=5)].boxed(),
        true,
    );
}

#[test]
fn regions_within_4_by_32() {
    check_boards(
        30,
        prop_oneof![region(3..=4, 17..=31, 2..=6), region(4..=4, 32..=32, 0..=4)].boxed(),
        true,
    );
}

#[test]
fn regions_within_2_by_64() {
    check_boards(
        20,
        prop_oneof![region(2..=2, 33..=63, 0..=4), region(2..=2, 64..=64, 0..=3)].boxed(),
        true,
    );
}

#[test]
fn regions_too_large_for_any_bitboard() {
    let boards = prop_oneof![
        region(9..=10, 9..=12, 2..=8),
        region(5..=6, 17..=18, 0..=6),
        region(3..=3, 33..=34, 0..=4),
        region(2..=2, 65..=70, 0..=2),
        region(20..=32, 32..=32, 0..=2),
    ];
    check_boards(30, boards.boxed(), true);
}

#[test]
fn full_rectangles() -> Result<()> {
    let e = Engine::new();
    for (rows, columns) in (1..=4).flat_map(|rows| (rows..=(24 / rows)).map(move |c| (rows, c))) {
        let squares = Squares((0..rows * columns).map(|i| (i / columns, i % columns)).collect());
        let expected = squares.plain_value(&e, true);
        assert_same(&e, e.value(&Domineering::new(rows, columns)?)?, expected);
        assert_same(&e, e.value(&Domineering::new(columns, rows)?)?, e.neg(expected)?);
    }
    Ok(())
}

#[test]
fn a_single_file_is_half_its_length() -> Result<()> {
    let e = Engine::new();
    for length in (0..140).chain([200_001]) {
        let dominoes = e.number(length / 2)?;
        assert_same(&e, e.value(&Domineering::new(length, 1)?)?, dominoes);
        assert_same(&e, e.value(&Domineering::new(1, length)?)?, e.neg(dominoes)?);
    }
    Ok(())
}

#[test]
fn moves_are_named_for_their_squares() -> Result<()> {
    let (e, board) = (Engine::new(), Position::from("..#|...".parse::<Domineering>()?));
    let names = |player| Ok(e.moves(&board, player)?.into_iter().map(|each| each.name).collect());
    assert_eq!(
        Player::BOTH.map(names),
        [
            Result::<Vec<_>>::Ok(["a1-a2", "b1-b2"].map(String::from).into()),
            Ok(["a1-b1", "a2-b2", "b2-c2"].map(String::from).into()),
        ]
    );
    Ok(())
}
