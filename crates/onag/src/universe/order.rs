//! The order of a universe, by the test of Larsson, Nowakowski and Santos.
//!
//! `G >= H` just if the [proviso](Universe::guarantee) holds, and so does **maintenance**: every
//! `G^R` has some `H^R <= G^R` or some `G^RL >= H`, and every `H^L` has some `G^L >= H^L` or some
//! `H^LR <= G`.

use std::collections::{BTreeMap, BTreeSet};

use super::Universe;
use crate::base::{Loan, Work};
use crate::scoring::{ScoringTree, Store};
use crate::short::{Step, Worker};
use crate::table::hash;
use crate::{OrderTable, Player, Result};

/// The claim that the first is at least the second.
pub(super) type Pair = [ScoringTree; 2];

/// Yields the moves that maintenance must answer, each as the pair that it leaves.
pub(super) fn threats(store: &Store, [g, h]: Pair) -> impl Iterator<Item = (Player, Pair)> {
    let in_g = store.options(g, Player::Right).iter().map(move |&it| (Player::Right, [it, h]));
    in_g.chain(store.options(h, Player::Left).iter().map(move |&it| (Player::Left, [g, it])))
}

/// Returns the pairs of which one must hold, to answer the threat that left a pair: those after
/// Left's moves in the first game, and those after Right's in the second.
pub(super) fn answers(store: &Store, [g, h]: Pair) -> [impl Iterator<Item = Pair>; 2] {
    [(Player::Left, g, h), (Player::Right, h, g)].map(|(player, own, other)| {
        store.options(own, player).iter().map(move |&option| player.sides(option, other))
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Claim {
    AtLeast(Pair),
    Unanswered(Pair),
}

impl Universe {
    /// Returns whether `g >= h`.
    pub(super) fn at_least(self, worker: &mut Worker<'_>, pair: Pair) -> Work<bool> {
        let (store, order) = (worker.engine.scoring_store(), &self.tables(worker.engine).order);
        let known = |worker: &mut Worker<'_>, claim| match claim {
            Claim::Unanswered(_) => Ok(None),
            Claim::AtLeast([g, h]) if g == h => Ok(Some(true)),
            Claim::AtLeast(pair) => match order.get(hash(&pair), |other| *other == pair) {
                None => Ok(self.broken_proviso(worker, pair)?.map(|_| false)),
                known => Ok(known),
            },
        };
        if let Some(answer) = known(worker, Claim::AtLeast(pair))? {
            return Ok(answer);
        }
        let challenges = |_: &mut Worker<'_>, claim| {
            Ok(match claim {
                Claim::AtLeast(pair) => {
                    threats(store, pair).map(|it| Claim::Unanswered(it.1)).collect()
                }
                Claim::Unanswered(pair) => {
                    answers(store, pair).into_iter().flatten().map(Claim::AtLeast).collect()
                }
            })
        };
        worker.decide(Claim::AtLeast(pair), known, challenges, |_, claim, answer| {
            if let Claim::AtLeast(pair) = claim {
                order.insert(hash(&pair), pair, answer, 0, 0);
            }
        })
    }

    /// Compares all the followers of some games, the older first, so that no test needs a search.
    pub(super) fn order_table(
        self,
        worker: &mut Worker<'_>,
        trees: &[ScoringTree],
    ) -> Result<OrderTable> {
        let (store, mut followers) = (worker.engine.scoring_store(), BTreeSet::new());
        let roots = |_: &mut _, tree: Option<ScoringTree>| {
            let options = tree.map_or_else(|| [trees.to_vec(), vec![]], |tree| store.expand(tree));
            Ok(Step::Options(options.map(|side| side.into_iter().map(Some).collect())))
        };
        worker.fold(None, roots, |_, tree, _| {
            followers.extend(tree);
            Ok(())
        })?;
        let count = followers.len();
        if count > 4 * trees.len() {
            return OrderTable::from_fn(worker, trees.len(), |worker, i, j| {
                self.at_least(worker, [trees[j], trees[i]])
            });
        }
        // An option is stored before any form that has it.
        let mut places = vec![0; followers.last().map_or(0, |last| last.index() + 1)];
        let mut guarantees = Vec::new();
        for (place, &tree) in followers.iter().enumerate() {
            places[tree.index()] = place;
            for player in Player::BOTH {
                guarantees.push(self.guarantee(worker, tree, player)?.0);
            }
        }
        let ranks: BTreeMap<_, _> = BTreeSet::from_iter(&guarantees).into_iter().zip(0..).collect();
        let ranks: Vec<usize> = guarantees.iter().map(|it| ranks[it]).collect();
        let mut loan = Loan::new(&worker.engine.budget);
        loan.grow_to(count * count + size_of_val(&places[..]))?;
        let mut holds = Vec::<bool>::with_capacity(count * count);
        let at = |[g, h]: Pair| places[g.index()] * count + places[h.index()];
        for (i, &g) in followers.iter().enumerate() {
            worker.tick_by(count)?;
            for (j, &h) in followers.iter().enumerate() {
                let is_answered =
                    |(_, pair)| answers(store, pair).into_iter().flatten().any(|it| holds[at(it)]);
                let has_proviso =
                    ranks[2 * i] >= ranks[2 * j] && ranks[2 * i + 1] >= ranks[2 * j + 1];
                holds.push(has_proviso && threats(store, [g, h]).all(is_answered));
            }
        }
        OrderTable::from_fn(worker, trees.len(), |_, i, j| Ok(holds[at([trees[j], trees[i]])]))
    }
}
