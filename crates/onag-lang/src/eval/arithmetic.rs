//! What the operators do.

use std::sync::Arc;

use onag::{Engine, Position, Rational, Value};

use super::compare::relate;
use super::{literal, loopy, misere, transfinite};
use crate::item::{Item, List, MAX_BITS, MAX_ITEMS};
use crate::origin::Origin;
use crate::syntax::{Binary, Unary};
use crate::{Error, Result};

/// The most components in a sum of positions.
const MAX_COMPONENTS: usize = 10_000;

/// Applies `get` to both operands, blaming the one that it fails on.
pub(super) fn both<T>(operands: [&Item; 2], get: impl Fn(&Item) -> Result<T>) -> Result<(T, T)> {
    let operand = |index: usize| get(operands[index]).map_err(|error| error.in_operand(index));
    Ok((operand(0)?, operand(1)?))
}

pub(crate) fn unary(engine: &Engine, operator: Unary, item: &Item) -> Result<Item> {
    match (operator, item) {
        (Unary::Not, _) => Ok(Item::Bool(!item.boolean()?)),
        (Unary::Negate, Item::Number(x, _)) => Ok((-x).into()),
        (Unary::Negate, Item::Surreal(x)) => Ok(Item::Surreal(-x)),
        (Unary::Negate, Item::Long(value, _)) => Item::of_long(engine, engine.long_neg(value)?),
        (Unary::Negate, Item::Loopy(value)) => Ok(Item::Loopy(engine.loopy_neg(*value)?)),
        (Unary::Negate, Item::Term(term)) => Ok(Item::Term(Arc::new(-&**term))),
        (Unary::Negate, Item::Form(form)) => Ok(Item::Form(engine.form_neg(*form)?)),
        (Unary::Negate, Item::Position(position, _)) => Ok((-Position::clone(position)).into()),
        (Unary::Negate, _) => Item::of_value(engine, engine.neg(item.value(engine)?)?),
        (Unary::Switch, _) => switch(engine, std::slice::from_ref(item)),
        (Unary::Nimber, _) => nimber(engine, item),
    }
    // The negative of a form has been simplified just as far as the form has.
    .map(
        |result| if operator == Unary::Negate { result.with_origin(item.origin()) } else { result },
    )
    .map_err(|error| error.in_operand(0))
}

pub(crate) fn nimber(engine: &Engine, n: &Item) -> Result<Item> {
    match n {
        Item::Surreal(_) => Item::of_long(engine, engine.long_nimber(&n.ordinal(engine)?)?),
        _ => Item::of_value(engine, engine.nimber(n.integer(engine)?)?),
    }
}

/// Applies `get` to options, among which a list stands for all its items.
pub(super) fn options<T>(
    items: &[Item],
    first_operand: usize,
    get: impl Fn(&Item) -> Result<T>,
) -> Result<Vec<T>> {
    let mut values = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        for option in item.spread() {
            values.push(get(option).map_err(|error| error.in_operand(first_operand + index))?);
        }
    }
    Ok(values)
}

pub(super) fn braces(engine: &Engine, left: &[Item], right: &[Item]) -> Result<Item> {
    if loopy::any(left) || loopy::any(right) {
        return loopy::braces(engine, left, right);
    } else if let Some(number) = transfinite::braces(engine, left, right)? {
        return Ok(number);
    }
    let value = |item: &Item| item.value(engine);
    let (left, right) = (options(left, 0, value)?, options(right, left.len(), value)?);
    Item::of_value(engine, engine.from_options(&left, &right)?)
}

pub(super) fn switch(engine: &Engine, items: &[Item]) -> Result<Item> {
    if loopy::any(items) {
        return loopy::switch(engine, items);
    }
    let left = options(items, 0, |item| item.value(engine))?;
    let right = left.iter().map(|&option| engine.neg(option)).collect::<Result<Vec<_>, _>>()?;
    Item::of_value(engine, engine.from_options(&left, &right)?)
}

