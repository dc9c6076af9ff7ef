//! The starts of definitions and lambdas, which look like other expressions until they end.

use rustc_hash::FxHashSet;

use super::Name;
use super::literal::is_downs;
use super::scanner::Scanner;
use crate::error::quoted;
use crate::{Error, Result};

/// `name :=`, `name(a, b) :=`, `a ->` or `(a, b) ->`.
pub(super) struct Header {
    pub(super) name: Option<Name>,
    pub(super) parameters: Option<Vec<Name>>,
}

/// A name and where it starts.
type Word<'s> = (&'s str, usize);

impl<'s> Scanner<'s> {
    /// Reads a [`Header`], if one starts here.
    pub(super) fn header(&mut self) -> Result<Option<Header>> {
        let mut ahead = self.ahead();
        let first = ahead.name();
        let listed = match ahead.skip(false).eat("(").then(|| ahead.names_to_parenthesis()) {
            Some(None) => return Ok(None),
            listed => listed.flatten(),
        };
        let (name, parameters) = match (first, listed, ahead.skip(false)) {
            (Some(name), listed, ahead) if ahead.rest().starts_with(":=") => (Some(name), listed),
            (Some(only), None, ahead) if ahead.rest().starts_with("->") => (None, Some(vec![only])),
            (None, Some(listed), ahead) if ahead.rest().starts_with("->") => (None, Some(listed)),
            _ => return Ok(None),
        };
        self.place = ahead.place + 2;
        let mut seen = FxHashSet::default();
        let parameter = |(name, start): Word<'s>| match seen.insert(name) {
            true => self.checked_name((name, start)),
            false => Err(self.fault(
                Error::new(format!("two parameters are called {}", quoted(name))),
                start..start + name.len(),
            )),
        };
        let parameters =
            parameters.map(|words| words.into_iter().map(parameter).collect()).transpose()?;
        Ok(Some(Header { name: name.map(|word| self.checked_name(word)).transpose()?, parameters }))
    }

    pub(super) fn name(&mut self) -> Option<Word<'s>> {
        let start = self.place;
        self.at_name().then(|| (self.word(), start))
    }

    fn names_to_parenthesis(&mut self) -> Option<Vec<Word<'s>>> {
        let mut names = Vec::new();
        while !self.skip(true).eat(")") {
            if !names.is_empty() && !self.eat(",") {
                return None;
            }
            names.push(self.skip(true).name()?);
        }
        Some(names)
    }

    /// Returns a name that is about to be bound, unless it is a game.
    pub(super) fn checked_name(&self, (name, start): Word<'s>) -> Result<Name> {
        if !is_downs(name) {
            return Ok(name.into());
        }
        let error = Error::new(format!(
            "{} is a game, a number of downs, so it can't be a name",
            quoted(name)
        ));
        Err(self.fault(error.advise("choose another name"), start..start + name.len()))
    }
}
