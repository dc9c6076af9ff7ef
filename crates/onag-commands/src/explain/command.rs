//! The command `explain`.

use std::num::NonZeroU32;

use serde::Serialize;

use super::page::plain;
use super::{certificate, explain};
use crate::parameter::{FLAG, option, positional};
use crate::{Output, Report, Request, Result, Session};

command! {
    /// Show the steps to a canonical form, or the winning replies behind a comparison
    "explain", example: "explain ^ > 0";
    struct Explain {
        /// A game, a comparison such as "G >= H", or "outcome(G)"; nothing in it is simplified first
        question: String = positional("EXPR"),
        /// Print LaTeX, which needs the package tikz for boards, and otherwise none
        tex: bool = FLAG.conflicts(&["json"]),
        /// Write out at most this many steps; a certificate is always whole
        steps: NonZeroU32 = option("N").default("40"),
    }
}

/// An explanation's sentences, and the whole in both spellings.
#[derive(Serialize)]
struct Written {
    conclusion: String,
    steps: Vec<Vec<String>>,
    notes: Vec<String>,
    text: String,
    tex: String,
    #[serde(skip)]
    shows_tex: bool,
}

impl Report for Written {
    fn show(&self, out: &mut Output<'_>) {
        out.line(if self.shows_tex { &self.tex } else { &self.text }.trim_end());
    }
}

impl Request for Explain {
    fn run(&self, session: &mut Session, out: &mut Output<'_>) -> Result<()> {
        if out.settings.json {
            out.line(&certificate(session, &self.question)?);
            return Ok(());
        }
        let found = explain(session, &self.question, self.steps.get() as usize)?;
        let all_plain = |lines: &Vec<String>| lines.iter().map(|line| plain(line)).collect();
        out.report(&Written {
            conclusion: plain(&found.conclusion),
            steps: found.steps.iter().map(all_plain).collect(),
            notes: all_plain(&found.notes),
            text: found.to_text(),
            tex: found.to_tex(),
            shows_tex: self.tex,
        });
        Ok(())
    }
}
