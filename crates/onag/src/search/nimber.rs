//! The nimber search: the Grundy value of an impartial part, without those of most of its options.
//!
//! The one question is whether a part equals `*n`, that is, whether the second player wins their
//! sum (Lemoine and Viennot, *Nimbers are inevitable*). A single option that equals `*n` refutes
//! it. Where an option falls apart, the smaller parts are evaluated and move into `n`.
//!
//! The weights that order the work were fitted to counts of nodes. No result depends on them.

use std::ops::Range;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::part::MAX_DEPTH;
use super::space::Source;
use super::state::{Batch, Listed, Ranked, Search, index_of, ranked};
use crate::Player;
use crate::base::Work;
use crate::rules::Node;
use crate::table::{ViewId, cost, mix};

/// Twice the work, in the units of an impartial game's estimate.
pub(super) const DOUBLING: f32 = 40.0;
/// Options are split and looked up this many at a time: enough to overlap the waits for memory,
/// and few enough to stop soon after one refutes the claim.
const BATCH: usize = 8;
/// The field of an impartial board's value. It is none of those that hold games.
pub(super) const GRUNDY: u8 = 7;
/// The table can rule out the values below this.
pub(super) const SMALL: u64 = 63;

/// What the table keeps about a Grundy value: under the top bit the value, and otherwise a bit for
/// each small value that is ruled out.
#[derive(Clone, Copy, Default)]
pub(super) struct Grundy(pub(super) u64);

impl Grundy {
    /// A value is at most the number of options, so it leaves the top bit free.
    pub(super) fn exactly(value: u64) -> Grundy {
        Grundy(1 << SMALL | value)
    }

    /// Returns what follows from whether the value is `n`.
    pub(super) fn told(n: u64, is_value: bool) -> Grundy {
        if is_value { Grundy::exactly(n) } else { Grundy(u64::from(n < SMALL) << n.min(SMALL)) }
    }

    /// Returns all that either tells.
    #[inline]
    pub(super) fn with(self, other: Grundy) -> Grundy {
        Grundy(if (self.0 | other.0) >> SMALL == 1 {
            self.0.max(other.0)
        } else {
            self.0 | other.0
        })
    }

    /// Returns the least value that is not ruled out, where the value is not known.
    pub(super) fn least_open(self) -> u64 {
        self.0.trailing_ones().into()
    }

    #[inline]
    pub(super) fn value(self) -> Option<u64> {
        self.0.checked_sub(1 << SMALL)
    }

    /// Returns whether the value is `n`, if that is known.
    #[inline]
    pub(super) fn equals(self, n: u64) -> Option<bool> {
        let is_ruled_out = n < SMALL && self.0 >> n & 1 == 1;
        self.value().map(|value| value == n).or(is_ruled_out.then_some(false))
    }

    /// Returns how many values below `n` are not ruled out.
    #[inline]
    pub(super) fn open_below(self, n: u64) -> i32 {
        (!self.0 & ((1 << n.min(SMALL)) - 1)).count_ones() as i32
    }
}

/// The values that a board is known not to have.
struct RuledOut {
    small: Grundy,
    large: FxHashSet<u64>,
}

impl RuledOut {
    fn of(small: Grundy) -> RuledOut {
        RuledOut { small, large: FxHashSet::default() }
    }

    #[inline]
    fn insert(&mut self, n: u64) {
        if n < SMALL { self.small.0 |= 1 << n } else { _ = self.large.insert(n) }
    }

    #[inline]
    fn contains(&self, n: u64) -> bool {
        if n < SMALL { self.small.0 >> n & 1 == 1 } else { self.large.contains(&n) }
    }
}

/// An option, as its largest part and the value of the others.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    part: Node,
    rest: u64,
    known: Grundy,
}

/// What a look at a board's options tells about the claim that it equals a nimber.
enum Outlook {
    Settled(bool),
    /// A guess at the cost of the claim for each chance that it holds.
    Open(i32),
}

impl Search<'_, '_> {
    #[inline(always)]
    pub(super) fn known_grundy(&mut self, board: Node) -> Grundy {
        Grundy(self.get(board, GRUNDY).unwrap_or(0))
    }

    /// Returns the Grundy value of an impartial part.
    #[inline]
    pub(super) fn grundy(&mut self, board: Node) -> Work<u64> {
        let known = self.known_grundy(board);
        match known.value() {
            Some(value) => Ok(value),
            None => Ok(self.solve(board, known, None)?.value().expect("it was asked for")),
        }
    }

