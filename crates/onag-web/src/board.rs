//! The position on the board. Its events come cheapest first, so that a board too large to solve
//! can still be played.

use std::ops::ControlFlow;

use onag::{Engine, Move, PlainRules, Position};
use onag_commands::describe::{self, Style, move_name};
use onag_commands::{Output, drawing, opponent};
use onag_draw::Drawing;
use onag_lang::{Error, Result, Session, embed};

use crate::exports::emit;
use crate::moves;
use crate::page::{DISK, Page, SETTINGS, game_written, picture, shortened};
use crate::protocol::{
    MoveList, Part, Play, Player, Query, RULE_FILE, Report, SCRIPT_FILE, Shape, Task,
};

/// The most moves of one player that are listed.
const MAX_MOVES: usize = 5000;
const PLAYERS: [Player; 2] = [Player::L, Player::R];

pub fn respond(session: &mut Session, query: &Query) -> Result<()> {
    let advice = "only a game that ends has normal or misère play; choose Loopy play, in which endless play is a draw";
    answer(session, query).map_err(|error| match error.advice() {
        Some(own) if own.contains("`loopy(P)`") => error.advise(advice),
        _ => error,
    })
}

fn answer(session: &mut Session, query: &Query) -> Result<()> {
    let (mut position, is_misere) = (start(session, query)?, query.play == Play::Misere);
    let (session, engine) = (&*session, session.engine());
    for (made, (player, name)) in query.line.iter().enumerate() {
        let player = onag::Player::from(*player);
        let Some(next) = moves::after(engine, &position, player, name)? else {
            emit(Report::Refusal { made, message: format!("{player} has no move {name:?} here") });
            return Ok(());
        };
        position = next;
    }
    emit(Report::Position(part(session, &position)?));
    let boards = drawing::labelled_boards(&position, |index, _| Ok(index))?;
    if !boards.is_empty() {
        picture("board", &Drawing::row(boards));
    }
    let moves = PLAYERS.map(|player| match moves::are_many(&position) {
        true => Err("there are too many".into()),
        false => match engine.moves(&position, player.into()) {
            Ok(moves) if moves.len() > MAX_MOVES => Err(format!("there are over {MAX_MOVES}")),
            moves => moves.map_err(|error| error.to_string()),
        },
    });
    let [l, r] = moves.each_ref().map(|moves| MoveList {
        names: names(&position, moves.as_deref().unwrap_or_default()),
        unlisted: moves.as_ref().err().cloned(),
    });
    emit(Report::Moves { l, r });
    match query.task {
        Task::List => {}
        Task::Analyse { depth } => {
            match is_misere {
                true => analyse_misere(session, &position)?,
                false => analyse(session, &position)?,
            }
            for (player, moves) in PLAYERS.into_iter().zip(moves) {
                label(session, &position, is_misere, player, moves.ok())?;
            }
            match depth {
                0 => {}
                _ if is_misere => picture("tree", &Drawing::misere_tree(engine, &position, depth)?),
                _ => picture("tree", &drawing::tree(session, &embed::position(position), depth)?),
            }
        }
        Task::Reply { player, search } => {
            let player = player.into();
            let best = match search {
                false => None,
                true if is_misere => engine.misere_winning_move(&position, player)?,
                true => opponent::best(engine, &position, player)?,
            };
            let name = |each: Move| move_name(&position, &each);
            let name = match best {
                None if moves::are_many(&position) => moves::small_take(&position),
                None => opponent::guess(engine, &position, player)?.map(name),
                best => best.map(name),
            };
            emit(Report::Reply { name });
        }
    }
    Ok(())
}

/// Returns the position before any move.
fn start(session: &mut Session, query: &Query) -> Result<Position> {
    DISK.with_borrow_mut(|disk| {
        disk.added = query.rules.iter().map(|text| (RULE_FILE.into(), text.clone())).collect()
    });
    if let Some(text) = &query.rules {
        let game = embed::rule_file(RULE_FILE, text, "game")?;
        embed::define(session, "game", game)?;
        if let Ok(PlainRules::Grid(rules)) = PlainRules::read(text, "game") {
            emit(Report::Pieces { pieces: rules.pieces().into_iter().map(Into::into).collect() });
        }
    }
    if let Some(text) = &query.script {
        session.run(Some(SCRIPT_FILE), text, |_, _| ControlFlow::Continue(()))?;
    }
    let mut start = match query.play {
        Play::Misere => session.eval_played(&query.source)?,
        _ => session.eval(&query.source)?,
    };
    if start.scoring().is_some() || start.maker_breaker().is_some() {
        let error = Error::new("the board plays only games that end when a player can't move");
        return Err(error.advise("the calculator's `show`, `solve` and `play` take this one"));
    } else if query.play == Play::Misere {
        return session.misere_position(&start);
    } else if query.play == Play::Loopy {
        let loopy = embed::functions().find(|it| it.name == "loopy").expect("it is in the table");
        start = embed::call(session, &embed::builtin(loopy), &[start])?;
    }
    session.position(&start)?.ok_or_else(|| Error::new("expected a position or a short game"))
}

