//! What braces and operators do to literal forms, in which nothing is simplified.

use onag::{Engine, Form, Rational};

use super::arithmetic::{self, both, no_product, options};
use crate::item::Item;
use crate::{Error, Result};

/// Returns an item with each game in it as a form.
pub(crate) fn to_forms(engine: &Engine, item: &Item) -> Result<Item> {
    match item {
        Item::List(items) => Item::list(items.iter().map(|item| {
            engine.check_limits()?;
            to_forms(engine, item)
        })),
        _ => Ok(Item::Form(item.form(engine)?)),
    }
}

/// With no `right`, the braces are a switch.
pub(super) fn braces(engine: &Engine, left: &[Item], right: Option<&[Item]>) -> Result<Form> {
    let form = |item: &Item| match item.is_endless() {
        true => Err(Error::new("endless options have a value, but no literal form")),
        false => item.form(engine),
    };
    let forms = |items, first| options(items, first, form);
    let own = forms(left, 0)?;
    let other = match right {
        Some(right) => forms(right, left.len())?,
        None => own.iter().map(|&form| engine.form_neg(form)).collect::<Result<_, _>>()?,
    };
    Ok(engine.form_from_options(&own, &other)?)
}

/// Applies an operation to the forms of two games.
pub(crate) fn combine(
    engine: &Engine,
    operation: fn(&Engine, Form, Form) -> onag::Result<Form>,
    operands: [&Item; 2],
) -> Result<Form> {
    let (f, g) = both(operands, |item| item.form(engine))?;
    Ok(operation(engine, f, g)?)
}

/// Returns a result, which a user sees as a form if an operand was one.
fn result(form: Form, operands: [&Item; 2]) -> Item {
    if operands.iter().any(|item| item.is_form()) { Item::Form(form) } else { Item::written(form) }
}

pub(super) fn add(engine: &Engine, a: &Item, b: &Item) -> Result<Item> {
    Ok(result(combine(engine, Engine::form_add, [a, b])?, [a, b]))
}

pub(super) fn integers_or_forms() -> Error {
    Error::new("in a form, a sum of integers such as `n - 1` can be read in two ways")
        .advise("write `value(n - 1)` for the integer, or `form(n) - 1` for the sum of forms")
}

/// `n * F` is the literal sum of `n` copies, and a product of numbers or of nimbers is Conway's.
/// An integer times a number could be either, unless it is a numeral times what is a form already.
pub(super) fn multiply(engine: &Engine, a: &Item, b: &Item) -> Result<Item> {
    let (f, g) = both([a, b], |item| item.form(engine))?;
    let (x, y) = (engine.value(&f)?, engine.value(&g)?);
    let integer = |form: Form, value| -> Result<Option<Rational>> {
        let n = engine.as_number(value)?.filter(Rational::is_integer);
        Ok(if n.is_some() && engine.form(&value)? == form { n } else { None })
    };
    let (m, n) = (integer(f, x)?, integer(g, y)?);
    let is_multiple =
        |count: &Item, form: &Item| matches!(count, Item::Number(..)) && form.is_form();
    // Both readings agree if a factor is -1, 0 or 1.
    if (m.is_some() || n.is_some())
        && [&m, &n].into_iter().flatten().all(|n| n.bits() > 1)
        && engine.as_number(x)?.is_some()
        && engine.as_number(y)?.is_some()
        && !is_multiple(a, b)
        && !is_multiple(b, a)
    {
        let error = Error::new("in a form, an integer times a number can be read in two ways");
        return Err(error.advise(
            "write `n * form(x)` for the sum of n copies, or `conway_product(n, x)` for the product",
        ));
    }
    let product = match (m, n) {
        (Some(m), Some(n)) => engine.form(&engine.number(m * n)?)?,
        (Some(n), None) => copies(engine, &n, g)?,
        (None, Some(n)) => copies(engine, &n, f)?,
        _ if arithmetic::have_product(engine, x, y)? => engine.form_product(f, g)?,
        _ => return Err(no_product()),
    };
    Ok(result(product, [a, b]))
}

fn copies(engine: &Engine, n: &Rational, form: Form) -> Result<Form> {
    let unit = if *n < Rational::ZERO { engine.form_neg(form)? } else { form };
    (0..n.abs().to_u64().unwrap_or(u64::MAX)).try_fold(engine.form(&engine.zero())?, |sum, _| {
        engine.check_limits()?;
        Ok(engine.form_add(sum, unit)?)
    })
}
