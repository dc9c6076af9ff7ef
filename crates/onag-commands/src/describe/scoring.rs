//! What `show` and `solve` say of a scoring game, a Maker-Breaker game and a value of a universe.

use std::cmp::Ordering;

use onag::loopy::LoopyOutcome;
use onag::positional::MakerBreaker;
use onag::scoring::{ScoringPosition, leader};
use onag::universe::UniverseValue;
use onag::{Engine, Outcome, Player};
use onag_draw::Drawing;

use super::{introduce, outcome, winner};
use crate::output::{Datum, NamedMove};
use crate::{Object, Output, Result, Session, drawing};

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
    let most = if all { usize::MAX } else { 1 };
    let found: Vec<_> = engine.with_scores(position, |scores| {
        let best =
            |player| Ok((player, engine.best_scoring_moves(scores, position, player, most)?));
        starters(first).map(best).collect()
    })?;
    match &found[..] {
        _ if !position.declares_winner() => {}
        [(_, (left, _)), (_, (right, _))] => {
            super::loopy::outcome(LoopyOutcome::of([left, right].map(leader)), out)
        }
        _ => winner(found[0].0, leader(&found[0].1.0), out),
    }
    for (player, (score, best)) in found {
        if !position.declares_winner() {
            out.text(&format!("{player} score"), &score.to_string());
        }
        moves(&format!("{player} plays"), best.into_iter().map(|each| each.name).collect(), out);
    }
    Ok(())
}

fn starters(first: Option<Player>) -> impl Iterator<Item = Player> {
    Player::BOTH.into_iter().filter(move |&player| first.is_none_or(|first| first == player))
}

/// Gives the winner and a winning point, or `all`, for each player who may start.
pub(crate) fn solve_positional(
    engine: &Engine,
    position: &MakerBreaker,
    first: Option<Player>,
    all: bool,
    out: &mut Output<'_>,
) -> Result<()> {
    let is_over = position.moves(Player::Left).next().is_none();
    let found = |player| {
        let points = engine.winning_points(position, player, if all { usize::MAX } else { 1 })?;
        let wins = if is_over {
            engine.positional_winner(position, player)? == player
        } else {
            !points.is_empty()
        };
        Ok((player, wins, points))
    };
    let found = starters(first).map(found).collect::<Result<Vec<_>>>()?;
    match found[..] {
        [(first, wins, _)] => winner(first, Some(first.swapped_if(!wins)), out),
        _ => outcome(Outcome::new(found[0].1, found[1].1), out),
    }
    for (player, _, points) in found {
        let label = format!("{player} wins by");
        let names = points.into_iter().map(|point| position.graph().names()[point].clone());
        match is_over {
            true => out.fact(&label, "no move, since play is over", Datum::Moves(vec![])),
            false => moves(&label, names.collect(), out),
        }
    }
    Ok(())
}

fn describe_value(session: &Session, value: UniverseValue, out: &mut Output<'_>) -> Result<()> {
    let engine = session.engine();
    out.text("Universe", &value.universe().to_string());
    match value.as_scoring_form() {
        Some(form) => solve_scoring(engine, &form.into(), None, true, out)?,
        None => outcome(engine.misere_outcome(&engine.universe_form(value)?)?, out),
    }
    out.text("Birthday", &engine.universe_birthday(value)?.to_string());
    let order = match engine.universe_compare(value, engine.universe_zero(value.universe()))? {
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

/// Describes a game of one of these kinds and returns its drawings, if it is one.
pub(super) fn describe(
    session: &Session,
    object: &Object,
    out: &mut Output<'_>,
) -> Result<Option<Vec<Drawing>>> {
    let engine = session.engine();
    let boards = Vec::from_iter(drawing::scored_board(engine, object)?);
    if let Some(value) = object.universe_value() {
        out.text("Value", &session.text(object)?);
        describe_value(session, value, out)?;
    } else if let Some(position) = object.scoring() {
        introduce(session, object, &boards, out)?;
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
        introduce(session, object, &boards, out)?;
        solve_positional(engine, position, None, true, out)?;
    } else {
        return Ok(None);
    }
    Ok(Some(boards))
}
