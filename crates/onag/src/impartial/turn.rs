//! One turn of a forcing game, as a contest of choices.

use std::collections::BTreeSet;
use std::fmt;

use crate::base::{Work, listed};
use crate::short::Worker;

/// A contest in which two players choose in turn, until it ends at a position.
///
/// The one who chooses first also chooses two levels down, and so on. So a choice of ends is an
/// ordinary move; a choice of choices is a *forcing family*, from which the first player names a
/// set and the second picks a member; and a choice of one choice leaves it all to the second.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Turn {
    /// The turn ends at this position.
    End(usize),
    /// A player chooses how it goes on.
    Choice(Vec<Turn>),
}

/// Whether a position is in a set that is only partly decided.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Member {
    No,
    Open,
    Yes,
}

impl Member {
    fn of(truth: bool) -> Member {
        if truth { Member::Yes } else { Member::No }
    }

    fn opposite(self) -> Member {
        if self == Member::Open { self } else { Member::of(self == Member::No) }
    }
}

/// Returns the values that a player can force at a choice, from those after each: any if it is their
/// own, and else those that all have.
pub(super) fn joined(is_own: bool, sets: impl Iterator<Item = BTreeSet<u64>>) -> BTreeSet<u64> {
    match is_own {
        true => sets.flatten().collect(),
        false => sets.reduce(|a, b| &a & &b).unwrap_or_default(),
    }
}

impl Turn {
    pub(super) fn is_terminal(&self) -> bool {
        matches!(self, Turn::Choice(choices) if choices.is_empty())
    }

    /// Returns the best score that the first chooser can make sure of. No choice may be empty.
    pub(super) fn best<T: Ord>(&self, score: &impl Fn(usize) -> T) -> T {
        self.minimax(true, score)
    }

    fn minimax<T: Ord>(&self, first: bool, score: &impl Fn(usize) -> T) -> T {
        match self {
            Turn::End(position) => score(*position),
            Turn::Choice(choices) => {
                let scores = choices.iter().map(|choice| choice.minimax(!first, score));
                if first { scores.max() } else { scores.min() }.expect("choices were checked")
            }
        }
    }

    /// Returns each value for which the first chooser can force an end that has it.
    pub(super) fn forced_values(&self, value: &impl Fn(usize) -> Option<u64>) -> BTreeSet<u64> {
        self.values(true, value)
    }

    fn values(&self, first: bool, value: &impl Fn(usize) -> Option<u64>) -> BTreeSet<u64> {
        match self {
            Turn::End(position) => value(*position).into_iter().collect(),
            Turn::Choice(choices) => {
                joined(first, choices.iter().map(|it| it.values(!first, value)))
            }
        }
    }

    /// Returns the positions at which the turn can end, in order and with repeats.
    fn all_ends(&self) -> Vec<usize> {
        let (mut ends, mut stack) = (Vec::new(), vec![self]);
        while let Some(turn) = stack.pop() {
            match turn {
                Turn::End(position) => ends.push(*position),
                Turn::Choice(choices) => stack.extend(choices),
            }
        }
        ends.sort_unstable();
        ends
    }

    /// Returns the positions at which the turn can end, in order.
    pub(super) fn ends(&self) -> Vec<usize> {
        let mut ends = self.all_ends();
        ends.dedup();
        ends
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Turn::End(position) => position.fmt(f),
            Turn::Choice(choices) => f.write_str(&listed(choices)),
        }
    }
}

impl Worker<'_> {
    /// Finds a set that the mover can force the turn into while the opponent can force it out, or
    /// if not `both`, one for which neither can. It decides one end at a time, and backtracks as
    /// soon as either player's power over the set is settled the wrong way.
    pub(super) fn disputed_set(
        &mut self,
        [mover, opponent]: [&Turn; 2],
        both: bool,
    ) -> Work<Option<Vec<usize>>> {
        let mut ends = [mover.all_ends(), opponent.all_ends()].concat();
        let cost = ends.len();
        ends.sort_unstable();
        ends.dedup();
        let (wanted, mut inside) = (Member::of(both), Vec::new());
        loop {
            self.tick_by(cost)?;
            let member = |end| {
                let decided = inside.get(ends.partition_point(|&other| other < end));
                decided.map_or(Member::Open, |&inside| Member::of(inside))
            };
            let powers = [mover.best(&member), opponent.best(&|end| member(end).opposite())];
            if powers == [wanted; 2] {
                let members = ends.iter().zip(&inside).filter(|(_, inside)| **inside);
                return Ok(Some(members.map(|(&end, _)| end).collect()));
            } else if !powers.contains(&wanted.opposite()) {
                inside.push(false);
            } else {
                let Some(last) = inside.iter().rposition(|inside| !inside) else { return Ok(None) };
                inside.truncate(last);
                inside.push(true);
            }
        }
    }
}
