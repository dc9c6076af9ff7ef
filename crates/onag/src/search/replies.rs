//! A claim's moves, and the order in which they are tried.
//!
//! A claim holds exactly when some move, on the board or in the target, leaves the opponent a claim
//! that fails, which is called a *reply*. The weights here were fitted to counts of nodes. No result
//! depends on them.

use smallvec::SmallVec;

use super::bounds::Claim;
use super::claim::{FIRST_MOVE, Status};
use super::space::Source;
use super::state::{Batch, Listed, Ranked, Search, index_of, ranked};
use crate::Player;
use crate::base::{Sort, Work};
use crate::rules::{Board, Lines, MOVE, Node};
use crate::short::Game;

/// A player who seems ahead on a board with bands tries so many moves before the rest are split.
const FEW: usize = 8;
/// From this size, their bands help to order them.
const LEAST_WEIGHED_BY_BANDS: u32 = 48;
/// From this size, they are ordered by a look at what each leaves to prove.
const LEAST_LOOKED_AHEAD: u32 = 64;
/// That look is at so many answers to each of the opponent's moves.
const ANSWERS: usize = 6;
/// About what a player gives up by cutting into bands.
const LOSS_BY_BANDS: i32 = 3 * MOVE / 2;

impl Search<'_, '_> {
    /// Decides a claim by its moves. Its replies are listed from `first` on.
    pub(super) fn try_moves(&mut self, claim: Claim, first: usize) -> Work<bool> {
        let wins = match &self.space.source {
            Source::Sums(parts) => {
                let wins = self.list_replies_in_sum(parts, claim)?;
                self.replies[first..].sort_on(|&(danger, _)| danger);
                wins
            }
            _ => {
                let batch = self.options(claim.board, claim.player)?;
                self.list_in_order(claim, batch, first)?
            }
        };
        Ok(wins || self.try_replies(claim, first, true)?)
    }

    /// Does that on a board with bands. The player who is ahead tries those and then a few moves,
    /// and most moves of the other fall to the opponent's bands.
    pub(super) fn try_banded(&mut self, claim: Claim, lines: Lines, first: usize) -> Work<bool> {
        let is_ahead = self.lead(claim) >= -FIRST_MOVE;
        if is_ahead && self.holds_by_bands(claim, lines)? {
            return Ok(true);
        }
        let mut listed = self.list_moves(claim.board, claim.player);
        let has_few_first = is_ahead && listed.words.len() > (FEW + 2) * listed.length;
        if has_few_first {
            let batch = self.split_best(claim.player, &mut listed, FEW);
            if self.list_replies(claim, batch)? {
                return Ok(true);
            }
            self.order_few(claim, first)?;
            if self.try_replies(claim, first, true)? {
                return Ok(true);
            }
            self.replies.truncate(first);
        }
        if (has_few_first || !is_ahead) && self.sift(claim, &mut listed)? {
            return Ok(false);
        }
        let batch = self.split_all(&mut listed)?;
        Ok(self.list_in_order(claim, batch, first)?
            || self.try_replies(claim, first, !has_few_first)?)
    }

    /// Returns the largest parts of the options that it tries first, as the tables now order them.
    pub(super) fn first_options(&mut self, claim: Claim) -> Work<Vec<Node>> {
        if self.lines(claim.board, claim.player).is_some() && self.lead(claim) >= -FIRST_MOVE {
            let mut listed = self.list_moves(claim.board, claim.player);
            let batch = self.split_best(claim.player, &mut listed, FEW);
            self.list_replies(claim, batch)?;
            self.order_few(claim, 0)?;
        }
        Ok(self.replies.iter().map(|(_, reply)| reply.board).collect())
    }

    /// Splits the most promising of `player`'s options, and leaves the others listed.
    #[inline(never)]
    fn split_best(&mut self, player: Player, listed: &mut Listed, count: usize) -> Batch {
        let (game, opponent) = (self.space.game(), player.opponent());
        let Listed { layout, length, .. } = *listed;
        let options = SmallVec::<[u64; 128]>::from_slice(&self.moves[listed.words.clone()]);
        let rank = |(index, words)| {
            let option = Board { layout, words };
            let lead = opponent.pick(1, -1) * game.estimate(option);
            ranked(lead + game.threats(option, opponent), index)
        };
        let mut order: SmallVec<[Ranked; 64]> =
            options.chunks_exact(length).enumerate().map(rank).collect();
        order.sort_unstable();
        let places = self.moves[listed.words.clone()].chunks_exact_mut(length);
        for (place, entry) in places.zip(order) {
            place.copy_from_slice(&options[index_of(entry) * length..][..length]);
        }
        self.split(listed, count)
    }

    /// Lists the open replies to some options of a board, unless the tables show that one wins.
    /// It keeps its lists off the stack of the recursion.
    #[inline(never)]
    fn list_replies(
        &mut self,
        Claim { player, target, .. }: Claim,
        mut batch: Batch,
    ) -> Work<bool> {
        let mut splits = SmallVec::<[_; 24]>::new();
        while let Some(split) = self.next_split(&mut batch, Game::ZERO)? {
            splits.push(split);
        }
        splits.iter().filter_map(|split| split.largest).for_each(|part| self.prefetch_entry(part));
        for &split in &splits {
            match self.status(split, player.opponent(), target)? {
                Status::Settled(false) => return Ok(true),
                Status::Settled(true) => {}
                Status::Open(reply) => self.replies.push((0, reply)),
            }
        }
        Ok(false)
    }

    /// Returns a guess at how unwise it is to leave a claim about a board to the opponent.
    #[inline]
    fn danger_of(&self, reply: Claim) -> i32 {
        let Source::Packed(game) = &self.space.source else { return self.lead(reply) };
        self.lead(reply).saturating_add(game.threats(self.parts.board(reply.board), reply.player))
    }

