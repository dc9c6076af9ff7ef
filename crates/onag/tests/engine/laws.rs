//! Theorems that the engine's answers must satisfy, on games too large for the reference.

use onag::Player::{self, Left, Right};
use onag::{Engine, Error, Outcome, Rational, Result, Value};
use proptest::prelude::*;

use crate::games::*;
use crate::naive::two_to;
use crate::support::{Bridge, assert_same, check};

#[test]
fn games_form_an_abelian_group() {
    let e = Bridge::default();
    check(900, (game(), game(), game()), |(g, h, k)| {
        let [g, h, k] = [g, h, k].map(|tree| e.of(tree));
        let sum = e.add(g, h)?;
        assert_same(&e, e.add(g, e.zero())?, g);
        assert_same(&e, e.add(g, e.neg(g)?)?, e.zero());
        assert_same(&e, e.sub(sum, h)?, g);
        assert_same(&e, e.add(sum, k)?, e.add(g, e.add(h, k)?)?);
        // One engine would find the other order in its cache.
        let other = Engine::new();
        let swapped = other.add(other.import(&e, h)?, other.import(&e, g)?)?;
        assert_same(&e, e.import(&other, swapped)?, sum);
        Ok(())
    });
}

#[test]
fn the_order_is_partial_and_respects_sums() {
    let e = Bridge::default();
    check(1500, (pair(), game()), |((g, h), k)| {
        let [g, h, k] = [g, h, k].map(|tree| e.of(tree));
        let order = e.compare(g, h)?;
        assert_eq!(e.leq(g, h)? && e.leq(h, g)?, g == h);
        assert_eq!(e.compare(e.add(g, k)?, e.add(h, k)?)?, order);
        assert_eq!(e.compare(e.neg(h)?, e.neg(g)?)?, order);
        assert_eq!(e.compare(e.sub(g, h)?, e.zero())?, order);
        for [a, b, c] in [[g, h, k], [h, g, k], [k, g, h], [k, h, g], [g, k, h], [h, k, g]] {
            assert!(!(e.leq(a, b)? && e.leq(b, c)?) || e.leq(a, c)?, "not transitive");
        }
        Ok(())
    });
}

#[test]
fn the_stops_and_birthday_of_a_sum_are_bounded() {
    let e = Bridge::default();
    check(1500, (game(), game()), |(g, h)| {
        let (g, h) = (e.of(g), e.of(h));
        let sum = e.add(g, h)?;
        let rising = [
            e.stop(g, Right)? + e.stop(h, Right)?,
            e.stop(sum, Right)?,
            e.stop(g, Left)? + e.stop(h, Right)?,
            e.stop(sum, Left)?,
            e.stop(g, Left)? + e.stop(h, Left)?,
        ];
        assert!(rising.is_sorted(), "{rising:?}");
        assert!(e.birthday(sum)? <= e.birthday(g)? + e.birthday(h)?);
        Ok(())
    });
}

#[test]
fn every_operation_commutes_with_negation() {
    let e = Bridge::default();
    check(900, (game(), small(), small(), tax()), |(g, h, k, t)| {
        let [g, h, k] = [g, h, k].map(|tree| e.of(tree));
        let (minus, minus_h, bonus) = (e.neg(g)?, e.neg(h)?, e.number(&t)?);
        let odd = |name: &str, f: &dyn Fn(Value) -> Result<Value>, g: Value| {
            let negated = f(g).and_then(|result| e.neg(result));
            assert_eq!(f(e.neg(g).unwrap()), negated, "{name}");
        };
        odd("neg", &|g| e.neg(g), g);
        odd("cool", &|g| e.cool(g, &t), g);
        odd("freeze", &|g| e.freeze(g), g);
        odd("heat", &|g| e.heat(g, bonus), g);
        odd("overheat", &|g| e.overheat(g, k, bonus), h);
        odd("norton", &|g| e.norton(g, k), h);
        odd("conway_product", &|g| e.conway_product(g, k), h);
        odd("reduced", &|g| e.reduced(g), g);
        odd("companion", &|g| e.companion(g), g);
        odd("atomic_weight", &|g| e.atomic_weight(g), g);
        odd("mean", &|g| e.number(e.mean(g)?), g);
        assert_same(&e, e.add(minus, minus_h)?, e.neg(e.add(g, h)?)?);
        assert_same(&e, e.ordinal_sum(minus, minus_h)?, e.neg(e.ordinal_sum(g, h)?)?);
        assert_eq!(e.remote_star(minus)?, e.remote_star(g)?);
        assert_eq!(e.birthday(minus)?, e.birthday(g)?);
        assert_eq!(e.temperature(minus)?, e.temperature(g)?);
        assert_eq!(e.graph_size(minus)?, e.graph_size(g)?);
        for player in Player::BOTH {
            let opponent = player.opponent();
            assert_eq!(e.stop(minus, player)?, -e.stop(g, opponent)?);
            assert_eq!(e.incentives(minus, player)?, e.incentives(g, opponent)?);
            let graph = e.thermograph(g)?;
            let mirrored: Vec<_> =
                graph.wall(opponent).iter().map(|(t, x)| (t.clone(), -x)).collect();
            assert_eq!(e.thermograph(minus)?.wall(player), mirrored);
        }
        Ok(())
    });
}

