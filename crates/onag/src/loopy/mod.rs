//! Loopy games, in which positions may repeat and endless play is a draw.
//!
//! The theory is that of Siegel's *Combinatorial Game Theory*, chapter VI. A [`LoopyValue`] is a
//! game's two *sides*: the onside, in which Left wins endless play, and the offside, in which
//! Right does. A side is nearly always a *stopper*, in which play by turns must end, and a stopper
//! has a canonical form.
//!
//! ```
//! use onag::loopy::{LoopyGraph, LoopyOutcome};
//! use onag::{Engine, Player};
//!
//! let (engine, mut graph) = (Engine::new(), LoopyGraph::new());
//! let (tis, tisn) = (graph.add_position(), graph.add_position());
//! graph.add_move(tis, Player::Left, tisn);
//! graph.add_move(tisn, Player::Right, tis);
//! let value = engine.loopy_graph_value(&graph, tis)?;
//! assert_eq!(engine.loopy_text(value, 100)?, "1 & 0");
//! assert_eq!(engine.loopy_outcome(value)?, LoopyOutcome::PreviousHat);
//! # Ok::<(), onag::Error>(())
//! ```

mod classes;
mod followers;
mod graph;
mod lists;
mod outcome;
mod print;
mod retrograde;
mod sided_order;
mod sides;
mod sidling;
mod simplify;
mod stopper;
mod stops;
mod store;
mod sum;
mod survival;
mod value;

pub use followers::Base;
pub use graph::LoopyGraph;
pub(crate) use lists::Lists;
pub use outcome::LoopyOutcome;
pub(crate) use store::check_positions;
pub use value::LoopyValue;
