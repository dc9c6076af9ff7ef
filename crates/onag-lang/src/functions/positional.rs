//! Maker-Breaker games.

use onag::positional::{self, MakerBreaker};
use onag::{GraphKind, Player};

use super::graph_shapes::{any_graph, of_graph};
use super::graphs::{name, named};
use super::impartial_games::one_or_many;
use super::undirected::graph;
use super::{Call, Function, Gives};
use crate::error::quoted;
use crate::item::Item;
use crate::rules::Rules;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "maker_breaker",
        parameters: &["sets", "[left]", "[right]"],
        gives: Gives::Rules,
        help: "The game in which the players claim points by turns. Left is Maker, and wins by owning \
               a whole set; Right is Breaker, and wins by meeting every set. The sets are a list or a \
               hypergraph, and the other lists give the points that each has claimed.",
        example: ("outcome(maker_breaker([[0,1], [1,2]]))", "N"),
        body: start,
        ..Function::PLAIN
    },
    Function {
        name: "moves_to_win",
        parameters: &["P", "who", "first"],
        gives: Gives::Maybe(&Gives::Integer),
        help: "The fewest further moves of their own in which a player can be sure to win a \
               Maker-Breaker game when `first` starts, or `nothing` if they lose.",
        example: ("moves_to_win(maker_breaker(grid_lines(3, 3, 3)), L, L)", "4"),
        body: |call| {
            let moves =
                call.engine.moves_to_win(position(call)?, call.player(1)?, call.player(2)?)?;
            Ok(moves.map_or(Item::Nothing, |moves| (moves as usize).into()))
        },
        ..Function::PLAIN
    },
    Function {
        name: "winning_points",
        parameters: &["P", "player"],
        gives: Gives::List(&Gives::Any),
        help: "The points with which a player wins a Maker-Breaker game by starting.",
        example: ("winning_points(maker_breaker([[0,1], [1,2]]), L)", "[1]"),
        body: |call| {
            let position = position(call)?;
            let points = call.engine.winning_points(position, call.player(1)?, usize::MAX)?;
            Item::list(points.into_iter().map(|point| Ok(named(&position.graph().names()[point]))))
        },
        ..Function::PLAIN
    },
    Function {
        name: "closed_neighbourhoods",
        parameters: &["graph"],
        gives: Gives::Rules,
        help: "The hypergraph of each vertex with its neighbours, on which Breaker wins just by \
               dominating the graph.",
        example: ("closed_neighbourhoods(path_graph(3))", "hypergraph([[0,1],[0,1,2],[1,2]])"),
        body: |call| Ok(of_graph(positional::closed_neighbourhoods(&graph(call)?)?)),
        ..Function::PLAIN
    },
    Function {
        name: "grid_lines",
        parameters: &["rows", "columns", "length"],
        gives: Gives::Rules,
        help: "The hypergraph of the runs of squares along a grid's rows, columns and diagonals.",
        example: ("grid_lines(1, 3, 2)", r#"hypergraph([["a1","b1"],["b1","c1"]])"#),
        body: |call| {
            Ok(of_graph(positional::grid_lines(call.count(0)?, call.count(1)?, call.count(2)?)?))
        },
        ..Function::PLAIN
    },
    Function {
        name: "cliques",
        parameters: &["n", "k"],
        gives: Gives::Rules,
        help: "The hypergraph whose points are the edges of the complete graph on `n` vertices, and \
               whose sets are its cliques on `k`.",
        example: ("[outcome(maker_breaker(cliques(n, 3))) for n in 4..5]", "[R, L]"),
        body: |call| Ok(of_graph(positional::cliques(call.count(0)?, call.count(1)?)?)),
        ..Function::PLAIN
    },
    Function {
        name: "progressions",
        parameters: &["n", "k"],
        gives: Gives::Rules,
        help: "The hypergraph of the arithmetic progressions of `k` terms among the numbers 1 to `n`.",
        example: ("progressions(5, 3)", "hypergraph([[1,2,3],[2,3,4],[3,4,5],[1,3,5]])"),
        body: |call| Ok(of_graph(positional::progressions(call.count(0)?, call.count(1)?)?)),
        ..Function::PLAIN
    },
];

impl Rules for MakerBreaker {
    fn kind(&self) -> &'static str {
        "Maker-Breaker game"
    }

    fn text(&self) -> String {
        self.to_string()
    }
}

fn position<'c>(call: &Call<'c>) -> Result<&'c MakerBreaker> {
    call.rules("a Maker-Breaker game")
}

fn start(call: &mut Call<'_>) -> Result<Item> {
    let graph = call.get(0, |sets| any_graph(sets, GraphKind::Hypergraph))?;
    let point = |item| {
        let name = name(item)?;
        graph
            .vertex(&name)
            .ok_or_else(|| Error::new(format!("there is no point {}", quoted(&name))))
    };
    let mut game = call.get(0, |_| Ok(MakerBreaker::new(&graph)?))?;
    for (index, player) in (1..call.arguments.len()).zip(Player::BOTH) {
        game = call.get(index, |points| {
            let points = one_or_many(points).iter().map(point).collect::<Result<Vec<_>>>()?;
            Ok(game.claim(player, &points)?)
        })?;
    }
    Ok(Item::of_rules(game))
}

pub(super) fn outcome(call: &mut Call<'_>) -> Result<Item> {
    Ok(Item::Outcome(call.engine.positional_outcome(position(call)?)?))
}
