//! The Grundy values of a periodic forcing game.
//!
//! A repeating turn sees only so far back in its own stage. So the values repeat as soon as that many
//! in a row have done so, at the same place in the period.

use std::collections::BTreeSet;

use super::OrdinalTurn::{self, Choice, End, Onward};
use super::stage::{MAX_POSITIONS, Stage, place};
use super::turn::joined;
use super::{PeriodicForcingGame, PeriodicPile, mex};
use crate::short::Worker;
use crate::{Error, Result};

/// The first values of a stage, of which the last `cycle` repeat.
pub(super) struct Values {
    pub(super) table: Vec<u64>,
    pub(super) cycle: usize,
}

/// A turn in which all that lies in lower stages is worked out.
enum Node {
    /// The values that the mover can force.
    Fixed(BTreeSet<u64>),
    /// An end so many positions lower in the stage.
    Back(usize),
    Choice(Vec<Node>),
}

impl Values {
    pub(super) fn at(&self, offset: u128) -> u64 {
        let (length, cycle) = (self.table.len() as u128, self.cycle as u128);
        let past = offset.checked_sub(length);
        self.table[past.map_or(offset, |past| length - cycle + past % cycle) as usize]
    }

    /// Finds the values up to `last` at least.
    fn of(worker: &mut Worker<'_>, stage: &Stage, below: &[Values], last: u64) -> Result<Values> {
        let nodes = stage.turns.iter().enumerate().map(|(n, turn)| Node::of(turn, n, below, false));
        let (nodes, period) = (nodes.collect::<Result<Vec<_>>>()?, stage.period);
        let start = nodes.len() - period;
        let reach = nodes[start..].iter().map(Node::reach).max().unwrap_or(0);
        // Brent's method: the window before one place is compared with those up to twice as far.
        let (mut table, mut mark) = (Vec::new(), nodes.len());
        for n in 0..=MAX_POSITIONS {
            if n as u64 > last || period == 0 && n == start {
                return Ok(Values { table, cycle: 0 });
            } else if n > mark && (n - mark).is_multiple_of(period) {
                if table[n - reach..] == table[mark - reach..mark] {
                    return Ok(Values { table, cycle: n - mark });
                }
                mark = if n >= 2 * mark { n } else { mark };
            }
            let node = &nodes[if n < start { n } else { start + (n - start) % period }];
            worker.tick_by(16 + reach)?;
            table.push(mex(node.forced(true, &table)));
        }
        let message = format!("these Grundy values do not repeat within {MAX_POSITIONS} positions");
        Err(Error::SizeLimit(message))
    }
}

impl Node {
    /// `by_mover` says who makes the choice in which the turn stands.
    fn of(turn: &OrdinalTurn, offset: usize, below: &[Values], by_mover: bool) -> Result<Node> {
        Ok(match turn {
            End(end) => match place(end)? {
                (stage, n) if stage < below.len() => {
                    Node::Fixed([below[stage].at(n.into())].into())
                }
                (_, n) => Node::Back(offset - n as usize),
            },
            Onward { start, step } => {
                let (stage, start) = place(start)?;
                let counts = 0..(below[stage].table.len() + below[stage].cycle) as u128;
                let value = |count| below[stage].at(u128::from(start) + count * u128::from(*step));
                Node::Fixed(joined(by_mover, counts.map(|count| [value(count)].into())))
            }
            Choice(choices) => {
                let nodes = choices.iter().map(|choice| Node::of(choice, offset, below, !by_mover));
                Node::Choice(nodes.collect::<Result<_>>()?)
            }
        })
    }

    fn reach(&self) -> usize {
        match self {
            Node::Fixed(_) => 0,
            Node::Back(back) => *back,
            Node::Choice(nodes) => nodes.iter().map(Node::reach).max().unwrap_or(0),
        }
    }

    fn forced(&self, by_mover: bool, table: &[u64]) -> BTreeSet<u64> {
        match self {
            Node::Fixed(values) => values.clone(),
            Node::Back(back) => [table[table.len() - back]].into(),
            Node::Choice(nodes) => {
                joined(by_mover, nodes.iter().map(|it| it.forced(!by_mover, table)))
            }
        }
    }
}

impl PeriodicForcingGame {
    /// Returns the values of a stage, up to the offset `last` at least.
    pub(super) fn values(
        &self,
        worker: &mut Worker<'_>,
        stage: usize,
        last: u64,
    ) -> Result<Values> {
        let mut below = Vec::new();
        for stage in &self.0[..stage] {
            below.push(Values::of(worker, stage, &below, u64::MAX)?);
        }
        Values::of(worker, &self.0[stage], &below, last)
    }
}

impl PeriodicPile {
    pub(crate) fn grundy(&self, worker: &mut Worker<'_>) -> Result<u64> {
        Ok(self.game.values(worker, self.stage, self.offset)?.at(self.offset.into()))
    }
}
