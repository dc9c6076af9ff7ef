//! Games of any take-and-break code.
//!
//! The values of the partitions of each total are kept as sets of bits, as in a knapsack that is
//! offered each heap when its value is known. So no partition is listed.

use super::super::code::{Break, Code, MAX_HEAP, Sizes};
use super::bits::{fold_in, insert, least_absent, unite};
use super::{Meter, Values};
use crate::{Error, Result};

#[derive(Default)]
pub(in super::super) struct Partitions {
    /// For sizes that are any, distinct and not all equal, if the code needs them: a set for each
    /// count of heaps and each total.
    tables: [Vec<u64>; 3],
    /// The last count, which stands for all from it on.
    many: usize,
    totals: usize,
    /// The length of a set that holds any nim-sum of values so far: a power of 2.
    words: usize,
    /// The heaps from 1 to this one are in the tables.
    offered: usize,
}

impl Partitions {
    pub(super) fn steps(&self) -> u64 {
        (8 * self.totals * self.words * self.many.max(1)) as u64
    }

    pub(super) fn bytes(&self) -> usize {
        self.tables.iter().map(|table| size_of_val(&table[..])).sum()
    }

    fn place(&self, count: usize, total: usize) -> std::ops::Range<usize> {
        let start = (total * (self.many + 1) + count) * self.words;
        start..start + self.words
    }

    fn restart(&mut self, code: &Code, values: &Values, meter: &Meter<'_>) -> Result<()> {
        let heap = values.len();
        let largest = (0..heap).map(|heap| values.at(heap)).fold(0, usize::max);
        let tabled = || code.breaks().filter(|way| way.sizes != Sizes::Equal);
        let splits = |way: &Break| way.or_more || way.parts > 1;
        let has = |sizes| tabled().any(|way| splits(&way) && way.sizes == sizes);
        let many = tabled().map(|way| way.parts + usize::from(!way.or_more)).fold(2, usize::max);
        let (totals, words) = (64 + heap + heap / 2, (largest / 64 + 1).next_power_of_two());
        let length = totals.saturating_mul(many + 1).saturating_mul(words);
        let uneven = has(Sizes::NotAllEqual);
        let needed = [uneven || has(Sizes::Any), has(Sizes::Distinct), uneven];
        *self = Partitions::default();
        meter.budget.afford(length.saturating_mul(8 * needed.iter().filter(|it| **it).count()))?;
        let mut tables = needed.map(|is_needed| vec![0; if is_needed { length } else { 0 }]);
        tables[..2].iter_mut().filter_map(|table| table.first_mut()).for_each(|empty| *empty = 1);
        *self = Partitions { tables, many, totals, words, offered: 0 };
        Ok(())
    }

    /// Adds the partitions whose largest heap is the next one.
    fn offer(&mut self, values: &Values) {
        let [mut any, mut distinct, mut uneven] = std::mem::take(&mut self.tables);
        self.offered += 1;
        let (heap, value) = (self.offered, values.at(self.offered));
        let steps = (0..(self.totals - heap) * (self.many + 1)).map(|step| {
            let (total, count) = (step / (self.many + 1), step % (self.many + 1));
            (self.place(count, total), self.place(self.many.min(count + 1), total + heap))
        });
        let extend = |table: &mut [u64], from: std::ops::Range<usize>, to: usize| {
            let (low, high) = table.split_at_mut(to);
            fold_in(high, &low[from], value);
        };
        if !uneven.is_empty() {
            // Beside smaller heaps, of which there must be some, the heap makes unequal ones.
            for (from, to) in steps.clone().skip(1) {
                fold_in(&mut uneven[to.clone()], &any[from.clone()], value);
                extend(&mut uneven, from, to.start);
            }
        }
        if !any.is_empty() {
            steps.clone().for_each(|(from, to)| extend(&mut any, from, to.start));
        }
        if !distinct.is_empty() {
            // Downwards, so that the heap is used once.
            steps.rev().for_each(|(from, to)| extend(&mut distinct, from, to.start));
        }
        self.tables = [any, distinct, uneven];
    }

    pub(super) fn next(
        &mut self,
        code: &Code,
        values: &Values,
        meter: &mut Meter<'_>,
    ) -> Result<usize> {
        let heap = values.len();
        if heap as u64 > MAX_HEAP {
            let message = format!("under this code, values are found up to heap {MAX_HEAP}");
            return Err(Error::SizeLimit(message));
        } else if heap >= self.totals || heap > 0 && values.at(heap - 1) >= 64 * self.words {
            self.restart(code, values, meter)?;
        }
        while self.offered + 1 < heap {
            meter.tick(self.bytes())?;
            self.offer(values);
        }
        let mut seen = vec![0; self.words + 1];
        for take in code.takes(heap as u64) {
            let rest = heap - take as usize;
            for way in code.digit(take) {
                let most = if way.or_more { rest } else { rest.min(way.parts) };
                let counts = way.parts..=most;
                // Heaps that are equal cancel in pairs, and one heap is equal to itself.
                let mut equal = |count: usize| {
                    if counts.contains(&count) && (count > 0 || rest == 0) {
                        insert(&mut seen, if count % 2 == 1 { values.at(rest / count) } else { 0 });
                    }
                };
                (0..2).for_each(&mut equal);
                if way.sizes == Sizes::Equal {
                    meter.tick(rest.isqrt())?;
                    let divisors = (1..=rest.isqrt()).filter(|&count| rest.is_multiple_of(count));
                    divisors.flat_map(|count| [count, rest / count]).for_each(equal);
                    continue;
                }
                for count in way.parts.max(2)..=most.min(self.many) {
                    unite(&mut seen, &self.tables[way.sizes as usize][self.place(count, rest)]);
                }
            }
        }
        Ok(least_absent(&seen))
    }
}
