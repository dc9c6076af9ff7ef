//! The nim product.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::error::Work;

/// Returns the nim product of `a` and `b`, calling `tick` now and then.
///
/// Both are split at a Fermat 2-power `F`, for which `F ⊗ x = F·x` when `x < F`, and
/// `F ⊗ F = F + F/2` (Conway, *On Numbers and Games*, chapter 6).
pub(crate) fn nim_product(a: &UBig, b: &UBig, tick: &mut impl FnMut() -> Work<()>) -> Work<UBig> {
    if a.bit_len().min(b.bit_len()) <= 1 {
        return Ok(a * b);
    }
    tick()?;
    let half = a.bit_len().max(b.bit_len()).next_power_of_two() / 2;
    let ((a_low, a_high), (b_low, b_high)) =
        (a.clone().split_bits(half), b.clone().split_bits(half));
    let low = nim_product(&a_low, &b_low, tick)?;
    let high = nim_product(&a_high, &b_high, tick)?;
    let crossed = nim_product(&(a_low ^ a_high), &(b_low ^ b_high), tick)?;
    let carried = nim_product(&high, &(UBig::ONE << (half - 1)), tick)?;
    Ok(((crossed ^ &low) << half) ^ low ^ carried)
}
