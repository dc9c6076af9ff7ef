//! Running what is written in the language itself: the library's games, and CGSuite's spellings.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use onag::Engine;

use crate::eval::{Caller, Globals, Reading, evaluate};
use crate::functions::{self, Call, Function};
use crate::hashed::Identity;
use crate::item::{Closure, Item};
use crate::render::Renderer;
use crate::rules::Rules;
use crate::syntax::{Source, parse};
use crate::user_game::{RecentGames, Spelling, written};
use crate::{Error, ErrorKind, Result};

/// Returns the definitions in an entry's source, and what its last statement gives. They are made
/// once, so that a game's positions share tables.
fn load(renderer: Renderer<'_>, entry: &'static Function) -> Result<(Globals, Item)> {
    static LOADED: Mutex<Vec<(&str, (Globals, Item))>> = Mutex::new(Vec::new());
    let lock = || LOADED.lock().unwrap_or_else(PoisonError::into_inner);
    let find = |all: &[(&str, (Globals, Item))]| {
        all.iter().find(|(name, _)| *name == entry.name).map(|(_, loaded)| loaded.clone())
    };
    if let Some(loaded) = find(&lock()) {
        return Ok(loaded);
    }
    // One source may call another, so the lock is not held.
    let program = parse(Some(entry.name), entry.source.unwrap_or_default())?;
    let (mut globals, mut last) = (Globals::default(), Item::Nothing);
    for &statement in &program.statements {
        last = evaluate(renderer, &mut globals, &mut (), &program, statement, Reading::Value)?;
    }
    let mut all = lock();
    Ok(find(&all).unwrap_or_else(|| all.push_mut((entry.name, (globals, last))).1.clone()))
}

/// Returns how many arguments a function takes, and whether that is one list of names.
fn shape(Closure(function): &Closure) -> (usize, bool) {
    let (_, parameters) = function.program.nodes[function.node].signature();
    (parameters.len(), matches!(parameters, [only] if only.starts_with('(')))
}

/// Returns whether a function of the library takes so many arguments. One of a pair takes its two
/// items too.
fn takes(function: &Closure, count: usize) -> bool {
    let (arity, is_of_pair) = shape(function);
    count == arity || is_of_pair && count == 2
}

/// Calls a function among the library's own names. Positions that it makes are written `name(…)`.
fn apply(
    renderer: Renderer<'_>,
    (function, mut globals): (&Closure, Globals),
    games: &mut RecentGames,
    name: &str,
    arguments: &[Item],
) -> Result<Item> {
    let (arity, is_of_pair) = shape(function);
    let arguments = match arguments {
        _ if !takes(function, arguments.len()) => {
            let most = arity + usize::from(is_of_pair);
            return Err(functions::wrong_count(name, arity..=most, arguments.len()));
        }
        [_, _] if is_of_pair => vec![Item::list(arguments.iter().cloned().map(Ok))?],
        _ => arguments.to_vec(),
    };
    let nowhere = Source { file: None, text: String::new() };
    let caller = Caller::new(Item::Closure(function.clone()), arity, &nowhere.into(), 0..0);
    let spelling = Spelling::Library { name: name.into(), has_several: arity > 1 || is_of_pair };
    globals.games = std::mem::take(games);
    let outer = globals.games.spelling.replace(spelling);
    let result = caller.call(renderer, &mut globals, arguments);
    globals.games.spelling = outer;
    *games = globals.games;
    // The fault is in the arguments, so it is shown at the call.
    result.map_err(|error| {
        let bare = Error::of(error.kind(), error.message());
        error.advice().into_iter().fold(bare, Error::advise)
    })
}

/// Adds an entry's example to a fault in its arguments.
fn with_example(error: Error, name: &str) -> Error {
    let wants_advice = error.kind() == ErrorKind::Input && error.advice().is_none();
    match functions::named(name).filter(|_| wants_advice) {
        Some(entry) => error.advise(format!("for example, `{}`", entry.example.0)),
        None => error,
    }
}

/// A function that the library has made from a game's parameters, and that makes its positions.
struct Ruleset {
    text: String,
    /// The entry's name, and the parameters.
    origin: (&'static str, Vec<Item>),
    function: Closure,
    globals: Globals,
    games: Mutex<RecentGames>,
}

impl fmt::Debug for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl PartialEq for Ruleset {
    fn eq(&self, other: &Ruleset) -> bool {
        self.origin == other.origin
    }
}

impl Eq for Ruleset {}

impl std::hash::Hash for Ruleset {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.origin.hash(hasher);
    }
}

