//! Games on graphs.

mod families;
mod game;
mod graph6;
mod isomorphism;
mod labelling;
mod packed;
mod placement;
mod play_graph;
mod position;
mod set;
mod undirected;

pub use game::{Open, VertexGame, Vertices};
pub use labelling::{CanonicalKey, Labeller, Way};
pub use placement::{Placement, Tokens};
pub(crate) use play_graph::quoted;
pub use play_graph::{GraphKind, PlayGraph};
pub use position::VertexPosition;
pub use set::VertexSet;
pub use undirected::UndirectedGraph;
