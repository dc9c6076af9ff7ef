//! The nine ways a game with draws can go.

use std::cmp::Ordering;
use std::fmt;

use crate::{Outcome, Player};

/// How a game goes when endless play is a draw. It prints as `L`, `R`, `N`, `P`, `D`, `NHat`,
/// `PHat`, `NCheck` or `PCheck`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LoopyOutcome {
    /// Someone wins, whoever starts.
    Decided(Outcome),
    /// It is drawn, whoever starts.
    Draw,
    /// Left wins by starting, and Right's start draws.
    NextHat,
    /// Left wins if Right starts, and her own start draws.
    PreviousHat,
    /// Right wins by starting, and Left's start draws.
    NextCheck,
    /// Right wins if Left starts, and his own start draws.
    PreviousCheck,
}

impl LoopyOutcome {
    /// Returns the outcome with these winners when Left starts and when Right does.
    pub fn of(winners: [Option<Player>; 2]) -> LoopyOutcome {
        use Player::{Left, Right};
        match winners {
            [Some(first), Some(second)] => Outcome::new(first == Left, second == Right).into(),
            [None, None] => LoopyOutcome::Draw,
            [Some(Left), None] => LoopyOutcome::NextHat,
            [None, Some(Left)] => LoopyOutcome::PreviousHat,
            [None, Some(Right)] => LoopyOutcome::NextCheck,
            [Some(Right), None] => LoopyOutcome::PreviousCheck,
        }
    }

    /// Returns who wins when `starter` moves first, or `None` for a draw.
    pub fn winner(self, starter: Player) -> Option<Player> {
        use Player::{Left, Right};
        match self {
            LoopyOutcome::Decided(Outcome::Left) => Some(Left),
            LoopyOutcome::Decided(Outcome::Right) => Some(Right),
            LoopyOutcome::Decided(Outcome::Next) => Some(starter),
            LoopyOutcome::Decided(Outcome::Previous) => Some(starter.opponent()),
            LoopyOutcome::Draw => None,
            LoopyOutcome::NextHat => starter.pick(Some(Left), None),
            LoopyOutcome::PreviousHat => starter.pick(None, Some(Left)),
            LoopyOutcome::NextCheck => starter.pick(None, Some(Right)),
            LoopyOutcome::PreviousCheck => starter.pick(Some(Right), None),
        }
    }
}

/// One outcome is at least another if it is at least as good for Left, whoever starts.
impl PartialOrd for LoopyOutcome {
    fn partial_cmp(&self, other: &LoopyOutcome) -> Option<Ordering> {
        let score =
            |it: &LoopyOutcome, starter| it.winner(starter).map_or(0, |who| who.pick(1, -1));
        let [a, b] = Player::BOTH.map(|starter| score(self, starter).cmp(&score(other, starter)));
        (a != b.reverse() || a.is_eq()).then(|| a.then(b))
    }
}

impl From<Outcome> for LoopyOutcome {
    fn from(outcome: Outcome) -> LoopyOutcome {
        LoopyOutcome::Decided(outcome)
    }
}

impl fmt::Display for LoopyOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            LoopyOutcome::Decided(outcome) => return outcome.fmt(f),
            LoopyOutcome::Draw => "D",
            LoopyOutcome::NextHat => "NHat",
            LoopyOutcome::PreviousHat => "PHat",
            LoopyOutcome::NextCheck => "NCheck",
            LoopyOutcome::PreviousCheck => "PCheck",
        })
    }
}
