//! Coin-turning games.

use onag::{CoinSystem, CoinTurning, Position, TurningCorners};

use super::impartial_games::{word, words};
use super::{Call, Function, Gives};
use crate::item::Item;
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

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "coins",
        parameters: &["system", "heads"],
        gives: Gives::Board,
        help: "A coin-turning position, from a system of moves and the list of coins that show \
               heads. Coins are numbered from 0, and in a `tartan` each is a list of coordinates. \
               Either player turns over one of the system's sets, whose highest coin must go from \
               heads to tails.",
        example: (
            r#"[value(coins(coin_system("mock_turtles"), [n])) for n in 0..4]"#,
            "[*, *2, *4, *7, *8]",
        ),
        body: |call| {
            let system = system(call, 0)?;
            call.get(1, |heads| {
                let heads = heads.items()?.iter().map(|head| words(call.engine, head, 0));
                let heads = heads.collect::<Result<Vec<_>>>()?;
                Ok(Position::from(CoinTurning::new(system, heads)?).into())
            })
        },
        ..Function::PLAIN
    },
    Function {
        name: "coin_system",
        parameters: &["sets"],
        gives: Gives::Rules,
        help: "The sets of coins, numbered from 0, that a move may turn: a list of your own, or \
               a name. `\"twins\"` turns exactly two coins. `\"turning_turtles\"`, \
               `\"mock_turtles\"`, `\"moebius\"` and `\"mogul\"` turn at most 2, 3, 5 and 7. \
               `\"ruler\"` turns any run of neighbours, and `\"grunt\"` four coins \
               `0 < a < n-a < n`.",
        example: ("value(coins(coin_system([[0], [1], [0,1]]), [1]))", "*2"),
        body: |call| {
            let system = call.get(0, |item| match item {
                Item::Text(name) => Ok(name.parse()?),
                Item::List(sets) => {
                    let coins = |set: &Item| set.items().and_then(|_| words(call.engine, set, 0));
                    Ok(CoinSystem::from_sets(sets.iter().map(coins).collect::<Result<Vec<_>>>()?)?)
                }
                _ => Err(item.expected("a list of sets of coins, or a name in double quotes")),
            })?;
            Ok(Item::of_rules(system))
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

fn system<'c>(call: &Call<'c>, index: usize) -> Result<&'c CoinSystem> {
    call.get(index, |item| {
        item.rules().ok_or_else(|| item.expected("a coin system, such as `coin_system(\"ruler\")`"))
    })
}
