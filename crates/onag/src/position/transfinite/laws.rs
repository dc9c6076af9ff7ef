//! The values and lengths of transfinite positions.

use super::ordinal_nim::as_word;
use super::{Transfinite, is_transfinite};
use crate::impartial::Compound::{self, *};
use crate::impartial::{nim_remoteness, nim_suspense};
use crate::position::lengths::Length::{self, *};
use crate::position::{Component, Kind};
use crate::search::Summands;
use crate::short::Worker;
use crate::transfinite::{LongValue, Ordinal, Surreal};
use crate::{Engine, Error, Nim, Outcome, Position, Result};

type Law = fn(&Ordinal, &Ordinal) -> Result<Ordinal>;

const LEAST: Law = |a, b| Ok(a.min(b).clone());
const GREATEST: Law = |a, b| Ok(a.max(b).clone());
const NATURAL_SUM: Law = |a, b| {
    Ok(a.as_surreal().add(b.as_surreal())?.to_ordinal().expect("ordinals add up to an ordinal"))
};

/// Returns the size of the heap that, as a set, is this compound of two heaps.
fn heap_law(kind: Compound) -> Option<Law> {
    match kind {
        Conjunctive => Some(LEAST),
        ContinuedConjunctive => Some(GREATEST),
        Selective => Some(NATURAL_SUM),
        ReducedSum => Some(Ordinal::nim_add),
        ConwayProduct | ReducedProduct => None,
    }
}

fn combined(law: Law, sizes: Vec<Ordinal>) -> Result<Ordinal> {
    let Some((first, rest)) = sizes.split_first() else { return Ok(Ordinal::ZERO) };
    rest.iter().try_fold(first.clone(), |total, size| law(&total, size))
}

pub(super) fn no_law(what: &str) -> Error {
    Error::Undefined(format!("no law gives this {what}, and an infinite game can't be searched"))
}

