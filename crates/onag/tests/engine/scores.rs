//! The games of the score search, against plain minimax.

use onag::Player::{Left, Right};
use onag::positional::MakerBreaker;
use onag::scoring::{Influence, ScoringPosition, StringsAndCoins};
use onag::{Engine, GraphKind, PlayGraph, Player, UndirectedGraph};
use proptest::prelude::*;
use rustc_hash::FxHashMap;

use crate::support::check;

fn engine(cache_entries: usize) -> Engine {
    Engine::builder().cache_entries(cache_entries).build()
}

fn sizes() -> impl Strategy<Value = usize> {
    prop_oneof![Just(usize::MAX), Just(40)]
}

/// Returns the score for the mover of each set of uncut strings. Vertex 0 is the ground.
fn coin_scores(strings: &[[usize; 2]]) -> Vec<i32> {
    let mut scores = vec![0];
    for uncut in 1..1usize << strings.len() {
        let held = |set: usize, coin| {
            (0..strings.len()).any(|it| set >> it & 1 == 1 && strings[it].contains(&coin))
        };
        let cut = |string: usize| {
            let ([a, b], rest) = (strings[string], uncut ^ 1 << string);
            let freed =
                i32::from(a != 0 && !held(rest, a)) + i32::from(b != 0 && b != a && !held(rest, b));
            if freed > 0 { freed + scores[rest] } else { -scores[rest] }
        };
        scores.push((0..strings.len()).filter(|it| uncut >> it & 1 == 1).map(cut).max().unwrap());
    }
    scores
}

#[test]
fn strings_and_coins_agrees_with_minimax() {
    // Rings and paths make the chains that can be declined.
    let strings = (2..9usize).prop_flat_map(|count| {
        let string = prop_oneof![
            [0..count, 0..count],
            (0..count).prop_map(move |it| [it, (it + 1) % count])
        ];
        prop::collection::vec(string, 1..12)
    });
    check(400, (strings, sizes()), |(strings, size)| {
        let names = (0..9).map(|it| if it == 0 { "ground".into() } else { it.to_string() });
        let game = StringsAndCoins::new(&UndirectedGraph::new(names, strings.clone())?)?.into();
        let (engine, score) = (engine(size), *coin_scores(&strings).last().unwrap());
        assert_eq!(engine.score(&game, Right)?, (-score).into());
        let (_, best) = engine
            .with_scores(&game, |scores| engine.best_scoring_moves(scores, &game, Left, 1))?;
        let best = &best[0];
        assert_eq!(engine.score(&best.result, best.next)?, score.into());
        Ok(())
    });
}

#[test]
fn dots_and_boxes_agrees_with_minimax_from_any_position() {
    for (rows, columns) in [(2, 2), (2, 3), (1, 5)] {
        let coin =
            |r: usize, c: usize| if r < rows && c < columns { 1 + r * columns + c } else { 0 };
        let dot = |r: usize, c: usize| format!("{}{}", char::from(b'a' + c as u8), r + 1);
        let mut lines = Vec::new();
        for (r, c) in (0..=rows).flat_map(|r| (0..=columns).map(move |c| (r, c))) {
            let across = (
                format!("{}-{}", dot(r, c), dot(r, c + 1)),
                [coin(r, c), coin(r.wrapping_sub(1), c)],
            );
            let down = (
                format!("{}-{}", dot(r + 1, c), dot(r, c)),
                [coin(r, c), coin(r, c.wrapping_sub(1))],
            );
            lines.extend(
                [(c < columns).then_some(across), (r < rows).then_some(down)].into_iter().flatten(),
            );
        }
        let scores = coin_scores(&Vec::from_iter(lines.iter().map(|line| line.1)));
        check(200, [0..scores.len(), 0..scores.len()], |[a, b]| {
            let mut drawn = (0..lines.len()).filter(|line| (a | b) >> line & 1 == 0);
            let start = StringsAndCoins::dots_and_boxes(rows, columns)?;
            let game = drawn.try_fold(start, |game, line| game.without(&lines[line].0))?;
            assert_eq!(Engine::new().score(&game.into(), Left)?, scores[a | b].into());
            Ok(())
        });
    }
}

