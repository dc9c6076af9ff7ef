//! What a game tells the engine.

use std::fmt::{self, Display};
use std::hash::Hash;
use std::sync::Arc;

use crate::search::AnyBoard;
use crate::short::{Game, Worker};
use crate::{Engine, Error, Fillings, Picture, Player, Rational, Result};

/// A position in a short game, which knows its moves. The player who can't move loses.
///
/// Only [`moves`](Self::moves) and [`text`](Self::text) are required; the rest is for speed.
///
/// ```
/// use onag::{Engine, Moves, Player, Ruleset};
///
/// /// A heap from which Left takes 1 or 4 counters, and Right takes 2 or 3.
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Heap(u32);
///
/// impl Ruleset for Heap {
///     fn moves(&self, player: Player, moves: &mut Moves<Self>) {
///         let takes = if player == Player::Left { [1, 4] } else { [2, 3] };
///         for n in takes.into_iter().filter(|&n| n <= self.0) {
///             moves.add(format_args!("take {n}"), Heap(self.0 - n));
///         }
///     }
///
///     fn text(&self) -> String {
///         format!("heap({})", self.0)
///     }
/// }
///
/// let engine = Engine::new();
/// assert_eq!(engine.text(engine.value(&Heap(2))?)?, "{1|0}");
/// # Ok::<(), onag::Error>(())
/// ```
pub trait Ruleset: Clone + Eq + Hash + Send + Sync + 'static {
    /// Adds every move that `player` has, each with a name.
    fn moves(&self, player: Player, moves: &mut Moves<Self>);

    /// Returns how many moves `player` has, if that is known without making them.
    fn move_count(&self, player: Player) -> Option<u128> {
        let _ = player;
        None
    }

    /// Returns the position as text, best as the expression that makes it.
    fn text(&self) -> String;

    /// Returns whether both players have the same moves, here and in every later position. The
    /// engine then asks for Left's moves alone, and searches by Grundy values.
    fn is_impartial(&self) -> bool {
        false
    }

    /// Adds moves of an impartial position, in their usual order, among which are all that lead
    /// to the value `*n`. With this, winning moves are found where all moves are too many to list.
    fn moves_to_nimber(&self, n: u64, moves: &mut Moves<Self>) {
        let _ = n;
        self.moves(Player::Left, moves);
    }

    /// Adds enough of `player`'s moves to find the position's value: a move may be left out if
    /// one that is added is at least as good for `player`.
    fn useful_moves(&self, player: Player, moves: &mut Moves<Self>) {
        self.moves(player, moves);
    }

    /// Adds parts whose values sum to the position's: its independent regions, each turned to
    /// one standard form under the game's symmetries, or values that a theorem gives.
    ///
    /// The parts are not split again. They serve values only, so they may leave out whatever
    /// no one can use.
    fn split(&self, parts: &mut Parts<Self>) {
        parts.add(self.clone());
    }

    /// Returns independent parts where they stand, for a reader, and the integer that the rest is
    /// worth. It is no part of the promised interface.
    #[doc(hidden)]
    fn parts_in_place(&self) -> (Vec<Self>, i32) {
        (vec![self.clone()], 0)
    }

    /// Returns the position as something to draw.
    fn picture(&self) -> Option<Picture> {
        None
    }

    /// Returns every position of this game on a board of this size.
    fn fillings(&self) -> Result<Fillings> {
        Err(Error::Undefined("this game does not list the positions of a board".into()))
    }

    /// Returns the bytes that the position owns on the heap, for the engine's memory limit.
    fn heap_bytes(&self) -> usize {
        0
    }
}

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
    pub(crate) work: Option<Box<Listing<R>>>,
}

type Listing<R> = dyn FnOnce(&Engine, &mut Moves<R>) -> Result<()>;

impl<R> Moves<R> {
    /// Returns a list that keeps no names.
    pub(crate) fn new(room: Option<usize>) -> Self {
        Moves { positions: Vec::new(), names: None, room, count: None, work: None }
    }

    /// Fails unless the process has room for the list to grow, or if it has names, to be handed out.
    pub(crate) fn afford(&self) -> Result<()> {
        let each = size_of::<R>() + if self.names.is_some() { NAMED_MOVE } else { 0 };
        crate::memory::afford(self.positions.len().saturating_mul(each))
    }

    /// Returns a list for the moves of a position inside this one's.
    pub(crate) fn lend<S>(&mut self) -> Moves<S> {
        Moves { names: self.names.take(), count: self.count, ..Moves::new(self.room) }
    }

    /// Takes over the moves of a list that was [lent](Self::lend).
    pub(crate) fn take_back<S>(&mut self, inner: Moves<S>, wrap: impl FnMut(S) -> R) {
        (self.names, self.room, self.count) = (inner.names, inner.room, inner.count);
        self.positions.extend(inner.positions.into_iter().map(wrap));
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

    /// Returns whether the list has passed a limit on memory, so that the work will fail and
    /// making more moves is wasted.
    pub fn is_full(&self) -> bool {
        self.room.is_none()
    }
}

type Evaluation = dyn FnOnce(&mut Worker<'_>) -> Result<Game>;

/// A part whose value needs no search by its ruleset.
pub(crate) enum Known {
    Number(Rational),
    Nimber(u64),
    /// A value that the ruleset works out in a way of its own.
    Work(Box<Evaluation>),
    /// A board that fits a word or two, negated or not, for the search of such boards.
    Board(Arc<dyn AnyBoard>, bool),
}

/// The list that a [`Ruleset`] adds its parts to.
pub struct Parts<R> {
    /// Each part, and whether it is negated.
    pub(crate) positions: Vec<(R, bool)>,
    pub(crate) known: Vec<Known>,
}

impl<R> Parts<R> {
    pub(crate) fn new() -> Self {
        Parts { positions: Vec::new(), known: Vec::new() }
    }

    /// Adds a part.
    pub fn add(&mut self, part: R) {
        self.positions.push((part, false));
    }

    /// Adds the negative of `part`, for a symmetry that exchanges the players.
    pub fn add_negative(&mut self, part: R) {
        self.positions.push((part, true));
    }

    /// Adds a part that is known to equal a dyadic number.
    pub fn add_number(&mut self, number: impl Into<Rational>) {
        self.known.push(Known::Number(number.into()));
    }

    /// Adds a part that is known to equal `*n`.
    pub fn add_nimber(&mut self, n: u64) {
        self.known.push(Known::Nimber(n));
    }
}

impl<R> fmt::Debug for Moves<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Moves").finish_non_exhaustive()
    }
}

impl<R> fmt::Debug for Parts<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parts").finish_non_exhaustive()
    }
}
