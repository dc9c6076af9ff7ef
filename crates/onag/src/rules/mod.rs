//! The traits by which a game gives its rules.

mod any;
mod fillings;
mod law;
mod literal;
mod moves;
mod packed;
mod parts;
mod picture;
mod ruleset;
mod states;
mod variant;

pub(crate) use any::{AnyKey, AnyPosition, AnyRuleset, Visit, Wanted};
pub use fillings::{Fillings, Symmetry};
pub(crate) use law::AnyLaw;
pub use law::{Job, Law, Memory};
pub(crate) use literal::Summand;
pub use moves::Moves;
pub(crate) use packed::{AnyPackedGame, Node};
pub use packed::{Board, Class, Lines, MOVE, PackedGame, PackedParts, Tuning};
pub(crate) use parts::Known;
pub use parts::Parts;
pub use picture::{Colour, Picture, Square};
pub use ruleset::Ruleset;
pub(crate) use states::AnyStateGame;
pub use states::{AddOptions, StateGame};
pub(crate) use variant::LiteralBoard;
pub use variant::Variant;
