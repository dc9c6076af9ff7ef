//! The field of quotients of finite normal forms.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::Neg;
use std::sync::Arc;

use super::normal_form::{
    self, Sum, Term, afford_terms, afforded_product, divide, monic, product, product_cost,
};
use super::real::Real;
use crate::{Error, Rational, Result};

/// The most words in a finite normal form, and in a quotient. A small term takes two.
const MAX_WORDS: usize = 1 << 21;
const MAX_QUOTIENT_WORDS: usize = 1 << 14;
/// The most words that one operation may handle.
const MAX_COST: usize = 1 << 25;
/// How deep exponents may nest. They are walked by recursion.
pub(super) const MAX_DEPTH: usize = 100;
/// How deep quotients may stand in each other's exponents. Each level multiplies the work.
const MAX_QUOTIENTS: usize = 2;
/// What a quotient weighs beyond its terms, since each sum of two is cancelled.
const QUOTIENT_WORDS: usize = 1 << 10;
/// The words spent on bringing a quotient to lowest terms, besides a few for each of its own.
const CANCELLING: usize = 1 << 13;

/// An exact surreal number: a quotient of two finite Conway normal forms, which are sums of terms
/// `omega^y * r`. Each `y` is such a number again, and each `r` is a real number that square roots
/// reach from the rationals.
///
/// These numbers are an ordered field, and `==` and `<` are exact. Cloning one is cheap.
///
/// ```
/// use onag::transfinite::Surreal;
///
/// let (omega, one) = (Surreal::omega(), Surreal::from(1));
/// let x = one.div(&omega.add(&one)?)?;
/// assert!(Surreal::ZERO < x && x < one.div(&omega)?);
/// let terms = x.terms().take(3).map(|term| Ok(term?.to_string()));
/// assert_eq!(terms.collect::<onag::Result<Vec<_>>>()?, ["1/omega", "-1/omega^2", "1/omega^3"]);
/// # Ok::<(), onag::Error>(())
/// ```
#[derive(Clone)]
pub struct Surreal(Kind);

#[derive(Clone)]
enum Kind {
    Real(Real),
    /// Never a real number in disguise.
    Other(Arc<Quotient>),
}

struct Quotient {
    top: Vec<Term>,
    /// It is [`monic`]. Common factors are cancelled as far as a bounded search finds them.
    bottom: Cow<'static, [Term]>,
    words: usize,
    depth: usize,
    /// How deep quotients nest in it, itself included.
    quotients: usize,
    /// Whether long division was cut short, so that the normal form may be finite after all.
    undecided: bool,
}

static ONE: [Term; 1] = [Term::ONE];

pub(super) fn too_large() -> Error {
    Error::SizeLimit(format!(
        "this would pass the limits on a surreal number: {MAX_WORDS} words, {MAX_QUOTIENT_WORDS} in \
         a quotient, and {MAX_COST} handled in one step"
    ))
}

pub(super) fn afford(cost: usize) -> Result<()> {
    afford_size(cost)?;
    Ok(crate::base::spend(cost)?)
}

fn afford_size(cost: usize) -> Result<()> {
    (cost <= MAX_COST).then_some(()).ok_or_else(too_large)?;
    crate::memory::afford(0)
}

impl Surreal {
    /// The number 0.
    pub const ZERO: Surreal = Surreal::of_real(Real::ZERO);
    pub(super) const ONE: Surreal = Surreal::of_real(Real::ONE);

    /// Returns `omega`, the simplest number above every integer.
    pub fn omega() -> Surreal {
        Surreal::of_term(Surreal::ONE, Real::ONE)
    }

    pub(super) const fn of_real(real: Real) -> Surreal {
        Surreal(Kind::Real(real))
    }

    pub(super) fn of_term(exponent: Surreal, coefficient: Real) -> Surreal {
        Surreal::of_terms(vec![Term { exponent, coefficient }])
    }

    pub(super) fn of_terms(terms: Vec<Term>) -> Surreal {
        match &terms[..] {
            [] => Surreal::ZERO,
            [term] if term.exponent.is_zero() => Surreal::of_real(term.coefficient.clone()),
            _ => Surreal::stored(terms, Cow::Borrowed(&ONE), false),
        }
    }

