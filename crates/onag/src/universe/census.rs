//! The values of a universe that are born by a day.

use std::collections::BTreeSet;

use super::Universe::{self, *};
use crate::base::{Sort, Work};
use crate::scoring::{ScoringTree, Side};
use crate::short::Worker;
use crate::{Error, Rational, Result};

impl Universe {
    /// Returns the simplest forms of at most this height, the lowest first.
    pub(super) fn born_by(self, worker: &mut Worker<'_>, day: usize) -> Result<Vec<ScoringTree>> {
        let last = if self == Dicot { 3 } else { 2 };
        if self == Guaranteed {
            return Err(Error::Undefined(
                "every score is born on day 0, so there is no census".into(),
            ));
        } else if day > last {
            return Err(Error::SizeLimit(format!(
                "the {self} universe is listed up to day {last}"
            )));
        }
        let (store, mut values) = (worker.engine.scoring_store(), vec![ScoringTree::ZERO]);
        for _ in 0..day {
            let (antichains, mut born) = (self.antichains(worker, &values)?, BTreeSet::new());
            for (left, right) in
                antichains.iter().flat_map(|a| antichains.iter().map(move |b| (a, b)))
            {
                let sides = [left, right].map(|side| Side::new(side.clone(), || Rational::ZERO));
                if self.holds(worker.engine, store.intern(sides.clone())) {
                    born.insert(self.simplified(worker, sides)?);
                }
            }
            values = born.into_iter().collect();
        }
        values.sort_on(|&tree| {
            let node = store.node(tree);
            (
                node.height,
                node.sides.iter().map(|it| it.options().len()).sum::<usize>(),
                node.fingerprint,
            )
        });
        Ok(values)
    }

    fn antichains(
        self,
        worker: &mut Worker<'_>,
        values: &[ScoringTree],
    ) -> Work<Vec<Vec<ScoringTree>>> {
        let mut antichains = vec![vec![]];
        for (place, &value) in values.iter().enumerate() {
            let mut comparable = Vec::new();
            for &other in &values[..place] {
                if self.at_least(worker, [value, other])?
                    || self.at_least(worker, [other, value])?
                {
                    comparable.push(other);
                }
            }
            let free =
                antichains.iter().filter(|it| it.iter().all(|other| !comparable.contains(other)));
            let longer = Vec::from_iter(free.map(|antichain| [antichain, &[value][..]].concat()));
            antichains.extend(longer);
        }
        Ok(antichains)
    }
}