#[test]
fn mean_is_additive_and_a_sum_is_no_hotter_than_its_parts() {
    let e = Bridge::default();
    check(1500, (game(), hot()), |(g, h)| {
        let (g, h) = (e.of(g), e.of(h));
        let sum = e.add(g, h)?;
        assert_eq!(e.mean(sum)?, e.mean(g)? + e.mean(h)?);
        assert!(e.temperature(sum)? <= e.temperature(g)?.max(e.temperature(h)?));
        Ok(())
    });
}

#[test]
fn cooling_is_linear() {
    let e = Bridge::default();
    check(1200, (game(), prop_oneof![hot(), small()], tax(), tax()), |(g, h, t, u)| {
        let (g, h) = (e.of(g), e.of(h));
        let cooled = e.cool(g, &t)?;
        assert_same(&e, e.cool(e.add(g, h)?, &t)?, e.add(cooled, e.cool(h, &t)?)?);
        if t >= Rational::ZERO && u >= Rational::ZERO {
            assert_same(&e, e.cool(cooled, &u)?, e.cool(g, t + u)?);
        }
        Ok(())
    });
}

#[test]
fn walls_are_the_stops_of_the_cooled_game() {
    let e = Bridge::default();
    check(1200, (game(), small(), tax()), |(g, h, t)| {
        let g = e.add(e.of(g), e.of(h))?;
        let graph = e.thermograph(g)?;
        let top = (e.temperature(g)?, e.mean(g)?);
        assert_eq!((graph.temperature(), graph.mean()), (&top.0, &top.1));
        for player in Player::BOTH {
            let wall = graph.wall(player);
            assert_eq!((&wall[0].0, wall.last()), (&Rational::from(-1), Some(&top)));
            assert!(wall.is_sorted_by(|a, b| a.0 < b.0), "{wall:?}");
            assert_eq!(graph.stop_at(player, &(Rational::from(-1) - two_to(-20))), None);
            for t in wall[1..].iter().map(|(t, _)| t).chain([&t]) {
                assert_eq!(
                    graph.stop_at(player, t),
                    Some(e.stop(e.cool(g, t)?, player)?),
                    "at {t}"
                );
            }
        }
        Ok(())
    });
}

#[test]
fn the_reduced_form_names_a_game_up_to_infinitesimals() {
    let e = Bridge::default();
    check(1200, (game(), hot(), infinitesimal()), |(g, h, small)| {
        let g = e.add(e.of(g), e.of(h))?;
        let reduced = e.reduced(g)?;
        assert!(e.is_infinitesimal(e.sub(g, reduced)?)?);
        assert_same(&e, e.reduced(reduced)?, reduced);
        assert_same(&e, e.reduced(e.add(g, e.of(small))?)?, reduced);
        Ok(())
    });
}

#[test]
fn atomic_weight_is_additive_and_two_ahead_wins() {
    let e = Bridge::default();
    check(1500, (dicotic(), dicotic()), |(g, h)| {
        let (g, h) = (e.of(g), e.of(h));
        let sum = e.add(g, h)?;
        let weight = e.atomic_weight(sum)?;
        assert_same(&e, weight, e.add(e.atomic_weight(g)?, e.atomic_weight(h)?)?);
        assert!(!e.leq(e.number(2)?, weight)? || e.outcome(sum)? == Outcome::Left);
        Ok(())
    });
}

#[test]
fn all_remote_stars_compare_alike() {
    let e = Bridge::default();
    check(1500, (infinitesimal(), 1..40), |(g, more)| {
        let g = e.of(g);
        let star = e.remote_star(g)?;
        let further = e.nimber(e.as_nimber(star)?.unwrap() + Rational::from(more))?;
        assert_eq!(e.compare(g, further)?, e.compare(g, star)?);
        Ok(())
    });
}

