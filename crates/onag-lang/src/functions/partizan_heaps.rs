//! Partizan rulesets whose positions are sizes.

use onag::{Cutcake, PartizanSubtraction, Position};

use super::impartial_games::{word, words};
use super::{Function, Gives};
use crate::item::Item;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "partizan_subtraction",
        parameters: &["left", "right", "heap"],
        gives: Gives::Board,
        help: "A heap from which Left takes one of the amounts in `left`, and Right one in `right`.",
        example: ("value(partizan_subtraction([1], [2], 10^18 + 1))", "{1|0}"),
        body: |call| {
            let amounts = |index| call.get(index, |item| words(call.engine, item, 1));
            let heap = call.get(2, |item| word(call.engine, item, 0))?;
            Ok(Position::from(PartizanSubtraction::new(amounts(0)?, amounts(1)?, heap)?).into())
        },
        ..Function::PLAIN
    },
    Function {
        name: "cutcake",
        parameters: &["rows", "[columns]"],
        gives: Gives::Board,
        help: "Cutcake, in which Left cuts a cake between columns and Right between rows: one cake \
               of the given size, or a list of cakes `[rows, columns]`.",
        example: ("value(cutcake(4, 9))", "1"),
        body: |call| {
            let side = |index| call.get(index, |item| word(call.engine, item, 1));
            let cake = |item: &Item| {
                let sides = words(call.engine, item, 1)?;
                sides.try_into().map_err(|_| Error::new("expected a cake, `[rows, columns]`"))
            };
            let cakes = match call.has(1) {
                true => vec![[side(0)?, side(1)?]],
                false => {
                    call.get(0, |list| list.items()?.iter().map(cake).collect::<Result<_>>())?
                }
            };
            Ok(Position::from(Cutcake::new(cakes)?).into())
        },
        ..Function::PLAIN
    },
];
