//! Scoring games.

use std::cmp::Ordering;

use onag::Engine;
use onag::scoring::{ScoringForm, ScoringPosition};
use onag::universe::Universe;
use onag_formats::saved::{File, Saved};

use super::{Key, Theory, multiple};
use crate::eval::both;
use crate::item::Item;
use crate::render::Renderer;
use crate::syntax::{Binary, Unary};
use crate::{Error, Result, saved};

impl Theory for ScoringPosition {
    fn kind(&self) -> &'static str {
        "scoring game"
    }

    fn advice(&self) -> Option<&'static str> {
        Some(
            "`left_score`, `right_score` and `scoring_moves` take a scoring game, and `outcome` one that declares a winner",
        )
    }

    fn text(&self, renderer: Renderer<'_>) -> Result<String> {
        match renderer.engine.scoring_position_text(self, renderer.limit) {
            Err(onag::Error::TextLimit(_)) => renderer.summary("a scoring game"),
            text => renderer.within(text?, self.kind()),
        }
    }

    fn key(&self, _: &Engine) -> Result<Key> {
        Ok(Key::None)
    }

    fn imported(&self, from: &Engine, to: &Engine) -> Result<Item> {
        Ok(Item::of_theory(to.import_scoring_position(from, self)?))
    }

    fn unary(&self, engine: &Engine, sign: Unary) -> Result<Option<Item>> {
        (sign == Unary::Negate).then(|| Ok(Item::of_theory(engine.scoring_neg(self)?))).transpose()
    }

    fn binary(engine: &Engine, operator: Binary, operands: [&Item; 2]) -> Result<Option<Item>> {
        if operator != Binary::Add {
            return multiple::<Self>(engine, operator, operands);
        }
        let (g, h) = both(operands, |item| item.scoring())?;
        Ok(Some(Item::of_theory(engine.scoring_sum(&g, &h)?)))
    }

    fn compare(engine: &Engine, operands: [&Item; 2]) -> Result<Option<Ordering>> {
        let (g, h) = both(operands, |item| item.in_universe(engine, Universe::Guaranteed))?;
        Ok(engine.universe_compare(g, h)?)
    }

    fn save(engine: &Engine, games: &Item) -> Result<Option<String>> {
        saved::write_as(engine, games, |game| Ok(engine.scoring_form(&game.scoring()?)?)).map(Some)
    }

    fn load(engine: &Engine, file: &File) -> Result<Option<Item>> {
        let item = |form: ScoringForm| Ok(Item::of_theory(ScoringPosition::from(form)));
        (file.kind() == ScoringForm::KIND).then(|| saved::read_as(engine, file, item)).transpose()
    }
}

impl Item {
    pub(crate) fn as_scoring(&self) -> Option<ScoringPosition> {
        let simplest = || self.universe_value()?.as_scoring_form().map(ScoringPosition::from);
        self.theory().cloned().or_else(simplest)
    }

    pub(crate) fn is_scoring(&self) -> bool {
        self.as_scoring().is_some()
    }

    pub(crate) fn declares_winner(&self) -> bool {
        self.theory().is_some_and(ScoringPosition::declares_winner)
    }

    /// A number is none: the integer 1 is a free move, and not a point.
    pub(crate) fn scoring(&self) -> Result<ScoringPosition> {
        self.as_scoring().ok_or_else(|| match self {
            Item::Number(x, _) => Error::new("a number is a normal-play game, and not a score")
                .advise(format!("write `scoring({x})` for so many points")),
            _ => self.expected("a scoring game"),
        })
    }
}
