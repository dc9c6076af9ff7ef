//! Surreal numbers: their normal forms, signs and construction.

use onag::transfinite::{Run, Sign, Surreal};
use onag::{Player, Rational};

use super::{Call, Function, Gives};
use crate::eval::Reading;
use crate::item::{Item, List};
use crate::rules::Rules;
use crate::{Error, Result};

/// How many of an endless expansion's runs are given if no count is.
const SHOWN_RUNS: usize = 20;
/// The most that may be asked for. Each takes a digit of a root.
const MAX_RUNS: usize = 100_000;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "simplest",
        parameters: &["a", "b"],
        gives: Gives::Number,
        help: "The earliest-born number strictly between two numbers, which is `{a|b}`.",
        example: ("[simplest(1/3, 2/5), simplest(omega, omega + 1)]", "[3/8, omega+1/2]"),
        body: |call| match (call.surreal(0)?, call.surreal(1)?) {
            (a, b) if a < b => Ok(Surreal::from_options(&[a.into()], &[b.into()])?.into()),
            _ => Err(Error::new("the first number must be less than the second")),
        },
        ..Function::PLAIN
    },
    Function {
        name: "sqrt",
        parameters: &["x"],
        gives: Gives::Number,
        help: "The exact square root. One with an endless normal form that is no quotient, such \
               as that of `omega + 1`, is refused.",
        example: (
            "[sqrt(8), sqrt(3 + 2*sqrt(2)), sqrt(omega)]",
            "[2*sqrt(2), 1+sqrt(2), omega^(1/2)]",
        ),
        body: |call| call.get(0, |x| Ok(x.surreal(call.engine)?.sqrt()?.into())),
        ..Function::PLAIN
    },
    Function {
        name: "series",
        parameters: &["x", "n"],
        gives: Gives::List(&Gives::Number),
        help: "The first `n` terms of the normal form, or all if there are fewer.",
        example: ("series(1/(omega + 1), 3)", "[1/omega, -1/omega^2, 1/omega^3]"),
        body: |call| {
            first(call, call.count(1)?, call.surreal(0)?.terms().map(|term| Ok(term?.into())))
        },
        ..Function::PLAIN
    },
    Function {
        name: "leading_term",
        parameters: &["x"],
        gives: Gives::List(&Gives::Number),
        help: "The exponent `y` and the real coefficient `r` of the normal form's first term, \
               `omega^y * r`.",
        example: ("leading_term(3/(omega + 1))", "[-1, 3]"),
        body: |call| {
            let error = || Error::new("0 has no terms").in_operand(0);
            let (exponent, coefficient) = call.surreal(0)?.leading_term().ok_or_else(error)?;
            Item::list([Ok(exponent.into()), Ok(coefficient.into())])
        },
        ..Function::PLAIN
    },
    Function {
        name: "is_real",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the value is a real number.",
        example: ("[is_real(sqrt(2)), is_real(1 + 1/omega)]", "[true, false]"),
        body: |call| Ok(call.as_surreal(0)?.is_some_and(|x| x.is_real()).into()),
        ..Function::PLAIN
    },
    Function {
        name: "sign_expansion",
        parameters: &["x", "[runs]"],
        gives: Gives::Text,
        help: "The path from 0 to a number down the tree of births. A long or infinite run of one \
               sign has its length in brackets. Signs that repeat for ever are in parentheses. Of \
               other endless runs it gives the first 20 and then `…`, as it does if asked for so many.",
        example: (
            "[sign_expansion(3/4), sign_expansion(omega - 1), sign_expansion(1/3), sign_expansion(1/3, 4)]",
            r#"["+-+", "+[omega]-", "+--(+-)", "+--+-…"]"#,
        ),
        body: |call| {
            let x = call.surreal(0)?;
            let runs = run_count(call, &x)?.unwrap_or(SHOWN_RUNS);
            let whole = (!call.has(1)).then(|| x.whole_signs_text()).transpose();
            let text =
                whole.and_then(|whole| whole.flatten().map_or_else(|| x.signs_text(runs), Ok));
            Ok(Item::Text(call.get(0, |_| Ok(text?))?.into()))
        },
        ..Function::PLAIN
    },
    Function {
        name: "sign_runs",
        parameters: &["x", "[runs]"],
        gives: Gives::List(&Gives::Number),
        help: "The sign expansion as a list of its runs, each an ordinal with the run's sign. \
               Where they don't end, say how many are wanted.",
        example: ("sign_runs(sqrt(omega))", "[omega, -omega^2]"),
        body: |call| {
            let x = call.surreal(0)?;
            let endless = || {
                Error::new("the runs of this number don't end").advise("say how many are wanted")
            };
            let signed = |(sign, length): Run| match sign {
                Sign::Plus => Ok(length.as_surreal().clone().into()),
                Sign::Minus => Ok((-length.as_surreal()).into()),
            };
            let runs = call.get(0, |_| Ok(x.signs()?))?;
            first(call, run_count(call, &x)?.ok_or_else(endless)?, runs.map(signed))
        },
        ..Function::PLAIN
    },
    Function {
        name: "from_signs",
        parameters: &["signs"],
        gives: Gives::Number,
        help: "The number with a sign expansion, given whole as `sign_expansion` or `sign_runs` gives it.",
        example: (
            r#"[from_signs("+-+"), from_signs("+--(+-)"), from_signs([omega, -omega])]"#,
            "[3/4, 1/3, omega/2]",
        ),
        body: |call| {
            let Ok(lengths) = call.list(0) else {
                return Ok(call.read(0, Surreal::parse_signs)?.into());
            };
            let run = |item: &Item| {
                let x = item.surreal(call.engine)?;
                let run = x.to_ordinal().map(|length| (Sign::Plus, length));
                let run = run.or_else(|| Some((Sign::Minus, (-&x).to_ordinal()?)));
                run.ok_or_else(|| item.expected("an ordinal or its negative"))
            };
            call.get(0, |_| {
                Ok(Surreal::from_signs(lengths.iter().map(run).collect::<Result<Vec<_>>>()?)?
                    .into())
            })
        },
        ..Function::PLAIN
    },
    Function {
        name: "inverse_options",
        parameters: &["x", "n"],
        gives: Gives::List(&Gives::List(&Gives::Number)),
        help: "The first `n` Left options and the first `n` Right options that Conway's recursion \
               gives `1/x`, for a dyadic or a literal form of one.",
        example: ("inverse_options(3, 3)", "[[0, 1/4, 5/16], [1/2, 3/8, 11/32]]"),
        body: inverse_options,
        reads: |_, place| if place == 0 { Reading::Form } else { Reading::Value },
        ..Function::PLAIN
    },
    Function {
        name: "numbers_born_by",
        parameters: &["n"],
        gives: Gives::List(&Gives::Number),
        help: "The numbers born by day `n`, in order.",
        example: ("numbers_born_by(2)", "[-2, -1, -1/2, 0, 1/2, 1, 2]"),
        body: numbers_born_by,
        ..Function::PLAIN
    },
    Function {
        name: "number_tree",
        parameters: &["n"],
        gives: Gives::Rules,
        help: "The tree of the numbers born by day `n`, for `show` to draw. For `omega`, it has \
               three days, and below each of the last numbers some that are born on day `omega`.",
        example: ("number_tree(3)", "number_tree(3)"),
        body: |call| {
            let is_omega = call.arguments[0].theory() == Some(&Surreal::omega());
            Ok(Item::of_rules(NumberTree((!is_omega).then(|| call.count(0)).transpose()?)))
        },
        ..Function::PLAIN
    },
];

