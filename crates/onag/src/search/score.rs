//! Alpha-beta, for games that end with a score.
//!
//! The one question is whether the player to move can make a target. Each answer narrows the bounds
//! that the transposition table keeps, and a score is found by a few such questions.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::base::Work;
use crate::short::Worker;
use crate::table::{Key, Table, ViewId, cost};

/// A score that no points change.
pub(crate) const INFINITE: i32 = 1 << 20;
/// The one field of a state.
const BOUNDS: u8 = 0;

/// A position together with whose turn it is, in one or more words.
pub(crate) type State = SmallVec<[u64; 4]>;
/// The least and the greatest that a score may be.
pub(crate) type Range = [i32; 2];

pub(crate) struct ScoredMove {
    /// The points that the mover gains.
    pub(crate) gain: i32,
    /// Whether the mover must move again.
    pub(crate) again: bool,
    pub(crate) state: State,
}

impl ScoredMove {
    /// Returns what the move is worth, given what its state is.
    fn worth(&self, [least, most]: Range) -> Range {
        let range = if self.again { [least, most] } else { [-most, -least] };
        range.map(|score| if score.abs() < INFINITE { score + self.gain } else { score })
    }

    /// Returns the target for its state that decides whether the move makes `target`.
    fn target(&self, target: i32) -> i32 {
        if self.again { target - self.gain } else { self.gain - target + 1 }
    }
}

/// A game whose score is the points still to come, for the player to move less the opponent. The
/// search recurses, so no play may be longer than a few hundred moves.
pub(crate) trait Scored: Sized {
    /// Returns bounds on a state's score, which are exact if play is over. It may search smaller
    /// states, and need not narrow the bounds once they decide `target`.
    fn bounds(search: &mut ScoreSearch<'_, '_, Self>, state: &[u64], target: i32) -> Work<Range>;

    /// Returns the moves, the likeliest first. One may be left out if another is at least as good.
    fn moves(&mut self, worker: &mut Worker<'_>, state: &[u64]) -> Work<Vec<ScoredMove>>;
}

pub(crate) struct ScoreSearch<'s, 'e, G> {
    pub(crate) game: G,
    worker: &'s mut Worker<'e>,
    /// The table for states of each length.
    tables: Vec<Option<(Arc<Table>, ViewId)>>,
}

impl<'s, 'e, G: Scored> ScoreSearch<'s, 'e, G> {
    pub(crate) fn new(worker: &'s mut Worker<'e>, game: G) -> Self {
        ScoreSearch { game, worker, tables: Vec::new() }
    }

    fn table(&mut self, length: usize) -> ViewId {
        self.tables.resize(self.tables.len().max(length + 1), None);
        let Worker { engine, views, .. } = self.worker;
        let open = || {
            let table = Table::new(&engine.budget, length, engine.cache_entries, true);
            let view = views.open(&table);
            (table, view)
        };
        self.tables[length].get_or_insert_with(open).1
    }

    fn known(&mut self, state: &[u64]) -> Option<Range> {
        let table = self.table(state.len());
        let word = self.worker.views.get(table).get(Key::new(state), BOUNDS);
        self.worker.steps.counts.look_up(word).map(|word| [word as i32, (word >> 32) as i32])
    }

    /// Returns a state's score.
    pub(crate) fn score(&mut self, state: &[u64]) -> Work<i32> {
        let [mut least, mut most] = self.known(state).unwrap_or([-INFINITE, INFINITE]);
        while least < most {
            let [low, high] = self.narrow(state, most - (most - least) / 2)?;
            [least, most] = [least.max(low), most.min(high)];
        }
        Ok(least)
    }

    /// Returns bounds on a state's score that are both below `target`, or neither.
    pub(crate) fn narrow(&mut self, state: &[u64], target: i32) -> Work<Range> {
        let decides = |[least, most]: Range| least >= target || most < target;
        self.worker.tick_by(4 * state.len())?;
        let (nodes, known) = (self.worker.nodes(), self.known(state));
        let mut range = match known {
            Some(range) if decides(range) => return Ok(range),
            Some(range) => range,
            None => G::bounds(self, state, target)?,
        };
        if !decides(range) {
            let [least, most] = self.by_moves(state, target)?;
            range = [range[0].max(least), range[1].min(most)];
        }
        let word = u64::from(range[0] as u32) | u64::from(range[1] as u32) << 32;
        let (table, cost) = (self.table(state.len()), cost(self.worker.nodes() - nodes));
        self.worker.views.set(table, Key::new(state), BOUNDS, word, cost)?;
        Ok(range)
    }

    fn by_moves(&mut self, state: &[u64], target: i32) -> Work<Range> {
        self.worker.count_node();
        let (mut least, mut most, mut open) = (-INFINITE, -INFINITE, Vec::new());
        // A move that is known to make the target saves searching any.
        for option in self.game.moves(self.worker, state)? {
            match self.known(&option.state).map(|range| option.worth(range)) {
                Some([low, _]) if low >= target => return Ok([low, INFINITE]),
                Some([low, high]) if high < target => {
                    (least, most) = (least.max(low), most.max(high))
                }
                _ => open.push(option),
            }
        }
        for option in open {
            let [low, high] = option.worth(self.narrow(&option.state, option.target(target))?);
            if low >= target {
                return Ok([low, INFINITE]);
            }
            (least, most) = (least.max(low), most.max(high));
        }
        Ok([least, most])
    }
}

/// Yields the members of a set of numbers below 128.
pub(crate) fn members(mut set: u128) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}

/// Returns the set that is in the first two words of a state.
pub(crate) fn set_in(state: &[u64]) -> u128 {
    u128::from(state[0]) | u128::from(state[1]) << 64
}

/// Returns a state that starts with a set.
pub(crate) fn state_of(set: u128) -> State {
    State::from_slice(&[set as u64, (set >> 64) as u64])
}
