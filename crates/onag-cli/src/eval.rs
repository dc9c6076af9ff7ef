//! The commands `eval`, `eval --lines` and `run`.

use std::io;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::mpsc;

use onag_draw::Drawing;
use onag_lang::{ErrorKind, Object, Session};
use serde_json::Value as Json;

use crate::args::Options;
use crate::files::{self, Terminal};
use crate::limits::Limits;
use crate::output;
use crate::report::{Failure, Status};

pub fn expressions(
    expressions: &[String],
    options: &Options,
    session: &mut Session,
) -> Result<(), Failure> {
    for expression in expressions {
        let result = evaluate(session, expression)?;
        if !result.is_nothing() {
            output::line(&if options.json {
                session.json(&result)?
            } else {
                session.text(&result)?
            });
        }
    }
    Ok(())
}

/// Evaluates an argument, which must hold something.
pub fn evaluate(session: &mut Session, expression: &str) -> Result<Object, Failure> {
    if onag_lang::is_blank(expression) {
        return Err(Failure::Other(ErrorKind::Input, "the expression is empty".into()));
    }
    Ok(session.eval(expression)?)
}

pub fn script(path: &Path, options: &Options, limits: &Limits) -> Result<(), Failure> {
    let (session, piped) = (limits.only_job(), path == Path::new("-"));
    let text = files::read_input(path, onag_lang::MAX_TEXT_FILE);
    let text = text.map_err(|error| Failure::file("read", path, error))?;
    run(session, (!piped).then(|| path.display().to_string()).as_deref(), &text, options)
}

/// Runs statements, and shows the result of each bare expression to a reader.
pub fn run(
    session: &mut Session,
    file: Option<&str>,
    text: &str,
    options: &Options,
) -> Result<(), Failure> {
    let mut unprinted = None;
    let ran = session.run(file, text, |session, result| {
        let shown = match result.thermograph() {
            _ if options.json => session.json(&result),
            Some(graph) => Ok(Drawing::thermograph(graph).to_text().trim_end().into()),
            None => session.display(&result),
        };
        unprinted = shown.map(|text| output::line(&text)).err();
        if unprinted.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    Ok(unprinted.map_or(ran, Err)?)
}

/// Answers each line of standard input with exactly one line, as soon as it is read.
pub fn lines(options: &Options, limits: &Limits) -> Result<Status, Failure> {
    let (sender, printed) = mpsc::channel();
    let session = Box::leak(Box::new(limits.session()));
    session.set_host(Terminal::new(limits, Some(sender)));
    let mut status = Status::Done;
    for line in files::lines(io::stdin()) {
        let unread = |error| Failure::file("read", Path::new("-"), error);
        let reply = match line {
            Ok(line) if onag_lang::is_blank(&line) => continue,
            Ok(line) => {
                limits.start(session);
                let result = session.eval(&line);
                let printed: Vec<String> = printed.try_iter().collect();
                let reply = result.and_then(|result| answer(session, &result, printed, options));
                reply.map_err(Failure::from)
            }
            Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(unread(error)),
            Err(error) => return Err(unread(error)),
        };
        match reply {
            Ok(answer) => output::line(&answer),
            Err(failure) => {
                output::line(&if options.json {
                    failure.json(limits).to_string()
                } else {
                    failure.line(limits)
                });
                status = status.max(failure.status());
                limits.recover(session, &failure);
            }
        }
    }
    Ok(status)
}

/// What a line printed joins its result, so that the answer is still one line.
fn answer(
    session: &Session,
    result: &Object,
    mut printed: Vec<String>,
    options: &Options,
) -> onag_lang::Result<String> {
    if options.json {
        let json = session.json(result)?;
        return Ok(match json.strip_suffix('}') {
            Some(fields) if !printed.is_empty() => {
                format!("{fields},\"printed\":{}}}", Json::from(printed))
            }
            _ => json,
        });
    }
    if printed.is_empty() || !result.is_nothing() {
        printed.push(session.text(result)?);
    }
    Ok(printed.join("; ").replace('\n', "; "))
}
