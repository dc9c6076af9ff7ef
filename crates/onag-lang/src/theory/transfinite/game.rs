//! Braces whose options are not short, such as `{omega|0}`. As an item, such a game is no number plus
//! a short game.

use std::cmp::Ordering;

use onag::transfinite::SurrealGame;
use onag::{Engine, Rational};

use super::{nimbers, surreal};
use crate::Result;
use crate::eval::{both, no_product, options};
use crate::item::Item;
use crate::render::Renderer;
use crate::syntax::{Binary, Unary};
use crate::theory::{Key, Theory};

impl Theory for SurrealGame {
    fn kind(&self) -> &'static str {
        "long game"
    }

    fn is_game(&self) -> bool {
        true
    }

    fn text(&self, renderer: Renderer<'_>) -> Result<String> {
        match renderer.engine.surreal_game_text(self, renderer.limit) {
            Err(onag::Error::TextLimit(_)) => renderer.summary(&self.described()),
            text => renderer.within(text?, self.kind()),
        }
    }

    fn has_spellings(&self, _: &Engine) -> Result<bool> {
        Ok(true)
    }

    fn key(&self, _: &Engine) -> Result<Key> {
        Ok(Key::None)
    }

    fn imported(&self, from: &Engine, to: &Engine) -> Result<Item> {
        Ok(Item::of_theory(to.import_surreal_game(from, self)?))
    }

    fn has_origin(&self) -> bool {
        true
    }

    fn unary(&self, engine: &Engine, operator: Unary) -> Result<Option<Item>> {
        let negative = || Item::of_surreal_game(engine, engine.surreal_game_neg(self)?);
        (operator == Unary::Negate).then(negative).transpose()
    }

    fn binary(engine: &Engine, operator: Binary, [a, b]: [&Item; 2]) -> Result<Option<Item>> {
        let game = match (operator, a, b) {
            _ if !a.is_game() || !b.is_game() => return Ok(None),
            (Binary::Add, ..) => {
                let (g, h) = both([a, b], |item| item.surreal_game(engine))?;
                engine.surreal_game_add(&g, &h)?
            }
            (Binary::Multiply, Item::Number(n, _), g)
            | (Binary::Multiply, g, Item::Number(n, _))
                if n.is_integer() =>
            {
                multiple(engine, n, g.surreal_game(engine)?)?
            }
            (Binary::Multiply, ..) => return Err(no_product()),
            _ => return Ok(None),
        };
        Item::of_surreal_game(engine, game).map(Some)
    }

    fn braces(engine: &Engine, left: &[Item], right: Option<&[Item]>) -> Result<Option<Item>> {
        braces(engine, left, right).map(Some)
    }

    fn compare(engine: &Engine, operands: [&Item; 2]) -> Result<Option<Ordering>> {
        let (g, h) = both(operands, |item| item.surreal_game(engine))?;
        Ok(engine.surreal_game_compare(&g, &h)?)
    }
}

fn multiple(engine: &Engine, count: &Rational, g: SurrealGame) -> Result<SurrealGame> {
    let mut power = if *count < Rational::ZERO { engine.surreal_game_neg(&g)? } else { g };
    let (mut sum, mut rest) = (Item::from(0).surreal_game(engine)?, count.abs());
    while rest != Rational::ZERO {
        engine.check_limits()?;
        let half = rest.halved(1);
        if !half.is_integer() {
            sum = engine.surreal_game_add(&sum, &power)?;
        }
        rest = half.floor();
        if rest != Rational::ZERO {
            power = engine.surreal_game_add(&power, &power)?;
        }
    }
    Ok(sum)
}

/// Returns the game with some options that are not short. With no `right`, the braces are a switch.
pub(super) fn braces(engine: &Engine, left: &[Item], right: Option<&[Item]>) -> Result<Item> {
    let mut all = left.iter().chain(right.unwrap_or_default()).flat_map(Item::spread);
    if let Some((nimber, _)) = nimbers::mex(engine, left, right)? {
        return Ok(nimber);
    } else if all.any(Item::is_endless) {
        return surreal::between(engine, left, right);
    }
    let games = |items, first| options(items, first, |item| item.surreal_game(engine));
    let own = games(left, 0)?;
    let other = match right {
        Some(right) => games(right, left.len())?,
        None => own.iter().map(|g| engine.surreal_game_neg(g)).collect::<Result<_, _>>()?,
    };
    Item::of_surreal_game(engine, engine.surreal_game_from_options(&own, &other)?)
}

impl Item {
    pub(crate) fn of_surreal_game(engine: &Engine, g: SurrealGame) -> Result<Item> {
        match g.as_long() {
            Some(value) => Item::of_long(engine, value.clone()),
            None => Ok(Item::of_theory(g)),
        }
    }

    pub(crate) fn is_surreal_game(&self) -> bool {
        self.theory::<SurrealGame>().is_some()
    }

    /// Returns any game that must end, and has no infinite nimber in it.
    pub(crate) fn surreal_game(&self, engine: &Engine) -> Result<SurrealGame> {
        match self.theory::<SurrealGame>() {
            Some(g) => Ok(g.clone()),
            None => Ok(engine.surreal_game(self.long(engine)?)?),
        }
    }
}