#[test]
fn the_norton_product_by_a_positive_unit_is_linear_and_keeps_order() {
    let e = Bridge::default();
    check(600, (small(), small(), small()), |(g, h, unit)| {
        let [g, h, mut unit] = [g, h, unit].map(|tree| e.of(tree));
        if e.outcome(unit)? != Outcome::Left {
            unit = e.parse("^")?;
        }
        let (g_units, h_units) = (e.norton(g, unit)?, e.norton(h, unit)?);
        assert_same(&e, e.norton(e.add(g, h)?, unit)?, e.add(g_units, h_units)?);
        assert_eq!(e.compare(g_units, h_units)?, e.compare(g, h)?);
        Ok(())
    });
}

#[test]
fn large_nimbers_form_a_field() {
    let e = Engine::new();
    let heap = (any::<u64>(), 0..64u32).prop_map(|(bits, shift)| bits >> shift);
    check(150, (heap.clone(), heap.clone(), heap), |(a, b, c)| {
        assert_same(&e, e.add(e.nimber(a)?, e.nimber(b)?)?, e.nimber(a ^ b)?);
        let (a, b, c) = (e.nimber(a)?, e.nimber(b)?, e.nimber(c)?);
        let times = |g, h| e.conway_product(g, h).unwrap();
        assert_same(&e, times(times(a, b), c), times(times(c, b), a));
        assert_same(&e, times(a, e.add(b, c)?), e.add(times(a, b), times(a, c))?);
        assert_eq!(times(a, b) == e.zero(), a == e.zero() || b == e.zero());
        Ok(())
    });
}

#[test]
fn undefined_results_are_errors() -> Result<()> {
    let e = Engine::new();
    let switch = e.parse("+-1")?;
    let third: Rational = "1/3".parse()?;
    for result in [e.cool(switch, -1), e.atomic_weight(switch), e.nimber(-1), e.nimber(two_to(-1))]
    {
        assert!(matches!(result, Err(Error::Undefined(_))), "{result:?}");
    }
    for result in [e.number(&third), e.cool(switch, &third), e.parse("{1/3|0}")] {
        assert_eq!(result, Err(Error::NotDyadic(third.clone())));
    }
    Ok(())
}

#[test]
fn a_sum_with_a_large_nimber_is_as_its_definition_has_it() {
    type Sums = rustc_hash::FxHashMap<(Value, u64), Value>;
    fn by_options(e: &Engine, g: Value, n: u64, sums: &mut Sums) -> Result<Value> {
        if e.is_closed_form(g)? {
            return e.add(g, e.nimber(n)?);
        } else if let Some(&sum) = sums.get(&(g, n)) {
            return Ok(sum);
        }
        let [left, right] = Player::BOTH.map(|player| {
            let in_g = e.options(g, player)?.into_iter().map(|option| (option, n));
            let options = in_g.chain((0..n).map(|m| (g, m)));
            options.map(|(g, n)| by_options(e, g, n, sums)).collect::<Result<Vec<_>>>()
        });
        let sum = e.from_options(&left?, &right?)?;
        Ok(*sums.entry((g, n)).or_insert(sum))
    }
    let e = Bridge::default();
    check(60, (game(), 32..38u64), |(g, n)| {
        let g = e.of(g);
        assert_same(&e, e.add(g, e.nimber(n)?)?, by_options(&e, g, n, &mut Sums::default())?);
        Ok(())
    });
    for text in ["Tiny(1)", "^<2>", "{0|*,^}", "{1,1*|-1}", "{*35|-1}", "{1|*33||v*34}"] {
        let g = e.parse(text).unwrap();
        let expected = by_options(&e, g, 36, &mut Sums::default()).unwrap();
        assert_same(&e, e.add(e.nimber(36).unwrap(), g).unwrap(), expected);
    }
    let sum = e.parse("{1|*500} + *300").unwrap();
    assert_eq!(e.outcome(sum), Ok(Outcome::Left));
    let sum = e.parse("+-1 + ^*1000000").unwrap();
    assert_eq!(e.text(sum).unwrap(), "{1^*1000000|-1^*1000000}");
}

#[test]
fn the_value_of_a_product_is_that_of_its_form() {
    let e = Engine::new();
    let forms = ["0", "1", "-1", "*"].map(|text| e.form(&e.parse(text).unwrap()).unwrap());
    check(100, [0..4usize, 0..4, 0..4, 0..4], |[a, b, c, d]| {
        let f = e.form_from_options(&[forms[a], forms[b]], &[forms[c]])?;
        let g = e.form_from_options(&[forms[d]], &[forms[a]])?;
        assert_same(&e, e.form_product_value(f, g)?, e.value(&e.form_product(f, g)?)?);
        Ok(())
    });
}
