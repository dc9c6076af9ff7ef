//! One thread's search of a space: its stacks, and its way into the tables.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::bands::BandCache;
use super::bounds::Claim;
use super::nimber::Choice;
use super::option_cache::OptionCache;
use super::space::{Source, Space};
use super::threads::in_progress;
use crate::base::{Callback, Halt, Loan, Work};
use crate::rules::{AddOptions, Board, Class, Job, Node, PackedParts};
use crate::short::Worker;
use crate::table::{InProgress, Key, ViewId, cost};
use crate::{Error, Player, Result};

/// The layout of a class's number, in whose tables a board's results are kept a second time.
const CLASS: u8 = u8::MAX;
/// A part smaller than this is not worth telling other threads about.
const LEAST_SHARED: u32 = 14;

/// The boards that a game has added to a search's moves, all in one layout.
pub(super) struct Listed {
    pub(super) layout: u8,
    pub(super) length: usize,
    pub(super) words: Range<usize>,
}

/// Boards that have been split.
pub(super) struct Batch {
    /// Where the parts of the next start.
    pub(super) part: usize,
    pub(super) boards: Range<usize>,
}

/// A rank and an index in one word, which is quick to sort.
pub(super) type Ranked = u64;

#[inline]
pub(super) fn ranked(rank: i32, index: usize) -> Ranked {
    u64::from(rank.abs_diff(i32::MIN)) << 32 | index as u64
}

#[inline]
pub(super) fn index_of(ranked: Ranked) -> usize {
    ranked as u32 as usize
}

pub(super) struct Search<'s, 'e> {
    pub(super) worker: &'s mut Worker<'e>,
    pub(super) space: &'s Space,
    /// The view of each layout's two tables.
    views: Box<[[ViewId; 256]; 2]>,
    /// Every board that the search is in the middle of. A node is good until the search of the
    /// board that led to it ends.
    pub(super) parts: PackedParts,
    /// Their options, before they are split.
    pub(super) moves: Vec<u64>,
    /// The replies to the moves of every claim on the call stack, each with its danger.
    pub(super) replies: Vec<(i32, Claim)>,
    /// The open options of every impartial board on the call stack.
    pub(super) choices: Vec<Choice>,
    /// The claims on the call stack that another thread may settle first.
    pub(super) path: Vec<Claim>,
    /// While the stack unwinds to such a claim: its place in the path, and whether it holds.
    pub(super) overtaken: Option<(usize, bool)>,
    /// How many boards' searches are on the call stack.
    pub(super) depth: u32,
    /// Present when other threads are at the same work.
    pub(super) in_progress: Option<&'e InProgress>,
    pub(super) bands: BandCache<'e>,
    pub(super) option_cache: OptionCache<'e>,
    class: Class,
    /// What lists the options of states, once it has been needed.
    add_options: Option<AddOptions<'s>>,
    /// The error that is unwinding the stack, where a [`Halt`] can't tell it.
    error: Option<Error>,
}

/// The heights of a search's stacks, and its count of nodes.
#[derive(Clone, Copy)]
pub(super) struct Start {
    words: usize,
    moves: usize,
    parts: usize,
    boards: usize,
    pub(super) nodes: u64,
}

impl<'s, 'e> Search<'s, 'e> {
    pub(super) fn run<T>(
        worker: &'s mut Worker<'e>,
        space: &'s Space,
        job: impl FnOnce(&mut Self) -> Work<T>,
    ) -> Result<T> {
        let mut search = Search {
            in_progress: in_progress(worker),
            bands: BandCache::new(Loan::new(&worker.engine.budget)),
            option_cache: OptionCache::new(Loan::new(&worker.engine.budget)),
            worker,
            space,
            views: Box::new([[ViewId::NONE; 256]; 2]),
            parts: PackedParts::default(),
            moves: Vec::new(),
            replies: Vec::new(),
            choices: Vec::new(),
            path: Vec::new(),
            overtaken: None,
            depth: 0,
            class: Class::default(),
            add_options: None,
            error: None,
        };
        job(&mut search).map_err(|halt| search.error.take().unwrap_or_else(|| halt.into()))
    }

