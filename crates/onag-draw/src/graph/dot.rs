//! A game graph in the DOT language of Graphviz.

use std::fmt::{self, Display};

use onag::impartial::{CyclicGraph, Graph, Vertex};

use super::value;

/// Spells a name between quotes. There a backslash is itself, but would hide a quote after it, so
/// in such a name each is joined on in angle brackets.
fn escaped(name: &str) -> String {
    let hides_quote = name.ends_with('\\') || name.contains("\\\"");
    let pieces = Vec::from_iter(name.split('\\').map(|piece| piece.replace('"', "\\\"")));
    pieces.join(if hides_quote { r#""+<\>+""# } else { "\\" })
}

/// Spells a name in a label, where Graphviz reads escapes and HTML entities.
fn shown(name: &str) -> String {
    name.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;")
}

/// Returns a graph of any size as DOT, to print or to write to a file. Each vertex has its Grundy
/// value in its label, and with its rank as attributes. The kernel and the winning moves are green.
pub fn graph_dot(graph: &Graph) -> impl Display {
    let green =
        |vertex: &Vertex| if vertex.grundy() == 0 { "color=\"#1a8a3c\", penwidth=2" } else { "" };
    fmt::from_fn(move |f| {
        writeln!(f, "digraph game {{\n  node [shape=box];")?;
        for vertex in graph.vertices() {
            let (name, grundy, rank) = (escaped(&vertex.name()), vertex.grundy(), vertex.rank());
            let label = format!("{}\\n{}", shown(&vertex.name()), value(&vertex));
            let facts =
                format!("label=\"{label}\", grundy={grundy}, game_rank={rank}, {}", green(&vertex));
            writeln!(f, "  \"{name}\" [{}];", facts.trim_end_matches([',', ' ']))?;
        }
        for from in graph.vertices() {
            let name = escaped(&from.name());
            for to in from.options() {
                write!(f, "  \"{name}\" -> \"{}\"", escaped(&to.name()))?;
                match green(&to) {
                    "" => writeln!(f, ";")?,
                    style => writeln!(f, " [{style}];")?,
                }
            }
        }
        writeln!(f, "}}")
    })
}

/// Returns a graph that may have cycles as DOT, with each vertex's value and outcome.
pub fn cyclic_graph_dot(graph: &CyclicGraph) -> impl Display {
    fmt::from_fn(move |f| {
        writeln!(f, "digraph game {{\n  node [shape=box];")?;
        for vertex in graph.vertices() {
            let (name, value, outcome) =
                (escaped(&vertex.name()), vertex.value(), vertex.outcome());
            let label = format!("{}\\n{value}", shown(&vertex.name()));
            writeln!(
                f,
                "  \"{name}\" [label=\"{label}\", grundy=\"{value}\", outcome={outcome}];"
            )?;
        }
        for from in graph.vertices() {
            let name = escaped(&from.name());
            for to in from.options() {
                writeln!(f, "  \"{name}\" -> \"{}\";", escaped(&to.name()))?;
            }
        }
        writeln!(f, "}}")
    })
}
