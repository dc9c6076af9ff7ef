//! Forcing a turn into a set of positions, when either may be endless.

use dashu_int::ops::Gcd;

use super::OrdinalTurn::{self, Choice, End, Onward};
use super::Turn;
use super::forcing::MAX_NESTING;
use super::stage::{MAX_STEPS, ordinal, place};
use crate::short::Worker;
use crate::transfinite::Ordinal;
use crate::{Engine, Error, Result};

impl From<&Turn> for OrdinalTurn {
    fn from(turn: &Turn) -> OrdinalTurn {
        match turn {
            Turn::End(end) => End((*end as u64).into()),
            Turn::Choice(choices) => Choice(choices.iter().map(Into::into).collect()),
        }
    }
}

/// Positions by stage and offset: single ones in order, and endless ones with their steps.
struct Set {
    singles: Vec<(usize, u128)>,
    endless: Vec<(usize, u128, u128)>,
}

impl Set {
    fn of(members: &[OrdinalTurn]) -> Result<Set> {
        let mut set = Set { singles: Vec::new(), endless: Vec::new() };
        for member in members {
            match member {
                End(end) => set.singles.push(place(end).map(|(stage, n)| (stage, n.into()))?),
                Onward { start, step: step @ 1.. } => {
                    set.endless
                        .push(place(start).map(|(stage, n)| (stage, n.into(), (*step).into()))?);
                }
                _ => {
                    return Err(Error::Undefined(
                        "a set holds positions, and endless runs of them".into(),
                    ));
                }
            }
        }
        set.singles.sort_unstable();
        Ok(set)
    }

    fn runs(&self, stage: usize) -> impl Iterator<Item = (u128, u128)> + Clone {
        self.endless.iter().filter(move |run| run.0 == stage).map(|&(_, start, step)| (start, step))
    }

    fn has(&self, stage: usize, n: u128) -> bool {
        self.singles.binary_search(&(stage, n)).is_ok()
            || self.runs(stage).any(|(start, step)| n >= start && (n - start).is_multiple_of(step))
    }
}

struct Contest<'e> {
    worker: Worker<'e>,
    set: Set,
}

impl Contest<'_> {
    /// Returns the first of some offsets that is in the set, or not in it.
    fn first(
        &mut self,
        stage: usize,
        offsets: impl Iterator<Item = u128>,
        inside: bool,
    ) -> Result<Option<u128>> {
        for (count, n) in offsets.enumerate() {
            self.worker.tick_by(1 + self.set.endless.len())?;
            if self.set.has(stage, n) == inside {
                return Ok(Some(n));
            } else if count > MAX_STEPS {
                return Err(Error::SizeLimit(format!(
                    "at most {MAX_STEPS} endless ends are tried"
                )));
            }
        }
        Ok(None)
    }

    /// Returns one of endless ends that is in the set, or not in it.
    fn onward(&mut self, start: &Ordinal, step: u64, inside: bool) -> Result<Option<Ordinal>> {
        let ((stage, start), step) = (place(start)?, u128::from(step));
        let (start, runs) = (u128::from(start), Vec::from_iter(self.set.runs(stage)));
        let from = |least: u128| {
            let first = start + least.saturating_sub(start).div_ceil(step) * step;
            std::iter::successors(Some(first), move |n| n.checked_add(step))
        };
        let found = if inside {
            let is_end = |&&(own, n): &&(usize, u128)| own == stage && from(n).next() == Some(n);
            let meets = |&&(first, own): &&(u128, u128)| {
                first.abs_diff(start).is_multiple_of(own.gcd(step))
            };
            match (self.set.singles.iter().find(is_end), runs.iter().find(meets)) {
                (Some(&(_, n)), _) => Some(n),
                (_, Some(&(first, _))) => self.first(stage, from(first), true)?,
                _ => None,
            }
        } else {
            // Past the last start the runs repeat, and what they miss there only single ones can have.
            let cycle = runs
                .iter()
                .fold(1, |cycle: u128, &(_, own)| (cycle / cycle.gcd(own)).saturating_mul(own));
            let last = runs.iter().map(|&(first, _)| first).max().unwrap_or(0).max(start);
            let cycles =
                cycle.saturating_mul(step).saturating_mul(self.set.singles.len() as u128 + 1);
            self.first(stage, from(start).take_while(|&n| n <= last.saturating_add(cycles)), false)?
        };
        Ok(found.map(|n| ordinal(stage, n)))
    }

    /// Returns a choice after which its maker can end the turn inside the set, or outside it.
    fn choice(
        &mut self,
        choices: &[OrdinalTurn],
        inside: bool,
        depth: usize,
    ) -> Result<Option<OrdinalTurn>> {
        if depth > MAX_NESTING {
            return Err(Error::SizeLimit(format!("choices nest over {MAX_NESTING} deep")));
        }
        for choice in choices {
            self.worker.tick_by(16 + self.set.endless.len())?;
            let serves = match choice {
                End(end) => place(end).map(|(stage, n)| self.set.has(stage, n.into()))? == inside,
                Choice(replies) => self.choice(replies, !inside, depth + 1)?.is_none(),
                Onward { start, step } => match self.onward(start, (*step).max(1), inside)? {
                    Some(end) => return Ok(Some(End(end))),
                    None => false,
                },
            };
            if serves {
                return Ok(Some(choice.clone()));
            }
        }
        Ok(None)
    }
}

impl Engine {
    /// Returns one of some choices after which its maker can force the turn to end `inside` a set, or
    /// outside it. The set is a list of [`End`] and [`Onward`].
    pub fn forcing_choice(
        &self,
        choices: &[OrdinalTurn],
        set: &[OrdinalTurn],
        inside: bool,
    ) -> Result<Option<OrdinalTurn>> {
        Contest { worker: self.worker(), set: Set::of(set)? }.choice(choices, inside, 0)
    }
}
