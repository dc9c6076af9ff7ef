//! Values as sums of younger ones, after Fisher, McKay, Milley, Nowakowski and Santos,
//! *Indecomposable combinatorial games*. Theorems have their numbers in that paper.

use std::sync::OnceLock;

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};
use rustc_hash::FxHashSet;

use super::descent::Descent;
use super::switches::Switch;
use super::values::LAST_DAY;
use crate::short::{Dyadic, Game, Store, Value, Worker};
use crate::{Engine, Error, Player, Rational, Result};

/// The most pairs in a list that a theorem gives.
const MAX_PAIRS: u64 = 1 << 20;
/// Where no search is exhaustive, a game with more followers than this gets only a short one.
const MAX_FOLLOWERS: usize = 256;

type Pair = [Game; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Both summands are younger than the sum.
    Plain,
    /// Neither is 0, and their birthdays add up to the sum's.
    Strong,
}

impl Engine {
    /// Returns two values, both younger than `value`, whose sum it is; or `None` if it is
    /// **indecomposable**.
    ///
    /// Theorems decide numbers, nimbers and their sums, and switches and tinies of numbers. A search
    /// decides any value born by day 4. For a later one a pair may be found, or a proof that there is
    /// none; if neither is, the result is [`Error::Undecided`].
    ///
    /// ```
    /// # let engine = onag::Engine::new();
    /// let [h, j] = engine.decomposition(engine.parse("{0|*2}")?)?.unwrap();
    /// assert_eq!(engine.text(engine.add(h, j)?)?, "^*3");
    /// assert_eq!(engine.decomposition(engine.parse("*8")?)?, None);
    /// # Ok::<(), onag::Error>(())
    /// ```
    pub fn decomposition(&self, value: Value) -> Result<Option<[Value; 2]>> {
        Ok(self.one_pair(self.game(value)?, Kind::Plain)?.map(|pair| self.handles(pair)))
    }

    /// Returns two values other than 0 that add up to `value`, and whose birthdays add up to its
    /// birthday; or `None` if there are none. It is like [`decomposition`](Self::decomposition),
    /// but the search decides any value born by day 7.
    pub fn strong_decomposition(&self, value: Value) -> Result<Option<[Value; 2]>> {
        Ok(self.one_pair(self.game(value)?, Kind::Strong)?.map(|pair| self.handles(pair)))
    }

    /// Returns every unordered pair that is a [`decomposition`](Self::decomposition). After day 4
    /// that is [`Error::Undecided`], unless a theorem says that there is none.
    pub fn decompositions(&self, value: Value) -> Result<Vec<[Value; 2]>> {
        self.all_pairs(self.game(value)?, Kind::Plain)
    }

    /// Returns every unordered pair that is a [`strong_decomposition`](Self::strong_decomposition).
    /// After day 7 that is [`Error::Undecided`], except for a number or a nimber.
    pub fn strong_decompositions(&self, value: Value) -> Result<Vec<[Value; 2]>> {
        self.all_pairs(self.game(value)?, Kind::Strong)
    }

    fn handles(&self, pair: Pair) -> [Value; 2] {
        pair.map(|g| self.handle(g))
    }

    fn one_pair(&self, g: Game, kind: Kind) -> Result<Option<Pair>> {
        if let Some(verdict) = self.store.pair_by_theorem(g)? {
            return Ok(verdict);
        }
        let mut search = SummandSearch::new(self, g, kind)?;
        if let Some(day) = search.deciding_day() {
            return Ok(search.among_born_by(day, 1)?.pop());
        }
        let (mut likely, is_small) = self.store.likely_summands(g);
        match search.by_rule()? {
            Some(None) => return Ok(None),
            summand => likely.extend(summand.flatten()),
        }
        likely.extend(search.worker.uptimal_summands(g)?);
        for h in likely {
            let birthday = search.birthday_of(h)?;
            if let Some(pair) = search.with(h, &birthday)? {
                return Ok(Some(pair));
            }
        }
        if search.is_proved_indecomposable()? {
            return Ok(None);
        }
        // What is strongly decomposable by day 7 must be found decomposable too.
        let is_small = is_small || search.birthday <= (2 * LAST_DAY + 1).into();
        let day = if is_small { LAST_DAY } else { LAST_DAY - 1 };
        search.among_born_by(day, 1)?.pop().map(Some).ok_or_else(|| {
            search.past_limit(&format!("undecided: no summand is born by day {day}, but"))
        })
    }

