//! What is typed at a prompt, in the REPL or in a cell of the explorer: statements, or a command.
//!
//! A command's arguments follow its name with commas between them, and then come its options, as in
//! `tree {1|0}, 3` and `solve domineering(4,4) --first L`. Nothing needs quotes, and all may stand in
//! brackets, as in `tree({1|0}, 3)`.

use std::ffi::OsString;
use std::ops::Range;

use onag_lang::is_blank;

use crate::{Arity, Command, Error, Output, Parameter, Result, Session, eval, quoted};

/// A word that stands for a command and one of its flags.
#[derive(Debug)]
pub struct Shorthand {
    /// The word.
    pub name: &'static str,
    /// The command, and the flag.
    pub means: (&'static str, &'static str),
    /// A use of it.
    pub example: &'static str,
}

/// Every such word.
pub static SHORTHANDS: &[Shorthand] = &[
    Shorthand { name: "misere", means: ("show", "misere"), example: "misere nim([1,2,2])" },
    Shorthand { name: "help", means: ("doc", "commands"), example: "help cool" },
];

/// Returns each word that starts a command, with an example and what it does.
pub fn words() -> impl Iterator<Item = [&'static str; 3]> {
    let commands = crate::COMMANDS.iter().map(|each| [each.name, each.example, each.help]);
    commands.chain(SHORTHANDS.iter().filter_map(|each| {
        Some([each.name, each.example, Command::named(each.means.0)?.parameter(each.means.1)?.help])
    }))
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| c.is_whitespace() || "(;".contains(c)).next().unwrap_or_default()
}

pub(crate) fn starts_with_command(text: &str) -> bool {
    let word = first_word(text);
    Command::named(word).is_some() || SHORTHANDS.iter().any(|each| each.name == word)
}

/// Returns what follows the brackets that a text starts with, if they are closed. With none, that is
/// the text.
fn after_brackets(text: &str) -> Option<&str> {
    let (mut at, mut depth) =
        (usize::from(text.starts_with('(')), i64::from(text.starts_with('(')));
    while depth > 0 && at < text.len() {
        depth += i64::from(text[at..].starts_with('(')) - i64::from(text[at..].starts_with(')'));
        at += token_length(&text[at..]);
    }
    (depth == 0).then(|| &text[at..])
}

/// Returns where the bracket that a text starts with is closed, if only options follow it.
fn closing(text: &str) -> Option<usize> {
    let rest = after_brackets(text)?;
    let is_last = rest.trim_start().is_empty() || rest.trim_start().starts_with("--");
    (text.len() - rest.len()).checked_sub(1).filter(|_| is_last)
}

/// Statements, or a command with its arguments.
#[derive(Debug)]
pub struct Entry<'t> {
    text: &'t str,
    command: Option<&'static Command>,
    /// Where each argument is in the text. One that is too many has no parameter.
    arguments: Vec<(Option<&'static Parameter>, Range<usize>)>,
}

