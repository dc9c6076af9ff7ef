//! Misère canonical forms of impartial games, and their sums. They live among the literal forms.

use super::Genus;
use crate::base::Work;
use crate::form::{Forms, Tree};
use crate::short::{Step, Worker};
use crate::table::SharedMap;
use crate::{Engine, Player};

pub(super) struct Tables {
    canonical: SharedMap<Tree, Tree>,
    sums: SharedMap<(Tree, Tree), Tree>,
    is_p: SharedMap<Tree, bool>,
    pub(super) genera: SharedMap<Tree, Genus>,
}

impl Engine {
    pub(super) fn misere_tables(&self) -> &Tables {
        self.table(|| Tables {
            canonical: SharedMap::new(&self.budget),
            sums: SharedMap::new(&self.budget),
            is_p: SharedMap::new(&self.budget),
            genera: SharedMap::new(&self.budget),
        })
    }
}

/// Returns the options of an impartial form, as a fold takes them.
pub(super) fn expand(forms: &Forms, g: Tree) -> Work<[Vec<Tree>; 2]> {
    Ok([forms.options(g, Player::Left)?, Vec::new()])
}

pub(super) fn has_option(forms: &Forms, g: Tree, option: Tree) -> bool {
    match g.as_heap() {
        Some(n) => option.as_heap().is_some_and(|m| m < n),
        None => forms.listed_options(g).binary_search(&option).is_ok(),
    }
}

/// Returns the game that one with these canonical options, in order, simplifies to, if the proviso
/// allows it: all its options are among them, and it is an option of each of the others.
fn reverses_to(forms: &Forms, options: &[Tree]) -> Option<Tree> {
    let fits = |&h: &Tree, own: usize| {
        let mut shared = 0;
        let is_reversible = |&g: &Tree| {
            let is_shared = has_option(forms, h, g);
            shared += usize::from(is_shared);
            is_shared || has_option(forms, g, h)
        };
        own < options.len() && options.iter().all(is_reversible) && shared == own
    };
    let mex = (0..).zip(options).take_while(|&(n, g)| g.as_heap() == Some(n)).count();
    if let Some(heap) = Tree::heap(mex as u64).ok().filter(|heap| fits(heap, mex)) {
        return Some(heap);
    }
    // The latest option is born after the simpler game, so it is one of those that reverse to it.
    let latest = options.iter().max_by_key(|&&g| forms.lengths(g).rank)?;
    let mut nodes = forms.listed_options(*latest).iter().filter(|h| h.as_heap().is_none());
    nodes.find(|h| fits(h, forms.listed_options(**h).len())).copied()
}

impl Worker<'_> {
    /// Returns the canonical form of the game with these canonical options.
    ///
    /// By **Conway's simplest form theorem** (*On Numbers and Games*, chapter 12), it is enough to
    /// prune reversible moves, with the *proviso* that a game is 0 only if the player to move wins.
    pub(crate) fn misere_simplify(&mut self, mut options: Vec<Tree>) -> Work<Tree> {
        let forms = self.engine.forms();
        options.sort_unstable();
        options.dedup();
        self.tick_by(4 * options.len())?;
        match reverses_to(forms, &options) {
            Some(Tree::ZERO) => {
                for &option in &options {
                    if self.is_misere_p(option)? {
                        return Ok(Tree::ZERO);
                    }
                }
            }
            Some(simpler) => return Ok(simpler),
            None => {}
        }
        forms.intern_shared(options)
    }

    /// Returns whether the player to move loses an impartial form.
    pub(super) fn is_misere_p(&mut self, g: Tree) -> Work<bool> {
        let (forms, tables) = (self.engine.forms(), self.engine.misere_tables());
        let known = |g: Tree| g.as_heap().map(|n| n == 1).or_else(|| tables.is_p.get(&g));
        self.fold(
            g,
            |_, g| Step::known_or(known(g), || expand(forms, g)),
            |_, g, [options, _]| Ok(tables.is_p.insert(g, !options.contains(&true), 0)),
        )
    }

    /// Returns the canonical form of an impartial form.
    pub(crate) fn misere_canonical(&mut self, g: Tree) -> Work<Tree> {
        let (forms, tables) = (self.engine.forms(), self.engine.misere_tables());
        let known = |g: Tree| g.as_heap().map(|_| g).or_else(|| tables.canonical.get(&g));
        self.fold(
            g,
            |_, g| Step::known_or(known(g), || expand(forms, g)),
            |worker, g, [options, _]| {
                Ok(tables.canonical.insert(g, worker.misere_simplify(options)?, 0))
            },
        )
    }

    pub(crate) fn misere_sum(&mut self, g: Tree, h: Tree) -> Work<Tree> {
        let (forms, tables) = (self.engine.forms(), self.engine.misere_tables());
        let pair = |g: Tree, h: Tree| (g.min(h), g.max(h));
        self.fold(
            pair(g, h),
            |_, (g, h)| {
                let known = match (g.as_heap(), h.as_heap()) {
                    (Some(0), _) => Some(h),
                    (Some(1), Some(n)) => Some(Tree::heap(n ^ 1)?),
                    _ => tables.sums.get(&(g, h)),
                };
                Step::known_or(known, || {
                    let [in_g, in_h] = [g, h].map(|g| forms.options(g, Player::Left));
                    let in_g = in_g?.into_iter().map(|g| pair(g, h));
                    Ok([in_g.chain(in_h?.into_iter().map(|h| pair(g, h))).collect(), Vec::new()])
                })
            },
            |worker, pair, [options, _]| {
                Ok(tables.sums.insert(pair, worker.misere_simplify(options)?, 0))
            },
        )
    }

    /// Returns the `X` with `X + H = G`, if there is one.
    ///
    /// Each option of `G` is some `X + H'` or `X' + H`. If one is of the first kind, `X` is
    /// `G' - H'`. If none is, each `X + H'` reverses, and so by cancellation `G - H'` is an option
    /// of `X`; then the options of `X` are just the `G' - H` and the `G - H'`.
    pub(super) fn misere_difference(&mut self, g: Tree, h: Tree) -> Work<Option<Tree>> {
        let forms = self.engine.forms();
        self.fold(
            (g, h),
            |worker, (g, h)| {
                if g == h {
                    return Ok(Step::Done(Some(Tree::ZERO)));
                } else if let Some(0 | 1) = h.as_heap() {
                    return Ok(Step::Done(Some(worker.misere_sum(g, h)?)));
                }
                let (in_g, in_h) =
                    (forms.options(g, Player::Left)?, forms.options(h, Player::Left)?);
                let both = in_g.iter().flat_map(|&g| in_h.iter().map(move |&h| (g, h))).collect();
                let either = in_g.iter().map(|&g| (g, h)).chain(in_h.iter().map(|&h| (g, h)));
                Ok(Step::Options([both, either.collect()]))
            },
            |worker, (g, h), [both, either]| {
                let from_options =
                    worker.misere_simplify(either.into_iter().flatten().collect())?;
                for x in both.into_iter().flatten().chain([from_options]) {
                    if worker.misere_sum(x, h)? == g {
                        return Ok(Some(x));
                    }
                }
                Ok(None)
            },
        )
    }
}
