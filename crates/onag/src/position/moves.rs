//! Listing moves.

use super::{Component, Kind, Transfinite};
use crate::rules::{AnyPosition, Wanted};
use crate::{Engine, Error, Moves, Player, Position, Rational, Result};

/// A move in a [`Position`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// Who makes it.
    pub player: Player,
    /// Which component of the sum it is made in, counted from 0.
    pub component: usize,
    /// What its ruleset calls it. A move in a plain value or a form is `to` and the option. One
    /// in a compound joins the moves of its parts: `[0] take 1 & [2] take 3`.
    pub name: String,
    /// The whole position afterwards.
    pub result: Position,
}

/// A value in a move's name is cut off at this many characters.
const NAME_LIMIT: usize = 200;
/// The most bytes of positions in a list of moves. A long strip's moves take its length squared.
pub(crate) const MAX_LISTED: usize = 32 << 20;
/// The most bytes of positions that are made, one after another, to count a component's moves.
const MAX_COUNTED: usize = 1 << 30;

/// How much of a list of moves is made.
#[derive(Clone, Copy)]
pub(crate) struct Quota {
    /// How many winning moves are enough.
    pub(crate) wins: usize,
    /// The bytes of positions that one component's moves may take.
    pub(crate) bytes: usize,
}

impl Quota {
    pub(crate) const ALL: Quota = Quota { wins: usize::MAX, bytes: MAX_LISTED };

    pub(crate) fn with_wins(self, wins: usize) -> Quota {
        Quota { wins, ..self }
    }
}

/// A list that may have been cut short.
pub(crate) struct Listing<T> {
    pub(crate) items: Vec<T>,
    pub(crate) whole: bool,
}

impl<T> Listing<T> {
    pub(crate) fn new() -> Self {
        Listing { items: Vec::new(), whole: true }
    }

    /// Adds an item unless there are `most` already, and returns whether it did.
    pub(crate) fn push_within(&mut self, item: T, most: usize) -> bool {
        let fits = self.items.len() < most;
        self.items.extend(fits.then_some(item));
        self.whole &= fits;
        fits
    }

    pub(crate) fn into_whole(self) -> Result<Vec<T>> {
        let most = MAX_LISTED >> 20;
        let refusal = || format!("a list of moves may hold at most {most} MiB of positions");
        self.whole.then_some(self.items).ok_or_else(|| Error::SizeLimit(refusal()))
    }
}

impl Listing<Move> {
    /// Returns all the moves of `position` that were asked for.
    pub(super) fn of(self, position: &Position) -> Result<Vec<Move>> {
        if !self.whole && position.is_transfinite() {
            let message = match position.has_pile() {
                true => {
                    "a forcing game has contests in place of moves; `strategy` gives the winner's plan"
                }
                false => {
                    "an infinite heap or coin has endlessly many moves, so these can't be listed"
                }
            };
            return Err(Error::SizeLimit(message.into()));
        }
        self.into_whole()
    }

    /// Adds moves in one component, each with its name and what it leaves of that component.
    pub(crate) fn add(
        &mut self,
        position: &Position,
        component: usize,
        player: Player,
        options: Listing<(String, Position)>,
    ) {
        let room = MAX_LISTED / size_of_val(&position.0[..]);
        self.whole &= options.whole;
        for (name, option) in options.items {
            let result = position.replaced(component, &option);
            if !self.push_within(Move { player, component, name, result }, room) {
                return;
            }
        }
    }
}

impl Engine {
    /// Returns all of `player`'s moves, component by component and in each ruleset's order.
    pub fn moves(
        &self,
        position: &(impl Clone + Into<Position>),
        player: Player,
    ) -> Result<Vec<Move>> {
        let position = position.clone().into();
        self.list_moves(&position, player, Quota::ALL)?.of(&position)
    }

