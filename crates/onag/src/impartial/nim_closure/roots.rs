//! The roots of a polynomial over the nim field.
//!
//! It is factored over the field of its coefficients, by the method of Cantor and Zassenhaus. Each
//! factor is then split, by Berlekamp's traces, in a tower that has its roots. Chance decides only
//! how soon a split is found.

use dashu_int::ops::BitTest;

use super::lenstra::prime_powers;
use super::polynomial::{Polynomial, sum, trimmed};
use super::terms::{Generator, Terms};
use super::tower::{Element, Tower, Word, widened};
use crate::base::{Sort, Work};
use crate::impartial::nim_arithmetic::operand;
use crate::number::add_to;
use crate::table::mix;
use crate::transfinite::Ordinal;
use crate::{Engine, Error, Rational, Result};

const MAX_DEGREE: usize = 128;
const MAX_COEFFICIENT_BITS: usize = 256;
/// The most bits in an element of the coefficients' field.
const MAX_FIELD_BITS: usize = 1 << 14;
/// The most that the square of a factor's degree and the words of its roots may multiply to.
const MAX_SPLITTING: usize = 1 << 23;

/// The field of the coefficients: those elements of a tower whose own finite coefficients are small.
struct Ground<'e> {
    tower: Tower<'e>,
    /// The bits of such a finite coefficient, and of a whole element.
    finite_bits: usize,
    bits: usize,
    draws: u64,
}

impl Ground<'_> {
    fn random(&mut self, words: usize, bits: usize) -> Element {
        let word = |_| {
            self.draws += 1;
            Word::of(mix(mix(self.draws, 0), self.draws) >> 64usize.saturating_sub(bits))
        };
        (0..words).map(word).collect()
    }

    fn variable(&self) -> Polynomial {
        vec![widened(&[], self.tower.words()), widened(&[Word::ONE], self.tower.words())]
    }

    /// Returns the irreducible factors of a monic polynomial, each with its multiplicity.
    fn factors(&mut self, mut f: Polynomial) -> Work<Vec<(Polynomial, usize)>> {
        let (mut factors, mut power, mut degree) = (Vec::new(), self.variable(), 1);
        while 2 * degree < f.len() {
            for _ in 0..self.bits {
                power = self.tower.square_modulo(&power, &f)?;
            }
            // The factors of this degree, once each; those of lower degrees are gone from `f`.
            let mut layer = self.tower.gcd(&f, sum(&power, &self.variable()))?;
            let mut multiplicity = 1;
            while layer.len() > 1 {
                [f, _] = self.tower.divided(f, &layer)?;
                let next = self.tower.gcd(&layer, f.clone())?;
                let [ended, _] = self.tower.divided(layer, &next)?;
                factors
                    .extend(self.separated(ended, degree)?.into_iter().map(|g| (g, multiplicity)));
                (layer, multiplicity) = (next, multiplicity + 1);
            }
            degree += 1;
        }
        factors.extend((f.len() > 1).then_some((f, 1)));
        Ok(factors)
    }

    /// Factors a product of different irreducibles of one degree. Modulo each of them, the trace
    /// of a polynomial is 0 or 1.
    fn separated(&mut self, product: Polynomial, degree: usize) -> Work<Vec<Polynomial>> {
        let (mut factors, mut pending) = (Vec::new(), vec![product]);
        while let Some(f) = pending.pop() {
            if f.len() <= degree + 1 {
                factors.extend((f.len() > 1).then_some(f));
                continue;
            }
            let start = (1..f.len()).map(|_| self.random(self.tower.words(), self.finite_bits));
            let (start, mut trace) = (trimmed(start.collect()), Vec::new());
            for _ in 0..self.bits * degree {
                trace = sum(&self.tower.square_modulo(&trace, &f)?, &start);
            }
            let part = self.tower.gcd(&f, trace)?;
            let [rest, _] = self.tower.divided(f, &part)?;
            pending.extend([part, rest]);
        }
        Ok(factors)
    }

    /// Returns a tower that has the roots of the irreducible polynomials of this degree.
    fn extension<'e>(&self, engine: &'e Engine, degree: usize) -> Result<Tower<'e>> {
        let odd = prime_powers(degree).into_iter().filter(|&(prime, _)| prime > 2);
        let raised = odd.map(|(prime, more)| {
            let own = self.tower.generators().find(|own| own.prime == prime);
            Generator { prime, height: own.map_or(0, |own| own.height) + more }
        });
        let width = (self.finite_bits << degree.trailing_zeros()).div_ceil(64);
        let tower = Tower::new(engine, self.tower.generators().chain(raised), width)?;
        if degree * degree * tower.words() > MAX_SPLITTING {
            return Err(Error::SizeLimit(format!(
                "an irreducible factor has degree {degree} and roots of {} words; the square of \
                 the one times the other may be at most {MAX_SPLITTING}",
                tower.words()
            )));
        }
        Ok(tower)
    }

    /// Returns an element as one of a larger tower.
    fn within(&self, tower: &Tower<'_>, a: &[Word]) -> Element {
        tower.element(&self.tower.terms(a))
    }

    /// Returns one root of an irreducible polynomial. For `c` in the field of the roots, the trace
    /// of `c*x` is 0 at some of them and 1 at the rest.
    fn root(&mut self, tower: &Tower<'_>, f: &[Element]) -> Work<Element> {
        if let [constant, _] = f {
            return Ok(self.within(tower, constant));
        }
        let (words, degree) = (tower.words(), self.bits * (f.len() - 1));
        let step = tower.frobenius(degree, words)?;
        let added = |a: &[Word], b: &[Word]| Ok(a.iter().zip(b).map(|(&a, &b)| a ^ b).collect());
        let mut factor: Polynomial = f.iter().map(|a| self.within(tower, a)).collect();
        while factor.len() > 2 {
            let mut c = tower.orbit(&self.random(words, 64), &step, 64 * words / degree, added)?;
            let (mut power, mut trace) = (self.variable(), vec![widened(&[], words); f.len()]);
            for _ in 0..degree {
                for (place, scalar) in trace.iter_mut().zip(&power) {
                    tower.tick(words)?;
                    let term = match self.tower.levels.is_empty() {
                        true => tower.field().product(scalar, &c)?,
                        false => tower.product(&self.within(tower, scalar), &c)?,
                    };
                    add_to(place, &term);
                }
                (c, power) = (tower.square(&c)?, self.tower.square_modulo(&power, f)?);
            }
            let part = tower.gcd(&factor, trimmed(trace))?;
            if part.len() > 1 {
                factor = part;
            }
        }
        Ok(factor.swap_remove(0))
    }
}

