//! Games that a user defines by a function from a state to its options.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use onag::{Engine, Fault, Moves, Outcome, Parts, Player, Ruleset};
use rustc_hash::FxBuildHasher;

use crate::error::quoted;
use crate::eval::{Caller, Globals};
use crate::item::{Closure, Item};
use crate::render::{Renderer, quote};
use crate::rules::Rules;
use crate::syntax::{Kind, Name};
use crate::{Error, ErrorKind, Result};

/// States that are played side by side. None holds a handle, so they outlive any engine.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct States(Vec<Item>);

impl States {
    /// Reads one state, or several that `apart` has joined.
    pub(crate) fn of(item: &Item) -> Result<States> {
        fn check(item: &Item) -> Result<()> {
            match item {
                Item::Nothing | Item::Bool(_) | Item::Number(..) => Ok(()),
                Item::Outcome(_) | Item::Text(_) => Ok(()),
                Item::List(list) => list.iter().try_for_each(check),
                _ => Err(item.expected("a state, made of rational numbers, text and lists")),
            }
        }
        match item.rules::<States>() {
            Some(states) => Ok(states.clone()),
            None => check(item).map(|()| States(vec![item.clone()])),
        }
    }

    pub(crate) fn join(all: Vec<States>) -> States {
        States(all.into_iter().flat_map(|states| states.0).collect())
    }
}

fn write_states(f: &mut fmt::Formatter<'_>, states: &[Item]) -> fmt::Result {
    states.iter().enumerate().try_for_each(|(index, state)| {
        f.write_str(if index == 0 { "" } else { ", " })?;
        match state {
            Item::Bool(truth) => write!(f, "{truth}"),
            Item::Number(number, _) => write!(f, "{number}"),
            Item::Outcome(outcome) => write!(f, "{outcome}"),
            Item::Text(text) => f.write_str(&quote(text)),
            Item::List(list) => write!(f, "[{}]", fmt::from_fn(|f| write_states(f, list))),
            _ => f.write_str("nothing"),
        }
    })
}

impl fmt::Display for States {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = fmt::from_fn(|f| write_states(f, &self.0));
        if self.0.len() == 1 { write!(f, "{states}") } else { write!(f, "apart({states})") }
    }
}

impl Rules for States {
    fn kind(&self) -> &'static str {
        "group of states"
    }

    fn text(&self) -> String {
        format!("apart({})", fmt::from_fn(|f| write_states(f, &self.0)))
    }
}

/// An options function, with the global names that it reads as they were when the game was made.
/// The engine's tables would go stale if it saw them change.
#[derive(Debug)]
struct Options {
    caller: Caller,
    needs: BTreeMap<Name, Item>,
    hash: u64,
    impartial: bool,
    text: String,
}

impl PartialEq for Options {
    fn eq(&self, other: &Options) -> bool {
        self.caller.function == other.caller.function && self.needs == other.needs
    }
}

impl Eq for Options {}

impl Hash for Options {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.hash);
    }
}

impl Options {
    fn of(&self, engine: &Engine, state: &Item, player: Player) -> Result<Vec<States>> {
        let renderer = Renderer { engine, limit: Engine::TEXT_LIMIT };
        let mut globals = Globals::default();
        self.needs.iter().for_each(|(name, item)| globals.set(name, item.clone()));
        let player = if player == Player::Left { Outcome::Left } else { Outcome::Right };
        let arguments = [state.clone(), Item::Outcome(player)];
        let arguments = arguments.into_iter().take(if self.impartial { 1 } else { 2 });
        let options = match self.caller.call(renderer, &mut globals, arguments)? {
            Item::List(options) => options.iter().map(States::of).collect(),
            other => Err(other.expected("a list of options")),
        };
        options.map_err(|error| self.caller.blame(error))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct UserGame {
    options: Arc<Options>,
    states: States,
}

impl UserGame {
    pub(crate) fn new(function: &Closure, globals: &mut Globals, states: States) -> Result<Self> {
        let (definition, item) = (&function.0, Item::Closure(function.clone()));
        let (source, lambda) =
            (&definition.program.source, &definition.program.nodes[definition.node]);
        let Kind::Lambda(name, parameters) = &lambda.kind else {
            unreachable!("closures are made from lambdas")
        };
        if !matches!(parameters.len(), 1 | 2) {
            return Err(Error::new("an options function takes a state, and perhaps a player"));
        }
        let written = &source.text[lambda.span.clone()];
        let text = match name {
            Some(name) if globals.user_item(name) == Some(&item) => name.to_string(),
            None if definition.names.is_empty() && !written.contains(char::is_control) => {
                written.into()
            }
            _ => format!("<function {}({})>", name.as_deref().unwrap_or(""), parameters.join(", ")),
        };
        let needs = globals.needed_by(function);
        let options = Options {
            hash: FxBuildHasher.hash_one((function, &needs)),
            caller: Caller::new(item, parameters.len(), source, lambda.span.clone()),
            impartial: parameters.len() == 1,
            needs,
            text,
        };
        Ok(UserGame { options: Arc::new(options), states })
    }

    fn with(&self, states: Vec<Item>) -> UserGame {
        UserGame { options: Arc::clone(&self.options), states: States(states) }
    }
}

/// Says which state an error was met at. Of searches inside each other, the innermost is named.
fn fault(error: Error, state: &Item) -> onag::Error {
    const START: &str = "in the options of";
    let error = match error.kind() {
        ErrorKind::Input if !error.message().starts_with(START) => {
            error.within(&format!("{START} {}", quoted(&States(vec![state.clone()]).to_string())))
        }
        _ => error,
    };
    onag::Error::Callback(Fault::new(error))
}

impl Ruleset for UserGame {
    fn moves(&self, player: Player, moves: &mut Moves<Self>) {
        let game = self.clone();
        moves.add_with(move |engine, moves| {
            let states = &game.states.0;
            for (index, state) in states.iter().enumerate() {
                let options = game.options.of(engine, state, player);
                for option in options.map_err(|error| fault(error, state))? {
                    let after = [&states[..index], &option.0, &states[index + 1..]].concat();
                    let after = game.with(after);
                    moves.add(format_args!("to {}", after.states), after.clone());
                }
            }
            Ok(())
        });
    }

    fn text(&self) -> String {
        format!("position({}, {})", self.options.text, self.states)
    }

    fn is_impartial(&self) -> bool {
        self.options.impartial
    }

    fn split(&self, parts: &mut Parts<Self>) {
        self.states.0.iter().for_each(|state| parts.add(self.with(vec![state.clone()])));
    }

    fn heap_bytes(&self) -> usize {
        fn bytes(states: &[Item]) -> usize {
            let inner = states.iter().map(|state| match state {
                Item::Number(number, _) => number.bits() / 64 * 8,
                Item::Text(text) => text.len(),
                Item::List(list) => bytes(list),
                _ => 0,
            });
            size_of_val(states) + inner.sum::<usize>()
        }
        bytes(&self.states.0)
    }
}
