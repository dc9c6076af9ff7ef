//! What `show` says of an impartial position, which has no stops or temperature to speak of.

use onag::impartial::Compound;
use onag::{Ends, Engine, Error, Player, Position};

use super::{outcome, winning_moves};
use crate::output::Datum;
use crate::{Output, Result};

pub(super) fn describe(engine: &Engine, position: &Position, out: &mut Output<'_>) -> Result<()> {
    let who = engine.position_outcome(position)?;
    outcome(who, out);
    if position.has_pile() {
        return forcing(engine, position, out);
    }
    winning_moves(engine, position, who, Player::Left, "Winning moves", out)?;
    // The value of a compound with no law for it would take its whole tree.
    let (label, fact) = match position.as_compound().map(|(kind, _)| kind) {
        Some(Compound::Conjunctive) => {
            ("Remoteness", engine.remoteness(position).map(|n| n.to_string()))
        }
        Some(Compound::ContinuedConjunctive) => {
            ("Suspense", engine.suspense(position).map(|n| n.to_string()))
        }
        Some(Compound::Selective) => return Ok(()),
        _ if position.is_transfinite() => ("Value", long_value(engine, position)),
        _ => ("Value", engine.value(position).and_then(|value| engine.text(value))),
    };
    match fact {
        Err(Error::SizeLimit(why)) => {
            out.fact(label, &format!("(not found: {why})"), Datum::Unknown)
        }
        fact => out.text(label, &fact?),
    }
    Ok(())
}

/// Describes the sum of a partizan game and an infinite heap or a forcing game, whose moves are not found.
pub(super) fn describe_partizan(
    engine: &Engine,
    position: &Position,
    out: &mut Output<'_>,
) -> Result<()> {
    outcome(engine.position_outcome(position)?, out);
    out.text("Value", &long_value(engine, position)?);
    Ok(())
}

fn long_value(engine: &Engine, position: &Position) -> onag::Result<String> {
    engine.long_text(&engine.position_long_value(position)?, Engine::TEXT_LIMIT)
}

fn forcing(engine: &Engine, position: &Position, out: &mut Output<'_>) -> Result<()> {
    let (kind, parts) = position.forcing_parts();
    let mut facts = Vec::new();
    if kind.is_none() {
        facts.push(("Value", long_value(engine, position)));
    }
    if kind == Some(Compound::Conjunctive) {
        facts.push(("Remoteness", engine.remoteness(position).map(|n| n.to_string())));
    } else if kind.is_some() || parts.len() == 1 {
        facts.push(("Suspense", engine.suspense(position).map(|n| n.to_string())));
    }
    for (label, fact) in facts {
        match fact {
            Err(Error::Undefined(why)) => out.fact(label, &format!("({why})"), Datum::Unknown),
            fact => out.text(label, &fact?),
        }
    }
    let names = |ends: Ends| match ends {
        Ends::Piles(set) => Ok(set.iter().map(ToString::to_string).collect()),
        Ends::Options(all) => {
            all.iter().map(|it| engine.position_text(it, Engine::TEXT_LIMIT)).collect()
        }
        Ends::Later => {
            Ok(vec!["a safe position that outlasts the others, once they are played".into()])
        }
    };
    let plan = match engine.forcing_strategy(position, &[]) {
        Err(Error::Undefined(_) | Error::SizeLimit(_)) => return Ok(()),
        plan => plan?.into_iter().map(names).collect::<Result<Vec<Vec<_>>, _>>()?,
    };
    let sets = plan.iter().enumerate().filter(|(_, ends)| !ends.is_empty());
    let sets = Vec::from_iter(sets.map(|(index, ends)| format!("[{index}] {}", ends.join(" or "))));
    let between = if kind.is_some() { " & " } else { "; or " };
    let text =
        if sets.is_empty() { "nothing, since play has ended".into() } else { sets.join(between) };
    out.fact("Winner forces", &text, Datum::Table(plan));
    Ok(())
}
