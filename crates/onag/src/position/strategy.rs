//! The winner's plan for one turn of forcing games, in a compound or in a sum.

use super::lengths::Length;
use super::{Kind, Position, Transfinite};
use crate::impartial::{Compound, OrdinalTurn, Pick, Wanted};
use crate::short::Worker;
use crate::transfinite::Ordinal;
use crate::{Engine, Error, Player, Result};

/// The positions into which a part's turn is forced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ends {
    /// Those of a forcing game: each an [`End`](OrdinalTurn::End) or an [`Onward`](OrdinalTurn::Onward).
    Piles(Vec<OrdinalTurn>),
    /// The options of an ordinary game.
    Options(Vec<Position>),
    /// They depend on where the turns in the other parts end, so this part is played last.
    Later,
}

impl Position {
    /// Returns the parts of a conjunctive compound, continued or not, with those of like compounds in
    /// it, and its kind. Of any other position it returns the components.
    pub fn forcing_parts(&self) -> (Option<Compound>, Vec<Position>) {
        use Compound::{Conjunctive, ContinuedConjunctive};
        let Some((kind @ (Conjunctive | ContinuedConjunctive), _)) = self.as_compound() else {
            return (None, self.components().collect());
        };
        let (mut parts, mut stack) = (Vec::new(), vec![self]);
        while let Some(part) = stack.pop() {
            match part.as_compound() {
                Some((own, inner)) if own == kind => stack.extend(inner.iter().rev()),
                _ => parts.push(part.clone()),
            }
        }
        (Some(kind), parts)
    }
}

impl Worker<'_> {
    /// Returns the ends of a part's turn that pass a test. `pick` is the same test, for endless ends.
    fn ends(
        &mut self,
        part: &Position,
        test: &dyn Fn(&mut Self, &Position) -> Result<bool>,
        pick: Pick<'_>,
    ) -> Result<Ends> {
        let engine = self.engine;
        if let Some(pile) = part.as_periodic_pile() {
            let single = |end| Position::single(Kind::Transfinite(Transfinite::Pile(end)));
            return pile.ends(engine, &mut |end| test(self, &single(end)), pick).map(Ends::Piles);
        }
        let all: Vec<_> = match part.as_pile() {
            Some(pile) => pile.ends().map(Kind::Pile).map(Position::single).collect(),
            None => engine.moves(part, Player::Left)?.into_iter().map(|each| each.result).collect(),
        };
        let mut kept = Vec::new();
        for end in all {
            if test(self, &end)? {
                kept.push(end);
            }
        }
        Ok(match part.as_pile() {
            Some(_) => Ends::Piles(
                kept.iter().filter_map(Position::ordinal_pile).map(OrdinalTurn::End).collect(),
            ),
            None => Ends::Options(kept),
        })
    }

    fn wanted_ends(&mut self, part: &Position, length: Length, wanted: &Wanted) -> Result<Ends> {
        let test = |worker: &mut Self, end: &Position| {
            Ok(wanted.has(&worker.ordinal_length(length, &end.0)?))
        };
        // No position with a remoteness has endless ends.
        self.ends(part, &test, Pick::BySuspense(wanted))
    }

    fn lengths_of(&mut self, length: Length, parts: &[Position]) -> Result<Vec<Ordinal>> {
        parts.iter().map(|part| self.ordinal_length(length, &part.0)).collect()
    }

    /// Lemmas 5 and 6. The *leader* is the first part with the greatest suspense.
    fn plan_by_suspense(
        &mut self,
        parts: &[Position],
        made: &[Option<Position>],
    ) -> Result<Vec<Ends>> {
        let before = self.lengths_of(Length::Suspense, parts)?;
        let greatest = &before.iter().max().cloned().unwrap_or(Ordinal::ZERO);
        let greatest_odd =
            &before.iter().filter(|m| !m.is_even()).max().cloned().unwrap_or(Ordinal::ZERO);
        let leader = before.iter().position(|m| m == greatest);
        let mut plan = Vec::new();
        for (index, (part, m)) in parts.iter().zip(&before).enumerate() {
            let (leads, earlier) = (leader == Some(index), m.approach(0));
            let wanted = Wanted(match (greatest.is_even(), m.is_even()) {
                (false, true) => [Wanted::ALL, Wanted::below(m)],
                (false, false) if leads => [Wanted::from(&earlier), Wanted::NONE],
                (false, false) => [Wanted::ALL, Wanted::NONE],
                (true, false) => [Wanted::below(m), Wanted::ALL],
                (true, true) if leads => [Wanted::NONE, Wanted::from(greatest_odd)],
                (true, true) => [Wanted::NONE, Wanted::ALL],
            });
            let ends = self.wanted_ends(part, Length::Suspense, &wanted)?;
            plan.push(match (&ends, part.forcing_turn()) {
                (Ends::Piles(set), Some(turn))
                    if leads
                        && !m.is_even()
                        && self.engine.forcing_choice(&turn, set, true)?.is_none() =>
                {
                    self.ends_short_of(&earlier, part, &before, made)?
                }
                _ => ends,
            });
        }
        Ok(plan)
    }

    /// The leader can pass any suspense below a limit, but not reach it. So it must know how far the
    /// turns in the safe parts can go, or have gone.
    fn ends_short_of(
        &mut self,
        limit: &Ordinal,
        leader: &Position,
        before: &[Ordinal],
        made: &[Option<Position>],
    ) -> Result<Ends> {
        let mut least = Ordinal::ZERO;
        for (index, m) in before.iter().enumerate().filter(|(_, m)| m.is_even()) {
            least = least.max(match made.get(index) {
                Some(Some(end)) => Some(self.ordinal_length(Length::Suspense, &end.0)?)
                    .filter(|after| !after.is_even())
                    .unwrap_or(Ordinal::ZERO),
                _ => m.clone(),
            });
        }
        match least < *limit {
            true => self.wanted_ends(
                leader,
                Length::Suspense,
                &Wanted([Wanted::from(&least), Wanted::NONE]),
            ),
            false => Ok(Ends::Later),
        }
    }

    /// Game B. In a part of least remoteness the winner keeps to the quickest win. In any other they
    /// need only keep the loser from a quicker one, which that part's own remoteness lets them do.
    fn plan_by_remoteness(&mut self, parts: &[Position]) -> Result<Vec<Ends>> {
        let before = self.lengths_of(Length::Remoteness, parts)?;
        let least = &before.iter().min().cloned().unwrap_or(Ordinal::ZERO);
        let leader = before.iter().position(|m| m == least);
        let ends = |(index, part): (usize, &Position)| {
            let mut sides = match leader == Some(index) {
                _ if least.is_zero() => [Wanted::NONE, Wanted::NONE],
                true => [Wanted::below(least), Wanted::NONE],
                false => [Wanted::ALL, Wanted::from(least)],
            };
            sides.rotate_left(usize::from(least.is_even()));
            self.wanted_ends(part, Length::Remoteness, &Wanted(sides))
        };
        parts.iter().enumerate().map(ends).collect()
    }

    /// A winning mover brings the nim sum to 0 in one part, and a winning opponent keeps it from 0 in any.
    fn plan_by_grundy(&mut self, parts: &[Position]) -> Result<Vec<Ends>> {
        let values =
            parts.iter().map(|part| self.ordinal_grundy(&part.0)).collect::<Result<Vec<_>>>()?;
        let sum = values.iter().try_fold(Ordinal::ZERO, |sum, value| sum.nim_add(value))?;
        let mut plan = Vec::new();
        for (part, value) in parts.iter().zip(values) {
            let target = value.nim_add(&sum)?;
            let is_wanted = |after: Ordinal| target <= value && (after == target) != sum.is_zero();
            let test = |worker: &mut Self, end: &Position| match worker.ordinal_grundy(&end.0) {
                // Where choices are secret, some ends may have no value.
                Err(Error::Undefined(_)) if end.has_secret_choices() => Ok(false),
                after => after.map(is_wanted),
            };
            plan.push(self.ends(part, &test, Pick::ByGrundy(&|after| is_wanted(after.into())))?);
        }
        Ok(plan)
    }
}

