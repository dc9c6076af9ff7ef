//! Classes of loopy games, and varieties.

use onag::{Engine, Player};

use super::{Call, Function, Gives};
use crate::item::Item;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "is_loopfree",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the value equals a short game.",
        example: ("is_loopfree({0|on})", "true"),
        body: |call| Ok(call.engine.loopy_as_short(call.loopy(0)?)?.is_some().into()),
        ..Function::PLAIN
    },
    Function {
        name: "is_pseudonumber",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the value is `on`, `off`, or a number that may have `over` or `under` added.",
        example: ("[is_pseudonumber(2under), is_pseudonumber(^[on])]", "[true, false]"),
        body: |call| call.ask_loopy(Engine::is_pseudonumber),
        ..Function::PLAIN
    },
    Function {
        name: "is_plumtree",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the value is a stopper whose only cycles are passes.",
        example: ("[is_plumtree(^[on]), is_plumtree(dud)]", "[true, false]"),
        body: |call| call.ask_loopy(Engine::is_plumtree),
        ..Function::PLAIN
    },
    Function {
        name: "is_stopper_sided",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the onside and the offside are stoppers.",
        example: ("is_stopper_sided(dud)", "true"),
        body: |call| {
            call.ask_loopy(|engine, g| {
                let is_stopper = |side| engine.loopy_is_stopper(engine.loopy_side(g, side)?);
                Ok(is_stopper(Player::Left)? && is_stopper(Player::Right)?)
            })
        },
        ..Function::PLAIN
    },
    Function {
        name: "is_idempotent",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether `G + G` equals `G`.",
        example: ("is_idempotent(over)", "true"),
        body: |call| call.ask_loopy(Engine::is_idempotent),
        ..Function::PLAIN
    },
    Function {
        name: "upsum_variety",
        parameters: &["G", "degree"],
        gives: Gives::Game,
        help: "`upsum(G, downsum(-G, -degree))`, for a degree that is idempotent.",
        example: ("upsum_variety(3/2under, over)", "under"),
        body: |call| variety_in(call, Player::Left),
        ..Function::PLAIN
    },
    Function {
        name: "downsum_variety",
        parameters: &["G", "degree"],
        gives: Gives::Game,
        help: "`downsum(G, upsum(-G, degree))`, for a degree that is idempotent.",
        example: ("downsum_variety(^[on], ^<on>)", "v<on>"),
        body: |call| variety_in(call, Player::Right),
        ..Function::PLAIN
    },
    Function {
        name: "is_stable",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether a stopper's two varieties in its own `degree` agree.",
        example: ("is_stable(+-over)", "true"),
        body: |call| call.ask_loopy(|engine, g| Ok(engine.variety(g)?.is_some())),
        ..Function::PLAIN
    },
    Function {
        name: "variety",
        parameters: &["G"],
        gives: Gives::Game,
        help: "The variety of a stable stopper in its own `degree`.",
        example: ("variety(off)", "off"),
        body: |call| {
            let error = || Error::new("this stopper is not stable").in_operand(0);
            call.loopy_result(call.engine.variety(call.loopy(0)?)?.ok_or_else(error)?)
        },
        ..Function::PLAIN
    },
];

fn variety_in(call: &Call<'_>, side: Player) -> Result<Item> {
    call.loopy_result(call.engine.variety_in(call.loopy(0)?, call.loopy(1)?, side)?)
}
