//! Games in which a heap may split in three.
//!
//! The values of the splits of each total in two are kept as a set of bits. A split in three is a
//! heap beside one of those, so its values take a word for each 64, and not a step for each split.

use super::bits::{insert, least_absent, swapped, unite};
use super::{Meter, Takes, Values};
use crate::base::Work;

type Set = Box<[u64]>;

#[derive(Default)]
pub(in super::super) struct Triples {
    /// For each total, the values of its splits in two.
    pairs: Vec<Set>,
    /// For each total that a move can still leave, the values of its splits in three.
    triples: Vec<Set>,
    /// The length of a set that holds any nim-sum of values so far: a power of 2.
    words: usize,
}

impl Triples {
    pub(super) fn steps(&self) -> u64 {
        self.pairs.len() as u64 * (4 + self.words as u64 / 2)
    }

    pub(super) fn bytes(&self, heaps: usize) -> usize {
        heaps.saturating_mul(4 * size_of::<Set>() + 2 * self.words * size_of::<u64>())
    }

    pub(super) fn next(
        &mut self,
        takes: &Takes,
        values: &Values,
        meter: &mut Meter<'_>,
    ) -> Work<usize> {
        let heap = values.len();
        for total in self.pairs.len()..=heap {
            meter.tick(total)?;
            let newest = total.checked_sub(1).map_or(0, |heap| values.at(heap));
            self.words = self.words.max((newest / 64 + 1).next_power_of_two());
            meter.budget.afford(64 * self.words * size_of::<u64>())?;
            let mut set = vec![0; self.words];
            (1..=total / 2).for_each(|a| insert(&mut set, values.at(a) ^ values.at(total - a)));
            self.pairs.push(set.into());
            self.triples.push(Set::default());
        }
        if let Some(past) = heap.checked_sub(takes.longest() + 1) {
            self.triples[past] = Set::default();
        }
        let mut seen = vec![0; self.words + 1];
        seen[0] = takes.clears(heap).into();
        takes.rests(heap, 1).for_each(|rest| insert(&mut seen, values.at(rest)));
        takes.rests(heap, 2).for_each(|rest| unite(&mut seen, &self.pairs[rest]));
        for rest in takes.rests(heap, 3) {
            if self.triples[rest].is_empty() {
                meter.tick(rest)?;
                self.triples[rest] = self.splits_in_three(values, rest);
            }
            unite(&mut seen, &self.triples[rest]);
        }
        Ok(least_absent(&seen))
    }

    /// Nim-adding a value to a set moves its words by the high bits and, at more cost, the bits
    /// of each word by the low six. So sets are first gathered by those six.
    fn splits_in_three(&self, values: &Values, total: usize) -> Set {
        let mut gathered = vec![0; 64 * self.words];
        for smallest in 1..=total / 3 {
            let (value, pairs) = (values.at(smallest), &self.pairs[total - smallest]);
            let set = &mut gathered[value % 64 * self.words..][..self.words];
            for (index, word) in pairs.iter().enumerate() {
                set[index ^ (value / 64)] |= word;
            }
        }
        // Each round folds the upper half of the sets onto the lower, adding one bit to it.
        for shift in [32, 16, 8, 4, 2, 1] {
            let (low, high) = gathered.split_at_mut(shift * self.words);
            for (low, high) in low.iter_mut().zip(high) {
                *low |= swapped(*high, shift);
            }
        }
        gathered[..self.words].into()
    }
}
