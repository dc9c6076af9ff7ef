//! Numbers as Conway builds them, from sets of options.

use std::collections::{BTreeSet, VecDeque};

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::cut::Cut;
use super::normal_form::Term;
use super::real::Real;
use super::surreal::afford;
use super::{Run, Sequence, Sign, Surreal};
use crate::{Error, Player, Result};

/// The first of one player's options, in order from the worst.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The options that are listed.
    pub first: Vec<Surreal>,
    /// Whether there are more.
    pub goes_on: bool,
}

impl Surreal {
    /// Returns the simplest number above every term of `left` and below every term of `right`. A
    /// single number is a constant [`Sequence`].
    ///
    /// It fails if no number lies between. Bounds may be quotients, unless they share endlessly
    /// many terms of their normal forms.
    ///
    /// ```
    /// use onag::transfinite::{Sequence, Surreal};
    ///
    /// let (n, omega) = (Sequence::counting(0.into())?, Surreal::omega());
    /// assert_eq!(Surreal::from_options(&[n], &[omega.into()])?.to_string(), "omega-1");
    /// # Ok::<(), onag::Error>(())
    /// ```
    pub fn from_options(left: &[Sequence], right: &[Sequence]) -> Result<Surreal> {
        let highest = |sequences: &mut dyn Iterator<Item = Sequence>| {
            let mut highest = Cut::End(Sign::Minus);
            for sequence in sequences {
                for cut in sequence.upper_cuts()? {
                    highest = if highest.is_below(&cut)? { cut } else { highest };
                }
            }
            Ok::<_, Error>(highest)
        };
        let upper = highest(&mut right.iter().map(|sequence| -sequence))?.negative();
        let refusal = "this is not a number, since a left option is at or above a right one; and \
                       only a number may have endless options that are numbers";
        let simplest = highest(&mut left.iter().cloned())?.simplest_below(&upper)?;
        simplest.ok_or_else(|| Error::Undefined(refusal.into()))?.checked()
    }

    /// Returns up to `count` of `player`'s options, in a form of the number that has one option or
    /// one endless sequence of them on each side. The number must be a finite normal form.
    ///
    /// For a dyadic this is the canonical form. Options are ancestors in the tree of births, unless
    /// a real that is not dyadic stands before the last coefficient.
    pub fn options(&self, player: Player, count: usize) -> Result<Options> {
        let sign = player.pick(Sign::Plus, Sign::Minus);
        if !self.has_finite_runs() {
            return Ok(Options { first: self.approximations(sign, count)?, goes_on: true });
        }
        let mut runs: Vec<Run> = self.signs()?.collect();
        let Some(last) = runs.iter().rposition(|run| run.0 == sign) else {
            return Ok(Options { first: Vec::new(), goes_on: false });
        };
        let (_, length) = runs.drain(last..).next().expect("it was just found");
        let goes_on = length.split().1.is_zero();
        let ancestor = |n: usize| {
            crate::memory::afford(n * size_of::<Surreal>())?;
            Surreal::from_signs(runs.iter().cloned().chain([(sign, length.approach(n))]))
        };
        let first =
            (0..if goes_on { count } else { count.min(1) }).map(ancestor).collect::<Result<_>>()?;
        Ok(Options { first, goes_on: goes_on || count == 0 })
    }

    /// A normal form is the simplest number between those with its last coefficient a little off.
    fn approximations(&self, sign: Sign, count: usize) -> Result<Vec<Surreal>> {
        let refusal = "options are found for finite normal forms, and this is a quotient";
        let mut terms =
            self.finite_terms().ok_or_else(|| Error::Undefined(refusal.into()))?.into_owned();
        let Term { exponent, coefficient } = terms.pop().expect("0 has finite runs");
        let (start, mut options) = (Surreal::of_terms(terms), Vec::new());
        for bits in 0.. {
            afford(bits * bits)?;
            let exact = coefficient.halvings().is_some_and(|halvings| halvings <= bits);
            let top = coefficient.floor(bits)
                + if sign == Sign::Plus { -IBig::from(exact) } else { IBig::ONE };
            let near = Surreal::of_real(Real::Rational(RBig::from_parts(top, UBig::ONE << bits)));
            let option = start.add(&exponent.omega_power()?.mul(&near)?)?;
            if options.len() == count {
                break;
            } else if options.last() != Some(&option) {
                options.push(option);
            }
        }
        Ok(options)
    }

    /// Returns the options that Conway's recursion gives `1/x`, each with its player, in the order in
    /// which they are found. `x` is the number with these options, and must not be 0.
    ///
    /// For a positive `x`, Left starts with 0. Each positive option `x'` and each option `y'` found
    /// give the new option `(1 + (x' - x) y') / x'`, which changes sides if `x'` is Left's.
    pub fn inverse_options(
        left: &[Surreal],
        right: &[Surreal],
    ) -> Result<impl Iterator<Item = Result<(Player, Surreal)>> + use<>> {
        let constants =
            |side: &[Surreal]| side.iter().cloned().map(Sequence::from).collect::<Vec<_>>();
        let x = Surreal::from_options(&constants(left), &constants(right))?;
        Surreal::ONE.div(&x)?;
        // The rule is the same for a negative number, with its negative options.
        let positive = x > Surreal::ZERO;
        let options = left
            .iter()
            .chain(right)
            .filter(|option| option.cmp(&&Surreal::ZERO) == x.cmp(&Surreal::ZERO));
        let options: Vec<_> = options.cloned().collect();
        let mut queue = VecDeque::from([(Player::Left.swapped_if(!positive), Surreal::ZERO)]);
        let mut seen = BTreeSet::new();
        Ok(std::iter::from_fn(move || {
            let (player, y) = queue.pop_front()?;
            let found = options.iter().try_for_each(|option| {
                let next = Surreal::ONE.add(&option.sub(&x)?.mul(&y)?)?.div(option)?;
                if seen.insert(next.clone()) && !next.is_zero() {
                    queue.push_back((player.swapped_if((*option < x) == positive), next));
                }
                Ok(())
            });
            Some(found.map(|()| (player, y)))
        }))
    }
}
