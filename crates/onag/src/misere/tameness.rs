//! Conway's wider classes of games that play like Nim, or nearly.

use std::rc::Rc;

use super::MisereValue;
use super::canonical::expand;
use crate::impartial::mex;
use crate::short::Step;
use crate::{Engine, Result};

/// The classes in which a misère value lies. In each, an option outside the class does no harm if
/// the other player has replies that restore both Grundy values.
#[derive(Clone, Copy, Debug)]
pub struct Tameness {
    /// The normal and the misère Grundy value.
    values: [u64; 2],
    /// Its values are those of a Nim position, and follow from its generally tame options alone.
    pub is_generally_tame: bool,
    /// Likewise with tameable options, of which it needs none if its Grundy value is 0.
    pub is_tameable: bool,
    /// Like generally tame, but its Grundy value is 0 or 1, and its misère one more.
    pub is_generally_restive: bool,
    /// Its options are generally tame, its misère Grundy value is 0 or 1, and its normal one more.
    pub is_restless: bool,
}

/// A game, and its options.
type Described = (Tameness, Rc<[Tameness]>);

fn of_options(options: &[Described]) -> Tameness {
    type Class<'c> = &'c dyn Fn(&Tameness) -> bool;
    let mexes = |class: Class<'_>| {
        let members = options.iter().map(|(option, _)| option).filter(|option| class(option));
        [0, 1].map(|play| mex(Vec::from_iter(members.clone().map(|it| it.values[play]))))
    };
    let is_end = options.is_empty();
    let values @ [g, m] = if is_end { [0, 1] } else { mexes(&|_| true) };
    let reverses = |class: Class<'_>, reply: Class<'_>| {
        options.iter().filter(|(option, _)| !class(option)).all(|(_, replies)| {
            (0..2).all(|play| replies.iter().any(|it| reply(it) && it.values[play] == values[play]))
        })
    };
    let (tame, tameable): (Class<'_>, Class<'_>) =
        (&|it| it.is_generally_tame, &|it| it.is_tameable);
    let restive_reply: Class<'_> = &|it| {
        (it.is_generally_tame || it.is_generally_restive)
            && it.values.iter().all(|&value| value < 2 || value | 1 == m | 1)
    };
    let is_like_nim = g == m || g.max(m) < 2;
    let has_tameable = options.iter().any(|(option, _)| option.is_tameable);
    let is_from_tame = mexes(tame) == values;
    let is_from_tameable = if has_tameable { mexes(tameable) == values } else { g == 0 };
    Tameness {
        values,
        is_generally_tame: is_end || is_like_nim && is_from_tame && reverses(tame, tame),
        is_tameable: is_like_nim && is_from_tameable && reverses(tameable, tameable),
        is_generally_restive: g < 2 && m >= 2 && is_from_tame && reverses(tame, restive_reply),
        is_restless: m < 2 && g >= 2 && options.iter().all(|(option, _)| tame(option)),
    }
}

impl Engine {
    /// Returns the classes in which a misère value lies.
    pub fn tameness(&self, value: MisereValue) -> Result<Tameness> {
        let described = self.worker().fold(
            self.tree(value.form())?,
            |_, g| expand(self.forms(), g).map(Step::Options),
            |_, _, [options, _]: [Vec<Described>; 2]| {
                Ok((of_options(&options), options.iter().map(|(option, _)| *option).collect()))
            },
        )?;
        Ok(described.0)
    }

    /// Returns whether a value is not generally tame, but its double is, with both Grundy values 0.
    pub fn is_half_tame(&self, value: MisereValue) -> Result<bool> {
        if self.tameness(value)?.is_generally_tame {
            return Ok(false);
        }
        let double = self.tameness(self.misere_add(value, value)?)?;
        Ok(double.is_generally_tame && double.values == [0, 0])
    }
}
