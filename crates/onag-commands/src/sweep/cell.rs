//! What one place in a table holds.

use std::borrow::Cow;
use std::sync::Arc;

use onag::Rational;
use onag_lang::embed::{self, Plain};
use serde::{Deserialize, Serialize};

use super::kinds::{Foreign, TEXT};
use crate::{Object, Result, Session};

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
    /// What there was no time to find.
    Gap,
}

impl Cell {
    pub(super) fn of(session: &Session, object: &Object) -> Result<Cell> {
        let text = || session.whole_text(object).map(Arc::from);
        Ok(match embed::plain(object) {
            Some(Plain::Truth(truth)) => Cell::Truth(truth),
            Some(Plain::Text(text)) => Cell::Text(text.into()),
            _ if matches!(embed::kind(object), "number" | "game") => Cell::Value(text()?),
            _ if !embed::has_spellings(session.engine(), object)? => Cell::Expression(text()?),
            Some(Plain::List(_)) => {
                let (mut parts, mut rest) = (Vec::new(), vec![object.clone()]);
                while let Some(object) = rest.pop() {
                    if let Some(Plain::List(items)) = embed::plain(&object) {
                        parts.push(Cell::Count(items.len() as u64));
                        rest.extend(items.into_iter().rev());
                    } else {
                        parts.push(Cell::of(session, &object)?);
                    }
                }
                Cell::List(text()?, parts.into())
            }
            _ => Cell::Spelling(text()?),
        })
    }

    /// Like [`of`](Self::of), for a front end that will read the cell back.
    pub(super) fn typed(session: &Session, object: &Object, foreign: Foreign) -> Result<Cell> {
        let (kind, bare) = embed::note(object).unzip();
        let object = bare.unwrap_or(object);
        let cell = Cell::of(session, object)?;
        // The language's own games print the name of their function, which only their session has.
        let is_lost = matches!(cell, Cell::Expression(_) | Cell::List(..))
            && (cell.text().contains("position(")
                || embed::holds_code(object, &|position| foreign(session, position)));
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
            Cell::Truth(_) | Cell::Count(_) | Cell::Gap => Err(self.clone()),
            Cell::Noted(_, cell) => cell.rank(),
            _ => Err(Cell::Text(self.text().into())),
        }
    }

    pub(super) fn text(&self) -> Cow<'_, str> {
        match self {
            Cell::Truth(truth) => truth.to_string().into(),
            Cell::Count(count) => count.to_string().into(),
            Cell::Noted(_, cell) => cell.text(),
            Cell::Gap => "timeout".into(),
            Cell::Value(text)
            | Cell::Text(text)
            | Cell::Expression(text)
            | Cell::Spelling(text)
            | Cell::List(text, _)
            | Cell::Untyped(text) => (**text).into(),
        }
    }
}
