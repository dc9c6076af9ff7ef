//! Coin-turning games.

use onag::{CoinSystem, CoinTurning, Engine, Position, Rational, TurningCorners};

use super::impartial_games::{one_or_many, word, words};
use super::{Call, Function, Gives, wrong_count};
use crate::item::{Item, List};
use crate::render::quote;
use crate::rules::Rules;
use crate::{Error, Result};

impl Rules for CoinSystem {
    fn kind(&self) -> &'static str {
        "coin system"
    }

    fn text(&self) -> String {
        self.to_string()
    }
}

/// A coin system as a heap game, with its text. Heap `n` is a lone head at coin `n - 1`.
#[derive(Debug)]
pub(super) struct Spawning(pub(super) CoinSystem, pub(super) String);

impl Rules for Spawning {
    fn kind(&self) -> &'static str {
        "spawning game"
    }

    fn text(&self) -> String {
        format!("spawning({})", quote(&self.1))
    }

    fn call(&self, engine: &Engine, arguments: &[Item]) -> Result<Item> {
        let [size] = arguments else {
            return Err(wrong_count(&self.text(), 1..=1, arguments.len()));
        };
        let coin = word(engine, size, 0).map_err(|error| error.in_operand(0))?.checked_sub(1);
        Ok(Position::from(CoinTurning::new(&self.0, coin.map(|coin| [coin]))?).into())
    }
}

/// A system that is given by a function from each coin to its stratum.
#[derive(Debug)]
struct Strata(Item, String);

impl Rules for Strata {
    fn kind(&self) -> &'static str {
        "coin system"
    }

    fn text(&self) -> String {
        format!("coin_system({})", self.1)
    }

    fn same(&self, _: &dyn Rules) -> bool {
        false
    }
}

