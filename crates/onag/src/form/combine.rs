//! Sums, products and the other ways to play two forms together.

use super::store::View;
use super::{Forms, Tree};
use crate::Player;
use crate::base::{Sort, Work};
use crate::short::{Game, Step, Worker};

/// The continued conjunctive and the reduced ones are for impartial forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Sum,
    OrdinalSum,
    ConwayProduct,
    Conjunctive,
    ContinuedConjunctive,
    Selective,
    ReducedSum,
    ReducedProduct,
}

use Operation::*;

type Pair = (Tree, Tree);

impl Operation {
    /// Only the ordinal sum depends on the order of its operands.
    fn pair(self, x: Tree, y: Tree) -> Pair {
        if self == OrdinalSum { (x, y) } else { (x.min(y), x.max(y)) }
    }
}

impl Forms {
    /// Returns the result if it needs no options.
    ///
    /// The reduced sum of heaps `a` and `b` is the heap `a ^ b`. Proof: by induction its options
    /// are the `c` for which just one of `c ^ b < a` and `c ^ a < b` holds. These say that `a`,
    /// and that `b`, has the top bit of `a ^ b ^ c`; and just one has it when `c < a ^ b`.
    fn known(&self, operation: Operation, (x, y): Pair) -> Work<Option<Tree>> {
        Ok(Some(match (operation, self.view(x), self.view(y)) {
            (ConwayProduct | ReducedProduct | Conjunctive, View::Heap(0), _) => Tree::ZERO,
            (_, View::Heap(0), _) => y,
            (_, _, View::Heap(0)) => x,
            (ReducedSum, ..) if x == y => Tree::ZERO,
            (ConwayProduct | ReducedProduct, View::Heap(1), _) if self.grundy(y).is_some() => y,
            (OrdinalSum | Selective, View::Heap(a), View::Heap(b)) => Tree::heap(a + b)?,
            (Conjunctive, View::Heap(_), View::Heap(_)) => x,
            (ContinuedConjunctive, View::Heap(_), View::Heap(_)) => y,
            (ReducedSum, View::Heap(a), View::Heap(b)) => Tree::heap(a ^ b)?,
            (Sum, View::Integer(p, a), View::Integer(q, b)) if p == q => Tree::integer(p, a + b)?,
            _ => return Ok(self.combined.get(&(operation, x, y))),
        }))
    }

    fn are_impartial(&self, (x, y): Pair) -> bool {
        self.grundy(x).is_some() && self.grundy(y).is_some()
    }
}

