//! What a binding needs to hold results and to call functions without text.

use std::fmt;
use std::hash::BuildHasher;
use std::sync::Arc;

use onag::scoring::ScoringPosition;
use onag::{Engine, Form, Player, Position, Rational, Value};
use rustc_hash::FxBuildHasher;

use crate::error::quoted;
use crate::eval::{self, Caller, Globals, Reading};
use crate::family::{Family, Population, listed};
pub use crate::functions::{Editor, Function, Gives, MAX_RULE_FILE, all as functions};
use crate::item::{Item, List, MAX_BITS};
use crate::origin::Origin;
pub use crate::render::MAX_WHOLE;
use crate::render::Renderer;
use crate::rules::Rules;
use crate::syntax::{Kind, Node, Source, Unary, operator, parse};
use crate::{Error, Object, Result, Session, Standards};

/// A result that most languages have a type for.
#[derive(Debug)]
pub enum Plain<'o> {
    /// No result.
    Nothing,
    /// True or false.
    Truth(bool),
    /// A rational number.
    Number(&'o Rational),
    /// Text.
    Text(&'o str),
    /// An outcome, by its letters.
    Outcome(String),
    /// A list, or the rows of a table.
    List(Vec<Object>),
}

type Body = dyn Fn(&Engine, Vec<Object>) -> Result<Object> + Send + Sync;

/// A function of the caller's own.
struct Foreign(String, Box<Body>);

impl fmt::Debug for Foreign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Rules for Foreign {
    fn kind(&self) -> &'static str {
        "function"
    }

    fn text(&self) -> String {
        self.0.clone()
    }

    fn same(&self, _: &dyn Rules) -> bool {
        false
    }

    fn is_function(&self) -> bool {
        true
    }

    fn call(&self, engine: &Engine, arguments: &[Item]) -> Result<Item> {
        Ok(self.1(engine, arguments.iter().cloned().map(Object).collect())?.0)
    }
}

/// Returns no result.
pub fn nothing() -> Object {
    Object(Item::Nothing)
}

/// Returns true or false.
pub fn truth(truth: bool) -> Object {
    Object(truth.into())
}

/// Returns a number, which must be within the limit on those that arithmetic makes.
pub fn number(number: Rational) -> Result<Object> {
    eval::check_bits(number.into()).map(Object)
}

/// Returns a fraction.
pub fn quotient(numerator: &Rational, denominator: &Rational) -> Result<Object> {
    number(eval::divide(numerator, denominator)?)
}

/// Fails if no number may have this many bits.
pub fn check_bits(bits: usize) -> Result<()> {
    (bits <= MAX_BITS).then_some(()).ok_or_else(eval::too_many_bits)
}

/// Returns text.
pub fn text(text: &str) -> Object {
    Object(Item::Text(text.into()))
}

/// Returns a list.
pub fn list(items: Vec<Object>) -> Result<Object> {
    Item::list(items.into_iter().map(|item| Ok(item.0))).map(Object)
}

/// Fails if no list may have this many items.
pub fn check_length(length: usize) -> Result<()> {
    List::check_size(length)
}

/// Returns how many items a result holds, with those of the lists in it.
pub fn size(object: &Object) -> usize {
    object.0.contents().map_or(0, List::size)
}

/// Returns a game as a position to play.
pub fn as_position(engine: &Engine, object: &Object) -> Result<Object> {
    let origin = if object.0.is_simplified() { Origin::Simplified } else { Origin::Game };
    Ok(Object(Item::Position(object.0.position(engine)?, origin)))
}

/// Returns a position.
pub fn position(position: Position) -> Object {
    Object(position.into())
}

/// Returns a position of a game that keeps a score or declares a winner.
pub fn scoring_position(position: ScoringPosition) -> Object {
    Object(Item::of_theory(position))
}

/// Returns a value of `engine`. If it is `simplified`, questions about its form are refused.
pub fn value(engine: &Engine, value: Value, simplified: bool) -> Result<Object> {
    let origin = if simplified { Origin::Simplified } else { Origin::Game };
    Ok(Object(Item::of_value(engine, value)?.with_origin(origin)))
}

/// Returns the result as one that [was simplified](is_simplified).
pub fn simplified(object: Object) -> Object {
    Object(object.0.with_origin(Origin::Simplified))
}

/// Returns whether a result was simplified from braces or a sum that had another form.
pub fn is_simplified(object: &Object) -> bool {
    object.0.is_simplified()
}

/// Returns the game of a rule file, whose positions print under `name`.
pub fn rule_file(file: &str, text: &str, name: &str) -> Result<Object> {
    crate::functions::rules_of(file.into(), text, name).map(Object)
}

