//! Why a position has its value: its moves, the value that each leaves, and what those come to.

use onag::{Engine, Move, Player, Position, Value};
use rustc_hash::FxHashMap;

use super::line::{self, Visit, Visits, listed};
use super::page::Page;
use super::reduction::{Options, dominating};
use crate::{Result, describe};

/// The most moves that are named for one value.
const MAX_NAMED: usize = 8;

pub(super) fn write(page: &mut Page<'_>, position: Position) -> Result<()> {
    let value = page.engine.value(&position)?;
    let winner = describe::meaning(page.engine.outcome(value)?);
    let (name, value) = (line::name(page, &position)?, page.value_name(value)?);
    page.written.conclusion = format!("The value of {name} is ${value}$, so {winner}.");
    Visits::write(page, &position, &[()], step)
}

fn step(
    page: &mut Page<'_>,
    visits: &mut Visits<()>,
    visit: &Visit<()>,
    number: usize,
) -> Result<Vec<String>> {
    let (engine, position) = (page.engine, &visit.position);
    let value = engine.value(position)?;
    let (subject, name) =
        (visit.origin.as_deref().unwrap_or("The position"), page.value_name(value)?);
    let mut lines = vec![format!("{subject} has the value ${name}$.")];
    // The first step names every move, even of a sum.
    let mut parts = Vec::new();
    for part in if number > 1 { engine.parts_in_place(position)? } else { vec![] } {
        parts.extend((!is_over(engine, &part)?).then_some(part));
    }
    if parts.len() > 1 {
        lines.push(format!("It has {} independent parts, whose values add up.", parts.len()));
        for (index, part) in parts.iter().enumerate().take(page.limit) {
            let value = valued(page, visits, part, Some(format!("A part of ({number})")))?;
            lines.push(format!(
                "{} has the value {value}.",
                if index == 0 { "One" } else { "Another" }
            ));
        }
        return Ok(lines);
    }
    let is_impartial = engine.is_impartial(position)?;
    let (mut sides, mut moves) = ([vec![], vec![]], FxHashMap::default());
    for player in Player::BOTH.into_iter().take(if is_impartial { 1 } else { 2 }) {
        let groups = by_value(page, position, player)?;
        let side = Vec::from_iter(groups.iter().map(|(value, _)| *value));
        let owner = if is_impartial { "The".into() } else { format!("{player}'s") };
        if groups.is_empty() {
            lines.push(format!(
                "{} no move.",
                if is_impartial { "There is".into() } else { format!("{player} has") }
            ));
        }
        for (option, group) in groups.iter().take(page.limit) {
            let names = group.iter().take(MAX_NAMED).map(|each| line::move_name(position, each));
            let mut names = Vec::from_iter(names);
            names.extend(
                (group.len() > MAX_NAMED).then(|| format!("{} more", group.len() - MAX_NAMED)),
            );
            // Past the first step, a move that is worse than another is not followed.
            let is_followed = number == 1 || dominating(engine, player, &side, *option)?.is_none();
            let mover = if is_impartial { String::new() } else { format!("{player}'s ") };
            let origin = format!("After {mover}{} in ({number}), the position", names[0]);
            let left = valued(page, visits, &group[0].result, is_followed.then_some(origin))?;
            let [noun, verb] =
                if group.len() > 1 { ["moves", "each leave"] } else { ["move", "leaves"] };
            lines.push(format!("{owner} {noun} {} {verb} {left}.", listed(&names)));
            moves.insert((player, *option), names.swap_remove(0));
        }
        if let Some(more @ 1..) = groups.len().checked_sub(page.limit) {
            lines.push(format!("{owner} moves to other values, {more} in all, are left out."));
        }
        sides[player as usize] = side;
    }
    if is_impartial {
        lines.push(format!("The least nimber that no move leaves is ${name}$."));
        return Ok(lines);
    }
    let mut options = Options { sides, moves: Some(moves) };
    lines.push(format!("So it is ${}$.", options.braces(page)?));
    options.reduce(page, value, &mut lines)?;
    if lines
        .last()
        .is_some_and(|last| last.ends_with("}$.") && !last.ends_with(&format!("${name}$.")))
    {
        lines.push(format!("That is ${name}$."));
    }
    Ok(lines)
}

/// Returns a player's moves, under each value that they leave.
fn by_value(
    page: &Page<'_>,
    position: &Position,
    player: Player,
) -> Result<Vec<(Value, Vec<Move>)>> {
    let (mut groups, mut places) = (Vec::<(Value, Vec<Move>)>::new(), FxHashMap::default());
    for each in page.engine.moves(position, player)? {
        let value = page.engine.value(&each.result)?;
        let place = *places.entry(value).or_insert_with(|| {
            groups.push((value, vec![]));
            groups.len() - 1
        });
        groups[place].1.push(each);
    }
    Ok(groups)
}

/// Returns a position's value. With an `origin`, it adds the step that shows why, if one is needed.
fn valued(
    page: &mut Page<'_>,
    visits: &mut Visits<()>,
    position: &Position,
    origin: Option<String>,
) -> Result<String> {
    let engine = page.engine;
    let name = page.value_name(engine.value(position)?)?;
    if position.components().all(|component| component.holds_value()) {
        return Ok(format!("${name}$"));
    }
    let moves = [engine.moves(position, Player::Left)?, engine.moves(position, Player::Right)?];
    let mut is_last = true;
    for each in moves.iter().flatten() {
        is_last = is_last && is_over(engine, &each.result)?;
    }
    let visit = Visit { position: position.clone(), claim: (), origin };
    let why = match moves.map(|side| !side.is_empty()) {
        [false, false] => ", as no move is left".into(),
        [true, true] if is_last => ", as any move ends the game".into(),
        [left, _] if is_last => {
            format!(", as only {} can move, once", Player::Right.swapped_if(left))
        }
        _ if visit.origin.is_none() => String::new(),
        _ => visits.refer(visit).map_or(String::new(), |number| format!(", as in ({number})")),
    };
    Ok(format!("${name}${why}"))
}

fn is_over(engine: &Engine, position: &Position) -> Result<bool> {
    Ok(engine.moves(position, Player::Left)?.is_empty()
        && engine.moves(position, Player::Right)?.is_empty())
}
