//! Reading and writing files, and what the language sees of the terminal.

mod read;
mod used;
mod write;

use std::fmt::Display;
use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use onag_lang::Host;
use serde_json::json;

use crate::limits::Limits;
use crate::output;
use crate::report::Failure;
pub use read::{lines, open, read_file, read_input};
pub(crate) use used::{Use, check_unused, note};
pub use write::{Content, write};

pub(crate) struct Terminal {
    json: bool,
    /// Where `print` goes, if not straight to standard output.
    diverted: Option<Sender<String>>,
}

impl Terminal {
    pub(crate) fn new(limits: &Limits, diverted: Option<Sender<String>>) -> Terminal {
        Terminal { json: limits.json, diverted }
    }
}

impl Host for Terminal {
    fn print(&mut self, text: &str) -> ControlFlow<()> {
        match &self.diverted {
            Some(lines) => drop(lines.send(text.into())),
            None if self.json => output::line(&json!({ "printed": text }).to_string()),
            None => output::line(text),
        }
        ControlFlow::Continue(())
    }

    fn read(&mut self, path: &str, from: Option<&str>, limit: u64) -> io::Result<(String, String)> {
        let path = beside(from, path);
        Ok((path.display().to_string(), read_file(&path, limit)?))
    }

    fn write(&mut self, path: &str, from: Option<&str>, text: &str) -> io::Result<()> {
        write(&beside(from, path), Content::Values, |out| out.write_all(text.as_bytes()))
    }
}

/// Finds a file that a script names.
pub fn beside(script: Option<&str>, path: &str) -> PathBuf {
    let folder = script.and_then(|script| Path::new(script).parent()).unwrap_or(Path::new(""));
    folder.join(path).components().collect()
}

/// Writes the text of a command's output.
pub(crate) fn write_text(path: &Path, content: Content, text: impl Display) -> Result<(), Failure> {
    let written = write(path, content, |out| write!(out, "{text}"));
    written.map_err(|error| Failure::file("write", path, error))
}
