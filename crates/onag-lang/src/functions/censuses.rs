//! Censuses of values and forms, and the order among many values.

use onag::{Census, Engine, Form, OrderTable, Value};

use super::{Call, Function, Gives, universes};
use crate::family::{Family, Population};
use crate::item::{Item, List};
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "born_by",
        parameters: &["day", "[universe]"],
        gives: Gives::Census(&Gives::Game),
        help: "The values born by a day, up to day 3: in order of birthday, and then of the \
               number of options. Given a misère universe, they are its values, up to day 3 for \
               `\"dicot\"` and day 2 for the others.",
        example: ("born_by(1)", "[0, 1, -1, *]"),
        body: |call| match call.has(1) {
            true => universes::born_by(call),
            false => by_day(call, Engine::born_by, "random_values"),
        },
        ..Function::PLAIN
    },
    Function {
        name: "dicotic_born_by",
        parameters: &["day"],
        gives: Gives::Census(&Gives::Game),
        help: "The dicotic values born by a day, up to day 4, in the order of `born_by`.",
        example: ("dicotic_born_by(2)", "[0, *, v, ^, ^*, v*, *2]"),
        body: |call| by_day(call, Engine::dicotic_born_by, "random_dicotic"),
        ..Function::PLAIN
    },
    Function {
        name: "forms_born_by",
        parameters: &["day", "[options]"],
        gives: Gives::Census(&Gives::Form),
        help: "The literal forms of at most this height, lowest first. With `options`, only those \
               in which no player ever has more options than that.",
        example: ("[len(forms_born_by(2)), len(forms_born_by(3, 1))]", "[256, 676]"),
        body: |call| {
            let options = if call.has(1) { call.count(1)? } else { usize::MAX };
            let census = call.engine.forms_born_by(call.count(0)?, options).map_err(|error| {
                Error::from(error).advise("allow fewer options, or sample with `random_forms`")
            })?;
            Ok(Item::of_rules(Family::of_census(census, form)))
        },
        ..Function::PLAIN
    },
    Function {
        name: "random_values",
        parameters: &["day", "count", "[seed]"],
        gives: Gives::Census(&Gives::Game),
        help: "Random values born by a day, nearly all of them on it. Each has up to three options \
               a side before it is simplified, and some may repeat. A seed, by default 0, gives \
               the same values in every release and on every platform.",
        example: ("map(random_values(6, 3), birthday)", "[6, 6, 6]"),
        body: |call| random(call, Engine::random_values, Item::of_value, Population::Values),
        ..Function::PLAIN
    },
    Function {
        name: "random_dicotic",
        parameters: &["day", "count", "[seed]"],
        gives: Gives::Census(&Gives::Game),
        help: "Random dicotic values, in the manner of `random_values`.",
        example: ("all(random_dicotic(5, 10, 1976), is_dicotic)", "true"),
        body: |call| random(call, Engine::random_dicotic, Item::of_value, Population::Dicotic),
        ..Function::PLAIN
    },
    Function {
        name: "random_forms",
        parameters: &["day", "count", "[seed]"],
        gives: Gives::Census(&Gives::Form),
        help: "Random literal forms, in the manner of `random_values`.",
        example: ("map(random_forms(4, 2), formal_birthday)", "[4, 4]"),
        body: |call| random(call, Engine::random_forms, form, Population::Forms),
        ..Function::PLAIN
    },
    Function {
        name: "order_table",
        parameters: &["xs"],
        gives: Gives::List(&Gives::List(&Gives::Truth)),
        help: "A table with a row for each game, which says whether it is at most each of the \
               games. For a census this is far faster than comparing them in pairs.",
        example: ("order_table([0, ^])", "table([[true, true], [false, true]])"),
        body: |call| {
            let len = call.list(0)?.len();
            List::check_size(len.saturating_mul(len + 1))?;
            let table = order_table(call)?;
            let row = |i| {
                call.engine.check_limits()?;
                Item::list((0..len).map(|j| Ok(table.leq(i, j).into())))
            };
            List::new((0..len).map(row).collect::<Result<_>>()?).map(Item::Table)
        },
        ..Function::PLAIN
    },
    Function {
        name: "covers",
        parameters: &["xs"],
        gives: Gives::List(&Gives::List(&Gives::Game)),
        help: "The edges of the Hasse diagram of some games: each pair `[G, H]` with `G < H` and \
               none of the games between. `onag hasse` draws them.",
        example: ("covers(born_by(1))", "[[0, 1], [-1, 0], [-1, *], [*, 1]]"),
        body: |call| {
            let (games, table) = (call.list(0)?, order_table(call)?);
            let mut pairs = Vec::new();
            for (i, lower) in games.iter().enumerate() {
                call.engine.check_limits()?;
                let pair = |j: usize| Item::list([Ok(lower.clone()), Ok(games[j].clone())]);
                pairs.extend(table.covers(i).map(pair));
                List::check_size(3 * pairs.len())?;
            }
            Item::list(pairs)
        },
        ..Function::PLAIN
    },
];

fn order_table(call: &Call<'_>) -> Result<OrderTable> {
    universes::order_table(call)?.map_or_else(|| Ok(call.engine.order_table(&values(call)?)?), Ok)
}

fn form(_: &Engine, form: Form) -> Result<Item> {
    Ok(Item::Form(form))
}

/// Returns the values of the games in the first argument.
pub(super) fn values(call: &Call<'_>) -> Result<Vec<Value>> {
    call.get(0, |list| list.values(call.engine))
}

fn by_day(
    call: &Call<'_>,
    census: fn(&Engine, usize) -> onag::Result<Census<Value>>,
    sample: &str,
) -> Result<Item> {
    let census = census(call.engine, call.count(0)?).map_err(|error| match error {
        onag::Error::SizeLimit(_) => {
            Error::from(error).advise(format!("sample a later day with `{sample}(day, count)`"))
        }
        other => other.into(),
    })?;
    Ok(Item::of_rules(Family::of_census(census, Item::of_value)))
}

fn random<T: 'static>(
    call: &Call<'_>,
    census: fn(&Engine, usize, u64, u64) -> onag::Result<Census<T>>,
    item: fn(&Engine, T) -> Result<Item>,
    population: Population,
) -> Result<Item> {
    let word = |index| {
        call.get(index, |item| {
            let word = item.integer(call.engine)?.to_u64();
            word.ok_or_else(|| item.expected("a whole number below 2^64"))
        })
    };
    let (day, count, seed) = (call.count(0)?, word(1)?, if call.has(2) { word(2)? } else { 0 });
    let family = Family::of_census(census(call.engine, day, count, seed)?, item);
    Ok(Item::of_rules(Family { population: Some(population), ..family }))
}
