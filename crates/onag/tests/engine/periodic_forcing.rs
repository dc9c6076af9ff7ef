//! Forcing games with limit positions, against finite games and the paper's rules.

use onag::impartial::OrdinalTurn::{self, Choice, End, Onward};
use onag::impartial::{Compound, Turn};
use onag::transfinite::Ordinal;
use onag::{Ends, Engine, Outcome, Position, Result};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::check;

/// For each residue, the sets of amounts that the mover may name, from which the opponent picks.
type Rules = Vec<Vec<Vec<usize>>>;

/// How many piles are worked out one by one.
const PILES: usize = 2000;

fn rules() -> impl Strategy<Value = Rules> {
    vec(vec(vec(1..7usize, 1..3), 0..4), 1..5)
}

fn turn<T>(rules: &Rules, n: usize, end: fn(usize) -> T, choice: fn(Vec<T>) -> T) -> T {
    let set = |set: &Vec<usize>| choice(set.iter().map(|&k| end(n.saturating_sub(k))).collect());
    choice(rules[n % rules.len()].iter().filter(|_| n > 0).map(set).collect())
}

fn omega_plus(n: u64) -> Ordinal {
    Ordinal::omega().add(&n.into()).unwrap()
}

#[test]
fn proved_periods_and_limits_agree_with_long_finite_games() {
    let engine = Engine::new();
    check(100, (rules(), 0..9usize, 1..5usize), |(rules, start, step)| {
        let finite = (0..PILES).map(|n| turn(&rules, n, Turn::End, Turn::Choice));
        let finite = engine.forcing_game(finite.collect(), None)?;
        let first =
            (0..6 + rules.len()).map(|n| turn(&rules, n, |y| End((y as u64).into()), Choice));
        let piles = engine.periodic_forcing_game(first.collect(), rules.len(), None)?;
        let mut m = Vec::new();
        for n in 0..PILES {
            let suspense = engine.suspense(&finite.at(n)?)?;
            assert_eq!(engine.suspense(&piles.at(&(n as u64).into())?)?, suspense, "at {n}");
            m.push(suspense.degree().to_u64().unwrap());
        }
        let kernel = piles.kernel()?;
        for n in (0..PILES).step_by(37) {
            let (own, like) = (piles.at(&(n as u64).into())?, finite.at(n)?);
            assert_eq!(engine.position_long_value(&own)?, engine.position_long_value(&like)?);
            assert_eq!(engine.remoteness(&own)?, engine.remoteness(&like)?);
            assert_eq!(engine.forcing_strategy(&own, &[])?, engine.forcing_strategy(&like, &[])?);
            assert_eq!(has(&engine, &kernel, (n as u64).into())?, m[n] % 2 == 0);
        }
        // In games this small, what is bounded stays far below what is not.
        let (safe, unsafe_): (Vec<u64>, Vec<u64>) =
            m[start..].iter().step_by(step).partition(|&m| m % 2 == 0);
        let bound = |ms: &[u64]| ms.iter().max().map(|&most| (most < 100).then_some(most));
        let by_mover = match bound(&safe) {
            Some(most) => most.map_or(omega_plus(1), |r| (r + 1).into()),
            None => (unsafe_.iter().min().unwrap() + 1).into(),
        };
        let by_opponent = match bound(&unsafe_) {
            Some(most) => most.map_or(omega_plus(0), |t| (t + 1).into()),
            None => (safe.iter().min().unwrap() + 1).into(),
        };
        let any = Choice(vec![Onward { start: (start as u64).into(), step: step as u64 }]);
        let game =
            engine.periodic_forcing_game(vec![any.clone(), Choice(vec![any])], 0, Some(&piles))?;
        assert_eq!(engine.suspense(&game.at(&omega_plus(0))?)?, by_mover);
        assert_eq!(engine.suspense(&game.at(&omega_plus(1))?)?, by_opponent);

        // The values at the limit are those of a finite game with a long run of the same ends.
        let run = Turn::Choice((start..PILES).step_by(step).map(Turn::End).collect());
        let turns = (0..PILES).map(|n| turn(&rules, n, Turn::End, Turn::Choice));
        let cut = engine
            .forcing_game(turns.chain([run.clone(), Turn::Choice(vec![run])]).collect(), None)?;
        for n in 0..2 {
            let own = game.at(&omega_plus(n))?;
            assert_eq!(
                engine.position_long_value(&own)?,
                engine.position_long_value(&cut.at(PILES + n as usize)?)?
            );
            let plan = |pile: Position| engine.forcing_strategy(&(pile + engine.nimber(1)?), &[]);
            let (Ends::Piles(set), Ends::Piles(like)) =
                (&plan(own.clone())?[0], &plan(cut.at(PILES + n as usize)?)?[0])
            else {
                unreachable!()
            };
            for end in (0..PILES as u64).step_by(13).map(Ordinal::from) {
                assert_eq!(has(&engine, set, end.clone())?, like.contains(&End(end)));
            }
            for other in [0, 7, 40].map(Ordinal::from).into_iter().chain([0, 1].map(omega_plus)) {
                check_strategy(&engine, [own.clone(), game.at(&other)?])?;
            }
        }
        Ok(())
    });
}

