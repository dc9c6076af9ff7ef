//! CGSuite's text of a graph, such as `L-.(-.;-R)`.

use onag::{Error, Result};
use rustc_hash::FxHashMap;

use crate::item::Item;

/// The most characters in the text.
const MAX_LENGTH: usize = 100_000;

#[derive(Default)]
struct Graph<'t> {
    tints: Vec<char>,
    edges: Vec<(usize, usize, char)>,
    named: FxHashMap<&'t str, usize>,
}

impl<'t> Graph<'t> {
    /// Reads a vertex, all of which may be left out. `end` is the length of the whole text.
    fn vertex(&mut self, rest: &mut &'t str, end: usize) -> Result<usize> {
        let start = end - rest.len();
        let tint = rest.chars().next().filter(|c| "LR.".contains(*c));
        *rest = &rest[tint.map_or(0, char::len_utf8)..];
        let mut vertex = self.tints.len();
        if let Some(after) = rest.strip_prefix(':') {
            let parts = match after.strip_prefix('{') {
                Some(inside) => inside.split_once('}'),
                None => {
                    after.split_at_checked(1).filter(|_| after.starts_with(char::is_alphanumeric))
                }
            };
            let fault =
                || Error::syntax(end - after.len(), "expected a letter, or a name in braces");
            let name;
            (name, *rest) = parts.ok_or_else(fault)?;
            vertex = *self.named.entry(name).or_insert(vertex);
        }
        self.tints.resize(self.tints.len().max(vertex + 1), '.');
        match (self.tints[vertex], tint) {
            ('.', Some(tint)) => self.tints[vertex] = tint,
            ('L', Some('R')) | ('R', Some('L')) => {
                return Err(Error::syntax(start, "this vertex has the other tint already"));
            }
            _ => {}
        }
        Ok(vertex)
    }

    fn read(text: &'t str) -> Result<Self> {
        if text.len() > MAX_LENGTH {
            let message = format!("the text of a graph may have at most {MAX_LENGTH} characters");
            return Err(Error::SizeLimit(message));
        }
        let (mut graph, mut rest, mut forks) = (Graph::default(), text.trim_start(), Vec::new());
        // After a closing bracket, it is not clear which vertex an edge would leave.
        let mut here = Some(graph.vertex(&mut rest, text.len())?);
        while let Some(symbol) = rest.trim_start().chars().next() {
            let offset = text.len() - rest.trim_start().len();
            rest = text[offset + symbol.len_utf8()..].trim_start();
            here = match (symbol, here, forks.last()) {
                ('-' | 'l' | 'r' | 'e', Some(from), _) => {
                    let to = graph.vertex(&mut rest, text.len())?;
                    graph.edges.push((from, to, symbol));
                    Some(to)
                }
                ('(', Some(fork), _) => Some(*forks.push_mut(fork)),
                (';', _, Some(&fork)) => Some(fork),
                (';', _, None) => Some(graph.vertex(&mut rest, text.len())?),
                (')', _, Some(_)) => forks.pop().and(None),
                (_, None, _) => return Err(Error::syntax(offset, "a branch ends at its `)`")),
                _ => {
                    let message = "expected an edge, which is `-`, `l`, `r` or `e`, or `(` or `;`";
                    return Err(Error::syntax(offset, message));
                }
            };
        }
        forks.is_empty().then_some(graph).ok_or_else(|| Error::syntax(text.len(), "expected `)`"))
    }
}

/// Returns the letters of the vertices, and the list of each vertex and edge.
pub(super) fn read(text: &str) -> Result<crate::Result<Item>> {
    let Graph { tints, edges, .. } = Graph::read(text)?;
    let vertices = (0..tints.len()).map(|vertex| Item::list([Ok(vertex.into())]));
    let edges = edges.into_iter().map(|(from, to, symbol)| {
        let colour = "lre".find(symbol).map(|at| Item::Text("BRG"[at..=at].into()));
        Item::list([from.into(), to.into()].into_iter().chain(colour).map(Ok))
    });
    let graph = Item::list(vertices.chain(edges));
    Ok(Item::list([Ok(Item::Text(String::from_iter(tints).into())), graph]))
}
