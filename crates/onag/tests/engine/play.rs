//! Choosing moves in sums across rulesets, against the definitions.

use std::cell::RefCell;

use onag::Player::{self, Left};
use onag::{Domineering, Hackenbush, Move, Position, Rational, TopplingDominoes};
use proptest::collection::vec;
use proptest::prelude::*;
use rustc_hash::FxHashMap;

use crate::games;
use crate::naive::{Tree, best};
use crate::support::{Bridge, check};

#[derive(Clone, Debug)]
enum Part {
    Rules(Position),
    Value(Tree),
}

/// Sums of up to three parts, each negated or not.
fn sum() -> impl Strategy<Value = Vec<(Part, bool)>> {
    let board = "[.#][.][.]\\|[.#][.][.#]\\|[.][.#][.]";
    let part = prop_oneof![
        board.prop_map(|text| Part::Rules(text.parse::<Domineering>().unwrap().into())),
        "[BRG]{0,4}".prop_map(|text| Part::Rules(text.parse::<Hackenbush>().unwrap().into())),
        "[LRG]{0,5}".prop_map(|text| Part::Rules(text.parse::<TopplingDominoes>().unwrap().into())),
        prop_oneof![games::small(), games::hot()].prop_map(Part::Value),
    ];
    vec((part, any::<bool>()), 0..=3)
}

/// Judges positions by the reference, from nothing but the engine's lists of moves.
#[derive(Default)]
struct Judge {
    engine: Bridge,
    trees: RefCell<FxHashMap<Position, Tree>>,
}

impl Judge {
    fn position(&self, parts: Vec<(Part, bool)>) -> Position {
        parts.into_iter().fold(Position::default(), |sum, (part, negated)| {
            let part = match part {
                Part::Rules(position) => position,
                Part::Value(tree) => self.engine.of(tree).into(),
            };
            sum + if negated { -part } else { part }
        })
    }

    fn tree(&self, position: &Position) -> Tree {
        position.components().fold(Tree::zero(), |sum, part| {
            let known = self.trees.borrow().get(&part).copied();
            let tree = known.unwrap_or_else(|| {
                let [left, right] = Player::BOTH.map(|p| self.results(&self.moves(&part, p)));
                Tree::new(left, right)
            });
            self.trees.borrow_mut().insert(part, tree);
            sum + tree
        })
    }

    fn results(&self, moves: &[Move]) -> Vec<Tree> {
        moves.iter().map(|each| self.tree(&each.result)).collect()
    }

    fn moves(&self, position: &Position, player: Player) -> Vec<Move> {
        self.engine.moves(position, player).unwrap()
    }

    fn sensible(&self, position: &Position, player: Player) -> Vec<Move> {
        let mut moves = self.moves(position, player);
        let undominated = best(&self.results(&moves), player);
        moves.retain(|each| undominated.contains(&self.tree(&each.result)));
        moves
    }

    fn orthodox(&self, position: &Position, player: Player, t: &Rational) -> Vec<Move> {
        let score = |each: &Move| {
            let stop = self.tree(&each.result).taxed_stop(player.opponent(), t);
            if player == Left { stop } else { -stop }
        };
        let mut moves = self.sensible(position, player);
        let most = moves.iter().map(score).max();
        moves.retain(|each| Some(score(each)) == most);
        moves
    }
}

#[test]
fn a_move_changes_the_one_component_that_it_names() {
    let judge = Judge::default();
    check(900, sum(), |parts| {
        let position = judge.position(parts);
        let before: Vec<_> = position.components().collect();
        for player in Player::BOTH {
            let moves = judge.moves(&position, player);
            let counts = before.iter().map(|part| judge.moves(part, player).len());
            assert_eq!(moves.len(), counts.sum());
            assert!(moves.is_sorted_by_key(|each| each.component));
            for each in moves {
                let after: Vec<_> = each.result.components().collect();
                let changed: Vec<_> =
                    (0..before.len()).filter(|&i| before[i] != after[i]).collect();
                assert_eq!((each.player, changed), (player, vec![each.component]));
            }
        }
        Ok(())
    });
}

#[test]
fn winning_sensible_and_orthodox_moves() {
    let judge = Judge::default();
    let e = &judge.engine;
    check(1200, sum(), |parts| {
        let position = judge.position(parts);
        let tree = judge.tree(&position);
        assert_eq!(e.position_outcome(&position)?, tree.outcome());
        e.assert_is(e.value(&position)?, tree);
        for player in Player::BOTH {
            let mut wins = judge.moves(&position, player);
            wins.retain(|each| !judge.tree(&each.result).wins_moving_first(player.opponent()));
            assert_eq!(e.winning_moves(&position, player)?, wins);
            assert_eq!(e.sensible_moves(&position, player)?, judge.sensible(&position, player));
            let t = tree.temperature().max(Rational::ZERO);
            assert_eq!(e.orthodox_moves(&position, player)?, judge.orthodox(&position, player, &t));
        }
        Ok(())
    });
}

#[test]
fn an_orthodox_line_alternates_until_a_number_is_reached() {
    let judge = Judge::default();
    check(1200, (sum(), any::<bool>()), |(parts, right_starts)| {
        let (mut position, mut player) =
            (judge.position(parts), Player::BOTH[usize::from(right_starts)]);
        let mut ambient = judge.tree(&position).temperature();
        for each in judge.engine.orthodox_line(&position, player)? {
            let tree = judge.tree(&position);
            assert_eq!(tree.as_number(), None, "play goes on past a number");
            ambient = ambient.min(tree.temperature());
            assert_eq!(each, judge.orthodox(&position, player, &ambient)[0]);
            (position, player) = (each.result, player.opponent());
        }
        assert!(judge.tree(&position).as_number().is_some(), "play ends early");
        Ok(())
    });
}
