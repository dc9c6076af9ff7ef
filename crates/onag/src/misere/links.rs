//! Mates, links and distinguishing games: the witnesses in the proof of the simplest form theorem.

use super::MisereValue;
use super::canonical::{expand, has_option};
use crate::base::Work;
use crate::form::{Forms, Tree};
use crate::short::{Step, Worker};
use crate::{Engine, Player, Result};

/// A game `X` that is sought for two canonical forms.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sought {
    /// The player to move loses both `G + X` and `H + X`.
    Link(Tree, Tree),
    /// The player to move loses `G + X`, and wins `H + X`.
    Distinguisher(Tree, Tree),
}

use Sought::*;

fn are_linked(forms: &Forms, g: Tree, h: Tree) -> bool {
    !has_option(forms, g, h) && !has_option(forms, h, g)
}

impl Engine {
    /// Returns the mate of `G`, whose sum with `G` the player to move loses: `*[1]` for 0, and
    /// otherwise the game of the options' mates.
    pub fn mate(&self, value: MisereValue) -> Result<MisereValue> {
        Ok(self.misere_handle(self.worker().mate(self.tree(value.form())?)?))
    }

    /// Returns whether the two have a [link](Self::link): whether neither is an option of the other.
    pub fn are_linked(&self, g: MisereValue, h: MisereValue) -> Result<bool> {
        Ok(are_linked(self.forms(), self.tree(g.form())?, self.tree(h.form())?))
    }

    /// Returns an `X` for which the player to move loses both `G + X` and `H + X`, if there is one.
    pub fn link(&self, g: MisereValue, h: MisereValue) -> Result<Option<MisereValue>> {
        let sought = Link(self.tree(g.form())?, self.tree(h.form())?);
        self.are_linked(g, h)?.then(|| self.find(sought)).transpose()
    }

    /// Returns an `X` for which the player to move loses `G + X` and wins `H + X`, if the two differ.
    pub fn distinguisher(&self, g: MisereValue, h: MisereValue) -> Result<Option<MisereValue>> {
        let sought = Distinguisher(self.tree(g.form())?, self.tree(h.form())?);
        (g != h).then(|| self.find(sought)).transpose()
    }

    fn find(&self, sought: Sought) -> Result<MisereValue> {
        let found = self.worker().fold(
            sought,
            Worker::needs,
            |worker, sought, [own, reversed]| match (sought, &reversed[..]) {
                (Link(..), _) => worker.misere_simplify(own),
                (Distinguisher(g, _), &[other]) => worker.reverse(g, other),
                (Distinguisher(..), _) => Ok(own[0]),
            },
        )?;
        Ok(self.misere_handle(found))
    }
}

impl Worker<'_> {
    fn mate(&mut self, g: Tree) -> Work<Tree> {
        let forms = self.engine.forms();
        self.fold(
            g,
            |_, g| match g.as_heap() {
                Some(size) => Tree::heap(if size < 2 { size ^ 1 } else { size }).map(Step::Done),
                None => expand(forms, g).map(Step::Options),
            },
            |worker, _, [mates, _]| worker.misere_simplify(mates),
        )
    }

    /// From an `X` for which `G + X` is won and `H + X` lost, makes one with the reverse outcomes.
    fn reverse(&mut self, g: Tree, x: Tree) -> Work<Tree> {
        let options = self.engine.forms().options(g, Player::Left)?;
        let mates = options.into_iter().map(|option| self.mate(option)).chain([Ok(x)]);
        let options = mates.collect::<Work<_>>()?;
        self.misere_simplify(options)
    }

    /// Returns what a sought game is made from. A link on the second side distinguishes the wrong
    /// way round.
    fn needs(&mut self, sought: Sought) -> Work<Step<Sought, Tree>> {
        let forms = self.engine.forms();
        let options = |g| forms.options(g, Player::Left);
        let linked = |g, to| -> Work<Vec<Sought>> {
            let option = options(g)?.into_iter().find(|&option| are_linked(forms, option, to));
            Ok(Vec::from_iter(option.map(|option| Link(option, to))))
        };
        Ok(match sought {
            Link(g, h) if g == h => Step::Done(self.mate(g)?),
            Link(g, h) => {
                let in_g = options(g)?.into_iter().map(|option| Distinguisher(option, h));
                let in_h = options(h)?.into_iter().map(|option| Distinguisher(option, g));
                Step::Options([in_g.chain(in_h).collect(), Vec::new()])
            }
            Distinguisher(g, h) => match (self.is_misere_p(g)?, self.is_misere_p(h)?) {
                (true, false) => Step::Done(Tree::ZERO),
                (false, true) => Step::Done(self.reverse(g, Tree::ZERO)?),
                // Games of one outcome are equal unless one is linked to an option of the other.
                _ => match linked(h, g)? {
                    own if own.is_empty() => Step::Options([own, linked(g, h)?]),
                    own => Step::Options([own, Vec::new()]),
                },
            },
        })
    }
}
