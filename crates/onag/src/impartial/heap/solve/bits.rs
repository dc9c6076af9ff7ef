//! Sets of Grundy values, as a bit for each.

pub(super) fn insert(set: &mut [u64], value: usize) {
    set[value / 64] |= 1 << (value % 64);
}

pub(super) fn unite(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

/// Returns a word's set with `shift`, a power of 2 below 64, nim-added to each member.
#[inline]
pub(super) fn swapped(word: u64, shift: usize) -> u64 {
    let lower = u64::MAX / ((1 << shift) + 1);
    (word & lower) << shift | word >> shift & lower
}

/// Inserts the nim-sum of `value` with each member of `other`.
pub(super) fn fold_in(set: &mut [u64], other: &[u64], value: usize) {
    for (index, &word) in other.iter().enumerate().filter(|(_, word)| **word != 0) {
        let shifts = [32, 16, 8, 4, 2, 1].into_iter().filter(|shift| value & shift != 0);
        set[index ^ (value / 64)] |= shifts.fold(word, swapped);
    }
}

/// Returns the mex of a set whose last word is not full.
pub(super) fn least_absent(set: &[u64]) -> usize {
    let full = set.iter().take_while(|&&word| word == u64::MAX).count();
    64 * full + set[full].trailing_ones() as usize
}
