//! The interactive prompt.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use onag_lang::{ErrorKind, Session};
use rustyline::completion::{Completer, extract_word};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context, Editor, Helper};

use crate::args::{Options, Show};
use crate::limits::Limits;
use crate::report::{Failure, Status};
use crate::{eval, files, output, show};

const INTRODUCTION: &str = "\
Type an expression, such as {1|0} + ^* or value(domineering(4,4)).
  g := EXPR    defines a name, and f(n) := EXPR a function
  show EXPR    describes a game: its board, winner, best moves and thermograph
  help NAME    describes a function
  quit         leaves, as Ctrl-D does
Tab completes names, and Ctrl-C stops a computation.
";

/// The names that Tab offers.
struct Names(Vec<String>);

impl Completer for Names {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        end: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let (start, word) = extract_word(line, end, None, |c| !c.is_alphanumeric() && c != '_');
        let commands = ["help", "quit", "show"].into_iter().filter(|_| start == 0);
        let names = commands.chain(self.0.iter().map(String::as_str));
        Ok((start, names.filter(|name| name.starts_with(word)).map(String::from).collect()))
    }
}

impl Helper for Names {}
impl rustyline::highlight::Highlighter for Names {}
impl rustyline::validate::Validator for Names {}
impl rustyline::hint::Hinter for Names {
    type Hint = String;
}

pub fn broken(error: impl std::fmt::Display) -> Failure {
    Failure::Other(ErrorKind::Input, format!("can't use the terminal: {error}"))
}

pub fn unread(error: ReadlineError) -> Failure {
    match error {
        ReadlineError::Io(error) => Failure::file("read", Path::new("-"), error),
        other => broken(other),
    }
}

pub fn run(options: &Options, limits: &Limits) -> Result<Status, Failure> {
    let interactive = io::stdin().is_terminal();
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .max_history_size(1000)
        .map_err(broken)?;
    let mut editor = Editor::<Names, FileHistory>::with_config(config.build()).map_err(broken)?;
    let history: Option<PathBuf> =
        std::env::home_dir().filter(|_| interactive).map(|home| home.join(".onag_history"));
    if interactive {
        limits.catch_interrupts().map_err(broken)?;
        output::remark(concat!("onag ", env!("CARGO_PKG_VERSION"), ". Type help for help."));
    }
    // The history is a convenience: the prompt works without it.
    let _ = history.as_ref().map(|path| editor.load_history(path));

    let (session, mut status) = (Box::leak(Box::new(limits.session())), Status::Done);
    let mut piped = (!interactive).then(|| files::lines(io::stdin()));
    loop {
        let entry = match &mut piped {
            Some(lines) => read_entry(|_| Ok(lines.next().ok_or(ReadlineError::Eof)??)),
            None => {
                editor.set_helper(Some(Names(session.names())));
                read_entry(|prompt| editor.readline(prompt))
            }
        };
        let entry = match entry {
            Ok(entry) if matches!(entry.trim(), "quit" | "exit") => break,
            Ok(entry) => entry,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => break,
            Err(error) => return Err(unread(error)),
        };
        if let Some(path) = history.as_ref().filter(|_| !entry.trim().is_empty()) {
            let _ = editor.add_history_entry(&entry).and_then(|_| editor.append_history(path));
        }
        limits.start(session);
        if let Err(failure) = respond(session, &entry, options) {
            status = status.max(failure.report(limits));
            limits.recover(session, &failure);
        }
        output::hide_progress();
    }
    Ok(if interactive { Status::Done } else { status })
}

/// Reads lines until they make whole statements, or the input ends.
fn read_entry(
    mut read_line: impl FnMut(&str) -> rustyline::Result<String>,
) -> rustyline::Result<String> {
    let mut entry = read_line("> ")?;
    while Session::is_unfinished(command(&entry, "show").unwrap_or(&entry)) {
        match read_line("… ") {
            Ok(line) => entry = entry + "\n" + &line,
            Err(ReadlineError::Eof) => break,
            Err(error) => return Err(error),
        }
    }
    Ok(entry)
}

/// Returns what follows a command's word, unless the entry defines that word as a name.
fn command<'e>(entry: &'e str, word: &str) -> Option<&'e str> {
    let rest = entry.trim().strip_prefix(word)?;
    ((rest.is_empty() || rest.starts_with(char::is_whitespace))
        && !rest.trim_start().starts_with(":="))
    .then(|| rest.trim_start())
}

fn respond(session: &mut Session, entry: &str, options: &Options) -> Result<(), Failure> {
    match (command(entry, "help"), command(entry, "show")) {
        (Some(""), _) => {
            output::page(&format!("{INTRODUCTION}\n{}", onag_lang::help(None)?), options.json)
        }
        (Some(name), _) => output::page(&onag_lang::help(Some(name))?, options.json),
        (_, Some(expression)) => {
            show::run(
                &Show {
                    expression: expression.into(),
                    tree: None,
                    misere: false,
                    figures: Default::default(),
                },
                options,
                session,
            )?;
        }
        _ => eval::run(session, None, entry, options)?,
    }
    Ok(())
}
