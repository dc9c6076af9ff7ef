//! The three ways to read braces and the operators that build games.

use onag::{Engine, Form, Player, Position, Rational, Value};

use super::arithmetic::{self, options};
use super::compare::relate;
use super::{items, literal};
use crate::item::Item;
use crate::origin::Origin;
use crate::syntax::{Binary, Kind, Unary};
use crate::theory::{loopy, transfinite};
use crate::{Error, ErrorKind, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    /// Everything is simplified, and a result notes if that changed its form.
    Value,
    /// A game to play: braces keep their options, and a sum its components. Integers with a
    /// variable among them are added up.
    Position,
    /// Nothing is simplified, as inside `form(..)`.
    Form,
}

/// Returns whether a node builds a game from its operands, which are then read as it is. Any other
/// is evaluated as usual, and its result stands for its canonical form.
pub(super) fn builds_game(kind: &Kind) -> bool {
    use Binary::*;
    matches!(
        kind,
        Kind::Braces(_)
            | Kind::Switch
            | Kind::Set
            | Kind::Unary(Unary::Negate | Unary::Switch)
            | Kind::Binary(Add | Subtract | AddSwitch | Multiply | Ordinal)
    )
}

impl Reading {
    /// Returns how to read an operand whose form matters, however the result is read.
    pub(crate) fn of_factor(self) -> Reading {
        if self == Reading::Form { self } else { Reading::Position }
    }

    /// Finishes braces or an operator. If it is `constant`, there is no variable in it.
    pub(crate) fn apply(
        self,
        engine: &Engine,
        kind: &Kind,
        items: &[Item],
        constant: bool,
    ) -> Result<Item> {
        match *kind {
            Kind::Binary(operator) => self.binary(engine, operator, &items[0], &items[1], constant),
            Kind::Unary(sign) if sign != Unary::Switch => {
                arithmetic::unary(engine, sign, &items[0])
            }
            Kind::Braces(left) => self.braces(engine, &items[..left], Some(&items[left..])),
            Kind::Set => {
                options(items, 0, |item| check_impartial(engine, item))?;
                self.braces(engine, items, None)
            }
            _ => self.braces(engine, items, None),
        }
    }

    fn binary(
        self,
        engine: &Engine,
        operator: Binary,
        a: &Item,
        b: &Item,
        constant: bool,
    ) -> Result<Item> {
        match operator {
            // Such a sum of counts has no form to keep.
            _ if self == Reading::Value
                && !constant
                && let Some(result) = arithmetic::of_words(operator, a, b) =>
            {
                Ok(result)
            }
            Binary::Add => self.add(engine, a, b, constant),
            Binary::Subtract if let Some(own) = arithmetic::in_theory(engine, operator, a, b)? => {
                Ok(own)
            }
            Binary::Subtract | Binary::AddSwitch => {
                let sign = if operator == Binary::Subtract { Unary::Negate } else { Unary::Switch };
                let signed =
                    self.apply(engine, &Kind::Unary(sign), std::slice::from_ref(b), constant);
                self.add(engine, a, &signed.map_err(|error| error.in_operand(1))?, constant)
            }
            Binary::Attach => Ok(arithmetic::add(engine, a, b)?.with_origin(Origin::Game)),
            Binary::Multiply => self.multiply(engine, a, b, constant),
            Binary::Divide | Binary::Remainder => arithmetic::quotient(engine, operator, a, b),
            Binary::Power => arithmetic::power(engine, a, b),
            Binary::Ordinal => self.ordinal_sum(engine, a, b),
            Binary::Norton => arithmetic::norton(engine, a, b),
            Binary::Sides => loopy::combine(engine, Engine::loopy_from_sides, [a, b]),
            Binary::Range => arithmetic::range(engine, a, b),
            Binary::Compare(relation) => relate(engine, relation, a, b).map(Item::Bool),
            Binary::In(wanted) => Ok((items::is_in(engine, a, b)? == wanted).into()),
        }
    }

    /// With no `right`, the braces are a switch.
    fn braces(self, engine: &Engine, left: &[Item], right: Option<&[Item]>) -> Result<Item> {
        let literally = || literal::braces(engine, left, right).map(Item::written);
        if let Some(heap) = transfinite::infinite_heap(engine, left, right)? {
            return Ok(heap);
        } else if self == Reading::Form {
            return literally();
        }
        let value = arithmetic::braces(engine, left, right)?;
        let sides = Player::BOTH.into_iter().zip([Some(left), right].into_iter().flatten());
        if sides.clone().all(|(player, side)| are_options(engine, &value, player, side)) {
            return Ok(value);
        }
        // A board's whole tree may be far larger than its value.
        let has_board = |side| options(side, 0, |item| Ok(item.is_position()));
        match self {
            Reading::Position
                if !has_board(left)?.contains(&true)
                    && !has_board(right.unwrap_or_default())?.contains(&true) =>
            {
                or_simplified(literally(), value)
            }
            _ => Ok(value.with_origin(Origin::Simplified)),
        }
    }

