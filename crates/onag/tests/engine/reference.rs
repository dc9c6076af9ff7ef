//! Each operation on values gives what the naive reference gives.

use onag::Player::{self, Left, Right};
use onag::{Error, Rational, Result};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::games::*;
use crate::naive::{Tree, mex, two_to};
use crate::support::{Bridge, check};

#[test]
fn canonical_forms() {
    let engine = Bridge::default();
    let form = |games: BoxedStrategy<Tree>| (vec(games.clone(), 0..4), vec(games, 0..4));
    let forms = prop_oneof![form(game()), form(infinitesimal()), form(small())];
    check(4500, forms, |(left, right)| {
        let literal = Tree::literal(left.clone(), right.clone());
        engine.assert_is(engine.of(literal), Tree::new(left, right));
        Ok(())
    });
}

/// By the gift horse principle these options change nothing, but many have to be reversed out.
#[test]
fn gift_horses_are_simplified_away() {
    let engine = Bridge::default();
    check(3000, (pair(), vec(infinitesimal(), 0..4)), |((g, h), mut gifts)| {
        gifts.push(h);
        let [left, right] = Player::BOTH.map(|player| {
            let gifts = gifts.iter().copied().filter(|gift| !gift.as_good(player, g));
            g.options(player).chain(gifts).collect()
        });
        engine.assert_is(engine.of(Tree::literal(left, right)), g);
        Ok(())
    });
}

#[test]
fn order() {
    let engine = Bridge::default();
    check(4500, pair(), |(g, h)| {
        assert_eq!(engine.leq(engine.of(g), engine.of(h))?, g.leq(h));
        assert_eq!(engine.compare(engine.of(g), engine.of(h))?, g.compare(h));
        Ok(())
    });
}

#[test]
fn sums_and_differences() {
    let engine = Bridge::default();
    check(900, pair(), |(g, h)| {
        engine.assert_is(engine.add(engine.of(g), engine.of(h))?, g + h);
        engine.assert_is(engine.sub(engine.of(g), engine.of(h))?, g - h);
        Ok(())
    });
}

fn assert_measures(engine: &Bridge, g: Tree) -> Result<()> {
    let value = engine.of(g);
    engine.assert_is(value, g);
    engine.assert_is(engine.neg(value)?, -g);
    engine.assert_is(engine.tiny(value)?, g.tiny());
    engine.assert_is(engine.companion(value)?, g.companion());
    engine.assert_is(engine.remote_star(value)?, Tree::nimber(g.remote_star()));
    assert_eq!(engine.outcome(value)?, g.outcome());
    assert_eq!(engine.birthday(value)?, g.birthday().into());
    assert_eq!(engine.as_number(value)?, g.as_number());
    assert_eq!(engine.as_nimber(value)?, g.as_nimber().map(Rational::from));
    assert_eq!(engine.is_dicotic(value)?, g.is_dicotic());
    assert_eq!(engine.is_infinitesimal(value)?, g.is_infinitesimal());
    assert_eq!(engine.stop(value, Left)?, g.stop(Left));
    assert_eq!(engine.stop(value, Right)?, g.stop(Right));
    let hot = g.stop(Left) > g.stop(Right);
    assert_eq!(engine.is_hot(value)?, hot);
    assert_eq!(engine.is_tepid(value)?, !hot && g.as_number().is_none());
    Ok(())
}

#[test]
fn measures_and_functions_of_one_game() {
    let engine = Bridge::default();
    check(4500, game(), |g| assert_measures(&engine, g));
}

#[test]
fn closed_forms_equal_their_trees() {
    let engine = Bridge::default();
    check(1200, closed_parts(), |(x, ups, star)| {
        let arrows = engine.norton(engine.number(ups)?, engine.parse("^")?)?;
        let sum = engine.add(engine.add(engine.number(&x)?, arrows)?, engine.nimber(star)?)?;
        let tree = closed_tree((x, ups, star));
        engine.assert_is(sum, tree);
        assert_eq!(engine.graph_size(sum)?, 0, "{tree:?} should be closed");
        assert_measures(&engine, tree)
    });
}

#[test]
fn incentives() {
    let engine = Bridge::default();
    check(600, game(), |g| {
        for player in Player::BOTH {
            assert_eq!(
                engine.trees(engine.incentives(engine.of(g), player)?),
                g.incentives(player)
            );
        }
        Ok(())
    });
}

#[test]
fn thermographs() {
    let engine = Bridge::default();
    check(1200, game(), |g| {
        let value = engine.of(g);
        assert_eq!(engine.temperature(value)?, g.temperature());
        assert_eq!(engine.mean(value)?, g.mean());
        let graph = engine.thermograph(value)?;
        for player in Player::BOTH {
            for (t, x) in graph.wall(player) {
                assert_eq!(*x, g.taxed_stop(player, t), "{player}'s corner at {t}");
            }
            for t in (-8..32).map(|n| Rational::from(n) * two_to(-3)) {
                assert_eq!(graph.stop_at(player, &t), Some(g.taxed_stop(player, &t)), "at {t}");
            }
        }
        Ok(())
    });
}

