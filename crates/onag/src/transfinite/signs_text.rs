//! Sign expansions as text.

use super::surreal::{MAX_DEPTH, afford, too_large};
use super::{Ordinal, Run, Sign, Surreal};
use crate::{Engine, Error, Result};

/// Beside infinite runs, finite ones up to this long are spelt out.
const SPELT: usize = 12;

impl Surreal {
    /// Returns the sign expansion as text, such as `+-+`. A run that is infinite or long is its
    /// sign and then its length in brackets: `+[omega]-`. After
    /// `runs` runs, the rest is `…`.
    pub fn signs_text(&self, runs: usize) -> Result<String> {
        let mut signs = self.signs()?;
        Ok(self.runs_text(&mut signs.by_ref().take(runs))? + signs.next().map_or("", |_| "…"))
    }

    /// Returns the whole sign expansion as text, if its runs end or come to repeat. Those that repeat
    /// are in parentheses: that of 1/3 is `+--(+-)`.
    pub fn whole_signs_text(&self) -> Result<Option<String>> {
        if self.has_finite_runs() {
            return self.signs_text(usize::MAX).map(Some);
        }
        let Some(parts) = self.repeating_signs()? else { return Ok(None) };
        let [start, block] = parts.map(|runs| self.runs_text(&mut runs.into_iter()));
        Ok(Some(format!("{}({})", start?, block?)))
    }

    fn runs_text(&self, runs: &mut dyn Iterator<Item = Run>) -> Result<String> {
        let (most, mut text) =
            (if self.is_real() { Engine::TEXT_LIMIT } else { SPELT }, String::new());
        for (sign, length) in runs {
            let sign = if sign == Sign::Plus { "+" } else { "-" };
            match length.as_finite().and_then(|count| usize::try_from(count).ok()) {
                Some(count) if count <= most => text += &sign.repeat(count),
                _ => text += &format!("{sign}[{length}]"),
            }
            afford(text.len())?;
        }
        Ok(text)
    }

    /// Reads the [whole text of a sign expansion](Self::whole_signs_text). Spaces are skipped.
    pub fn parse_signs(text: &str) -> Result<Surreal> {
        let mut reader = Reader { text, rest: text };
        let (start, repeats) = (reader.runs()?, reader.eat("("));
        let block = reader.runs()?;
        if repeats && (block.is_empty() || !reader.eat(")")) {
            return Err(reader.expected("signs that repeat, and then `)`"));
        }
        reader.rest = reader.rest.trim_start();
        match reader.rest {
            "" if repeats => Surreal::from_repeating_signs(&start, &block),
            "" => Surreal::from_signs(start),
            "…" | "..." => Err(reader.expected(
                "all the signs, and not just the first; put those that repeat in parentheses, as in `+--(+-)`",
            )),
            _ if repeats => Err(reader.expected("nothing after the signs that repeat")),
            _ => Err(reader.expected("`+` or `-`, or a length in brackets after one")),
        }
    }
}

struct Reader<'t> {
    text: &'t str,
    rest: &'t str,
}

impl Reader<'_> {
    fn eat(&mut self, word: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(word).map(|rest| self.rest = rest).is_some()
    }

    fn expected(&self, what: &str) -> Error {
        Error::syntax(self.text.len() - self.rest.len(), format!("expected {what}"))
    }

    fn runs(&mut self) -> Result<Vec<Run>> {
        let mut runs = Vec::<Run>::new();
        loop {
            let sign = Sign::of(self.eat("+"));
            if sign == Sign::Minus && !self.eat("-") && !self.eat("−") {
                return Ok(runs);
            }
            let length = if self.eat("[") { self.ordinal("]", 0)? } else { Ordinal::ONE };
            match runs.last_mut() {
                Some((last, total)) if *last == sign => *total = Ordinal::add(total, &length)?,
                _ => runs.push((sign, length)),
            }
        }
    }

    /// Reads an ordinal as it prints, and the bracket that closes it.
    fn ordinal(&mut self, close: &str, depth: usize) -> Result<Ordinal> {
        let mut sum = Surreal::ZERO;
        loop {
            let mut term = self.factor(depth)?.as_surreal().clone();
            while self.eat("*") {
                term = term.mul(self.factor(depth)?.as_surreal())?;
            }
            sum = sum.add(&term)?;
            if self.eat(close) {
                return Ok(sum.to_ordinal().expect("ordinals are closed under these operations"));
            } else if !self.eat("+") {
                return Err(self.expected(&format!("`+`, `*` or `{close}`")));
            }
        }
    }

    fn factor(&mut self, depth: usize) -> Result<Ordinal> {
        if depth > 2 * MAX_DEPTH {
            return Err(too_large());
        } else if self.eat("(") {
            return self.ordinal(")", depth + 1);
        } else if self.eat("omega") || self.eat("ω") {
            let exponent = if self.eat("^") { self.factor(depth + 1)? } else { Ordinal::ONE };
            return exponent.omega_power().checked();
        }
        let length = self.rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(self.rest.len());
        let count = self.rest[..length].parse().map_err(|_| self.expected("an ordinal"))?;
        self.rest = &self.rest[length..];
        Ok(Ordinal::finite(count))
    }
}