impl Engine {
    /// Returns the winner's plan for one turn: for each of the [parts](Position::forcing_parts), the
    /// positions into which the winner forces its turn. Whatever the loser picks among them, the winner
    /// goes on winning. A part that has ended has none, nor has one of a sum that is not to be moved in.
    ///
    /// For one pile or a continued conjunctive compound, these are the sets of the paper's Lemma 5 if
    /// the player to move wins, and of its Lemma 6 if not. At a limit, one may be [`Ends::Later`] until
    /// `made` gives the ends of the other parts' turns, by their places.
    pub fn forcing_strategy(
        &self,
        position: &Position,
        made: &[Option<Position>],
    ) -> Result<Vec<Ends>> {
        self.require_impartial(position)?;
        let parts = position.forcing_parts().1;
        for (index, (part, end)) in parts.iter().zip(made).enumerate() {
            let is_end = |end: &Position| match (part.forcing_turn(), end.ordinal_pile()) {
                (Some(turn), Some(x)) => OrdinalTurn::Choice(turn).can_end_at(&x),
                _ => Ok(self.moves(part, Player::Left)?.iter().any(|each| each.result == *end)),
            };
            if !end.as_ref().map_or(Ok(true), is_end)? {
                return Err(Error::Undefined(format!("the turn in part {index} can't end there")));
            }
        }
        self.alone(|worker| match position.forcing_parts() {
            (Some(Compound::Conjunctive), parts) => worker.plan_by_remoteness(&parts),
            (None, parts)
                if position.has_pile() && (parts.len() > 1 || position.has_secret_choices()) =>
            {
                worker.plan_by_grundy(&parts)
            }
            (None, _) => worker.plan_by_suspense(std::slice::from_ref(position), made),
            (_, parts) => worker.plan_by_suspense(&parts, made),
        })
    }
}
