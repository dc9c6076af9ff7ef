//! The suspense of all positions from one limit to the next, with a proof that it is so.
//!
//! The claim is that from some position on, each step of `cycle` positions raises the suspense by
//! a slope that depends only on the residue. So each end of a turn is a line. If at every choice
//! the best line stays the best, and the turn's own line has the claimed slope, then one cycle of
//! positions proves the claim for all later ones, by induction.
//!
//! In a first stage, the same finds the remoteness.

use std::sync::Arc;

use super::forcing::MAX_NESTING;
use super::{OrdinalTurn, Pace};
use crate::base::Loan;
use crate::short::Worker;
use crate::transfinite::Ordinal;
use crate::{Engine, Error, Result};

/// The most choices and ends that are looked at, and the most positions, in search of a proof.
pub(super) const MAX_STEPS: usize = 1 << 27;
pub(super) const MAX_POSITIONS: usize = 1 << 20;

/// Returns `omega*limit + degree`.
pub(super) fn ordinal(limit: usize, degree: u128) -> Ordinal {
    Ordinal::of_terms([(Ordinal::ONE, limit.into()), (Ordinal::ZERO, degree.into())])
}

/// Returns the stage and the offset of a position that is known to be in the game.
pub(super) fn place(x: &Ordinal) -> Result<(usize, u64)> {
    let stage = x.divided(&Ordinal::ONE).0.as_finite().and_then(|stage| stage.try_into().ok());
    let error = || Error::SizeLimit("a position's finite part must be below 2^64".into());
    stage.zip(x.degree().to_u64()).ok_or_else(error)
}

/// The ordinal `omega*limit + degree`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Suspense {
    pub(super) limit: usize,
    pub(super) degree: u128,
}

/// An end of a turn, ordered as the mover likes it. For that, the numbers are negated of an end from
/// which they want play to be short.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    is_safe: bool,
    limit: isize,
    degree: i128,
    slope: i128,
}

impl Line {
    fn new(Suspense { limit, degree }: Suspense, slope: u128, pace: Pace) -> Line {
        let is_safe = degree % 2 == 0;
        let sign = if is_safe == (pace == Pace::Delay) { 1 } else { -1 };
        let limit = sign as isize * limit as isize;
        Line { is_safe, limit, degree: sign * degree as i128, slope: sign * slope as i128 }
    }

    /// Returns the bound that a line with a slope tends to.
    fn bound(self) -> Line {
        Line { limit: self.limit + self.slope.signum() as isize, degree: 0, slope: 0, ..self }
    }

    /// Returns the suspense of a position whose turn comes to this. An unsafe end of degree 0 is a
    /// bound, which is the limit case of the paper's rule 2.
    fn suspense_before(self) -> Suspense {
        let step = u128::from(self.is_safe || self.degree != 0);
        Suspense { limit: self.limit.unsigned_abs(), degree: self.degree.unsigned_abs() + step }
    }

    fn ever_crosses(self, other: Line) -> bool {
        (self.is_safe, self.limit) == (other.is_safe, other.limit)
            && self.degree.cmp(&other.degree) == other.slope.cmp(&self.slope)
            && self.degree != other.degree
    }
}

fn chosen(by_mover: bool, a: Line, b: Line) -> Line {
    if by_mover { a.max(b) } else { a.min(b) }
}

/// A turn in which all that lies in lower stages is worked out.
enum Node {
    Fixed(Line),
    /// An end so many positions lower in the stage.
    Back(usize),
    Choice(Vec<Node>),
}

#[derive(PartialEq, Eq)]
pub(super) struct Stage {
    pub(super) turns: Vec<OrdinalTurn>,
    pub(super) period: usize,
    /// The first positions. If there are more, the last two cycles give their lines.
    pub(super) table: Vec<Suspense>,
    pub(super) cycle: usize,
}

