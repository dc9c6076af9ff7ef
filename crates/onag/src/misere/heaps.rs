//! The misère values and genera of the heaps of a heap game.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Genus, MisereQuotient};
use crate::form::Tree;
use crate::impartial::{HeapRules, Heaps};
use crate::short::Worker;
use crate::table::SharedMap;
use crate::{Engine, Error, Result};

/// The largest heap that gets a misère value, or a place in a quotient.
const MAX_HEAP: u64 = 100_000;
/// The steps that a genus sequence may take: some seconds' worth.
const SEQUENCE_STEPS: u64 = 1 << 26;
/// A sum with no more counters than this is searched sooner than a quotient is found.
const FEW_COUNTERS: u64 = 40;
/// The steps spent on a quotient before a search: a fraction of a second's worth.
const QUOTIENT_STEPS: u64 = 1 << 23;

struct HeapValues(SharedMap<(HeapRules, u64), Tree>);

pub(super) fn check_size(heap: u64) -> Result<()> {
    let refusal = || format!("in misère play, heaps are worked out up to size {MAX_HEAP}");
    (heap <= MAX_HEAP).then_some(()).ok_or_else(|| Error::SizeLimit(refusal()))
}

/// Returns each option of a heap as the heaps that it leaves.
pub(super) fn options(
    worker: &mut Worker<'_>,
    rules: &HeapRules,
    heap: u64,
) -> Result<Vec<SmallVec<[u32; 4]>>> {
    check_size(heap)?;
    let (mut options, mut bytes, mut status) = (Vec::new(), 0, Ok(()));
    let mut loan = crate::base::Loan::new(&worker.engine.budget);
    rules.each_option(heap, |left| {
        options.push(left.iter().filter(|&&size| size > 0).map(|&size| size as u32).collect());
        bytes += 48 + size_of_val(left);
        status = worker.tick().and_then(|()| loan.grow_to(bytes));
        status.is_ok()
    })?;
    Ok(status.map(|()| options)?)
}

impl Worker<'_> {
    pub(crate) fn misere_heap(&mut self, rules: &HeapRules, size: u64) -> Result<Tree> {
        check_size(size)?;
        let engine = self.engine;
        let table = engine.table(|| HeapValues(SharedMap::new(&engine.budget)));
        let known = |heap: u64| table.0.get(&(rules.clone(), heap));
        let mut value = Tree::ZERO;
        // The heaps that are known are all those up to some size.
        let first = (1..=size).rfind(|&heap| known(heap).is_some()).unwrap_or(1);
        for heap in first..=size {
            if let Some(old) = known(heap) {
                value = old;
                continue;
            }
            let mut values = Vec::new();
            for option in options(self, rules, heap)? {
                let mut terms = option.iter().filter_map(|&part| known(part.into()));
                let first = terms.next().unwrap_or(Tree::ZERO);
                values.push(terms.try_fold(first, |sum, term| self.misere_sum(sum, term))?);
            }
            value = table.0.insert((rules.clone(), heap), self.misere_simplify(values)?, 0);
        }
        Ok(value)
    }
}

impl Engine {
    /// Returns whether the player to move wins a sum of heaps under one set of rules, if a quotient
    /// that is soon found covers them.
    pub(crate) fn wins_by_quotient(&self, parts: &[&Heaps]) -> Result<Option<bool>> {
        let Some(first) = parts.first() else { return Ok(None) };
        let (rules, sizes) =
            (first.rules(), || parts.iter().flat_map(|part| part.sizes()).copied());
        if parts.iter().any(|part| part.rules() != rules)
            || sizes().fold(0, u64::saturating_add) <= FEW_COUNTERS
        {
            return Ok(None);
        }
        let table = self.table(|| SharedMap::<HeapRules, Arc<MisereQuotient>>::new(&self.budget));
        let quotient = match table.get(rules) {
            Some(known) => known,
            None => {
                let mut quotient = MisereQuotient::new(rules);
                match quotient.search_within(self, QUOTIENT_STEPS) {
                    Ok(()) | Err(Error::Undecided(_) | Error::MemoryLimit) => {}
                    Err(error) => return Err(error),
                }
                let bytes = quotient.bytes();
                table.insert(rules.clone(), Arc::new(quotient), bytes)
            }
        };
        Ok(quotient.element(sizes()).map(|element| !quotient.is_p(element)))
    }

    /// Returns the genus of each heap below `heaps`, from heap 0, or of as many as some seconds'
    /// worth of work reaches. Where heaps split, the work grows with the partitions of a heap.
    ///
    /// ```
    /// use onag::Engine;
    /// use onag::impartial::HeapRules;
    ///
    /// let genera = Engine::new().genus_sequence(&HeapRules::octal("0.77")?, 6)?;
    /// assert_eq!(genera[5].to_string(), "4^146");
    /// # Ok::<(), onag::Error>(())
    /// ```
    pub fn genus_sequence(&self, rules: &HeapRules, heaps: u64) -> Result<Vec<Genus>> {
        let mut genera = Vec::new();
        self.worker().within(SEQUENCE_STEPS, |worker| {
            for heap in 0..heaps.min(MAX_HEAP + 1) {
                let value = worker.misere_heap(rules, heap)?;
                genera.push(worker.genus(value)?);
            }
            Ok(())
        })?;
        Ok(genera)
    }
}
