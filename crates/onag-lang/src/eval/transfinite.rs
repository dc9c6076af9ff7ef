//! What braces and operators do beyond the short games.

use std::sync::Arc;

use onag::transfinite::{LongValue, Sequence, Surreal};
use onag::{Engine, Rational};

use super::arithmetic::{both, no_product, options};
use crate::item::Item;
use crate::syntax::Binary;
use crate::{Error, Result};

/// Returns the result if an operand is transfinite, or the short games have no such result.
pub(super) fn binary(
    engine: &Engine,
    operator: Binary,
    a: &Item,
    b: &Item,
) -> Result<Option<Item>> {
    let rationals = matches!((a, b), (Item::Number(..), Item::Number(..)));
    let is_root = operator == Binary::Power && matches!(b, Item::Number(x, _) if !x.is_integer());
    if matches!(a, Item::Term(_)) || matches!(b, Item::Term(_)) {
        return on_terms(engine, operator, [a, b]).map(Some);
    } else if !is_root
        && (rationals || !a.is_long() && !b.is_long() || !a.is_game() || !b.is_game())
    {
        return Ok(None);
    }
    let numbers = || both([a, b], |item| item.surreal(engine));
    let divide =
        |x: &Surreal, y: &Surreal| x.div(y).map_err(|error| Error::from(error).in_operand(1));
    let number = match operator {
        // A sum with a position stays a position, in which an infinite nimber is a heap.
        Binary::Add
            if let (Item::Position(..), other) | (other, Item::Position(..)) = (a, b)
                && other.infinite_heap(engine)?.is_some() =>
        {
            return Ok(None);
        }
        Binary::Add => {
            let (g, h) = both([a, b], |item| item.long(engine))?;
            return Item::of_long(engine, engine.long_add(&g, &h)?).map(Some);
        }
        Binary::Multiply => return multiply(engine, a, b).map(Some),
        Binary::Divide => numbers().and_then(|(x, y)| divide(&x, &y))?,
        Binary::Remainder => {
            let (x, y) = numbers()?;
            x.sub(&divide(&x, &y)?.floor()?.mul(&y)?)?
        }
        Binary::Power => {
            let (x, y) = numbers()?;
            x.pow(&y).map_err(|error| match y.to_rational() {
                None if !error.is_limit() => {
                    Error::from(error).advise("write `ordinal_pow(a, b)` for that")
                }
                _ => error.into(),
            })?
        }
        _ => return Ok(None),
    };
    Ok(Some(number.into()))
}

fn multiply(engine: &Engine, a: &Item, b: &Item) -> Result<Item> {
    let (g, h) = both([a, b], |item| item.long(engine))?;
    let number = |value: &LongValue| Item::of_long(engine, value.clone())?.surreal(engine);
    match (number(&g), number(&h)) {
        (Ok(x), Ok(y)) => Ok(x.mul(&y)?.into()),
        (Ok(count), _) => multiple(engine, &count, &h),
        (_, Ok(count)) => multiple(engine, &count, &g),
        _ => match (engine.long_as_nimber(&g)?, engine.long_as_nimber(&h)?) {
            (Some(a), Some(b)) => {
                Item::of_long(engine, engine.long_nimber(&engine.ordinal_nim_mul(&a, &b)?)?)
            }
            _ => Err(no_product()),
        },
    }
}

fn multiple(engine: &Engine, count: &Surreal, value: &LongValue) -> Result<Item> {
    let n = count.to_rational().filter(Rational::is_integer).ok_or_else(no_product)?;
    let short = engine.conway_product(engine.number(&n)?, value.short())?;
    let mut sum = engine.long_value(value.number().mul(count)?, short)?;
    if n.checked_div(&2.into()).is_some_and(|half| !half.is_integer()) {
        sum = engine.long_add(&sum, &engine.long_nimber(value.nimber())?)?;
    }
    Item::of_long(engine, sum)
}

fn on_terms(engine: &Engine, operator: Binary, operands: [&Item; 2]) -> Result<Item> {
    let operation = match operator {
        Binary::Add => Sequence::add,
        Binary::Multiply => Sequence::mul,
        Binary::Divide => Sequence::div,
        Binary::Power => Sequence::pow,
        _ => return Err(only_arithmetic()),
    };
    let (x, y) = both(operands, |item| match item {
        Item::Term(sequence) => Ok(Sequence::clone(sequence)),
        _ => Ok(item.surreal(engine)?.into()),
    })?;
    Ok(Item::Term(Arc::new(operation(&x, &y)?)))
}

/// Anything else could treat some terms unlike the rest, and then no limit would be proved.
pub(crate) fn only_arithmetic() -> Error {
    Error::new(
        "the variable of an endless sequence can only be used with `+`, `-`, `*`, `/` and `^`",
    )
}

/// Returns the number between the options, if any of them is not a short game.
pub(super) fn braces(engine: &Engine, left: &[Item], right: &[Item]) -> Result<Option<Item>> {
    let is_long = |item: &Item| Ok(item.is_long() || matches!(item, Item::Sequence(_)));
    if !options(left, 0, is_long)?.contains(&true) && !options(right, 0, is_long)?.contains(&true) {
        return Ok(None);
    }
    let sequence = |item: &Item| match item {
        Item::Sequence(sequence) => Ok(Sequence::clone(sequence)),
        _ => item.surreal(engine).map(Sequence::from).map_err(|error| {
            error.advise("beside an option that is not a short game, all must be numbers")
        }),
    };
    let (left, right) = (options(left, 0, sequence)?, options(right, left.len(), sequence)?);
    Ok(Some(Surreal::from_options(&left, &right)?.into()))
}
