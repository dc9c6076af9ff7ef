//! Endless sequences of numbers, as formulas whose limits can be proved.

use std::collections::BTreeMap;
use std::ops::Neg;

use dashu_int::IBig;

use super::cut::Cut;
use super::normal_form::{Term, product, sum};
use super::progression::Progression;
use super::real::Real;
use super::rounding::Rounding;
use super::{Sign, Surreal};
use crate::{Error, Rational, Result};

/// The most terms that are looked at one by one, before a sequence is sure to be monotone.
const MAX_SEARCH: u32 = 1 << 17;
/// The most ratios in a formula, and the highest power of `n`.
const MAX_PARTS: usize = 64;

/// The numbers that a formula gives for `n` from some integer on, to stand among
/// [options](Surreal::from_options).
///
/// A formula is `a + b * f(n)`, where `a` and `b` are any numbers, and `f(n)` is either a rational
/// function with real coefficients, a power `q^n`, or a real's approximation
/// `(floor(x * q^n) + k) / q^n`. Any other is refused.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sequence {
    /// The first `n`. A constant has none.
    start: Option<IBig>,
    formula: Formula,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Formula {
    /// The sum of `c * q^n` for each ratio `q` and its `c`. A constant has only the ratio 1.
    Powers(BTreeMap<Surreal, Surreal>),
    /// `a + b * f(n)`, with `omega` standing for `n` in `f`. Where `a / b` is real, `a` is 0.
    Ratio { a: Surreal, b: Surreal, f: Surreal },
    /// A rounded power, plus [`Powers`].
    Rounded(Rounding, Box<Formula>),
}

use Formula::{Powers, Ratio, Rounded};

fn unproved() -> Error {
    Error::Undefined(
        "the limit of this sequence can't be proved: it must be `a + b * f(n)`, where `f(n)` is a \
         rational function with real coefficients, a power `q^n`, or `floor(x * q^n) / q^n`"
            .into(),
    )
}

impl Formula {
    fn powers(terms: impl IntoIterator<Item = Result<(Surreal, Surreal)>>) -> Result<Formula> {
        let mut powers = BTreeMap::<Surreal, Surreal>::new();
        for term in terms {
            let (ratio, c) = term?;
            let c = powers.remove(&ratio).map_or(Ok(c.clone()), |other| other.add(&c))?;
            powers.extend((!c.is_zero()).then_some((ratio, c)));
        }
        (powers.len() <= MAX_PARTS).then_some(Powers(powers)).ok_or_else(unproved)
    }

    fn ratio(a: Surreal, b: Surreal, f: Surreal) -> Result<Formula> {
        if f.is_real() || b.is_zero() {
            return Formula::powers([Ok((Surreal::ONE, a.add(&b.mul(&f)?)?))]);
        } else if f.top()[0].exponent.clone().max(f.bottom()[0].exponent.clone()) > MAX_PARTS.into()
            || f.top()[f.top().len() - 1].exponent < -&Surreal::from(MAX_PARTS)
        {
            return Err(Error::SizeLimit(format!(
                "a sequence may have powers of `n` up to {MAX_PARTS}"
            )));
        }
        Ok(match a.div(&b)? {
            shift if shift.is_real() => Ratio { a: Surreal::ZERO, b, f: f.add(&shift)? },
            _ => Ratio { a, b, f },
        })
    }

    fn negative(&self) -> Formula {
        match self {
            Powers(powers) => Powers(powers.iter().map(|(ratio, c)| (ratio.clone(), -c)).collect()),
            Ratio { a, b, f } => Ratio { a: -a, b: -b, f: f.clone() },
            Rounded(rounding, rest) => Rounded(
                Rounding { weight: -&rounding.weight, ..rounding.clone() },
                Box::new(rest.negative()),
            ),
        }
    }

    /// Returns the `q` and the `c` of a formula `c * q^n`.
    fn as_power(&self) -> Result<(&Surreal, &Surreal)> {
        match self {
            Powers(powers) if powers.len() == 1 => powers.first_key_value().ok_or_else(unproved),
            _ => Err(unproved()),
        }
    }

