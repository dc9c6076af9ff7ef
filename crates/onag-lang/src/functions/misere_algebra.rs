//! The structure of misère values: tameness, parts, mates and links.

use onag::misere::{MisereValue, Tameness};

use super::misere::values;
use super::{Call, Function, Gives};
use crate::item::Item;
use crate::theory::misere::difference;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "misere_grundy",
        aliases: &["MisereNimValue"],
        parameters: &["G"],
        gives: Gives::Integer,
        help: "The misère Grundy value: 1 if there are no options, and otherwise the mex of theirs.",
        example: ("misere_grundy(*[[2],0])", "2"),
        body: |call| {
            Ok(onag::Rational::from(call.engine.genus(call.misere(0)?)?.exponent(0)).into())
        },
        ..Function::PLAIN
    },
    Function {
        name: "is_nim_heap",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the misère value is that of one Nim heap.",
        example: ("is_nim_heap(nim([1,2]))", "true"),
        body: |call| Ok(heap(call)?.is_some().into()),
        ..Function::PLAIN
    },
    Function {
        name: "is_generally_tame",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether both Grundy values are those of a Nim position and follow from the generally \
               tame options alone, while each other option has generally tame replies that restore \
               each value.",
        example: ("is_generally_tame(*[[[2],1],[[2]]])", "true"),
        body: |call| Ok(tameness(call)?.is_generally_tame.into()),
        ..Function::PLAIN
    },
    Function {
        name: "is_tameable",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Like `is_generally_tame`, with tameable options and replies. A game of Grundy value 0 \
               needs no such option.",
        example: ("is_tameable(*[[2],1])", "false"),
        body: |call| Ok(tameness(call)?.is_tameable.into()),
        ..Function::PLAIN
    },
    Function {
        name: "is_generally_restive",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Like `is_generally_tame`, but the Grundy value is 0 or 1 and the misère one, `m`, is \
               more. Replies may be generally restive, and have both values among 0, 1, `m` and its \
               nim sum with 1.",
        example: ("is_generally_restive(*[[2],0])", "true"),
        body: |call| Ok(tameness(call)?.is_generally_restive.into()),
        ..Function::PLAIN
    },
    Function {
        name: "is_restless",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the options are generally tame, the misère Grundy value is 0 or 1, and the \
               normal one is more.",
        example: ("is_restless(*[[2],1])", "true"),
        body: |call| Ok(tameness(call)?.is_restless.into()),
        ..Function::PLAIN
    },
    Function {
        name: "is_half_tame",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether `G` is not generally tame, but `G + G` is, with both Grundy values 0.",
        example: ("is_half_tame(*[[2],0])", "true"),
        body: |call| Ok(call.engine.is_half_tame(call.misere(0)?)?.into()),
        ..Function::PLAIN
    },
    Function {
        name: "misere_minus",
        parameters: &["G", "H"],
        gives: Gives::Misere,
        help: "The misère value whose sum with `H` is `G`. Of misère values it is also written `G - H`.",
        example: ("misere_minus(nim([2,2]), nim(2))", "*[2]"),
        body: |call| difference(call.engine, call.misere(0)?, call.misere(1)?).map(Item::of_theory),
        ..Function::PLAIN
    },
    Function {
        name: "misere_parts",
        parameters: &["G"],
        gives: Gives::List(&Gives::Misere),
        help: "The even summands of a misère value, other than 0, `G` and `G + *[1]`.",
        example: ("misere_parts(*[3,2])", "[*[2]]"),
        body: parts,
        ..Function::PLAIN
    },
    Function {
        name: "is_prime",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether an integer up to 10^12 is prime; or whether a misère value has no `misere_parts`, \
               and is neither 0 nor `*[1]`.",
        example: ("[is_prime(91), is_prime(*[2])]", "[false, true]"),
        body: |call| match call.arguments[0] {
            Item::Number(..) if call.integer(0)? < 2.into() => Ok(false.into()),
            Item::Number(..) => Ok((call.instead("divisors")?.items()?.len() == 2).into()),
            _ if matches!(heap(call)?, Some(0 | 1)) => Ok(false.into()),
            _ => Ok(call.engine.misere_parts(call.misere(0)?)?.is_empty().into()),
        },
        ..Function::PLAIN
    },
    Function {
        name: "misere_partitions",
        parameters: &["G"],
        gives: Gives::List(&Gives::List(&Gives::Misere)),
        help: "The ways to write a misère value as a sum of even primes, with `*[1]` if it is odd.",
        example: ("misere_partitions(nim([2,3]))", "[[*[1], *[2], *[2]]]"),
        body: partitions,
        ..Function::PLAIN
    },
    Function {
        name: "is_introverted",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the misère value is 0 or `*[1]`.",
        example: ("is_introverted(*[1])", "true"),
        body: |call| Ok(matches!(heap(call)?, Some(0 | 1)).into()),
        ..Function::PLAIN
    },
    Function {
        name: "is_extraverted",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the misère value is a summand of the game whose only option it is.",
        example: ("is_extraverted(*[2])", "true"),
        body: |call| {
            let (engine, g) = (call.engine, call.misere(0)?);
            Ok(engine.misere_sub(engine.misere_from_options(&[g])?, g)?.is_some().into())
        },
        ..Function::PLAIN
    },
    Function {
        name: "mate",
        parameters: &["G"],
        gives: Gives::Misere,
        help: "`*[1]` for 0, and otherwise the game of the options' mates. The player to move loses \
               its sum with `G`.",
        example: ("mate(*[[2],0])", "*[[2],1]"),
        body: |call| Ok(Item::of_theory(call.engine.mate(call.misere(0)?)?)),
        ..Function::PLAIN
    },
    Function {
        name: "is_linked_to",
        parameters: &["G", "H"],
        gives: Gives::Truth,
        help: "Whether two misère values have a `link`, which is when neither is an option of the other.",
        example: ("is_linked_to(*[[2]], *[2])", "false"),
        body: |call| Ok(call.engine.are_linked(call.misere(0)?, call.misere(1)?)?.into()),
        ..Function::PLAIN
    },
    Function {
        name: "link",
        parameters: &["G", "H"],
        gives: Gives::Misere,
        help: "An `X` for which the player to move loses both `G + X` and `H + X` in misère play.",
        example: ("misere_outcome(*[3,2] + link(*[[2]], *[3,2]))", "P"),
        body: |call| {
            let link = call.engine.link(call.misere(0)?, call.misere(1)?)?;
            found(link, "these have no link, since one is an option of the other")
        },
        ..Function::PLAIN
    },
    Function {
        name: "distinguisher",
        parameters: &["G", "H"],
        gives: Gives::Misere,
        help: "An `X` for which the player to move loses `G + X` and wins `H + X` in misère play.",
        example: ("misere_outcome(*[3,2] + distinguisher(*[[2]], *[3,2]))", "N"),
        body: |call| {
            let game = call.engine.distinguisher(call.misere(0)?, call.misere(1)?)?;
            found(game, "no game distinguishes these, since they are equal")
        },
        ..Function::PLAIN
    },
];

pub(super) fn parts(call: &mut Call<'_>) -> Result<Item> {
    values(call.engine.misere_parts(call.misere(0)?)?)
}

pub(super) fn partitions(call: &mut Call<'_>) -> Result<Item> {
    Item::list(call.engine.misere_partitions(call.misere(0)?)?.into_iter().map(values))
}

fn heap(call: &Call<'_>) -> Result<Option<u64>> {
    Ok(call.engine.as_misere_heap(call.misere(0)?)?)
}

fn tameness(call: &Call<'_>) -> Result<Tameness> {
    Ok(call.engine.tameness(call.misere(0)?)?)
}

fn found(value: Option<MisereValue>, otherwise: &str) -> Result<Item> {
    value.map(Item::of_theory).ok_or_else(|| Error::new(otherwise))
}
