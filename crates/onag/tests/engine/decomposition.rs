//! Fisher, McKay, Milley, Nowakowski and Santos, *Indecomposable combinatorial games*: each result
//! under its number in that paper, and each shortcut beside a plain search.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::ops::Deref;

use onag::Player::{Left, Right};
use onag::{Engine, Error, Hackenbush, Player, Rational, Result, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::census::all;
use crate::games;
use crate::naive::two_to;
use crate::support::{Bridge, check};

/// An engine that panics in place of failing, with the values born by day 3.
struct Lab {
    engine: Bridge,
    census: Vec<Value>,
}

impl Deref for Lab {
    type Target = Bridge;

    fn deref(&self) -> &Bridge {
        &self.engine
    }
}

type Pairs = FxHashSet<[Value; 2]>;

/// Returns a list of unordered pairs, which must have no repeats, as a set of ordered ones.
fn both_ways(pairs: Vec<[Value; 2]>) -> Pairs {
    let set: Pairs = pairs.iter().flat_map(|&[h, j]| [[h, j], [j, h]]).collect();
    assert_eq!(set.len(), pairs.iter().map(|[h, j]| 1 + usize::from(h != j)).sum::<usize>());
    set
}

impl Lab {
    fn new() -> Lab {
        let engine = Bridge::default();
        Lab { census: all(&engine, engine.born_by(3)), engine }
    }

    fn read(&self, text: &str) -> Value {
        self.parse(text).unwrap()
    }

    fn star(&self, n: u64) -> Value {
        self.nimber(n).unwrap()
    }

    fn plus(&self, g: Value, h: Value) -> Value {
        self.add(g, h).unwrap()
    }

    fn b(&self, g: Value) -> u64 {
        self.birthday(g).unwrap().to_u64().unwrap()
    }

    fn stop_sign(&self, g: Value, player: Player) -> std::cmp::Ordering {
        self.stop(g, player).unwrap().cmp(&Rational::ZERO)
    }

    fn d(&self, g: Value, player: Player) -> u64 {
        self.distance(g, player).unwrap().to_u64().unwrap()
    }

    fn those(&self, test: impl Fn(Value) -> Result<bool>) -> Vec<Value> {
        self.census.iter().copied().filter(|&g| test(g).unwrap()).collect()
    }

    /// The census, and some values of the next days.
    fn many(&self) -> Vec<Value> {
        let later =
            [4, 5].map(|day| [self.random_values(day, 150, 1), self.random_dicotic(day, 150, 1)]);
        let later = later.into_iter().flatten().flat_map(|census| all(self, census));
        self.census.iter().copied().chain(later).collect()
    }

    /// The numbers born by a day, from the definition.
    fn numbers(&self, day: u64) -> Vec<Value> {
        let grid = (-16 * 6..=16 * 6).map(|n| self.number(Rational::from(n) * two_to(-4)).unwrap());
        grid.filter(|&x| self.b(x) <= day).collect()
    }

    /// The stalks of Blue-Red-Green Hackenbush that have this many edges.
    fn stalks(&self, edges: u32) -> Vec<Value> {
        let word =
            |n: usize| (0..edges).map(move |place| ['B', 'R', 'G'][n / 3usize.pow(place) % 3]);
        let stalk = |n| String::from_iter(word(n)).parse::<Hackenbush>().unwrap();
        (0..3usize.pow(edges)).map(|n| self.value(&stalk(n)).unwrap()).collect()
    }

    fn is_pair(&self, g: Value, [h, j]: [Value; 2], strong: bool) -> bool {
        let (b, days) = (self.b(g), [self.b(h), self.b(j)]);
        self.plus(h, j) == g && days[0].max(days[1]) < b && (!strong || days[0] + days[1] == b)
    }

    /// Tries every value that is old enough as a summand.
    fn plain_pairs(&self, g: Value, strong: bool) -> Pairs {
        let last = if strong { self.b(g) / 2 } else { self.b(g).saturating_sub(1) };
        let summands = all(self, self.born_by(last as usize));
        let pairs = summands.into_iter().map(|h| [h, self.sub(g, h).unwrap()]);
        pairs
            .filter(|&pair| self.is_pair(g, pair, strong))
            .flat_map(|[h, j]| [[h, j], [j, h]])
            .collect()
    }

    /// Checks the witness and the list against the plain search, and returns the pairs.
    fn checked_pairs(&self, g: Value, strong: bool) -> Pairs {
        let plain = self.plain_pairs(g, strong);
        let (one, every) = match strong {
            true => (self.strong_decomposition(g), self.strong_decompositions(g)),
            false => (self.decomposition(g), self.decompositions(g)),
        };
        assert!(one.unwrap().map_or(plain.is_empty(), |pair| plain.contains(&pair)));
        assert_eq!(both_ways(every.unwrap()), plain, "{:?}", self.text(g));
        plain
    }

    /// Returns the right distance by its definition, and the optimal options.
    fn plain_distance(&self, g: Value) -> (u64, Vec<Value>) {
        if (0..=self.b(g) + 1).any(|k| self.leq(g, self.star(k)).unwrap()) {
            return (0, vec![]);
        }
        let cost = |r: Value| {
            let replies = self.options(r, Left).unwrap().into_iter();
            let replies = replies.map(|reply| self.plain_distance(reply).0);
            (replies.fold(1 + self.plain_distance(r).0, u64::max), r)
        };
        let options = self.options(g, Right).unwrap().into_iter();
        let costs: Vec<_> =
            options.filter(|&r| self.stop_sign(r, Left).is_le()).map(cost).collect();
        let least = costs.iter().map(|&(cost, _)| cost).min().unwrap();
        (least, costs.into_iter().filter(|&(cost, _)| cost == least).map(|(_, r)| r).collect())
    }

    fn followers(&self, g: Value) -> FxHashSet<Value> {
        let options = Player::BOTH.into_iter().flat_map(|player| self.options(g, player).unwrap());
        options.flat_map(|option| self.followers(option)).chain([g]).collect()
    }
}

#[test]
fn the_census_of_decompositions() {
    let lab = Lab::new();
    let (mut counts, mut weak) = ([[0; 3]; 4], FxHashSet::default());
    for &g in &lab.census {
        let [plain, strong] = [false, true].map(|strong| lab.checked_pairs(g, strong));
        assert!(strong.is_subset(&plain));
        let row = &mut counts[lab.b(g) as usize];
        row[usize::from(!plain.is_empty())] += 1;
        row[2] += usize::from(!strong.is_empty());
        weak.extend((strong.is_empty() && !plain.is_empty()).then_some(g));
    }
    assert_eq!(counts, [[1, 0, 0], [3, 0, 0], [14, 4, 4], [1407, 45, 36]]);
    let nine = ["^^", "^^*", "^*3", "{1,1*|*}", "{1/2|-1/2}"].map(|text| lab.read(text));
    assert_eq!(weak, nine.into_iter().flat_map(|g| [g, lab.neg(g).unwrap()]).collect());
    let early = lab.those(|g| Ok(lab.b(g) <= 2 && lab.decomposition(g)?.is_some()));
    assert_eq!(early, ["2", "-2", "1*", "-1*"].map(|text| lab.read(text)));
}

#[test]
fn later_values_against_the_plain_search() {
    let lab = Lab::new();
    let some = all(&lab, lab.random_values(3, 8, 2));
    let sums = some.iter().zip(&lab.census[3..]).map(|(&h, &j)| lab.plus(h, j));
    for g in sums.chain(all(&lab, lab.random_values(4, 4, 2))) {
        lab.checked_pairs(g, true);
        if lab.b(g) <= 4 {
            lab.checked_pairs(g, false);
        }
    }
}

#[test]
fn past_the_search_an_answer_is_a_pair_or_a_limit() -> Result<()> {
    let lab = Lab::new();
    let undecided =
        |error: Error| matches!(error, Error::Undecided(why) if why.contains("exhaustive"));
    for text in ["+-4", "Tiny(1/4)", "+-1000000000000", "^<4>"] {
        assert_eq!(lab.decomposition(lab.read(text))?, None, "{text}");
    }
    assert!(undecided(lab.decomposition(lab.read("{5|4||-5}")).unwrap_err()));
    assert_eq!(lab.strong_decomposition(lab.read("+-4"))?, None);
    assert!(undecided(lab.strong_decomposition(lab.read("{8|7||-8}")).unwrap_err()));
    assert!(undecided(lab.decompositions(lab.read("5")).unwrap_err()));
    assert!(undecided(lab.strong_decompositions(lab.read("9*")).unwrap_err()));
    assert_eq!(lab.decompositions(lab.read("*1024"))?, Vec::<[Value; 2]>::new());
    for (text, strong) in
        [("{100|98}", true), ("^1000000", false), ("1000000*", true), ("^*64", false)]
    {
        let g = lab.read(text);
        let pair = if strong { lab.strong_decomposition(g) } else { lab.decomposition(g) };
        assert!(lab.is_pair(g, pair?.unwrap(), strong), "{text}");
    }
    let large = [lab.read("1000000000000"), lab.star(u64::MAX)];
    assert!(
        large.iter().all(|&g| matches!(lab.strong_decompositions(g), Err(Error::SizeLimit(_))))
    );
    Ok(())
}

#[test]
fn decomposable_but_not_strongly() -> Result<()> {
    let lab = Lab::new();
    let [g, h, j] = ["{0|*2}", "*2", "^*"].map(|text| lab.read(text));
    assert_eq!(([g, h, j].map(|g| lab.b(g)), lab.plus(h, j)), ([3, 2, 2], g));
    assert!(both_ways(lab.decompositions(g)?).contains(&[h, j]));
    assert_eq!(lab.strong_decomposition(g)?, None);
    Ok(())
}

#[test]
fn two_younger_games_never_cancel_an_indecomposable_one() -> Result<()> {
    let lab = Lab::new();
    let younger = all(&lab, lab.born_by(2));
    let sums: FxHashSet<_> = younger
        .iter()
        .flat_map(|&h| younger.iter().map(move |&j| (h, j)))
        .map(|(h, j)| lab.plus(h, j))
        .collect();
    for g in lab.those(|g| Ok(lab.b(g) == 3 && lab.decomposition(g)?.is_none())) {
        assert!(!sums.contains(&lab.neg(g)?));
    }
    let longer: FxHashSet<_> = lab.stalks(7).into_iter().collect();
    for h in lab.stalks(6) {
        assert!(!longer.contains(&lab.neg(lab.plus(lab.star(8), h))?));
    }
    Ok(())
}

#[test]
fn birthdays_of_numbers_and_nimbers_3_6_9() -> Result<()> {
    let lab = Lab::new();
    let height = |g| u64::from(lab.tree(g).birthday());
    for (m, n) in (0..4u64).flat_map(|m| (0..5u64).map(move |n| (m, n))) {
        assert_eq!(lab.plus(lab.star(m), lab.star(n)), lab.star(m ^ n));
        for r in (0..1 << n).filter(|r| n == 0 || r % 2 == 1) {
            let size = Rational::from(m) + Rational::from(r) * two_to(-(n as i32));
            for x in [lab.number(-&size)?, lab.number(size)?] {
                assert_eq!(lab.b(x), if n == 0 { m } else { m + n + 1 });
                for k in 0..5 {
                    let sum = lab.plus(x, lab.star(k));
                    assert_eq!([lab.b(sum), height(sum)], [lab.b(x) + k; 2]);
                    assert_eq!(lab.ordinal_sum(x, lab.star(k))?, sum);
                }
            }
        }
    }
    Ok(())
}

#[test]
fn a_number_translates_the_canonical_form_7_8_10() -> Result<()> {
    let lab = Lab::new();
    for g in lab.those(|g| Ok(lab.as_number(g)?.is_none())) {
        for x in lab.numbers(2) {
            // The reference adds and simplifies with no knowledge of the theorem.
            let (sum, x) = (lab.tree(g) + lab.tree(x), lab.tree(x));
            for player in Player::BOTH {
                let moved: FxHashSet<_> =
                    lab.tree(g).options(player).map(|option| option + x).collect();
                assert_eq!(moved, sum.options(player).collect());
            }
        }
    }
    let (switch, sum) = (lab.read("{1/2|-1/2}"), lab.read("{1|0}"));
    assert_eq!((lab.plus(lab.read("1/2"), switch), lab.b(switch), lab.b(sum)), (sum, 3, 2));
    Ok(())
}

#[test]
fn a_stalk_is_born_on_the_day_of_its_length() -> Result<()> {
    let lab = Lab::new();
    assert!((1..=7).all(|edges| lab.stalks(edges).iter().all(|&g| lab.b(g) == edges.into())));
    let (stalks, mut additive) = ([1, 2].map(|edges| lab.stalks(edges)).concat(), 0);
    for (&g, &h) in stalks.iter().flat_map(|g| stalks.iter().map(move |h| (g, h))) {
        let sum = lab.ordinal_sum(g, h)?;
        if sum == lab.plus(g, h) {
            assert!(both_ways(lab.strong_decompositions(sum)?).contains(&[g, h]));
            additive += 1;
        }
    }
    assert!(additive > 0);
    Ok(())
}

#[test]
fn numbers_14_15() -> Result<()> {
    let lab = Lab::new();
    for x in lab.numbers(5) {
        let (small, strong) =
            (lab.as_number(x)?.unwrap().abs() <= 1.into(), lab.checked_pairs(x, true));
        assert_eq!(strong.is_empty(), small);
        assert!(strong.iter().all(|&[h, _]| lab.as_number(h).unwrap().is_some()));
        assert!(lab.b(x) > 4 || lab.checked_pairs(x, false).is_empty() == small);
    }
    assert_eq!(lab.decomposition(lab.read("7/4"))?, Some([lab.read("1"), lab.read("3/4")]));
    Ok(())
}

#[test]
fn nimbers_25_26() {
    let lab = Lab::new();
    for k in 0..=7u64 {
        // As printed, the theorems admit k = 0, which is no power of 2 and is indecomposable.
        let (atom, strong) = (k == 0 || k.is_power_of_two(), lab.checked_pairs(lab.star(k), true));
        assert_eq!(strong.is_empty(), atom);
        assert!(strong.iter().all(|&[h, _]| lab.as_nimber(h).unwrap().is_some()));
        assert!(k > 4 || lab.checked_pairs(lab.star(k), false).is_empty() == atom);
    }
}

#[test]
fn a_number_plus_a_nimber_decomposes_if_neither_is_zero() -> Result<()> {
    let lab = Lab::new();
    for (&x, n) in lab.numbers(2).iter().flat_map(|x| (1..=3).map(move |n| (x, n))) {
        let pairs = lab.checked_pairs(lab.plus(x, lab.star(n)), true);
        assert!(x == lab.zero() || pairs.contains(&[x, lab.star(n)]));
    }
    assert_eq!([lab.decomposition(lab.star(2))?, lab.decomposition(lab.read("1/2"))?], [None; 2]);
    Ok(())
}

fn check_stops(engine: &Engine, g: Value, h: Value, x: Rational) -> Result<()> {
    let stops = |g| Ok::<_, Error>([engine.stop(g, Left)?, engine.stop(g, Right)?]);
    let (number, sum) = (engine.number(&x)?, engine.add(g, h)?);
    let ([gl, gr], [hl, hr], [sl, sr]) = (stops(g)?, stops(h)?, stops(sum)?);
    assert!(gl >= gr && stops(engine.neg(g)?)? == [-&gr, -&gl]);
    assert!(gl >= x || engine.compare(g, number)? == Some(Less));
    assert!(gr <= x || engine.compare(g, number)? == Some(Greater));
    assert_eq!(stops(engine.add(g, number)?)?, [&gl + &x, &gr + &x]);
    assert!([&gr + &hr, sr, &gl + &hr, sl, &gl + &hl].is_sorted());
    assert!(engine.birthday(sum)? <= engine.birthday(g)? + engine.birthday(h)?);

    let (cold, rest) = (engine.as_number(g)?.is_some(), engine.sub(g, engine.number(&gl)?)?);
    assert_eq!((engine.is_hot(g)?, engine.is_tepid(g)?), (gl > gr, gl == gr && !cold));
    assert_eq!(engine.is_tepid(g)?, rest != engine.zero() && engine.is_infinitesimal(rest)?);

    // Number avoidance.
    let target = engine.neg(number)?;
    if !cold && !engine.leq(sum, target)? {
        let mut wins = false;
        for (moved, other) in [(g, h), (h, g)] {
            for option in engine.options(moved, Left)? {
                wins |= engine.leq(target, engine.add(option, other)?)?;
            }
        }
        assert!(wins);
    }
    Ok(())
}

#[test]
fn stops_and_number_avoidance_4_5() -> Result<()> {
    let lab = Lab::new();
    for (index, &g) in lab.census.iter().enumerate() {
        let x = Rational::from(index as i32 % 9 - 4) * two_to(-1);
        check_stops(&lab, g, lab.census[index * 37 % 1474], x)?;
    }
    check(100, (games::game(), games::small(), games::number()), |(g, h, x)| {
        check_stops(&lab, lab.of(g), lab.of(h), x)
    });
    Ok(())
}

#[test]
fn remote_stars_11_12() -> Result<()> {
    let lab = Lab::new();
    for g in lab.many() {
        let (followers, b) = (lab.followers(g), lab.b(g));
        let remote: Vec<_> =
            (0..b + 4).map(|n| lab.star(n)).filter(|n| !followers.contains(n)).collect();
        assert!(remote.contains(&lab.star(b + 1)) && remote[0] == lab.remote_star(g)?);
        let orders = remote.iter().map(|&star| lab.compare(g, star));
        assert_eq!(orders.collect::<Result<FxHashSet<_>>>()?.len(), 1);
    }
    Ok(())
}

#[test]
fn lemma_13_fails_for_nimbers_alone() -> Result<()> {
    let lab = Lab::new();
    for e in lab.those(|e| Ok(e != lab.zero() && lab.is_infinitesimal(e)?)) {
        for x in ["0", "1", "-1", "1/2"] {
            let is_remote = !lab.followers(e).contains(&lab.star(lab.b(lab.plus(lab.read(x), e))));
            assert_eq!(is_remote, x != "0" || lab.as_nimber(e)?.is_none());
        }
    }
    Ok(())
}

#[test]
fn distance_is_as_defined_16_17() -> Result<()> {
    let lab = Lab::new();
    let agrees = |g: Value| {
        let plain = lab.stop_sign(g, Right).is_le().then(|| lab.plain_distance(g).0.into());
        assert_eq!(lab.distance(g, Right).ok(), plain, "{:?}", lab.text(g));
        assert_eq!(lab.distance(lab.neg(g)?, Left).ok(), plain);
        Ok(())
    };
    lab.many().into_iter().try_for_each(agrees)?;
    check(200, games::infinitesimal(), |g| agrees(lab.of(g)));
    check(100, games::hot(), |g| agrees(lab.of(g)));
    check(100, games::closed_parts(), |parts| agrees(lab.of(games::closed_tree(parts))));

    let mut counts = FxHashMap::default();
    for g in lab.those(|g| lab.is_infinitesimal(g)) {
        *counts.entry(lab.d(g, Right)).or_insert(0) += 1;
    }
    assert_eq!(counts, [(0, 76), (1, 213), (2, 3)].into_iter().collect());
    Ok(())
}

#[test]
fn examples_of_distance() {
    let lab = Lab::new();
    let examples =
        ["^*", "Tiny(1)", "{{1|^^}|0}", "^^", "{^5|{^3|0}}", "{{1|^}|0}", "^1000000000000"];
    let distances = examples.map(|text| lab.d(lab.read(text), Right));
    assert_eq!(distances, [1, 1, 1, 2, 3, 1, 1_000_000_000_000]);
    assert_eq!(lab.is_dicotic(lab.read("{{1|^}|0}")), Ok(false));
    // The fifth example, as it can be misread.
    let misread = lab.read("{5,^|{3,^|0}}");
    assert_eq!(lab.stop(misread, Right), Ok(3.into()));
    assert!(matches!(lab.distance(misread, Right), Err(Error::Undefined(_))));
}

#[test]
fn distance_at_any_depth() -> Result<()> {
    let engine = Engine::new();
    let link = |g, _| engine.from_options(&[engine.zero()], &[g]);
    let chain = (0..20_000).try_fold(engine.parse("Tiny(1)")?, link)?;
    assert_eq!(engine.distance(chain, Right)?, 20_001.into());
    Ok(())
}

#[test]
fn distance_and_nimbers_19_20() -> Result<()> {
    let lab = Lab::new();
    for g in lab.many().into_iter().filter(|&g| lab.stop_sign(g, Right).is_le()) {
        let d = lab.d(g, Right);
        for k in 0..7 {
            let order = lab.compare(g, lab.star(k))?;
            assert!(d < 1 || !matches!(order, Some(Less | Equal)));
            assert!(d < 2 || order == Some(Greater));
        }
        for r in if lab.is_infinitesimal(g)? { lab.plain_distance(g).1 } else { vec![] } {
            let furthest = lab.options(r, Left)?.into_iter().map(|reply| lab.d(reply, Right)).max();
            assert!(lab.d(r, Right) < d && furthest <= Some(d));
            assert!(lab.d(r, Right) == d - 1 || furthest == Some(d));
        }
    }
    Ok(())
}

#[test]
fn star_systems_22_23() -> Result<()> {
    let lab = Lab::new();
    // `-H` is among these too, and its right distance is the left distance of `H`.
    let games = lab.many().into_iter().filter(|&g| lab.stop_sign(g, Right).is_le());
    let games: Vec<_> = games.map(|g| (g, lab.d(g, Right))).collect();
    for (&(g, near), k) in games.iter().flat_map(|g| (0..4).map(move |k| (g, k))) {
        let starred = lab.plus(g, lab.star(k));
        for &(minus_h, far) in games.iter().filter(|&&(_, far)| far > near) {
            let order = lab.compare(starred, minus_h)?;
            assert!(!matches!(order, Some(Greater | Equal)));
            assert!(near > 0 || far < 2 || order == Some(Less));
        }
    }
    Ok(())
}

#[test]
fn summands_of_a_nimber_are_equally_far_24() -> Result<()> {
    let lab = Lab::new();
    for g in lab.many().into_iter().filter(|&g| lab.is_infinitesimal(g).unwrap()) {
        for k in 0..4 {
            let h = lab.sub(lab.star(k), g)?;
            assert_eq!([lab.d(g, Right), lab.d(g, Left)], [lab.d(h, Left), lab.d(h, Right)]);
        }
    }
    Ok(())
}