    /// Returns how many [`moves`](Self::moves) `player` has, even where they are too many to list.
    pub fn move_count(
        &self,
        position: &(impl Clone + Into<Position>),
        player: Player,
    ) -> Result<Rational> {
        let position: Position = position.clone().into();
        position.components().try_fold(Rational::ZERO, |sum, single| {
            self.check_limits()?;
            let Component { kind, negated } = &single.0[0];
            let count = match kind {
                Kind::Rules(rules) => {
                    let count = self.count_moves(rules, player.swapped_if(*negated))?;
                    let most = MAX_COUNTED >> 30;
                    let refusal = || format!("moves are counted up to {most} GiB of positions");
                    count.ok_or_else(|| Error::SizeLimit(refusal()))?
                }
                _ if let Some(size) = self.as_heap(kind)? => size.into(),
                _ => self.moves(&single, player)?.len() as u128,
            };
            Ok(sum + Rational::from(count))
        })
    }

    /// Returns the number of moves, unless it takes making too many positions.
    fn count_moves(&self, rules: &AnyPosition, player: Player) -> Result<Option<u128>> {
        if let Some(count) = rules.any_move_count(player) {
            return Ok(Some(count));
        }
        let mut moves = Moves::counting(MAX_COUNTED);
        rules.add_moves(Wanted::All(player), &mut moves);
        moves.finish(self)?;
        Ok(moves.room.and(moves.count).map(u128::from))
    }

    pub(crate) fn list_moves(
        &self,
        position: &Position,
        player: Player,
        quota: Quota,
    ) -> Result<Listing<Move>> {
        let mut moves = Listing::new();
        for (index, component) in position.0.iter().enumerate() {
            if moves.whole {
                let options = self.component_moves(component, player, None, quota)?;
                moves.add(position, index, player, options);
            }
        }
        Ok(moves)
    }

    /// Returns `player`'s moves in a component. Given a `target`, it may leave out those that lead
    /// to other Grundy values, and stop when enough lead to that one.
    pub(crate) fn component_moves(
        &self,
        &Component { ref kind, negated }: &Component,
        player: Player,
        target: Option<u64>,
        quota: Quota,
    ) -> Result<Listing<(String, Position)>> {
        self.check_limits()?;
        let mover = player.swapped_if(negated);
        let single = |kind| Position(vec![Component { kind, negated }]);
        // Of a heap's options, which may be too many to list, one at most is wanted.
        let smaller = target.zip(self.as_heap(kind)?).map(|(n, size)| (n < size).then_some(n));
        let smaller = smaller.map(|n| n.map(|n| self.nimber(n)).transpose()).transpose()?;
        let options: Vec<Kind> = match (kind, smaller) {
            (Kind::Rules(rules), _) => {
                let wanted = target.map_or(Wanted::All(mover), Wanted::ToNimber);
                let mut moves = Moves::named(quota.bytes);
                rules.add_moves(wanted, &mut moves);
                moves.finish(self)?;
                moves.afford()?;
                let whole = !moves.is_full();
                let options = moves.positions.into_iter().map(|rules| single(Kind::Rules(rules)));
                let items = moves.names.into_iter().flatten().zip(options).collect();
                return Ok(Listing { items, whole });
            }
            (Kind::Compound(compound), _) => return self.compound_moves(compound, target, quota),
            (Kind::Pile(pile), _) => return Err(pile.has_no_moves()),
            (Kind::Transfinite(Transfinite::Nim(_) | Transfinite::Coins(_)), _) => {
                return Ok(Listing { items: Vec::new(), whole: false });
            }
            (Kind::Transfinite(pile), _) => return Err(pile.is_not_short()),
            (Kind::Value(_), Some(smaller)) => smaller.into_iter().map(Kind::Value).collect(),
            (Kind::Form(_), Some(smaller)) => {
                smaller.iter().map(|heap| self.form(heap).map(Kind::Form)).collect::<Result<_>>()?
            }
            (Kind::Value(value), None) => {
                self.options(*value, mover)?.into_iter().map(Kind::Value).collect()
            }
            (Kind::Form(form), None) => {
                self.form_options(*form, mover)?.into_iter().map(Kind::Form).collect()
            }
        };
        let named = |(number, kind): (usize, Kind)| {
            let shown = match self.plain_text(&kind, negated, NAME_LIMIT) {
                Err(Error::TextLimit(_)) => format!("option {}", number + 1),
                shown => shown?,
            };
            Ok((format!("to {shown}"), single(kind)))
        };
        let items = options.into_iter().enumerate().map(named).collect::<Result<_>>()?;
        Ok(Listing { items, whole: true })
    }
}
