//! All that a reader wants to know about one game.

mod form;
mod impartial;
pub(crate) mod loopy;
pub(crate) mod misere;
mod number;
pub(crate) mod scoring;

use onag::{Engine, Move, Outcome, Player, Position, Rational, Value};
use onag_draw::Drawing;

use crate::output::Datum;
use crate::{Object, Output, Result, Session, Where, drawing};

/// How many moves are named to a reader.
const MAX_MOVES: usize = 40;

/// How a game is to be described.
#[derive(Debug, Default)]
pub struct Style {
    /// The depth of a tree that takes the place of the thermograph.
    pub tree: Option<u32>,
    /// Whether the player who can't move wins.
    pub misere: bool,
    /// Whether a game with no board should get a tree, so that there is some drawing.
    pub wants_drawing: bool,
}

/// Describes a game and returns its drawings, or `None` if the result is no game.
pub fn game(
    style: &Style,
    session: &Session,
    object: &Object,
    out: &mut Output<'_>,
) -> Result<Option<Vec<Drawing>>> {
    let engine = session.engine();
    let _watch = engine.watch();
    if style.misere || object.misere_value().is_some() {
        misere::describe(style, session, object, out).map(Some)
    } else if let Some(boards) = scoring::describe(session, object, out)? {
        Ok(Some(boards))
    } else if object.is_loopy() {
        loopy::describe(style, session, object, out).map(Some)
    } else if let Some(position) = session.position(object)? {
        played(style, session, object, position, out).map(Some)
    } else if let Some(game) = object.surreal_game() {
        let order = session.order(object, &session.object(engine.zero())?)?;
        outcome(
            Outcome::new(order.is_none_or(|it| it.is_gt()), order.is_none_or(|it| it.is_lt())),
            out,
        );
        out.text("Value", &session.text(object)?);
        for player in Player::BOTH {
            out.text(&format!("{player} stop"), &game.stop(player).to_string());
        }
        Ok(Some(vec![]))
    } else if let Some(value) = session.long_value(object)? {
        outcome(engine.long_outcome(&value)?, out);
        out.text("Value", &session.text(object)?);
        number::of(engine, &value)?.map_or(Ok(()), |x| number::describe(&x, out))?;
        Ok(Some(vec![]))
    } else {
        Ok(None)
    }
}

fn played(
    style: &Style,
    session: &Session,
    object: &Object,
    position: Position,
    out: &mut Output<'_>,
) -> Result<Vec<Drawing>> {
    let (engine, mut drawings) = (session.engine(), drawing::boards(session.engine(), &position)?);
    let tree = |depth: u32| drawing::tree(session, object, depth as usize);
    // Braces and sums are described as their value, but with their own moves.
    let object = &match object.is_as_written() && !position.is_transfinite() {
        true => session.object(session.value(object)?)?,
        false => object.clone(),
    };
    introduce(session, object, &drawings, out)?;
    if let Some(form) = object.form() {
        form::describe(engine, form, &session.text(object)?, out)?;
    }
    let (figure, label) = if object.is_played() && engine.is_impartial(&position)? {
        impartial::describe(engine, &position, out)?;
        // With no board to draw, a file shows the moves.
        let depth = style.tree.or((drawings.is_empty() && style.wants_drawing).then_some(1));
        (depth.map(tree).transpose()?, None)
    } else if position.is_transfinite() || position.has_pile() {
        impartial::describe_partizan(engine, &position, out)?;
        (style.tree.map(tree).transpose()?, None)
    } else {
        let value = engine.value(&position)?;
        let thermograph = describe(session, object, &position, value, out)?;
        let figure = style.tree.map_or(Ok(thermograph), tree)?;
        (Some(figure), Some(drawing::caption(session.text(&session.object(value)?)?)))
    };
    if let Some(figure) = figure {
        let is_tree = style.tree.is_some() || label.is_none();
        out.picture(&figure, if is_tree { "tree" } else { "thermograph" }, Where::Below);
        drawings.push(label.iter().fold(figure, |figure, label| figure.value_caption(label)));
    }
    Ok(drawings)
}

/// Gives the game's text to a program, and its boards to a reader.
fn introduce(
    session: &Session,
    object: &Object,
    boards: &[Drawing],
    out: &mut Output<'_>,
) -> Result<()> {
    out.field("position", Datum::Text(session.text(object)?));
    if !boards.is_empty() {
        out.picture(&Drawing::row(boards.to_vec()), "board", Where::Above);
    }
    Ok(())
}

