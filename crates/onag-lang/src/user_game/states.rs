//! The states of a user's game, and what else a move may lead to.

use std::fmt;
use std::sync::Arc;

use onag::Position;

use super::GameOver;
use crate::Result;
use crate::hashed::Identity;
use crate::item::Item;
use crate::render::quote;
use crate::rules::Rules;

/// A game of another kind, to which a move leads.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Known {
    pub(crate) position: Arc<Position>,
    pub(crate) text: String,
}

impl Rules for Known {
    fn kind(&self) -> &'static str {
        "known game"
    }

    fn text(&self) -> String {
        format!("known({})", self.text)
    }

    fn identity(&self) -> Option<&dyn Identity> {
        Some(self)
    }
}

/// States and [`Known`] games that are played side by side.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct States {
    pub(super) terms: Vec<Item>,
    /// That of the move which leads to them.
    pub(crate) name: Option<Arc<str>>,
    /// What that move gains in a scoring game, and whether its maker moves again.
    pub(crate) points: i64,
    pub(crate) again: bool,
}

fn is_option(item: &Item) -> bool {
    item.is::<States>() || item.is::<Known>() || item.is::<GameOver>()
}

/// Fails unless an item is one state.
pub(super) fn check(item: &Item) -> Result<()> {
    let error = || item.expected("a state, made of rational numbers, text, lists and graphs");
    match item {
        Item::Nothing | Item::Bool(_) | Item::Number(..) => Ok(()),
        Item::Outcome(_) | Item::Text(_) => Ok(()),
        Item::List(list) => list.iter().try_for_each(check),
        Item::Rules(_) if !is_option(item) && !item.is_function() => Ok(()),
        _ if item.is_game() => Err(error().advise("write `known(G)` for a move to the game `G`")),
        _ => Err(error()),
    }
}

impl States {
    /// Reads one state, a known game, or several that `apart` has joined.
    pub(crate) fn of(item: &Item) -> Result<States> {
        match item.rules::<States>() {
            Some(states) => return Ok(states.clone()),
            None if is_option(item) => {}
            None => check(item)?,
        }
        Ok(States { terms: vec![item.clone()], ..States::default() })
    }

    /// Joins what each item holds. An error blames that item as an operand.
    pub(crate) fn of_all(items: &[Item]) -> Result<States> {
        let mut all = States::default();
        for (index, item) in items.iter().enumerate() {
            let States { terms, name, points, again } =
                States::of(item).map_err(|error| error.in_operand(index))?;
            all.terms.extend(terms);
            all.name = all.name.or(name);
            (all.points, all.again) = (all.points.saturating_add(points), all.again || again);
        }
        Ok(all)
    }
}

/// Writes items with commas between.
pub(super) fn listed(items: &[Item]) -> impl fmt::Display {
    fn write(f: &mut fmt::Formatter<'_>, items: &[Item]) -> fmt::Result {
        items.iter().enumerate().try_for_each(|(index, item)| {
            f.write_str(if index == 0 { "" } else { ", " })?;
            match item {
                Item::Bool(truth) => write!(f, "{truth}"),
                Item::Number(number, _) => write!(f, "{number}"),
                Item::Outcome(outcome) => write!(f, "{outcome}"),
                Item::Text(text) => f.write_str(&quote(text)),
                Item::List(list) => write!(f, "[{}]", fmt::from_fn(|f| write(f, list))),
                Item::Rules(rules) => f.write_str(&rules.0.text()),
                _ => f.write_str("nothing"),
            }
        })
    }
    fmt::from_fn(move |f| write(f, items))
}

/// Writes terms as one expression.
pub(super) fn together(terms: &[Item]) -> impl fmt::Display {
    fmt::from_fn(move |f| match terms.len() {
        0 => f.write_str("all_apart([])"),
        1 => write!(f, "{}", listed(terms)),
        _ => write!(f, "apart({})", listed(terms)),
    })
}

/// Returns about the bytes that items hold.
pub(super) fn bytes(items: &[Item]) -> usize {
    let inner = items.iter().map(|item| match item {
        Item::Number(number, _) => number.bits() / 64 * 8,
        Item::Text(text) => text.len(),
        Item::List(list) => bytes(list),
        Item::Rules(rules) => 8 * rules.0.text().len(),
        _ => 0,
    });
    size_of_val(items) + inner.sum::<usize>()
}

impl Rules for States {
    fn kind(&self) -> &'static str {
        "group of states"
    }

    fn text(&self) -> String {
        let mut text = together(&self.terms).to_string();
        if self.points != 0 {
            text = format!("gain({text}, {})", self.points);
        }
        if self.again {
            text = format!("again({text})");
        }
        match &self.name {
            Some(name) => format!("named({text}, {})", quote(name)),
            None if self.terms.len() == 1 && self.points == 0 && !self.again => {
                format!("apart({text})")
            }
            None => text,
        }
    }

    fn identity(&self) -> Option<&dyn Identity> {
        Some(self)
    }
}
