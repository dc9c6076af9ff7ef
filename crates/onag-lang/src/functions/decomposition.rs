//! Decomposition, distance and star systems, after Fisher, McKay, Milley, Nowakowski and Santos.

use std::cmp::{Ordering, Reverse};
use std::sync::Arc;

use onag::{Engine, Outcome, Player, Position, Rational, Value};

use super::censuses::values;
use super::{Call, Function, Gives};
use crate::item::{Item, Move};
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "is_decomposable",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether `G` is a sum of two younger values. It is decided for numbers, nimbers and \
               their sums, for switches and tinies of numbers, and for every value born by day 4. For a \
               later one it is proved where it can be, and else an error says that it is undecided.",
        example: ("map([7/4, 7/8, *12, *8], is_decomposable)", "[true, false, true, false]"),
        body: |call| Ok(call.engine.decomposition(call.game(0)?)?.is_some().into()),
        ..Function::PLAIN
    },
    Function {
        name: "is_strongly_decomposable",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether `G` is a sum of two values other than 0 whose birthdays add up to its own. \
               It is decided as `is_decomposable` is, but up to day 7.",
        example: ("map([{2|0}, {0|*2}], is_strongly_decomposable)", "[true, false]"),
        body: |call| Ok(call.engine.strong_decomposition(call.game(0)?)?.is_some().into()),
        ..Function::PLAIN
    },
    Function {
        name: "decomposability",
        parameters: &["G"],
        gives: Gives::Maybe(&Gives::Truth),
        help: "What `is_decomposable` says, but `nothing` where that is undecided, so that a \
               survey of later values can go on.",
        example: ("map([7/4, +-4, {5|4||-5}], decomposability)", "[true, false, nothing]"),
        body: |call| match call.engine.decomposition(call.game(0)?) {
            Err(onag::Error::Undecided(_)) => Ok(Item::Nothing),
            pair => Ok(pair?.is_some().into()),
        },
        ..Function::PLAIN
    },
    Function {
        name: "decomposition",
        parameters: &["G"],
        gives: Gives::Maybe(&Gives::List(&Gives::Game)),
        help: "The two summands that prove `is_decomposable`, or `nothing` if that is false.",
        example: ("decomposition(10^6 + 1/2)", "[1, 1999999/2]"),
        body: |call| pair(call, call.engine.decomposition(call.game(0)?)?),
        ..Function::PLAIN
    },
    Function {
        name: "strong_decomposition",
        parameters: &["G"],
        gives: Gives::Maybe(&Gives::List(&Gives::Game)),
        help: "The two summands that prove `is_strongly_decomposable`, or `nothing` if that is \
               false.",
        example: ("strong_decomposition(*12)", "[*4, *8]"),
        body: |call| pair(call, call.engine.strong_decomposition(call.game(0)?)?),
        ..Function::PLAIN
    },
    Function {
        name: "decompositions",
        parameters: &["G"],
        gives: Gives::List(&Gives::List(&Gives::Game)),
        help: "Every unordered pair of younger values that add up to `G`. After day 4 this is an \
               error, unless a theorem says that there is none.",
        example: ("decompositions({0|*2})", "[[^*, *2]]"),
        body: |call| pairs(call, Engine::decompositions),
        ..Function::PLAIN
    },
    Function {
        name: "strong_decompositions",
        parameters: &["G"],
        gives: Gives::List(&Gives::List(&Gives::Game)),
        help: "Every unordered pair that is a strong decomposition of `G`. After day 7 this is an \
               error, except for a number or a nimber.",
        example: ("strong_decompositions(*7)", "[[*, *6], [*2, *5], [*3, *4]]"),
        body: |call| pairs(call, Engine::strong_decompositions),
        ..Function::PLAIN
    },
    Function {
        name: "right_distance",
        parameters: &["G"],
        gives: Gives::Integer,
        help: "How many unanswered moves Right needs to reach a game that is at most some nimber. \
               The right stop must be at most 0.",
        example: ("map([v, Tiny(1), ^^], right_distance)", "[0, 1, 2]"),
        body: |call| Ok(distance(call, 0, Player::Right)?.into()),
        ..Function::PLAIN
    },
    Function {
        name: "left_distance",
        parameters: &["G"],
        gives: Gives::Integer,
        help: "The right distance of `-G`. The left stop must be at least 0.",
        example: ("left_distance(vv)", "2"),
        body: |call| Ok(distance(call, 0, Player::Left)?.into()),
        ..Function::PLAIN
    },
    Function {
        name: "optimal_options",
        parameters: &["G", "player"],
        gives: Gives::List(&Gives::Game),
        help: "The options by which a player attains their distance. There are none if it is 0.",
        example: ("optimal_options({^5|{^3|0}}, R)", "[{^3|0}]"),
        body: optimal_options,
        ..Function::PLAIN
    },
    Function {
        name: "is_star_system",
        parameters: &["G", "H"],
        gives: Gives::Truth,
        help: "Whether `G + H` plus any nimber is a star system: the right stop of `G` is at most \
               0, and the left stop of `H` at least 0.",
        example: ("[is_star_system(^, +-1), is_star_system(1, ^)]", "[true, false]"),
        body: |call| {
            let right = call.engine.stop(call.game(0)?, Player::Right)?;
            let left = call.engine.stop(call.game(1)?, Player::Left)?;
            Ok((right <= Rational::ZERO && Rational::ZERO <= left).into())
        },
        ..Function::PLAIN
    },
    Function {
        name: "star_system_winner",
        parameters: &["G", "H"],
        gives: Gives::Maybe(&Gives::Outcome),
        help: "The player who, moving first, wins the star system `G + H + *k` for every `k` by \
               being nearer to a nimber: `R` if the right distance of `G` is less than the left \
               distance of `H`, and `L` if it is greater. If they are equal it is `nothing`.",
        example: ("star_system_winner(^, vv)", "R"),
        body: |call| {
            Ok(match distance(call, 0, Player::Right)?.cmp(&distance(call, 1, Player::Left)?) {
                Ordering::Less => Item::Outcome(Outcome::Right),
                Ordering::Greater => Item::Outcome(Outcome::Left),
                Ordering::Equal => Item::Nothing,
            })
        },
        ..Function::PLAIN
    },
    Function {
        name: "best_number_move",
        parameters: &["numbers", "player"],
        gives: Gives::Maybe(&Gives::Move),
        help: "A player's best move in a sum of canonical numbers, which is in a greatest \
               denominator `2^n` and costs `1/2^n`; or `nothing` if they have no move. Among forms \
               and positions that equal numbers, it is a move of their own than which none is better.",
        example: ("best_number_move([15/8, -3/2, -1/4], L).move", r#""to 7/4""#),
        body: number_move,
        ..Function::PLAIN
    },
    Function {
        name: "best_nimber_move",
        parameters: &["nimbers"],
        gives: Gives::Maybe(&Gives::Move),
        help: "The winning move in a sum of nimbers, in the first one that has the top bit of \
               their nim-sum; or `nothing` if the sum is 0.",
        example: ("best_nimber_move([*7, *5, *9]).move", r#""to *2""#),
        body: nimber_move,
        ..Function::PLAIN
    },
];

fn pair(call: &Call<'_>, pair: Option<[Value; 2]>) -> Result<Item> {
    pair.map_or(Ok(Item::Nothing), |pair| call.results(pair.into()))
}

fn pairs(
    call: &Call<'_>,
    find: fn(&Engine, Value) -> onag::Result<Vec<[Value; 2]>>,
) -> Result<Item> {
    Item::list(find(call.engine, call.game(0)?)?.into_iter().map(|each| pair(call, Some(each))))
}

fn distance(call: &Call<'_>, index: usize, player: Player) -> Result<Rational> {
    call.get(index, |item| Ok(call.engine.distance(item.value(call.engine)?, player)?))
}

fn optimal_options(call: &mut Call<'_>) -> Result<Item> {
    let (engine, player) = (call.engine, call.player(1)?);
    let (goal, mut optimal) = (distance(call, 0, player)?, Vec::new());
    let too_far = if player == Player::Left { Ordering::Less } else { Ordering::Greater };
    let options =
        if goal > Rational::ZERO { engine.options(call.game(0)?, player)? } else { vec![] };
    for option in options {
        if engine.stop(option, player.opponent())?.cmp(&Rational::ZERO) != too_far {
            let mut cost = engine.distance(option, player)? + Rational::from(1);
            for reply in engine.options(option, player.opponent())? {
                cost = cost.max(engine.distance(reply, player)?);
            }
            optimal.extend((cost == goal).then_some(option));
        }
    }
    call.results(optimal)
}

/// Returns the terms of the first argument, each with what `size` makes of it.
fn terms(
    call: &Call<'_>,
    size: fn(&Engine, Value) -> onag::Result<Option<Rational>>,
    what: &str,
) -> Result<(Vec<Value>, Vec<Rational>)> {
    let terms = values(call)?;
    let size = |(index, &term)| {
        let error = || Error::new(format!("expected {what}")).in_item(index).in_operand(0);
        size(call.engine, term)?.ok_or_else(error)
    };
    let sizes = terms.iter().enumerate().map(size).collect::<Result<_>>()?;
    Ok((terms, sizes))
}

fn the_move(call: &Call<'_>, mut terms: Vec<Value>, component: usize, to: Value) -> Result<Item> {
    terms[component] = to;
    let name = format!("to {}", call.renderer.whole().line(&call.result(to)?)?).into();
    let result = Arc::new(terms.into_iter().fold(Position::default(), |sum, term| sum + term));
    Ok(Item::Move(Arc::new(Move { component, name, result })))
}

fn number_move(call: &mut Call<'_>) -> Result<Item> {
    let ((terms, numbers), player) = (terms(call, Engine::as_number, "a number")?, call.player(1)?);
    if call.list(0)?.iter().any(|term| matches!(term, Item::Form(_) | Item::Position(..))) {
        return played_move(call, player);
    }
    let mut order: Vec<usize> = (0..terms.len()).collect();
    order.sort_by_cached_key(|&index| Reverse(numbers[index].denominator()));
    // An integer has a move for one player at most.
    for index in order {
        if let Some(option) = call.engine.options(terms[index], player)?.pop() {
            return the_move(call, terms, index, option);
        }
    }
    Ok(Item::Nothing)
}

/// The options of a form that equals a number need not be numbers, so their values are compared.
fn played_move(call: &Call<'_>, player: Player) -> Result<Item> {
    let (engine, mut sum) = (call.engine, Position::default());
    for term in call.list(0)? {
        sum = sum + &*call.get(0, |_| term.as_written(engine))?;
    }
    let (better, mut best) = (player.pick(Ordering::Greater, Ordering::Less), None);
    for each in engine.moves(&sum, player)? {
        let value = engine.value(&each.result)?;
        match best {
            Some((other, _)) if engine.compare(value, other)? != Some(better) => {}
            _ => best = Some((value, each)),
        }
    }
    Ok(best.map_or(Item::Nothing, |(_, each)| super::play::item(each)))
}

fn nimber_move(call: &mut Call<'_>) -> Result<Item> {
    let (engine, (terms, sizes)) = (call.engine, terms(call, Engine::as_nimber, "a nimber")?);
    let sum = terms.iter().try_fold(engine.zero(), |sum, &term| engine.add(sum, term))?;
    for (index, size) in sizes.into_iter().enumerate() {
        let balanced = engine.add(terms[index], sum)?;
        if engine.as_nimber(balanced)? < Some(size) {
            return the_move(call, terms, index, balanced);
        }
    }
    Ok(Item::Nothing)
}
