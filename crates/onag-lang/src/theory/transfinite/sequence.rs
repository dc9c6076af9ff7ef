//! Endless sequences of options, such as `1/2^n for n in 0..`.

use onag::Engine;
use onag::transfinite::Sequence;

use super::Nimbers;
use crate::eval::both;
use crate::item::Item;
use crate::render::Renderer;
use crate::syntax::{Binary, Unary};
use crate::theory::Theory;
use crate::{Error, Result};

/// The general term of an endless sequence, while it is being worked out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Term(pub(crate) Sequence);

/// The nimber whose size is a general term. Nothing more can be done with it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct NimberTerm(Sequence);

/// Anything else could treat some terms unlike the rest, and then no limit would be proved.
pub(crate) fn only_arithmetic() -> Error {
    Error::new(
        "the variable of an endless sequence can only be used with `+`, `-`, `*`, `/`, `^`, `floor` and \
         `ceil`, or as the size of a nimber",
    )
}

impl Item {
    pub(crate) fn is_term(&self) -> bool {
        self.theory::<Term>().is_some() || self.theory::<NimberTerm>().is_some()
    }

    /// Returns all the options that a general term stands for, and anything else as it is.
    pub(crate) fn all_terms(self) -> Item {
        match (self.theory(), self.theory()) {
            (Some(Term(terms)), _) => Item::of_theory(terms.clone()),
            (_, Some(NimberTerm(sizes))) => Item::of_theory(Nimbers(sizes.clone())),
            _ => self,
        }
    }

    /// Returns whether this stands for endlessly many options.
    pub(crate) fn is_endless(&self) -> bool {
        self.theory::<Sequence>().is_some() || self.is_endless_nimbers()
    }

    /// Returns the floor of a general term, or its ceiling.
    pub(crate) fn rounded_term(&self, is_up: bool) -> Result<Item> {
        let Term(terms) = self.theory().ok_or_else(only_arithmetic)?;
        Ok(Item::of_theory(Term(if is_up { -&(-terms).floor()? } else { terms.floor()? })))
    }
}

impl Theory for Term {
    fn kind(&self) -> &'static str {
        self.0.kind()
    }

    fn text(&self, renderer: Renderer<'_>) -> Result<String> {
        self.0.text(renderer)
    }

    fn imported(&self, _: &Engine, _: &Engine) -> Result<Item> {
        Ok(Item::of_theory(self.clone()))
    }

    fn unary(&self, _: &Engine, operator: Unary) -> Result<Option<Item>> {
        Ok(match operator {
            Unary::Negate => Some(Item::of_theory(Term(-&self.0))),
            Unary::Nimber => Some(Item::of_theory(NimberTerm(self.0.clone()))),
            _ => None,
        })
    }

    fn binary(engine: &Engine, operator: Binary, operands: [&Item; 2]) -> Result<Option<Item>> {
        let operation = match operator {
            Binary::Add => Sequence::add,
            Binary::Subtract => return Ok(None),
            Binary::Multiply => Sequence::mul,
            Binary::Divide => Sequence::div,
            Binary::Power => Sequence::pow,
            _ => return Err(only_arithmetic()),
        };
        let (x, y) = both(operands, |item| match item.theory() {
            Some(Term(sequence)) => Ok(sequence.clone()),
            None => Ok(item.surreal(engine)?.into()),
        })?;
        Ok(Some(Item::of_theory(Term(operation(&x, &y)?))))
    }
}

impl Theory for NimberTerm {
    fn kind(&self) -> &'static str {
        self.0.kind()
    }

    fn text(&self, renderer: Renderer<'_>) -> Result<String> {
        self.0.text(renderer)
    }

    fn imported(&self, _: &Engine, _: &Engine) -> Result<Item> {
        Ok(Item::of_theory(self.clone()))
    }
}

/// All the terms, as options.
impl Theory for Sequence {
    fn kind(&self) -> &'static str {
        "sequence"
    }

    fn text(&self, _: Renderer<'_>) -> Result<String> {
        Err(only_arithmetic())
    }

    fn imported(&self, _: &Engine, _: &Engine) -> Result<Item> {
        Ok(Item::of_theory(self.clone()))
    }

    fn braces(engine: &Engine, left: &[Item], right: Option<&[Item]>) -> Result<Option<Item>> {
        super::surreal::between(engine, left, right).map(Some)
    }
}
