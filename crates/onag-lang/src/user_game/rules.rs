//! The functions that define a user's game.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock};

use onag::{Engine, Picture, Value};
use rustc_hash::FxBuildHasher;

use super::picture;
use super::states::{States, listed, together};
use crate::compile::{Code, Runner, Tier};
use crate::eval::{Caller, Globals};
use crate::item::{Closure, Definition, Item, List};
use crate::render::Renderer;
use crate::syntax::{Name, parse};
use crate::{Error, Result};

/// How many games a session keeps, so that a position of one is not compiled again.
const RECENT: usize = 16;

/// What each of a game's functions is for. The first two are its routines' numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Options,
    Standard,
    Draw,
}

/// How a game is won.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Play {
    Normal,
    Scoring,
    Declared,
}

/// How a position is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// The arguments of `position` before the state, and after it.
    Functions(String, String),
    /// A game of the library. If it has several arguments, a state is their list.
    Library { name: Arc<str>, has_several: bool },
}

/// A game's functions, with the global names that they read as they were when it was made. The
/// engine's tables would go stale if it saw them change.
pub(super) struct GameRules {
    functions: [Option<Caller>; 3],
    needs: BTreeMap<Name, Item>,
    hash: u64,
    pub(super) is_impartial: bool,
    pub(super) play: Play,
    spelling: Spelling,
    /// The code, which is empty if there is a reason that it can't be made.
    code: OnceLock<(Arc<Code>, Option<String>)>,
    /// Runners that no thread is using, each with the 0 of its engine.
    pub(super) spare: Mutex<Vec<(Value, Runner)>>,
}

/// The games that a session has made of late. The last is the latest.
#[derive(Clone, Default)]
pub(crate) struct RecentGames {
    games: Vec<Arc<GameRules>>,
    /// Those that the library has made from parameters.
    pub(crate) rulesets: Vec<Item>,
    /// Set while a function of the library runs.
    pub(crate) spelling: Option<Spelling>,
}

impl RecentGames {
    pub(crate) fn keep(&mut self, ruleset: Item) -> Item {
        self.rulesets.drain(..self.rulesets.len().saturating_sub(RECENT - 1));
        self.rulesets.push_mut(ruleset).clone()
    }

    /// Returns the name of each game that has been played, and how its functions were run.
    pub(crate) fn reports(&self) -> impl Iterator<Item = (&str, String)> {
        self.games.iter().filter_map(|game| {
            let name = match &game.spelling {
                Spelling::Functions(name, _) => name.as_str(),
                Spelling::Library { name, .. } => &**name,
            };
            Some(match game.code.get()? {
                (_, Some(why)) => (name, format!("not compiled, since {why}")),
                (code, None) => (name, code.report()),
            })
        })
    }
}

/// Returns a function as the text that stands for it, if any does.
pub(crate) fn written(function: &Item, globals: &Globals) -> String {
    let Item::Closure(closure @ Closure(definition)) = function else {
        return if let Item::Builtin(function) = function { function.name } else { "nothing" }
            .into();
    };
    let lambda = &definition.program.nodes[definition.node];
    let text = &definition.program.source.text[lambda.span.clone()];
    match lambda.signature() {
        (Some(name), _) if globals.user_item(name) == Some(function) => name.to_string(),
        (None, _) if definition.names.is_empty() && !text.contains(char::is_control) => text.into(),
        _ => closure.to_string(),
    }
}

/// Returns a function of one state as a user's own, even if it is one of the table.
fn as_closure(function: &Item) -> Result<Closure> {
    if let Item::Closure(closure) = function {
        return Ok(closure.clone());
    }
    let (program, captured) =
        (parse(None, "state -> f(state)")?, List::new(vec![function.clone()])?);
    let (node, names) = (program.statements[0], vec!["f".into()]);
    Ok(Closure(Arc::new(Definition { program, node, names, captured, own_name: None })))
}

impl GameRules {
    /// Reads the arguments of `position` and its like, and returns the terms of the state too.
    pub(super) fn with_start(
        engine: &Engine,
        globals: &mut Globals,
        arguments: &[Item],
        play: Play,
    ) -> Result<(Arc<GameRules>, Vec<Item>)> {
        let functions: Vec<&Item> = arguments[..1].iter().chain(&arguments[2..]).collect();
        let rules = GameRules::new(&functions, globals, play)?;
        let start =
            States::of(&arguments[1]).and_then(|states| match states.points != 0 || states.again {
                true => Err(Error::new("only a move can `gain`, or be made `again`")),
                false => rules.admit(engine, states),
            });
        Ok((rules, start.map_err(|error| error.in_operand(1))?.terms))
    }