impl Engine {
    /// Returns the roots, in the nim field, of the polynomial with these finite coefficients,
    /// lowest first. They are in rising order, and each is given as often as it is a root.
    ///
    /// The degree may be at most 128, and a coefficient must be below `2^256`. An irreducible
    /// factor is refused if its roots lie in too large a field, as first happens at degree 47.
    ///
    /// ```
    /// let roots = onag::Engine::new().nim_roots([2, 0, 0, 1])?;
    /// assert_eq!(format!("{roots:?}"), "[omega, omega*2, omega*3]");
    /// # Ok::<(), onag::Error>(())
    /// ```
    pub fn nim_roots(
        &self,
        coefficients: impl IntoIterator<Item: Into<Rational>>,
    ) -> Result<Vec<Ordinal>> {
        let finite = coefficients.into_iter().map(|a| operand(a).map(Ordinal::finite));
        self.ordinal_nim_roots(&finite.collect::<Result<Vec<_>>>()?)
    }

    /// Does what [`nim_roots`](Self::nim_roots) does, for any coefficients below `omega^omega^omega`
    /// that lie in a field of at most 16,384 bits.
    pub fn ordinal_nim_roots(&self, coefficients: &[Ordinal]) -> Result<Vec<Ordinal>> {
        let mut f = coefficients.iter().map(Terms::of).collect::<Result<Vec<_>>>()?;
        while f.pop_if(|last| last.len() == 0).is_some() {}
        let finite = f.iter().flat_map(|a| a.0.values());
        let Some(finite_bits) = finite.map(|a| a.bit_len().next_power_of_two()).max() else {
            return Err(Error::Undefined("every ordinal is a root of the polynomial 0".into()));
        };
        let refusal = || {
            Error::SizeLimit(format!(
                "nim roots are found up to degree {MAX_DEGREE}, for coefficients below \
                 2^{MAX_COEFFICIENT_BITS}, or infinite ones in a field of up to {MAX_FIELD_BITS} bits"
            ))
        };
        if f.len() > MAX_DEGREE + 1 || finite_bits > MAX_COEFFICIENT_BITS {
            return Err(refusal());
        }
        let tower = Tower::holding(self, &Vec::from_iter(&f))?;
        let finite_bits = finite_bits.max(tower.bits);
        let bits = finite_bits * tower.words() / tower.width;
        if bits > MAX_FIELD_BITS {
            return Err(refusal());
        }
        let f = Vec::from_iter(f.iter().map(|a| tower.element(a)));
        let mut ground = Ground { tower, finite_bits, bits, draws: 0 };
        let factors = ground.factors(ground.tower.monic(&f)?)?;
        let towers = factors.iter().map(|(factor, _)| ground.extension(self, factor.len() - 1));
        let (towers, mut roots) = (towers.collect::<Result<Vec<_>>>()?, Vec::new());
        for ((factor, multiplicity), tower) in factors.iter().zip(towers) {
            let mut root = ground.root(&tower, factor)?;
            for _ in 1..factor.len() {
                roots.extend(std::iter::repeat_n(tower.terms(&root).ordinal()?, *multiplicity));
                root = (0..bits).try_fold(root, |conjugate, _| tower.square(&conjugate))?;
            }
        }
        roots.sort_all();
        Ok(roots)
    }
}