    fn as_constant(&self) -> Option<Surreal> {
        let Powers(powers) = self else { return None };
        let constant = powers.get(&Surreal::ONE).cloned();
        (powers.len() == usize::from(constant.is_some())).then(|| constant.unwrap_or(Surreal::ZERO))
    }

    /// Returns `a`, `b` and `f`.
    fn as_ratio(&self) -> Result<[Surreal; 3]> {
        match self {
            Ratio { a, b, f } => Ok([a.clone(), b.clone(), f.clone()]),
            _ => Ok([self.as_constant().ok_or_else(unproved)?, Surreal::ZERO, Surreal::ZERO]),
        }
    }
}

impl From<Surreal> for Sequence {
    fn from(constant: Surreal) -> Sequence {
        let only = (!constant.is_zero()).then_some((Surreal::ONE, constant));
        Sequence { start: None, formula: Powers(only.into_iter().collect()) }
    }
}

impl Neg for &Sequence {
    type Output = Sequence;

    fn neg(self) -> Sequence {
        Sequence { start: self.start.clone(), formula: self.formula.negative() }
    }
}

impl Sequence {
    /// Returns `n` itself, from the integer `start` on.
    pub fn counting(start: Rational) -> Result<Sequence> {
        if !start.is_integer() {
            return Err(Error::Undefined(format!("a sequence starts at an integer, not {start}")));
        }
        let formula = Ratio { a: Surreal::ZERO, b: Surreal::ONE, f: Surreal::omega() };
        Ok(Sequence { start: Some(start.0.floor()), formula })
    }

    fn with(&self, other: &Sequence, formula: Formula) -> Result<Sequence> {
        match (&self.start, &other.start) {
            (Some(a), Some(b)) if a != b => {
                Err(Error::Undefined("these sequences start at different places".into()))
            }
            (a, b) => Ok(Sequence { start: a.clone().or(b.clone()), formula }),
        }
    }

    /// Returns the sum, term by term.
    pub fn add(&self, other: &Sequence) -> Result<Sequence> {
        match (&self.formula, &other.formula) {
            (Powers(x), Powers(y)) => {
                let terms = x.clone().into_iter().chain(y.clone());
                return self.with(other, Formula::powers(terms.map(Ok))?);
            }
            (Rounded(rounding, rest), Powers(_)) => {
                let rest = self.with(other, Formula::clone(rest))?.add(other)?.formula;
                return self.with(other, Rounded(rounding.clone(), Box::new(rest)));
            }
            (Powers(_), Rounded(..)) => return other.add(self),
            _ => {}
        }
        let ([a, b, f], [c, d, g]) = (self.formula.as_ratio()?, other.formula.as_ratio()?);
        let (b, f) = match b.is_zero() {
            true => (d, g),
            false if g.div(&f)?.is_real() => (b.add(&d.mul(&g.div(&f)?)?)?, f),
            false => {
                let scale = Some(d.div(&b)?).filter(Surreal::is_real).ok_or_else(unproved)?;
                (b, f.add(&scale.mul(&g)?)?)
            }
        };
        self.with(other, Formula::ratio(a.add(&c)?, b, f)?)
    }

    /// Returns the product, term by term.
    pub fn mul(&self, other: &Sequence) -> Result<Sequence> {
        if let (Powers(x), Powers(y)) = (&self.formula, &other.formula) {
            let pairs =
                x.iter().flat_map(|(p, c)| y.iter().map(move |(q, d)| Ok((p.mul(q)?, c.mul(d)?))));
            return self.with(other, Formula::powers(pairs)?);
        } else if let Rounded(rounding, rest) = &self.formula {
            let (q, c) = other.formula.as_power()?;
            let (weight, ratio) = (rounding.weight.mul(c)?, rounding.ratio.mul(q)?);
            let rest = self.with(other, Formula::clone(rest))?.mul(other)?.formula;
            let rounding = Rounding { weight, ratio, ..rounding.clone() };
            return self.with(other, Rounded(rounding, Box::new(rest)));
        } else if let Rounded(..) = other.formula {
            return other.mul(self);
        }
        let formula = match (self.formula.as_ratio()?, other.formula.as_ratio()?) {
            ([a, b, f], [c, zero, _]) | ([c, zero, _], [a, b, f]) if zero.is_zero() => {
                Formula::ratio(a.mul(&c)?, b.mul(&c)?, f)
            }
            ([a, b, f], [c, d, g]) if a.is_zero() && c.is_zero() => {
                Formula::ratio(a, b.mul(&d)?, f.mul(&g)?)
            }
            _ => Err(unproved()),
        };
        self.with(other, formula?)
    }