    /// Returns a state's picture, if the game draws one.
    pub(super) fn draw(&self, engine: &Engine, state: &Item) -> Result<Option<Picture>> {
        let Some(draw) = self.function(Role::Draw) else { return Ok(None) };
        let renderer = Renderer { engine, limit: Engine::TEXT_LIMIT };
        let drawn = draw.call(renderer, &mut self.globals(), [state.clone()])?;
        picture::of(&drawn).map_err(|error| draw.blame(error))
    }

    fn new(functions: &[&Item], globals: &mut Globals, play: Play) -> Result<Arc<GameRules>> {
        let (mut callers, mut needs, mut is_impartial) =
            ([None, None, None], BTreeMap::new(), true);
        for (role, &function) in functions.iter().enumerate() {
            let here = |error: Error| error.in_operand(role + role.min(1));
            let closure = match function {
                Item::Nothing if role > 0 => continue,
                Item::Builtin(_) if role > 0 => as_closure(function)?,
                Item::Closure(closure) => closure.clone(),
                _ if role > 0 => return Err(here(function.expected("a function, or nothing"))),
                _ => return Err(here(function.expected("a function of your own"))),
            };
            let (program, node) = (&closure.0.program, closure.0.node);
            let (lambda, arity) = (&program.nodes[node], program.nodes[node].signature().1.len());
            match (role, arity) {
                (_, 1) => {}
                (0, 2) => is_impartial = false,
                (0, _) => {
                    let message = "an options function takes a state, and perhaps a player";
                    return Err(here(Error::new(message)));
                }
                _ => return Err(here(Error::new("this function must take just a state"))),
            }
            needs.append(&mut globals.needed_by(&closure));
            callers[role] =
                Some(Caller::new(function.clone(), arity, &program.source, lambda.span.clone()));
        }
        let spelling = globals.games.spelling.clone().unwrap_or_else(|| {
            let others = functions[1..].iter().map(|it| format!(", {}", written(it, globals)));
            Spelling::Functions(written(functions[0], globals), others.collect())
        });
        let (hash, code, spare) =
            (FxBuildHasher.hash_one((functions[0], &needs)), OnceLock::new(), Mutex::default());
        let new = GameRules {
            functions: callers,
            needs,
            hash,
            is_impartial,
            play,
            spelling,
            code,
            spare,
        };
        let games = &mut globals.games.games;
        let old = games.iter().rposition(|old| **old == new && old.spelling == new.spelling);
        let rules = old.map_or_else(|| Arc::new(new), |place| games.remove(place));
        games.drain(..games.len().saturating_sub(RECENT - 1));
        games.push(Arc::clone(&rules));
        Ok(rules)
    }

    pub(super) fn function(&self, role: Role) -> Option<&Caller> {
        self.functions[role as usize].as_ref()
    }

    pub(super) fn globals(&self) -> Globals {
        let mut globals = Globals::default();
        self.needs.iter().for_each(|(name, item)| globals.set(name, item.clone()));
        globals
    }

    pub(super) fn new_runner(&self) -> Runner {
        let globals = self.globals();
        let (code, _) = self.code.get_or_init(|| {
            let roots =
                self.functions[..2].iter().flatten().flat_map(|it| as_closure(&it.function));
            match Code::new(&Vec::from_iter(roots), &globals, Tier::allowed()) {
                Ok(code) => (Arc::new(code), None),
                Err(why) => (Arc::default(), Some(why)),
            }
        });
        Runner::new(Arc::clone(code), globals)
    }

    /// Returns the expression for a position.
    pub(super) fn text(&self, terms: &[Item]) -> String {
        let (name, has_several) = match &self.spelling {
            Spelling::Functions(options, others) => {
                let kind = ["", "scoring_", "declared_"][self.play as usize];
                return format!("{kind}position({options}, {}{others})", together(terms));
            }
            Spelling::Library { name, has_several } => (name, *has_several),
        };
        let call = |state: &Item| {
            let arguments = if has_several { state.spread() } else { std::slice::from_ref(state) };
            format!("{name}({})", listed(arguments))
        };
        match terms {
            [] => "0".into(),
            [only] => call(only),
            _ => format!("({})", terms.iter().map(call).collect::<Vec<_>>().join(" + ")),
        }
    }
}

impl PartialEq for GameRules {
    fn eq(&self, other: &GameRules) -> bool {
        fn items(rules: &GameRules) -> [Option<&Item>; 3] {
            rules.functions.each_ref().map(|caller| caller.as_ref().map(|it| &it.function))
        }
        items(self) == items(other) && self.play == other.play && self.needs == other.needs
    }
}

impl Eq for GameRules {}

impl Hash for GameRules {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.hash);
    }
}

impl fmt::Debug for GameRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spelling.fmt(f)
    }
}
