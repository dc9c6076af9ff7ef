//! The positions that an explanation visits, each in a step with its board.

use onag::{Error, Move, Position};
use onag_formats::tex;
use rustc_hash::FxHashMap;

use super::page::{Page, quote};
use crate::{Result, describe, drawing};

/// The most characters in the text of a position or of a move.
const TEXT_LIMIT: usize = 80;
/// The most components of a sum that are named.
const MAX_TERMS: usize = 12;

/// A position to explain, with what is to be shown of it.
#[derive(Clone)]
pub(super) struct Visit<T> {
    pub(super) position: Position,
    pub(super) claim: T,
    /// The words that lead to it, such as "After Left's a1-a2 in (1)". The first steps have none.
    pub(super) origin: Option<String>,
}

/// Returns the lines of the step for a visit, given its number.
type Step<T> = fn(&mut Page<'_>, &mut Visits<T>, &Visit<T>, usize) -> Result<Vec<String>>;

/// The steps, which grow as earlier ones refer to later ones.
pub(super) struct Visits<T> {
    all: Vec<Visit<T>>,
    numbers: FxHashMap<(Position, T), usize>,
    limit: usize,
    is_cut: bool,
}

impl<T: Copy + Eq + std::hash::Hash> Visits<T> {
    /// Writes a step for each claim about a position, and for those that they refer to.
    pub(super) fn write(
        page: &mut Page<'_>,
        root: &Position,
        claims: &[T],
        step: Step<T>,
    ) -> Result<()> {
        let (all, numbers) = Default::default();
        let mut visits =
            Visits { all, numbers, limit: page.limit.max(claims.len()), is_cut: false };
        for &claim in claims {
            visits.refer(Visit { position: root.clone(), claim, origin: None });
        }
        while let Some(visit) = visits.all.get(page.written.steps.len()).cloned() {
            let mut lines = step(page, &mut visits, &visit, page.written.steps.len() + 1)?;
            let position = &visit.position;
            if position.components().any(|component| component.picture().is_none()) {
                lines.insert(1, format!("It is {}.", name(page, position)?));
            }
            page.written.boards.push(drawing::bare_boards(page.engine, position)?);
            page.written.steps.push(lines);
        }
        if visits.is_cut {
            let note = format!("The steps stop at {}; later play is left out.", visits.all.len());
            page.written.notes.push(note);
        }
        Ok(())
    }

    /// Returns the number of the step for a visit, unless there is no room for it.
    pub(super) fn refer(&mut self, visit: Visit<T>) -> Option<usize> {
        let key = (visit.position.clone(), visit.claim);
        if !self.numbers.contains_key(&key) && self.all.len() < self.limit {
            self.all.push(visit);
            self.numbers.insert(key.clone(), self.all.len());
        }
        let number = self.numbers.get(&key).copied();
        self.is_cut |= number.is_none();
        number
    }
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(TEXT_LIMIT) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// Returns a position's text for a sentence.
pub(super) fn name(page: &Page<'_>, position: &Position) -> Result<String> {
    let mut sum = String::new();
    for (index, component) in position.components().enumerate() {
        let text = match page.engine.position_text(&component, TEXT_LIMIT) {
            Err(Error::TextLimit(_)) => "{…}".into(),
            text => text?,
        };
        let (sign, text) = match text.strip_prefix('-').filter(|_| !component.holds_value()) {
            _ if index == 0 => ("", &*text),
            Some(negated) => ("$ - $", negated),
            None => ("$ + $", &*text),
        };
        sum += sign;
        if index == MAX_TERMS {
            return Ok(sum + "$…$");
        }
        sum += &match tex::value(text) {
            Some(_) => format!("${text}$"),
            None => quote(&shortened(text)),
        };
    }
    Ok(if sum.is_empty() { "$0$".into() } else { sum })
}

/// Returns a move's name for a sentence.
pub(super) fn move_name(position: &Position, each: &Move) -> String {
    let name = shortened(&describe::move_name(position, each));
    let is_in_value = position.components().nth(each.component).is_some_and(|it| it.holds_value());
    match name.split_once("to ") {
        Some((start, to)) if is_in_value && tex::value(to).is_some() => format!("{start}to ${to}$"),
        _ => quote(&name),
    }
}

/// Joins words with commas and a last "and".
pub(super) fn listed(words: &[String]) -> String {
    match words {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => words.concat(),
    }
}
