//! A game beside which Left does worse with `G` than with `H`, where `G >= H` fails.
//!
//! It is made as in the proof of the test. If the proviso fails, an end serves. If a threat has no
//! answer, the witness has an option to meet each try: the witness against that answer.

use super::Universe::{self, *};
use super::order::{Pair, answers, threats};
use crate::base::Work;
use crate::scoring::{ScoringTree, Side};
use crate::short::{Step, Worker};
use crate::{Player, Rational};

/// Why `G >= H` fails, and with whose start that is shown.
enum Failure {
    Proviso(Player),
    /// The pair that this player's threat leaves.
    Threat(Player, Pair),
}

impl Universe {
    fn failure(self, worker: &mut Worker<'_>, pair: Pair) -> Work<Failure> {
        if let Some(player) = self.broken_proviso(worker, pair)? {
            return Ok(Failure::Proviso(player));
        }
        let store = worker.engine.scoring_store();
        'threats: for (player, left) in threats(store, pair) {
            for answer in answers(store, left).into_iter().flatten() {
                if self.at_least(worker, answer)? {
                    continue 'threats;
                }
            }
            return Ok(Failure::Threat(player, left));
        }
        unreachable!("the inequality fails")
    }

    /// Returns a game beside which a form is won by `winner`, who does not start. A score above 0 is a
    /// win for Left. In misère play this is the form's *adjoint*.
    fn lost_by_starting(
        self,
        worker: &mut Worker<'_>,
        tree: ScoringTree,
        winner: Player,
    ) -> Work<ScoringTree> {
        let store = worker.engine.scoring_store();
        if self == Guaranteed {
            let worst = &store.node(tree).atoms[winner as usize];
            return Ok(store.number(Rational::from(winner.pick(1, -1)) - worst));
        }
        worker.fold(
            tree,
            |_, tree| Ok(Step::Options(store.expand(tree))),
            |worker, _, [left, right]| {
                let side = |options: Vec<_>| {
                    if options.is_empty() { vec![ScoringTree::ZERO] } else { options }
                };
                self.simplified(worker, [right, left].map(side).map(Side::Options))
            },
        )
    }

    /// Returns the game in which `player` may move to `option`, and the opponent has an answer that
    /// wins to each move of `player`'s in `tree`.
    fn forcing(
        self,
        worker: &mut Worker<'_>,
        player: Player,
        option: Option<ScoringTree>,
        tree: ScoringTree,
    ) -> Work<ScoringTree> {
        let mut replies = Vec::new();
        for &moved in worker.engine.scoring_store().options(tree, player) {
            replies.push(self.lost_by_starting(worker, moved, player.opponent())?);
        }
        if replies.is_empty() {
            replies.push(ScoringTree::ZERO);
        }
        let own = Side::new(Vec::from_iter(option), || Rational::ZERO);
        self.simplified(worker, player.sides(own, Side::Options(replies)))
    }

    /// Returns a witness for the start of the player whose proviso fails.
    fn by_proviso(self, worker: &mut Worker<'_>, pair: Pair, player: Player) -> Work<ScoringTree> {
        let worse = pair[player as usize];
        if self == Misere {
            return self.forcing(worker, player, None, worse);
        }
        let end = self.guarantee(worker, worse, player)?.1;
        let [g, h] = pair.map(|tree| self.result(worker, [tree, end], player));
        let between = worker.engine.scoring_store().number(-(g? + h?).halved(1));
        self.sum(worker, [end, between])
    }

    /// Returns a game beside which Right wins the pair's first if Left starts, and Left wins its second
    /// if Right starts, given the witnesses against the answers in each.
    fn link(
        self,
        worker: &mut Worker<'_>,
        pair: Pair,
        [in_first, in_second]: [Vec<[ScoringTree; 2]>; 2],
    ) -> Work<ScoringTree> {
        let mut side = |player: Player, witnesses: Vec<[ScoringTree; 2]>| -> Work<Side> {
            let other = player.opponent();
            let mut options = Vec::from_iter(witnesses.into_iter().map(|it| it[other as usize]));
            if options.is_empty() {
                // The side must not be an end, so it gets a move that loses.
                let reply = self.lost_by_starting(worker, pair[player as usize], other)?;
                options
                    .push(self.simplified(worker, [(); 2].map(|()| Side::Options(vec![reply])))?);
            }
            Ok(Side::Options(options))
        };
        let sides = [side(Player::Left, in_second)?, side(Player::Right, in_first)?];
        self.simplified(worker, sides)
    }

    /// Returns, for Left's start and for Right's, a member beside which Right wins the first of a
    /// pair and Left wins the second. The first must not be at least the second.
    pub(super) fn witnesses(self, worker: &mut Worker<'_>, pair: Pair) -> Work<[ScoringTree; 2]> {
        let store = worker.engine.scoring_store();
        worker.fold(
            pair,
            |worker, pair| {
                Ok(Step::Options(match self.failure(worker, pair)? {
                    Failure::Proviso(_) => Default::default(),
                    Failure::Threat(_, left) => answers(store, left).map(Iterator::collect),
                }))
            },
            |worker, pair, witnesses| {
                let (first, witness) = match self.failure(worker, pair)? {
                    Failure::Proviso(player) => (player, self.by_proviso(worker, pair, player)?),
                    Failure::Threat(player, left) => (player, self.link(worker, left, witnesses)?),
                };
                let other = first.opponent();
                Ok(first.sides(
                    witness,
                    self.forcing(worker, other, Some(witness), pair[other as usize])?,
                ))
            },
        )
    }
}
