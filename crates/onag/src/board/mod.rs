//! The way to the fast searches, which every built-in game takes.
//!
//! A [`Ruleset`](crate::Ruleset) alone gets the fold, which evaluates every option of every
//! position. A game whose positions are packed into a few words gets the searches that ask who
//! wins, and that evaluate few. Give its rules as one of these:
//!
//! | trait | for a game on | which then has |
//! |---|---|---|
//! | [`GridGame`] | a grid of pieces | [`GridRules`]: text, named moves, standard forms and sweeps |
//! | [`VertexGame`] | a graph whose vertices are used up | a [`VertexPosition`]: text, named moves, splitting and isomorphism |
//! | [`Placement`] | a set of moves that only rule each other out | splitting, isomorphism and dominated moves |
//! | [`PackedGame`] | anything else | the searches alone |
//! | [`StateGame`] | states that a program gives | the same, with errors and cycles reported |

mod flood;
mod graph;
mod grid;

pub use crate::base::listed;
pub use crate::rules::{
    AddOptions, Board, Class, Lines, MOVE, PackedGame, PackedParts, StateGame, Tuning,
};
pub use flood::flood;
pub(crate) use graph::quoted;
pub use graph::{
    CanonicalKey, GraphKind, Labeller, Open, Placement, PlayGraph, Tokens, UndirectedGraph,
    VertexGame, VertexPosition, VertexSet, Vertices, Way,
};
pub use grid::{
    BLUE, Bits, Code, Description, Direction, Extent, FREE, Frame, GREEN, Grid, GridCompiler,
    GridGame, GridPosition, GridRules, Huge, MIRROR, Pieces, Point, RED, Step, StripGame,
    Symmetries, TRANSPOSE, UPTURN, VOID, Walls, Wide, check_unbroken, read_row, swapped,
};
