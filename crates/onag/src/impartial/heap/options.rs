//! The options of one heap, each as the heaps that it leaves: fewest heaps first, then least taken,
//! or under a take-and-break code the other way round.
//! A visitor returns whether to go on.

use super::rules::Takes;
use super::solve::Meter;
use super::{NimSequence, Period};
use crate::base::Work;
use crate::{Engine, Error, Result};

/// The largest heap whose splits are searched when no period repeats their values.
const MAX_ARITHMETIC_SPLIT: u64 = 50_000;

/// Visits every option, and returns whether it got to the end.
pub(super) fn all(takes: &Takes, heap: u64, mut visit: impl FnMut(&[u64]) -> bool) -> bool {
    if let Some(barred) = &takes.all_but {
        return (1..=heap).filter(|&take| !has(barred, take)).all(|take| visit(&[heap - take]));
    } else if let Some(code) = &takes.code {
        return code
            .each_option(heap, &mut |left| visit(if left.is_empty() { &[0] } else { left }));
    }
    let unequal = u64::from(takes.unequal);
    (!has(&takes.leaving[0], heap) || visit(&[0]))
        && rests(takes, heap, 1).all(|rest| visit(&[rest]))
        && rests(takes, heap, 2)
            .all(|rest| (1..=(rest - unequal) / 2).all(|a| visit(&[a, rest - a])))
        && rests(takes, heap, 3).all(|rest| {
            (1..=rest / 3).all(|a| (a..=(rest - a) / 2).all(|b| visit(&[a, b, rest - a - b])))
        })
}

/// Returns whether [`all`] would visit these heaps, in some order.
pub(super) fn is_option(takes: &Takes, heap: u64, left: &[u64]) -> bool {
    let Some(taken) = left.iter().try_fold(heap, |rest, &size| rest.checked_sub(size)) else {
        return false;
    };
    if let Some(code) = &takes.code {
        let mut sizes = if left == [0] { vec![] } else { left.to_vec() };
        sizes.sort_unstable();
        return !sizes.contains(&0) && code.allows(taken, &sizes);
    }
    match (&takes.all_but, left) {
        (Some(barred), _) => left.len() == 1 && taken > 0 && !has(barred, taken),
        (_, [0]) => has(&takes.leaving[0], taken),
        (_, [a, b]) if takes.unequal && a == b => false,
        _ => !left.contains(&0) && takes.leaving.get(left.len()).is_some_and(|it| has(it, taken)),
    }
}

/// Visits the options that have `value`. The sequence must give the values up to `heap`.
pub(super) fn of_value(
    engine: &Engine,
    sequence: &NimSequence,
    heap: u64,
    value: u64,
    mut visit: impl FnMut(&[u64]) -> bool,
) -> Result<()> {
    let takes = sequence.rules.takes();
    if let Some(barred) = &takes.all_but {
        let mut rests = heaps_of_value(sequence, heap, value);
        rests.retain(|&rest| !has(barred, heap - rest));
        rests.sort_unstable();
        rests.iter().rev().all(|&rest| visit(&[rest]));
        return Ok(());
    } else if takes.code.is_some() {
        let (mut meter, mut status) = (Meter::new(&engine.budget), Ok(()));
        sequence.rules.each_option(heap, |left| {
            let sum = left.iter().try_fold(0, |sum, &size| Some(sum ^ sequence.get(size)?));
            status = meter.tick(16 * left.len());
            status.is_ok() && (sum != Some(value) || visit(left))
        })?;
        return Ok(status?);
    } else if heap > MAX_ARITHMETIC_SPLIT && sequence.period().is_some_and(|law| law.saltus > 0) {
        return Err(Error::SizeLimit(format!(
            "in a hexadecimal game with a saltus, winning moves are found in heaps of at most \
             {MAX_ARITHMETIC_SPLIT}"
        )));
    }
    let goes_on = value != 0 || !has(&takes.leaving[0], heap) || visit(&[0]);
    let mut search = OptionSearch { sequence, meter: Meter::new(&engine.budget), visit, goes_on };
    for parts in 1..=3 {
        for rest in rests(takes, heap, parts) {
            search.divide(&mut [0; 3][..parts], 0, rest, value)?;
        }
    }
    Ok(())
}

fn has(amounts: &[usize], amount: u64) -> bool {
    usize::try_from(amount).is_ok_and(|amount| amounts.binary_search(&amount).is_ok())
}

/// As [`Takes::rests`], for a heap that may not fit an index.
fn rests(takes: &Takes, heap: u64, parts: usize) -> impl Iterator<Item = u64> {
    let rest = move |&take: &usize| heap.checked_sub(take as u64).filter(|&n| n >= parts as u64);
    takes.leaving[parts].iter().map_while(rest)
}

/// Returns the heaps below `end` that have `value`, in a game whose values grow without bound.
fn heaps_of_value(sequence: &NimSequence, end: u64, value: u64) -> Vec<u64> {
    let law = sequence.period();
    let lapped = |heap: u64| {
        let rise = value.checked_sub(sequence.get(heap)?)?;
        match law {
            _ if rise == 0 => Some(heap),
            Some(law) if heap >= law.preperiod && rise.is_multiple_of(law.saltus) => {
                (rise / law.saltus).checked_mul(law.period)?.checked_add(heap)
            }
            _ => None,
        }
    };
    let first_lap = 0..law.map_or(end, |law| law.preperiod + law.period);
    first_lap.filter_map(lapped).filter(|&heap| heap < end).collect()
}

struct OptionSearch<'s, V> {
    sequence: &'s NimSequence,
    meter: Meter<'s>,
    visit: V,
    goes_on: bool,
}

impl<V: FnMut(&[u64]) -> bool> OptionSearch<'_, V> {
    /// Visits each way to share `rest` among the heaps of `left` from `place` on, in rising order
    /// and with this nim-sum. Returns whether there is one.
    fn divide(&mut self, left: &mut [u64], place: usize, rest: u64, value: u64) -> Work<bool> {
        self.meter.tick(8)?;
        let (sequence, parts) = (self.sequence, (left.len() - place) as u64);
        if parts == 1 {
            left[place] = rest;
            let is_found = sequence.get(rest) == Some(value);
            self.goes_on = self.goes_on && (!is_found || (self.visit)(left));
            return Ok(is_found);
        }
        let least = place.checked_sub(1).map_or(1, |before| left[before]);
        let most = (rest - u64::from(sequence.rules.takes().unequal)) / parts;
        // Moving a period from the smallest heap to the largest keeps the value. So after a whole
        // lap with no find, there is none.
        let (periodic_from, lap) = match sequence.period() {
            Some(Period { preperiod, period, saltus: 0 }) => (preperiod, period),
            _ => (0, u64::MAX),
        };
        let (mut end, mut is_found) = (periodic_from.max(least).saturating_add(lap), false);
        for heap in least..=most {
            let Some(own) = sequence.get(heap).filter(|_| heap < end && self.goes_on) else {
                break;
            };
            left[place] = heap;
            if self.divide(left, place + 1, rest - heap, value ^ own)? {
                (end, is_found) = (end.max((heap + 1).saturating_add(lap)), true);
            }
        }
        Ok(is_found)
    }
}
