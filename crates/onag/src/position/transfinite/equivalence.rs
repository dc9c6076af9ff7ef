//! Whether two infinite games are the same nested set, as far as laws tell.

use super::is_transfinite;
use super::laws::no_law;
use crate::base::Sort;
use crate::form::Tree;
use crate::impartial::Compound::{self, *};
use crate::position::lengths::Length;
use crate::position::{Component, Kind};
use crate::short::Worker;
use crate::transfinite::Ordinal;
use crate::{Engine, Error, Position, Result};

/// A game with its brackets opened and its units dropped.
#[derive(PartialEq)]
enum Set {
    /// A sum of heaps, in order.
    Heaps(Vec<Ordinal>),
    Short(Tree),
    /// A compound, or with no kind a sum.
    Of(Option<Compound>, Parts),
    Other(Kind),
}

/// Every compound is commutative, so these are in no order.
struct Parts(Vec<Set>);

impl PartialEq for Parts {
    fn eq(&self, other: &Parts) -> bool {
        let mut rest = Vec::from_iter(&other.0);
        let mut is_matched =
            |part| rest.iter().position(|&it| it == part).map(|at| rest.swap_remove(at)).is_some();
        self.0.len() == other.0.len() && self.0.iter().all(&mut is_matched)
    }
}

impl Worker<'_> {
    fn set(&mut self, components: &[Component]) -> Result<Set> {
        if let Some(mut heaps) = self.heaps(components)? {
            heaps.sort_all();
            return Ok(Set::Heaps(heaps));
        }
        let (kind, parts): (_, Vec<&[Component]>) = match components {
            [Component { kind: Kind::Compound(compound), .. }] => {
                (Some(compound.kind), compound.parts.iter().map(|part| &part.0[..]).collect())
            }
            [only] if is_transfinite(components) => return Ok(Set::Other(only.kind.clone())),
            [_] => {
                let tree = self.tree_of(components)?;
                let heap = tree.as_heap().map(|n| Vec::from_iter((n > 0).then(|| n.into())));
                return Ok(heap.map_or(Set::Short(tree), Set::Heaps));
            }
            _ => (None, components.chunks(1).collect()),
        };
        let (is_product, mut sets) =
            (matches!(kind, Some(ConwayProduct | ReducedProduct)), Vec::new());
        for part in parts {
            match self.set(part)? {
                Set::Heaps(heaps)
                    if heaps.is_empty() && (is_product || kind == Some(Conjunctive)) =>
                {
                    return Ok(Set::Heaps(heaps));
                }
                Set::Heaps(heaps) if kind.is_none() || heaps.is_empty() => {
                    sets.extend(heaps.into_iter().map(|heap| Set::Heaps(vec![heap])));
                }
                Set::Of(inner, Parts(parts)) if inner == kind && !is_product => sets.extend(parts),
                set => sets.push(set),
            }
        }
        Ok(if sets.len() == 1 { sets.remove(0) } else { Set::Of(kind, Parts(sets)) })
    }
}

impl Engine {
    /// Returns whether two games have the same form. Of impartial games that is to be *equivalent*:
    /// the same nested set.
    ///
    /// An infinite game has no [form](Self::form), so laws must tell. Sums and compounds commute, and
    /// all but products associate. Two sums of heaps are equivalent only if they have the same heaps,
    /// and no two games are whose ranks, Grundy values or lengths of play differ.
    pub fn are_identical(&self, a: &Position, b: &Position) -> Result<bool> {
        if !a.is_transfinite() && !b.is_transfinite() {
            return Ok(self.form(a)? == self.form(b)?);
        } else if a.has_pile() || b.has_pile() {
            return Err(Error::Undefined(
                "a forcing game has contests in place of moves, so it is no set".into(),
            ));
        }
        [a, b].into_iter().try_for_each(|game| self.require_impartial(game))?;
        self.alone(|worker| {
            match [worker.set(&a.0)?, worker.set(&b.0)?] {
                [x, y] if x == y => return Ok(true),
                // An option that empties a heap gives the others, by induction, and then the rank gives that one.
                [Set::Heaps(_), Set::Heaps(_)] => return Ok(false),
                _ => {}
            }
            for length in
                [Some(Length::Rank), None, Some(Length::Remoteness), Some(Length::Suspense)]
            {
                let invariants = [a, b].map(|game| match length {
                    Some(length) => worker.ordinal_length(length, &game.0),
                    None => worker.ordinal_grundy(&game.0),
                });
                match invariants {
                    [Ok(x), Ok(y)] if x != y => return Ok(false),
                    [Err(error), _] | [_, Err(error)] if !matches!(error, Error::Undefined(_)) => {
                        return Err(error);
                    }
                    _ => {}
                }
            }
            Err(no_law("pair's equivalence"))
        })
    }
}
