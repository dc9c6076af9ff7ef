//! Dots among options, as in `{0,1,2,3,…|omega}`.

use onag::Engine;
use onag::transfinite::{Sequence, Surreal};

use super::nimbers::Nimbers;
use crate::eval::options;
use crate::item::Item;
use crate::{Error, Result};

/// Returns the endless options that dots stand for, with the terms beside them. Those are in the order
/// in which they are continued.
pub(crate) fn continued(engine: &Engine, terms: &[Item], next: Option<&Item>) -> Result<Item> {
    let is_nimber =
        |item: &Item| matches!(item.nimber_size(engine), Ok(Some(size)) if size != 0.into());
    let are_nimbers = terms.iter().flat_map(Item::spread).any(is_nimber);
    let size = |item: &Item| match are_nimbers {
        true => Ok(item
            .nimber_size(engine)?
            .ok_or_else(|| item.expected("a nimber"))?
            .as_surreal()
            .clone()),
        false => item.surreal(engine),
    };
    let sizes = terms.iter().flat_map(Item::spread).map(size).collect::<Result<Vec<Surreal>>>()?;
    let sequence = Sequence::continuing(&sizes)?.ok_or_else(|| {
        let message = match sizes.len() {
            0..4 => "these are too few terms for the dots to continue",
            _ => {
                "dots continue terms whose differences are constant or geometric, and these are not"
            }
        };
        let advice = "give four such terms before the dots, or after dots that start a side; or the \
                      formula, as in `{0|1/n for n in 1..}`";
        Error::new(message).advise(advice)
    })?;
    for next in
        options(next.map_or(&[], std::slice::from_ref), 0, size).unwrap_or_default().iter().take(1)
    {
        if !sequence.is_below(next)? && !(-&sequence).is_below(&-next)?
            || (*next > sizes[0]) != (sizes[1] > sizes[0])
        {
            let error = Error::new(
                "dots never end, so the option after them must lie beyond all their terms",
            );
            return Err(error.advise(
                "write a finite run as `1..10`, and each of two endless ones as `2*n for n in 0..`",
            ));
        }
    }
    Ok(if are_nimbers { Item::of_theory(Nimbers(sequence)) } else { Item::of_theory(sequence) })
}
