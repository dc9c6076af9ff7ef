//! The small parts of an impartial game, which a search may replace by their misère values.

use crate::form::Tree;
use crate::rules::{AnyPosition, AnyRuleset, Summand, Visit};
use crate::search::{Theory, fold};
use crate::short::Worker;
use crate::{Error, Result};

/// A part is small if its value takes no more steps than this, beyond the values that are known.
const STEPS: u64 = 1 << 13;

/// The misère value of an impartial part, through those of its options' parts.
struct Values;

impl Theory for Values {
    type Result = Tree;

    fn combine(
        worker: &mut Worker<'_>,
        _: &dyn AnyRuleset,
        [options, _]: [Vec<Tree>; 2],
    ) -> Result<Tree> {
        Ok(worker.misere_simplify(options)?)
    }

    fn split(
        worker: &mut Worker<'_>,
        option: &dyn AnyRuleset,
        visit: Visit<bool>,
    ) -> Result<Option<Tree>> {
        option.literal_parts().iter().try_for_each(|part| visit(worker, &*part.position, false))?;
        Ok(Some(Tree::ZERO))
    }

    fn add(worker: &mut Worker<'_>, sum: Option<Tree>, part: Tree, _: bool) -> Result<Tree> {
        Ok(worker.misere_sum(sum.unwrap_or(Tree::ZERO), part)?)
    }
}

/// Finds out, as a search goes, how large a part can be evaluated.
pub(super) struct SmallParts {
    /// Whether any option has fallen apart. Until one does, values would only cost more than a search.
    has_split: bool,
    /// The least guess of work among the parts that took too long.
    too_much: i32,
}

impl SmallParts {
    pub(super) fn new() -> SmallParts {
        SmallParts { has_split: false, too_much: i32::MAX }
    }

    /// Returns the parts of a position that must be searched, and the values of the others.
    pub(super) fn split(
        &mut self,
        worker: &mut Worker<'_>,
        position: &AnyPosition,
    ) -> Result<(Vec<Summand>, Vec<Tree>)> {
        let (parts, mut large, mut values) = (position.literal_parts(), Vec::new(), Vec::new());
        self.has_split |= parts.len() > 1;
        for part in parts {
            if self.has_split && part.work < self.too_much {
                match worker.within(STEPS, |worker| fold::<Values>(worker, &part.position)) {
                    Ok(Some(value)) => {
                        values.push(value);
                        continue;
                    }
                    // The winner may be able to avoid a cycle.
                    Ok(None) | Err(Error::Cycle(_)) => self.too_much = part.work,
                    Err(error) => return Err(error),
                }
            }
            large.push(part);
        }
        Ok((large, values))
    }
}
