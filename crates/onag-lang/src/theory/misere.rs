//! Misère values: their brackets, their sums, and what else may stand for one.

use std::cmp::Ordering;
use std::sync::Arc;

use onag::misere::MisereValue;
use onag::{Engine, Form, Nim, Position, Rational};
use onag_formats::saved::{File, Saved};

use super::{MAX_INVARIANT, Theory};
use crate::eval::both;
use crate::item::Item;
use crate::render::Renderer;
use crate::syntax::Binary;
use crate::{Error, Result, saved, tex};

/// The most copies in a multiple.
const MAX_COPIES: u64 = 10_000;

impl Theory for MisereValue {
    fn kind(&self) -> &'static str {
        "misere value"
    }

    fn described(&self) -> String {
        "a misère value".into()
    }

    fn text(&self, renderer: Renderer<'_>) -> Result<String> {
        match renderer.engine.misere_text(*self, renderer.limit) {
            Err(onag::Error::TextLimit(_)) => {
                let day = renderer.engine.rank(&self.form())?;
                renderer.summary(&format!("a misère value born on day {day}"))
            }
            text => Ok(text?),
        }
    }

    fn tex(&self, text: &str) -> Option<String> {
        Some(tex::game(text))
    }

    fn invariant(&self, engine: &Engine) -> Result<String> {
        self.text(Renderer { engine, limit: MAX_INVARIANT })
    }

    fn imported(&self, from: &Engine, to: &Engine) -> Result<Item> {
        Ok(Item::of_theory(to.import_misere(from, *self)?))
    }

    fn as_form(&self) -> Option<Form> {
        Some(self.form())
    }

    fn binary(engine: &Engine, operator: Binary, [a, b]: [&Item; 2]) -> Result<Option<Item>> {
        Ok(Some(Item::of_theory(match (operator, a, b) {
            (Binary::Add, ..) => {
                let (g, h) = operands(engine, a, b)?;
                engine.misere_add(g, h)?
            }
            (Binary::Subtract, ..) => {
                let (g, h) = operands(engine, a, b)?;
                difference(engine, g, h)?
            }
            (Binary::Multiply, Item::Number(n, _), g)
            | (Binary::Multiply, g, Item::Number(n, _)) => multiple(engine, n, g.misere(engine)?)?,
            _ => return Ok(None),
        })))
    }

    fn compare(_: &Engine, _: [&Item; 2]) -> Result<Option<Ordering>> {
        Err(Error::new("misère values have no order"))
    }

    fn save(engine: &Engine, games: &Item) -> Result<Option<String>> {
        let value = |game: &Item| {
            let error = || game.expected("a misère value").advise("a file holds one kind of game");
            game.theory::<Self>().copied().ok_or_else(error)
        };
        saved::write_as(engine, games, value).map(Some)
    }

    fn load(engine: &Engine, file: &File) -> Result<Option<Item>> {
        let read = || saved::read_as(engine, file, |value: Self| Ok(Item::of_theory(value)));
        (file.kind() == Self::KIND).then(read).transpose()
    }
}

impl Item {
    pub(crate) fn is_misere(&self) -> bool {
        MisereValue::claims(self)
    }

    /// Returns the game to play under the misère rule. A normal-play value is none: `*2 + *2` is 0
    /// by the time that it gets here, and misère play tells the two apart.
    pub(crate) fn misere_position(&self, engine: &Engine) -> Result<Arc<Position>> {
        match self {
            _ if let Some(value) = self.theory::<MisereValue>() => {
                Ok(Arc::new(value.form().into()))
            }
            _ if let Some(value) = self.universe_value() => {
                Ok(Arc::new(engine.universe_form(value)?.into()))
            }
            Item::Form(_) => self.position(engine),
            Item::Position(position, _) if !position.holds_value() => Ok(position.clone()),
            Item::Theory(..) if self.is_loopy() => {
                Err(Error::new("misère play is only for games that must end"))
            }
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
            _ if let Some(&value) = self.theory() => Ok(value),
            _ if self.universe_value().is_some() => Err(self.expected("an impartial game")),
            _ => Ok(engine.misere_value(&*self.misere_position(engine)?)?),
        }
    }
}

/// Evaluates `*[…]`, or if it is not `outer`, brackets inside it.
pub(crate) fn brackets(engine: &Engine, items: &[Item], outer: bool) -> Result<Item> {
    let value = |(index, item)| option(engine, item).map_err(|error| error.in_operand(index));
    let options = items.iter().enumerate().map(value).collect::<Result<Vec<_>>>()?;
    Ok(Item::of_theory(match options[..] {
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
        _ if item.is_short_value() || item.is_long() => {
            Err(Error::new("a misère value can't be added to a normal-play one")
                .advise("in misère play, a Nim heap is written `*[2]`"))
        }
        _ => item.misere(engine),
    })
}

pub(crate) fn difference(engine: &Engine, g: MisereValue, h: MisereValue) -> Result<MisereValue> {
    let none = || Error::new("no misère value added to the second of these gives the first");
    engine.misere_sub(g, h)?.ok_or_else(none)
}

/// Returns the sum of `n` copies.
fn multiple(engine: &Engine, n: &Rational, value: MisereValue) -> Result<MisereValue> {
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
    Ok(sum?)
}
