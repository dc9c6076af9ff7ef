//! Scoring positions of every kind: their scores, their moves and their sums.

use std::any::Any;
use std::sync::Arc;

use super::ruleset::{self, AnyScoring, Numbers, ScoringOption, ScoringRuleset};
use super::{Influence, ScoringForm, StringsAndCoins};
use crate::loopy::LoopyOutcome;
use crate::search::score::ScoreSearch;
use crate::{Engine, Error, Picture, Player, Rational, Result};

/// A position of a scoring game, or of a game that [declares a winner](ScoringRuleset::declares_winner).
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
    /// With whether the players have exchanged roles.
    Own(AnyScoring, bool),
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

/// Gives the score of a position, and of any that it leads to, when a player starts.
pub type Scores<'s> = &'s mut dyn FnMut(&ScoringPosition, Player) -> Result<Rational>;

impl ScoringPosition {
    fn new(game: Game, points: i32) -> ScoringPosition {
        ScoringPosition { game, points: points.into() }
    }

    /// Returns a position of a game of your own, with no points so far.
    pub fn of(position: impl ScoringRuleset) -> ScoringPosition {
        ScoringPosition::new(Game::Own(Arc::new(position), false), 0)
    }

    /// Returns the position, if it is a form.
    pub fn as_form(&self) -> Option<ScoringForm> {
        if let Game::Form(form) = self.game { Some(form) } else { None }
    }

    /// Returns the position that it was made [of](Self::of), if that is of this type.
    pub fn as_ruleset<R: ScoringRuleset>(&self) -> Option<&R> {
        if let Game::Own(own, _) = &self.game { (&**own as &dyn Any).downcast_ref() } else { None }
    }

    /// Returns whether its score is just 1 if Left wins, -1 if Right does, and 0 for a draw.
    pub fn declares_winner(&self) -> bool {
        matches!(&self.game, Game::Own(own, _) if own.any_declares_winner())
    }

    /// Returns the final score, if `player` starts and makes so many points more than the opponent.
    fn total(&self, player: Player, own: i32) -> Rational {
        &self.points + Rational::from(player.pick(own, -own))
    }

    fn check_has_points(&self) -> Result<()> {
        let message =
            "a game that declares a winner has no points, so it has no form, sums or order";
        if self.declares_winner() { Err(Error::Undefined(message.into())) } else { Ok(()) }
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
        self.with_scores(position, |scores| scores(position, player))
    }

