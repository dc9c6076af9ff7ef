//! The command `heap`: a nim sequence and its period.

mod checkpoint;
mod misere;
mod summary;

use std::fmt::Write;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ValueEnum, ValueHint};
use onag::Engine;
use onag::impartial::{HeapRules, NimSequence};
use onag_draw::Drawing;
use onag_lang::{ErrorKind, Session};

use crate::args::{self, Options};
use crate::limits::Limits;
use crate::report::Failure;
use crate::{eval, files, output};
use summary::Summary;

#[derive(clap::Args)]
pub struct Request {
    /// An octal or hexadecimal code, `grundy`, or an expression such as 'subtraction([1,3,4])'
    #[arg(value_name = "CODE", allow_negative_numbers = true)]
    rules: String,
    /// The last heap, such as 100000 or 2^22 [default: to a period, or some seconds' worth]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    to: Option<String>,
    /// The first heap whose value is listed
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true)]
    from: String,
    /// Print every heap's value in this format, in place of the summary
    #[arg(long, conflicts_with = "json")]
    format: Option<Format>,
    /// Also write a plot of the values to an SVG file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    svg: Option<PathBuf>,
    /// Keep the work in this file, and go on from it if it exists
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    checkpoint: Option<PathBuf>,
    /// How often the checkpoint is written
    #[arg(long, value_name = "TIME", default_value = "1m", value_parser = args::duration, requires = "checkpoint")]
    save_every: Duration,
    /// Give the genus sequence and the misère quotient, in place of the nim sequence
    #[arg(long, conflicts_with_all = ["from", "format", "svg", "checkpoint"])]
    misere: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The columns `heap` and `value`
    Csv,
    /// As the OEIS takes a sequence
    BFile,
}

pub fn run(request: &Request, options: &Options, limits: &Limits) -> Result<(), Failure> {
    // Ending the process on the dot, as a command with one job does, would lose the last save.
    let session = match request.checkpoint {
        Some(_) => Box::leak(Box::new(limits.session())),
        None => limits.only_job(),
    };
    limits.start(session);
    let rules = rules(session, &request.rules)?;
    let first = heap(session, "--from", &request.from)?;
    let last = request.to.as_deref().map(|text| heap(session, "--to", text)).transpose()?;
    if last.is_some_and(|last| last < first) {
        return Err(Failure::Other(ErrorKind::Input, "--from is past --to".into()));
    }
    let engine = session.engine();
    if request.misere {
        return misere::run(engine, &rules, last, options);
    }
    let work = |sequence: &mut NimSequence| match last {
        Some(last) => sequence.extend(engine, last + 1),
        None => sequence.search(engine).and_then(|()| sequence.extend(engine, first + 1)),
    };
    let sequence = match &request.checkpoint {
        Some(path) => checkpoint::resume(path, request.save_every, &rules, engine, limits, work)?,
        None => {
            let mut sequence = NimSequence::new(&rules);
            work(&mut sequence)?;
            sequence
        }
    };
    let heaps = first..last.map_or(sequence.computed().max(first + 1), |last| last + 1);
    let summary = || Summary::new(engine, &sequence, heaps.clone());
    if let Some(path) = &request.svg {
        let summary = summary()?;
        let plot = Drawing::nim_sequence(engine, &sequence, heaps.end, summary.rare_heaps())?;
        let legend = if summary.rare_heaps().is_empty() { "" } else { ", rare values in red" };
        let svg = plot.caption(&format!("{rules}{legend}")).to_svg();
        files::write_text(path, files::Content::Figure, svg)?;
    }
    match request.format {
        Some(format) => list(engine, &sequence, heaps, format),
        None => summary()?.print(options),
    }
}

/// A code goes through the language too, so that a fault in it is marked as any other is.
fn rules(session: &mut Session, text: &str) -> Result<HeapRules, Failure> {
    let expression = match text.trim().as_bytes() {
        b"grundy" | b"Grundy" => "grundys_game()".into(),
        [b'0'..=b'9' | b'.' | b'-', ..] | [_, b'.', ..] => {
            format!("hexadecimal({:?})", text.trim())
        }
        _ => text.into(),
    };
    eval::evaluate(session, &expression)?.heap_rules().cloned().ok_or_else(|| {
        let message = "expected a code such as 0.77, `grundy`, or an expression for a heap game";
        Failure::Other(ErrorKind::Input, message.into())
    })
}

fn heap(session: &mut Session, option: &str, text: &str) -> Result<u64, Failure> {
    let size = eval::evaluate(session, text)?;
    session.text(&size)?.parse().ok().filter(|&size| size < u64::MAX).ok_or_else(|| {
        let message = format!("{option} takes a whole number from 0 to 2^64 - 2, not `{text}`");
        Failure::Other(ErrorKind::Input, message)
    })
}

fn value(sequence: &NimSequence, heap: u64) -> Result<u64, Failure> {
    sequence.get(heap).ok_or_else(too_large)
}

fn too_large() -> Failure {
    Failure::Other(ErrorKind::Size, "a heap's value may have at most 64 bits".into())
}

fn list(
    engine: &Engine,
    sequence: &NimSequence,
    heaps: Range<u64>,
    format: Format,
) -> Result<(), Failure> {
    let (mut lines, separator) = match format {
        Format::Csv => ("heap,value".to_string(), ','),
        Format::BFile => (format!("# Grundy values of {}", sequence.rules()), ' '),
    };
    for heap in heaps {
        if lines.len() > 1 << 16 {
            engine.check_limits()?;
            output::line(&std::mem::take(&mut lines));
        } else {
            lines.push('\n');
        }
        let _ = write!(lines, "{heap}{separator}{}", value(sequence, heap)?);
    }
    output::line(&lines);
    Ok(())
}
