//! Impartial positions that are not short: Nim with ordinal heaps, coins at ordinals, and forcing games
//! with limits.
//! Nothing can be searched here, so all that is known of them follows from laws.

mod equivalence;
mod laws;
mod ordinal_coins;
mod ordinal_nim;

use std::sync::Arc;

use self::ordinal_coins::OrdinalCoins;
use super::{Component, Kind};
use crate::base::listed;
use crate::impartial::PeriodicPile;
use crate::transfinite::Ordinal;
use crate::{Error, Position};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Transfinite {
    /// At least one heap is infinite.
    Nim(Arc<[Ordinal]>),
    Coins(Arc<OrdinalCoins>),
    Pile(PeriodicPile),
}

impl Transfinite {
    pub(crate) fn text(&self) -> String {
        match self {
            Transfinite::Nim(heaps) => format!("nim({})", listed(heaps.iter())),
            Transfinite::Coins(coins) => coins.text(),
            Transfinite::Pile(pile) => pile.text(),
        }
    }

    pub(crate) fn is_not_short(&self) -> Error {
        Error::Undefined(String::from(match self {
            Transfinite::Nim(_) => "this needs a short game, and an infinite heap is not one",
            Transfinite::Coins(_) => {
                "this needs a short game, and a coin is at an infinite ordinal"
            }
            Transfinite::Pile(_) => {
                "a periodic forcing game has contests in place of moves, so it has no list of moves \
                 and no form; `strategy` gives the winner's plan"
            }
        }))
    }
}

pub(crate) fn is_transfinite(components: &[Component]) -> bool {
    components.iter().any(|component| match &component.kind {
        Kind::Transfinite(_) => true,
        Kind::Compound(compound) => compound.is_transfinite,
        _ => false,
    })
}

impl Position {
    /// Returns whether the position holds an [infinite heap](Self::ordinal_nim) or coin, or a position of
    /// a [`PeriodicForcingGame`](crate::impartial::PeriodicForcingGame). It then has no short value and no form.
    pub fn is_transfinite(&self) -> bool {
        is_transfinite(&self.0)
    }
}
