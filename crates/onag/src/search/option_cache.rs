//! The options of the boards that a best-first search keeps coming back to.

use rustc_hash::FxHashMap;

use super::state::{Batch, Search};
use crate::Player;
use crate::base::{Loan, Work};
use crate::rules::{Node, PackedParts};
use crate::table::mix;

/// The most bytes in each of the two generations.
const GENERATION: usize = 256 << 20;

/// Each entry holds a board, and then the parts of its options.
pub(super) struct OptionCache<'e> {
    /// What has been used since the young generation was last full, and what was in it then.
    generations: [FxHashMap<u64, PackedParts>; 2],
    bytes: [usize; 2],
    loan: Loan<'e>,
}

impl<'e> OptionCache<'e> {
    pub(super) fn new(loan: Loan<'e>) -> Self {
        OptionCache { generations: Default::default(), bytes: [0; 2], loan }
    }
}

impl Search<'_, '_> {
    /// Returns the options of a packed impartial board, each once.
    pub(super) fn distinct_options(&mut self, board: Node) -> Work<Batch> {
        let OptionCache { generations: [young, old], .. } = &mut self.option_cache;
        let is_its = |kept: &PackedParts| kept.board(kept.added[0]) == self.parts.board(board);
        if !young.get(&board.hash).is_some_and(is_its) {
            let entry = match old.remove(&board.hash).filter(is_its) {
                Some(entry) => entry,
                None => self.new_entry(board)?,
            };
            let OptionCache { generations, bytes, loan } = &mut self.option_cache;
            // Only memory that the tables are far from needing is taken.
            if bytes[0] > GENERATION || !self.worker.engine.budget.fits(8 * bytes[0]) {
                generations[1] = std::mem::take(&mut generations[0]);
                *bytes = [0, bytes[0]];
            }
            bytes[0] += entry.bytes() + 2 * size_of::<PackedParts>();
            loan.grow_to(bytes[0] + bytes[1])?;
            generations[0].insert(board.hash, entry);
        }
        let (first, entry) = (self.batch(), &self.option_cache.generations[0][&board.hash]);
        self.parts.append(entry, 1);
        let boards = first.boards.start..self.parts.ends.len();
        self.worker.tick_by(boards.len())?;
        Ok(Batch { boards, ..first })
    }

    fn new_entry(&mut self, board: Node) -> Work<PackedParts> {
        self.worker.count_node();
        let (start, mut entry, mut seen) =
            (self.start(), PackedParts::default(), FxHashMap::default());
        let mut first = self.parts.added.len();
        let batch = self.options(board, Player::Left)?;
        seen.reserve(batch.boards.len());
        entry.add(self.parts.board(board), board.size(), false);
        for &(end, rest) in &self.parts.ends[batch.boards] {
            let parts = &self.parts.added[std::mem::replace(&mut first, end)..end];
            let hash = parts.iter().fold(rest as u64, |hash, part| mix(hash, part.hash));
            let board = |&part: &Node| self.parts.board(part);
            let is_same = |(twin, its_rest): (&[Node], i64)| {
                its_rest == rest && twin.iter().map(board).eq(parts.iter().map(board))
            };
            if !seen.insert(hash, (parts, rest)).is_some_and(is_same) {
                parts
                    .iter()
                    .for_each(|&part| entry.add(self.parts.board(part), part.size(), false));
                entry.ends.push((entry.added.len(), rest));
            }
        }
        entry.words.shrink_to_fit();
        entry.added.shrink_to_fit();
        entry.ends.shrink_to_fit();
        self.end(start);
        Ok(entry)
    }
}
