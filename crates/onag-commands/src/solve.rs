//! The command `solve`: who wins and how, with no canonical form.

use std::path::PathBuf;
use std::time::Duration;

use onag::{Engine, Move, Outcome, Player, Position, Rational};
use onag_lang::Relation;

use crate::describe::{self, loopy, misere, scoring};
use crate::output::Datum;
use crate::parameter::{FLAG, option, positional};
use crate::proof::{Asked, Certificate, Proof, Question, ask};
use crate::statistics::measured;
use crate::{Error, Object, Output, Request, Result, Session, check_disk};

/// A kill loses one job, and a split costs a little.
const JOB_TIME: Duration = Duration::from_secs(60);

command! {
    /// Find who wins and a winning move, without the value
    "solve", example: "solve domineering(5,5) --first L";
    struct Solve {
        /// A position, a sum of positions and values, or a comparison of two
        expression: String = positional("EXPR"),
        /// Ask only who wins when this player starts: L or R
        first: Option<Player> = option("PLAYER"),
        /// Find every winning first move, not just one
        all: bool = FLAG,
        /// Also print the nodes searched, how the tables fared, what was compiled, and the time taken
        stats: bool = FLAG,
        /// Solve misère play, in which the player who can't move wins
        misere: bool = FLAG.conflicts(&["checkpoint"]),
        /// Find the Grundy value of an impartial game
        grundy: bool = FLAG.conflicts(&["first", "all", "misere"]),
        /// Keep a journal in this file, from which the same command goes on after a stop
        checkpoint: Option<PathBuf> = option("FILE"),
        /// Split any job of the journal that takes longer [default: 60s]
        job_time: Option<Duration> = option("TIME").named("job-time").requires("checkpoint"),
        /// Write a proof of who wins to this file, for `verify` to check
        certificate: Option<PathBuf> = option("FILE").conflicts(&["misere"]),
    }
}

/// Returns a result as a position of normal play.
pub(crate) fn position(session: &Session, object: &Object) -> Result<Position> {
    if object.is_loopy() {
        return Err(Error::new("expected a game whose play ends, but this one is loopy"));
    }
    session.position(object)?.ok_or_else(|| Error::new("expected a position or a short game"))
}

/// Returns one of a player's winning moves, or all.
pub(crate) fn winning_moves(
    engine: &Engine,
    position: &Position,
    player: Player,
    are_all: bool,
) -> onag::Result<Vec<Move>> {
    match are_all {
        true => engine.winning_moves(position, player),
        false => engine.winning_move(position, player).map(Vec::from_iter),
    }
}

impl Request for Solve {
    fn run(&self, session: &mut Session, out: &mut Output<'_>) -> Result<()> {
        measured(self.stats, session, out, |session, out| self.solve(session, out))?;
        out.end_facts();
        Ok(())
    }
}

/// Settles claims about a position of normal play: at once, or by a long proof.
struct Solver<'s> {
    engine: &'s Engine,
    position: &'s Position,
    proof: Option<Proof<'s>>,
    /// Each player who has been asked about.
    movers: Vec<Player>,
}

impl Solver<'_> {
    fn wins(&mut self, player: Player, out: &mut Output<'_>) -> Result<bool> {
        self.movers.push(player);
        match &mut self.proof {
            Some(proof) => proof.wins(player, 0, out.front),
            None => Ok(self.engine.wins_first(self.position, player)?),
        }
    }

    fn outcome(&mut self, out: &mut Output<'_>) -> Result<Outcome> {
        match self.proof {
            Some(_) => {
                Ok(Outcome::new(self.wins(Player::Left, out)?, self.wins(Player::Right, out)?))
            }
            None => Ok(self.engine.position_outcome(self.position)?),
        }
    }

    /// Some games have a winner, but moves that can't be listed. Then it says why.
    fn winning_moves(
        &mut self,
        player: Player,
        are_all: bool,
        out: &mut Output<'_>,
    ) -> Result<Result<Vec<Move>, String>> {
        if let Some(proof) = &mut self.proof
            && let Some(moves) = proof.winning_moves(player, are_all, out.front)?
        {
            return Ok(Ok(moves));
        }
        match winning_moves(self.engine, self.position, player, are_all) {
            Err(onag::Error::SizeLimit(why) | onag::Error::Undefined(why)) => Ok(Err(why)),
            moves => Ok(Ok(moves?)),
        }
    }

    /// The position is the difference of the two sides.
    fn holds(&mut self, relation: Relation, out: &mut Output<'_>) -> Result<bool> {
        let mut wins = |player| self.wins(player, out);
        let [left, right] = Player::BOTH;
        Ok(match relation {
            Relation::AtLeast => !wins(right)?,
            Relation::AtMost => !wins(left)?,
            Relation::LessOrConfused => wins(right)?,
            Relation::GreaterOrConfused => wins(left)?,
            Relation::Greater => wins(left)? && !wins(right)?,
            Relation::Less => wins(right)? && !wins(left)?,
            Relation::Confused => wins(left)? && wins(right)?,
            Relation::Equal => !wins(left)? && !wins(right)?,
            Relation::Unequal => wins(left)? || wins(right)?,
        })
    }

    fn grundy(&mut self, out: &mut Output<'_>) -> Result<Rational> {
        if !self.engine.is_impartial(self.position)? {
            return Err(Error::new("--grundy needs an impartial game"));
        }
        let value = match &mut self.proof {
            Some(proof) => proof.impartial_value(out.front)?,
            None => self.engine.value(self.position)?,
        };
        Ok(self.engine.as_nimber(value)?.expect("an impartial game equals a nimber"))
    }
}

