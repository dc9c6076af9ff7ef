//! Games that are written in the language itself, as options functions or as rule files.

use super::{Function, Gives};
use crate::library;

/// An entry whose body is the function of its name in the file of its name.
macro_rules! game {
    ($name:literal, $parameters:expr, $help:literal, $example:expr) => {
        Function {
            name: $name,
            parameters: $parameters,
            gives: Gives::Position,
            help: $help,
            example: $example,
            source: Some(include_str!(concat!("../../library/", $name, ".onag"))),
            body: |call| library::run(call, $name),
            ..Function::PLAIN
        }
    };
}

/// One that takes a game's parameters, and gives its ruleset.
macro_rules! ruleset {
    ($($all:tt)*) => {
        Function { gives: Gives::Rules, ..game!($($all)*) }
    };
}

/// An entry whose body is the rule file of its name.
macro_rules! rule_file {
    ($name:literal, $parameters:expr, $help:literal, $example:expr) => {{
        const SOURCE: &str = include_str!(concat!("../../library/", $name, ".rules"));
        Function {
            name: $name,
            parameters: $parameters,
            gives: Gives::Board,
            help: $help,
            example: $example,
            source: Some(SOURCE),
            body: |call| {
                static RULES: std::sync::OnceLock<crate::rules::AnyRules> =
                    std::sync::OnceLock::new();
                RULES
                    .get_or_init(|| super::grid_games::shipped(SOURCE, $name))
                    .0
                    .call(call.engine, call.arguments)
            },
            ..Function::PLAIN
        }
    }};
}
pub(super) use rule_file;