fn has(engine: &Engine, set: &[OrdinalTurn], x: Ordinal) -> Result<bool> {
    Ok(engine.forcing_choice(&[End(x)], set, true)?.is_some())
}

/// Checks that the winner of Game A can force each set of the plan, and wins from its early members.
fn check_strategy(engine: &Engine, parts: [Position; 2]) -> Result<()> {
    let compound = |parts| engine.compound(Compound::ContinuedConjunctive, parts);
    let whole = compound(parts.clone())?;
    let mover_wins = engine.position_outcome(&whole)? == Outcome::Next;
    let ends = |part: usize, made: &[Option<Position>]| -> Result<Vec<Position>> {
        let turn = parts[part].forcing_turn().unwrap();
        let Ends::Piles(set) = engine.forcing_strategy(&whole, made)?.swap_remove(part) else {
            panic!("still later")
        };
        if turn.is_empty() {
            return Ok(vec![parts[part].clone()]);
        }
        assert_eq!(engine.forcing_choice(&turn, &set, mover_wins)?.is_some(), mover_wins);
        let early = set.iter().take(20).flat_map(|member| match member {
            End(end) => vec![end.clone()],
            Onward { start, step } => {
                [0, 1, 50].map(|n| start.add(&(n * step).into()).unwrap()).into()
            }
            _ => unreachable!(),
        });
        early.map(|end| parts[part].with_pile(&end).unwrap()).collect()
    };
    let last = usize::from(engine.forcing_strategy(&whole, &[])?[0] != Ends::Later);
    for first in ends(1 - last, &[])? {
        let mut made = [None, None];
        made[1 - last] = Some(first.clone());
        for second in ends(last, &made)? {
            let after = compound([first.clone(), second])?;
            assert_eq!(engine.position_outcome(&after)? == Outcome::Next, !mover_wins);
        }
    }
    Ok(())
}

/// One class of piles has a high constant suspense, and another a low one that overtakes it late.
#[test]
fn a_pattern_that_breaks_late_is_not_taken_for_a_period() -> Result<()> {
    let engine = Engine::new();
    let moves = |ends: Vec<Ordinal>| Choice(ends.into_iter().map(End).collect());
    let piles =
        engine.periodic_forcing_game(vec![moves(vec![]), moves(vec![0.into()])], 1, None)?;
    let turns = vec![
        moves(vec![]),
        moves(vec![]),
        moves(vec![omega_plus(0)]),
        moves(vec![omega_plus(2), 5000.into()]),
    ];
    let game = engine.periodic_forcing_game(turns, 2, Some(&piles))?;
    for (n, suspense) in [(1001, 5001), (10_001, 5001), (20_001, 10_001)] {
        assert_eq!(engine.suspense(&game.at(&omega_plus(n))?)?, suspense.into());
    }
    Ok(())
}

/// With one counter taken in each move, the mover at `omega` picks an even pile and the opponent
/// at `omega + 1` an odd one. Whoever picks last can outlast any finite pile.
#[test]
fn the_greatest_suspense_wins_a_compound() -> Result<()> {
    let engine = Engine::new();
    let turns = vec![Choice(vec![]), Choice(vec![End(0.into())])];
    let piles = engine.periodic_forcing_game(turns, 1, None)?;
    let any: OrdinalTurn = Choice(vec![Onward { start: 0.into(), step: 1 }]);
    let game =
        engine.periodic_forcing_game(vec![any.clone(), Choice(vec![any])], 0, Some(&piles))?;
    let [movers, opponents] = [0, 1].map(omega_plus);
    for (places, suspense, outcome) in [
        ([movers.clone(), 1_000_000.into()], omega_plus(1), Outcome::Next),
        ([opponents.clone(), 1_000_001.into()], omega_plus(0), Outcome::Previous),
        ([movers, opponents], omega_plus(1), Outcome::Next),
    ] {
        let parts = places.iter().map(|x| game.at(x)).collect::<Result<Vec<_>>>()?;
        let compound = engine.compound(Compound::ContinuedConjunctive, parts)?;
        assert_eq!(engine.suspense(&compound)?, suspense);
        assert_eq!(engine.position_outcome(&compound)?, outcome);
    }
    Ok(())
}
