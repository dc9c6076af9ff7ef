//! Forcing games as positions.

use super::{Component, Kind, Position, Transfinite};
use crate::Result;
use crate::impartial::{ForcingGame, OrdinalTurn, PeriodicForcingGame, PeriodicPile, Pile};
use crate::transfinite::Ordinal;

impl ForcingGame {
    /// Returns the position `x`. It has an outcome, a value, a remoteness, a suspense and a
    /// [strategy](crate::Engine::forcing_strategy), but no moves and no form.
    pub fn at(&self, x: usize) -> Result<Position> {
        Ok(Position::single(Kind::Pile(self.pile(x)?)))
    }
}

impl PeriodicForcingGame {
    /// Returns the position `x`, whose finite part must fit a `u64`. It has what one of a
    /// [finite game](ForcingGame::at) has, but a remoteness only below `omega`.
    pub fn at(&self, x: &Ordinal) -> Result<Position> {
        Ok(Position::single(Kind::Transfinite(Transfinite::Pile(self.pile(x)?))))
    }
}

impl Position {
    pub(super) fn as_pile(&self) -> Option<&Pile> {
        let [Component { kind: Kind::Pile(pile), .. }] = &self.0[..] else { return None };
        Some(pile)
    }

    /// Returns the number of the position, if it is one of a [`ForcingGame`].
    pub fn pile(&self) -> Option<usize> {
        self.as_pile().map(|pile| pile.size)
    }

    pub(super) fn as_periodic_pile(&self) -> Option<&PeriodicPile> {
        match &self.0[..] {
            [Component { kind: Kind::Transfinite(Transfinite::Pile(pile)), .. }] => Some(pile),
            _ => None,
        }
    }

    /// Returns the ordinal of the position, if it is one of a forcing game, periodic or not.
    pub fn ordinal_pile(&self) -> Option<Ordinal> {
        let finite = self.pile().map(|size| (size as u64).into());
        finite.or_else(|| self.as_periodic_pile().map(PeriodicPile::size))
    }

    /// Returns the mover's choices, if this is a position of a forcing game. A terminal has none.
    pub fn forcing_turn(&self) -> Option<Vec<OrdinalTurn>> {
        let turn = self.as_pile().map(Pile::turn);
        Some(match turn.or_else(|| self.as_periodic_pile().map(PeriodicPile::turn))? {
            OrdinalTurn::Choice(choices) => choices,
            only => vec![only],
        })
    }

    /// Returns another position of the same game, if this is one of a forcing game.
    pub fn with_pile(&self, x: &Ordinal) -> Option<Result<Position>> {
        let size = x.as_finite().and_then(|n| n.try_into().ok()).unwrap_or(usize::MAX);
        let finite = self.as_pile().map(|pile| pile.game.at(size));
        finite.or_else(|| self.as_periodic_pile().map(|pile| pile.game.at(x)))
    }

    /// Returns whether the position is one of a forcing game that is not combinatorial.
    pub fn has_secret_choices(&self) -> bool {
        self.as_pile().is_some_and(|pile| pile.game.unforced_set().is_some())
    }

    /// Returns whether the position is, or holds, one of a [`ForcingGame`] or of a
    /// [`PeriodicForcingGame`].
    pub fn has_pile(&self) -> bool {
        self.0.iter().any(|component| match &component.kind {
            Kind::Pile(_) | Kind::Transfinite(Transfinite::Pile(_)) => true,
            Kind::Compound(compound) => compound.parts.iter().any(Position::has_pile),
            _ => false,
        })
    }
}