    /// Returns the quotient, term by term. No term of `other` may be 0.
    pub fn div(&self, other: &Sequence) -> Result<Sequence> {
        let inverse = |x: &Surreal| Surreal::ONE.div(x);
        let formula = match &other.formula {
            Powers(powers) if powers.len() <= 1 => {
                let (ratio, c) =
                    powers.clone().pop_first().unwrap_or((Surreal::ONE, Surreal::ZERO));
                Formula::powers([Ok((inverse(&ratio)?, inverse(&c)?))])?
            }
            Ratio { a, b, f } if a.is_zero() => {
                let [top, _] = polynomials(f);
                if let Some(n) = other.places(&[&top])?.find(|n| evaluate(&top, n).is_zero()) {
                    return Err(Error::Undefined(format!("division by zero, in the term for {n}")));
                }
                Ratio { a: Surreal::ZERO, b: inverse(b)?, f: inverse(f)? }
            }
            _ => return Err(unproved()),
        };
        self.mul(&Sequence { start: other.start.clone(), formula })
    }

    /// Returns the power, term by term: a whole power of a sequence, or a constant to the power
    /// `j * n + k`.
    pub fn pow(&self, exponent: &Sequence) -> Result<Sequence> {
        if let Some(base) = self.formula.as_constant().filter(|base| !base.is_zero()) {
            let [a, b, f] = exponent.formula.as_ratio()?;
            let [slope, rest] = line(&f)?.ok_or_else(unproved)?;
            let term = (base.pow(&b.mul(&slope)?)?, base.pow(&a.add(&b.mul(&rest)?)?)?);
            return self.with(exponent, Formula::powers([Ok(term)])?);
        }
        let count = exponent.formula.as_constant().and_then(|count| count.to_rational()?.to_i64());
        let count =
            count.filter(|count| count.unsigned_abs() <= MAX_PARTS as u64).ok_or_else(unproved)?;
        let one = Sequence::from(Surreal::ONE);
        let power = (0..count.abs()).try_fold(one.clone(), |power, _| power.mul(self))?;
        if count < 0 { one.div(&power) } else { Ok(power) }
    }

    /// Returns the floor, term by term, of a real times a power of an integer above 1.
    pub fn floor(&self) -> Result<Sequence> {
        if let Some(constant) = self.formula.as_constant() {
            return self.with(self, Sequence::from(constant.floor()?).formula);
        }
        let (base, real) = self.formula.as_power()?;
        let base = base.to_ordinal().and_then(|base| base.as_finite());
        let base = base.filter(|base| !base.is_one() && real.is_real()).ok_or_else(unproved)?;
        let rounding =
            Rounding { real: real.clone(), base, weight: Surreal::ONE, ratio: Surreal::ONE };
        self.with(self, Rounded(rounding, Box::new(Powers(BTreeMap::new()))))
    }

    /// Returns the terms as a progression, if they are one. A constant has the step 0.
    pub(super) fn progression(&self) -> Result<Option<Progression>> {
        let n = self.start.clone().unwrap_or_default();
        Ok(match &self.formula {
            Powers(powers) => {
                let mut powers = powers.clone();
                let a = powers.remove(&Surreal::ONE).unwrap_or(Surreal::ZERO);
                let (ratio, b) = powers.pop_first().unwrap_or((Surreal::ONE, Surreal::ZERO));
                let b = b.mul(&ratio.integer_power(&n)?)?;
                let (first, step) = (a.add(&b)?, b.mul(&ratio.sub(&Surreal::ONE)?)?);
                powers.is_empty().then_some(Progression { first, step, ratio })
            }
            Ratio { a, b, f } if let Some([slope, rest]) = line(f)? => {
                let first = slope.mul(&Surreal::of_real(n.into()))?.add(&rest)?;
                let (first, step) = (a.add(&b.mul(&first)?)?, b.mul(&slope)?);
                Some(Progression { first, step, ratio: Surreal::ONE })
            }
            _ => None,
        })
    }

