//! The values of coins at infinite ordinals, in the systems whose law is known.

use super::CoinSystem;
use super::line::Line;
use crate::transfinite::{Ordinal, Surreal};
use crate::{Engine, Error, Result};

/// Returns whether an ordinal has an odd count of binary ones, in all its coefficients together.
fn is_odious(ordinal: &Surreal) -> Result<bool> {
    ordinal.terms().try_fold(false, |is_odd, term| {
        let count = term?.leading_term().and_then(|(_, count)| count.to_rational()?.to_le_bytes());
        Ok(count
            .unwrap_or_default()
            .iter()
            .fold(is_odd, |is_odd, byte| is_odd ^ (byte.count_ones() % 2 == 1)))
    })
}

impl Line {
    /// Each law holds by the same induction as for finite coins. No finite run of neighbours passes
    /// a limit, so in Ruler each limit starts a row of its own.
    fn ordinal_law(&self, coin: &Ordinal) -> Result<Ordinal> {
        let [one, two] = [1, 2].map(Ordinal::from);
        let is_finite = coin.as_surreal().is_real();
        let error = || Error::SizeLimit("a coin's finite part must be below 2^63".into());
        let degree = coin.degree().to_u64().filter(|&n| n <= super::MAX_COIN).ok_or_else(error)?;
        match (self, self.law(degree)) {
            (Line::Twins, _) => Ok(coin.clone()),
            (Line::AtMost(2), _) => one.add(coin),
            (Line::AtMost(3), _) => {
                two.mul(coin)?.add(&u64::from(!is_odious(coin.as_surreal())?).into())
            }
            (Line::Family(_), _) if !is_finite => Ok(Ordinal::ZERO),
            (_, Some(value)) => Ok(value.into()),
            (_, None) => Err(Error::Undefined(
                "no law is known for this system, so its coins can't be at infinite ordinals"
                    .into(),
            )),
        }
    }
}

impl CoinSystem {
    /// Returns the Grundy value of a lone head, given by one ordinal for each dimension.
    pub fn ordinal_value(&self, engine: &Engine, head: &[Ordinal]) -> Result<Ordinal> {
        if head.len() != self.dimensions() {
            let (given, wanted) = (head.len(), self.dimensions());
            let message = format!("a head has {given} coordinates, where this system has {wanted}");
            return Err(Error::Undefined(message));
        }
        let mut factors = self.0.iter().zip(head).map(|(line, coin)| line.ordinal_law(coin));
        factors.try_fold(1.into(), |product, factor| engine.ordinal_nim_mul(&product, &factor?))
    }

    /// Returns the coins whose values have this nim sum, if a move turns any coin with just such a set
    /// below it, and there is only one.
    pub fn coins_with_value(&self, value: &Ordinal) -> Option<Vec<Ordinal>> {
        match (&*self.0, value.as_surreal().to_rational()) {
            ([Line::AtMost(2)], Some(finite)) => {
                Some(finite.to_u64()?.checked_sub(1).map(Ordinal::from).into_iter().collect())
            }
            ([Line::Twins | Line::AtMost(2)], _) => Some(vec![value.clone()]),
            _ => None,
        }
    }
}
