//! The theories beyond short games. Each is a type that implements [`Theory`], and a line in
//! [`THEORIES`].
//!
//! The evaluator deals with rationals, short games, forms, positions and lists itself. Before it
//! treats an operand as one of those, it asks the theories that [claim](Theory::claims) it.

pub(crate) mod loopy;
pub(crate) mod misere;
mod scoring;
pub(crate) mod transfinite;
mod universe;

use std::any::Any;
use std::cmp::Ordering;
use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use onag::{Engine, Form, Position};
use onag_formats::saved::File;

use crate::eval::incomparable;
use crate::hashed::Identity;
use crate::item::Item;
use crate::origin::Origin;
use crate::render::Renderer;
use crate::syntax::{Binary, Unary};
use crate::{Error, Result};

/// Where operands belong to several, the earlier is asked first.
static THEORIES: &[Entry] = &[
    Entry::of::<transfinite::Term>(),
    Entry::of::<onag::universe::UniverseValue>(),
    Entry::of::<onag::scoring::ScoringPosition>(),
    Entry::of::<onag::misere::MisereValue>(),
    Entry::of::<onag::loopy::LoopyValue>(),
    Entry::of::<transfinite::Nimbers>(),
    Entry::of::<onag::transfinite::SurrealGame>(),
    Entry::of::<onag::transfinite::LongValue>(),
    Entry::of::<onag::transfinite::Surreal>(),
    Entry::of::<onag::transfinite::Sequence>(),
];

/// The longest text that stands for a value in a hash.
const MAX_INVARIANT: usize = 1000;

