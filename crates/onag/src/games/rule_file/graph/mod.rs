//! Rule files for graphs, digraphs and hypergraphs.

mod packed;
mod parse;
mod position;
mod rule;
mod site;
mod tokens;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::board::Labeller;
use crate::{Colour, Error, GraphKind, PlayGraph, Result};
pub use position::GraphPosition;
use rule::{Code, Element, Rules};
use site::Sites;

/// The rules of a game on graphs, digraphs or hypergraphs, from the text of a rule file.
///
/// ```
/// use onag::{Engine, GraphRules, NodeKayles, UndirectedGraph};
///
/// let rules: GraphRules = "onag rules 1
///                          board: graph
///                          both: vertex -> #, neighbours -> #"
///     .parse()?;
/// let (engine, path) = (Engine::new(), UndirectedGraph::path(5)?);
/// let value = engine.value(&rules.position(&path, None, None)?)?;
/// assert_eq!(value, engine.value(&NodeKayles::new(&path)?)?);
/// # Ok::<(), onag::Error>(())
/// ```
#[derive(Clone)]
pub struct GraphRules {
    name: Arc<str>,
    game: Arc<Game>,
}

/// Rules, and what is derived from them.
struct Game {
    rules: Rules,
    /// Equal rules have one number, so that a file that is read again shares what is known.
    number: u64,
    is_impartial: bool,
    play_ends: bool,
}

impl FromStr for GraphRules {
    type Err = Error;

    fn from_str(text: &str) -> Result<GraphRules> {
        parse::parse(text).map(|(name, rules)| GraphRules::of(name, rules))
    }
}

impl GraphRules {
    fn of(name: &str, rules: Rules) -> GraphRules {
        static GAMES: LazyLock<Mutex<FxHashMap<Rules, Arc<Game>>>> = LazyLock::new(Mutex::default);
        let mut games = GAMES.lock().unwrap_or_else(PoisonError::into_inner);
        let number = games.len() as u64;
        let game = games.entry(rules).or_insert_with_key(|rules| {
            let (is_impartial, play_ends) = (rules.is_impartial(), rules.play_ends());
            Arc::new(Game { rules: rules.clone(), number, is_impartial, play_ends })
        });
        GraphRules { name: name.into(), game: Arc::clone(game) }
    }

    /// Reads a file that differs from its own only in the moves, as rules for the same boards.
    pub(super) fn variant(&self, text: &str) -> Result<GraphRules> {
        let (name, rules) = parse::parse(text)?;
        let has_edges = self.game.rules.has_edges;
        if rules.has_edges && !has_edges {
            let message = "this looks at edges, which no move does; add the line `edges: .`";
            return Err(Error::syntax(0, message));
        }
        Ok(GraphRules::of(name, Rules { has_edges, ..rules }))
    }

    /// Yields the colours of the vertices and of the edges.
    pub(super) fn letters(&self) -> impl Iterator<Item = char> {
        self.game.rules.letters.iter().flatten().copied()
    }

    /// Returns whether a rule file is meant for graphs, and not for [grids](crate::GridRules).
    pub fn is_for_graphs(text: &str) -> bool {
        parse::is_for_graphs(text)
    }

    /// Returns the name that the text of each position starts with.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the same rules under another name.
    pub fn named(&self, name: &str) -> GraphRules {
        GraphRules { name: name.into(), game: Arc::clone(&self.game) }
    }

    /// Returns what the game is played on.
    pub fn kind(&self) -> GraphKind {
        self.game.rules.kind
    }

    /// Returns whether play is proved to end. Any other game gets a slower search.
    pub fn play_ends(&self) -> bool {
        self.game.play_ends
    }

