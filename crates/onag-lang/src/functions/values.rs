//! Canonical forms, and what can be read off them.

use std::cmp::Ordering;

use onag::impartial::{CyclicGraph, Graph};
use onag::positional::MakerBreaker;
use onag::transfinite::{Ordinal, Surreal};
use onag::{Engine, Outcome, Player, Rational};

use super::graphs::vertex_table;
use super::{Call, Function, Gives, loopy, loopy_graphs, positional, surreals};
use crate::Result;
use crate::eval::{order, unary};
use crate::item::Item;
use crate::origin::Origin;
use crate::syntax::Unary;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "value",
        aliases: &["CanonicalForm", "GameValue"],
        parameters: &["G"],
        gives: Gives::Game,
        help: "The canonical form.",
        example: ("value(domineering(2,2))", "+-1"),
        body: |call| call.get(0, |item| Item::of_long(call.engine, item.long(call.engine)?)),
        overloads: &[
            (Item::is_loopy, |call| call.get(0, |item| item.evaluated(call.engine))),
            (Item::is_surreal_game, |call| Ok(call.arguments[0].clone().with_origin(Origin::Game))),
        ],
        ..Function::OF_VALUES
    },
    Function {
        name: "outcome",
        aliases: &["OutcomeClass"],
        parameters: &["P"],
        gives: Gives::Outcome,
        help: "Who wins: `L` or `R` whoever starts, `N` the player who starts, `P` the other. \
               For a board this is far quicker than its value.",
        example: ("outcome(domineering(6,6))", "N"),
        body: |call| Ok(Item::Outcome(call.engine.position_outcome(&*call.position(0)?)?)),
        overloads: &[
            (Item::is_loopy, loopy::outcome),
            (Item::is::<CyclicGraph>, loopy_graphs::outcome),
            (Item::is::<MakerBreaker>, positional::outcome),
            (Item::declares_winner, |call| {
                Ok(call.engine.scoring_outcome(&call.get(0, Item::scoring)?)?.into())
            }),
            (is_not_short, |call| {
                let order = order(call.engine, &call.arguments[0], &Item::from(0))?;
                let [left, right] =
                    [Ordering::Greater, Ordering::Less].map(|own| order.is_none_or(|it| it == own));
                Ok(Item::Outcome(Outcome::new(left, right)))
            }),
        ],
        ..Function::PLAIN
    },
    Function {
        name: "left_options",
        parameters: &["G", "[n]"],
        gives: Gives::List(&Gives::Played),
        help: "Left's options in the canonical form, or in a literal form. Of a number with \
               endless options, the first `n`.",
        example: ("left_options(^*)", "[0, *]"),
        body: |call| options(call, Player::Left),
        overloads: &[
            (Item::is_loopy, |call| loopy::options(call, Player::Left)),
            (is_not_short, |call| surreals::options(call, Player::Left)),
        ],
        ..Function::PLAIN
    },
    Function {
        name: "right_options",
        parameters: &["G", "[n]"],
        gives: Gives::List(&Gives::Played),
        help: "Right's options in the canonical form, or in a literal form. Of a number with \
               endless options, the first `n`.",
        example: ("right_options(v*)", "[0, *]"),
        body: |call| options(call, Player::Right),
        overloads: &[
            (Item::is_loopy, |call| loopy::options(call, Player::Right)),
            (is_not_short, |call| surreals::options(call, Player::Right)),
        ],
        ..Function::PLAIN
    },
    Function {
        name: "birthday",
        parameters: &["G"],
        gives: Gives::Number,
        help: "The day on which the value is born: the height of its canonical form, or the \
               length of a number's sign expansion.",
        example: ("[birthday(7/4), birthday(omega - 1)]", "[4, omega+1]"),
        body: |call| call.ask(Engine::birthday),
        overloads: &[
            (Item::is_misere, |call| {
                Ok(call.engine.rank(&call.arguments[0].form(call.engine)?)?.into())
            }),
            (
                |item| item.universe_value().is_some(),
                |call| {
                    let value = call.arguments[0].universe_value().expect("it passed the test");
                    Ok(call.engine.universe_birthday(value)?.into())
                },
            ),
            (Item::is_long, |call| call.get(0, |x| Ok(x.surreal(call.engine)?.birthday()?.into()))),
        ],
        ..Function::OF_VALUES
    },
    Function {
        name: "left_stop",
        parameters: &["G", "[t]"],
        gives: Gives::Number,
        help: "The number that best play reaches when Left starts, with a tax of `t` on each \
               move if that is given.",
        example: ("left_stop({3||2|1})", "3"),
        body: |call| stop(call, Player::Left),
        overloads: &[
            (Item::is_loopy, |call| loopy::stop(call, Player::Left)),
            (is_not_short, |call| surreals::stop(call, Player::Left)),
        ],
        ..Function::OF_VALUES
    },
    Function {
        name: "right_stop",
        parameters: &["G", "[t]"],
        gives: Gives::Number,
        help: "The number that best play reaches when Right starts, with a tax of `t` on each \
               move if that is given.",
        example: ("right_stop({3||2|1})", "2"),
        body: |call| stop(call, Player::Right),
        overloads: &[
            (Item::is_loopy, |call| loopy::stop(call, Player::Right)),
            (is_not_short, |call| surreals::stop(call, Player::Right)),
        ],
        ..Function::OF_VALUES
    },
    Function {
        name: "left_incentives",
        parameters: &["G"],
        gives: Gives::List(&Gives::Game),
        help: "What Left stands to gain by a move: the maximal `G^L - G`.",
        example: ("left_incentives(^)", "[v]"),
        body: |call| call.results(call.engine.incentives(call.game(0)?, Player::Left)?),
        ..Function::PLAIN
    },
    Function {
        name: "right_incentives",
        parameters: &["G"],
        gives: Gives::List(&Gives::Game),
        help: "What Right stands to gain by a move: the maximal `G - G^R`.",
        example: ("right_incentives(^)", "[^*]"),
        body: |call| call.results(call.engine.incentives(call.game(0)?, Player::Right)?),
        ..Function::PLAIN
    },
    Function {
        name: "is_number",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the value is a number.",
        example: ("is_number({*|*})", "true"),
        body: |call| Ok(call.as_surreal(0)?.is_some().into()),
        ..Function::OF_VALUES
    },
    Function {
        name: "is_integer",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the value is an integer.",
        example: ("is_integer({0|1})", "false"),
        body: |call| {
            Ok(call
                .as_surreal(0)?
                .and_then(|x| x.to_rational())
                .is_some_and(|x| x.is_integer())
                .into())
        },
        ..Function::OF_VALUES
    },
    Function {
        name: "is_nimber",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the value is a nimber. 0 is one.",
        example: ("is_nimber({0,*|0,*})", "true"),
        body: |call| Ok(as_nimber(call)?.is_some().into()),
        ..Function::OF_VALUES
    },
    Function {
        name: "is_infinitesimal",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the value lies between all negative and all positive real numbers.",
        example: ("is_infinitesimal(Tiny(1))", "true"),
        overloads: &[(Item::is_loopy, |call| {
            call.ask_loopy(|engine, g| Ok(engine.nearby_number(g)? == Some(Rational::ZERO)))
        })],
        body: |call| {
            let value = call.get(0, |item| item.long(call.engine))?;
            let (number, short) = (value.number(), value.short());
            // The stop of the short game may cancel the number's real part.
            let centre = call.engine.stop(short, Player::Left)?;
            let is_small =
                number.add(&centre.into())?.leading_term().is_none_or(|(y, _)| y < Surreal::ZERO);
            Ok((is_small && !call.engine.is_hot(short)?).into())
        },
        ..Function::OF_VALUES
    },
    Function {
        name: "is_dicotic",
        aliases: &["IsAllSmall"],
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether, throughout the canonical form, both players can move or neither can.",
        example: ("is_dicotic(Tiny(1))", "false"),
        body: |call| call.ask(Engine::is_dicotic),
        ..Function::OF_VALUES
    },
    Function {
        name: "is_hot",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the left stop exceeds the right stop.",
        example: ("is_hot({1|0})", "true"),
        body: |call| call.ask(Engine::is_hot),
        ..Function::OF_VALUES
    },
    Function {
        name: "is_tepid",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the value is a number plus an infinitesimal other than 0.",
        example: ("is_tepid(1/2*)", "true"),
        body: |call| call.ask(Engine::is_tepid),
        ..Function::OF_VALUES
    },
    Function {
        name: "is_cold",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the value is a number, so that neither player wants to move.",
        example: ("is_cold(1/2*)", "false"),
        body: |call| Ok(call.as_surreal(0)?.is_some().into()),
        ..Function::OF_VALUES
    },
    Function {
        name: "reduced",
        aliases: &["ReducedCanonicalForm"],
        parameters: &["G"],
        gives: Gives::Game,
        help: "The reduced canonical form: the simplest game that differs from `G` by an \
               infinitesimal.",
        example: ("reduced({3||2*|1*})", "{3||2|1}"),
        body: |call| call.map_game(Engine::reduced),
        ..Function::OF_VALUES
    },
    Function {
        name: "nimber",
        parameters: &["n"],
        gives: Gives::Game,
        help: "The nimber `*n`. It can also be written `*n` or `*(n)`.",
        example: ("nimber(5)", "*5"),
        body: |call| unary(call.engine, Unary::Nimber, &call.arguments[0]),
        ..Function::PLAIN
    },
    Function {
        name: "grundy",
        aliases: &["NimValue"],
        parameters: &["G"],
        gives: Gives::Number,
        help: "The `n` for which the value is `*n`, or a misère value has in normal play. Of a graph, each vertex with its own.",
        example: ("grundy(*6 + *3)", "5"),
        body: grundy,
        overloads: &[
            (Item::is_loopy, loopy::grundy),
            (Item::is_misere, |call| {
                Ok(Rational::from(call.engine.genus(call.misere(0)?)?.grundy()).into())
            }),
            (Item::is::<CyclicGraph>, loopy_graphs::grundy),
            (Item::is::<Graph>, |call| {
                vertex_table(call, |each| Some(Rational::from(each.grundy()).into()))
            }),
        ],
        ..Function::PLAIN
    },
    Function {
        name: "ordinal_sum",
        parameters: &["G", "H"],
        gives: Gives::Played,
        help: "`G:H`, in which a move in `G` removes `H`. It depends on the form of `G` as it is \
               written, not only on its value.",
        example: ("ordinal_sum(*, 1)", "^*"),
        body: |call| call.reading.ordinal_sum(call.engine, &call.arguments[0], &call.arguments[1]),
        reads: |call, _| call.of_factor(),
        ..Function::PLAIN
    },
];

