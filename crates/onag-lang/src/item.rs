//! What an expression evaluates to.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use onag::loopy::LoopyOutcome;
use onag::{Engine, Form, Outcome, Position, Rational, Thermograph, Value};
use rustc_hash::FxBuildHasher;

use crate::functions::Function;
use crate::hashed::Hashed;
use crate::origin::Origin;
use crate::rules::AnyRules;
use crate::syntax::{Id, Name, Program};
use crate::theory::transfinite::only_arithmetic;
use crate::theory::{self, AnyValue};
use crate::{Error, Result};

/// The most items in a list, counting those of the lists in it.
pub(crate) const MAX_ITEMS: usize = 10_000_000;
/// How deep lists, and functions that hold others, may nest. They are walked by recursion.
pub(crate) const MAX_NESTING: usize = 200;
/// The most bits in a numerator or denominator that arithmetic makes.
pub(crate) const MAX_BITS: usize = 1 << 22;

/// `==` is identity, as memoising needs. The language's `==` compares values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Item {
    Nothing,
    Bool(bool),
    Number(Rational, Origin),
    /// Never a number, so that each value has one form.
    Game(Value, Origin),
    /// A value of any [theory] but that of short games.
    Theory(AnyValue, Origin),
    Form(Form),
    Position(Arc<Position>, Origin),
    Outcome(Outcome),
    /// An outcome in which at least one player's start draws.
    Draw(LoopyOutcome),
    Text(Arc<str>),
    List(List),
    /// A list of rows, shown in columns.
    Table(List),
    Move(Arc<Move>),
    Thermograph(Value, Arc<Thermograph>),
    Rules(AnyRules),
    Builtin(&'static Function),
    Closure(Closure),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Move {
    pub(crate) component: usize,
    pub(crate) name: Arc<str>,
    pub(crate) result: Arc<Position>,
}

/// Items that know their total size and depth, since sharing lets both grow without memory.
#[derive(Clone, Debug)]
pub(crate) struct List {
    items: Arc<Hashed<Vec<Item>>>,
    size: usize,
    depth: usize,
    /// Whether every item, at any depth, has its usual origin.
    pub(crate) is_usual: bool,
}

impl PartialEq for List {
    fn eq(&self, other: &List) -> bool {
        Arc::ptr_eq(&self.items, &other.items) || self[..] == other[..]
    }
}

impl Eq for List {}

impl Hash for List {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.items.hash_by(|items| FxBuildHasher.hash_one(items)));
    }
}

/// Adds an item to a list that is being made, if the process has room for it.
pub(crate) fn push(items: &mut Vec<Item>, item: Item) -> Result<()> {
    if items.len() % 256 == 255 {
        onag::memory::afford(0)?;
    } else if items.len() >= 256 && items.len() == items.capacity() {
        // A list that is full doubles.
        onag::memory::afford(size_of_val(&items[..]))?;
    }
    items.push(item);
    Ok(())
}

pub(crate) fn too_deep() -> Error {
    Error::size(format!("lists and functions may hold each other at most {MAX_NESTING} deep"))
}

impl List {
    pub(crate) fn new(items: Vec<Item>) -> Result<List> {
        if items.iter().any(Item::is_term) {
            return Err(only_arithmetic());
        }
        let inner = items.iter().filter_map(Item::contents);
        let (size, depth) = inner.fold((items.len(), 1), |(size, depth), list| {
            (size.saturating_add(list.size), depth.max(list.depth + 1))
        });
        List::check_size(size)?;
        if depth > MAX_NESTING {
            return Err(too_deep());
        }
        let is_usual = items.iter().all(Item::is_usual);
        Ok(List { items: Hashed::new(items), size, depth, is_usual })
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    pub(crate) fn check_size(size: usize) -> Result<()> {
        let error = || {
            Error::size(format!(
                "a list may have at most {MAX_ITEMS} items, counting those of lists in it"
            ))
        };
        (size <= MAX_ITEMS).then_some(()).ok_or_else(error)
    }
}

impl Deref for List {
    type Target = [Item];