impl Strata {
    /// Returns the system on the first coins, which is all that play among them can see.
    fn first(&self, engine: &Engine, count: usize) -> Result<CoinSystem> {
        let Item::Rules(function) = &self.0 else { return Err(self.0.expected("a function")) };
        let (mut sets, mut size) = (Vec::new(), 0);
        for coin in 0..count as u64 {
            let stratum = function.0.call(engine, &[Rational::from(coin).into()])?;
            size += 1 + stratum.items()?.size();
            List::check_size(size)?;
            for set in stratum.items()?.iter() {
                let mut set = set.items().and_then(|_| words(engine, set, 0))?;
                if let Some(higher) = set.iter().find(|&&other| other > coin) {
                    return Err(Error::new(format!(
                        "the stratum of coin {coin} turns {higher}, which is higher"
                    )));
                }
                set.extend((!set.contains(&coin)).then_some(coin));
                sets.push(set);
            }
        }
        Ok(CoinSystem::from_sets(sets)?)
    }
}

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "coins",
        parameters: &["system", "heads"],
        gives: Gives::Board,
        help: "A coin-turning position, from a system of moves and the list of coins that show \
               heads. Coins are numbered from 0, and in a `tartan` each is a list of coordinates. \
               Either player turns over one of the system's sets, whose highest coin must go from \
               heads to tails. Where the system has a law, a head may be at any ordinal.",
        example: (
            r#"[value(coins(coin_system("mock_turtles"), [n])) for n in 0..4]"#,
            "[*, *2, *4, *7, *8]",
        ),
        body: coins,
        ..Function::PLAIN
    },
    Function {
        name: "coin_system",
        parameters: &["sets", "[count]"],
        gives: Gives::Rules,
        help: "The sets of coins, numbered from 0, that a move may turn: a list of your own, or \
               a name. `\"twins\"` turns exactly two coins. `\"turning_turtles\"`, \
               `\"mock_turtles\"`, `\"moebius\"` and `\"mogul\"` turn at most 2, 3, 5 and 7. \
               `\"ruler\"` turns any run of neighbours, and `\"grunt\"` four coins \
               `0 < a < n-a < n`. A code counts the coins, as `\"3\"`, `\"1-3\"` or `\"1+\"`; after it, \
               `C` makes them consecutive, `C(5)` within 5 places, `E` equally spaced, `S` symmetric \
               and `F` include the first, and commas join alternatives. A function gives each coin's stratum: for each set whose highest \
               coin that is, a list of the others. With `count`, only so many coins have sets.",
        example: ("value(coins(coin_system([[0], [1], [0,1]]), [1]))", "*2"),
        body: |call| {
            if call.has(1) {
                return Err(call.arguments[0]
                    .expected("a function, since there is a count")
                    .in_operand(0));
            }
            let system = call.get(0, |item| match item {
                Item::Text(name) => Ok(name.parse()?),
                _ if let Some(Spawning(system, _)) = item.rules() => Ok(system.clone()),
                Item::List(sets) => {
                    let coins = |set: &Item| set.items().and_then(|_| words(call.engine, set, 0));
                    Ok(CoinSystem::from_sets(sets.iter().map(coins).collect::<Result<Vec<_>>>()?)?)
                }
                _ => Err(item
                    .expected("a list of sets of coins, a name in double quotes, or a function")),
            })?;
            Ok(Item::of_rules(system))
        },
        overloads: &[(Item::is_function, |call| {
            if let Item::Closure(function) = &call.arguments[0] {
                // The system keeps the definitions as they are now, so a result with it depends on them.
                call.globals.needed_by(function);
            }
            let text = call.renderer.line(&call.arguments[0])?;
            let strata = Strata(
                crate::embed::standalone(call.renderer, call.globals, &call.arguments[0])?,
                text,
            );
            Ok(match call.has(1) {
                true => Item::of_rules(strata.first(call.engine, call.count(1)?)?),
                false => Item::of_rules(strata),
            })
        })],
        ..Function::PLAIN
    },
    Function {
        name: "spawning",
        parameters: &["code"],
        gives: Gives::Rules,
        help: "The game of a `coin_system`'s code or name, in which heap `n` is a lone head at the `n`th coin.",
        example: (r#"nim_values(spawning("1-3C(5)"), 7)"#, "[1, 2, 4, 7, 8, 1, 2]"),
        body: |call| call.read(0, |code| Ok(Item::of_rules(Spawning(code.parse()?, code.into())))),
        ..Function::PLAIN
    },
    Function {
        name: "strata",
        parameters: &["system", "count"],
        gives: Gives::List(&Gives::List(&Gives::List(&Gives::Integer))),
        help: "The stratum of each of the first coins: the options of a lone head there, each as a \
               list of its heads.",
        example: (r#"strata(coin_system("ruler"), 3)"#, "[[[]], [[], [0]], [[], [1], [0, 1]]]"),
        body: |call| {
            let (count, mut size) = (call.count(1)?, 0);
            let system = system_on(call, count)?;
            let mut set = |coins: Vec<u64>| {
                size += 1 + coins.len();
                List::check_size(size)?;
                Item::list(coins.into_iter().map(|coin| Ok(Rational::from(coin).into())))
            };
            List::check_size(count)?;
            let stratum = |coin| {
                let sets = system
                    .stratum(coin)
                    .ok_or_else(|| Error::new("a `tartan` has no strata").in_operand(0));
                Item::long_list(call.engine, sets?.map(&mut set))
            };
            Item::list((0..count as u64).map(stratum))
        },
        ..Function::PLAIN
    },
    Function {
        name: "turn_at_most",
        parameters: &["k"],
        gives: Gives::Rules,
        help: "The coin system in which a move turns any set of at most `k` coins.",
        example: ("value(coins(turn_at_most(4), [4]))", "*15"),
        body: |call| {
            Ok(Item::of_rules(CoinSystem::at_most(call.get(0, |k| word(call.engine, k, 1))?)?))
        },
        ..Function::PLAIN
    },
    Function {
        name: "tartan",
        parameters: &["S", "T", "..."],
        gives: Gives::Rules,
        help: "The product of coin systems. A coin has one coordinate for each, and a move turns \
               the product of one set from each. A lone head is worth the nim product of its \
               coordinates' values.",
        example: (r#"S := coin_system("ruler"); value(coins(tartan(S, S), [[3,3]]))"#, "*6"),
        body: |call| {
            let mut product = system(call, 0)?.clone();
            for index in 1..call.arguments.len() {
                product = product.product(system(call, index)?)?;
            }
            Ok(Item::of_rules(product))
        },
        ..Function::PLAIN
    },
    Function {
        name: "turning_corners",
        parameters: &["stones"],
        gives: Gives::Board,
        help: "A position of Turning Corners: stones at points `[a,b]`, counted from 1. Either \
               player picks a stone and any `0 <= a' < a` and `0 <= b' < b`, and toggles the four \
               corners of that rectangle, except those with a coordinate 0.",
        example: ("value(turning_corners([[2,1], [3,6]]))", "*15"),
        body: |call| {
            let stone = |stone: &Item| match &stone.items().map(|list| &list[..]) {
                Ok([a, b]) => Ok([word(call.engine, a, 1)?, word(call.engine, b, 1)?]),
                _ => {
                    Err(Error::new("each stone must be a list of two coordinates, such as `[2,1]`"))
                }
            };
            call.get(0, |stones| {
                let stones = stones.items()?.iter().map(stone).collect::<Result<Vec<_>>>()?;
                Ok(Position::from(TurningCorners::new(stones)?).into())
            })
        },
        ..Function::PLAIN
    },
];

fn coins(call: &mut Call<'_>) -> Result<Item> {
    let (engine, heads) = (call.engine, call.list(1)?);
    if heads.iter().flat_map(one_or_many).any(Item::is_surreal) {
        let system = system(call, 0)?;
        let head = |head| one_or_many(head).iter().map(|coin| coin.ordinal(engine)).collect();
        return call.get(1, |_| {
            Ok(engine.ordinal_coins(system, heads.iter().map(head).collect::<Result<_>>()?)?.into())
        });
    }
    let heads: Vec<_> =
        call.get(1, |_| heads.iter().map(|head| words(engine, head, 0)).collect())?;
    let count = heads.iter().flatten().max().map_or(0, |&top| top.saturating_add(1));
    let system = system_on(call, count.try_into().unwrap_or(usize::MAX))?;
    call.get(1, |_| Ok(Position::from(CoinTurning::new(&system, heads)?).into()))
}

/// Returns the first argument, as a system that is right on so many coins.
fn system_on(call: &Call<'_>, count: usize) -> Result<CoinSystem> {
    match call.arguments[0].rules::<Strata>() {
        Some(strata) => {
            List::check_size(count).and_then(|()| call.get(0, |_| strata.first(call.engine, count)))
        }
        None => system(call, 0).cloned(),
    }
}

fn system<'c>(call: &Call<'c>, index: usize) -> Result<&'c CoinSystem> {
    call.get(index, |item| {
        if item.is::<Strata>() {
            let error = Error::new("a system from a function has no law, and no end to its coins");
            return Err(error.advise("give their count, as in `coin_system(f, 20)`"));
        }
        item.rules().ok_or_else(|| item.expected("a coin system, such as `coin_system(\"ruler\")`"))
    })
}
