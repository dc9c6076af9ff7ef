//! Forcing games against the definitions and examples of Holshouser and Reiter.

use std::collections::HashMap;

use onag::impartial::Turn::{self, Choice, End};
use onag::impartial::{Compound, ForcingGame, OrdinalTurn};
use onag::{Ends, Engine, Nim, Outcome, Position, Result};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::check;

/// For each position, the sets that the mover may name, from which the opponent picks.
type Families = Vec<Vec<Vec<usize>>>;

fn families(positions: usize) -> impl Strategy<Value = Families> {
    let family = |x: usize| vec(vec(0..x.max(1), 1..4), if x == 0 { 0..1 } else { 0..4 });
    (0..positions).map(family).collect::<Vec<_>>()
}

fn turns(families: &Families) -> Vec<Turn> {
    let set = |set: &Vec<usize>| Choice(set.iter().copied().map(End).collect());
    families.iter().map(|family| Choice(family.iter().map(set).collect())).collect()
}

fn can_force(family: &[Vec<usize>], wanted: impl Fn(usize) -> bool) -> bool {
    family.iter().any(|set| set.iter().all(|&y| wanted(y)))
}

/// The function M, by the paper's three rules.
fn suspense(families: &Families) -> Vec<usize> {
    let mut m: Vec<usize> = Vec::new();
    for family in families {
        let safe = |y: usize| m[y].is_multiple_of(2);
        let next = match (family.is_empty(), can_force(family, safe)) {
            (true, _) => 0,
            (_, false) => 1 + (0..).find(|&t| can_force(family, |y| safe(y) || m[y] <= t)).unwrap(),
            (_, true) => 1 + (0..).find(|&r| !can_force(family, |y| safe(y) && m[y] > r)).unwrap(),
        };
        m.push(next);
    }
    m
}

/// Whether the mover wins a compound, or with no `kind` the sum, by playing every turn in every order.
fn wins(
    kind: Option<Compound>,
    parts: &[Families],
    at: Vec<usize>,
    known: &mut HashMap<Vec<usize>, bool>,
) -> bool {
    fn finish(
        kind: Option<Compound>,
        parts: &[Families],
        at: &[usize],
        left: &[usize],
        known: &mut HashMap<Vec<usize>, bool>,
    ) -> bool {
        if left.is_empty() {
            return !wins(kind, parts, at.into(), known);
        }
        left.iter().any(|&part| {
            let rest: Vec<_> =
                left.iter().copied().filter(|&other| kind.is_some() && other != part).collect();
            parts[part][at[part]].iter().any(|set| {
                set.iter().all(|&y| {
                    finish(
                        kind,
                        parts,
                        &[&at[..part], &[y], &at[part + 1..]].concat(),
                        &rest,
                        known,
                    )
                })
            })
        })
    }
    if let Some(&wins) = known.get(&at) {
        return wins;
    }
    let live: Vec<_> = (0..parts.len()).filter(|&part| !parts[part][at[part]].is_empty()).collect();
    let least = if kind == Some(Compound::Conjunctive) { parts.len() } else { 1 };
    let result = live.len() >= least && finish(kind, parts, &at, &live, known);
    known.insert(at, result);
    result
}