    fn stored(top: Vec<Term>, bottom: Cow<'static, [Term]>, undecided: bool) -> Surreal {
        let own = usize::from(bottom.len() > 1);
        let words = normal_form::size(&top).1 + normal_form::size(&bottom).1 + own * QUOTIENT_WORDS;
        let inner = top.iter().chain(bottom.iter()).filter_map(|term| match &term.exponent.0 {
            Kind::Other(exponent) => Some(exponent),
            Kind::Real(_) => None,
        });
        let (depth, quotients) = inner.fold((1, own), |(depth, quotients), exponent| {
            (depth.max(exponent.depth + 1), quotients.max(exponent.quotients + own))
        });
        Surreal(Kind::Other(Arc::new(Quotient { top, bottom, words, depth, quotients, undecided })))
    }

    /// Returns the quotient by a [`monic`] sum.
    fn quotient(top: Vec<Term>, bottom: Vec<Term>) -> Surreal {
        if top.is_empty() || bottom.len() == 1 {
            return Surreal::of_terms(top);
        }
        match long_division(&top, &bottom) {
            None => Surreal::stored(top, bottom.into(), true),
            Some([quotient, rest]) if rest.is_empty() => Surreal::of_terms(quotient),
            Some([_, rest]) => {
                let (top, bottom) = cancelled(&top, &bottom, rest).unwrap_or((top, bottom));
                Surreal::stored(top, bottom.into(), false)
            }
        }
    }

