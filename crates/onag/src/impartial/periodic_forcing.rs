//! Forcing games on the ordinals below `omega^2` whose rules repeat between one limit and the next.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Pace;
use super::stage::{Stage, ordinal, place};
use crate::base::listed;
use crate::transfinite::Ordinal;
use crate::{Engine, Error, Result};

const MAX_STAGES: usize = 100;

/// A [`Turn`](crate::impartial::Turn) whose ends are ordinals, and may be endlessly many.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OrdinalTurn {
    /// The turn ends at this position.
    End(Ordinal),
    /// Among the choices of a list, this stands for the ends `start`, `start + step`, and so on.
    Onward {
        /// The first end.
        start: Ordinal,
        /// How far each end is above the last.
        step: u64,
    },
    /// A player chooses how it goes on.
    Choice(Vec<OrdinalTurn>),
}

impl OrdinalTurn {
    /// Returns whether some choices end the turn at `x`.
    pub(crate) fn can_end_at(&self, x: &Ordinal) -> Result<bool> {
        match self {
            OrdinalTurn::End(end) => Ok(end == x),
            OrdinalTurn::Onward { start, step } => {
                let steps = x.as_surreal().sub(start.as_surreal())?.div(&(*step).into())?;
                Ok(x >= start && steps.to_rational().is_some_and(|steps| steps.is_integer()))
            }
            OrdinalTurn::Choice(choices) => {
                choices.iter().try_fold(false, |found, it| Ok(found || it.can_end_at(x)?))
            }
        }
    }
}

/// A combinatorial forcing game whose positions come in *stages*: the finite ones, then `omega`,
/// `omega + 1` and so on, then those from `omega*2`. In each stage the turns repeat in the end.
///
/// ```
/// use onag::Engine;
/// use onag::impartial::OrdinalTurn::{Choice, End, Onward};
/// use onag::transfinite::Ordinal;
///
/// // A move takes one counter, and from `omega` the mover picks any finite pile.
/// let engine = Engine::new();
/// let piles = vec![Choice(vec![]), Choice(vec![End(0.into())])];
/// let piles = engine.periodic_forcing_game(piles, 1, None)?;
/// let any = Choice(vec![Onward { start: 0.into(), step: 1 }]);
/// let game = engine.periodic_forcing_game(vec![any], 0, Some(&piles))?;
/// assert_eq!(engine.suspense(&game.at(&Ordinal::omega())?)?.to_string(), "omega+1");
/// # Ok::<(), onag::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct PeriodicForcingGame(pub(super) Arc<[Arc<Stage>]>);

/// A position of a periodic forcing game: `omega*stage + offset`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PeriodicPile {
    pub(crate) game: PeriodicForcingGame,
    pub(super) stage: usize,
    pub(super) offset: u64,
}

impl Engine {
    /// Returns the game `below` with one more stage, or a game of one stage. `turns` are those at
    /// the stage's first positions, and an empty choice makes a terminal.
    ///
    /// The last `period` turns repeat for ever: `period` positions further up, each end within
    /// the stage is that much higher, and each end in a lower stage is the same. With a period of
    /// 0 the game has no more positions.
    ///
    /// The suspense of the whole stage follows from an induction that is checked here. If none is
    /// found within a limit, the game is refused.
    pub fn periodic_forcing_game(
        &self,
        turns: Vec<OrdinalTurn>,
        period: usize,
        below: Option<&PeriodicForcingGame>,
    ) -> Result<PeriodicForcingGame> {
        let below = below.map_or(&[][..], |game| &game.0);
        let refusal = if turns.is_empty() || period > turns.len() {
            "a stage needs at least one turn, and as many as its period"
        } else if below.last().is_some_and(|stage| stage.period == 0) {
            "the game below has a period of 0, so its positions never reach a limit"
        } else if below.len() == MAX_STAGES {
            return Err(Error::SizeLimit(format!("a game may have at most {MAX_STAGES} stages")));
        } else {
            let stage = Arc::new(Stage::solve(self, turns, period, below, Pace::Delay)?);
            return Ok(PeriodicForcingGame(below.iter().cloned().chain([stage]).collect()));
        };
        Err(Error::Undefined(refusal.into()))
    }
}

impl PeriodicForcingGame {
    /// Returns the least ordinal that is no position of the game.
    pub fn end(&self) -> Ordinal {
        let (last, stages) = (&self.0[self.0.len() - 1], self.0.len());
        match last.period {
            0 => ordinal(stages - 1, last.turns.len() as u128),
            _ => ordinal(stages, 0),
        }
    }

    pub(crate) fn pile(&self, x: &Ordinal) -> Result<PeriodicPile> {
        let end = self.end();
        if *x >= end {
            let message = format!("this forcing game has only the positions below {end}");
            return Err(Error::Undefined(message));
        }
        let (stage, offset) = place(x)?;
        Ok(PeriodicPile { game: self.clone(), stage, offset })
    }
}

impl PeriodicPile {
    pub(crate) fn size(&self) -> Ordinal {
        ordinal(self.stage, self.offset.into())
    }

    pub(crate) fn text(&self) -> String {
        format!("at({}, {})", self.game, self.size())
    }

    pub(crate) fn suspense(&self) -> Ordinal {
        self.game.0[self.stage].suspense(self.offset)
    }

    /// Past a limit, who wins a conjunctive compound may depend on more than any one ordinal.
    pub(crate) fn remoteness(&self, engine: &Engine) -> Result<Ordinal> {
        if self.stage > 0 {
            let message = "the remoteness of a forcing game is found only below `omega`";
            return Err(Error::Undefined(message.into()));
        }
        let Stage { turns, period, .. } = &*self.game.0[0];
        Ok(Stage::solve(engine, turns.clone(), *period, &[], Pace::Hurry)?.suspense(self.offset))
    }

    pub(crate) fn turn(&self) -> OrdinalTurn {
        let Stage { turns, period, .. } = &*self.game.0[self.stage];
        let start = (turns.len() - period) as u64;
        let like = match self.offset.checked_sub(start) {
            Some(past) => start + past % *period as u64,
            None => self.offset,
        };
        turns[like as usize].raised(&ordinal(self.stage, 0), &(self.offset - like).into())
    }
}

impl OrdinalTurn {
    /// Returns the turn with each end from `limit` on so much higher.
    fn raised(&self, limit: &Ordinal, rise: &Ordinal) -> OrdinalTurn {
        match self {
            OrdinalTurn::End(end) if end >= limit => OrdinalTurn::End(end.plus(rise)),
            OrdinalTurn::Choice(choices) => {
                OrdinalTurn::Choice(choices.iter().map(|it| it.raised(limit, rise)).collect())
            }
            _ => self.clone(),
        }
    }
}

impl fmt::Display for OrdinalTurn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            OrdinalTurn::End(position) => position.fmt(f),
            OrdinalTurn::Onward { start, step } => write!(f, "onward({start},{step})"),
            OrdinalTurn::Choice(choices) => f.write_str(&listed(choices)),
        }
    }
}

/// Writes the expression that makes the game.
impl fmt::Display for PeriodicForcingGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, stage) in self.0.iter().enumerate().rev() {
            let comma = if index > 0 { ", " } else { "" };
            write!(f, "periodic_forcing({}, {}{comma}", listed(&stage.turns), stage.period)?;
        }
        f.write_str(&")".repeat(self.0.len()))
    }
}

impl fmt::Debug for PeriodicForcingGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Hash for PeriodicForcingGame {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.len().hash(hasher);
    }
}
