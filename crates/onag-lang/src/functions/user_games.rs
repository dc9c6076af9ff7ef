//! Games that a user defines by an options function.

use onag::Position;

use super::{Function, Gives};
use crate::compile::{Compiled, lists};
use crate::item::Item;
use crate::user_game::{GameOver, Known, Play, States, UserGame, scoring_position};
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "position",
        parameters: &["options", "state", "[standard]", "[draw]"],
        gives: Gives::Position,
        help: "A position of a game of your own. `options(state)` lists the states that a move \
               leads to; if it is `options(state, player)`, the game is partizan. A state is made \
               of rational numbers, text, lists and graphs. `standard(state)` gives an equal state \
               to search in its place, and `draw(state)` its picture; either may be `nothing`.",
        example: ("grundy(position(n -> [n - k for k in [1, 3, 4] if k <= n], 12))", "3"),
        body: |call| {
            Ok(Position::from(UserGame::new(call.engine, call.globals, call.arguments)?).into())
        },
        ..Function::PLAIN
    },
    Function {
        name: "apart",
        parameters: &["state", "..."],
        gives: Gives::Rules,
        help: "States of a game of your own that are played as a sum. As an option, it lets the \
               search take each alone.",
        example: ("grundy(position(n -> [apart(k, n - k) for k in 1..n if 2 * k < n], 13))", "3"),
        body: |call| States::of_all(call.arguments).map(Item::of_rules),
        compiled: Compiled::Gathered(lists::apart),
        ..Function::PLAIN
    },
    Function {
        name: "all_apart",
        parameters: &["states"],
        gives: Gives::Rules,
        help: "What `apart` gives for the items of a list, however many there are.",
        example: ("grundy(position(n -> [all_apart(p) for p in partitions(n)[1..]], 9))", "8"),
        body: |call| {
            let states = call.list(0)?;
            states.iter().try_for_each(|state| call.get(0, |_| States::of(state)).map(drop))?;
            States::of_all(states).map(Item::of_rules)
        },
        compiled: Compiled::Primitive(lists::apart),
        ..Function::PLAIN
    },
    Function {
        name: "known",
        parameters: &["G"],
        gives: Gives::Rules,
        help: "A value or a position, as an option in a game of your own, or as one of its parts.",
        example: ("value(position((n, who) -> [known(domineering(n, 1))], 4))", "2*"),
        body: |call| {
            let position = call.get(0, |game| match game {
                Item::Number(..) => game.position(call.engine),
                _ => game.as_written(call.engine),
            })?;
            let text = call.renderer.line(&call.arguments[0])?;
            Ok(Item::of_rules(Known { position, text }))
        },
        ..Function::OF_POSITIONS
    },
    Function {
        name: "named",
        parameters: &["option", "word", "..."],
        gives: Gives::Rules,
        help: "An option in a game of your own, with a name for the move. The words are joined as \
               `print` joins them.",
        example: (
            r#"best_move(position(n -> [named(n - k, "take", k) for k in 1..min(n, 3)], 6), L).move"#,
            r#""take 2""#,
        ),
        body: |call| {
            let mut states = call.get(0, States::of)?;
            let words = call.arguments[1..].iter().map(|word| call.renderer.plain(word));
            states.name = Some(words.collect::<Result<Vec<_>, _>>()?.join(" ").into());
            Ok(Item::of_rules(states))
        },
        compiled: Compiled::Gathered(lists::named),
        ..Function::PLAIN
    },
    Function {
        name: "scoring_position",
        parameters: &["options", "state", "[standard]", "[draw]"],
        help: "Like `position`, for a game of your own that keeps a score. An option may `gain` \
               points or be followed by a move `again`. Play ends with `game_over`, or when the player \
               to move has no option.",
        example: (
            "left_score(scoring_position(n -> [gain(n - k, k) for k in 1..min(n, 2)], 6))",
            "2",
        ),
        body: |call| scoring_position(call.engine, call.globals, call.arguments, Play::Scoring),
        ..Function::PLAIN
    },
    Function {
        name: "declared_position",
        parameters: &["options", "state", "[standard]", "[draw]"],
        help: "Like `position`, for a game of your own in which `game_over` declares a winner or a \
               draw. It is also drawn when the player to move has no option. Its score is 1 if Left \
               wins, -1 if Right does, and else 0.",
        example: (
            "outcome(declared_position(n -> if n == 9 then game_over(P) else [n + k for k in [2, 3] if n < 9], 0))",
            "D",
        ),
        body: |call| scoring_position(call.engine, call.globals, call.arguments, Play::Declared),
        ..Function::PLAIN
    },
    Function {
        name: "gain",
        parameters: &["option", "points"],
        gives: Gives::Rules,
        help: "An option of a `scoring_position`, by which the mover gains a whole number of points.",
        example: ("right_score(scoring_position(n -> [gain(0, n) for k in 1..n], 5))", "-5"),
        body: |call| {
            let mut states = call.get(0, States::of)?;
            states.points = states.points.saturating_add(call.get(1, points)?);
            Ok(Item::of_rules(states))
        },
        ..Function::PLAIN
    },
    Function {
        name: "again",
        parameters: &["option"],
        gives: Gives::Rules,
        help: "An option of a `scoring_position` or a `declared_position`, after which the mover must \
               move again.",
        example: (
            "left_score(scoring_position(n -> [again(gain(n - 1, 1)) for k in 1..n], 3))",
            "3",
        ),
        body: |call| {
            let mut states = call.get(0, States::of)?;
            states.again = true;
            Ok(Item::of_rules(states))
        },
        ..Function::PLAIN
    },
    Function {
        name: "game_over",
        parameters: &["result"],
        gives: Gives::Rules,
        help: "The end of play, as an option or in place of the list of options. In a \
               `scoring_position` it adds points for Left, or in an impartial one for the player to \
               move. In a `declared_position` it is `L` or `R` if that player wins, `N` or `P` if the \
               player to move wins or loses, or `D` for a draw.",
        example: ("left_score(scoring_position((n, who) -> game_over(n), -3))", "-3"),
        body: |call| {
            call.get(0, |result| match result {
                &Item::Outcome(outcome) => Ok(GameOver::Declared(outcome.into())),
                &Item::Draw(outcome) => Ok(GameOver::Declared(outcome)),
                Item::Number(..) => points(result).map(GameOver::Points),
                _ => Err(result.expected("a number of points, or an outcome")),
            })
            .map(Item::of_rules)
        },
        ..Function::PLAIN
    },
];

fn points(item: &Item) -> Result<i64> {
    let Item::Number(points, _) = item else { return Err(item.expected("a number of points")) };
    let points = points.to_i64().filter(|points| points.unsigned_abs() < 1_000_000_000);
    points.ok_or_else(|| Error::new("points are whole numbers, below 1000000000 either way"))
}
