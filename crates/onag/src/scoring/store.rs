//! The store of forms with atoms, and their sums.

use std::sync::Arc;

use crate::base::{Budget, Work};
use crate::short::{Step, Worker};
use crate::table::{SharedMap, hash, mix};
use crate::{Engine, Player, Rational};

/// A form in which a player who has no options has an *atom*: the score with which play then ends.
/// A form without scores is kept as the one whose atoms are all 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ScoringTree(usize);

impl ScoringTree {
    pub(crate) const ZERO: ScoringTree = ScoringTree(0);

    /// Returns its place in the store, which is after those of its options.
    pub(crate) fn index(self) -> usize {
        self.0
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    Atom(Rational),
    Options(Vec<ScoringTree>),
}

impl Side {
    /// Returns the side with these options, or with the atom if there are none.
    pub(crate) fn new(options: Vec<ScoringTree>, atom: impl FnOnce() -> Rational) -> Side {
        if options.is_empty() { Side::Atom(atom()) } else { Side::Options(options) }
    }

    pub(crate) fn options(&self) -> &[ScoringTree] {
        if let Side::Options(options) = self { options } else { &[] }
    }

    pub(crate) fn atom(&self) -> Option<&Rational> {
        if let Side::Atom(score) = self { Some(score) } else { None }
    }
}

pub(crate) struct Node {
    pub(crate) sides: Arc<[Side; 2]>,
    pub(crate) height: usize,
    /// The least and the greatest atom of any follower.
    pub(crate) atoms: [Rational; 2],
    /// The score if Left starts, and if Right does.
    pub(crate) scores: [Rational; 2],
    /// For each player, whether they have no option in any follower.
    pub(crate) is_dead: [bool; 2],
    /// Whether, in every follower, both players can move or neither can.
    pub(crate) is_dicotic: bool,
    /// Whether every follower in which a player has no option is dead for that player.
    pub(crate) is_dead_ending: bool,
    /// Whether every atom is as bad for its player as any that can follow it.
    pub(crate) is_guaranteed: bool,
    /// A hash of the structure, which orders forms in the same way in every engine.
    pub(crate) fingerprint: u64,
}

/// Every such form that an engine has met. Options are sorted, with no repeats, so that two forms
/// are identical only if their handles are. [`Store::intern`] is the one way in.
pub(crate) struct Store {
    nodes: boxcar::Vec<Node>,
    trees: SharedMap<Arc<[Side; 2]>, ScoringTree>,
}

impl Engine {
    pub(crate) fn scoring_store(&self) -> &Store {
        self.table(|| Store::new(&self.budget))
    }
}

impl Store {
    fn new(budget: &Arc<Budget>) -> Store {
        let store = Store { nodes: boxcar::Vec::new(), trees: SharedMap::new(budget) };
        store.number(Rational::ZERO);
        store
    }

    pub(crate) fn node(&self, tree: ScoringTree) -> &Node {
        &self.nodes[tree.0]
    }

    pub(crate) fn side(&self, tree: ScoringTree, player: Player) -> &Side {
        &self.node(tree).sides[player as usize]
    }

    pub(crate) fn options(&self, tree: ScoringTree, player: Player) -> &[ScoringTree] {
        self.side(tree, player).options()
    }

    /// Returns both players' options, for a fold.
    pub(crate) fn expand(&self, tree: ScoringTree) -> [Vec<ScoringTree>; 2] {
        Player::BOTH.map(|player| self.options(tree, player).to_vec())
    }

    /// Returns the options of a sum, for a fold.
    pub(crate) fn sum_options(
        &self,
        [g, h]: [ScoringTree; 2],
        player: Player,
    ) -> impl Iterator<Item = [ScoringTree; 2]> {
        let in_first = self.options(g, player).iter().map(move |&option| [option, h]);
        in_first.chain(self.options(h, player).iter().map(move |&option| [g, option]))
    }

    /// Returns the score with which a sum ends, if `player` has no move in it, and otherwise 0.
    pub(crate) fn sum_atom(&self, [g, h]: [ScoringTree; 2], player: Player) -> Rational {
        let atoms = self.side(g, player).atom().zip(self.side(h, player).atom());
        atoms.map_or(Rational::ZERO, |(a, b)| a + b)
    }

    /// Returns the sides of a form with other options in the place of its own.
    pub(crate) fn with_options(
        &self,
        tree: ScoringTree,
        [left, right]: [Vec<ScoringTree>; 2],
    ) -> [Side; 2] {
        [(Player::Left, left), (Player::Right, right)].map(|(player, options)| {
            Side::new(options, || self.side(tree, player).atom().cloned().unwrap_or_default())
        })
    }

    pub(crate) fn number(&self, score: Rational) -> ScoringTree {
        self.intern([Side::Atom(score.clone()), Side::Atom(score)])
    }

    pub(crate) fn as_number(&self, tree: ScoringTree) -> Option<&Rational> {
        let [left, right] = &*self.node(tree).sides;
        left.atom().filter(|_| left == right)
    }

