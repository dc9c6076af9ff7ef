//! The handle to a value of a universe, and what can be done with it.

use std::cmp::Ordering;

use super::Universe;
use crate::base::Work;
use crate::form::Tree;
use crate::scoring::{ScoringForm, ScoringTree, Side};
use crate::short::{Step, Worker};
use crate::{Engine, Error, Form, OrderTable, Player, Rational, Result};

/// A game in its simplest form within a [`Universe`]. Two of one engine are `==` exactly when they
/// are of one universe, and equal in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UniverseValue {
    form: ScoringForm,
    universe: Universe,
}

impl UniverseValue {
    /// Returns its universe.
    pub fn universe(self) -> Universe {
        self.universe
    }

    /// Returns its simplest form, if it is a scoring game.
    pub fn as_scoring_form(self) -> Option<ScoringForm> {
        self.universe.is_scoring().then_some(self.form)
    }
}

impl Worker<'_> {
    /// Returns a form as the one whose atoms are all 0.
    pub(crate) fn with_atoms(&mut self, tree: Tree) -> Work<ScoringTree> {
        let (forms, store) = (self.engine.forms(), self.engine.scoring_store());
        self.fold(
            tree,
            |_, tree| forms.expand(tree).map(Step::Options),
            |_, _, sides| Ok(store.intern(sides.map(|side| Side::new(side, || Rational::ZERO)))),
        )
    }
}

impl Engine {
    pub(crate) fn universe_handle(&self, tree: ScoringTree, universe: Universe) -> UniverseValue {
        UniverseValue { form: self.scoring_handle(tree), universe }
    }

    /// Returns the universe of some values, and their trees.
    fn members(&self, values: &[UniverseValue]) -> Result<(Universe, Vec<ScoringTree>)> {
        let universe = values.first().map_or(Universe::Misere, |value| value.universe);
        let tree = |value: &UniverseValue| match value.universe {
            own if own == universe => self.scoring_tree(value.form),
            own => Err(Error::Undefined(format!(
                "a value of the {universe} universe can't be used with one of the {own} universe"
            ))),
        };
        Ok((universe, values.iter().map(tree).collect::<Result<_>>()?))
    }

    /// Returns the value of the game that is over.
    pub fn universe_zero(&self, universe: Universe) -> UniverseValue {
        self.universe_handle(ScoringTree::ZERO, universe)
    }

    /// Returns the value of a scoring game, which must be guaranteed.
    pub fn guaranteed_value(&self, form: ScoringForm) -> Result<UniverseValue> {
        let (tree, universe) = (self.scoring_tree(form)?, Universe::Guaranteed);
        if !self.is_guaranteed(form)? {
            return Err(universe.stranger());
        }
        Ok(self.universe_handle(universe.simplest(&mut self.worker(), tree)?, universe))
    }

    /// Returns whether a scoring game is in the [guaranteed](Universe::Guaranteed) universe.
    pub fn is_guaranteed(&self, form: ScoringForm) -> Result<bool> {
        Ok(Universe::Guaranteed.holds(self, self.scoring_tree(form)?))
    }

    /// Returns the simplest form of a misère value.
    pub fn universe_form(&self, value: UniverseValue) -> Result<Form> {
        if value.universe.is_scoring() {
            return Err(Error::Undefined("a scoring game has no form without its scores".into()));
        }
        let (store, forms) = (self.scoring_store(), self.forms());
        let expand = |_: &mut _, tree| Ok(Step::Options(store.expand(tree)));
        let root = self.scoring_tree(value.form)?;
        Ok(self.form_handle(self.worker().fold(root, expand, |_, _, sides| forms.intern(sides))?))
    }

    /// Returns how `g` compares with `h`, or `None` if neither is at least the other.
    pub fn universe_compare(&self, g: UniverseValue, h: UniverseValue) -> Result<Option<Ordering>> {
        let ((universe, trees), worker) = (self.members(&[g, h])?, &mut self.worker());
        Ok(match [trees[0], trees[1]] {
            [g, h] if g == h => Some(Ordering::Equal),
            [g, h] if universe.at_least(worker, [g, h])? => Some(Ordering::Greater),
            [g, h] => universe.at_least(worker, [h, g])?.then_some(Ordering::Less),
        })
    }

