//! Alpha-beta, for games that end with a score.
//!
//! The one question is whether the player to move can make a target. Each answer narrows the bounds
//! that the transposition table keeps, and a score is found by a few such questions.

use smallvec::SmallVec;

use super::space::Tables;
use crate::base::Loan;
use crate::short::Worker;
use crate::table::{Key, ViewId, cost};
use crate::{Error, Result};

/// A score that no points change.
pub(crate) const INFINITE: i32 = 1_000_000_000;
/// The one field of a state.
const BOUNDS: u8 = 0;

/// A position together with whose turn it is, in one or more words.
pub(crate) type State = SmallVec<[u64; 4]>;
/// The least and the greatest that a score may be.
pub(crate) type Range = [i32; 2];

/// Returns a finite score as the search holds it.
pub(crate) fn points(points: i64) -> Result<i32> {
    let fault =
        || Error::SizeLimit(format!("a score must stay below {INFINITE} points either way"));
    (points.unsigned_abs() < INFINITE as u64).then_some(points as i32).ok_or_else(fault)
}

/// Returns the error for a cycle. Unlike one of normal play, it has no meaning in loopy play either.
pub(crate) fn endless(cycle: Vec<String>) -> Error {
    Error::Undefined(Error::Cycle(cycle).to_string())
}

fn decides([least, most]: Range, target: i32) -> bool {
    least >= target || most < target
}

pub(crate) struct ScoredMove<S = State> {
    /// The points that the mover gains.
    pub(crate) gain: i32,
    /// Whether the mover must move again.
    pub(crate) again: bool,
    pub(crate) state: S,
}

impl<S> ScoredMove<S> {
    /// Returns what the move is worth, given what its state is.
    fn worth(&self, [least, most]: Range) -> Result<Range> {
        let range = if self.again { [least, most] } else { [-most, -least] };
        let add =
            |it: i32| if it.abs() < INFINITE { points((it + self.gain).into()) } else { Ok(it) };
        Ok([add(range[0])?, add(range[1])?])
    }

    /// Returns the target for its state that decides whether the move makes `target`.
    fn target(&self, target: i32) -> i32 {
        let target = if self.again { target - self.gain } else { self.gain - target + 1 };
        target.clamp(1 - INFINITE, INFINITE)
    }
}

/// A game whose score is the points still to come, for the player to move less the opponent.
pub(crate) trait Scored: Sized {
    /// Its words are its key in the table.
    type State: AsRef<[u64]>;

    /// Returns bounds on a state's score, which are exact if play is over. It may search smaller
    /// states, and need not narrow the bounds once they decide `target`.
    fn bounds(
        search: &mut ScoreSearch<'_, '_, Self>,
        state: &Self::State,
        target: i32,
    ) -> Result<Range>;

    /// Returns the moves, the likeliest first. One may be left out if another is at least as good.
    fn moves(
        &mut self,
        worker: &mut Worker<'_>,
        state: &Self::State,
    ) -> Result<Vec<ScoredMove<Self::State>>>;

    /// Returns how a state is shown in a cycle, in a game that may have one.
    fn text(_: &Self::State) -> String {
        String::new()
    }

    /// Returns the bytes that a state owns.
    fn bytes(_: &Self::State) -> usize {
        0
    }
}

pub(crate) struct ScoreSearch<'s, 'e, G> {
    pub(crate) game: G,
    worker: &'s mut Worker<'e>,
    tables: Tables,
    /// The view of the table for states of each length.
    views: Vec<ViewId>,
}

/// A state that the search is in the middle of.
struct Visit<S> {
    /// The move that led to it.
    arrival: ScoredMove<S>,
    target: i32,
    /// Its bounds apart from its moves, and those of the best of the moves that are done.
    bounds: Range,
    best: Range,
    open: std::vec::IntoIter<ScoredMove<S>>,
    /// The count of nodes at its start, and the bytes of the stack up to it.
    nodes: u64,
    bytes: usize,
}

impl<S> Visit<S> {
    fn take_in(&mut self, [low, high]: Range) {
        self.best = [self.best[0].max(low), self.best[1].max(high)];
        if low >= self.target {
            (self.best[1], self.open) = (INFINITE, Default::default());
        }
    }
}

impl<'s, 'e, G: Scored> ScoreSearch<'s, 'e, G> {
    pub(crate) fn new(worker: &'s mut Worker<'e>, game: G) -> Self {
        ScoreSearch { game, worker, tables: Tables::default(), views: Vec::new() }
    }

