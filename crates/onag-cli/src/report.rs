//! Failures, as messages and as exit statuses.

use std::io::{self, IsTerminal};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use onag_lang::{ErrorKind, Place};
use serde_json::{Value as Json, json};

use crate::limits::Limits;
use crate::{memory, output};

/// The exit statuses, worst last. Bad usage, 2, is reported by the argument parser.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    BadInput = 1,
    Limit = 3,
    /// `refute` found a counterexample.
    Refuted = 4,
}

pub enum Failure {
    Language(onag_lang::Error),
    Other(ErrorKind, String),
}

impl<E: Into<onag_lang::Error>> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure::Language(error.into())
    }
}

impl Failure {
    /// Returns the failure to do something, such as "read", with a file.
    pub fn file(action: &str, path: &Path, error: io::Error) -> Failure {
        // Only in reading is a file's size one of onag's own limits.
        let kind = if action == "write" { ErrorKind::Input } else { error.kind().into() };
        Failure::Other(kind, format!("can't {action} {path:?}: {error}"))
    }

    pub fn kind(&self) -> ErrorKind {
        match self {
            Failure::Language(error) => error.kind(),
            Failure::Other(kind, _) => *kind,
        }
    }

    pub fn status(&self) -> Status {
        if matches!(self.kind(), ErrorKind::Input | ErrorKind::Unfinished) {
            Status::BadInput
        } else {
            Status::Limit
        }
    }

    fn place(&self) -> Option<&Place> {
        if let Failure::Language(error) = self { error.place() } else { None }
    }

    /// Returns what went wrong, and what to do about it.
    fn words(&self, limits: &Limits) -> (String, Option<String>) {
        match (self.kind(), self) {
            (ErrorKind::Memory, _) => {
                let (message, advice) = memory::words();
                (message.to_string(), Some(advice.into()))
            }
            (ErrorKind::Time, _) => (
                format!(
                    "the time limit of {} was reached",
                    humantime::format_duration(limits.timeout.unwrap_or_default())
                ),
                Some("allow more with --timeout".into()),
            ),
            (_, Failure::Language(error)) => {
                (error.message().into(), error.advice().map(String::from))
            }
            (_, Failure::Other(_, message)) => (message.clone(), None),
        }
    }

    pub fn json(&self, limits: &Limits) -> Json {
        let (message, advice) = self.words(limits);
        let kind = match self.kind() {
            ErrorKind::Memory => "memory",
            ErrorKind::Time => "time",
            ErrorKind::Size => "size",
            ErrorKind::Stopped => "stopped",
            _ => "input",
        };
        let (line, column) = self.place().map(Place::line_and_column).unzip();
        let file = self.place().and_then(Place::file);
        json!({ "error": { "kind": kind, "message": message, "advice": advice, "file": file, "line": line, "column": column } })
    }

    /// Returns the failure as exactly one line.
    pub fn line(&self, limits: &Limits) -> String {
        let (message, advice) = self.words(limits);
        let place = self.place().map(|place| format!(" (at {place})"));
        format!(
            "error: {message}{}{}",
            place.unwrap_or_default(),
            advice.map(|advice| format!("; {advice}")).unwrap_or_default()
        )
    }

    /// Writes the failure to standard error, with the input marked, and returns its status.
    pub fn report(&self, limits: &Limits) -> Status {
        if limits.json {
            output::remark(&self.json(limits).to_string());
            return self.status();
        }
        let (message, advice) = self.words(limits);
        let snippet = self.place().map(|place| {
            Snippet::source(place.text())
                .path(place.file())
                .annotation(AnnotationKind::Primary.span(place.span()))
        });
        let group = Group::with_title(Level::ERROR.primary_title(message)).elements(snippet);
        let group = group.elements(advice.map(|advice| Level::HELP.message(advice)));
        let coloured = io::stderr().is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
        output::remark(
            &if coloured { Renderer::styled() } else { Renderer::plain() }.render(&[group]),
        );
        self.status()
    }
}
