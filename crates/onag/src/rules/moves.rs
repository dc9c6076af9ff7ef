//! The list of a position's moves.

use std::fmt::{self, Display};

use super::Ruleset;
use crate::base::Callback;
use crate::{Engine, Error, Player, Result};

/// Moves that are added between two looks at the memory.
const MOVES_PER_POLL: usize = 256;
/// About the bytes that a move gains on its way from a ruleset's list to a user's.
const NAMED_MOVE: usize = 256;

/// The list that a [`Ruleset`] adds its moves to.
pub struct Moves<R> {
    pub(crate) positions: Vec<R>,
    /// A search wants no names, and then they are never formatted.
    pub(crate) names: Option<Vec<String>>,
    /// The bytes of positions that the list may still take. Past them it drops moves, and its
    /// owner reports the limit.
    pub(crate) room: Option<usize>,
    /// If the moves are only counted, how many there have been. They use up room all the same.
    pub(crate) count: Option<u64>,
    /// What adds the rest of the moves, for a ruleset that needs the engine to find them.
    work: Option<Box<Listing<R>>>,
}

type Listing<R> = dyn FnOnce(&Engine, &mut Moves<R>) -> Result<()>;

impl<R: 'static> Moves<R> {
    /// Returns a list that keeps names.
    pub(crate) fn named(room: usize) -> Self {
        Moves { names: Some(Vec::new()), ..Moves::new(Some(room)) }
    }

    /// Returns a list that only counts.
    pub(crate) fn counting(room: usize) -> Self {
        Moves { count: Some(0), ..Moves::new(Some(room)) }
    }

    /// Returns a list that keeps no names.
    pub(crate) fn new(room: Option<usize>) -> Self {
        Moves { positions: Vec::new(), names: None, room, count: None, work: None }
    }

    /// Fails unless the process has room for the list to grow, or if it has names, to be handed out.
    pub(crate) fn afford(&self) -> Result<()> {
        let each = size_of::<R>() + if self.names.is_some() { NAMED_MOVE } else { 0 };
        crate::memory::afford(self.positions.len().saturating_mul(each))
    }

    /// Adds the moves of a position inside this one, which `add` lists, each wrapped by `wrap`.
    pub fn add_mapped<S: 'static>(&mut self, add: impl FnOnce(&mut Moves<S>), wrap: fn(S) -> R) {
        let (names, count) = (self.names.take(), self.count);
        let mut inner = Moves { names, count, ..Moves::new(self.room) };
        add(&mut inner);
        self.take_back(inner, wrap);
    }

    fn take_back<S: 'static>(&mut self, inner: Moves<S>, wrap: fn(S) -> R) {
        (self.names, self.room, self.count) = (inner.names, inner.room, inner.count);
        self.positions.extend(inner.positions.into_iter().map(wrap));
        if let Some(work) = inner.work {
            self.defer(Box::new(move |engine, moves| {
                let (names, count) = (moves.names.take(), moves.count);
                let mut inner = Moves { names, count, ..Moves::new(moves.room) };
                work(engine, &mut inner).map(|()| moves.take_back(inner, wrap))
            }));
        }
    }

    fn defer(&mut self, work: Box<Listing<R>>) {
        self.work = Some(match self.work.take() {
            None => work,
            Some(earlier) => Box::new(|engine, moves| {
                earlier(engine, moves)?;
                work(engine, moves)
            }),
        });
    }

    /// Adds the moves that were left to the engine. Whoever asks a ruleset for moves calls this.
    #[inline]
    pub(crate) fn finish(&mut self, engine: &Engine) -> Result<()> {
        while let Some(work) = self.work.take() {
            work(engine, self)?;
        }
        Ok(())
    }

    /// Returns whether the list has passed a limit on memory, so that the work will fail and
    /// making more moves is wasted.
    pub fn is_full(&self) -> bool {
        self.room.is_none()
    }

    /// Returns whether the moves' names will be read.
    pub fn keeps_names(&self) -> bool {
        self.names.is_some()
    }

    /// Says that the moves are too many or too large to list, so that the work fails.
    pub fn refuse(&mut self) {
        self.room = None;
    }
}

impl<R: Ruleset> Moves<R> {
    /// Adds the move called `name`, which leads to `position`.
    pub fn add(&mut self, name: impl Display, position: R) {
        self.room =
            self.room.and_then(|room| room.checked_sub(size_of::<R>() + position.heap_bytes()));
        if let Some(count) = &mut self.count {
            *count += 1;
        } else if self.room.is_some() {
            self.positions.push(position);
            self.names.iter_mut().for_each(|names| names.push(name.to_string()));
            if self.positions.len().is_multiple_of(MOVES_PER_POLL) && self.afford().is_err() {
                self.room = None;
            }
        }
    }

    /// Leaves the rest of the list to a callback, which may use the engine and may fail. Its error
    /// ends the search, and comes back as it is.
    ///
    /// ```
    /// use onag::{Engine, Error, Fault, Moves, Player, Ruleset};
    ///
    /// /// A numeral, from which a move drops the last digit.
    /// #[derive(Clone, PartialEq, Eq, Hash)]
    /// struct Numeral(String);
    ///
    /// impl Ruleset for Numeral {
    ///     fn moves(&self, _: Player, moves: &mut Moves<Self>) {
    ///         let number = self.0.parse::<u32>();
    ///         moves.add_with(|_, moves| {
    ///             if let n @ 1.. = number.map_err(|error| Error::Callback(Fault::new(error)))? {
    ///                 moves.add("drop", Numeral((n / 10).to_string()));
    ///             }
    ///             Ok(())
    ///         });
    ///     }
    ///
    ///     fn text(&self) -> String {
    ///         self.0.clone()
    ///     }
    /// }
    ///
    /// let engine = Engine::new();
    /// assert_eq!(engine.value(&Numeral("123".into())), engine.nimber(1));
    /// let Err(Error::Callback(fault)) = engine.value(&Numeral("x".into())) else { panic!() };
    /// assert!(fault.downcast_ref::<std::num::ParseIntError>().is_some());
    /// ```
    pub fn add_with(&mut self, add: impl FnOnce(&Engine, &mut Moves<R>) -> Result<()> + 'static) {
        self.defer(Box::new(move |engine, moves| {
            let _callback = Callback::enter()?;
            add(engine, moves)
        }));
    }
}

impl<R> fmt::Debug for Moves<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Moves").finish_non_exhaustive()
    }
}

impl Engine {
    /// Returns `player`'s moves in a position of one ruleset. Unless `has_names`, the names are empty.
    pub fn ruleset_moves<R: Ruleset>(
        &self,
        position: &R,
        player: Player,
        has_names: bool,
    ) -> Result<Vec<(String, R)>> {
        let mut moves = Moves { names: has_names.then(Vec::new), ..Moves::new(self.budget.room()) };
        position.moves(player, &mut moves);
        moves.finish(self)?;
        if moves.is_full() {
            return Err(Error::MemoryLimit);
        }
        let names = moves.names.into_iter().flatten().chain(std::iter::repeat(String::new()));
        Ok(names.zip(moves.positions).collect())
    }
}
