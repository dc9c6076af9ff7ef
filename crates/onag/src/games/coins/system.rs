//! Systems of moves for coin-turning games.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::code::Code;
use super::line::Line;
use crate::board::listed;
use crate::{Error, Result};

const MAX_FACTORS: usize = 8;

const NAMED: [(&str, Line); 7] = [
    ("twins", Line::Twins),
    ("turning_turtles", Line::AtMost(2)),
    ("mock_turtles", Line::AtMost(3)),
    ("moebius", Line::AtMost(5)),
    ("mogul", Line::AtMost(7)),
    ("ruler", Line::Ruler),
    ("grunt", Line::Grunt),
];

/// The sets of coins that a move of a [`CoinTurning`](super::CoinTurning) game may turn over.
///
/// Coins are numbered from 0. These systems are read from their names, as in `"ruler".parse()`:
///
/// | name | a move turns |
/// |---|---|
/// | `twins` | exactly two coins |
/// | `turning_turtles`, `mock_turtles`, `moebius`, `mogul` | at most 2, 3, 5 or 7 coins |
/// | `ruler` | any run of neighbours |
/// | `grunt` | four coins `0 < a < n - a < n` |
///
/// So is a code, which counts the coins: `3`, `1-3` or `1+`. After it, `C` makes them consecutive,
/// `C(n)` within `n` places, `E` equally spaced, `S` symmetric, and `F` include coin 0. Commas join
/// alternatives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CoinSystem(pub(super) Arc<[Line]>);

impl CoinSystem {
    /// Returns the system whose moves turn just these sets of coins. None may be empty.
    pub fn from_sets(
        sets: impl IntoIterator<Item: IntoIterator<Item = u64>>,
    ) -> Result<CoinSystem> {
        let turn = |(index, set)| {
            let mut coins = Vec::from_iter(set);
            <[u64]>::sort_unstable(&mut coins);
            coins.reverse();
            let fault = match coins.array_windows().find(|[a, b]| a == b) {
                Some([coin, _]) => format!("has coin {coin} twice"),
                None if coins.is_empty() => "is empty, but a move must turn a coin".into(),
                None => return super::check_coins(&coins).map(|()| coins),
            };
            Err(Error::Undefined(format!("the set at index {index} {fault}")))
        };
        let turns = sets.into_iter().enumerate().map(turn).collect::<Result<_>>()?;
        Ok(CoinSystem([Line::family(turns)].into()))
    }

    /// Returns the system whose moves turn any set of at most `coins` coins, which is 1 or more.
    pub fn at_most(coins: u64) -> Result<CoinSystem> {
        if coins == 0 {
            return Err(Error::Undefined("a move must turn at least 1 coin".into()));
        }
        Ok(CoinSystem([Line::AtMost(coins)].into()))
    }

    /// Returns the system whose coins are pairs of coins, and whose moves turn every pair from a
    /// set of this system and a set of the other. It may have up to 8 dimensions.
    pub fn product(&self, other: &CoinSystem) -> Result<CoinSystem> {
        if self.dimensions() + other.dimensions() > MAX_FACTORS {
            let message =
                format!("a product of coin systems may have at most {MAX_FACTORS} factors");
            return Err(Error::SizeLimit(message));
        }
        Ok(CoinSystem(self.0.iter().chain(&*other.0).cloned().collect()))
    }

    /// Yields a coin's *stratum*: the other coins, in order, of each set whose highest coin it is. A
    /// product has none.
    pub fn stratum(&self, coin: u64) -> Option<impl Iterator<Item = Vec<u64>>> {
        let [line] = &*self.0 else { return None };
        Some(line.turns(coin).map(|turn| turn[1..].iter().rev().copied().collect()))
    }

    /// Returns how many coordinates a coin has: 1, or more in a product.
    pub fn dimensions(&self) -> usize {
        self.0.len()
    }
}

impl FromStr for CoinSystem {
    type Err = Error;

    /// Case, spaces and underscores do not count.
    fn from_str(text: &str) -> Result<CoinSystem> {
        if text.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
            let code: Code = text.parse()?;
            let line = code.as_at_most().map_or_else(|| Line::Coded(code.into()), Line::AtMost);
            return Ok(CoinSystem([line].into()));
        }
        let letters = |name: &str| name.replace(['_', ' '], "").to_lowercase();
        let (_, line) = NAMED
            .into_iter()
            .find(|(name, _)| letters(name) == letters(text))
            .ok_or_else(|| {
                let names = NAMED.map(|(name, _)| name).join(", ");
                Error::syntax(
                    0,
                    format!(
                        "no coin system has this name; there are {names}, and codes such as 1-3"
                    ),
                )
            })?;
        Ok(CoinSystem([line].into()))
    }
}

/// Writes the expression that makes the system.
impl fmt::Display for CoinSystem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |line: &Line| match (line, NAMED.iter().find(|(_, named)| named == line)) {
            (_, Some((name, _))) => format!("coin_system(\"{name}\")"),
            (Line::Family(strata), _) => {
                let turns = strata.values().flat_map(|(_, turns)| turns);
                format!("coin_system({})", listed(turns.map(|turn| listed(turn.iter().rev()))))
            }
            (Line::AtMost(coins), _) => format!("turn_at_most({coins})"),
            (Line::Coded(code), _) => format!("coin_system(\"{code}\")"),
            _ => unreachable!("every other system has a name"),
        };
        match &*self.0 {
            [line] => f.write_str(&text(line)),
            lines => write!(f, "tartan({})", Vec::from_iter(lines.iter().map(text)).join(", ")),
        }
    }
}
