//! Game graphs.

use onag::impartial::{CyclicGraph, ForcingGame, Graph, GraphBuilder, PeriodicForcingGame, Vertex};
use onag::{Engine, Outcome, Player, Position, Rational};
use onag_formats::graph;
use rustc_hash::FxHashMap;

use super::graph_shapes::play_graph;
use super::{Call, Function, Gives, forcing, loopy_graphs};
use crate::error::quoted;
use crate::hashed::Identity;
use crate::item::{Item, List};
use crate::rules::Rules;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "graph",
        parameters: &["edges"],
        gives: Gives::Rules,
        help: "A game graph, from a list of edges `[from, to]` and lone vertices `[name]`. A name \
               is an integer or text, and a cycle is refused. Given an impartial position, it is \
               the graph of all that play can reach from there.",
        example: ("grundy(graph([[2,1], [2,0], [1,0]]))", "[[2, 2], [1, 1], [0, 0]]"),
        body: |call| match &call.arguments[0] {
            Item::List(entries) | Item::Table(entries) => {
                call.get(0, |_| Ok(Item::of_rules(builder(call.engine, entries)?.build()?)))
            }
            _ => of_position(call),
        },
        ..Function::PLAIN
    },
    Function {
        name: "read_graph",
        parameters: &["file"],
        gives: Gives::Rules,
        help: "A game graph from a file: a list of edges, CSV or DOT. In a script, the name is \
               relative to the script.",
        example: (r#"kernel(read_graph("game.csv"))"#, r#"["a", "c"]"#),
        body: |call| {
            let (file, text) = call.read_file(graph::MAX_FILE)?;
            graph::read(call.engine, &file, text).map(Item::of_rules)
        },
        ..Function::PLAIN
    },
    Function {
        name: "at",
        parameters: &["game", "x"],
        gives: Gives::Position,
        help: "The position at a vertex of a graph, or at a position of a forcing game.",
        example: (r#"value(at(graph([["a","b"]]), "a") + *2)"#, "*3"),
        body: |call| {
            let graph = the_graph(call)?;
            Ok(Position::from(vertex(call, |name| graph.vertex(name))?).into())
        },
        overloads: &[
            (Item::is::<CyclicGraph>, loopy_graphs::at),
            (Item::is::<ForcingGame>, |call| Ok(forcing::pile(call)?.into())),
            (Item::is::<PeriodicForcingGame>, |call| Ok(forcing::pile(call)?.into())),
        ],
        ..Function::PLAIN
    },
    Function {
        name: "vertices",
        parameters: &["graph"],
        gives: Gives::List(&Gives::Any),
        help: "The names of a graph's vertices, in the order in which they were first met.",
        example: (r#"vertices(graph([["a",1], [0]]))"#, r#"["a", 1, 0]"#),
        body: |call| vertex_list(call, |vertex| Ok(Some(item(&vertex)))),
        overloads: &[
            (Item::is::<CyclicGraph>, loopy_graphs::vertices),
            (
                |item| play_graph(item).is_some(),
                |call| {
                    let names =
                        play_graph(&call.arguments[0]).into_iter().flat_map(|it| it.names());
                    Item::list(names.map(|name| Ok(named(name))))
                },
            ),
        ],
        ..Function::PLAIN
    },
    Function {
        name: "edges",
        parameters: &["graph"],
        gives: Gives::List(&Gives::List(&Gives::Any)),
        help: "The edges of a graph.",
        example: ("edges(collapse(graph([[3,1], [3,2], [1,0], [2,0]])))", "[[3, 1], [1, 0]]"),
        body: |call| {
            let graph = the_graph(call)?;
            List::check_size(graph.edge_count().saturating_mul(3))?;
            let mut edges = Vec::new();
            for from in graph.vertices() {
                call.engine.check_limits()?;
                edges.extend(from.options().map(|to| Item::list([Ok(item(&from)), Ok(item(&to))])));
            }
            Item::list(edges)
        },
        overloads: &[(
            |item| play_graph(item).is_some(),
            |call| {
                let graph = play_graph(&call.arguments[0]).expect("the overload's test found it");
                let end = |&end: &usize| Ok(named(&graph.names()[end]));
                Item::list(graph.edges().map(|ends| Item::list(ends.iter().map(end))))
            },
        )],
        ..Function::PLAIN
    },
    Function {
        name: "kernel",
        aliases: &["SafePositions"],
        parameters: &["game"],
        gives: Gives::List(&Gives::Any),
        help: "Where the player to move loses: a graph's vertices of Grundy value 0, a forcing \
               game's safe positions, or such positions among those that an impartial one reaches. \
               Those of a periodic game include endless runs, written with `onward`.",
        example: ("kernel(wythoff(2,2))", "[wythoff(1,2), wythoff(2,1), wythoff(0,0)]"),
        body: kernel,
        overloads: &[
            (Item::is::<CyclicGraph>, loopy_graphs::kernel),
            (Item::is::<PeriodicForcingGame>, forcing::periodic_kernel),
            (Item::is::<Graph>, |call| {
                vertex_list(call, |vertex| Ok((vertex.grundy() == 0).then(|| item(&vertex))))
            }),
        ],
        ..Function::PLAIN
    },
    Function {
        name: "strategy",
        parameters: &["game", "[ends]"],
        gives: Gives::List(&Gives::Any),
        help: "Of a graph, each vertex outside the kernel with a move into it. Of a position of a \
               forcing game, or of a sum or a conjunctive compound of those: for each part, the \
               positions into which the winner forces this turn. At a limit, a part that must be played \
               last has `nothing`, until `ends` says where the turn in each other part has ended.",
        example: ("strategy(graph([[2,1], [2,0], [1,0]]))", "[[2, 0], [1, 0]]"),
        body: |call| forcing::strategy(call),
        overloads: &[(Item::is::<Graph>, |call| {
            vertex_table(call, |vertex| Some(item(&vertex.winning_move()?)))
        })],
        ..Function::PLAIN
    },
    Function {
        name: "collapse",
        parameters: &["graph"],
        gives: Gives::Rules,
        help: "The graph with equivalent vertices merged, each class named for its first. The \
               nested set of a vertex is `form(at(graph, vertex))`.",
        example: ("vertices(collapse(graph([[3,1], [3,2], [1,0], [2,0]])))", "[3, 1, 0]"),
        body: |call| Ok(Item::of_rules(call.engine.collapse(the_graph(call)?)?)),
        ..Function::PLAIN
    },
    Function {
        name: "is_extensional",
        parameters: &["graph"],
        gives: Gives::Truth,
        help: "Whether no two vertices have the same options.",
        example: ("is_extensional(graph([[2,0], [1,0]]))", "false"),
        body: |call| {
            let graph = the_graph(call)?;
            Ok((call.engine.collapse(graph)?.vertices().len() == graph.vertices().len()).into())
        },
        ..Function::PLAIN
    },
];

impl Rules for Graph {
    fn kind(&self) -> &'static str {
        "graph"
    }

    fn text(&self) -> String {
        self.to_string()
    }

    fn identity(&self) -> Option<&dyn Identity> {
        Some(self)
    }
}

fn the_graph<'c>(call: &Call<'c>) -> Result<&'c Graph> {
    call.rules("a graph")
}

