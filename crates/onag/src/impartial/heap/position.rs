//! Heaps as a position to play.

use std::fmt;

use super::{HeapRules, options};
use crate::impartial::stage::Stage;
use crate::impartial::{OrdinalTurn, Pace};
use crate::transfinite::Ordinal;
use crate::{Engine, Job, Law, Moves, Parts, Picture, Player, Result, Ruleset, Value};

/// Up to this many counters, to follow every play is as quick as to prove a period.
const SMALL_HEAP: u64 = 1 << 12;
/// The most that the largest amount of a move and the number of amounts may multiply to, for that proof.
const MAX_ENDS: usize = 1 << 20;

/// Some heaps of counters under one set of rules. A heap that splits stays in the same position.
///
/// A move is named for its heap and what it leaves: `7 to 2+4`. Equal heaps share their moves.
///
/// ```
/// use onag::Engine;
/// use onag::impartial::{HeapRules, Heaps};
///
/// let engine = Engine::new();
/// let kayles = Heaps::new(&HeapRules::octal("0.77")?, [1_000_000_000_000, 3]);
/// assert_eq!(engine.text(engine.value(&kayles)?)?, "*2");
/// # Ok::<(), onag::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Heaps {
    rules: HeapRules,
    /// In order, and none is 0, so that equal positions compare equal.
    sizes: Box<[u64]>,
}

impl Heaps {
    /// Returns the position with heaps of these sizes, in any order.
    pub fn new(rules: &HeapRules, sizes: impl IntoIterator<Item = u64>) -> Heaps {
        let mut sizes: Vec<u64> = sizes.into_iter().filter(|&size| size > 0).collect();
        sizes.sort_unstable();
        Heaps { rules: rules.clone(), sizes: sizes.into() }
    }

    /// Returns the rules.
    pub fn rules(&self) -> &HeapRules {
        &self.rules
    }

    /// Returns the sizes of the heaps that are not empty, smallest first.
    pub fn sizes(&self) -> &[u64] {
        &self.sizes
    }

    /// Returns the position after the move of this name, if there is one, without listing any.
    pub fn after(&self, name: &str) -> Option<Heaps> {
        let (heap, left) = name.split_once(" to ")?;
        let left =
            left.split('+').map(|size| size.trim().parse().ok()).collect::<Option<Vec<u64>>>()?;
        let index = self.sizes.binary_search(&heap.parse().ok()?).ok()?;
        let sizes = self.sizes[..index].iter().chain(&left).chain(&self.sizes[index + 1..]);
        let is_legal = options::is_option(self.rules.takes(), self.sizes[index], &left);
        is_legal.then(|| Heaps::new(&self.rules, sizes.copied()))
    }

    /// Returns the remoteness or the suspense of one large heap that no move splits. Such a game is
    /// a periodic forcing game in which only the mover chooses.
    pub(crate) fn length_by_period(&self, engine: &Engine, pace: Pace) -> Result<Option<Ordinal>> {
        let takes = self.rules.takes();
        let &[size] = &self.sizes[..] else { return Ok(None) };
        let ends = takes.longest().saturating_mul(takes.leaving[1].len() + 1);
        if size <= SMALL_HEAP || takes.code.is_some() || takes.laps() != Some(1) || ends > MAX_ENDS
        {
            return Ok(None);
        }
        let turn = |heap: usize| {
            let ends = takes.rests(heap, 1).chain(takes.clears(heap).then_some(0));
            OrdinalTurn::Choice(ends.map(|end| OrdinalTurn::End((end as u64).into())).collect())
        };
        match Stage::solve(engine, (0..takes.longest() + 2).map(turn).collect(), 1, &[], pace) {
            Err(crate::Error::SizeLimit(_)) => Ok(None),
            stage => Ok(Some(stage?.suspense(size))),
        }
    }

    /// Returns each size once.
    fn distinct_sizes(&self) -> impl Iterator<Item = u64> {
        self.sizes.chunk_by(u64::eq).map(|equal| equal[0])
    }

    /// Adds the move that turns `heap` into the heaps `left`, and returns whether there is room
    /// for more.
    fn add_move(&self, heap: u64, left: &[u64], moves: &mut Moves<Heaps>) -> bool {
        let name = fmt::from_fn(|f| {
            write!(f, "{heap} to {}", left[0])?;
            left[1..].iter().try_for_each(|size| write!(f, "+{size}"))
        });
        let index = self.sizes.partition_point(|&size| size < heap);
        let sizes = self.sizes[..index].iter().chain(left).chain(&self.sizes[index + 1..]);
        moves.add(name, Heaps::new(&self.rules, sizes.copied()));
        !moves.is_full()
    }
}

impl Law for Heaps {
    fn value(&self, job: &mut Job<'_, '_>) -> Result<Value> {
        let engine = job.engine();
        engine.nimber(
            engine.with_nim_sequence(&self.rules, |known| known.nim_sum(engine, &self.sizes))?,
        )
    }
}

impl Ruleset for Heaps {
    fn moves(&self, _: Player, moves: &mut Moves<Self>) {
        if self.sizes.iter().any(|&heap| self.rules.takes().check_heap(heap).is_err()) {
            return moves.refuse();
        }
        self.distinct_sizes().all(|heap| {
            options::all(self.rules.takes(), heap, |left| self.add_move(heap, left, moves))
        });
    }

    fn text(&self) -> String {
        match &self.sizes[..] {
            [] => format!("heap({}, 0)", self.rules),
            [size] => format!("heap({}, {size})", self.rules),
            sizes => format!("heap({}, {sizes:?})", self.rules),
        }
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn moves_to_nimber(&self, n: u64, moves: &mut Moves<Self>) {
        let heaps = self.clone();
        moves.add_with(move |engine, moves| {
            engine.with_nim_sequence(&heaps.rules, |sequence| {
                let change = sequence.nim_sum(engine, &heaps.sizes)? ^ n;
                for heap in heaps.distinct_sizes() {
                    let value = sequence.nim_sum(engine, &[heap])? ^ change;
                    let add = |left: &[u64]| heaps.add_move(heap, left, moves);
                    options::of_value(engine, sequence, heap, value, add)?;
                }
                Ok(())
            })
        });
    }

    fn split(&self, parts: &mut Parts<Self>) {
        parts.add_by_law(self.clone());
    }

    fn parts_in_place(&self) -> (Vec<Self>, i32) {
        (self.sizes.iter().map(|&size| Heaps::new(&self.rules, [size])).collect(), 0)
    }

    fn picture(&self) -> Option<Picture> {
        Some(Picture::Heaps(self.sizes.to_vec()))
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&*self.sizes)
    }
}
