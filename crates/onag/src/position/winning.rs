//! Finding the moves that win.

use super::{Component, Kind, Listing, Move, Quota};
use crate::base::Sort;
use crate::search::Summands;
use crate::short::Worker;
use crate::{Engine, Error, Player, Position, Result, Value};

/// Steps enough to look a position up, but not to search one.
const GLANCE: u64 = 16;
/// Those of a tenth of a second or so.
const SHORT_SEARCH: u64 = 1 << 20;

impl Engine {
    /// Returns whether `player` wins by moving first.
    pub fn wins_first(
        &self,
        position: &(impl Clone + Into<Position>),
        player: Player,
    ) -> Result<bool> {
        let position: Position = position.clone().into();
        self.race(|worker| worker.wins(&position.0, player))
    }

    /// Returns the places of one player's moves, in about the order in which a search tries them.
    pub fn order_of_promise(&self, moves: &[Move]) -> Result<Vec<usize>> {
        let mut options = Vec::from_iter(moves.iter().map(|each| each.result.clone()).enumerate());
        if let Some(first) =
            moves.first().filter(|_| !options.iter().any(|it| it.1.is_transfinite()))
        {
            self.sort_by_promise(&mut options, first.player)?;
        }
        Ok(options.into_iter().map(|(place, _)| place).collect())
    }

    /// Does that for the moves that a search of `position` has left open, after it was stopped.
    /// Those that the tables show to lose are left out, and the order is the one that it would go on in.
    pub fn open_moves(&self, position: &Position, moves: &[Move]) -> Result<Vec<usize>> {
        let order = self.order_of_promise(moves)?;
        let Some(Move { player, .. }) = moves.first().filter(|_| !position.is_transfinite()) else {
            return Ok(order);
        };
        self.alone(|worker| {
            let (mut open, mut options) = (Vec::new(), Vec::new());
            for &place in &order {
                let option = &moves[place].result.0;
                if worker.within(GLANCE, |it| it.wins(option, player.opponent()))? != Some(true) {
                    open.push(place);
                    options.push(Summands::of(worker, option)?);
                }
            }
            let ranks =
                Summands::of(worker, &position.0)?.places_in_search(worker, *player, &options)?;
            let mut ranked = Vec::from_iter(ranks.into_iter().zip(open));
            ranked.sort_on(|&(rank, _)| rank);
            Ok(ranked.into_iter().map(|(_, place)| place).collect())
        })
    }

