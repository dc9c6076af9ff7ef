//! Partizan games compared within a *universe*: misère games, and guaranteed scoring games.
//!
//! `G >= H` in a universe if Left does at least as well in `G + X` as in `H + X`, whoever starts,
//! for every `X` in it. One test, one simplest form and one witness serve all four universes.
//!
//! ```
//! use onag::universe::Universe;
//! use onag::{Domineering, Engine, Position};
//!
//! let engine = Engine::new();
//! let sum = Position::from(Domineering::new(2, 1)?) + Domineering::new(1, 2)?;
//! let zero = |universe| engine.universe_value(&Position::default(), universe);
//! assert_eq!(engine.universe_value(&sum, Universe::DeadEnding)?, zero(Universe::DeadEnding)?);
//! assert_ne!(engine.universe_value(&sum, Universe::Misere)?, zero(Universe::Misere)?);
//! # Ok::<(), onag::Error>(())
//! ```

mod census;
mod order;
mod proviso;
mod simplest;
mod value;
mod witness;

use std::fmt;
use std::str::FromStr;

pub use value::UniverseValue;

use crate::{Error, Result};

/// A set of games that holds the options, sums and conjugates of its members.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Universe {
    /// All short games, in misère play.
    Misere,
    /// Those in each of whose followers both players can move, or neither can.
    Dicot,
    /// Those in which a player who has no move never gets one.
    DeadEnding,
    /// The scoring games in which a player who has no move can do no worse by any further play.
    Guaranteed,
}

impl Universe {
    /// Every universe.
    pub const ALL: [Universe; 4] =
        [Universe::Misere, Universe::Dicot, Universe::DeadEnding, Universe::Guaranteed];

    /// Returns whether its games end with a score.
    pub fn is_scoring(self) -> bool {
        self == Universe::Guaranteed
    }

    /// Returns the error for a game that is not in it.
    pub(crate) fn stranger(self) -> Error {
        let fault = match self {
            Universe::Misere => "it keeps a score",
            Universe::Dicot => "in some follower, only one player can move",
            Universe::DeadEnding => "in some follower, a player who has no move can be given one",
            Universe::Guaranteed => {
                "in some follower, an atom is better for its player than a later one"
            }
        };
        Error::Undefined(format!("this game is not in the {self} universe: {fault}"))
    }
}

impl fmt::Display for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["misere", "dicot", "dead-ending", "guaranteed"][*self as usize])
    }
}

impl FromStr for Universe {
    type Err = Error;

    fn from_str(text: &str) -> Result<Universe> {
        let name = text.trim().to_lowercase().replace('è', "e").replace([' ', '_'], "-");
        Universe::ALL.into_iter().find(|universe| universe.to_string() == name).ok_or_else(|| {
            Error::syntax(0, r#"expected "misere", "dicot", "dead-ending" or "guaranteed""#)
        })
    }
}
