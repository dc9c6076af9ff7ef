//! What a table's text leaves out, for a front end that gives the cells their types back.

use std::sync::Arc;

use onag_lang::{Object, Session};
use serde::{Deserialize, Serialize};

use super::Sweep;
use super::cell::Cell;

/// The kind of a cell that is text, or that can't be read back as anything more.
pub(super) const TEXT: &str = "text";

/// Tells whether a position holds a front end's own objects, whose text is no expression.
pub type Foreign = fn(&Session, &Object) -> bool;

/// Where the columns come from.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// How many items each variable has.
    pub sizes: Vec<u64>,
    /// The built-in function that gives each quantity's column, if one does.
    pub functions: Vec<Option<&'static str>>,
}

/// Rows that follow each other, and whose cells are of the same kinds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    /// How many there are.
    pub rows: u64,
    /// The index of the first one's member, if the family is made of lists. The others' follow it.
    pub index: Option<u64>,
    /// For each column: `text`; or for an expression, its [note](onag_lang::embed::noted) or
    /// nothing. Only a function that is a whole column may return a note.
    pub kinds: Vec<Arc<str>>,
}

/// The runs of a table's last rows.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Runs(Vec<Run>);

impl Runs {
    pub(super) fn push(&mut self, index: Option<u64>, row: &[Cell]) {
        let kinds = row.iter().map(|cell| match cell {
            Cell::Noted(kind, _) => kind,
            Cell::Text(_) => TEXT,
            _ => "",
        });
        if !self.lengthen(1, index, kinds.clone()) {
            self.0.push(Run { rows: 1, index, kinds: kinds.map(Arc::from).collect() });
        }
    }

    pub(super) fn append(&mut self, later: Runs) {
        for run in later.0 {
            if !self.lengthen(run.rows, run.index, run.kinds.iter().map(|kind| &**kind)) {
                self.0.push(run);
            }
        }
    }

    /// Adds rows to the last run, if they go on with it.
    fn lengthen<'k>(
        &mut self,
        rows: u64,
        index: Option<u64>,
        kinds: impl Iterator<Item = &'k str>,
    ) -> bool {
        let last = self.0.last_mut().filter(|last| {
            last.index.map(|first| first.saturating_add(last.rows)) == index
                && kinds.eq(last.kinds.iter().map(|kind| &**kind))
        });
        last.map(|last| last.rows = last.rows.saturating_add(rows)).is_some()
    }
}

impl Sweep {
    /// Records the kind of each cell from now on, in checkpoints too.
    pub fn keep_kinds(&mut self, foreign: Foreign) {
        self.foreign = Some(foreign);
    }

    /// Returns what holds of every row, and the kinds of those since kinds have been kept.
    pub fn kinds(&self) -> (&Layout, &[Run]) {
        (&self.layout, &self.runs.0)
    }
}
