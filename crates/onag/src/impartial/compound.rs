//! Ways to play impartial games together.

use crate::form::Operation;

/// A way to play impartial games together, other than their sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Compound {
    /// A move is a move in every part, and play ends with the first part to end. The remoteness
    /// is the least of the parts'. Parts may be piles of a [`ForcingGame`](super::ForcingGame).
    Conjunctive,
    /// A move is a move in every part that has not ended. The suspense is the greatest of the
    /// parts'. Parts may be piles of a [`ForcingGame`](super::ForcingGame).
    ContinuedConjunctive,
    /// A move is a move in one or more parts. The player to move loses exactly when they would
    /// lose each part.
    Selective,
    /// Of two parts `X` and `Y`, with a move to `xY + Xy + xy` for each two options `x` and `y`.
    /// The Grundy value is the nim product of the parts'.
    ConwayProduct,
    /// A sum in which moves in two parts cancel if they lead to identical forms. The Grundy value
    /// is the nim sum of the parts'.
    ReducedSum,
    /// The Conway product with reduced sums for its options, and the same Grundy value.
    ReducedProduct,
}

use Compound::*;

impl Compound {
    pub(crate) fn operation(self) -> Operation {
        match self {
            Conjunctive => Operation::Conjunctive,
            ContinuedConjunctive => Operation::ContinuedConjunctive,
            Selective => Operation::Selective,
            ConwayProduct => Operation::ConwayProduct,
            ReducedSum => Operation::ReducedSum,
            ReducedProduct => Operation::ReducedProduct,
        }
    }

    /// Returns the text before and after the parts, in the expression that makes the compound.
    pub(crate) fn brackets(self) -> [&'static str; 2] {
        match self {
            Conjunctive => ["conjunctive([", "])"],
            ContinuedConjunctive => ["continued_conjunctive([", "])"],
            Selective => ["selective([", "])"],
            ConwayProduct => ["conway_product(", ")"],
            ReducedSum => ["reduced_sum(", ")"],
            ReducedProduct => ["reduced_product(", ")"],
        }
    }
}
