//! Finite Conway normal forms, which add and multiply as polynomials in omega do.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;

use dashu_int::ops::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::Surreal;
use super::real::Real;

/// `omega^exponent * coefficient`, with a coefficient other than 0.
#[derive(Clone)]
pub(super) struct Term {
    pub(super) exponent: Surreal,
    pub(super) coefficient: Real,
}

impl Term {
    pub(super) const ONE: Term = Term { exponent: Surreal::ZERO, coefficient: Real::ONE };

    pub(super) fn times(&self, other: &Term) -> Term {
        Term {
            exponent: self.exponent.plus(&other.exponent),
            coefficient: self.coefficient.times(&other.coefficient),
        }
    }

    fn watched_times(&self, other: &Term) -> crate::Result<Term> {
        let coefficient = self.coefficient.watched_times(&other.coefficient)?;
        Ok(Term { exponent: self.exponent.plus(&other.exponent), coefficient })
    }

    pub(super) fn negative(&self) -> Term {
        Term { exponent: self.exponent.clone(), coefficient: self.coefficient.negative() }
    }
}

/// Compares two sums of terms, each with its exponents falling.
pub(super) fn compare(a: &[Term], b: &[Term]) -> Ordering {
    let differences = (0..a.len().max(b.len())).map(|index| match (a.get(index), b.get(index)) {
        (Some(x), Some(y)) => match x.exponent.cmp(&y.exponent) {
            Ordering::Greater => x.coefficient.sign(),
            Ordering::Less => y.coefficient.sign().reverse(),
            Ordering::Equal => x.coefficient.compare(&y.coefficient),
        },
        (Some(x), None) => x.coefficient.sign(),
        _ => b[index].coefficient.sign().reverse(),
    });
    differences.into_iter().find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

/// Terms that are being added up, the leading one first.
#[derive(Default)]
pub(super) struct Sum(BTreeMap<Reverse<Surreal>, Real>);

impl Sum {
    pub(super) fn add(&mut self, Term { exponent, coefficient }: Term) {
        let sum = self.0.entry(Reverse(exponent)).or_insert(Real::ZERO);
        *sum = sum.plus(&coefficient);
    }

    pub(super) fn of(terms: impl IntoIterator<Item = Term>) -> Sum {
        let mut sum = Sum::default();
        terms.into_iter().for_each(|term| sum.add(term));
        sum
    }

    /// Takes one step of long division by a sum whose first coefficient is 1, given the `leading`
    /// term that was just taken from this one. Returns the term of the quotient.
    pub(super) fn divide(&mut self, leading: Term, divisor: &[Term]) -> Term {
        let exponent = leading.exponent.plus(&divisor[0].exponent.negative());
        let quotient = Term { exponent, ..leading };
        divisor[1..].iter().for_each(|term| self.add(term.times(&quotient).negative()));
        quotient
    }
}

/// Takes out the terms, from the leading one on.
impl Iterator for Sum {
    type Item = Term;

    fn next(&mut self) -> Option<Term> {
        let mut terms = std::iter::from_fn(|| self.0.pop_first());
        let (Reverse(exponent), coefficient) =
            terms.find(|(_, coefficient)| !coefficient.is_zero())?;
        Some(Term { exponent, coefficient })
    }
}

pub(super) fn sum(a: &[Term], b: &[Term]) -> Vec<Term> {
    let (mut a, mut b, mut sum) = (a, b, Vec::with_capacity(a.len() + b.len()));
    while let ([x, a_rest @ ..], [y, b_rest @ ..]) = (a, b) {
        let (term, rests) = match x.exponent.cmp(&y.exponent) {
            Ordering::Greater => (x.clone(), (a_rest, b)),
            Ordering::Less => (y.clone(), (a, b_rest)),
            Ordering::Equal => {
                let coefficient = x.coefficient.plus(&y.coefficient);
                (Term { exponent: x.exponent.clone(), coefficient }, (a_rest, b_rest))
            }
        };
        sum.extend((!term.coefficient.is_zero()).then_some(term));
        (a, b) = rests;
    }
    sum.extend(a.iter().chain(b).cloned());
    sum
}

pub(super) fn product(a: &[Term], b: &[Term]) -> Vec<Term> {
    match (a, b) {
        ([one], many) | (many, [one]) => many.iter().map(|term| term.times(one)).collect(),
        _ => Packing::of(a, b).map_or_else(|| product_by_pairs(a, b), |packing| packing.product()),
    }
}

fn product_by_pairs(a: &[Term], b: &[Term]) -> Vec<Term> {
    Sum::of(a.iter().flat_map(|x| b.iter().map(|y| x.times(y)))).collect()
}

/// Fails unless the process has room to work on so many terms, each of which is copied a few times.
pub(super) fn afford_terms(count: usize) -> crate::Result<()> {
    crate::memory::afford(count.saturating_mul(3 * size_of::<Term>()))
}

/// Returns the [`product`], which may be far larger than its factors, if the process has room.
pub(super) fn afforded_product(a: &[Term], b: &[Term]) -> crate::Result<Vec<Term>> {
    afford_terms(a.len() + b.len())?;
    if let ([one], many) | (many, [one]) = (a, b) {
        return many.iter().map(|term| term.watched_times(one)).collect();
    } else if let Some(packing) = Packing::of(a, b) {
        let digits = packing.factors.iter().map(Vec::len).sum::<usize>();
        afford_terms(digits * (1 + 2 * packing.bytes / size_of::<Term>()))?;
        return Ok(packing.product());
    }
    let mut sum = Sum::default();
    for x in a {
        crate::memory::afford((sum.0.len() + b.len()) * size_of::<Term>())?;
        for y in b {
            sum.add(x.watched_times(y)?);
        }
    }
    Ok(sum.collect())
}

/// Returns about how many words [`product`] will handle.
pub(super) fn product_cost(a: &[Term], b: &[Term]) -> usize {
    if let Some(packing) = Packing::of(a, b) {
        return packing.bytes / 2 * packing.factors.iter().map(Vec::len).sum::<usize>();
    }
    let [(a_terms, a_words), (b_terms, b_words)] = [a, b].map(size);
    a_terms.saturating_mul(b_words).saturating_add(b_terms.saturating_mul(a_words))
}

/// Returns how many terms a sum has, counting those of its coefficients, and how many words.
pub(super) fn size(terms: &[Term]) -> (usize, usize) {
    terms.iter().fold((0, 0), |(count, words), term| {
        let (own_count, own_words) = term.coefficient.size();
        (count + own_count, words + own_words + term.exponent.words())
    })
}

/// Two polynomials with rational coefficients and few gaps. Written with wide digits, they are two
/// integers, whose product is theirs (Kronecker substitution).
struct Packing {
    /// The integer coefficients of each, from the lowest power up.
    factors: [Vec<IBig>; 2],
    /// The product's lowest exponent, the step to each next one, and its denominator.
    lowest: RBig,
    step: RBig,
    denominator: UBig,
    /// The width of a digit.
    bytes: usize,
}

/// Returns the least common denominator, unless it is far longer than any one of them.
fn common_denominator<'r>(numbers: impl Iterator<Item = &'r RBig> + Clone) -> Option<UBig> {
    let most = 256 + 2 * numbers.clone().map(|x| x.denominator().bit_len()).max()?;
    numbers.map(RBig::denominator).try_fold(UBig::ONE, |common, each| {
        Some(&common / (&common).gcd(each) * each).filter(|common| common.bit_len() <= most)
    })
}