/// The last day, unless that is `omega`.
#[derive(Debug)]
pub(crate) struct NumberTree(pub(crate) Option<usize>);

impl Rules for NumberTree {
    fn kind(&self) -> &'static str {
        "tree"
    }

    fn text(&self) -> String {
        format!("number_tree({})", self.0.map_or("omega".into(), |day| day.to_string()))
    }
}

/// Returns the first items of a stream that may be endless, heeding the limits on the way.
fn first(call: &Call<'_>, count: usize, items: impl Iterator<Item = Result<Item>>) -> Result<Item> {
    Item::list(items.take(count).enumerate().map(|(index, item)| {
        List::check_size(index + 1)?;
        call.engine.check_limits()?;
        item
    }))
}

/// Returns how many runs are wanted: those asked for, or else all if they end.
fn run_count(call: &Call<'_>, x: &Surreal) -> Result<Option<usize>> {
    let asked = call.has(1).then(|| call.count(1)).transpose()?;
    if asked > Some(MAX_RUNS) && !x.has_finite_runs() {
        return Err(Error::size(format!("at most {MAX_RUNS} of endless runs are given")));
    }
    Ok(asked.or(x.has_finite_runs().then_some(usize::MAX)))
}

/// Returns a stop of a game that is not short.
pub(super) fn stop(call: &Call<'_>, player: Player) -> Result<Item> {
    if call.has(1) {
        return Err(call.arguments[0]
            .expected("a short game, since only that is taxed")
            .in_operand(0));
    }
    call.get(0, |item| Ok(item.surreal_game(call.engine)?.stop(player).clone().into()))
}