/// Returns a function of the table.
pub fn builtin(function: &'static Function) -> Object {
    Object(Item::Builtin(function))
}

/// Returns a function of the caller's own, which prints as `text`.
pub fn foreign(
    text: String,
    body: impl Fn(&Engine, Vec<Object>) -> Result<Object> + Send + Sync + 'static,
) -> Object {
    Object(Item::of_rules(Foreign(text, Box::new(body))))
}

/// Returns the result as a common type, if it has one.
pub fn plain(object: &Object) -> Option<Plain<'_>> {
    Some(match &object.0 {
        Item::Nothing => Plain::Nothing,
        Item::Bool(truth) => Plain::Truth(*truth),
        Item::Number(number, _) => Plain::Number(number),
        Item::Text(text) => Plain::Text(text),
        Item::Outcome(outcome) => Plain::Outcome(outcome.to_string()),
        Item::Draw(outcome) => Plain::Outcome(outcome.to_string()),
        Item::List(list) | Item::Table(list) => {
            Plain::List(list.iter().cloned().map(Object).collect())
        }
        _ => return None,
    })
}

/// Returns the result's `type`, as JSON gives it.
pub fn kind(object: &Object) -> &'static str {
    object.0.kind()
}

/// Returns the value of a dyadic number or a short game, which takes no search.
pub fn short_value(engine: &Engine, object: &Object) -> Option<Value> {
    match &object.0 {
        Item::Game(value, _) => Some(*value),
        Item::Number(x, _) => engine.number(x).ok(),
        _ => None,
    }
}

/// Returns a result with every value in it moved from one engine to another.
pub fn imported(object: &Object, from: &Engine, to: &Engine) -> Result<Object> {
    object.0.imported(from, to).map(Object)
}

impl Family {
    /// Returns a family, or a list as one.
    pub fn of_object(object: &Object) -> Result<Family> {
        Family::of(&object.0)
    }

    /// Returns how many members it has.
    pub fn size(&self) -> u64 {
        self.members.len()
    }

    /// Returns the member with an index below its size.
    pub fn member(&self, engine: &Engine, index: u64) -> Result<Object> {
        let member = self.members.get(engine, index)?;
        member.map(Object).ok_or_else(|| Error::new(format!("there is no member {index}")))
    }

    /// Returns whether the members are random games, and so in no order of size.
    pub fn is_random(&self) -> bool {
        self.population.is_some()
    }

    /// Returns a form as a member of a random family, if the family could have drawn it.
    pub fn admit(&self, engine: &Engine, form: Form) -> Result<Option<Object>> {
        let value = engine.value(&form)?;
        Ok(Some(Object(match self.population {
            None => return Ok(None),
            Some(Population::Forms) => Item::Form(form),
            Some(Population::Dicotic) if !engine.is_dicotic(value)? => return Ok(None),
            Some(Population::Values | Population::Dicotic) => Item::of_value(engine, value)?,
        })))
    }
}

impl Standards {
    /// Returns a key that is the same for two results exactly when their values are equal.
    pub fn of(&mut self, engine: &Engine, object: &Object) -> Result<Object> {
        self.key(engine, &object.0).map(Object)
    }
}

/// Returns whether a result that is equal to this one may have another text.
pub fn has_spellings(engine: &Engine, object: &Object) -> Result<bool> {
    let mut rest = vec![&object.0];
    while let Some(item) = rest.pop() {
        match item {
            Item::Thermograph(..) => return Ok(true),
            Item::Theory(value, _) if value.has_spellings(engine)? => return Ok(true),
            Item::List(list) | Item::Table(list) => rest.extend(list.iter()),
            _ => {}
        }
    }
    Ok(false)
}

/// Returns whether a result holds a function, or a position that `is_foreign` picks.
pub fn holds_code(object: &Object, is_foreign: &dyn Fn(&Object) -> bool) -> bool {
    match &object.0 {
        Item::Position(..) | Item::Theory(..) => is_foreign(object),
        Item::Move(each) => is_foreign(&position(Position::clone(&each.result))),
        Item::List(list) | Item::Table(list) => {
            list.iter().any(|item| holds_code(&Object(item.clone()), is_foreign))
        }
        item => item.kind() == "function",
    }
}

#[derive(Debug)]
struct Noted(Arc<str>, Object);

impl Rules for Noted {
    fn kind(&self) -> &'static str {
        "cell"
    }

    fn text(&self) -> String {
        "<a cell>".into()
    }

    fn same(&self, _: &dyn Rules) -> bool {
        false
    }
}

/// Wraps a result with a note, for a [`foreign`] function to return to a caller that will
/// [unwrap](note) it. The language itself can do nothing with it.
pub fn noted(object: Object, note: &str) -> Object {
    Object(Item::of_rules(Noted(note.into(), object)))
}

