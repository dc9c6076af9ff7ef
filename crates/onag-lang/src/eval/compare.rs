//! Equality and order.

use std::cmp::Ordering;

use onag::{Engine, Outcome, Position};

use crate::item::Item;
use crate::origin::Origin;
use crate::syntax::Relation;
use crate::{Error, Result};

pub(super) fn relate(engine: &Engine, relation: Relation, a: &Item, b: &Item) -> Result<bool> {
    if matches!(a, Item::Term(_)) || matches!(b, Item::Term(_)) {
        return Err(super::only_arithmetic());
    } else if let Relation::Equal | Relation::Unequal = relation {
        if a.kind() != b.kind()
            && !(a.is_game() && b.is_game())
            && *a != Item::Nothing
            && *b != Item::Nothing
        {
            return Err(incomparable(a, b));
        }
        return Ok(equal(engine, a, b)? == (relation == Relation::Equal));
    }
    let order = order(engine, a, b)?;
    Ok(match relation {
        Relation::AtMost => order.is_some_and(Ordering::is_le),
        Relation::AtLeast => order.is_some_and(Ordering::is_ge),
        Relation::Less => order.is_some_and(Ordering::is_lt),
        Relation::Greater => order.is_some_and(Ordering::is_gt),
        Relation::LessOrConfused => order.is_none_or(Ordering::is_lt),
        Relation::GreaterOrConfused => order.is_none_or(Ordering::is_gt),
        _ => order.is_none(),
    })
}

fn incomparable(a: &Item, b: &Item) -> Error {
    Error::new(format!("{} can't be compared with {}", a.described(), b.described()))
}

fn equal(engine: &Engine, a: &Item, b: &Item) -> Result<bool> {
    match (a, b) {
        _ if a == b => Ok(true),
        (Item::Form(_) | Item::Position(..), other)
        | (other, Item::Form(_) | Item::Position(..))
            if other.is_game() =>
        {
            Ok(order(engine, a, b)? == Some(Ordering::Equal))
        }
        (Item::Long(..), Item::Long(..)) | (Item::Loopy(_), Item::Loopy(_)) => {
            Ok(order(engine, a, b)? == Some(Ordering::Equal))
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
        (Item::List(x), Item::List(y)) => {
            let mut orders = x.iter().zip(y.iter()).map(|(a, b)| order(engine, a, b));
            orders
                .find(|order| !matches!(order, Ok(Some(Ordering::Equal))))
                .unwrap_or(Ok(Some(x.len().cmp(&y.len()))))?
        }
        (Item::Misere(_), Item::Misere(_)) => {
            return Err(Error::new("misère values have no order"));
        }
        _ if !a.is_game() || !b.is_game() => return Err(incomparable(a, b)),
        _ if a.is_loopy() || b.is_loopy() => {
            engine.loopy_compare(a.loopy(engine)?, b.loopy(engine)?)?
        }
        _ if [a, b].iter().any(|item| item.is_long() || item.is_transfinite_position()) => {
            engine.long_compare(&a.long(engine)?, &b.long(engine)?)?
        }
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