impl Solve {
    fn solve(&self, session: &mut Session, out: &mut Output<'_>) -> Result<()> {
        let (question, asked) = if self.checkpoint.is_some() || out.front.crew().is_some() {
            check_disk("--checkpoint")?;
            Question::of(session, &self.expression)
                .map(|(question, asked)| (Some(question), asked))?
        } else {
            (None, ask(session, &self.expression)?)
        };
        let is_normal = question.is_some() || self.grundy || self.certificate.is_some();
        match &asked {
            Asked::Game(game) if self.misere || game.misere_value().is_some() && !is_normal => {
                return self.misere_play(session, game, out);
            }
            Asked::Game(game) if !is_normal && let Some(position) = game.scoring() => {
                return scoring::solve_scoring(
                    session.engine(),
                    &position,
                    self.first,
                    self.all,
                    out,
                );
            }
            Asked::Game(game) if !is_normal && let Some(position) = game.maker_breaker() => {
                return scoring::solve_positional(
                    session.engine(),
                    position,
                    self.first,
                    self.all,
                    out,
                );
            }
            Asked::Game(game) if game.universe_value().is_some() && !is_normal => {
                return self.misere_play(session, game, out);
            }
            Asked::Game(game) if game.is_loopy() && !is_normal => {
                return loopy::solve(session, game, self.first, self.all, out);
            }
            Asked::Comparison(..)
                if self.misere || self.grundy || self.all || self.first.is_some() =>
            {
                return Err(Error::new(
                    "a comparison takes no --first, --all, --grundy or --misere",
                ));
            }
            _ => {}
        }
        let advice = (question.as_ref().map(|_| "only normal play that must end has a journal"))
            .or(self
                .certificate
                .as_ref()
                .map(|_| "only normal play that must end has a certificate"));
        let position =
            asked.position(session).map_err(|error| advice.into_iter().fold(error, Error::advise));
        let (engine, position) = (session.engine(), &position?);
        let (path, time) = (self.checkpoint.as_deref(), self.job_time.unwrap_or(JOB_TIME));
        let proof = question.map(|question| Proof::new(engine, &question, position, path, time));
        let mut solver = Solver { engine, position, proof: proof.transpose()?, movers: vec![] };
        let certificate = self.certificate.as_deref();
        let certificate =
            certificate.map(|path| Certificate::new(engine, position, path)).transpose()?;
        let (mut beside, mut movers) = (engine.zero(), Vec::from_iter(self.players()));
        match asked {
            Asked::Comparison(_, relation) => {
                let holds = solver.holds(relation, out)?;
                movers = solver.movers;
                out.fact("Holds", &holds.to_string(), Datum::Truth(holds));
            }
            _ if self.grundy => {
                let grundy = solver.grundy(out)?;
                out.text("Grundy value", &grundy.to_string());
                beside = engine.nimber(grundy)?;
            }
            _ => self.normal_play(&mut solver, out)?,
        }
        certificate.map_or(Ok(()), |certificate| certificate.write(beside, &movers, out))
    }

    fn players(&self) -> impl Iterator<Item = Player> {
        Player::BOTH.into_iter().filter(|&player| self.first.is_none_or(|first| first == player))
    }

    fn normal_play(&self, solver: &mut Solver<'_>, out: &mut Output<'_>) -> Result<()> {
        let outcome = self.first.is_none().then(|| solver.outcome(out)).transpose()?;
        outcome.inspect(|&outcome| describe::outcome(outcome, out));
        for player in self.players() {
            let moves = match outcome {
                Some(outcome) if !describe::wins_first(outcome, player) => Ok(vec![]),
                _ => solver.winning_moves(player, self.all, out)?,
            };
            if outcome.is_none() {
                let wins = match &moves {
                    Ok(moves) => !moves.is_empty(),
                    Err(_) => solver.wins(player, out)?,
                };
                describe::winner(player, Some(if wins { player } else { player.opponent() }), out);
            }
            let label = format!("{player} wins by");
            match moves {
                Ok(moves) => describe::moves(&label, solver.position, &moves, usize::MAX, out),
                Err(why) => out.fact(&label, &format!("(not listed: {why})"), Datum::Unknown),
            }
        }
        Ok(())
    }

    fn misere_play(&self, session: &Session, object: &Object, out: &mut Output<'_>) -> Result<()> {
        let (engine, position) = (session.engine(), session.misere_position(object)?);
        match self.first {
            None => describe::outcome(engine.misere_outcome(&position)?, out),
            Some(player) => {
                let wins = engine.misere_wins(&position, player)?;
                describe::winner(player, Some(if wins { player } else { player.opponent() }), out);
            }
        }
        self.players().try_for_each(|player| {
            let label = format!("{player} wins by");
            misere::winning_moves(session, object, player, self.all, &label, out)
        })
    }
}
