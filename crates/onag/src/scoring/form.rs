//! The handle to a scoring form, and what can be done with it.

use std::collections::BTreeSet;

use super::{ScoringTree, Side, Sums};
use crate::short::Step;
use crate::{Engine, Error, Player, Rational, Result, Value};

/// A scoring game as it is written: a handle to a tree in an [`Engine`].
///
/// Each player has options, or else an *atom*: the score with which play ends when that player is
/// to move. Two forms of one engine are `==` exactly when they are identical.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScoringForm {
    tree: ScoringTree,
    engine: u64,
}

struct LiteralSums(Sums);

impl Engine {
    pub(crate) fn scoring_tree(&self, form: ScoringForm) -> Result<ScoringTree> {
        if form.engine == self.id { Ok(form.tree) } else { Err(Error::ForeignValue) }
    }

    pub(crate) fn scoring_handle(&self, tree: ScoringTree) -> ScoringForm {
        ScoringForm { tree, engine: self.id }
    }

    /// Returns the game that is over, with this score.
    pub fn scoring_number(&self, score: Rational) -> ScoringForm {
        self.scoring_handle(self.scoring_store().number(score))
    }

    /// Returns the form with these options for Left and Right. A player with none gets their atom.
    pub fn scoring_from_options(
        &self,
        options: [&[ScoringForm]; 2],
        atoms: [Rational; 2],
    ) -> Result<ScoringForm> {
        let side = |side: usize| -> Result<Side> {
            let trees = options[side].iter().map(|&form| self.scoring_tree(form));
            Ok(Side::new(trees.collect::<Result<_>>()?, || atoms[side].clone()))
        };
        Ok(self.scoring_handle(self.scoring_store().intern([side(0)?, side(1)?])))
    }

    /// Returns `player`'s options, in the order in which they print.
    pub fn scoring_options(&self, form: ScoringForm, player: Player) -> Result<Vec<ScoringForm>> {
        let options = self.scoring_store().ordered_options(self.scoring_tree(form)?, player);
        Ok(options.into_iter().map(|tree| self.scoring_handle(tree)).collect())
    }

    /// Returns `player`'s atom, if they have no options.
    pub fn scoring_atom(&self, form: ScoringForm, player: Player) -> Result<Option<Rational>> {
        Ok(self.scoring_store().side(self.scoring_tree(form)?, player).atom().cloned())
    }

    /// Returns the sum, which ends only when the player to move has an atom in both forms.
    pub fn scoring_add(&self, g: ScoringForm, h: ScoringForm) -> Result<ScoringForm> {
        let (pair, store) = ([self.scoring_tree(g)?, self.scoring_tree(h)?], self.scoring_store());
        let sums = &self.table(|| LiteralSums(Sums::new(&self.budget))).0;
        let sum = self.worker().scoring_sum(pair, sums, |_, sides| Ok(store.intern(sides)))?;
        Ok(self.scoring_handle(sum))
    }

    /// Returns the form with the players exchanged and the atoms negated throughout.
    pub fn scoring_conjugate(&self, form: ScoringForm) -> Result<ScoringForm> {
        Ok(self.scoring_handle(self.worker().conjugate(self.scoring_tree(form)?)?))
    }

    /// Returns this engine's handle for a form of the engine `from`.
    pub fn import_scoring_form(&self, from: &Engine, form: ScoringForm) -> Result<ScoringForm> {
        Ok(self.scoring_handle(self.worker().import_scoring(from, from.scoring_tree(form)?)?))
    }

    /// Returns the mean and the temperature of one of Milnor's games: those in which both players
    /// can move until play is over, and neither would ever rather pass.
    ///
    /// Such a game has the stops of the normal-play game with the same tree and its scores as
    /// numbers, at every tax from 0 up.
    pub fn scoring_mean_and_temperature(&self, form: ScoringForm) -> Result<[Rational; 2]> {
        let (root, store) = (self.scoring_tree(form)?, self.scoring_store());
        let mut followers = BTreeSet::new();
        let visit = |_: &mut _, tree, _| {
            followers.insert(tree);
            Ok(())
        };
        self.worker().fold(root, |_, tree| Ok(Step::Options(store.expand(tree))), visit)?;
        let mut scale = Rational::from(1);
        for &tree in &followers {
            let node = store.node(tree);
            let is_over = node.height == 0;
            if !node.is_dicotic || is_over && store.as_number(tree).is_none() {
                let message = "a scoring game has a mean only if both players can move until it ends \
                               with one score";
                return Err(Error::Undefined(message.into()));
            } else if node.scores[0] < node.scores[1] {
                let message = "a scoring game has a mean only if no position of it is a zugzwang";
                return Err(Error::Undefined(message.into()));
            }
            scale = &scale * (&scale * &node.scores[0]).denominator();
        }
        // An option is stored before any form that has it.
        let mut values = rustc_hash::FxHashMap::<ScoringTree, Value>::default();
        for tree in followers {
            self.check_limits()?;
            let [left, right] =
                store.expand(tree).map(|side| Vec::from_iter(side.iter().map(|it| values[it])));
            let value = match store.as_number(tree) {
                Some(score) => self.number(score * &scale)?,
                None => self.from_options(&left, &right)?,
            };
            values.insert(tree, value);
        }
        let scaled =
            [self.mean(values[&root])?, self.temperature(values[&root])?.max(Rational::ZERO)];
        Ok(scaled.map(|x| x.checked_div(&scale).expect("the scale is positive")))
    }
}
