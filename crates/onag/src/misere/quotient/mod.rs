//! Misère quotients of heap games, after Plambeck and Siegel, *Misère quotients for impartial
//! games*. Candidates are refined until one is verified.

mod monoid;
mod presentation;
mod refine;
mod solver;
mod verify;

use monoid::Word;
use solver::QuotientSolver;

use super::heaps;
use crate::base::Loan;
use crate::impartial::{HeapRules, Period};
use crate::short::Worker;
use crate::{Engine, Error, Result};

/// The steps that a search with no last heap may take: some seconds' worth.
const SEARCH_STEPS: u64 = 1 << 28;
/// The last heap of such a search.
const SEARCH_HEAPS: u64 = 2000;

/// The misère quotient of the sums of heaps up to some size: the commutative monoid of their
/// classes, in which two sums are alike if adding any third gives both the same misère outcome.
///
/// Elements are numbered from 0, which is the identity, and a method that takes one panics if it is
/// not below the [order](Self::order). At all times the quotient is proved to give the outcome of
/// every sum of its heaps, however many. It does not depend on an engine.
///
/// ```
/// use onag::Engine;
/// use onag::impartial::HeapRules;
/// use onag::misere::MisereQuotient;
///
/// let mut kayles = MisereQuotient::new(&HeapRules::octal("0.77")?);
/// kayles.search(&Engine::new())?;
/// assert_eq!((kayles.order(), kayles.period().unwrap().period), (40, 12));
/// assert!(kayles.is_p(kayles.element([2, 2]).unwrap()));
/// # Ok::<(), onag::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MisereQuotient {
    rules: HeapRules,
    solver: QuotientSolver,
    period: Option<Period>,
}

impl MisereQuotient {
    /// Returns the quotient of heap 0 alone.
    pub fn new(rules: &HeapRules) -> MisereQuotient {
        MisereQuotient { rules: rules.clone(), solver: QuotientSolver::new(), period: None }
    }

    /// Takes in the heaps below `heaps`, or stops sooner at a proved [period](Self::period).
    ///
    /// A heap with which no quotient is found, since it is infinite or too large, is
    /// [`Error::Undecided`]. After any error this is the quotient of the heaps before.
    pub fn extend(&mut self, engine: &Engine, heaps: u64) -> Result<()> {
        self.grow(&mut engine.worker(), heaps)
    }

    /// [Extends](Self::extend) to a period, or for some seconds' worth of work.
    pub fn search(&mut self, engine: &Engine) -> Result<()> {
        self.search_within(engine, SEARCH_STEPS)
    }

    pub(super) fn search_within(&mut self, engine: &Engine, steps: u64) -> Result<()> {
        engine.worker().within(steps, |worker| self.grow(worker, SEARCH_HEAPS + 1)).map(drop)
    }

    /// Returns about how much memory it holds.
    pub(super) fn bytes(&self) -> usize {
        self.solver.option_count * size_of::<Word>() + 3 * self.order() * self.order()
    }

    fn grow(&mut self, worker: &mut Worker<'_>, heaps: u64) -> Result<()> {
        let mut loan = Loan::new(&worker.engine.budget);
        while self.period.is_none() && self.computed() < heaps {
            let heap = self.computed();
            let options = heaps::options(worker, &self.rules, heap)?;
            loan.grow_to(self.bytes() + size_of_val(&options[..]))?;
            if !self.solver.push(worker, options)? {
                return Err(Error::Undecided(format!(
                    "no misère quotient was found with heap {heap}: it is infinite, or the search \
                     for it passes a limit of size, such as {} elements",
                    refine::MAX_ORDER
                )));
            }
            // Each look is quadratic at worst, so in a long sequence they are spaced out.
            if heap < 1024 || heap.is_multiple_of(heap.next_power_of_two() / 64) {
                self.period = self.find_period(worker)?;
            }
        }
        Ok(())
    }

    /// The **periodicity theorem** holds as in normal play: past the bound, a heap's options have
    /// the same elements as those of the heap one period less, so the proof covers it too.
    fn find_period(&self, worker: &mut Worker<'_>) -> Result<Option<Period>> {
        let elements = &self.solver.monoid.of_heap;
        let is_proved = |preperiod, period| {
            self.rules.periodic_from(preperiod, period).is_some_and(|heap| heap <= elements.len())
        };
        for period in (1..).take_while(|&period| is_proved(0, period)) {
            let differs = |&heap: &usize| elements[heap] != elements[heap + period];
            let preperiod = (0..elements.len() - period).rfind(differs).map_or(0, |heap| heap + 1);
            worker.tick_by((elements.len() - preperiod - period) / 16 + 1)?;
            if is_proved(preperiod, period) {
                let (preperiod, period) = (preperiod as u64, period as u64);
                return Ok(Some(Period { preperiod, period, saltus: 0 }));
            }
        }
        Ok(None)
    }

    /// Returns how many heaps, from heap 0, have been worked out one by one.
    pub fn computed(&self) -> u64 {
        self.solver.monoid.of_heap.len() as u64
    }

    /// Returns the period of the heaps' elements, if it is proved. This is then the quotient of the
    /// whole game.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// Returns how many elements there are.
    pub fn order(&self) -> usize {
        self.solver.monoid.order()
    }

    /// Returns the element of a sum of heaps, or `None` if one is beyond the quotient.
    pub fn element(&self, heaps: impl IntoIterator<Item = u64>) -> Option<usize> {
        heaps.into_iter().try_fold(0, |sum, heap| {
            let heap = match self.period {
                Some(law) if heap >= law.preperiod => {
                    law.preperiod + (heap - law.preperiod) % law.period
                }
                _ => heap,
            };
            let element = self.solver.monoid.of_heap.get(usize::try_from(heap).ok()?)?;
            Some(self.product(sum, usize::from(*element)))
        })
    }

    /// Returns the element of the sum of positions with these elements.
    pub fn product(&self, x: usize, y: usize) -> usize {
        let row = self.solver.monoid.products.chunks(self.order()).nth(x);
        row.expect("an element is below the order")[y].into()
    }

    /// Returns whether an element is in the *P-portion*: the player to move loses its positions.
    pub fn is_p(&self, element: usize) -> bool {
        self.solver.monoid.is_p[element]
    }

    /// Returns an element as a product of the generators, such as `1` or `ab^2`.
    pub fn name(&self, element: usize) -> String {
        let monoid = &self.solver.monoid;
        presentation::name(&monoid.generators(), &monoid.least[element])
    }

    /// Returns the heaps whose elements are the generators `a`, `b` and so on: those that are not
    /// products of the elements of smaller heaps.
    pub fn generators(&self) -> Vec<u64> {
        self.solver.monoid.generators().into_iter().map(u64::from).collect()
    }

    /// Returns relations that define the monoid, as pairs of equal products. Replacing the first of
    /// a pair by the second, in any order, takes any product to an element's [name](Self::name).
    pub fn relations(&self) -> Vec<[String; 2]> {
        let (monoid, generators) = (&self.solver.monoid, self.solver.monoid.generators());
        let relation = |word: &Word| {
            let least = &monoid.least[usize::from(monoid.of_position(word))];
            [word, least].map(|word| presentation::name(&generators, word))
        };
        monoid.reducible().iter().map(relation).collect()
    }
}
