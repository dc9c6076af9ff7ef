//! The command `play`: a game against the engine.

mod forcing;
pub mod opponent;
mod turn;

use std::time::Duration;

use onag::Player;
use serde::Serialize;

use self::turn::{Choice, Turn};
use crate::output::NamedMove;
use crate::parameter::{option, positional};
use crate::{Error, ErrorKind, Output, Report, Request, Result, Session};

const HELP: &str = "Type a move, or one of: moves, hint, undo, quit.";
/// How long the engine thinks about one move, unless `--timeout` says.
const THINKING: Duration = Duration::from_secs(10);

command! {
    /// Play a position against the engine
    "play", example: "play domineering(3,3) --move hint --move b1-b2";
    struct Play {
        /// A position, or a sum of positions and values
        expression: String = positional("EXPR"),
        /// The side that you play: L or R
        side: Player = option("PLAYER").named("as").default("L"),
        /// The player who starts [default: you]
        first: Option<Player> = option("PLAYER"),
        /// A line to take as typed before any is asked for; may repeat
        moves: Vec<String> = option("MOVE").named("move"),
    }
}

/// Something that happens in play.
#[derive(Serialize)]
#[serde(untagged)]
enum Event {
    Start {
        you: String,
    },
    Help {
        text: &'static str,
    },
    Turn {
        position: String,
    },
    Moves {
        moves: Vec<NamedMove>,
    },
    Reply {
        played: NamedMove,
        solved: bool,
    },
    Win {
        wins: bool,
        hint: NamedMove,
    },
    /// `None` if the search was cut short.
    NoWin {
        wins: Option<bool>,
    },
    End {
        winner: String,
    },
    /// What the user may choose within a turn of a forcing game.
    Choices {
        choices: Vec<String>,
    },
    Chosen {
        player: String,
        chose: String,
    },
    Advice {
        wins: bool,
        hint: String,
    },
    /// A best move in a game with a score or with draws.
    Best {
        hint: String,
    },
}

/// An event, and its words for a reader.
#[derive(Serialize)]
#[serde(transparent)]
struct Told<'t>(Event, #[serde(skip)] &'t str);

impl Report for Told<'_> {
    fn show(&self, out: &mut Output<'_>) {
        out.line(self.1);
    }
}

/// What a search found for the player to move.
#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
enum Prospect {
    /// A move that wins, or that makes the score.
    Best(Choice),
    Loses,
    /// A limit stopped it.
    Unknown,
}

struct Game<'g, 'f> {
    session: &'g mut Session,
    out: &'g mut Output<'f>,
    side: Player,
    /// Each of the user's turns. The last is the present one, whoever is to move.
    turns: Vec<Turn>,
    over: bool,
}

impl Request for Play {
    fn run(&self, session: &mut Session, out: &mut Output<'_>) -> Result<()> {
        let (object, side) = (session.eval_played(&self.expression)?, self.side);
        let first = self.first.unwrap_or(side);
        let turn = Turn::new(session, &object, first)?;
        out.front.set_timeout(session, None);
        out.front.catch_interrupts(true);
        if let Some(position) = turn.position().filter(|position| position.has_pile()) {
            return forcing::play(session, out, position, [side, first], &self.moves);
        }
        let mut game = Game { session, out, side, turns: vec![turn], over: false };
        game.tell(Event::Start { you: side.to_string() }, &format!("You are {side}. {HELP}"));
        game.hand_over()?;
        let mut given = self.moves.iter().cloned();
        while let Some(entry) = next_entry(&mut given, game.session, game.out)? {
            game.respond(entry.trim()).or_else(|mistake| game.out.front.warn(mistake))?;
        }
        Ok(())
    }

    fn outlasts_limits(&self) -> bool {
        true
    }
}

/// Returns the user's next line, unless they have left.
fn next_entry(
    given: &mut impl Iterator<Item = String>,
    session: &mut Session,
    out: &mut Output<'_>,
) -> Result<Option<String>> {
    let entry = given.next().map_or_else(|| out.front.ask(), |it| Ok(Some(it)))?;
    // The time that the user took is no work to show progress of.
    out.front.start_job(session);
    out.front.set_timeout(session, None);
    Ok(entry.filter(|entry| !matches!(entry.trim(), "quit" | "exit")))
}

impl Game<'_, '_> {
    fn turn(&self) -> &Turn {
        self.turns.last().expect("the first is never undone")
    }

    fn tell(&mut self, event: Event, words: &str) {
        self.out.report(&Told(event, words));
    }

    fn moves(&self) -> Result<Vec<Choice>> {
        self.turn().moves(self.session.engine())
    }

    /// Makes the engine's moves, and shows the user their turn or the end of the game.
    fn hand_over(&mut self) -> Result<()> {
        while self.turn().mover != self.side && self.reply()? {}
        let (position, shown) = self.turn().shown(self.session.engine())?;
        self.tell(Event::Turn { position }, &shown);
        self.over = self.turn().mover != self.side || self.moves()?.is_empty();
        if self.over {
            let (winner, words) = self.turn().verdict(self.session.engine())?;
            self.tell(Event::End { winner }, &words);
        }
        Ok(())
    }

