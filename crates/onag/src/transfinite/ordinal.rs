//! Ordinals below epsilon-0, in Cantor normal form.

use std::borrow::Cow;
use std::fmt;

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::Surreal;
use super::normal_form::{self, Term};
use super::real::Real;
use super::surreal::afford;
use crate::{Rational, Result};

/// An ordinal below epsilon-0: a surreal number whose normal form has whole coefficients above 0,
/// and ordinals for exponents.
///
/// Its methods are Cantor's operations, which don't commute. The *natural* sum and product are
/// those of the [surreal number](Self::as_surreal).
///
/// ```
/// use onag::transfinite::Ordinal;
///
/// let (one, omega) = (Ordinal::from(1), Ordinal::omega());
/// assert_eq!(one.add(&omega)?, omega);
/// assert_eq!(omega.add(&one)?.mul(&2.into())?.to_string(), "omega*2+1");
/// # Ok::<(), onag::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ordinal(Surreal);

impl Surreal {
    /// Returns the number as an ordinal, if it is one.
    pub fn to_ordinal(&self) -> Option<Ordinal> {
        let is_ordinal = |term: &Term| {
            term.coefficient.as_integer().is_some_and(|count| *count > IBig::ZERO)
                && (term.exponent.is_zero() || term.exponent.to_ordinal().is_some())
        };
        self.finite_terms()?.iter().all(is_ordinal).then(|| Ordinal(self.clone()))
    }
}

impl Ordinal {
    /// The ordinal 0.
    pub const ZERO: Ordinal = Ordinal(Surreal::ZERO);
    pub(crate) const ONE: Ordinal = Ordinal(Surreal::ONE);

    /// Returns `omega`, the first infinite ordinal.
    pub fn omega() -> Ordinal {
        Ordinal(Surreal::omega())
    }

    /// Returns the ordinal as a surreal number.
    pub fn as_surreal(&self) -> &Surreal {
        &self.0
    }

    pub(crate) fn finite(count: UBig) -> Ordinal {
        Ordinal(Surreal::of_real(IBig::from(count).into()))
    }

    /// Returns the sum of `omega^e * c` over pairs `(e, c)` whose exponents fall. A `c` may be 0.
    pub(crate) fn of_terms(terms: impl IntoIterator<Item = (Ordinal, UBig)>) -> Ordinal {
        let terms = terms.into_iter().filter(|(_, count)| !count.is_zero());
        let term = |(exponent, count): (Ordinal, UBig)| Term {
            exponent: exponent.0,
            coefficient: IBig::from(count).into(),
        };
        Ordinal(Surreal::of_terms(terms.map(term).collect()))
    }

    /// Returns each exponent and coefficient, from the leading one on.
    pub(crate) fn terms(&self) -> Vec<(Ordinal, UBig)> {
        let pair = |term: &Term| {
            (Ordinal(term.exponent.clone()), term.coefficient.floor(0).unsigned_abs())
        };
        self.0.top().iter().map(pair).collect()
    }

