//! Calling a game's functions: as compiled code, and where that stops, by the evaluator.

use std::sync::PoisonError;

use onag::{Engine, Fault, Player, Value};

use super::GameOver;
use super::rules::{GameRules, Play, Role};
use super::states::{self, Known, States, listed};
use crate::compile::word::of_outcome;
use crate::compile::{Runner, Word};
use crate::error::quoted;
use crate::item::Item;
use crate::render::Renderer;
use crate::{Error, ErrorKind, Result};

const OTHER_PLAY: &str =
    "`scoring_position` keeps a score, and `declared_position` declares a winner";

/// A runner of a game's code, which goes back among its spare ones.
pub(super) struct Calls<'g> {
    pub(super) rules: &'g GameRules,
    runner: Option<(Value, Runner)>,
}

/// Says which state an error was met at. Of searches inside each other, the innermost is named.
pub(super) fn fault(error: Error, state: &Item) -> onag::Error {
    const START: &str = "in the options of";
    let error = match error.kind() {
        ErrorKind::Input if !error.message().starts_with(START) => {
            let state = listed(std::slice::from_ref(state)).to_string();
            error.within(&format!("{START} {}", quoted(&state)))
        }
        _ => error,
    };
    onag::Error::Callback(Fault::new(error))
}

impl<'g> Calls<'g> {
    pub(super) fn new(rules: &'g GameRules, engine: &Engine) -> Self {
        let spare = rules.spare.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let runner = spare.filter(|(zero, _)| *zero == engine.zero());
        Calls { rules, runner: runner.or_else(|| Some((engine.zero(), rules.new_runner()))) }
    }

    #[inline(always)]
    pub(super) fn runner(&mut self) -> &mut Runner {
        &mut self.runner.as_mut().expect("it is kept to the end").1
    }

    /// Places an error at one of the game's functions, unless it has a place.
    pub(super) fn blame(&self, role: Role, error: Error) -> Error {
        self.rules.function(role).into_iter().fold(error, |error, caller| caller.blame(error))
    }

    /// Has the evaluator call one of the functions that the game has.
    pub(super) fn evaluate(
        &mut self,
        engine: &Engine,
        role: Role,
        state: Item,
        player: Player,
    ) -> Result<Item> {
        let caller = self.rules.function(role).expect("the game has it");
        let arguments = [state, Item::Outcome(player.into())];
        let (renderer, count) = (Renderer { engine, limit: Engine::TEXT_LIMIT }, self.arity(role));
        caller.call(renderer, self.runner().globals(), arguments.into_iter().take(count))
    }

    fn arity(&self, role: Role) -> usize {
        if role == Role::Options && !self.rules.is_impartial { 2 } else { 1 }
    }

    #[inline]
    pub(super) fn call(
        &mut self,
        engine: &Engine,
        role: Role,
        state: Word,
        player: Player,
    ) -> Result<Word> {
        let arguments = [state, of_outcome(player.into())];
        let count = self.arity(role);
        if let Some(result) = self.runner().call(engine, role as usize, &arguments[..count])? {
            return Ok(result);
        }
        let state = self.runner().heap.export(state)?;
        let result = self.evaluate(engine, role, state, player)?;
        Ok(self.runner().heap.import(&result))
    }

    fn call_on_item(
        &mut self,
        engine: &Engine,
        role: Role,
        state: &Item,
        player: Player,
    ) -> Result<Item> {
        let state = self.runner().heap.import(state);
        let result = self.call(engine, role, state, player)?;
        self.runner().heap.export(result).map_err(|error| self.blame(role, error))
    }

    /// Returns a state's options. Only the evaluator makes their names.
    pub(super) fn options(
        &mut self,
        engine: &Engine,
        state: &Item,
        player: Player,
        has_names: bool,
    ) -> Result<Vec<States>> {
        let options = self.call_options(engine, state, player, has_names)?;
        self.read_options(engine, &options)
    }

    /// Returns what the options function does.
    pub(super) fn call_options(
        &mut self,
        engine: &Engine,
        state: &Item,
        player: Player,
        has_names: bool,
    ) -> Result<Item> {
        self.runner().clear();
        match has_names {
            true => self.evaluate(engine, Role::Options, state.clone(), player),
            false => self.call_on_item(engine, Role::Options, state, player),
        }
    }

    pub(super) fn read_options(&self, engine: &Engine, options: &Item) -> Result<Vec<States>> {
        match options {
            Item::List(options) => options.iter().map(|it| self.read_option(engine, it)).collect(),
            other => {
                let is_zero = *other == 0usize.into();
                let advice = is_zero.then_some("the `sum` of no lists is 0, so start with `[[]]`");
                let advice = advice.or(other.is::<GameOver>().then_some(OTHER_PLAY));
                let error =
                    advice.into_iter().fold(other.expected("a list of options"), Error::advise);
                Err(self.blame(Role::Options, error))
            }
        }
    }

    pub(super) fn read_option(&self, engine: &Engine, option: &Item) -> Result<States> {
        let states = States::of(option).and_then(|it| self.rules.admit(engine, it));
        states.map_err(|error| self.blame(Role::Options, error))
    }

    /// Returns a state in its standard form, if the game gives one.
    pub(super) fn standard(&mut self, engine: &Engine, state: &Item) -> Result<Item> {
        if self.rules.function(Role::Standard).is_none() {
            return Ok(state.clone());
        }
        let standard = self.call_on_item(engine, Role::Standard, state, Player::Left)?;
        self.checked_standard(standard)
    }

    pub(super) fn checked_standard(&self, state: Item) -> Result<Item> {
        states::check(&state).map(|()| state).map_err(|error| self.blame(Role::Standard, error))
    }
}

impl GameRules {
    /// Fails unless an option suits this kind of game.
    pub(super) fn admit(&self, engine: &Engine, states: States) -> Result<States> {
        let States { terms, points, again, .. } = &states;
        let fault = match self.play {
            Play::Normal if *points != 0 || *again || terms.iter().any(Item::is::<GameOver>) => {
                Some("the last move wins this game, so it has no `gain`, `again` or `game_over`")
            }
            Play::Declared if *points != 0 => Some("a game that declares a winner has no `gain`"),
            Play::Scoring | Play::Declared if terms.len() != 1 || terms[0].is::<Known>() => {
                return Err(Error::new(
                    "only a game that the last move wins has `apart` and `known`",
                ));
            }
            _ => None,
        };
        fault.map_or(Ok(()), |fault| Err(Error::new(fault).advise(OTHER_PLAY)))?;
        for Known { position, text } in states.terms.iter().filter_map(Item::rules) {
            if self.is_impartial && !engine.is_impartial(&**position)? {
                let error =
                    Error::new(format!("{} is not impartial, as this game is", quoted(text)));
                return Err(
                    error.advise("give the options function a second parameter, the player")
                );
            }
        }
        Ok(states)
    }
}

impl Drop for Calls<'_> {
    fn drop(&mut self) {
        if let Some(mut kept) = self.runner.take().filter(|(_, runner)| !runner.is_large()) {
            kept.1.clear();
            self.rules.spare.lock().unwrap_or_else(PoisonError::into_inner).push(kept);
        }
    }
}
