//! Numbers at and past the edge of one machine word, which are too deep to be trees.
//!
//! Multiplying every number at which play stops by one positive dyadic is an embedding of games
//! that keeps sums, order and canonical forms, by number avoidance. So is adding one number to
//! them all, but for sums. That carries the reference's answers on small games to large ones.

use onag::Player::{self, Left, Right};
use onag::{Engine, Rational, Value};
use proptest::prelude::*;
use proptest::sample::select;
use rustc_hash::FxHashMap;

use crate::games::*;
use crate::naive::{Tree, simplest, two_to};
use crate::support::{assert_same, check};

/// Returns `g` with each stopping number `x` replaced by `scale * x + shift`, having checked
/// that the engine keeps each of its options.
fn stretch(engine: &Engine, g: Tree, scale: &Rational, shift: &Rational) -> Value {
    type Known = FxHashMap<Tree, Value>;
    fn walk(e: &Engine, g: Tree, f: &dyn Fn(Rational) -> Rational, known: &mut Known) -> Value {
        if let Some(x) = g.as_number() {
            return e.number(f(x)).unwrap();
        } else if let Some(&value) = known.get(&g) {
            return value;
        }
        let sides =
            Player::BOTH.map(|p| g.options(p).map(|g| walk(e, g, f, known)).collect::<Vec<_>>());
        let value = e.from_options(&sides[0], &sides[1]).unwrap();
        for (player, side) in Player::BOTH.into_iter().zip(sides) {
            let kept = e.options(value, player).unwrap();
            assert!(kept.len() == side.len() && side.iter().all(|g| kept.contains(g)), "{g:?}");
        }
        known.insert(g, value);
        value
    }
    walk(engine, g, &|x| scale * x + shift, &mut Known::default())
}

fn scale() -> impl Strategy<Value = Rational> {
    prop_oneof![
        select(&[-100, -15, -14, -13, -12, 0, 14, 15, 16, 17, 100]).prop_map(two_to),
        Just(two_to(16) - two_to(-14)),
    ]
}

#[test]
fn stretched_games_add_and_compare_as_before() {
    let e = Engine::new();
    check(250, (pair(), scale(), edge_number(), edge_number()), |((g, h), c, x, y)| {
        let (big_g, big_h) = (stretch(&e, g, &c, &x), stretch(&e, h, &c, &y));
        assert_eq!(e.compare(big_g, stretch(&e, h, &c, &x))?, g.compare(h));
        assert_same(&e, e.neg(big_g)?, stretch(&e, -g, &c, &-&x));
        assert_same(&e, e.add(big_g, big_h)?, stretch(&e, g + h, &c, &(x + y)));
        Ok(())
    });
}

#[test]
fn stretched_games_cool_reduce_and_print_as_before() {
    let e = Engine::new();
    check(400, (prop_oneof![game(), hot()], tax(), scale(), edge_number()), |(g, t, c, x)| {
        let (big, t) = (stretch(&e, g, &c, &x), t.abs());
        let graph = e.thermograph(big)?;
        assert_eq!(e.mean(big)?, &c * g.mean() + &x);
        if g.as_number().is_none() {
            assert_eq!(e.temperature(big)?, &c * g.temperature());
        }
        for player in Player::BOTH {
            assert_eq!(e.stop(big, player)?, &c * g.stop(player) + &x);
            let stop = &c * g.taxed_stop(player, &t) + &x;
            assert_eq!(graph.stop_at(player, &(&c * &t)), Some(stop));
        }
        assert_same(&e, e.cool(big, &c * &t)?, stretch(&e, g.cool(&t), &c, &x));
        assert_same(&e, e.reduced(big)?, stretch(&e, g.reduced(), &c, &x));
        assert_same(&e, e.parse(&e.text_within(big, usize::MAX)?)?, big);
        let other = Engine::new();
        assert_same(&other, other.import(&e, big)?, stretch(&other, g, &c, &x));
        Ok(())
    });
}

#[test]
fn arithmetic_is_exact() {
    let e = Engine::new();
    check(3000, (edge_number(), edge_number()), |(x, y)| {
        let (g, h) = (e.number(&x)?, e.number(&y)?);
        assert_eq!(e.as_number(g)?.as_ref(), Some(&x));
        assert_eq!(e.compare(g, h)?, Some(x.cmp(&y)));
        assert_same(&e, e.add(g, h)?, e.number(&x + &y)?);
        assert_same(&e, e.sub(g, h)?, e.number(&x - &y)?);
        assert_same(&e, e.conway_product(g, h)?, e.number(&x * &y)?);
        assert_same(&e, e.from_options(&e.options(g, Left)?, &e.options(g, Right)?)?, g);
        let step = Rational::from(1).checked_div(&x.denominator()).unwrap();
        assert_eq!(e.temperature(g)?, -&step);
        if x > Rational::ZERO {
            assert_eq!(e.options(g, Left)?, [e.number(&x - step)?]);
        }
        let days = x.abs().floor() + Rational::from(x.denominator().bits());
        assert_eq!(e.birthday(g)?, if x.is_integer() { x.abs() } else { days });
        Ok(())
    });
}

/// A number is confused with itself plus `*`, so a star on an end lets that end itself fit.
#[test]
fn the_simplest_number_that_fits_is_found() {
    let e = Engine::new();
    let gap = prop_oneof![edge_number(), fine_number(), (-17..0).prop_map(two_to)];
    let low = prop_oneof![edge_number(), fine_number()];
    check(4000, (low, gap, any::<[bool; 2]>()), |(low, gap, starred)| {
        let high = &low + gap.abs().max(two_to(-101));
        // Start from the integer before the nearer end, not from 0.
        let start = if low > Rational::ZERO { low.floor() - two_to(0) } else { Rational::ZERO };
        let start = if high < Rational::ZERO { high.floor() + two_to(1) } else { start };
        let too_low = |x: &Rational| if starred[0] { x + &start < low } else { x + &start <= low };
        let too_high =
            |x: &Rational| if starred[1] { x + &start > high } else { x + &start >= high };
        let end = |x: &Rational, starred: bool| e.add(e.number(x)?, e.nimber(u32::from(starred))?);
        let value = e.from_options(&[end(&low, starred[0])?], &[end(&high, starred[1])?])?;
        assert_same(&e, value, e.number(&start + simplest(too_low, too_high))?);
        Ok(())
    });
}

#[test]
fn large_closed_forms_are_built_from_their_options() {
    let e = Engine::new();
    let whole = || edge_number().prop_map(|x| x.floor().abs() + two_to(1));
    check(500, (edge_number(), whole(), whole(), any::<bool>()), |(x, ups, star, down)| {
        let text = format!("{x} + {}{ups} + *{star}", if down { 'v' } else { '^' });
        let g = e.parse(&text)?;
        assert_same(&e, e.from_options(&e.options(g, Left)?, &e.options(g, Right)?)?, g);
        assert_same(&e, e.parse(&e.text(g)?)?, g);
        let infinitesimal = e.sub(g, e.number(x)?)?;
        assert_same(&e, e.atomic_weight(infinitesimal)?, e.number(if down { -ups } else { ups })?);
        Ok(())
    });
}