    pub(crate) fn add(self, engine: &Engine, a: &Item, b: &Item, constant: bool) -> Result<Item> {
        let counts = a.is_count() && b.is_count();
        if counts && (!constant && self == Reading::Value || sum_is_canonical(a, b)) {
            return arithmetic::add(engine, a, b);
        } else if counts && !constant {
            return match self {
                Reading::Form => Err(literal::integers_or_forms()),
                _ => Ok(arithmetic::add(engine, a, b)?.with_origin(Origin::Simplified)),
            };
        } else if sum_is_canonical(a, b) {
            return Ok(arithmetic::add(engine, a, b)?.with_origin(Origin::Game));
        }
        let is_played = |item: &Item| matches!(item, Item::Form(_) | Item::Position(..));
        let is_infinite = |item: &Item| match item {
            Item::Position(position, _) => position.is_transfinite(),
            _ => matches!(item.component(engine), Ok(Some(heap)) if heap.is_transfinite()),
        };
        match self {
            Reading::Form
                if ![a, b].iter().any(|item| item.is_position() || is_infinite(item))
                    && a.is_game() =>
            {
                literal::add(engine, a, b)
            }
            Reading::Position | Reading::Form
                if !is_played(a) && !is_played(b) && are_playable(engine, [a, b])? =>
            {
                let origin = Origin::of_position([a, b]);
                arithmetic::add(engine, &Item::Position(a.position(engine)?, origin), b)
            }
            // A sum of values may have more terms than a position can.
            Reading::Position
                if [a, b].iter().all(|item| matches!(item.origin(), Origin::Written)) =>
            {
                arithmetic::add(engine, a, b).or_else(|_| {
                    let sum = arithmetic::add(engine, &a.evaluated(engine)?, &b.evaluated(engine)?);
                    Ok(sum?.with_origin(Origin::Simplified))
                })
            }
            _ => Ok(match arithmetic::add(engine, a, b)? {
                sum if is_played(&sum) || is_number(a) && is_number(b) && !are_short([a, b]) => sum,
                sum => sum.with_origin(Origin::Simplified),
            }),
        }
    }

    fn multiply(self, engine: &Engine, a: &Item, b: &Item, constant: bool) -> Result<Item> {
        let counts = a.is_count() && b.is_count();
        if self == Reading::Form && (constant || !counts) && !a.is_position() && !b.is_position() {
            return literal::multiply(engine, a, b);
        }
        // In `(3 - 1) * P` the sum only counts the boards.
        if let (count @ Item::Position(_, Origin::Written), board)
        | (board, count @ Item::Position(_, Origin::Written)) = (a, b)
            && board.is_position()
        {
            return arithmetic::multiply(engine, &count.evaluated(engine)?, board);
        }
        let product = || arithmetic::multiply(engine, a, b);
        let is_unit = |item: &Item| matches!(item, Item::Number(n, _) if n.bits() <= 1);
        if counts || [a, b].iter().any(|item| item.is_form()) || !are_short([a, b]) {
            return product();
        }
        Ok(match (product()?, a, b) {
            (copies @ Item::Position(..), ..) => copies,
            (value, ..) if a.is_simplified() || b.is_simplified() => {
                value.with_origin(Origin::Simplified)
            }
            (value, ..) if is_unit(a) || is_unit(b) => value,
            (value, n @ Item::Number(..), g @ Item::Game(..))
            | (value, g @ Item::Game(..), n @ Item::Number(..))
                if self == Reading::Position =>
            {
                let unit = Item::written(g.value(engine)?);
                or_simplified(arithmetic::multiply(engine, n, &unit), value)?
            }
            (value, ..) => value.with_origin(Origin::Simplified),
        })
    }

    /// The value of `G:H` depends on the form of `G`, but only on the value of `H`.
    pub(crate) fn ordinal_sum(self, engine: &Engine, base: &Item, top: &Item) -> Result<Item> {
        let literally =
            |top: &Item| literal::combine(engine, Engine::form_ordinal_sum, [base, top]);
        if self != Reading::Form && (base.is_loopy() || top.is_loopy()) {
            let base = base.base(engine).map_err(|error| error.in_operand(0))?;
            let top = top.loopy(engine).map_err(|error| error.in_operand(1))?;
            return Item::of_loopy(engine, engine.loopy_ordinal_sum(&base, top)?);
        } else if base.is_form() || top.is_form() {
            return literally(top).map(Item::Form);
        } else if self == Reading::Form {
            return literally(top).map(Item::written);
        }
        let h = top.value(engine).map_err(|error| error.in_operand(1))?;
        let value = match base {
            Item::Number(_, Origin::OrdinalSum) | Item::Game(_, Origin::OrdinalSum) => {
                engine.ordinal_sum(base.value(engine)?, h)?
            }
            _ => match base.as_written(engine).map_err(|error| error.in_operand(0))? {
                position if let Item::Position(..) = base => {
                    let base = one_move_deep(engine, &position)?;
                    engine.value(&engine.form_ordinal_sum(base, engine.form(&h)?)?)?
                }
                _ => engine
                    .ordinal_sum(base.value(engine).map_err(|error| error.in_operand(0))?, h)?,
            },
        };
        let value = Item::of_value(engine, value)?;
        match self {
            Reading::Position if !top.is_position() => {
                or_simplified(literally(top).map(Item::written), value)
            }
            _ if [base, top].into_iter().all(is_irreversible) => {
                Ok(value.with_origin(Origin::OrdinalSum))
            }
            _ => Ok(value.with_origin(Origin::Simplified)),
        }
    }
}

