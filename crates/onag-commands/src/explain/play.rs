//! The named moves that win a position. `G >= H` says that Left wins `G - H` moving second.

use onag::{Player, Position};
use onag_lang::Relation;

use super::line::{self, Visit, Visits};
use super::page::Page;
use super::question::{Verdict, against_zero};
use crate::{Error, Result, describe};

/// Who wins, and whether they start.
type Win = (Player, bool);

pub(super) fn relation(
    page: &mut Page<'_>,
    g: Position,
    asked: Relation,
    h: Position,
) -> Result<()> {
    let engine = page.engine;
    let verdict = Verdict::given(engine.compare(engine.value(&g)?, engine.value(&h)?)?, asked);
    let (g_name, h_name) = (line::name(page, &g)?, line::name(page, &h)?);
    page.written.conclusion =
        verdict.conclusion(asked, |sign| format!("{g_name}$ {sign} ${h_name}"));
    if h == engine.zero().into() {
        return write(page, &g, &verdict);
    }
    page.written.conclusion += " The players play the first less the second.";
    write(page, &(g + -h), &verdict)
}

pub(super) fn outcome(page: &mut Page<'_>, position: Position) -> Result<()> {
    let (engine, name) = (page.engine, line::name(page, &position)?);
    let value = engine.value(&position)?;
    let outcome = engine.outcome(value)?;
    let winner = describe::meaning(outcome);
    page.written.conclusion = format!("The outcome of {name} is ${outcome}$: {winner}.");
    let order = engine.compare(value, engine.zero())?;
    write(page, &position, &Verdict::given(order, against_zero(outcome)))
}

fn write(page: &mut Page<'_>, position: &Position, verdict: &Verdict) -> Result<()> {
    let wins = Vec::from_iter(verdict.halves.iter().map(|half| half.winner()));
    Visits::write(page, position, &wins, step)
}

fn step(
    page: &mut Page<'_>,
    visits: &mut Visits<Win>,
    visit: &Visit<Win>,
    number: usize,
) -> Result<Vec<String>> {
    let (engine, position, (winner, starts)) = (page.engine, &visit.position, visit.claim);
    let (loser, turn) = (winner.opponent(), if starts { "first" } else { "second" });
    let origin = visit.origin.as_deref().unwrap_or_default();
    let mut lines = vec![format!("{origin}{winner} wins moving {turn}.")];
    // `before` names the move that it answers, if there is one.
    let mut reply = |page: &mut Page<'_>, from: &Position, before: &str| -> Result<String> {
        let fault = || Error::new("a won game has no winning move, which is a fault in onag");
        // The first of all, so that the text does not depend on the search.
        let best = engine.winning_moves(from, winner)?.into_iter().next().ok_or_else(fault)?;
        let name = line::move_name(from, &best);
        let value = page.value_name(engine.value(&best.result)?)?;
        let origin = Some(format!("After {before}{winner}'s {name} in ({number}), "));
        let why = if engine.moves(&best.result, loser)?.is_empty() {
            format!("{loser} has no move")
        } else {
            let step =
                visits.refer(Visit { position: best.result, claim: (winner, false), origin });
            step.map_or("wins".into(), |step| format!("wins by ({step})"))
        };
        Ok(format!("{winner} plays {name}, which leaves ${value}$, and {why}."))
    };
    if starts {
        lines.push(reply(page, position, "")?);
        return Ok(lines);
    }
    let tries = engine.moves(position, loser)?;
    if tries.is_empty() {
        lines.push(format!("{loser} has no move."));
    }
    for each in tries.iter().take(page.limit) {
        let name = line::move_name(position, each);
        let value = page.value_name(engine.value(&each.result)?)?;
        let reply = reply(page, &each.result, &format!("{loser}'s {name} and "))?;
        lines.push(format!("If {loser} plays {name}, which leaves ${value}$, then {reply}"));
    }
    if let Some(more @ 1..) = tries.len().checked_sub(page.limit) {
        lines.push(format!("The replies to {more} more of {loser}'s moves are left out."));
    }
    Ok(lines)
}
