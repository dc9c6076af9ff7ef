//! The impartial rulesets, other than heap codes and coin turning.

use onag::transfinite::LongValue;
use onag::{Cloves, Cram, Engine, Nim, Position, Rational, Sprouts, Wythoff};

use super::{Editor, Function, Gives};
use crate::compile::{Compiled, integers};
use crate::item::Item;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "nim",
        parameters: &["heaps"],
        gives: Gives::Board,
        help: "A position of Nim, from a list of heaps or a single one. Either player takes any \
               number of counters from one heap. Moves count the heaps from 1. A heap may be \
               any ordinal.",
        example: ("[m.move for m in best_moves(nim([3,4,5]), L)]", r#"["take 2 from heap 1"]"#),
        body: |call| call.get(0, |heaps| Ok(nim(call.engine, heaps)?.into())),
        ..Function::PLAIN
    },
    Function {
        name: "wythoff",
        parameters: &["a", "b"],
        gives: Gives::Board,
        help: "Two heaps of Wythoff's game. Either player takes any number of counters from one \
               heap, or the same number from both. Who wins, and how, is told at once for heaps \
               of any size.",
        example: ("[outcome(wythoff(12,20)), value(wythoff(4,4))]", "[P, *7]"),
        body: |call| {
            let heap = |index| call.get(index, |item| word(call.engine, item, 0));
            Ok(Position::from(Wythoff::new(heap(0)?, heap(1)?)).into())
        },
        ..Function::PLAIN
    },
    Function {
        name: "cram",
        parameters: &["rows", "[columns]"],
        gives: Gives::Board,
        help: "A Cram board, given as for `domineering`. Either player covers any two free \
               squares that share a side.",
        example: (r#"[value(cram(3,6)), value(cram("...|.#."))]"#, "[*4, 0]"),
        editor: Some(&Editor {
            title: "Cram",
            rule: "Either player covers two neighbouring squares.",
            board: ".....|.....|.....",
            letters: ".#",
            ..Editor::STONES
        }),
        body: |call| {
            let board = match call.has(1) {
                true => Cram::new(call.count(0)?, call.count(1)?)?,
                false => call.read(0, str::parse)?,
            };
            Ok(Position::from(board).into())
        },
        ..Function::PLAIN
    },
    Function {
        name: "sprouts",
        parameters: &["spots"],
        gives: Gives::Board,
        help: "Sprouts, from a number of spots or from the usual text of a position. A move joins two \
               spots, or one to itself, by a curve that crosses nothing, and puts a new spot on it. No \
               spot may have more than three curve ends.",
        example: (r#"[outcome(sprouts(5)), value(sprouts("0.AB|AB"))]"#, "[N, *2]"),
        body: |call| {
            Ok(Position::from(match call.arguments[0] {
                Item::Text(_) => call.read(0, str::parse)?,
                _ => call.get(0, |spots| Ok(Sprouts::new(spots.count(call.engine)?)?))?,
            })
            .into())
        },
        ..Function::PLAIN
    },
    Function {
        name: "cloves",
        parameters: &["pieces"],
        gives: Gives::Board,
        help: "A region of Cloves, from the counts of prongs of its pieces; a list of such lists \
               is several regions. Either player joins two pieces of a region, or splits one and \
               shares the others between its halves. Brussels Sprouts starts from pieces of 4.",
        example: ("value(cloves([3,4]))", "*"),
        body: |call| {
            call.get(0, |item| {
                let regions = regions(item, |piece| word(call.engine, piece, 1))?;
                Ok(Position::from(Cloves::from_regions(regions)?).into())
            })
        },
        ..Function::PLAIN
    },
    Function {
        name: "mex",
        parameters: &["xs"],
        gives: Gives::Any,
        help: "The least ordinal that is not in a list of ordinals, or the least nimber that is not in \
               a list of nimbers.",
        example: ("[mex([3, 0, 1, omega]), mex([0, *2, *3])]", "[2, *]"),
        body: |call| call.get(0, |list| mex(call.engine, list.items()?)),
        compiled: Compiled::Primitive(integers::mex),
        ..Function::PLAIN
    },
];

fn mex(engine: &Engine, items: &[Item]) -> Result<Item> {
    let is_nimber =
        |item: &Item| matches!(item, Item::Game(..)) || item.theory::<LongValue>().is_some();
    let are_nimbers = items.iter().any(is_nimber);
    let size = |item: &Item| {
        let size = match item {
            _ if are_nimbers => item
                .nimber_size(engine)?
                .ok_or_else(|| item.expected("a nimber"))?
                .as_surreal()
                .to_rational(),
            _ if item.is_surreal() => item.ordinal(engine).map(|_| None)?,
            _ => Some(whole(engine, item, 0)?),
        };
        // No list is long enough for a size past a word to matter.
        Ok(size.and_then(|size| size.to_u64()).unwrap_or(u64::MAX))
    };
    let least = onag::impartial::mex(items.iter().map(size).collect::<Result<Vec<_>>>()?);
    if are_nimbers {
        Item::of_nimber(engine, &least.into())
    } else {
        Ok(Rational::from(least).into())
    }
}

fn nim(engine: &Engine, heaps: &Item) -> Result<Position> {
    if !one_or_many(heaps).iter().any(Item::is_surreal) {
        return Ok(Nim::new(words(engine, heaps, 0)?).into());
    }
    let sizes = one_or_many(heaps).iter().map(|heap| heap.ordinal(engine));
    Ok(Position::ordinal_nim(sizes.collect::<Result<Vec<_>>>()?)?)
}

/// Returns an integer that is `least` or more.
pub(super) fn whole(engine: &Engine, item: &Item, least: u64) -> Result<Rational> {
    match item.integer(engine)? {
        n if n < least.into() => Err(item.expected(&format!("a whole number, {least} or more"))),
        n => Ok(n),
    }
}

/// Returns an integer that is `least` or more, and fits a word.
pub(super) fn word(engine: &Engine, item: &Item, least: u64) -> Result<u64> {
    whole(engine, item, least)?.to_u64().ok_or_else(|| {
        Error::size(format!("a number in a position may be at most {}, or 2^64 - 1", u64::MAX))
    })
}

/// Returns a list of such integers, which may be given as just one.
pub(super) fn words(engine: &Engine, item: &Item, least: u64) -> Result<Vec<u64>> {
    one_or_many(item).iter().map(|item| word(engine, item, least)).collect()
}

pub(super) fn one_or_many(item: &Item) -> &[Item] {
    item.items().map_or(std::slice::from_ref(item), |items| items)
}

/// Reads one piece, a list of the pieces of one region, or a list of such lists.
pub(super) fn regions<'i, P>(
    item: &'i Item,
    piece: impl Fn(&'i Item) -> Result<P>,
) -> Result<Vec<Vec<P>>> {
    let region = |pieces: &'i [Item]| pieces.iter().map(&piece).collect();
    match one_or_many(item) {
        regions @ [Item::List(_), ..] => regions.iter().map(|each| region(each.items()?)).collect(),
        pieces => Ok(vec![region(pieces)?]),
    }
}
