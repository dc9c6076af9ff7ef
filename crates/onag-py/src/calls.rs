//! What the package asks of the language. `_core.pyi` has the types.

use std::sync::{Arc, Mutex};

use onag_lang::embed::{self, Plain};
use onag_lang::{ErrorKind, Family, Object, Session};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::code::{Code, Met};
use crate::engine::{self, lock};
use crate::host::{Files, Texts};
use crate::object::{self, Held};
use crate::ruleset::{PythonGame, PythonScoring, State, naming, state_name};
use crate::scope::{Scope, call_back, of_kind};

type Any<'py> = Bound<'py, PyAny>;

/// Runs work on one argument, and returns the scope in which its result is to be read.
fn on<T: Send>(
    argument: &Any<'_>,
    work: impl FnOnce(&mut Session, Object) -> onag_lang::Result<T> + Send,
) -> PyResult<(Scope, T)> {
    let mut scope = Scope::new();
    let object = scope.object(argument)?;
    let result = scope.run(argument.py(), |session| work(session, object))?;
    Ok((scope, result))
}

/// Makes one of the package's objects from one argument.
fn map<'py>(
    argument: &Any<'py>,
    work: impl FnOnce(&mut Session, Object) -> onag_lang::Result<Object> + Send,
) -> PyResult<Any<'py>> {
    on(argument, work).and_then(|(scope, result)| scope.held(argument.py(), result))
}

/// Makes one of the package's objects from what runs Python code.
fn runner<'py>(py: Python<'py>, object: Object, code: Option<Code>) -> PyResult<Any<'py>> {
    let mut held = Held::new(&engine::current(), object, true);
    held.code.extend(code);
    object::wrap(py, held)
}

/// Objects under their names.
pub(crate) struct Names(Vec<(String, Object)>);

impl Names {
    pub(crate) fn new(scope: &mut Scope, names: &Bound<'_, PyDict>) -> PyResult<Names> {
        let (keys, objects) = (names.keys().extract::<Vec<String>>()?, names.values());
        Ok(Names(keys.into_iter().zip(scope.objects(objects)?).collect()))
    }

    pub(crate) fn define(self, session: &mut Session) -> onag_lang::Result<()> {
        self.0.into_iter().try_for_each(|(name, object)| embed::define(session, &name, object))
    }
}

type Entry = (&'static str, &'static [&'static str], String, &'static str, [&'static str; 2]);

/// Returns the table: each function's name, parameters, type, help and example.
#[pyfunction]
pub(crate) fn functions() -> Vec<Entry> {
    let entry = |f: &embed::Function| {
        (f.name, f.parameters, format!("{:?}", f.gives), f.help, f.example.into())
    };
    embed::functions().map(entry).collect()
}

/// Returns the function at a place in the table.
#[pyfunction]
pub(crate) fn builtin(py: Python<'_>, index: usize) -> PyResult<Any<'_>> {
    let function = embed::functions().nth(index).map_or_else(embed::nothing, embed::builtin);
    Scope::new().held(py, function)
}

/// Returns a Python function as one of the language's. With `games`, it gets numbers as games. One
/// that is a sweep's column returns the kind of its cell too.
#[pyfunction]
pub(crate) fn function<'py>(
    body: Any<'py>,
    text: String,
    games: bool,
    is_column: bool,
    code: Option<Py<PyAny>>,
) -> PyResult<Any<'py>> {
    let (py, body) = (body.py(), body.unbind());
    let function = embed::foreign(text, move |engine, arguments| {
        engine.check_limits()?;
        let (code, own) = (Met::innermost(), Scope::of(engine::shared(engine)));
        let mut scope = Scope { calls_python: true, code, ..own };
        Ok(call_back(|py| {
            let arguments = arguments.into_iter().map(|each| scope.python(py, each, games));
            let arguments = PyTuple::new(py, arguments.collect::<PyResult<Vec<_>>>()?)?;
            let result = body.bind(py).call1(arguments)?;
            let (result, kind): (_, Option<String>) =
                if is_column { result.extract()? } else { (result, None) };
            let result = scope.object(&result)?;
            if scope.is_outdated {
                let message = "a function gave a position that was made before its rules changed";
                return Err(of_kind(py, ErrorKind::Input, message, Some("make it again"), None));
            }
            Ok(kind.iter().fold(result, |result, kind| embed::noted(result, kind)))
        })?)
    });
    runner(py, function, code.map(Arc::new))
}

/// Returns the position of a Python state, which must be its era's one object for all that equal it.
#[pyfunction]
pub(crate) fn position<'py>(state: Any<'py>, impartial: bool, era: Any<'py>) -> PyResult<Any<'py>> {
    let (py, era) = (state.py(), State::from(era));
    let game = PythonGame { states: vec![state.into()], impartial, era: era.clone() };
    runner(py, embed::position(game.into()), Some(era.0))
}

/// Does that for a game that keeps a score or declares a winner.
#[pyfunction]
pub(crate) fn scoring_position<'py>(
    state: Any<'py>,
    declares_winner: bool,
    era: Any<'py>,
) -> PyResult<Any<'py>> {
    let (py, era) = (state.py(), State::from(era));
    let game = PythonScoring { state: state.into(), declares_winner, era: era.clone() };
    runner(py, embed::scoring_position(onag::scoring::ScoringPosition::of(game)), Some(era.0))
}

