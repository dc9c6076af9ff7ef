//! What `show` and `solve` say of a loopy game.

use onag::loopy::LoopyOutcome;
use onag::{Engine, Move, Player, Position};
use onag_draw::Drawing;

use super::{MAX_MOVES, Style, introduce, winner};
use crate::output::Datum;
use crate::{Object, Output, Result, Session, Where, drawing};

/// How deep the tree is that a file shows of a value with no board.
const DEPTH: u32 = 4;

pub(super) fn describe(
    style: &Style,
    session: &Session,
    object: &Object,
    out: &mut Output<'_>,
) -> Result<Vec<Drawing>> {
    let (engine, position) = (session.engine(), session.position(object)?);
    let mut drawings =
        position.as_ref().map_or(Ok(vec![]), |position| drawing::boards(engine, position))?;
    introduce(session, object, &drawings, out)?;
    let text = |value| session.text(&session.loopy_object(value)?);
    let value = session.loopy_value(object)?;
    outcome(engine.loopy_outcome(value)?, out);
    out.text("Value", &text(value)?);
    let mut sides = Vec::new();
    if engine.loopy_is_stopper(value)? {
        out.fact("Stopper", "yes: play by turns must end", Datum::Truth(true));
        for player in Player::BOTH {
            out.text(&format!("{player} stop"), &text(engine.loopy_stop(value, player)?)?);
        }
        sides.push((value, drawing::caption(text(value)?)));
    } else {
        out.fact("Stopper", "no", Datum::Truth(false));
        for (label, player) in [("Onside", Player::Left), ("Offside", Player::Right)] {
            let side = match engine.loopy_side(value, player) {
                // The value is its other side alone.
                Err(onag::Error::Undefined(_)) => continue,
                side => side?,
            };
            let (text, is_stopper) = (text(side)?, engine.loopy_is_stopper(side)?);
            let remark = if is_stopper { "" } else { " (no stopper, so kept as a graph)" };
            out.fact(label, &format!("{text}{remark}"), Datum::Text(text.clone()));
            out.field(&format!("{}_is_stopper", label.to_lowercase()), Datum::Truth(is_stopper));
            sides.push((side, label.to_lowercase()));
        }
    }
    if let Some(position) = &position {
        for player in Player::BOTH {
            moves(engine, position, player, MAX_MOVES, true, out)?;
        }
    }
    let needs_tree = drawings.is_empty() && style.wants_drawing;
    if let Some(depth) = style.tree.or(needs_tree.then_some(DEPTH)) {
        for (side, caption) in sides {
            let tree = Drawing::loopy_tree(engine, side, depth as usize)?.value_caption(&caption);
            out.picture(&tree, "tree", Where::Below);
            drawings.push(tree);
        }
    }
    Ok(drawings)
}

/// Says who wins and how, with no value unless the game is a sum.
pub(crate) fn solve(
    session: &Session,
    object: &Object,
    first: Option<Player>,
    all: bool,
    out: &mut Output<'_>,
) -> Result<()> {
    let (engine, position) = (session.engine(), session.position(object)?);
    let who = match &position {
        Some(position) => engine.loopy_position_outcome(position)?,
        None => engine.loopy_outcome(session.loopy_value(object)?)?,
    };
    match first {
        None => outcome(who, out),
        Some(player) => winner(player, who.winner(player), out),
    }
    let Some(position) = position else { return Ok(()) };
    for player in first.map_or(Player::BOTH.into(), |player| vec![player]) {
        moves(engine, &position, player, usize::MAX, all, out)?;
    }
    Ok(())
}

pub(super) fn outcome(outcome: LoopyOutcome, out: &mut Output<'_>) {
    let meaning = match outcome {
        LoopyOutcome::Decided(outcome) => return super::outcome(outcome, out),
        LoopyOutcome::Draw => "drawn, whoever starts",
        LoopyOutcome::NextHat => "Left wins by starting, and Right's start draws",
        LoopyOutcome::PreviousHat => "Left wins if Right starts, and her own start draws",
        LoopyOutcome::NextCheck => "Right wins by starting, and Left's start draws",
        LoopyOutcome::PreviousCheck => "Right wins if Left starts, and his own start draws",
    };
    out.fact("Outcome", &format!("{outcome}: {meaning}"), Datum::Text(outcome.to_string()));
}

/// Gives `all` or one of a player's winning moves, or else of those that draw. It names at `most`
/// so many to a reader.
fn moves(
    engine: &Engine,
    position: &Position,
    player: Player,
    most: usize,
    all: bool,
    out: &mut Output<'_>,
) -> Result<()> {
    let moves = engine.loopy_moves(position, player)?;
    let [wins, draws] = [Some(player), None].map(|wanted| {
        let found = moves.iter().filter(|(_, winner)| *winner == wanted).map(|(each, _)| each);
        found.take(if all { usize::MAX } else { 1 }).cloned().collect::<Vec<Move>>()
    });
    let mut say = |verb: &str, moves: &[Move]| {
        super::moves(&format!("{player} {verb} by"), position, moves, most, out)
    };
    say("wins", &wins);
    if wins.is_empty() && !draws.is_empty() {
        say("draws", &draws);
    }
    Ok(())
}
