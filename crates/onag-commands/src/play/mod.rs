//! The command `play`: a game against the engine.

mod forcing;
pub mod opponent;
mod scoring;

use std::time::Duration;

use onag::{Engine, Move, Player, Position};
use onag_draw::Drawing;
use serde::Serialize;

use self::scoring::Turn;
use crate::describe::move_name;
use crate::output::NamedMove;
use crate::parameter::{option, positional};
use crate::{Error, ErrorKind, Output, Report, Request, Result, Session, drawing, solve};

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
    /// A best move in a game that is not won by the last move.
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
enum Prospect {
    Wins(Move),
    Loses,
    /// A limit stopped it.
    Unknown,
}

struct Game<'g, 'f> {
    session: &'g mut Session,
    out: &'g mut Output<'f>,
    side: Player,
    /// The position at each of the user's turns. The last is the present one.
    positions: Vec<Position>,
    over: bool,
}

impl Request for Play {
    fn run(&self, session: &mut Session, out: &mut Output<'_>) -> Result<()> {
        let (object, side) = (session.eval_played(&self.expression)?, self.side);
        let first = self.first.unwrap_or(side);
        let scored = object.scoring().map(|position| Turn::Scoring(position, first));
        let turn = scored.or(object.maker_breaker().map(|it| Turn::Positional(it.clone(), first)));
        let positions = turn.is_none().then(|| solve::position(session, &object)).transpose()?;
        let positions = Vec::from_iter(positions);
        out.front.set_timeout(session, None);
        out.front.catch_interrupts(true);
        if let Some(turn) = turn {
            return scoring::play(session, out, (turn, side), &self.moves);
        }
        if positions[0].has_pile() {
            return forcing::play(session, out, &positions[0], [side, first], &self.moves);
        }
        let mut game = Game { session, out, side, positions, over: false };
        game.tell(Event::Start { you: side.to_string() }, &format!("You are {side}. {HELP}"));
        match self.first {
            Some(first) if first != side => game.reply()?,
            _ => game.hand_over()?,
        }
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
    fn position(&self) -> &Position {
        self.positions.last().expect("the first is never undone")
    }

    fn tell(&mut self, event: Event, words: &str) {
        self.out.report(&Told(event, words));
    }

    fn moves(&self) -> Result<Vec<Move>> {
        Ok(self.session.engine().moves(self.position(), self.side)?)
    }

    fn end(&mut self, loser: Player) {
        let winner = loser.opponent().to_string();
        let words = format!("{loser} can't move, so {winner} wins.");
        self.tell(Event::End { winner }, &words);
        self.over = true;
    }

    fn draw(&mut self) -> Result<()> {
        let (engine, position) = (self.session.engine(), self.position());
        let text = match engine.position_text(position, Engine::TEXT_LIMIT) {
            Err(onag::Error::TextLimit(_)) => "<a position too long to print>".into(),
            text => text?,
        };
        let boards = drawing::boards(engine, position)?;
        let all_drawn = boards.len() == position.components().len();
        let drawing = Drawing::row(boards).to_text();
        let shown = if all_drawn { drawing } else { format!("{}\n{text}", drawing.trim_end()) };
        self.tell(Event::Turn { position: text }, shown.trim_end().trim_start_matches('\n'));
        Ok(())
    }

    /// Shows the user their position, and whether they have lost.
    fn hand_over(&mut self) -> Result<()> {
        self.draw()?;
        self.over = false;
        if self.moves()?.is_empty() {
            self.end(self.side);
        }
        Ok(())
    }

    /// Searches the present position within the limits.
    fn think(&mut self, player: Player) -> Result<Prospect> {
        let (front, position) = (&mut *self.out.front, &self.positions[self.positions.len() - 1]);
        front.start_job(self.session);
        front.set_timeout(self.session, self.out.settings.timeout.or(Some(THINKING)));
        let found = opponent::best(self.session.engine(), position, player);
        front.start_job(self.session);
        front.set_timeout(self.session, None);
        match found {
            Ok(found) => Ok(found.map_or(Prospect::Loses, Prospect::Wins)),
            Err(error) if error.kind() == ErrorKind::Input => Err(error),
            Err(error) if error.kind() == ErrorKind::Memory => {
                front.renew(self.session, &mut self.positions).map(|()| Prospect::Unknown)
            }
            Err(_) => Ok(Prospect::Unknown),
        }
    }

    /// Makes the engine's move in the present position.
    fn reply(&mut self) -> Result<()> {
        let player = self.side.opponent();
        let prospect = self.think(player)?;
        let solved = !matches!(prospect, Prospect::Unknown);
        let chosen = match prospect {
            Prospect::Wins(chosen) => Some(chosen),
            _ => opponent::guess(self.session.engine(), self.position(), player)?,
        };
        let Some(chosen) = chosen else { return self.draw().map(|()| self.end(player)) };
        let note = if solved { "" } else { " (a guess, since the search was cut short)" };
        let words = format!("{player} plays {}{note}", move_name(self.position(), &chosen));
        self.tell(Event::Reply { played: (&chosen).into(), solved }, &words);
        self.positions.pop();
        self.positions.push(chosen.result);
        self.hand_over()
    }

    fn hint(&mut self) -> Result<()> {
        let (wins, words) = match self.think(self.side)? {
            Prospect::Wins(each) => {
                let words = format!("You win by {}", move_name(self.position(), &each));
                self.tell(Event::Win { wins: true, hint: (&each).into() }, &words);
                return Ok(());
            }
            Prospect::Loses => (Some(false), "No move wins against best play."),
            Prospect::Unknown => (None, "The search was cut short; --timeout allows more."),
        };
        self.tell(Event::NoWin { wins }, words);
        Ok(())
    }

    /// Finds a move by its name, with or without its component, or by its number in the list.
    fn find(&self, entry: &str) -> Result<Move> {
        let (mut moves, plain) =
            (self.moves()?, |text: &str| text.replace(char::is_whitespace, ""));
        let names = Vec::from_iter(moves.iter().map(|each| move_name(self.position(), each)));
        let typed = plain(entry);
        let is_like = |&n: &usize| {
            [&names[n], &moves[n].name].iter().any(|name| plain(name).eq_ignore_ascii_case(&typed))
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
            "undo" if self.positions.len() == 1 => {
                return Err(Error::new("you have made no move to undo"));
            }
            "undo" => {
                self.positions.pop();
                self.hand_over()?;
            }
            _ if self.over => return Err(Error::new("the game is over; type undo or quit")),
            "hint" => self.hint()?,
            "moves" => {
                let moves = self.moves()?;
                let line = |(n, each)| format!("{n:>3}  {}", move_name(self.position(), each));
                let words = Vec::from_iter((1..).zip(&moves).map(line)).join("\n");
                self.tell(Event::Moves { moves: moves.iter().map(Into::into).collect() }, &words);
            }
            _ => {
                self.positions.push(self.find(entry)?.result);
                // If the engine can't answer, it is still the user's turn.
                self.reply().inspect_err(|_| drop(self.positions.pop()))?;
            }
        }
        Ok(())
    }
}
