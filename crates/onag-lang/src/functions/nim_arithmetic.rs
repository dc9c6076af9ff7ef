//! The nim field.

use onag::Rational;

use super::impartial_games::whole;
use super::{Call, Function, Gives};
use crate::Result;
use crate::compile::{Compiled, integers};
use crate::item::Item;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "nim_add",
        aliases: &["NimSum"],
        parameters: &["a", "b"],
        gives: Gives::Number,
        help: "The nim sum of two ordinals, which adds in binary without carrying.",
        example: ("[nim_add(5, 9), nim_add(omega*3 + 5, omega + 6)]", "[12, omega*2+3]"),
        body: |call| match has_surreal(call) {
            true => Ok(call.ordinal(0)?.nim_add(&call.ordinal(1)?)?.into()),
            false => Ok(call.engine.nim_add(operand(call, 0)?, operand(call, 1)?)?.into()),
        },
        compiled: Compiled::Primitive(integers::nim_add),
        ..Function::PLAIN
    },
    Function {
        name: "nim_mul",
        aliases: &["NimProduct"],
        parameters: &["a", "b"],
        gives: Gives::Number,
        help: "The nim product of two ordinals below `omega^omega^omega`. With `nim_add` it makes \
               them a field, and the whole numbers too.",
        example: ("[nim_mul(5, 9), nim_mul(omega, omega^2)]", "[6, 2]"),
        body: |call| match has_surreal(call) {
            true => Ok(call.engine.ordinal_nim_mul(&call.ordinal(0)?, &call.ordinal(1)?)?.into()),
            false => Ok(call.engine.nim_mul(operand(call, 0)?, operand(call, 1)?)?.into()),
        },
        ..Function::PLAIN
    },
    Function {
        name: "nim_inv",
        aliases: &["NimInverse"],
        parameters: &["a"],
        gives: Gives::Number,
        help: "The ordinal whose nim product with `a` is 1. The inverse of a nimber is `1 / *a`.",
        example: ("[nim_inv(4), nim_inv(omega)]", "[15, omega^2*3]"),
        body: |call| {
            call.get(0, |_| match has_surreal(call) {
                true => Ok(call.engine.ordinal_nim_inv(&call.ordinal(0)?)?.into()),
                false => Ok(call.engine.nim_inv(operand(call, 0)?)?.into()),
            })
        },
        ..Function::PLAIN
    },
    Function {
        name: "nim_div",
        parameters: &["a", "b"],
        gives: Gives::Number,
        help: "The ordinal whose nim product with `b` is `a`.",
        example: ("nim_div(11, 3)", "13"),
        body: |call| {
            let inverse =
                call.get(1, |b| Ok(call.engine.ordinal_nim_inv(&b.ordinal(call.engine)?)?))?;
            Ok(call.engine.ordinal_nim_mul(&call.ordinal(0)?, &inverse)?.into())
        },
        ..Function::PLAIN
    },
    Function {
        name: "nim_sqrt",
        parameters: &["a"],
        gives: Gives::Number,
        help: "The one ordinal whose nim square is `a`.",
        example: ("[nim_sqrt(16), nim_sqrt(omega)]", "[30, omega^2*2]"),
        body: |call| match has_surreal(call) {
            true => Ok(call.engine.ordinal_nim_sqrt(&call.ordinal(0)?)?.into()),
            false => Ok(call.engine.nim_sqrt(operand(call, 0)?)?.into()),
        },
        ..Function::PLAIN
    },
    Function {
        name: "nim_pow",
        parameters: &["a", "n"],
        gives: Gives::Number,
        help: "The nim product of `n` copies of `a`. For a negative `n`, of its inverse.",
        example: ("[nim_pow(9, -2), nim_pow(2, 10^100), nim_pow(omega^omega, 5)]", "[5, 2, 4]"),
        body: |call| {
            let n = || call.get(1, |n| n.integer(call.engine));
            match has_surreal(call) {
                true => Ok(call.engine.ordinal_nim_pow(&call.ordinal(0)?, n()?)?.into()),
                false => Ok(call.engine.nim_pow(operand(call, 0)?, n()?)?.into()),
            }
        },
        ..Function::PLAIN
    },
    Function {
        name: "nim_roots",
        parameters: &["coefficients"],
        gives: Gives::List(&Gives::Number),
        help: "The roots, in the nim field, of the polynomial with these ordinals as coefficients, the \
               constant first. They are in rising order, each as often as it is a root.",
        example: ("nim_roots([0, 0, 2, 0, 0, 1])", "[0, 0, omega, omega*2, omega*3]"),
        body: |call| {
            call.get(0, |list| {
                let coefficients = list.items()?.iter().enumerate().map(|(index, item)| {
                    item.ordinal(call.engine).map_err(|error| error.in_item(index))
                });
                let roots =
                    call.engine.ordinal_nim_roots(&coefficients.collect::<Result<Vec<_>>>()?)?;
                Item::list(roots.into_iter().map(|root| Ok(root.into())))
            })
        },
        ..Function::PLAIN
    },
    Function {
        name: "lenstra_constant",
        parameters: &["p"],
        gives: Gives::Number,
        help: "The `p`th nim power of `omega^omega^k`, where `p` is odd prime number `k`, counted \
               from 0. These constants fix the nim product.",
        example: ("[lenstra_constant(p) for p in [3, 5, 7, 11]]", "[2, 4, omega+1, omega^omega+1]"),
        body: |call| call.get(0, |_| Ok(call.engine.lenstra_constant(call.count(0)?)?.into())),
        ..Function::PLAIN
    },
];

/// Whole numbers alone take a shorter way.
fn has_surreal(call: &Call<'_>) -> bool {
    call.arguments.iter().any(Item::is_surreal)
}

fn operand(call: &Call<'_>, index: usize) -> Result<Rational> {
    call.get(index, |item| whole(call.engine, item, 0))
}
