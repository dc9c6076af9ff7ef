//! The seeded runner, and the bridge between the reference and an engine.

use std::cell::RefCell;
use std::ops::Deref;

use onag::Player::{Left, Right};
use onag::{Engine, Player, Result, Value};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use rustc_hash::FxHashMap;

use crate::naive::{Tree, sorted};

/// Tests a property on `cases` inputs, which are the same on every run.
///
/// For a longer hunt, `PROPTEST_RNG_SEED` picks other inputs, and `PROPTEST_CASES` scales their
/// count: 2560 is ten times the usual.
#[track_caller]
pub fn check<S: Strategy>(cases: u32, inputs: S, property: impl Fn(S::Value) -> Result<()>) {
    let mut config = Config { failure_persistence: None, ..Config::default() };
    config.cases = (cases * config.cases).div_ceil(256);
    config.max_shrink_iters = 500;
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1976);
    }
    if let Err(failure) = TestRunner::new(config).run(&inputs, |input| Ok(property(input)?)) {
        panic!("{failure}");
    }
}

/// An engine, with a way to and from the reference's trees.
#[derive(Default)]
pub struct Bridge {
    engine: Engine,
    values: RefCell<FxHashMap<Tree, Value>>,
    trees: RefCell<FxHashMap<Value, Tree>>,
}

impl Bridge {
    /// Returns the value of a tree, built from its options.
    pub fn of(&self, g: Tree) -> Value {
        if let Some(&value) = self.values.borrow().get(&g) {
            return value;
        }
        let side = |player| g.options(player).map(|option| self.of(option)).collect::<Vec<_>>();
        let value = self.from_options(&side(Left), &side(Right)).unwrap();
        self.values.borrow_mut().insert(g, value);
        value
    }

    /// Returns the literal tree that [`Engine::options`] spells out. Nothing is simplified, so
    /// it is the reference's tree only if every option at every depth is the canonical one.
    pub fn tree(&self, value: Value) -> Tree {
        if let Some(&tree) = self.trees.borrow().get(&value) {
            return tree;
        }
        let [left, right] = Player::BOTH.map(|p| self.trees(self.options(value, p).unwrap()));
        let tree = Tree::literal(left, right);
        self.trees.borrow_mut().insert(value, tree);
        tree
    }

    /// Returns the sorted trees of a list that must have no repeats.
    pub fn trees(&self, values: Vec<Value>) -> Vec<Tree> {
        let trees = sorted(values.iter().map(|&value| self.tree(value)).collect());
        assert_eq!(trees.len(), values.len(), "a value is listed twice in {trees:?}");
        trees
    }

    /// Asserts that a value has this canonical form, and is the one handle that has it.
    #[track_caller]
    pub fn assert_is(&self, value: Value, expected: Tree) {
        assert_eq!(self.tree(value), expected);
        assert_eq!(value, self.of(expected), "{expected:?} has two handles");
    }
}

impl Deref for Bridge {
    type Target = Engine;

    fn deref(&self) -> &Engine {
        &self.engine
    }
}

/// Asserts that two values of an engine are equal, and shows their texts if not.
#[track_caller]
pub fn assert_same(engine: &Engine, g: Value, h: Value) {
    let text = |value| engine.text_within(value, 2000).unwrap_or_else(|error| error.to_string());
    assert!(g == h, "{} is not {}", text(g), text(h));
}
