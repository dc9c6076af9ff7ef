//! The next values of a nim sequence, by a method for each kind of rules.

mod batch;
mod bits;
mod pairs;
mod partitions;
mod plan;
mod probes;
mod spare_room;
mod sparse;
mod triples;
mod unsplit;
mod vector;

use pairs::Pairs;
use partitions::Partitions;
use triples::Triples;
use unsplit::{AllBut, Subtraction};

use super::rules::Takes;
use super::values::Values;
use crate::base::{Budget, Work};
use crate::{Engine, Result};

/// A method and its tables. These follow from the values, and catch up with any that are new.
pub(super) enum Solver {
    Subtraction(Subtraction),
    AllBut(AllBut),
    Pairs(Box<Pairs>),
    Triples(Triples),
    Partitions(Partitions),
}

impl Solver {
    pub(super) fn new(takes: &Takes) -> Solver {
        match takes.parts() {
            _ if takes.code.is_some() => Solver::Partitions(Partitions::default()),
            1 if takes.all_but.is_some() => Solver::AllBut(AllBut::default()),
            1 => Solver::Subtraction(Subtraction::default()),
            2 => Solver::Pairs(Box::new(Pairs::new(vector::Vectors::best()))),
            _ => Solver::Triples(Triples::default()),
        }
    }

    /// Appends values until there are `heaps`.
    pub(super) fn extend(
        &mut self,
        engine: &Engine,
        takes: &Takes,
        values: &mut Values,
        heaps: usize,
    ) -> Result<()> {
        let mut meter = Meter::new(&engine.budget);
        meter.check()?;
        while values.len() < heaps {
            let before = values.len();
            match self {
                Solver::Subtraction(solver) => values.push(solver.next(takes, values))?,
                Solver::AllBut(solver) => values.push(solver.next(takes, values))?,
                Solver::Pairs(solver) => solver.advance(engine, takes, values, heaps)?,
                Solver::Triples(solver) => values.push(solver.next(takes, values, &mut meter)?)?,
                Solver::Partitions(solver) => {
                    let code = takes.code.as_ref().expect("the solver was chosen for it");
                    values.push(solver.next(code, values, &mut meter)?)?;
                }
            }
            let new = values.len() - before;
            // A batch may take seconds, so it reports its heaps as it goes.
            meter.heaps += u64::from(new == 1);
            let steps = usize::try_from(self.steps(takes)).unwrap_or(usize::MAX);
            meter.tick(steps.saturating_mul(new))?;
        }
        Ok(())
    }

    /// Returns roughly how many steps, each under a nanosecond, the next value takes.
    pub(super) fn steps(&self, takes: &Takes) -> u64 {
        let amounts = takes.all_but.as_ref().unwrap_or(&takes.leaving[1]).len() as u64;
        16 + 4 * amounts
            + match self {
                Solver::Subtraction(_) | Solver::AllBut(_) => 0,
                Solver::Pairs(solver) => solver.steps() * takes.leaving[2].len() as u64,
                Solver::Triples(solver) => solver.steps(),
                Solver::Partitions(solver) => solver.steps(),
            }
    }

    /// Returns about how many bytes the tables will hold when there are `heaps` values.
    pub(super) fn bytes(&self, values: &Values, heaps: usize) -> usize {
        match self {
            Solver::Subtraction(_) => 0,
            // Its counts, and the widening of the values that is sure to come.
            Solver::AllBut(_) => heaps.saturating_mul(12 - values.width()),
            Solver::Pairs(solver) => solver.bytes(heaps),
            Solver::Triples(solver) => solver.bytes(heaps),
            Solver::Partitions(solver) => solver.bytes(),
        }
    }
}

/// Counts steps of work, and now and then checks the limits.
pub(super) struct Meter<'b> {
    budget: &'b Budget,
    steps: usize,
    /// Heaps computed and not yet reported to the budget.
    heaps: u64,
}

impl<'b> Meter<'b> {
    const STEPS_PER_CHECK: usize = 1 << 20;

    pub(super) fn new(budget: &'b Budget) -> Self {
        Meter { budget, steps: 0, heaps: 0 }
    }

    #[inline]
    pub(super) fn tick(&mut self, steps: usize) -> Work<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps < Self::STEPS_PER_CHECK { Ok(()) } else { self.check() }
    }

    #[cold]
    fn check(&mut self) -> Work<()> {
        self.steps = 0;
        self.budget.count_positions(std::mem::take(&mut self.heaps));
        self.budget.check()
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.count_positions(self.heaps);
    }
}
