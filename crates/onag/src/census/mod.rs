//! Censuses: numbered families of games, whose members are made on demand.

mod decomposition;
mod descent;
mod forms;
mod order;
mod random;
mod switches;
mod values;

use std::fmt;
use std::sync::{Arc, Mutex};

pub use order::OrderTable;

use crate::base::lock;
use crate::{Engine, Error, Result};

/// A stream makes this many members alone, and after that up to `MAX_BATCH` at a time.
const ALONE: u64 = 256;
const MAX_BATCH: u64 = 1 << 14;
/// Members made between two looks at the limits.
const MEMBERS_PER_POLL: u64 = 32;

type Member<T, E> = dyn Fn(&Engine, u64) -> Result<T, E> + Send + Sync;

/// A family of games in a fixed order. A member takes no memory until it is asked for.
///
/// A census is to be used with the engine that made it.
///
/// ```
/// # let engine = onag::Engine::new();
/// let census = engine.born_by(1)?;
/// let texts = census.iter(&engine).map(|value| engine.text(value?));
/// assert_eq!(texts.collect::<onag::Result<Vec<_>>>()?, ["0", "1", "-1", "*"]);
/// # Ok::<(), onag::Error>(())
/// ```
pub struct Census<T, E = Error> {
    len: u64,
    member: Arc<Member<T, E>>,
}

impl<T, E> Census<T, E> {
    /// Returns a census of your own, whose members `member` makes from the indices below `len`.
    pub fn new(
        len: u64,
        member: impl Fn(&Engine, u64) -> Result<T, E> + Send + Sync + 'static,
    ) -> Self {
        Census { len, member: Arc::new(member) }
    }

    /// Returns the number of members.
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Returns whether there are no members.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Returns the member with this index, counted from 0, or `None` past the end.
    pub fn get(&self, engine: &Engine, index: u64) -> Result<Option<T>, E> {
        (index < self.len).then(|| (self.member)(engine, index)).transpose()
    }
}

impl<T: Send, E: Send + From<Error>> Census<T, E> {
    /// Returns the members in order. They are made a batch at a time, on all the engine's threads.
    /// An error is the last item.
    pub fn iter(&self, engine: &Engine) -> impl Iterator<Item = Result<T, E>> {
        let mut next = 0;
        let batch = move || {
            let size = if next < ALONE { 1 } else { next.min(MAX_BATCH) };
            let batch = self.batch(engine, next, size.min(self.len - next));
            next = if batch.last()?.is_ok() { next + batch.len() as u64 } else { self.len };
            Some(batch)
        };
        std::iter::from_fn(batch).flatten()
    }

    fn batch(&self, engine: &Engine, first: u64, size: u64) -> Vec<Result<T, E>> {
        let make = |index: u64| {
            if index.is_multiple_of(MEMBERS_PER_POLL) {
                engine.check_limits()?;
            }
            (self.member)(engine, index)
        };
        if size <= 1 {
            return (first..first + size).map(make).collect();
        }
        let slots: Vec<_> = (0..size).map(|_| Mutex::new(None)).collect();
        let fill = |(): &mut (), index: u64| {
            make(first + index).map(|member| *lock(&slots[index as usize]) = Some(member)).err()
        };
        let (made, error) = engine.find_first(size, || (), fill).unzip();
        let members = slots[..made.unwrap_or(size) as usize].iter();
        members.filter_map(|slot| lock(slot).take()).map(Ok).chain(error.map(Err)).collect()
    }
}

impl<T, E> Clone for Census<T, E> {
    fn clone(&self) -> Self {
        Census { len: self.len, member: Arc::clone(&self.member) }
    }
}

impl<T, E> fmt::Debug for Census<T, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Census").field("len", &self.len).finish_non_exhaustive()
    }
}
