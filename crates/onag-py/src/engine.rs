//! The one engine of the process, and how a fresh one takes its place.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak};

use onag::Engine;
use onag_cli::memory;
use pyo3::prelude::*;

use crate::object::{self, Object};
use crate::watch;

static CURRENT: LazyLock<Mutex<Arc<Engine>>> = LazyLock::new(|| Mutex::new(build(0, None)));
/// Earlier engines live on while another thread is in the middle of a call.
static ALL: Mutex<Vec<Weak<Engine>>> = Mutex::new(Vec::new());

/// No Python code runs under any of the module's locks, and none leaves its data half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn build(threads: usize, max_memory: Option<usize>) -> Arc<Engine> {
    memory::set_limit(max_memory);
    let max_memory = memory::limit();
    let engine = Engine::builder().threads(threads).max_memory(max_memory).on_progress(watch::hook);
    let (engine, mut all) = (Arc::new(engine.build()), lock(&ALL));
    all.retain(|old| old.strong_count() > 0);
    all.push(Arc::downgrade(&engine));
    engine
}

pub(crate) fn current() -> Arc<Engine> {
    Arc::clone(&lock(&CURRENT))
}

/// Returns the engine that a callback is lent.
pub(crate) fn shared(engine: &Engine) -> Arc<Engine> {
    let found = lock(&ALL).iter().find(|each| std::ptr::eq(each.as_ptr(), engine)).cloned();
    found.and_then(|weak| weak.upgrade()).expect("every engine in use is listed")
}

/// Returns the bytes that the module holds.
#[pyfunction]
pub(crate) fn memory_in_use() -> usize {
    memory::in_use()
}

/// Moves every object to a fresh engine, and frees the old one.
#[pyfunction]
pub(crate) fn renew(py: Python<'_>, threads: usize, max_memory: Option<usize>) -> PyResult<()> {
    let fresh = build(threads, max_memory);
    let old = std::mem::replace(&mut *lock(&CURRENT), Arc::clone(&fresh));
    object::forget_recent();
    for candidate in py.import("gc")?.call_method0("get_objects")?.try_iter()? {
        if let Ok(object) = candidate?.cast::<Object>() {
            // One that does not fit keeps its old engine, so nothing is lost.
            let _ = object.get().under(&fresh);
        }
    }
    drop(old);
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: this only hands free pages back to the system.
    unsafe {
        libc::malloc_trim(0);
    }
    watch::forget_states();
    Ok(())
}
