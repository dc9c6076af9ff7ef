//! Errors, with their place in the input.

use std::fmt;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use onag::Fault;

use crate::text::Source;

/// The result of reading, evaluating or printing.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is at fault.
    Input,
    /// The input ends in the middle of something, so more lines could mend it.
    Unfinished,
    /// A stated limit of size or nesting was passed.
    Size,
    /// The engine's memory limit was reached.
    Memory,
    /// The engine's time limit was reached.
    Time,
    /// The engine's progress hook, or the host, said to stop.
    Stopped,
}

impl From<io::ErrorKind> for ErrorKind {
    fn from(kind: io::ErrorKind) -> ErrorKind {
        match kind {
            io::ErrorKind::FileTooLarge => ErrorKind::Size,
            io::ErrorKind::OutOfMemory => ErrorKind::Memory,
            _ => ErrorKind::Input,
        }
    }
}

/// Where in a text an error lies.
#[derive(Clone, Debug)]
pub struct Place {
    source: Arc<Source>,
    span: Range<usize>,
}

impl Place {
    /// Returns the name of the file, if the text came from one.
    pub fn file(&self) -> Option<&str> {
        self.source.file.as_deref()
    }

    /// Returns the whole text.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// Returns the bytes of the text that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// Returns the line and the column at which the fault starts, both counted from 1.
    pub fn line_and_column(&self) -> (usize, usize) {
        let before = &self.text()[..self.span.start];
        let line = before.rsplit('\n').next().unwrap_or_default();
        (before.matches('\n').count() + 1, line.chars().count() + 1)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file(), self.line_and_column()) {
            (Some(file), (line, column)) => {
                write!(f, "{}:{line}:{column}", file.replace(char::is_control, " "))
            }
            (None, (1, column)) => write!(f, "column {column}"),
            (None, (line, column)) => write!(f, "line {line}, column {column}"),
        }
    }
}

/// Why an input has no result. It prints as one line.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    advice: Option<String>,
    place: Option<Place>,
    /// Until there is a place: the operand at fault, and the byte in it if it is text.
    operand: Option<usize>,
    offset: Option<usize>,
    fault: Option<Fault>,
}

impl Error {
    /// Returns what sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Returns what went wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Returns what to do about it, if the message does not say.
    pub fn advice(&self) -> Option<&str> {
        self.0.advice.as_deref()
    }

    /// Returns where it went wrong.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// Returns the error of a caller's own code, if that is what went wrong.
    pub fn fault(&self) -> Option<&Fault> {
        self.0.fault.as_ref()
    }

    /// Returns an error of any kind, which has no place yet.
    pub fn of(kind: ErrorKind, message: impl Into<String>) -> Error {
        let message = message.into();
        Error(Box::new(Details {
            kind,
            message,
            advice: None,
            place: None,
            operand: None,
            offset: None,
            fault: None,
        }))
    }

    /// Returns an error for which the input is at fault.
    pub fn new(message: impl Into<String>) -> Error {
        Error::of(ErrorKind::Input, message)
    }

    /// Returns an error for a stated limit of size that was passed.
    pub fn size(message: impl Into<String>) -> Error {
        Error::of(ErrorKind::Size, message)
    }

    /// Says what to do about it.
    pub fn advise(mut self, advice: impl Into<String>) -> Error {
        self.0.advice = Some(advice.into());
        self
    }

    /// Blames one operand or argument, and not the whole expression.
    pub fn in_operand(mut self, index: usize) -> Error {
        self.0.operand = Some(index);
        self
    }

    /// Says which item of a list is at fault, since a computed list has no place for it.
    pub fn in_item(self, index: usize) -> Error {
        self.within(&format!("in item {index} of this list"))
    }

    /// Says what was in hand, which the error's place does not tell.
    pub fn within(mut self, context: &str) -> Error {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    /// Moves an error from its place in a text that was read to the argument that holds the text.
    pub fn in_text(mut self, text: &str, index: usize) -> Error {
        let place = self.0.place.take().filter(|place| place.text() == text);
        self.0.offset = place.map(|place| place.span.start);
        self.in_operand(index)
    }

    /// Returns the operand that is [blamed](Self::in_operand), until the error has a place.
    pub fn operand(&self) -> Option<usize> {
        self.0.operand
    }

    /// Returns the place of the fault inside a text that the engine was asked to read.
    pub fn offset(&self) -> Option<usize> {
        self.0.offset
    }

    /// Gives the error a place, unless it has one.
    pub fn at(mut self, source: &Arc<Source>, span: Range<usize>) -> Error {
        self.0.place.get_or_insert_with(|| Place { source: Arc::clone(source), span });
        (self.0.operand, self.0.offset) = (None, None);
        self
    }

    /// Moves its place to a larger text, in which that of the place starts at `start`.
    pub fn shifted(mut self, whole: &Arc<Source>, start: usize) -> Error {
        let moved = |Place { span, .. }| Place {
            source: Arc::clone(whole),
            span: start + span.start..start + span.end,
        };
        self.0.place = self.0.place.take().map(moved);
        self
    }
}

impl From<onag::Error> for Error {
    fn from(error: onag::Error) -> Error {
        if let onag::Error::Callback(fault) = &error
            && let Some(own) = fault.downcast_ref::<Error>()
        {
            return own.clone();
        }
        let kind = match error {
            onag::Error::MemoryLimit => ErrorKind::Memory,
            onag::Error::TimeLimit => ErrorKind::Time,
            onag::Error::Cancelled => ErrorKind::Stopped,
            _ if error.is_limit() => ErrorKind::Size,
            _ => ErrorKind::Input,
        };
        let mut converted = Error::of(kind, error.to_string());
        if let onag::Error::Syntax { offset, .. } = error {
            converted.0.offset = Some(offset);
        }
        match error {
            onag::Error::Callback(fault) => {
                converted.0.fault = Some(fault);
                converted
            }
            onag::Error::Cycle(way) if !way.iter().any(|text| text.starts_with("loopy(")) => {
                converted.advise("write `loopy(P)` to count endless play as a draw")
            }
            onag::Error::GraphCycle(_) => converted.advise(
                "`loopy_graph`, `read_loopy_graph` and `onag graph --loopy` count that as a draw",
            ),
            _ => converted,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())?;
        if let Some(place) = self.place() {
            write!(f, " (at {place})")?;
        }
        self.advice().map_or(Ok(()), |advice| write!(f, "; {advice}"))
    }
}

impl std::error::Error for Error {}

/// Returns a user's text in backticks, cut short and on one line, for a message.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let visible =
        |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    let start: String = text.chars().take(SHOWN).map(visible).collect();
    format!("`{start}{}`", if text.chars().nth(SHOWN).is_some() { "…" } else { "" })
}