#[test]
fn cooling_below_at_and_above_the_temperature() {
    let engine = Bridge::default();
    check(1200, (prop_oneof![game(), hot()], tax()), |(g, t)| {
        let near = [-1, 0, 1].map(|n| g.temperature() + Rational::from(n) * two_to(-4));
        for t in near.into_iter().chain([t]).filter(|t| *t > Rational::from(-1)) {
            engine.assert_is(engine.cool(engine.of(g), &t)?, g.cool(&t));
        }
        engine.assert_is(engine.freeze(engine.of(g))?, g.freeze());
        Ok(())
    });
}

#[test]
fn heating() {
    let engine = Bridge::default();
    let inputs = prop_oneof![(game(), number().prop_map(Tree::number)), (small(), small())];
    check(900, inputs, |(g, t)| {
        engine.assert_is(engine.heat(engine.of(g), engine.of(t))?, g.heat(t));
        Ok(())
    });
}

#[test]
fn overheating() {
    let engine = Bridge::default();
    check(900, (small(), small(), small()), |(g, s, t)| {
        engine.assert_is(
            engine.overheat(engine.of(g), engine.of(s), engine.of(t))?,
            g.overheat(s, t),
        );
        Ok(())
    });
}

#[test]
fn norton_products() {
    let engine = Bridge::default();
    let inputs = prop_oneof![
        (small(), small()),
        (hot(), Just(Tree::up())),
        ((-5..=5).prop_map(Tree::number), small()),
    ];
    check(900, inputs, |(g, unit)| {
        engine.assert_is(engine.norton(engine.of(g), engine.of(unit))?, g.norton(unit));
        Ok(())
    });
}

#[test]
fn ordinal_sums() {
    let engine = Bridge::default();
    let nimberish = (number(), Just(0), 0..6u32).prop_map(closed_tree);
    let part = prop_oneof![game(), nimberish, number().prop_map(Tree::number), dicotic()];
    check(3000, (part.clone(), part), |(base, top)| {
        let sum = engine.ordinal_sum(engine.of(base), engine.of(top))?;
        engine.assert_is(sum, base.ordinal_sum(top));
        Ok(())
    });
}

#[test]
fn conway_products() {
    let engine = Bridge::default();
    let factor = prop_oneof![
        3 => small(),
        1 => (-4..=4).prop_map(|n| Tree::number(Rational::from(n) * two_to(-1))),
        1 => (0..4u32).prop_map(Tree::nimber),
    ];
    check(600, (factor.clone(), factor), |(g, h)| {
        engine.assert_is(engine.conway_product(engine.of(g), engine.of(h))?, g.conway_product(h));
        Ok(())
    });
}

#[test]
fn nim_products_follow_the_mex_rule() -> Result<()> {
    const SIZE: usize = 36;
    let (engine, mut table) = (Bridge::default(), [[0; SIZE]; SIZE]);
    let pairs = |a: usize, b: usize| (0..a).flat_map(move |i| (0..b).map(move |j| (i, j)));
    for (a, b) in pairs(SIZE, SIZE) {
        let options = pairs(a, b).map(|(i, j)| table[i][b] ^ table[a][j] ^ table[i][j]);
        table[a][b] = mex(&options.collect::<Vec<_>>());
        let product = engine.conway_product(engine.nimber(a)?, engine.nimber(b)?)?;
        assert_eq!(engine.as_nimber(product)?, Some(table[a][b].into()), "*{a} times *{b}");
    }
    Ok(())
}

fn assert_atomic_weight(engine: &Bridge, g: Tree) -> Result<()> {
    let weight = match engine.atomic_weight(engine.of(g)) {
        Err(Error::Undefined(_)) => None,
        weight => Some(engine.tree(weight?)),
    };
    assert_eq!(weight, g.atomic_weight());
    Ok(())
}

#[test]
fn atomic_weights() {
    let engine = Bridge::default();
    check(2400, prop_oneof![3 => infinitesimal(), 1 => game()], |g| {
        assert_atomic_weight(&engine, g)
    });
}

#[test]
fn reduced_canonical_forms() {
    let engine = Bridge::default();
    let sum = (hot(), small()).prop_map(|(g, h)| g + h);
    check(2400, prop_oneof![game(), hot(), sum], |g| {
        engine.assert_is(engine.reduced(engine.of(g))?, g.reduced());
        Ok(())
    });
}

#[test]
fn long_chains() {
    let engine = Bridge::default();
    check(90, (chain(), chain(), small()), |(g, h, k)| {
        assert_measures(&engine, g)?;
        assert_atomic_weight(&engine, g)?;
        engine.assert_is(engine.add(engine.of(g), engine.of(k))?, g + k);
        // Its own followers are the games that take longest to tell from it.
        for h in g.all_options().chain([h, -h, g + Tree::nimber(1), g.companion()]) {
            assert_eq!(engine.compare(engine.of(g), engine.of(h))?, g.compare(h));
            for (left, right) in [(vec![g, h], vec![h]), (vec![g], vec![h]), (vec![h], vec![g])] {
                let literal = Tree::literal(left.clone(), right.clone());
                engine.assert_is(engine.of(literal), Tree::new(left, right));
            }
        }
        Ok(())
    });
}
