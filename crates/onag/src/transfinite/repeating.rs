//! Sign expansions that end by repeating, as those of the rationals do.

use dashu_int::UBig;

use super::normal_form::Term;
use super::real::Real;
use super::signs::merged;
use super::{Ordinal, Run, Surreal};
use crate::{Error, Result};

/// The most binary digits in a period that is looked for.
const MAX_PERIOD: usize = 10_000;

/// Returns how often the digit changes in one period of a fraction with this odd denominator.
fn runs_in_period(numerator: &UBig, odd: &UBig) -> Option<usize> {
    let first = numerator % odd;
    let (mut rest, mut runs) = (first.clone(), 0);
    for _ in 0..MAX_PERIOD {
        let digit = (&rest << 1) >= *odd;
        rest = (rest << 1) % odd;
        runs += usize::from(digit != ((&rest << 1) >= *odd));
        if rest == first {
            return Some(runs);
        }
    }
    None
}

impl Surreal {
    /// Returns the first runs and those that then repeat, if that is the whole sign expansion: the
    /// last coefficient is a rational, and is the only one that is not dyadic.
    pub(super) fn repeating_signs(&self) -> Result<Option<[Vec<Run>; 2]>> {
        let Some(mut terms) = self.finite_terms().map(Vec::from) else { return Ok(None) };
        let Some(Term { exponent, coefficient }) = terms.pop() else { return Ok(None) };
        let fraction = coefficient.as_rational().filter(|_| coefficient.halvings().is_none());
        terms.push(Term { exponent, coefficient: Real::ONE });
        let head = Surreal::of_terms(terms);
        let Some(fraction) = fraction.filter(|_| head.has_finite_runs()) else { return Ok(None) };
        let halvings = fraction.denominator().trailing_zeros().unwrap_or(0);
        let numerator = dashu_int::ops::UnsignedAbs::unsigned_abs(fraction.numerator());
        let period = runs_in_period(&numerator, &(fraction.denominator() >> halvings));
        let Some(period) = period.filter(|_| halvings <= MAX_PERIOD) else { return Ok(None) };
        let mut start = head.signs()?.count() + halvings + 4;
        let mut runs = Vec::from_iter(self.signs()?.take(start + period));
        while start > 0 && runs[start - 1] == runs[start - 1 + period] {
            start -= 1;
        }
        runs.truncate(start + period);
        let block = runs.split_off(start);
        Ok(Some([runs, block]))
    }

    /// Returns the number whose signs are `start`, and then `block` again and again.
    ///
    /// Each further copy of the block adds a term of one geometric series.
    pub(super) fn from_repeating_signs(start: &[Run], block: &[Run]) -> Result<Surreal> {
        let signs = |copies: usize| {
            start.iter().chain(block.iter().cycle().take(copies * block.len())).cloned()
        };
        if let [(sign, length)] = &Vec::from_iter(merged(block.iter().cloned()))[..] {
            return Surreal::from_signs(signs(0).chain([(*sign, length.mul(&Ordinal::omega())?)]));
        }
        let [a, b, c] = [2, 3, 4].map(|copies| Surreal::from_signs(signs(copies)));
        let (a, b, c) = (a?, b?, c?);
        let step = b.sub(&a)?;
        if !step.is_zero()
            && let ratio = c.sub(&b)?.div(&step)?
            && ratio.is_real()
            && ratio < Surreal::ONE
        {
            let (limit, runs) =
                (a.add(&step.div(&Surreal::ONE.sub(&ratio)?)?)?, Vec::from_iter(merged(signs(6))));
            if limit.signs()?.zip(&runs[..runs.len() - 1]).all(|(own, run)| own == *run) {
                return Ok(limit);
            }
        }
        let message =
            "signs that repeat are read only where they are the digits of one coefficient";
        Err(Error::Undefined(message.into()))
    }
}
