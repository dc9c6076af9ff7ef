//! A result that Python holds, and the quick way to add and compare short games.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex};

use onag::{Engine, Value};
use onag_lang::embed;
use pyo3::basic::CompareOp;
use pyo3::prelude::*;
use pyo3::types::PyInt;
use rustc_hash::FxBuildHasher;

use crate::code::Code;
use crate::engine::lock;
use crate::scope::exception;
use crate::watch::{Pace, paced};

/// How many recent values keep their Python objects, since making one costs more than a sum does.
const RECENT_VALUES: usize = 1 << 12;

/// A value, and whether it was simplified from braces or a sum.
type Key = (Value, bool);
type Recent = Vec<Option<(Key, Py<PyAny>)>>;

static RECENT: Mutex<Recent> = Mutex::new(Vec::new());

#[derive(Clone)]
pub(crate) struct Held {
    engine: Arc<Engine>,
    pub(crate) object: onag_lang::Object,
    /// The value, if it is a short game.
    short: Option<Value>,
    pub(crate) calls_python: bool,
    pub(crate) code: Vec<Code>,
}

impl Held {
    pub(crate) fn new(engine: &Arc<Engine>, object: onag_lang::Object, calls_python: bool) -> Held {
        let short = embed::short_value(engine, &object);
        Held { engine: Arc::clone(engine), object, short, calls_python, code: vec![] }
    }
}

/// The base of the package's classes. What it stands for never changes, but its engine may.
#[pyclass(frozen, subclass, module = "onag._core")]
pub(crate) struct Object(Mutex<Held>);

impl Object {
    pub(crate) fn code(&self) -> Vec<Code> {
        lock(&self.0).code.clone()
    }

    /// Returns what it holds as a result of `engine`, to which it moves for good.
    pub(crate) fn under(&self, engine: &Arc<Engine>) -> onag_lang::Result<Held> {
        let old = lock(&self.0).clone();
        if Arc::ptr_eq(&old.engine, engine) {
            return Ok(old);
        }
        let copy = paced(Pace::Copying, || embed::imported(&old.object, &old.engine, engine))?;
        let new = Held { code: old.code, ..Held::new(engine, copy, old.calls_python) };
        // What is replaced may hold Python objects, which must not be freed under the lock.
        let _replaced = std::mem::replace(&mut *lock(&self.0), new.clone());
        Ok(new)
    }

    /// Works on two short games without releasing the interpreter's lock, if that takes a moment.
    #[inline]
    fn quickly<T>(
        &self,
        other: &Bound<'_, PyAny>,
        work: impl FnOnce(&Arc<Engine>, Value, Value) -> onag::Result<T>,
    ) -> Option<T> {
        enum Operand {
            Game(Value),
            Integer(i64),
        }
        let other = match other.cast::<Object>() {
            Ok(other) => Operand::Game(lock(&other.get().0).short?),
            Err(_) => Operand::Integer(other.cast_exact::<PyInt>().ok()?.extract().ok()?),
        };
        let own = lock(&self.0);
        let other = match other {
            Operand::Game(value) => value,
            Operand::Integer(n) => own.engine.number(n).ok()?,
        };
        let value = own.short?;
        paced(Pace::Hurried, || work(&own.engine, value, other)).ok()
    }
}

/// Returns a new object of the class that suits what is held.
pub(crate) fn wrap<'py>(py: Python<'py>, held: Held) -> PyResult<Bound<'py, PyAny>> {
    let kind = embed::kind(&held.object);
    python!(py, "_objects", "wrap").call1((kind, Object(Mutex::new(held))))
}

fn slot(value: Key) -> usize {
    FxBuildHasher.hash_one(value) as usize % RECENT_VALUES
}

fn recent(py: Python<'_>, value: Key) -> Option<Bound<'_, PyAny>> {
    let recent = lock(&RECENT);
    let (known, object) = recent.get(slot(value))?.as_ref()?;
    (*known == value).then(|| object.bind(py).clone())
}

/// Returns a short value as a `Game`.
pub(crate) fn game<'py>(
    py: Python<'py>,
    engine: &Arc<Engine>,
    value: Key,
) -> PyResult<Bound<'py, PyAny>> {
    if let Some(game) = recent(py, value) {
        return Ok(game);
    }
    let object = embed::value(engine, value.0, value.1).map_err(|error| exception(py, &error))?;
    let (engine, short) = (Arc::clone(engine), Some(value.0));
    let held = Held { engine, object, short, calls_python: false, code: vec![] };
    let game = wrap(py, held)?;
    let _replaced = {
        let mut recent = lock(&RECENT);
        recent.resize_with(RECENT_VALUES, || None);
        recent[slot(value)].replace((value, game.clone().unbind()))
    };
    Ok(game)
}

pub(crate) fn forget_recent() {
    let _forgotten = std::mem::take(&mut *lock(&RECENT));
}

/// Adds or subtracts. `own` is the operand of this class, which may be either.
#[inline]
fn arithmetic<'py>(
    symbol: &str,
    (own, other): (&Bound<'py, Object>, &Bound<'py, PyAny>),
    operands: (&Bound<'py, PyAny>, &Bound<'py, PyAny>),
    work: impl FnOnce(&Engine, Value, Value) -> onag::Result<Value>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = own.py();
    let found = own.get().quickly(other, |engine, g, h| {
        let value = (work(engine, g, h)?, true);
        Ok(recent(py, value).ok_or_else(|| (Arc::clone(engine), value)))
    });
    match found {
        Some(found) => found.or_else(|(engine, value)| game(py, &engine, value)),
        None => python!(py, "_objects", "operate").call1((symbol, operands.0, operands.1)),
    }
}

type Any<'py> = Bound<'py, PyAny>;

#[pymethods]
impl Object {
    #[new]
    fn new(source: &Object) -> Object {
        Object(Mutex::new(lock(&source.0).clone()))
    }

    fn __add__<'py>(own: &Bound<'py, Self>, other: &Any<'py>) -> PyResult<Any<'py>> {
        arithmetic("+", (own, other), (own, other), Engine::add)
    }

    fn __radd__<'py>(own: &Bound<'py, Self>, other: &Any<'py>) -> PyResult<Any<'py>> {
        arithmetic("+", (own, other), (other, own), Engine::add)
    }

    fn __sub__<'py>(own: &Bound<'py, Self>, other: &Any<'py>) -> PyResult<Any<'py>> {
        arithmetic("-", (own, other), (own, other), Engine::sub)
    }

    fn __rsub__<'py>(own: &Bound<'py, Self>, other: &Any<'py>) -> PyResult<Any<'py>> {
        arithmetic("-", (own, other), (other, own), |engine, g, h| engine.sub(h, g))
    }

    fn __richcmp__<'py>(
        own: &Bound<'py, Self>,
        other: &Any<'py>,
        relation: CompareOp,
    ) -> PyResult<Any<'py>> {
        let py = own.py();
        let holds = own.get().quickly(other, |engine, g, h| match relation {
            CompareOp::Le => engine.leq(g, h),
            CompareOp::Ge => engine.leq(h, g),
            // Even for `==`, since only the engine can tell that a value is another's.
            _ => Ok(engine
                .compare(g, h)?
                .map_or(matches!(relation, CompareOp::Ne), |order| relation.matches(order))),
        });
        if let Some(holds) = holds {
            return Ok(pyo3::types::PyBool::new(py, holds).to_owned().into_any());
        }
        let symbol = ["<", "<=", "==", "!=", ">", ">="][relation as usize];
        python!(py, "_objects", "operate").call1((symbol, own, other))
    }
}
