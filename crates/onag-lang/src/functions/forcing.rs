//! Forcing games.

use onag::impartial::{ForcingGame, OrdinalTurn, PeriodicForcingGame, Turn};
use onag::transfinite::Ordinal;
use onag::{Ends, Engine, Position, Rational};

use super::impartial_games::word;
use super::{Call, Function, Gives};
use crate::item::{Item, List};
use crate::rules::Rules;
use crate::{Error, Result};

/// How many positions of each stage of a periodic game are tabulated.
const TABULATED: u64 = 12;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "forcing",
        parameters: &["turns", "[opposing]"],
        gives: Gives::Rules,
        help: "A forcing game on the positions 0, 1, 2 and so on, from the turn at each. A turn is \
               a list from which the mover chooses; from a list in it the opponent chooses, and so \
               on, down to a lower position. `[]` is a terminal. If choices are secret, `opposing` \
               gives the turns again with the opponent choosing first.",
        example: ("kernel(forcing([[], [0], [[0,1]], [[0,1], 2]]))", "[0, 2]"),
        body: |call| {
            let turns = |index| {
                let turn = |(x, item): (usize, &Item)| {
                    let turn = item.items().and_then(|_| turn(call.engine, item));
                    turn.map_err(|error| error.in_item(x))
                };
                call.get(index, |item| item.items()?.iter().enumerate().map(turn).collect())
            };
            let (own, opposing) = (turns(0)?, call.has(1).then(|| turns(1)).transpose()?);
            Ok(Item::of_rules(call.engine.forcing_game(own, opposing)?))
        },
        ..Function::PLAIN
    },
    Function {
        name: "periodic_forcing",
        parameters: &["turns", "period", "[below]"],
        gives: Gives::Rules,
        help: "A forcing game whose last `period` turns repeat for ever, each time that much higher. \
               Given such a game `below`, its positions are the next limit ordinal and those after \
               it, and ends in `below` stay where they are. With a period of 0, nothing repeats.",
        example: ("suspense(at(periodic_forcing([[], [0], [0,1]], 1), 3*10^9))", "2000000000"),
        body: |call| {
            let turn = |(x, item): (usize, &Item)| {
                let turn = item.items().and_then(|_| ordinal_turn(call.engine, item));
                turn.map_err(|error| error.in_item(x))
            };
            let turns = call.get(0, |item| item.items()?.iter().enumerate().map(turn).collect())?;
            let below = call.has(2).then(|| {
                call.get(2, |game| {
                    game.rules().ok_or_else(|| game.expected("a periodic forcing game"))
                })
            });
            let game = call.engine.periodic_forcing_game(turns, call.count(1)?, below.transpose()?);
            Ok(Item::of_rules(game?))
        },
        ..Function::PLAIN
    },
    Function {
        name: "onward",
        parameters: &["start", "[step]"],
        gives: Gives::Rules,
        help: "In a list of choices of `periodic_forcing`, the endless ends `start`, `start + step` \
               and so on. The step is 1 unless given.",
        example: (
            "suspense(at(periodic_forcing([[[onward(1, 2)]]], 0, periodic_forcing([[], [0]], 1)), omega))",
            "omega",
        ),
        body: |call| {
            let step = call.has(1).then(|| call.get(1, |step| word(call.engine, step, 1)));
            let (start, step) = (call.ordinal(0)?, step.transpose()?.unwrap_or(1));
            Ok(Item::of_rules(OrdinalTurn::Onward { start, step }))
        },
        ..Function::PLAIN
    },
    Function {
        name: "can_force",
        parameters: &["game", "x", "positions"],
        gives: Gives::Truth,
        help: "Whether the mover can make the turn at `x` end at one of these positions. Of a periodic \
               game, they may include endless runs, written with `onward`.",
        example: (
            "[can_force(forcing([[], [0], [[0,1]]]), 2, U) for U in [[0], [0,1]]]",
            "[false, true]",
        ),
        body: |call| {
            let turn = pile(call)?.forcing_turn().unwrap_or_default();
            let member = |item: &Item| match item.rules::<OrdinalTurn>() {
                Some(onward) => Ok(onward.clone()),
                None => item.ordinal(call.engine).map(OrdinalTurn::End),
            };
            call.get(2, |list| {
                let set = list.items()?.iter().map(member).collect::<Result<Vec<_>>>()?;
                Ok(call.engine.forcing_choice(&turn, &set, true)?.is_some().into())
            })
        },
        ..Function::PLAIN
    },
    Function {
        name: "is_combinatorial",
        parameters: &["game"],
        gives: Gives::Truth,
        help: "Whether, at each position of a forcing game and for each set, either the mover can \
               force the turn into the set or the opponent can force it out. Suspense needs this.",
        example: ("is_combinatorial(forcing([[], [0], [[0,1]]], [[], [0], [[0,1]]]))", "false"),
        body: |call| Ok(the_game(call)?.unforced_set().is_none().into()),
        overloads: &[(Item::is::<PeriodicForcingGame>, |_| Ok(true.into()))],
        ..Function::PLAIN
    },
];

impl Rules for ForcingGame {
    fn kind(&self) -> &'static str {
        "forcing game"
    }

    fn text(&self) -> String {
        self.to_string()
    }
}

impl Rules for PeriodicForcingGame {
    fn kind(&self) -> &'static str {
        "periodic forcing game"
    }

    fn text(&self) -> String {
        self.to_string()
    }
}

/// Only [`OrdinalTurn::Onward`] is ever an item.
impl Rules for OrdinalTurn {
    fn kind(&self) -> &'static str {
        "progression"
    }

    fn text(&self) -> String {
        self.to_string()
    }
}

