//! Limits of time for work that has no engine at hand.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use super::{Budget, Work};

/// The words that are handled between two looks at the limits: a millisecond or so.
const WORDS_PER_POLL: usize = 1 << 13;

thread_local! {
    static WATCHING: RefCell<Option<Arc<Budget>>> = const { RefCell::new(None) };
    static SPENT: Cell<usize> = const { Cell::new(0) };
}

/// What [`Engine::watch`](crate::Engine::watch) gives. It belongs to its thread.
#[must_use]
pub struct Watch(Option<Arc<Budget>>, PhantomData<*const ()>);

impl Watch {
    pub(crate) fn new(budget: &Arc<Budget>) -> Watch {
        Watch(WATCHING.replace(Some(Arc::clone(budget))), PhantomData)
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        WATCHING.set(self.0.take());
    }
}

impl fmt::Debug for Watch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").finish_non_exhaustive()
    }
}

/// Counts about so many words of work, and now and then fails if the watching engine's time is up.
pub(crate) fn spend(words: usize) -> Work<()> {
    let spent = SPENT.get().saturating_add(words).saturating_add(1);
    SPENT.set(if spent < WORDS_PER_POLL { spent } else { 0 });
    if spent < WORDS_PER_POLL {
        return Ok(());
    }
    // The hook may run code that watches another engine.
    WATCHING.with_borrow(Clone::clone).map_or(Ok(()), |budget| budget.check_time())
}
