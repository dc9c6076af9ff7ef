//! The remoteness and the suspense of Nim, with heaps of any ordinal size.

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use crate::Result;
use crate::short::Worker;
use crate::transfinite::Ordinal;

/// The most positions that are looked at for a suspense, and the most heaps in one.
const MAX_POSITIONS: usize = 1 << 12;
const MAX_HEAPS: usize = 64;

/// Returns the positions after the winning moves, each with its heaps in order and none of them 0.
fn winning_options(heaps: &[Ordinal]) -> Result<Vec<Vec<Ordinal>>> {
    let sum = heaps.iter().try_fold(Ordinal::ZERO, |sum, heap| sum.nim_add(heap))?;
    let mut options = Vec::new();
    for (index, heap) in heaps.iter().enumerate() {
        let size = heap.nim_add(&sum)?;
        if size < *heap {
            crate::base::spend(heaps.len())?;
            let others = heaps[..index].iter().chain(&heaps[index + 1..]).cloned();
            let option = options.push_mut(Vec::from_iter(others.chain([size])));
            option.retain(|heap| !heap.is_zero());
            option.sort_unstable();
        }
    }
    Ok(options)
}

/// From a nim sum of 0, play lasts the sum of the finite parts after half the natural sum of the rest.
///
/// Proof: each round lowers that ordinal, which is even. The loser can lower it as little as they like,
/// in a heap whose lowest binary digit is the lowest of all: the reply must clear that digit in
/// another such heap, and give it the same lower digits.
pub(crate) fn nim_remoteness(heaps: &[Ordinal]) -> Result<Ordinal> {
    let sum = heaps.iter().try_fold(Ordinal::ZERO, |sum, heap| sum.nim_add(heap))?;
    let total = heaps
        .iter()
        .try_fold(Ordinal::ZERO.as_surreal().clone(), |sum, heap| sum.add(heap.as_surreal()))?;
    let mut least = None;
    for heap in heaps {
        let size = heap.nim_add(&sum)?;
        if size <= *heap {
            let after = total.sub(heap.as_surreal())?.add(size.as_surreal())?;
            least = least.into_iter().chain(after.to_ordinal()).min();
        }
    }
    let halved = |(exponent, count): (Ordinal, UBig)| match exponent.is_zero() {
        true => (exponent, count),
        false => (exponent, count >> 1),
    };
    let length = Ordinal::of_terms(least.unwrap_or(Ordinal::ZERO).terms().into_iter().map(halved));
    Ok(if sum.is_zero() { length } else { length.plus(&Ordinal::ONE) })
}

/// Returns the suspense of heaps that are not 0, if the loser does best to take whole ones.
///
/// A round empties at most two heaps, and only one if the loser leaves part of a heap. It lowers their
/// rank as binary vectors by at most 1. That gives a lower bound, and taking whole heaps an upper one.
/// They always meet for up to four heaps.
pub(crate) fn nim_suspense(worker: &mut Worker<'_>, heaps: &[Ordinal]) -> Result<Option<u128>> {
    if heaps.len() > MAX_HEAPS {
        return Ok(None);
    }
    let mut search = Bounds { worker, known: FxHashMap::default() };
    let [low, high] = match search.of_winner(heaps)? {
        Some(bounds) => bounds,
        None => search.of_loser(heaps.into())?,
    };
    Ok((low == high).then_some(low as u128))
}

fn rank(heaps: &[Ordinal]) -> Result<usize> {
    let mut basis = Vec::<Ordinal>::new();
    for heap in heaps {
        let reduced = |rest: Ordinal, other| rest.nim_add(other).map(|sum| sum.min(rest));
        let rest = basis.iter().try_fold(heap.clone(), reduced)?;
        basis.extend((!rest.is_zero()).then_some(rest));
    }
    Ok(basis.len())
}

struct Bounds<'w, 'e> {
    worker: &'w mut Worker<'e>,
    known: FxHashMap<Vec<Ordinal>, [usize; 2]>,
}

impl Bounds<'_, '_> {
    /// Returns the bounds, if the player to move wins.
    fn of_winner(&mut self, heaps: &[Ordinal]) -> Result<Option<[usize; 2]>> {
        let mut best = None;
        for option in winning_options(heaps)? {
            let ([low, high], [a, b]) = (self.of_loser(option)?, best.unwrap_or([0; 2]));
            best = Some([a.max(low + 1), b.max(high + 1)]);
        }
        Ok(best)
    }

    fn of_loser(&mut self, heaps: Vec<Ordinal>) -> Result<[usize; 2]> {
        if let Some(&bounds) = self.known.get(&heaps) {
            return Ok(bounds);
        }
        let (count, by_rank) = (heaps.len(), 2 * rank(&heaps)?);
        let (least, most) = (by_rank.max(count.next_multiple_of(2)), 2 * count.saturating_sub(1));
        self.worker.tick_by(16 * count * count)?;
        if least >= most || self.known.len() > MAX_POSITIONS {
            return Ok([least, most]);
        }
        let [mut low, mut high] = [by_rank.max(2 + (count - 1).next_multiple_of(2)), most];
        for index in 0..count {
            if high > least {
                let rest = [&heaps[..index], &heaps[index + 1..]].concat();
                let [a, b] = self.of_winner(&rest)?.expect("any move unbalances the heaps");
                [low, high] = [low.min(a + 1), high.min(b + 1)];
            }
        }
        self.known.insert(heaps, [low, high]);
        Ok([low, high])
    }
}
