//! Graphs, digraphs and hypergraphs, with names for their vertices.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::base::{Sort, listed};
use crate::memory::afford;
use crate::{Colour, Error, Picture, Result};

/// About what a short name takes, in the list of names and in the table of their numbers.
const BYTES_PER_VERTEX: usize = 128;

/// What the edges of a [`PlayGraph`] are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GraphKind {
    /// Each has two ends, in no order.
    Undirected,
    /// Each is an arc, from its tail to its head.
    Directed,
    /// Each has one or more ends, all different.
    Hypergraph,
}

impl GraphKind {
    /// Returns the word for such a graph.
    pub fn noun(self) -> &'static str {
        ["graph", "digraph", "hypergraph"][self as usize]
    }
}

/// A graph, a digraph or a hypergraph to play on. Its vertices have names and are numbered from 0.
/// Edges may repeat, may be loops, and may have colours. It is cheap to clone.
///
/// It prints as the expression that makes it, and `==` compares names, edges and colours in order.
///
/// ```
/// use onag::{GraphKind, PlayGraph};
///
/// let graph = PlayGraph::new(GraphKind::Directed, ["a", "b", "c"], [[0, 1], [2, 1]])?;
/// assert_eq!(graph.edges_at(1), [0, 1]);
/// assert_eq!(graph.without(&[0], &[])?.to_string(), r#"digraph([["b"],["c","b"]])"#);
/// # Ok::<(), onag::Error>(())
/// ```
#[derive(Clone)]
pub struct PlayGraph(Arc<Contents>);

#[derive(Clone)]
struct Contents {
    kind: GraphKind,
    names: Vec<String>,
    numbers: FxHashMap<String, usize>,
    /// The ends of every edge, one edge after another.
    ends: Vec<usize>,
    /// Where each edge's ends stop, in a hypergraph.
    stops: Vec<usize>,
    colours: Vec<Option<Colour>>,
    edges_at: OnceLock<Vec<Vec<usize>>>,
    hash: u64,
    /// A shorter expression than the list of edges.
    text: Option<String>,
}

impl PlayGraph {
    /// The most vertices, and the most edges.
    pub const MAX_SIZE: usize = 1_000_000;

    /// Returns the graph with these vertices, and edges between the vertices with these numbers.
    ///
    /// Names must differ, and may not be empty or hold control characters.
    pub fn new(
        kind: GraphKind,
        names: impl IntoIterator<Item: Into<String>>,
        edges: impl IntoIterator<Item: AsRef<[usize]>>,
    ) -> Result<Self> {
        let (mut ends, mut stops, mut count) = (Vec::new(), Vec::new(), 0);
        for edge in edges {
            count += 1;
            Self::check_size(count)?;
            check_ends(kind, edge.as_ref())?;
            ends.extend_from_slice(edge.as_ref());
            stops.extend((kind == GraphKind::Hypergraph).then_some(ends.len()));
        }
        let names = names.into_iter().take(Self::MAX_SIZE + 1);
        afford(names.size_hint().0 * BYTES_PER_VERTEX)?;
        let names: Vec<String> = names.map(Into::into).collect();
        Self::check_size(names.len())?;
        let graph = Self(Arc::new(Contents {
            kind,
            numbers: numbers(&names)?,
            hash: FxBuildHasher.hash_one((&names, &ends)),
            names,
            ends,
            stops,
            colours: vec![None; count],
            edges_at: OnceLock::new(),
            text: None,
        }));
        graph.check_vertices(&graph.0.ends)?;
        Ok(graph)
    }

    /// Returns a graph whose vertices are named for their numbers.
    pub fn numbered(
        kind: GraphKind,
        count: usize,
        edges: impl IntoIterator<Item: AsRef<[usize]>>,
    ) -> Result<Self> {
        Self::check_size(count)?;
        Self::new(kind, (0..count).map(|vertex| vertex.to_string()), edges)
    }

    /// Returns the graph with these colours, one for each edge in order.
    pub fn coloured(mut self, colours: impl IntoIterator<Item = Option<Colour>>) -> Result<Self> {
        let count = self.edges().len();
        let colours: Vec<_> = colours.into_iter().take(count + 1).collect();
        if colours.len() != count {
            return Err(Error::Undefined(format!("expected one colour for each of {count} edges")));
        } else if colours != self.0.colours {
            let contents = Arc::make_mut(&mut self.0);
            (contents.colours, contents.text) = (colours, None);
        }
        Ok(self)
    }

