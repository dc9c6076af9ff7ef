//! The shape of a canonical form, and how near it is to a number.

use std::cmp::Ordering;

use onag::{Engine, Parity, Player, Value};

use super::{Call, Function, Gives};
use crate::Result;
use crate::compile::{Compiled, integers};
use crate::eval::order;
use crate::item::Item;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "is_zero",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the value is 0.",
        example: ("is_zero(* + *)", "true"),
        body: |call| {
            let order = call.get(0, |g| order(call.engine, g, &Item::from(0)))?;
            Ok((order == Some(Ordering::Equal)).into())
        },
        overloads: &[(Item::is_misere, |call| {
            Ok((call.engine.as_misere_heap(call.misere(0)?)? == Some(0)).into())
        })],
        ..Function::PLAIN
    },
    Function {
        name: "is_even",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether every option of the canonical form is odd, as for an even integer. An ordinal \
               is even if its finite part is, and a misère value if it is born before `G + *[1]`.",
        example: ("map([-2, omega + 1, +-1, 1/2], is_even)", "[true, false, true, false]"),
        body: |call| has_parity(call, Parity::Even),
        compiled: Compiled::Primitive(integers::is_even),
        ..Function::PLAIN
    },
    Function {
        name: "is_odd",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the value is not 0, and every option is even. An ordinal or a misère value is \
               odd if it is not even.",
        example: ("map([-3, {2|0}, 1/2], is_odd)", "[true, true, false]"),
        body: |call| has_parity(call, Parity::Odd),
        ..Function::PLAIN
    },
    Function {
        name: "is_even_tempered",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the value is a number, or every option is odd-tempered.",
        example: ("is_even_tempered({1*|*})", "true"),
        body: |call| Ok((call.engine.temper(call.game(0)?)? == Some(Parity::Even)).into()),
        ..Function::OF_VALUES
    },
    Function {
        name: "is_odd_tempered",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the value is no number, and every option is even-tempered.",
        example: ("is_odd_tempered({1|0})", "true"),
        body: |call| Ok((call.engine.temper(call.game(0)?)? == Some(Parity::Odd)).into()),
        ..Function::OF_VALUES
    },
    Function {
        name: "stop_count",
        parameters: &["G"],
        gives: Gives::Integer,
        help: "1 for a number, and otherwise the sum over both players' options.",
        example: ("stop_count(^)", "3"),
        body: |call| call.ask(Engine::stop_count),
        ..Function::OF_VALUES
    },
    Function {
        name: "follower_count",
        parameters: &["G"],
        gives: Gives::Integer,
        help: "How many games moves can reach in the canonical form of a short game or a stopper, \
               with `G` itself.",
        example: ("[follower_count(3/4), follower_count(over)]", "[4, 2]"),
        body: |call| call.ask_loopy(Engine::follower_count),
        ..Function::OF_VALUES
    },
    Function {
        name: "incentives",
        parameters: &["G"],
        gives: Gives::List(&Gives::Game),
        help: "The maximal incentives of both players together.",
        example: ("incentives(v*)", "[^*]"),
        body: incentives,
        ..Function::PLAIN
    },
    Function {
        name: "stop",
        parameters: &["G", "player"],
        gives: Gives::Game,
        help: "The `left_stop` or the `right_stop`.",
        example: ("stop({3|1over}, R)", "1over"),
        body: |call| {
            let stop = call.player(1)?.pick("left_stop", "right_stop");
            call.arguments = &call.arguments[..1];
            call.instead(stop)
        },
        ..Function::PLAIN
    },
    Function {
        name: "strong_stop",
        parameters: &["G", "player"],
        gives: Gives::Game,
        help: "A stopper's `stop`, without any `over` or `under`.",
        example: ("strong_stop({3|1over}, R)", "1"),
        body: |call| call.loopy_result(call.engine.strong_stop(call.loopy(0)?, call.player(1)?)?),
        ..Function::PLAIN
    },
    Function {
        name: "is_numberish",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the value is a number plus an infinitesimal, which may be 0. A loopy game's \
               sides must be stoppers.",
        example: ("[is_numberish(2over), is_numberish({2|1})]", "[true, false]"),
        body: |call| Ok(call.engine.nearby_number(call.loopy(0)?)?.is_some().into()),
        ..Function::OF_VALUES
    },
    Function {
        name: "is_number_tiny",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the value is a number, or a number plus a tiny or a miny.",
        example: ("[is_number_tiny(1 + Tiny(2)), is_number_tiny(^)]", "[true, false]"),
        body: |call| call.ask_loopy(Engine::is_number_tiny),
        ..Function::OF_VALUES
    },
    Function {
        name: "is_atomic",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the value has an `atomic_weight`.",
        example: ("[is_atomic(Tiny(1)), is_atomic(1)]", "[true, false]"),
        body: |call| match call.engine.atomic_weight(call.game(0)?) {
            Err(onag::Error::Undefined(_)) => Ok(false.into()),
            weight => Ok(weight.map(|_| true)?.into()),
        },
        ..Function::OF_VALUES
    },
    Function {
        name: "is_uptimal",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the value is a number plus a nimber plus multiples of the powers of up.",
        example: ("[is_uptimal(1 + ^<2>), is_uptimal(Tiny(1))]", "[true, false]"),
        body: |call| Ok(call.engine.uptimal_text(call.game(0)?)?.is_some().into()),
        ..Function::OF_VALUES
    },
];

fn has_parity(call: &Call<'_>, parity: Parity) -> Result<Item> {
    let is_even = match &call.arguments[0] {
        g if g.is_misere() => call.engine.is_misere_even(call.misere(0)?)?,
        g if g.is_long() => call.ordinal(0)?.is_even(),
        _ => return Ok((call.engine.parity(call.game(0)?)? == Some(parity)).into()),
    };
    Ok((is_even == (parity == Parity::Even)).into())
}

fn incentives(call: &mut Call<'_>) -> Result<Item> {
    let (engine, g) = (call.engine, call.game(0)?);
    let both: Vec<Value> =
        [engine.incentives(g, Player::Left)?, engine.incentives(g, Player::Right)?].concat();
    let mut maximal = Vec::new();
    for &incentive in &both {
        let mut is_beaten = maximal.contains(&incentive);
        for &other in &both {
            is_beaten = is_beaten || engine.compare(incentive, other)? == Some(Ordering::Less);
        }
        maximal.extend((!is_beaten).then_some(incentive));
    }
    call.results(maximal)
}