/// Returns the code that an object may run.
#[pyfunction]
pub(crate) fn code<'py>(x: &Bound<'py, object::Object>) -> Vec<Any<'py>> {
    x.get().code().iter().map(|code| code.bind(x.py()).clone()).collect()
}

/// Calls a function. Numbers come back as games if `games` says so, or is `None` and one was given.
#[pyfunction]
pub(crate) fn call<'py>(
    function: &Any<'py>,
    arguments: &Bound<'py, PyTuple>,
    games: Option<bool>,
) -> PyResult<Any<'py>> {
    crate::watch::make_room_for_states(function.py())?;
    let (py, mut scope) = (function.py(), Scope::new());
    let all = scope.objects([function.clone()].into_iter().chain(arguments))?;
    let result = scope.run(py, |session| embed::call(session, &all[0], &all[1..]))?;
    scope.python(py, result, games.unwrap_or(scope.has_games))
}

#[pyfunction]
pub(crate) fn evaluate<'py>(
    text: &str,
    names: &Bound<'py, PyDict>,
    games: bool,
) -> PyResult<Any<'py>> {
    crate::watch::make_room_for_states(names.py())?;
    let (py, mut scope) = (names.py(), Scope { makes_games: true, ..Scope::new() });
    let names = Names::new(&mut scope, names)?;
    let result = scope.run(py, |session| {
        names.define(session)?;
        let result = session.eval(text)?;
        embed::closed(session, result)
    })?;
    scope.python(py, result, games)
}

fn on_two<'py>(
    operands: [&Any<'py>; 2],
    work: impl FnOnce(&onag::Engine, &Object, &Object) -> onag_lang::Result<Object> + Send,
) -> PyResult<Any<'py>> {
    let (py, mut scope) = (operands[0].py(), Scope::new());
    let both = scope.objects(operands.map(Bound::clone))?;
    scope.python(py, scope.run(py, |session| work(session.engine(), &both[0], &both[1]))?, true)
}

#[pyfunction]
pub(crate) fn binary<'py>(symbol: &str, a: &Any<'py>, b: &Any<'py>) -> PyResult<Any<'py>> {
    on_two([a, b], |engine, a, b| embed::binary(engine, symbol, a, b))
}

#[pyfunction]
pub(crate) fn braces<'py>(left: &Any<'py>, right: &Any<'py>) -> PyResult<Any<'py>> {
    on_two([left, right], embed::braces)
}

#[pyfunction]
pub(crate) fn identical<'py>(a: &Any<'py>, b: &Any<'py>) -> PyResult<Any<'py>> {
    on_two([a, b], |_, a, b| Ok(embed::truth(a == b)))
}

#[pyfunction]
pub(crate) fn negative<'py>(x: &Any<'py>) -> PyResult<Any<'py>> {
    map(x, |session, x| embed::negative(session.engine(), &x))
}

/// Converts once what will be used many times.
#[pyfunction]
pub(crate) fn hold<'py>(x: &Any<'py>) -> PyResult<Any<'py>> {
    map(x, |_, x| Ok(x))
}

#[pyfunction]
pub(crate) fn as_position<'py>(x: &Any<'py>) -> PyResult<Any<'py>> {
    map(x, |session, x| embed::as_position(session.engine(), &x))
}

#[pyfunction]
pub(crate) fn is_simplified(x: &Any<'_>) -> PyResult<bool> {
    Ok(embed::is_simplified(&Scope::new().object(x)?))
}