    /// Returns the position on a graph, with a letter for each vertex and for each edge, where `#` is
    /// one that is deleted. Without letters a vertex has the first colour, and so has an edge with
    /// no colour of its own.
    ///
    /// If the vertices are all named for integers, their letters go from the least up, in whatever order
    /// the graph has them.
    pub fn position(
        &self,
        graph: &PlayGraph,
        vertices: Option<&str>,
        edges: Option<&str>,
    ) -> Result<GraphPosition> {
        let rules = &self.game.rules;
        self.check(graph)?;
        let mut colours = self.codes(Element::Vertex, vertices, graph.names().len())?;
        if edges.is_some() && !rules.has_edges {
            return Err(Error::Undefined("this game's edges have no colours".into()));
        } else if edges.is_some() || rules.has_edges && rules.letters[1] == ['.'] {
            colours.extend(self.codes(Element::Edge, edges, graph.edges().len())?);
        } else if rules.has_edges {
            for &colour in graph.colours() {
                colours.push(colour.map_or(Ok(1), |colour| self.edge_code(colour))?);
            }
        }
        let sites = Sites::new(rules, plain(graph)?);
        sites.drop_loose_edges(&mut colours);
        Ok(GraphPosition::new(self.clone(), sites, colours))
    }

    fn check(&self, graph: &PlayGraph) -> Result<()> {
        let (wanted, given, most) = (self.kind(), graph.kind(), Labeller::MAX_VERTICES);
        if wanted != given && (wanted, given) != (GraphKind::Hypergraph, GraphKind::Undirected) {
            let [wanted, given] = [wanted, given].map(GraphKind::noun);
            let message = format!("this game is played on a {wanted}, but this is a {given}");
            return Err(Error::Undefined(message));
        }
        let (edges, what) = match self.game.rules.has_edges {
            true => (graph.edges().len(), "vertices and edges together"),
            false => (0, "vertices"),
        };
        let error =
            || Error::SizeLimit(format!("this game's graph may have at most {most} {what}"));
        (graph.names().len() + edges <= most).then_some(()).ok_or_else(error)
    }

    fn codes(&self, element: Element, text: Option<&str>, count: usize) -> Result<Vec<Code>> {
        let Some(text) = text else { return Ok(vec![1; count]) };
        let (letters, mut codes) = (&self.game.rules.letters[element as usize], Vec::new());
        let [one, many] = [["vertex", "vertices"], ["edge", "edges"]][element as usize];
        for letter in text.chars().filter(|letter| !letter.is_whitespace()) {
            codes.push(parse::code(letters, letter).ok_or_else(|| {
                let known = String::from_iter(letters.iter().map(|known| format!("`{known}`, ")));
                let letter = letter.escape_debug();
                Error::Undefined(format!("each {one} is one of {known}or `#`, not `{letter}`"))
            })?);
        }
        let (given, many) = (codes.len(), if count == 1 { one } else { many });
        let message = || format!("the graph has {count} {many}, but there are letters for {given}");
        (given == count).then_some(codes).ok_or_else(|| Error::Undefined(message()))
    }

    fn edge_code(&self, colour: Colour) -> Result<Code> {
        let (name, letters) = [("blue", "BL"), ("red", "R"), ("green", "GE")][colour as usize];
        let code = letters.chars().find_map(|it| parse::code(&self.game.rules.letters[1], it));
        let letter = &letters[..1];
        let message = || format!("an edge is {name}, but this game's edges have no `{letter}`");
        code.ok_or_else(|| Error::Undefined(message()))
    }
}

/// Returns a graph with no colours, and with its vertices in order if they are named for numbers.
fn plain(graph: &PlayGraph) -> Result<PlayGraph> {
    let numbers = graph.names().iter().map(|name| name.parse::<i128>().ok());
    if let Some(numbers) = numbers.collect::<Option<Vec<_>>>().filter(|all| !all.is_sorted()) {
        let (mut order, mut places) = (Vec::from_iter(0..numbers.len()), vec![0; numbers.len()]);
        order.sort_by_key(|&vertex| numbers[vertex]);
        order.iter().enumerate().for_each(|(place, &vertex)| places[vertex] = place);
        let names = order.iter().map(|&vertex| graph.names()[vertex].clone());
        let edges = graph.edges().map(|ends| Vec::from_iter(ends.iter().map(|&end| places[end])));
        return PlayGraph::new(graph.kind(), names, edges);
    }
    graph.clone().coloured(vec![None; graph.edges().len()])
}

impl PartialEq for GraphRules {
    fn eq(&self, other: &Self) -> bool {
        self.game.number == other.game.number && self.name == other.name
    }
}

impl Eq for GraphRules {}

impl Hash for GraphRules {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name.len().hash(hasher);
    }
}

impl fmt::Debug for GraphRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
