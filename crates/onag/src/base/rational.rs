//! Rational numbers of any size.

use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};
use std::str::FromStr;

use dashu_int::ops::{BitTest, Gcd, PowerOfTwo, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use crate::{Error, Result};

/// An exact rational number of any size.
///
/// ```
/// use onag::Rational;
///
/// let x: Rational = "0.75".parse()?;
/// assert_eq!((&x * &x - Rational::from(1)).to_string(), "-7/16");
/// # Ok::<(), onag::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rational(pub(crate) RBig);

impl Rational {
    /// The number 0.
    pub const ZERO: Rational = Rational(RBig::ZERO);

    /// Returns whether this is an integer.
    pub fn is_integer(&self) -> bool {
        self.0.denominator().is_one()
    }

    /// Returns whether the denominator is a power of 2, so that this is a short game.
    pub fn is_dyadic(&self) -> bool {
        self.0.denominator().is_power_of_two()
    }

    /// Returns the numerator in lowest terms, which carries the sign.
    pub fn numerator(&self) -> Rational {
        Rational(self.0.numerator().clone().into())
    }

    /// Returns the denominator in lowest terms.
    pub fn denominator(&self) -> Rational {
        Rational(self.0.denominator().clone().into())
    }

    /// Returns the greatest integer that is not above this.
    pub fn floor(&self) -> Rational {
        Rational(self.0.floor().into())
    }

    /// Returns the absolute value.
    pub fn abs(&self) -> Rational {
        if *self < Rational::ZERO { -self } else { self.clone() }
    }

    /// Returns the quotient, or `None` if `divisor` is 0.
    pub fn checked_div(&self, divisor: &Rational) -> Option<Rational> {
        (!divisor.0.is_zero()).then(|| Rational(&self.0 / &divisor.0))
    }

    /// Returns this to the power `exponent`, which takes `exponent` times its [`bits`](Self::bits).
    pub fn pow(&self, exponent: u32) -> Rational {
        Rational(self.0.pow(exponent as _))
    }

    /// Returns the greatest common divisor of the numerators, which is never negative.
    pub fn gcd(&self, other: &Rational) -> Rational {
        match (self.0.numerator(), other.0.numerator()) {
            (a, b) if a.is_zero() && b.is_zero() => Rational::ZERO,
            (a, b) => Rational(a.gcd(b).into()),
        }
    }

    /// Returns the number halved so many times.
    pub fn halved(&self, times: usize) -> Rational {
        if !self.is_dyadic() {
            return self * Rational::dyadic(IBig::ONE, times);
        }
        let (numerator, exponent) = self.dyadic_parts();
        Rational::dyadic(numerator.clone(), exponent + times)
    }

    /// Returns the length in bits of the numerator or the denominator, whichever is longer.
    pub fn bits(&self) -> usize {
        self.0.numerator().bit_len().max(self.0.denominator().bit_len())
    }

    /// Returns the greatest integer whose square is at most the absolute value.
    pub fn isqrt(&self) -> Rational {
        Rational(self.0.trunc().unsigned_abs().sqrt().into())
    }

    /// Returns this as an `i64`, if it is an integer that fits.
    pub fn to_i64(&self) -> Option<i64> {
        self.is_integer().then(|| self.0.numerator().try_into().ok())?
    }

    /// Returns this as a `u64`, if it is an integer that fits.
    pub fn to_u64(&self) -> Option<u64> {
        self.is_integer().then(|| self.0.numerator().try_into().ok())?
    }

    /// Returns the integer with these bytes in two's complement, least first.
    pub fn from_le_bytes(bytes: &[u8]) -> Rational {
        Rational(IBig::from_le_bytes(bytes).into())
    }

    /// Returns an integer's bytes in two's complement, least first.
    pub fn to_le_bytes(&self) -> Option<Vec<u8>> {
        self.is_integer().then(|| self.0.numerator().to_le_bytes().into())
    }

    /// Returns the nearest `f64`, for drawing.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }

    /// Returns `numerator / 2^exponent`.
    pub(crate) fn dyadic(numerator: IBig, exponent: usize) -> Rational {
        // Cancelling by a shift first leaves the library's gcd nothing to do.
        let common = numerator.trailing_zeros().map_or(exponent, |zeros| zeros.min(exponent));
        Rational(RBig::from_parts(numerator >> common, UBig::ONE << (exponent - common)))
    }

    /// Returns the `m` and the least `n` for which this dyadic is `m / 2^n`.
    pub(crate) fn dyadic_parts(&self) -> (&IBig, usize) {
        (self.0.numerator(), self.0.denominator().bit_len() - 1)
    }

    /// Returns the bytes that the digits hold on the heap, roughly.
    pub(crate) fn heap_bytes(&self) -> usize {
        (self.0.numerator().bit_len() + self.0.denominator().bit_len()) / 7
    }
}

impl fmt::Display for Rational {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Rational {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads an integer, a fraction such as `-5/8`, or a decimal such as `0.75`, exactly.
impl FromStr for Rational {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rational> {
        let start = usize::from(text.starts_with('-'));
        let digits =
            |from: usize, to: usize| match text[from..to].find(|c: char| !c.is_ascii_digit()) {
                Some(fault) => Err(Error::syntax(from + fault, "expected a digit")),
                None => UBig::from_str(&text[from..to])
                    .map_err(|_| Error::syntax(from, "expected a digit")),
            };
        let mark = text.find(['/', '.']).unwrap_or(text.len());
        let whole = digits(start, mark)?;
        let (numerator, denominator) = match text.as_bytes().get(mark) {
            None => (whole, UBig::ONE),
            Some(b'/') => (whole, digits(mark + 1, text.len())?),
            Some(_) => {
                let scale = UBig::from(10u8).pow(text.len() - mark - 1);
                (whole * &scale + digits(mark + 1, text.len())?, scale)
            }
        };
        if denominator.is_zero() {
            return Err(Error::syntax(mark + 1, "division by zero"));
        }
        let size = Rational(RBig::from_parts(numerator.into(), denominator));
        Ok(if start == 1 { -size } else { size })
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Rational {
            fn from(integer: $integer) -> Rational {
                Rational(integer.into())
            }
        }
    )*};
}
from_integers!(i32, i64, u32, u64, u128, usize);

impl From<&Rational> for Rational {
    fn from(number: &Rational) -> Rational {
        number.clone()
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        operators!($operator $method: Rational, Rational);
        operators!($operator $method: Rational, &Rational);
        operators!($operator $method: &Rational, Rational);
        operators!($operator $method: &Rational, &Rational);
    )*};
    ($operator:ident $method:ident: $left:ty, $right:ty) => {
        impl $operator<$right> for $left {
            type Output = Rational;

            fn $method(self, other: $right) -> Rational {
                Rational((&self.0).$method(&other.0))
            }
        }
    };
}
operators!(Add add, Sub sub, Mul mul);

impl Neg for Rational {
    type Output = Rational;

    fn neg(self) -> Rational {
        Rational(-self.0)
    }
}

impl Neg for &Rational {
    type Output = Rational;

    fn neg(self) -> Rational {
        Rational(-&self.0)
    }
}
