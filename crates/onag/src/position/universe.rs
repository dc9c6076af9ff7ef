//! The simplest form of a position in a misère universe, through its parts.

use super::{Kind, Position};
use crate::rules::{AnyRuleset, Summand, Visit};
use crate::scoring::{ScoringTree, Side};
use crate::search::{Theory, fold};
use crate::short::Worker;
use crate::universe::{Universe, UniverseValue};
use crate::{Engine, Error, Player, Rational, Result};

/// A simplest form, with what the game that it stands for has lost on the way.
#[derive(Clone, Copy)]
struct Simplified {
    tree: ScoringTree,
    /// For each player, whether they have no move in any follower.
    is_dead: [bool; 2],
}

/// The theory of the universe with this place among them all.
struct Within<const U: usize>;

impl<const U: usize> Theory for Within<U> {
    type Result = Simplified;

    fn combine(
        worker: &mut Worker<'_>,
        position: &dyn AnyRuleset,
        [left, right]: [Vec<Simplified>; 2],
    ) -> Result<Simplified> {
        let universe = Universe::ALL[U];
        let sides = [&left, if position.any_is_impartial() { &left } else { &right }];
        let is_end = sides.map(Vec::is_empty);
        let is_dead =
            [0, 1].map(|own| is_end[own] && sides[1 - own].iter().all(|it| it.is_dead[own]));
        match universe {
            Universe::Dicot if is_end[0] != is_end[1] => return Err(universe.stranger()),
            Universe::DeadEnding if is_end != is_dead => return Err(universe.stranger()),
            _ => {}
        }
        let side = |side: &Vec<Simplified>| {
            Side::new(side.iter().map(|it| it.tree).collect(), || Rational::ZERO)
        };
        Ok(Simplified { tree: universe.simplified(worker, sides.map(side))?, is_dead })
    }

    fn split(
        worker: &mut Worker<'_>,
        option: &dyn AnyRuleset,
        visit: Visit<bool>,
    ) -> Result<Option<Simplified>> {
        let parts = option.literal_parts();
        parts.iter().try_for_each(|part| visit(worker, &*part.position, part.negated))?;
        Ok(parts.is_empty().then_some(Simplified { tree: ScoringTree::ZERO, is_dead: [true; 2] }))
    }

    fn add(
        worker: &mut Worker<'_>,
        sum: Option<Simplified>,
        mut part: Simplified,
        negated: bool,
    ) -> Result<Simplified> {
        if negated {
            let is_dead = Player::Right.sides(part.is_dead[0], part.is_dead[1]);
            part = Simplified { tree: worker.conjugate(part.tree)?, is_dead };
        }
        let Some(sum) = sum else { return Ok(part) };
        Ok(Simplified {
            tree: Universe::ALL[U].sum(worker, [sum.tree, part.tree])?,
            is_dead: [0, 1].map(|side| sum.is_dead[side] && part.is_dead[side]),
        })
    }
}

impl Engine {
    /// Returns the value of a position in a misère universe, which it must be in. A normal-play
    /// [`Value`](crate::Value) in it is played as its canonical form.
    pub fn universe_value(
        &self,
        position: &(impl Clone + Into<Position>),
        universe: Universe,
    ) -> Result<UniverseValue> {
        let position: Position = position.clone().into();
        let tree = self.alone(|worker| worker.simplest_of(&position, universe))?;
        Ok(self.universe_handle(tree, universe))
    }

    /// Returns whether a position is in a misère universe.
    pub fn is_in_universe(
        &self,
        position: &(impl Clone + Into<Position>),
        universe: Universe,
    ) -> Result<bool> {
        match self.universe_value(position, universe) {
            Err(error) if error == universe.stranger() => Ok(false),
            value => value.map(|_| true),
        }
    }
}

impl Worker<'_> {
    fn simplest_of(&mut self, position: &Position, universe: Universe) -> Result<ScoringTree> {
        let fold = match universe {
            Universe::Misere => fold::<Within<0>>,
            Universe::Dicot => fold::<Within<1>>,
            Universe::DeadEnding => fold::<Within<2>>,
            Universe::Guaranteed => {
                return Err(Error::Undefined("only a scoring game can be guaranteed".into()));
            }
        };
        let mut sum = ScoringTree::ZERO;
        for component in &position.0 {
            let mut terms = Vec::new();
            if let Kind::Rules(rules) = &component.kind {
                for Summand { position, negated, .. } in rules.literal_parts() {
                    let tree = fold(self, &position)?.tree;
                    terms.push(if negated == component.negated {
                        tree
                    } else {
                        self.conjugate(tree)?
                    });
                }
            } else {
                let tree = self.tree_of(std::slice::from_ref(component))?;
                let tree = self.with_atoms(tree)?;
                if !universe.holds(self.engine, tree) {
                    return Err(universe.stranger());
                }
                terms.push(universe.simplest(self, tree)?);
            }
            sum = terms.into_iter().try_fold(sum, |sum, term| universe.sum(self, [sum, term]))?;
        }
        Ok(sum)
    }
}
