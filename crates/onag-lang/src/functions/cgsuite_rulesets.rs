//! CGSuite's names for rulesets, where our function of that name is missing or takes other arguments.

use super::{Call, Function, method, wrong_count};
use crate::item::Item;
use crate::{Result, library};

/// A name, and the expression that it stands for.
macro_rules! alias {
    ($name:literal, $expression:literal) => {
        Function {
            name: $name,
            parameters: &["..."],
            source: Some($expression),
            body: |call| run(call, $name),
            ..Function::PLAIN
        }
    };
    // It reads CGSuite's text of a graph, and leaves other graphs to our function.
    ($name:literal, $expression:literal, $is_ours:expr) => {
        Function {
            overloads: &[($is_ours, |call| ours(call, $name))],
            ..alias!($name, $expression)
        }
    };
}

pub(crate) const ALIASES: &[Function] = &[
    alias!(
        "Grid.Empty",
        r#"(rows, columns) -> (assert(min(rows, columns) > 0, "a grid has a square"); sum([sum(["|"] + ["." for _ in 1..columns]) for _ in 1..rows])[1..])"#
    ),
    alias!("Graph.Path", "path_graph"),
    alias!("Coordinates.Orthogonal", r#""orthogonal""#),
    alias!("Coordinates.Diagonal", r#""diagonal""#),
    alias!("game.grid.FoxAndGeese", "gen_fox_and_geese(8, 1)"),
    alias!("game.grid.CeyloneseFoxAndGeese", "gen_fox_and_geese(8, 2)"),
    alias!("game.heap.Kayles", r#"octal("0.77")"#),
    alias!("game.heap.DawsonsKayles", r#"octal("0.07")"#),
    alias!("game.heap.GrundysGame", "grundys_game()"),
    alias!(
        "game.heap.Subtraction",
        "(amounts, others) -> if others then all_but(amounts) else subtraction(amounts)"
    ),
    alias!(
        "game.heap.PartizanSubtraction",
        "(left, right) -> partizan_join(subtraction(left), subtraction(right))"
    ),
    alias!(
        "game.heap.PartizanSplittles",
        "(left, right) -> partizan_join(splittles(left), splittles(right))"
    ),
    alias!(
        "game.heap.PartizanTakeAndBreak",
        "(left, right) -> partizan_join(take_and_break(left), take_and_break(right))"
    ),
    alias!("game.heap.Wythoff", "((m, n)) -> wythoff(m, n)"),
    alias!("game.heap.Mem", "((m, n)) -> mem(m, n)"),
    alias!("game.heap.FibonacciNim", "take_away(2)"),
    alias!("game.heap.PartizanEuclid", "((m, n)) -> partizan_euclid(m, n)"),
    alias!(
        "game.heap.Cutcake",
        r#"((m, n)) -> if m * n > 0 then cutcake(m, n) else gen_cutcake(octal("4.0"), octal("4.0"))(m, n)"#
    ),
    alias!(
        "game.heap.MaundyCake",
        r#"gen_cutcake(take_and_break("{2+}=.0"), take_and_break("{2+}=.0"))"#
    ),
    alias!("game.heap.Eatcake", r#"gen_cutcake(octal("0.7"), octal("0.7"))"#),
    alias!("game.heap.TurnAndEatcake", r#"gen_cutcake(octal("0.7"), octal("0.7"), true)"#),
    alias!(
        "game.graph.Snort",
        r#"text -> ((tints, graph) := graph_text(text); with(tint) := [k for k in 0..len(tints) - 1 if tints[k] == tint]; snort(graph, with("L"), with("R")))"#,
        is_no_text
    ),
    alias!(
        "game.graph.Col",
        r#"text -> ((tints, graph) := graph_text(text); with(tint) := [k for k in 0..len(tints) - 1 if tints[k] == tint]; col(graph, with("R"), with("L")))"#,
        is_no_text
    ),
    alias!(
        "game.graph.Fjords",
        r#"text -> ((tints, graph) := graph_text(text); fjords(tints, undirected(graph)))"#,
        is_no_text
    ),
    alias!(
        "game.graph.Hackenbush",
        "text -> hackenbush(graph_text(text)[1], 0)",
        is_stalk_or_no_text
    ),
    alias!(
        "game.graph.ChildishHackenbush",
        "text -> childish_hackenbush(graph_text(text)[1])",
        is_no_text
    ),
    alias!("game.graph.ArcKayles", "text -> arc_kayles(graph_text(text)[1])", is_no_text),
    alias!(
        "game.graph.PartizanArcKayles",
        "text -> partizan_arc_kayles(graph_text(text)[1])",
        is_no_text
    ),
];

fn is_no_text(item: &Item) -> bool {
    !matches!(item, Item::Text(_))
}

/// Of our stalks, only `R` is also the text of a graph.
fn is_stalk_or_no_text(item: &Item) -> bool {
    !matches!(item, Item::Text(text) if &**text == "R" || text.contains(|c| !"BRG".contains(c)))
}

/// Finds an alias by its whole name, or by the last word of one in `game`.
pub(crate) fn alias(name: &str) -> Option<&'static Function> {
    ALIASES.iter().find(|alias| {
        alias.name == name
            || alias.name.starts_with("game.") && super::is_spelt(last_word(alias.name), name)
    })
}

pub(crate) fn last_word(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

fn run(call: &mut Call<'_>, name: &'static str) -> Result<Item> {
    let result = library::run_expression(call, alias(name).expect("it is in the table"))?;
    result.map_or_else(|| ours(call, name), Ok)
}

/// Passes arguments that CGSuite's ruleset does not take to our function of the same name.
fn ours(call: &mut Call<'_>, name: &str) -> Result<Item> {
    match method(last_word(name)) {
        Some(function) => function.call(call),
        None => Err(wrong_count(name, 2..=2, call.arguments.len())),
    }
}