    /// Compares each of up to 32,768 values of one universe with each other one.
    pub fn universe_order_table(&self, values: &[UniverseValue]) -> Result<OrderTable> {
        OrderTable::check_len(values.len())?;
        let (universe, trees) = self.members(values)?;
        universe.order_table(&mut self.worker(), &trees)
    }

    /// Returns the sum.
    pub fn universe_add(&self, g: UniverseValue, h: UniverseValue) -> Result<UniverseValue> {
        let (universe, trees) = self.members(&[g, h])?;
        Ok(self.universe_handle(universe.sum(&mut self.worker(), [trees[0], trees[1]])?, universe))
    }

    /// Returns the value with the players exchanged.
    pub fn universe_conjugate(&self, value: UniverseValue) -> Result<UniverseValue> {
        Ok(UniverseValue { form: self.scoring_conjugate(value.form)?, ..value })
    }

    /// Returns whether some member added to the value gives 0. In each of these universes, only the
    /// conjugate can.
    pub fn is_invertible(&self, value: UniverseValue) -> Result<bool> {
        let sum = self.universe_add(value, self.universe_conjugate(value)?)?;
        Ok(self.scoring_tree(sum.form)? == ScoringTree::ZERO)
    }

    /// Returns a member `X` and a first player with whom Left does worse in `g + X` than in `h + X`,
    /// or `None` if `g >= h`. It is the first that serves of those born by day 2, if any does.
    pub fn distinguishing_game(
        &self,
        g: UniverseValue,
        h: UniverseValue,
    ) -> Result<Option<(UniverseValue, Player)>> {
        let ((universe, trees), worker) = (self.members(&[g, h])?, &mut self.worker());
        let pair = [trees[0], trees[1]];
        if universe.at_least(worker, pair)? {
            return Ok(None);
        }
        let small = if universe.is_scoring() {
            vec![ScoringTree::ZERO]
        } else {
            universe.born_by(worker, 2)?
        };
        for (x, first) in small.into_iter().flat_map(|x| Player::BOTH.map(|first| (x, first))) {
            if universe.result(worker, [pair[0], x], first)?
                < universe.result(worker, [pair[1], x], first)?
            {
                return Ok(Some((self.universe_handle(x, universe), first)));
            }
        }
        let witnesses = universe.witnesses(worker, pair)?;
        let [left, right] = witnesses.map(|it| self.scoring_store().node(it).height);
        let first = Player::Left.swapped_if(right < left);
        Ok(Some((self.universe_handle(witnesses[first as usize], universe), first)))
    }

    /// Returns the values of a misère universe that are born by a day, the oldest first.
    pub fn universe_born_by(&self, universe: Universe, day: usize) -> Result<Vec<UniverseValue>> {
        let trees = universe.born_by(&mut self.worker(), day)?;
        Ok(trees.into_iter().map(|tree| self.universe_handle(tree, universe)).collect())
    }

    /// Returns `player`'s options in the simplest form.
    pub fn universe_options(
        &self,
        value: UniverseValue,
        player: Player,
    ) -> Result<Vec<UniverseValue>> {
        let options = self.scoring_options(value.form, player)?.into_iter();
        Ok(options.map(|form| UniverseValue { form, ..value }).collect())
    }

    /// Returns the height of the simplest form.
    pub fn universe_birthday(&self, value: UniverseValue) -> Result<usize> {
        Ok(self.scoring_store().node(self.scoring_tree(value.form)?).height)
    }

    /// Returns this engine's handle for a value of the engine `from`.
    pub fn import_universe_value(
        &self,
        from: &Engine,
        value: UniverseValue,
    ) -> Result<UniverseValue> {
        Ok(UniverseValue { form: self.import_scoring_form(from, value.form)?, ..value })
    }
}
