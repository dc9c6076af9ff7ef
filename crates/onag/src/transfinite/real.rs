//! The real numbers that square roots reach from the rationals.

use std::cmp::Ordering;
use std::sync::Arc;

use dashu_int::ops::{BitTest, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::radicals::{Radicals, Root};
use crate::{Error, Result};

/// The most different roots in a divisor, or in a number with a root inside a root. The work of
/// dividing, or of telling if a sum cancels, can double with each.
const MAX_ROOTS: usize = 10;
/// The most different roots in a number whose own root is denested, if it can be.
const MAX_DENESTED: usize = 6;
/// An integer's primes are found up to this one. What is left may hide a square, which changes
/// how a root prints and nothing else.
const TRIAL_DIVISORS: u32 = 1 << 16;

#[derive(Clone)]
pub(super) enum Real {
    Rational(RBig),
    /// Never a rational in disguise. It may have other spellings.
    Irrational(Arc<Radicals>),
}

impl From<Radicals> for Real {
    fn from(sum: Radicals) -> Real {
        if sum.0.keys().all(Vec::is_empty) {
            return Real::Rational(sum.0.into_values().next().unwrap_or_default());
        } else if !sum.is_independent() {
            let (content, integral) = sum.content();
            if let Some(integer) = integral.as_integer() {
                return Real::Rational(content * integer);
            }
        }
        Real::Irrational(Arc::new(sum))
    }
}

impl From<IBig> for Real {
    fn from(integer: IBig) -> Real {
        Real::Rational(integer.into())
    }
}

fn too_many_roots() -> Error {
    Error::SizeLimit(format!(
        "a divisor, or a number with a root inside a root, may have at most {MAX_ROOTS} different \
         square roots"
    ))
}

impl Real {
    pub(super) const ZERO: Real = Real::Rational(RBig::ZERO);
    pub(super) const ONE: Real = Real::Rational(RBig::ONE);

    pub(super) fn radicals(&self) -> Radicals {
        match self {
            Real::Rational(number) => number.clone().into(),
            Real::Irrational(sum) => Radicals::clone(sum),
        }
    }

    pub(super) fn as_rational(&self) -> Option<&RBig> {
        if let Real::Rational(number) = self { Some(number) } else { None }
    }

    pub(super) fn as_integer(&self) -> Option<&IBig> {
        self.as_rational().filter(|number| number.denominator().is_one()).map(RBig::numerator)
    }

    /// Returns `k` if this is an odd number over `2^k`, or 0 for an integer.
    pub(super) fn halvings(&self) -> Option<usize> {
        let denominator = self.as_rational()?.denominator();
        denominator.trailing_zeros().filter(|zeros| zeros + 1 == denominator.bit_len())
    }

    pub(super) fn is_zero(&self) -> bool {
        self.as_rational().is_some_and(RBig::is_zero)
    }

    pub(super) fn plus(&self, other: &Real) -> Real {
        match (self, other) {
            (Real::Rational(x), Real::Rational(y)) => Real::Rational(x + y),
            _ => self.radicals().plus(other.radicals()).into(),
        }
    }

    pub(super) fn times(&self, other: &Real) -> Real {
        match (self, other) {
            (Real::Rational(x), Real::Rational(y)) => Real::Rational(x * y),
            _ => self.radicals().times(&other.radicals()).into(),
        }
    }

    /// Does that, unless the time runs out.
    pub(super) fn watched_times(&self, other: &Real) -> Result<Real> {
        if let (Real::Irrational(a), Real::Irrational(b)) = (self, other) {
            return Ok(a.watched_times(b)?.into());
        }
        let product = self.times(other);
        crate::base::spend(product.size().1)?;
        Ok(product)
    }

    pub(super) fn negative(&self) -> Real {
        self.times(&Real::Rational(RBig::NEG_ONE))
    }

    pub(super) fn abs(&self) -> Real {
        if self.sign().is_lt() { self.negative() } else { self.clone() }
    }

    /// Returns the floor of `2^bits` times this.
    pub(super) fn floor(&self, bits: usize) -> IBig {
        let sum = match self {
            Real::Rational(number) => return (number * (IBig::ONE << bits)).floor(),
            Real::Irrational(sum) => sum,
        };
        let ((content, integral), mut extra) = (sum.content(), 64);
        // An irrational is no multiple of a power of 2, so its bounds come to agree.
        loop {
            let [low, high] =
                integral.bounds(bits + extra, false).map(|end| (&content * end).floor() >> extra);
            if low == high {
                return low;
            }
            extra *= 2;
        }
    }

    pub(super) fn sign(&self) -> Ordering {
        match self {
            Real::Rational(number) => number.numerator().cmp(&IBig::ZERO),
            _ => self.floor(0).cmp(&IBig::ZERO).then(Ordering::Greater),
        }
    }

    pub(super) fn compare(&self, other: &Real) -> Ordering {
        match (self, other) {
            (Real::Rational(x), Real::Rational(y)) => x.cmp(y),
            _ => self.plus(&other.negative()).sign(),
        }
    }

    /// Returns how many terms and how many words the number has.
    pub(super) fn size(&self) -> (usize, usize) {
        let words = |x: &RBig| 1 + (x.numerator().bit_len() + x.denominator().bit_len()) / 64;
        match self {
            Real::Rational(number) => (1, words(number)),
            Real::Irrational(sum) => {
                let sums = sum.roots().into_iter().map(Root::radicand).chain([&**sum]);
                let terms = sums.flat_map(|sum| &sum.0);
                (sum.0.len(), terms.map(|(roots, x)| 8 + roots.len() + words(x)).sum())
            }
        }
    }

    pub(super) fn check_roots(&self) -> Result<()> {
        let Real::Irrational(sum) = self else { return Ok(()) };
        let fits = sum.roots().len() <= MAX_ROOTS || sum.is_independent();
        fits.then_some(()).ok_or_else(too_many_roots)
    }

    /// Returns `a` and `b t`, where `t` is the last root, and the norm `a^2 - (b t)^2`, which is free
    /// of it.
    fn conjugate_parts(sum: &Radicals) -> [Real; 3] {
        let (a, b, root) = sum.split().expect("an irrational has a root");
        let rest = b.times(&Radicals::term(vec![root.clone()], RBig::ONE));
        let norm = a.times(&a).plus(rest.times(&rest).times(&RBig::NEG_ONE.into()));
        [a.into(), rest.into(), norm.into()]
    }

    pub(super) fn inverse(&self) -> Result<Real> {
        match self {
            _ if self.is_zero() => Err(Error::Undefined("division by zero".into())),
            Real::Rational(number) => Ok(Real::Rational(RBig::ONE / number)),
            Real::Irrational(sum) if sum.0.len() > 1 && sum.roots().len() > MAX_ROOTS => {
                Err(too_many_roots())
            }
            Real::Irrational(sum) => match Real::conjugate_parts(sum) {
                // The last root is no new number, and the two parts are equal.
                [a, _, norm] if norm.is_zero() => a.plus(&a).inverse(),
                [a, rest, norm] => a.plus(&rest.negative()).watched_times(&norm.inverse()?),
            },
        }
    }

    /// Returns the root of a positive number.
    pub(super) fn sqrt(&self) -> Real {
        let (content, integral) = self.radicals().content();
        let rest = Real::from(integral.clone()).denested_sqrt();
        let rest =
            rest.unwrap_or_else(|| Radicals::term(vec![Root::of(integral)], RBig::ONE).into());
        rational_sqrt(&content).times(&rest)
    }

    /// If the norm of `a + bt` is a square `n^2` and so is `u^2 = (a + n) / 2`, its root is
    /// `u + bt / 2u`.
    fn denested_sqrt(&self) -> Option<Real> {
        let sum = match self {
            _ if self.sign().is_le() => return None,
            Real::Rational(number) => return Some(rational_sqrt(number)),
            Real::Irrational(sum) => sum,
        };
        let mut below = Some(sum.roots()).filter(|roots| roots.len() <= MAX_DENESTED)?;
        below.pop_last();
        let [a, rest, norm] = Real::conjugate_parts(sum);
        let n = norm.denested_sqrt().filter(|n| n.radicals().roots().is_subset(&below))?;
        let half = Real::Rational(RBig::ONE / RBig::from(2));
        let u = a.plus(&n).times(&half).denested_sqrt()?;
        Some(u.plus(&rest.times(&half).times(&u.inverse().ok()?)).abs())
    }
}

fn rational_sqrt(number: &RBig) -> Real {
    let mut rest = number.numerator().unsigned_abs() * number.denominator();
    let (mut outside, mut roots, mut divisor) = (UBig::ONE, Vec::new(), 2u32);
    let is_square = |n: &UBig| n.sqrt().sqr() == *n;
    while divisor < TRIAL_DIVISORS && UBig::from(divisor * divisor) <= rest {
        if &rest % divisor == 0 {
            let prime = UBig::from(divisor);
            let count = rest.remove(&prime).unwrap_or(0);
            outside *= prime.pow(count / 2);
            roots.extend((count % 2 == 1).then(|| Root::of_prime(prime)));
        }
        divisor += 1 + divisor % 2;
    }
    match rest {
        _ if is_square(&rest) => outside *= rest.sqrt(),
        _ if rest < UBig::from(TRIAL_DIVISORS).sqr() => roots.push(Root::of_prime(rest)),
        _ => roots.push(Root::of(RBig::from(rest).into())),
    }
    Radicals::term(roots, RBig::from_parts(outside.into(), number.denominator().clone())).into()
}
