//! Values within a universe, and what else may stand for one.

use std::cmp::Ordering;

use onag::Engine;
use onag::universe::{Universe, UniverseValue};

use onag_formats::saved::{File, read_universe, write_universe};

use super::{MAX_INVARIANT, Theory, multiple};
use crate::eval::both;
use crate::item::Item;
use crate::render::Renderer;
use crate::syntax::{Binary, Unary};
use crate::{Error, Result, saved};

impl Theory for UniverseValue {
    fn kind(&self) -> &'static str {
        match self.universe() {
            Universe::Misere => "misere universe value",
            Universe::Dicot => "dicot universe value",
            Universe::DeadEnding => "dead-ending universe value",
            _ => "guaranteed universe value",
        }
    }

    fn advice(&self) -> Option<&'static str> {
        Some(
            "`simplest_form(G, universe)` gives any game's value there, and `form(…)` or \
             `scoring(…)` a value's simplest form",
        )
    }

    fn described(&self) -> String {
        format!("a value of the {} universe", self.universe())
    }

    fn text(&self, renderer: Renderer<'_>) -> Result<String> {
        let (engine, limit) = (renderer.engine, renderer.limit);
        let text = match self.as_scoring_form() {
            Some(form) => engine.scoring_position_text(&form.into(), limit),
            None => engine.form_text(engine.universe_form(*self)?, limit),
        };
        match text {
            Err(onag::Error::TextLimit(_)) => {
                let day = engine.universe_birthday(*self)?;
                renderer.summary(&format!("{} born on day {day}", self.described()))
            }
            text => Ok(format!("simplest_form({}, \"{}\")", text?, self.universe())),
        }
    }

    fn invariant(&self, engine: &Engine) -> Result<String> {
        self.text(Renderer { engine, limit: MAX_INVARIANT })
    }

    fn imported(&self, from: &Engine, to: &Engine) -> Result<Item> {
        Ok(Item::of_theory(to.import_universe_value(from, *self)?))
    }

    fn unary(&self, engine: &Engine, sign: Unary) -> Result<Option<Item>> {
        let conjugate = || Ok(Item::of_theory(engine.universe_conjugate(*self)?));
        (sign == Unary::Negate).then(conjugate).transpose()
    }

    fn binary(engine: &Engine, operator: Binary, items: [&Item; 2]) -> Result<Option<Item>> {
        if operator != Binary::Add {
            return multiple::<Self>(engine, operator, items);
        }
        let (g, h) = operands(items)?;
        Ok(Some(Item::of_theory(engine.universe_add(g, h)?)))
    }

    fn compare(engine: &Engine, items: [&Item; 2]) -> Result<Option<Ordering>> {
        let (g, h) = operands(items)?;
        Ok(engine.universe_compare(g, h)?)
    }

    fn save(engine: &Engine, games: &Item) -> Result<Option<String>> {
        let own = games.spread().iter().find(|it| Self::claims(it)).expect("the theory claims one");
        let values = saved::games(games, |game| Ok(operands([own, game])?.1))?;
        write_universe(engine, operands([own, own])?.0.universe(), &values).map(Some)
    }

    fn load(engine: &Engine, file: &File) -> Result<Option<Item>> {
        let items = |values| saved::items(values, |value| Ok(Item::of_theory(value)));
        read_universe(engine, file)?.map(items).transpose()
    }
}

/// Returns two values of one universe. No other game stands for one, since it may have been simplified.
fn operands(items: [&Item; 2]) -> Result<(UniverseValue, UniverseValue)> {
    let own = items.into_iter().find_map(Item::universe_value).expect("the theory claims one");
    both(items, |item| {
        let value = item.universe_value().filter(|value| value.universe() == own.universe());
        value.ok_or_else(|| {
            own.advice().into_iter().fold(item.expected(&own.described()), Error::advise)
        })
    })
}

impl Item {
    pub(crate) fn universe_value(&self) -> Option<UniverseValue> {
        self.theory().copied()
    }

    /// Returns the value of a game as it is written. That of another universe has lost too much.
    pub(crate) fn in_universe(&self, engine: &Engine, universe: Universe) -> Result<UniverseValue> {
        match self.universe_value() {
            Some(value) if value.universe() == universe => Ok(value),
            Some(_) => Err(self.expected(&format!("a game of the {universe} universe"))),
            None if universe.is_scoring() => {
                Ok(engine.guaranteed_value(engine.scoring_form(&self.scoring()?)?)?)
            }
            None => Ok(engine.universe_value(&*self.as_written(engine)?, universe)?),
        }
    }
}
