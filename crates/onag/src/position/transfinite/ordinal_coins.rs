//! Coin turning with heads at infinite ordinals.

use std::sync::Arc;

use super::Transfinite;
use super::ordinal_nim::as_word;
use crate::base::{Sort, listed};
use crate::position::{Kind, Listing};
use crate::transfinite::Ordinal;
use crate::{CoinSystem, CoinTurning, Engine, Error, Position, Result};

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct OrdinalCoins {
    system: CoinSystem,
    /// In order. One at least has an infinite coordinate.
    heads: Vec<Vec<Ordinal>>,
}

fn name(coin: &[Ordinal]) -> String {
    if let [number] = coin { number.to_string() } else { listed(coin) }
}

impl Engine {
    /// Returns a coin-turning position with heads at any ordinals, each given by one for every
    /// dimension of the system. If all are finite, this is a [`CoinTurning`]. If not, the system must
    /// have a [law](CoinSystem::ordinal_value).
    pub fn ordinal_coins(
        &self,
        system: &CoinSystem,
        mut heads: Vec<Vec<Ordinal>>,
    ) -> Result<Position> {
        let words = heads.iter().map(|head| head.iter().map(as_word).collect::<Option<Vec<_>>>());
        if let Some(finite) = words.collect::<Option<Vec<_>>>() {
            return Ok(CoinTurning::new(system, finite)?.into());
        }
        heads.sort_all();
        if let Some([head, _]) = heads.array_windows().find(|[a, b]| a == b) {
            return Err(Error::Undefined(format!("{} is listed twice", name(head))));
        }
        let coins = OrdinalCoins { system: system.clone(), heads };
        coins.grundy(self)?;
        Ok(Position::single(Kind::Transfinite(Transfinite::Coins(Arc::new(coins)))))
    }
}

impl OrdinalCoins {
    pub(super) fn text(&self) -> String {
        format!("coins({}, {})", self.system, listed(self.heads.iter().map(|head| name(head))))
    }

    pub(super) fn grundy(&self, engine: &Engine) -> Result<Ordinal> {
        let mut values = self.heads.iter().map(|head| self.system.ordinal_value(engine, head));
        values.try_fold(Ordinal::ZERO, |sum, value| sum.nim_add(&value?))
    }

    /// Returns the moves that change the Grundy value so, where each head has one at most.
    pub(super) fn moves_by(
        &self,
        engine: &Engine,
        change: &Ordinal,
    ) -> Result<Listing<(String, Position)>> {
        let mut options = Listing::new();
        for head in &self.heads {
            let value = self.system.ordinal_value(engine, head)?;
            let rest = value.nim_add(change)?;
            let Some(mut turned) = self.system.coins_with_value(&rest) else {
                return Ok(Listing { whole: false, ..options });
            };
            if rest < value {
                turned.push(head[0].clone());
                let mut heads = self.heads.clone();
                for coin in &turned {
                    match heads.iter().position(|head| head[0] == *coin) {
                        Some(place) => drop(heads.remove(place)),
                        None => heads.push(vec![coin.clone()]),
                    }
                }
                let names = Vec::from_iter(turned.iter().map(Ordinal::to_string)).join(" ");
                options
                    .items
                    .push((format!("turn {names}"), engine.ordinal_coins(&self.system, heads)?));
            }
        }
        Ok(options)
    }
}