impl Stage {
    pub(super) fn solve(
        engine: &Engine,
        turns: Vec<OrdinalTurn>,
        period: usize,
        below: &[Arc<Stage>],
        pace: Pace,
    ) -> Result<Stage> {
        let mut solver = StageSolver { worker: engine.worker(), below, pace, steps: 0, reach: 0 };
        let (start, mut nodes) = (turns.len() - period, Vec::new());
        for (offset, turn) in turns.iter().enumerate() {
            if offset == start {
                solver.reach = 0;
            }
            let is_terminal = matches!(turn, OrdinalTurn::Choice(choices) if choices.is_empty());
            nodes.push((!is_terminal).then(|| solver.node(turn, offset, 0)).transpose()?);
        }
        let node =
            |n: usize| nodes[if n < start { n } else { start + (n - start) % period }].as_ref();
        let (mut table, mut loan) = (Vec::new(), Loan::new(&engine.budget));
        let mut length = turns.len();
        loop {
            loan.grow_to(length * size_of::<Suspense>())?;
            for n in table.len()..length {
                let end = |back: usize| Some(Line::new(table[n - back], 0, pace));
                let best = node(n).map(|node| solver.best(node, true, &end)).transpose()?;
                table.push(best.flatten().map_or(Suspense::default(), Line::suspense_before));
            }
            if period == 0 {
                return Ok(Stage { turns, period, table, cycle: 0 });
            }
            let longest = (length - start.max(solver.reach)) / 2;
            for cycle in (period..=longest).step_by(period) {
                if solver.proves(&table, cycle, node)? {
                    return Ok(Stage { turns, period, table, cycle });
                }
            }
            if length >= MAX_POSITIONS {
                return Err(no_proof());
            }
            length = MAX_POSITIONS.min(2 * length);
        }
    }

    /// Returns the suspense at an offset, and its slope if that is past the table.
    pub(super) fn at(&self, offset: u128) -> (Suspense, u128) {
        if offset < self.table.len() as u128 {
            return (self.table[offset as usize], 0);
        }
        let (base, cycle) = (self.table.len() - 2 * self.cycle, self.cycle as u128);
        let (cycles, residue) = ((offset - base as u128) / cycle, (offset - base as u128) % cycle);
        let [first, next] = [residue, residue + cycle].map(|n| self.table[base + n as usize]);
        let slope = next.degree - first.degree;
        (Suspense { degree: first.degree + cycles * slope, ..first }, slope)
    }

    pub(super) fn suspense(&self, offset: u64) -> Ordinal {
        let (Suspense { limit, degree }, _) = self.at(offset.into());
        ordinal(limit, degree)
    }
}

fn no_proof() -> Error {
    Error::SizeLimit(format!(
        "no period of this game's suspense was proved within the limits of {MAX_POSITIONS} \
         positions and {MAX_STEPS} steps"
    ))
}

struct StageSolver<'s> {
    worker: Worker<'s>,
    below: &'s [Arc<Stage>],
    pace: Pace,
    steps: usize,
    /// How far back within the stage a repeating turn can end.
    reach: usize,
}