/// A name, and how to make what it stands for.
pub(crate) type Constant = (&'static str, fn(&Engine) -> Result<Item>);

/// The values of one theory. Their `==` is identity, as memoising needs.
///
/// Where a method gives `None`, the theory has no such thing, and the evaluator goes on as it would
/// for short games. That refuses the value with a message that names its kind.
pub(crate) trait Theory: Identity + Debug + Send + Sync {
    /// Returns the `type` that JSON gives.
    fn kind(&self) -> &'static str;

    /// Returns the kind as a message names it.
    fn described(&self) -> String {
        format!("a {}", self.kind())
    }

    /// Returns what to tell a user who gives it where something else is expected.
    fn advice(&self) -> Option<&'static str> {
        None
    }

    /// Returns whether it is a game of normal play, which can be compared with a short one.
    fn is_game(&self) -> bool {
        false
    }

    /// Returns one line that reads back as the value, or the renderer's summary.
    fn text(&self, renderer: Renderer<'_>) -> Result<String>;

    /// Spells that line in TeX.
    fn tex(&self, _text: &str) -> Option<String> {
        None
    }

    /// Returns whether an equal value may have another text.
    fn has_spellings(&self, _: &Engine) -> Result<bool> {
        Ok(false)
    }

    /// Returns what it shares with equal values, and with no others.
    fn key(&self, _: &Engine) -> Result<Key> {
        Ok(Key::Itself)
    }

    /// Returns a short text on which equal values agree, under every engine.
    fn invariant(&self, _: &Engine) -> Result<String> {
        Ok(self.kind().into())
    }

    /// Returns whether it means nothing to another engine until it is imported.
    fn has_handles(&self) -> bool {
        true
    }

    /// Returns the same value under another engine.
    fn imported(&self, from: &Engine, to: &Engine) -> Result<Item>;

    /// Returns whether it may be played in a sum, and so must note its [`Origin`].
    fn has_origin(&self) -> bool {
        false
    }

    /// Returns it as a component of a position.
    fn position(&self, _: &Engine) -> Result<Option<Position>> {
        Ok(None)
    }

    /// Returns the literal form that it stands for.
    fn as_form(&self) -> Option<Form> {
        None
    }

    /// Applies a sign.
    fn unary(&self, _: &Engine, _: Unary) -> Result<Option<Item>> {
        Ok(None)
    }

    /// Returns the names that the theory defines.
    fn constants() -> &'static [Constant]
    where
        Self: Sized,
    {
        &[]
    }

    /// Returns whether an item is a matter for this theory. Its own values are, and a position may
    /// be. What follows is called only if this holds of some operand.
    fn claims(item: &Item) -> bool
    where
        Self: Sized,
    {
        item.theory::<Self>().is_some()
    }

    /// Returns the value of a position.
    fn evaluate(_: &Engine, _: &Position) -> Result<Option<Item>>
    where
        Self: Sized,
    {
        Ok(None)
    }

    /// Applies `+`, `-`, `*`, `/`, `%` or `^`. With no `-` of its own, the negative is added.
    fn binary(_: &Engine, _: Binary, _operands: [&Item; 2]) -> Result<Option<Item>>
    where
        Self: Sized,
    {
        Ok(None)
    }

    /// Returns the game with these options. With no `right`, the braces are a switch.
    fn braces(_: &Engine, _left: &[Item], _right: Option<&[Item]>) -> Result<Option<Item>>
    where
        Self: Sized,
    {
        Ok(None)
    }

    /// Returns how two games, or two values of one kind, compare, or `None` if they are confused.
    fn compare(_: &Engine, [a, b]: [&Item; 2]) -> Result<Option<Ordering>>
    where
        Self: Sized,
    {
        Err(incomparable(a, b))
    }

    /// Returns the file of a game or of a list of games.
    fn save(_: &Engine, _games: &Item) -> Result<Option<String>>
    where
        Self: Sized,
    {
        Ok(None)
    }

    /// Returns what a file holds, if it is of this theory's kind. Every theory is asked.
    fn load(_: &Engine, _: &File) -> Result<Option<Item>>
    where
        Self: Sized,
    {
        Ok(None)
    }
}

/// Returns the sum of so many copies of a value, if that is what the operator and operands ask for.
fn multiple<T: Theory>(
    engine: &Engine,
    operator: Binary,
    operands: [&Item; 2],
) -> Result<Option<Item>> {
    let (Binary::Multiply, [Item::Number(count, _), value] | [value, Item::Number(count, _)]) =
        (operator, operands)
    else {
        return Ok(None);
    };
    let Some(count @ 1..) = count.to_u64() else {
        return Err(Error::new(format!(
            "{} has only multiples by 1, 2, 3 and so on",
            value.described()
        )));
    };
    let add = |g: &Item, h: &Item| {
        Ok::<_, Error>(T::binary(engine, Binary::Add, [g, h])?.expect("it has sums"))
    };
    copies(value, count, add).map(Some)
}

/// Returns the sum of one or more copies of a value, by doubling.
fn copies<T: Clone>(value: &T, count: u64, add: impl Fn(&T, &T) -> Result<T>) -> Result<T> {
    (0..count.ilog2()).rev().try_fold(value.clone(), |sum, bit| {
        let doubled = add(&sum, &sum)?;
        if count >> bit & 1 == 1 { add(&doubled, value) } else { Ok(doubled) }
    })
}

/// How to tell which values are equal.
pub(crate) enum Key {
    /// Equal values are identical.
    Itself,
    /// Equal values have identical keys, of which this is one.
    Other(Item),
    /// Only a comparison can tell.
    None,
}

/// The functions of a [`Theory`] that need no value to call them on.
#[expect(clippy::type_complexity, reason = "the trait explains each")]
pub(crate) struct Entry {
    constants: fn() -> &'static [Constant],
    claims: fn(&Item) -> bool,
    pub(crate) evaluate: fn(&Engine, &Position) -> Result<Option<Item>>,
    pub(crate) binary: fn(&Engine, Binary, [&Item; 2]) -> Result<Option<Item>>,
    pub(crate) braces: fn(&Engine, &[Item], Option<&[Item]>) -> Result<Option<Item>>,
    pub(crate) compare: fn(&Engine, [&Item; 2]) -> Result<Option<Ordering>>,
    pub(crate) save: fn(&Engine, &Item) -> Result<Option<String>>,
    load: fn(&Engine, &File) -> Result<Option<Item>>,
}

impl Entry {
    const fn of<T: Theory>() -> Entry {
        Entry {
            constants: T::constants,
            claims: T::claims,
            evaluate: T::evaluate,
            binary: T::binary,
            braces: T::braces,
            compare: T::compare,
            save: T::save,
            load: T::load,
        }
    }
}

/// Returns the first answer of the theories that claim any of some items.
pub(crate) fn ask<'i, T>(
    items: impl IntoIterator<Item = &'i Item> + Clone,
    question: impl Fn(&Entry) -> Result<Option<T>>,
) -> Result<Option<T>> {
    if items.clone().into_iter().all(Item::is_short_value) {
        return Ok(None);
    }
    let mut claiming = THEORIES.iter().filter(|it| items.clone().into_iter().any(it.claims));
    claiming.find_map(|theory| question(theory).transpose()).transpose()
}

/// Returns what a file holds, if it is of some theory's kind.
pub(crate) fn load(engine: &Engine, file: &File) -> Result<Option<Item>> {
    THEORIES.iter().find_map(|theory| (theory.load)(engine, file).transpose()).transpose()
}

/// Yields the names that the theories define.
pub(crate) fn constants() -> impl Iterator<Item = &'static Constant> {
    THEORIES.iter().flat_map(|theory| (theory.constants)())
}

/// A value of any theory.
#[derive(Clone, Debug)]
pub(crate) struct AnyValue(Arc<dyn Theory>);

impl Deref for AnyValue {
    type Target = dyn Theory;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl PartialEq for AnyValue {
    fn eq(&self, other: &AnyValue) -> bool {
        self.0.is_identical(&*other.0)
    }
}

impl Eq for AnyValue {}

impl Hash for AnyValue {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.identity_hash());
    }
}

impl Item {
    /// Takes a value that is in the one form that its theory has for it.
    pub(crate) fn of_theory(value: impl Theory) -> Item {
        Item::Theory(AnyValue(Arc::new(value)), Origin::Game)
    }

    /// Returns the value, if the item is one of this theory.
    pub(crate) fn theory<T: Theory>(&self) -> Option<&T> {
        let Item::Theory(value, _) = self else { return None };
        (&*value.0 as &dyn Any).downcast_ref()
    }
}
