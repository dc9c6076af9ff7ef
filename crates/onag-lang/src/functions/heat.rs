//! Temperature theory.

use std::collections::BTreeSet;

use onag::{Engine, Player};

use super::{Call, Function, Gives, scoring};
use crate::Result;
use crate::eval::check_bits;
use crate::item::Item;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "mean",
        parameters: &["G"],
        gives: Gives::Fraction,
        help: "What the game is worth on average, over many copies.",
        example: ("mean({3||2|1})", "9/4"),
        body: |call| call.ask(Engine::mean),
        overloads: &[(Item::is_scoring, |call| scoring::heat(call, 0))],
        ..Function::OF_VALUES
    },
    Function {
        name: "temperature",
        parameters: &["G"],
        gives: Gives::Fraction,
        help: "How urgent it is to move. It is -1 for an integer, `-1/2^n` for another number \
               `m/2^n`, and 0 or more for the rest.",
        example: ("temperature({3||2|1})", "3/4"),
        body: |call| call.ask(Engine::temperature),
        overloads: &[(Item::is_scoring, |call| scoring::heat(call, 1))],
        ..Function::OF_VALUES
    },
    Function {
        name: "thermograph",
        parameters: &["G"],
        gives: Gives::Thermograph,
        help: "The stops at every temperature from -1 up. Two thermographs are equal if their \
               walls are. The REPL, `run` and `show` draw it.",
        example: ("thermograph({2|-1/2}).Temperature", "5/4"),
        body: |call| {
            let value = call.game(0)?;
            Ok(Item::Thermograph(value, call.engine.thermograph(value)?.into()))
        },
        ..Function::OF_VALUES
    },
    Function {
        name: "left_wall",
        parameters: &["G"],
        gives: Gives::List(&Gives::List(&Gives::Fraction)),
        help: "The corners of Left's wall in the thermograph, as pairs of temperature and stop, \
               from -1 to the foot of the mast.",
        example: ("left_wall(thermograph({3|1}))", "[[-1, 4], [1, 2]]"),
        body: |call| wall(call, Player::Left),
        ..Function::PLAIN
    },
    Function {
        name: "right_wall",
        parameters: &["G"],
        gives: Gives::List(&Gives::List(&Gives::Fraction)),
        help: "The corners of Right's wall in the thermograph, as pairs of temperature and stop, \
               from -1 to the foot of the mast.",
        example: ("right_wall(thermograph({3|1}))", "[[-1, 0], [1, 2]]"),
        body: |call| wall(call, Player::Right),
        ..Function::PLAIN
    },
    Function {
        name: "breakpoints",
        parameters: &["G"],
        gives: Gives::List(&Gives::Fraction),
        help: "The temperatures above -1 at which a wall of the thermograph bends.",
        example: ("breakpoints(thermograph({3||2|1}))", "[1/2, 3/4]"),
        body: breakpoints,
        ..Function::PLAIN
    },
    Function {
        name: "cool",
        parameters: &["G", "t"],
        gives: Gives::Game,
        help: "The game with a tax of `t` on every move, for a dyadic `t > -1`. Beyond its \
               temperature a game cools to its mean.",
        example: ("cool({3|-1}, 1)", "{2|0}"),
        body: |call| call.result(call.engine.cool(call.game(0)?, call.number(1)?)?),
        ..Function::OF_VALUES
    },
    Function {
        name: "freeze",
        parameters: &["G"],
        gives: Gives::Game,
        help: "The game cooled by its own temperature. A number stays as it is.",
        example: ("freeze({3|-1})", "1*"),
        body: |call| call.map_game(Engine::freeze),
        ..Function::OF_VALUES
    },
    Function {
        name: "heat",
        parameters: &["G", "t"],
        gives: Gives::Game,
        help: "The game with a bonus of `t`, any game, on every move that is not in a number.",
        example: ("heat(*, 1)", "+-1"),
        body: |call| call.result(call.engine.heat(call.game(0)?, call.game(1)?)?),
        ..Function::OF_VALUES
    },
    Function {
        name: "overheat",
        parameters: &["G", "s", "t"],
        gives: Gives::Game,
        help: "The game overheated from `s` to `t`: an integer `n` becomes `n` copies of `s`, \
               and every other move gains `t`.",
        example: ("overheat(1/2, 1*, 1)", "{1|*}"),
        body: |call| {
            check_bits(call.result(call.engine.overheat(
                call.game(0)?,
                call.game(1)?,
                call.game(2)?,
            )?)?)
        },
        ..Function::PLAIN
    },
    Function {
        name: "norton",
        aliases: &["NortonProduct", "NortonMultiply"],
        parameters: &["G", "U"],
        gives: Gives::Game,
        help: "The Norton product `G.U`, which extends `n` copies of `U` from integers to all \
               games.",
        example: ("norton(1/2, ^)", "{^^*|v*}"),
        body: |call| check_bits(call.result(call.engine.norton(call.game(0)?, call.game(1)?)?)?),
        ..Function::PLAIN
    },
];

fn wall(call: &Call<'_>, player: Player) -> Result<Item> {
    let graph = call.engine.thermograph(call.game(0)?)?;
    Item::list(
        graph
            .wall(player)
            .iter()
            .map(|(t, x)| Item::list([t, x].map(|number| Ok(number.clone().into())))),
    )
}

fn breakpoints(call: &mut Call<'_>) -> Result<Item> {
    let graph = call.engine.thermograph(call.game(0)?)?;
    let corners = Player::BOTH.into_iter().flat_map(|player| &graph.wall(player)[1..]);
    let temperatures: BTreeSet<_> = corners.map(|(t, _)| t.clone()).collect();
    Item::list(temperatures.into_iter().map(|t| Ok(t.into())))
}
