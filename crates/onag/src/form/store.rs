//! The store of literal forms.

use std::sync::{Arc, OnceLock};

use super::{Lengths, Operation};
use crate::Player;
use crate::base::{Budget, Halt, MAX_CHAIN, MAX_EXPANDED_NIMBER, Work};
use crate::number::mex;
use crate::short::Game;
use crate::table::{Shards, SharedMap, mix};

const TAG: u32 = 62;

/// A literal form, as a [`View`] packed in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Tree(u64);

#[derive(Clone, Copy)]
pub(super) enum View<'f> {
    /// The Nim heap `*n`, which for 0 is `{|}`.
    Heap(u64),
    /// The canonical integer in which one player has this many moves, 1 or more.
    Integer(Player, u64),
    Node(&'f Node),
}

impl Tree {
    pub(crate) const ZERO: Tree = Tree(0);

    fn tagged(tag: u64, n: u64) -> Option<Tree> {
        (n >> TAG == 0).then_some(Tree(tag << TAG | n))
    }

    pub(crate) fn heap(n: u64) -> Work<Tree> {
        Tree::tagged(0, n).ok_or(Halt::Nimber)
    }

    pub(super) fn integer(player: Player, n: u64) -> Work<Tree> {
        Tree::tagged(if n == 0 { 0 } else { player.pick(1, 2) }, n).ok_or(Halt::Chain)
    }

    pub(crate) fn as_heap(self) -> Option<u64> {
        (self.0 >> TAG == 0).then_some(self.0)
    }
}

pub(super) struct Node {
    /// Left's options and then Right's, or just one list if the two are the same.
    options: Box<[Tree]>,
    left_end: usize,
    right_start: usize,
    lengths: Lengths,
    grundy: Option<u64>,
    /// A hash of the structure, which orders forms in the same way in every engine.
    fingerprint: u64,
    pub(super) value: OnceLock<Game>,
    pub(super) negative: OnceLock<Tree>,
    /// The value, if this is the canonical form of a number plus ups and a nimber.
    pub(super) atom: OnceLock<Option<Game>>,
}

impl Node {
    pub(super) fn options(&self, player: Player) -> &[Tree] {
        &self.options[player.pick(0..self.left_end, self.right_start..self.options.len())]
    }
}

/// Every literal form that an engine has met.
///
/// Invariants, which make identity of forms a comparison of handles:
/// - A heap or a canonical integer is never a [`Node`], and any other form is one node.
/// - Each player's options are sorted by handle, with no repeats.
///
/// [`Forms::intern`] is the one way in.
pub(crate) struct Forms {
    nodes: boxcar::Vec<Node>,
    /// Each node with its fingerprint.
    trees: Shards<(u64, Tree)>,
    pub(super) combined: SharedMap<(Operation, Tree, Tree), Tree>,
    budget: Arc<Budget>,
}

impl Forms {
    pub(crate) fn new(budget: &Arc<Budget>) -> Forms {
        Forms {
            nodes: boxcar::Vec::new(),
            trees: Shards::new(budget),
            combined: SharedMap::new(budget),
            budget: Arc::clone(budget),
        }
    }

    /// Returns the node of a form that is neither a heap nor an integer.
    pub(super) fn node(&self, tree: Tree) -> &Node {
        debug_assert_eq!(tree.0 >> TAG, 3);
        &self.nodes[(tree.0 & ((1 << TAG) - 1)) as usize]
    }

