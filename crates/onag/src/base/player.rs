//! The two players, and the four ways a game between them can go.

use std::fmt;

/// One of the two players. Positive values favour Left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// The positive player: Blue, or Vertical.
    Left,
    /// The negative player: Red, or Horizontal.
    Right,
}

impl Player {
    /// Left, then Right.
    pub const BOTH: [Player; 2] = [Player::Left, Player::Right];

    /// Returns the other player.
    #[inline]
    pub const fn opponent(self) -> Player {
        match self {
            Player::Left => Player::Right,
            Player::Right => Player::Left,
        }
    }

    /// Returns who this player is in a game that may have been negated.
    #[inline]
    pub const fn swapped_if(self, negated: bool) -> Player {
        if negated { self.opponent() } else { self }
    }

    /// Returns `left` for Left and `right` for Right.
    #[inline]
    pub fn pick<T>(self, left: T, right: T) -> T {
        match self {
            Player::Left => left,
            Player::Right => right,
        }
    }

    /// Returns a pair as `[Left's, Right's]`, given this player's and the opponent's.
    #[inline]
    pub fn sides<T>(self, own: T, other: T) -> [T; 2] {
        match self {
            Player::Left => [own, other],
            Player::Right => [other, own],
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.pick("Left", "Right"))
    }
}

/// Who wins a short game in normal play. It prints as `L`, `R`, `N` or `P`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Left wins, whoever starts: the game is positive.
    Left,
    /// Right wins, whoever starts: the game is negative.
    Right,
    /// The player who starts wins: the game is confused with zero.
    Next,
    /// The player who starts loses: the game is zero.
    Previous,
}

impl Outcome {
    /// Returns the outcome in which each player does, or does not, win by moving first.
    pub fn new(left_wins_first: bool, right_wins_first: bool) -> Outcome {
        match (left_wins_first, right_wins_first) {
            (true, false) => Outcome::Left,
            (false, true) => Outcome::Right,
            (true, true) => Outcome::Next,
            (false, false) => Outcome::Previous,
        }
    }
}

/// The outcome in which that player wins, whoever starts.
impl From<Player> for Outcome {
    fn from(player: Player) -> Outcome {
        player.pick(Outcome::Left, Outcome::Right)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Outcome::Left => "L",
            Outcome::Right => "R",
            Outcome::Next => "N",
            Outcome::Previous => "P",
        })
    }
}
