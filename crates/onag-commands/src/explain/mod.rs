//! Why a form has its value, and why a comparison holds: for a reader, and as a certificate.

mod command;
mod evaluation;
mod line;
mod page;
mod play;
mod question;
mod reduction;
mod strategy;
mod universe;

use onag_formats::certificate;
use onag_lang::Question;

pub(crate) use command::Explain;
pub use page::Explanation;
use question::{Verdict, against_zero, symbol};

use crate::{Error, Result, Session};

/// Explains the last statement of `text`, in at most `max_steps` steps.
///
/// For a comparison such as `G >= H`, or for `outcome(G)`, the steps are the winning replies.
/// Within a universe they are the answers that keep one game at least another, or a game that tells
/// them apart. For any other game they lead to its canonical form. The games are read as they would be
/// inside `form(..)`, but a position is explained by its boards and its named moves.
///
/// ```
/// let mut session = onag_lang::Session::new(onag::Engine::new());
/// let text = onag_commands::explain::explain(&mut session, "{0,-1|*}", 40)?.to_text();
/// assert!(text.contains("Left's option -1 is dominated by 0"));
/// # Ok::<(), onag_lang::Error>(())
/// ```
pub fn explain(session: &mut Session, text: &str, max_steps: usize) -> Result<Explanation> {
    let question = session.question(text)?;
    let mut page = page::Page::new(session.engine(), max_steps.max(1));
    match question {
        Question::Canonical(form) => reduction::write(&mut page, form)?,
        Question::Relation(g, relation, h) => strategy::relation(&mut page, g, relation, h)?,
        Question::Outcome(form) => strategy::outcome(&mut page, form)?,
        Question::PositionValue(position) => evaluation::write(&mut page, position)?,
        Question::PositionRelation(g, relation, h) => play::relation(&mut page, g, relation, h)?,
        Question::PositionOutcome(position) => play::outcome(&mut page, position)?,
        Question::Universe(pair, relation) => universe::write(&mut page, pair, relation)?,
    }
    Ok(page.finish())
}

/// Returns a whole proof of what [`explain`] concludes, as one line of JSON that
/// the crate `onag-verify` checks. For a false comparison it proves one that contradicts it.
pub fn certificate(session: &mut Session, text: &str) -> Result<String> {
    let question = session.question(text)?;
    let engine = session.engine();
    let outcome = |g| -> Result<_> {
        Ok((g, against_zero(engine.outcome(engine.value(&g)?)?), engine.form(&engine.zero())?))
    };
    let (g, asked, h) = match question {
        Question::PositionValue(g) => return certificate::canonical(engine, engine.form(&g)?),
        Question::PositionRelation(g, relation, h) => {
            (engine.form(&g)?, relation, engine.form(&h)?)
        }
        Question::PositionOutcome(g) => outcome(engine.form(&g)?)?,
        Question::Canonical(g) => return certificate::canonical(engine, g),
        Question::Relation(g, relation, h) => (g, relation, h),
        Question::Universe(..) => return Err(Error::new("only normal play has a certificate")),
        Question::Outcome(g) => outcome(g)?,
    };
    let Verdict { relation, halves } = Verdict::of(engine, g, asked, h)?;
    let players = Vec::from_iter(halves.iter().map(|half| half.player));
    certificate::relation(engine, g, symbol(relation), h, &players)
}
