//! Long games: a surreal number plus a short game plus a nimber. As an item, one is neither a number
//! nor a short game.

use std::cmp::Ordering;

use onag::transfinite::{LongValue, Ordinal, Surreal};
use onag::{Engine, Player, Position, Rational};

use crate::Result;
use crate::eval::{add, both, no_product};
use crate::item::{Item, List};
use crate::render::Renderer;
use crate::syntax::{Binary, Unary};
use crate::theory::{Key, Theory};

impl Theory for LongValue {
    fn kind(&self) -> &'static str {
        "long game"
    }

    fn is_game(&self) -> bool {
        true
    }

    fn text(&self, renderer: Renderer<'_>) -> Result<String> {
        match renderer.engine.long_text(self, renderer.limit) {
            Err(onag::Error::TextLimit(_)) => renderer.summary(&self.described()),
            text => renderer.within(text?, self.kind()),
        }
    }

    fn has_spellings(&self, _: &Engine) -> Result<bool> {
        Ok(true)
    }

    /// A dyadic can move between the number and the short game.
    fn key(&self, engine: &Engine) -> Result<Key> {
        let stop = engine.stop(self.short(), Player::Left)?;
        let short = engine.sub(self.short(), engine.number(stop.clone())?)?;
        let number = add(engine, &self.number().clone().into(), &stop.into())?;
        let parts = [Item::of_value(engine, short)?, number, self.nimber().clone().into()];
        Ok(Key::Other(Item::Table(List::new(parts.into())?)))
    }

    fn invariant(&self, _: &Engine) -> Result<String> {
        Ok(self.nimber().to_string())
    }

    fn imported(&self, from: &Engine, to: &Engine) -> Result<Item> {
        Ok(Item::of_theory(to.import_long(from, self)?))
    }

    fn has_origin(&self) -> bool {
        true
    }

    /// An infinite nimber is a heap of Nim.
    fn position(&self, engine: &Engine) -> Result<Option<Position>> {
        Ok(engine.long_as_nimber(self)?.map(|size| Position::ordinal_nim([size])).transpose()?)
    }

    fn unary(&self, engine: &Engine, operator: Unary) -> Result<Option<Item>> {
        let negative = || Item::of_long(engine, engine.long_neg(self)?);
        (operator == Unary::Negate).then(negative).transpose()
    }

    fn claims(item: &Item) -> bool {
        item.is_long() || matches!(item, Item::Position(position, _) if position.is_transfinite())
    }

    fn binary(engine: &Engine, operator: Binary, [a, b]: [&Item; 2]) -> Result<Option<Item>> {
        match (operator, a, b) {
            _ if !a.is_long() && !b.is_long() || !a.is_game() || !b.is_game() => Ok(None),
            // A sum with a position stays a position, in which an infinite nimber is a heap.
            (Binary::Add, Item::Position(..), other) | (Binary::Add, other, Item::Position(..))
                if other.component(engine)?.is_some() =>
            {
                Ok(None)
            }
            (Binary::Add, ..) => {
                let (g, h) = both([a, b], |item| item.long(engine))?;
                Item::of_long(engine, engine.long_add(&g, &h)?).map(Some)
            }
            (Binary::Multiply, ..) => multiply(engine, a, b).map(Some),
            _ => Ok(None),
        }
    }

    fn braces(engine: &Engine, left: &[Item], right: Option<&[Item]>) -> Result<Option<Item>> {
        super::game::braces(engine, left, right).map(Some)
    }

    fn compare(engine: &Engine, [a, b]: [&Item; 2]) -> Result<Option<Ordering>> {
        Ok(engine.long_compare(&a.long(engine)?, &b.long(engine)?)?)
    }
}

fn multiply(engine: &Engine, a: &Item, b: &Item) -> Result<Item> {
    let (g, h) = both([a, b], |item| item.long(engine))?;
    let number = |value: &LongValue| Item::of_long(engine, value.clone())?.surreal(engine);
    match (number(&g), number(&h)) {
        (Ok(x), Ok(y)) => Ok(x.mul(&y)?.into()),
        (Ok(count), _) => multiple(engine, &count, &h),
        (_, Ok(count)) => multiple(engine, &count, &g),
        _ => match (engine.long_as_nimber(&g)?, engine.long_as_nimber(&h)?) {
            (Some(a), Some(b)) => Item::of_nimber(engine, &engine.ordinal_nim_mul(&a, &b)?),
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

impl Item {
    pub(crate) fn of_long(engine: &Engine, value: LongValue) -> Result<Item> {
        match (*value.number() == Surreal::ZERO, value.short() == engine.zero()) {
            (true, _) if *value.nimber() == Ordinal::ZERO => Item::of_value(engine, value.short()),
            (_, true) if *value.nimber() == Ordinal::ZERO => Ok(value.number().clone().into()),
            _ => Ok(Item::of_theory(value)),
        }
    }

    /// Returns whether this is a game that must end, but not a short one.
    pub(crate) fn is_long(&self) -> bool {
        match self {
            Item::Number(x, _) => !x.is_dyadic(),
            _ => self.is_surreal() || self.theory::<LongValue>().is_some(),
        }
    }

    /// Returns the value of any game that must end.
    pub(crate) fn long(&self, engine: &Engine) -> Result<LongValue> {
        Ok(match self {
            _ if let Some(value) = self.theory::<LongValue>() => value.clone(),
            Item::Position(position, _) if position.is_transfinite() => {
                engine.position_long_value(position)?
            }
            _ if self.is_long() => engine.long_value(self.surreal(engine)?, engine.zero())?,
            _ => engine.long_value(Surreal::ZERO, self.value(engine)?)?,
        })
    }
}
