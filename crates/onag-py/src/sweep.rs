//! Sweeps: in this process, or put together from shares that others work out.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use onag::Engine;
use onag_commands::sweep::{Layout, Members, Plan, Recorder, Rows, Run, Sweep, TableFile};
use onag_lang::{Error, Session};
use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator};

use crate::calls::Names;
use crate::engine::{self, lock};
use crate::host::warn;
use crate::ruleset::naming;
use crate::scope::{Scope, call_back, exception, is_memory};
use crate::watch::{self, Pace, Stage, paced};

/// `onag._sweep.Plan`
#[derive(FromPyObject)]
pub(crate) struct Request {
    definitions: Vec<String>,
    family: String,
    ranges: Vec<(String, String)>,
    fillings: bool,
    columns: Vec<String>,
    filters: Vec<String>,
    top: Option<(usize, String)>,
    tally: bool,
    shard: (u64, u64),
    timeout_each: Option<f64>,
}

impl From<Request> for Plan {
    fn from(request: Request) -> Plan {
        let mut plan = Plan::new(match request.ranges.is_empty() {
            true if request.fillings => Members::Fillings(request.family),
            true => Members::List(request.family),
            false => Members::Ranges(request.family, request.ranges),
        });
        let all = if request.tally { Rows::Tally } else { Rows::All };
        plan.rows = request.top.map_or(all, |(count, key)| Rows::Top(count, key));
        (plan.definitions, plan.shard) = (request.definitions, request.shard);
        (plan.columns, plan.filters) = (request.columns, request.filters);
        plan.timeout_each = request.timeout_each.and_then(|x| Duration::try_from_secs_f64(x).ok());
        plan
    }
}

#[derive(Default)]
struct Output {
    file: Option<TableFile>,
    text: Vec<u8>,
    stage: Stage,
}

impl Recorder for Output {
    fn write(&mut self, text: &[u8]) -> io::Result<()> {
        match &mut self.file {
            Some(file) => file.write(text),
            None => Recorder::write(&mut self.text, text),
        }
    }

    fn progress(&mut self, sweep: &Sweep) -> io::Result<()> {
        *lock(&self.stage) = Some(sweep.progress());
        self.file.as_mut().map_or(Ok(()), |file| file.save_if_due(sweep))
    }

    fn forget(&mut self, session: &mut Session, error: &Error) -> bool {
        let clear = |py: Python<'_>| python!(py, "_settings", "clear").call0().map(drop);
        is_memory(error)
            && !watch::is_interrupted()
            && watch::unless_raised(clear).is_continue()
            && paced(Pace::Copying, || session.replace_engine(engine::current())).is_ok()
    }
}

/// Takes in the answers that `cluster` gives for the rest of the family. It gives `None` while it
/// waits, so that the limits are heeded.
fn gather(
    sweep: &mut Sweep,
    session: &mut Session,
    output: &mut Output,
    cluster: &Py<PyAny>,
) -> onag_lang::Result<()> {
    let rest = sweep.run_to(0, session, output)?;
    let start = |py: Python<'_>| {
        cluster.bind(py).call1((rest.start, rest.end))?.try_iter().map(Bound::unbind)
    };
    let answers: Py<PyIterator> = call_back(start)?;
    let next = |py: Python<'_>| {
        answers.bind(py).clone().next().map(|each| each?.extract::<Option<String>>()).transpose()
    };
    while let Some(answer) = call_back(next)? {
        answer.map_or(Ok(()), |answer| sweep.take(&answer, session, output))?;
        session.engine().check_limits()?;
    }
    Ok(())
}

fn holds_states(session: &onag_lang::Session, position: &onag_lang::Object) -> bool {
    !naming(|| session.whole_text(position)).1.is_empty()
}

/// The CSV, unless it goes to a file, and then the arguments of `onag._cells.Cells`.
type Table = (Vec<u8>, Vec<u64>, Vec<Option<&'static str>>, Vec<(u64, Option<u64>, Vec<String>)>);

#[pyfunction]
pub(crate) fn sweep(
    request: Request,
    names: &Bound<'_, PyDict>,
    path: Option<PathBuf>,
    cluster: Option<Py<PyAny>>,
    notes: Option<Py<PyAny>>,
) -> PyResult<Table> {
    let (py, plan, mut output) = (names.py(), Plan::from(request), Output::default());
    let mut scope = Scope { stage: Some(output.stage.clone()), ..Scope::new() };
    let names = Names::new(&mut scope, names)?;
    let mut sweep = match path {
        Some(path) => {
            let opened = py.detach(|| TableFile::open(&path, plan));
            let (file, sweep) = opened.map_err(|error| exception(py, &error))?;
            output.file = Some(file);
            sweep
        }
        None => Sweep::new(plan),
    };
    sweep.keep_kinds(holds_states);
    if let Some(notes) = notes {
        // The empty name stands for files that are not known.
        let read = move || crate::exit::attach(|py| notes.extract(py).ok()).flatten();
        sweep.keep_notes(move || read().unwrap_or_else(|| [(String::new(), None)].into()));
    }
    let mut best = None;
    let result = scope.run_last(py, |session| {
        names.define(session)?;
        let gathered = cluster
            .iter()
            .try_for_each(|cluster| gather(&mut sweep, session, &mut output, cluster));
        let result = gathered.and_then(|()| sweep.run(session, [], &mut output));
        result.inspect_err(|_| best = sweep.end_early(session, &mut output))
    });
    if let Some(file) = output.file {
        file.close(&sweep, result.is_ok()).map_err(|error| exception(py, &error))?;
    }
    let best = best.map(|best| format!("{best}\n{}", String::from_utf8_lossy(&output.text)));
    let warned = sweep.caveat().iter().chain(&best).try_for_each(|text| warn(py, text.trim_end()));
    let result = result.and(warned);
    let run = |run: &Run| (run.rows, run.index, run.kinds.iter().map(|x| x.to_string()).collect());
    let (Layout { sizes, functions }, runs) = sweep.kinds();
    result.map(|()| (output.text, sizes.clone(), functions.clone(), runs.iter().map(run).collect()))
}

/// Works out some indices on one thread. If one fails, the answer stands for those before it.
#[pyfunction]
pub(crate) fn share(
    request: Request,
    names: &Bound<'_, PyDict>,
    start: u64,
    end: u64,
) -> PyResult<(String, Option<Py<PyBaseException>>)> {
    let (py, mut scope, mut output) = (names.py(), Scope::new(), Output::default());
    let (names, mut sweep) = (Names::new(&mut scope, names)?, Sweep::share(request.into(), start));
    sweep.keep_kinds(holds_states);
    let result = scope.run_last(py, |session| {
        names.define(session)?;
        Engine::on_this_thread(|| sweep.run_to(end, session, &mut output))
    });
    Ok((sweep.answer(start, &output.text), result.err().map(|error| error.into_value(py))))
}

/// Returns the cells of a sweep's CSV, less their guards against spreadsheets.
#[pyfunction]
pub(crate) fn read_table(text: &[u8]) -> io::Result<Vec<Vec<String>>> {
    let bare = |cell: &str| cell.strip_prefix('\'').unwrap_or(cell).into();
    let mut table = csv::ReaderBuilder::new().has_headers(false).from_reader(text);
    table.records().map(|row| Ok(row?.iter().map(bare).collect())).collect()
}
