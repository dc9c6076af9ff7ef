//! Partizan misère games and guaranteed scoring games, compared within a universe.

use std::cmp::Ordering;

use onag::OrderTable;
use onag::universe::{Universe, UniverseValue};

use super::{Call, Function, Gives};
use crate::Result;
use crate::item::Item;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "compare",
        parameters: &["G", "H", "universe"],
        gives: Gives::Text,
        help: "How two games, as they are written, compare beside every game of a universe: `\"=\"`, \
               `\">\"`, `\"<\"` or `\"<>\"`. The universe is `\"misere\"`, `\"dicot\"` or \
               `\"dead-ending\"` for misère play, or `\"guaranteed\"` for scoring play.",
        example: (r#"[compare({*|*}, 0, "dicot"), compare({*|*}, 0, "misere")]"#, r#"["=", "<>"]"#),
        body: |call| {
            let [g, h] = values(call)?;
            Ok(Item::Text(
                match call.engine.universe_compare(g, h)? {
                    Some(Ordering::Equal) => "=",
                    Some(Ordering::Greater) => ">",
                    Some(Ordering::Less) => "<",
                    None => "<>",
                }
                .into(),
            ))
        },
        ..Function::OF_FORMS
    },
    Function {
        name: "simplest_form",
        parameters: &["G", "universe"],
        help: "A game's value in a universe, which prints as its simplest form there. Such values \
               can be added and compared, and `-` gives the conjugate.",
        example: (r#"simplest_form(* + *, "dicot")"#, r#"simplest_form(0, "dicot")"#),
        body: |call| {
            let [value] = values(call)?;
            Ok(Item::of_theory(value))
        },
        ..Function::OF_FORMS
    },
    Function {
        name: "distinguishing_game",
        parameters: &["G", "H", "universe"],
        gives: Gives::Maybe(&Gives::List(&Gives::Any)),
        help: "A game `X` of the universe and a first player with whom Left does worse in `G + X` \
               than in `H + X`; or `nothing`, if `G` is at least `H`.",
        example: (
            r#"distinguishing_game(form({*|*}), 0, "dead-ending")"#,
            r#"[simplest_form(-1, "dead-ending"), L]"#,
        ),
        body: |call| {
            let [g, h] = values(call)?;
            let Some((x, first)) = call.engine.distinguishing_game(g, h)? else {
                return Ok(Item::Nothing);
            };
            let first = Item::Outcome(first.into());
            Item::list([Item::of_theory(x), first].map(Ok))
        },
        ..Function::OF_FORMS
    },
    Function {
        name: "is_in_universe",
        parameters: &["G", "universe"],
        gives: Gives::Truth,
        help: "Whether a game, as it is written, is in a universe.",
        example: (
            r#"[is_in_universe({|*}, "dead-ending"), is_in_universe(^, "dicot")]"#,
            "[false, true]",
        ),
        body: |call| {
            let (engine, universe) = (call.engine, call.read(1, str::parse::<Universe>)?);
            call.get(0, |game| {
                Ok(Item::Bool(match universe.is_scoring() {
                    true => engine.is_guaranteed(engine.scoring_form(&game.scoring()?)?)?,
                    false => engine.is_in_universe(&*game.as_written(engine)?, universe)?,
                }))
            })
        },
        ..Function::OF_FORMS
    },
    Function {
        name: "is_invertible",
        parameters: &["G", "universe"],
        gives: Gives::Truth,
        help: "Whether a game and its conjugate add up to 0 in a universe.",
        example: (r#"[is_invertible(*, "dicot"), is_invertible(*2, "dicot")]"#, "[true, false]"),
        body: |call| {
            let [value] = values(call)?;
            Ok(call.engine.is_invertible(value)?.into())
        },
        ..Function::OF_FORMS
    },
];

/// Returns the first arguments, in the universe that the next one names.
fn values<const N: usize>(call: &Call<'_>) -> Result<[UniverseValue; N]> {
    let universe = call.read(N, str::parse)?;
    let values =
        (0..N).map(|index| call.get(index, |game| game.in_universe(call.engine, universe)));
    Ok(values.collect::<Result<Vec<_>>>()?.try_into().expect("there is one for each"))
}

pub(super) fn born_by(call: &Call<'_>) -> Result<Item> {
    let values = call.engine.universe_born_by(call.read(1, str::parse)?, call.count(0)?)?;
    Item::list(values.into_iter().map(Item::of_theory).map(Ok))
}

/// Returns the order among the first argument's items, if they are values of a universe or scoring games.
pub(super) fn order_table(call: &Call<'_>) -> Result<Option<OrderTable>> {
    let (engine, items) = (call.engine, call.list(0)?);
    let own = |item: &Item| item.universe_value().map(UniverseValue::universe);
    let scoring = |item: &Item| item.is_scoring().then_some(Universe::Guaranteed);
    let Some(universe) = items.first().and_then(|it| own(it).or(scoring(it))) else {
        return Ok(None);
    };
    let value = |(index, item): (usize, &Item)| {
        item.in_universe(engine, universe).map_err(|it| it.in_item(index))
    };
    let values: Vec<_> = call.get(0, |_| items.iter().enumerate().map(value).collect())?;
    Ok(Some(engine.universe_order_table(&values)?))
}
