//! The handle that users hold, and what they can do with it.

use super::store::View;
use super::{Forms, Operation, Tree};
use crate::short::Step;
use crate::{Engine, Error, Player, Result};

/// A literal form: a handle to a game tree in an [`Engine`], in which nothing is simplified.
///
/// Each player's options are a set, so two forms of one engine are `==` exactly when they are
/// *identical*, which says more than that their values are equal. A form converts to a
/// [`Position`](crate::Position), and so has a value, a winner and moves. Like a [`Value`](crate::Value), it means
/// nothing to another engine.
///
/// ```
/// use onag::Engine;
///
/// let engine = Engine::new();
/// let one = engine.form(&engine.number(1)?)?;
/// let difference = engine.form_add(one, engine.form_neg(one)?)?;
/// assert_eq!(engine.form_text(difference, 100)?, "{-1|1}");
/// assert_eq!(engine.value(&difference)?, engine.zero());
/// # Ok::<(), onag::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Form {
    tree: Tree,
    engine: u64,
}

impl Engine {
    #[inline]
    pub(crate) fn forms(&self) -> &Forms {
        self.table(|| Forms::new(&self.budget))
    }

    pub(crate) fn tree(&self, form: Form) -> Result<Tree> {
        if form.engine == self.id { Ok(form.tree) } else { Err(Error::ForeignValue) }
    }

    pub(crate) fn form_handle(&self, tree: Tree) -> Form {
        Form { tree, engine: self.id }
    }

    /// Returns the form `{left|right}`.
    pub fn form_from_options(&self, left: &[Form], right: &[Form]) -> Result<Form> {
        let trees = |side: &[Form]| side.iter().map(|&form| self.tree(form)).collect::<Result<_>>();
        Ok(self.form_handle(self.forms().intern([trees(left)?, trees(right)?])?))
    }

    /// Returns `player`'s options, in the order in which they print.
    pub fn form_options(&self, form: Form, player: Player) -> Result<Vec<Form>> {
        let options = self.worker().ordered_options(self.tree(form)?, player)?;
        Ok(options.into_iter().map(|tree| self.form_handle(tree)).collect())
    }

    /// Returns the value, if this is the canonical form of a [closed form](Self::is_closed_form).
    pub fn as_closed_form(&self, form: Form) -> Result<Option<crate::Value>> {
        Ok(self.worker().atom(self.tree(form)?)?.map(|g| self.handle(g)))
    }

    /// Returns the form with the players exchanged throughout.
    pub fn form_neg(&self, form: Form) -> Result<Form> {
        Ok(self.form_handle(self.worker().negate_tree(self.tree(form)?)?))
    }

    /// Returns the literal sum, in which a move is a move in either form.
    pub fn form_add(&self, f: Form, g: Form) -> Result<Form> {
        self.combine_forms(Operation::Sum, f, g)
    }

    /// Returns the literal ordinal sum `base : top`, in which a move in the base removes the top.
    pub fn form_ordinal_sum(&self, base: Form, top: Form) -> Result<Form> {
        self.combine_forms(Operation::OrdinalSum, base, top)
    }

    /// Returns the literal Conway product, whose options are the sums `F'G + FG' - F'G'`.
    pub fn form_product(&self, f: Form, g: Form) -> Result<Form> {
        self.combine_forms(Operation::ConwayProduct, f, g)
    }

    /// Returns the value of the [literal product](Self::form_product), without building it.
    pub fn form_product_value(&self, f: Form, g: Form) -> Result<crate::Value> {
        Ok(self.handle(self.worker().product_value(self.tree(f)?, self.tree(g)?)?))
    }

    /// Returns the form in which a move is a move in both forms.
    pub fn form_conjunctive_sum(&self, f: Form, g: Form) -> Result<Form> {
        self.combine_forms(Operation::Conjunctive, f, g)
    }

    /// Returns the form in which a move is a move in one form or in both.
    pub fn form_selective_sum(&self, f: Form, g: Form) -> Result<Form> {
        self.combine_forms(Operation::Selective, f, g)
    }

    /// Returns the ordinal product, `{(F⊛G^L):F^L, (F⊛G^R):-F^R | (F⊛G^L):F^R, (F⊛G^R):-F^L}`.
    pub fn form_ordinal_product(&self, f: Form, g: Form) -> Result<Form> {
        let (forms, mut worker) = (self.forms(), self.worker());
        let tops =
            [forms.expand(self.tree(f)?)?, forms.expand(worker.negate_tree(self.tree(f)?)?)?];
        let product = worker.fold(
            self.tree(g)?,
            |_, g| forms.expand(g).map(Step::Options),
            |worker, _, bases| {
                let mut options = [Vec::new(), Vec::new()];
                for (bases, tops) in bases.iter().zip(&tops) {
                    for (options, tops) in options.iter_mut().zip(tops) {
                        for (&base, &top) in
                            bases.iter().flat_map(|a| tops.iter().map(move |b| (a, b)))
                        {
                            worker.tick()?;
                            options.push(worker.combine(Operation::OrdinalSum, base, top)?);
                        }
                    }
                }
                forms.intern(options)
            },
        )?;
        Ok(self.form_handle(product))
    }

    fn combine_forms(&self, operation: Operation, f: Form, g: Form) -> Result<Form> {
        Ok(self.form_handle(self.worker().combine(operation, self.tree(f)?, self.tree(g)?)?))
    }

    /// Returns this engine's handle for a form of the engine `from`.
    pub fn import_form(&self, from: &Engine, form: Form) -> Result<Form> {
        let source = from.forms();
        let tree = self.worker().fold(
            from.tree(form)?,
            |_, tree| match source.view(tree) {
                View::Node(_) => source.expand(tree).map(Step::Options),
                _ => Ok(Step::Done(tree)),
            },
            |_, _, options| self.forms().intern(options),
        )?;
        Ok(self.form_handle(tree))
    }
}
