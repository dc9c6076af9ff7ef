//! What a front end lends to a command.

use std::io;
use std::path::Path;
use std::time::Duration;

use onag::Engine;
use onag_draw::Drawing;

use crate::files::{self, Content, Fill};
use crate::proof::Crew;
use crate::{Error, Object, Report, Result, Session};

/// What holds for every command of a front end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    /// Whether each report is a line of JSON, and not for a reader.
    pub json: bool,
    /// Whether long lists are given whole.
    pub full: bool,
    /// Whether pictures are shown as figures, so that a graph is worth drawing too.
    pub graphical: bool,
    /// How long the front end lets a job run.
    pub timeout: Option<Duration>,
}

/// A piece of a report.
#[derive(Clone, Copy, Debug)]
pub enum Block<'b> {
    /// A label, and what is known under it.
    Fact(&'b str, &'b str),
    /// Lines that are laid out already.
    Text(&'b str),
    /// A drawing, with a noun for it and its place among the facts.
    Picture(&'b Drawing, &'b str, Where),
}

/// Where a picture stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Where {
    /// Before the facts.
    Above,
    /// After them.
    Below,
    /// There are none.
    Alone,
}

impl Block<'_> {
    /// The column at which a fact's text starts in a terminal.
    pub(crate) const MARGIN: usize = 14;

    /// Returns it for a terminal, with no line break at the end.
    pub fn to_text(self) -> String {
        match self {
            Block::Fact(label, text) => {
                let text = text.replace('\n', &format!("\n{:1$}", "", Block::MARGIN));
                format!("{label:<0$} {text}", Block::MARGIN - 1)
            }
            Block::Text(text) => text.into(),
            Block::Picture(drawing, _, place) => {
                let gap = |side| if place == side { "\n" } else { "" };
                [gap(Where::Below), drawing.to_text().trim_end(), gap(Where::Above)].concat()
            }
        }
    }
}

/// The lines of a file.
pub type Lines = Box<dyn Iterator<Item = io::Result<String>>>;

/// Shows reports, and gives a command its files, its user and its limits. By default the files are
/// the disk's, no one is there to ask, and the limits are left as they are.
pub trait Front: Send {
    /// Shows a piece of a report.
    fn show(&mut self, block: Block<'_>);

    /// Adds UTF-8 to a table, which may be very long.
    fn rows(&mut self, text: &[u8]) -> io::Result<()>;

    /// Shows the result of a statement to a reader.
    fn result(&mut self, session: &Session, object: &Object) -> Result<()> {
        match object.thermograph().map(Drawing::thermograph) {
            Some(drawing) => self.show(Block::Picture(&drawing, "thermograph", Where::Alone)),
            None => self.show(Block::Text(&session.display(object)?)),
        }
        Ok(())
    }

    /// Is given each whole report before it is shown.
    fn take(&mut self, _report: &dyn Report) {}

    /// Returns those who do the jobs of a proof, if they are not done here.
    fn crew(&mut self) -> Option<&mut dyn Crew> {
        None
    }

    /// Is told how many members of a sweep are done, or first moves of a proof, and of how many.
    fn progress(&mut self, _done: u64, _total: Option<u64>) {}

    /// Says something to a reader that is no part of the results.
    fn remark(&mut self, _text: &str) {}

    /// Reads a text of at most `limit` bytes. The path `-` is standard input.
    fn read(&mut self, path: &Path, limit: u64) -> io::Result<String> {
        files::read_input(path, limit)
    }

    /// Like [`read`](Self::read), a line at a time.
    fn read_lines(&mut self, path: &Path) -> io::Result<Lines> {
        Ok(match path == Path::new("-") {
            true => Box::new(files::lines(io::stdin())),
            false => Box::new(files::lines(files::open(path)?)),
        })
    }

    /// Opens a file to be read as it comes. The path `-` is standard input.
    fn read_bytes(&mut self, path: &Path) -> io::Result<Box<dyn io::Read>> {
        Ok(if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(files::open(path)?)
        })
    }

    /// Writes a whole file.
    fn write(&mut self, path: &Path, content: Content, fill: Fill<'_>) -> io::Result<()> {
        files::write(path, content, fill)
    }

    /// Asks the user for a line, and returns `None` when there are no more.
    fn ask(&mut self) -> Result<Option<String>> {
        Ok(None)
    }

    /// Tells the user of a mistake in such a line, or returns it to end the command.
    fn warn(&mut self, mistake: Error) -> Result<()> {
        Err(mistake)
    }

    /// Makes Ctrl-C stop the job in hand, not the process. With `if_asking`, only if a user can be
    /// asked what to do next.
    fn catch_interrupts(&mut self, _if_asking: bool) {}

    /// Starts another job, which an earlier Ctrl-C does not stop.
    fn start_job(&mut self, _session: &Session) {}

    /// Stops the work this long from now, or never.
    fn set_timeout(&mut self, _session: &Session, _timeout: Option<Duration>) {}

    /// Moves the session to a fresh engine, after the memory ran out. `import` gets the old engine and the
    /// new, to copy what else is needed.
    fn renew(&mut self, _session: &mut Session, _import: Import<'_>) -> Result<()> {
        Err(onag::Error::MemoryLimit.into())
    }
}

/// Copies handles from the first engine to the second.
pub type Import<'i> = &'i mut dyn FnMut(&Engine, &Engine) -> Result<()>;

/// Gathers what a terminal would show.
impl Front for String {
    fn show(&mut self, block: Block<'_>) {
        self.extend([&block.to_text(), "\n"]);
    }

    fn rows(&mut self, text: &[u8]) -> io::Result<()> {
        self.push_str(&String::from_utf8_lossy(text));
        Ok(())
    }
}
