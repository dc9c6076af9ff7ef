//! Surreal numbers and ordinals. One that is rational is an [`Item::Number`] instead.

use onag::Engine;
use onag::transfinite::{Ordinal, Sequence, Surreal};

use crate::eval::{both, options};
use crate::item::Item;
use crate::render::Renderer;
use crate::syntax::{Binary, Unary};
use crate::theory::{Constant, Theory};
use crate::{Error, Result, tex};

impl Theory for Surreal {
    fn kind(&self) -> &'static str {
        "surreal number"
    }

    fn is_game(&self) -> bool {
        true
    }

    fn text(&self, renderer: Renderer<'_>) -> Result<String> {
        renderer.within(self.to_string(), self.kind())
    }

    fn tex(&self, text: &str) -> Option<String> {
        Some(tex::number(text))
    }

    fn has_spellings(&self, _: &Engine) -> Result<bool> {
        Ok(true)
    }

    fn invariant(&self, _: &Engine) -> Result<String> {
        Ok(self.to_ordinal().map(|x| x.to_string()).unwrap_or_default())
    }

    fn has_handles(&self) -> bool {
        false
    }

    fn imported(&self, _: &Engine, _: &Engine) -> Result<Item> {
        Ok(Item::of_theory(self.clone()))
    }

    fn unary(&self, engine: &Engine, operator: Unary) -> Result<Option<Item>> {
        Ok(match operator {
            Unary::Negate => Some(Item::of_theory(-self)),
            Unary::Nimber => {
                let size = Item::of_theory(self.clone()).ordinal(engine)?;
                Some(Item::of_nimber(engine, &size)?)
            }
            _ => None,
        })
    }

    fn constants() -> &'static [Constant] {
        &[
            ("omega", |_| omega_power(1)),
            ("ω", |_| omega_power(1)),
            ("epsilon", |_| omega_power(-1)),
            ("ε", |_| omega_power(-1)),
            ("ϵ", |_| omega_power(-1)),
            // It is remote for every short game at once.
            ("⊛", |engine| Item::of_nimber(engine, &Ordinal::omega())),
        ]
    }

    /// A rational such as 1/3 is no short game either.
    fn claims(item: &Item) -> bool {
        item.is_long()
    }

    /// Sums and products are those of [long games](super::long).
    fn binary(engine: &Engine, operator: Binary, operands: [&Item; 2]) -> Result<Option<Item>> {
        let numbers = || both(operands, |item| item.surreal(engine));
        let divide =
            |x: &Surreal, y: &Surreal| x.div(y).map_err(|error| Error::from(error).in_operand(1));
        Ok(Some(match operator {
            _ if !operands.iter().all(|item| item.is_game()) => return Ok(None),
            Binary::Divide => numbers().and_then(|(x, y)| divide(&x, &y))?.into(),
            Binary::Remainder => {
                let (x, y) = numbers()?;
                x.sub(&divide(&x, &y)?.floor()?.mul(&y)?)?.into()
            }
            Binary::Power => power(engine, operands)?,
            _ => return Ok(None),
        }))
    }
}

fn omega_power(exponent: i32) -> Result<Item> {
    Ok(Surreal::from(exponent).omega_power()?.into())
}

/// Returns a power of numbers, which may be a root.
pub(crate) fn power(engine: &Engine, operands: [&Item; 2]) -> Result<Item> {
    let (x, y) = both(operands, |item| item.surreal(engine))?;
    x.pow(&y).map(Item::from).map_err(|error| match y.to_rational() {
        None if !error.is_limit() => {
            Error::from(error).advise("write `ordinal_pow(a, b)` for that")
        }
        _ => error.into(),
    })
}

/// Returns the simplest number between options of which some are endless. With no `right`, the braces
/// are a switch.
pub(super) fn between(engine: &Engine, left: &[Item], right: Option<&[Item]>) -> Result<Item> {
    let sequence = |item: &Item| match item.theory::<Sequence>() {
        Some(sequence) => Ok(sequence.clone()),
        None => item
            .surreal(engine)
            .map(Sequence::from)
            .map_err(|error| error.advise("beside endless options, all must be numbers")),
    };
    let own = options(left, 0, sequence)?;
    let other = match right {
        Some(right) => options(right, left.len(), sequence)?,
        None => own.iter().map(|terms| -terms).collect(),
    };
    Ok(Surreal::from_options(&own, &other)?.into())
}

impl Item {
    /// Returns whether this is a number, but no rational.
    pub(crate) fn is_surreal(&self) -> bool {
        self.theory::<Surreal>().is_some()
    }

    pub(crate) fn surreal(&self, engine: &Engine) -> Result<Surreal> {
        match self.evaluated(engine)? {
            Item::Number(x, _) => Ok(x.into()),
            other => other.theory().cloned().ok_or_else(|| other.expected("a number")),
        }
    }

    pub(crate) fn ordinal(&self, engine: &Engine) -> Result<Ordinal> {
        let item = self.evaluated(engine)?;
        let ordinal = item.surreal(engine).ok().and_then(|x| x.to_ordinal());
        ordinal.ok_or_else(|| item.expected("an ordinal, such as 0, 7 or `omega + 1`"))
    }
}

impl From<Surreal> for Item {
    fn from(number: Surreal) -> Item {
        number.to_rational().map_or_else(|| Item::of_theory(number), Item::from)
    }
}

impl From<Ordinal> for Item {
    fn from(ordinal: Ordinal) -> Item {
        ordinal.as_surreal().clone().into()
    }
}
