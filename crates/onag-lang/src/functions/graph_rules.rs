//! The games of rule files for graphs.

use onag::{Engine, GraphRules, PlayGraph, Position};

use super::graph_shapes::{any_graph, numbered};
use super::library::rule_file;
use super::{Function, Gives, wrong_count};
use crate::hashed::Identity;
use crate::item::Item;
use crate::rules::Rules;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[rule_file!(
    "digraph_placement",
    &["letters", "[arcs]"],
    "Digraph placement: a player deletes a vertex of their own, with all its out-neighbours. \
     Each vertex has a letter, `L` or `R`, or `#` if it is deleted already. The arcs are a \
     digraph, or a list of `[from, to]` in which the vertices are counted from 0. Given a \
     digraph alone, all its vertices are Left's.",
    (r#"value(digraph_placement("LRRR", [[0,1], [0,2], [0,3]]))"#, "1/8")
)];

impl Rules for GraphRules {
    fn kind(&self) -> &'static str {
        "ruleset"
    }

    fn text(&self) -> String {
        self.name().into()
    }

    fn identity(&self) -> Option<&dyn Identity> {
        Some(self)
    }

    fn is_function(&self) -> bool {
        true
    }

    /// Takes a graph, with the letters of its vertices before it and those of its edges after.
    fn call(&self, _: &Engine, arguments: &[Item]) -> Result<Item> {
        let (vertices, at) = match arguments {
            [Item::Text(letters), ..] => (Some(&**letters), 1),
            _ => (None, 0),
        };
        if arguments.is_empty() || arguments.len() > at + 2 {
            return Err(wrong_count(self.name(), 1..=at + 2, arguments.len()).advise(
                "the letters of the vertices stand before the graph, and of the edges after",
            ));
        }
        let count = vertices.map(|letters| letters.chars().filter(|c| !c.is_whitespace()).count());
        let graph = match (arguments.get(at), count) {
            (Some(list @ (Item::List(_) | Item::Table(_))), Some(count)) => {
                numbered(list, self.kind(), count)
            }
            (Some(item), _) => any_graph(item, self.kind()),
            (None, _) => PlayGraph::numbered(self.kind(), count.unwrap_or(0), [[0; 2]; 0])
                .map_err(Error::from),
        };
        let graph = graph.map_err(|error| error.in_operand(at.min(arguments.len() - 1)))?;
        let edges = match arguments.get(at + 1) {
            Some(Item::Text(letters)) => Some(&**letters),
            Some(other) => return Err(other.expected("a letter for each edge").in_operand(at + 1)),
            None => None,
        };
        Ok(Position::from(self.position(&graph, vertices, edges)?).into())
    }
}
