//! Sums of positions, and which search or theory answers each question about one.

mod compound;
mod compound_moves;
mod fillings;
mod forcing;
mod form;
mod impartial;
mod lengths;
mod loopy;
mod misere;
mod moves;
mod play;
mod strategy;
mod sum;
mod transfinite;
mod universe;
mod value;
mod variant;
mod winning;

use compound::Compounded;
pub use moves::Move;
use moves::{Listing, MAX_LISTED, Quota};
pub use strategy::Ends;
pub use sum::Position;
use sum::{Component, Kind};
use transfinite::{Transfinite, is_transfinite};
