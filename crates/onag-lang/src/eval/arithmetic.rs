//! What the operators do.

use std::sync::Arc;

use onag::transfinite::LongValue;
use onag::{Engine, Position, Rational, Value};

use super::compare::holds;
use super::literal;
use crate::item::{Item, List, MAX_BITS, MAX_ITEMS};
use crate::origin::Origin;
use crate::syntax::{Binary, Unary};
use crate::theory::{self, transfinite};
use crate::{Error, Result};

/// The most components in a sum of positions.
const MAX_COMPONENTS: usize = 10_000;

/// Applies `get` to both operands, blaming the one that it fails on.
pub(crate) fn both<T>(operands: [&Item; 2], get: impl Fn(&Item) -> Result<T>) -> Result<(T, T)> {
    let operand = |index: usize| get(operands[index]).map_err(|error| error.in_operand(index));
    Ok((operand(0)?, operand(1)?))
}

pub(crate) fn unary(engine: &Engine, operator: Unary, item: &Item) -> Result<Item> {
    let result = sign(engine, operator, item).map_err(|error| error.in_operand(0))?;
    // The negative of a form has been simplified just as far as the form has.
    Ok(if operator == Unary::Negate { result.with_origin(item.origin()) } else { result })
}

fn sign(engine: &Engine, operator: Unary, item: &Item) -> Result<Item> {
    match (operator, item) {
        (Unary::Not, _) => Ok(Item::Bool(!item.boolean()?)),
        (Unary::Negate, Item::Number(x, _)) => Ok((-x).into()),
        (_, Item::Theory(value, _)) if let Some(result) = value.unary(engine, operator)? => {
            Ok(result)
        }
        (Unary::Negate, Item::Form(form)) => Ok(Item::Form(engine.form_neg(*form)?)),
        (Unary::Negate, Item::Position(position, _)) => Ok((-Position::clone(position)).into()),
        (Unary::Negate, _) => Item::of_value(engine, engine.neg(item.value(engine)?)?),
        (Unary::Switch, _) => braces(engine, std::slice::from_ref(item), None),
        (Unary::Nimber, _) => Item::of_value(engine, engine.nimber(item.integer(engine)?)?),
    }
}

