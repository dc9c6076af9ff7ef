//! What the commands and the language see of the terminal.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::mpsc::Sender;
use std::time::Duration;

use indicatif::HumanCount;
use onag_commands::{Block, Front, Import, files};
use onag_lang::{Error, Host, Result, Session};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};

use crate::failure::{self, Status};
use crate::limits::Limits;
use crate::output;
use crate::repl::Names;

/// The language's `print` and its files.
pub struct Printer {
    pub json: bool,
    /// Where `print` goes, if not straight to standard output.
    pub diverted: Option<Sender<String>>,
}

impl Host for Printer {
    fn print(&mut self, text: &str) -> ControlFlow<()> {
        match &self.diverted {
            Some(lines) => drop(lines.send(text.into())),
            None if self.json => output::line(&serde_json::json!({ "printed": text }).to_string()),
            None => output::line(text),
        }
        ControlFlow::Continue(())
    }

    fn caveat(&mut self, text: &str) {
        output::remark_once(match self.json {
            true => serde_json::json!({ "note": text }).to_string(),
            false => format!("note: {text}"),
        });
    }

    fn read(&mut self, path: &str, from: Option<&str>, limit: u64) -> io::Result<(String, String)> {
        let path = files::beside(from, path);
        Ok((path.display().to_string(), files::read_file(&path, limit)?))
    }

    fn write(&mut self, path: &str, from: Option<&str>, text: &str) -> io::Result<()> {
        files::write_values(from, path, text)
    }
}

/// Where the user's lines come from.
pub enum Input {
    Typed(Box<Editor<Names, FileHistory>>),
    Piped(Box<dyn Iterator<Item = io::Result<String>> + Send>),
}

impl Input {
    fn open() -> rustyline::Result<Input> {
        if !io::stdin().is_terminal() {
            return Ok(Input::Piped(Box::new(files::lines(io::stdin()))));
        }
        let config = Config::builder().completion_type(CompletionType::List);
        Ok(Input::Typed(Box::new(Editor::with_config(config.max_history_size(1000)?.build())?)))
    }

    pub fn line(&mut self, prompt: &str) -> rustyline::Result<String> {
        match self {
            Input::Typed(editor) => editor.readline(prompt),
            Input::Piped(lines) => Ok(lines.next().ok_or(ReadlineError::Eof)??),
        }
    }
}

pub fn unread(error: ReadlineError) -> Error {
    match error {
        ReadlineError::Io(error) => files::failure("read", Path::new("-"), error),
        other => Error::new(format!("can't use the terminal: {other}")),
    }
}

pub struct Terminal<'l> {
    limits: &'l Limits,
    input: Option<Input>,
    /// The worst that a mistake has earned.
    status: Status,
    /// Whether results are shown on a terminal, and whether progress is.
    watched: [bool; 2],
}

impl Terminal<'_> {
    pub fn new(limits: &Limits) -> Terminal<'_> {
        let watched = [io::stdout().is_terminal(), io::stderr().is_terminal()];
        Terminal { limits, input: None, status: Status::Done, watched }
    }

    pub fn input(&mut self) -> Result<&mut Input> {
        let input = self.input.take().map_or_else(Input::open, Ok).map_err(unread)?;
        Ok(self.input.insert(input))
    }

    /// Reports a failure after which the work goes on.
    pub fn complain(&mut self, error: &Error) {
        self.status = self.status.max(failure::report(error, self.limits));
    }

    /// Returns the exit status. A user who types has seen each mistake, and gone on.
    pub fn status(&self) -> Status {
        if let Some(Input::Typed(_)) = self.input { Status::Done } else { self.status }
    }
}

impl Front for Terminal<'_> {
    fn show(&mut self, block: Block<'_>) {
        // A text may be far too long to copy.
        if let Block::Text(text) = block {
            output::line(text)
        } else {
            output::line(&block.to_text())
        }
    }

    fn rows(&mut self, text: &[u8]) -> io::Result<()> {
        if self.watched[0] {
            output::hide_progress();
        }
        io::stdout().write_all(text).inspect_err(output::end_if_unread)
    }

    fn progress(&mut self, done: u64, total: Option<u64>) {
        if self.watched[1] {
            let total = total.map(|total| format!(" of {}", HumanCount(total)));
            output::set_stage(format!("{}{} done, ", HumanCount(done), total.unwrap_or_default()));
        }
    }

    fn remark(&mut self, text: &str) {
        if !self.limits.settings.json {
            output::remark(text);
        }
    }

    fn ask(&mut self) -> Result<Option<String>> {
        let json = self.limits.settings.json;
        let input = self.input()?;
        let line = match input.line("> ") {
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(None),
            line => line.map_err(unread)?,
        };
        // A transcript of piped lines shows them as a terminal would have.
        if matches!(input, Input::Piped(_)) && !json && !matches!(line.trim(), "quit" | "exit") {
            output::line(&format!("> {}", line.replace(char::is_control, " ")));
        }
        Ok(Some(line))
    }

    fn warn(&mut self, mistake: Error) -> Result<()> {
        self.complain(&mistake);
        Ok(())
    }

    fn catch_interrupts(&mut self, if_asking: bool) {
        if !if_asking || io::stdin().is_terminal() {
            self.limits.catch_interrupts();
        }
    }

    fn start_job(&mut self, session: &Session) {
        self.limits.start(session);
    }

    fn set_timeout(&mut self, session: &Session, timeout: Option<Duration>) {
        session.engine().set_timeout(timeout);
    }

    fn renew(&mut self, session: &mut Session, import: Import<'_>) -> Result<()> {
        self.limits.renew(session, import)
    }
}