    fn deref(&self) -> &[Item] {
        &self.items
    }
}

/// A user's function. Two are the same only if they come from one evaluation of one definition.
#[derive(Clone, Debug)]
pub(crate) struct Closure(pub(crate) Arc<Definition>);

#[derive(Debug)]
pub(crate) struct Definition {
    pub(crate) program: Arc<Program>,
    pub(crate) node: Id,
    /// The local names around the definition, and what they held at the time.
    pub(crate) names: Vec<Name>,
    pub(crate) captured: List,
    /// The name by which a function that is not global calls itself.
    pub(crate) own_name: Option<Name>,
}

impl fmt::Display for Closure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, parameters) = self.0.program.nodes[self.0.node].signature();
        write!(f, "<function {}({})>", name.map_or("", |name| name), parameters.join(", "))
    }
}

impl PartialEq for Closure {
    fn eq(&self, other: &Closure) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Closure {}

impl Hash for Closure {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Arc::as_ptr(&self.0).hash(hasher);
    }
}

impl Item {
    pub(crate) fn of_value(engine: &Engine, value: Value) -> Result<Item> {
        let number = engine.as_number(value)?;
        Ok(number.map_or(Item::Game(value, Origin::Game), |x| Item::Number(x, Origin::Game)))
    }

    /// Returns a whole number, as the largest `usize` if it is larger.
    pub(crate) fn count(&self, engine: &Engine) -> Result<usize> {
        match self.integer(engine)? {
            n if n < Rational::ZERO => Err(self.expected("a whole number, 0 or more")),
            n => Ok(n.to_i64().and_then(|n| n.try_into().ok()).unwrap_or(usize::MAX)),
        }
    }

    pub(crate) fn list(items: impl IntoIterator<Item = Result<Item>>) -> Result<Item> {
        Item::collect(&mut items.into_iter())
    }

    /// This is compiled once, for every source of items.
    fn collect(items: &mut dyn Iterator<Item = Result<Item>>) -> Result<Item> {
        let mut list = Vec::new();
        let known = items.size_hint().0.min(MAX_ITEMS);
        if known >= 256 {
            onag::memory::afford(known * size_of::<Item>())?;
        }
        list.reserve_exact(known);
        for item in items {
            push(&mut list, item?)?;
        }
        List::new(list).map(Item::List)
    }

    /// Like [`list`](Self::list), for many cheap items: it heeds all the limits on the way.
    pub(crate) fn long_list(
        engine: &Engine,
        items: impl Iterator<Item = Result<Item>>,
    ) -> Result<Item> {
        Item::list(items.enumerate().map(|(index, item)| {
            if index % 256 == 255 || item.as_ref().is_ok_and(Item::is_large) {
                engine.check_limits()?;
            }
            item
        }))
    }

