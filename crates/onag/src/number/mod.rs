//! Exact numbers of any size.

mod nim;
mod rational;

pub(crate) use nim::nim_product;
pub use rational::Rational;
