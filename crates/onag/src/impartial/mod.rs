//! Impartial games, in which both players have the same moves.

mod compound;
mod contest;
mod forcing;
mod forcing_search;
mod graph;
mod heap;
mod nim_arithmetic;
mod nim_closure;
mod nim_lengths;
mod pace;
mod periodic_forcing;
mod periodic_grundy;
mod periodic_sets;
mod stage;
mod turn;

pub use crate::number::{mex, nim_inv, nim_mul, nim_pow, nim_sqrt};
pub use compound::Compound;
pub use forcing::ForcingGame;
pub(crate) use forcing::Pile;
pub use graph::{CyclicGraph, CyclicVertex, Graph, GraphBuilder, SmithValue, Vertex};
pub use heap::{HeapRules, Heaps, NimSequence, Period, SparseSpace};
pub(crate) use nim_lengths::{nim_remoteness, nim_suspense};
pub(crate) use pace::{Pace, Wanted};
pub(crate) use periodic_forcing::PeriodicPile;
pub use periodic_forcing::{OrdinalTurn, PeriodicForcingGame};
pub(crate) use periodic_sets::Pick;
pub use turn::Turn;