pub(super) fn name(item: &Item) -> Result<String> {
    match item {
        Item::Text(text) => Ok(text.to_string()),
        Item::Number(number, _) if number.is_integer() => Ok(number.to_string()),
        _ => Err(item.expected("a vertex's name, an integer or text")),
    }
}

/// Returns the vertex that the second argument names.
pub(super) fn vertex<V>(call: &Call<'_>, find: impl FnOnce(&str) -> Option<V>) -> Result<V> {
    call.get(1, |item| {
        let name = name(item)?;
        find(&name).ok_or_else(|| Error::new(format!("the graph has no vertex {}", quoted(&name))))
    })
}

fn item(vertex: &Vertex) -> Item {
    named(&vertex.name())
}

/// Returns a vertex's name, as a number if it is written as one.
pub(super) fn named(name: &str) -> Item {
    match name.parse::<i64>() {
        Ok(number) if number.to_string() == name => Rational::from(number).into(),
        _ => Item::Text(name.into()),
    }
}

fn vertex_list(call: &Call<'_>, entry: impl Fn(Vertex) -> Result<Option<Item>>) -> Result<Item> {
    Item::long_list(
        call.engine,
        the_graph(call)?.vertices().filter_map(|vertex| entry(vertex).transpose()),
    )
}

/// Returns each vertex of which `fact` has something to say, with that.
pub(super) fn vertex_table(
    call: &Call<'_>,
    fact: impl Fn(&Vertex) -> Option<Item>,
) -> Result<Item> {
    vertex_list(call, |vertex| {
        fact(&vertex).map(|fact| Item::list([Ok(item(&vertex)), Ok(fact)])).transpose()
    })
}

