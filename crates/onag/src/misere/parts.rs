//! The summands of a misère value, and its partitions into primes.

use super::canonical::expand;
use super::{MisereValue, nim_heap};
use crate::base::{Sort, Work};
use crate::form::Tree;
use crate::short::{Step, Worker};
use crate::{Engine, Result};

impl Engine {
    /// Returns whether `G` is born before `G + *[1]`.
    pub fn is_misere_even(&self, value: MisereValue) -> Result<bool> {
        let g = self.tree(value.form())?;
        Ok(self.worker().even(g)? == g)
    }

    /// Returns the even summands of `G`, other than 0, `G` and `G + *[1]`, earliest first.
    pub fn misere_parts(&self, value: MisereValue) -> Result<Vec<MisereValue>> {
        let parts = self.worker().misere_parts(self.tree(value.form())?)?;
        Ok(self.by_birthday(parts))
    }

    /// Returns each way to write a value as a sum of even primes, with `*[1]` if it needs that. A
    /// *prime* has no [parts](Self::misere_parts), and is neither 0 nor `*[1]`.
    pub fn misere_partitions(&self, value: MisereValue) -> Result<Vec<Vec<MisereValue>>> {
        let (g, mut worker) = (self.tree(value.form())?, self.worker());
        let (even, mut primes) = (worker.even(g)?, Vec::new());
        for part in worker.misere_parts(g)?.into_iter().chain([even]) {
            if part != Tree::ZERO && worker.misere_parts(part)?.is_empty() {
                primes.push(part);
            }
        }
        // What is left to make, the first prime that may still be used, and those used so far.
        let (mut stack, mut partitions) = (vec![(g, 0, Vec::new())], Vec::new());
        while let Some((rest, first, mut used)) = stack.pop() {
            if let Some(size @ (0 | 1)) = rest.as_heap() {
                used.extend((size == 1).then_some(nim_heap(1)?));
                partitions.push(self.by_birthday(used));
                continue;
            }
            for (place, &prime) in primes.iter().enumerate().skip(first).rev() {
                if let Some(rest) = worker.misere_difference(rest, prime)? {
                    stack.push((rest, place, [&used[..], &[prime]].concat()));
                }
            }
        }
        Ok(partitions)
    }

    fn by_birthday(&self, mut trees: Vec<Tree>) -> Vec<MisereValue> {
        trees.sort_on(|&g| (self.forms().lengths(g).rank, self.forms().fingerprint(g)));
        trees.into_iter().map(|tree| self.misere_handle(tree)).collect()
    }
}

impl Worker<'_> {
    /// Returns the earlier of `G` and `G + *[1]`.
    fn even(&mut self, g: Tree) -> Work<Tree> {
        let (forms, other) = (self.engine.forms(), self.misere_sum(g, Tree::heap(1)?)?);
        Ok(if forms.lengths(g).rank < forms.lengths(other).rank { g } else { other })
    }

    /// If `G = X + H`, then one of the two is a summand of an option of `G`.
    fn misere_parts(&mut self, root: Tree) -> Work<Vec<Tree>> {
        let forms = self.engine.forms();
        let mut summands = self.fold(
            root,
            |_, g| expand(forms, g).map(Step::Options),
            |worker, g, [options, _]: [Vec<Vec<Tree>>; 2]| {
                let (mut candidates, mut summands) = (options.concat(), vec![worker.even(g)?]);
                candidates.sort_all();
                candidates.dedup();
                for x in candidates {
                    if let Some(h) = worker.misere_difference(g, x)? {
                        summands.extend([x, worker.even(h)?]);
                    }
                }
                summands.sort_all();
                summands.dedup();
                Ok(summands)
            },
        )?;
        let whole = self.even(root)?;
        summands.retain(|&part| part != Tree::ZERO && part != whole);
        summands.sort_on(|&g| (forms.lengths(g).rank, forms.fingerprint(g)));
        Ok(summands)
    }
}