    fn all_pairs(&self, g: Game, kind: Kind) -> Result<Vec<[Value; 2]>> {
        let pairs = if self.store.pair_by_theorem(g)? == Some(None) {
            vec![]
        } else if kind == Kind::Strong && g.is_number() {
            self.strong_pairs_of_number(g.stop)?
        } else if let Some(n) = self.store.as_nimber(g).filter(|_| kind == Kind::Strong) {
            self.strong_pairs_of_nimber(n)?
        } else {
            let mut search = SummandSearch::new(self, g, kind)?;
            let day = search.deciding_day();
            if day.is_none()
                && (search.by_rule()? == Some(None) || search.is_proved_indecomposable()?)
            {
                return Ok(vec![]);
            }
            let day = day.ok_or_else(|| search.past_limit("not all pairs can be listed:"))?;
            search.among_born_by(day, usize::MAX)?
        };
        Ok(pairs.into_iter().map(|pair| self.handles(pair)).collect())
    }

    /// By Theorem 15 both summands are numbers. Birthdays of numbers add only if the two have one
    /// sign and one is an integer.
    fn strong_pairs_of_number(&self, x: Dyadic) -> Result<Vec<Pair>> {
        let dyadics = &self.store.dyadics;
        let most = dyadics.get(if dyadics.is_integer(x) { dyadics.half(x) } else { x });
        let (unit, mut integer, mut worker) = (self.store.unit(x), Dyadic::ZERO, self.worker());
        let pair = |_| {
            worker.tick()?;
            integer = dyadics.add(integer, unit);
            Ok([integer, dyadics.sub(x, integer)].map(Game::number))
        };
        (0..listable(most.abs().floor().to_u64())?).map(pair).collect()
    }

    /// By Theorem 26 both summands are nimbers. Their sizes add only if they share no bit.
    fn strong_pairs_of_nimber(&self, n: Dyadic) -> Result<Vec<Pair>> {
        let (store, dyadics, mut worker) = (&self.store, &self.store.dyadics, self.worker());
        let size = dyadics.get(n).dyadic_parts().0.unsigned_abs();
        // The top bit goes to the second summand.
        let bits: Vec<usize> = (0..size.bit_len() - 1).filter(|&bit| size.bit(bit)).collect();
        let count = listable((bits.len() < 64).then(|| (1 << bits.len()) - 1))?;
        let pair = |choice: u64| {
            worker.tick_by(size.bit_len())?;
            let chosen = bits.iter().enumerate().filter(|(place, _)| choice >> place & 1 == 1);
            let part = chosen.fold(IBig::ZERO, |part, (_, &bit)| part + (IBig::ONE << bit));
            let part = dyadics.intern(Rational::dyadic(part, 0));
            Ok([store.nimber(part)?, store.nimber(dyadics.xor(n, part))?])
        };
        (1..=count).map(pair).collect()
    }
}

fn listable(count: Option<u64>) -> Result<u64> {
    count.filter(|&count| count <= MAX_PAIRS).ok_or_else(|| {
        Error::SizeLimit(format!("a list of decompositions may have at most {MAX_PAIRS} pairs"))
    })
}

impl Store {
    /// Returns 1 or -1, whichever has the sign of `x`.
    fn unit(&self, x: Dyadic) -> Dyadic {
        Dyadic::integer(self.dyadics.sign(x) as i16)
    }