    /// Returns the graph less the vertices and the edges with these numbers. A vertex takes all its
    /// edges with it.
    pub fn without(&self, vertices: &[usize], edges: &[usize]) -> Result<Self> {
        self.check_vertices(vertices)?;
        let mut places = vec![Some(0); self.names().len()];
        vertices.iter().for_each(|&vertex| places[vertex] = None);
        places.iter_mut().flatten().zip(0..).for_each(|(place, number)| *place = number);
        let mut is_kept =
            Vec::from_iter(self.edges().map(|ends| ends.iter().all(|&end| places[end].is_some())));
        for &edge in edges {
            let error = || Error::Undefined(format!("the graph has no edge {edge}"));
            *is_kept.get_mut(edge).ok_or_else(error)? = false;
        }
        let kept = (0..is_kept.len()).filter(|&edge| is_kept[edge]);
        let ends = |edge| Vec::from_iter(self.edge(edge).iter().filter_map(|&end| places[end]));
        let names = self.names().iter().zip(&places).filter_map(|(name, at)| at.and(Some(name)));
        Self::new(self.kind(), names, kept.clone().map(ends))?
            .coloured(kept.map(|edge| self.colours()[edge]))
    }

    /// Returns what its edges are.
    pub fn kind(&self) -> GraphKind {
        self.0.kind
    }

    /// Returns the names of the vertices.
    pub fn names(&self) -> &[String] {
        &self.0.names
    }

    /// Returns the number of the vertex with this name.
    pub fn vertex(&self, name: &str) -> Option<usize> {
        self.0.numbers.get(name).copied()
    }

    /// Returns the ends of the edge with this number, which must be one of the graph's.
    pub fn edge(&self, edge: usize) -> &[usize] {
        let Contents { kind, ends, stops, .. } = &*self.0;
        match kind {
            GraphKind::Hypergraph => {
                &ends[edge.checked_sub(1).map_or(0, |e| stops[e])..stops[edge]]
            }
            _ => &ends[2 * edge..2 * edge + 2],
        }
    }

    /// Yields the ends of each edge.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = &[usize]> {
        (0..self.0.colours.len()).map(|edge| self.edge(edge))
    }

    /// Returns the numbers of the edges at a vertex of the graph, each once.
    pub fn edges_at(&self, vertex: usize) -> &[usize] {
        let all = self.0.edges_at.get_or_init(|| {
            let mut all = vec![Vec::new(); self.names().len()];
            for (edge, ends) in self.edges().enumerate() {
                for &end in ends {
                    if all[end].last() != Some(&edge) {
                        all[end].push(edge);
                    }
                }
            }
            all
        });
        &all[vertex]
    }

    /// Returns the colour of each edge.
    pub fn colours(&self) -> &[Option<Colour>] {
        &self.0.colours
    }

    /// Returns a picture of those vertices that are given a label and a tint, and of those edges
    /// between them that are given a tint. An edge of a hypergraph is a vertex joined to its ends.
    pub fn picture(
        &self,
        vertex: impl Fn(usize) -> Option<(String, Option<Colour>)>,
        edge: impl Fn(usize) -> Option<Option<Colour>>,
    ) -> Picture {
        let shown = (0..self.names().len()).filter_map(|at| Some((at, vertex(at)?)));
        let ((shown, mut vertices), mut edges): ((Vec<_>, Vec<_>), _) = (shown.unzip(), Vec::new());
        for (number, ends) in self.edges().enumerate() {
            let places: Option<Vec<_>> =
                ends.iter().map(|end| shown.binary_search(end).ok()).collect();
            let Some((places, tint)) = places.zip(edge(number)) else { continue };
            if self.kind() == GraphKind::Hypergraph {
                edges.extend(places.iter().map(|&place| ([place, vertices.len()], None)));
                let ends = Vec::from_iter(ends.iter().map(|&end| &*self.names()[end]));
                vertices.push((format!("{{{}}}", ends.join(",")), tint));
            } else {
                edges.push(([places[0], places[1]], tint));
            }
        }
        match self.kind() {
            GraphKind::Directed => Picture::Digraph { vertices, arcs: edges },
            _ => Picture::Graph { vertices, edges, ground: Vec::new() },
        }
    }

    /// Returns whether it prints as something shorter than its list of edges.
    pub fn has_short_text(&self) -> bool {
        self.0.text.is_some()
    }

    pub(super) fn all_ends(&self) -> &[usize] {
        &self.0.ends
    }

    pub(super) fn printed_as(mut self, text: String) -> Self {
        Arc::make_mut(&mut self.0).text = Some(text);
        self
    }

    pub(super) fn check_size(size: usize) -> Result<()> {
        let most = Self::MAX_SIZE;
        let message = || format!("a graph to play on may have at most {most} vertices and edges");
        (size <= most).then_some(()).ok_or_else(|| Error::SizeLimit(message()))
    }

    /// Fails unless the graph has vertices with these numbers.
    pub fn check_vertices(&self, vertices: &[usize]) -> Result<()> {
        match vertices.iter().find(|&&vertex| vertex >= self.names().len()) {
            Some(vertex) => Err(Error::Undefined(format!("the graph has no vertex {vertex}"))),
            None => Ok(()),
        }
    }

    /// Writes a vertex's name as the language reads it.
    fn written(&self, vertex: usize) -> String {
        let name = &self.names()[vertex];
        match name.parse::<i64>() {
            Ok(number) if number.to_string() == *name => name.clone(),
            _ => quoted(name),
        }
    }

    /// Writes some vertices' names as the language reads them.
    pub fn vertex_list(&self, vertices: impl IntoIterator<Item = usize>) -> String {
        listed(vertices.into_iter().map(|vertex| self.written(vertex)))
    }

    /// Writes the list of edges alone.
    pub fn edge_list(&self) -> String {
        listed(self.edges().map(|ends| self.vertex_list(ends.iter().copied())))
    }

    /// Writes the graph as an argument of a game, where a list of edges needs no more.
    pub fn argument(&self) -> String {
        if self.has_short_text() || self.kind() == GraphKind::Hypergraph {
            return self.to_string();
        }
        // A vertex is listed alone where it would otherwise be met out of its order, or never.
        let (mut entries, mut met) = (Vec::new(), 0);
        for (&[a, b], colour) in self.all_ends().as_chunks().0.iter().zip(self.colours()) {
            let last = a.max(b);
            let first = if a + 1 == b { a } else { last };
            entries.extend((met..first).map(|vertex| self.vertex_list([vertex])));
            met = met.max(last + 1);
            let colour = colour.map(|colour| quoted(["B", "R", "G"][colour as usize]));
            entries.push(listed([self.written(a), self.written(b)].into_iter().chain(colour)));
        }
        entries.extend((met..self.names().len()).map(|vertex| self.vertex_list([vertex])));
        listed(entries)
    }

    /// Returns whether the list of edges meets all the vertices, and in their order.
    fn edges_give_vertices(&self) -> bool {
        let meet = |met: usize, &end: &usize| (end <= met).then_some(met.max(end + 1));
        self.all_ends().iter().try_fold(0, meet) == Some(self.names().len())
    }
}

