//! Values of short partizan games.
//!
//! Each file holds one concept: its inner work on bare [`Game`]s as methods of [`Worker`], and
//! its public face on [`Value`]s as methods of [`Engine`](crate::Engine).

mod arena;
mod birthday;
mod canonical;
mod closed;
mod distance;
mod dyadic;
mod engine;
mod fold;
mod heat;
mod hot_sum;
mod infinitesimal;
mod nimber;
mod nimber_sum;
mod options;
mod order;
mod outline;
mod parity;
mod parse;
mod print;
mod product;
mod reduced;
mod stops;
mod store;
mod sum;
mod sum_order;
mod thermograph;
mod uptimal;
mod value;
mod wall;
mod worker;

pub(crate) use dyadic::Dyadic;
pub use engine::{Builder, Engine};
pub(crate) use fold::Step;
pub use parity::Parity;
pub(crate) use store::{Game, Shape, Store};
pub use thermograph::Thermograph;
pub use value::Value;
pub(crate) use wall::Walls;
pub(crate) use worker::Worker;