    pub(super) fn top(&self) -> Cow<'_, [Term]> {
        match &self.0 {
            Kind::Real(real) if real.is_zero() => Cow::Borrowed(&[]),
            Kind::Real(real) => vec![Term { coefficient: real.clone(), ..Term::ONE }].into(),
            Kind::Other(quotient) => Cow::Borrowed(&quotient.top),
        }
    }

    pub(super) fn bottom(&self) -> &[Term] {
        if let Kind::Other(quotient) = &self.0 { &quotient.bottom } else { &ONE }
    }

    /// Returns the terms, if they are finitely many.
    pub(super) fn finite_terms(&self) -> Option<Cow<'_, [Term]>> {
        (self.bottom().len() == 1).then(|| self.top())
    }

    pub(super) fn as_real(&self) -> Option<&Real> {
        if let Kind::Real(real) = &self.0 { Some(real) } else { None }
    }

    pub(super) fn is_zero(&self) -> bool {
        self.as_real().is_some_and(Real::is_zero)
    }

    pub(super) fn words(&self) -> usize {
        match &self.0 {
            Kind::Real(real) => real.size().1,
            Kind::Other(quotient) => quotient.words,
        }
    }

    fn depth(&self) -> usize {
        if let Kind::Other(quotient) = &self.0 { quotient.depth } else { 0 }
    }

    /// Refuses a number that is past the limits. Work on numbers within them needs no other checks.
    pub(super) fn checked(self) -> Result<Surreal> {
        if self.depth() > MAX_DEPTH {
            return Err(Error::SizeLimit(format!("exponents may nest at most {MAX_DEPTH} deep")));
        } else if self.words()
            > if self.bottom().len() == 1 { MAX_WORDS } else { MAX_QUOTIENT_WORDS }
        {
            return Err(too_large());
        }
        if let Kind::Other(quotient) = &self.0 {
            if quotient.quotients > MAX_QUOTIENTS {
                return Err(Error::SizeLimit(format!(
                    "quotients may nest at most {MAX_QUOTIENTS} deep"
                )));
            }
            // A quotient that is kept must be known to be no ordinal.
            let is_ordinal = |term: Term| Surreal::of_terms(vec![term]).to_ordinal().is_some();
            if quotient.undecided && self.unwatched_series().take(64).flatten().all(is_ordinal) {
                return Err(too_large());
            }
        }
        self.check_roots().map(|()| self)
    }

    fn check_roots(&self) -> Result<()> {
        match &self.0 {
            Kind::Real(real) => real.check_roots(),
            Kind::Other(quotient) => {
                quotient.top.iter().chain(quotient.bottom.iter()).try_for_each(|term| {
                    term.coefficient.check_roots().and_then(|()| term.exponent.check_roots())
                })
            }
        }
    }

    pub(super) fn plus(&self, other: &Surreal) -> Surreal {
        if let (Kind::Real(x), Kind::Real(y)) = (&self.0, &other.0) {
            return Surreal::of_real(x.plus(y));
        }
        let (a, b, c, d) = (self.top(), self.bottom(), other.top(), other.bottom());
        if normal_form::compare(b, d).is_eq() {
            return Surreal::quotient(normal_form::sum(&a, &c), b.into());
        }
        Surreal::quotient(normal_form::sum(&product(&a, d), &product(&c, b)), product(b, d))
    }

    pub(super) fn negative(&self) -> Surreal {
        match &self.0 {
            Kind::Real(real) => Surreal::of_real(real.negative()),
            Kind::Other(x) => Surreal::stored(
                x.top.iter().map(Term::negative).collect(),
                x.bottom.clone(),
                x.undecided,
            ),
        }
    }

    /// Returns the sum. Like the other operations, it fails past a stated limit of size.
    pub fn add(&self, other: &Surreal) -> Result<Surreal> {
        let (b, d) = (self.bottom(), other.bottom());
        afford(
            product_cost(&self.top(), d).max(product_cost(&other.top(), b)).max(product_cost(b, d)),
        )?;
        afford_terms(self.top().len() + other.top().len())?;
        self.plus(other).checked()
    }

    /// Returns the difference.
    pub fn sub(&self, other: &Surreal) -> Result<Surreal> {
        self.add(&other.negative())
    }

    /// Returns the product.
    pub fn mul(&self, other: &Surreal) -> Result<Surreal> {
        self.scaled(&other.top(), other.bottom())
    }

    /// Returns the quotient, or an error if `other` is 0.
    pub fn div(&self, other: &Surreal) -> Result<Surreal> {
        if other.is_zero() {
            return Err(Error::Undefined("division by zero".into()));
        }
        let (bottom, unit) = monic(&other.top())?;
        self.scaled(&product(other.bottom(), &[unit]), &bottom)
    }

    fn scaled(&self, top: &[Term], bottom: &[Term]) -> Result<Surreal> {
        let (own_top, own_bottom) = (self.top(), self.bottom());
        afford(product_cost(&own_top, top).max(product_cost(own_bottom, bottom)))?;
        Surreal::quotient(afforded_product(&own_top, top)?, product(own_bottom, bottom)).checked()
    }

    /// Returns the terms of the normal form, from the leading one on. Only a quotient has endless
    /// ones, and then these are the first `omega` of them.
    pub fn terms(&self) -> impl Iterator<Item = Result<Surreal>> {
        self.series().map(|term| Surreal::of_terms(vec![term?]).checked())
    }

    /// Long division, which ends with an error if its work passes a limit.
    pub(super) fn series(&self) -> impl Iterator<Item = Result<Term>> {
        let cost = normal_form::size(self.bottom()).1;
        self.unwatched_series().map(move |term| afford(cost).and(term))
    }

    /// Does that with no regard to time, for a few terms that must always be the same.
    fn unwatched_series(&self) -> impl Iterator<Item = Result<Term>> {
        let (mut rest, bottom) = (Sum::of(self.top().into_owned()), self.bottom());
        let (mut spent, cost) = (0usize, normal_form::size(bottom).1);
        std::iter::from_fn(move || {
            let leading = rest.next().filter(|_| spent <= MAX_COST)?;
            spent += cost + bottom.len() * normal_form::size(std::slice::from_ref(&leading)).1;
            // Each word of a remainder is handled several times over.
            spent += 8 * (bottom.len() - 1);
            Some(afford_size(spent).map(|()| rest.divide(leading, bottom)))
        })
    }

    pub(super) fn leading(&self) -> Option<Term> {
        let top = self.top().first()?.clone();
        Some(Term { exponent: top.exponent.plus(&self.bottom()[0].exponent.negative()), ..top })
    }

    /// Returns the `y` and the real `r` of the leading term `omega^y * r`. The number 0 has none.
    pub fn leading_term(&self) -> Option<(Surreal, Surreal)> {
        self.leading().map(|term| (term.exponent, Surreal::of_real(term.coefficient)))
    }

    /// Returns the number as a rational, if it is one.
    pub fn to_rational(&self) -> Option<Rational> {
        self.as_real()?.as_rational().cloned().map(Rational)
    }

    /// Returns whether this is a real number: neither infinite, nor off a real by an infinitesimal.
    pub fn is_real(&self) -> bool {
        self.as_real().is_some()
    }

    /// Returns the greatest *omnific integer* that is not above this: a number with no negative
    /// exponents and a whole constant term. For a finite number that is the usual floor.
    pub fn floor(&self) -> Result<Surreal> {
        let mut terms = self.series();
        let (mut whole, mut next) = (Vec::new(), terms.next().transpose()?);
        while let Some(term) = next.take_if(|term| term.exponent > Surreal::ZERO) {
            whole.push(term);
            next = terms.next().transpose()?;
        }
        let constant = next.take_if(|term| term.exponent.is_zero()).map(|term| term.coefficient);
        let next = if constant.is_some() { terms.next().transpose()? } else { next };
        let constant = constant.unwrap_or(Real::ZERO);
        let below = constant.as_integer().is_some()
            && next.is_some_and(|term| term.coefficient.sign().is_lt());
        Surreal::of_terms(whole)
            .add(&Surreal::of_real((constant.floor(0) - u8::from(below)).into()))
    }
}