#[test]
fn the_laws_of_games_a_and_b_and_their_strategies_hold() {
    let engine = Engine::new();
    let kinds = prop::sample::select(&[Compound::Conjunctive, Compound::ContinuedConjunctive][..]);
    check(1000, (vec(families(8), 1..4), kinds), |(parts, kind)| {
        let games = parts
            .iter()
            .map(|part| engine.forcing_game(turns(part), None))
            .collect::<Result<Vec<_>>>()?;
        for (game, part) in games.iter().zip(&parts) {
            for (x, m) in suspense(part).into_iter().enumerate() {
                assert_eq!(engine.suspense(&game.at(x)?)?, (m as u64).into());
                assert!(m <= x);
            }
        }
        let (at, known) = (vec![7; parts.len()], &mut HashMap::new());
        let piles = games.iter().map(|game| game.at(7)).collect::<Result<Vec<_>>>()?;
        let compound = engine.compound(kind, piles)?;
        let mover_wins = wins(Some(kind), &parts, at.clone(), known);
        assert_eq!(engine.position_outcome(&compound)? == Outcome::Next, mover_wins);

        if kind == Compound::Conjunctive && parts.iter().any(|part| part[7].is_empty()) {
            return Ok(());
        }

        // The winner can force each set of the plan, and wins from every choice among them.
        let mut results = vec![vec![]];
        for (ends, part) in engine.forcing_strategy(&compound, &[])?.iter().zip(&parts) {
            let mut ends = piles_of(ends);
            match &part[7][..] {
                [] => ends.push(7),
                family if mover_wins => assert!(can_force(family, |y| ends.contains(&y))),
                family => assert!(!can_force(family, |y| !ends.contains(&y))),
            }
            results = results
                .iter()
                .flat_map(|start: &Vec<_>| ends.iter().map(|&y| [start, &[y][..]].concat()))
                .collect();
        }
        for result in results.into_iter().filter(|result| *result != at) {
            assert_eq!(wins(Some(kind), &parts, result, known), !mover_wins);
        }
        Ok(())
    });
}

fn piles_of(ends: &Ends) -> Vec<usize> {
    let Ends::Piles(ends) = ends else { panic!("{ends:?}") };
    let pile = |end: &OrdinalTurn| end.to_string().parse().unwrap();
    ends.iter().map(pile).collect()
}

#[test]
fn grundy_values_solve_sums() {
    let engine = Engine::new();
    check(500, vec(families(8), 2..4), |parts| {
        let pile = |part| engine.forcing_game(turns(part), None)?.at(7);
        let sum = parts
            .iter()
            .try_fold(Position::default(), |sum, part| pile(part).map(|it| sum + it))?;
        let (at, known) = (vec![7; parts.len()], &mut HashMap::new());
        let mover_wins = wins(None, &parts, at.clone(), known);
        assert_eq!(engine.position_outcome(&sum)? == Outcome::Next, mover_wins);
        let plan = Vec::from_iter(engine.forcing_strategy(&sum, &[])?.iter().map(piles_of));
        let mut forced = plan
            .iter()
            .zip(&parts)
            .map(|(ends, part)| can_force(&part[7], |y| ends.contains(&y) == mover_wins));
        assert_eq!(forced.any(|can| can), mover_wins);
        for (part, end) in plan
            .iter()
            .enumerate()
            .flat_map(|(part, ends)| ends.iter().map(move |&end| (part, end)))
        {
            assert_eq!(
                wins(None, &parts, [&at[..part], &[end], &at[part + 1..]].concat(), known),
                !mover_wins
            );
        }
        Ok(())
    });
}

/// The fourth example is not combinatorial, so its compounds are searched.
#[test]
fn secret_choices_are_played_out() -> Result<()> {
    let engine = Engine::new();
    let family = |n: usize| {
        (1..=3)
            .filter(|_| n > 0)
            .map(|a| vec![n.saturating_sub(a), n.saturating_sub(a + 1)])
            .collect()
    };
    let (game, parts) = (example(&engine, 4)?, vec![Vec::from_iter((0..12).map(family)); 2]);
    let mut decided = 0;
    for kind in [None, Some(Compound::Conjunctive), Some(Compound::ContinuedConjunctive)] {
        let known = &mut HashMap::new();
        for (x, y) in (0..12).flat_map(|x| (0..12).map(move |y| (x, y))) {
            let piles = [game.at(x)?, game.at(y)?];
            let whole =
                kind.map_or(Ok(piles[0].clone() + &piles[1]), |kind| engine.compound(kind, piles))?;
            if let Ok(outcome) = engine.position_outcome(&whole) {
                assert_eq!(
                    outcome == Outcome::Next,
                    wins(kind, &parts, vec![x, y], known),
                    "{kind:?} {x} {y}"
                );
                decided += 1;
            } else {
                assert!(kind.is_some(), "every pile has a Grundy value");
            }
        }
    }
    assert!(decided > 200, "{decided}");
    Ok(())
}

