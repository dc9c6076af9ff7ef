//! Items as surreal numbers, ordinals, and values that need not be short.

use std::sync::Arc;

use onag::transfinite::{LongValue, Ordinal, Surreal};
use onag::{Engine, Position};

use crate::Result;
use crate::item::Item;
use crate::origin::Origin;

impl Item {
    pub(crate) fn of_long(engine: &Engine, value: LongValue) -> Result<Item> {
        match (*value.number() == Surreal::ZERO, value.short() == engine.zero()) {
            (true, _) if *value.nimber() == Ordinal::ZERO => Item::of_value(engine, value.short()),
            (_, true) if *value.nimber() == Ordinal::ZERO => Ok(value.number().clone().into()),
            _ => Ok(Item::Long(Arc::new(value), Origin::Game)),
        }
    }

    /// Returns whether this is a game, but not a short one.
    pub(crate) fn is_long(&self) -> bool {
        match self {
            Item::Number(x, _) => !x.is_dyadic(),
            _ => matches!(self, Item::Surreal(_) | Item::Long(..)),
        }
    }

    pub(crate) fn is_transfinite_position(&self) -> bool {
        matches!(self, Item::Position(position, _) if position.is_transfinite())
    }

    /// Returns an infinite nimber as a heap of Nim.
    pub(crate) fn infinite_heap(&self, engine: &Engine) -> Result<Option<Position>> {
        let Item::Long(value, _) = self else { return Ok(None) };
        Ok(engine.long_as_nimber(value)?.map(|size| Position::ordinal_nim([size])).transpose()?)
    }

    /// Returns the value of any game.
    pub(crate) fn long(&self, engine: &Engine) -> Result<LongValue> {
        Ok(match self {
            Item::Long(value, _) => LongValue::clone(value),
            Item::Position(position, _) if position.is_transfinite() => {
                engine.position_long_value(position)?
            }
            _ if self.is_long() => engine.long_value(self.surreal(engine)?, engine.zero())?,
            _ => engine.long_value(Surreal::ZERO, self.value(engine)?)?,
        })
    }

    pub(crate) fn surreal(&self, engine: &Engine) -> Result<Surreal> {
        match self.evaluated(engine)? {
            Item::Number(x, _) => Ok(x.into()),
            Item::Surreal(x) => Ok(x),
            other => Err(other.expected("a number")),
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
        number.to_rational().map_or(Item::Surreal(number), Item::from)
    }
}

impl From<Ordinal> for Item {
    fn from(ordinal: Ordinal) -> Item {
        ordinal.as_surreal().clone().into()
    }
}
