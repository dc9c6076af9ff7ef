//! Sums of positions, from any rulesets.

use std::any::Any;
use std::ops::{Add, Neg};
use std::sync::Arc;

use super::{Compounded, Transfinite};
use crate::impartial::Pile;
use crate::rules::AnyPosition;
use crate::{Engine, Error, Fillings, Form, Nim, Picture, Result, Ruleset, Value};

/// A position to play: a sum of components, each from any [`Ruleset`], a plain [`Value`], a
/// literal [`Form`] or a [compound](Engine::compound).
///
/// `==` compares components, not values.
///
/// ```
/// use onag::{Domineering, Engine, Hackenbush, Player, Position};
///
/// let engine = Engine::new();
/// let sum = Position::from(Domineering::new(2, 2)?) + "BRG".parse::<Hackenbush>()?;
/// let wins = engine.winning_moves(&sum, Player::Right)?;
/// assert_eq!((wins[0].component, wins[0].name.as_str()), (0, "a1-b1"));
/// # Ok::<(), onag::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position(pub(crate) Vec<Component>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Component {
    pub(crate) kind: Kind,
    pub(crate) negated: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Rules(AnyPosition),
    /// Played as its canonical form.
    Value(Value),
    Form(Form),
    Compound(Arc<Compounded>),
    Pile(Pile),
    Transfinite(Transfinite),
}

impl Kind {
    /// Returns the heaps of a position of Nim, whose form and lengths need no search.
    pub(crate) fn nim_heaps(&self) -> Option<&[u64]> {
        self.as_ruleset().map(Nim::heaps)
    }

    pub(crate) fn as_ruleset<R: Ruleset>(&self) -> Option<&R> {
        let Kind::Rules(rules) = self else { return None };
        (&**rules as &dyn Any).downcast_ref()
    }

    /// Returns whether this is a value or a form, which `+` would merge with another.
    fn is_plain(&self) -> bool {
        matches!(self, Kind::Value(_) | Kind::Form(_))
    }
}

impl Position {
    pub(crate) fn single(kind: Kind) -> Position {
        Position(vec![Component { kind, negated: false }])
    }

    /// Returns the sum with the components of `option` in place of one of its own.
    pub(crate) fn replaced(&self, index: usize, option: &Position) -> Position {
        Position([&self.0[..index], &option.0, &self.0[index + 1..]].concat())
    }

    /// Returns the components, in the order in which they were added.
    pub fn components(&self) -> impl ExactSizeIterator<Item = Position> {
        self.0.iter().map(|component| Position(vec![component.clone()]))
    }

    /// Returns whether a component is a [`Value`].
    pub fn holds_value(&self) -> bool {
        self.0.iter().any(|component| matches!(component.kind, Kind::Value(_)))
    }

    /// Returns the one component, if it is of this ruleset, and whether it is negated.
    pub fn as_ruleset<R: Ruleset>(&self) -> Option<(&R, bool)> {
        let [Component { kind, negated }] = &self.0[..] else { return None };
        Some((kind.as_ruleset()?, *negated))
    }

    /// Returns the picture of a position with one component, if its ruleset has one. A negated
    /// component has the same picture, in which the players have exchanged roles.
    pub fn picture(&self) -> Option<Picture> {
        match &self.0[..] {
            [Component { kind: Kind::Rules(rules), .. }] => rules.any_picture(),
            _ => None,
        }
    }

    /// Returns the [`Ruleset::fillings`] of a position with one component, which is not negated.
    pub fn fillings(&self) -> Result<Fillings> {
        match &self.0[..] {
            [Component { kind: Kind::Rules(rules), negated: false }] => rules.any_fillings(),
            _ => Err(Error::Undefined("expected one board, with no sum or sign".into())),
        }
    }
}

impl<R: Ruleset> From<R> for Position {
    fn from(position: R) -> Position {
        Position::single(Kind::Rules(Arc::new(position)))
    }
}

impl From<Value> for Position {
    fn from(value: Value) -> Position {
        Position::single(Kind::Value(value))
    }
}

impl From<Form> for Position {
    fn from(form: Form) -> Position {
        Position::single(Kind::Form(form))
    }
}

impl From<&Position> for Position {
    fn from(position: &Position) -> Position {
        position.clone()
    }
}