pub(super) fn builder<'e>(engine: &'e Engine, entries: &[Item]) -> Result<GraphBuilder<'e>> {
    let mut edges = engine.graph_builder();
    for (index, entry) in entries.iter().enumerate() {
        let mut add = || match entry.items().map(|ends| &ends[..]) {
            Ok([alone]) => Ok(edges.vertex(&name(alone)?)?),
            Ok([from, to]) => Ok(edges.edge(&name(from)?, &name(to)?)?),
            _ => Err(Error::new("expected an edge `[from, to]` or a vertex `[name]`")),
        };
        add().map_err(|error| error.in_item(index))?;
    }
    Ok(edges)
}

/// Returns the positions that play can reach, nearest first, each with the places of its options.
fn followers(call: &Call<'_>) -> Result<Vec<(Position, Vec<usize>)>> {
    let start = Position::clone(&*call.get(0, |item| item.as_written(call.engine))?);
    if !call.engine.is_impartial(&start)? {
        return Err(Error::new("expected a graph or an impartial position").in_operand(0));
    }
    let (mut places, mut found) = (FxHashMap::default(), vec![(start, Vec::new())]);
    let mut next = 0;
    while let Some((position, _)) = found.get(next) {
        for each in call.engine.moves(position, Player::Left)? {
            let place = *places.entry(each.result).or_insert_with_key(|option| {
                found.push((option.clone(), Vec::new()));
                found.len() - 1
            });
            found[next].1.push(place);
        }
        List::check_size(found.len())?;
        next += 1;
    }
    Ok(found)
}

fn of_position(call: &Call<'_>) -> Result<Item> {
    let (found, mut edges) = (followers(call)?, call.engine.graph_builder());
    let text =
        |(position, _): &(Position, _)| call.engine.position_text(position, Engine::TEXT_LIMIT);
    let names = found.iter().map(text).collect::<Result<Vec<_>, _>>()?;
    for ((_, options), from) in found.iter().zip(&names) {
        edges.vertex(from)?;
        options.iter().try_for_each(|&to| edges.edge(from, &names[to]))?;
    }
    edges.text(format!("graph({})", names[0]));
    Ok(Item::of_rules(edges.build()?))
}

fn kernel(call: &mut Call<'_>) -> Result<Item> {
    let positions: Vec<Position> = match call.arguments[0].rules::<ForcingGame>() {
        Some(game) => (0..game.positions()).map(|x| game.at(x)).collect::<Result<_, _>>()?,
        None => followers(call)?.into_iter().map(|(position, _)| position).collect(),
    };
    Item::list(positions.into_iter().filter_map(|position| {
        match call.engine.position_outcome(&position) {
            Ok(outcome) => (outcome == Outcome::Previous).then(|| Ok(forcing::shown(position))),
            Err(error) => Some(Err(error.into())),
        }
    }))
}
