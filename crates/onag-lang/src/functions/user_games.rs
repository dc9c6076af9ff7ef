//! Games that a user defines by an options function.

use onag::Position;

use super::{Function, Gives};
use crate::item::Item;
use crate::user_game::{States, UserGame};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "position",
        parameters: &["options", "state"],
        gives: Gives::Position,
        help: "A position of a game of your own. `options(state)` lists the states that a move \
               leads to; if it is `options(state, player)`, the game is partizan. A state is made \
               of rational numbers, text and lists.",
        example: ("grundy(position(n -> [n - k for k in [1, 3, 4] if k <= n], 12))", "3"),
        body: |call| {
            let Item::Closure(options) = &call.arguments[0] else {
                return Err(call.arguments[0].expected("a function of your own").in_operand(0));
            };
            let states = call.get(1, States::of)?;
            let game = UserGame::new(options, call.globals, states);
            Ok(Position::from(game.map_err(|error| error.in_operand(0))?).into())
        },
        ..Function::PLAIN
    },
    Function {
        name: "apart",
        parameters: &["state", "..."],
        gives: Gives::Rules,
        help: "States of a game of your own that are played as a sum. As an option, it lets the \
               search take each alone.",
        example: ("grundy(position(n -> [apart(k, n - k) for k in 1..n if 2 * k < n], 13))", "3"),
        body: |call| {
            let all = (0..call.arguments.len()).map(|index| call.get(index, States::of));
            Ok(Item::of_rules(States::join(all.collect::<Result<_, _>>()?)))
        },
        ..Function::PLAIN
    },
];
