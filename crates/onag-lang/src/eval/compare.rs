//! Equality and order.

use std::cmp::Ordering;

use onag::{Engine, Outcome, Position};

use crate::item::Item;
use crate::origin::Origin;
use crate::syntax::Relation;
use crate::theory::transfinite::only_arithmetic;
use crate::theory::{self, Key};
use crate::{Error, Result};

pub(super) fn relate(engine: &Engine, relation: Relation, a: &Item, b: &Item) -> Result<bool> {
    if a.is_term() || b.is_term() {
        return Err(only_arithmetic());
    } else if let Relation::Equal | Relation::Unequal = relation {
        if !are_alike(a, b) && *a != Item::Nothing && *b != Item::Nothing {
            return Err(incomparable(a, b));
        }
        return Ok(equal(engine, a, b)? == (relation == Relation::Equal));
    }
    Ok(holds(relation, order(engine, a, b)?))
}

/// Returns whether a relation holds of games that are in this order.
pub(super) fn holds(relation: Relation, order: Option<Ordering>) -> bool {
    match relation {
        Relation::Equal => order.is_some_and(Ordering::is_eq),
        Relation::Unequal => order.is_none_or(Ordering::is_ne),
        Relation::AtMost => order.is_some_and(Ordering::is_le),
        Relation::AtLeast => order.is_some_and(Ordering::is_ge),
        Relation::Less => order.is_some_and(Ordering::is_lt),
        Relation::Greater => order.is_some_and(Ordering::is_gt),
        Relation::LessOrConfused => order.is_none_or(Ordering::is_lt),
        Relation::GreaterOrConfused => order.is_none_or(Ordering::is_gt),
        Relation::Confused => order.is_none(),
    }
}

fn are_alike(a: &Item, b: &Item) -> bool {
    a.is_game() && b.is_game() || a.kind() == b.kind()
}

pub(crate) fn incomparable(a: &Item, b: &Item) -> Error {
    b.advised(a.advised(Error::new(format!(
        "{} can't be compared with {}",
        a.described(),
        b.described()
    ))))
}

pub(super) fn equal(engine: &Engine, a: &Item, b: &Item) -> Result<bool> {
    match (a, b) {
        _ if a == b => Ok(true),
        (Item::Form(_) | Item::Position(..), other)
        | (other, Item::Form(_) | Item::Position(..))
            if other.is_game() =>
        {
            Ok(order(engine, a, b)? == Some(Ordering::Equal))
        }
        (Item::Theory(x, _), Item::Theory(y, _)) if x.kind() == y.kind() => {
            let are_distinct =
                matches!((x.key(engine)?, y.key(engine)?), (Key::Itself, Key::Itself));
            Ok(!are_distinct && order(engine, a, b)? == Some(Ordering::Equal))
        }
        (Item::List(x), Item::List(y)) | (Item::Table(x), Item::Table(y)) if x.len() == y.len() => {
            x.iter()
                .zip(y.iter())
                .map(|(a, b)| equal(engine, a, b))
                .find(|same| !matches!(same, Ok(true)))
                .unwrap_or(Ok(true))
        }
        (Item::Thermograph(_, x), Item::Thermograph(_, y)) => Ok(x == y),
        (Item::Move(x), Item::Move(y)) => {
            let results = [x, y].map(|each| Item::Position(each.result.clone(), Origin::Game));
            Ok((x.component, &x.name) == (y.component, &y.name)
                && equal(engine, &results[0], &results[1])?)
        }
        _ => Ok(false),
    }
}

/// Returns how `a` compares with `b`, or `None` if they are confused. Lists compare as words do.
pub(crate) fn order(engine: &Engine, a: &Item, b: &Item) -> Result<Option<Ordering>> {
    Ok(match (a, b) {
        (Item::Number(x, _), Item::Number(y, _)) => Some(x.cmp(y)),
        (Item::Text(x), Item::Text(y)) => Some(x.cmp(y)),
        _ if let Some((x, y)) = a.outcome().zip(b.outcome()) => x.partial_cmp(&y),
        (Item::List(x), Item::List(y)) => {
            let mut orders = x.iter().zip(y.iter()).map(|(a, b)| order(engine, a, b));
            orders
                .find(|order| !matches!(order, Ok(Some(Ordering::Equal))))
                .unwrap_or(Ok(Some(x.len().cmp(&y.len()))))?
        }
        _ if !are_alike(a, b) => return Err(incomparable(a, b)),
        _ if let Some(order) =
            theory::ask([a, b], |it| (it.compare)(engine, [a, b]).map(Some))? =>
        {
            order
        }
        _ if !a.is_game() => return Err(incomparable(a, b)),
        // Who wins the difference can be told without the position's value.
        (Item::Position(position, _), Item::Number(..) | Item::Game(..)) => {
            match engine
                .position_outcome(&(Position::clone(position) + engine.neg(b.value(engine)?)?))?
            {
                Outcome::Left => Some(Ordering::Greater),
                Outcome::Right => Some(Ordering::Less),
                Outcome::Previous => Some(Ordering::Equal),
                Outcome::Next => None,
            }
        }
        (Item::Number(..) | Item::Game(..), Item::Position(..)) => {
            order(engine, b, a)?.map(Ordering::reverse)
        }
        _ => engine.compare(a.value(engine)?, b.value(engine)?)?,
    })
}

/// Returns the first place whose key is `wanted` beside the others, unless some are confused.
pub(crate) fn extreme_place<E>(
    count: usize,
    wanted: Ordering,
    mut compare: impl FnMut(usize, usize) -> Result<Option<Ordering>, E>,
) -> Result<Option<usize>, E> {
    let mut best = 0;
    for place in 0..count {
        if compare(place, best)? == Some(wanted) {
            best = place;
        }
    }
    for place in 0..count {
        if compare(place, best)?.is_none() {
            return Ok(None);
        }
    }
    Ok(Some(best))
}

/// Returns places in the order of their keys. It is a merge sort, since comparisons can fail.
/// Neighbours in its result have been compared directly, so if it ends the order is total.
pub(crate) fn sorted_places<E>(
    count: usize,
    mut compare: impl FnMut(usize, usize) -> Result<Ordering, E>,
) -> Result<Vec<usize>, E> {
    let (mut sorted, mut run): (Vec<usize>, _) = ((0..count).collect(), 1);
    while run < sorted.len() {
        let mut merged = Vec::with_capacity(sorted.len());
        for pair in sorted.chunks(2 * run) {
            let (mut a, mut b) = pair.split_at(run.min(pair.len()));
            while let (Some(&i), Some(&j)) = (a.first(), b.first()) {
                merged
                    .extend(if compare(i, j)?.is_le() { &mut a } else { &mut b }.split_off_first());
            }
            merged.extend(a.iter().chain(b));
        }
        (sorted, run) = (merged, 2 * run);
    }
    Ok(sorted)
}
