//! Nim.

use crate::board::listed;
use crate::{Moves, Parts, Picture, Player, Ruleset};

/// Heaps of counters. Either player takes any number of counters from one heap.
///
/// By **Bouton's theorem** (1901), the Grundy value is the nim sum of the heaps. A move is named
/// for its heap, counted from 1, and an emptied heap keeps its place.
///
/// ```
/// use onag::{Engine, Nim, Player};
///
/// let wins = Engine::new().winning_moves(&Nim::new([3, 4, 5]), Player::Left)?;
/// assert_eq!(wins[0].name, "take 2 from heap 1");
/// # Ok::<(), onag::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Nim(Box<[u64]>);

impl Nim {
    /// Returns the position with heaps of these sizes.
    pub fn new(heaps: impl IntoIterator<Item = u64>) -> Nim {
        Nim(heaps.into_iter().collect())
    }

    /// Returns the sizes of the heaps, in the order in which they were given.
    pub fn heaps(&self) -> &[u64] {
        &self.0
    }

    /// Returns the position after the move of this name, if there is one, without listing any.
    pub fn after(&self, name: &str) -> Option<Nim> {
        let (taken, heap) = name.strip_prefix("take ")?.split_once(" from heap ")?;
        let (taken, mut after) = (taken.parse().ok().filter(|&taken| taken > 0)?, self.clone());
        let heap = after.0.get_mut(heap.parse::<usize>().ok()?.checked_sub(1)?)?;
        *heap = heap.checked_sub(taken)?;
        Some(after)
    }

    fn nim_sum(&self) -> u64 {
        self.0.iter().fold(0, |sum, heap| sum ^ heap)
    }

    fn take(&self, index: usize, taken: u64, moves: &mut Moves<Self>) {
        if !moves.is_full() {
            let mut after = self.clone();
            after.0[index] -= taken;
            moves.add(format_args!("take {taken} from heap {}", index + 1), after);
        }
    }
}

impl Ruleset for Nim {
    fn moves(&self, _: Player, moves: &mut Moves<Self>) {
        for (index, &heap) in self.0.iter().enumerate() {
            for taken in 1..=heap {
                if moves.is_full() {
                    return;
                }
                self.take(index, taken, moves);
            }
        }
    }

    fn move_count(&self, _: Player) -> Option<u128> {
        Some(self.0.iter().copied().map(u128::from).sum())
    }

    fn text(&self) -> String {
        format!("nim({})", listed(&self.0))
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn moves_to_nimber(&self, n: u64, moves: &mut Moves<Self>) {
        let change = self.nim_sum() ^ n;
        for (index, &heap) in self.0.iter().enumerate() {
            // Only this size gives the nim sum `n`, and a heap may only shrink.
            if heap ^ change < heap {
                self.take(index, heap - (heap ^ change), moves);
            }
        }
    }

    fn split(&self, parts: &mut Parts<Self>) {
        parts.add_nimber(self.nim_sum());
    }

    fn parts_in_place(&self) -> (Vec<Self>, i32) {
        (self.0.iter().map(|&heap| Nim::new([heap])).collect(), 0)
    }

    fn picture(&self) -> Option<Picture> {
        Some(Picture::Heaps(self.0.to_vec()))
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}
