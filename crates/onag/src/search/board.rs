//! What the search by proofs needs of a position that fits a word or two.

use super::facts::Tables;
use super::proof::Prover;
use crate::Player;
use crate::error::Work;
use crate::short::{Game, Worker};

/// One free move, in the units of [`Board::estimate`].
pub(crate) const MOVE: i32 = 64;

/// A position of `N` words, which every move makes smaller.
///
/// Estimates only order the work. No result depends on them.
pub(crate) trait Board<const N: usize>: Copy + Send + Sync + 'static {
    /// Returns the words that tell the position from all others of its type.
    fn key(self) -> [u64; N];

    /// Returns a measure of the position, at most 128, such as its free squares.
    fn size(self) -> u32;

    /// Returns a guess at the position's mean.
    fn estimate(self) -> i32;

    /// Adds `player`'s moves, less any that are dominated by one that is added.
    fn moves(self, player: Player, add: impl FnMut(Self));

    /// Adds ways for `player` to give something up so that the position falls in two. Each is a
    /// pair of smaller positions whose sum is no better for `player`, with an estimate of the loss.
    fn cuts(self, player: Player, add: impl FnMut([Self; 2], i32));

    /// Adds the independent parts, each in a standard form and with whether it is negated, and
    /// returns the integer that the rest is worth.
    fn split(self, add: impl FnMut(Self, bool)) -> i16;
}

/// A [`Board`] behind a pointer. Its search is still compiled for its own type.
pub(crate) trait AnyBoard {
    fn size(&self) -> u32;

    fn value(&self, worker: &mut Worker<'_>) -> Work<Game>;

    /// Returns whether `player` wins the board less `target` by moving first.
    fn beats(&self, worker: &mut Worker<'_>, player: Player, target: Game) -> Work<bool>;
}

struct Boxed<B, const N: usize>(B);

pub(crate) fn boxed<B: Board<N>, const N: usize>(board: B) -> Box<dyn AnyBoard> {
    Box::new(Boxed(board))
}

impl<B: Board<N>, const N: usize> AnyBoard for Boxed<B, N> {
    fn size(&self) -> u32 {
        self.0.size()
    }

    fn value(&self, worker: &mut Worker<'_>) -> Work<Game> {
        Prover::new(&Tables::of(worker.engine), worker).evaluate(self.0)
    }

    fn beats(&self, worker: &mut Worker<'_>, player: Player, target: Game) -> Work<bool> {
        // A proof recurses through the target and tries its options against many positions.
        // For a deep target, one comparison of values is both safer and cheaper.
        if !worker.is_shallow(target)? {
            let value = self.value(worker)?;
            return Ok(!worker.as_good(player, target, value)?);
        }
        Prover::new(&Tables::of(worker.engine), worker).decide(self.0, player, target)
    }
}
