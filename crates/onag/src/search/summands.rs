//! The value and the winner of a sum of positions.

use std::sync::Arc;

use smallvec::SmallVec;

use super::part::{Packed, Part};
use super::space::Space;
use crate::base::Work;
use crate::rules::{AnyRuleset, Board, Job, Known, MOVE};
use crate::short::{Game, Worker};
use crate::{Player, Result, Ruleset, Value};

/// The steps that each way to a winner gets in its first turn, a millisecond or so.
const FIRST_TURN: u64 = 1 << 15;

/// A value, and the parts that are yet to be evaluated. Who wins can be told without their values.
pub(crate) struct Summands {
    pub(super) known: Game,
    /// Each part, and whether it is negated.
    pub(super) parts: SmallVec<[(Part, bool); 2]>,
}

impl Summands {
    pub(crate) fn new() -> Summands {
        Summands { known: Game::ZERO, parts: SmallVec::new() }
    }

    pub(crate) fn add_game(&mut self, worker: &mut Worker<'_>, g: Game, negated: bool) -> Work<()> {
        let g = worker.negate_if(negated, g)?;
        self.known = worker.add(self.known, g)?;
        Ok(())
    }

    pub(super) fn add_known(
        &mut self,
        worker: &mut Worker<'_>,
        known: Known,
        negated: bool,
    ) -> Result<()> {
        let engine = worker.engine;
        let (g, negated) = match known {
            Known::Number(number) => (Game::number(engine.dyadic(number)?), negated),
            Known::Nimber(n) => (worker.nimber(n)?, false),
            Known::Value(value) => (engine.game(value)?, negated),
            Known::Law(law) => {
                self.parts.push((Part::Law(law), negated));
                return Ok(());
            }
            Known::Packed { game, layout, words, negated: own } => {
                let board = Packed::new(&game, Board { layout, words: &words });
                return self.add_packed(worker, &Space::of(engine, game), &board, negated != own);
            }
        };
        Ok(self.add_game(worker, g, negated)?)
    }

    pub(super) fn add_packed(
        &mut self,
        worker: &mut Worker<'_>,
        space: &Arc<Space>,
        board: &Packed,
        negated: bool,
    ) -> Result<()> {
        let rest = board.each_part(|board, size, own| {
            let part = Part::Packed { space: Arc::clone(space), board, size };
            self.parts.push((part, negated != own));
        });
        let rest = match board.is_impartial() {
            true => worker.nimber(rest as u64)?,
            false => Game::number(worker.store.dyadics.of(rest)),
        };
        Ok(self.add_game(worker, rest, negated)?)
    }

    pub(crate) fn add_position(
        &mut self,
        worker: &mut Worker<'_>,
        position: &dyn AnyRuleset,
        negated: bool,
    ) -> Result<()> {
        let mut known = Vec::new();
        position.each_part(worker, &mut known, &mut |_, part, own| {
            self.parts.push((Part::General(part.shared()), negated != own));
            Ok(())
        })?;
        known.into_iter().try_for_each(|known| self.add_known(worker, known, negated))
    }

    /// Returns the value of all but the part at `skipped`.
    fn value_without(&self, worker: &mut Worker<'_>, skipped: Option<usize>) -> Result<Game> {
        let mut sum = self.known;
        for (index, (part, negated)) in self.parts.iter().enumerate() {
            if Some(index) != skipped {
                let g = part.value(worker)?;
                let g = worker.negate_if(*negated, g)?;
                sum = worker.add(sum, g)?;
            }
        }
        Ok(sum)
    }

    pub(crate) fn value(&self, worker: &mut Worker<'_>) -> Result<Game> {
        self.value_without(worker, None)
    }

    /// Returns whether `player` wins by moving first.
    ///
    /// To evaluate all parts but the largest is the better way if their values are simple, and
    /// to play out the sum if they are not. Which it is can't be told beforehand, so the two take
    /// turns of doubling length, and each goes on from what it has left in the tables.
    pub(crate) fn wins(&self, worker: &mut Worker<'_>, player: Player) -> Result<bool> {
        if let [(part, negated)] = &self.parts[..] {
            let target = worker.negate_if(!negated, self.known)?;
            if let Some(wins) = part.beats(worker, player.swapped_if(*negated), target)? {
                return Ok(wins);
            }
        }
        if self.parts.iter().all(|(part, _)| !part.is_played_out()) {
            return self.wins_by_values(worker, player);
        }
        let mut steps = FIRST_TURN;
        loop {
            if let Some(wins) =
                worker.within(steps, |worker| self.wins_by_values(worker, player))?
            {
                return Ok(wins);
            }
            if let Some(Some(wins)) =
                worker.within(steps, |worker| self.play_out(worker, player))?
            {
                return Ok(wins);
            }
            steps = steps.saturating_mul(2);
        }
    }

    /// Returns a guess at how unwise it is to leave the sum to `player`: their lead, and then its
    /// parts' sizes.
    pub(crate) fn danger(&self, worker: &Worker<'_>, player: Player) -> (i64, u64) {
        let (mut lead, mut work) = (i64::from(worker.store.midpoint(self.known, MOVE)), 0);
        for (part, negated) in &self.parts {
            let estimate = i64::from(part.estimate());
            let threats = i64::from(part.threats(player.swapped_if(*negated)));
            lead += if *negated { -estimate } else { estimate } + player.pick(threats, -threats);
            work += u64::from(part.size()).pow(2);
        }
        (player.pick(lead, -lead), work)
    }

    /// Returns for each of `player`'s options its place among those that the search of a lone board
    /// tries first, or a later place if it is not one of them.
    pub(crate) fn places_in_search(
        &self,
        worker: &mut Worker<'_>,
        player: Player,
        options: &[Summands],
    ) -> Result<Vec<usize>> {
        let mut first = Vec::new();
        if let [(part, negated)] = &self.parts[..] {
            let target = worker.negate_if(!negated, self.known)?;
            first = part.first_options(worker, player.swapped_if(*negated), target)?;
        }
        let place = |option: &Summands| match option.parts.iter().max_by_key(|it| it.0.size()) {
            Some((Part::Packed { board, .. }, _)) => first.iter().position(|it| it == board),
            _ => None,
        };
        Ok(options.iter().map(|option| place(option).unwrap_or(first.len())).collect())
    }

    fn wins_by_values(&self, worker: &mut Worker<'_>, player: Player) -> Result<bool> {
        let largest = (0..self.parts.len()).max_by_key(|&index| self.parts[index].0.size());
        let rest = self.value_without(worker, largest)?;
        let Some((part, negated)) = largest.map(|index| &self.parts[index]) else {
            return Ok(!worker.as_good(player, Game::ZERO, rest)?);
        };
        let (player, target) = (player.swapped_if(*negated), worker.negate_if(!negated, rest)?);
        match part.beats(worker, player, target)? {
            Some(wins) => Ok(wins),
            None => {
                let value = part.value(worker)?;
                Ok(!worker.as_good(player, target, value)?)
            }
        }
    }
}

impl Job<'_, '_> {
    /// Does what [`Engine::value`](crate::Engine::value) does, as part of this job.
    pub fn value(&mut self, position: &impl Ruleset) -> Result<Value> {
        let mut summands = Summands::new();
        summands.add_position(self.0, position, false)?;
        Ok(self.engine().handle(summands.value(self.0)?))
    }
}
