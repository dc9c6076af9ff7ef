//! Surreal numbers, ordinals, and their sums with short games.
//!
//! A [`Surreal`] or an [`Ordinal`] is a plain value that needs no engine. Its operations are
//! bounded by limits of size, and by the time limit of an engine that [watches](crate::Engine::watch) them.

mod construction;
mod cut;
mod from_signs;
mod game;
mod long;
mod normal_form;
mod ordinal;
mod powers;
mod progression;
mod radicals;
mod real;
mod repeating;
mod rounding;
mod sequence;
mod signs;
mod signs_text;
mod surreal;
mod text;

pub use construction::Options;
pub use game::SurrealGame;
pub use long::LongValue;
pub use ordinal::Ordinal;
pub use sequence::Sequence;
pub use signs::{Run, Sign};
pub use surreal::Surreal;
