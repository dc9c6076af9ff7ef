//! A finite field of ordinals, as a tower of radical extensions of a field of finite nimbers.
//!
//! Each prime has one level, whose variable `y` is its highest generator. The lower generators
//! are powers of `y`, and the one relation is `y^degree = alpha`, Lenstra's constant. An element
//! is its coefficients in `y`, lowest first, each an element of the levels below.

use std::cell::RefCell;
use std::collections::BTreeMap;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::lenstra::{Constant, order_of_two, prime_powers};
use super::terms::{Generator, Terms};
use crate::base::Work;
use crate::number::{Field, Polynomial, add_to, convolve, integer, words};
use crate::short::Worker;
use crate::{Engine, Error, Result};

pub(super) type Word = Polynomial;
/// An element of the field, or of the levels below some level. Its length tells which.
pub(super) type Element = Vec<Word>;

/// The most words in an element.
const MAX_WORDS: usize = 1 << 16;
/// Up to this many words, Karatsuba's method costs more than it saves.
const SCHOOLBOOK: usize = 24;

pub(super) struct Tower<'e> {
    pub(super) levels: Vec<Level>,
    /// The words of a finite coefficient.
    pub(super) width: usize,
    /// The least field of finite nimbers that has the relations' coefficients has this many bits.
    pub(super) bits: usize,
    worker: RefCell<Worker<'e>>,
}

pub(super) struct Level {
    top: Generator,
    pub(super) degree: usize,
    /// The words of a coefficient.
    pub(super) block: usize,
    pub(super) alpha: Shifts,
}

/// A word plus powers of the levels' variables. A product by it takes linear time.
pub(super) struct Shifts {
    scalar: Word,
    /// Each level's index, and the power of its variable.
    powers: Vec<(usize, usize)>,
}

pub(super) fn is_zero(a: &[Word]) -> bool {
    a.iter().all(|&word| word == Word::ZERO)
}

/// Returns `a` as an element of a field of more words.
pub(super) fn widened(a: &[Word], words: usize) -> Element {
    let mut wide = vec![Word::ZERO; words];
    wide[..a.len()].copy_from_slice(a);
    wide
}

/// Adds a generator, and those that its relations are sure to need. A field that is too large is
/// then mostly refused before any constant is worked out for it.
fn include(heights: &mut BTreeMap<usize, u32>, Generator { prime, height }: Generator) {
    let old = heights.entry(prime).or_default();
    let is_new = *old == 0;
    *old = height.max(*old);
    if is_new && let Some(&(prime @ 3.., height)) = prime_powers(order_of_two(prime)).last() {
        include(heights, Generator { prime, height });
    }
}

impl Level {
    /// Returns the power of the variable that is this generator.
    fn power_of(&self, generator: Generator) -> usize {
        generator.prime.pow(self.top.height - generator.height)
    }
}

