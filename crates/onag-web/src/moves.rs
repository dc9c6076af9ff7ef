//! Moves by their names, also where they are too many to list.

use onag::impartial::Heaps;
use onag::{Engine, Move, Nim, Player, Position};
use onag_commands::describe::move_name;
use onag_lang::Result;

/// How many counters a guess at a move in a large heap takes, at most.
const MOST_GUESSED: u64 = 1000;
const LARGE_HEAP: u64 = 10_000;

/// Returns the position after a move, if the player has one of that name.
pub fn after(
    engine: &Engine,
    position: &Position,
    player: Player,
    name: &str,
) -> Result<Option<Position>> {
    if let Some((nim, _)) = position.as_ruleset::<Nim>() {
        return Ok(nim.after(name).map(Position::from));
    } else if let Some((heaps, _)) = position.as_ruleset::<Heaps>() {
        return Ok(heaps.after(name).map(Position::from));
    }
    let is_it = |each: &Move| move_name(position, each) == name;
    Ok(engine.moves(position, player)?.into_iter().find(is_it).map(|each| each.result))
}

/// Returns whether a position has a heap whose moves might fill the memory.
pub fn are_many(position: &Position) -> bool {
    let nim = position.as_ruleset::<Nim>().map(|(nim, _)| nim.heaps());
    let sizes = nim.or(position.as_ruleset::<Heaps>().map(|(heaps, _)| heaps.sizes()));
    sizes.is_some_and(|sizes| sizes.iter().any(|&size| size > LARGE_HEAP))
}

/// Returns the name of some move in the largest of some heaps.
pub fn small_take(position: &Position) -> Option<String> {
    if let Some((nim, _)) = position.as_ruleset::<Nim>() {
        let (_, heap) = nim.heaps().iter().zip(1..).max()?;
        return Some(format!("take 1 from heap {heap}")).filter(|name| nim.after(name).is_some());
    }
    let (heaps, _) = position.as_ruleset::<Heaps>()?;
    let size = *heaps.sizes().last()?;
    let leaving = |rest: u64| [format!("{size} to {rest}"), format!("{size} to 1+{}", rest - 1)];
    (size.saturating_sub(MOST_GUESSED).max(1)..=size)
        .rev()
        .flat_map(leaving)
        .find(|name| heaps.after(name).is_some())
}