#[pyfunction]
pub(crate) fn simplified<'py>(x: &Any<'py>) -> PyResult<Any<'py>> {
    map(x, |_, x| Ok(embed::simplified(x)))
}

/// Returns a rational number as Python's own, and anything else as `None`.
#[pyfunction]
pub(crate) fn number<'py>(x: &Any<'py>) -> PyResult<Option<Any<'py>>> {
    match embed::plain(&Scope::new().object(x)?) {
        Some(Plain::Number(number)) => crate::convert::rational(x.py(), number).map(Some),
        _ => Ok(None),
    }
}

#[pyfunction]
pub(crate) fn text(x: &Any<'_>, limit: Option<usize>) -> PyResult<String> {
    let text = on(x, |session, x| {
        limit.into_iter().for_each(|limit| session.set_text_limit(limit));
        session.text(&x)
    });
    Ok(text?.1)
}

#[pyfunction]
pub(crate) fn kind(x: &Any<'_>) -> PyResult<&'static str> {
    Ok(embed::kind(&Scope::new().object(x)?))
}

#[pyfunction]
pub(crate) fn tex(x: &Any<'_>) -> PyResult<Option<String>> {
    Ok(on(x, |session, x| session.tex(&x))?.1)
}

#[pyfunction]
pub(crate) fn hash(x: &Any<'_>) -> PyResult<u64> {
    Ok(on(x, |session, x| embed::hash(session.engine(), &x))?.1)
}

/// Draws a game's tree, or with no depth the thing itself, as text, SVG and TikZ.
#[pyfunction]
pub(crate) fn drawing(x: &Any<'_>, depth: Option<usize>) -> PyResult<Option<[String; 3]>> {
    let drawing = on(x, |session, x| {
        let tree = depth.map(|depth| onag_commands::drawing::tree(session, &x, depth).map(Some));
        let drawing = tree.unwrap_or_else(|| onag_commands::drawing::of(session.engine(), &x))?;
        Ok(drawing.map(|drawing| [drawing.to_text(), drawing.to_svg(), drawing.to_tikz()]))
    });
    Ok(drawing?.1)
}

#[pyfunction]
pub(crate) fn family_len(family: &Any<'_>) -> PyResult<u64> {
    Ok(on(family, |_, family| Family::of_object(&family))?.1.size())
}

#[pyfunction]
pub(crate) fn member<'py>(family: &Any<'py>, index: u64) -> PyResult<Any<'py>> {
    let (scope, member) =
        on(family, |session, family| Family::of_object(&family)?.member(session.engine(), index))?;
    scope.python(family.py(), member, true)
}

#[pyfunction]
pub(crate) fn save(x: &Any<'_>) -> PyResult<String> {
    Ok(on(x, |session, x| session.save(&x))?.1)
}

#[pyfunction]
pub(crate) fn load(py: Python<'_>, text: String) -> PyResult<Any<'_>> {
    let scope = Scope::new();
    scope.held(py, scope.run(py, |session| session.load("pickle", text))?)
}

/// Returns the expression that makes an object, and the Python states that are named in it.
#[pyfunction]
pub(crate) fn spell<'py>(x: &Any<'py>) -> PyResult<(String, Bound<'py, PyDict>)> {
    let (_, (text, states)) = on(x, |session, x| {
        session.set_text_limit(embed::MAX_WHOLE);
        let (text, states) = naming(|| session.text(&x));
        Ok((text?, states))
    })?;
    let names = PyDict::new(x.py());
    for (index, state) in states.iter().enumerate() {
        names.set_item(state_name(index), &*state.0)?;
    }
    Ok((text, names))
}

/// Evaluates a spelling, with `stored` in place of the disk. Also returns the files that it read.
#[pyfunction]
pub(crate) fn read_back<'py>(
    text: &str,
    names: &Bound<'py, PyDict>,
    stored: Texts,
) -> PyResult<(Any<'py>, Texts)> {
    let (py, mut scope, record) = (names.py(), Scope::new(), Arc::<Mutex<Texts>>::default());
    let names = Names::new(&mut scope, names)?;
    let result = scope.run(py, |session| {
        session.set_host(Files { stored, record: Some(Arc::clone(&record)) });
        names.define(session)?;
        session.eval(text)
    })?;
    let files = std::mem::take(&mut *lock(&record));
    Ok((scope.held(py, result)?, files))
}
