//! What sets the universes apart: their members, and how each player fares beside an end.

use std::sync::Arc;

use super::Universe::{self, *};
use crate::base::{Budget, Work};
use crate::scoring::{ScoringTree, Side, Sums};
use crate::short::{Step, Worker};
use crate::table::{Memo, SharedMap};
use crate::{Engine, Player, Rational};

/// What an engine knows of one universe.
pub(super) struct Tables {
    results: SharedMap<([ScoringTree; 2], Player), Rational>,
    guarantees: SharedMap<(ScoringTree, Player), (Rational, ScoringTree)>,
    pub(super) order: Arc<Memo<[ScoringTree; 2], bool>>,
    pub(super) simplest: SharedMap<ScoringTree, ScoringTree>,
    /// Those of simplest forms, simplified.
    pub(super) sums: Sums,
}

impl Tables {
    fn new(budget: &Arc<Budget>, cache_entries: usize) -> Tables {
        Tables {
            results: SharedMap::new(budget),
            guarantees: SharedMap::new(budget),
            order: Memo::new(budget, cache_entries),
            simplest: SharedMap::new(budget),
            sums: Sums::new(budget),
        }
    }
}

impl Universe {
    pub(super) fn tables(self, engine: &Engine) -> &Tables {
        let all = || Universe::ALL.map(|_| Tables::new(&engine.budget, engine.cache_entries));
        &engine.table(all)[self as usize]
    }

    pub(crate) fn holds(self, engine: &Engine, tree: ScoringTree) -> bool {
        let node = engine.scoring_store().node(tree);
        match self {
            Misere => true,
            Dicot => node.is_dicotic,
            DeadEnding => node.is_dead_ending,
            Guaranteed => node.is_guaranteed,
        }
    }

    /// Returns the result of a sum if `first` starts: its score, or else 1 if Left wins and -1 if
    /// Right does.
    pub(super) fn result(
        self,
        worker: &mut Worker<'_>,
        sum: [ScoringTree; 2],
        first: Player,
    ) -> Work<Rational> {
        let (store, results) = (worker.engine.scoring_store(), &self.tables(worker.engine).results);
        worker.fold(
            (sum, first),
            |_, (sum, mover)| {
                let options = store.sum_options(sum, mover).map(|it| (it, mover.opponent()));
                Step::known_or(results.get(&(sum, mover)), || Ok([options.collect(), vec![]]))
            },
            |_, (sum, mover), [options, _]| {
                let options = options.into_iter();
                let best = if mover == Player::Left { options.max() } else { options.min() };
                let end = || match self {
                    Guaranteed => store.sum_atom(sum, mover),
                    _ => mover.pick(1, -1).into(),
                };
                Ok(results.insert((sum, mover), best.unwrap_or_else(end), 0))
            },
        )
    }

    /// Returns the end in which `player`'s opponent may wait once more than in `end`. From 0, these
    /// are the *perfect murders* `{|0,M}` of misère play, and the passes `<!0|W>` of scoring play.
    pub(super) fn longer_wait(
        self,
        engine: &Engine,
        player: Player,
        end: ScoringTree,
    ) -> ScoringTree {
        let store = engine.scoring_store();
        let atom = store.side(end, player).clone();
        let options = if self == Guaranteed { vec![end] } else { vec![ScoringTree::ZERO, end] };
        store.intern(player.sides(atom, Side::Options(options)))
    }

    /// Returns `player`'s worst result on starting a game beside any end of their own in the universe,
    /// and such an end. `G >= H` needs both of `G`'s to be at least `H`'s, which is the **proviso**.
    ///
    /// Among all misère games the end is not given, since it is as large as the game.
    pub(super) fn guarantee(
        self,
        worker: &mut Worker<'_>,
        tree: ScoringTree,
        player: Player,
    ) -> Work<(Rational, ScoringTree)> {
        let (engine, zero) = (worker.engine, ScoringTree::ZERO);
        let (store, known) = (engine.scoring_store(), &self.tables(engine).guarantees);
        if self == Misere {
            let winner = player.swapped_if(store.side(tree, player).atom().is_none());
            return Ok((winner.pick(1, -1).into(), zero));
        } else if let Some(known) = known.get(&(tree, player)) {
            return Ok(known);
        }
        // No longer wait can be used up.
        let waits = if self == Dicot { 0 } else { store.node(tree).height };
        worker.tick_by(16 * waits)?;
        let end = (0..waits).fold(zero, |end, _| self.longer_wait(engine, player, end));
        let (alone, beside) =
            (self.result(worker, [tree, zero], player)?, self.result(worker, [tree, end], player)?);
        let is_worse = player.pick(beside < alone, beside > alone);
        Ok(known.insert((tree, player), if is_worse { (beside, end) } else { (alone, zero) }, 0))
    }

    /// Returns a player for whom the proviso of `g >= h` fails.
    pub(super) fn broken_proviso(
        self,
        worker: &mut Worker<'_>,
        [g, h]: [ScoringTree; 2],
    ) -> Work<Option<Player>> {
        for player in Player::BOTH {
            if self.guarantee(worker, g, player)?.0 < self.guarantee(worker, h, player)?.0 {
                return Ok(Some(player));
            }
        }
        Ok(None)
    }
}