pub(super) fn is_not_short(item: &Item) -> bool {
    item.is_long() || item.is_surreal_game()
}

pub(super) fn grundy(call: &mut Call<'_>) -> Result<Item> {
    let error = || crate::Error::new("this value is not a nimber").in_operand(0);
    Ok(as_nimber(call)?.ok_or_else(error)?.into())
}

/// Returns `a` if the first argument's value is `*a`.
fn as_nimber(call: &Call<'_>) -> Result<Option<Ordinal>> {
    call.get(0, |item| match item.evaluated_if_loopy(call.engine)? {
        item if item.is_surreal_game() || item.is_loopy() => Ok(None),
        item => Ok(call.engine.long_as_nimber(&item.long(call.engine)?)?),
    })
}

fn options(call: &Call<'_>, player: Player) -> Result<Item> {
    match call.arguments[0] {
        ref form if form.is_form() => {
            let form = form.form(call.engine)?;
            Item::list(call.engine.form_options(form, player)?.into_iter().map(Item::Form).map(Ok))
        }
        _ => call.results(call.engine.options(call.game(0)?, player)?),
    }
}

pub(super) fn stop(call: &Call<'_>, player: Player) -> Result<Item> {
    if !call.has(1) {
        return Ok(call.engine.stop(call.game(0)?, player)?.into());
    }
    let stop = call.engine.thermograph(call.game(0)?)?.stop_at(player, &call.number(1)?);
    stop.map(Item::from)
        .ok_or_else(|| call.arguments[1].expected("a temperature of -1 or more").in_operand(1))
}
