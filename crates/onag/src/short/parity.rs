//! What the lines of play in a canonical form tell: how many stop, and whether they are even.

use super::{Step, Value};
use crate::{Engine, Rational, Result};

/// Whether every line of play has an even length, or every one an odd length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parity {
    /// Every option is odd.
    Even,
    /// There is an option, and every option is even.
    Odd,
}

fn of_options([left, right]: [Vec<Option<Parity>>; 2]) -> Option<Parity> {
    let all = |parity| left.iter().chain(&right).all(|&option| option == Some(parity));
    if all(Parity::Odd) { Some(Parity::Even) } else { all(Parity::Even).then_some(Parity::Odd) }
}

impl Engine {
    /// Returns the parity of the lines of play in the canonical form, if they share one.
    pub fn parity(&self, value: Value) -> Result<Option<Parity>> {
        Ok(self.worker().fold(
            self.game(value)?,
            |worker, g| match worker.store.as_integer(g) {
                Some(n) => {
                    let is_even = worker.store.dyadics.get(n).gcd(&2.into()) == 2.into();
                    Ok(Step::Done(Some(if is_even { Parity::Even } else { Parity::Odd })))
                }
                // Some follower of any other number is halfway between an even and an odd integer.
                None if g.is_number() => Ok(Step::Done(None)),
                None => worker.store.expand(g).map(Step::Options),
            },
            |_, _, options| Ok(of_options(options)),
        )?)
    }

    /// Like [`parity`](Self::parity), for lines that stop at the first number.
    pub fn temper(&self, value: Value) -> Result<Option<Parity>> {
        Ok(self.worker().fold(
            self.game(value)?,
            |worker, g| {
                let known = g.is_number().then_some(Some(Parity::Even));
                Step::known_or(known, || worker.store.expand(g))
            },
            |_, _, options| Ok(of_options(options)),
        )?)
    }

    /// Returns how many lines of play, by either player in any order, lead to a first number.
    pub fn stop_count(&self, value: Value) -> Result<Rational> {
        Ok(self.worker().fold(
            self.game(value)?,
            |worker, g| Step::known_or(g.is_number().then(|| 1.into()), || worker.store.expand(g)),
            |_, _, counts| Ok(counts.into_iter().flatten().fold(Rational::ZERO, |a, b| a + b)),
        )?)
    }
}
