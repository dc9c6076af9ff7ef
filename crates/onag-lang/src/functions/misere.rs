//! Misère play.

use onag::misere::{Genus, MisereQuotient, MisereValue};
use onag::{Outcome, Position, Rational};

use super::{Call, Function, Gives, heaps, play};
use crate::item::Item;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "misere_outcome",
        aliases: &["MisereOutcomeClass"],
        parameters: &["P"],
        gives: Gives::Outcome,
        help: "Who wins a position, a form or a misère value if the player who can't move wins.",
        example: ("[misere_outcome(nim([1,1,1])), misere_outcome(domineering(2,1))]", "[P, R]"),
        body: |call| Ok(Item::Outcome(call.engine.misere_outcome(&*position(call)?)?)),
        ..Function::PLAIN
    },
    Function {
        name: "misere_best_moves",
        parameters: &["P", "player"],
        gives: Gives::List(&Gives::Move),
        help: "The first moves with which a player wins misère play. There are none if the player \
               loses by starting, or wins by having no move.",
        example: (
            "[m.move for m in misere_best_moves(nim([1,3]), L)]",
            r#"["take 3 from heap 2"]"#,
        ),
        body: |call| {
            let moves = call.engine.misere_winning_moves(&*position(call)?, call.player(1)?)?;
            Item::list(moves.into_iter().map(play::item).map(Ok))
        },
        ..Function::PLAIN
    },
    Function {
        name: "misere_value",
        aliases: &["MisereCanonicalForm"],
        parameters: &["P"],
        gives: Gives::Misere,
        help: "The misère canonical form of an impartial position or form.",
        example: ("misere_value(nim([2,2]))", "*[3,2]"),
        body: |call| call.misere(0).map(Item::of_theory),
        ..Function::PLAIN
    },
    Function {
        name: "misere_options",
        parameters: &["G"],
        gives: Gives::List(&Gives::Misere),
        help: "The options of the misère canonical form.",
        example: ("misere_options(*[[2],0])", "[*[[2]], *[0]]"),
        body: |call| values(call.engine.misere_options(call.misere(0)?)?),
        ..Function::PLAIN
    },
    Function {
        name: "genus",
        parameters: &["G"],
        gives: Gives::Text,
        help: "The genus of an impartial game, as text: its Grundy value, then the misère Grundy \
               values of `G`, `G + *[2]`, `G + *[2] + *[2]` and so on, until they alternate. A Nim \
               heap's is its size.",
        example: (r#"genus(heap(octal("0.77"), 5))"#, r#""4^146""#),
        body: |call| Ok(Item::Text(genus(call)?.to_string().into())),
        ..Function::PLAIN
    },
    Function {
        name: "is_tame",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether every position of the misère canonical form has the genus of a position of \
               Nim.",
        example: ("[is_tame(*[[2]]), is_tame(*[[2],0])]", "[true, false]"),
        body: |call| Ok(genus(call)?.is_tame().into()),
        ..Function::PLAIN
    },
    Function {
        name: "is_restive",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the misère canonical form has tame options, a Grundy value of 0 or 1, and a \
               misère Grundy value of 2 or more.",
        example: ("is_restive(*[[2],0])", "true"),
        body: |call| Ok(genus(call)?.is_restive().into()),
        ..Function::PLAIN
    },
    Function {
        name: "misere_quotient",
        parameters: &["rules", "[last]"],
        gives: Gives::List(&Gives::List(&Gives::Any)),
        help: "The elements of a heap game's misère quotient, each with its outcome: that of the \
               heaps up to `last`, or else of the whole game, if a search proves a period.",
        example: (
            "misere_quotient(all_but([]), 2)",
            r#"[["1", N], ["a", P], ["b", N], ["ab", N], ["b^2", P], ["ab^2", N]]"#,
        ),
        body: quotient,
        ..Function::PLAIN
    },
    Function {
        name: "misere_born_by",
        parameters: &["n"],
        gives: Gives::List(&Gives::Misere),
        help: "The misère values born by day `n`, up to day 4.",
        example: ("misere_born_by(3)", "[*[0], *[1], *[2], *[[2]], *[3]]"),
        body: |call| {
            values(call.get(0, |n| Ok(call.engine.misere_born_by(n.count(call.engine)?)?))?)
        },
        ..Function::PLAIN
    },
    Function {
        name: "misere_count",
        parameters: &["n"],
        gives: Gives::Integer,
        help: "How many misère values are born by day `n`, up to day 5.",
        example: ("misere_count(5)", "4171780"),
        body: |call| {
            call.get(0, |n| {
                Ok(Rational::from(call.engine.misere_count(n.count(call.engine)?)?).into())
            })
        },
        ..Function::PLAIN
    },
];

fn position(call: &Call<'_>) -> Result<std::sync::Arc<Position>> {
    call.get(0, |item| item.misere_position(call.engine))
}

fn genus(call: &Call<'_>) -> Result<Genus> {
    Ok(call.engine.genus(call.misere(0)?)?)
}

pub(super) fn values(values: Vec<MisereValue>) -> Result<Item> {
    Item::list(values.into_iter().map(Item::of_theory).map(Ok))
}

fn quotient(call: &mut Call<'_>) -> Result<Item> {
    let mut quotient = MisereQuotient::new(heaps::rules(call)?);
    if call.has(1) {
        quotient.extend(call.engine, (call.count(1)? as u64).saturating_add(1))?;
    } else {
        quotient.search(call.engine)?;
        if quotient.period().is_none() {
            let last = quotient.computed() - 1;
            return Err(Error::size(format!(
                "the quotient has no proved period up to heap {last}"
            ))
            .advise("give the last heap, for the quotient of the heaps up to it"));
        }
    }
    Item::list((0..quotient.order()).map(|x| {
        let outcome = if quotient.is_p(x) { Outcome::Previous } else { Outcome::Next };
        Item::list([Item::Text(quotient.name(x).into()), Item::Outcome(outcome)].map(Ok))
    }))
}