fn part(session: &Session, position: &Position) -> Result<Part> {
    let text = shortened(&session.text(&embed::position(position.clone()))?);
    Ok(Part { text, shape: Shape::of(position) })
}

fn names(position: &Position, moves: &[Move]) -> Vec<String> {
    moves.iter().map(|each| move_name(position, each)).collect()
}

fn value_text(session: &Session, position: &Position) -> Result<String> {
    let value = match position.is_loopy() {
        true => session.loopy_object(session.loopy_value(&embed::position(position.clone()))?),
        false => session.object(session.engine().value(position)?),
    };
    session.text(&value?)
}

fn analyse(session: &Session, position: &Position) -> Result<()> {
    let (engine, mut page) = (session.engine(), Page { only_facts: true, ..Page::default() });
    let (parts, out) = (engine.parts_in_place(position)?, &mut Output::new(&mut page, SETTINGS));
    emit(Report::Parts { parts: parts.iter().map(|it| part(session, it)).collect::<Result<_>>()? });
    // Who wins is known for far larger boards than the value is. The value's search reports faults.
    if parts.len() == 1 && !position.is_loopy() {
        engine.position_outcome(position).into_iter().for_each(|who| describe::outcome(who, out));
    }
    for (index, part) in parts.iter().enumerate() {
        emit(Report::PartValue { index, value: game_written(&value_text(session, part)?) });
    }
    emit(Report::Value(game_written(&value_text(session, position)?)));
    if !position.is_loopy() {
        let thermograph = engine.thermograph(engine.value(position)?)?;
        picture("thermograph", &Drawing::thermograph(&thermograph));
    }
    describe::game(&Style::default(), session, &embed::position(position.clone()), out).map(drop)
}

fn analyse_misere(session: &Session, position: &Position) -> Result<()> {
    emit(Report::Value(game_written(&misere_text(session.engine(), position)?)));
    let (style, mut page) =
        (Style { misere: true, ..Style::default() }, Page { only_facts: true, ..Page::default() });
    describe::game(
        &style,
        session,
        &embed::position(position.clone()),
        &mut Output::new(&mut page, SETTINGS),
    )
    .map(drop)
}

fn misere_text(engine: &Engine, position: &Position) -> Result<String> {
    Ok(engine.misere_outcome(position)?.to_string())
}

/// Says which of a player's moves win, and then what each leaves, if they are listed.
fn label(
    session: &Session,
    position: &Position,
    is_misere: bool,
    player: Player,
    moves: Option<Vec<Move>>,
) -> Result<()> {
    if moves.as_ref().is_some_and(Vec::is_empty) {
        return Ok(());
    }
    let (engine, mover) = (session.engine(), player.into());
    let wins = match &moves {
        None if is_misere => engine.misere_winning_move(position, mover).map(Vec::from_iter),
        None => engine.winning_move(position, mover).map(Vec::from_iter),
        _ if is_misere => engine.misere_winning_moves(position, mover),
        _ if position.is_loopy() => {
            let moves = engine.loopy_moves(position, mover)?.into_iter();
            Ok(moves.filter(|(_, winner)| *winner == Some(mover)).map(|(each, _)| each).collect())
        }
        _ => engine.winning_moves(position, mover),
    };
    match wins {
        Err(_) if moves.is_none() => {}
        wins => emit(Report::Wins { player, names: names(position, &wins?) }),
    }
    for (index, each) in moves.iter().flatten().enumerate() {
        let value = if is_misere {
            misere_text(engine, &each.result)
        } else {
            value_text(session, &each.result)
        };
        emit(Report::MoveValue { player, index, value: value? });
    }
    Ok(())
}