impl Worker<'_> {
    /// Returns the sizes other than 0, if as a set the sum is one of Nim heaps.
    pub(super) fn heaps(&mut self, components: &[Component]) -> Result<Option<Vec<Ordinal>>> {
        let mut heaps = Vec::new();
        for Component { kind, .. } in components {
            self.tick_by(16)?;
            match (kind, kind.nim_heaps(), self.engine.as_heap(kind)?) {
                (_, Some(finite), _) => heaps.extend(finite.iter().map(|&n| Ordinal::from(n))),
                (_, _, Some(n)) => heaps.push(n.into()),
                (Kind::Transfinite(Transfinite::Nim(sizes)), ..) => heaps.extend_from_slice(sizes),
                (Kind::Compound(compound), ..) => {
                    let Some(law) = heap_law(compound.kind) else { return Ok(None) };
                    let mut sizes = Vec::new();
                    for part in &compound.parts {
                        match self.heaps(&part.0)?.as_deref() {
                            Some([]) => sizes.push(Ordinal::ZERO),
                            Some([size]) => sizes.push(size.clone()),
                            _ => return Ok(None),
                        }
                    }
                    heaps.push(combined(law, sizes)?);
                }
                _ => return Ok(None),
            }
        }
        heaps.retain(|size| !size.is_zero());
        Ok(Some(heaps))
    }

    fn long_value(&mut self, components: &[Component]) -> Result<LongValue> {
        let (long, short): (Vec<_>, Vec<_>) =
            components.iter().cloned().partition(|each| is_transfinite(std::slice::from_ref(each)));
        let (engine, short) = (self.engine, Summands::of(self, &short)?.value(self)?);
        let sizes = long.chunks(1).map(|each| self.grundy_by_law(each)).collect::<Result<_>>()?;
        let nimber = engine.long_nimber(&combined(Ordinal::nim_add, sizes)?)?;
        engine.long_add(&engine.long_value(Surreal::ZERO, engine.handle(short))?, &nimber)
    }

    pub(in crate::position) fn ordinal_grundy(
        &mut self,
        components: &[Component],
    ) -> Result<Ordinal> {
        let value = self.long_value(components)?;
        let error = || Error::Undefined("an impartial game has a value that is no nimber".into());
        self.engine.long_as_nimber(&value)?.ok_or_else(error)
    }

    /// Returns the Grundy value of one transfinite component.
    fn grundy_by_law(&mut self, component: &[Component]) -> Result<Ordinal> {
        let compound = match (self.heaps(component)?, &component[0].kind) {
            (Some(heaps), _) => return combined(Ordinal::nim_add, heaps),
            (_, Kind::Compound(compound)) => compound,
            (_, Kind::Transfinite(Transfinite::Coins(coins))) => return coins.grundy(self.engine),
            (_, Kind::Transfinite(Transfinite::Pile(pile))) => {
                return Ok(pile.grundy(self)?.into());
            }
            _ => return Err(no_law("Grundy value")),
        };
        let parts = compound.parts.iter().map(|part| self.ordinal_grundy(&part.0));
        match (compound.kind, parts.collect::<Result<Vec<_>>>()?) {
            (ConwayProduct | ReducedProduct, sizes) => {
                self.engine.ordinal_nim_mul(&sizes[0], &sizes[1])
            }
            (kind, sizes) if kind == ReducedSum || sizes.len() == 1 => {
                combined(Ordinal::nim_add, sizes)
            }
            _ => Err(no_law("compound's Grundy value unless each part is one heap")),
        }
    }

    pub(crate) fn long_outcome(&mut self, components: &[Component]) -> Result<Outcome> {
        let value = self.long_value(components)?;
        self.engine.long_outcome(&value)
    }

    /// Returns one length of any sum of positions.
    ///
    /// The greatest suspense is that of a continued conjunctive compound even where it is infinite:
    /// the part that has it can be played last, and then outlast the finitely many others.
    pub(in crate::position) fn ordinal_length(
        &mut self,
        length: Length,
        components: &[Component],
    ) -> Result<Ordinal> {
        if !is_transfinite(components) {
            return Ok(Ordinal::finite(self.length(length, components)?.into()));
        } else if let Some(heaps) = self.heaps(components)? {
            return match heaps.iter().map(as_word).collect::<Option<Vec<_>>>() {
                Some(finite) => self.ordinal_length(length, &Position::from(Nim::new(finite)).0),
                None if length == Rank => combined(NATURAL_SUM, heaps),
                None if length == Remoteness => nim_remoteness(&heaps),
                None => {
                    let suspense = nim_suspense(self, &heaps)?;
                    suspense.map(|n| Ordinal::finite(n.into())).ok_or_else(|| no_law("suspense"))
                }
            };
        }
        let (law, parts): (Law, Vec<&[Component]>) = match (components, length) {
            ([_, _, ..], Rank) => (NATURAL_SUM, components.chunks(1).collect()),
            ([Component { kind: Kind::Transfinite(Transfinite::Pile(pile)), .. }], Suspense) => {
                return Ok(pile.suspense());
            }
            ([Component { kind: Kind::Transfinite(Transfinite::Pile(pile)), .. }], Remoteness) => {
                return pile.remoteness(self.engine);
            }
            ([Component { kind: Kind::Compound(compound), .. }], _) => {
                let law = match (compound.kind, length) {
                    (Conjunctive, Rank | Remoteness) => LEAST,
                    (ContinuedConjunctive, Rank | Suspense) => GREATEST,
                    (Selective, Rank) => NATURAL_SUM,
                    _ => return Err(no_law("length of play")),
                };
                (law, compound.parts.iter().map(|part| &part.0[..]).collect())
            }
            _ => return Err(no_law("length of play")),
        };
        let lengths = parts.into_iter().map(|part| self.ordinal_length(length, part));
        combined(law, lengths.collect::<Result<_>>()?)
    }
}

impl Engine {
    /// Returns the value of a position that may hold [infinite heaps](Position::ordinal_nim).
    ///
    /// A conjunctive, continued conjunctive or selective compound with such a heap has a value
    /// only if each part is one heap. It is then the least heap, the greatest, or the natural sum.
    pub fn position_long_value(&self, position: &Position) -> Result<LongValue> {
        self.alone(|worker| worker.long_value(&position.0))
    }
}
