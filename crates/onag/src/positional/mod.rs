//! Maker-Breaker games, in which the players claim the points of a hypergraph by turns.
//!
//! ```
//! use onag::positional::MakerBreaker;
//! use onag::{Engine, GraphKind, Player, PlayGraph};
//!
//! let sets = PlayGraph::numbered(GraphKind::Hypergraph, 3, [[0, 1], [1, 2]])?;
//! let (engine, game) = (Engine::new(), MakerBreaker::new(&sets)?);
//! assert_eq!(engine.moves_to_win(&game, Player::Left, Player::Left)?, Some(2));
//! assert_eq!(engine.winning_points(&game, Player::Left, usize::MAX)?, [1]);
//! # Ok::<(), onag::Error>(())
//! ```

mod position;
mod search;
mod sets;

pub use position::MakerBreaker;
pub use sets::{cliques, closed_neighbourhoods, grid_lines, progressions};
