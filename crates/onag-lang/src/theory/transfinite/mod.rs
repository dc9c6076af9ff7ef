//! Surreal numbers, their sums with short games and infinite nimbers, and endless options.

mod dots;
mod game;
mod long;
mod nimbers;
mod sequence;
mod surreal;

pub(crate) use dots::continued;
pub(crate) use nimbers::{Nimbers, infinite_heap, nim_power, nim_quotient};
pub(crate) use sequence::{Term, only_arithmetic};
pub(crate) use surreal::power;
