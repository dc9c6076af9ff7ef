//! Statements and commands in any order: a script, a cell of the explorer, or an entry of the REPL.

use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

use onag_formats::text::Source;

use crate::prompt::{Entry, starts_with_command, token_length};
use crate::{Error, Output, Result, Session, eval};

/// How deep scripts may `run` each other.
const MAX_DEPTH: u32 = 8;

thread_local! {
    static DEPTH: Cell<u32> = const { Cell::new(0) };
}

/// Runs a text, and shows the result of each bare expression. Errors have their places in the whole.
pub fn run(
    session: &mut Session,
    file: Option<&str>,
    text: &str,
    out: &mut Output<'_>,
) -> Result<()> {
    if DEPTH.get() == MAX_DEPTH {
        return Err(Error::size(format!("scripts may run each other at most {MAX_DEPTH} deep")));
    }
    let (text, mut pieces) = (text.replace("\r\n", "\n").replace('\r', "\n"), Vec::new());
    DEPTH.set(DEPTH.get() + 1);
    let result = run_pieces(session, file, &text, &mut pieces, out);
    DEPTH.set(DEPTH.get() - 1);
    result.map_err(|error| {
        let own = error.place().filter(|place| place.file().is_none() || place.file() == file);
        let piece =
            own.and_then(|own| pieces.iter().rfind(|&piece| text[piece.clone()] == *own.text()));
        let Some(start) = piece.map(|piece| piece.start) else { return error };
        error.shifted(&Arc::new(Source { file: file.map(String::from), text }), start)
    })
}

/// Notes in `pieces` each stretch of the text that is read as a program of its own.
fn run_pieces(
    session: &mut Session,
    file: Option<&str>,
    text: &str,
    pieces: &mut Vec<Range<usize>>,
    out: &mut Output<'_>,
) -> Result<()> {
    let mut done = 0;
    for start in starts(text).filter(|&start| starts_with_command(&text[start..])) {
        if start < done {
            continue;
        }
        let span = start..start + command_length(session, &text[start..]);
        let read = |session: &Session| {
            Some(Entry::read(session, &text[span.clone()])).filter(Entry::is_command)
        };
        if read(session).is_none() || Session::is_unfinished(&text[done..start]) {
            continue;
        }
        pieces.push(done..start);
        eval::statements(session, file, &text[done..start], out)?;
        done = start;
        // Those statements may have given the command's name a meaning of their own.
        if let Some(entry) = read(session) {
            pieces.extend(entry.spans().map(|own| start + own.start..start + own.end));
            let whole = || Arc::new(Source { file: None, text: text[span.clone()].into() });
            pieces.push(span.clone());
            entry.run(session, out).map_err(|error| match file {
                Some(_) => error.at(&whole(), 0..span.len()),
                None => error,
            })?;
            done = span.end + usize::from(text[span.end..].starts_with(';'));
        }
    }
    pieces.push(done..text.len());
    eval::statements(session, file, &text[done..], out)
}

/// Yields each token with its place. A text in quotes is one, and so is a comment.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let token =
        |at: usize| (at < text.len()).then(|| (at, &text[at..at + token_length(&text[at..])]));
    std::iter::successors(token(0), move |&(at, last)| token(at + last.len()))
}

/// Yields the places at which a statement might start.
fn starts(text: &str) -> impl Iterator<Item = usize> {
    let ends = tokens(text).filter(|(_, token)| matches!(*token, "\n" | ";")).map(|(at, _)| at + 1);
    [0].into_iter()
        .chain(ends)
        .map(|at| text.len() - text[at..].trim_start_matches([' ', '\t']).len())
}

/// `--2` is an expression.
fn starts_with_option(text: &str) -> bool {
    let Some(rest) = text.strip_prefix("--") else { return false };
    let name = rest.split(|c: char| !c.is_alphanumeric() && c != '-').next().unwrap_or_default();
    crate::COMMANDS.iter().any(|command| command.parameter(name).is_some())
}

/// Returns the bytes in the command that a text starts with. It ends with its line, or at a `;` that
/// follows no definition, since a game may come after its own definitions.
fn command_length(session: &Session, text: &str) -> usize {
    let (mut depth, mut defines, mut end) = (0, false, 0);
    for (at, token) in tokens(text) {
        let next = || text[at..].trim_start();
        let may_end = match token {
            _ if depth > 0 => false,
            ";" => !std::mem::take(&mut defines),
            "\n" => !next().starts_with(',') && !starts_with_option(next()),
            _ => {
                defines |= text[at..].starts_with(":=") || text[at..].starts_with("import \"");
                false
            }
        };
        if may_end && !Entry::read(session, &text[..at]).is_unfinished() {
            return if token == ";" { at } else { end };
        }
        depth += i32::from(matches!(token, "(" | "[" | "{"))
            - i32::from(matches!(token, ")" | "]" | "}"));
        let is_comment = (token.starts_with('#') || token.starts_with("//"))
            && text[..at].ends_with(char::is_whitespace);
        end = if is_comment { end } else { at + token.len() };
    }
    end
}