fn the_game<'c>(call: &Call<'c>) -> Result<&'c ForcingGame> {
    call.rules("a forcing game")
}

/// Returns the position that the second argument names, in the game that is the first.
pub(super) fn pile(call: &Call<'_>) -> Result<Position> {
    if let Some(game) = call.arguments[0].rules::<PeriodicForcingGame>() {
        return call.get(1, |x| Ok(game.at(&x.ordinal(call.engine)?)?));
    }
    let (game, x) = (the_game(call)?, call.count(1)?);
    call.get(1, |_| Ok(game.at(x)?))
}

fn end(engine: &Engine, item: &Item) -> Result<usize> {
    let position = item.integer(engine)?.to_u64().and_then(|n| n.try_into().ok());
    position.ok_or_else(|| item.expected("a position of the game, 0 or more"))
}

/// Lists nest no deeper than recursion can follow.
fn turn(engine: &Engine, item: &Item) -> Result<Turn> {
    match item.items() {
        Ok(choices) => choices
            .iter()
            .map(|choice| turn(engine, choice))
            .collect::<Result<_>>()
            .map(Turn::Choice),
        Err(_) => end(engine, item).map(Turn::End),
    }
}

fn ordinal_turn(engine: &Engine, item: &Item) -> Result<OrdinalTurn> {
    match (item.items(), item.rules::<OrdinalTurn>()) {
        (Ok(choices), _) => {
            let choices = choices.iter().map(|choice| ordinal_turn(engine, choice));
            choices.collect::<Result<_>>().map(OrdinalTurn::Choice)
        }
        (_, Some(onward)) => Ok(onward.clone()),
        _ => item.ordinal(engine).map(OrdinalTurn::End),
    }
}

/// Returns a position of a forcing game as its number, and any other as it is.
pub(super) fn shown(position: Position) -> Item {
    position.pile().map_or_else(|| position.into(), |x| Rational::from(x).into())
}

fn set(members: Vec<OrdinalTurn>) -> Result<Item> {
    Item::list(members.into_iter().map(|member| match member {
        OrdinalTurn::End(end) => Ok(end.into()),
        onward => Ok(Item::of_rules(onward)),
    }))
}

pub(super) fn periodic_kernel(call: &mut Call<'_>) -> Result<Item> {
    set(call.rules::<PeriodicForcingGame>("a periodic forcing game")?.kernel()?)
}

pub(super) fn strategy(call: &Call<'_>) -> Result<Item> {
    let (engine, position) = (call.engine, call.position(0)?);
    let (_, parts) = position.forcing_parts();
    let end = |(part, end): (&Position, &Item)| match end {
        Item::Nothing => Ok(None),
        _ if part.ordinal_pile().is_some() => {
            Ok(part.with_pile(&end.ordinal(engine)?).transpose()?)
        }
        _ => Ok(Some(Position::clone(&*end.position(engine)?))),
    };
    let made = call.has(1).then(|| {
        call.get(1, |ends| match ends.items()? {
            ends if ends.len() == parts.len() => parts.iter().zip(ends.iter()).map(end).collect(),
            _ => Err(Error::new(format!(
                "expected an end, or `nothing`, for each of {} parts",
                parts.len()
            ))),
        })
    });
    let made: Vec<_> = made.transpose()?.unwrap_or_default();
    let plan = call.get(0, |_| Ok(engine.forcing_strategy(&position, &made)?))?;
    Item::list(plan.into_iter().map(|ends| match ends {
        Ends::Piles(members) => set(members),
        Ends::Options(options) => Item::list(options.into_iter().map(|option| Ok(option.into()))),
        Ends::Later => Ok(Item::Nothing),
    }))
}

/// Returns a row for each position of a forcing game, or for the first few of each stage.
pub(crate) fn table(engine: &Engine, game: &Item) -> Result<Option<Item>> {
    let mut piles = Vec::new();
    if let Some(game) = game.rules::<ForcingGame>() {
        piles.extend((0..game.positions()).map(|x| game.at(x)));
    } else if let Some(game) = game.rules::<PeriodicForcingGame>() {
        let (mut limit, end) = (Ordinal::ZERO, game.end());
        while limit < end {
            let places =
                (0..TABULATED).map(|n| limit.add(&n.into())).collect::<Result<Vec<_>, _>>()?;
            piles.extend(places.iter().filter(|&x| *x < end).map(|x| game.at(x)));
            limit = limit.add(&Ordinal::omega())?;
        }
    } else {
        return Ok(None);
    }
    let known = |cell: Result<Item>| match cell {
        Err(error) if error.kind() == crate::ErrorKind::Input => Ok(Item::Text("-".into())),
        cell => cell,
    };
    let row = |pile: onag::Result<Position>| {
        let pile = pile?;
        let grundy = Item::from(pile.clone()).nimber_size(engine);
        let cells = [
            Ok(pile.ordinal_pile().map_or(Item::Nothing, Item::from)),
            engine.position_outcome(&pile).map(Item::Outcome).map_err(Error::from),
            grundy.map(|size| size.map_or(Item::Nothing, Item::from)),
            engine.suspense(&pile).map(Item::from).map_err(Error::from),
            engine.remoteness(&pile).map(Item::from).map_err(Error::from),
        ];
        Item::list(cells.map(known))
    };
    let header = ["position", "outcome", "grundy", "suspense", "remoteness"]
        .map(|it| Ok(Item::Text(it.into())));
    let rows = [Item::list(header)].into_iter().chain(piles.into_iter().map(row));
    Ok(Some(Item::Table(List::new(rows.collect::<Result<_>>()?)?)))
}
