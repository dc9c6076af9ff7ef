//! Scoring games.

use onag::scoring::{Influence, ScoringMove, ScoringPosition, StringsAndCoins};
use onag::{Player, Rational};

use super::impartial_games::one_or_many;
use super::undirected::graph;
use super::{Call, Function, Gives};
use crate::Result;
use crate::item::{Item, List};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "scoring",
        parameters: &["game"],
        help: "A scoring game from its text, in which each player has options or an atom: `!3` ends \
               play with the score 3 when that player is to move. A number gives so many points, and \
               a scoring position its whole tree.",
        example: (r#"scoring("<!1|2>") + scoring(3)"#, r#"scoring("<!4|5>")"#),
        body: |call| {
            let engine = call.engine;
            Ok(item(match &call.arguments[0] {
                Item::Number(score, _) => engine.scoring_number(score.clone()),
                game if game.is_scoring() => engine.scoring_form(&position(call)?)?,
                _ => call.read(0, |text| engine.parse_scoring(text))?,
            }))
        },
        ..Function::PLAIN
    },
    Function {
        name: "left_score",
        parameters: &["P"],
        gives: Gives::Fraction,
        help: "Left's final points less Right's, with best play, when Left starts.",
        example: (r#"left_score(scoring("<<3|1>|0>"))"#, "1"),
        body: |call| Ok(call.engine.score(&position(call)?, Player::Left)?.into()),
        ..Function::PLAIN
    },
    Function {
        name: "right_score",
        parameters: &["P"],
        gives: Gives::Fraction,
        help: "Left's final points less Right's, with best play, when Right starts.",
        example: ("right_score(dots_and_boxes(2, 2))", "-2"),
        body: |call| Ok(call.engine.score(&position(call)?, Player::Right)?.into()),
        ..Function::PLAIN
    },
    Function {
        name: "scoring_moves",
        parameters: &["P", "player"],
        gives: Gives::List(&Gives::List(&Gives::Any)),
        help: "A table of a player's moves in a scoring game, the best first: each one's name, the \
               final score that it leads to, who moves next, and the position.",
        example: (
            r#"scoring_moves(scoring("<1,<4|2>|0>"), L)[0]"#,
            r#"["to <4|2>", 2, R, scoring("<4|2>")]"#,
        ),
        body: |call| {
            let player = call.player(1)?;
            let position = position(call)?;
            let moves = call.engine.scoring_moves(&position, player)?.into_iter();
            let mut moves: Vec<_> = call.engine.with_scores(&position, |scores| {
                moves.map(|each| Ok((scores(&each.result, each.next)?, each))).collect()
            })?;
            moves.sort_by_cached_key(|(score, _)| player.pick(-score, score.clone()));
            let row = |(score, each): (Rational, ScoringMove)| {
                let next = Item::Outcome(each.next.into());
                Item::list(
                    [Item::Text(each.name.into()), score.into(), next, item(each.result)].map(Ok),
                )
            };
            List::new(moves.into_iter().map(row).collect::<Result<_>>()?).map(Item::Table)
        },
        ..Function::PLAIN
    },
    Function {
        name: "influence",
        parameters: &["graph", "owners"],
        help: "INFLUENCE, with a letter for each vertex in the graph's order: `L`, `R`, or `.` for \
               one that is gone. Each edge joins an `L` to an `R`. A player takes a vertex of their \
               own with its neighbours, and any that is left alone goes to its owner.",
        example: (r#"left_score(influence(path_graph(6), "LRLRLR"))"#, "2"),
        body: |call| {
            let graph = graph(call)?;
            call.read(1, |owners| Influence::new(&graph, owners)).map(item)
        },
        ..Function::PLAIN
    },
    Function {
        name: "dots_and_boxes",
        parameters: &["rows", "columns", "[drawn]"],
        help: "Dots and Boxes, with so many rows and columns of boxes. A line is named for its dots, \
               as `\"a1-b1\"` is at the top left. Boxes that the `drawn` lines complete count for no one.",
        example: (r#"left_score(dots_and_boxes(1, 1, ["a1-b1"]))"#, "1"),
        body: |call| {
            without(call, StringsAndCoins::dots_and_boxes(call.count(0)?, call.count(1)?)?, 2)
        },
        ..Function::PLAIN
    },
    Function {
        name: "strings_and_coins",
        parameters: &["graph", "[cut]"],
        help: "Strings and Coins: a move cuts an edge, and whoever frees coins scores them and moves \
               again. A vertex called `ground` is no coin. A string is named for its ends, as `\"0-1\"`.",
        example: ("left_score(strings_and_coins(complete_graph(4)))", "-4"),
        body: |call| without(call, StringsAndCoins::new(&graph(call)?)?, 1),
        ..Function::PLAIN
    },
];

fn item(position: impl Into<ScoringPosition>) -> Item {
    Item::of_theory(position.into())
}

fn position(call: &Call<'_>) -> Result<ScoringPosition> {
    call.get(0, Item::scoring)
}

/// Returns a game without the strings that an argument names, if it is there.
fn without(call: &Call<'_>, game: StringsAndCoins, index: usize) -> Result<Item> {
    let cut = |game: StringsAndCoins, name: &Item| match name {
        Item::Text(name) => Ok(game.without(name)?),
        _ => Err(name.expected("a move's name, in double quotes")),
    };
    match call.has(index) {
        true => call.get(index, |names| one_or_many(names).iter().try_fold(game, cut)).map(item),
        false => Ok(item(game)),
    }
}

/// Returns the mean, or for `index` 1 the temperature.
pub(super) fn heat(call: &Call<'_>, index: usize) -> Result<Item> {
    let form = call.engine.scoring_form(&position(call)?)?;
    Ok(call.engine.scoring_mean_and_temperature(form)?[index].clone().into())
}