    /// Returns the place of one of some positions that `player` loses by moving first, if there is
    /// one. It prefers one that the tables know, or that the caller knows and gives as `None`, and makes
    /// no position after that.
    pub fn easiest_loss(
        &self,
        positions: &mut dyn Iterator<Item = Result<Option<Position>>>,
        player: Player,
    ) -> Result<Option<usize>> {
        let (mut open, mut worker) = (Vec::new(), self.worker());
        for (place, position) in positions.enumerate() {
            let Some(position) = position? else { return Ok(Some(place)) };
            match worker.within(GLANCE, |worker| worker.wins(&position.0, player))? {
                Some(false) => return Ok(Some(place)),
                Some(true) => {}
                None => open.push((place, position)),
            }
        }
        drop(worker);
        self.sort_by_promise(&mut open, player.opponent())?;
        for (place, position) in open {
            if !self.wins_first(&position, player)? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// Returns a position's value if the tables have those of its parts.
    pub fn known_value(&self, position: &Position) -> Result<Option<Value>> {
        let value = |worker: &mut Worker<'_>| Summands::of(worker, &position.0)?.value(worker);
        Ok(self.worker().within(GLANCE, value)?.map(|value| self.handle(value)))
    }

    /// Returns the first moves with which `player` wins. There are none if they lose by starting.
    pub fn winning_moves(
        &self,
        position: &(impl Clone + Into<Position>),
        player: Player,
    ) -> Result<Vec<Move>> {
        let position = position.clone().into();
        self.winning(&position, player, 0, Quota::ALL)?.of(&position)
    }

    /// Returns one of the [`winning_moves`](Self::winning_moves). It can be found sooner, and
    /// where all are too many to list.
    pub fn winning_move(
        &self,
        position: &(impl Clone + Into<Position>),
        player: Player,
    ) -> Result<Option<Move>> {
        let position: Position = position.clone().into();
        // A long search would name its own move. That depends on the tables, so it can't be given, and
        // the search would be wasted.
        match self.alone(|worker| worker.within(SHORT_SEARCH, |it| it.wins(&position.0, player)))? {
            Some(false) => Ok(None),
            Some(true) => self.first_winning_move(&position, player),
            None => match self.first_winning_move(&position, player) {
                Err(Error::SizeLimit(_) | Error::Undefined(_))
                    if !self.wins_first(&position, player)? =>
                {
                    Ok(None)
                }
                found => found,
            },
        }
    }

    fn first_winning_move(&self, position: &Position, player: Player) -> Result<Option<Move>> {
        // Short lists of moves mostly hold one, and long ones are slow to make.
        match self.winning(position, player, 0, Quota { wins: 1, bytes: 1 << 14 }) {
            Ok(mut wins) if !wins.items.is_empty() => return Ok(wins.items.pop()),
            Ok(_) | Err(Error::SizeLimit(_)) => {}
            Err(error) => return Err(error),
        }
        let mut wins = self.winning(position, player, 0, Quota::ALL.with_wins(1))?;
        wins.whole |= !wins.items.is_empty();
        Ok(wins.of(position)?.pop())
    }

    /// Returns the moves in `position` with which `player` wins its sum with `*beside`.
    pub(crate) fn winning(
        &self,
        position: &Position,
        player: Player,
        beside: u64,
        quota: Quota,
    ) -> Result<Listing<Move>> {
        if position.is_transfinite()
            && let Some(wins) = self.transfinite_wins(position, player, beside, quota)?
        {
            return Ok(wins);
        }
        let (targets, mut wins) = (self.targets(position, beside)?, Listing::new());
        for (index, (component, target)) in position.0.iter().zip(targets).enumerate() {
            let wanted = quota.wins - wins.items.len();
            if wanted == 0 {
                break;
            }
            let mut options =
                self.component_moves(component, player, target, quota.with_wins(wanted))?;
            if wanted == 1 && target.is_none() && matches!(component.kind, Kind::Rules(_)) {
                self.sort_by_promise(&mut options.items, player)?;
            }
            let nimber = self.nimber(target.unwrap_or(beside))?;
            let verdicts = self.race(|worker| {
                let (mut verdicts, mut found) = (Vec::new(), 0);
                for (_, option) in &options.items {
                    let sum = match target {
                        Some(_) => option.clone() + nimber,
                        None => position.replaced(index, option) + nimber,
                    };
                    worker.tick_by(64 + sum.0.len())?;
                    let wins = !worker.wins(&sum.0, player.opponent())?;
                    verdicts.push(wins);
                    found += usize::from(wins);
                    if found == wanted {
                        break;
                    }
                }
                Ok(verdicts)
            })?;
            let mut verdicts = verdicts.into_iter();
            options.items.retain(|_| verdicts.next() == Some(true));
            wins.add(position, index, player, options);
        }
        Ok(wins)
    }

    /// Puts moves in about the order in which a search tries them, so that one that wins is met
    /// soon. The order does not depend on what is in the tables.
    fn sort_by_promise<N>(&self, moves: &mut Vec<(N, Position)>, player: Player) -> Result<()> {
        let dangers = self.alone(|worker| {
            let danger = |(_, option): &(N, Position)| {
                worker.tick_by(64)?;
                Ok(Summands::of(worker, &option.0)?.danger(worker, player.opponent()))
            };
            moves.iter().map(danger).collect::<Result<Vec<_>>>()
        })?;
        let mut sorted: Vec<_> = dangers.into_iter().zip(moves.drain(..)).collect();
        sorted.sort_on(|&(danger, _)| danger);
        moves.extend(sorted.into_iter().map(|(_, each)| each));
        Ok(())
    }

    /// Returns, for each impartial component, the Grundy value to which a move in it must lead.
    /// Beside a partizan position there is none, since its value may cost far more than who wins.
    fn targets(&self, position: &Position, beside: u64) -> Result<Vec<Option<u64>>> {
        let impartial = position.0.iter().map(|each| self.is_impartial_kind(&each.kind));
        let impartial = impartial.collect::<Result<Vec<_>>>()?;
        let is_costly = |(each, impartial): (&Component, &bool)| {
            matches!(each.kind, Kind::Rules(_)) && !impartial
        };
        let zero = Kind::Value(self.zero());
        if position.0.iter().filter(|each| each.kind != zero).count() == 1 {
            let target = |(each, impartial): (&Component, bool)| {
                (impartial && each.kind != zero).then_some(beside)
            };
            return Ok(position.0.iter().zip(impartial).map(target).collect());
        } else if !impartial.contains(&true) || position.0.iter().zip(&impartial).any(is_costly) {
            return Ok(vec![None; impartial.len()]);
        }
        let values = position.components().map(|each| self.value(&each));
        let values = values.collect::<Result<Vec<_>>>()?;
        let total = values.iter().try_fold(self.nimber(beside)?, |sum, &g| self.add(sum, g))?;
        let target = |(value, impartial)| match impartial {
            true => Ok(self.as_nimber(self.sub(total, value)?)?.and_then(|n| n.to_u64())),
            false => Ok(None),
        };
        values.into_iter().zip(impartial).map(target).collect()
    }
}
