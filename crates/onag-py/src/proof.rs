//! The jobs of a long proof, on a cluster.

use std::time::Duration;

use onag::Engine;
use onag_commands::proof::{self, Crew, Finding, Job, Line, Question, Verdict};
use onag_lang::embed;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::scope::{Scope, call_back};

/// `onag._jobs.Jobs`
pub(crate) struct Cluster(pub(crate) Py<PyAny>);

/// A [`Finding`], as it travels.
type Found = (Verdict, Option<Vec<usize>>);

impl Crew for Cluster {
    fn work(&mut self, question: &str, jobs: &[Job]) -> onag_lang::Result<Vec<(Line, Finding)>> {
        let jobs = Vec::from_iter(jobs.iter().map(|job| (&job.line, job.is_needed, job.patience)));
        let ended: Vec<(Line, Found)> =
            call_back(|py| self.0.bind(py).call1((question, jobs))?.extract())?;
        Ok(ended
            .into_iter()
            .map(|(line, (verdict, open))| (line, Finding { verdict, open }))
            .collect())
    }
}

#[pyfunction]
pub(crate) fn question_position<'py>(
    py: Python<'py>,
    question: &str,
) -> PyResult<Bound<'py, PyAny>> {
    let scope = Scope::new();
    let position = scope.run(py, |session| Question::position(session, question))?;
    scope.python(py, embed::position(position), true)
}

/// Does a job on one thread.
#[pyfunction]
pub(crate) fn settle(position: &Bound<'_, PyAny>, line: Line, seconds: f64) -> PyResult<Found> {
    let (py, mut scope) = (position.py(), Scope::new());
    let game = scope.objects(PyList::new(py, [position])?)?.remove(0);
    let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    scope.run_last(py, |session| {
        let position = session.position(&game)?.ok_or_else(|| game.expected("a position"))?;
        Engine::on_this_thread(|| proof::settle(session.engine(), &position, &line, time))
            .map(|Finding { verdict, open }| (verdict, open))
    })
}
