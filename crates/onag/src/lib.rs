//! An exact engine for combinatorial game theory: who wins a game, by how much, and with
//! which move.
//!
//! An [`Engine`] holds values in canonical form, and a [`Value`] is a small handle to one.
//!
//! ```
//! use onag::{Domineering, Engine, Outcome};
//!
//! let engine = Engine::new();
//! let board = engine.value(&Domineering::new(2, 3)?)?;
//! assert_eq!(engine.text(board)?, "{2|-1/2}");
//! assert_eq!(engine.temperature(board)?.to_string(), "5/4");
//!
//! let sum = engine.add(board, engine.parse("1^")?)?;
//! assert_eq!(engine.outcome(sum)?, Outcome::Left);
//! # Ok::<(), onag::Error>(())
//! ```
//!
//! A game of your own is a type that implements [`Ruleset`]. For the speed of the built-in
//! games, see [`board`].

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

mod base;
pub mod board;
mod census;
mod form;
mod games;
mod grid_rules;
pub mod impartial;
pub mod loopy;
pub mod misere;
mod number;
mod position;
pub mod positional;
mod rules;
pub mod scoring;
mod search;
mod short;
mod table;
pub mod transfinite;
pub mod universe;

pub use base::{
    Error, Fault, Outcome, Player, Progress, Rational, Result, Statistics, Watch, memory,
};
pub use board::{GraphKind, GridPosition, GridRules, PlayGraph, UndirectedGraph};
pub use census::{Census, OrderTable};
pub use form::{FittingSet, Form, FormClass, Witness};
pub use games::{
    ArcKayles, Borages, CardFlipping, Cloves, CoinSystem, CoinTurning, Col, Cram, Cutcake,
    Domineering, GraphPosition, GraphRules, Hackenbush, HackenbushGraph, Nim, NodeKayles,
    PartizanSubtraction, PlainRules, ScoringRules, Snort, Sprouts, TopplingDominoes,
    TurningCorners, Wythoff,
};
pub use position::{Ends, Move, Position};
pub use rules::{
    Colour, Fillings, Job, Law, Memory, Moves, Parts, Picture, Ruleset, Square, Symmetry, Variant,
};
pub use short::{Builder, Engine, Parity, Thermograph, Value};
