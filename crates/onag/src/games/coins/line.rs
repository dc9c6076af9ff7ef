//! Systems of moves on one line of coins, numbered from 0.

use std::collections::BTreeMap;
use std::iter::{empty, once, successors};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::code::Code;
use crate::impartial::mex;
use crate::{Error, Job, Memory, Result};

/// The highest coin whose value is worked out from those below it.
pub(super) const MAX_TABLED_COIN: u64 = (1 << 16) - 1;
/// Turning at most `k` coins keeps a byte for every number below the greatest value.
const MAX_TABLED_VALUE: usize = 1 << 22;
/// The steps, some tens of milliseconds, that values may take where no limit is watched.
const QUICK_STEPS: usize = 1 << 19;

/// The coins that a move turns, highest first. Moves are in the order of these lists.
pub(super) type Turn = Vec<u64>;
pub(super) type Turns<'a> = Box<dyn Iterator<Item = Turn> + 'a>;

/// The value of a coin is that of a lone head there. The value of a turn is the nim sum of those
/// of its coins, which is the amount by which it changes the value of any position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Line {
    /// For each coin that is the highest of some turns, its value and those turns.
    Family(Arc<BTreeMap<u64, (u64, Vec<Turn>)>>),
    /// Any set of at most this many coins.
    AtMost(u64),
    /// Any two coins.
    Twins,
    /// Any run of neighbours.
    Ruler,
    /// Coins `0 < a < n - a < n`.
    Grunt,
    Coded(Arc<Code>),
}

/// Returns the value of a coin in Mock Turtles: the `coin`th number with an odd count of ones.
fn odious(coin: u64) -> u64 {
    2 * coin + u64::from(coin.count_ones().is_multiple_of(2))
}

/// Returns the nim sum of the values of the first `coins` coins in Ruler.
fn gray(coins: u64) -> u64 {
    coins ^ coins >> 1
}

impl Line {
    /// Returns the system with these turns, none of which is empty.
    pub(super) fn family(mut turns: Vec<Turn>) -> Line {
        turns.sort_unstable();
        turns.dedup();
        let mut strata = BTreeMap::<u64, (u64, Vec<Turn>)>::new();
        for stratum in turns.chunk_by(|a, b| a[0] == b[0]) {
            let value = |coin: &u64| strata.get(coin).map_or(0, |&(value, _)| value);
            let rest = |turn: &Turn| turn[1..].iter().fold(0, |sum, coin| sum ^ value(coin));
            let value = mex(stratum.iter().map(rest));
            strata.insert(stratum[0][0], (value, stratum.to_vec()));
        }
        Line::Family(Arc::new(strata))
    }

    /// Fails if a code's turns of this coin could take too long to find.
    pub(super) fn check(&self, coin: u64) -> Result<()> {
        let is_past = matches!(self, Line::Coded(_)) && coin > MAX_TABLED_COIN;
        let refusal = || format!("under a code, coins are numbered up to {MAX_TABLED_COIN}");
        (!is_past).then_some(()).ok_or_else(|| Error::SizeLimit(refusal()))
    }

