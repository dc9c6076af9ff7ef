//! The commands `eval` and `run`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crate::parameter::{FLAG, positional};
use crate::statistics::measured;
use crate::{Error, Object, Output, Request, Result, Session, script};

command! {
    /// Print one line for each expression
    "eval", example: "eval {1|0} + ^*";
    struct Eval {
        /// Expressions, which share their definitions
        expressions: Vec<String> = positional("EXPR").required(),
        /// Also print the nodes searched, how the tables fared, what was compiled, and the time taken
        stats: bool = FLAG,
    }
}

impl Request for Eval {
    fn run(&self, session: &mut Session, out: &mut Output<'_>) -> Result<()> {
        measured(self.stats, session, out, |session, out| {
            for expression in &self.expressions {
                let result = evaluate(session, expression)?;
                if !result.is_nothing() {
                    out.object(session, &result)?;
                }
            }
            Ok(())
        })
    }
}

command! {
    /// Run a script of statements and commands, and print the result of each bare expression
    "run", example: "run boards.onag";
    struct Run {
        /// The script, or - for standard input
        file: PathBuf = positional("FILE"),
        /// Also print the nodes searched, how the tables fared, what was compiled, and the time taken
        stats: bool = FLAG,
    }
}

impl Request for Run {
    fn run(&self, session: &mut Session, out: &mut Output<'_>) -> Result<()> {
        let text = out.read(&self.file, onag_lang::MAX_TEXT_FILE)?;
        let name = (self.file != Path::new("-")).then(|| self.file.display().to_string());
        measured(self.stats, session, out, |session, out| {
            script::run(session, name.as_deref(), &text, out)
        })
    }
}

/// Evaluates an argument, which must hold something.
pub(crate) fn evaluate(session: &mut Session, expression: &str) -> Result<Object> {
    if onag_lang::is_blank(expression) {
        return Err(Error::new("the expression is empty"));
    }
    session.eval(expression)
}

/// Evaluates the argument of `parameter`, which must be a whole number.
pub(crate) fn count(session: &mut Session, parameter: &str, text: &str) -> Result<u64> {
    let count = evaluate(session, text)?;
    session.text(&count)?.parse().ok().filter(|&count| count < u64::MAX).ok_or_else(|| {
        Error::new(format!("{parameter} takes a whole number from 0 to 2^64 - 2, not `{text}`"))
    })
}

/// Runs statements, and shows the result of each bare expression.
pub(crate) fn statements(
    session: &mut Session,
    file: Option<&str>,
    text: &str,
    out: &mut Output<'_>,
) -> Result<()> {
    let mut shown = Ok(());
    let ran = session.run(file, text, |session, result| {
        shown = out.result(session, &result);
        if shown.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    shown.and(ran)
}
