//! Numbers.

use super::{Function, Gives};
use crate::compile::{Compiled, integers};
use crate::item::Item;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "abs",
        parameters: &["x"],
        gives: Gives::Number,
        help: "The absolute value of a number.",
        example: ("abs(-5/8)", "5/8"),
        body: |call| call.surreal(0).map(|x| (-&x).max(x).into()),
        compiled: Compiled::Primitive(integers::abs),
        ..Function::PLAIN
    },
    Function {
        name: "floor",
        parameters: &["x"],
        gives: Gives::Number,
        help: "The greatest integer that is not above a number. For an infinite number, it is \
               the greatest omnific integer.",
        example: ("floor(-5/8)", "-1"),
        body: |call| Ok(call.surreal(0)?.floor()?.into()),
        overloads: &[(Item::is_term, |call| call.arguments[0].rounded_term(false))],
        compiled: Compiled::Rounded { is_up: false },
        ..Function::PLAIN
    },
    Function {
        name: "ceil",
        aliases: &["Ceiling"],
        parameters: &["x"],
        gives: Gives::Number,
        help: "The least integer that is not below a number.",
        example: ("ceil(5/8)", "1"),
        body: |call| Ok((-&(-&call.surreal(0)?).floor()?).into()),
        overloads: &[(Item::is_term, |call| call.arguments[0].rounded_term(true))],
        compiled: Compiled::Rounded { is_up: true },
        ..Function::PLAIN
    },
    Function {
        name: "numerator",
        parameters: &["x"],
        gives: Gives::Integer,
        help: "The numerator of a number in lowest terms.",
        example: ("numerator(-0.75)", "-3"),
        body: |call| Ok(call.number(0)?.numerator().into()),
        ..Function::PLAIN
    },
    Function {
        name: "denominator",
        parameters: &["x"],
        gives: Gives::Integer,
        help: "The denominator of a number in lowest terms.",
        example: ("denominator(-0.75)", "4"),
        body: |call| Ok(call.number(0)?.denominator().into()),
        ..Function::PLAIN
    },
];
