//! A real number's approximations in some base, as a sequence of options.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, Gcd};

use super::Surreal;
use crate::Result;

/// The terms `weight * ratio^n * floor(real * base^n)`, for an integer base of 2 or more.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Rounding {
    pub(super) real: Surreal,
    pub(super) base: UBig,
    pub(super) weight: Surreal,
    pub(super) ratio: Surreal,
}

impl Rounding {
    pub(super) fn base(&self) -> Surreal {
        Surreal::of_real(dashu_int::IBig::from(self.base.clone()).into())
    }

    /// Returns whether the real's expansion in the base ends, so that late terms lose nothing.
    pub(super) fn ends(&self) -> bool {
        let Some(real) = self.real.as_real().and_then(|real| real.as_rational()) else {
            return false;
        };
        let mut rest = real.denominator().clone();
        loop {
            let common = (&rest).gcd(&self.base);
            if common.bit_len() == 1 {
                return rest.is_one();
            }
            rest.remove(&common);
        }
    }

    /// Returns `floor(real * power)`, for a power of the base.
    pub(super) fn digits(&self, power: &Surreal) -> Result<Surreal> {
        self.real.mul(power)?.floor()
    }
}