    /// For a number plus a nimber, returns a strong decomposition, or `Some(None)` if it has no
    /// decomposition at all: Theorems 14 and 25, and `b(x + *n) = b(x) + n`.
    fn pair_by_theorem(&self, g: Game) -> Result<Option<Option<Pair>>> {
        let (dyadics, x) = (&self.dyadics, g.stop);
        let Some(n) = self.as_nimber(Game::of(g.shape)) else { return Ok(None) };
        Ok(Some(if n == Dyadic::ZERO {
            let pair = [self.unit(x), dyadics.sub(x, self.unit(x))].map(Game::number);
            (dyadics.get(x).abs() > 1.into()).then_some(pair)
        } else if x == Dyadic::ZERO {
            let top = IBig::ONE << (dyadics.get(n).bits() - 1);
            let top = dyadics.intern(Rational::dyadic(top, 0));
            (top != n).then_some([self.nimber(dyadics.xor(n, top))?, self.nimber(top)?])
        } else {
            Some([Game::number(x), Game::of(g.shape)])
        }))
    }

    /// Returns summands that are worth a try beyond the census: the stops and the followers. Also
    /// returns whether the followers are few enough to be among them.
    fn likely_summands(&self, g: Game) -> (Vec<Game>, bool) {
        let span = self.span(g);
        let mut likely = Player::BOTH.map(|player| Game::number(span.of(player).number)).to_vec();
        if self.is_closed(g) {
            // The number has its turn as a stop. This leaves an up, a down or their starred kin.
            likely.extend([(1, 0), (-1, 0), (1, 1), (-1, 1)].map(|(n, m)| self.common(n, m)));
        }
        let (followers, are_all) = self.first_followers(g, MAX_FOLLOWERS);
        likely.extend(followers.into_iter().filter(|_| are_all).rev());
        (likely, are_all)
    }

    /// Returns up to so many followers other than `g`, the nearest first, and whether they are all.
    pub(super) fn first_followers(&self, g: Game, most: usize) -> (Vec<Game>, bool) {
        let (mut followers, mut next) = (Vec::new(), Some(g));
        for place in 0.. {
            let Some(follower) = next else { break };
            for player in Player::BOTH {
                let Ok(options) = self.options(follower, player) else { return (followers, false) };
                for option in options {
                    if followers.len() == most {
                        return (followers, false);
                    } else if !followers.contains(&option) {
                        followers.push(option);
                    }
                }
            }
            next = followers.get(place).copied();
        }
        (followers, true)
    }
}

/// The values born by one day, oldest first, with their birthdays.
struct Summands {
    listed: Vec<(Game, Rational)>,
    set: FxHashSet<Game>,
}

#[derive(Default)]
struct SummandsByDay([OnceLock<Summands>; LAST_DAY + 1]);

impl SummandsByDay {
    fn born_by(&self, engine: &Engine, day: usize) -> Result<&Summands> {
        if let Some(summands) = self.0[day].get() {
            return Ok(summands);
        }
        let mut listed =
            if day == 0 { vec![] } else { self.born_by(engine, day - 1)?.listed.clone() };
        let census = engine.born_by(day)?;
        while let Some(value) = census.get(engine, listed.len() as u64)? {
            listed.push((engine.game(value)?, day.into()));
        }
        let set = listed.iter().map(|&(g, _)| g).collect();
        Ok(self.0[day].get_or_init(|| Summands { listed, set }))
    }
}

/// A search for the summands of one game.
struct SummandSearch<'e> {
    worker: Worker<'e>,
    summands: &'e SummandsByDay,
    g: Game,
    birthday: Rational,
    kind: Kind,
}

/// Returns a day as an index, if it has a census.
fn listed_day(day: &Rational) -> Option<usize> {
    day.to_u64().filter(|&day| day <= LAST_DAY as u64).map(|day| day as usize)
}

impl<'e> SummandSearch<'e> {
    fn new(engine: &'e Engine, g: Game, kind: Kind) -> Result<Self> {
        let (summands, birthday) =
            (engine.table(SummandsByDay::default), engine.birthday(engine.handle(g))?);
        Ok(SummandSearch { worker: engine.worker(), summands, g, birthday, kind })
    }