impl<'e> Tower<'e> {
    /// Returns the least tower with these generators, over finite nimbers of `width` words.
    pub(super) fn new(
        engine: &'e Engine,
        generators: impl IntoIterator<Item = Generator>,
        width: usize,
    ) -> Result<Tower<'e>> {
        let (mut heights, mut constants) = (BTreeMap::new(), Vec::new());
        generators.into_iter().for_each(|generator| include(&mut heights, generator));
        let mut bound = usize::MAX;
        loop {
            let degrees = heights.iter().map(|(&prime, &height)| prime.saturating_pow(height));
            if degrees.fold(width, usize::saturating_mul) > MAX_WORDS {
                return Err(Error::SizeLimit(format!(
                    "this needs a field of nimbers whose elements take over {MAX_WORDS} words, \
                     which is the limit"
                )));
            }
            let Some((&prime, &height)) = heights.range(..bound).next_back() else { break };
            let constant = engine.constant(prime)?;
            constant.generators.iter().for_each(|&generator| include(&mut heights, generator));
            constants.push((Generator { prime, height }, constant));
            bound = prime;
        }
        let mut tower = Tower { levels: vec![], width, bits: 1, worker: engine.worker().into() };
        for (top, constant) in constants.into_iter().rev() {
            let (block, alpha) = (tower.words(), tower.shifts(&constant));
            tower.levels.push(Level { top, degree: top.prime.pow(top.height), block, alpha });
            tower.bits = tower.bits.max(constant.bits());
        }
        Ok(tower)
    }

    pub(super) fn holding(engine: &'e Engine, elements: &[&Terms]) -> Result<Tower<'e>> {
        let powers = elements.iter().flat_map(|terms| terms.0.keys().flatten());
        let width = elements.iter().map(|terms| terms.width()).max().unwrap_or(1);
        Tower::new(engine, powers.map(|&(generator, _)| generator), width)
    }

    /// Yields the highest generator of each prime.
    pub(super) fn generators(&self) -> impl Iterator<Item = Generator> {
        self.levels.iter().map(|level| level.top)
    }

    /// Returns the words of an element.
    pub(super) fn words(&self) -> usize {
        self.levels.last().map_or(self.width, |level| level.block * level.degree)
    }

    /// Returns how many levels an element of so many words has.
    pub(super) fn depth(&self, words: usize) -> usize {
        self.levels.iter().take_while(|level| level.block < words).count()
    }

    pub(super) fn tick(&self, words: usize) -> Work<()> {
        self.worker.borrow_mut().tick_by(1 + words / 16)
    }

    /// Returns the arithmetic of the finite coefficients.
    pub(super) fn field(&self) -> Field<impl FnMut() -> Work<()>> {
        Field(|| self.tick(0))
    }

    fn level_of(&self, generator: Generator) -> usize {
        self.levels.partition_point(|level| level.top.prime < generator.prime)
    }

    pub(super) fn shifts(&self, constant: &Constant) -> Shifts {
        let power = |&generator: &Generator| {
            let index = self.level_of(generator);
            (index, self.levels[index].power_of(generator))
        };
        let powers = constant.generators.iter().map(power).collect();
        Shifts { scalar: Word::of(constant.finite), powers }
    }

    pub(super) fn element(&self, terms: &Terms) -> Element {
        let mut element = vec![Word::ZERO; self.words()];
        for (monomial, coefficient) in &terms.0 {
            let offset = |&(generator, power): &(Generator, usize)| {
                let level = &self.levels[self.level_of(generator)];
                level.power_of(generator) * power * level.block
            };
            add_to(&mut element[monomial.iter().map(offset).sum::<usize>()..], &words(coefficient));
        }
        element
    }

    pub(super) fn terms(&self, a: &[Word]) -> Terms {
        let monomial = |offset: usize| {
            let digits = self.levels.iter().rev().flat_map(|level| {
                (1..=level.top.height).rev().map(move |height| {
                    let generator = Generator { height, ..level.top };
                    (generator, offset / level.block / level.power_of(generator) % generator.prime)
                })
            });
            digits.filter(|&(_, power)| power > 0).collect()
        };
        let terms = a.chunks(self.width).enumerate().filter(|(_, words)| !is_zero(words));
        Terms(terms.map(|(index, words)| (monomial(index * self.width), integer(words))).collect())
    }

    /// Adds `factor` times `a` to `sum`. These may be rows of elements.
    pub(super) fn add_product(&self, sum: &mut [Word], a: &[Word], factor: &Shifts) {
        match factor.scalar {
            Word::ZERO => {}
            Word::ONE => add_to(sum, a),
            scalar => sum.iter_mut().zip(a).for_each(|(sum, a)| *sum = *sum ^ a.times(scalar)),
        }
        for &(index, power) in &factor.powers {
            let Level { degree, block, ref alpha, .. } = self.levels[index];
            for (sum, a) in sum.chunks_mut(degree * block).zip(a.chunks(degree * block)) {
                let (low, high) = sum.split_at_mut(power * block);
                let (kept, wrapped) = a.split_at(high.len());
                add_to(high, kept);
                self.add_product(low, wrapped, alpha);
            }
        }
    }

    pub(super) fn product(&self, a: &[Word], b: &[Word]) -> Work<Element> {
        if let ([a], [b]) = (a, b) {
            return self.tick(0).map(|()| vec![a.times(*b)]);
        }
        // A level takes under 8 times its length, and is at least thrice as long as the next.
        let (mut product, mut scratch) = (a.to_vec(), vec![Word::ZERO; 12 * a.len()]);
        self.multiply(self.depth(a.len()), &mut product, a, b, &mut scratch)?;
        Ok(product)
    }

    fn multiply(
        &self,
        depth: usize,
        out: &mut [Word],
        a: &[Word],
        b: &[Word],
        scratch: &mut [Word],
    ) -> Work<()> {
        let Some(level) = self.levels[..depth].last() else {
            return self.field().multiply(out, a, b, scratch);
        };
        let (wide, scratch) = scratch.split_at_mut(2 * a.len() - level.block);
        self.karatsuba(depth - 1, wide, a, b, scratch)?;
        let (low, high) = wide.split_at(a.len());
        out.copy_from_slice(low);
        self.add_product(&mut out[..high.len()], high, &level.alpha);
        Ok(())
    }

    /// Multiplies two polynomials of one length, whose coefficients have `depth` levels.
    fn karatsuba(
        &self,
        depth: usize,
        out: &mut [Word],
        a: &[Word],
        b: &[Word],
        scratch: &mut [Word],
    ) -> Work<()> {
        let block = self.levels[depth].block;
        if block == 1 && a.len() <= SCHOOLBOOK {
            convolve(out, a, b);
            return Ok(());
        } else if is_zero(a) || is_zero(b) {
            out.fill(Word::ZERO);
            return Ok(());
        } else if a.len() == block {
            return self.multiply(depth, out, a, b, scratch);
        }
        self.tick(a.len())?;
        let half = (a.len() / block).div_ceil(2) * block;
        let ((a_low, a_high), (b_low, b_high)) = (a.split_at(half), b.split_at(half));
        let (low, high) = out.split_at_mut(2 * half);
        let (low, gap) = low.split_at_mut(2 * half - block);
        gap.fill(Word::ZERO);
        self.karatsuba(depth, low, a_low, b_low, scratch)?;
        self.karatsuba(depth, high, a_high, b_high, scratch)?;
        let (middle, scratch) = scratch.split_at_mut(low.len());
        let (sums, scratch) = scratch.split_at_mut(2 * half);
        let (x, y) = sums.split_at_mut(half);
        for (sum, low, high) in [(&mut *x, a_low, a_high), (&mut *y, b_low, b_high)] {
            sum.copy_from_slice(low);
            add_to(sum, high);
        }
        self.karatsuba(depth, middle, x, y, scratch)?;
        add_to(middle, low);
        add_to(middle, high);
        add_to(&mut out[half..], middle);
        Ok(())
    }

    /// In characteristic 2 a square has no cross terms, so it takes linear time.
    pub(super) fn square(&self, a: &[Word]) -> Work<Element> {
        self.tick(a.len())?;
        let Some(level) = self.levels[..self.depth(a.len())].last() else {
            let mut square = a.to_vec();
            return self.field().square(&mut square).map(|()| square);
        };
        let mut wide = vec![Word::ZERO; 2 * a.len()];
        for (place, part) in wide.chunks_mut(2 * level.block).zip(a.chunks(level.block)) {
            match part {
                [word] => place[0] = word.times(*word),
                _ => add_to(place, &self.square(part)?),
            }
        }
        let (low, high) = wide.split_at_mut(a.len());
        self.add_product(low, high, &level.alpha);
        wide.truncate(a.len());
        Ok(wide)
    }

    /// Returns a power of the element by which `times` multiplies.
    pub(super) fn power(
        &self,
        exponent: &UBig,
        times: impl Fn(&[Word]) -> Work<Element>,
    ) -> Work<Element> {
        (0..exponent.bit_len()).rev().try_fold(widened(&[Word::ONE], self.words()), |power, bit| {
            let square = self.square(&power)?;
            if exponent.bit(bit) { times(&square) } else { Ok(square) }
        })
    }
}
