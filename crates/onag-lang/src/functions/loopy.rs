//! Loopy games.

use onag::loopy::LoopyValue;
use onag::{GridRules, Player, Position};

use super::{Call, Function, Gives, grid_games, play};
use crate::item::Item;
use crate::theory::loopy::of_options;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "loopy",
        parameters: &["P"],
        gives: Gives::Played,
        help: "The position in loopy play, in which it may repeat and endless play is a draw. \
               `value`, `outcome`, `best_moves`, options, stops, sums and comparisons take loopy games.",
        example: (
            r#"value(loopy(rules("onag rules 1\npieces: L\nleft: L . -> . L, orthogonal")("L.")))"#,
            "on",
        ),
        body: |call| match &call.arguments[0] {
            board @ Item::Position(position, _) if board.is_position() => {
                Ok(Item::from(Position::clone(position).loopy()).with_origin(board.origin()))
            }
            game if game.is_game() => Ok(game.clone()),
            other => Err(other.expected("a position").in_operand(0)),
        },
        ..Function::PLAIN
    },
    Function {
        name: "onside",
        parameters: &["G"],
        gives: Gives::Game,
        help: "The game as it is when Left wins endless play: a stopper in canonical form if it \
               equals one, and otherwise a graph, which prints inside `onside(..)`.",
        example: ("onside(a{{|a}|})", "1"),
        body: |call| side(call, call.loopy(0)?, Player::Left),
        ..Function::PLAIN
    },
    Function {
        name: "offside",
        parameters: &["G"],
        gives: Gives::Game,
        help: "Like `onside`, when Right wins endless play.",
        example: ("offside(dud)", "off"),
        body: |call| side(call, call.loopy(0)?, Player::Right),
        ..Function::PLAIN
    },
    Function {
        name: "is_stopper",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the value is one in which, from every follower, play by turns must end.",
        example: ("[is_stopper(over), is_stopper(on + off)]", "[true, false]"),
        body: |call| Ok(call.engine.loopy_is_stopper(call.loopy(0)?)?.into()),
        ..Function::PLAIN
    },
    Function {
        name: "is_loopy",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the value is loopy, and equals no short game.",
        example: ("[is_loopy({0|pass}), is_loopy({0|on})]", "[true, false]"),
        body: |call| Ok(call.engine.loopy_as_short(call.loopy(0)?)?.is_none().into()),
        ..Function::PLAIN
    },
    Function {
        name: "upsum",
        parameters: &["G", "H"],
        gives: Gives::Game,
        help: "The onside of `G + H`.",
        example: ("upsum(over, under)", "over"),
        body: |call| side(call, sum(call)?, Player::Left),
        ..Function::PLAIN
    },
    Function {
        name: "downsum",
        parameters: &["G", "H"],
        gives: Gives::Game,
        help: "The offside of `G + H`.",
        example: ("downsum(over, under)", "under"),
        body: |call| side(call, sum(call)?, Player::Right),
        ..Function::PLAIN
    },
    Function {
        name: "degree",
        parameters: &["G"],
        gives: Gives::Game,
        help: "How loopy a stopper is: the upsum of `G` and `-G`.",
        example: ("degree(^[on])", "^<on>"),
        body: |call| {
            let g = call.loopy(0)?;
            call.get(0, |_| Item::of_loopy(call.engine, call.engine.loopy_degree(g)?))
        },
        ..Function::PLAIN
    },
    Function {
        name: "drawing_moves",
        parameters: &["P", "player"],
        gives: Gives::List(&Gives::Move),
        help: "The first moves after which a loopy position is drawn.",
        example: (r#"len(drawing_moves(backsliding_toads_and_frogs("T.#.F"), L))"#, "1"),
        body: |call| Item::list(moves(call, |_| None)?.map(Ok)),
        ..Function::PLAIN
    },
    Function {
        name: "backsliding_toads_and_frogs",
        parameters: &["strip"],
        gives: Gives::Board,
        help: "A strip of Toads and Frogs in which a piece may also slide one square back, in \
               loopy play.",
        example: (
            r#"value(backsliding_toads_and_frogs("TTT..FFF"))"#,
            "{on||0|-1/2} & {1/2|0||off}",
        ),
        body: |call| built_in(call, GridRules::backsliding_toads_and_frogs()),
        ..Function::PLAIN
    },
    Function {
        name: "fox_and_geese",
        parameters: &["board", "[columns]"],
        gives: Gives::Board,
        help: "A board of Fox and Geese in loopy play, or the start on so many rows and columns. \
               Left's geese, `G`, step diagonally down the board, and Right's fox, `F`, diagonally any way.",
        example: (r#"value(fox_and_geese("F..|...|G..|..."))"#, "off"),
        body: |call| built_in(call, GridRules::fox_and_geese()),
        ..Function::PLAIN
    },
];

pub(super) fn outcome(call: &mut Call<'_>) -> Result<Item> {
    Ok(match &call.arguments[0] {
        Item::Position(position, _) => call.engine.loopy_position_outcome(&**position)?.into(),
        _ => call.engine.loopy_outcome(call.loopy(0)?)?.into(),
    })
}

pub(super) fn options(call: &Call<'_>, player: Player) -> Result<Item> {
    let (engine, g) = (call.engine, call.loopy(0)?);
    let item = |option| Item::of_loopy(engine, option);
    call.get(0, |_| Item::list(engine.loopy_options(g, player)?.into_iter().map(item)))
}

/// Only a short game can be taxed.
pub(super) fn stop(call: &Call<'_>, player: Player) -> Result<Item> {
    if call.has(1) {
        return super::values::stop(call, player);
    }
    let (engine, g) = (call.engine, call.loopy(0)?);
    call.get(0, |_| Item::of_loopy(engine, engine.loopy_stop(g, player)?))
}

/// Returns tiny for Left, and miny for Right.
pub(super) fn tiny(call: &Call<'_>, player: Player) -> Result<Item> {
    let engine = call.engine;
    let zero = &[engine.loopy_value(&engine.zero())?];
    let threat = of_options(engine, [zero, &[engine.loopy_neg(call.loopy(0)?)?]], &[])?;
    let tiny = of_options(engine, [zero, &[threat]], &[])?;
    Item::of_loopy(engine, if player == Player::Left { tiny } else { engine.loopy_neg(tiny)? })
}

pub(super) fn grundy(call: &mut Call<'_>) -> Result<Item> {
    if call.engine.loopy_as_short(call.loopy(0)?)?.is_some() {
        return super::values::grundy(call);
    }
    let advice = "for a graph with cycles, `grundy` of the graph gives Smith's values";
    Err(Error::new("this loopy value is not a nimber").advise(advice))
}

fn sum(call: &Call<'_>) -> Result<LoopyValue> {
    Ok(call.engine.loopy_add(call.loopy(0)?, call.loopy(1)?)?)
}

fn side(call: &Call<'_>, value: LoopyValue, side: Player) -> Result<Item> {
    Item::of_loopy(call.engine, call.engine.loopy_side(value, side)?)
}

/// Returns a player's moves after which the winner is the `wanted` one.
pub(super) fn moves(
    call: &Call<'_>,
    wanted: fn(Player) -> Option<Player>,
) -> Result<impl Iterator<Item = Item> + use<>> {
    let player = call.player(1)?;
    let moves = call.engine.loopy_moves(&*call.position(0)?, player)?.into_iter();
    Ok(moves.filter(move |(_, winner)| *winner == wanted(player)).map(|(each, _)| play::item(each)))
}

fn built_in(call: &Call<'_>, rules: GridRules) -> Result<Item> {
    let position = grid_games::built_in(call, rules)?.position(call.engine)?;
    Ok(Position::clone(&position).loopy().into())
}