    /// Returns the least cut above every `a + w * (floor(x * q^n) + k) / q^n`. Those approximations
    /// rise to `x` if `k <= 0`, and fall to it if `k >= 1`.
    fn rounded_cut(&self, rounding: &Rounding, rest: &Formula) -> Result<Cut> {
        let (Rounding { real, weight, ratio, .. }, Powers(rest)) = (rounding, rest) else {
            return Err(unproved());
        };
        let mut rest = rest.clone();
        let [a, k] = [&Surreal::ONE, ratio].map(|q| rest.remove(q).unwrap_or(Surreal::ZERO));
        let (k, base) = (k.div(weight)?, rounding.base());
        let rises = k <= Surreal::ZERO;
        if !rest.is_empty()
            || ratio.mul(&base)? != Surreal::ONE
            || !k.is_real()
            || !rises && k < Surreal::ONE
        {
            return Err(unproved());
        }
        let at = |x: &Surreal| a.add(&weight.mul(x)?);
        Ok(if rises != (*weight > Surreal::ZERO) {
            let power = base.integer_power(&self.start.clone().unwrap_or_default())?;
            Cut::beside(&at(&rounding.digits(&power)?.add(&k)?.div(&power)?)?, Sign::Plus)
        } else if k.is_zero() && rounding.ends() {
            Cut::beside(&at(real)?, Sign::Plus)
        } else {
            short_of(at(real)?, weight)
        })
    }

    /// Returns each `n` up to one past every root of the polynomials.
    fn places(&self, polynomials: &[&[Term]]) -> Result<impl Iterator<Item = IBig> + use<>> {
        let start = self.start.clone().unwrap_or_default();
        // Once the leading term outweighs the rest, it does so for every larger `n`.
        let is_past = |n: &IBig| {
            polynomials.iter().filter_map(|terms| terms.split_first()).all(|(first, rest)| {
                let size = |term: &Term| evaluate(std::slice::from_ref(term), n).abs();
                rest.iter()
                    .map(size)
                    .fold(Real::ZERO, |a, b| a.plus(&b))
                    .compare(&size(first))
                    .is_lt()
            })
        };
        let counts = (0..=MAX_SEARCH.ilog2()).map(|power| 1u32 << power);
        let count = counts
            .into_iter()
            .find(|&count| &start + count > IBig::ZERO && is_past(&(&start + count)));
        let refusal = || {
            format!(
                "this sequence may turn or end after more than {MAX_SEARCH} terms, which is the limit"
            )
        };
        let count = count.ok_or_else(|| Error::SizeLimit(refusal()))?;
        Ok((0..=count).map(move |step| &start + step))
    }

    /// Returns cuts, the highest of which is the least cut above every term.
    pub(super) fn upper_cuts(&self) -> Result<Vec<Cut>> {
        let above = |x: &Surreal| Cut::beside(x, Sign::Plus);
        let (a, b, f) = match &self.formula {
            Rounded(rounding, rest) => return Ok(vec![self.rounded_cut(rounding, rest)?]),
            Ratio { a, b, f } if *b < Surreal::ZERO => (a, -b, -f),
            Ratio { a, b, f } => (a, b.clone(), f.clone()),
            Powers(powers) => {
                let mut powers = powers.clone();
                let a = powers.remove(&Surreal::ONE).unwrap_or(Surreal::ZERO);
                let Some((q, b)) = powers.pop_first() else { return Ok(vec![above(&a)]) };
                if !powers.is_empty() {
                    return Err(unproved());
                }
                // The even terms and the odd ones are each monotone.
                let (b, square) = (
                    b.mul(&q.integer_power(&self.start.clone().unwrap_or_default())?)?,
                    q.mul(&q)?,
                );
                return [b.mul(&q)?, b].iter().map(|b| geometric_cut(&a, b, &square)).collect();
            }
        };
        let [top, bottom] = polynomials(&f);
        let negative: Vec<_> = derivative(&bottom).iter().map(Term::negative).collect();
        let slope = sum(&product(&derivative(&top), &bottom), &product(&top, &negative));
        let mut greatest: Option<Real> = None;
        for n in self.places(&[&slope, &bottom])? {
            let term = evaluate(&top, &n).times(&evaluate(&bottom, &n).inverse()?);
            greatest = greatest.filter(|greatest| greatest.compare(&term).is_ge()).or(Some(term));
        }
        let at = |term: Real| a.add(&b.mul(&Surreal::of_real(term))?);
        let mut cuts = vec![above(&at(greatest.expect("there is a first term"))?)];
        if slope.first().is_some_and(|term| term.coefficient.sign().is_gt()) {
            let leading = f.leading().expect("it is no constant");
            cuts.push(match leading.exponent.cmp(&Surreal::ZERO) {
                std::cmp::Ordering::Greater => past_multiples(a.clone(), Sign::Plus, &b),
                order => {
                    short_of(at(if order.is_eq() { leading.coefficient } else { Real::ZERO })?, &b)
                }
            });
        }
        Ok(cuts)
    }
}

