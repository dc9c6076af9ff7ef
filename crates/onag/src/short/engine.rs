//! The engine: the owner of the store, the caches and the limits.

use std::any::{Any, TypeId};
use std::fmt;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::{Shape, Store, Walls};
use crate::base::{Budget, Hook, lock};
use crate::table::{Cache, SharedMap, Table};
use crate::{Progress, Result, Statistics};

type AnyTable = Box<dyn Any + Send + Sync>;

/// Holds game values in canonical form, and does all work on them.
///
/// An engine can be shared between threads. Its store only grows, and dropping it frees
/// everything: to give memory back, [`import`](Engine::import) the values still wanted into a
/// fresh engine. Work that fails, by a limit or otherwise, leaves the engine usable.
pub struct Engine {
    pub(crate) id: u64,
    pub(crate) budget: Arc<Budget>,
    pub(crate) store: Store,
    pub(crate) comparisons: Cache<3>,
    pub(crate) sum_comparisons: Cache<5>,
    pub(crate) sums: Arc<Table>,
    pub(crate) walls: SharedMap<Shape, Arc<Walls>>,
    pub(crate) cache_entries: usize,
    /// The tables of the layers above.
    tables: boxcar::Vec<(TypeId, AnyTable)>,
    adding_table: Mutex<()>,
    threads: OnceLock<usize>,
}

impl Engine {
    /// Returns an engine that uses every core and has no limits.
    pub fn new() -> Engine {
        Engine::builder().build()
    }

    /// Returns the settings of a new engine.
    ///
    /// ```
    /// use onag::{Domineering, Engine, Error, Outcome};
    ///
    /// let engine = Engine::builder().threads(1).max_memory(4 << 20).build();
    /// assert_eq!(engine.position_outcome(&Domineering::new(7, 7)?)?, Outcome::Next);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn builder() -> Builder {
        Builder { threads: 0, max_memory: usize::MAX, cache_entries: usize::MAX, hook: None }
    }

    /// Makes all work fail with [`Error::TimeLimit`](crate::Error::TimeLimit) once `timeout`
    /// has passed, counted from now. `None` lifts the limit.
    pub fn set_timeout(&self, timeout: Option<Duration>) {
        self.budget.set_timeout(timeout);
    }

    /// Fails if a limit is passed or the progress hook says to stop.
    ///
    /// Long operations do this themselves. Call it in a long loop of short ones.
    pub fn check_limits(&self) -> Result<()> {
        Ok(self.budget.check()?)
    }

    /// Holds this thread's work on [surreal numbers](crate::transfinite), which need no engine, to
    /// this one's time limit and progress hook, until the result is dropped.
    pub fn watch(&self) -> crate::base::Watch {
        crate::base::Watch::new(&self.budget)
    }

    /// Returns what the engine has done so far.
    pub fn progress(&self) -> Progress {
        self.budget.progress()
    }

    /// Returns how its searches have fared. This counts the entries of every table.
    pub fn statistics(&self) -> Statistics {
        self.budget.statistics()
    }

    /// Asking the system costs more than a small job does, so it waits until it matters.
    pub(crate) fn threads(&self) -> usize {
        *self.threads.get_or_init(|| std::thread::available_parallelism().map_or(1, NonZero::get))
    }

    pub(crate) fn is_single_threaded(&self) -> bool {
        self.threads.get() == Some(&1)
    }

    /// Returns the engine's one table of type `T`, making it on first use.
    #[inline]
    pub(crate) fn table<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> &T {
        let mut make = Some(make);
        let make = &mut || Box::new(make.take().expect("it is made once")()) as AnyTable;
        let table = self.any_table(TypeId::of::<T>(), make);
        table.downcast_ref().expect("tables are filed under their own type")
    }

    fn any_table(&self, kind: TypeId, make: &mut dyn FnMut() -> AnyTable) -> &AnyTable {
        let find = || self.tables.iter().find(|(_, (other, _))| *other == kind);
        let found = find().map(|(index, _)| index).unwrap_or_else(|| {
            let _adding = lock(&self.adding_table);
            find().map_or_else(|| self.tables.push((kind, make())), |(index, _)| index)
        });
        &self.tables[found].1
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("progress", &self.progress()).finish_non_exhaustive()
    }
}

/// The settings of a new [`Engine`].
#[must_use]
pub struct Builder {
    threads: usize,
    max_memory: usize,
    cache_entries: usize,
    hook: Option<Hook>,
}

impl Builder {
    /// Sets how many threads a search may use. The default, 0, is one for each core. Results
    /// never depend on it.
    pub fn threads(self, threads: usize) -> Builder {
        Builder { threads, ..self }
    }

    /// Sets how many bytes the store and tables may hold. A new engine holds about 2 MiB.
    ///
    /// At the limit a search replaces entries of its tables and goes on, more slowly. It fails only
    /// if what can't be forgotten, such as the store of values, does not fit.
    pub fn max_memory(self, bytes: usize) -> Builder {
        Builder { max_memory: bytes, ..self }
    }

    /// Caps each cache and transposition table at about this many entries, which
    /// trades time for memory. Results never depend on it.
    pub fn cache_entries(self, entries: usize) -> Builder {
        Builder { cache_entries: entries, ..self }
    }

    /// Sets a hook that long work calls often, from any of its threads. An answer of
    /// [`ControlFlow::Break`] ends the work with [`Error::Cancelled`](crate::Error::Cancelled).
    pub fn on_progress(
        self,
        hook: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Builder {
        Builder { hook: Some(Box::new(hook)), ..self }
    }

    /// Returns the engine.
    pub fn build(self) -> Engine {
        static ENGINES: AtomicU64 = AtomicU64::new(0);
        let budget = Budget::new(self.max_memory, self.hook);
        Engine {
            id: ENGINES.fetch_add(1, Relaxed),
            store: Store::new(&budget),
            comparisons: Cache::new(&budget, self.cache_entries),
            sum_comparisons: Cache::new(&budget, self.cache_entries),
            sums: Table::new(&budget, 1, self.cache_entries, false),
            walls: SharedMap::new(&budget),
            cache_entries: self.cache_entries,
            tables: boxcar::Vec::new(),
            adding_table: Mutex::default(),
            threads: if self.threads == 0 { OnceLock::new() } else { self.threads.into() },
            budget,
        }
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder")
            .field("threads", &self.threads)
            .field("max_memory", &self.max_memory)
            .finish_non_exhaustive()
    }
}
