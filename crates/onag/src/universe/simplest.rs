//! The one simplest form of each value.

use rustc_hash::FxHashSet;

use super::Universe::{self, *};
use crate::Player;
use crate::base::{Sort, Work};
use crate::scoring::{ScoringTree, Side};
use crate::short::{Step, Worker};

impl Universe {
    /// Returns the simplest form of a member.
    pub(crate) fn simplest(self, worker: &mut Worker<'_>, tree: ScoringTree) -> Work<ScoringTree> {
        let (store, known) = (worker.engine.scoring_store(), &self.tables(worker.engine).simplest);
        worker.fold(
            tree,
            |_, tree| Step::known_or(known.get(&tree), || Ok(store.expand(tree))),
            |worker, tree, options| {
                Ok(known.insert(
                    tree,
                    self.simplified(worker, store.with_options(tree, options))?,
                    0,
                ))
            },
        )
    }

    /// Returns the simplest form of the sum of two simplest forms.
    pub(crate) fn sum(self, worker: &mut Worker<'_>, pair: [ScoringTree; 2]) -> Work<ScoringTree> {
        let sums = &self.tables(worker.engine).sums;
        worker.scoring_sum(pair, sums, |worker, sides| self.simplified(worker, sides))
    }

    /// Returns the simplest form of a member whose options are simplest.
    pub(crate) fn simplified(
        self,
        worker: &mut Worker<'_>,
        mut sides: [Side; 2],
    ) -> Work<ScoringTree> {
        for player in Player::BOTH {
            if let Side::Options(options) = &mut sides[player as usize] {
                *options = self.undominated(worker, player, std::mem::take(options))?;
            }
        }
        let (store, known) = (worker.engine.scoring_store(), &self.tables(worker.engine).simplest);
        let first = store.intern(sides);
        if let Some(known) = known.get(&first) {
            return Ok(known);
        }
        let mut tree = first;
        loop {
            let before = tree;
            for player in Player::BOTH {
                tree = self.bypassed(worker, tree, player)?;
                tree = self.with_ends_reversed(worker, tree, player)?;
            }
            if tree == before {
                break;
            }
        }
        if let (Dicot | DeadEnding, [left, right]) = (self, store.expand(tree))
            && let ([left], [right]) = (&left[..], &right[..])
            && self.reversal(worker, tree, Player::Left, *left, true)?.is_some()
            && self.reversal(worker, tree, Player::Right, *right, true)?.is_some()
        {
            tree = ScoringTree::ZERO;
        }
        Ok(known.insert(first, tree, 0))
    }

    /// Returns those of some simplest forms than which no other is better for `player`.
    fn undominated(
        self,
        worker: &mut Worker<'_>,
        player: Player,
        mut options: Vec<ScoringTree>,
    ) -> Work<Vec<ScoringTree>> {
        options.sort_all();
        options.dedup();
        let mut kept = Vec::new();
        'options: for option in options {
            worker.tick_by(1 + kept.len())?;
            for place in (0..kept.len()).rev() {
                if self.at_least(worker, player.sides(kept[place], option))? {
                    continue 'options;
                } else if self.at_least(worker, player.sides(option, kept[place]))? {
                    kept.swap_remove(place);
                }
            }
            kept.push(option);
        }
        Ok(kept)
    }

    /// Returns a reply to an option of `player`'s that leaves them no better off than in the game,
    /// and in which they have no move just if `to_end`.
    fn reversal(
        self,
        worker: &mut Worker<'_>,
        game: ScoringTree,
        player: Player,
        option: ScoringTree,
        to_end: bool,
    ) -> Work<Option<ScoringTree>> {
        let store = worker.engine.scoring_store();
        for &reply in store.options(option, player.opponent()) {
            if store.options(reply, player).is_empty() == to_end
                && self.at_least(worker, player.sides(game, reply))?
            {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    fn with_side(
        worker: &Worker<'_>,
        game: ScoringTree,
        player: Player,
        side: Side,
    ) -> ScoringTree {
        let store = worker.engine.scoring_store();
        store.intern(player.sides(side, store.side(game, player.opponent()).clone()))
    }

    /// Bypasses `player`'s reversible options, and drops those that are then dominated.
    fn bypassed(
        self,
        worker: &mut Worker<'_>,
        game: ScoringTree,
        player: Player,
    ) -> Work<ScoringTree> {
        let store = worker.engine.scoring_store();
        let (mut open, mut kept) = (store.options(game, player).to_vec(), Vec::new());
        let mut seen: FxHashSet<_> = open.iter().copied().collect();
        while let Some(option) = open.pop() {
            worker.tick_by(4)?;
            match self.reversal(worker, game, player, option, false)? {
                Some(reply) => {
                    open.extend(store.options(reply, player).iter().filter(|&&it| seen.insert(it)))
                }
                None => kept.push(option),
            }
        }
        if kept.is_empty() {
            return Ok(game);
        }
        let kept = self.undominated(worker, player, kept)?;
        Ok(Self::with_side(worker, game, player, Side::Options(kept)))
    }

    /// An option that reverses to an end is dropped if the player's guarantee does not rest on it, and
    /// otherwise gives way to the simplest option that does the same.
    fn with_ends_reversed(
        self,
        worker: &mut Worker<'_>,
        mut game: ScoringTree,
        player: Player,
    ) -> Work<ScoringTree> {
        let (engine, store) = (worker.engine, worker.engine.scoring_store());
        for &option in store.options(game, player) {
            let Some(end) = self.reversal(worker, game, player, option, true)? else { continue };
            let atom = store.side(end, player).atom().expect("it is an end");
            let mut others = store.options(game, player).to_vec();
            others.retain(|&other| other != option);
            let without =
                Self::with_side(worker, game, player, Side::new(others.clone(), || atom.clone()));
            if self.holds(engine, without)
                && self.guarantee(worker, without, player)?.0
                    == self.guarantee(worker, game, player)?.0
            {
                game = without;
                continue;
            }
            let mut wait = store.number(atom.clone());
            while !self.at_least(worker, player.sides(game, wait))? {
                worker.tick_by(16)?;
                wait = self.longer_wait(engine, player, wait);
            }
            let own =
                if self == Dicot { Side::Options(vec![wait]) } else { Side::Atom(atom.clone()) };
            others.push(store.intern(player.sides(own, Side::Options(vec![wait]))));
            game = Self::with_side(worker, game, player, Side::Options(others));
        }
        Ok(game)
    }
}
