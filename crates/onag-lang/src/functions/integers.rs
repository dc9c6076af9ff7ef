//! Divisors, partitions and binary digits.

use onag::Rational;

use super::impartial_games::whole;
use super::{Call, Function, Gives};
use crate::compile::{Compiled, Operation, integers};
use crate::counting::{self, MAX_FACTORED};
use crate::item::{Item, List, MAX_ITEMS};
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "gcd",
        parameters: &["a", "b"],
        gives: Gives::Integer,
        help: "The greatest common divisor of two integers, which is never negative.",
        example: ("gcd(12, 18)", "6"),
        body: |call| Ok(call.integer(0)?.gcd(&call.integer(1)?).into()),
        compiled: Compiled::Primitive(integers::gcd),
        ..Function::PLAIN
    },
    Function {
        name: "divisors",
        parameters: &["n"],
        gives: Gives::List(&Gives::Integer),
        help: "The positive divisors of an integer from 1 to 10^12, in rising order.",
        example: ("divisors(12)", "[1, 2, 3, 4, 6, 12]"),
        body: |call| {
            let n = call.integer(0)?.to_u64().filter(|n| (1..=MAX_FACTORED).contains(n));
            let error = || call.arguments[0].expected("an integer from 1 to 10^12").in_operand(0);
            call.engine.check_limits()?;
            list(counting::divisors(n.ok_or_else(error)?))
        },
        compiled: Compiled::Primitive(integers::divisors),
        ..Function::PLAIN
    },
    Function {
        name: "partitions",
        parameters: &["n"],
        gives: Gives::List(&Gives::List(&Gives::Integer)),
        help: "The ways to write a whole number as a sum of positive integers, each in falling \
               order. Of a misère value, its `misere_partitions`.",
        example: ("partitions(3)", "[[3], [2, 1], [1, 1, 1]]"),
        body: partitions,
        overloads: &[(Item::is_misere, super::misere_algebra::partitions)],
        compiled: Compiled::Primitive(integers::partitions),
        ..Function::PLAIN
    },
    Function {
        name: "bit_and",
        parameters: &["a", "b"],
        gives: Gives::Integer,
        help: "The integer whose binary digits are 1 where those of both are. A negative integer \
               starts with endless 1s.",
        example: ("bit_and(12, 10)", "8"),
        body: |call| bitwise(call, |a, b| a & b),
        compiled: Compiled::Operation(Operation::And),
        ..Function::PLAIN
    },
    Function {
        name: "bit_or",
        parameters: &["a", "b"],
        gives: Gives::Integer,
        help: "The integer whose binary digits are 1 where those of either are.",
        example: ("bit_or(12, 10)", "14"),
        body: |call| bitwise(call, |a, b| a | b),
        compiled: Compiled::Operation(Operation::Or),
        ..Function::PLAIN
    },
    Function {
        name: "bit_xor",
        parameters: &["a", "b"],
        gives: Gives::Integer,
        help: "The integer whose binary digits are 1 where those of two integers differ.",
        example: ("bit_xor(12, 10)", "6"),
        body: |call| bitwise(call, |a, b| a ^ b),
        compiled: Compiled::Operation(Operation::Xor),
        ..Function::PLAIN
    },
    Function {
        name: "bits",
        parameters: &["n"],
        gives: Gives::List(&Gives::Integer),
        help: "The places of the 1s among a whole number's binary digits, from the lowest. The \
               place `k` is worth `2^k`.",
        example: ("bits(13)", "[0, 2, 3]"),
        body: |call| {
            call.count(0)?;
            let bytes = bytes(call, 0)?;
            let is_set = |place: &usize| bytes[place / 8] >> (place % 8) & 1 == 1;
            let places = (0..8 * bytes.len()).filter(is_set);
            Item::long_list(call.engine, places.map(|place| Ok(place.into())))
        },
        compiled: Compiled::Primitive(integers::bits),
        ..Function::PLAIN
    },
    Function {
        name: "isqrt",
        parameters: &["n"],
        gives: Gives::Integer,
        help: "The greatest integer whose square is at most a whole number.",
        example: ("isqrt(99)", "9"),
        body: |call| Ok(call.get(0, |n| whole(call.engine, n, 0))?.isqrt().into()),
        ..Function::PLAIN
    },
    Function {
        name: "floor_log2",
        aliases: &["Lb"],
        parameters: &["n"],
        gives: Gives::Integer,
        help: "The greatest `k` for which `2^k` is at most a positive integer.",
        example: ("floor_log2(1000)", "9"),
        body: |call| Ok((call.get(0, |n| whole(call.engine, n, 1))?.bits() - 1).into()),
        ..Function::PLAIN
    },
    Function {
        name: "is_two_power",
        parameters: &["n"],
        gives: Gives::Truth,
        help: "Whether an integer is `2^k` for a whole number `k`.",
        example: ("is_two_power(64)", "true"),
        body: |call| Ok((call.integer(0)? > Rational::ZERO && ones(call)? == 1).into()),
        ..Function::PLAIN
    },
    Function {
        name: "is_evil",
        parameters: &["n"],
        gives: Gives::Truth,
        help: "Whether a whole number has an even count of 1s among its binary digits.",
        example: ("is_evil(9)", "true"),
        body: |call| Ok((ones(call)? % 2 == 0).into()),
        ..Function::PLAIN
    },
    Function {
        name: "is_odious",
        parameters: &["n"],
        gives: Gives::Truth,
        help: "Whether a whole number has an odd count of 1s among its binary digits.",
        example: ("is_odious(7)", "true"),
        body: |call| Ok((ones(call)? % 2 == 1).into()),
        ..Function::PLAIN
    },
];

fn ones(call: &Call<'_>) -> Result<u64> {
    call.get(0, |n| whole(call.engine, n, 0))?;
    Ok(bytes(call, 0)?.iter().map(|byte| u64::from(byte.count_ones())).sum())
}

/// Newton's method, from above.
fn list(integers: Vec<u64>) -> Result<Item> {
    Item::list(integers.into_iter().map(|n| Ok(Rational::from(n).into())))
}

fn partitions(call: &mut Call<'_>) -> Result<Item> {
    let (n, mut total) = (call.count(0)?, 0);
    let all = || counting::partitions(n.min(MAX_ITEMS) as u64);
    // Counting is far cheaper than making the items.
    all().try_for_each(|parts| {
        total += 1 + parts.len();
        List::check_size(total).map_err(|error: Error| error.in_operand(0))
    })?;
    Item::long_list(call.engine, all().map(list))
}

/// Returns an argument in two's complement, least byte first.
fn bytes(call: &Call<'_>, index: usize) -> Result<Vec<u8>> {
    Ok(call.integer(index)?.to_le_bytes().unwrap_or_default())
}

fn bitwise(call: &Call<'_>, combine: fn(u8, u8) -> u8) -> Result<Item> {
    let (a, b) = (bytes(call, 0)?, bytes(call, 1)?);
    let byte = |bytes: &[u8], place: usize| {
        let sign = bytes.last().map_or(0, |&top| (top.cast_signed() >> 7).cast_unsigned());
        bytes.get(place).copied().unwrap_or(sign)
    };
    let places = 0..=a.len().max(b.len());
    let bytes: Vec<u8> = places.map(|place| combine(byte(&a, place), byte(&b, place))).collect();
    Ok(Rational::from_le_bytes(&bytes).into())
}