impl StageSolver<'_> {
    fn step(&mut self) -> Result<()> {
        self.steps += 1;
        if self.steps > MAX_STEPS { Err(no_proof()) } else { Ok(self.worker.tick()?) }
    }

    /// Checks a turn, or a choice at some depth in it.
    fn node(&mut self, turn: &OrdinalTurn, offset: usize, depth: usize) -> Result<Node> {
        self.step()?;
        let stages = self.below.len();
        let here = || ordinal(stages, offset as u128);
        let fault = |what: &str| Err(Error::Undefined(format!("at position {}, {what}", here())));
        match *turn {
            OrdinalTurn::End(ref end) if *end >= here() => {
                fault(&format!("the turn can end at {end}, which is not lower"))
            }
            OrdinalTurn::End(ref end) => Ok(match place(end)? {
                (stage, n) if stage < stages => {
                    Node::Fixed(Line::new(self.below[stage].at(n.into()).0, 0, self.pace))
                }
                (_, n) => {
                    self.reach = self.reach.max(offset - n as usize);
                    Node::Back(offset - n as usize)
                }
            }),
            OrdinalTurn::Onward { step: 0, .. } => fault("endless ends need a step of 1 or more"),
            OrdinalTurn::Onward { ref start, .. } if *start >= ordinal(stages, 0) => {
                fault(&format!("the ends from {start} on are not all lower"))
            }
            OrdinalTurn::Onward { ref start, step } => {
                self.best_onward(place(start)?, step, depth == 0 || depth % 2 == 1).map(Node::Fixed)
            }
            OrdinalTurn::Choice(ref choices) if choices.is_empty() => {
                fault("a player must choose from the empty set, so the turn can't end")
            }
            _ if depth == MAX_NESTING => fault(&format!("choices nest over {MAX_NESTING} deep")),
            OrdinalTurn::Choice(ref choices) => {
                let nodes = choices.iter().map(|choice| self.node(choice, offset, depth + 1));
                nodes.collect::<Result<_>>().map(Node::Choice)
            }
        }
    }

    /// Returns the best of endless ends, or their bound if none is best. Past the table, one cycle
    /// of them meets every line that the rest lie on.
    fn best_onward(
        &mut self,
        (stage, start): (usize, u64),
        step: u64,
        by_mover: bool,
    ) -> Result<Line> {
        let stage = &self.below[stage];
        let tabled = (stage.table.len() as u64).saturating_sub(start).div_ceil(step);
        let mut best = Line::new(stage.at(start.into()).0, 0, self.pace);
        for count in 0..u128::from(tabled) + stage.cycle as u128 {
            self.step()?;
            let (suspense, slope) = stage.at(u128::from(start) + count * u128::from(step));
            best = chosen(by_mover, best, Line::new(suspense, 0, self.pace));
            if slope > 0 {
                best = chosen(by_mover, best, Line::new(suspense, slope, self.pace).bound());
            }
        }
        Ok(best)
    }

    /// Returns the line that best play ends on, unless an end has none or a choice may change.
    fn best(
        &mut self,
        node: &Node,
        by_mover: bool,
        end: &impl Fn(usize) -> Option<Line>,
    ) -> Result<Option<Line>> {
        self.step()?;
        Ok(match node {
            Node::Fixed(line) => Some(*line),
            Node::Back(back) => end(*back),
            Node::Choice(choices) => {
                let lines = choices.iter().map(|choice| self.best(choice, !by_mover, end));
                let Some(lines) = lines.collect::<Result<Option<Vec<_>>>>()? else {
                    return Ok(None);
                };
                let best = lines.iter().copied().reduce(|a, b| chosen(by_mover, a, b));
                best.filter(|best| !lines.iter().any(|&line| best.ever_crosses(line)))
            }
        })
    }

    /// Returns whether the last two cycles of the table give the lines of all later positions.
    fn proves<'n>(
        &mut self,
        table: &[Suspense],
        cycle: usize,
        node: impl Fn(usize) -> Option<&'n Node>,
    ) -> Result<bool> {
        let slope = |n: usize| {
            let (first, next) = (table[n], table[n + cycle]);
            let slope = next.degree.checked_sub(first.degree)?;
            (first.limit == next.limit && slope % 2 == 0).then_some(slope)
        };
        let (base, pace) = (table.len() - 2 * cycle, self.pace);
        for n in base..base + cycle {
            self.step()?;
            let Some(node) = node(n) else { continue };
            let end = |back: usize| Some(Line::new(table[n - back], slope(n - back)?, pace));
            let found = self.best(node, true, &end)?.map(|line| line.slope.unsigned_abs());
            if found.is_none() || found != slope(n) {
                return Ok(false);
            }
        }
        // The ends below that cycle must lie on the same lines as those a cycle later.
        for n in base - self.reach..base {
            self.step()?;
            if slope(n).is_none() || slope(n) != slope(n + cycle) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
