//! Playing forcing games, in which both players may choose within one turn.

use onag::impartial::{Compound, OrdinalTurn};
use onag::transfinite::Ordinal;
use onag::{Ends, Move, Outcome, Player, Position};

use super::{Event, Told};
use crate::{Error, Output, Result, Session};

const HELP: &str = "Type the number of a choice, or one of: hint, quit.";

/// The user's lines: those given beforehand, and then those that are asked for.
type Given<'g> = std::slice::Iter<'g, String>;

struct Game<'g, 'f> {
    session: &'g mut Session,
    out: &'g mut Output<'f>,
    given: Given<'g>,
    side: Player,
    /// The compound that the parts are in, or none for a sum.
    kind: Option<Compound>,
    parts: Vec<Position>,
}

/// One part's turn. The moves of an ordinary game are the ends 0, 1, 2 and so on.
struct Contest {
    choices: Vec<OrdinalTurn>,
    moves: Vec<Move>,
}

impl Contest {
    fn name(&self, choice: &OrdinalTurn) -> String {
        match choice {
            OrdinalTurn::End(end) if let Some(each) = self.ordinary(end) => each.name.clone(),
            OrdinalTurn::End(end) => format!("to {end}"),
            OrdinalTurn::Onward { start, step } => {
                format!("to any of {start} and on, in steps of {step}")
            }
            other => format!("leave the choice {other}"),
        }
    }

    fn ordinary(&self, end: &Ordinal) -> Option<&Move> {
        self.moves.get(usize::try_from(end.degree().to_u64()?).ok()?)
    }

    /// Returns the ends that the winner wants.
    fn set(&self, ends: &Ends) -> Vec<OrdinalTurn> {
        match ends {
            Ends::Piles(set) => set.clone(),
            Ends::Options(options) => {
                let places =
                    (0..).zip(&self.moves).filter(|(_, each)| options.contains(&each.result));
                places.map(|(place, _)| OrdinalTurn::End(place.into())).collect()
            }
            Ends::Later => vec![],
        }
    }
}

pub(super) fn play(
    session: &mut Session,
    out: &mut Output<'_>,
    position: &Position,
    [side, first]: [Player; 2],
    given: &[String],
) -> Result<()> {
    let (kind, parts) = position.forcing_parts();
    if parts.iter().any(Position::has_secret_choices) {
        return Err(Error::new(
            "this forcing game has secret choices, so it can't be played in turn",
        ));
    }
    // What can't be played is refused before the greeting.
    session.engine().position_outcome(position)?;
    for part in parts.iter().filter(|part| part.forcing_turn().is_none()) {
        session.engine().moves(part, first)?;
    }
    let (mut game, mut mover) =
        (Game { session, out, given: given.iter(), side, kind, parts }, first);
    game.tell(Event::Start { you: side.to_string() }, &format!("You are {side}. {HELP}"));
    while game.turn(mover)?.is_some() {
        mover = mover.opponent();
    }
    Ok(())
}

impl Game<'_, '_> {
    fn tell(&mut self, event: Event, words: &str) {
        self.out.report(&Told(event, words));
    }

    fn contest(&self, part: &Position, mover: Player) -> Result<Contest> {
        if let Some(choices) = part.forcing_turn() {
            return Ok(Contest { choices, moves: vec![] });
        }
        let moves = self.session.engine().moves(part, mover)?;
        Ok(Contest {
            choices: (0..moves.len() as u64).map(|n| OrdinalTurn::End(n.into())).collect(),
            moves,
        })
    }

    /// Plays one turn, and returns `None` if the game has ended or the user has left.
    fn turn(&mut self, mover: Player) -> Result<Option<()>> {
        let engine = self.session.engine();
        let text = |part: &Position| match part.ordinal_pile() {
            Some(x) => Ok(x.to_string()),
            None => engine.position_text(part, onag::Engine::TEXT_LIMIT),
        };
        let position = self.parts.iter().map(text).collect::<Result<Vec<_>, _>>()?.join(", ");
        let contests =
            self.parts.iter().map(|part| self.contest(part, mover)).collect::<Result<Vec<_>>>()?;
        let mut waiting =
            Vec::from_iter((0..contests.len()).filter(|&part| !contests[part].choices.is_empty()));
        let whole = match self.kind {
            Some(kind) => engine.compound(kind, self.parts.clone())?,
            None => self.parts.iter().fold(Position::default(), |sum, part| sum + part),
        };
        let mover_wins = engine.position_outcome(&whole)? == Outcome::Next;
        self.tell(
            Event::Turn { position: position.clone() },
            &format!("{mover}'s turn, at {position}"),
        );
        if waiting.is_empty()
            || self.kind == Some(Compound::Conjunctive) && waiting.len() < contests.len()
        {
            let winner = mover.opponent().to_string();
            let words = format!("{mover} can't move, so {winner} wins.");
            self.tell(Event::End { winner }, &words);
            return Ok(None);
        }
        let (winner, mut made) = (mover.swapped_if(!mover_wins), vec![None; contests.len()]);
        while !waiting.is_empty() {
            let plan = self.session.engine().forcing_strategy(&whole, &made)?;
            let sets =
                Vec::from_iter(contests.iter().zip(&plan).map(|(contest, ends)| contest.set(ends)));
            let names = Vec::from_iter(waiting.iter().map(|part| format!("play in part [{part}]")));
            let good = waiting.iter().position(|&part| mover_wins && !sets[part].is_empty());
            let Some(place) = self.choose(mover, &names, good)? else { return Ok(None) };
            let part = waiting.remove(place);
            let Some(end) = self.settle(&contests[part], mover, (winner, &sets[part]))? else {
                return Ok(None);
            };
            let pile = self.parts[part].with_pile(&end).transpose()?;
            made[part] =
                pile.or_else(|| contests[part].ordinary(&end).map(|each| each.result.clone()));
            waiting.retain(|_| self.kind.is_some());
        }
        for (part, end) in self.parts.iter_mut().zip(made) {
            *part = end.unwrap_or_else(|| part.clone());
        }
        Ok(Some(()))
    }

