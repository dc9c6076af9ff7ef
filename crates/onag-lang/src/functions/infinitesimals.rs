//! Infinitesimals.

use onag::Engine;
use onag::Player;

use super::values::is_not_short;
use super::{Call, Function, Gives, loopy};
use crate::eval::{braces, unary};
use crate::item::Item;
use crate::syntax::Unary;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "atomic_weight",
        parameters: &["G"],
        gives: Gives::Game,
        help: "How many ups an infinitesimal is worth, up to remote stars. Every dicotic game \
               has one, and so do some other infinitesimals.",
        example: ("atomic_weight({^3|vv})", "{1|0}"),
        body: |call| call.map_game(Engine::atomic_weight),
        ..Function::OF_VALUES
    },
    Function {
        name: "remote_star",
        aliases: &["FarStar"],
        parameters: &["G"],
        gives: Gives::Game,
        help: "The least nimber that is no subposition of `G`. Every larger one compares with \
               `G` in the same way.",
        example: ("remote_star(^)", "*2"),
        body: |call| call.map_game(Engine::remote_star),
        ..Function::PLAIN
    },
    Function {
        name: "companion",
        parameters: &["G"],
        gives: Gives::Game,
        help: "The game that is to `*` as `G` is to 0.",
        example: ("companion(^)", "^*"),
        body: |call| call.map_game(Engine::companion),
        ..Function::PLAIN
    },
    Function {
        name: "uptimal",
        aliases: &["UptimalExpansion"],
        parameters: &["x"],
        gives: Gives::Any,
        help: "Turns text such as `\"0.12\"`, which is up plus twice up-second, into its value, \
               and an uptimal into its text. A digit outside 0 to 9 goes in parentheses, and a \
               nimber may follow.",
        example: (r#"[uptimal("0.01"), uptimal(^[3]* - ^^)]"#, r#"[^<2>, "-0.1(-1)(-1)*"]"#),
        body: uptimal,
        ..Function::PLAIN
    },
    Function {
        name: "Tiny",
        parameters: &["G"],
        gives: Gives::Game,
        help: "`{0||0|-G}`, which for positive `G` is smaller than every positive multiple of \
               up.",
        example: ("Tiny(2) == {0||0|-2}", "true"),
        body: |call| call.map_game(Engine::tiny),
        overloads: &[
            (Item::is_loopy, |call| loopy::tiny(call, Player::Left)),
            (is_not_short, by_braces),
        ],
        is_notation: true,
        ..Function::PLAIN
    },
    Function {
        name: "Miny",
        parameters: &["G"],
        gives: Gives::Game,
        help: "`{G|0||0}`, the negative of `Tiny(G)`.",
        example: ("Miny(2) + Tiny(2)", "0"),
        body: |call| call.map_game(|engine, g| engine.neg(engine.tiny(g)?)),
        overloads: &[
            (Item::is_loopy, |call| loopy::tiny(call, Player::Right)),
            (is_not_short, |call| unary(call.engine, Unary::Negate, &by_braces(call)?)),
        ],
        is_notation: true,
        ..Function::PLAIN
    },
];

/// Returns `Tiny(G)` for a game that is not short.
fn by_braces(call: &mut Call<'_>) -> Result<Item> {
    let (engine, zero) = (call.engine, [Item::from(0)]);
    let threat = braces(engine, &zero, Some(&[unary(engine, Unary::Negate, &call.arguments[0])?]))?;
    braces(engine, &zero, Some(&[threat]))
}

fn uptimal(call: &mut Call<'_>) -> Result<Item> {
    if let Item::Text(_) = call.arguments[0] {
        return call.result(call.read(0, |text| call.engine.parse_uptimal(text))?);
    }
    let error = || {
        Error::new("this value is not a number plus a nimber plus multiples of the powers of up")
            .in_operand(0)
    };
    Ok(Item::Text(call.engine.uptimal_text(call.game(0)?)?.ok_or_else(error)?.into()))
}
