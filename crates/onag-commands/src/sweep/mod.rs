//! Tables of quantities over a family of positions, made on every core with one shared engine.
//!
//! Rows come in the family's order, so a table does not depend on the threads, on how often the
//! engine was replaced, or on where the work was stopped and resumed.

mod cell;
mod command;
mod file;
mod fit;
mod kinds;
mod lines;
mod plan;
mod records;
mod share;
mod sheet;
mod state;
mod table;
mod tally;
mod worker;

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::sync::Mutex;

use onag::Engine;

use crate::files::Files;
pub(crate) use command::Tabulate;
pub use file::TableFile;
pub use kinds::{Foreign, Layout, Run};
use lines::{Line, Lines};
pub use plan::{Format, Members, Plan, Rows};
pub use state::Sweep;
use state::unwritten;
use worker::{Piece, Source, Worker};

use crate::{Error, ErrorKind, Result, Session, lock};

/// The fillings that a thread takes at once. Most take less time than a lock does.
const FILLINGS_PER_JOB: u64 = 1 << 11;
/// The jobs between two meetings of the threads, which bounds the rows that wait for their turn.
const JOBS_PER_ROUND: u64 = 1 << 12;

/// What a front end lends to a sweep.
pub trait Recorder: Send {
    /// Adds UTF-8 to the table.
    fn write(&mut self, text: &[u8]) -> io::Result<()>;

    /// Is told whenever more members are done, so that it can show that or keep a checkpoint.
    fn progress(&mut self, _sweep: &Sweep) -> io::Result<()> {
        Ok(())
    }

    /// Is asked when the work ran out of memory or was stopped. If it gives the session a
    /// [fresh engine](Session::replace_engine) and answers true, the sweep goes on.
    fn forget(&mut self, _session: &mut Session, _error: &Error) -> bool {
        false
    }
}

impl Recorder for Vec<u8> {
    fn write(&mut self, text: &[u8]) -> io::Result<()> {
        self.extend_from_slice(text);
        Ok(())
    }
}

impl Sweep {
    /// Writes the rest of the table. A family that is read takes its `lines` from their start, even
    /// when it is resumed; others take none.
    ///
    /// After an error the sweep stands for all the members before the one that failed. Inside a
    /// quantity, `print` writes nothing and no file is touched.
    pub fn run(
        &mut self,
        session: &mut Session,
        lines: impl IntoIterator<Item = io::Result<String>>,
        recorder: &mut dyn Recorder,
    ) -> Result<()> {
        self.plan.check()?;
        let (shard, shards) = self.plan.shard;
        if !(1..=shards).contains(&shard) {
            return Err(Error::new(format!("there is no shard {shard} of {shards}")));
        } else if self.foreign.is_none() {
            // They would pass for those of the rows to come.
            self.runs = Default::default();
        }
        // With no row done yet, a file may still be mended.
        if self.mark.next == 0 {
            self.mark.files.clear();
        }
        let files = Files::new(session.replace_host(Box::new(())), self.mark.files.clone());
        session.set_host(files.clone());
        let result = self.run_with(session, &files, &mut lines.into_iter().fuse(), recorder);
        session.replace_host(files.take_host());
        self.was_stopped = result.is_err();
        result
    }

    fn run_with(
        &mut self,
        session: &mut Session,
        files: &Files,
        input: &mut dyn Iterator<Item = io::Result<String>>,
        recorder: &mut dyn Recorder,
    ) -> Result<()> {
        for statements in &self.plan.definitions {
            session.eval(statements)?;
        }
        if self.was_stopped {
            files.check(&self.mark.files)?;
        }
        let is_read =
            self.plan.members.are_graphs() || matches!(self.plan.members, Members::Lines(_));
        let mut nothing = std::iter::empty();
        let mut lines = Lines::new(if is_read { input } else { &mut nothing }, &self.plan.members);
        if is_read {
            lines.skip(self.mark.next, self.mark.input_checksum)?;
        }
        // A member that fails beside others may still fit when it has the memory to itself.
        let mut singly = false;
        loop {
            let start = self.mark.next;
            let Err(error) = self.attempt(session, files, &mut lines, singly, recorder) else {
                return Ok(());
            };
            let stalled = self.mark.next == start;
            if !matches!(error.kind(), ErrorKind::Memory | ErrorKind::Stopped)
                || stalled && singly
                || !recorder.forget(session, &error)
            {
                return Err(error);
            }
            singly = stalled;
        }
    }

