//! Impartial games with endless or infinite options, such as `+-{*n for n in 0..}`.

use onag::Engine;
use onag::transfinite::{LongValue, Ordinal, Sequence};

use super::only_arithmetic;
use crate::item::Item;
use crate::render::Renderer;
use crate::theory::Theory;
use crate::{Error, Result};

/// The nimbers whose sizes are the terms of a sequence, as options.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Nimbers(pub(super) Sequence);

impl Theory for Nimbers {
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
        let refusal = "beside endless nimbers, all options must be nimbers, and the least that is \
                       missing must be the same for both players";
        Ok(Some(mex(engine, left, right)?.ok_or_else(|| Error::new(refusal))?.0))
    }
}

impl Item {
    pub(crate) fn is_endless_nimbers(&self) -> bool {
        self.theory::<Nimbers>().is_some()
    }

    /// Returns `a` if this is a game whose value is `*a`.
    pub(crate) fn nimber_size(&self, engine: &Engine) -> Result<Option<Ordinal>> {
        match self.is_game() && !self.is_surreal_game() {
            true => Ok(engine.long_as_nimber(&self.long(engine)?)?),
            false => Ok(None),
        }
    }

    pub(crate) fn of_nimber(engine: &Engine, size: &Ordinal) -> Result<Item> {
        Item::of_long(engine, engine.long_nimber(size)?)
    }
}

/// Returns the value of braces whose options are nimbers, if the least that is missing is the same for
/// both players. Also returns whether no option is above it.
pub(super) fn mex(
    engine: &Engine,
    left: &[Item],
    right: Option<&[Item]>,
) -> Result<Option<(Item, bool)>> {
    let mut found = Vec::new();
    for side in [Some(left), right].into_iter().flatten() {
        let sizes = side.iter().flat_map(Item::spread).map(|item| match item.theory() {
            Some(Nimbers(sizes)) => Ok(Some(sizes.clone())),
            None => Ok(item.nimber_size(engine)?.map(|size| size.as_surreal().clone().into())),
        });
        let Some(sizes) = sizes.collect::<Result<Option<Vec<_>>>>()? else { return Ok(None) };
        found.push(Ordinal::mex(&sizes)?);
    }
    let (size, are_below) = (&found[0].0, found.iter().all(|(_, are_below)| *are_below));
    let is_impartial = found.iter().all(|(own, _)| own == size);
    is_impartial.then(|| Ok((Item::of_nimber(engine, size)?, are_below))).transpose()
}

/// Returns the infinite nimber that braces are as a set, and not only as a value, if they are one.
pub(crate) fn infinite_heap(
    engine: &Engine,
    left: &[Item],
    right: Option<&[Item]>,
) -> Result<Option<Item>> {
    let mut all = left.iter().chain(right.unwrap_or_default()).flat_map(Item::spread);
    let is_heap = |item: &Item| {
        let is_value = matches!(item, Item::Number(..) | Item::Game(..))
            || item.theory::<LongValue>().is_some();
        item.is_endless_nimbers() || is_value && !item.is_simplified()
    };
    if !all.clone().any(Item::is_endless_nimbers) || !all.all(is_heap) {
        return Ok(None);
    }
    Ok(mex(engine, left, right)?.and_then(|(nimber, is_whole)| is_whole.then_some(nimber)))
}

/// Returns `a / b` in the nim field, if `b` is a nimber other than 0, and `a` is one too or is 1.
pub(crate) fn nim_quotient(engine: &Engine, a: &Item, b: &Item) -> Result<Option<Item>> {
    let Some(divisor) = b.nimber_size(engine)?.filter(|size| *size != Ordinal::ZERO) else {
        return Ok(None);
    };
    let dividend = if *a == Item::from(1) { Some(1.into()) } else { a.nimber_size(engine)? };
    let quotient = |dividend| engine.ordinal_nim_mul(&dividend, &engine.ordinal_nim_inv(&divisor)?);
    dividend.map(|dividend| Item::of_nimber(engine, &quotient(dividend)?)).transpose()
}

/// Returns `a ^ n` in the nim field, if `a` is a nimber other than 0.
pub(crate) fn nim_power(engine: &Engine, a: &Item, n: &Item) -> Result<Option<Item>> {
    let Some(base) = a.nimber_size(engine)?.filter(|size| *size != Ordinal::ZERO) else {
        return Ok(None);
    };
    let exponent = n.integer(engine).map_err(|error| error.in_operand(1))?;
    Item::of_nimber(engine, &engine.ordinal_nim_pow(&base, exponent)?).map(Some)
}