    /// Returns whether an impartial part equals `*n`.
    #[inline]
    pub(super) fn equals(&mut self, board: Node, n: u64) -> Work<bool> {
        let known = self.known_grundy(board);
        match known.equals(n) {
            Some(answer) => Ok(answer),
            None => {
                Ok(self.solve(board, known, Some(n).filter(|&n| n < SMALL))?.value() == Some(n))
            }
        }
    }

    /// Finds a board's value, unless it is shown first that the value is not `asked`.
    fn solve(&mut self, board: Node, mut known: Grundy, asked: Option<u64>) -> Work<Grundy> {
        let (start, first) = (self.start(), self.choices.len());
        let class = self.class_of(board)?;
        if let Some(class) = class {
            known = known.with(self.known_grundy(class));
        } else if board.size() >= self.space.tuning.least_best_first && self.depth < MAX_DEPTH {
            known = self.best_first(board, known, asked)?;
        }
        if known.value().is_none() && asked.is_none_or(|n| known.equals(n).is_none()) {
            let mut ruled_out = RuledOut::of(known);
            let value = match self.folded_grundy(board, asked)? {
                Some(value) => Some(value),
                None => self.work_on(None, |search| {
                    match search.expand(board, &mut ruled_out, asked)? {
                        true => Ok(None),
                        false => search.mex(first, &mut ruled_out, asked),
                    }
                })?,
            };
            self.choices.truncate(first);
            known = value.map_or(ruled_out.small, Grundy::exactly);
            if let Some(class) = class {
                self.set(class, GRUNDY, known.0, cost(self.worker.nodes() - start.nodes))?;
            }
        }
        let cost = self.end(start);
        self.set(board, GRUNDY, known.0, cost + u8::from(known.value().is_some()))?;
        Ok(known)
    }

    /// Returns the Grundy value of the next board of a batch.
    pub(super) fn next_grundy(&mut self, batch: &mut Batch) -> Work<Option<u64>> {
        let Some((largest, others, rest)) = self.next_board(batch) else { return Ok(None) };
        let largest = largest.map_or(Ok(0), |part| self.grundy(part))?;
        self.with_parts(others, largest ^ rest as u64).map(Some)
    }

    #[inline(always)]
    fn with_parts(&mut self, mut places: Range<usize>, rest: u64) -> Work<u64> {
        places.try_fold(rest, |sum, place| Ok(sum ^ self.grundy(self.parts.added[place])?))
    }

    /// Lists a board's options, but for those whose values are known, which it rules out. Returns
    /// whether `asked` is ruled out, and then may stop short.
    fn expand(&mut self, board: Node, ruled_out: &mut RuledOut, asked: Option<u64>) -> Work<bool> {
        self.worker.count_node();
        let mut options = match &self.space.source {
            Source::Packed(_) => self.list_moves(board, Player::Left),
            _ => Listed { layout: 0, length: 0, words: 0..0 },
        };
        loop {
            let mut batch = match &self.space.source {
                Source::Packed(_) => self.split(&mut options, BATCH),
                Source::States(_) => self.options(board, Player::Left)?,
                Source::Sums(parts) => self.impartial_options(parts, board)?,
            };
            self.worker.tick_by(1 + batch.boards.len() * board.length() / 2)?;
            while !batch.boards.is_empty() {
                self.add_choices(&mut batch, ruled_out)?;
            }
            let refuted = asked.is_some_and(|n| ruled_out.contains(n));
            if refuted || options.words.is_empty() {
                return Ok(refuted);
            }
        }
    }

    /// Looks up the next few options of a batch, and lists those whose values are not known.
    #[inline(always)]
    fn add_choices(&mut self, batch: &mut Batch, ruled_out: &mut RuledOut) -> Work<()> {
        let mut options = [(Node::ANY, 0, ViewId::NONE); BATCH];
        let mut count = 0;
        while count < BATCH
            && let Some((largest, others, rest)) = self.next_board(batch)
        {
            let rest = self.with_parts(others, rest as u64)?;
            if let Some(part) = largest {
                options[count] = (part, rest, self.table(part, false));
                count += 1;
            } else {
                ruled_out.insert(rest);
            }
        }
        let (Search { worker, parts, choices, .. }, mut hits) = (self, 0);
        let key = |at: usize| (options[at].2, parts.key(options[at].0));
        worker.views.get_many::<BATCH>(
            count,
            key,
            GRUNDY,
            #[inline(always)]
            |at, found| {
                let ((part, rest, _), known) = (options[at], Grundy(found.unwrap_or(0)));
                hits += u64::from(found.is_some());
                match known.value() {
                    Some(value) => ruled_out.insert(value ^ rest),
                    None => choices.push(Choice { part, rest, known }),
                }
            },
        );
        worker.steps.counts.look_ups += count as u64;
        worker.steps.counts.hits += hits;
        Ok(())
    }

