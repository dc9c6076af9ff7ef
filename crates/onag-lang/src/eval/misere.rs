//! Misère values: their brackets, their sums, and what else may stand for one.

use std::sync::Arc;

use onag::misere::MisereValue;
use onag::{Engine, Nim, Position, Rational};

use super::arithmetic::both;
use crate::item::Item;
use crate::{Error, Result};

/// The most copies in a multiple.
const MAX_COPIES: u64 = 10_000;

impl Item {
    /// Returns the game to play under the misère rule. A normal-play value is none: `*2 + *2` is 0
    /// by the time that it gets here, and misère play tells the two apart.
    pub(crate) fn misere_position(&self, engine: &Engine) -> Result<Arc<Position>> {
        match self {
            Item::Misere(value) => Ok(Arc::new(value.form().into())),
            Item::Form(_) => self.position(engine),
            Item::Position(position, _) if !position.holds_value() => Ok(position.clone()),
            Item::Loopy(_) => Err(Error::new("misère play is only for games that must end")),
            _ if self.is_game() => {
                Err(Error::new("a normal-play value has lost moves that matter in misère play")
                    .advise(
                        "write `*[2]` for a Nim heap, or `form(G)` for a game as it is written",
                    ))
            }
            _ => Err(self.expected("a position, a form or a misère value")),
        }
    }

    pub(crate) fn misere(&self, engine: &Engine) -> Result<MisereValue> {
        match self {
            Item::Misere(value) => Ok(*value),
            _ => Ok(engine.misere_value(&*self.misere_position(engine)?)?),
        }
    }
}

/// Evaluates `*[…]`, or if it is not `outer`, brackets inside it.
pub(super) fn brackets(engine: &Engine, items: &[Item], outer: bool) -> Result<Item> {
    let value = |(index, item)| option(engine, item).map_err(|error| error.in_operand(index));
    let options = items.iter().enumerate().map(value).collect::<Result<Vec<_>>>()?;
    Ok(Item::Misere(match options[..] {
        [only] if outer => only,
        _ => engine.misere_from_options(&options)?,
    }))
}

fn option(engine: &Engine, item: &Item) -> Result<MisereValue> {
    engine.check_limits()?;
    match item {
        Item::Number(size, _) => {
            let size = whole(size).ok_or_else(|| item.expected("the size of a Nim heap"))?;
            Ok(engine.misere_value(&Nim::new([size]))?)
        }
        Item::List(items) => {
            let options = items.iter().map(|item| option(engine, item));
            Ok(engine.misere_from_options(&options.collect::<Result<Vec<_>>>()?)?)
        }
        _ => item.misere(engine),
    }
}

/// Returns a whole number, as the largest `u64` if it is larger.
fn whole(n: &Rational) -> Option<u64> {
    (n.is_integer() && *n >= Rational::ZERO).then(|| n.to_u64().unwrap_or(u64::MAX))
}

/// Returns two items, of which at least one is a misère value, as such values.
fn operands(engine: &Engine, a: &Item, b: &Item) -> Result<(MisereValue, MisereValue)> {
    both([a, b], |item| match item {
        Item::Number(..) | Item::Game(..) | Item::Surreal(_) | Item::Long(..) => {
            Err(Error::new("a misère value can't be added to a normal-play one")
                .advise("in misère play, a Nim heap is written `*[2]`"))
        }
        _ => item.misere(engine),
    })
}

pub(super) fn add(engine: &Engine, a: &Item, b: &Item) -> Result<Item> {
    let (g, h) = operands(engine, a, b)?;
    Ok(Item::Misere(engine.misere_add(g, h)?))
}

pub(super) fn subtract(engine: &Engine, a: &Item, b: &Item) -> Result<Item> {
    let (g, h) = operands(engine, a, b)?;
    let error = || Error::new("no misère value added to the second of these gives the first");
    engine.misere_sub(g, h)?.map(Item::Misere).ok_or_else(error)
}

/// Returns the sum of `n` copies.
pub(super) fn multiple(engine: &Engine, n: &Rational, value: MisereValue) -> Result<Item> {
    let refusal =
        || Error::new("a misère value can only be multiplied by a whole number, 0 or more");
    let count = whole(n).ok_or_else(refusal)?;
    let zero = engine.misere_from_options(&[])?;
    // These two are the only values whose multiples repeat.
    let count = match engine.as_misere_heap(value)? {
        Some(0 | 1) => u64::from(n.checked_div(&2.into()).is_some_and(|half| !half.is_integer())),
        _ if count > MAX_COPIES => {
            return Err(Error::size(format!(
                "a misère value may be taken at most {MAX_COPIES} times"
            )));
        }
        _ => count,
    };
    let sum = (0..count).try_fold(zero, |sum, _| {
        engine.check_limits()?;
        engine.misere_add(sum, value)
    });
    Ok(Item::Misere(sum?))
}