/// Even vertices are Left's.
fn influence(
    edges: &[[usize; 2]],
    left: u32,
    mover: Player,
    known: &mut FxHashMap<(u32, Player), i32>,
) -> i32 {
    let near = |v: usize| {
        edges
            .iter()
            .filter(|it| it.contains(&v))
            .fold(0u32, |set, it| set | 1 << it[0] | 1 << it[1])
    };
    let mut vertices = (0..32).filter(|v| left >> v & 1 == 1);
    if let Some(alone) = vertices.clone().find(|&v| near(v) & left & !(1 << v) == 0) {
        return [1, -1][alone % 2] + influence(edges, left ^ 1 << alone, mover, known);
    } else if let Some(&score) = known.get(&(left, mover)) {
        return score;
    }
    let sign = mover.pick(1, -1);
    let take = |v| {
        (near(v) & left).count_ones() as i32
            + sign * influence(edges, left & !near(v), mover.opponent(), known)
    };
    let score =
        sign * vertices.by_ref().filter(|v| v % 2 == mover as usize).map(take).max().unwrap_or(0);
    known.insert((left, mover), score);
    score
}

#[test]
fn influence_agrees_with_minimax_and_with_its_form() {
    let edges =
        prop::collection::vec((0..8usize, 0..8usize).prop_map(|(a, b)| [2 * a, 2 * b + 1]), 0..20);
    check(250, (edges, sizes()), |(edges, size)| {
        let graph = UndirectedGraph::new((0..16).map(|it| it.to_string()), edges.clone())?;
        let (engine, game) =
            (engine(size), ScoringPosition::from(Influence::new(&graph, &"LR".repeat(8))?));
        for first in Player::BOTH {
            let score = influence(&edges, 0xffff, first, &mut FxHashMap::default());
            assert_eq!(engine.score(&game, first)?, score.into());
            assert_eq!(
                engine.score(&engine.scoring_neg(&game)?, first.opponent())?,
                (-score).into()
            );
            if edges.len() < 10 {
                assert_eq!(engine.score(&engine.scoring_form(&game)?.into(), first)?, score.into());
            }
        }
        Ok(())
    });
}

/// Returns the moves that `who` needs.
fn moves_needed(
    sets: &[u32],
    claimed: [u32; 2],
    [who, mover]: [Player; 2],
    known: &mut FxHashMap<[u32; 2], Option<u32>>,
) -> Option<u32> {
    if sets.iter().any(|set| set & !claimed[0] == 0) {
        return (who == Left).then_some(0);
    } else if sets.iter().all(|set| set & claimed[1] != 0) {
        return (who == Right).then_some(0);
    } else if let Some(&moves) = known.get(&claimed) {
        return moves;
    }
    let free = sets.iter().fold(0, |all, set| all | set) & !claimed[0] & !claimed[1];
    let claim = |point: u32| {
        let mut claimed = claimed;
        claimed[mover as usize] |= 1 << point;
        moves_needed(sets, claimed, [who, mover.opponent()], known)
    };
    let options = (0..32).filter(|point| free >> point & 1 == 1).map(claim);
    let moves = match mover == who {
        true => options.flatten().min().map(|moves| moves + 1),
        false => options.collect::<Option<Vec<_>>>().and_then(|all| all.into_iter().max()),
    };
    known.insert(claimed, moves);
    moves
}

#[test]
fn maker_breaker_agrees_with_minimax() {
    // Sets of near points fall into parts.
    let set = (0..6usize, prop::collection::btree_set(0..5usize, 2..5));
    let set = prop_oneof![
        set.prop_map(|(shift, set)| Vec::from_iter(set.into_iter().map(|it| it + shift))),
        prop::collection::btree_set(0..10usize, 1..5).prop_map(Vec::from_iter),
    ];
    check(250, (prop::collection::vec(set, 0..10), sizes()), |(sets, size)| {
        let game = MakerBreaker::new(&PlayGraph::numbered(GraphKind::Hypergraph, 10, &sets)?)?;
        let sets = Vec::from_iter(sets.iter().map(|set| set.iter().map(|point| 1 << point).sum()));
        let engine = engine(size);
        for [who, first] in [[Left, Left], [Left, Right], [Right, Left], [Right, Right]] {
            let known = &mut FxHashMap::default();
            assert_eq!(
                engine.moves_to_win(&game, who, first)?,
                moves_needed(&sets, [0; 2], [who, first], known)
            );
            if who == first && !sets.is_empty() {
                let wins = |&point: &usize| {
                    moves_needed(&sets, who.sides(1 << point, 0), [who, who.opponent()], known)
                        .is_some()
                };
                let used = |point: &usize| sets.iter().any(|set| set >> point & 1 == 1);
                let points = engine.winning_points(&game, who, 10)?.into_iter().filter(used);
                assert_eq!(
                    Vec::from_iter(points),
                    Vec::from_iter((0..10).filter(used).filter(wins))
                );
            }
        }
        Ok(())
    });
}