/// Returns one player's options of a game that is not short.
pub(super) fn options(call: &Call<'_>, player: Player) -> Result<Item> {
    if call.as_surreal(0)?.is_none() {
        let game = call.get(0, |item| item.surreal_game(call.engine))?;
        let options = call.engine.surreal_game_options(&game, player)?.into_iter();
        return Item::list(options.map(|option| Item::of_surreal_game(call.engine, option)));
    }
    let (x, count) = (call.surreal(0)?, call.has(1).then(|| call.count(1)).transpose()?);
    count.map_or(Ok(()), List::check_size)?;
    let options = call.get(0, |_| Ok(x.options(player, count.unwrap_or(1))?))?;
    if options.goes_on && count.is_none() {
        return Err(Error::new("these options don't end").advise("say how many are wanted"));
    }
    Item::list(options.first.into_iter().map(|option| Ok(option.into())))
}

fn inverse_options(call: &mut Call<'_>) -> Result<Item> {
    let (engine, count) = (call.engine, call.count(1)?);
    List::check_size(count.saturating_mul(2))?;
    let stream = call.get(0, |item| {
        let form = item.form(engine)?;
        let [left, right] = Player::BOTH.map(|player| {
            let options = engine.form_options(form, player)?.into_iter();
            options.map(|option| Item::Form(option).surreal(engine)).collect::<Result<Vec<_>>>()
        });
        Ok(Surreal::inverse_options(&left?, &right?)?)
    })?;
    let mut sides = [Vec::new(), Vec::new()];
    // One side stays empty if no option changes sides.
    for (index, found) in stream.enumerate() {
        let (player, option) = found?;
        engine.check_limits()?;
        let side = &mut sides[player as usize];
        side.extend((side.len() < count).then(|| option.into()));
        if sides.iter().all(|side| side.len() == count || side.is_empty() && index > count) {
            break;
        }
    }
    Item::list(sides.map(|side| Item::list(side.into_iter().map(Ok))))
}

/// Each day adds the next integer at both ends, and the middle of each gap.
fn numbers_born_by(call: &mut Call<'_>) -> Result<Item> {
    let days = call.count(0)?;
    List::check_size((2usize << days.min(30)) - 1)?;
    let (mut numbers, half) = (vec![Rational::ZERO], "1/2".parse::<Rational>()?);
    for day in 1..=days {
        let mut next = vec![-Rational::from(day), numbers[0].clone()];
        for pair in numbers.windows(2) {
            call.engine.check_limits()?;
            next.extend([(&pair[0] + &pair[1]) * &half, pair[1].clone()]);
        }
        next.push(day.into());
        numbers = next;
    }
    Item::list(numbers.into_iter().map(|number| Ok(number.into())))
}