    fn table(&mut self, length: usize) -> ViewId {
        self.views.resize(self.views.len().max(length + 1), ViewId::NONE);
        if self.views[length] == ViewId::NONE {
            let table = self.tables.get(self.worker.engine, length, length);
            self.views[length] = self.worker.views.open(&table);
        }
        self.views[length]
    }

    fn known(&mut self, state: &[u64]) -> Option<Range> {
        let table = self.table(state.len());
        let word = self.worker.views.get(table).get(Key::new(state), BOUNDS);
        self.worker.steps.counts.look_up(word).map(|word| [word as i32, (word >> 32) as i32])
    }

    /// Returns the score of the state that `state` makes.
    pub(crate) fn score(&mut self, state: impl Fn(&mut G) -> Result<G::State>) -> Result<i32> {
        let [mut least, mut most] = [-INFINITE, INFINITE];
        while least < most {
            let state = state(&mut self.game)?;
            let [low, high] = self.narrow(state, most - (most - least) / 2)?;
            [least, most] = [least.max(low), most.min(high)];
        }
        Ok(least)
    }

    /// Returns bounds on a state's score that are both below `target`, or neither.
    pub(crate) fn narrow(&mut self, state: G::State, target: i32) -> Result<Range> {
        let (mut stack, mut loan) = (Vec::new(), Loan::new(&self.worker.engine.budget));
        let mut worth =
            self.enter(ScoredMove { gain: 0, again: true, state }, target, &mut stack)?;
        while let Some(visit) = stack.last_mut() {
            worth.inspect(|&worth| visit.take_in(worth));
            loan.grow_to(visit.bytes)?;
            worth = match visit.open.next() {
                Some(option) => self.enter(option, visit.target, &mut stack)?,
                None => {
                    let Visit { arrival, bounds, best, nodes, .. } =
                        stack.pop().expect("it is the last");
                    let range = [bounds[0].max(best[0]), bounds[1].min(best[1])];
                    self.keep(arrival.state.as_ref(), range, nodes)?;
                    Some(arrival.worth(range)?)
                }
            };
        }
        Ok(worth.expect("the first state is done last"))
    }

    fn keep(&mut self, state: &[u64], [least, most]: Range, nodes_before: u64) -> Result<()> {
        let word = u64::from(least as u32) | u64::from(most as u32) << 32;
        let (table, cost) = (self.table(state.len()), cost(self.worker.nodes() - nodes_before));
        Ok(self.worker.views.set(table, Key::new(state), BOUNDS, word, cost).map(drop)?)
    }

    /// Returns what a move is worth, if that decides `target` with no look at the moves after it.
    /// Otherwise it puts the move's state on the stack.
    fn enter(
        &mut self,
        arrival: ScoredMove<G::State>,
        target: i32,
        stack: &mut Vec<Visit<G::State>>,
    ) -> Result<Option<Range>> {
        let (state, target) = (&arrival.state, arrival.target(target));
        self.worker.tick_by(4 * state.as_ref().len())?;
        let (nodes, known) = (self.worker.nodes(), self.known(state.as_ref()));
        let bounds = known.map_or_else(|| G::bounds(self, state, target), Ok)?;
        if decides(bounds, target) {
            known.map_or_else(|| self.keep(state.as_ref(), bounds, nodes), |_| Ok(()))?;
            return arrival.worth(bounds).map(Some);
        }
        // Endless play makes the stack periodic, and then this meets a repeat (Brent's method).
        if let Some(cycle) = stack.len().checked_ilog2().map(|log| &stack[(1 << log) - 1..])
            && cycle[0].arrival.state.as_ref() == state.as_ref()
        {
            return Err(endless(cycle.iter().map(|it| G::text(&it.arrival.state)).collect()));
        }
        self.worker.count_node();
        let mut moves = self.game.moves(self.worker, state)?;
        let own: usize = moves.iter().map(|it| size_of_val(it) + G::bytes(&it.state)).sum();
        let bytes = stack.last().map_or(0, |it| it.bytes) + 2 * size_of::<Visit<G::State>>() + own;
        let (best, open) = ([-INFINITE; 2], Default::default());
        let mut visit = Visit { arrival, target, bounds, best, open, nodes, bytes };
        // A move that is known to make the target saves searching any.
        moves.retain(|option| {
            let known = (visit.best[0] < target).then(|| self.known(option.state.as_ref()));
            match known.map(|known| known.and_then(|range| option.worth(range).ok())) {
                Some(Some(worth)) if decides(worth, target) => visit.take_in(worth),
                Some(_) => return true,
                None => {}
            }
            false
        });
        if visit.best[0] < target {
            visit.open = moves.into_iter();
        }
        stack.push(visit);
        Ok(None)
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
