//! Sums and products of game graphs with no start chosen, and the root that gives one.

use super::{Graph, Vertex};
use crate::impartial::Compound;
use crate::{Engine, Error, Result};

/// The most vertices and edges, together, in a compound of graphs.
const MAX_SIZE: usize = 1 << 24;

impl Engine {
    /// Returns the graph of a compound of two graphs, or with no `kind` of their sum. Its vertices are
    /// all the pairs, named as in `(a,b)`.
    ///
    /// The Conway product and the reduced compounds are defined on sets, not on pairs, and are refused.
    pub fn graph_compound(&self, kind: Option<Compound>, a: &Graph, b: &Graph) -> Result<Graph> {
        use Compound::*;
        if let Some(ConwayProduct | ReducedSum | ReducedProduct) = kind {
            let message = "this compound needs a start in each graph; choose one with `at`";
            return Err(Error::Undefined(message.into()));
        }
        let [(m, e), (n, f)] = [a, b].map(|graph| (graph.vertices().len(), graph.edge_count()));
        let in_both = if kind.is_some() { e.saturating_mul(f) } else { 0 };
        if (m + e).saturating_mul(n).saturating_add(m.saturating_mul(f)).saturating_add(in_both)
            > MAX_SIZE
        {
            let message =
                format!("a compound of graphs may have at most {MAX_SIZE} vertices and edges");
            return Err(Error::SizeLimit(message));
        }
        let name = |x: &Vertex, y: &Vertex| format!("({},{})", x.name(), y.name());
        let pairs = || a.vertices().flat_map(|x| b.vertices().map(move |y| (x.clone(), y)));
        let mut edges = self.graph_builder();
        pairs().try_for_each(|(x, y)| edges.vertex(&name(&x, &y)))?;
        for (x, y) in pairs() {
            let (from, have_ended) = (name(&x, &y), [&x, &y].map(|it| it.options().len() == 0));
            let may_stay = |part: usize| match kind {
                Some(Conjunctive) => false,
                Some(ContinuedConjunctive) => have_ended[part],
                _ => true,
            };
            for next in x.options().filter(|_| may_stay(1)) {
                edges.edge(&from, &name(&next, &y))?;
            }
            for next in y.options().filter(|_| may_stay(0)) {
                edges.edge(&from, &name(&x, &next))?;
            }
            for next in x.options().filter(|_| kind.is_some()) {
                y.options().try_for_each(|other| edges.edge(&from, &name(&next, &other)))?;
            }
        }
        match edges.build() {
            Ok(graph) if graph.vertices().len() == m * n => Ok(graph),
            Ok(_) | Err(Error::GraphCycle(_)) => Err(Error::Undefined(
                "the commas in these graphs' names would give two pairs one name".into(),
            )),
            failure => failure,
        }
    }

    /// Returns the graph with a new first vertex, from which there is a move to every other.
    pub fn with_root(&self, graph: &Graph, root: &str) -> Result<Graph> {
        if graph.vertex(root).is_some() {
            return Err(Error::Undefined(format!("the graph has a vertex {root:?} already")));
        }
        let mut edges = self.graph_builder();
        edges.vertex(root)?;
        graph.vertices().try_for_each(|vertex| edges.edge(root, &vertex.name()))?;
        for from in graph.vertices() {
            from.options().try_for_each(|to| edges.edge(&from.name(), &to.name()))?;
        }
        edges.build()
    }
}