    /// Finishes [`solve`](Self::solve), with the open options listed from `first` on.
    ///
    /// The value is the first number that no option has, so one that is ruled out needs no look.
    fn mex(
        &mut self,
        first: usize,
        ruled_out: &mut RuledOut,
        asked: Option<u64>,
    ) -> Work<Option<u64>> {
        // Most claims are false, and one option is the cheapest way to show it.
        if let Some(n) = asked
            && self.reaches(first, n)?
        {
            ruled_out.insert(n);
            return Ok(None);
        }
        let mut n = 0;
        while asked != Some(n) && (ruled_out.contains(n) || self.reaches(first, n)?) {
            n += 1;
        }
        Ok(Some(n))
    }

    #[inline]
    pub(super) fn work(&self, part: Node) -> i32 {
        match &self.space.source {
            Source::Packed(game) => game.estimate(self.parts.board(part)),
            _ => part.size() as i32,
        }
    }

    /// Returns whether one of the options listed from `first` on equals `*n`.
    fn reaches(&mut self, first: usize, n: u64) -> Work<bool> {
        let mut order = SmallVec::<[Ranked; 32]>::new();
        for (index, &Choice { part, rest, known }) in (first..).zip(&self.choices[first..]) {
            if known.equals(n ^ rest).is_none() {
                // Each value that is ruled out makes this one likelier, and saves work if below it.
                let doubt = 4 * known.open_below(n ^ rest) - 8 * known.0.count_ones() as i32;
                order.push(ranked(self.work(part).saturating_add(doubt), index));
            }
        }
        self.worker.tick_by(order.len() / 4)?;
        order.sort_unstable();
        if let [best, _, ..] = order[..]
            && self.choices[index_of(best)].part.size() >= self.space.tuning.least_looked_ahead
        {
            for entry in &mut order {
                let Choice { part, rest, .. } = self.choices[index_of(*entry)];
                *entry = match self.look_ahead(part, n ^ rest)? {
                    Outlook::Settled(true) => return Ok(true),
                    Outlook::Settled(false) => Ranked::MAX,
                    Outlook::Open(cost) => ranked(cost, index_of(*entry)),
                };
            }
            order.retain(|&mut entry| entry < Ranked::MAX);
            order.sort_unstable();
        }
        // An option that another thread is searching goes to the back, once.
        let (fresh, mut next) = (order.len(), 0);
        while let Some(&entry) = order.get(next) {
            next += 1;
            let Choice { part, rest, .. } = self.choices[index_of(entry)];
            let job = self.job(part, mix(0, n ^ rest));
            if next <= fresh && self.is_in_progress(job) {
                order.push(entry);
            } else if self.work_on(job, |search| search.equals(part, n ^ rest))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Looks up a board's options. The fewer that may still equal `*n`, the likelier it is that
    /// the board does, and the less there is to prove.
    fn look_ahead(&mut self, board: Node, n: u64) -> Work<Outlook> {
        let (start, first, known) = (self.start(), self.choices.len(), self.known_grundy(board));
        if let Some(answer) = known.equals(n) {
            return Ok(Outlook::Settled(answer));
        }
        let mut ruled_out = RuledOut::of(known);
        let outlook = if self.expand(board, &mut ruled_out, Some(n))? {
            Outlook::Settled(false)
        } else {
            let (mut work, mut doubt) = (1.0, 30 * ruled_out.small.open_below(n));
            for open in
                self.choices[first..].iter().filter(|it| it.known.equals(n ^ it.rest).is_none())
            {
                work += (self.work(open.part) as f32 / DOUBLING).exp2();
                doubt += 12;
            }
            Outlook::Open(((f32::log2(work) * DOUBLING) as i32).saturating_add(doubt))
        };
        self.choices.truncate(first);
        let cost = self.end(start);
        if ruled_out.small.0 != known.0 {
            self.set(board, GRUNDY, ruled_out.small.0, cost)?;
        }
        Ok(outlook)
    }
}
