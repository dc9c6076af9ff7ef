//! Progressions, whose differences are constant or geometric: what dots continue.

use std::collections::BTreeSet;

use dashu_int::UBig;
use dashu_int::ops::Gcd;

use super::cut::Cut;
use super::surreal::afford;
use super::{Ordinal, Sequence, Sign, Surreal};
use crate::{Error, Result};

/// The most terms of endless sequences that are looked at, to find the least that they lack.
const MAX_TERMS: usize = 1 << 20;

/// A first term, the step to the next, and the ratio of each step to the one before.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Progression {
    pub(super) first: Surreal,
    pub(super) step: Surreal,
    pub(super) ratio: Surreal,
}

impl Progression {
    /// Any three terms have geometric differences, and `1, 1/2, 1/3` must not be read so. Fewer
    /// than four are continued only by a simpler rule.
    fn of(terms: &[Surreal]) -> Result<Option<Progression>> {
        let steps = terms.array_windows().map(|[a, b]| b.sub(a)).collect::<Result<Vec<_>>>()?;
        let Some(step) = steps.first().filter(|step| !step.is_zero()) else { return Ok(None) };
        let ratio = match terms {
            [a, b] => match (*step == Surreal::ONE || -step == Surreal::ONE, b.add(b)? == *a) {
                (true, false) => Surreal::ONE,
                (false, true) => b.div(a)?,
                _ => return Ok(None),
            },
            _ => steps[1].div(step)?,
        };
        let mut fits = match terms {
            [a, b, _] => ratio == Surreal::ONE || a.mul(&ratio)? == *b,
            _ => true,
        };
        for [a, b] in steps.array_windows() {
            fits &= a.mul(&ratio)? == *b;
        }
        let first = terms[0].clone();
        Ok((fits && !ratio.is_zero()).then(|| Progression { first, step: step.clone(), ratio }))
    }

    fn sequence(self) -> Result<Sequence> {
        let (Progression { first, step, ratio }, n) = (self, Sequence::counting(0.into())?);
        if ratio == Surreal::ONE {
            return n.mul(&step.into())?.add(&first.into());
        }
        let scale = step.div(&ratio.sub(&Surreal::ONE)?)?;
        let limit = first.sub(&scale)?;
        Sequence::from(ratio).pow(&n)?.mul(&scale.into())?.add(&limit.into())
    }

    /// Returns it without its first term, unless it is constant.
    fn rest(self) -> Result<Option<Progression>> {
        let (first, step) = (self.first.add(&self.step)?, self.step.mul(&self.ratio)?);
        Ok((!step.is_zero()).then_some(Progression { first, step, ..self }))
    }

    /// Returns the step, if it is finite and always the same.
    fn period(&self) -> Option<UBig> {
        let step = self.step.to_ordinal()?.as_finite()?;
        (self.ratio == Surreal::ONE && !step.is_zero()).then_some(step)
    }
}

impl Sequence {
    /// Returns the endless sequence that dots after these terms stand for, if there is one.
    ///
    /// Four or more terms must have constant or geometric differences. Three must have a constant
    /// difference or ratio, and two must count by 1 or halve, but not both.
    ///
    /// ```
    /// use onag::transfinite::{Sequence, Surreal};
    ///
    /// let terms = Sequence::continuing(&[0, 1, 2].map(Surreal::from))?.unwrap();
    /// assert_eq!(Surreal::from_options(&[terms], &[])?, Surreal::omega());
    /// assert_eq!(Sequence::continuing(&[2, 3, 5, 7].map(Surreal::from))?, None);
    /// # Ok::<(), onag::Error>(())
    /// ```
    pub fn continuing(terms: &[Surreal]) -> Result<Option<Sequence>> {
        Progression::of(terms)?.map(Progression::sequence).transpose()
    }

    /// Returns whether every term is below `x`.
    pub fn is_below(&self, x: &Surreal) -> Result<bool> {
        let (above, mut all) = (Cut::beside(x, Sign::Plus), true);
        for cut in self.upper_cuts()? {
            all &= cut.is_below(&above)?;
        }
        Ok(all)
    }
}

impl Ordinal {
    /// Returns the least ordinal that is no term of any of these sequences, and whether all terms
    /// are below it. A single ordinal is a constant sequence. Any other must start at an ordinal and
    /// rise by ordinals that are constant or geometric.
    pub fn mex(sequences: &[Sequence]) -> Result<(Ordinal, bool)> {
        let rising = |sequence: &Sequence| {
            let is_ordinal = |x: &Surreal| x.to_ordinal().is_some();
            let refusal = "an endless set of ordinals must start at an ordinal, and rise by ordinals \
                           that are constant or geometric";
            let terms = sequence.progression()?;
            terms
                .filter(|it| [&it.first, &it.step, &it.ratio].into_iter().all(is_ordinal))
                .ok_or_else(|| Error::Undefined(refusal.into()))
        };
        let mut waiting = sequences.iter().map(rising).collect::<Result<BTreeSet<_>>>()?;
        // So many ordinals in a row, all on progressions with finite steps, repeat up to the next limit.
        let periods = waiting.iter().filter_map(Progression::period);
        let cycle = periods.fold(UBig::ONE, |cycle, step| &cycle / (&cycle).gcd(&step) * step);
        let (mut mex, mut in_a_row, mut looked_at) = (Ordinal::ZERO, UBig::ZERO, 0);
        loop {
            let (mut is_term, mut repeats) = (false, false);
            while waiting.first().is_some_and(|it| it.first <= *mex.as_surreal()) {
                let terms = waiting.pop_first().expect("it was just seen");
                looked_at += usize::from(!terms.step.is_zero());
                afford(16)?;
                if terms.first == *mex.as_surreal() {
                    (is_term, repeats) = (true, repeats || terms.period().is_some());
                } else if terms.step.is_real() && terms.ratio.is_real() {
                    // It never reaches the limit that has just been passed.
                    continue;
                }
                waiting.extend(terms.rest()?);
            }
            if !is_term {
                return Ok((mex, waiting.is_empty()));
            } else if looked_at > MAX_TERMS {
                let message = format!("a mex may look at {MAX_TERMS} terms of endless sequences");
                return Err(Error::SizeLimit(message));
            }
            in_a_row = if repeats { in_a_row + 1u8 } else { UBig::ZERO };
            mex = match in_a_row == cycle {
                true => mex.add(&Ordinal::omega())?,
                false => mex.add(&Ordinal::ONE)?,
            };
            in_a_row %= &cycle;
        }
    }
}
