//! A turn in a game of any kind: its moves, the best of them, and how play ends.

use onag::positional::MakerBreaker;
use onag::scoring::{ScoringPosition, leader};
use onag::{Engine, Move, Player, Position};
use onag_draw::Drawing;

use super::opponent;
use crate::describe::move_name;
use crate::output::NamedMove;
use crate::{Object, Result, Session, drawing, solve};

#[derive(Clone)]
enum Game {
    Normal(Position),
    Scoring(ScoringPosition),
    Positional(MakerBreaker),
}

/// A position, with the player to move.
#[derive(Clone)]
pub(super) struct Turn {
    game: Game,
    pub(super) mover: Player,
}

/// A move, by its name for a reader and for a program.
pub(super) struct Choice {
    pub(super) name: String,
    pub(super) named: NamedMove,
    pub(super) next: Turn,
}

impl Choice {
    fn alone(name: String, game: Game, mover: Player) -> Choice {
        Choice { named: NamedMove::alone(name.clone()), name, next: Turn { game, mover } }
    }

    fn normal(position: &Position, player: Player, each: Move) -> Choice {
        let (name, named) = (move_name(position, &each), (&each).into());
        Choice {
            name,
            named,
            next: Turn { game: Game::Normal(each.result), mover: player.opponent() },
        }
    }
}

impl Turn {
    pub(super) fn new(session: &Session, object: &Object, mover: Player) -> Result<Turn> {
        let game = match (object.scoring(), object.maker_breaker()) {
            (Some(position), _) => Game::Scoring(position),
            (_, Some(position)) => Game::Positional(position.clone()),
            _ => Game::Normal(solve::position(session, object)?),
        };
        Ok(Turn { game, mover })
    }

    /// Returns the position, if the last move wins it.
    pub(super) fn position(&self) -> Option<&Position> {
        if let Game::Normal(position) = &self.game { Some(position) } else { None }
    }

    /// Returns whether a best move need not win.
    pub(super) fn has_score(&self) -> bool {
        matches!(self.game, Game::Scoring(_))
    }

    pub(super) fn imported(&self, from: &Engine, to: &Engine) -> Result<Turn> {
        let game = match &self.game {
            Game::Normal(position) => Game::Normal(to.import_position(from, position)?),
            Game::Scoring(position) => Game::Scoring(to.import_scoring_position(from, position)?),
            game @ Game::Positional(_) => game.clone(),
        };
        Ok(Turn { game, ..*self })
    }

    /// Returns the position's text, and what a reader is shown.
    pub(super) fn shown(&self, engine: &Engine) -> Result<(String, String)> {
        let (text, boards, says_all) = match &self.game {
            Game::Normal(position) => {
                let boards = drawing::boards(engine, position)?;
                let all_drawn = boards.len() == position.components().len();
                (engine.position_text(position, Engine::TEXT_LIMIT), boards, all_drawn)
            }
            Game::Scoring(position) => {
                let board = engine.scoring_picture(position)?.map(|it| Drawing::picture(&it));
                (
                    engine.scoring_position_text(position, Engine::TEXT_LIMIT),
                    Vec::from_iter(board),
                    false,
                )
            }
            Game::Positional(position) => {
                (Ok(position.to_string()), vec![Drawing::picture(&position.picture())], false)
            }
        };
        let text = match text {
            Err(onag::Error::TextLimit(_)) => "<a position too long to print>".into(),
            text => text?,
        };
        let drawing = Drawing::row(boards).to_text();
        let shown = if says_all { drawing } else { format!("{}\n{text}", drawing.trim_end()) };
        Ok((text, shown.trim_end().trim_start_matches('\n').into()))
    }

    pub(super) fn moves(&self, engine: &Engine) -> Result<Vec<Choice>> {
        let mover = self.mover;
        Ok(match &self.game {
            Game::Normal(position) => engine
                .moves(position, mover)?
                .into_iter()
                .map(|it| Choice::normal(position, mover, it))
                .collect(),
            Game::Scoring(position) => {
                let moves = engine.scoring_moves(position, mover)?.into_iter();
                moves.map(|it| Choice::alone(it.name, Game::Scoring(it.result), it.next)).collect()
            }
            Game::Positional(position) => {
                let claim = |(point, option): (usize, _)| {
                    let name = position.graph().names()[point].clone();
                    Choice::alone(name, Game::Positional(option), mover.opponent())
                };
                position.moves(mover).map(claim).collect()
            }
        })
    }

    /// Returns a best move, unless all lose alike.
    pub(super) fn best(&self, engine: &Engine) -> Result<Option<Choice>> {
        let mover = self.mover;
        Ok(match &self.game {
            Game::Normal(position) => opponent::best(engine, position, mover)?
                .map(|it| Choice::normal(position, mover, it)),
            Game::Scoring(position) => {
                let (_, mut best) = engine.with_scores(position, |scores| {
                    engine.best_scoring_moves(scores, position, mover, 1)
                })?;
                best.pop().map(|it| Choice::alone(it.name, Game::Scoring(it.result), it.next))
            }
            Game::Positional(position) => {
                let point = engine.winning_points(position, mover, 1)?.pop();
                let name = point.map(|point| &position.graph().names()[point]);
                self.moves(engine)?.into_iter().find(|it| Some(&it.name) == name)
            }
        })
    }

    /// Returns a move that takes no search, if there is any move.
    pub(super) fn guess(&self, engine: &Engine) -> Result<Option<Choice>> {
        let Game::Normal(position) = &self.game else {
            return Ok(self.moves(engine)?.into_iter().next());
        };
        Ok(opponent::guess(engine, position, self.mover)?
            .map(|it| Choice::normal(position, self.mover, it)))
    }

    /// Returns the winner of a game that is over, and that in words.
    pub(super) fn verdict(&self, engine: &Engine) -> Result<(String, String)> {
        let (winner, why) = match &self.game {
            Game::Normal(_) => {
                (Some(self.mover.opponent()), format!("{} can't move, so", self.mover))
            }
            Game::Scoring(position) => match engine.score(position, self.mover)? {
                score if position.declares_winner() => (leader(&score), "Play is over, and".into()),
                score => (leader(&score), format!("The score is {score}, so")),
            },
            Game::Positional(position) => match engine.positional_winner(position, self.mover)? {
                Player::Left => (Some(Player::Left), "Maker owns a set, so".into()),
                Player::Right => (Some(Player::Right), "Breaker has met every set, so".into()),
            },
        };
        let winner = winner.map_or("no one".into(), |winner| winner.to_string());
        let words = format!("{why} {winner} wins.");
        Ok((winner, words))
    }
}