/// Returns the quotient and the remainder, unless that takes too long. With infinite exponents it
/// need not end at all.
fn long_division(top: &[Term], bottom: &[Term]) -> Option<[Vec<Term>; 2]> {
    if top.len() == 1 {
        return Some([Vec::new(), top.into()]);
    }
    let [(top_terms, top_words), (bottom_terms, bottom_words)] =
        [top, bottom].map(normal_form::size);
    let real = top.iter().chain(bottom).all(|term| term.exponent.is_real());
    let own = 2 * (top_terms * bottom_words + bottom_terms * top_words);
    divide(top, bottom, &mut (own + if real { CANCELLING << 6 } else { CANCELLING }).min(MAX_COST))
}

/// Cancels the common factor that Euclid's algorithm finds, given its first remainder. With
/// exponents that are not multiples of one another it need not end, so its work is bounded.
fn cancelled(top: &[Term], bottom: &[Term], mut rest: Vec<Term>) -> Option<(Vec<Term>, Vec<Term>)> {
    let (mut common, mut words) = (bottom.to_vec(), CANCELLING);
    while !rest.is_empty() {
        // Inverting a sum of many roots costs far more than its words tell.
        let next =
            monic(Some(&rest).filter(|rest| rest.len() > 1 && rest[0].coefficient.size().0 <= 8)?)
                .ok()?
                .0;
        [_, rest] = divide(&common, &next, &mut words)?;
        common = next;
    }
    let [[top, _], [bottom, _]] =
        [divide(top, &common, &mut { MAX_COST })?, divide(bottom, &common, &mut { MAX_COST })?];
    Some((top, bottom))
}

impl Ord for Surreal {
    fn cmp(&self, other: &Surreal) -> Ordering {
        match (&self.0, &other.0) {
            (Kind::Real(x), Kind::Real(y)) => x.compare(y),
            (Kind::Other(x), Kind::Other(y)) if Arc::ptr_eq(x, y) => Ordering::Equal,
            _ if self.bottom().len() + other.bottom().len() == 2 => {
                normal_form::compare(&self.top(), &other.top())
            }
            _ => normal_form::compare(self.leading().as_slice(), other.leading().as_slice())
                .then_with(|| {
                    let (left, right) = (
                        product(&self.top(), other.bottom()),
                        product(&other.top(), self.bottom()),
                    );
                    normal_form::compare(&left, &right)
                }),
        }
    }
}

impl PartialOrd for Surreal {
    fn partial_cmp(&self, other: &Surreal) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Surreal {
    fn eq(&self, other: &Surreal) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Surreal {}

/// Only the first terms of the normal form count, since equal numbers may be written differently.
impl Hash for Surreal {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        if let Kind::Real(real) = &self.0 {
            return real.floor(32).hash(hasher);
        }
        for term in self.unwatched_series().take(4).flatten() {
            (term.coefficient.floor(32), term.exponent).hash(hasher);
        }
    }
}

impl Neg for &Surreal {
    type Output = Surreal;

    fn neg(self) -> Surreal {
        self.negative()
    }
}

impl<N: Into<Rational>> From<N> for Surreal {
    fn from(number: N) -> Surreal {
        Surreal::of_real(Real::Rational(number.into().0))
    }
}
