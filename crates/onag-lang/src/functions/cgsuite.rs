//! What CGSuite prints, and its methods that mean something else than our functions of like names.

use onag::Player;
use rustc_hash::FxHashSet;

use super::{Call, Function, Gives, families};
use crate::eval::{Globals, Reading, evaluate};
use crate::item::Item;
use crate::syntax::parse_cgsuite;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "cgsuite",
        parameters: &["text"],
        gives: Gives::Game,
        help: "Reads a short, loopy or misère value as CGSuite prints it, where `2*3` is `2 + *3`, \
               `2^3` is `2 + ^3`, and `*[42]` has the options 4 and 2.",
        example: (r#"[cgsuite("{2*3|over}"), cgsuite("*[2#0]")]"#, "[{2+*3|over}, *[[2],0]]"),
        body: |call| call.read(0, Ok).and_then(|text| read(call, text)),
        ..Function::PLAIN
    },
    Function {
        name: "graph_text",
        parameters: &["text"],
        gives: Gives::List(&Gives::Any),
        help: "Reads CGSuite's text of a graph, and gives the letters of its vertices, and a list of \
               its vertices and edges. Vertices `L`, `R` or `.` alternate with edges `-`, or blue, red \
               and green `l`, `r` and `e`. `(a;b)` branches, and vertices marked `:A` coincide.",
        example: (r#"graph_text("L(l;-)")"#, r#"["L..", [[0], [1], [2], [0, 1, "B"], [0, 2]]]"#),
        body: |call| call.read(0, super::graph_text::read)?,
        ..Function::PLAIN
    },
    Function {
        name: "own_left_options",
        aliases: &["LeftOptions"],
        parameters: &["P", "[n]"],
        gives: Gives::List(&Gives::Played),
        help: "The different positions to which Left can move in a position. Of any other game, \
               its `left_options`.",
        example: ("len(own_left_options(domineering(3,3)))", "6"),
        body: |call| options(call, Player::Left),
        ..Function::PLAIN
    },
    Function {
        name: "own_right_options",
        aliases: &["RightOptions"],
        parameters: &["P", "[n]"],
        gives: Gives::List(&Gives::Played),
        help: "Like `own_left_options`, for Right.",
        example: ("own_right_options(nim(2))", "[nim([1]), nim([0])]"),
        body: |call| options(call, Player::Right),
        ..Function::PLAIN
    },
    Function {
        name: "own_options",
        aliases: &["Options"],
        parameters: &["P"],
        gives: Gives::List(&Gives::Any),
        help: "The different options of an impartial position, form or misère value.",
        example: ("own_options(*[3,2])", "[*[3], *[2]]"),
        body: |call| match call.engine.is_impartial(&*call.position(0)?)? {
            true => options(call, Player::Left),
            false => Err(Error::new("this game is not impartial")
                .advise("ask for its `own_left_options` or `own_right_options`")),
        },
        overloads: &[(Item::is_misere, |call| call.instead("misere_options"))],
        ..Function::PLAIN
    },
    Function {
        name: "own_followers",
        aliases: &["Followers"],
        parameters: &["P"],
        gives: Gives::List(&Gives::Played),
        help: "The positions that are `reachable` from a position. Of any other game, its \
               `followers`.",
        example: (r#"len(own_followers(clobber("xoxo")))"#, "13"),
        body: |call| match call.arguments[0].is_position() {
            true => families::reachable(call.engine, &*call.position(0)?),
            false => call.instead("followers"),
        },
        ..Function::PLAIN
    },
];

fn read(call: &Call<'_>, text: &str) -> Result<Item> {
    let value = parse_cgsuite(text).and_then(|program| {
        let (globals, node) = (&mut Globals::default(), program.statements[0]);
        evaluate(call.renderer, globals, &mut (), &program, node, Reading::Value)
    });
    // CGSuite's braces and sums are canonical by definition.
    value.and_then(|value| canonical(&value)).map_err(|error: Error| error.in_text(text, 0))
}

fn canonical(item: &Item) -> Result<Item> {
    match item {
        Item::List(items) => Item::list(items.iter().map(canonical)),
        _ if item.is_function() => Err(item.expected("a value")),
        _ => Ok(item.clone().with_origin(crate::origin::Origin::Game)),
    }
}

fn options(call: &mut Call<'_>, player: Player) -> Result<Item> {
    if !call.arguments[0].is_position() {
        return call.instead(if player == Player::Left { "left_options" } else { "right_options" });
    }
    let (moves, mut seen) = (call.engine.moves(&*call.position(0)?, player)?, FxHashSet::default());
    let results = moves.into_iter().map(|each| Item::from(each.result));
    Item::list(results.filter(|result| seen.insert(result.clone())).map(Ok))
}