    /// Does that with the help of the mover's bands, in which the proof has to end.
    fn danger_with_bands(&mut self, reply: Claim) -> Work<i32> {
        let lead = self.lead_by_bands(reply)?;
        let lead = lead.unwrap_or_else(|| -self.lead(reply) - LOSS_BY_BANDS);
        Ok(self.danger_of(reply) - lead * 3 / 5)
    }

    /// Does what [`list_replies`](Self::list_replies) does, and puts the least dangerous first.
    #[inline(never)]
    fn list_in_order(&mut self, claim: Claim, batch: Batch, first: usize) -> Work<bool> {
        let wins = self.list_replies(claim, batch)?;
        if !wins && self.replies.len() > first + 1 {
            for index in first..self.replies.len() {
                let reply = self.replies[index].1;
                self.tick_estimate(reply.board)?;
                self.replies[index].0 = self.danger_of(reply);
            }
            self.replies[first..].sort_on(|&(danger, _)| danger);
        }
        Ok(wins)
    }

    /// Sorts the replies to a few good moves. Most of those win, but their proofs differ tenfold.
    #[inline(never)]
    fn order_few(&mut self, claim: Claim, first: usize) -> Work<()> {
        if self.replies.len() <= first + 1 {
            return Ok(());
        }
        for index in first..self.replies.len() {
            let reply = self.replies[index].1;
            self.replies[index].0 = match claim.board.size() >= LEAST_WEIGHED_BY_BANDS {
                true => self.danger_with_bands(reply)?,
                false => self.danger_of(reply),
            };
        }
        self.replies[first..].sort_on(|&(danger, _)| danger);
        if claim.board.size() >= LEAST_LOOKED_AHEAD {
            let most = self.replies[first].0 + MOVE;
            let close = first + self.replies[first..].partition_point(|it| it.0 <= most);
            let mut least = f32::MAX;
            for index in first..close {
                let work = self.work_to_refute(self.replies[index].1, least)?;
                least = least.min(work);
                // Positive numbers are in the order of their bits.
                self.replies[index].0 = work.to_bits() as i32;
            }
            self.replies[first..close].sort_on(|&(work, _)| work);
        }
        Ok(())
    }

    /// Returns a guess at the work of refuting a claim, or stops once that is over a limit. A move
    /// costs nothing if bands refute it, or an answer that is in the tables. So the player tends to
    /// repeat the moves of other lines, whose proofs then meet.
    fn work_to_refute(&mut self, claim: Claim, limit: f32) -> Work<f32> {
        let (start, first) = (self.start(), self.replies.len());
        let (mut listed, mut work) = (self.list_moves(claim.board, claim.player), 0.0);
        if !self.sift(claim, &mut listed)? {
            let batch = self.split_all(&mut listed)?;
            if self.list_replies(claim, batch)? {
                work = f32::INFINITY;
            }
            for index in first..self.replies.len() {
                if work > limit {
                    work *= 1.5;
                    break;
                }
                work += self.work_to_answer(self.replies[index].1)?;
            }
        }
        self.replies.truncate(first);
        self.end(start);
        Ok(work)
    }

    fn work_to_answer(&mut self, claim: Claim) -> Work<f32> {
        let (first, mut listed) = (self.replies.len(), self.list_moves(claim.board, claim.player));
        self.worker.tick_by(16)?;
        let (batch, mut least) = (self.split_best(claim.player, &mut listed, ANSWERS), 30.0_f32);
        let wins = self.list_replies(claim, batch)?;
        for index in (first..self.replies.len()).filter(|_| !wins) {
            // The work doubles with each move of danger, and with every twenty squares.
            let reply = self.replies[index].1;
            let danger = self.danger_with_bands(reply)? as f32 / MOVE as f32;
            least = least.min(danger + reply.board.size() as f32 / 20.0);
        }
        self.replies.truncate(first);
        Ok(if wins { 0.0 } else { least.exp2() })
    }

    /// Searches the replies from `first` on, with those to the moves in the target if asked, and
    /// returns whether one fails.
    fn try_replies(&mut self, claim: Claim, first: usize, with_target: bool) -> Work<bool> {
        let (Claim { board, target, .. }, opponent) = (claim, claim.player.opponent());
        let on_board = self.replies.len();
        let options = with_target.then(|| self.worker.store.options(target, opponent));
        for option in options.transpose()?.into_iter().flatten() {
            let reply = Claim { board, player: opponent, target: option };
            let (danger, place) = match (self.look_up(reply)?, &self.space.source) {
                (Some(false), _) => return Ok(true),
                (Some(true), _) => continue,
                (None, Source::Sums(parts)) => {
                    let danger = self.danger(parts, reply);
                    (danger, first + self.replies[first..].partition_point(|it| it.0 <= danger))
                }
                // A move in the target is tried second, or last if the target is a number.
                (None, _) if target.is_number() => (0, on_board),
                (None, _) => (0, on_board.min(first + 1)),
            };
            self.replies.insert(place, (danger, reply));
        }

        // The first move usually wins, so all threads search it together. They share out the rest.
        let (mut index, end) = (first, self.replies.len());
        while let Some(&(_, reply)) = self.replies.get(index) {
            if first < index && index < end && self.is_in_progress(self.job_of(reply)) {
                self.replies.push((0, reply));
            } else {
                // Nothing has been learnt since the first was looked up.
                let known = if index > first { self.look_up(reply)? } else { None };
                if !known.map_or_else(|| self.search(reply), Ok)? {
                    return Ok(true);
                }
            }
            index += 1;
        }
        Ok(false)
    }
}