impl Packing {
    fn of(a: &[Term], b: &[Term]) -> Option<Packing> {
        fn rationals(terms: &[Term]) -> Option<Vec<[&RBig; 2]>> {
            let terms = terms.iter().rev();
            terms
                .map(|t| Some([t.exponent.as_real()?.as_rational()?, t.coefficient.as_rational()?]))
                .collect()
        }
        let pairs = Some(a.len().saturating_mul(b.len())).filter(|_| a.len().min(b.len()) >= 8)?;
        let sides = [rationals(a)?, rationals(b)?];
        let steps = common_denominator(sides.iter().flatten().map(|&[exponent, _]| exponent))?;
        let (mut factors, mut denominator, mut bits) = ([Vec::new(), Vec::new()], UBig::ONE, 64);
        for (side, factor) in sides.iter().zip(&mut factors) {
            let scale = common_denominator(side.iter().map(|&[_, coefficient]| coefficient))?;
            for &[exponent, coefficient] in side {
                let place = usize::try_from(((exponent - side[0][0]) * &steps).floor()).ok();
                factor.resize(
                    place.filter(|&place| place < (pairs / 4).min(64 * side.len()))?,
                    IBig::ZERO,
                );
                factor.push((coefficient * &scale).floor());
            }
            bits += factor.iter().map(|digit| digit.unsigned_abs().bit_len()).max()?;
            denominator *= scale;
        }
        let (lowest, step) = (sides[0][0][0] + sides[1][0][0], RBig::from_parts(IBig::ONE, steps));
        Some(Packing { factors, lowest, step, denominator, bytes: bits / 8 })
    }

