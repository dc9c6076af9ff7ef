//! The positions of a periodic forcing game that have some suspenses or Grundy values, as finitely many runs.

use std::collections::BTreeSet;
use std::ops::Bound;

use super::OrdinalTurn::{self, Choice, End, Onward};
use super::periodic_grundy::Values;
use super::stage::{MAX_POSITIONS, Stage, Suspense, ordinal, place};
use super::{PeriodicForcingGame, PeriodicPile, Wanted};
use crate::transfinite::Ordinal;
use crate::{Engine, Error, Result};

/// How to pick among endless positions.
#[derive(Clone, Copy)]
pub(crate) enum Pick<'p> {
    BySuspense(&'p Wanted),
    ByGrundy(&'p dyn Fn(u64) -> bool),
}

/// Offsets in one stage: single ones, and the starts of endless runs that all have one step.
#[derive(Default)]
struct Offsets {
    singles: BTreeSet<u128>,
    starts: BTreeSet<u128>,
    step: u128,
}

impl Offsets {
    fn add(&mut self, offset: u128) -> Result<()> {
        self.singles.insert(offset);
        let error =
            || format!("a set of positions may have {MAX_POSITIONS} outside its endless runs");
        (self.singles.len() <= MAX_POSITIONS).then_some(()).ok_or_else(|| Error::SizeLimit(error()))
    }

    fn into_set(mut self, stage: usize) -> Result<Vec<OrdinalTurn>> {
        self.shorten();
        let step = u64::try_from(self.step)
            .map_err(|_| Error::SizeLimit("a step must be below 2^64".into()))?;
        let singles = self.singles.into_iter().map(|n| End(ordinal(stage, n)));
        Ok(singles
            .chain(self.starts.into_iter().map(|n| Onward { start: ordinal(stage, n), step }))
            .collect())
    }

    /// Joins runs that interleave evenly, and takes into each the single ones just before it.
    fn shorten(&mut self) {
        let (step, first) = (self.step, self.starts.first().copied().unwrap_or(0));
        let starts = BTreeSet::from_iter(self.starts.iter().map(|start| start - first));
        let is_period = |shift: &&u128| {
            **shift > 0
                && step.is_multiple_of(**shift)
                && starts
                    .iter()
                    .all(|start| *start < step && starts.contains(&((start + **shift) % step)))
        };
        if let Some(&shift) = starts.iter().find(is_period) {
            self.starts.retain(|start| start - first < shift);
            self.step = shift;
        }
        let earliest = |mut start: u128| {
            while start >= self.step && self.singles.remove(&(start - self.step)) {
                start -= self.step;
            }
            start
        };
        self.starts = std::mem::take(&mut self.starts).into_iter().map(earliest).collect();
    }
}

/// Returns how many steps of a slope take a suspense to a bound, if any do.
fn steps_to(from: Suspense, slope: u128, bound: &Ordinal) -> Option<u128> {
    if ordinal(from.limit, from.degree) >= *bound {
        return Some(0);
    }
    let (limit, degree) = bound.split();
    let degree = u128::try_from(degree).unwrap_or(u128::MAX);
    (slope > 0 && limit == ordinal(from.limit, 0)).then(|| (degree - from.degree).div_ceil(slope))
}

impl Stage {
    /// Returns the wanted ones of the offsets `start`, `start + step` and so on.
    fn wanted(&self, start: u64, step: u64, wanted: &Wanted) -> Result<Offsets> {
        let (start, step, table) = (u128::from(start), u128::from(step), self.table.len() as u128);
        let mut found = Offsets { step: step * self.cycle as u128, ..Offsets::default() };
        let tabled = table.saturating_sub(start).div_ceil(step);
        for count in 0..tabled + self.cycle as u128 {
            let (offset, too_far) = (start + count * step, || {
                Error::SizeLimit("a position's finite part must be below 2^64".into())
            });
            let (suspense, slope) = self.at(offset);
            if count < tabled {
                if wanted.has(&ordinal(suspense.limit, suspense.degree)) {
                    found.add(offset)?;
                }
                continue;
            }
            // From here on, each further `found.step` raises the suspense by as much.
            let (low, high) = &wanted.0[(suspense.degree % 2) as usize];
            let reach = |bound: &Bound<Ordinal>, unbounded| match bound {
                Bound::Included(bound) | Bound::Excluded(bound) => {
                    steps_to(suspense, slope * step, bound)
                }
                Bound::Unbounded => unbounded,
            };
            let stride = found.step;
            let at = |steps: u128| {
                let offset = steps.checked_mul(stride).and_then(|rise| rise.checked_add(offset));
                offset.filter(|&offset| offset <= u64::MAX.into()).ok_or_else(too_far)
            };
            match (reach(low, Some(0)), reach(high, None)) {
                (None, _) => {}
                (Some(first), None) => drop(found.starts.insert(at(first)?)),
                (Some(first), Some(end)) => {
                    (first..end).try_for_each(|steps| found.add(at(steps)?))?
                }
            }
        }
        Ok(found)
    }
}

impl Values {
    /// Does that by Grundy values.
    fn wanted(&self, start: u64, step: u64, is_wanted: &dyn Fn(u64) -> bool) -> Offsets {
        let (start, step) = (u128::from(start), u128::from(step));
        let mut found = Offsets { step: step * self.cycle as u128, ..Offsets::default() };
        let tabled = (self.table.len() as u128).saturating_sub(start).div_ceil(step);
        for count in (0..tabled + self.cycle as u128)
            .filter(|count| is_wanted(self.at(start + count * step)))
        {
            let offsets = if count < tabled { &mut found.singles } else { &mut found.starts };
            offsets.insert(start + count * step);
        }
        found
    }
}

impl PeriodicForcingGame {
    /// Returns the safe positions, from which the player to move loses: in each stage some single
    /// ones, and then endless runs.
    pub fn kernel(&self) -> Result<Vec<OrdinalTurn>> {
        let safe = |stage: usize| {
            self.0[stage].wanted(0, 1, &Wanted([Wanted::ALL, Wanted::NONE]))?.into_set(stage)
        };
        Ok((0..self.0.len()).map(safe).collect::<Result<Vec<_>>>()?.concat())
    }
}

impl PeriodicPile {
    /// Returns the ends of its turn that pass a test, and those that are picked from its endless ends.
    pub(crate) fn ends(
        &self,
        engine: &Engine,
        is_wanted: &mut dyn FnMut(PeriodicPile) -> Result<bool>,
        pick: Pick<'_>,
    ) -> Result<Vec<OrdinalTurn>> {
        let (mut waiting, mut ends) = (vec![self.turn()], Vec::new());
        while let Some(turn) = waiting.pop() {
            engine.check_limits()?;
            match turn {
                Choice(choices) => waiting.extend(choices),
                End(end) => ends.extend(is_wanted(self.game.pile(&end)?)?.then_some(End(end))),
                Onward { start, step } => {
                    let (stage, start) = place(&start)?;
                    let offsets = match pick {
                        Pick::BySuspense(wanted) => {
                            self.game.0[stage].wanted(start, step, wanted)?
                        }
                        Pick::ByGrundy(test) => self
                            .game
                            .values(&mut engine.worker(), stage, u64::MAX)?
                            .wanted(start, step, test),
                    };
                    ends.extend(offsets.into_set(stage)?);
                }
            }
        }
        ends.sort_by_cached_key(|end| match end {
            Onward { start, step } => (*step, Some(start.clone())),
            End(end) => (0, Some(end.clone())),
            Choice(_) => (0, None),
        });
        ends.dedup();
        Ok(ends)
    }
}
