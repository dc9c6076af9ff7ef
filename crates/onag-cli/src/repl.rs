//! The interactive prompt.

use onag_commands::Output;
use onag_commands::prompt::{self, Entry};
use onag_lang::{Result, Session};
use rustyline::completion::{Completer, extract_word};
use rustyline::error::ReadlineError;
use rustyline::{Context, Helper};

use crate::failure::Status;
use crate::limits::Limits;
use crate::output;
use crate::terminal::{Input, Terminal, unread};

const GREETING: &str = concat!(
    "onag ",
    env!("CARGO_PKG_VERSION"),
    ". Type help for help, and quit to leave. Tab completes, and Ctrl-C stops a computation."
);

/// The names that Tab offers.
pub struct Names(Vec<String>);

impl Completer for Names {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        end: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let (start, word) = extract_word(line, end, None, |c| !c.is_alphanumeric() && c != '_');
        let commands =
            prompt::words().map(|[name, ..]| name).chain(["quit"]).filter(|_| start == 0);
        let names = commands.map(String::from).chain(self.0.iter().cloned());
        let names =
            std::collections::BTreeSet::from_iter(names.filter(|name| name.starts_with(word)));
        Ok((start, names.into_iter().collect()))
    }
}

impl Helper for Names {}
impl rustyline::highlight::Highlighter for Names {}
impl rustyline::validate::Validator for Names {}
impl rustyline::hint::Hinter for Names {
    type Hint = String;
}

pub fn run(limits: &Limits) -> Result<Status> {
    let (session, mut terminal) = (limits.session(), Terminal::new(limits));
    let history = std::env::home_dir().map(|home| home.join(".onag_history"));
    if let Input::Typed(editor) = terminal.input()? {
        limits.catch_interrupts();
        output::remark(GREETING);
        // The history is a convenience: the prompt works without it.
        let _ = history.as_ref().map(|path| editor.load_history(path));
    }
    loop {
        let input = terminal.input()?;
        if let Input::Typed(editor) = input {
            editor.set_helper(Some(Names(session.names())));
        }
        let entry = match read_entry(session, input) {
            Ok(entry) if matches!(entry.trim(), "quit" | "exit") => break,
            Ok(entry) => entry,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => break,
            Err(error) => return Err(unread(error)),
        };
        if let (Input::Typed(editor), Some(path)) = (input, &history)
            && !entry.trim().is_empty()
        {
            let _ = editor.add_history_entry(&entry).and_then(|_| editor.append_history(path));
        }
        limits.start(session);
        let out = &mut Output::new(&mut terminal, limits.settings);
        if let Err(error) = onag_commands::script::run(session, None, &entry, out) {
            terminal.complain(&error);
            limits.recover(session, &error);
        }
        output::hide_progress();
    }
    Ok(terminal.status())
}

/// Reads lines until they make a whole entry, or the input ends.
fn read_entry(session: &Session, input: &mut Input) -> rustyline::Result<String> {
    let mut entry = input.line("> ")?;
    while Entry::read(session, &entry).is_unfinished() {
        match input.line("… ") {
            Ok(line) => entry = entry + "\n" + &line,
            Err(ReadlineError::Eof) => break,
            Err(error) => return Err(error),
        }
    }
    Ok(entry)
}
