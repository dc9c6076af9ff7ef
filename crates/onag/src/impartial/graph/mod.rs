//! Games given as directed graphs.

mod builder;
mod compounds;
mod cyclic;
mod names;

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use builder::GraphBuilder;
pub use cyclic::{CyclicGraph, CyclicVertex, SmithValue};
use names::{Names, Numbering};

use crate::base::listed;
use crate::form::Tree;
use crate::{Engine, Moves, Parts, Player, Result, Ruleset};

/// An impartial game as a directed graph with no cycle: a move follows an edge.
///
/// It is solved when it is made, and belongs to no engine. Cloning it is cheap. Two graphs are
/// `==` if they list the same vertices and edges in the same order.
///
/// ```
/// use onag::Engine;
///
/// let engine = Engine::new();
/// let mut edges = engine.graph_builder();
/// for (from, to) in [("a", "b"), ("a", "c"), ("b", "c")] {
///     edges.edge(from, to)?;
/// }
/// let start = edges.build()?.vertex("a").unwrap();
/// assert_eq!(start.grundy(), 2);
/// assert_eq!(start.winning_move().unwrap().name(), "c");
/// # Ok::<(), onag::Error>(())
/// ```
#[derive(Clone)]
pub struct Graph(Arc<Solved>);

struct Solved {
    names: Names,
    numbering: Numbering,
    /// Where each vertex's options start, and where the last one's end.
    starts: Vec<u32>,
    options: Vec<u32>,
    values: Vec<VertexValues>,
    /// The vertices, each after its options.
    order: Vec<u32>,
    text: Option<String>,
}

#[derive(Clone, Copy)]
struct VertexValues {
    rank: u32,
    grundy: u32,
}

/// A vertex of a [`Graph`], which is a position to play. Only one graph's vertices are `==`.
#[derive(Clone)]
pub struct Vertex {
    graph: Graph,
    index: u32,
}

impl Solved {
    fn options(&self, vertex: u32) -> &[u32] {
        let [start, end] = [vertex, vertex + 1].map(|index| self.starts[index as usize] as usize);
        &self.options[start..end]
    }

    fn name(&self, vertex: u32) -> Cow<'_, str> {
        self.names.name(self.numbering.tokens[vertex as usize])
    }

    /// Returns a name as the language reads it.
    fn written(&self, vertex: u32) -> String {
        let name = self.name(vertex);
        let number = name.parse::<i64>().ok().map(|number| number.to_string());
        number.filter(|number| *number == name).unwrap_or_else(|| format!("{name:?}"))
    }

    /// Returns the edges and the lone vertices as the language reads them.
    fn entries(&self) -> Vec<String> {
        // A vertex stands alone only if the edges would not name it, or not in its order.
        let (mut entries, mut named) = (Vec::new(), 0);
        for from in 0..self.numbering.tokens.len() as u32 {
            if from == named && self.options(from).first().is_none_or(|&to| to > from + 1) {
                entries.push(listed([self.written(from)]));
            }
            named = named.max(from + 1);
            for &to in self.options(from) {
                entries.extend((named..to).map(|skipped| listed([self.written(skipped)])));
                entries.push(listed([self.written(from), self.written(to)]));
                named = named.max(to + 1);
            }
        }
        entries
    }
}

impl Graph {
    fn at(&self, index: u32) -> Vertex {
        Vertex { graph: self.clone(), index }
    }

    /// Returns the vertices, in the order in which they were first named.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vertex> + use<> {
        let graph = self.clone();
        (0..self.0.values.len() as u32).map(move |index| graph.at(index))
    }

    /// Returns the vertex with this name.
    pub fn vertex(&self, name: &str) -> Option<Vertex> {
        Some(self.at(self.0.numbering.get(self.0.names.find(name)?)?))
    }

    /// Returns how many different edges there are.
    pub fn edge_count(&self) -> usize {
        self.0.options.len()
    }
}

