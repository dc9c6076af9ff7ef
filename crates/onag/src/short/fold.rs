//! Recursion over a game's graph, on a stack of its own.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Game, Worker};
use crate::base::{Loan, Work};

/// What a definition says about one position.
pub(crate) enum Step<K, T> {
    /// Its result, with no need of its options.
    Done(T),
    /// The positions, for Left and for Right, whose results it is made from.
    Options([Vec<K>; 2]),
}

impl<K, T> Step<K, T> {
    pub(crate) fn known_or(
        known: Option<T>,
        options: impl FnOnce() -> Work<[Vec<K>; 2]>,
    ) -> Work<Self> {
        known.map_or_else(|| options().map(Step::Options), |result| Ok(Step::Done(result)))
    }
}

impl Worker<'_> {
    /// Evaluates a recursive definition at `root`, once for each position and at any depth.
    pub(crate) fn fold<K: Copy + Eq + Hash, T: Clone>(
        &mut self,
        root: K,
        mut expand: impl FnMut(&mut Self, K) -> Work<Step<K, T>>,
        mut combine: impl FnMut(&mut Self, K, [Vec<T>; 2]) -> Work<T>,
    ) -> Work<T> {
        let mut results: FxHashMap<K, T> = FxHashMap::default();
        let mut stack = vec![(root, None::<[Vec<K>; 2]>)];
        let mut loan = Loan::new(&self.engine.budget);
        while let Some((key, options)) = stack.pop() {
            if let Some(options) = options {
                // A chain is all expanded before any of it is combined, so both count as work.
                self.tick_by(16)?;
                let parts =
                    options.map(|side| side.iter().map(|key| results[key].clone()).collect());
                results.insert(key, combine(self, key, parts)?);
            } else if let Entry::Vacant(entry) = results.entry(key) {
                match expand(self, key)? {
                    Step::Done(result) => drop(entry.insert(result)),
                    Step::Options(options) => {
                        self.tick_by(16 + options[0].len() + options[1].len())?;
                        let waiting =
                            options.iter().flatten().filter(|key| !results.contains_key(key));
                        let waiting: Vec<_> = waiting.map(|&key| (key, None)).collect();
                        stack.push((key, Some(options)));
                        stack.extend(waiting);
                    }
                }
                loan.grow_to(
                    results.capacity() * size_of::<(K, T)>() + 2 * size_of_val(&stack[..]),
                )?;
            }
        }
        Ok(results.remove(&root).expect("the root is evaluated last"))
    }

    /// Evaluates `f(G) = {f(G^L) + t | f(G^R) - t}` over every `t` in `bonuses`, where `base`
    /// gives `f` of the games at which the recursion ends.
    pub(super) fn fold_adding(
        &mut self,
        g: Game,
        bonuses: &[Game],
        mut base: impl FnMut(&mut Self, Game) -> Work<Option<Game>>,
    ) -> Work<Game> {
        self.fold(
            g,
            |worker, g| Step::known_or(base(worker, g)?, || worker.store.expand(g)),
            |worker, _, options| {
                let (mut left, mut right) = (Vec::new(), Vec::new());
                for &t in bonuses {
                    for &option in &options[0] {
                        left.push(worker.add(option, t)?);
                    }
                    for &option in &options[1] {
                        right.push(worker.sub(option, t)?);
                    }
                }
                worker.canonical(&left, &right)
            },
        )
    }

    /// Decides a claim that holds exactly when none of its `challenges` does, at any depth.
    /// `known` answers the claims that need no search.
    pub(crate) fn decide<Q: Copy + Eq + Hash>(
        &mut self,
        root: Q,
        mut known: impl FnMut(&mut Self, Q) -> Work<Option<bool>>,
        mut challenges: impl FnMut(&mut Self, Q) -> Work<Vec<Q>>,
        mut learn: impl FnMut(&mut Self, Q, bool),
    ) -> Work<bool> {
        let mut answers = FxHashMap::default();
        let mut stack = vec![(root, challenges(self, root)?)];
        let mut loan = Loan::new(&self.engine.budget);
        while let Some((claim, open)) = stack.last_mut() {
            self.tick()?;
            let answer = match open.last() {
                None => true,
                Some(&challenge) => {
                    let answer = match answers.get(&challenge) {
                        Some(&answer) => Some(answer),
                        None => known(self, challenge)?,
                    };
                    match answer {
                        Some(true) => false,
                        Some(false) => {
                            open.pop();
                            continue;
                        }
                        None => {
                            stack.push((challenge, challenges(self, challenge)?));
                            continue;
                        }
                    }
                }
            };
            learn(self, *claim, answer);
            answers.insert(*claim, answer);
            stack.pop();
            loan.grow_to(
                answers.capacity() * size_of::<(Q, bool)>() + 3 * size_of_val(&stack[..]),
            )?;
        }
        Ok(answers[&root])
    }
}
