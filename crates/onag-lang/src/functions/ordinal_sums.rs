//! Powers, subordinates and other compounds of partizan forms.

use onag::{Engine, Form};

use super::{Call, Function, Gives};
use crate::eval::combine_forms;
use crate::item::Item;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "power",
        aliases: &["Pow"],
        parameters: &["G", "x"],
        gives: Gives::Game,
        help: "`G^<x>` of `G = {0|H}`, which is `{0|H - power_sum(G, x - 1)}`. The exponent is a \
               pseudonumber of 1 or more.",
        example: ("[power(^, 3), power(^, on)]", "[^<3>, ^<on>]"),
        body: |call| call.loopy_result(call.engine.power(call.loopy(0)?, call.loopy(1)?)?),
        ..Function::PLAIN
    },
    Function {
        name: "power_sum",
        aliases: &["PowTo"],
        parameters: &["G", "x"],
        gives: Gives::Game,
        help: "`G^[x]`, which is `G:y` for the canonical form of `G`, where `1:y` is `x`. For a whole \
               number it is the sum of the first `x` powers.",
        example: ("power_sum(^, 3)", "^[3]"),
        body: |call| call.loopy_result(call.engine.power_sum(call.loopy(0)?, call.loopy(1)?)?),
        ..Function::PLAIN
    },
    Function {
        name: "subordinate",
        parameters: &["G", "B"],
        gives: Gives::Game,
        help: "The `H` for which `B:H` is `G`. It depends on the form of `B`.",
        example: ("subordinate(1/8, 1)", "-3"),
        body: |call| {
            let base = call.get(1, |base| base.base(call.engine))?;
            let error = || Error::new("this canonical form shows no ordinal sum on that base");
            call.loopy_result(call.engine.subordinate(call.loopy(0)?, &base)?.ok_or_else(error)?)
        },
        reads: |call, place| {
            if place == 1 { call.of_factor() } else { crate::eval::Reading::Value }
        },
        ..Function::PLAIN
    },
    Function {
        name: "ordinal_product",
        parameters: &["F", "G"],
        gives: Gives::Form,
        help: "The form `F⊛G`, which is `{(F⊛G^L):F^L, (F⊛G^R):-F^R | (F⊛G^L):F^R, (F⊛G^R):-F^L}`.",
        example: ("value(ordinal_product(*5, *6))", "*30"),
        body: |call| compound(call, Engine::form_ordinal_product),
        ..Function::OF_FORMS
    },
    Function {
        name: "conjunctive_sum",
        parameters: &["F", "G"],
        gives: Gives::Form,
        help: "The form in which a move is a move in both. For impartial games, `conjunctive` is \
               quicker.",
        example: ("conjunctive_sum(3, 2)", "form(2)"),
        body: |call| compound(call, Engine::form_conjunctive_sum),
        ..Function::OF_FORMS
    },
    Function {
        name: "selective_sum",
        parameters: &["F", "G"],
        gives: Gives::Form,
        help: "The form in which a move is a move in one or in both. For impartial games, `selective` \
               is quicker.",
        example: ("selective_sum(*, *)", "form(*2)"),
        body: |call| compound(call, Engine::form_selective_sum),
        ..Function::OF_FORMS
    },
];

fn compound(call: &Call<'_>, join: fn(&Engine, Form, Form) -> onag::Result<Form>) -> Result<Item> {
    combine_forms(call.engine, join, [&call.arguments[0], &call.arguments[1]]).map(Item::Form)
}
