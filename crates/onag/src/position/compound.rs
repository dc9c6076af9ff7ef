//! Compounds of positions, and the laws that solve them.

use std::sync::Arc;

use super::lengths::Length;
use super::{Component, Kind, Transfinite, is_transfinite};
use crate::form::Tree;
use crate::impartial::Compound::{self, *};
use crate::impartial::Pile;
use crate::search::Summands;
use crate::short::{Game, Worker};
use crate::{Engine, Error, Nim, Player, Position, Result};

/// How deep compounds may hold each other. They are walked by recursion.
const MAX_NESTING: usize = 100;
/// The most components in a compound, counting those of the compounds in it.
const MAX_COMPONENTS: usize = 100_000;

/// A compound with its parts, which are impartial and as many as it takes.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Compounded {
    pub(crate) kind: Compound,
    pub(crate) parts: Vec<Position>,
    pub(super) is_transfinite: bool,
    depth: usize,
    /// Parts may be shared, so this can grow faster than memory does.
    size: usize,
}

impl Compounded {
    pub(crate) fn position(kind: Compound, parts: Vec<Position>) -> Result<Position> {
        let components = parts.iter().flat_map(|part| &part.0);
        let (depth, size) = components.fold((1, 1), |(depth, size), each| match &each.kind {
            Kind::Compound(inner) => (depth.max(inner.depth + 1), size + inner.size),
            _ => (depth, size + 1),
        });
        if depth > MAX_NESTING || size > MAX_COMPONENTS {
            return Err(Error::SizeLimit(format!(
                "compounds may hold each other at most {MAX_NESTING} deep, with at most \
                 {MAX_COMPONENTS} components in all"
            )));
        }
        let is_transfinite = parts.iter().any(Position::is_transfinite);
        let compound = Compounded { kind, parts, is_transfinite, depth, size };
        Ok(Position::single(Kind::Compound(Arc::new(compound))))
    }

    /// Returns the parts, if all are of finite forcing games and one of those is not combinatorial.
    fn lawless_piles(&self) -> Option<Vec<&Pile>> {
        let piles: Vec<_> = self.parts.iter().map(Position::as_pile).collect::<Option<_>>()?;
        piles.iter().any(|pile| pile.game.unforced_set().is_some()).then_some(piles)
    }

    pub(crate) fn tree(&self, worker: &mut Worker<'_>) -> Result<Tree> {
        let mut tree = worker.tree_of(&self.parts[0].0)?;
        for part in &self.parts[1..] {
            let next = worker.tree_of(&part.0)?;
            tree = worker.combine(self.kind.operation(), tree, next)?;
        }
        Ok(tree)
    }

    pub(crate) fn value(&self, worker: &mut Worker<'_>) -> Result<Game> {
        let law = match self.kind {
            ConwayProduct | ReducedProduct => Worker::conway_product,
            ReducedSum => Worker::add,
            _ if self.parts.len() == 1 => Worker::add,
            _ => {
                let tree = self.tree(worker)?;
                return Ok(worker.tree_value(tree)?);
            }
        };
        let mut value = Summands::of(worker, &self.parts[0].0)?.value(worker)?;
        for part in &self.parts[1..] {
            let next = Summands::of(worker, &part.0)?.value(worker)?;
            value = law(worker, value, next)?;
        }
        Ok(value)
    }
}

impl Worker<'_> {
    /// Returns whether the player to move wins, if the sum is one compound or pile and a law tells.
    pub(crate) fn wins_by_law(&mut self, components: &[Component]) -> Result<Option<bool>> {
        let zero = Kind::Value(self.engine.zero());
        let mut played = components.iter().filter(|each| each.kind != zero);
        let (Some(only), None) = (played.next(), played.next()) else { return Ok(None) };
        let alone = std::slice::from_ref(only);
        let compound = match &only.kind {
            Kind::Compound(compound) => compound,
            Kind::Pile(pile) => return Ok(Some(!pile.is_safe()?)),
            Kind::Transfinite(Transfinite::Pile(_)) => {
                return Ok(Some(!self.ordinal_length(Length::Suspense, alone)?.is_even()));
            }
            _ => return Ok(None),
        };
        let length = match compound.kind {
            Conjunctive | ContinuedConjunctive if let Some(piles) = compound.lawless_piles() => {
                return self.search_piles(&piles, compound.kind == ContinuedConjunctive).map(Some);
            }
            Conjunctive => Length::Remoteness,
            ContinuedConjunctive => Length::Suspense,
            ReducedSum => return Ok(None),
            // One part to win makes a selective compound a win, and one to lose makes a product 0.
            kind => {
                let decisive = kind == Selective;
                for part in &compound.parts {
                    if self.wins(&part.0, Player::Left)? == decisive {
                        return Ok(Some(decisive));
                    }
                }
                return Ok(Some(!decisive));
            }
        };
        Ok(Some(match is_transfinite(alone) {
            true => !self.ordinal_length(length, alone)?.is_even(),
            false => self.length(length, alone)? % 2 == 1,
        }))
    }
}

impl Position {
    /// Returns the kind and the parts, if the position is a single compound.
    pub fn as_compound(&self) -> Option<(Compound, &[Position])> {
        let [Component { kind: Kind::Compound(compound), .. }] = &self.0[..] else { return None };
        Some((compound.kind, &compound.parts))
    }
}

impl Engine {
    /// Returns a compound of [impartial](Self::is_impartial) positions. A product takes two parts,
    /// and the others one or more. A nimber stands for a Nim heap.
    ///
    /// Who wins, and with which moves, follows from the parts by the compound's law. What no law
    /// gives, such as the Grundy value of a conjunctive compound, is found from its whole
    /// [form](Self::form).
    ///
    /// ```
    /// use onag::impartial::Compound;
    /// use onag::{Engine, Nim, Player, Wythoff};
    ///
    /// let engine = Engine::new();
    /// let parts = [Nim::new([2, 2]).into(), Wythoff::new(1, 1).into()];
    /// let both = engine.compound(Compound::Conjunctive, parts)?;
    /// let win = engine.winning_move(&both, Player::Left)?.unwrap();
    /// assert_eq!(win.name, "[0] take 1 from heap 1 & [1] take 1 from both");
    /// # Ok::<(), onag::Error>(())
    /// ```
    pub fn compound(
        &self,
        kind: Compound,
        parts: impl IntoIterator<Item = Position>,
    ) -> Result<Position> {
        let part = |mut part: Position| {
            self.require_impartial(&part)?;
            if part.has_pile()
                && (!matches!(kind, Conjunctive | ContinuedConjunctive) || part.0.len() > 1)
            {
                return Err(Error::Undefined(
                    "a forcing game can only be a whole part of a conjunctive compound, continued or not"
                        .into(),
                ));
            }
            for component in &mut part.0 {
                if let Some(n) = self.as_heap(&component.kind)? {
                    component.kind = Kind::Rules(Arc::new(Nim::new([n])));
                }
            }
            Ok(part)
        };
        let parts = parts.into_iter().map(part).collect::<Result<Vec<_>>>()?;
        let refusal = match (kind, parts.len()) {
            (ConwayProduct | ReducedProduct, 0 | 1 | 3..) => "a product takes two parts",
            (_, 0) => "a compound needs at least one part",
            _ => return Compounded::position(kind, parts),
        };
        Err(Error::Undefined(refusal.into()))
    }
}
