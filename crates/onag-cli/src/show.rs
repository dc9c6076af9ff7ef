//! The command `show`: all that a reader wants to know about one game.

use onag::{Engine, Move, Outcome, Player, Position, Value};
use onag_draw::Drawing;
use onag_lang::{ErrorKind, Session};
use serde_json::{Map, Value as Json, json};

use crate::args::{Options, Show};
use crate::report::Failure;
use crate::{eval, output};

/// How many of a sum's boards are drawn, and how many moves are named to a reader.
const MAX_BOARDS: usize = 12;
const MAX_MOVES: usize = 40;

/// Prints facts as they are found, since later ones can take long; or gathers them as JSON.
struct Sheet(Option<Map<String, Json>>);

impl Sheet {
    fn fact(&mut self, label: &str, text: &str, json: Json) {
        match &mut self.0 {
            Some(fields) => drop(fields.insert(label.to_lowercase().replace(' ', "_"), json)),
            None => output::line(&format!("{label:<14}{text}")),
        }
    }

    fn text(&mut self, label: &str, text: &str) {
        self.fact(label, text, json!(text));
    }

    fn drawing(&self, before: &str, drawing: &Drawing, after: &str) {
        if self.0.is_none() {
            output::line(&format!("{before}{}{after}", drawing.to_text().trim_end()));
        }
    }
}

pub fn run(request: &Show, options: &Options, session: &mut Session) -> Result<(), Failure> {
    let object = eval::evaluate(session, &request.expression)?;
    let Some(position) = session.position(&object)? else {
        if request.svg.is_some() || request.tikz.is_some() || request.tree.is_some() {
            return Err(Failure::Other(
                ErrorKind::Input,
                "only a short game or a position can be drawn".into(),
            ));
        }
        output::line(&if options.json {
            session.json(&object)?
        } else {
            session.display(&object)?
        });
        return Ok(());
    };
    let (engine, mut sheet) = (session.engine(), Sheet(options.json.then(Map::new)));
    let mut drawings = boards(engine, &position)?;
    let is_played = position.components().any(|component| component.picture().is_some());
    if let Some(fields) = &mut sheet.0 {
        fields.insert("position".into(), json!(session.text(&object)?));
    } else if is_played {
        sheet.drawing("", &Drawing::row(drawings.clone()), "\n");
    }

    let value = engine.value(&position)?;
    describe(session, value, &mut sheet)?;
    for player in Player::BOTH {
        winning_moves(engine, &position, value, player, &mut sheet)?;
    }

    let thermograph = engine.thermograph(value)?;
    let figure = match request.tree.map(|depth| depth as usize) {
        Some(depth) if is_played => Drawing::position_tree(engine, &position, depth)?,
        Some(depth) => Drawing::value_tree(engine, value, depth)?,
        None => Drawing::thermograph(&thermograph),
    };
    sheet.drawing("\n", &figure, "");
    if let Some(mut fields) = sheet.0 {
        for (key, player) in [("left_wall", Player::Left), ("right_wall", Player::Right)] {
            fields.insert(
                key.into(),
                thermograph
                    .wall(player)
                    .iter()
                    .map(|(t, x)| json!([t.to_string(), x.to_string()]))
                    .collect(),
            );
        }
        output::line(&Json::from(fields).to_string());
    }

    drawings.push(figure.caption(&session.text(&session.object(value)?)?));
    let all = Drawing::row(drawings);
    let formats: [fn(&Drawing) -> String; 2] = [Drawing::to_svg, Drawing::to_tikz];
    for (path, render) in [&request.svg, &request.tikz].into_iter().zip(formats) {
        if let Some(path) = path {
            std::fs::write(path, render(&all))
                .map_err(|error| Failure::file("write", path, error))?;
        }
    }
    Ok(())
}

/// Draws the components that have pictures, numbered as the moves are if there are several.
fn boards(engine: &Engine, position: &Position) -> Result<Vec<Drawing>, Failure> {
    let several = position.components().len() > 1;
    let pictured = position
        .components()
        .enumerate()
        .filter_map(|(index, component)| Some((index, component.picture()?, component)));
    let mut drawings = Vec::new();
    for (index, picture, component) in pictured.take(MAX_BOARDS + 1) {
        if drawings.len() == MAX_BOARDS {
            drawings.push(Drawing::row([]).caption("and more"));
            break;
        }
        let text = engine.position_text(&component, Engine::TEXT_LIMIT)?;
        drawings.push(Drawing::picture(&picture).caption(&if several {
            format!("[{index}] {text}")
        } else {
            text
        }));
    }
    Ok(drawings)
}

fn describe(session: &Session, value: Value, sheet: &mut Sheet) -> Result<(), Failure> {
    let engine = session.engine();
    let text = |value| session.text(&session.object(value)?);
    let outcome = engine.outcome(value)?;
    let winner = match outcome {
        Outcome::Left => "Left wins, whoever starts",
        Outcome::Right => "Right wins, whoever starts",
        Outcome::Next => "whoever starts wins",
        Outcome::Previous => "whoever starts loses",
    };
    sheet.fact("Outcome", &format!("{outcome}: {winner}"), json!(outcome.to_string()));
    sheet.text("Value", &text(value)?);
    let numbers = [
        ("Left stop", engine.stop(value, Player::Left)?),
        ("Right stop", engine.stop(value, Player::Right)?),
        ("Mean", engine.mean(value)?),
        ("Temperature", engine.temperature(value)?),
    ];
    for (label, number) in numbers {
        sheet.text(label, &text(engine.number(number)?)?);
    }
    if engine.is_dicotic(value)? && value != engine.zero() {
        match engine.atomic_weight(value) {
            Err(onag::Error::SizeLimit(_)) => {}
            weight => sheet.text("Atomic weight", &text(weight?)?),
        }
    }
    Ok(())
}

fn winning_moves(
    engine: &Engine,
    position: &Position,
    value: Value,
    player: Player,
    sheet: &mut Sheet,
) -> Result<(), Failure> {
    let label = format!("{player} wins by");
    let (worse, better) =
        if player == Player::Left { (value, engine.zero()) } else { (engine.zero(), value) };
    let moves = match if engine.leq(worse, better)? {
        Ok(vec![])
    } else {
        engine.winning_moves(position, player)
    } {
        Err(onag::Error::SizeLimit(why)) => {
            sheet.fact(&label, &format!("(not listed: {why})"), Json::Null);
            return Ok(());
        }
        moves => moves?,
    };
    let several = position.components().len() > 1;
    let name = |each: &Move| {
        if several { format!("[{}] {}", each.component, each.name) } else { each.name.clone() }
    };
    let text = match (
        moves.iter().take(MAX_MOVES).map(name).collect::<Vec<_>>().join(", "),
        moves.len(),
    ) {
        (_, 0) => "no first move".into(),
        (names, ..=MAX_MOVES) => names,
        (names, count) => format!("{names} and {} more", count - MAX_MOVES),
    };
    sheet.fact(
        &label,
        &text,
        moves
            .iter()
            .map(|each| json!({ "component": each.component, "move": each.name }))
            .collect(),
    );
    Ok(())
}