impl Worker<'_> {
    /// Returns the form of `x` and `y` played together.
    pub(crate) fn combine(&mut self, operation: Operation, x: Tree, y: Tree) -> Work<Tree> {
        let (forms, root) = (self.engine.forms(), operation.pair(x, y));
        if let Some(tree) = forms.known(operation, root)? {
            return Ok(tree);
        }
        self.fold(
            root,
            |worker, pair| {
                Step::known_or(forms.known(operation, pair)?, || worker.terms(operation, pair))
            },
            |worker, pair, [left, right]| {
                let left = worker.options_from_terms(operation, pair.0, Player::Left, left)?;
                let tree = match forms.are_impartial(pair) {
                    true => forms.intern_shared(left)?,
                    false => forms.intern([
                        left,
                        worker.options_from_terms(operation, pair.0, Player::Right, right)?,
                    ])?,
                };
                Ok(forms.combined.insert((operation, pair.0, pair.1), tree, 0))
            },
        )
    }

    /// Returns the value of the Conway product. That of impartial forms is the nim product, and an
    /// integer gives a multiple, so there it follows from the factors' values.
    pub(super) fn product_value(&mut self, x: Tree, y: Tree) -> Work<Game> {
        let forms = self.engine.forms();
        let is_integer = |tree| matches!(forms.view(tree), View::Integer(..) | View::Heap(0));
        self.fold(
            ConwayProduct.pair(x, y),
            |worker, (x, y)| {
                if !forms.are_impartial((x, y)) && !is_integer(x) && !is_integer(y) {
                    return worker.terms(ConwayProduct, (x, y)).map(Step::Options);
                }
                let (g, h) = (worker.tree_value(x)?, worker.tree_value(y)?);
                worker.conway_product(g, h).map(Step::Done)
            },
            |worker, _, terms| worker.product_of_terms(terms),
        )
    }

    /// Returns the pairs whose results make each player's options, or Left's alone if Right's are
    /// the same. An option of a product is made of three.
    fn terms(&mut self, operation: Operation, (x, y): Pair) -> Work<[Vec<Pair>; 2]> {
        let forms = self.engine.forms();
        let xs = if operation == OrdinalSum { Default::default() } else { forms.expand(x)? };
        let (ys, mut terms) = (forms.expand(y)?, [Vec::new(), Vec::new()]);
        let sides = if forms.are_impartial((x, y)) { 1 } else { 2 };
        for (x_side, y_side) in (0..sides).flat_map(|a| (0..sides).map(move |b| (a, b))) {
            let (xs, ys) = (&xs[x_side], &ys[y_side]);
            let both = xs.iter().flat_map(|&a| ys.iter().map(move |&b| (a, b)));
            let either = xs.iter().map(|&a| (a, y)).chain(ys.iter().map(|&b| (x, b)));
            if !matches!(operation, Sum | OrdinalSum | ReducedSum) {
                let pairs = xs.len().saturating_mul(ys.len());
                self.engine.budget.afford(pairs.saturating_mul(6 * size_of::<Pair>()))?;
            }
            match operation {
                ConwayProduct | ReducedProduct => {
                    terms[x_side ^ y_side].extend(both.flat_map(|(a, b)| [(a, y), (x, b), (a, b)]))
                }
                _ if x_side != y_side => {}
                Sum | OrdinalSum | ReducedSum => terms[x_side].extend(either),
                Conjunctive | ContinuedConjunctive => terms[x_side].extend(both),
                Selective => terms[x_side].extend(either.chain(both)),
            }
        }
        terms.iter_mut().flatten().for_each(|pair| *pair = operation.pair(pair.0, pair.1));
        Ok(terms)
    }

    fn options_from_terms(
        &mut self,
        operation: Operation,
        x: Tree,
        player: Player,
        mut terms: Vec<Tree>,
    ) -> Work<Vec<Tree>> {
        match operation {
            OrdinalSum => terms.extend(self.engine.forms().options(x, player)?),
            ConwayProduct | ReducedProduct => {
                let add = if operation == ConwayProduct { Sum } else { ReducedSum };
                let option = |term: &[Tree]| {
                    self.tick_by(4)?;
                    let sum = self.combine(add, term[0], term[1])?;
                    let negative = self.negate_tree(term[2])?;
                    self.combine(add, sum, negative)
                };
                return terms.chunks(3).map(option).collect();
            }
            ReducedSum => {
                // Adding a form is undone by adding it again, so one part's terms never repeat.
                terms.sort_all();
                let lone = terms.chunk_by(Tree::eq).filter(|run| run.len() == 1);
                return Ok(lone.map(|run| run[0]).collect());
            }
            _ => {}
        }
        Ok(terms)
    }

    pub(crate) fn negate_tree(&mut self, tree: Tree) -> Work<Tree> {
        let forms = self.engine.forms();
        let known = |tree| match forms.view(tree) {
            View::Integer(player, n) => Tree::integer(player.opponent(), n).ok(),
            View::Node(node) if forms.grundy(tree).is_none() => node.negative.get().copied(),
            _ => Some(tree),
        };
        if let Some(negative) = known(tree) {
            return Ok(negative);
        }
        self.fold(
            tree,
            |_, tree| Step::known_or(known(tree), || forms.expand(tree)),
            |_, tree, [left, right]| {
                let negative = forms.intern([right, left])?;
                Ok(*forms.node(tree).negative.get_or_init(|| negative))
            },
        )
    }
}