    /// Yields the turns whose highest coin is `top`.
    pub(super) fn turns(&self, top: u64) -> Turns<'_> {
        match *self {
            Line::Family(ref strata) => {
                Box::new(strata.get(&top).into_iter().flat_map(|(_, turns)| turns).cloned())
            }
            Line::AtMost(most) => Box::new(successors(Some(vec![top]), move |turn| {
                if (turn.len() as u64) < most && turn[turn.len() - 1] > 0 {
                    return Some([turn, &[0][..]].concat());
                }
                let raised = (1..turn.len()).rfind(|&i| turn[i] + 1 < turn[i - 1])?;
                Some([&turn[..raised], &[turn[raised] + 1]].concat())
            })),
            Line::Twins => Box::new((0..top).map(move |other| vec![top, other])),
            Line::Ruler => Box::new((0..=top).rev().map(move |low| (low..=top).rev().collect())),
            Line::Grunt => Box::new((top / 2 + 1..top).map(move |a| vec![top, a, top - a, 0])),
            Line::Coded(ref code) => code.turns(top),
        }
    }

    /// Returns a coin's value, where a law gives it (Berlekamp, Conway and Guy, *Winning Ways*).
    pub(super) fn law(&self, coin: u64) -> Option<u64> {
        match self {
            Line::Family(strata) => Some(strata.get(&coin).map_or(0, |&(value, _)| value)),
            Line::AtMost(1) => Some(1),
            Line::AtMost(2) => Some(coin + 1),
            Line::AtMost(3) => Some(odious(coin)),
            Line::Twins => Some(coin),
            Line::Ruler => Some(1 << coin.trailing_ones()),
            Line::AtMost(_) | Line::Grunt | Line::Coded(_) => None,
        }
    }

    /// Returns the values of the coins up to `top`, if a law gives them or they take only a moment.
    pub(super) fn values(&self, top: u64) -> Option<impl Fn(u64) -> u64> {
        let mut steps = 0;
        let spend = |more, _| {
            steps += more;
            if steps < QUICK_STEPS { Ok(()) } else { Err(Error::TimeLimit) }
        };
        let table = if self.law(top).is_some() { vec![] } else { self.table(top, spend).ok()? };
        Some(move |coin| self.law(coin).unwrap_or_else(|| table[coin as usize]))
    }

    /// Yields turns with this highest coin, among which are all with the value `change`. Returns
    /// `None` if one has more than `longest` coins.
    pub(super) fn candidates(&self, top: u64, change: u64, longest: u64) -> Option<Turns<'_>> {
        let Some(rest) = self.law(top).map(|value| value ^ change) else {
            return Some(self.turns(top));
        };
        let with = |other: u64| Box::new((other < top).then(|| vec![top, other]).into_iter());
        Some(match self {
            Line::Twins => with(rest),
            Line::AtMost(2 | 3) if rest == 0 => Box::new(once(vec![top])),
            Line::AtMost(2) => with(rest - 1),
            Line::AtMost(3) if rest.count_ones() % 2 == 1 => with(rest / 2),
            // The two other coins differ by `rest / 2`, so the higher has its leading bit.
            Line::AtMost(3) => {
                let bit = 1 << (rest / 2).ilog2();
                let higher = successors(Some(bit), move |coin| Some((coin + 1) | bit));
                let higher = higher.take_while(move |&coin| coin < top);
                Box::new(higher.map(move |coin| vec![top, coin, coin ^ (rest / 2)]))
            }
            Line::Ruler => {
                let low = (0..6).fold(gray(top + 1) ^ change, |bits, k| bits ^ bits >> (1 << k));
                match top.checked_sub(low) {
                    None => Box::new(empty()),
                    Some(span) if span >= longest => return None,
                    Some(_) => Box::new(once((low..=top).rev().collect())),
                }
            }
            _ => self.turns(top),
        })
    }

    /// Returns a coin's value. Asking for the highest first finds the others on the way.
    pub(super) fn value(&self, job: &mut Job<'_, '_>, coin: u64) -> Result<u64> {
        if let Some(value) = self.law(coin) {
            return Ok(value);
        }
        let tables = job.kept::<Mutex<FxHashMap<Line, (Vec<u64>, Memory)>>>();
        let lock = || tables.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&value) =
            lock().get(self).and_then(|(values, _)| values.get(usize::try_from(coin).ok()?))
        {
            return Ok(value);
        }
        // Going further keeps a user who asks for each coin in turn from starting over each time.
        let ahead = u64::MAX.unbounded_shr(coin.leading_zeros() + 2);
        let top = if *self == Line::Grunt { coin | ahead } else { coin };
        let (mut scratch, mut kept) = (job.memory(), job.memory());
        let values = self.table(top, |steps, bytes| {
            scratch.grow_to(bytes)?;
            job.step(steps)
        })?;
        kept.grow_to(size_of_val(&values[..]))?;
        let value = values[coin as usize];
        lock().insert(self.clone(), (values, kept));
        Ok(value)
    }

    /// Returns the values up to `top` in a system with no law. `spend` is told the steps of work
    /// and the bytes in use.
    fn table(&self, top: u64, spend: impl FnMut(usize, usize) -> Result<()>) -> Result<Vec<u64>> {
        match *self {
            _ if top > MAX_TABLED_COIN => Err(Error::SizeLimit(format!(
                "in a system with no closed law, values are found up to coin {MAX_TABLED_COIN}"
            ))),
            Line::AtMost(most) => at_most_values(most, top as usize, spend),
            Line::Coded(ref code) => coded_values(code, top, spend),
            _ => grunt_values(top as usize, spend),
        }
    }
}

/// Each value is the least number that is no nim sum of fewer than `most` earlier ones.
fn at_most_values(
    most: u64,
    top: usize,
    mut spend: impl FnMut(usize, usize) -> Result<()>,
) -> Result<Vec<u64>> {
    let mut values = Vec::new();
    // The fewest values so far that sum to each number below a power of 2.
    let mut fewest = vec![0u8];
    loop {
        let value = fewest.iter().position(|&count| u64::from(count) >= most);
        let value = value.unwrap_or(fewest.len());
        values.push(value as u64);
        if values.len() > top {
            return Ok(values);
        } else if value >= MAX_TABLED_VALUE {
            return Err(Error::SizeLimit(format!(
                "turning at most {most} coins, values are found up to {MAX_TABLED_VALUE}, which \
                 is that of coin {}",
                values.len() - 1
            )));
        } else if value == fewest.len() {
            fewest.resize(2 * value, u8::MAX);
        }
        for sum in 0..fewest.len() {
            fewest[sum] = fewest[sum].min(fewest[sum ^ value].saturating_add(1));
        }
        spend(fewest.len() / 64, fewest.len())?;
    }
}

/// Coin 0 is worth nothing, so these are the values of the heaps of Grundy's game.
fn grunt_values(top: usize, mut spend: impl FnMut(usize, usize) -> Result<()>) -> Result<Vec<u64>> {
    let mut values = Vec::new();
    for n in 0..=top {
        spend(n / 64, 8 * n)?;
        values.push(mex((n / 2 + 1..n).map(|a| values[a] ^ values[n - a])));
    }
    Ok(values)
}

fn coded_values(
    code: &Code,
    top: u64,
    mut spend: impl FnMut(usize, usize) -> Result<()>,
) -> Result<Vec<u64>> {
    let mut values: Vec<u64> = Vec::new();
    for coin in 0..=top {
        let mut seen = FxHashSet::default();
        for turn in code.turns(coin) {
            spend(turn.len(), 16 * (values.len() + seen.capacity()))?;
            seen.insert(turn[1..].iter().fold(0, |sum, &other| sum ^ values[other as usize]));
        }
        values.push(mex(seen));
    }
    Ok(values)
}