impl Engine {
    /// Returns the graph with equivalent vertices merged: those that have the same
    /// [form](Self::form). Each class is named for its first vertex.
    ///
    /// The result is *extensional*: no two of its vertices have the same options.
    pub fn collapse(&self, graph: &Graph) -> Result<Graph> {
        let (graph, mut worker) = (&*graph.0, self.worker());
        let mut trees = vec![Tree::ZERO; graph.order.len()];
        for &vertex in &graph.order {
            let options: Vec<_> =
                graph.options(vertex).iter().map(|&to| trees[to as usize]).collect();
            worker.tick_by(16 + options.len())?;
            trees[vertex as usize] = self.forms().intern_shared(options)?;
        }
        let (mut firsts, mut edges) = (FxHashMap::default(), self.graph_builder());
        let classes: Vec<u32> =
            (0..).zip(trees).map(|(vertex, tree)| *firsts.entry(tree).or_insert(vertex)).collect();
        let kept =
            (0..).zip(&classes).filter_map(|(vertex, &first)| (vertex == first).then_some(first));
        kept.clone().try_for_each(|vertex| edges.vertex(&graph.name(vertex)))?;
        for from in kept {
            let name = graph.name(from);
            for &to in graph.options(from) {
                edges.edge(&name, &graph.name(classes[to as usize]))?;
            }
        }
        if let Some(text) = &graph.text {
            edges.text(format!("collapse({text})"));
        }
        edges.build()
    }
}

/// Writes the expression that makes the graph.
impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let graph = &*self.0;
        if let Some(text) = &graph.text {
            return f.write_str(text);
        }
        write!(f, "graph({})", listed(graph.entries()))
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl PartialEq for Graph {
    fn eq(&self, other: &Graph) -> bool {
        let (a, b) = (&*self.0, &*other.0);
        std::ptr::eq(a, b)
            || (&a.starts, &a.options) == (&b.starts, &b.options)
                && a.order.iter().all(|&vertex| a.name(vertex) == b.name(vertex))
    }
}

impl Eq for Graph {}

impl Hash for Graph {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let graph = &*self.0;
        (&graph.starts, &graph.options).hash(hasher);
        graph.order.iter().for_each(|&vertex| graph.name(vertex).hash(hasher));
    }
}

impl Vertex {
    /// Returns its name.
    pub fn name(&self) -> Cow<'_, str> {
        self.graph.0.name(self.index)
    }

    /// Returns the graph that it is in.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Returns its place among the graph's [vertices](Graph::vertices).
    pub fn index(&self) -> usize {
        self.index as usize
    }

    /// Returns the vertices that a move leads to, in the order in which their edges were given.
    pub fn options(&self) -> impl ExactSizeIterator<Item = Vertex> {
        self.graph.0.options(self.index).iter().map(|&index| self.graph.at(index))
    }

    /// Returns the number of moves in the longest play from here.
    pub fn rank(&self) -> usize {
        self.graph.0.values[self.index()].rank as usize
    }

    /// Returns the Grundy value. The vertices of value 0 are the graph's *kernel*, from which the
    /// player to move loses.
    pub fn grundy(&self) -> u64 {
        self.graph.0.values[self.index()].grundy.into()
    }

    /// Returns the first option in the kernel. Always moving so is a winning strategy.
    pub fn winning_move(&self) -> Option<Vertex> {
        self.options().find(|option| option.grundy() == 0)
    }
}

impl PartialEq for Vertex {
    fn eq(&self, other: &Vertex) -> bool {
        self.index == other.index && Arc::ptr_eq(&self.graph.0, &other.graph.0)
    }
}

impl Eq for Vertex {}

impl Hash for Vertex {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.index, Arc::as_ptr(&self.graph.0)).hash(hasher);
    }
}

impl fmt::Debug for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Vertex").field(&self.name()).finish()
    }
}

impl Ruleset for Vertex {
    fn moves(&self, _: Player, moves: &mut Moves<Self>) {
        for &index in self.graph.0.options(self.index) {
            let name = fmt::from_fn(|f| write!(f, "to {}", self.graph.0.name(index)));
            moves.add(name, self.graph.at(index));
        }
    }

    fn text(&self) -> String {
        format!("at({}, {})", self.graph, self.graph.0.written(self.index))
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn split(&self, parts: &mut Parts<Self>) {
        parts.add_nimber(self.grundy());
    }
}
