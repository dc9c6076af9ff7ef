//! Game graphs with no start chosen: their isomorphism, their compounds and the added root.

use onag::impartial::{Compound, Graph, Vertex};
use onag::{Engine, GraphKind, PlayGraph};

use super::graph_shapes::any_graph;
use super::{Call, Function, Gives, graphs};
use crate::item::Item;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "is_isomorphic",
        parameters: &["G", "H"],
        gives: Gives::Truth,
        help: "Whether some renaming of the vertices makes one graph the other. It takes game graphs, \
               and graphs, digraphs and hypergraphs to play on. Of two positions `at` vertices of game \
               graphs, it must also take the one start to the other.",
        example: (r#"is_isomorphic(graph([[1,0], [2,1]]), graph([["b","c"], ["a","b"]]))"#, "true"),
        body: |call| {
            let [a, b] = [0, 1].map(|index| call.get(index, pointed));
            let ((a, start), (b, other)) = (a?, b?);
            if start.is_some() != other.is_some() {
                return Err(Error::new("only one of these graphs has a start"));
            } else if a.kind() != b.kind() {
                let [a, b] = [a, b].map(|graph| graph.kind().noun());
                return Err(Error::new(format!("a {a} can't be compared with a {b}")));
            }
            Ok(a.is_isomorphic(&b, start.zip(other).map(Into::into))?.into())
        },
        ..Function::PLAIN
    },
    Function {
        name: "with_root",
        parameters: &["graph", "[name]"],
        gives: Gives::Rules,
        help: "A game graph with one more vertex, from which there is a move to every other. Its name \
               is `\"root\"` unless another is given.",
        example: (r#"grundy(at(with_root(graph([[1,0]])), "root"))"#, "2"),
        body: |call| {
            let name = call.has(1).then(|| call.get(1, graphs::name)).transpose()?;
            let graph = call.rules("a graph")?;
            Ok(Item::of_rules(call.engine.with_root(graph, name.as_deref().unwrap_or("root"))?))
        },
        ..Function::PLAIN
    },
];

/// Returns a graph, and its start if the item is a position at one of its vertices.
fn pointed(item: &Item) -> Result<(PlayGraph, Option<usize>)> {
    let (graph, start) = match item {
        Item::Position(position, _) if let Some((vertex, _)) = position.as_ruleset::<Vertex>() => {
            (&Item::of_rules(vertex.graph().clone()), Some(vertex.index()))
        }
        Item::Rules(_) => (item, None),
        _ => return Err(item.expected("a graph, or a position `at` one of its vertices")),
    };
    Ok((any_graph(graph, GraphKind::Undirected)?, start))
}

/// Returns the graph of a compound, or with no `kind` of a sum, if the parts are all game graphs.
pub(crate) fn of_graphs<'i>(
    engine: &Engine,
    kind: Option<Compound>,
    parts: impl IntoIterator<Item = &'i Item>,
) -> Result<Option<Item>> {
    let graphs: Option<Vec<&Graph>> = parts.into_iter().map(Item::rules).collect();
    let Some((&first, rest)) = graphs.as_ref().and_then(|graphs| graphs.split_first()) else {
        return Ok(None);
    };
    let whole = rest
        .iter()
        .try_fold(first.clone(), |whole, part| engine.graph_compound(kind, &whole, part));
    Ok(Some(Item::of_rules(whole?)))
}

pub(super) fn of_arguments(call: &Call<'_>, kind: Compound) -> Result<Option<Item>> {
    of_graphs(call.engine, Some(kind), call.arguments.iter().flat_map(Item::spread))
}