    /// Plays one part's turn to its end. The winner forces it into a set, and the loser out if they can.
    fn settle(
        &mut self,
        contest: &Contest,
        mut chooser: Player,
        (winner, set): (Player, &[OrdinalTurn]),
    ) -> Result<Option<Ordinal>> {
        let mut choices = contest.choices.clone();
        loop {
            let (engine, mut good) = (self.session.engine(), None);
            for (place, choice) in choices.chunks(1).enumerate() {
                if good.is_none() {
                    good = engine
                        .forcing_choice(choice, set, chooser == winner)?
                        .map(|it| (place, it));
                }
            }
            let names = Vec::from_iter(choices.iter().map(|choice| contest.name(choice)));
            let Some(place) = self.choose(chooser, &names, good.as_ref().map(|it| it.0))? else {
                return Ok(None);
            };
            match (choices.swap_remove(place), good.filter(|it| it.0 == place)) {
                (OrdinalTurn::End(end), _) => return Ok(Some(end)),
                (OrdinalTurn::Choice(replies), _) => {
                    (choices, chooser) = (replies, chooser.opponent())
                }
                (endless, good) => return self.choose_end(chooser, endless, good.map(|it| it.1)),
            }
        }
    }

    /// Returns the place of a player's choice. `good` is that of one that wins.
    fn choose(
        &mut self,
        chooser: Player,
        names: &[String],
        good: Option<usize>,
    ) -> Result<Option<usize>> {
        let place = match chooser == self.side && names.len() > 1 {
            false => Some(good.unwrap_or(0)),
            true => {
                let lines =
                    Vec::from_iter((1..).zip(names).map(|(n, name)| format!("{n:>3}  {name}")));
                self.tell(Event::Choices { choices: names.into() }, &lines.join("\n"));
                let read = |_: &mut Session, entry: &str| {
                    let number = entry.parse().ok().filter(|n| (1..=names.len()).contains(n));
                    let place = number
                        .map(|n| n - 1)
                        .or_else(|| names.iter().position(|name| name == entry));
                    place.ok_or_else(|| {
                        Error::new(format!("there is no choice {entry:?}")).advise(HELP)
                    })
                };
                self.ask(good.map(|place| (place + 1).to_string()), read)?
            }
        };
        if let Some(place) = place.filter(|_| names.len() > 1 || !names[0].starts_with("play in")) {
            self.chose(chooser, &names[place]);
        }
        Ok(place)
    }

    fn chose(&mut self, chooser: Player, name: &str) {
        let event = Event::Chosen { player: chooser.to_string(), chose: name.into() };
        self.tell(event, &format!("{chooser}: {name}"));
    }

    /// Returns a player's choice among endless ends. `good` is one that wins.
    fn choose_end(
        &mut self,
        chooser: Player,
        ends: OrdinalTurn,
        good: Option<OrdinalTurn>,
    ) -> Result<Option<Ordinal>> {
        let first = |ends: &OrdinalTurn| match ends {
            OrdinalTurn::End(end) | OrdinalTurn::Onward { start: end, .. } => end.clone(),
            _ => Ordinal::ZERO,
        };
        let end = match chooser == self.side {
            false => Some(first(good.as_ref().unwrap_or(&ends))),
            true => {
                const WHICH: &str = "Type the position.";
                self.tell(Event::Help { text: WHICH }, WHICH);
                self.ask(good.map(|end| end.to_string()), |session, entry| {
                    let typed = session.eval(entry)?;
                    let end = session.ordinal(&typed)?;
                    let only = [OrdinalTurn::End(end.clone())];
                    let is_end = session.engine().forcing_choice(
                        std::slice::from_ref(&ends),
                        &only,
                        true,
                    )?;
                    is_end.map(|_| end).ok_or_else(|| Error::new("that is not one of those ends"))
                })?
            }
        };
        end.iter().for_each(|end| self.chose(chooser, &format!("to {end}")));
        Ok(end)
    }

    /// Asks until a line can be read, or the user leaves.
    fn ask<T>(
        &mut self,
        hint: Option<String>,
        read: impl Fn(&mut Session, &str) -> Result<T>,
    ) -> Result<Option<T>> {
        loop {
            let entry = self
                .given
                .next()
                .map_or_else(|| self.out.front.ask(), |it| Ok(Some(it.clone())))?;
            self.out.front.start_job(self.session);
            self.out.front.set_timeout(self.session, None);
            match (entry.as_deref().map(str::trim), &hint) {
                (None | Some("quit" | "exit"), _) => return Ok(None),
                (Some(""), _) => {}
                (Some("help" | "?"), _) => self.tell(Event::Help { text: HELP }, HELP),
                (Some("hint"), Some(hint)) => {
                    self.tell(
                        Event::Advice { wins: true, hint: hint.clone() },
                        &format!("Choose {hint}"),
                    );
                }
                (Some("hint"), None) => {
                    self.tell(
                        Event::NoWin { wins: Some(false) },
                        "No choice wins against best play.",
                    );
                }
                (Some(entry), _) => match read(self.session, entry) {
                    Ok(answer) => return Ok(Some(answer)),
                    Err(mistake) => self.out.front.warn(mistake)?,
                },
            }
        }
    }
}
