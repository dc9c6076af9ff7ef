//! Periods, and the theorems by which a finite stretch of values proves one.

use super::rules::Takes;
use super::saltus;
use super::solve::Meter;
use super::values::Cell;
use crate::base::Work;

/// A proved law of a nim sequence: `G(n + period) = G(n) + saltus` for every `n >= preperiod`.
/// The period is the least for which such a law holds, and the preperiod the least for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Period {
    /// The first heap from which the law holds, counted from 0.
    pub preperiod: u64,
    /// How many heaps later the values repeat.
    pub period: u64,
    /// How much larger they are by then. It is 0 unless the period is *arithmetic*.
    pub saltus: u64,
}

/// Returns the period, if these values prove one. Let `t` be the largest amount in the rules.
///
/// **Guy and Smith's theorem** (*The G-values of various games*, 1956), stated for any `r`. Let a move leave at most `r` heaps, and let `e > 0`. If
/// `G(n) = G(n - p)` for `e + p <= n < r(e + p) + t`, then it is so for all later `n`. For a move
/// from a later `n` leaves a heap of at least `e + p`; with `p` fewer in that heap it is a move
/// from `n - p`, of the same value by induction; and every move from `n - p` arises so.
///
/// In Grundy's game that may leave equal heaps `a, a`. Then `a - p, a + p` has the same value if
/// `a >= e + p`, which taking `r = 3` ensures.
///
/// **All-but games.** The options of `n` include every heap below `n - t`, and so every value up
/// to the largest `M` among those. `G(n)` is the least value above `M` that no option among the
/// last `t` heaps has. As that makes each value exceed all that lie over `t` heaps before it, `M`
/// is among the last `2t + 1` values. So these fix `G(n)`, in a way that commutes with adding a
/// saltus, and `2t + 1` agreements in a row go on for ever.
pub(super) fn proved<T: Cell>(
    takes: &Takes,
    values: &[T],
    meter: &mut Meter<'_>,
) -> Work<Option<Period>> {
    let (known, longest) = (values.len(), takes.longest());
    // The values from this heap on must repeat earlier ones, which start at `floor` or later.
    let (tail, floor) = match takes.laps() {
        None if takes.all_but.is_some() => (known.saturating_sub(2 * longest + 1), 0),
        None => return Ok(None),
        Some(laps) if takes.unequal => (known / laps, 1),
        Some(laps) => (known.saturating_sub(longest.max(1)) / laps, 1),
    };
    let value = |heap: usize| -> u64 { values[heap].into() };
    let start = if takes.all_but.is_some() || takes.parts() == 3 {
        let step = |heap| value(heap + 1).wrapping_sub(value(heap));
        last_repeat(step, floor, tail, known.saturating_sub(1), meter)?
    } else {
        last_repeat(value, floor, tail, known, meter)?
    };
    let Some(start) = start else { return Ok(None) };
    let Some(saltus) = value(tail).checked_sub(value(start)) else { return Ok(None) };
    let period = tail - start;
    let exception = (0..start).rfind(|&heap| value(heap + period) != value(heap) + saltus);
    let preperiod = exception.map_or(0, |heap| heap as u64 + 1);
    let law = Period { preperiod, period: period as u64, saltus };
    let holds = saltus == 0 || takes.all_but.is_some() || saltus::holds(takes, values, law, meter)?;
    Ok(holds.then_some(law))
}

/// Returns the last place in `floor..tail` at which the items `tail..end` occur too, by Karp and
/// Rabin's rolling hash: in linear time, and with no memory.
fn last_repeat(
    item: impl Fn(usize) -> u64,
    floor: usize,
    tail: usize,
    end: usize,
    meter: &mut Meter<'_>,
) -> Work<Option<usize>> {
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
    const STRETCH: usize = 1 << 16;
    if tail <= floor {
        return Ok(None);
    }
    let (length, mut wanted, mut power) = (end - tail, 0u64, 1u64);
    for place in (tail..end).rev() {
        wanted = wanted.wrapping_mul(BASE).wrapping_add(item(place));
        power = power.wrapping_mul(BASE);
        if place.is_multiple_of(STRETCH) {
            meter.tick(STRETCH)?;
        }
    }
    let mut hash = wanted;
    for start in (floor..tail).rev() {
        let change = item(start).wrapping_sub(item(start + length).wrapping_mul(power));
        hash = hash.wrapping_mul(BASE).wrapping_add(change);
        if hash == wanted && (0..length).all(|index| item(start + index) == item(tail + index)) {
            return Ok(Some(start));
        }
        if start.is_multiple_of(STRETCH) {
            meter.tick(STRETCH)?;
        }
    }
    Ok(None)
}
