//! Nim with ordinal heaps, and the winning moves of sums that hold it.

use super::Transfinite;
use crate::impartial::Compound;
use crate::position::{Component, Kind, Listing, MAX_LISTED, Quota};
use crate::transfinite::Ordinal;
use crate::{Engine, Error, Move, Nim, Player, Position, Result};

pub(super) fn as_word(ordinal: &Ordinal) -> Option<u64> {
    ordinal.as_finite()?.try_into().ok()
}

impl Position {
    /// Returns Nim with heaps of any ordinal size, in which a move puts a smaller ordinal in place
    /// of one heap. If all are finite, this is a [`Nim`]. A heap's finite part must fit a `u64`.
    ///
    /// It has an outcome, a [value](Engine::position_long_value), a rank and winning moves, though
    /// its moves are too many to list.
    ///
    /// ```
    /// use onag::transfinite::Ordinal;
    /// use onag::{Engine, Player, Position};
    ///
    /// let heaps = Position::ordinal_nim([Ordinal::omega(), 3.into(), 5.into()])?;
    /// let wins = Engine::new().winning_moves(&heaps, Player::Left)?;
    /// assert_eq!(wins[0].name, "reduce heap 1 to 6");
    /// # Ok::<(), onag::Error>(())
    /// ```
    pub fn ordinal_nim(heaps: impl IntoIterator<Item = Ordinal>) -> Result<Position> {
        let heaps: Vec<Ordinal> = heaps.into_iter().collect();
        if heaps.iter().any(|heap| heap.degree().to_u64().is_none()) {
            return Err(Error::SizeLimit("a heap's finite part must be below 2^64".into()));
        }
        Ok(match heaps.iter().map(as_word).collect::<Option<Vec<_>>>() {
            Some(finite) => Nim::new(finite).into(),
            None => Position::single(Kind::Transfinite(Transfinite::Nim(heaps.into()))),
        })
    }
}

/// Bouton's rule: only one size of a heap changes the nim sum by `change`, and it must be smaller.
fn moves_by(
    heaps: &[Ordinal],
    change: &Ordinal,
    most: usize,
) -> Result<Listing<(String, Position)>> {
    let (mut options, room) = (Listing::new(), MAX_LISTED / size_of_val(heaps));
    for (index, heap) in heaps.iter().enumerate() {
        let size = heap.nim_add(change)?;
        if size < *heap {
            let (name, mut after) =
                (format!("reduce heap {} to {size}", index + 1), heaps.to_vec());
            after[index] = size;
            if !options.push_within((name, Position::ordinal_nim(after)?), room.min(most)) {
                break;
            }
        }
    }
    Ok(options)
}

impl Engine {
    /// Returns the moves in a transfinite position with which `player` wins its sum with `*beside`,
    /// or `None` for a lone compound whose own law finds them. It may stop when it has enough.
    pub(crate) fn transfinite_wins(
        &self,
        position: &Position,
        player: Player,
        beside: u64,
        quota: Quota,
    ) -> Result<Option<Listing<Move>>> {
        use Compound::*;
        let kind = position.as_compound().map(|(kind, _)| kind);
        if beside == 0 && matches!(kind, Some(Conjunctive | ContinuedConjunctive | Selective)) {
            return Ok(None);
        } else if !self.is_impartial(position)? {
            let message =
                "beside an infinite heap, winning moves are found only if all is impartial";
            return Err(Error::Undefined(message.into()));
        }
        let grundy = |components: &[Component]| self.worker().ordinal_grundy(components);
        let (change, mut wins) = (grundy(&position.0)?.nim_add(&beside.into())?, Listing::new());
        for (index, part) in position.components().enumerate() {
            if change.is_zero() && !part.is_transfinite() || wins.items.len() >= quota.wins {
                continue;
            }
            self.check_limits()?;
            let mut options = Listing::new();
            match &part.0[0].kind {
                Kind::Transfinite(Transfinite::Nim(heaps)) => {
                    options = moves_by(heaps, &change, quota.wins)?;
                }
                Kind::Transfinite(Transfinite::Coins(coins)) if !change.is_zero() => {
                    options = coins.moves_by(self, &change)?;
                }
                _ if part.is_transfinite() => options.whole = change.is_zero(),
                _ => {
                    let target = grundy(&part.0)?.nim_add(&change)?;
                    if let Some(target) = as_word(&target) {
                        let Listing { items, whole } =
                            self.winning(&part, player, target, quota)?;
                        let items = items.into_iter().map(|each| (each.name, each.result));
                        options = Listing { items: items.collect(), whole };
                    } else if target.as_finite().is_some() {
                        let message = "this needs a move to a finite Grundy value of 2^64 or more";
                        return Err(Error::SizeLimit(message.into()));
                    }
                }
            }
            wins.add(position, index, player, options);
        }
        Ok(Some(wins))
    }
}