    /// Does a job that needs the scores of a position and of some that it leads to, with one table
    /// for all. Any other position gets a search of its own.
    pub fn with_scores<T>(
        &self,
        start: &ScoringPosition,
        job: impl FnOnce(Scores<'_>) -> Result<T>,
    ) -> Result<T> {
        self.alone(|worker| match &start.game {
            Game::Form(_) => job(&mut |position, player| match position.game {
                Game::Form(form) => {
                    let node = self.scoring_store().node(self.scoring_tree(form)?);
                    Ok(node.scores[player as usize].clone())
                }
                _ => self.score(position, player),
            }),
            Game::Influence(first) => {
                let mut search = first.search(worker);
                job(&mut |position, player| match &position.game {
                    Game::Influence(game) if game.follows(first) => {
                        Ok(position.total(player, game.score(&mut search, player)?))
                    }
                    _ => self.score(position, player),
                })
            }
            Game::StringsAndCoins(first) => {
                let mut search = first.search(worker);
                job(&mut |position, player| match &position.game {
                    Game::StringsAndCoins(game) if game.has_net_of(first) => {
                        Ok(position.total(player, game.score(&mut search)?))
                    }
                    _ => self.score(position, player),
                })
            }
            Game::Own(..) => {
                let mut search = ScoreSearch::new(worker, Numbers::new(self));
                job(&mut |position, player| match &position.game {
                    Game::Own(own, negated) => {
                        let mover = player.swapped_if(*negated);
                        let score =
                            search.score(|game| game.state(self, Arc::clone(own), mover))?;
                        Ok(position.total(player, score))
                    }
                    _ => self.score(position, player),
                })
            }
        })
    }

    /// Returns who wins a game that declares a winner, or who gets the better of a score.
    pub fn scoring_outcome(&self, position: &ScoringPosition) -> Result<LoopyOutcome> {
        self.with_scores(position, |scores| {
            let [left, right] = Player::BOTH.map(|first| scores(position, first));
            Ok(LoopyOutcome::of([leader(&left?), leader(&right?)]))
        })
    }

    /// Returns all of `player`'s moves.
    pub fn scoring_moves(
        &self,
        position: &ScoringPosition,
        player: Player,
    ) -> Result<Vec<ScoringMove>> {
        let mut moves = Vec::new();
        let mut add = |name, game, gain: i64, again: bool| {
            let points =
                &position.points + player.pick(Rational::from(gain), -Rational::from(gain));
            let (result, next) = (ScoringPosition { game, points }, player.swapped_if(!again));
            moves.push(ScoringMove { name, result, next });
        };
        match &position.game {
            Game::Form(form) => {
                for (index, option) in self.scoring_options(*form, player)?.into_iter().enumerate()
                {
                    let name = match self.scoring_text(option, Engine::TEXT_LIMIT) {
                        Err(Error::TextLimit(_)) => format!("to option {}", index + 1),
                        text => format!("to {}", text?),
                    };
                    add(name, Game::Form(option), 0, false);
                }
            }
            Game::Influence(game) => {
                for (name, option, gain) in game.moves(player) {
                    add(name, Game::Influence(option), gain.into(), false);
                }
            }
            Game::StringsAndCoins(game) => {
                for (name, option, gain) in game.moves() {
                    add(name, Game::StringsAndCoins(option), gain.into(), gain > 0);
                }
            }
            &Game::Own(ref own, negated) => {
                for option in own.options(self, player.swapped_if(negated), true)?.0 {
                    let ScoringOption { name, result, points, again } = option;
                    add(name, Game::Own(result, negated), points, again);
                }
            }
        }
        Ok(moves)
    }

    /// Returns the score when `player` starts, and the first so many of the moves that make it.
    pub fn best_scoring_moves(
        &self,
        scores: Scores<'_>,
        position: &ScoringPosition,
        player: Player,
        most: usize,
    ) -> Result<(Rational, Vec<ScoringMove>)> {
        let (score, mut best) = (scores(position, player)?, Vec::new());
        for each in self.scoring_moves(position, player)? {
            if best.len() < most && scores(&each.result, each.next)? == score {
                best.push(each);
            }
        }
        Ok((score, best))
    }

    /// Returns the whole tree of a position in which the players move by turns.
    pub fn scoring_form(&self, position: &ScoringPosition) -> Result<ScoringForm> {
        position.check_has_points()?;
        let form = match &position.game {
            Game::Form(form) => return Ok(*form),
            Game::Influence(game) => self.scoring_handle(game.tree(&mut self.worker())?),
            Game::StringsAndCoins(_) => return Err(ruleset::moves_again()),
            Game::Own(own, false) => ruleset::form(self, own)?,
            Game::Own(own, true) => self.scoring_conjugate(ruleset::form(self, own)?)?,
        };
        self.scoring_add(form, self.scoring_number(position.points.clone()))
    }

    /// Returns the sum of two positions. Unless one is a number, that is the sum of their forms.
    pub fn scoring_sum(&self, g: &ScoringPosition, h: &ScoringPosition) -> Result<ScoringPosition> {
        for (number, other) in [(g, h), (h, g)] {
            other.check_has_points()?;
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
            Game::Own(own, negated) if !own.any_is_impartial() => {
                Game::Own(Arc::clone(own), !negated)
            }
            impartial => impartial.clone(),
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
            Game::Own(own, negated) => {
                format!("{}{}", if *negated { "-" } else { "" }, own.any_text())
            }
        };
        Ok(match position.points == Rational::ZERO {
            true => text,
            false => format!("{text} + scoring({})", position.points),
        })
    }

    /// Returns a position's board as something to draw.
    pub fn scoring_picture(&self, position: &ScoringPosition) -> Result<Option<Picture>> {
        Ok(match &position.game {
            Game::Form(_) => None,
            Game::Influence(game) => Some(game.picture()),
            Game::StringsAndCoins(game) => Some(game.picture()),
            // Its picture would show each player's pieces as the other's.
            Game::Own(_, true) => None,
            Game::Own(own, false) => own.any_picture(self)?,
        })
    }

    /// Returns this engine's handle for a position of the engine `from`.
    pub fn import_scoring_position(
        &self,
        from: &Engine,
        position: &ScoringPosition,
    ) -> Result<ScoringPosition> {
        let imported = |form| self.import_scoring_form(from, form).map(ScoringPosition::from);
        position.as_form().map_or_else(|| Ok(position.clone()), imported)
    }
}

/// Returns the player whom a score favours.
pub fn leader(score: &Rational) -> Option<Player> {
    (*score != Rational::ZERO).then(|| Player::Left.swapped_if(*score < Rational::ZERO))
}
