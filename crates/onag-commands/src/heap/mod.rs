//! The command `heap`: a nim sequence and its period.

mod checkpoint;
mod misere;
mod plot;
mod summary;

use std::path::PathBuf;
use std::time::Duration;

use onag::impartial::{HeapRules, NimSequence};
use onag_draw::Drawing;

use crate::figures::Figures;
use crate::parameter::{FLAG, Word, choice, option, positional};
use crate::{Error, Output, Request, Result, Session, check_disk, eval};
pub(crate) use plot::Plot;
pub use plot::plot;
use summary::{MAX_SHOWN, SHOWN, Summary, Whole};

/// How many heaps are listed between two looks at the limits.
const HEAPS_PER_POLL: u64 = 1 << 12;

command! {
    /// Compute the nim sequence of a heap game, and prove its period
    "heap", example: "heap 0.77 --to 200";
    struct Heap {
        /// An octal or hexadecimal code, `grundy`, or an expression such as 'subtraction([1,3,4])'
        rules: String = positional("CODE"),
        /// The last heap, such as 100000 or 2^22 [default: to a period, or some seconds' worth]
        to: Option<String> = option("N"),
        /// The first heap whose value is listed
        from: String = option("N").default("0"),
        /// Print every heap's value in this format, in place of the summary
        format: Option<Format> = option("FORMAT").conflicts(&["json"]),
        /// Also write a plot of the values to an SVG file
        svg: Option<PathBuf> = option("FILE"),
        /// Also write a plot of the values to a TikZ file
        tikz: Option<PathBuf> = option("FILE"),
        /// Keep the work in this file, and go on from it if it exists
        checkpoint: Option<PathBuf> = option("FILE"),
        /// How often the checkpoint is written
        interval: Duration = option("TIME").named("save-every").default("1m").requires("checkpoint"),
        /// Give the genus sequence and the misère quotient, in place of the nim sequence
        misere: bool = FLAG.conflicts(&["from", "format", "svg", "tikz", "checkpoint"]),
    }
}

#[derive(Clone, Copy)]
enum Format {
    Csv,
    BFile,
}

impl Word for Format {
    const CHOICES: &[(&str, &str)] =
        &[("csv", "The columns `heap` and `value`"), ("b-file", "As the OEIS takes a sequence")];

    fn parse(text: &str) -> Result<Format, String> {
        Ok([Format::Csv, Format::BFile][choice(Self::CHOICES, text)?])
    }
}

impl Request for Heap {
    fn run(&self, session: &mut Session, out: &mut Output<'_>) -> Result<()> {
        let rules = rules(session, &self.rules)?;
        let first = eval::count(session, "--from", &self.from)?;
        let last = self.to.as_deref().map(|text| eval::count(session, "--to", text)).transpose()?;
        if last.is_some_and(|last| last < first) {
            return Err(Error::new("--from is past --to"));
        }
        let engine = session.engine();
        if self.misere {
            return misere::report(engine, &rules, last, out);
        }
        let work = |sequence: &mut NimSequence| match last {
            Some(last) => sequence.extend(engine, last + 1),
            None => sequence.search(engine).and_then(|()| sequence.extend(engine, first + 1)),
        };
        let mut sequence = NimSequence::new(&rules);
        match &self.checkpoint {
            Some(path) => {
                check_disk("--checkpoint")?;
                checkpoint::resume(path, self.interval, &mut sequence, session, out, work)?
            }
            None => work(&mut sequence)?,
        }
        let heaps = first..last.map_or(sequence.computed().max(first + 1), |last| last + 1);
        let summary = || Summary::new(engine, &sequence, heaps.clone());
        let figures = Figures { svg: &self.svg, tikz: &self.tikz, dot: &None };
        if figures.wants_drawing() {
            let rare = summary()?.rare_heaps();
            let plot = Drawing::nim_sequence(engine, &sequence, heaps.end, &rare)?;
            let legend = if rare.is_empty() { "" } else { ", rare values in red discs" };
            figures.write(&plot.caption(&format!("{rules}{legend}")), out)?;
        }
        let value = |heap| sequence.get(heap).ok_or_else(too_large);
        let (head, separator) = match self.format {
            Some(Format::Csv) => ("heap,value".to_string(), ','),
            Some(Format::BFile) => (format!("# Grundy values of {rules}"), ' '),
            None => {
                let mut summary = summary()?;
                if out.settings.full && heaps.end - heaps.start > MAX_SHOWN {
                    let message =
                        format!("--full lists at most {MAX_SHOWN} values; use --format csv");
                    return Err(Error::size(message));
                }
                let listed = heaps.take(if out.settings.full { usize::MAX } else { SHOWN });
                summary.values =
                    listed.map(|heap| value(heap).map(Whole)).collect::<Result<_>>()?;
                out.report(&summary);
                return Ok(());
            }
        };
        let row = |heap: u64| {
            heap.is_multiple_of(HEAPS_PER_POLL).then(|| engine.check_limits()).transpose()?;
            Ok(format!("{heap}{separator}{}", value(heap)?))
        };
        out.rows(&mut [Ok(head)].into_iter().chain(heaps.map(row)))
    }

    /// Ending the process on the dot would lose the last save.
    fn outlasts_limits(&self) -> bool {
        self.checkpoint.is_some()
    }
}

/// A code goes through the language too, so that a fault in it is marked as any other is.
fn rules(session: &mut Session, text: &str) -> Result<HeapRules> {
    let expression = match text.trim().as_bytes() {
        b"grundy" | b"Grundy" => "grundys_game()".into(),
        [b'0'..=b'9' | b'.' | b'-' | b'{', ..] | [_, b'.', ..] => {
            format!("take_and_break({:?})", text.trim())
        }
        _ => text.into(),
    };
    eval::evaluate(session, &expression)?.heap_rules().cloned().ok_or_else(|| {
        Error::new("expected a code such as 0.77, `grundy`, or an expression for a heap game")
    })
}

fn too_large() -> Error {
    Error::size("a heap's value may have at most 64 bits")
}