impl<P: Into<Position>> Add<P> for Position {
    type Output = Position;

    fn add(mut self, other: P) -> Position {
        self.0.extend(other.into().0);
        self
    }
}

impl Neg for Position {
    type Output = Position;

    fn neg(mut self) -> Position {
        self.0.iter_mut().for_each(|component| component.negated ^= true);
        self
    }
}

impl Engine {
    /// Returns independent parts that sum to a position. Those of a board keep their places on it.
    pub fn parts_in_place(&self, position: &Position) -> Result<Vec<Position>> {
        let mut all = Vec::new();
        for component in &position.0 {
            let Kind::Rules(rules) = &component.kind else {
                all.push(Position(vec![component.clone()]));
                continue;
            };
            let (parts, rest) = rules.any_parts_in_place();
            let mut parts =
                Vec::from_iter(parts.into_iter().map(Kind::Rules).map(Position::single));
            if rest != 0 && rules.any_is_impartial() {
                parts.push(self.nimber(i64::from(rest))?.into());
            } else if rest != 0 {
                parts.push(self.number(i64::from(rest))?.into());
            }
            all.extend(parts.into_iter().map(|part| if component.negated { -part } else { part }));
        }
        Ok(all)
    }

    /// Returns the expression that makes a position, or [`Error::TextLimit`] if a value, form or
    /// compound in it has over `limit` characters.
    pub fn position_text(&self, position: &Position, limit: usize) -> Result<String> {
        // Two values side by side would read back as one, unless a position is added to one first.
        let nested = position.0.iter().take_while(|each| each.kind.is_plain()).count();
        let (nested, mut sum) = (nested.saturating_sub(1), String::new());
        for (index, &Component { ref kind, negated }) in position.0.iter().enumerate() {
            sum += match (index, negated && !kind.is_plain()) {
                (0, false) => "",
                (0, true) => "-",
                _ if index <= nested => " + (",
                (_, false) => " + ",
                (_, true) => " - ",
            };
            let text = self.plain_text(kind, negated, limit)?;
            sum += &match kind {
                Kind::Form(_) => format!("form({text})"),
                // `2+*3` is one component, not two.
                Kind::Value(_)
                    if text.contains('+') && !text.starts_with('{') && position.0.len() > 1 =>
                {
                    format!("({text})")
                }
                _ => text,
            };
        }
        sum += &")".repeat(nested);
        Ok(if sum.is_empty() { "0".into() } else { sum })
    }

    /// Returns a component's own text. Only a value or a form shows that it is `negated`.
    pub(crate) fn plain_text(&self, kind: &Kind, negated: bool, limit: usize) -> Result<String> {
        match *kind {
            Kind::Rules(ref rules) => Ok(rules.any_text()),
            Kind::Pile(ref pile) => Ok(pile.text()),
            Kind::Transfinite(ref game) => Ok(game.text()),
            Kind::Value(value) => {
                self.text_within(if negated { self.neg(value)? } else { value }, limit)
            }
            Kind::Form(form) => {
                self.form_text(if negated { self.form_neg(form)? } else { form }, limit)
            }
            Kind::Compound(ref compound) => {
                let [open, close] = compound.kind.brackets();
                let mut text = String::from(open);
                for (index, part) in compound.parts.iter().enumerate() {
                    text += if index == 0 { "" } else { ", " };
                    text += &self.position_text(part, limit)?;
                    if text.len() > limit {
                        return Err(Error::TextLimit(limit));
                    }
                }
                Ok(text + close)
            }
        }
    }

    /// Returns a position of the engine `from`, with its values and forms imported into this one.
    pub fn import_position(&self, from: &Engine, position: &Position) -> Result<Position> {
        let mut position = position.clone();
        for component in &mut position.0 {
            match &mut component.kind {
                Kind::Value(value) => *value = self.import(from, *value)?,
                Kind::Form(form) => *form = self.import_form(from, *form)?,
                Kind::Compound(compound) => {
                    let parts = compound.parts.iter().map(|part| self.import_position(from, part));
                    let copy = Compounded::position(compound.kind, parts.collect::<Result<_>>()?)?;
                    component.kind = copy.0[0].kind.clone();
                }
                Kind::Rules(_) | Kind::Pile(_) | Kind::Transfinite(_) => {}
            }
        }
        Ok(position)
    }
}
