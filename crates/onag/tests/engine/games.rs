//! Random games, chosen to land on both sides of each of the engine's fast paths.

use onag::Rational;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::naive::{Tree, two_to};

/// Multiples of 1/4 from -3 to 3, half of them integers.
pub fn number() -> impl Strategy<Value = Rational> + Clone {
    prop_oneof![
        (-3..=3).prop_map(Rational::from),
        (-12..=12).prop_map(|n| Rational::from(n) * two_to(-2)),
    ]
}

/// Numbers at and around the finest that the engine holds in one word, a multiple of 2^-14.
pub fn fine_number() -> impl Strategy<Value = Rational> + Clone {
    (number(), -3..=3, 13..=16i32).prop_map(|(x, n, bits)| x + Rational::from(n) * two_to(-bits))
}

/// Numbers at and far past both ends of one word, whose size is below 2^16.
pub fn edge_number() -> impl Strategy<Value = Rational> + Clone {
    let large = (-2..=2, select(&[15, 16, 17, 31, 32, 63, 64, 100]));
    let small = (-2..=2, select(&[0, -1, -13, -14, -15, -16, -100]));
    (large, small).prop_map(|((m, high), (n, low))| {
        Rational::from(m) * two_to(high) + Rational::from(n) * two_to(low)
    })
}

/// Temperatures above -1.
pub fn tax() -> impl Strategy<Value = Rational> + Clone {
    (-7..=20).prop_map(|n| Rational::from(n) * two_to(-3))
}

/// The parts of `x + n.^ + *m`. The engine starts with up to 4 ups and nimbers below 16.
pub fn closed_parts() -> impl Strategy<Value = (Rational, i64, u32)> + Clone {
    let x = prop_oneof![Just(Rational::ZERO), number()];
    (x, prop_oneof![-2..=2i64, -7..=7i64], prop_oneof![4 => 0..4u32, 1 => 14..19u32])
}

pub fn closed_tree((x, ups, star): (Rational, i64, u32)) -> Tree {
    Tree::up().times(ups) + Tree::nimber(star) + Tree::number(x)
}

fn small_closed() -> BoxedStrategy<Tree> {
    (Just(Rational::ZERO), -3..=3i64, 0..4u32).prop_map(closed_tree).boxed()
}

/// Games `depth` moves above the leaves, with `least` to 2 options for each player.
fn grown(leaf: BoxedStrategy<Tree>, depth: u32, least: usize) -> BoxedStrategy<Tree> {
    (0..depth).fold(leaf.clone(), |below, _| {
        let options = vec(prop_oneof![leaf.clone(), below], least..=2);
        (options.clone(), options).prop_map(|(left, right)| Tree::new(left, right)).boxed()
    })
}

/// Games in which moving gains something, so that they seldom collapse to numbers.
pub fn hot() -> BoxedStrategy<Tree> {
    let leaf = prop_oneof![
        3 => number().prop_map(Tree::number),
        1 => (number(), -1..=1i64, 0..3u32).prop_map(closed_tree),
    ];
    (0..3).fold(leaf.clone().boxed(), |below, _| {
        let options = vec(prop_oneof![leaf.clone(), below], 2..=4);
        let share = |(mut options, cut): (Vec<Tree>, usize)| {
            options.sort_by_key(|option| option.stop(onag::Player::Left));
            let left = options.split_off(1 + cut % (options.len() - 1));
            Tree::new(left, options)
        };
        (options, 0..6usize).prop_map(share).boxed()
    })
}

pub fn dicotic() -> BoxedStrategy<Tree> {
    prop_oneof![grown((0..3u32).prop_map(Tree::nimber).boxed(), 4, 1), grown(small_closed(), 2, 1)]
        .boxed()
}

pub fn uptimal() -> BoxedStrategy<Tree> {
    let sum = |(digits, star): (Vec<i64>, u32)| {
        let terms = digits.into_iter().zip(1..).map(|(digit, n)| Tree::up_power(n).times(digit));
        terms.fold(Tree::nimber(star), |sum, term| sum + term)
    };
    (vec(-1..=1i64, 1..=4), 0..3u32).prop_map(sum).boxed()
}

fn tiny() -> BoxedStrategy<Tree> {
    (small(), any::<bool>()).prop_map(|(g, miny)| if miny { -g.tiny() } else { g.tiny() }).boxed()
}

/// Infinitesimals, many of them with hot subpositions.
pub fn infinitesimal() -> BoxedStrategy<Tree> {
    let threat =
        (1..=2, small_closed(), small_closed(), any::<bool>()).prop_map(|(n, a, b, flip)| {
            let g = Tree::new(vec![Tree::new(vec![Tree::number(n)], vec![a])], vec![b]);
            if flip { -g } else { g }
        });
    let leaf = prop_oneof![small_closed(), tiny(), threat].boxed();
    prop_oneof![2 => dicotic(), 1 => uptimal(), 1 => leaf.clone(), 2 => grown(leaf, 1, 1)]
        .prop_filter("infinitesimal", |g| g.is_infinitesimal())
        .boxed()
}

/// Games born by day 3, for operations that make large results.
pub fn small() -> BoxedStrategy<Tree> {
    let day_one = prop_oneof![(-1..=1).prop_map(Tree::number), Just(Tree::nimber(1))].boxed();
    prop_oneof![1 => grown(day_one.clone(), 1, 0), 1 => grown(day_one.clone(), 2, 0), 3 => grown(day_one, 2, 1)]
        .boxed()
}

/// Any of the above.
pub fn game() -> BoxedStrategy<Tree> {
    let closed = closed_parts().prop_map(closed_tree).boxed();
    let fine = prop_oneof![fine_number().prop_map(Tree::number), small()].boxed();
    prop_oneof![
        2 => small(),
        4 => hot(),
        4 => infinitesimal(),
        2 => (infinitesimal(), number()).prop_map(|(g, x)| g + Tree::number(x)),
        2 => closed.clone(),
        1 => grown(closed, 1, 1),
        1 => grown(fine, 1, 1),
    ]
    .boxed()
}

/// Pairs of games, many of them so close that their stops can't tell them apart.
pub fn pair() -> BoxedStrategy<(Tree, Tree)> {
    let nudge = prop_oneof![small_closed(), tiny()];
    prop_oneof![
        (game(), game()),
        (infinitesimal(), infinitesimal()),
        (hot(), nudge).prop_map(|(g, nudge)| (g, g + nudge)),
    ]
    .boxed()
}

/// Infinitesimal chains, longer than the 64 moves to which the engine's comparisons recurse.
pub fn chain() -> BoxedStrategy<Tree> {
    let link = |below: Tree, kind: u8| {
        let (zero, star) = (Tree::zero(), Tree::nimber(1));
        match kind {
            0 => Tree::new(vec![zero], vec![below]),
            1 => Tree::new(vec![below], vec![star]),
            2 => Tree::new(vec![zero, below], vec![zero]),
            _ => Tree::new(vec![below], vec![zero]),
        }
    };
    let seed = prop_oneof![Just(Tree::zero()), tiny(), dicotic()];
    let chain = move |(seed, kind, length, top): (Tree, u8, usize, Vec<u8>)| {
        std::iter::repeat_n(kind, length).chain(top).fold(seed, link)
    };
    (seed, 0..4u8, 66..76usize, vec(0..4u8, 0..3))
        .prop_map(chain)
        .prop_filter("deep", |g| g.birthday() > 64)
        .boxed()
}