pub(super) fn binary(engine: &Engine, operator: Binary, a: &Item, b: &Item) -> Result<Item> {
    let numbers = || both([a, b], |item| item.number(engine));
    if let Binary::Multiply | Binary::Divide | Binary::Remainder | Binary::Power = operator
        && let Some(result) = transfinite::binary(engine, operator, a, b)?
    {
        return check_bits(result);
    }
    match operator {
        Binary::Add | Binary::Subtract | Binary::AddSwitch | Binary::Ordinal => {
            unreachable!("these depend on how they are read")
        }
        Binary::Attach => Ok(add(engine, a, b)?.with_origin(Origin::Game)),
        Binary::Multiply => multiply(engine, a, b),
        Binary::Divide => numbers().and_then(|(x, y)| bounded(divide(&x, &y)?)),
        Binary::Remainder => numbers().and_then(|(x, y)| bounded(&x - divide(&x, &y)?.floor() * y)),
        Binary::Power => power(
            both([a, a], |a| a.number(engine))?.0,
            b.integer(engine).map_err(|error| error.in_operand(1))?,
        ),
        Binary::Norton => {
            let (g, h) = both([a, b], |item| item.value(engine))?;
            check_bits(Item::of_value(engine, engine.norton(g, h)?)?)
        }
        Binary::Sides => loopy::binary(engine, Engine::loopy_from_sides, [a, b]),
        Binary::Range => range(engine, a, b),
        Binary::Compare(relation) => relate(engine, relation, a, b).map(Item::Bool),
    }
}

pub(crate) fn too_many_bits() -> Error {
    Error::size(format!("this number would pass the limit of {MAX_BITS} bits"))
}

fn bounded(number: Rational) -> Result<Item> {
    if number.bits() <= MAX_BITS { Ok(number.into()) } else { Err(too_many_bits()) }
}

/// Refuses a number that has outgrown the limit, so that repeated squaring ends.
pub(crate) fn check_bits(item: Item) -> Result<Item> {
    match item {
        Item::Number(number, _) if number.bits() > MAX_BITS => Err(too_many_bits()),
        _ => Ok(item),
    }
}

pub(crate) fn divide(x: &Rational, y: &Rational) -> Result<Rational> {
    x.checked_div(y).ok_or_else(|| Error::new("division by zero").in_operand(1))
}

fn power(base: Rational, exponent: Rational) -> Result<Item> {
    // The powers of -1, 0 and 1 depend only on the exponent's sign and parity.
    let count = exponent.abs();
    let two = Rational::from(2);
    let count = if base.bits() <= 1 && count > two {
        &count - divide(&count, &two)?.floor() * &two + two
    } else {
        count
    };
    let count = count.to_i64().and_then(|count| u32::try_from(count).ok());
    let count = count
        .filter(|&count| base.bits().saturating_sub(1).saturating_mul(count as usize) <= MAX_BITS);
    let power = base.pow(count.ok_or_else(too_many_bits)?);
    bounded(if exponent < Rational::ZERO { divide(&1.into(), &power)? } else { power })
}

fn check_components(count: usize) -> Result<()> {
    let error = || {
        Error::size(format!("a sum may have at most {MAX_COMPONENTS} positions"))
            .advise("add their values instead")
    };
    (count <= MAX_COMPONENTS).then_some(()).ok_or_else(error)
}

pub(crate) fn add(engine: &Engine, a: &Item, b: &Item) -> Result<Item> {
    if ![a, b].iter().any(|item| matches!(item, Item::Loopy(_)))
        && let Some(sum) = transfinite::binary(engine, Binary::Add, a, b)?
    {
        return Ok(sum);
    }
    match (a, b) {
        (Item::Number(x, _), Item::Number(y, _)) => bounded(x + y),
        (Item::Misere(_), _) | (_, Item::Misere(_)) => misere::add(engine, a, b),
        (Item::Loopy(_), _) | (_, Item::Loopy(_)) => {
            loopy::binary(engine, Engine::loopy_add, [a, b])
        }
        (Item::Text(x), Item::Text(y)) if x.len() + y.len() <= MAX_ITEMS => {
            Ok(Item::Text(format!("{x}{y}").into()))
        }
        (Item::Text(_), Item::Text(_)) => {
            Err(Error::size(format!("joined text may have at most {MAX_ITEMS} bytes")))
        }
        (Item::List(x), Item::List(y)) => {
            List::check_size(x.len() + y.len())?;
            gather(engine, x.iter().chain(y.iter()).cloned())
        }
        (Item::Position(..), _) | (_, Item::Position(..)) => {
            let (p, q) = both([a, b], |item| item.position(engine))?;
            check_components(p.components().len() + q.components().len())?;
            Ok(Item::Position(Arc::new(Arc::unwrap_or_clone(p) + &*q), Origin::of_position([a, b])))
        }
        (Item::Text(_) | Item::List(_), _) => Err(b.expected(&a.described()).in_operand(1)),
        (Item::Form(_), _) | (_, Item::Form(_)) => literal::add(engine, a, b),
        _ => {
            let (g, h) = both([a, b], |item| item.value(engine))?;
            Item::of_value(engine, engine.add(g, h)?)
        }
    }
}