pub(crate) fn meaning(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Left => "Left wins, whoever starts",
        Outcome::Right => "Right wins, whoever starts",
        Outcome::Next => "whoever starts wins",
        Outcome::Previous => "whoever starts loses",
    }
}

pub(crate) fn wins_first(outcome: Outcome, player: Player) -> bool {
    outcome == player.into() || outcome == Outcome::Next
}

/// Says who wins.
pub fn outcome(outcome: Outcome, out: &mut Output<'_>) {
    let text = format!("{outcome}: {}", meaning(outcome));
    out.fact("Outcome", &text, Datum::Text(outcome.to_string()));
}

/// Says who wins when one player starts, if anyone does.
pub(crate) fn winner(first: Player, winner: Option<Player>, out: &mut Output<'_>) {
    let winner = winner.map(|winner| winner.to_string());
    let text = format!("{}, when {first} starts", winner.as_deref().unwrap_or("no one"));
    out.fact("Winner", &text, winner.map_or(Datum::Unknown, Datum::Text));
}

/// Gives the facts about a partizan game, and returns its thermograph.
fn describe(
    session: &Session,
    object: &Object,
    position: &Position,
    value: Value,
    out: &mut Output<'_>,
) -> Result<Drawing> {
    let engine = session.engine();
    let text = |value| session.text(&session.object(value)?);
    let who = engine.outcome(value)?;
    outcome(who, out);
    out.text("Value", &text(value)?);
    if let Some(x) =
        engine.as_number(value)?.filter(|_| !object.is_played() || *position == value.into())
    {
        number::describe(&x.into(), out)?;
    }
    let numbers = [
        ("Left stop", engine.stop(value, Player::Left)?),
        ("Right stop", engine.stop(value, Player::Right)?),
        ("Mean", engine.mean(value)?),
        ("Temperature", engine.temperature(value)?),
    ];
    for (label, number) in numbers {
        out.text(label, &text(engine.number(number)?)?);
    }
    if engine.is_dicotic(value)? && value != engine.zero() {
        match engine.atomic_weight(value) {
            Err(onag::Error::SizeLimit(_)) => {}
            weight => out.text("Atomic weight", &text(weight?)?),
        }
    }
    for player in Player::BOTH {
        winning_moves(engine, position, who, player, &format!("{player} wins by"), out)?;
    }
    let thermograph = engine.thermograph(value)?;
    for (key, player) in [("left_wall", Player::Left), ("right_wall", Player::Right)] {
        let corner = |(t, x): &(Rational, Rational)| vec![t.to_string(), x.to_string()];
        out.field(key, Datum::Table(thermograph.wall(player).iter().map(corner).collect()));
    }
    Ok(Drawing::thermograph(&thermograph))
}

fn winning_moves(
    engine: &Engine,
    position: &Position,
    outcome: Outcome,
    player: Player,
    label: &str,
    out: &mut Output<'_>,
) -> Result<()> {
    let name = |each: &Move| move_name(position, each);
    let wins = wins_first(outcome, player);
    let moves = match if wins { engine.winning_moves(position, player) } else { Ok(vec![]) } {
        Err(onag::Error::SizeLimit(why)) => {
            let text = match engine.winning_move(position, player) {
                Err(onag::Error::SizeLimit(_)) | Ok(None) => format!("(not listed: {why})"),
                Ok(Some(one)) => format!("{} (others are not listed: {why})", name(&one)),
                Err(error) => return Err(error.into()),
            };
            out.fact(label, &text, Datum::Unknown);
            return Ok(());
        }
        moves => moves?,
    };
    self::moves(label, position, &moves, MAX_MOVES, out);
    Ok(())
}

/// Gives some first moves, and names at `most` so many to a reader.
pub(crate) fn moves(
    label: &str,
    position: &Position,
    moves: &[Move],
    most: usize,
    out: &mut Output<'_>,
) {
    let names = Vec::from_iter(moves.iter().take(most).map(|each| move_name(position, each)));
    let text = match moves.len() - names.len() {
        _ if moves.is_empty() => "no first move".into(),
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    };
    out.fact(label, &text, Datum::Moves(moves.iter().map(Into::into).collect()));
}

/// Returns a move's name, after its component if there are several.
pub fn move_name(position: &Position, each: &Move) -> String {
    match position.components().len() {
        1 => each.name.clone(),
        _ => format!("[{}] {}", each.component, each.name),
    }
}
