//! The command `graph --loopy`: Smith's value of every vertex of a graph that may have cycles.

use std::io::{self, Write};

use onag::Outcome;
use onag::impartial::{CyclicGraph, CyclicVertex};
use onag::loopy::LoopyOutcome;
use onag_draw::cyclic_graph_dot;
use onag_lang::ErrorKind;
use serde_json::json;

use crate::report::Failure;
use crate::sheet::{Figures, Sheet};
use crate::{graph, output};

const COLUMNS: [&str; 3] = ["vertex", "grundy", "outcome"];

/// Prints the totals, and perhaps the vertices. As JSON, each vertex is a line of its own.
pub fn describe(graph: &CyclicGraph, json: bool, with_vertices: bool) {
    let count = |outcome| graph.vertices().filter(|each| each.outcome() == outcome).count();
    let mut sheet = Sheet::new(json);
    for (label, total) in [
        ("Vertices", graph.vertices().len()),
        ("Edges", graph.edge_count()),
        ("In kernel", count(Outcome::Previous.into())),
        ("Drawn", count(LoopyOutcome::Draw)),
    ] {
        sheet.fact(label, &total.to_string(), json!(total));
    }
    sheet.finish();
    if with_vertices {
        output::stream(|out| if json { json_lines(graph, out) } else { table(graph, out) });
    }
}

/// Returns the fields under [`COLUMNS`].
fn row(vertex: CyclicVertex) -> [String; 3] {
    [vertex.name().into(), vertex.value().to_string(), vertex.outcome().to_string()]
}

fn table(graph: &CyclicGraph, out: &mut dyn Write) -> io::Result<()> {
    let rows = || [COLUMNS.map(String::from)].into_iter().chain(graph.vertices().map(row));
    // One long field should not push the whole column out.
    let [names, values] = rows().fold([0, 0], |widths, row| {
        [0, 1].map(|column| row[column].chars().count().min(60).max(widths[column]))
    });
    writeln!(out)?;
    rows().try_for_each(|[name, value, who]| writeln!(out, "{name:names$}  {value:values$}  {who}"))
}

fn json_lines(graph: &CyclicGraph, out: &mut dyn Write) -> io::Result<()> {
    graph.vertices().map(row).try_for_each(|fields| {
        writeln!(out, "{}", COLUMNS.into_iter().zip(fields).collect::<serde_json::Value>())
    })
}

pub fn csv(graph: &CyclicGraph, out: &mut dyn Write) -> io::Result<()> {
    graph::write_csv(COLUMNS, graph.vertices().map(row), out)
}

pub fn write_figures(graph: &CyclicGraph, figures: &Figures) -> Result<(), Failure> {
    if figures.wants_drawing() {
        let why = "a graph with cycles has no layers to draw; write it with --dot";
        return Err(Failure::Other(ErrorKind::Input, why.into()));
    }
    figures.write_dot(cyclic_graph_dot(graph))
}