    /// Runs work that can fail in any way.
    pub(super) fn call<T>(&mut self, work: impl FnOnce(&mut Worker<'e>) -> Result<T>) -> Work<T> {
        work(self.worker).map_err(|error| {
            self.error = Some(error);
            Halt::Cancelled
        })
    }

    #[inline]
    pub(super) fn start(&self) -> Start {
        let (words, parts, boards) =
            (self.parts.words.len(), self.parts.added.len(), self.parts.ends.len());
        Start { words, moves: self.moves.len(), parts, boards, nodes: self.worker.nodes() }
    }

    /// Drops the boards that were made since a start, and returns the cost of the work since.
    #[inline]
    pub(super) fn end(&mut self, start: Start) -> u8 {
        self.parts.words.truncate(start.words);
        self.moves.truncate(start.moves);
        self.parts.added.truncate(start.parts);
        self.parts.ends.truncate(start.boards);
        cost(self.worker.nodes() - start.nodes)
    }

    /// Returns the table of a board's layout, or that of its older claims.
    #[inline(always)]
    pub(super) fn table(&mut self, board: Node, older: bool) -> ViewId {
        match self.views[usize::from(older)][usize::from(board.layout())] {
            ViewId::NONE => self.open(board, older),
            view => view,
        }
    }

    #[cold]
    fn open(&mut self, board: Node, older: bool) -> ViewId {
        let (layout, length) = (board.layout(), board.length());
        let classes = self.space.classes.as_ref().filter(|_| layout == CLASS);
        let tables = classes.map_or(&self.space.tables, |classes| &classes.tables);
        let (older, layout) = (usize::from(older), usize::from(layout));
        let table = tables.get(self.worker.engine, 2 * layout + older, length + older);
        self.views[older][layout] = self.worker.views.open(&table);
        self.views[older][layout]
    }

    #[inline(always)]
    pub(super) fn prefetch(&mut self, board: Node) {
        let table = self.table(board, false);
        self.worker.views.get(table).prefetch(board.hash);
    }

    #[inline(always)]
    pub(super) fn prefetch_entry(&mut self, board: Node) {
        let table = self.table(board, false);
        self.worker.views.get(table).prefetch_entry(board.hash);
    }

    #[inline(always)]
    pub(super) fn get(&mut self, board: Node, field: u8) -> Option<u64> {
        let table = self.table(board, false);
        let found = self.worker.views.get(table).get(self.parts.key(board), field);
        self.worker.steps.counts.look_up(found)
    }

    #[inline]
    pub(super) fn set(&mut self, board: Node, field: u8, word: u64, cost: u8) -> Work<Option<u64>> {
        let table = self.table(board, false);
        self.worker.views.set(table, self.parts.key(board), field, word, cost)
    }

    /// Lists `player`'s options on a packed board.
    #[inline]
    pub(super) fn list_moves(&mut self, board: Node, player: Player) -> Listed {
        let first = self.moves.len();
        self.space.game().moves(self.parts.board(board), player, &mut self.moves);
        Listed { layout: board.layout(), length: board.length(), words: first..self.moves.len() }
    }

    /// Returns all `player`'s options on a packed board or in a state.
    #[inline]
    pub(super) fn options(&mut self, board: Node, player: Player) -> Work<Batch> {
        let Source::States(game) = &self.space.source else {
            let mut listed = self.list_moves(board, player);
            return self.split_all(&mut listed);
        };
        let (first, add) = (self.batch(), self.add_options.get_or_insert_with(|| game.options()));
        self.moves.clear();
        self.moves.extend_from_slice(self.parts.key(board).words);
        let state = Board { layout: board.layout(), words: &self.moves };
        let added = Callback::enter()
            .and_then(|_callback| add(&mut Job(self.worker), state, player, &mut self.parts));
        self.call(|_| added)?;
        Ok(Batch { boards: first.boards.start..self.parts.ends.len(), ..first })
    }

    /// Splits the next of some boards, up to `most` of them.
    #[inline]
    pub(super) fn split(&mut self, listed: &mut Listed, most: usize) -> Batch {
        let (Listed { layout, length, words }, first) = (listed, self.batch());
        let end = words.end.min(words.start.saturating_add(most.saturating_mul(*length)));
        let words = &self.moves[std::mem::replace(&mut words.start, end)..end];
        self.space.game().split_all(Board { layout: *layout, words }, *length, &mut self.parts);
        Batch { boards: first.boards.start..self.parts.ends.len(), ..first }
    }

    /// Splits all of some boards. A large one may have a million, so the limits are heeded between.
    #[inline]
    pub(super) fn split_all(&mut self, listed: &mut Listed) -> Work<Batch> {
        const WORDS_AT_ONCE: usize = 1024;
        let first = self.batch();
        loop {
            let words = listed.words.len();
            self.worker.tick_by(words.min(WORDS_AT_ONCE))?;
            let most =
                if words > WORDS_AT_ONCE { WORDS_AT_ONCE.div_ceil(listed.length) } else { words };
            let end = self.split(listed, most).boards.end;
            if listed.words.is_empty() {
                return Ok(Batch { boards: first.boards.start..end, ..first });
            }
        }
    }

    /// Counts the work of an estimate, which on a board of a few words is too little to count.
    #[inline]
    pub(super) fn tick_estimate(&mut self, board: Node) -> Work<()> {
        if board.length() > 6 { self.worker.tick_by(board.length()) } else { Ok(()) }
    }

    /// Returns the start of the boards that are split from now on.
    #[inline]
    pub(super) fn batch(&self) -> Batch {
        Batch { part: self.parts.added.len(), boards: self.parts.ends.len()..0 }
    }

    /// Returns the next board of a batch: its largest part, the places of its others, and what the
    /// rest of it is worth.
    #[inline(always)]
    pub(super) fn next_board(
        &mut self,
        batch: &mut Batch,
    ) -> Option<(Option<Node>, Range<usize>, i64)> {
        let (end, rest) = self.parts.ends[batch.boards.next()?];
        let first = std::mem::replace(&mut batch.part, end);
        let parts = &mut self.parts.added[first..end];
        let Some((largest, others)) = parts.split_first_mut() else {
            return Some((None, 0..0, rest));
        };
        for other in others {
            if other.size() > largest.size() {
                std::mem::swap(other, largest);
            }
        }
        Some((Some(*largest), first + 1..end, rest))
    }

    /// Returns the number of a board's class, as a board, which is negated if it is that of its negative.
    #[inline]
    pub(super) fn class_of(&mut self, board: Node) -> Work<Option<Node>> {
        let Some(classes) = &self.space.classes else { return Ok(None) };
        self.space.game().class(self.parts.board(board), &mut self.class);
        let Class { words, is_negated, steps } = &self.class;
        self.worker.tick_by(*steps)?;
        let hash = Key::new(words).hash;
        let number = classes.numbers.get(hash, |other| **other == **words).unwrap_or_else(|| {
            let (number, bytes) =
                (classes.next.fetch_add(1, Relaxed), 16 + size_of_val(&words[..]));
            classes.numbers.insert(
                hash,
                words[..].into(),
                number,
                bytes,
                board.size().min(255) as u8,
            )
        });
        Ok(Some(self.parts.push(
            Board { layout: CLASS, words: &[number] },
            board.size(),
            *is_negated,
        )))
    }

    /// Returns the hash by which other threads know of a job on a board, if they should.
    #[inline]
    pub(super) fn job(&self, board: Node, question: u64) -> Option<u64> {
        (self.in_progress.is_some() && board.size() >= LEAST_SHARED)
            .then_some(board.hash ^ question)
    }

    #[inline]
    pub(super) fn is_in_progress(&self, job: Option<u64>) -> bool {
        job.zip(self.in_progress).is_some_and(|(job, all)| all.contains(job))
    }

    #[inline]
    pub(super) fn mark_in_progress(&self, job: Option<u64>, is_in_progress: bool) {
        job.zip(self.in_progress).inspect(|(job, all)| all.set(*job, is_in_progress));
    }

    /// Does a job one level deeper, and has other threads take up another first.
    #[inline]
    pub(super) fn work_on<T>(&mut self, job: Option<u64>, work: impl FnOnce(&mut Self) -> T) -> T {
        self.mark_in_progress(job, true);
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        self.mark_in_progress(job, false);
        result
    }
}
