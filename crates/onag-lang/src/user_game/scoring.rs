//! Games of a user's own that keep a score or declare a winner.

use std::sync::Arc;

use onag::loopy::LoopyOutcome;
use onag::scoring::{ScoringOption, ScoringPosition, ScoringRuleset, Turn};
use onag::{Engine, Picture, Player};

use super::calls::{Calls, fault};
use super::rules::{GameRules, Play, Role};
use super::states::{self, States, listed};
use crate::eval::Globals;
use crate::hashed::Identity;
use crate::item::Item;
use crate::rules::Rules;
use crate::{Error, Result};

/// The end of play.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum GameOver {
    Points(i64),
    Declared(LoopyOutcome),
}

impl GameOver {
    /// Returns what the player to move gets.
    fn points(&self, rules: &GameRules, player: Player) -> Result<i64> {
        let (message, advice) = match (self, rules.play) {
            (&GameOver::Points(points), Play::Scoring) => return Ok(player.pick(points, -points)),
            (GameOver::Declared(outcome), Play::Declared) => {
                let [first, second] =
                    Player::BOTH.map(|first| outcome.winner(first).map(|it| it == first));
                if !rules.is_impartial || first == second {
                    return Ok(player
                        .pick(first, second)
                        .map_or(0, |wins| if wins { 1 } else { -1 }));
                }
                (
                    "an impartial game has no Left or Right",
                    "end it with `N`, `P` or `D`, or give the options function a second parameter",
                )
            }
            (GameOver::Points(_), _) => (
                "this game ends with a winner, and not with points",
                "write `game_over(D)` for a draw, or use `scoring_position`",
            ),
            (GameOver::Declared(_), _) => {
                ("this game ends with points, and not with a winner", "use `declared_position`")
            }
        };
        Err(Error::new(message).advise(advice))
    }
}

impl Rules for GameOver {
    fn kind(&self) -> &'static str {
        "finished game"
    }

    fn text(&self) -> String {
        match self {
            GameOver::Points(points) => format!("game_over({points})"),
            GameOver::Declared(outcome) => format!("game_over({outcome})"),
        }
    }

    fn identity(&self) -> Option<&dyn Identity> {
        Some(self)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct ScoringGame {
    rules: Arc<GameRules>,
    state: Item,
}

/// Reads the arguments of `scoring_position` or `declared_position`.
pub(crate) fn scoring_position(
    engine: &Engine,
    globals: &mut Globals,
    arguments: &[Item],
    play: Play,
) -> Result<Item> {
    let (rules, mut start) = GameRules::with_start(engine, globals, arguments, play)?;
    let game = ScoringGame { rules, state: start.remove(0) };
    // A fault of `draw` is told here, where it has a place.
    game.picture(engine)?;
    Ok(Item::of_theory(ScoringPosition::of(game)))
}

impl ScoringGame {
    fn with(&self, state: Item) -> ScoringGame {
        ScoringGame { rules: Arc::clone(&self.rules), state }
    }

    fn own_turn(&self, engine: &Engine, player: Player, has_names: bool) -> Result<Turn<Self>> {
        // The one parameter of an impartial function is seen from the side of the player to move.
        let player = if self.rules.is_impartial { Player::Left } else { player };
        let mut calls = Calls::new(&self.rules, engine);
        let options = match self.state.is::<GameOver>() {
            true => self.state.clone(),
            false => calls.call_options(engine, &self.state, player, has_names)?,
        };
        if let Some(end) = options.rules::<GameOver>() {
            let points = end.points(&self.rules, player);
            return points.map(Turn::Over).map_err(|error| calls.blame(Role::Options, error));
        }
        let option = |States { mut terms, name, points, again }| {
            let name = match name {
                _ if !has_names => String::new(),
                Some(name) => String::from(&*name),
                None => format!("to {}", listed(&terms)),
            };
            ScoringOption { name, result: self.with(terms.remove(0)), points, again }
        };
        Ok(Turn::Moves(calls.read_options(engine, &options)?.into_iter().map(option).collect()))
    }
}

impl ScoringRuleset for ScoringGame {
    fn turn(&self, engine: &Engine, player: Player, has_names: bool) -> onag::Result<Turn<Self>> {
        self.own_turn(engine, player, has_names).map_err(|error| fault(error, &self.state))
    }

    fn text(&self) -> String {
        self.rules.text(std::slice::from_ref(&self.state))
    }

    fn declares_winner(&self) -> bool {
        self.rules.play == Play::Declared
    }

    fn is_impartial(&self) -> bool {
        self.rules.is_impartial
    }

    fn standard(&self, engine: &Engine) -> onag::Result<Option<Self>> {
        if self.rules.function(Role::Standard).is_none() || self.state.is::<GameOver>() {
            return Ok(None);
        }
        let state = Calls::new(&self.rules, engine).standard(engine, &self.state);
        state.map(|state| Some(self.with(state))).map_err(|error| fault(error, &self.state))
    }

    fn picture(&self, engine: &Engine) -> onag::Result<Option<Picture>> {
        match self.state.is::<GameOver>() {
            true => Ok(None),
            false => (self.rules.draw(engine, &self.state))
                .map_err(|error| onag::Error::Callback(onag::Fault::new(error))),
        }
    }

    fn heap_bytes(&self) -> usize {
        states::bytes(std::slice::from_ref(&self.state))
    }
}