#[test]
fn two_families_are_checked_on_every_set() {
    let engine = Engine::new();
    let family = || vec(vec(0..4usize, 1..5), 1..4);
    check(500, (family(), family()), |(mover, opponent)| {
        let game =
            |family: &Vec<Vec<usize>>| turns(&[vec![vec![]; 4], vec![family.clone()]].concat());
        let powers = |set: usize| {
            (can_force(&mover, |y| set >> y & 1 == 1), can_force(&opponent, |y| set >> y & 1 == 0))
        };
        let any = |wanted| (0..16).any(|set| powers(set) == (wanted, wanted));
        match engine.forcing_game(game(&mover), Some(game(&opponent))) {
            Err(error) => assert!(
                any(true) && error.to_string().starts_with("at position 4, the mover can force")
            ),
            Ok(game) => {
                let witness =
                    game.unforced_set().map(|(_, set)| powers(set.iter().map(|y| 1 << y).sum()));
                assert_eq!((any(true), witness), (false, any(false).then_some((false, false))));
            }
        }
        Ok(())
    });
}

fn choice<T>(items: impl IntoIterator<Item = T>, turn: impl FnMut(T) -> Turn) -> Turn {
    Choice(items.into_iter().map(turn).collect())
}

fn example(engine: &Engine, number: u32) -> Result<ForcingGame> {
    let turn = |n: usize| match number {
        _ if n == 0 || n == 1 && number < 3 => Choice(vec![]),
        1 | 2 => {
            let most = if number == 2 && n.is_multiple_of(2) { 4 } else { 3 };
            let take = |k: usize| choice((n - k).saturating_sub(1)..=n - k, End);
            Choice(vec![choice(1..=most, |forbidden| {
                choice((1..=most.min(n)).filter(|&k| k != forbidden), take)
            })])
        }
        3 => Choice(vec![choice(n.saturating_sub(3)..n, End)]),
        _ => choice(1..=3, |a| choice(0..=1, |b| End(n.saturating_sub(a + b)))),
    };
    let opposing = |n: usize| match n {
        0 => Choice(vec![]),
        _ => choice(0..=1, |b| choice(1..=3, |a| End(n.saturating_sub(a + b)))),
    };
    engine.forcing_game(
        (0..=60).map(turn).collect(),
        (number == 4).then(|| (0..=60).map(opposing).collect()),
    )
}

#[test]
fn the_four_examples() -> Result<()> {
    let engine = Engine::new();
    let table: [(u32, usize, &[usize], &[usize]); 4] = [
        (1, 5, &[0, 1, 4], &[0, 0, 1, 1, 2, 2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6]),
        (2, 6, &[0, 1, 5], &[0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5]),
        (3, 4, &[0, 2, 3], &[0, 1, 2, 2, 2, 3, 4, 4, 4, 5, 6, 6, 6, 7, 8, 8]),
        (4, 5, &[0, 4], &[]),
    ];
    for (number, period, safe, start) in table {
        let (game, mut m) = (example(&engine, number)?, start.to_vec());
        assert_eq!(game.unforced_set().is_some(), number == 4);
        for n in 0..=60 {
            let pile = game.at(n)?;
            let is_safe = engine.position_outcome(&pile)? == Outcome::Previous;
            if number == 4 {
                assert_eq!(is_safe, safe.contains(&(n % period)), "example 4 at {n}");
                assert!(
                    engine.suspense(&pile).unwrap_err().to_string().contains("not combinatorial")
                );
                continue;
            }
            m.extend((n == m.len()).then(|| m[n - period] + 2));
            assert_eq!(
                (engine.suspense(&pile)?, is_safe),
                ((m[n] as u64).into(), safe.contains(&(n % period))),
                "example {number} at {n}"
            );
        }
    }
    let (first, third) = (example(&engine, 1)?, example(&engine, 3)?);
    let outcome = |parts: [Position; 2]| {
        engine.position_outcome(&engine.compound(Compound::ContinuedConjunctive, parts)?)
    };
    assert_eq!(outcome([first.at(7)?, third.at(4)?])?, Outcome::Next);
    assert_eq!(outcome([first.at(7)?, third.at(6)?])?, Outcome::Previous);
    assert_eq!(outcome([first.at(7)?, Nim::new([3, 5, 6]).into()])?, Outcome::Previous);
    assert!(!example(&engine, 4)?.can_force(4, |y| y == 2)?);
    Ok(())
}