    pub(super) fn view(&self, tree: Tree) -> View<'_> {
        let n = tree.0 & ((1 << TAG) - 1);
        match tree.0 >> TAG {
            0 => View::Heap(n),
            1 => View::Integer(Player::Left, n),
            2 => View::Integer(Player::Right, n),
            _ => View::Node(self.node(tree)),
        }
    }

    pub(crate) fn options(&self, tree: Tree, player: Player) -> Work<Vec<Tree>> {
        match self.view(tree) {
            View::Heap(n) if n > MAX_EXPANDED_NIMBER as u64 => Err(Halt::Nimber),
            View::Heap(n) => Ok((0..n).map(Tree).collect()),
            View::Integer(owner, n) if owner == player => Ok(vec![Tree::integer(owner, n - 1)?]),
            View::Integer(..) => Ok(vec![]),
            View::Node(node) => Ok(node.options(player).into()),
        }
    }

    /// Returns Left's options as they are stored, which for a heap or an integer is not at all.
    pub(crate) fn listed_options(&self, tree: Tree) -> &[Tree] {
        if let View::Node(node) = self.view(tree) { node.options(Player::Left) } else { &[] }
    }

    /// Returns both players' options, for a walk that will go on to their ends.
    pub(crate) fn expand(&self, tree: Tree) -> Work<[Vec<Tree>; 2]> {
        if matches!(self.view(tree), View::Integer(_, n) if n > MAX_CHAIN as u64) {
            return Err(Halt::Chain);
        }
        Ok([self.options(tree, Player::Left)?, self.options(tree, Player::Right)?])
    }

    /// Returns the Grundy value, if the form is impartial.
    pub(crate) fn grundy(&self, tree: Tree) -> Option<u64> {
        match self.view(tree) {
            View::Heap(n) => Some(n),
            View::Integer(..) => None,
            View::Node(node) => node.grundy,
        }
    }

    /// Of a form that is not impartial, only the rank has a meaning.
    pub(crate) fn lengths(&self, tree: Tree) -> Lengths {
        match self.view(tree) {
            View::Heap(n) | View::Integer(_, n) => Lengths::of_heap(n),
            View::Node(node) => node.lengths,
        }
    }

    pub(crate) fn fingerprint(&self, tree: Tree) -> u64 {
        if let View::Node(node) = self.view(tree) { node.fingerprint } else { tree.0 }
    }

    /// Returns the form in which both players have these options.
    pub(crate) fn intern_shared(&self, options: Vec<Tree>) -> Work<Tree> {
        self.intern([options.clone(), options])
    }

    /// Returns the form with these options, in any order and with any repeats.
    pub(crate) fn intern(&self, mut sides: [Vec<Tree>; 2]) -> Work<Tree> {
        for side in &mut sides {
            side.sort_unstable();
            side.dedup();
        }
        if let Some(closed) = self.recognise(&sides) {
            return closed;
        }
        // A sum does not depend on the order of the handles.
        let fingerprint = sides.iter().fold(0, |hash, side| {
            let prints = side.iter().map(|&option| mix(1, self.fingerprint(option)));
            mix(mix(hash, 0), prints.fold(0, u64::wrapping_add))
        });
        let mut shard = self.trees.lock(fingerprint);
        let same = |&(other, tree): &(u64, Tree)| {
            other == fingerprint
                && matches!(self.view(tree), View::Node(node)
                    if Player::BOTH.map(|player| node.options(player)) == [&sides[0], &sides[1]])
        };
        if let Some(&(_, tree)) = shard.find(fingerprint, same) {
            return Ok(tree);
        }
        let node = self.describe(sides, fingerprint);
        // The list of nodes doubles, and the allocator adds to each list of options.
        self.budget.charge(2 * size_of::<Node>() + size_of_val(&*node.options) + 16);
        let tree = Tree(3 << TAG | self.nodes.push(node) as u64);
        self.trees.insert(&mut shard, (fingerprint, tree), |&(fingerprint, _)| fingerprint);
        Ok(tree)
    }

    fn recognise(&self, [left, right]: &[Vec<Tree>; 2]) -> Option<Work<Tree>> {
        if left == right && left.last().is_none_or(|last| last.0 == left.len() as u64 - 1) {
            return Some(Tree::heap(left.len() as u64));
        }
        let (player, option) = match (&left[..], &right[..]) {
            (&[option], []) => (Player::Left, option),
            ([], &[option]) => (Player::Right, option),
            _ => return None,
        };
        match self.view(option) {
            View::Heap(0) => Some(Tree::integer(player, 1)),
            View::Integer(owner, n) if owner == player => Some(Tree::integer(player, n + 1)),
            _ => None,
        }
    }

    fn describe(&self, [mut options, right]: [Vec<Tree>; 2], fingerprint: u64) -> Node {
        let (left_end, shared) = (options.len(), options == right);
        if !shared {
            options.extend(right);
        }
        let values: Option<Vec<u64>> =
            options.iter().map(|&option| self.grundy(option).filter(|_| shared)).collect();
        Node {
            lengths: Lengths::of(options.iter().map(|&option| self.lengths(option))),
            options: options.into(),
            left_end,
            right_start: if shared { 0 } else { left_end },
            grundy: values.map(mex),
            fingerprint,
            value: OnceLock::new(),
            negative: OnceLock::new(),
            atom: OnceLock::new(),
        }
    }
}
