//! The commands of onag, in one table that the shell, the REPL, Python and the explorer all read.
//!
//! A front end finds a [`Command`], gives it its arguments as text, and lends it a [`Front`]. The
//! command gives its reports as it finds them: as [`Block`]s for a reader, or as lines of JSON.
//!
//! ```
//! use onag_commands::{Command, Output, Settings};
//!
//! let mut session = onag_lang::Session::new(onag::Engine::new());
//! let arguments = [("expression", "domineering(2,3)".into()), ("first", "R".into())];
//! let (mut text, settings) = (String::new(), Settings { json: true, ..Settings::default() });
//! let request = Command::named("solve").unwrap().request(&arguments, settings.json)?;
//! request.run(&mut session, &mut Output::new(&mut text, settings))?;
//! assert!(text.starts_with(r#"{"winner":"Right","#));
//! # Ok::<(), onag_lang::Error>(())
//! ```
//!
//! The work behind some commands can also be called with types of its own: see [`describe`],
//! [`explain`], [`refute`] and [`sweep`].

#[macro_use]
mod table;

pub mod describe;
mod doc;
mod draw;
pub mod drawing;
mod eval;
pub mod explain;
mod figures;
pub mod files;
mod front;
mod graph;
mod hasse;
mod heap;
mod output;
mod parameter;
mod play;
pub mod prompt;
pub mod proof;
pub mod refute;
mod saved;
pub mod script;
mod show;
mod solve;
mod statistics;
pub mod sweep;
mod tree;
mod verify;

use onag_formats::error::quoted;
use onag_lang::{Error, ErrorKind, Object, Result, Session};

pub use front::{Block, Front, Import, Lines, Settings, Where};
pub use heap::plot;
pub use output::{Json, Output, Report};
pub use parameter::{Arity, Parameter, duration};
pub use play::opponent;
pub use table::{COMMANDS, Command, Request};

/// Whether there are a clock and a disk. A browser gives WebAssembly neither.
const HAS_SYSTEM: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Refuses an option that keeps a file on a disk, if there is none.
fn check_disk(option: &str) -> Result<()> {
    if HAS_SYSTEM { Ok(()) } else { Err(Error::new(format!("{option} needs the command `onag`"))) }
}

/// A panic on another thread ends the work anyway, when that thread is joined.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
