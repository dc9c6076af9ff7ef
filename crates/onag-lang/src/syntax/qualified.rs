//! CGSuite's spelling of a ruleset, as in `game.grid.Amazons("x...|o...")`.

use super::Kind;
use super::scanner::Scanner;
use crate::error::quoted;
use crate::{Error, Result, functions};

const PACKAGES: [&str; 4] = ["graph", "grid", "heap", "strip"];

impl Scanner<'_> {
    /// Reads `game.package.Name`, or an alias such as `Grid.Empty`, and returns the call of what it
    /// spells.
    pub(super) fn qualified_ruleset(&mut self) -> Result<Option<Kind>> {
        let mut ahead = self.ahead();
        let is_ruleset = ahead.eat("game.");
        let package = ahead.word();
        if package.is_empty() || is_ruleset && !PACKAGES.contains(&package) || !ahead.eat(".") {
            return Ok(None);
        }
        let (start, name) = (ahead.place, ahead.word());
        let spelling = ahead.since(self.place);
        let function = match functions::alias(if is_ruleset { name } else { spelling }) {
            Some(alias) => alias,
            None if !is_ruleset => return Ok(None),
            None if name.is_empty() => return Err(ahead.expected("the name of a ruleset")),
            None => functions::method(name).ok_or_else(|| {
                let error = Error::new(format!("there is no ruleset called {}", quoted(name)));
                self.fault(error, start..ahead.place)
            })?,
        };
        *self = ahead;
        Ok(Some(Kind::Method(function, spelling.into())))
    }
}