/// Returns the note and the result of what is [`noted`].
pub fn note(object: &Object) -> Option<(&Arc<str>, &Object)> {
    object.0.rules().map(|Noted(note, object)| (note, object))
}

/// Gives a name to a result.
pub fn define(session: &mut Session, name: &str, object: Object) -> Result<()> {
    let program = parse(None, name);
    let Ok([Node { kind: Kind::Name(name), .. }]) = program.as_ref().map(|it| &it.nodes[..]) else {
        return Err(Error::new(format!("{} is not a name in the language", quoted(name))));
    };
    session.globals.set(name, listed(&session.engine, object.0)?);
    Ok(())
}

/// Returns a result in which each function holds the session's definitions, so that it can be
/// called without them.
pub fn closed(session: &Session, object: Object) -> Result<Object> {
    match &object.0 {
        Item::Closure(_) => standalone(session.renderer(), &session.globals, &object.0).map(Object),
        Item::List(items) if items.iter().any(|item| item.contents().is_some()) => list(
            items
                .iter()
                .map(|item| closed(session, Object(item.clone())))
                .collect::<Result<_>>()?,
        ),
        _ => Ok(object),
    }
}

/// Returns a function that needs neither these definitions nor their engine.
pub(crate) fn standalone(
    renderer: Renderer<'_>,
    globals: &Globals,
    function: &Item,
) -> Result<Item> {
    // Its values are kept in a small engine of their own, which outlasts the session's.
    let (text, home) = (renderer.line(function)?, Engine::new());
    let globals = globals.clone().imported(renderer.engine, &home)?;
    let function = Object(function.imported(renderer.engine, &home)?);
    let body = move |engine: &Engine, arguments: Vec<Object>| {
        let renderer = Renderer { engine, limit: Engine::TEXT_LIMIT };
        let mut globals = globals.clone().imported(&home, engine)?;
        apply(renderer, &mut globals, &mut (), &imported(&function, &home, engine)?, &arguments)
    };
    Ok(foreign(text, body).0)
}

/// Calls a function. A family that it returns stays one.
pub fn call(session: &mut Session, function: &Object, arguments: &[Object]) -> Result<Object> {
    let Session { engine, globals, host, text_limit } = session;
    apply(Renderer { engine, limit: *text_limit }, globals, &mut **host, function, arguments)
}

fn apply(
    renderer: Renderer<'_>,
    globals: &mut Globals,
    host: &mut dyn crate::Host,
    function: &Object,
    arguments: &[Object],
) -> Result<Object> {
    let arguments = arguments.iter().map(|argument| listed(renderer.engine, argument.0.clone()));
    let arguments = arguments.collect::<Result<Vec<_>>>()?;
    let source = Arc::new(Source { file: None, text: String::new() });
    let caller = Caller::new(function.0.clone(), arguments.len(), &source, 0..0);
    caller.call_lazily(renderer, globals, host, arguments).map(Object)
}

/// Applies the operator that is spelt `symbol`, such as `+` or `<|`.
pub fn binary(engine: &Engine, symbol: &str, a: &Object, b: &Object) -> Result<Object> {
    let operator = operator(symbol).ok_or_else(|| Error::new("there is no such operator"))?;
    let _watch = engine.watch();
    Reading::Value
        .apply(engine, &Kind::Binary(operator), &[a.0.clone(), b.0.clone()], false)
        .map(Object)
}

/// Returns `-object`.
pub fn negative(engine: &Engine, object: &Object) -> Result<Object> {
    eval::unary(engine, Unary::Negate, &object.0).map(Object)
}

/// Returns `{left|right}`, of two lists or families.
pub fn braces(engine: &Engine, left: &Object, right: &Object) -> Result<Object> {
    let [left, right] = [left, right].map(|side| listed(engine, side.0.clone()));
    Reading::Value.apply(engine, &Kind::Braces(1), &[left?, right?], false).map(Object)
}

/// Returns a hash that is the same for equal values under every engine. It reads only what equal
/// values must share: a surreal number or a loopy game can have many spellings.
pub fn hash(engine: &Engine, object: &Object) -> Result<u64> {
    const SHORT: usize = 1000;
    let key = match &object.0 {
        Item::Number(x, _) => x.to_string(),
        &Item::Game(value, _) => match engine.text_within(value, SHORT) {
            Err(onag::Error::TextLimit(_)) => {
                let [left, right] = Player::BOTH.map(|player| engine.stop(value, player));
                format!("{} {} {}", left?, right?, engine.graph_size(value)?)
            }
            text => text?,
        },
        Item::Theory(value, _) => value.invariant(engine)?,
        other => other.kind().into(),
    };
    Ok(FxBuildHasher.hash_one(key))
}