    /// Goes as far as it can with the session's present engine.
    fn attempt(
        &mut self,
        session: &mut Session,
        files: &Files,
        lines: &mut Lines<'_>,
        singly: bool,
        recorder: &mut dyn Recorder,
    ) -> Result<()> {
        let (plan, foreign) = (self.plan.clone(), self.foreign);
        let (source, end) = Source::new(session, &plan.members)?;
        let (session, engine) = (&*session, session.engine());
        let start_worker = || Worker::new(&plan, session, &source, files.for_reading(), foreign);
        let (first, pool) =
            (start_worker()?, Pool { idle: Mutex::default(), start_worker: &start_worker, files });
        (self.layout, self.table) = (first.layout(), Some(first.table.clone()));
        if self.mark.bytes == 0 {
            self.write(&first.table.head(), recorder)?;
        }
        let step;
        (self.total, step) = match &source {
            Source::Fillings(fillings) => (fillings.classes(), FILLINGS_PER_JOB),
            _ => (end, 1),
        };
        let (step, jobs) = if singly { (1, 1) } else { (step, JOBS_PER_ROUND) };
        loop {
            let next = self.mark.next;
            self.end = end.map_or_else(|| lines.end(next), Ok)?;
            let end = self.end.min(self.pause.unwrap_or(u64::MAX));
            if next >= end && self.pause.is_some() {
                return Ok(());
            } else if next >= end {
                // Ctrl-C also ends a program that gives the lines, which are then not all there.
                if let (Source::Lines, Err(error @ onag::Error::Cancelled)) =
                    (&source, engine.check_limits())
                {
                    return Err(error.into());
                }
                return self.end(session, &first.table, recorder);
            }
            let held = lines.held.get((next - lines.first) as usize..).unwrap_or_default();
            let indices = next..end.min(next.saturating_add(step * jobs));
            self.round(engine, &pool, indices, step, held, recorder)?;
        }
    }

    /// Shares some indices out in jobs of `step`, and takes in their rows in order as they come.
    fn round(
        &mut self,
        engine: &Engine,
        pool: &Pool<'_>,
        Range { start, end }: Range<u64>,
        step: u64,
        lines: &[Line],
        recorder: &mut dyn Recorder,
    ) -> Result<()> {
        let queue = Queue { sweep: self, recorder, waiting: BTreeMap::new(), failure: None };
        let queue = Mutex::new(queue);
        let job = |lease: &mut Lease<'_, '_>, job: u64| {
            let (first, bar) = (start + job * step, lock(&queue).sweep.bar());
            let lines = lines.get((first - start) as usize..).unwrap_or_default();
            let (piece, result) = match lease.worker.as_mut()? {
                Ok(worker) => {
                    let indices = first..end.min(first.saturating_add(step));
                    let (piece, result) = worker.sweep(indices, lines, bar.as_ref());
                    (Piece { files: worker.files().take_fresh(), ..piece }, result)
                }
                Err(error) => return Some(error.clone()),
            };
            let mut queue = lock(&queue);
            if piece.end > first {
                // Every row depends on what the definitions and the family have read.
                queue.sweep.mark.files.extend(pool.files.take_fresh());
                queue.add(first, piece, lines.first().map_or(0, |line| line.checksum));
            }
            queue.failure.clone().or(result.err())
        };
        let failure = engine.find_first((end - start).div_ceil(step), || pool.lease(), job);
        let unwritten = lock(&queue).failure.take();
        unwritten.or(failure.map(|(_, error)| error)).map_or(Ok(()), Err)
    }
}

/// The pieces that are done before their turn.
struct Queue<'q> {
    sweep: &'q mut Sweep,
    recorder: &'q mut dyn Recorder,
    /// Each under its first index, with the checksum of the input so far.
    waiting: BTreeMap<u64, (Piece, u32)>,
    /// Why the table can't be written. Nothing more is written after that.
    failure: Option<Error>,
}

impl Queue<'_> {
    fn add(&mut self, first: u64, piece: Piece, checksum: u32) {
        self.waiting.insert(first, (piece, checksum));
        while self.failure.is_none()
            && let Some((piece, checksum)) = self.waiting.remove(&self.sweep.mark.next)
        {
            let added = self.sweep.add(piece, self.recorder).and_then(|()| {
                self.sweep.mark.input_checksum = checksum;
                self.recorder.progress(self.sweep).map_err(unwritten)
            });
            self.failure = added.err();
        }
    }
}

/// The workers, which keep what they know from one round to the next.
struct Pool<'w> {
    idle: Mutex<Vec<Worker<'w>>>,
    files: &'w Files,
    start_worker: &'w (dyn Fn() -> Result<Worker<'w>> + Sync),
}

/// A thread's hold on a worker, which goes back to the pool when it is dropped.
struct Lease<'s, 'w> {
    pool: &'s Pool<'w>,
    worker: Option<Result<Worker<'w>>>,
}

impl<'w> Pool<'w> {
    fn lease(&self) -> Lease<'_, 'w> {
        let idle = lock(&self.idle).pop();
        Lease { pool: self, worker: Some(idle.map_or_else(self.start_worker, Ok)) }
    }
}

impl Drop for Lease<'_, '_> {
    fn drop(&mut self) {
        lock(&self.pool.idle).extend(self.worker.take().and_then(Result::ok));
    }
}