fn check_ends(kind: GraphKind, ends: &[usize]) -> Result<()> {
    let message = match kind {
        GraphKind::Hypergraph => {
            let mut sorted = ends.to_vec();
            sorted.sort_all();
            let is_set = !ends.is_empty() && sorted.windows(2).all(|pair| pair[0] < pair[1]);
            (!is_set).then_some("an edge of a hypergraph has one or more vertices, all different")
        }
        _ => (ends.len() != 2).then_some("an edge has two ends"),
    };
    message.map_or(Ok(()), |message| Err(Error::Undefined(message.into())))
}

fn numbers(names: &[String]) -> Result<FxHashMap<String, usize>> {
    let mut numbers = FxHashMap::with_capacity_and_hasher(names.len(), FxBuildHasher);
    for (number, name) in names.iter().enumerate() {
        if name.is_empty() || name.contains(char::is_control) {
            let message = "a vertex's name may not be empty or hold control characters";
            return Err(Error::Undefined(message.into()));
        } else if numbers.insert(name.clone(), number).is_some() {
            return Err(Error::Undefined(format!("two vertices are called `{name}`")));
        }
    }
    Ok(numbers)
}

pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

impl PartialEq for PlayGraph {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&self.0, &other.0);
        Arc::ptr_eq(a, b)
            || (a.kind, &a.ends, &a.stops, &a.colours, &a.names)
                == (b.kind, &b.ends, &b.stops, &b.colours, &b.names)
    }
}

impl Eq for PlayGraph {}

impl Hash for PlayGraph {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash.hash(hasher);
    }
}

impl fmt::Display for PlayGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.0.text, self.kind()) {
            (Some(text), _) => f.write_str(text),
            (_, GraphKind::Undirected) => write!(f, "undirected({})", self.argument()),
            (_, GraphKind::Directed) => write!(f, "digraph({})", self.argument()),
            _ if self.edges_give_vertices() => write!(f, "hypergraph({})", self.edge_list()),
            _ => {
                let vertices = self.vertex_list(0..self.names().len());
                write!(f, "hypergraph({}, {vertices})", self.edge_list())
            }
        }
    }
}

impl fmt::Debug for PlayGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
