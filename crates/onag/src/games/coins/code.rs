//! Coin systems that are given by a code, such as `1-3` or `4FS`.

use std::fmt;
use std::iter::{empty, once, successors};
use std::str::FromStr;

use super::line::{MAX_TABLED_COIN, Turn, Turns};
use crate::{Error, Result};

/// The most alternatives in a code.
const MAX_SHAPES: usize = 100;

/// One alternative of a code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Shape {
    /// How many coins it turns.
    least: u64,
    most: u64,
    /// They lie within this many places.
    within: u64,
    is_consecutive: bool,
    is_equally_spaced: bool,
    is_symmetric: bool,
    has_first: bool,
}

/// Yields each set of `count` of the coins `from..to`, highest first.
fn choices(from: u64, to: u64, count: u64) -> impl Iterator<Item = Turn> {
    let lowest = move |count| (from..from + count).rev();
    successors((from + count <= to).then(|| lowest(count).collect()), move |set: &Turn| {
        let raised =
            (0..set.len()).rfind(|&i| set[i] + 1 < if i == 0 { to } else { set[i - 1] })?;
        let start = set[..raised].iter().copied().chain([set[raised] + 1]);
        Some(start.chain(lowest((set.len() - raised - 1) as u64)).collect())
    })
}

impl Shape {
    fn allows(self, turn: &[u64]) -> bool {
        let (count, top, low) = (turn.len() as u64, turn[0], turn[turn.len() - 1]);
        (self.least..=self.most).contains(&count)
            && top - low < if self.is_consecutive { count.min(self.within) } else { self.within }
            && (!self.is_equally_spaced || turn.array_windows().all(|[a, b, c]| a - b == b - c))
            && (!self.is_symmetric
                || turn.iter().zip(turn.iter().rev()).all(|(a, b)| a + b == top + low))
            && (!self.has_first || low == 0)
    }

    /// Yields the turns of so many coins from `top` down to `low`.
    fn between(self, top: u64, low: u64, count: u64) -> Turns<'static> {
        let span = top - low;
        if span == 0 {
            Box::new(once(vec![top]))
        } else if self.is_consecutive || self.is_equally_spaced {
            let step = span.is_multiple_of(count - 1).then_some(span / (count - 1));
            Box::new(step.map(|step| (0..count).map(|k| top - k * step).collect()).into_iter())
        } else if !self.is_symmetric {
            Box::new(
                choices(low + 1, top, count - 2).map(move |it| [vec![top], it, vec![low]].concat()),
            )
        } else if count % 2 == 1 && span % 2 == 1 {
            Box::new(empty())
        } else {
            let middle = low + span / 2;
            Box::new(choices(middle + 1, top, count / 2 - 1).map(move |upper| {
                let lower = upper.iter().rev().map(|coin| top + low - coin);
                let inner = upper.iter().copied().chain((count % 2 == 1).then_some(middle));
                once(top).chain(inner).chain(lower).chain([low]).collect()
            }))
        }
    }

    fn turns(self, top: u64) -> impl Iterator<Item = Turn> {
        let places = if self.is_consecutive { self.most.min(self.within) } else { self.within };
        let places = if self.most == 1 { 1 } else { places.min(top + 1) };
        (if self.has_first { top + 1 } else { self.least }..=places).flat_map(move |places| {
            let least = if self.is_consecutive { places } else { places.min(2) };
            (least.max(self.least)..=places.min(self.most))
                .flat_map(move |count| self.between(top, top + 1 - places, count))
        })
    }

    fn read(text: &str) -> Option<Shape> {
        fn number(text: &str) -> Option<(u64, &str)> {
            let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
            let number = text[..text.len() - rest.len()].parse().ok()?;
            (1..=MAX_TABLED_COIN).contains(&number).then_some((number, rest))
        }
        let (least, rest) = number(text.trim())?;
        let (most, mut rest) = match rest.split_at_checked(1) {
            Some(("+", rest)) => (u64::MAX, rest),
            Some(("-", rest)) => number(rest).filter(|&(most, _)| most >= least)?,
            _ => (least, rest),
        };
        let mut shape = Shape { least, most, within: u64::MAX, ..Shape::default() };
        while !rest.is_empty() {
            let letter;
            (letter, rest) = rest.split_at_checked(1)?;
            match (letter, rest.strip_prefix('(')) {
                ("C", Some(inside)) => {
                    let (within, after) = number(inside)?;
                    (shape.within, rest) = (within.min(shape.within), after.strip_prefix(')')?);
                }
                ("C", None) => shape.is_consecutive = true,
                ("E", _) => shape.is_equally_spaced = true,
                ("S", _) => shape.is_symmetric = true,
                ("F", _) => shape.has_first = true,
                _ => return None,
            }
        }
        Some(shape)
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Code(String, Vec<Shape>);

impl Code {
    /// Yields the turns whose highest coin is `top`, each once.
    pub(super) fn turns(&self, top: u64) -> Turns<'_> {
        Box::new(self.1.iter().enumerate().flat_map(move |(index, shape)| {
            let earlier = &self.1[..index];
            shape.turns(top).filter(|turn| !earlier.iter().any(|other| other.allows(turn)))
        }))
    }

    /// Returns `k`, if the code allows just the sets of at most `k` coins.
    pub(super) fn as_at_most(&self) -> Option<u64> {
        let &[shape @ Shape { most: ..=MAX_TABLED_COIN, .. }] = &self.1[..] else { return None };
        let any = Shape { least: 1, most: shape.most, within: u64::MAX, ..Shape::default() };
        (shape == any).then_some(shape.most)
    }
}

impl FromStr for Code {
    type Err = Error;

    fn from_str(text: &str) -> Result<Code> {
        let (code, mut shapes, mut offset) = (text.to_ascii_uppercase(), Vec::new(), 0);
        for alternative in code.split(',') {
            if shapes.len() == MAX_SHAPES {
                let message = format!("a code may have at most {MAX_SHAPES} alternatives");
                return Err(Error::SizeLimit(message));
            }
            shapes.push(Shape::read(alternative).ok_or_else(|| {
                let message = format!(
                    "expected a count of coins from 1 to {MAX_TABLED_COIN}, such as `3`, `1-3` or \
                     `1+`, and then any of `C`, `C(5)`, `E`, `S` and `F`"
                );
                Error::syntax(offset, message)
            })?);
            offset += alternative.len() + 1;
        }
        Ok(Code(code.split_whitespace().collect(), shapes))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_turns_are_the_sets_that_some_alternative_allows() {
        let suffixes =
            ["", "C", "C(1)", "C(4)", "E", "S", "F", "CF", "ES", "FS", "C(6)S", "EFC(5)"];
        for counts in ["1", "2", "3", "4", "1-3", "2-5", "1+", "3+", "3E,1-3", "2F,2+"] {
            for code in suffixes.map(|suffix| format!("{counts}{suffix}").parse::<Code>().unwrap())
            {
                for top in 0..8 {
                    let set = |bits: u64| (0..=top).rev().filter(|k| bits >> k & 1 == 1).collect();
                    let mut wanted: Vec<Turn> = (1 << top..2 << top).map(set).collect();
                    wanted.retain(|turn| code.1.iter().any(|shape| shape.allows(turn)));
                    let mut found = Vec::from_iter(code.turns(top));
                    found.sort();
                    wanted.sort();
                    assert_eq!(found, wanted, "{code} at {top}");
                }
            }
        }
    }
}
