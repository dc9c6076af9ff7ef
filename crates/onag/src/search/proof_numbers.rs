//! The nimber search of large parts, best first, for games whose proofs are small and hard to find.
//!
//! A claim that a part equals `*n` has two *proof numbers*, which guess the work to show that it
//! holds and that it fails. The search stays with the option that is cheapest to decide until
//! another looks cheaper, as in depth-first proof-number search. No result depends on the numbers.

use std::cmp::Reverse;
use std::ops::Range;

use super::nimber::{DOUBLING, GRUNDY, Grundy, SMALL};
use super::part::MAX_DEPTH;
use super::state::Search;
use crate::base::Work;
use crate::rules::Node;
use crate::table::mix;

/// No number is larger, so that sums stay finite.
const GREATEST: f32 = 1e30;
/// An option is left only when it looks this many times as dear as another, since each change costs.
const SLACK: f32 = 1.25;
/// The value of a smaller part beside a larger one is found at once.
const LEAST_PUT_OFF: u32 = 8;

/// Returns where the numbers of a claim about `*n` are kept. The rare large nimbers share a field.
fn field(n: u64) -> u8 {
    1 + n.min(5) as u8
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Numbers {
    proof: f32,
    disproof: f32,
}

impl Numbers {
    const UNLIMITED: Numbers = Numbers { proof: f32::INFINITY, disproof: f32::INFINITY };

    fn word(self) -> u64 {
        u64::from(self.proof.to_bits()) << 32 | u64::from(self.disproof.to_bits())
    }

    fn of(word: u64) -> Numbers {
        Numbers {
            proof: f32::from_bits((word >> 32) as u32),
            disproof: f32::from_bits(word as u32),
        }
    }

    fn times(self, factor: f32) -> Numbers {
        Numbers { proof: self.proof * factor, disproof: self.disproof * factor }
    }

    fn max(self, other: Numbers) -> Numbers {
        Numbers { proof: self.proof.max(other.proof), disproof: self.disproof.max(other.disproof) }
    }
}

/// A claim that an option equals a nimber. If it holds, that about the option's board fails.
#[derive(Default)]
struct Candidate {
    /// The places of its parts of unknown value, the largest first. The last is the one at hand.
    parts: Range<usize>,
    /// What they are claimed to equal.
    target: u64,
    /// What is known of the part at hand, the nimber that it is tested against, and the numbers of that.
    known: Grundy,
    tested: u64,
    own: Numbers,
    /// Those of the whole claim.
    numbers: Numbers,
    /// The most that a search of it has returned, and how many searches have got no further. Each of
    /// those doubles its limits, or a table that forgets could keep the search going round.
    highest: Numbers,
    stalls: i32,
}

impl Search<'_, '_> {
    /// Adds to what is known of a board, until its value is found or is not `asked`.
    pub(super) fn best_first(
        &mut self,
        board: Node,
        mut known: Grundy,
        asked: Option<u64>,
    ) -> Work<Grundy> {
        for n in asked.map_or(0..SMALL, |n| n..n + 1) {
            self.advance(board, &mut known, n, Numbers::UNLIMITED)?;
        }
        Ok(known)
    }

    /// Returns the numbers of a claim that has not been looked at. The weights were fitted to times.
    fn first_numbers(&self, part: Node, known: Grundy, n: u64) -> Numbers {
        let work = (self.work(part) as f32 / DOUBLING).clamp(0.0, 100.0);
        let (below, ruled_out) =
            (known.open_below(n).min(8) as f32, known.0.count_ones().min(3) as f32);
        Numbers {
            proof: (0.4 * work + below - ruled_out).exp2(),
            disproof: (0.1 * work + 0.3 * below).exp2(),
        }
    }

    /// Takes in the values that are known of a candidate's parts, and finds its numbers. Returns
    /// whether it holds, if that is known.
    fn appraise(&mut self, candidate: &mut Candidate, mut is_new: bool) -> Work<Option<bool>> {
        let Candidate { parts, target, known, tested, own, numbers, .. } = candidate;
        while let Some(last) = parts.clone().next_back() {
            let (part, is_alone) = (self.parts.added[last], parts.len() == 1);
            if is_new {
                (*known, *tested) = (self.known_grundy(part), u64::MAX);
            }
            let n = if is_alone { *target } else { known.least_open() };
            if known.value().is_none() && (n >= SMALL || !is_alone && part.size() < LEAST_PUT_OFF) {
                *known = Grundy::exactly(self.work_on(None, |search| search.grundy(part))?);
            }
            if let Some(value) = known.value() {
                (*target, parts.end, is_new) = (*target ^ value, last, true);
                continue;
            } else if known.equals(n).is_some() {
                return Ok(Some(false));
            } else if std::mem::replace(tested, n) != n {
                let kept = self.get(part, field(n));
                *own = kept.map_or_else(|| self.first_numbers(part, *known, n), Numbers::of);
            }
            *numbers = *own;
            if !is_alone {
                let others = self.parts.added[parts.start..last].iter();
                let others = others.map(|&it| self.first_numbers(it, Grundy::default(), 0).proof);
                let work = 2.0 * own.proof.min(own.disproof) + others.sum::<f32>();
                *numbers = Numbers { proof: work, disproof: work };
            }
            return Ok(None);
        }
        Ok(Some(*target == 0))
    }

    /// Works on the claim that a board equals `*n`, until it is decided or one of its numbers
    /// reaches its limit. Returns the numbers.
    fn advance(
        &mut self,
        board: Node,
        known: &mut Grundy,
        n: u64,
        limit: Numbers,
    ) -> Work<Numbers> {
        *known = known.with(self.known_grundy(board));
        if known.equals(n).is_some() {
            return Ok(Numbers::default());
        } else if board.size() < self.space.tuning.least_best_first || self.depth >= MAX_DEPTH {
            *known = known.with(Grundy::told(n, self.equals(board, n)?));
            return Ok(Numbers::default());
        }
        let (start, mut candidates, mut numbers) = (self.start(), Vec::new(), Numbers::default());
        let mut holds = self.list_candidates(board, known, n, &mut candidates)?;
        while holds.is_none() {
            self.worker.tick_by(candidates.len())?;
            let (best, second, proof) = self.choose(&candidates);
            let Some(candidate) = candidates.get_mut(best) else {
                holds = Some(true);
                break;
            };
            numbers = Numbers { proof, disproof: candidate.numbers.proof };
            if numbers.proof >= limit.proof || numbers.disproof >= limit.disproof {
                break;
            }
            let own = candidate.own;
            let inner = match candidate.parts.len() {
                1 => Numbers {
                    proof: limit.disproof.min(second * SLACK).max(own.proof * 1.01),
                    disproof: (own.disproof + limit.proof - proof).max(own.disproof * SLACK),
                },
                _ => own.times(2.0),
            };
            match self.follow(candidate, inner)? {
                Some(true) => holds = Some(false),
                Some(false) => _ = candidates.remove(best),
                None => {}
            }
        }
        // Most of the work may have been done on earlier visits.
        let cost = self.end(start).max((board.size() / 3).min(24) as u8);
        *known = holds.map_or(*known, |holds| known.with(Grundy::told(n, holds)));
        *known = known.with(self.known_grundy(board));
        if known.0 != 0 {
            self.set(board, GRUNDY, known.0, cost + 2)?;
        }
        if holds.is_none() {
            self.set(board, field(n), numbers.word(), cost)?;
        }
        Ok(numbers)
    }

    /// Returns the place of the candidate that is cheapest to prove, the cost of the next, and that
    /// of disproving all. One that another thread has in hand counts as dearer.
    fn choose(&self, candidates: &[Candidate]) -> (usize, f32, f32) {
        let (mut best, mut least, mut second, mut all) = (0, f32::INFINITY, f32::INFINITY, 0.0);
        for (index, candidate) in candidates.iter().enumerate() {
            let is_taken = self.is_in_progress(self.candidate_job(candidate));
            let cost = candidate.numbers.proof * if is_taken { 4.0 } else { 1.0 };
            (best, second) = if cost < least { (index, least) } else { (best, second.min(cost)) };
            (least, all) = (least.min(cost), all + candidate.numbers.disproof);
        }
        (best, second, f32::min(all, GREATEST))
    }

    /// Works on a candidate's part at hand, and returns whether the candidate holds, if that is known.
    fn follow(&mut self, candidate: &mut Candidate, limit: Numbers) -> Work<Option<bool>> {
        let (part, job) =
            (self.parts.added[candidate.parts.end - 1], self.candidate_job(candidate));
        let Candidate { known, tested, own, highest, stalls, .. } = candidate;
        let (limit, before) = (limit.times(2f32.powi(*stalls)), *known);
        *own = self.work_on(job, |search| search.advance(part, known, *tested, limit))?;
        (*highest, *stalls) = match highest.max(*own) {
            _ if known.0 != before.0 => Default::default(),
            most => (most, *stalls + i32::from(most == *highest)),
        };
        self.appraise(candidate, false)
    }

    fn candidate_job(&self, candidate: &Candidate) -> Option<u64> {
        self.job(self.parts.added[candidate.parts.end - 1], mix(0, candidate.tested))
    }

    /// Lists the open claims that would each show that a board is not `*n`. Returns whether it
    /// is, if that is found on the way.
    fn list_candidates(
        &mut self,
        board: Node,
        known: &mut Grundy,
        n: u64,
        candidates: &mut Vec<Candidate>,
    ) -> Work<Option<bool>> {
        let mut batch = self.distinct_options(board)?;
        let mut claims = Vec::with_capacity(batch.boards.len());
        while let Some((largest, others, rest)) = self.next_board(&mut batch) {
            let parts = others.start - usize::from(largest.is_some())..others.end;
            largest.inspect(|&part| self.prefetch(part));
            self.parts.added[others].sort_unstable_by_key(|part| Reverse(part.size()));
            claims.push((parts, n ^ rest as u64));
        }
        let (own, options) = (self.parts.added.len(), claims.len());
        self.parts.added.push(board);
        claims.extend((0..n).filter(|&m| known.equals(m).is_none()).map(|m| (own..own + 1, m)));
        for (index, (parts, target)) in claims.into_iter().enumerate() {
            let mut candidate = Candidate { parts, target, ..Candidate::default() };
            match self.appraise(&mut candidate, true)? {
                None => candidates.push(candidate),
                Some(true) => return Ok(Some(false)),
                // The board does not have the value of any option.
                Some(false) if index < options && candidate.parts.is_empty() => {
                    *known = known.with(Grundy::told(candidate.target ^ n, false));
                }
                Some(false) => {}
            }
        }
        Ok(None)
    }
}