/// Refuses an option in braces with no bar, unless both players have the same moves in it.
fn check_impartial(engine: &Engine, option: &Item) -> Result<()> {
    let is_impartial = match option {
        _ if option.is_term() => return Err(transfinite::only_arithmetic()),
        Item::Form(_) | Item::Position(..) => engine.is_impartial(&*option.position(engine)?)?,
        _ => {
            option.is_endless_nimbers()
                || !option.is_loopy() && option.nimber_size(engine)?.is_some()
        }
    };
    let error = || {
        Error::new("braces with no `|` hold the options of an impartial game, and this is not one")
            .advise("write a game as `{1|0}`, a heap as `*1`, and a list as `[1, 0]`")
    };
    is_impartial.then_some(()).ok_or_else(error)
}

/// Returns a game as it was written or, if it has no such form within the limits, its value. That
/// is enough for some questions, and the others refuse it.
fn or_simplified(written: Result<Item>, value: Item) -> Result<Item> {
    written.or_else(|error| match error.kind() {
        ErrorKind::Input | ErrorKind::Size => Ok(value.with_origin(Origin::Simplified)),
        _ => Err(error),
    })
}

/// Returns a form whose options have the values of a position's, which is all that the base of an
/// ordinal sum gives to its value. A heap's moves may be too many to list, and its tree is one word.
fn one_move_deep(engine: &Engine, position: &Position) -> onag::Result<Form> {
    let side = |player| -> onag::Result<Vec<Form>> {
        let moves = engine.moves(position, player)?.into_iter();
        moves.map(|each| engine.form(&engine.value(&each.result)?)).collect()
    };
    match side(Player::Left).and_then(|left| Ok((left, side(Player::Right)?))) {
        Err(onag::Error::SizeLimit(_)) => engine.form(position),
        sides => sides.and_then(|(left, right)| engine.form_from_options(&left, &right)),
    }
}

/// Returns whether a game was written with no reversible option of its own.
fn is_irreversible(item: &Item) -> bool {
    matches!(item, Item::Number(..) | Item::Game(..))
        && !matches!(item.origin(), Origin::Simplified)
}

fn is_number(item: &Item) -> bool {
    matches!(item, Item::Number(..)) || item.is_surreal()
}

fn are_short(items: [&Item; 2]) -> bool {
    items.iter().all(|item| item.is_playable())
}

/// Returns whether two values can be components of a position.
fn are_playable(engine: &Engine, items: [&Item; 2]) -> Result<bool> {
    items.into_iter().try_fold(true, |all, item| {
        Ok(all && (item.is_playable() || item.component(engine)?.is_some()))
    })
}

/// Returns the value of a game that is its own canonical form.
fn canonical(engine: &Engine, item: &Item) -> Option<Value> {
    let is_value = matches!(item, Item::Number(..) | Item::Game(..)) && !item.is_simplified();
    is_value.then(|| item.value(engine).ok()).flatten()
}

/// Returns whether the literal sum is a canonical form: one term is 0, or both are integers of one
/// sign.
fn sum_is_canonical(a: &Item, b: &Item) -> bool {
    let zero = Rational::ZERO;
    match (a, b) {
        _ if a.is_simplified() || b.is_simplified() => false,
        (Item::Number(x, _), Item::Number(y, _)) => {
            *x == zero
                || *y == zero
                || x.is_integer() && y.is_integer() && (*x < zero) == (*y < zero)
        }
        (Item::Number(x, _), Item::Game(..)) | (Item::Game(..), Item::Number(x, _)) => *x == zero,
        _ => false,
    }
}

/// Returns whether `side` is, as a set, `player`'s options in the canonical form of `game`.
fn are_options(engine: &Engine, game: &Item, player: Player, side: &[Item]) -> bool {
    let check = || {
        let written = options(side, 0, |item| Ok(canonical(engine, item))).ok()?;
        let written = written.into_iter().collect::<Option<Vec<_>>>()?;
        let own = engine.options(canonical(engine, game)?, player).ok()?;
        let set = |values: Vec<Value>| rustc_hash::FxHashSet::from_iter(values);
        Some(written == own || written.len() >= own.len() && set(written) == set(own))
    };
    check().unwrap_or(false)
}