    fn birthday_of(&mut self, h: Game) -> Result<Rational> {
        Ok(self.worker.store.dyadics.get(self.worker.birthday(h)?))
    }

    /// Returns the day by which the older summand of any pair is born, if it has a census.
    fn deciding_day(&self) -> Option<usize> {
        listed_day(&match self.kind {
            Kind::Plain => &self.birthday - Rational::from(1),
            Kind::Strong => (&self.birthday * Rational::dyadic(IBig::ONE, 1)).floor(),
        })
    }

    /// For a switch, a tiny or a miny of numbers, returns a summand, or `Some(None)` if it has none.
    fn by_rule(&mut self) -> Result<Option<Option<Game>>> {
        let (engine, day) = (self.worker.engine, &self.birthday - Rational::from(1));
        let summand = match Switch::of(&mut self.worker, self.g)? {
            Some(switch) if self.kind == Kind::Strong => switch.strong_summand(),
            Some(switch) => switch.summand(&mut self.worker, &day)?,
            None => match self.threat()? {
                Some(x) => (x.abs() > 1.into()).then(|| x.checked_div(&x.abs())).flatten(),
                None => return Ok(None),
            },
        };
        Ok(Some(summand.map(|z| engine.dyadic(z)).transpose()?.map(Game::number)))
    }

    /// Returns the `-x` of `Tiny(x)`, or the `x` of `Miny(x)`, for a positive number `x`.
    fn threat(&mut self) -> Result<Option<Rational>> {
        let store = self.worker.store;
        for player in Player::BOTH {
            let Some(option) = store.options(self.g, player).ok().and_then(|mut all| all.pop())
            else {
                continue;
            };
            let threat = Game::number(store.span(option).of(player).number);
            let [left, right] = player.sides(threat, Game::ZERO);
            let switch = self.worker.canonical(&[left], &[right])?;
            let [left, right] = player.sides(switch, Game::ZERO);
            if Switch::of(&mut self.worker, switch)?.is_some()
                && self.worker.canonical(&[left], &[right])? == self.g
            {
                return Ok(Some(store.dyadics.get(threat.stop)));
            }
        }
        Ok(None)
    }

    fn is_proved_indecomposable(&mut self) -> Result<bool> {
        Descent::proves(&mut self.worker, self.g, &(&self.birthday - Rational::from(1)))
    }

    fn past_limit(&self, finding: &str) -> Error {
        let last = if self.kind == Kind::Plain { LAST_DAY + 1 } else { 2 * LAST_DAY + 1 };
        Error::Undecided(format!(
            "{finding} the search is exhaustive only for values born by day {last}, and this one \
             is born on day {}",
            self.birthday
        ))
    }

    /// Returns the decomposition in which `h` is a summand, if there is one.
    fn with(&mut self, h: Game, birthday: &Rational) -> Result<Option<Pair>> {
        if h == Game::ZERO || *birthday >= self.birthday {
            return Ok(None);
        }
        self.worker.tick()?;
        let j = self.worker.sub(self.g, h)?;
        // Birthdays are subadditive, so in a strong pair `j` can't be born any earlier than this.
        let latest = match self.kind {
            Kind::Plain => &self.birthday - Rational::from(1),
            Kind::Strong => &self.birthday - birthday,
        };
        let fits = match listed_day(&latest) {
            Some(day) => self.summands.born_by(self.worker.engine, day)?.set.contains(&j),
            None => self.birthday_of(j)? <= latest,
        };
        Ok(fits.then_some([h, j]))
    }

    /// Returns up to `enough` of the pairs that have a summand born by `day`.
    fn among_born_by(&mut self, day: usize, enough: usize) -> Result<Vec<Pair>> {
        let (summands, mut pairs) = (self.summands, Vec::<Pair>::new());
        for (h, birthday) in &summands.born_by(self.worker.engine, day)?.listed {
            if pairs.len() == enough {
                break;
            } else if pairs.iter().all(|[_, j]| j != h) {
                pairs.extend(self.with(*h, birthday)?);
            }
        }
        Ok(pairs)
    }
}
