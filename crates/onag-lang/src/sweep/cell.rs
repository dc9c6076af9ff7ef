//! What one place in a table holds.

use std::borrow::Cow;
use std::sync::Arc;

use onag::{Engine, Position, Rational};
use serde::{Deserialize, Serialize};

use super::kinds::{Foreign, Noted, TEXT};
use crate::Result;
use crate::item::Item;
use crate::render::Renderer;

/// A cell holds no handle, so it outlives the engine that made it. Its text is never a summary.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Cell {
    /// A number or a short game.
    Value(Arc<str>),
    Truth(bool),
    Count(u64),
    Text(Arc<str>),
    /// Anything else that has just one spelling. A position or a form stands for itself, and not
    /// for its value.
    Expression(Arc<str>),
    /// A value that may have other spellings.
    Spelling(Arc<str>),
    /// A list with such a value in it: its text, and then its length and its items. A list inside
    /// it is laid out in the same way.
    List(Arc<str>, Arc<[Cell]>),
    /// A cell, and the [kind](super::Run) of thing that it is to a front end.
    Noted(Arc<str>, Arc<Cell>),
    /// Text or an expression: version 1 of the checkpoint does not say which.
    Untyped(Arc<str>),
}

impl Cell {
    pub(super) fn of(renderer: Renderer<'_>, item: &Item) -> Result<Cell> {
        let text = || renderer.whole().line(item).map(Arc::from);
        Ok(match item {
            Item::Bool(truth) => Cell::Truth(*truth),
            Item::Text(text) => Cell::Text(Arc::clone(text)),
            Item::Number(..) | Item::Game(..) => Cell::Value(text()?),
            _ if !has_spellings(renderer.engine, item)? => Cell::Expression(text()?),
            Item::List(_) | Item::Table(_) => {
                let (mut parts, mut rest) = (Vec::new(), vec![item]);
                while let Some(item) = rest.pop() {
                    parts.push(match item.items() {
                        Ok(list) => Cell::Count(list.len() as u64),
                        Err(_) => Cell::of(renderer, item)?,
                    });
                    rest.extend(item.items().into_iter().flat_map(|list| list.iter().rev()));
                }
                Cell::List(text()?, parts.into())
            }
            _ => Cell::Spelling(text()?),
        })
    }

    /// Like [`of`](Self::of), for a front end that will read the cell back.
    pub(super) fn typed(renderer: Renderer<'_>, item: &Item, foreign: Foreign) -> Result<Cell> {
        let (kind, item) = match item.rules::<Noted>() {
            Some(Noted(kind, item)) => (Some(kind), item),
            None => (None, item),
        };
        let cell = Cell::of(renderer, item)?;
        // The language's own games print the name of their function, which only their session has.
        let is_lost = matches!(cell, Cell::Expression(_) | Cell::List(..))
            && (cell.text().contains("position(")
                || holds_code(item, &|position| foreign(renderer.engine, position)));
        Ok(match kind {
            _ if is_lost => Cell::Noted(TEXT.into(), cell.into()),
            Some(kind) if !matches!(cell, Cell::Text(_)) => {
                Cell::Noted(Arc::clone(kind), cell.into())
            }
            _ => cell,
        })
    }

    /// Returns the cell without its note.
    pub(super) fn bare(&self) -> &Cell {
        if let Cell::Noted(_, cell) = self { cell } else { self }
    }

    /// Returns whether no other cell can mean what this one does.
    pub(super) fn is_its_own_key(&self) -> bool {
        !matches!(self, Cell::Spelling(_) | Cell::List(..) | Cell::Noted(..) | Cell::Untyped(_))
    }

    /// Returns what puts numbers first, in their own order.
    pub(super) fn rank(&self) -> std::result::Result<Rational, Cell> {
        match self {
            Cell::Value(text) => text.parse().map_err(|_| self.clone()),
            Cell::Truth(_) | Cell::Count(_) => Err(self.clone()),
            Cell::Noted(_, cell) => cell.rank(),
            _ => Err(Cell::Text(self.text().into())),
        }
    }

    pub(super) fn text(&self) -> Cow<'_, str> {
        match self {
            Cell::Truth(truth) => truth.to_string().into(),
            Cell::Count(count) => count.to_string().into(),
            Cell::Noted(_, cell) => cell.text(),
            Cell::Value(text)
            | Cell::Text(text)
            | Cell::Expression(text)
            | Cell::Spelling(text)
            | Cell::List(text, _)
            | Cell::Untyped(text) => (**text).into(),
        }
    }
}

fn has_spellings(engine: &Engine, item: &Item) -> Result<bool> {
    match item {
        Item::Surreal(_) | Item::Long(..) | Item::Thermograph(..) => Ok(true),
        Item::Loopy(value) => Ok(!engine.loopy_is_stopper(*value)?),
        Item::List(list) | Item::Table(list) => {
            let mut answers = list.iter().map(|item| has_spellings(engine, item));
            answers.find(|answer| !matches!(answer, Ok(false))).unwrap_or(Ok(false))
        }
        _ => Ok(false),
    }
}

fn holds_code(item: &Item, is_foreign: &dyn Fn(&Position) -> bool) -> bool {
    match item {
        Item::Position(position, _) => is_foreign(position),
        Item::Move(each) => is_foreign(&each.result),
        Item::List(list) | Item::Table(list) => {
            list.iter().any(|item| holds_code(item, is_foreign))
        }
        _ => item.kind() == "function",
    }
}
