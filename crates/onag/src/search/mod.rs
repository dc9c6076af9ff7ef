//! The searches.
//!
//! - The **fold** finds a position's result from those of all its options.
//! - The **claim search** asks whether a player wins a part less a target. Values follow from it by
//!   gift horses.
//! - The **nimber search** asks whether an impartial part equals `*n`, depth first or by proof numbers.
//! - The **score search** asks whether the player to move can make a score.
//!
//! The claim and nimber searches are methods of [`Search`](state::Search), and work on the boards of a
//! [`Space`](space::Space): those of a packed game, the states of a game whose options come from a
//! program, or sums of numbered parts of any games.

mod bands;
mod board_fold;
mod bounds;
mod claim;
mod cuts;
mod fold;
mod gift_horses;
mod nimber;
mod option_cache;
mod part;
mod part_table;
mod proof_numbers;
mod replies;
pub(crate) mod score;
mod space;
mod state;
mod state_games;
mod summands;
mod sums;
mod sweep;
mod threads;

pub(crate) use fold::{Theory, fold};
pub(crate) use part::board_values;
pub(crate) use summands::Summands;
