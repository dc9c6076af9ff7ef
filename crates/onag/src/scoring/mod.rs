//! Scoring games, in which Left plays for a high score and Right for a low one.
//!
//! ```
//! use onag::scoring::{ScoringPosition, StringsAndCoins};
//! use onag::{Engine, Player};
//!
//! let engine = Engine::new();
//! let zugzwang = engine.parse_scoring("<-1|1>")?;
//! assert_eq!(engine.score(&zugzwang.into(), Player::Left)?, (-1).into());
//!
//! let boxes = ScoringPosition::from(StringsAndCoins::dots_and_boxes(2, 2)?);
//! assert_eq!(engine.score(&boxes, Player::Left)?, 2.into());
//! # Ok::<(), onag::Error>(())
//! ```

mod form;
mod influence;
mod position;
mod ruleset;
mod store;
mod strings_and_coins;
mod text;

pub use form::ScoringForm;
pub use influence::Influence;
pub use position::{Scores, ScoringMove, ScoringPosition, leader};
pub use ruleset::{ScoringOption, ScoringRuleset, Turn};
pub(crate) use store::{ScoringTree, Side, Store, Sums};
pub use strings_and_coins::StringsAndCoins;
