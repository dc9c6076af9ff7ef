//! The rank, remoteness and suspense of a position.

use super::{Component, Kind, is_transfinite};
use crate::form::Lengths;
use crate::impartial::{Compound, Heaps, Pace, nim_suspense};
use crate::rules::AnyRuleset;
use crate::search::{Theory, fold};
use crate::short::Worker;
use crate::transfinite::Ordinal;
use crate::{Engine, Error, Position, Result};

impl Theory for Lengths {
    type Result = Lengths;

    fn combine(_: &mut Worker<'_>, _: &dyn AnyRuleset, options: [Vec<Self>; 2]) -> Result<Self> {
        Ok(Lengths::of(options.iter().flatten().copied()))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Length {
    Rank,
    Remoteness,
    Suspense,
}

impl Length {
    fn pace(self) -> Option<Pace> {
        match self {
            Length::Rank => None,
            Length::Remoteness => Some(Pace::Hurry),
            Length::Suspense => Some(Pace::Delay),
        }
    }
}

fn as_word(length: &Ordinal) -> Result<u128> {
    let error = || Error::Undefined("moves are found only by finite lengths of play".into());
    length.as_finite().and_then(|n| n.try_into().ok()).ok_or_else(error)
}

impl Worker<'_> {
    /// Returns one length of a sum of positions, by a law if there is one.
    pub(super) fn length(&mut self, length: Length, components: &[Component]) -> Result<u128> {
        use {Compound::*, Length::*};
        self.tick_by(16)?;
        if is_transfinite(components) {
            return as_word(&self.ordinal_length(length, components)?);
        }
        let heaps: Option<Vec<_>> = components.iter().map(|each| each.kind.nim_heaps()).collect();
        match (length, heaps.map(|heaps| heaps.concat())) {
            (Rank, Some(heaps)) => return Ok(heaps.into_iter().map(u128::from).sum()),
            (Remoteness, Some(heaps)) => return Ok(finite_remoteness(&heaps)),
            (Suspense, Some(heaps)) => {
                let heaps = Vec::from_iter(heaps.into_iter().filter(|&n| n > 0).map(Ordinal::from));
                if let Some(suspense) = nim_suspense(self, &heaps)? {
                    return Ok(suspense);
                }
            }
            _ => {}
        }
        let lengths = match components {
            [_, _, ..] if length == Rank => {
                return components.chunks(1).map(|each| self.length(Rank, each)).sum();
            }
            [Component { kind: Kind::Pile(pile), .. }] if length == Suspense => {
                return Ok(pile.suspense()?.into());
            }
            [Component { kind: Kind::Pile(pile), .. }] if length == Remoteness => {
                return Ok(pile.remoteness()?.into());
            }
            [Component { kind, .. }]
                if let Some((heaps, pace)) = kind.as_ruleset::<Heaps>().zip(length.pace())
                    && let Some(found) = heaps.length_by_period(self.engine, pace)? =>
            {
                return as_word(&found);
            }
            [Component { kind: Kind::Compound(compound), .. }] => {
                let law: Option<fn(u128, u128) -> u128> = match (compound.kind, length) {
                    (Conjunctive, Rank | Remoteness) => Some(u128::min),
                    (ContinuedConjunctive, Rank | Suspense) => Some(u128::max),
                    (Selective, Rank) => Some(|a, b| a + b),
                    _ => None,
                };
                if let Some(law) = law {
                    let parts = compound.parts.iter().map(|part| self.length(length, &part.0));
                    let parts = parts.collect::<Result<Vec<_>>>()?;
                    return Ok(parts.into_iter().reduce(law).unwrap_or(0));
                }
                None
            }
            [Component { kind: kind @ Kind::Rules(rules), .. }] if kind.nim_heaps().is_none() => {
                Some(fold::<Lengths>(self, rules)?)
            }
            _ => None,
        };
        let lengths = match lengths {
            Some(lengths) => lengths,
            None => self.engine.forms().lengths(self.tree_of(components)?),
        };
        Ok(u128::from(match length {
            Rank => lengths.rank,
            Remoteness => lengths.remoteness,
            Suspense => lengths.suspense,
        }))
    }
}

/// What [`nim_remoteness`](crate::impartial::nim_remoteness) gives, in words: a compound asks it of every option.
fn finite_remoteness(heaps: &[u64]) -> u128 {
    let nim_sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
    let total: u128 = heaps.iter().copied().map(u128::from).sum();
    let most_taken = heaps.iter().map(|&heap| heap.saturating_sub(heap ^ nim_sum)).max();
    most_taken.filter(|&taken| taken > 0).map_or(total, |taken| total - u128::from(taken) + 1)
}

impl Engine {
    /// Returns the number of moves in the longest play, in which the players need not alternate.
    /// This is the height of the position's [form](Self::form), its *formal birthday*. With an
    /// infinite heap, it is the least ordinal above the ranks of all options.
    pub fn rank(&self, position: &(impl Clone + Into<Position>)) -> Result<Ordinal> {
        self.length(Length::Rank, &position.clone().into())
    }

    /// Returns how long an impartial game lasts if the winner hurries and the loser delays. It is
    /// even exactly when the player to move loses.
    ///
    /// ```
    /// use onag::{Engine, Nim};
    ///
    /// assert_eq!(Engine::new().remoteness(&Nim::new([3, 5, 6]))?, 14.into());
    /// # Ok::<(), onag::Error>(())
    /// ```
    pub fn remoteness(&self, position: &(impl Clone + Into<Position>)) -> Result<Ordinal> {
        self.length(Length::Remoteness, &position.clone().into())
    }

    /// Returns how long an impartial or forcing game lasts if the winner delays and the loser
    /// hurries. It is even exactly when the player to move loses.
    pub fn suspense(&self, position: &(impl Clone + Into<Position>)) -> Result<Ordinal> {
        self.length(Length::Suspense, &position.clone().into())
    }

    fn length(&self, length: Length, position: &Position) -> Result<Ordinal> {
        if length != Length::Rank {
            self.require_impartial(position)?;
        }
        self.alone(|worker| worker.ordinal_length(length, &position.0))
    }
}
