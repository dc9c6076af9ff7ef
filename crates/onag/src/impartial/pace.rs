//! The two lengths of best play, and the ends of a turn that keep a winner winning.

use std::ops::{Bound, RangeBounds};

use crate::transfinite::Ordinal;

/// What the winner does about the length of play. The loser does the opposite.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    /// The length is then the remoteness.
    Hurry,
    /// It is then the suspense.
    Delay,
}

/// The lengths from one ordinal up to another, or without end.
pub(crate) type Lengths = (Bound<Ordinal>, Bound<Ordinal>);

/// Positions by their lengths: those wanted of the safe ones, and those of the unsafe ones.
#[derive(Clone)]
pub(crate) struct Wanted(pub(crate) [Lengths; 2]);

impl Wanted {
    pub(crate) const ALL: Lengths = (Bound::Unbounded, Bound::Unbounded);
    pub(crate) const NONE: Lengths = (Bound::Unbounded, Bound::Excluded(Ordinal::ZERO));

    pub(crate) fn below(length: &Ordinal) -> Lengths {
        (Bound::Unbounded, Bound::Excluded(length.clone()))
    }

    pub(crate) fn from(length: &Ordinal) -> Lengths {
        (Bound::Included(length.clone()), Bound::Unbounded)
    }

    pub(crate) fn has(&self, length: &Ordinal) -> bool {
        self.0[usize::from(!length.is_even())].contains(length)
    }
}