pub(super) const FUNCTIONS: &[Function] = &[
    game!(
        "chomp",
        &["rows"],
        "Chomp on a bar whose rows have these lengths. Nobody may eat the top left corner.",
        ("grundy(chomp([3, 3, 3]))", "5")
    ),
    game!(
        "moore_nim",
        &["heaps", "k"],
        "Moore's Nim, in which a move takes from at least one heap and at most `k`.",
        ("outcome(moore_nim([3, 5, 6, 7], 2))", "P")
    ),
    game!(
        "fibonacci_nim",
        &["heap", "most"],
        "Fibonacci Nim. The next move may take up to `most`, and each later one up to twice what \
         the last took. The usual start is `fibonacci_nim(n, n - 1)`.",
        ("outcome(fibonacci_nim(13, 12))", "P")
    ),
    game!(
        "euclid",
        &["a", "b"],
        "Euclid's game. A move takes a multiple of one number from the other, which must stay \
         positive.",
        ("grundy(euclid(5, 23))", "4")
    ),
    game!(
        "maundy_cake",
        &["rows", "columns"],
        "Maundy Cake, in which Left cuts a cake into any number of equal pieces between columns, \
         and Right between rows.",
        ("value(maundy_cake(2, 12))", "4")
    ),
    game!(
        "mem",
        &["heap", "last"],
        "Mem, in which a move takes at least as much as the last one did.",
        ("grundy(mem(10, 1))", "3")
    ),
    game!(
        "partizan_euclid",
        &["m", "n"],
        "Partizan Euclid. If `r = m % n` is positive, Left moves to `(n, r)` and Right to `(n, n - r)`.",
        ("value(partizan_euclid(8, 7))", "^5")
    ),
    game!(
        "childish_hackenbush",
        &["edges"],
        "Hackenbush in which a blue or red cut may bring down no other edge. Vertex 0 is the ground.",
        (r#"value(childish_hackenbush([[0,1,"B"], [1,2,"R"]]))"#, "0")
    ),
    rule_file!(
        "kings",
        &["board"],
        "Clobber with the captures of chess kings.",
        (r#"value(kings("LR.|.LR"))"#, "+-{*,^}")
    ),
    rule_file!(
        "knights",
        &["board"],
        "Clobber with the captures of knights.",
        (r#"value(knights("L.R|R.R|.RL"))"#, "{0|v3}")
    ),
    rule_file!(
        "rooks",
        &["board"],
        "Clobber with the captures of rooks.",
        (r#"value(rooks("LRL|RL."))"#, "{^^*|0,*}")
    ),
    rule_file!(
        "queens",
        &["board"],
        "Clobber with the captures of queens.",
        (r#"value(queens("LRL|RL."))"#, "^")
    ),
    rule_file!(
        "hot_clobber",
        &["board"],
        "Clobber in which a stone may take one of either colour.",
        (r#"value(hot_clobber("LLR"))"#, "^")
    ),
    rule_file!(
        "anti_clobber",
        &["board"],
        "A stone steps to a free square, and leaves an opposing stone behind.",
        (r#"value(anti_clobber("LRLR|RR.."))"#, "{*|-1}")
    ),
    rule_file!(
        "fjords",
        &["letters", "[graph]"],
        "Snort in which a player takes only a vertex of their own tint: `L` or `R`, and not `.`.",
        (r#"value(fjords("L...R", path_graph(5)))"#, "0")
    ),
    rule_file!(
        "partizan_arc_kayles",
        &["edges", "..."],
        "Arc Kayles in which Left takes `B` or `G` edges, and Right `R` or `G`. Letters \
         after the graph colour its edges.",
        (r#"value(partizan_arc_kayles(path_graph(4), "BBR"))"#, "1/2")
    ),
];

pub(super) const RULESETS: &[Function] = &[
    ruleset!(
        "gen_clobber",
        &["[directions]", "[distance]"],
        "Clobber in which a stone captures along a clear line, by default of 1 step. The directions are \
         `\"orthogonal\"`, the default, `\"diagonal\"`, `\"orthogonal, diagonal\"`, `\"horizontal\"` or `\"vertical\"`.",
        (r#"value(gen_clobber("diagonal", 2)("L..|...|..R"))"#, "*")
    ),
    ruleset!(
        "gen_toads_and_frogs",
        &["[least]", "[most]", "[jump]", "[over_friends]"],
        "Toads and Frogs in which an animal slides from `least` to `most` squares, backwards if \
         negative, or jumps up to `jump` others. The defaults are 1, 1, 1 and false.",
        (r#"value(gen_toads_and_frogs(1, 2)("TT...F"))"#, "2")
    ),
    ruleset!(
        "gen_fox_and_geese",
        &["[width]", "[reach]"],
        "Fox and Geese as in *Winning Ways*: a fox that is level with the highest goose has escaped. \
         The board is 8 wide and the fox slides 1 square, by default. A position is a list of geese \
         and the fox, each at `(row, column)` from `(1, 1)` at the bottom left.",
        ("value(gen_fox_and_geese(4)([(3,1), (3,3)], (1,1)))", "{2|0}")
    ),
    ruleset!(
        "turning",
        &["code"],
        "The game of a `coin_system` on a row of heads and tails.",
        (r#"grundy(turning("1-3")("htth"))"#, "6")
    ),
    ruleset!(
        "splittles",
        &["amounts", "[all_but]"],
        "The heap game in which a move takes one of these amounts, or with `true` any other, and may \
         split the rest in two.",
        ("splittles([1, 2])", r#"octal("0.77")"#)
    ),
    ruleset!(
        "partizan_join",
        &["left", "right"],
        "The game in which Left plays one heap game, and Right another, on the same heaps.",
        (r#"value(partizan_join(octal("4.0"), octal("0.33"))(4))"#, "-5/2")
    ),
    Function {
        aliases: &["CakeProduct"],
        ..ruleset!(
            "gen_cutcake",
            &["left", "right", "[is_twisted]"],
            "Cakes `(rows, columns)`, on whose columns Left plays one heap game, and on whose rows \
             Right plays another. A twisted cake is turned before each move.",
            (r#"value(gen_cutcake(octal("4.0"), octal("4.0"))(8, 3))"#, "-3")
        )
    },
    ruleset!(
        "acrostic_product",
        &["first", "second"],
        "Pairs `(m, n)`, in which a move plays one heap game on `m` or another on `n`.",
        ("grundy(acrostic_product(nim, nim)(3, 5))", "7")
    ),
    ruleset!(
        "direct_product",
        &["first", "second"],
        "Pairs `(m, n)`, in which a move plays one heap game on `m` and another on `n`, as in `tartan`.",
        ("grundy(direct_product(nim, nim)(2, 2))", "3")
    ),
    ruleset!(
        "gen_wythoff",
        &["f"],
        "Wythoff's game in which a move on both heaps takes `k` and `l`, where `0 < k <= l < f(k)`.",
        ("grundy(gen_wythoff(k -> k + 2)(10, 5))", "14")
    ),
    ruleset!(
        "gen_mem",
        &["f"],
        "Pairs `(heap, last)`, in which a move may take `k` if `f(last, k)` is true.",
        ("grundy(gen_mem((last, k) -> k != last)(10, 3))", "4")
    ),
    ruleset!(
        "take_away",
        &["ratio"],
        "Pairs `(heap, last)`, in which a move takes at most `ratio` times what the last one did.",
        ("grundy(take_away(3)(10, 3))", "6")
    ),
];
