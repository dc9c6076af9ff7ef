//! Whether two graphs differ only in their names.

use std::collections::BTreeMap;

use super::{CanonicalKey, GraphKind, Labeller, PlayGraph, Way};
use crate::{Error, Result};

impl PlayGraph {
    /// Returns a canonical key, and whether it is sure to be that of every isomorphic graph.
    ///
    /// The labeller takes no loops, repeats or colours on edges, so where `is_plain` is false each
    /// edge is a vertex of its own, joined to its ends.
    fn key(&self, start: Option<usize>, is_plain: bool) -> Result<(CanonicalKey, bool)> {
        let own = self.names().len();
        let count = own + if is_plain { 0 } else { self.edges().len() };
        if count > Labeller::MAX_VERTICES {
            return Err(Error::SizeLimit(format!(
                "isomorphism is decided for up to {} vertices, and an edge counts as one in a \
                 hypergraph or where any is a loop, a repeat or coloured",
                Labeller::MAX_VERTICES
            )));
        }
        let mut links = vec![BTreeMap::<u16, [bool; 2]>::new(); count];
        let mut join = |from: usize, to: usize| {
            links[from].entry(to as u16).or_default()[0] = true;
            links[to].entry(from as u16).or_default()[1] = true;
        };
        for (edge, ends) in self.edges().enumerate() {
            match (self.kind(), is_plain) {
                (GraphKind::Directed, true) => join(ends[0], ends[1]),
                (GraphKind::Directed, false) => [(ends[0], own + edge), (own + edge, ends[1])]
                    .into_iter()
                    .for_each(|(from, to)| join(from, to)),
                (_, true) => [0, 1].into_iter().for_each(|end| join(ends[end], ends[1 - end])),
                (_, false) => ends.iter().for_each(|&end| join(end, own + edge)),
            }
        }
        let mut labeller = Labeller::default();
        labeller.clear();
        for (vertex, links) in links.into_iter().enumerate() {
            let colour = match vertex.checked_sub(own) {
                None => u16::from(start == Some(vertex)),
                Some(edge) => self.colours()[edge].map_or(2, |colour| 3 + colour as u16),
            };
            labeller.add_directed(
                colour,
                links.into_iter().map(|(to, [out, back])| (to, Way::of(out, back))),
            );
        }
        Ok((labeller.key(), labeller.is_canonical()))
    }

    fn is_plain(&self) -> bool {
        let mut seen = rustc_hash::FxHashSet::default();
        let mut is_new = |ends: &[usize]| match self.kind() {
            GraphKind::Directed => seen.insert([ends[0], ends[1]]),
            _ => seen.insert([ends[0].min(ends[1]), ends[0].max(ends[1])]),
        };
        self.kind() != GraphKind::Hypergraph
            && self.colours().iter().all(Option::is_none)
            && self.edges().all(|ends| ends[0] != ends[1] && is_new(ends))
    }

    /// Returns whether some renaming of the vertices makes this graph the other, colours of edges and
    /// all. If `starts` gives a vertex of each, it must take the one to the other.
    pub fn is_isomorphic(&self, other: &PlayGraph, starts: Option<[usize; 2]>) -> Result<bool> {
        let invariants = |graph: &PlayGraph| {
            let mut degrees =
                Vec::from_iter((0..graph.names().len()).map(|it| graph.edges_at(it).len()));
            degrees.sort_unstable();
            (graph.kind(), graph.edges().len(), degrees, graph.is_plain())
        };
        let own @ (.., is_plain) = invariants(self);
        if own != invariants(other) {
            return Ok(false);
        }
        let (a, is_sure) = self.key(starts.map(|[start, _]| start), is_plain)?;
        let (b, is_also_sure) = other.key(starts.map(|[_, start]| start), is_plain)?;
        let refusal =
            "undecided: these graphs are too symmetric for the search for a canonical form";
        (a == b || is_sure && is_also_sure)
            .then_some(a == b)
            .ok_or_else(|| Error::Undecided(refusal.into()))
    }
}
