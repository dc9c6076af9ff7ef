//! The command `plot`: a picture of a nim sequence.

use std::path::PathBuf;

use onag::Engine;
use onag::impartial::{HeapRules, NimSequence};
use onag_draw::Drawing;

use super::summary;
use crate::figures::Figures;
use crate::parameter::{option, positional};
use crate::{Output, Request, Result, Session, Where, eval};

command! {
    /// Plot the nim sequence of a heap game, and give its period
    "plot", example: "plot octal(\"0.07\"), 400";
    struct Plot {
        /// A heap game, as for `heap`
        rules: String = positional("CODE"),
        /// The last heap [default: 500]
        last: Option<String> = positional("LAST"),
        /// Also write the picture to an SVG file
        svg: Option<PathBuf> = option("FILE"),
        /// Also write the picture to a TikZ file
        tikz: Option<PathBuf> = option("FILE"),
    }
}

impl Request for Plot {
    fn run(&self, session: &mut Session, out: &mut Output<'_>) -> Result<()> {
        let rules = super::rules(session, &self.rules)?;
        let last = self.last.as_deref().map(|text| eval::count(session, "LAST", text));
        let plot = plot(session.engine(), &rules, last.transpose()?, out)?;
        Figures { svg: &self.svg, tikz: &self.tikz, dot: &None }.write(&plot, out)
    }
}

/// Plots a nim sequence up to the `last` heap, by default 500, gives its period, and returns the plot
/// with no caption.
pub fn plot(
    engine: &Engine,
    rules: &HeapRules,
    last: Option<u64>,
    out: &mut Output<'_>,
) -> Result<Drawing> {
    let (last, mut sequence) = (last.unwrap_or(500), NimSequence::new(rules));
    let heaps = last.saturating_add(1);
    sequence.extend(engine, heaps)?;
    let plot = Drawing::nim_sequence(engine, &sequence, heaps, &[])?;
    out.picture(&plot.clone().caption(&rules.to_string()), "nim sequence", Where::Above);
    out.report(&summary::Law::of(&sequence, last));
    Ok(plot)
}