/// Applies `get` to options, among which a list stands for all its items.
pub(crate) fn options<T>(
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

/// With no `right`, the braces are a switch.
pub(crate) fn braces(engine: &Engine, left: &[Item], right: Option<&[Item]>) -> Result<Item> {
    let all = left.iter().chain(right.unwrap_or_default()).flat_map(Item::spread);
    if let Some(game) = theory::ask(all, |theory| (theory.braces)(engine, left, right))? {
        return Ok(game);
    }
    let values = |items, first| options(items, first, |item| item.value(engine));
    let own = values(left, 0)?;
    let other = match right {
        Some(right) => values(right, left.len())?,
        None => own.iter().map(|&option| engine.neg(option)).collect::<Result<_, _>>()?,
    };
    Item::of_value(engine, engine.from_options(&own, &other)?)
}

/// Applies an operator to counts that fit machine words, as in most loops, unless the result doesn't.
pub(super) fn of_words(operator: Binary, a: &Item, b: &Item) -> Option<Item> {
    let (Item::Number(x, Origin::Arithmetic), Item::Number(y, Origin::Arithmetic)) = (a, b) else {
        return None;
    };
    let (x, y) = (x.to_i64()?, y.to_i64()?);
    let result = match operator {
        Binary::Add => x.checked_add(y),
        Binary::Subtract => x.checked_sub(y),
        Binary::Multiply => x.checked_mul(y),
        Binary::Remainder if y > 0 => Some(x.rem_euclid(y)),
        Binary::Compare(relation) => return Some(holds(relation, Some(x.cmp(&y))).into()),
        _ => None,
    };
    result.map(|n| Rational::from(n).into())
}

/// Returns the result of an operator, if a theory is to give it. None is asked about two rationals.
pub(super) fn in_theory(
    engine: &Engine,
    operator: Binary,
    a: &Item,
    b: &Item,
) -> Result<Option<Item>> {
    if let (Item::Number(..), Item::Number(..)) | (Item::List(_), Item::List(_)) = (a, b) {
        return Ok(None);
    }
    let result = theory::ask([a, b], |theory| (theory.binary)(engine, operator, [a, b]))?;
    result.map(check_bits).transpose()
}

fn may_be_nimber(item: &Item) -> bool {
    matches!(item, Item::Game(..)) || item.theory::<LongValue>().is_some()
}

/// Applies `/` or `%`.
pub(super) fn quotient(engine: &Engine, operator: Binary, a: &Item, b: &Item) -> Result<Item> {
    if operator == Binary::Divide
        && may_be_nimber(b)
        && let Some(result) = transfinite::nim_quotient(engine, a, b)?
    {
        return Ok(result);
    } else if let Some(result) = in_theory(engine, operator, a, b)? {
        return Ok(result);
    }
    let (x, y) = both([a, b], |item| item.number(engine))?;
    let quotient = divide(&x, &y)?;
    bounded(if operator == Binary::Remainder { x - quotient.floor() * y } else { quotient })
}

pub(super) fn norton(engine: &Engine, a: &Item, b: &Item) -> Result<Item> {
    let (g, h) = both([a, b], |item| item.value(engine))?;
    check_bits(Item::of_value(engine, engine.norton(g, h)?)?)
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

pub(super) fn power(engine: &Engine, a: &Item, b: &Item) -> Result<Item> {
    if may_be_nimber(a)
        && let Some(result) = transfinite::nim_power(engine, a, b)?
    {
        return Ok(result);
    } else if let Some(result) = in_theory(engine, Binary::Power, a, b)? {
        return Ok(result);
    } else if matches!(b, Item::Number(exponent, _) if !exponent.is_integer()) {
        return check_bits(transfinite::power(engine, [a, b])?);
    }
    let base = a.number(engine).map_err(|error| error.in_operand(0))?;
    let exponent = b.integer(engine).map_err(|error| error.in_operand(1))?;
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
    match (a, b) {
        (Item::Number(x, _), Item::Number(y, _)) => bounded(x + y),
        _ if let Some(sum) = in_theory(engine, Binary::Add, a, b)? => Ok(sum),
        (Item::Text(x), Item::Text(y)) if x.len() + y.len() <= MAX_ITEMS => {
            Ok(Item::Text(format!("{x}{y}").into()))
        }
        (Item::Text(_), Item::Text(_)) => {
            Err(Error::size(format!("joined text may have at most {MAX_ITEMS} bytes")))
        }
        (Item::List(x), Item::List(y)) => {
            List::check_size(x.len() + y.len())?;
            Item::long_list(engine, x.iter().chain(y.iter()).cloned().map(Ok))
        }
        (Item::Rules(_), _)
            if let Some(sum) = crate::functions::of_graphs(engine, None, [a, b])? =>
        {
            Ok(sum)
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

pub(super) fn multiply(engine: &Engine, a: &Item, b: &Item) -> Result<Item> {
    match (a, b) {
        (Item::Number(x, _), Item::Number(y, _)) => bounded(x * y),
        _ if let Some(product) = in_theory(engine, Binary::Multiply, a, b)? => Ok(product),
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

pub(crate) fn no_product() -> Error {
    Error::new("`*` is for numbers, nimbers and integer multiples")
        .advise("write `G.U` for the Norton product, or `conway_product(G, H)`")
}

/// Returns a range's first and last integer.
pub(super) fn range_ends(engine: &Engine, a: &Item, b: &Item) -> Result<(Rational, Rational)> {
    both([a, b], |item| item.integer(engine))
}

pub(super) fn range(engine: &Engine, a: &Item, b: &Item) -> Result<Item> {
    let (first, last) = range_ends(engine, a, b)?;
    let length = (last - &first + Rational::from(1)).max(Rational::ZERO);
    let length =
        length.to_i64().and_then(|length| usize::try_from(length).ok()).unwrap_or(usize::MAX);
    List::check_size(length)?;
    Item::long_list(engine, (0..length).map(|offset| Ok((&first + Rational::from(offset)).into())))
}
