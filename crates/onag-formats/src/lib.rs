//! The files of onag: [graphs](graph) as people and programs write them, [saved] values,
//! certificates about [forms](certificate) and [boards](proof), and [TeX](tex).
//!
//! Everything here works on text, and touches no file itself. What is wrong with a text is an
//! [`Error`] that knows its [`Place`].
//!
//! ```
//! let text = "a b\nb c d\n";
//! let error = onag_formats::graph::read(&onag::Engine::new(), "game.txt", text.into()).unwrap_err();
//! assert_eq!(error.place().unwrap().to_string(), "game.txt:2:1");
//! ```

pub mod certificate;
pub mod error;
pub mod graph;
pub mod proof;
pub mod saved;
pub mod tex;
pub mod text;

pub use error::{Error, ErrorKind, Place, Result};