fn multiply(engine: &Engine, a: &Item, b: &Item) -> Result<Item> {
    match (a, b) {
        (Item::Number(x, _), Item::Number(y, _)) => bounded(x * y),
        (Item::Number(n, _), Item::Loopy(g)) | (Item::Loopy(g), Item::Number(n, _))
            if n.is_integer() =>
        {
            loopy::multiple(engine, n, *g)
        }
        (Item::Number(n, _), Item::Position(position, _))
        | (Item::Position(position, _), Item::Number(n, _))
            if n.is_integer() && *n != Rational::ZERO =>
        {
            let copies =
                n.abs().to_i64().and_then(|n| usize::try_from(n).ok()).unwrap_or(usize::MAX);
            check_components(copies.saturating_mul(position.components().len()))?;
            let sum = (0..copies).fold(Position::default(), |sum, _| sum + &**position);
            let sum = if *n < Rational::ZERO { -sum } else { sum };
            Ok(Item::Position(Arc::new(sum), Origin::of_position([a, b])))
        }
        (Item::Number(n, _), Item::Misere(g)) | (Item::Misere(g), Item::Number(n, _)) => {
            misere::multiple(engine, n, *g)
        }
        _ if a.is_form() || b.is_form() => literal::multiply(engine, a, b),
        _ => match both([a, b], |item| item.value(engine))? {
            (g, h) if have_product(engine, g, h)? => {
                check_bits(Item::of_value(engine, engine.conway_product(g, h)?)?)
            }
            _ => Err(no_product()),
        },
    }
}

/// Returns whether the product of two values is free of their forms, which is what `*` is for.
pub(super) fn have_product(engine: &Engine, g: Value, h: Value) -> Result<bool> {
    let numbers = [engine.as_number(g)?, engine.as_number(h)?];
    let nimbers = [engine.as_nimber(g)?, engine.as_nimber(h)?];
    Ok(numbers.iter().flatten().any(Rational::is_integer)
        || [numbers, nimbers].iter().any(|pair| pair.iter().all(Option::is_some)))
}

pub(super) fn no_product() -> Error {
    Error::new("`*` is for numbers, nimbers and integer multiples")
        .advise("write `G.U` for the Norton product, or `conway_product(G, H)`")
}

/// Returns a range's first and last integer.
pub(super) fn range_ends(engine: &Engine, a: &Item, b: &Item) -> Result<(Rational, Rational)> {
    both([a, b], |item| item.integer(engine))
}

fn range(engine: &Engine, a: &Item, b: &Item) -> Result<Item> {
    let (first, last) = range_ends(engine, a, b)?;
    let length = (last - &first + Rational::from(1)).max(Rational::ZERO);
    let length =
        length.to_i64().and_then(|length| usize::try_from(length).ok()).unwrap_or(usize::MAX);
    List::check_size(length)?;
    gather(engine, (0..length).map(|offset| (&first + Rational::from(offset)).into()))
}

/// Makes a list that may be long, heeding the limits on the way.
fn gather(engine: &Engine, items: impl Iterator<Item = Item>) -> Result<Item> {
    Item::list(items.enumerate().map(|(index, item)| {
        if index % 256 == 255 || item.is_large() {
            engine.check_limits()?;
        }
        Ok(item)
    }))
}

pub(super) fn index(engine: &Engine, list: &Item, index: &Item) -> Result<Item> {
    let items = list.items().map_err(|error| error.in_operand(0))?;
    let place = index.integer(engine).map_err(|error| error.in_operand(1))?;
    let item = place.to_i64().and_then(|place| items.get(usize::try_from(place).ok()?));
    let error = || Error::new(format!("there is no such item in a list of length {}", items.len()));
    item.cloned().ok_or_else(|| error().advise("lists count from 0").in_operand(1))
}