/// Returns the slope and the constant of a rational function, if it is linear.
fn line(f: &Surreal) -> Result<Option<[Surreal; 2]>> {
    let slope = f.leading().filter(|term| term.exponent == Surreal::ONE);
    let slope = slope.map_or(Surreal::ZERO, |term| Surreal::of_real(term.coefficient));
    let rest = f.sub(&slope.mul(&Surreal::omega())?)?;
    Ok(rest.is_real().then_some([slope, rest]))
}

fn magnitude(x: &Surreal) -> Surreal {
    x.leading().map_or(Surreal::ZERO, |term| term.exponent)
}

/// Returns the cut just past every `centre + n * step`, on one side.
fn past_multiples(centre: Surreal, side: Sign, step: &Surreal) -> Cut {
    Cut::Offset(centre, side, Box::new(Cut::beside(&magnitude(step), Sign::Plus)))
}

/// Returns the cut just above every `limit - scale / n`.
fn short_of(limit: Surreal, scale: &Surreal) -> Cut {
    Cut::Offset(limit, Sign::Minus, Box::new(Cut::beside(&magnitude(scale), Sign::Minus)))
}

/// Returns the least cut above every `a + b * q^n` from `n` = 0 on, for a positive `q`.
fn geometric_cut(a: &Surreal, b: &Surreal, q: &Surreal) -> Result<Cut> {
    let (step, side) = (b.mul(&q.sub(&Surreal::ONE)?)?, Sign::of(*b > Surreal::ZERO));
    Ok(if step <= Surreal::ZERO {
        Cut::beside(&a.add(b)?, Sign::Plus)
    } else if magnitude(&step) < magnitude(b) {
        // A ratio infinitely near 1 only adds about that step each time.
        past_multiples(a.add(b)?, Sign::Plus, &step)
    } else if !magnitude(q).is_zero() {
        Cut::Offset(a.clone(), side, Box::new(past_multiples(magnitude(b), side, &magnitude(q))))
    } else if side == Sign::Plus {
        past_multiples(a.clone(), side, b)
    } else {
        short_of(a.clone(), b)
    })
}

/// Returns the numerator and the denominator of a rational function, with no negative powers.
fn polynomials(f: &Surreal) -> [Vec<Term>; 2] {
    let lowest =
        f.top().last().map_or(Surreal::ZERO, |term| term.exponent.clone().min(Surreal::ZERO));
    let shift = [Term { exponent: -&lowest, ..Term::ONE }];
    [product(&f.top(), &shift), product(f.bottom(), &shift)]
}

fn power_of(term: &Term) -> usize {
    term.exponent.to_rational().and_then(|power| power.to_u64()).expect("powers of `n` are whole")
        as usize
}

fn derivative(terms: &[Term]) -> Vec<Term> {
    let lower = |term: &Term| Term {
        exponent: (power_of(term) - 1).into(),
        coefficient: term.coefficient.times(&IBig::from(power_of(term)).into()),
    };
    terms.iter().filter(|term| power_of(term) > 0).map(lower).collect()
}

fn evaluate(terms: &[Term], n: &IBig) -> Real {
    let values = terms.iter().map(|term| term.coefficient.times(&n.pow(power_of(term)).into()));
    values.fold(Real::ZERO, |sum, value| sum.plus(&value))
}
