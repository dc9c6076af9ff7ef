//! Scoring positions of every kind: their scores, their moves and their sums.

use super::{Influence, ScoringForm, StringsAndCoins};
use crate::{Engine, Error, Player, Rational, Result};

/// A position of a scoring game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ScoringPosition {
    game: Game,
    /// Left's points so far, less Right's. A form has its own.
    points: Rational,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Game {
    Form(ScoringForm),
    Influence(Influence),
    StringsAndCoins(StringsAndCoins),
}

/// A move of a scoring game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScoringMove {
    /// What it is called.
    pub name: String,
    /// The position afterwards.
    pub result: ScoringPosition,
    /// Who is then to move.
    pub next: Player,
}

impl ScoringPosition {
    fn new(game: Game, points: i32) -> ScoringPosition {
        ScoringPosition { game, points: points.into() }
    }

    /// Returns the position, if it is a form.
    pub fn as_form(&self) -> Option<ScoringForm> {
        if let Game::Form(form) = self.game { Some(form) } else { None }
    }
}

impl From<ScoringForm> for ScoringPosition {
    fn from(form: ScoringForm) -> Self {
        ScoringPosition::new(Game::Form(form), 0)
    }
}

impl From<Influence> for ScoringPosition {
    fn from(mut position: Influence) -> Self {
        let points = position.take_isolated();
        ScoringPosition::new(Game::Influence(position), points)
    }
}

impl From<StringsAndCoins> for ScoringPosition {
    fn from(position: StringsAndCoins) -> Self {
        ScoringPosition::new(Game::StringsAndCoins(position), 0)
    }
}

impl Engine {
    /// Returns Left's final points less Right's, if `player` starts and both play their best.
    pub fn score(&self, position: &ScoringPosition, player: Player) -> Result<Rational> {
        let own = match &position.game {
            Game::Form(form) => {
                let node = self.scoring_store().node(self.scoring_tree(*form)?);
                return Ok(node.scores[player as usize].clone());
            }
            Game::Influence(game) => self.alone(|worker| Ok(game.score(worker, player)?))?,
            Game::StringsAndCoins(game) => self.alone(|worker| Ok(game.score(worker)?))?,
        };
        Ok(&position.points + Rational::from(player.pick(own, -own)))
    }

    /// Returns all of `player`'s moves.
    pub fn scoring_moves(
        &self,
        position: &ScoringPosition,
        player: Player,
    ) -> Result<Vec<ScoringMove>> {
        let gaining = |game, gain: i32| ScoringPosition {
            game,
            points: &position.points + Rational::from(player.pick(gain, -gain)),
        };
        let mut moves = Vec::new();
        let mut add = |name, result, next| moves.push(ScoringMove { name, result, next });
        match &position.game {
            Game::Form(form) => {
                for (index, option) in self.scoring_options(*form, player)?.into_iter().enumerate()
                {
                    let name = match self.scoring_text(option, Engine::TEXT_LIMIT) {
                        Err(Error::TextLimit(_)) => format!("to option {}", index + 1),
                        text => format!("to {}", text?),
                    };
                    add(name, option.into(), player.opponent());
                }
            }
            Game::Influence(game) => {
                for (name, option, gain) in game.moves(player) {
                    add(name, gaining(Game::Influence(option), gain), player.opponent());
                }
            }
            Game::StringsAndCoins(game) => {
                for (name, option, gain) in game.moves() {
                    add(
                        name,
                        gaining(Game::StringsAndCoins(option), gain),
                        player.swapped_if(gain == 0),
                    );
                }
            }
        }
        Ok(moves)
    }

    /// Returns the first so many of the moves with which `player` makes the position's score.
    pub fn best_scoring_moves(
        &self,
        position: &ScoringPosition,
        player: Player,
        most: usize,
    ) -> Result<Vec<ScoringMove>> {
        let (score, mut best) = (self.score(position, player)?, Vec::new());
        for each in self.scoring_moves(position, player)? {
            if best.len() < most && self.score(&each.result, each.next)? == score {
                best.push(each);
            }
        }
        Ok(best)
    }

    /// Returns the whole tree of a position in which the players move by turns.
    pub fn scoring_form(&self, position: &ScoringPosition) -> Result<ScoringForm> {
        match &position.game {
            Game::Form(form) => Ok(*form),
            Game::Influence(game) => {
                let form = self.scoring_handle(game.tree(&mut self.worker())?);
                self.scoring_add(form, self.scoring_number(position.points.clone()))
            }
            Game::StringsAndCoins(_) => Err(Error::Undefined(
                "a game in which a player may move again has no form, so it has no sums, order or mean"
                    .into(),
            )),
        }
    }

    /// Returns the sum of two positions. Unless one is a number, that is the sum of their forms.
    pub fn scoring_sum(&self, g: &ScoringPosition, h: &ScoringPosition) -> Result<ScoringPosition> {
        for (number, other) in [(g, h), (h, g)] {
            if let (Some(number), None) = (number.as_form(), other.as_form())
                && let Some(points) = self.scoring_store().as_number(self.scoring_tree(number)?)
            {
                return Ok(ScoringPosition { points: points + &other.points, ..other.clone() });
            }
        }
        Ok(self.scoring_add(self.scoring_form(g)?, self.scoring_form(h)?)?.into())
    }

    /// Returns the position with the players exchanged and the points negated.
    pub fn scoring_neg(&self, position: &ScoringPosition) -> Result<ScoringPosition> {
        let game = match &position.game {
            Game::Form(form) => Game::Form(self.scoring_conjugate(*form)?),
            Game::Influence(game) => Game::Influence(game.negated()),
            impartial @ Game::StringsAndCoins(_) => impartial.clone(),
        };
        Ok(ScoringPosition { game, points: -&position.points })
    }

    /// Returns the expression that makes a position, or [`Error::TextLimit`] for a form of more
    /// than `limit` characters.
    pub fn scoring_position_text(
        &self,
        position: &ScoringPosition,
        limit: usize,
    ) -> Result<String> {
        let text = match &position.game {
            Game::Form(form) => format!("scoring(\"{}\")", self.scoring_text(*form, limit)?),
            Game::Influence(game) => game.to_string(),
            Game::StringsAndCoins(game) => game.to_string(),
        };
        Ok(match position.points == Rational::ZERO {
            true => text,
            false => format!("{text} + scoring({})", position.points),
        })
    }
}
