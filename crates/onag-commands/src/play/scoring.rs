//! Playing games that end with a score, or with a declared winner.

use std::cmp::Ordering;

use onag::positional::MakerBreaker;
use onag::scoring::ScoringPosition;
use onag::{Engine, Player, Rational};

use super::{Event, HELP, THINKING, Told};
use crate::output::NamedMove;
use crate::{Error, Output, Result, Session};

/// A position, with the player to move.
#[derive(Clone)]
pub(super) enum Turn {
    Scoring(ScoringPosition, Player),
    Positional(MakerBreaker, Player),
}

impl Turn {
    fn mover(&self) -> Player {
        let (Turn::Scoring(_, mover) | Turn::Positional(_, mover)) = *self;
        mover
    }

    fn text(&self, engine: &Engine) -> onag::Result<String> {
        match self {
            Turn::Scoring(position, _) => {
                engine.scoring_position_text(position, Engine::TEXT_LIMIT)
            }
            Turn::Positional(position, _) => Ok(position.to_string()),
        }
    }

    fn moves(&self, engine: &Engine) -> onag::Result<Vec<(String, Turn)>> {
        match *self {
            Turn::Scoring(ref position, mover) => {
                let moves = engine.scoring_moves(position, mover)?.into_iter();
                Ok(moves.map(|each| (each.name, Turn::Scoring(each.result, each.next))).collect())
            }
            Turn::Positional(ref position, mover) => {
                let name = |point: usize| position.graph().names()[point].clone();
                let turn =
                    |(point, option)| (name(point), Turn::Positional(option, mover.opponent()));
                Ok(position.moves(mover).map(turn).collect())
            }
        }
    }

    /// Returns a best move's name, unless all lose alike.
    fn best(&self, engine: &Engine) -> onag::Result<Option<String>> {
        Ok(match *self {
            Turn::Scoring(ref position, mover) => {
                engine.best_scoring_moves(position, mover, 1)?.pop().map(|each| each.name)
            }
            Turn::Positional(ref position, mover) => {
                let point = engine.winning_points(position, mover, 1)?.pop();
                point.map(|point| position.graph().names()[point].clone())
            }
        })
    }

    /// Returns the winner of a game that is over, and that in words.
    fn verdict(&self, engine: &Engine) -> onag::Result<(String, String)> {
        let (lead, why) = match *self {
            Turn::Scoring(ref position, mover) => {
                let score = engine.score(position, mover)?;
                (score.cmp(&Rational::ZERO), format!("The score is {score}"))
            }
            Turn::Positional(ref position, mover) => {
                match engine.positional_winner(position, mover)? {
                    Player::Left => (Ordering::Greater, "Maker owns a set".into()),
                    Player::Right => (Ordering::Less, "Breaker has met every set".into()),
                }
            }
        };
        let winner = if lead.is_eq() {
            "no one"
        } else if lead.is_gt() {
            "Left"
        } else {
            "Right"
        };
        Ok((winner.into(), format!("{why}, so {winner} wins.")))
    }
}

struct Game<'g, 'f> {
    session: &'g mut Session,
    out: &'g mut Output<'f>,
    side: Player,
    /// Each of the user's turns. The last is the present one, or the end of the game.
    turns: Vec<Turn>,
}

pub(super) fn play(
    session: &mut Session,
    out: &mut Output<'_>,
    (start, side): (Turn, Player),
    given: &[String],
) -> Result<()> {
    let mut game = Game { session, out, side, turns: vec![] };
    game.tell(Event::Start { you: side.to_string() }, &format!("You are {side}. {HELP}"));
    game.hand_over(start)?;
    let mut given = given.iter().cloned();
    while let Some(entry) = super::next_entry(&mut given, game.session, game.out)? {
        game.respond(entry.trim()).or_else(|mistake| game.out.front.warn(mistake))?;
    }
    Ok(())
}

impl Game<'_, '_> {
    fn tell(&mut self, event: Event, words: &str) {
        self.out.report(&Told(event, words));
    }

    /// Returns what [`Turn::best`] does, unless a limit stops the search.
    fn think(&mut self, turn: &Turn) -> Result<Option<Option<String>>> {
        self.out.front.start_job(self.session);
        self.out.front.set_timeout(self.session, self.out.settings.timeout.or(Some(THINKING)));
        let found = turn.best(self.session.engine());
        self.out.front.start_job(self.session);
        self.out.front.set_timeout(self.session, None);
        match found {
            Err(error) if error.is_limit() => Ok(None),
            found => Ok(Some(found?)),
        }
    }

    /// Makes the engine's moves, and shows the user their turn or the end of the game.
    fn hand_over(&mut self, mut turn: Turn) -> Result<()> {
        let mut moves = turn.moves(self.session.engine())?;
        while turn.mover() != self.side && !moves.is_empty() {
            let found = self.think(&turn)?;
            let (solved, best) = (found.is_some(), found.flatten());
            let place = moves.iter().position(|(name, _)| Some(name) == best.as_ref());
            let (name, next) = moves.swap_remove(place.unwrap_or(0));
            let note = if solved { "" } else { " (a guess, since the search was cut short)" };
            let words = format!("{} plays {name}{note}", turn.mover());
            self.tell(Event::Reply { played: NamedMove::alone(name), solved }, &words);
            (moves, turn) = (next.moves(self.session.engine())?, next);
        }
        let text = match turn.text(self.session.engine()) {
            Err(onag::Error::TextLimit(_)) => "<a position too long to print>".into(),
            text => text?,
        };
        self.tell(Event::Turn { position: text.clone() }, &text);
        if moves.is_empty() {
            let (winner, words) = turn.verdict(self.session.engine())?;
            self.tell(Event::End { winner }, &words);
        }
        self.turns.push(turn);
        Ok(())
    }

    fn respond(&mut self, entry: &str) -> Result<()> {
        let turn = self.turns.last().expect("the first is never undone").clone();
        let (names, mut turns): (Vec<_>, Vec<_>) =
            turn.moves(self.session.engine())?.into_iter().unzip();
        match entry {
            "" => {}
            "help" | "?" => self.tell(Event::Help { text: HELP }, HELP),
            "undo" => {
                let [.., earlier, _] = &self.turns[..] else {
                    return Err(Error::new("you have made no move to undo"));
                };
                let earlier = earlier.clone();
                self.turns.truncate(self.turns.len() - 2);
                self.hand_over(earlier)?;
            }
            _ if names.is_empty() => return Err(Error::new("the game is over; type undo or quit")),
            "hint" => match self.think(&turn)? {
                Some(Some(name)) => {
                    self.tell(Event::Best { hint: name.clone() }, &format!("Play {name}"))
                }
                Some(None) => {
                    self.tell(Event::NoWin { wins: Some(false) }, "No move wins against best play.")
                }
                None => self.tell(
                    Event::NoWin { wins: None },
                    "The search was cut short; --timeout allows more.",
                ),
            },
            "moves" => {
                let words = names.join(", ");
                self.tell(
                    Event::Moves { moves: names.into_iter().map(NamedMove::alone).collect() },
                    &words,
                );
            }
            _ => {
                let place = names.iter().position(|name| name == entry);
                let unknown =
                    || Error::new(format!("there is no move {entry:?}; `moves` lists them"));
                self.hand_over(turns.swap_remove(place.ok_or_else(unknown)?))?;
            }
        }
        Ok(())
    }
}
