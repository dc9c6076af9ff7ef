//! Sums of products of square roots, as expressions.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use dashu_int::ops::{Abs, BitTest, Gcd, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

/// The positive square root of an irrational number or a large integer, or else of a prime.
///
/// A radicand has integer coefficients, so a root is an algebraic integer. Roots are ordered with
/// each after those in its radicand.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Root(Arc<(usize, Radicals)>);

/// A sum of products of different roots, each with a coefficient other than 0.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Radicals(pub(super) BTreeMap<Vec<Root>, RBig>);

impl Ord for Root {
    fn cmp(&self, other: &Root) -> Ordering {
        if Arc::ptr_eq(&self.0, &other.0) { Ordering::Equal } else { self.0.cmp(&other.0) }
    }
}

impl PartialOrd for Root {
    fn partial_cmp(&self, other: &Root) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Root {
    pub(super) fn of_prime(prime: UBig) -> Root {
        Root(Arc::new((0, RBig::from(prime).into())))
    }

    pub(super) fn of(radicand: Radicals) -> Root {
        let depth = radicand.0.keys().flatten().map(|root| root.0.0).max().unwrap_or(0);
        Root(Arc::new((depth + 1, radicand)))
    }

    pub(super) fn is_of_prime(&self) -> bool {
        self.0.0 == 0
    }

    pub(super) fn radicand(&self) -> &Radicals {
        &self.0.1
    }
}

impl From<RBig> for Radicals {
    fn from(number: RBig) -> Radicals {
        Radicals::term(Vec::new(), number)
    }
}

impl Radicals {
    pub(super) fn term(roots: Vec<Root>, coefficient: RBig) -> Radicals {
        Radicals((!coefficient.is_zero()).then_some((roots, coefficient)).into_iter().collect())
    }

    pub(super) fn plus(mut self, other: Radicals) -> Radicals {
        for (roots, coefficient) in other.0 {
            let sum = self.0.remove(&roots).unwrap_or_default() + coefficient;
            self.0.extend((!sum.is_zero()).then_some((roots, sum)));
        }
        self
    }

    pub(super) fn times(&self, other: &Radicals) -> Radicals {
        let pairs = self.0.iter().flat_map(|a| other.0.iter().map(move |b| (a, b)));
        pairs.fold(Radicals::default(), |sum, ((a, x), (b, y))| {
            let (a, b) = (BTreeSet::from_iter(a), BTreeSet::from_iter(b));
            let single =
                Radicals::term(a.symmetric_difference(&b).copied().cloned().collect(), x * y);
            sum.plus(
                a.intersection(&b).fold(single, |product, root| product.times(root.radicand())),
            )
        })
    }

    /// Does that, unless the time runs out.
    pub(super) fn watched_times(&self, other: &Radicals) -> crate::Result<Radicals> {
        self.0.iter().try_fold(Radicals::default(), |sum, (roots, coefficient)| {
            crate::base::spend(16 * other.0.len())?;
            Ok(sum.plus(Radicals::term(roots.clone(), coefficient.clone()).times(other)))
        })
    }

    /// Returns every root in the expression, at any depth.
    pub(super) fn roots(&self) -> BTreeSet<&Root> {
        let (mut roots, mut stack) = (BTreeSet::new(), vec![self]);
        while let Some(sum) = stack.pop() {
            stack.extend(
                sum.0.keys().flatten().filter(|root| roots.insert(*root)).map(Root::radicand),
            );
        }
        roots
    }

    /// Returns whether the roots are all of coprime integers. Their products are then linearly
    /// independent (Besicovitch), so that the sum can't cancel.
    pub(super) fn is_independent(&self) -> bool {
        let roots = self.roots();
        let is_apart = |root: &&Root| {
            let others = roots.iter().filter(|other| *other != root);
            let integer = |root: &Root| {
                let sum = &root.radicand().0;
                sum.get(&Vec::new()).filter(|_| sum.len() == 1).map(|n| n.numerator().clone())
            };
            let Some(own) = integer(root) else { return false };
            others.map(|other| integer(other)).all(|n| n.is_some_and(|n| n.gcd(&own).is_one()))
        };
        roots.iter().filter(|root| !root.is_of_prime()).all(is_apart)
    }

    /// Returns the `a`, `b` and last root `t` for which this is `a + b t`, if it has a root.
    pub(super) fn split(&self) -> Option<(Radicals, Radicals, &Root)> {
        let (last, mut parts) =
            (self.0.keys().flatten().max()?, [(); 2].map(|()| Radicals::default()));
        for (roots, coefficient) in &self.0 {
            let has = usize::from(roots.last() == Some(last));
            parts[has].0.insert(roots[..roots.len() - has].into(), coefficient.clone());
        }
        let [a, b] = parts;
        Some((a, b, last))
    }

    /// Returns a positive rational, and what is left without it: coprime integer coefficients.
    pub(super) fn content(&self) -> (RBig, Radicals) {
        let (mut top, mut bottom) = (UBig::ZERO, UBig::ONE);
        for coefficient in self.0.values() {
            top = top.gcd(coefficient.numerator().unsigned_abs());
            bottom = &bottom / (&bottom).gcd(coefficient.denominator()) * coefficient.denominator();
        }
        let content = RBig::from_parts(top.into(), bottom);
        let rest =
            self.0.iter().map(|(roots, coefficient)| (roots.clone(), coefficient / &content));
        let rest = Radicals(rest.collect());
        (content, rest)
    }

    /// Returns integers below and above `2^bits` times the sum, whose coefficients are integers.
    /// With `positive`, every sign is taken as plus, which bounds every conjugate.
    pub(super) fn bounds(&self, bits: usize, positive: bool) -> [IBig; 2] {
        let evaluate = |sum: &Radicals, roots: &BTreeMap<&Root, [UBig; 2]>| {
            let mut total = [IBig::ZERO, IBig::ZERO];
            for (factors, coefficient) in &sum.0 {
                let one = [(); 2].map(|()| UBig::ONE << bits);
                let mut product =
                    factors.iter().map(|root| &roots[root]).fold(one, |[low, high], root| {
                        [(low * &root[0]) >> bits, ((high * &root[1]) >> bits) + 1u8]
                    });
                let factor = coefficient.numerator();
                let factor = if positive { factor.abs() } else { factor.clone() };
                if factor < IBig::ZERO {
                    product.reverse();
                }
                total.iter_mut().zip(product).for_each(|(total, end)| *total += &factor * end);
            }
            total
        };
        let mut roots = BTreeMap::new();
        for root in self.roots() {
            let [low, high] = evaluate(root.radicand(), &roots)
                .map(|end| (UBig::try_from(end).unwrap_or_default() << bits).sqrt());
            roots.insert(root, [low, high + 1u8]);
        }
        evaluate(self, &roots)
    }

    /// Returns the integer that a sum with integer coefficients equals, if it is rational.
    ///
    /// It is an algebraic integer of degree at most `2^k`, for `k` roots. So is its distance from
    /// an integer, which is 0 or has a norm of at least 1, and then can't be smaller than the
    /// other conjugates allow.
    pub(super) fn as_integer(&self) -> Option<IBig> {
        let conjugate_bits = self.bounds(0, true)[1].bit_len() + 2;
        let separation = conjugate_bits.saturating_mul(1 << self.roots().len().min(30));
        for bits in std::iter::successors(Some(64), |bits| Some(2 * bits)) {
            let [low, high] = self.bounds(bits, false);
            let integer = &high >> bits;
            if (&integer << bits) < low {
                break;
            } else if (high - low).bit_len().saturating_add(separation) < bits {
                return Some(integer);
            }
        }
        None
    }
}
