//! A ruleset behind a pointer, so that the searches are compiled once for all of them.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::literal::{LiteralPart, Summand};
use super::{Fillings, Job, Known, LiteralBoard, Moves, Parts, Picture, Ruleset};
use crate::short::Worker;
use crate::{Error, Player, Result};

/// `Eq` and `Hash` behind a pointer.
pub(crate) trait AnyKey: Any + Send + Sync {
    fn fingerprint(&self) -> u64;
    fn is_same(&self, other: &dyn Any) -> bool;
}

impl<K: Any + Eq + Hash + Send + Sync> AnyKey for K {
    fn fingerprint(&self) -> u64 {
        crate::table::hash(self)
    }

    fn is_same(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

/// Which moves to list.
#[derive(Clone, Copy)]
pub(crate) enum Wanted {
    All(Player),
    /// Enough to find the value.
    Useful(Player),
    /// At least those that lead to this Grundy value.
    ToNimber(u64),
}

impl Wanted {
    fn add<R: Ruleset>(self, position: &R, moves: &mut Moves<R>) {
        let mover = |player| if position.is_impartial() { Player::Left } else { player };
        match self {
            Wanted::All(player) => position.moves(mover(player), moves),
            Wanted::Useful(player) => position.useful_moves(mover(player), moves),
            Wanted::ToNimber(n) => position.moves_to_nimber(n, moves),
        }
    }
}

/// A position of any ruleset.
pub(crate) type AnyPosition = Arc<dyn AnyRuleset>;

/// Is lent each position in turn, so that one that is known already is never moved to the heap.
pub(crate) type Visit<'v, T> = &'v mut dyn FnMut(&mut Worker<'_>, &dyn AnyRuleset, T) -> Result<()>;

/// The methods of a [`Ruleset`].
pub(crate) trait AnyRuleset: AnyKey {
    fn add_moves(&self, wanted: Wanted, moves: &mut Moves<AnyPosition>);
    fn each_option(&self, worker: &mut Worker<'_>, wanted: Wanted, visit: Visit<()>) -> Result<()>;
    /// Visits the parts, each with whether it is negated, and adds those of other kinds to `known`.
    fn each_part(
        &self,
        worker: &mut Worker<'_>,
        known: &mut Vec<Known>,
        visit: Visit<bool>,
    ) -> Result<()>;
    /// Returns the parts of its form: positions, which may be the negatives of parts, and boards.
    fn form_parts(&self) -> (Vec<AnyPosition>, Vec<LiteralBoard>);
    /// Returns them all as positions.
    fn literal_parts(&self) -> Vec<Summand>;
    fn shared(&self) -> AnyPosition;
    /// Returns the bytes that it takes behind a pointer.
    fn bytes(&self) -> usize;
    fn any_heap_bytes(&self) -> usize;
    fn any_move_count(&self, player: Player) -> Option<u128>;
    fn any_is_impartial(&self) -> bool;
    fn any_text(&self) -> String;
    fn any_parts_in_place(&self) -> (Vec<AnyPosition>, i32);
    fn any_picture(&self) -> Option<Picture>;
    fn any_fillings(&self) -> Result<Fillings>;
}

impl<R: Ruleset> AnyRuleset for R {
    fn add_moves(&self, wanted: Wanted, moves: &mut Moves<AnyPosition>) {
        moves.add_mapped(|own| wanted.add(self, own), |option: R| Arc::new(option));
    }

    fn each_option(&self, worker: &mut Worker<'_>, wanted: Wanted, visit: Visit<()>) -> Result<()> {
        let mut moves = Moves::new(worker.engine.budget.room());
        wanted.add(self, &mut moves);
        moves.finish(worker.engine)?;
        if moves.is_full() {
            return Err(Error::MemoryLimit);
        }
        moves.positions.into_iter().try_for_each(|option| visit(worker, &option, ()))
    }

    fn each_part(
        &self,
        worker: &mut Worker<'_>,
        known: &mut Vec<Known>,
        visit: Visit<bool>,
    ) -> Result<()> {
        let mut parts = Parts::new(std::mem::take(known));
        self.split(&mut parts);
        while let Some(work) = parts.work.take() {
            work(&mut Job(worker), &mut parts)?;
        }
        *known = parts.known;
        parts.positions.iter().try_for_each(|(part, negated)| visit(worker, part, *negated))
    }

    fn form_parts(&self) -> (Vec<AnyPosition>, Vec<LiteralBoard>) {
        let mut parts = Parts::new(Vec::new());
        self.split_form(&mut parts);
        match LiteralBoard::all(parts.known).filter(|_| parts.work.is_none()) {
            Some(boards) => {
                (parts.positions.into_iter().map(|(part, _)| Arc::new(part) as _).collect(), boards)
            }
            None => (vec![self.shared()], Vec::new()),
        }
    }

    fn literal_parts(&self) -> Vec<Summand> {
        let mut parts = Parts::new(Vec::new());
        self.split_form(&mut parts);
        let summand = |(part, negated): (R, bool)| Summand {
            work: part.heap_bytes().try_into().unwrap_or(i32::MAX),
            position: Arc::new(part),
            negated,
        };
        let Some(boards) = LiteralBoard::all(parts.known).filter(|_| parts.work.is_none()) else {
            return vec![summand((self.clone(), false))];
        };
        let boards = boards.into_iter().flat_map(LiteralPart::summands);
        parts.positions.into_iter().map(summand).chain(boards).collect()
    }

    fn shared(&self) -> AnyPosition {
        Arc::new(self.clone())
    }

    fn bytes(&self) -> usize {
        size_of::<(R, [usize; 4])>() + self.heap_bytes()
    }

    fn any_heap_bytes(&self) -> usize {
        self.heap_bytes()
    }

    fn any_move_count(&self, player: Player) -> Option<u128> {
        self.move_count(if self.is_impartial() { Player::Left } else { player })
    }

    fn any_is_impartial(&self) -> bool {
        self.is_impartial()
    }

    fn any_text(&self) -> String {
        self.text()
    }

    fn any_parts_in_place(&self) -> (Vec<AnyPosition>, i32) {
        let (parts, rest) = self.parts_in_place();
        (parts.into_iter().map(|part| Arc::new(part) as _).collect(), rest)
    }

    fn any_picture(&self) -> Option<Picture> {
        self.picture()
    }

    fn any_fillings(&self) -> Result<Fillings> {
        self.fillings()
    }
}

impl PartialEq for dyn AnyRuleset {
    fn eq(&self, other: &Self) -> bool {
        AnyKey::is_same(self, other)
    }
}

impl Eq for dyn AnyRuleset {}

impl Hash for dyn AnyRuleset {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(AnyKey::fingerprint(self));
    }
}

impl fmt::Debug for dyn AnyRuleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.any_text())
    }
}
