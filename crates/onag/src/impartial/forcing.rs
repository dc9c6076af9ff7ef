//! Forcing games, after Holshouser and Reiter, *Abstract Composite Games with Moves in All
//! Components Compulsory, Part I*.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{OrdinalTurn, Turn};
use crate::base::listed;
use crate::form::liking;
use crate::{Engine, Error, Result};

/// How deep the choices of a turn may nest. They are walked by recursion.
pub(super) const MAX_NESTING: usize = 200;

/// A game on the positions 0, 1, 2 and so on, in which a turn is any contest that ends at a lower
/// position. Whoever's turn it was has moved, and a player whose turn is at a terminal loses.
///
/// ```
/// use onag::Engine;
/// use onag::impartial::Turn::{Choice, End};
///
/// // On the mover's turn, the opponent takes 1, 2 or 3.
/// let turn = |n: usize| Choice(vec![Choice((n.saturating_sub(3)..n).map(End).collect())]);
/// let turns = [Choice(vec![])].into_iter().chain((1..8).map(turn)).collect();
/// let engine = Engine::new();
/// let game = engine.forcing_game(turns, None)?;
/// assert_eq!(engine.suspense(&game.at(6)?)?, 4.into());
/// # Ok::<(), onag::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct ForcingGame(Arc<Solved>);

#[derive(PartialEq, Eq)]
struct Solved {
    turns: Vec<Turn>,
    opposing: Option<Vec<Turn>>,
    /// `None` where neither player can force a win.
    safe: Vec<Option<bool>>,
    /// `None` where the opponent can't keep the turn from the value that the mover can't force.
    grundy: Vec<Option<u64>>,
    /// These have a meaning only if the game is combinatorial.
    suspense: Vec<u64>,
    remoteness: Vec<u64>,
    unforced: Option<(usize, Vec<usize>)>,
}

/// A position of a forcing game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pile {
    pub(crate) game: ForcingGame,
    pub(crate) size: usize,
}

impl Engine {
    /// Returns the forcing game whose turn at `x` is `turns[x]`, with the mover choosing first.
    /// An empty choice there makes `x` terminal.
    ///
    /// The opponent can keep the turn out of whatever set the mover can't force it into, unless
    /// `opposing` is given. That states the opponent's powers apart, with the opponent choosing
    /// first, as a game with secret choices needs.
    ///
    /// Turns that break the axioms are refused with a witness: an end that is not lower, an empty
    /// choice, or a set that one player forces the turn into and the other forces it out of.
    pub fn forcing_game(
        &self,
        turns: Vec<Turn>,
        opposing: Option<Vec<Turn>>,
    ) -> Result<ForcingGame> {
        if opposing.as_ref().is_some_and(|opposing| opposing.len() != turns.len()) {
            let message = "the mover and the opponent need families for the same positions";
            return Err(Error::Undefined(message.into()));
        }
        let (mut safe, mut suspense) = (Vec::<Option<bool>>::new(), Vec::new());
        let (mut grundy, mut remoteness) = (Vec::new(), Vec::new());
        let (mut worker, mut unforced) = (self.worker(), None);
        for (x, turn) in turns.iter().enumerate() {
            let fault = |what: &str| Error::Undefined(format!("at position {x}, {what}"));
            let opponent = opposing.as_ref().map(|opposing| &opposing[x]);
            if opponent.is_some_and(|opponent| opponent.is_terminal() != turn.is_terminal()) {
                return Err(fault(
                    "one player's family is empty, as at a terminal, and one is not",
                ));
            } else if turn.is_terminal() {
                safe.push(Some(true));
                grundy.push(Some(0));
                suspense.push(0);
                remoteness.push(0);
                continue;
            }
            for turn in [Some(turn), opponent].into_iter().flatten() {
                worker.tick_by(check(turn, x, 0).map_err(|what| fault(&what))?)?;
            }
            if let Some(opponent) = opponent {
                if let Some(set) = worker.disputed_set([turn, opponent], true)? {
                    return Err(fault(&format!(
                        "the mover can force the turn into {}, and yet the opponent can force it \
                         out of that set",
                        listed(set)
                    )));
                } else if unforced.is_none() {
                    unforced = worker.disputed_set([turn, opponent], false)?.map(|set| (x, set));
                }
            }
            let wins = turn.best(&|y| safe[y] == Some(true));
            let loses = opponent.map_or(!wins, |turn| turn.best(&|y| safe[y] == Some(false)));
            safe.push((wins || loses).then_some(loses));
            // The paper's rules 2 and 3 both ask for the best suspense that the mover can force.
            suspense.push(turn.best(&|y| liking(suspense[y])).unsigned_abs() + 1);
            let haste = |length: u64| (length.is_multiple_of(2), -liking(length));
            remoteness.push(turn.best(&|y| haste(remoteness[y])).1.unsigned_abs() + 1);
            let forced = turn.forced_values(&|y| grundy[y]);
            let value = super::mex(forced);
            let is_other = |y: usize| grundy[y].is_some_and(|own| own != value);
            grundy.push(opponent.is_none_or(|turn| turn.best(&is_other)).then_some(value));
        }
        let solved = Solved { turns, opposing, safe, grundy, suspense, remoteness, unforced };
        Ok(ForcingGame(Arc::new(solved)))
    }
}

