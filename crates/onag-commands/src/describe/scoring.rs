//! What `show` and `solve` say of a scoring game, a Maker-Breaker game and a value of a universe.

use std::cmp::Ordering;

use onag::positional::MakerBreaker;
use onag::scoring::ScoringPosition;
use onag::universe::UniverseValue;
use onag::{Engine, Player};

use super::{outcome, winner};
use crate::output::{Datum, NamedMove};
use crate::{Object, Output, Result, Session};

fn moves(label: &str, names: Vec<String>, out: &mut Output<'_>) {
    let text = if names.is_empty() { "no first move".into() } else { names.join(", ") };
    out.fact(label, &text, Datum::Moves(names.into_iter().map(NamedMove::alone).collect()));
}

/// Gives the score and a best move, or `all`, for each player who may start.
pub(crate) fn solve_scoring(
    engine: &Engine,
    position: &ScoringPosition,
    first: Option<Player>,
    all: bool,
    out: &mut Output<'_>,
) -> Result<()> {
    for player in first.map_or(Player::BOTH.to_vec(), |first| vec![first]) {
        out.text(&format!("{player} score"), &engine.score(position, player)?.to_string());
        let best = engine.best_scoring_moves(position, player, if all { usize::MAX } else { 1 })?;
        moves(&format!("{player} plays"), best.into_iter().map(|each| each.name).collect(), out);
    }
    Ok(())
}

/// Gives the winner and a winning point, or `all`, for each player who may start.
pub(crate) fn solve_positional(
    engine: &Engine,
    position: &MakerBreaker,
    first: Option<Player>,
    all: bool,
    out: &mut Output<'_>,
) -> Result<()> {
    match first {
        None => outcome(engine.positional_outcome(position)?, out),
        Some(first) => winner(first, Some(engine.positional_winner(position, first)?), out),
    }
    for player in first.map_or(Player::BOTH.to_vec(), |first| vec![first]) {
        if position.moves(player).next().is_none() {
            out.fact(
                &format!("{player} wins by"),
                "no move, since play is over",
                Datum::Moves(vec![]),
            );
            continue;
        }
        let points = engine.winning_points(position, player, if all { usize::MAX } else { 1 })?;
        let names = points.into_iter().map(|point| position.graph().names()[point].clone());
        moves(&format!("{player} wins by"), names.collect(), out);
    }
    Ok(())
}

fn describe_value(session: &Session, value: UniverseValue, out: &mut Output<'_>) -> Result<()> {
    let engine = session.engine();
    out.text("Universe", &value.universe().to_string());
    let zero = match value.as_scoring_form() {
        Some(form) => {
            solve_scoring(engine, &form.into(), None, true, out)?;
            engine.guaranteed_value(engine.scoring_number(0.into()))?
        }
        None => {
            outcome(engine.misere_outcome(&engine.universe_form(value)?)?, out);
            engine.universe_value(&engine.zero(), value.universe())?
        }
    };
    out.text("Birthday", &engine.universe_birthday(value)?.to_string());
    let order = match engine.universe_compare(value, zero)? {
        Some(Ordering::Greater) => "greater",
        Some(Ordering::Less) => "less",
        Some(Ordering::Equal) => "equal",
        None => "incomparable",
    };
    out.text("Beside zero", order);
    let is_invertible = engine.is_invertible(value)?;
    out.fact("Invertible", &is_invertible.to_string(), Datum::Truth(is_invertible));
    Ok(())
}

/// Describes a game of one of these kinds, and returns whether it is one.
pub(super) fn describe(session: &Session, object: &Object, out: &mut Output<'_>) -> Result<bool> {
    let engine = session.engine();
    if let Some(value) = object.universe_value() {
        out.text("Value", &session.text(object)?);
        describe_value(session, value, out)?;
    } else if let Some(position) = object.scoring() {
        out.field("position", Datum::Text(session.text(object)?));
        solve_scoring(engine, &position, None, true, out)?;
        match position.as_form().map(|form| engine.scoring_mean_and_temperature(form)) {
            None | Some(Err(onag::Error::Undefined(_))) => {}
            Some(heat) => {
                let [mean, temperature] = heat?;
                out.text("Mean", &mean.to_string());
                out.text("Temperature", &temperature.to_string());
            }
        }
    } else if let Some(position) = object.maker_breaker() {
        out.field("position", Datum::Text(session.text(object)?));
        solve_positional(engine, position, None, true, out)?;
    } else {
        return Ok(false);
    }
    Ok(true)
}