impl<'t> Entry<'t> {
    /// Reads an entry. A command's name is the language's if the entry defines it, or if it is
    /// defined and the entry reads as statements.
    pub fn read(session: &Session, text: &'t str) -> Entry<'t> {
        let statements = Entry { text, command: None, arguments: vec![] };
        let start = text.trim_start();
        let word = first_word(start);
        let shorthand = SHORTHANDS.iter().find(|each| each.name == word).map(|each| each.means);
        let Some(command) = Command::named(shorthand.map_or(word, |(name, _)| name)) else {
            return statements;
        };
        let rest = &start[word.len()..];
        let is_defined = after_brackets(rest.trim_start())
            .is_some_and(|rest| rest.trim_start().starts_with(":="));
        let is_name = session.is_name(word);
        let is_language = is_name
            && (rest.starts_with('(') || Session::is_program(text) || Session::is_unfinished(text));
        if is_language || is_defined {
            return statements;
        }
        let mut entry = Entry { command: Some(command), ..statements };
        entry.arguments.extend(shorthand.map(|(_, flag)| (command.parameter(flag), 0..0)));
        let start = text.len() - rest.len();
        match closing(rest) {
            Some(end) => {
                entry.split(command, start + 1..start + end);
                entry.split(command, start + end + 1..text.len());
            }
            None => entry.split(command, start..text.len()),
        }
        entry
    }

    /// Cuts the text at the commas and the options that are outside all brackets, texts and comments.
    fn split(&mut self, command: &'static Command, Range { mut start, end }: Range<usize>) {
        let text = &self.text[..end];
        let mut places = command.parameters.iter().filter(|each| each.is_positional);
        // The option whose value is being read.
        let mut option: Option<&'static Parameter> = None;
        let (mut at, mut depth) = (start, 0);
        loop {
            let rest = &text[at..];
            let is_free = depth == 0 && text[..at].ends_with(char::is_whitespace);
            let next = rest.strip_prefix("--").filter(|_| is_free).and_then(|rest| {
                let name = rest.split(|c: char| c.is_whitespace() || c == '=').next()?;
                command.parameter(name).filter(|each| !each.is_positional)
            });
            let is_comma = rest.starts_with(',') && depth == 0 && option.is_none();
            if rest.is_empty() || next.is_some() || is_comma && places.clone().count() > 1 {
                let piece = &text[start..at];
                let from = at - piece.trim_start().len();
                let span = from..from + piece.trim().len();
                if option.is_some() || !is_blank(piece) {
                    self.arguments.push((option.or_else(|| places.next()), span));
                }
                let Some(first) = rest.chars().next() else { return };
                at += next.map_or(first.len_utf8(), |next| "--".len() + next.name.len());
                at += usize::from(next.is_some() && text[at..].starts_with('='));
                option = next.filter(|next| next.arity != Arity::Flag);
                self.arguments.extend(next.filter(|_| option.is_none()).map(|it| (Some(it), 0..0)));
                start = at;
                continue;
            }
            depth += i64::from(rest.starts_with(['(', '[', '{']));
            depth -= i64::from(rest.starts_with([')', ']', '}']));
            at += token_length(rest);
        }
    }

    /// Returns whether it breaks off in the middle of something, so that another line should follow.
    pub fn is_unfinished(&self) -> bool {
        match (self.command, self.arguments.last()) {
            (None, _) => Session::is_unfinished(self.text),
            (_, Some((Some(parameter), span))) if !parameter.is_path => {
                Session::is_unfinished(&self.text[span.clone()])
            }
            _ => false,
        }
    }

    pub(crate) fn is_command(&self) -> bool {
        self.command.is_some()
    }

    /// Yields where each argument is in the text.
    pub(crate) fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        self.arguments.iter().map(|(_, span)| span.clone())
    }

    /// Runs it, and shows the result of each bare expression.
    pub(crate) fn run(&self, session: &mut Session, out: &mut Output<'_>) -> Result<()> {
        let Some(command) = self.command else {
            return eval::statements(session, None, self.text, out);
        };
        let mut arguments = Vec::new();
        for (parameter, span) in &self.arguments {
            let text = &self.text[span.clone()];
            let Some(parameter) = parameter else {
                let error =
                    Error::new(format!("`{}` has no use for {}", command.name, quoted(text)));
                return Err(error.advise(format!("write it as in `{}`", command.example)));
            };
            let inner = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
            let text = inner.filter(|_| parameter.is_path).unwrap_or(text);
            arguments.push((parameter.name, OsString::from(text)));
        }
        command.request(&arguments, out.settings.json)?.run(session, out)
    }
}

/// Returns the bytes in the text in quotes, the comment or else the character that `rest` starts with.
pub(crate) fn token_length(rest: &str) -> usize {
    if let Some(inner) = rest.strip_prefix('"') {
        let mut is_escaped = false;
        let is_end = |c| {
            let is_plain = !is_escaped;
            is_escaped = is_plain && c == '\\';
            is_plain && c == '"'
        };
        inner.find(is_end).map_or(rest.len(), |end| end + 2)
    } else if rest.starts_with('#') || rest.starts_with("//") {
        rest.find('\n').unwrap_or(rest.len())
    } else {
        rest.chars().next().map_or(0, char::len_utf8)
    }
}