    pub(crate) fn contents(&self) -> Option<&List> {
        match self {
            Item::List(list) | Item::Table(list) => Some(list),
            Item::Closure(closure) => Some(&closure.0.captured),
            _ => None,
        }
    }

    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Item::Nothing => "nothing",
            Item::Bool(_) => "boolean",
            Item::Number(..) => "number",
            Item::Game(..) => "game",
            Item::Theory(value, _) => value.kind(),
            Item::Form(_) | Item::Position(_, Origin::Form) => "form",
            Item::Position(..) => "position",
            Item::Outcome(_) | Item::Draw(_) => "outcome",
            Item::Text(_) => "text",
            Item::List(_) => "list",
            Item::Table(_) => "table",
            Item::Move(_) => "move",
            Item::Thermograph(..) => "thermograph",
            Item::Rules(rules) => rules.0.kind(),
            Item::Builtin(_) | Item::Closure(_) => "function",
        }
    }

    /// Returns the kind as a message names it.
    pub(crate) fn described(&self) -> String {
        match self {
            Item::Nothing | Item::Text(_) => self.kind().into(),
            Item::Outcome(_) | Item::Draw(_) => "an outcome".into(),
            Item::Theory(value, _) => value.described(),
            Item::Number(x, _) if x.bits() <= 64 => format!("the number {x}"),
            _ => format!("a {}", self.kind()),
        }
    }

    pub(crate) fn expected(&self, what: &str) -> Error {
        match self {
            _ if self.is_term() => only_arithmetic(),
            _ => self
                .advised(Error::new(format!("expected {what}, but this is {}", self.described()))),
        }
    }

    /// Adds to an error about the item whatever advice its theory has.
    pub(crate) fn advised(&self, error: Error) -> Error {
        let advice = if let Item::Theory(value, _) = self { value.advice() } else { None };
        advice.into_iter().fold(error, Error::advise)
    }

    pub(crate) fn is_game(&self) -> bool {
        match self {
            Item::Theory(value, _) => value.is_game(),
            _ => matches!(
                self,
                Item::Number(..) | Item::Game(..) | Item::Form(_) | Item::Position(..)
            ),
        }
    }

    /// Returns whether this is the value of a short game, which no theory claims.
    pub(crate) fn is_short_value(&self) -> bool {
        match self {
            Item::Number(x, _) => x.is_dyadic(),
            _ => matches!(self, Item::Game(..)),
        }
    }

    /// Returns whether this is a short value, a form or a position.
    pub(crate) fn is_playable(&self) -> bool {
        self.is_short_value() || matches!(self, Item::Form(_) | Item::Position(..))
    }

    /// Returns whether making the item took so much that the limits should be checked at once.
    pub(crate) fn is_large(&self) -> bool {
        match self {
            Item::Number(x, _) => x.bits() > 1 << 16,
            Item::Text(text) => text.len() > 1 << 16,
            Item::Theory(..) => true,
            _ => false,
        }
    }

    /// Returns the value of a number, game, form or position; the last takes a search.
    pub(crate) fn value(&self, engine: &Engine) -> Result<Value> {
        match self {
            Item::Number(x, _) => Ok(engine.number(x)?),
            Item::Game(value, _) | Item::Thermograph(value, _) => Ok(*value),
            Item::Form(form) => Ok(engine.value(form)?),
            _ if let Some(value) = self.in_theory(engine)? => value.value(engine),
            Item::Position(position, _) => Ok(engine.value(&**position)?),
            Item::Theory(..) if self.is_game() => Err(self.expected("a short game")),
            Item::Theory(..) => Err(self.expected("a normal-play game")),
            _ => Err(self.expected("a game")),
        }
    }

    /// Returns a form or a position as its value, and anything else as it is.
    pub(crate) fn evaluated(&self, engine: &Engine) -> Result<Item> {
        match self {
            _ if let Some(value) = self.in_theory(engine)? => Ok(value),
            Item::Form(_) | Item::Position(..) => Item::of_value(engine, self.value(engine)?),
            _ => Ok(self.clone()),
        }
    }

    /// Returns the value of a position, if a theory is to give it.
    fn in_theory(&self, engine: &Engine) -> Result<Option<Item>> {
        let Item::Position(position, _) = self else { return Ok(None) };
        theory::ask([self], |theory| (theory.evaluate)(engine, position))
    }

    /// Returns a theory's value as a component of a position, if it can be one.
    pub(crate) fn component(&self, engine: &Engine) -> Result<Option<Position>> {
        if let Item::Theory(value, _) = self { value.position(engine) } else { Ok(None) }
    }

    pub(crate) fn position(&self, engine: &Engine) -> Result<Arc<Position>> {
        match self {
            Item::Position(position, _) => Ok(Arc::clone(position)),
            Item::Form(form) => Ok(Arc::new((*form).into())),
            _ if let Some(position) = self.component(engine)? => Ok(Arc::new(position)),
            _ => Ok(Arc::new(self.value(engine)?.into())),
        }
    }

    pub(crate) fn form(&self, engine: &Engine) -> Result<Form> {
        match self {
            Item::Form(form) => Ok(*form),
            Item::Theory(value, _) if let Some(form) = value.as_form() => Ok(form),
            _ => Ok(engine.form(&*self.as_written(engine)?)?),
        }
    }

    pub(crate) fn number(&self, engine: &Engine) -> Result<Rational> {
        match self.evaluated(engine)? {
            Item::Number(x, _) => Ok(x),
            other if other.is_surreal() => Err(other.expected("a rational number")),
            other => Err(other.expected("a number")),
        }
    }

    pub(crate) fn integer(&self, engine: &Engine) -> Result<Rational> {
        match self.evaluated(engine)? {
            Item::Number(x, _) if x.is_integer() => Ok(x),
            other => Err(other.expected("an integer")),
        }
    }

    pub(crate) fn outcome(&self) -> Option<LoopyOutcome> {
        match *self {
            Item::Outcome(outcome) => Some(outcome.into()),
            Item::Draw(outcome) => Some(outcome),
            _ => None,
        }
    }

    pub(crate) fn boolean(&self) -> Result<bool> {
        match *self {
            Item::Bool(truth) => Ok(truth),
            _ => Err(self.expected("true or false")),
        }
    }

    pub(crate) fn items(&self) -> Result<&List> {
        match self {
            Item::List(list) | Item::Table(list) => Ok(list),
            _ => Err(self.expected("a list")),
        }
    }

    /// Returns a list's items, or anything else alone.
    pub(crate) fn spread(&self) -> &[Item] {
        match self {
            Item::List(list) | Item::Table(list) => list,
            _ => std::slice::from_ref(self),
        }
    }

    /// Returns whether the item means the same under every engine.
    pub(crate) fn is_plain(&self) -> bool {
        match self {
            Item::Game(..)
            | Item::Form(_)
            | Item::Position(..)
            | Item::Move(_)
            | Item::Thermograph(..) => false,
            Item::Theory(value, _) => !value.has_handles(),
            _ => self.contents().is_none_or(|list| list.iter().all(Item::is_plain)),
        }
    }

    /// Returns the item with every value in it moved from one engine to another.
    pub(crate) fn imported(&self, from: &Engine, to: &Engine) -> Result<Item> {
        let list = |list: &List| {
            // This runs when memory is short, so a list with no values in it is not copied.
            if list.iter().all(Item::is_plain) {
                return Ok(list.clone());
            }
            List::new(list.iter().map(|item| item.imported(from, to)).collect::<Result<_>>()?)
        };
        let position = |position: &Position| to.import_position(from, position).map(Arc::new);
        Ok(match self {
            Item::Game(value, origin) => Item::Game(to.import(from, *value)?, *origin),
            Item::Theory(value, origin) => value.imported(from, to)?.with_origin(*origin),
            Item::Form(form) => Item::Form(to.import_form(from, *form)?),
            Item::Position(old, origin) => Item::Position(position(old)?, *origin),
            Item::List(items) => Item::List(list(items)?),
            Item::Table(rows) => Item::Table(list(rows)?),
            Item::Move(old) => Item::Move(Arc::new(Move {
                result: position(&old.result)?,
                name: old.name.clone(),
                ..**old
            })),
            Item::Thermograph(value, graph) => {
                Item::Thermograph(to.import(from, *value)?, Arc::clone(graph))
            }
            Item::Closure(Closure(old)) => Item::Closure(Closure(Arc::new(Definition {
                program: Arc::clone(&old.program),
                node: old.node,
                names: old.names.clone(),
                captured: list(&old.captured)?,
                own_name: old.own_name.clone(),
            }))),
            plain => plain.clone(),
        })
    }
}

impl From<bool> for Item {
    fn from(truth: bool) -> Item {
        Item::Bool(truth)
    }
}

impl From<Rational> for Item {
    fn from(number: Rational) -> Item {
        Item::Number(number, Origin::Arithmetic)
    }
}

impl From<usize> for Item {
    fn from(count: usize) -> Item {
        Rational::from(count).into()
    }
}

impl From<Position> for Item {
    fn from(position: Position) -> Item {
        Item::Position(Arc::new(position), Origin::Game)
    }
}
