//! The expression language of onag: its syntax, its evaluator and its one table of functions.
//!
//! ```
//! use onag::Engine;
//! use onag_lang::Session;
//!
//! let mut session = Session::new(Engine::new());
//! let result = session.eval("g := value(domineering(2,3)); [g, temperature(g)]")?;
//! assert_eq!(session.text(&result)?, "[{2|-1/2}, 5/4]");
//! # Ok::<(), onag_lang::Error>(())
//! ```
//!
//! The crate touches no terminal and no files. A front end supplies those as a [`Host`]. One
//! that holds results and calls functions without text uses [`embed`].

mod claim;
mod compile;
mod counting;
pub mod embed;
mod eval;
mod family;
mod formula;
mod functions;
mod hashed;
mod help;
mod item;
mod library;
mod origin;
mod question;
mod render;
mod rules;
mod saved;
mod session;
mod standard;
mod syntax;
pub mod tex;
mod theory;
mod user_game;

use onag_formats::error;

pub use claim::Claim;
pub use error::{Error, ErrorKind, Place, Result};
pub use family::Family;
pub use formula::{Bare, Formula};
pub use help::{help, reference};
pub use question::Question;
pub use session::{Host, MAX_TEXT_FILE, Object, Session};
pub use standard::Standards;
pub use syntax::{Relation, is_blank};
