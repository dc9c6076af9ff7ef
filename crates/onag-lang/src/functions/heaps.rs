//! Heap games: their rules, positions, nim sequences and periods.

use std::ops::Range;

use onag::impartial::{HeapRules, Heaps, NimSequence, Period};
use onag::{Engine, Position, Rational};

use super::coins::Spawning;
use super::impartial_games::one_or_many;
use super::{Call, Function, Gives, wrong_count};
use crate::item::{Item, List, push};
use crate::rules::Rules;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "octal",
        parameters: &["code"],
        gives: Gives::Rules,
        help: "The rules with an octal code. The `k`th digit after the point governs taking `k` \
               counters from a heap: it is a sum of 1 if that may leave nothing, 2 if it may leave \
               one heap, and 4 if it may leave two. A 4 before the point allows a split that \
               takes nothing.",
        example: (r#"octal(".77")"#, r#"octal("0.77")"#),
        body: |call| Ok(Item::of_rules(call.read(0, HeapRules::octal)?)),
        ..Function::PLAIN
    },
    Function {
        name: "hexadecimal",
        parameters: &["code"],
        gives: Gives::Rules,
        help: "The rules with a hexadecimal code: as for `octal`, and 8 allows leaving three heaps.",
        example: (r#"grundy_values(hexadecimal("0.3f"), 10)"#, "[0, 1, 2, 0, 1, 2, 3, 4, 5, 3]"),
        body: |call| Ok(Item::of_rules(call.read(0, HeapRules::hexadecimal)?)),
        ..Function::PLAIN
    },
    Function {
        name: "take_and_break",
        parameters: &["code"],
        gives: Gives::Rules,
        help: "The rules with a take-and-break code. Bit `k` of a digit, in base 36, allows leaving \
               `k` heaps; `{0,2,4+}` lists such `k`, and `*` is all. After a digit or a `k`, the heaps \
               must be `!` distinct, `?` not all equal, or `=` equal. Last digits in `[ ]` repeat.",
        example: (r#"grundy_values(take_and_break("4.[3]"), 9)"#, "[0, 1, 2, 4, 3, 5, 6, 8, 7]"),
        body: |call| Ok(Item::of_rules(call.read(0, HeapRules::take_and_break)?)),
        ..Function::PLAIN
    },
    Function {
        name: "subtraction",
        parameters: &["amounts"],
        gives: Gives::Rules,
        help: "The rules under which a move takes one of a list of amounts from a heap.",
        example: ("period(subtraction([2, 4, 7]))", "[8, 3]"),
        body: |call| of_amounts(call, HeapRules::subtraction),
        ..Function::PLAIN
    },
    Function {
        name: "all_but",
        parameters: &["amounts"],
        gives: Gives::Rules,
        help: "The rules under which a move takes any amount from a heap but those in a list.",
        example: ("grundy_values(all_but([2]), 9)", "[0, 1, 0, 1, 2, 3, 2, 3, 4]"),
        body: |call| of_amounts(call, HeapRules::all_but),
        ..Function::PLAIN
    },
    Function {
        name: "grundys_game",
        parameters: &[],
        gives: Gives::Rules,
        help: "The rules under which a move splits a heap into two of different sizes.",
        example: ("grundy_values(grundys_game(), 9)", "[0, 0, 0, 1, 0, 2, 1, 0, 2]"),
        body: |_| Ok(Item::of_rules(HeapRules::grundys_game())),
        ..Function::PLAIN
    },
    Function {
        name: "heap",
        parameters: &["rules", "size"],
        gives: Gives::Board,
        help: "A heap of counters under some rules, or several heaps if `size` is a list. A heap \
               that splits stays one position. Once a period is proved, any size is instant. \
               `rules(size)` is the same.",
        example: (r#"value(heap(octal("0.77"), [3, 10^12]))"#, "*2"),
        body: |call| {
            let rules = rules(call)?;
            call.get(1, |sizes| heaps(call.engine, rules, sizes))
        },
        ..Function::PLAIN
    },
    Function {
        name: "heap_options",
        parameters: &["rules", "size"],
        gives: Gives::List(&Gives::List(&Gives::Integer)),
        help: "The options of one heap, each as the heaps that it leaves. The rules may be `nim`.",
        example: (r#"heap_options(octal("0.77"), 4)"#, "[[3], [2], [1, 2], [1, 1]]"),
        body: heap_options,
        ..Function::PLAIN
    },
    Function {
        name: "nim_values",
        aliases: &["NimValueSequence"],
        parameters: &["rules", "n"],
        gives: Gives::List(&Gives::Integer),
        help: "The Grundy values of the heaps 1 to `n`, under a heap game or a `spawning` one.",
        example: ("nim_values(grundys_game(), 8)", "[0, 0, 1, 0, 2, 1, 0, 2]"),
        body: nim_values,
        ..Function::PLAIN
    },
    Function {
        name: "grundy_values",
        parameters: &["rules", "n"],
        gives: Gives::List(&Gives::Integer),
        help: "The Grundy values of the heaps 0 to `n - 1`: the start of the nim sequence.",
        example: (r#"grundy_values(octal("0.77"), 8)"#, "[0, 1, 2, 3, 1, 4, 3, 2]"),
        body: grundy_values,
        ..Function::PLAIN
    },
    Function {
        name: "period",
        parameters: &["rules", "[limit]"],
        gives: Gives::List(&Gives::Integer),
        help: "The least preperiod and period of a nim sequence, as a list of two, and only if a \
               theorem proves them. If the values grow by a saltus in each period, that is a third \
               item. The search ends with an error at heap `limit`, or by default after some \
               seconds' worth of work.",
        example: (r#"[period(octal("0.77")), period(all_but([2]))]"#, "[[71, 12], [0, 4, 2]]"),
        body: period,
        ..Function::PLAIN
    },
    Function {
        name: "rare_heaps",
        parameters: &["rules", "n"],
        gives: Gives::List(&Gives::Integer),
        help: "The heaps below `n` whose values are rare, in the sparse space that has the fewest. \
               It is an error if over a quarter are, or if the most heaps that a move leaves is \
               not two.",
        example: (r#"rare_heaps(octal("0.77"), 1000)"#, "[0, 3, 6, 11, 18, 22, 28, 34, 39, 70]"),
        body: |call| {
            let (rules, heaps) = (rules(call)?, call.get(1, |item| whole(call.engine, item))?);
            let space = with_sequence(call.engine, rules, |sequence| {
                sequence.extend(call.engine, heaps)?;
                sequence.sparse_space(call.engine, heaps)
            })?;
            let none = || Error::new(format!("the heaps below {heaps} show no sparse space"));
            numbers(space.ok_or_else(none)?.rare_heaps)
        },
        ..Function::PLAIN
    },
];

impl Rules for HeapRules {
    fn kind(&self) -> &'static str {
        "heap game"
    }

    fn text(&self) -> String {
        self.to_string()
    }

    fn call(&self, engine: &Engine, arguments: &[Item]) -> Result<Item> {
        let [sizes] = arguments else {
            return Err(wrong_count(&self.text(), 1..=1, arguments.len()));
        };
        heaps(engine, self, sizes).map_err(|error| error.in_operand(0))
    }
}

fn heaps(engine: &Engine, rules: &HeapRules, sizes: &Item) -> Result<Item> {
    let sizes = one_or_many(sizes).iter().map(|size| whole(engine, size));
    Ok(Position::from(Heaps::new(rules, sizes.collect::<Result<Vec<_>>>()?)).into())
}

/// Returns the first argument as a heap game, which the function `nim` is too.
fn rules_or_nim(call: &Call<'_>) -> Result<HeapRules> {
    match call.arguments[0] {
        Item::Builtin(Function { name: "nim", .. }) => Ok(HeapRules::all_but([])?),
        _ => rules(call).cloned(),
    }
}

fn heap_options(call: &mut Call<'_>) -> Result<Item> {
    let size = call.get(1, |item| whole(call.engine, item))?;
    let (mut options, mut total) = (Vec::new(), 0);
    let mut add = |left: &[u64]| {
        total += 1 + left.len();
        List::check_size(total)?;
        push(&mut options, numbers(left.iter().copied().filter(|&size| size > 0))?)
    };
    if let Some(game @ Spawning(system, _)) = call.arguments[0].rules() {
        game.call(call.engine, &call.arguments[1..])?;
        for coins in size.checked_sub(1).and_then(|coin| system.stratum(coin)).into_iter().flatten()
        {
            add(&Vec::from_iter(coins.into_iter().map(|coin| coin + 1)))?;
        }
    } else {
        let mut status = Ok(());
        rules_or_nim(call)?.each_option(size, |left| {
            status = add(left);
            status.is_ok()
        })?;
        status?;
    }
    Item::list(options.into_iter().map(Ok))
}

fn nim_values(call: &mut Call<'_>) -> Result<Item> {
    let (engine, last) = (call.engine, call.count(1)?);
    List::check_size(last).map_err(|error| error.in_operand(1))?;
    let Some(game) = call.arguments[0].rules::<Spawning>() else {
        return sequence(engine, &rules_or_nim(call)?, 1..last as u64 + 1);
    };
    let value = |size: usize| {
        let value = game.call(engine, &[size.into()])?.value(engine)?;
        Ok(engine.as_nimber(value)?.expect("the game is impartial").into())
    };
    // The largest heap finds the others on the way.
    value(last)?;
    Item::list((1..=last).map(value))
}

fn sequence(engine: &Engine, rules: &HeapRules, heaps: Range<u64>) -> Result<Item> {
    with_sequence(engine, rules, |sequence| {
        sequence.extend(engine, heaps.end)?;
        numbers(heaps.map_while(|heap| sequence.get(heap)))
    })
}

pub(super) fn rules<'c>(call: &Call<'c>) -> Result<&'c HeapRules> {
    call.rules(r#"a heap game, such as `octal("0.77")`"#)
}

fn whole(engine: &Engine, item: &Item) -> Result<u64> {
    let n = super::impartial_games::whole(engine, item, 0)?;
    n.to_u64().ok_or_else(|| Error::size("a count of counters must be below 2^64"))
}

/// Works on a fresh sequence, so that a bounded search does not depend on earlier ones.
fn with_sequence<T>(
    engine: &Engine,
    rules: &HeapRules,
    work: impl FnOnce(&mut NimSequence) -> T,
) -> T {
    let mut sequence = NimSequence::new(rules);
    let result = work(&mut sequence);
    engine.keep_nim_sequence(sequence);
    result
}

fn numbers(numbers: impl IntoIterator<Item = u64>) -> Result<Item> {
    Item::list(numbers.into_iter().map(|n| Ok(Rational::from(n).into())))
}

fn of_amounts(call: &Call<'_>, make: fn(Vec<u64>) -> onag::Result<HeapRules>) -> Result<Item> {
    call.get(0, |item| {
        let amounts = item.items()?.iter().map(|amount| whole(call.engine, amount));
        Ok(Item::of_rules(make(amounts.collect::<Result<_>>()?)?))
    })
}

fn grundy_values(call: &mut Call<'_>) -> Result<Item> {
    let (rules, heaps) = (rules(call)?, call.count(1)?);
    List::check_size(heaps).map_err(|error| error.in_operand(1))?;
    sequence(call.engine, rules, 0..heaps as u64)
}

fn period(call: &mut Call<'_>) -> Result<Item> {
    let rules = rules(call)?;
    if !rules.has_periodicity_theorem() {
        let error = Error::new("no theorem here proves a period under such a code");
        return Err(error.advise("`guess_period` finds an unproved one in its `grundy_values`"));
    }
    let limit = call.has(1).then(|| call.get(1, |item| whole(call.engine, item))).transpose()?;
    with_sequence(call.engine, rules, |sequence| {
        match limit {
            Some(last) => sequence.extend(call.engine, last.saturating_add(1))?,
            None => sequence.search(call.engine)?,
        }
        let Some(Period { preperiod, period, saltus, .. }) = sequence.period() else {
            let last = sequence.computed() - 1;
            return Err(Error::size(format!("no period was found up to heap {last}")).advise(
                "there may be one all the same; to look further, give `period` a larger limit",
            ));
        };
        numbers([preperiod, period].into_iter().chain((saltus > 0).then_some(saltus)))
    })
}
