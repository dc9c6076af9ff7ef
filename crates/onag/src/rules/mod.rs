//! The rules of games: the trait that a game implements, and the games that are built in.

mod bitboard;
mod borages;
mod callback;
mod cloves;
mod coins;
mod cram;
mod cutcake;
mod domineering;
mod fillings;
mod graphs;
mod grid;
mod hackenbush;
mod layout;
mod nim;
mod partizan_subtraction;
mod picture;
mod pieces;
mod position;
mod regions;
mod ruleset;
mod toppling_dominoes;
mod wythoff;

pub use borages::Borages;
pub use callback::Fault;
pub(crate) use callback::is_in_callback;
pub use cloves::Cloves;
pub use coins::{CoinSystem, CoinTurning, TurningCorners};
pub use cram::Cram;
pub use cutcake::Cutcake;
pub use domineering::Domineering;
pub use fillings::{Fillings, Symmetry};
pub use graphs::{ArcKayles, Col, HackenbushGraph, NodeKayles, Snort, UndirectedGraph};
pub use hackenbush::Hackenbush;
pub use nim::Nim;
pub use partizan_subtraction::PartizanSubtraction;
pub use picture::{Colour, Picture, Square};
pub use pieces::{GridPosition, GridRules};
pub use position::Position;
pub(crate) use position::{AnyRuleset, Component, Kind, Wanted};
pub(crate) use ruleset::Known;
pub use ruleset::{Moves, Parts, Ruleset};
pub use toppling_dominoes::TopplingDominoes;
pub(crate) use wythoff::MAX_WYTHOFF_TABLE;
pub use wythoff::Wythoff;

/// Writes a list as the language reads it.
pub(crate) fn listed(items: impl IntoIterator<Item: std::fmt::Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    format!("[{}]", items.join(","))
}
