//! What every layer uses: errors, players, rationals, and the limits on work.

mod budget;
mod error;
mod evictable;
pub mod memory;
mod player;
mod processor;
mod rational;
mod sort;
mod steps;
mod threads;
mod watch;

pub(crate) use budget::{Budget, Hook, Loan, lock};
pub use budget::{Progress, Statistics};
pub use error::{Error, Fault, Result};
pub(crate) use error::{Halt, MAX_CHAIN, MAX_EXPANDED_NIMBER, Work};
pub(crate) use evictable::Evict;
pub use player::{Outcome, Player};
pub(crate) use processor::{HasAvx2, accelerated};
pub use rational::Rational;
pub(crate) use sort::Sort;
pub(crate) use steps::{Counts, Steps};
pub(crate) use threads::{Allowance, Alone, Callback, InSweep, Sweep, stays_alone};
pub use watch::Watch;
pub(crate) use watch::spend;

/// Writes a list as the language reads it.
pub fn listed(items: impl IntoIterator<Item: std::fmt::Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    format!("[{}]", items.join(","))
}
