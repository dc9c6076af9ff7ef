//! What a sweep is asked to do.

use std::time::Duration;

use serde::Serialize;

use crate::{Error, Result};

/// A family, and what to tabulate of it.
///
/// A *quantity* is an expression in `p`, which is the member, and in the family's variables; or
/// it is a function, which is applied to `p`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// Statements that are run first.
    pub definitions: Vec<String>,
    /// The family.
    pub members: Members,
    /// A quantity for each column, which `name := ` before it names.
    pub columns: Vec<String>,
    /// The name of a column or a variable, and the heading that takes its place.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub headings: Vec<(String, String)>,
    /// Quantities that must all be true of a member for it to count.
    pub filters: Vec<String>,
    /// Which rows are written.
    pub rows: Rows,
    /// How they are written.
    pub format: Format,
    /// `(i, n)` sweeps the `i`th of `n` shares of the family, counted from 1.
    pub shard: (u64, u64),
    /// How long a member may take. One that takes longer has a row whatever the filters say, with a
    /// gap in each column that was not done. A sweep may be resumed with another time.
    #[serde(skip)]
    pub timeout_each: Option<Duration>,
}

impl Plan {
    /// Returns the plan for a CSV table of every member's value.
    pub fn new(members: Members) -> Plan {
        Plan {
            definitions: vec![],
            members,
            columns: vec!["value".into()],
            headings: vec![],
            filters: vec![],
            rows: Rows::All,
            format: Format::Csv,
            shard: (1, 1),
            timeout_each: None,
        }
    }

    /// Refuses a grid that can't be made.
    pub(super) fn check(&self) -> Result<()> {
        match &self.members {
            _ if self.rows != Rows::Grid => Ok(()),
            _ if !self.format.is_laid_out() => {
                Err(Error::new("a grid's format is text, markdown or latex"))
            }
            Members::Ranges(_, ranges) if ranges.len() == 2 => Ok(()),
            _ => Err(Error::new("a grid needs two variables")
                .advise("give --for twice: the first goes down, and the second across")),
        }
    }

    /// Returns whether a member's index tells which items of lists it is made from.
    pub(super) fn is_of_lists(&self) -> bool {
        matches!(self.members, Members::List(_) | Members::Ranges(..))
    }
}

/// The family of a sweep. Each text is an expression.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Members {
    /// The items of a list or a census.
    List(String),
    /// An expression, for every choice of its variables. Each has a name and a list, and the last
    /// changes fastest.
    Ranges(String, Vec<(String, String)>),
    /// Every position on a board of this one's game and size, up to symmetry.
    Fillings(String),
    /// A function such as `snort`, of the graph on each line of graph6, sparse6 or digraph6.
    /// Quantities have that graph as `g`, unless the name is defined.
    Graph6(String),
    /// Every colouring of each of those positions, up to the symmetries of its graph.
    Colourings(String),
    /// A function such as `domineering`, of the text of each line. Without one, each line is an
    /// expression.
    Lines(Option<String>),
}

impl Members {
    /// Returns whether they are made from graphs, one on each line.
    pub(super) fn are_graphs(&self) -> bool {
        matches!(self, Members::Graph6(_) | Members::Colourings(_))
    }
}

/// Which rows a sweep writes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rows {
    /// One for each member, in the family's order.
    All,
    /// So many members at which a quantity, which must be a rational number, is greatest. Of equal
    /// ones the earliest come first.
    Top(usize, String),
    /// Each different row once, with the number of members that give it.
    Tally,
    /// For two variables, a grid of each quantity, with the first variable down and the second across.
    /// It needs a format for a reader.
    Grid,
}

/// How a sweep writes its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// CSV with a header. A cell that a spreadsheet would take for a formula gets a `'` in front.
    Csv,
    /// One object of JSON for each row.
    JsonLines,
    /// For LaTeX, within the text width of the class `article`: a `tabular`, or if it is too long for
    /// a page, a `longtable`.
    Latex,
    /// A table of Markdown.
    Markdown,
    /// Columns for a terminal, within 80 characters.
    Text,
}

impl Format {
    /// Returns whether it is for a reader. The widths of its columns then depend on all the rows,
    /// which wait until the sweep ends.
    pub(super) fn is_laid_out(self) -> bool {
        !matches!(self, Format::Csv | Format::JsonLines)
    }
}