/// Returns the size of a turn at `x`, or the axiom that it breaks.
fn check(turn: &Turn, x: usize, depth: usize) -> Result<usize, String> {
    match turn {
        Turn::End(end) if *end >= x => {
            Err(format!("the turn can end at {end}, which is not lower"))
        }
        Turn::End(_) => Ok(1),
        Turn::Choice(choices) if choices.is_empty() => {
            Err("a player must choose from the empty set, so the turn can't end".into())
        }
        _ if depth == MAX_NESTING => Err(format!("choices nest over {MAX_NESTING} deep")),
        Turn::Choice(choices) => choices.iter().map(|choice| check(choice, x, depth + 1)).sum(),
    }
}

impl ForcingGame {
    /// Returns how many positions the game has.
    pub fn positions(&self) -> usize {
        self.0.turns.len()
    }

    fn turn(&self, x: usize) -> Result<&Turn> {
        let count = self.positions();
        let error = || format!("this forcing game has only the {count} positions below {count}");
        self.0.turns.get(x).ok_or_else(|| Error::Undefined(error()))
    }

    pub(crate) fn pile(&self, size: usize) -> Result<Pile> {
        self.turn(size).map(|_| Pile { game: self.clone(), size })
    }

    /// Returns whether the mover can make the turn at `x` end at a position that `wanted` accepts.
    pub fn can_force(&self, x: usize, wanted: impl Fn(usize) -> bool) -> Result<bool> {
        let turn = self.turn(x)?;
        Ok(!turn.is_terminal() && turn.best(&wanted))
    }

    /// Returns the first position with a set that the mover can't force the turn into and the
    /// opponent can't force it out of, and that set. A game with none is *combinatorial*.
    pub fn unforced_set(&self) -> Option<(usize, &[usize])> {
        self.0.unforced.as_ref().map(|(x, set)| (*x, &set[..]))
    }
}

/// Writes the expression that makes the game.
impl fmt::Display for ForcingGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let families = [Some(&self.0.turns), self.0.opposing.as_ref()].into_iter().flatten();
        write!(f, "forcing({})", families.map(listed).collect::<Vec<_>>().join(", "))
    }
}

impl fmt::Debug for ForcingGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Hash for ForcingGame {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.positions().hash(hasher);
    }
}

impl Pile {
    pub(crate) fn text(&self) -> String {
        format!("at({}, {})", self.game, self.size)
    }

    pub(crate) fn has_no_moves(&self) -> Error {
        Error::Undefined(
            "a forcing game has contests in place of moves, so it has no list of moves and no form; \
             `strategy` gives the winner's plan"
                .into(),
        )
    }

    pub(crate) fn is_safe(&self) -> Result<bool> {
        let error = || format!("neither player can force a win from position {}", self.size);
        self.game.0.safe[self.size].ok_or_else(|| Error::Undefined(error()))
    }

    pub(crate) fn grundy(&self) -> Result<u64> {
        self.game.0.grundy[self.size].ok_or_else(|| {
            Error::Undefined(format!(
                "position {} has no Grundy value, since the opponent can't keep the turn from the \
                 least value that the mover can't force",
                self.size
            ))
        })
    }

    pub(crate) fn suspense(&self) -> Result<u64> {
        self.check_combinatorial("suspense").map(|()| self.game.0.suspense[self.size])
    }

    pub(crate) fn remoteness(&self) -> Result<u64> {
        self.check_combinatorial("remoteness").map(|()| self.game.0.remoteness[self.size])
    }

    fn check_combinatorial(&self, what: &str) -> Result<()> {
        match self.game.unforced_set() {
            None => Ok(()),
            Some((x, set)) => Err(Error::Undefined(format!(
                "this forcing game is not combinatorial, so it has no {what}: at position {x}, \
                 the mover can't force the turn into {}, nor the opponent out of it",
                listed(set)
            ))),
        }
    }

    /// Returns the turn with the mover choosing first, and with the opponent if that is stated apart.
    pub(super) fn turns(&self, size: usize) -> (&Turn, Option<&Turn>) {
        (&self.game.0.turns[size], self.game.0.opposing.as_ref().map(|turns| &turns[size]))
    }

    pub(crate) fn turn(&self) -> OrdinalTurn {
        self.turns(self.size).0.into()
    }

    pub(crate) fn ends(&self) -> impl Iterator<Item = Pile> {
        let ends = self.game.0.turns[self.size].ends().into_iter();
        ends.map(|size| Pile { game: self.game.clone(), size })
    }
}