    fn product(self) -> Vec<Term> {
        // Half a digit is added to each, so that none is negative, and then taken off the whole.
        let (bytes, half) = (self.bytes, IBig::ONE << (8 * self.bytes - 1));
        let halves = |count: usize| {
            IBig::from(UBig::from_le_bytes(&(&half).unsigned_abs().to_le_bytes().repeat(count)))
        };
        let [a, b] = self.factors.each_ref().map(|digits| {
            let mut packed = vec![0; digits.len() * bytes];
            for (place, digit) in packed.chunks_mut(bytes).zip(digits) {
                let digit = (digit + &half).unsigned_abs().to_le_bytes();
                place[..digit.len()].copy_from_slice(&digit);
            }
            UBig::from_le_bytes(&packed) - halves(digits.len())
        });
        let count = self.factors[0].len() + self.factors[1].len() - 1;
        let packed = (a * b + halves(count)).unsigned_abs().to_le_bytes();
        let digits = packed.chunks(bytes).map(|digit| UBig::from_le_bytes(digit) - &half);
        let terms = digits.enumerate().rev().filter(|(_, digit)| !digit.is_zero());
        let term = |(place, digit): (usize, IBig)| Term {
            exponent: Surreal::of_real(Real::Rational(
                &self.lowest + &self.step * IBig::from(place),
            )),
            coefficient: Real::Rational(RBig::from_parts(digit, self.denominator.clone())),
        };
        terms.map(term).collect()
    }
}

/// Returns a sum divided by its leading coefficient and its lowest power, and what it took to do so.
pub(super) fn monic(terms: &[Term]) -> crate::Result<(Vec<Term>, Term)> {
    let exponent = terms[terms.len() - 1].exponent.negative();
    let unit = Term { exponent, coefficient: terms[0].coefficient.inverse()? };
    Ok((terms.iter().map(|term| term.times(&unit)).collect(), unit))
}

/// Divides by a [`monic`] sum for as long as the quotient stays at or above the dividend's lowest
/// power. Returns the quotient and the remainder, unless that would spend more `words` than are left.
pub(super) fn divide(a: &[Term], b: &[Term], words: &mut usize) -> Option<[Vec<Term>; 2]> {
    let least = a.last()?.exponent.plus(&b[0].exponent);
    let (mut rest, mut quotient, b_words) = (Sum::of(a.iter().cloned()), Vec::new(), size(b).1);
    while let Some(leading) = rest.next() {
        if leading.exponent < least {
            return Some([quotient, [leading].into_iter().chain(rest).collect()]);
        }
        let (terms, own) = size(std::slice::from_ref(&leading));
        *words = words.checked_sub(terms * b_words + own * b.len())?;
        quotient.push(rest.divide(leading, b));
    }
    Some([quotient, Vec::new()])
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn polynomial() -> impl Strategy<Value = Surreal> {
        let ratio = |top: IBig, bottom: u8| Real::Rational(RBig::from_parts(top, bottom.into()));
        let term = move |(place, top, shift, bottom): (i8, i64, usize, u8)| Term {
            exponent: Surreal::of_real(ratio(place.into(), 2)),
            coefficient: ratio(IBig::from(top | 1) << shift, bottom),
        };
        let top = prop_oneof![any::<i64>(), Just(i64::MAX), Just(i64::MIN), -2..2i64];
        vec((-12..12i8, top, 0..9usize, 1..5u8), 20..60).prop_map(move |terms| {
            Surreal::of_terms(Sum::of(terms.into_iter().map(term)).collect())
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1976), cases: 100, failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_packed_product_is_the_product_by_pairs(a in polynomial(), b in polynomial()) {
            let (a, b) = (a.top(), b.top());
            let packing = Packing::of(&a, &b);
            prop_assume!(packing.is_some());
            prop_assert!(compare(&packing.unwrap().product(), &product_by_pairs(&a, &b)).is_eq());
        }
    }
}
