//! The limit on the memory of the process: the user's, within what the system allows.

use std::cell::Cell;
use std::io::{self, Write};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use indicatif::HumanBytes;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::allocator;
pub use crate::allocator::in_use;
use crate::failure::Status;

/// Asking the system takes as long as starting does, so a job below this size never asks.
const SMALL_JOB: usize = 16 << 20;
/// The address space that code, stacks and the allocator's own reserve take.
#[cfg(unix)]
const MAPPED: usize = 64 << 20;
/// The same for one more thread, with its stack and its own reserve.
const BYTES_PER_THREAD: usize = 128 << 20;

/// What the user asked for, or 0.
static ASKED: AtomicUsize = AtomicUsize::new(0);
static IS_STRICT: AtomicBool = AtomicBool::new(false);
static IS_JSON: AtomicBool = AtomicBool::new(false);
static SYSTEM: LazyLock<Allowed> = LazyLock::new(Allowed::ask);

thread_local! {
    static IS_LIFTED: Cell<bool> = const { Cell::new(false) };
}

/// The bytes that the system has for this process.
#[derive(Clone, Copy)]
struct Allowed {
    installed: usize,
    /// Past this, which a cgroup or `ulimit` sets, the process is killed or gets no more.
    most: usize,
}

impl Allowed {
    fn ask() -> Allowed {
        let ask = || {
            let (mut system, own) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
            system.refresh_memory();
            let only = ProcessRefreshKind::nothing().without_tasks();
            system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, only);
            let group = system.process(own).and_then(|own| own.cgroup_limits());
            // A cgroup with no limit is said to have the whole machine.
            let installed = system.total_memory();
            let group = group.map(|group| group.total_memory).filter(|&most| most < installed);
            Some((installed, group))
        };
        let bytes =
            |bytes: Option<u64>| bytes.and_then(|n| n.try_into().ok()).unwrap_or(usize::MAX);
        let (installed, group) = ask().unzip();
        let most = bytes(group.flatten()).min(ulimit());
        Allowed { installed: bytes(installed.filter(|&bytes| bytes > 0)), most }
    }

    fn limit(self, asked: Option<usize>) -> usize {
        asked.map_or(self.installed.min(self.most) / 4 * 3, |asked| asked.min(self.most / 8 * 7))
    }
}

/// Returns the heap that the limits on address space and on data leave.
fn ulimit() -> usize {
    #[cfg(unix)]
    {
        let [space, data] = [rlimit::Resource::AS, rlimit::Resource::DATA].map(|resource| {
            resource.get_soft().ok().and_then(|bytes| bytes.try_into().ok()).unwrap_or(usize::MAX)
        });
        data.min(space - MAPPED.min(space / 2))
    }
    #[cfg(not(unix))]
    usize::MAX
}

/// Returns the most threads that may start. One that `ulimit` leaves no room for would abort.
pub(crate) fn most_threads() -> Option<usize> {
    Some((ulimit() / BYTES_PER_THREAD).max(1)).filter(|&most| most <= u16::MAX.into())
}

fn asked() -> Option<usize> {
    Some(ASKED.load(Relaxed)).filter(|&bytes| bytes > 0)
}

/// Sets the limit for all work. With `None`, it is three quarters of what the system allows.
pub fn set_limit(bytes: Option<usize>) {
    ASKED.store(bytes.map_or(0, |bytes| bytes.max(1)), Relaxed);
    onag::memory::watch(has_room);
}

/// Returns the limit that holds.
pub fn limit() -> usize {
    let limit = SYSTEM.limit(asked());
    set_ceiling(limit);
    limit
}

/// Returns whether the process may take so many more bytes.
pub fn has_room(bytes: usize) -> bool {
    let total = in_use().saturating_add(bytes);
    total <= asked().unwrap_or(usize::MAX).min(SMALL_JOB) || IS_LIFTED.get() || total <= limit()
}

/// Lifts the limit for this thread, while it copies what is still wanted out of a full engine.
pub fn lifted<T>(work: impl FnOnce() -> T) -> T {
    let before = IS_LIFTED.replace(true);
    let result = work();
    IS_LIFTED.set(before);
    result
}

/// Returns what to say, and to advise, when the limit is reached.
pub(crate) fn words() -> (impl std::fmt::Display, &'static str) {
    words_within(*SYSTEM)
}

fn words_within(allowed: Allowed) -> (impl std::fmt::Display, &'static str) {
    let limit = allowed.limit(asked());
    let advice = match limit < allowed.most / 8 * 7 {
        true => "allow more with --max-memory",
        false => "this process's cgroup or ulimit allows no more",
    };
    let bytes = HumanBytes(limit as u64);
    (std::fmt::from_fn(move |f| write!(f, "the memory limit of {bytes} was reached")), advice)
}

/// Makes the process end as it does at the limit, and not abort, if the system has no more to give.
pub(crate) fn end_when_refused(json: bool) {
    IS_JSON.store(json, Relaxed);
    allocator::on_exhaustion(end);
}

/// Makes it end so too if work that looks at no limit goes far past this one.
pub(crate) fn be_strict() {
    IS_STRICT.store(true, Relaxed);
    set_ceiling(asked().unwrap_or(usize::MAX));
}

/// Work that heeds the limit stops well below the ceiling, and can say how far it came.
fn set_ceiling(limit: usize) {
    if IS_STRICT.load(Relaxed) {
        allocator::set_ceiling((limit / 8).saturating_mul(11).saturating_add(SMALL_JOB));
    }
}

/// This runs inside the allocator, so it takes none of the program's locks and no memory.
fn end() -> ! {
    let known = LazyLock::get(&SYSTEM).copied();
    let unasked = || Allowed { installed: usize::MAX, most: ulimit() };
    let (message, advice) = words_within(known.unwrap_or_else(unasked));
    let _ = match IS_JSON.load(Relaxed) {
        true => writeln!(
            io::stderr(),
            r#"{{"error":{{"kind":"memory","message":"{message}","advice":"{advice}","file":null,"line":null,"column":null}}}}"#
        ),
        false => writeln!(io::stderr(), "error: {message}; {advice}"),
    };
    std::process::exit(Status::Limit as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_within_what_the_system_allows() {
        let [free, confined] = [usize::MAX, 800].map(|most| Allowed { installed: 4000, most });
        assert_eq!([None, Some(9000)].map(|asked| free.limit(asked)), [3000, 9000]);
        assert_eq!(
            [None, Some(650), Some(9000)].map(|asked| confined.limit(asked)),
            [600, 650, 700]
        );
    }
}
