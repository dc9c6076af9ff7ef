//! Python's objects as the language's, and back.

use onag::Rational;
use onag_lang::embed::{self, Plain};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyInt, PyList, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};

use crate::engine;
use crate::object::{self, Held, Object};
use crate::scope::{Scope, exception, of_kind};
use crate::watch::{Pace, paced};

/// Past the language's own limit on lists in lists. A list may hold itself.
const MAX_DEPTH: usize = 256;

fn signed(py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
    pyo3::types::IntoPyDict::into_py_dict([("signed", true)], py)
}

fn integer(n: &Bound<'_, PyAny>) -> PyResult<Rational> {
    if let Ok(small) = n.extract::<i64>() {
        return Ok(small.into());
    }
    let (py, bits) = (n.py(), n.call_method0("bit_length")?.extract::<usize>()?);
    embed::check_bits(bits).map_err(|error| exception(py, &error))?;
    let bytes = n.call_method("to_bytes", (bits / 8 + 1, "little"), Some(&signed(py)?))?;
    Ok(Rational::from_le_bytes(bytes.cast::<PyBytes>()?.as_bytes()))
}

/// Returns a number as an `int`, or else as a `Fraction`.
pub(crate) fn rational<'py>(py: Python<'py>, x: &Rational) -> PyResult<Bound<'py, PyAny>> {
    if let Some(small) = x.to_i64() {
        return small.into_bound_py_any(py);
    }
    match x.to_le_bytes() {
        Some(bytes) => {
            let arguments = (PyBytes::new(py, &bytes), "little");
            py.get_type::<PyInt>().call_method("from_bytes", arguments, Some(&signed(py)?))
        }
        None => python!(py, "_objects", "Fraction")
            .call1((rational(py, &x.numerator())?, rational(py, &x.denominator())?)),
    }
}

impl Scope {
    /// Returns a call's only argument as the language's.
    pub(crate) fn object(&mut self, argument: &Bound<'_, PyAny>) -> PyResult<onag_lang::Object> {
        Ok(self.objects([argument.clone()])?.remove(0))
    }

    /// Returns all of a call's arguments as the language's.
    pub(crate) fn objects<'py>(
        &mut self,
        arguments: impl IntoIterator<Item = Bound<'py, PyAny>>,
    ) -> PyResult<Vec<onag_lang::Object>> {
        let arguments = Vec::from_iter(arguments);
        let objects = arguments.iter().map(|each| self.nested(each, 0));
        let objects = objects.collect::<PyResult<Vec<_>>>()?;
        if !self.is_outdated {
            return Ok(objects);
        }
        let old = std::mem::replace(&mut self.engine, engine::current());
        let import = |object| embed::imported(object, &old, &self.engine);
        let objects = paced(Pace::Copying, || objects.iter().map(import).collect::<Result<_, _>>());
        objects.map_err(|error| exception(arguments[0].py(), &error))
    }

    fn nested(&mut self, x: &Bound<'_, PyAny>, depth: usize) -> PyResult<onag_lang::Object> {
        let py = x.py();
        let made = if let Ok(object) = x.cast::<Object>() {
            for code in object.get().code() {
                let renewed = code.bind(py).call_method1(intern!(py, "renew"), (self.number,))?;
                self.is_outdated |= renewed.is_truthy()?;
                self.code.add(&code);
            }
            object.get().under(&self.engine).map(|held| {
                self.calls_python |= held.calls_python;
                self.has_games |= matches!(embed::kind(&held.object), "number" | "game" | "family");
                held.object
            })
        } else if x.is_none() {
            Ok(embed::nothing())
        } else if let Ok(truth) = x.cast::<PyBool>() {
            Ok(embed::truth(truth.is_true()))
        } else if x.is_exact_instance_of::<PyInt>() {
            embed::number(integer(x)?)
        } else if x.get_type().is(python!(py, "_objects", "Fraction")) {
            let [above, below] = [intern!(py, "numerator"), intern!(py, "denominator")]
                .map(|part| integer(&x.getattr(part)?));
            embed::quotient(&above?, &below?)
        } else if let Ok(text) = x.cast_exact::<PyString>() {
            Ok(embed::text(&text.to_cow()?))
        } else if depth > MAX_DEPTH {
            let message = "these lists hold each other too deep, or hold themselves";
            return Err(of_kind(py, onag_lang::ErrorKind::Size, message, None, None));
        } else if x.is_exact_instance_of::<PyList>() || x.is_exact_instance_of::<PyTuple>() {
            // The count takes in the lists inside, which may be one list many times over.
            let (mut items, mut size) = (Vec::new(), x.len()?);
            for item in x.try_iter()? {
                embed::check_length(size).map_err(|error| exception(py, &error))?;
                py.check_signals()?;
                let item = self.nested(&item?, depth + 1)?;
                size += embed::size(&item);
                items.push(item);
            }
            embed::list(items)
        } else {
            let arguments = (x, self.has_games, self.number, self.makes_games);
            let adapted = python!(py, "_adapting", "adapt").call1(arguments)?;
            return self.nested(&adapted, depth + 1);
        };
        made.map_err(|error| exception(py, &error))
    }

    /// Returns a result as one of the package's objects, whatever it is.
    pub(crate) fn held<'py>(
        &self,
        py: Python<'py>,
        object: onag_lang::Object,
    ) -> PyResult<Bound<'py, PyAny>> {
        if let Some(value) = embed::short_value(&self.engine, &object) {
            return object::game(py, &self.engine, (value, embed::is_simplified(&object)));
        }
        let kinds = ["position", "scoring game", "move", "function", "list", "table", "family"];
        let may_call = kinds.contains(&embed::kind(&object));
        let mut held = Held::new(&self.engine, object, self.calls_python && may_call);
        if held.calls_python {
            held.code = self.code.all();
            for code in &held.code {
                code.bind(py).call_method0(intern!(py, "keep"))?;
            }
        }
        object::wrap(py, held)
    }

    /// Returns a result as Python's own type if there is one. With `games`, a number is a `Game`.
    pub(crate) fn python<'py>(
        &self,
        py: Python<'py>,
        object: onag_lang::Object,
        games: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        match embed::plain(&object) {
            Some(Plain::Nothing) => Ok(py.None().into_bound(py)),
            Some(Plain::Truth(truth)) => truth.into_bound_py_any(py),
            Some(Plain::Number(x)) if !games => rational(py, x),
            Some(Plain::Text(text)) => text.into_bound_py_any(py),
            Some(Plain::Outcome(letters)) => python!(py, "_outcome", "Outcome").call1((letters,)),
            Some(Plain::List(items)) => {
                let item = |item| py.check_signals().and_then(|()| self.python(py, item, games));
                items.into_iter().map(item).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
            }
            _ => self.held(py, object),
        }
    }
}
