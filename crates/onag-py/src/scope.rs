//! One call from Python: its engine, its work and its errors.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use onag::{Engine, Fault};
use onag_lang::{ErrorKind, Session};
use pyo3::prelude::*;

use crate::code::Met;
use crate::engine;
use crate::host::Files;
use crate::watch::{self, Stage};

static SCOPES: AtomicU64 = AtomicU64::new(0);

#[derive(Clone)]
pub(crate) struct Scope {
    pub(crate) engine: Arc<Engine>,
    /// Whether an argument holds Python code. More threads would then only queue for its lock.
    pub(crate) calls_python: bool,
    /// Whether an argument holds a `Game`, so that numbers among its members are games too.
    pub(crate) has_games: bool,
    pub(crate) stage: Option<Stage>,
    /// Tells it from all others, so that code which many arguments hold is checked once.
    pub(crate) number: u64,
    pub(crate) code: Met,
    /// Whether a function among the arguments may become the rules of a game.
    pub(crate) makes_games: bool,
    /// Whether the engine was replaced because an argument's code has changed.
    pub(crate) is_outdated: bool,
}

impl Scope {
    pub(crate) fn new() -> Scope {
        Scope::of(engine::current())
    }

    pub(crate) fn of(engine: Arc<Engine>) -> Scope {
        Scope {
            engine,
            calls_python: false,
            has_games: false,
            stage: None,
            number: SCOPES.fetch_add(1, Relaxed),
            code: Met::default(),
            makes_games: false,
            is_outdated: false,
        }
    }

    /// Runs work in a session of its own, with the interpreter's lock released.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Session) -> onag_lang::Result<T> + Send,
    ) -> PyResult<T> {
        self.clone().run_last(py, work)
    }

    /// Like [`run`](Self::run), but the session alone holds the engine, so it can free it.
    pub(crate) fn run_last<T: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&mut Session) -> onag_lang::Result<T> + Send,
    ) -> PyResult<T> {
        let Scope { engine, calls_python, stage, code, .. } = self;
        let positions = engine.progress().positions;
        let in_session = || {
            let mut session = Session::new(engine);
            session.set_host(Files::default());
            work(&mut session)
        };
        let job = || match calls_python {
            true => code.during(|| Engine::on_this_thread(in_session)),
            false => in_session(),
        };
        let result = watch::watched(py, positions, calls_python, stage, job);
        if calls_python {
            python!(py, "_changes", "settle").call0()?;
        }
        result?.or_else(|error| {
            // A full engine would refuse all further work.
            if is_memory(&error) && !watch::is_in_call() {
                python!(py, "_settings", "clear").call0()?;
            }
            Err(exception(py, &error))
        })
    }
}

/// Unless Python raised an exception, the hook stops work only for memory.
pub(crate) fn is_memory(error: &onag_lang::Error) -> bool {
    matches!(error.kind(), ErrorKind::Memory | ErrorKind::Stopped)
}

/// Runs Python code from inside the engine. Its exception ends the work, and comes back as itself.
pub(crate) fn call_back<T>(code: impl FnOnce(Python<'_>) -> PyResult<T>) -> onag::Result<T> {
    let result = crate::exit::attach(code).ok_or(onag::Error::Cancelled)?;
    result.map_err(|error| onag::Error::Callback(Fault::new(error)))
}

pub(crate) fn exception(py: Python<'_>, error: &onag_lang::Error) -> PyErr {
    if let Some(own) = error.fault().and_then(Fault::downcast_ref::<PyErr>) {
        return own.clone_ref(py);
    }
    let kind = if is_memory(error) { ErrorKind::Memory } else { error.kind() };
    // A call that was made from Python has no text.
    let place = error.place().filter(|place| !place.text().is_empty()).map(|place| {
        let (line, column) = place.line_and_column();
        (place.to_string(), place.file(), line, column)
    });
    of_kind(py, kind, error.message(), error.advice(), place)
}

pub(crate) fn of_kind(
    py: Python<'_>,
    kind: ErrorKind,
    message: &str,
    advice: Option<&str>,
    place: Option<(String, Option<&str>, usize, usize)>,
) -> PyErr {
    let made = || {
        let kind = format!("{kind:?}");
        python!(py, "_errors", "make").call1((kind, message, advice, place))
    };
    made().map_or_else(|failure| failure, PyErr::from_value)
}
