//! The laws of infinite games, against finite ones in which a large number stands for `omega`.

use onag::impartial::{Compound, HeapRules, Heaps};
use onag::transfinite::{Ordinal, Sequence, Surreal, SurrealGame};
use onag::{
    CoinSystem, CoinTurning, Engine, Error, Nim, Player, Position, Rational, Result, Value,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::check;

/// Returns `omega*a + b`.
fn number(a: i64, b: i64) -> Surreal {
    Surreal::omega().mul(&a.into()).and_then(|x| x.add(&b.into())).unwrap()
}

fn ordinal((a, b): (u64, u64)) -> Ordinal {
    number(a as i64, b as i64).to_ordinal().unwrap()
}

/// Returns an ordinal below `omega^2` with a finite number in place of `omega`.
fn truncated(x: &Ordinal, omega: u64) -> u64 {
    let limits = x.as_surreal().div(&Surreal::omega()).and_then(|x| x.floor()).unwrap();
    limits.to_rational().unwrap().to_u64().unwrap() * omega + x.degree().to_u64().unwrap()
}

#[derive(Clone, Debug)]
enum Tree {
    Number(i64, i64),
    Options(Vec<Tree>, Vec<Tree>),
}

fn trees() -> impl Strategy<Value = Tree> {
    (-1..2i64, -1..2i64).prop_map(|(a, b)| Tree::Number(a, b)).prop_recursive(3, 10, 2, |inner| {
        (vec(inner.clone(), 1..3), vec(inner, 1..3))
            .prop_map(|(left, right)| Tree::Options(left, right))
    })
}

fn long(engine: &Engine, tree: &Tree) -> Result<SurrealGame> {
    let side = |side: &[Tree]| side.iter().map(|it| long(engine, it)).collect::<Result<Vec<_>>>();
    match tree {
        &Tree::Number(a, b) => engine.surreal_game(engine.long_value(number(a, b), engine.zero())?),
        Tree::Options(left, right) => engine.surreal_game_from_options(&side(left)?, &side(right)?),
    }
}

/// Returns the game with 1024 for `omega`. Which number braces are depends on the scale, so any that
/// are one give their first option in both games.
fn short(engine: &Engine, tree: &mut Tree) -> Result<Value> {
    let side =
        |side: &mut [Tree]| side.iter_mut().map(|it| short(engine, it)).collect::<Result<Vec<_>>>();
    let (value, first) = match tree {
        &mut Tree::Number(a, b) => return engine.number(1024 * a + b),
        Tree::Options(left, right) => {
            (engine.from_options(&side(left)?, &side(right)?)?, left[0].clone())
        }
    };
    if engine.as_number(value)?.is_none() {
        return Ok(value);
    }
    *tree = first;
    short(engine, tree)
}

#[test]
fn games_over_surreal_numbers_compare_and_add_as_short_ones_do() {
    let engine = Engine::new();
    check(600, [trees(), trees(), trees()], |mut trees| {
        let [g, h, k] = [0, 1, 2].map(|it| long(&engine, &trees[it]).unwrap());
        let add = |g: &_, h: &_| engine.surreal_game_add(g, h);
        let text = |g: &_| engine.surreal_game_text(g, 1 << 20);
        assert_eq!(text(&add(&add(&g, &h)?, &k)?)?, text(&add(&g, &add(&k, &h)?)?)?);
        assert_eq!(text(&add(&add(&g, &h)?, &engine.surreal_game_neg(&h)?)?)?, text(&g)?);

        let [a, b, c] = [0, 1, 2].map(|it| short(&engine, &mut trees[it]).unwrap());
        let [g, h, k] = [0, 1, 2].map(|it| long(&engine, &trees[it]).unwrap());
        assert_eq!(engine.surreal_game_compare(&g, &h)?, engine.compare(a, b)?);
        assert_eq!(
            engine.surreal_game_compare(&add(&g, &h)?, &k)?,
            engine.compare(engine.add(a, b)?, c)?
        );
        Ok(())
    });
}

#[test]
fn the_signs_of_a_rational_read_back_at_any_scale() {
    check(300, (-200..200i64, 1..60i64, -2..3i64, -1..2i64), |(top, bottom, power, above)| {
        let unit = Surreal::from(power).omega_power()?;
        let x = Surreal::from(top).div(&bottom.into())?.add(&number(above, 0))?.mul(&unit)?;
        assert_eq!(Surreal::parse_signs(&x.whole_signs_text()?.unwrap())?, x);
        Ok(())
    });
}

#[test]
fn a_real_is_the_cut_of_its_approximations() {
    check(200, (-50..50i64, 1..20i64, 2..11i64, 0..3i64), |(top, bottom, base, start)| {
        let x = Surreal::from(top).div(&bottom.into())?;
        let power = Sequence::from(Surreal::from(base)).pow(&Sequence::counting(start.into())?)?;
        let floor = power.mul(&x.clone().into())?.floor()?;
        let (below, above) =
            (floor.div(&power)?, floor.add(&Surreal::from(1).into())?.div(&power)?);
        let is_reached = (Rational::from(base).pow(8) * x.to_rational().unwrap()).is_integer();
        let epsilon = Surreal::from(-1).omega_power()?;
        let cut = if is_reached { x.add(&epsilon)? } else { x };
        assert_eq!(Surreal::from_options(&[below], &[above])?, cut);
        Ok(())
    });
}

#[test]
fn the_mex_of_progressions_is_the_first_that_they_lack() {
    let progression = ((0..2u64, 0..4u64), 0..4u64);
    check(500, vec(progression, 0..7), |sets| {
        let n = Sequence::counting(0.into())?;
        let terms = |&(first, step): &((u64, u64), u64)| {
            n.mul(&Surreal::from(step).into())?.add(&ordinal(first).as_surreal().clone().into())
        };
        let (mex, _) = Ordinal::mex(&sets.iter().map(terms).collect::<Result<Vec<_>>>()?)?;
        let has = |(a, b): (u64, u64)| {
            sets.iter().any(|&((own, first), step)| {
                own == a && b >= first && (b - first).is_multiple_of(step)
            })
        };
        let mut all = (0..3).flat_map(|a| (0..50).map(move |b| (a, b)));
        assert_eq!(mex, ordinal(all.find(|&x| !has(x)).unwrap()));
        Ok(())
    });
}

#[test]
fn lengths_of_nim_are_those_of_its_tree_and_of_its_truncations() {
    let engine = Engine::new();
    check(300, (vec((0..3u64, 0..3u64), 1..6), any::<bool>()), |(mut heaps, is_balanced)| {
        if is_balanced {
            heaps[0] = heaps[1..].iter().fold((0, 0), |(a, b), (c, d)| (a ^ c, b ^ d));
        }
        let infinite = Position::ordinal_nim(heaps.iter().copied().map(ordinal))?;
        let finite = |omega: u64| Nim::new(heaps.iter().map(|(a, b)| a * omega + b));
        let tree = engine.form(&finite(4))?;
        assert_eq!(engine.suspense(&finite(4))?, engine.suspense(&tree)?);
        match engine.suspense(&infinite) {
            Err(Error::Undefined(_)) => assert!(heaps.len() > 4),
            suspense => assert_eq!(suspense?, engine.suspense(&tree)?),
        }
        // A round takes from two heaps.
        let remoteness = truncated(&engine.remoteness(&infinite)?, 2 << 10);
        assert_eq!(engine.remoteness(&finite(1 << 10))?, remoteness.into());
        Ok(())
    });
}

#[test]
fn lengths_of_large_heaps_are_those_of_the_recursion() {
    let engine = Engine::new();
    check(40, (vec(0..4usize, 1..7), 4097..4200usize), |(digits, size)| {
        let code: String = digits.iter().map(usize::to_string).collect();
        let heap = Heaps::new(&HeapRules::octal(&format!("0.{code}"))?, [size as u64]);
        let mut lengths = vec![[0u64; 2]];
        for n in 1..=size {
            let may_take = |&k: &usize| digits[k - 1] & if k == n { 1 } else { 2 } != 0;
            let length = |pace: usize| {
                let after =
                    (1..=digits.len().min(n)).filter(may_take).map(|k| lengths[n - k][pace]);
                let (even, odd): (Vec<_>, Vec<_>) = after.partition(|m| m % 2 == 0);
                let best = [
                    even.iter().min().or(odd.iter().max()),
                    even.iter().max().or(odd.iter().min()),
                ];
                best[pace].map_or(0, |m| m + 1)
            };
            lengths.push([length(0), length(1)]);
        }
        assert_eq!(
            [engine.remoteness(&heap)?, engine.suspense(&heap)?],
            lengths[size].map(Ordinal::from)
        );
        Ok(())
    });
}

#[test]
fn coins_at_ordinals_have_the_values_of_their_truncations() {
    let engine = Engine::new();
    // Each system, and what `omega` is among its values when it is 8 among its coins.
    let systems = [("twins", 8), ("mock_turtles", 16), ("ruler", 8)];
    check(
        200,
        (0..3usize, proptest::collection::btree_set((0..4u64, 0..7u64), 1..4)),
        |(system, heads)| {
            let (name, omega) = systems[system];
            let system: CoinSystem = name.parse()?;
            let infinite = engine
                .ordinal_coins(&system, heads.iter().map(|&it| vec![ordinal(it)]).collect())?;
            let finite = CoinTurning::new(&system, heads.iter().map(|(a, b)| [8 * a + b]))?;
            let grundy = engine.long_as_nimber(&engine.position_long_value(&infinite)?)?.unwrap();
            assert_eq!(engine.nimber(truncated(&grundy, omega))?, engine.value(&finite)?);
            if name == "twins" {
                let wins = engine.winning_moves(&infinite, Player::Left)?;
                assert_eq!(wins.len(), engine.winning_moves(&finite, Player::Left)?.len());
                for each in wins {
                    assert!(!engine.wins_first(&each.result, Player::Left)?);
                }
            }
            Ok(())
        },
    );
}

#[test]
fn what_laws_call_equivalent_has_equivalent_truncations() {
    let engine = Engine::new();
    let kinds = [
        None,
        Some(Compound::Conjunctive),
        Some(Compound::ContinuedConjunctive),
        Some(Compound::Selective),
    ];
    let heap = (0..2u64, 0..2u64);
    check(
        400,
        ([heap.clone(), heap.clone(), heap], [0..4usize, 0..4], 0..3usize),
        |(heaps, [outer, inner], turn)| {
            let both = |heap: &dyn Fn((u64, u64)) -> Position| {
                let join = |kind: usize, a: Position, b: Position| match kinds[kind] {
                    Some(kind) => engine.compound(kind, [a, b]),
                    None => Ok(a + b),
                };
                let part = |place: usize| heap(heaps[place % 3]);
                let first = join(outer, part(0), join(inner, part(1), part(2))?)?;
                engine.are_identical(
                    &first,
                    &join(inner, join(outer, part(turn + 1), part(turn))?, part(turn + 2))?,
                )
            };
            match both(&|size| Position::ordinal_nim([ordinal(size)]).unwrap()) {
                Err(Error::Undefined(_)) => assert_ne!(outer, inner),
                verdict => assert_eq!(verdict?, both(&|(a, b)| Nim::new([4 * a + b]).into())?),
            }
            Ok(())
        },
    );
}

#[test]
fn equations_are_solved_over_their_own_roots() {
    let engine = Engine::new();
    let roots = |f: &[Ordinal]| {
        let roots = engine.ordinal_nim_roots(f)?;
        // The product of the `x - root`, lowest first.
        let mut product = vec![f[f.len() - 1].clone()];
        for root in &roots {
            product.insert(0, Ordinal::ZERO);
            for place in 0..product.len() - 1 {
                product[place] =
                    product[place].nim_add(&engine.ordinal_nim_mul(root, &product[place + 1])?)?;
            }
        }
        assert_eq!(product, f);
        Ok::<_, Error>(roots)
    };
    check(25, (vec(0..4u64, 2..6), vec((0..3u64, 0..5u64), 1..4)), |(first, second)| {
        let first = Vec::from_iter(first.into_iter().chain([1]).map(Ordinal::from));
        let root = roots(&first)?.pop().unwrap();
        roots(&Vec::from_iter(
            [root].into_iter().chain(second.into_iter().map(ordinal)).chain([ordinal((1, 1))]),
        ))?;
        Ok(())
    });
}