    /// Searches the present turn within the limits.
    fn think(&mut self) -> Result<Prospect> {
        let (front, turns) = (&mut *self.out.front, &mut self.turns);
        front.start_job(self.session);
        front.set_timeout(self.session, self.out.settings.timeout.or(Some(THINKING)));
        let found = turns[turns.len() - 1].best(self.session.engine());
        front.start_job(self.session);
        front.set_timeout(self.session, None);
        match found {
            Ok(found) => Ok(found.map_or(Prospect::Loses, Prospect::Best)),
            Err(error) if error.kind() == ErrorKind::Input => Err(error),
            Err(error) if error.kind() == ErrorKind::Memory => {
                let mut moved = Vec::new();
                front.renew(self.session, &mut |from, to| {
                    turns
                        .iter()
                        .try_for_each(|turn| turn.imported(from, to).map(|it| moved.push(it)))
                })?;
                *turns = moved;
                Ok(Prospect::Unknown)
            }
            Err(_) => Ok(Prospect::Unknown),
        }
    }

    /// Makes one move of the engine's, and returns whether it had any.
    fn reply(&mut self) -> Result<bool> {
        let prospect = self.think()?;
        let solved = !matches!(prospect, Prospect::Unknown);
        let chosen = match prospect {
            Prospect::Best(chosen) => Some(chosen),
            _ => self.turn().guess(self.session.engine())?,
        };
        let Some(Choice { name, named, next }) = chosen else { return Ok(false) };
        let note = if solved { "" } else { " (a guess, since the search was cut short)" };
        let words = format!("{} plays {name}{note}", self.side.opponent());
        self.tell(Event::Reply { played: named, solved }, &words);
        self.turns.pop();
        self.turns.push(next);
        Ok(true)
    }

    fn hint(&mut self) -> Result<()> {
        let (event, words) = match self.think()? {
            Prospect::Best(Choice { name, .. }) if self.turn().has_score() => {
                (Event::Best { hint: name.clone() }, format!("Play {name}"))
            }
            Prospect::Best(Choice { name, named, .. }) => {
                (Event::Win { wins: true, hint: named }, format!("You win by {name}"))
            }
            Prospect::Loses => {
                (Event::NoWin { wins: Some(false) }, "No move wins against best play.".into())
            }
            Prospect::Unknown => (
                Event::NoWin { wins: None },
                "The search was cut short; --timeout allows more.".into(),
            ),
        };
        self.tell(event, &words);
        Ok(())
    }

    /// Finds a move by its name, with or without its component, or by its number in the list.
    fn find(&self, entry: &str) -> Result<Choice> {
        let (mut moves, plain) =
            (self.moves()?, |text: &str| text.replace(char::is_whitespace, ""));
        let names = Vec::from_iter(moves.iter().map(|each| each.name.clone()));
        let typed = plain(entry);
        let is_like = |&n: &usize| {
            [&names[n], &moves[n].named.r#move]
                .iter()
                .any(|name| plain(name).eq_ignore_ascii_case(&typed))
        };
        let like = Vec::from_iter((0..moves.len()).filter(is_like));
        let numbered = entry.parse().ok().filter(|n| (1..=moves.len()).contains(n)).map(|n| n - 1);
        let index = match like[..] {
            [] => numbered,
            [only] => Some(only),
            [first, ..] => {
                let exact = like.iter().copied().find(|&n| plain(&names[n]) == typed);
                let advice = format!("say which, as in `{}`", names[first]);
                Some(exact.ok_or_else(|| Error::new(format!("several moves fit; {advice}")))?)
            }
        };
        let unknown = || Error::new(format!("there is no move {entry:?}; `moves` lists them"));
        Ok(moves.swap_remove(index.ok_or_else(unknown)?))
    }

    fn respond(&mut self, entry: &str) -> Result<()> {
        match entry {
            "" => {}
            "help" | "?" => self.tell(Event::Help { text: HELP }, HELP),
            "undo" if self.turns.len() == 1 => {
                return Err(Error::new("you have made no move to undo"));
            }
            "undo" => {
                self.turns.pop();
                self.hand_over()?;
            }
            _ if self.over => return Err(Error::new("the game is over; type undo or quit")),
            "hint" => self.hint()?,
            "moves" => {
                let moves = self.moves()?;
                let line = |(n, each): (usize, &Choice)| format!("{n:>3}  {}", each.name);
                let words = Vec::from_iter((1..).zip(&moves).map(line)).join("\n");
                self.tell(
                    Event::Moves { moves: moves.into_iter().map(|it| it.named).collect() },
                    &words,
                );
            }
            _ => {
                self.turns.push(self.find(entry)?.next);
                // If the engine can't answer, it is still the user's turn.
                self.hand_over().inspect_err(|_| drop(self.turns.pop()))?;
            }
        }
        Ok(())
    }
}