    /// Returns the form with these sides, whose options may be in any order and have repeats.
    pub(crate) fn intern(&self, mut sides: [Side; 2]) -> ScoringTree {
        for side in &mut sides {
            if let Side::Options(options) = side {
                options.sort_unstable();
                options.dedup();
            }
        }
        let sides = Arc::new(sides);
        self.trees.get(&sides).unwrap_or_else(|| {
            let node = self.describe(Arc::clone(&sides));
            let options: usize = sides.iter().map(|side| size_of_val(side.options())).sum();
            let digits: usize = node.atoms.iter().map(Rational::bits).sum();
            let bytes = 2 * size_of::<Node>() + size_of::<[Side; 2]>() + options + digits;
            self.trees.insert(sides, ScoringTree(self.nodes.push(node)), bytes)
        })
    }

    fn describe(&self, sides: Arc<[Side; 2]>) -> Node {
        let of = |player: Player| sides[player as usize].options().iter().map(|&it| self.node(it));
        let options = || Player::BOTH.into_iter().flat_map(of);
        let atom = |player: Player| sides[player as usize].atom();
        let atoms =
            || sides.iter().filter_map(Side::atom).chain(options().flat_map(|it| &it.atoms));
        let atoms =
            [atoms().min(), atoms().max()].map(|it| it.expect("a side is not empty").clone());
        let score = |player: Player| {
            let replies = of(player).map(|it| &it.scores[player.opponent() as usize]);
            let best = if player == Player::Left { replies.max() } else { replies.min() };
            best.or(atom(player)).expect("a side is not empty").clone()
        };
        let is_dead = Player::BOTH.map(|player| {
            atom(player).is_some() && options().all(|it| it.is_dead[player as usize])
        });
        let ends = || Player::BOTH.into_iter().filter(|&player| atom(player).is_some());
        let fingerprint = Player::BOTH.into_iter().fold(0, |print, player| {
            let options = of(player).map(|it| mix(1, it.fingerprint)).fold(0, u64::wrapping_add);
            mix(mix(print, atom(player).map_or(0, |score| hash(&score.to_string()))), options)
        });
        Node {
            height: options().map(|it| it.height + 1).max().unwrap_or(0),
            scores: Player::BOTH.map(score),
            is_dicotic: ends().count() != 1 && options().all(|it| it.is_dicotic),
            is_dead_ending: ends().all(|player| is_dead[player as usize])
                && options().all(|it| it.is_dead_ending),
            is_guaranteed: ends().all(|player| atom(player) == Some(&atoms[player as usize]))
                && options().all(|it| it.is_guaranteed),
            is_dead,
            atoms,
            fingerprint,
            sides: Arc::clone(&sides),
        }
    }
}

/// The sums that are known, under some way to make a form from its sides.
pub(crate) type Sums = SharedMap<[ScoringTree; 2], ScoringTree>;

impl Worker<'_> {
    /// Returns a sum, each of whose followers is what `make` gives for its sides.
    pub(crate) fn scoring_sum(
        &mut self,
        pair: [ScoringTree; 2],
        sums: &Sums,
        make: impl Fn(&mut Self, [Side; 2]) -> Work<ScoringTree>,
    ) -> Work<ScoringTree> {
        let store = self.engine.scoring_store();
        let sorted = |[g, h]: [ScoringTree; 2]| [g.min(h), g.max(h)];
        let known = |pair: [ScoringTree; 2]| match pair {
            [ScoringTree::ZERO, other] => Some(other),
            _ => sums.get(&pair),
        };
        if let Some(sum) = known(sorted(pair)) {
            return Ok(sum);
        }
        self.fold(
            sorted(pair),
            |_, pair| {
                let options = |player| store.sum_options(pair, player).map(sorted).collect();
                Step::known_or(known(pair), || Ok(Player::BOTH.map(options)))
            },
            |worker, pair, [left, right]| {
                let sides = [(Player::Left, left), (Player::Right, right)]
                    .map(|(player, options)| Side::new(options, || store.sum_atom(pair, player)));
                Ok(sums.insert(pair, make(worker, sides)?, 0))
            },
        )
    }

    /// Returns the form with the players exchanged and the atoms negated throughout.
    pub(crate) fn conjugate(&mut self, tree: ScoringTree) -> Work<ScoringTree> {
        let store = self.engine.scoring_store();
        self.fold(
            tree,
            |_, tree| Ok(Step::Options(store.expand(tree))),
            |_, tree, options| {
                let [left, right] = store.with_options(tree, options);
                Ok(store.intern([right, left].map(|side| match side {
                    Side::Atom(score) => Side::Atom(-score),
                    options => options,
                })))
            },
        )
    }

    /// Returns this engine's handle for a form of another's.
    pub(crate) fn import_scoring(&mut self, from: &Engine, tree: ScoringTree) -> Work<ScoringTree> {
        let (source, store) = (from.scoring_store(), self.engine.scoring_store());
        self.fold(
            tree,
            |_, tree| Ok(Step::Options(source.expand(tree))),
            |_, tree, options| Ok(store.intern(source.with_options(tree, options))),
        )
    }
}