impl Rules for Ruleset {
    fn kind(&self) -> &'static str {
        "ruleset"
    }

    fn text(&self) -> String {
        self.text.clone()
    }

    fn identity(&self) -> Option<&dyn Identity> {
        Some(self)
    }

    fn is_function(&self) -> bool {
        true
    }

    fn call(&self, engine: &Engine, arguments: &[Item]) -> Result<Item> {
        let renderer = Renderer { engine, limit: Engine::TEXT_LIMIT };
        let games = &mut self.games.lock().unwrap_or_else(PoisonError::into_inner);
        apply(renderer, (&self.function, self.globals.clone()), games, &self.text, arguments)
            .map_err(|error| with_example(error, self.origin.0))
    }
}

/// Calls a function of an entry's source. If it gives a function, that is a ruleset, which is kept so
/// that its positions share tables.
fn call_source(
    call: &mut Call<'_>,
    entry: &'static Function,
    (function, globals): (&Closure, Globals),
    mut arguments: Vec<Item>,
) -> Result<Item> {
    if entry.gives == functions::Gives::Position {
        let games = &mut call.globals.games;
        return apply(call.renderer, (function, globals), games, entry.name, &arguments);
    }
    let parameters = arguments.iter().map(|argument| match argument {
        Item::Closure(_) => Ok(written(argument, call.globals)),
        _ => call.renderer.line(argument),
    });
    let text = format!("{}({})", entry.name, parameters.collect::<Result<Vec<_>>>()?.join(", "));
    for (index, argument) in arguments.iter_mut().enumerate() {
        if let Item::Closure(function) = argument {
            // The ruleset keeps the definitions as they are now, so a result with it depends on them.
            call.globals.needed_by(function);
            *argument = crate::embed::standalone(call.renderer, call.globals, argument)?;
        } else if !argument.is_plain() {
            return Err(argument.expected("a parameter of the game").in_operand(index));
        }
    }
    let (origin, games) = ((entry.name, arguments), &mut call.globals.games);
    let is_same = |old: &&Item| old.rules::<Ruleset>().is_some_and(|old| old.origin == origin);
    if let Some(old) = games.rulesets.iter().find(is_same) {
        return Ok(old.clone());
    }
    match apply(call.renderer, (function, globals.clone()), games, &text, &origin.1)? {
        Item::Closure(function) => {
            let ruleset = Ruleset { text, origin, function, globals, games: Mutex::default() };
            Ok(games.keep(Item::of_rules(ruleset)))
        }
        result => Ok(result),
    }
}

/// Calls the function of an entry's name. The list `defaults` holds its last arguments.
pub(crate) fn run(call: &mut Call<'_>, name: &'static str) -> Result<Item> {
    let entry = functions::named(name).expect("it is in the table");
    let (globals, _) = load(call.renderer, entry)?;
    let Some(Item::Closure(function)) = globals.user_item(name).cloned() else {
        unreachable!("its file defines it")
    };
    let defaults = globals.user_item("defaults").map_or(&[][..], Item::spread);
    let missing = entry.parameters.len() - call.arguments.len();
    let arguments = [call.arguments, &defaults[defaults.len() - missing..]].concat();
    call_source(call, entry, (&function, globals), arguments).map_err(|it| with_example(it, name))
}

/// Calls what an entry's source stands for, or gives that if there are no arguments. Returns `None`
/// if it is a function that takes more or fewer.
pub(crate) fn run_expression(
    call: &mut Call<'_>,
    entry: &'static Function,
) -> Result<Option<Item>> {
    Ok(Some(match load(call.renderer, entry)? {
        (_, Item::Closure(_)) if call.arguments.is_empty() => Item::Builtin(entry),
        (_, item) if call.arguments.is_empty() => item,
        (globals, Item::Closure(function)) if takes(&function, call.arguments.len()) => {
            call_source(call, entry, (&function, globals), call.arguments.to_vec())?
        }
        (_, Item::Rules(rules)) => rules.0.call(call.engine, call.arguments)?,
        (_, Item::Builtin(function)) => function.call(call)?,
        _ => return Ok(None),
    }))
}