    /// Refuses an ordinal that is past the limits on a surreal number.
    pub(crate) fn checked(self) -> Result<Ordinal> {
        self.0.checked().map(Ordinal)
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    pub(crate) fn as_finite(&self) -> Option<UBig> {
        self.0.as_real()?.as_integer().map(UnsignedAbs::unsigned_abs)
    }

    /// Returns the limit ordinal, or 0, and the finite one that add up to this.
    pub(crate) fn split(&self) -> (Ordinal, UBig) {
        let mut terms = self.terms();
        let finite = terms.pop_if(|(exponent, _)| exponent.is_zero());
        (Ordinal::of_terms(terms), finite.map(|(_, count)| count).unwrap_or_default())
    }

    /// Returns the finite `k` for which this is a limit ordinal, or 0, plus `k`. The ordinal is odd
    /// or even as this *degree* is.
    pub fn degree(&self) -> Rational {
        Rational::dyadic(self.split().1.into(), 0)
    }

    /// Returns whether the [degree](Self::degree) is even, as that of a limit is.
    pub fn is_even(&self) -> bool {
        !self.split().1.bit(0)
    }

    pub(crate) fn omega_power(&self) -> Ordinal {
        Ordinal(Surreal::of_term(self.0.clone(), Real::ONE))
    }

    /// Returns the leading exponent, or 0 for 0.
    pub(crate) fn logarithm(&self) -> Ordinal {
        self.0.top().first().map_or(Ordinal::ZERO, |term| Ordinal(term.exponent.clone()))
    }

    pub(crate) fn plus(&self, other: &Ordinal) -> Ordinal {
        let (own, others): (_, Cow<'_, [Term]>) = (self.0.top(), other.0.top());
        let kept = own.partition_point(|term| {
            others.first().is_none_or(|first| term.exponent >= first.exponent)
        });
        Ordinal(Surreal::of_terms(normal_form::sum(&own[..kept], &others)))
    }

    /// Returns the ordinal that, added to `start`, gives this; or 0 if `start` is larger.
    pub(crate) fn after(&self, start: &Ordinal) -> Ordinal {
        let (mut terms, start) = (self.terms(), start.terms());
        let same = terms.iter().zip(&start).take_while(|(a, b)| a == b).count();
        match (terms.get_mut(same), start.get(same)) {
            (Some(own), Some(other)) if *own < *other => return Ordinal::ZERO,
            (Some(own), Some(other)) if own.0 == other.0 => own.1 -= &other.1,
            _ => {}
        }
        Ordinal::of_terms(terms.drain(same..))
    }

    pub(crate) fn times(&self, other: &Ordinal) -> Ordinal {
        let own = self.terms();
        let Some(((top, first), rest)) = own.split_first() else { return Ordinal::ZERO };
        Ordinal::of_terms(other.terms().into_iter().flat_map(|(exponent, count)| {
            match exponent.is_zero() {
                true => [&[(top.clone(), first * count)], rest].concat(),
                false => vec![(top.plus(&exponent), count)],
            }
        }))
    }

    /// Returns the `q` and the least `r` for which this is `omega^exponent * q + r`.
    pub(crate) fn divided(&self, exponent: &Ordinal) -> (Ordinal, Ordinal) {
        let (high, low): (Vec<_>, Vec<_>) =
            self.terms().into_iter().partition(|(own, _)| own >= exponent);
        let high = high.into_iter().map(|(own, count)| (own.after(exponent), count));
        (Ordinal::of_terms(high), Ordinal::of_terms(low))
    }

    /// Returns term `n` of the usual sequence that rises to a limit ordinal. For a successor,
    /// every term is the ordinal before it.
    pub(crate) fn approach(&self, n: usize) -> Ordinal {
        let mut terms = self.terms();
        let Some((exponent, count)) = terms.pop() else { return Ordinal::ZERO };
        terms.push((exponent.clone(), count - 1u8));
        if !exponent.is_zero() {
            let copies = if exponent.split().1.is_zero() { 1 } else { n };
            terms.push((exponent.approach(n), copies.into()));
        }
        Ordinal::of_terms(terms)
    }

    fn afford_with(&self, other: &Ordinal) -> Result<()> {
        normal_form::afford_terms(self.0.top().len() + other.0.top().len())
    }

    /// Returns Cantor's sum: this ordinal, and then `other`.
    pub fn add(&self, other: &Ordinal) -> Result<Ordinal> {
        self.afford_with(other)?;
        self.plus(other).checked()
    }

    /// Returns Cantor's product: `other` copies of this ordinal in a row.
    pub fn mul(&self, other: &Ordinal) -> Result<Ordinal> {
        afford(self.logarithm().0.words().saturating_mul(other.0.top().len()))?;
        self.afford_with(other)?;
        self.times(other).checked()
    }

    /// Returns Cantor's power, in which `2^omega` is `omega`.
    pub fn pow(&self, exponent: &Ordinal) -> Result<Ordinal> {
        if *self <= Ordinal::ONE {
            return Ok(if exponent.is_zero() { Ordinal::ONE } else { self.clone() });
        }
        let (limit, count) = exponent.split();
        let logarithm = match self.as_finite() {
            Some(_) => limit.divided(&Ordinal::ONE).0,
            None => self.logarithm().mul(&limit)?,
        };
        afford(count.bit_len().saturating_pow(2))?;
        let finite_power = (0..count.bit_len()).rev().try_fold(Ordinal::ONE, |power, bit| {
            let square = power.mul(&power)?;
            if count.bit(bit) { square.mul(self) } else { Ok(square) }
        })?;
        logarithm.omega_power().mul(&finite_power)
    }

    /// Returns the nim sum, which acts on the coefficients of like powers of `omega`.
    pub fn nim_add(&self, other: &Ordinal) -> Result<Ordinal> {
        self.afford_with(other)?;
        let mut counts = std::collections::BTreeMap::<_, UBig>::new();
        for (exponent, count) in self.terms().into_iter().chain(other.terms()) {
            *counts.entry(exponent).or_default() ^= count;
        }
        Ordinal::of_terms(counts.into_iter().rev()).checked()
    }
}

impl From<u64> for Ordinal {
    fn from(count: u64) -> Ordinal {
        Ordinal(count.into())
    }
}

impl fmt::Display for Ordinal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Ordinal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
