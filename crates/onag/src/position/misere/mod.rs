//! Positions in misère play.

mod moves;
mod parts;
mod search;

use super::{Kind, Position};
use crate::form::Tree;
use crate::impartial::Heaps;
use crate::misere::{MisereValue, nim_heap};
use crate::short::Worker;
use crate::{Engine, Error, Result};

impl Engine {
    /// Returns the misère value of an [impartial](Self::is_impartial) position. A normal-play
    /// [`Value`](crate::Value) in it is played as its canonical form.
    pub fn misere_value(&self, position: &(impl Clone + Into<Position>)) -> Result<MisereValue> {
        let position: Position = position.clone().into();
        if !self.is_impartial(&position)? {
            let message = "only an impartial game has a misère value; any has a misère outcome";
            return Err(Error::Undefined(message.into()));
        }
        self.alone(|worker| worker.misere_tree_of(&position)).map(|tree| self.misere_handle(tree))
    }
}

impl Worker<'_> {
    fn misere_tree_of(&mut self, position: &Position) -> Result<Tree> {
        let mut terms = Vec::new();
        for component in &position.0 {
            if let Some(heaps) = component.kind.nim_heaps() {
                terms.extend(heaps.iter().map(|&size| nim_heap(size)).collect::<Result<Vec<_>>>()?);
            } else if let Some(heaps) = as_heaps(&component.kind) {
                for &size in heaps.sizes() {
                    terms.push(self.misere_heap(heaps.rules(), size)?);
                }
            } else {
                let tree = self.tree_of(std::slice::from_ref(component))?;
                terms.push(self.misere_canonical(tree)?);
            }
        }
        Ok(terms.into_iter().try_fold(Tree::ZERO, |sum, term| self.misere_sum(sum, term))?)
    }
}

fn as_heaps(kind: &Kind) -> Option<&Heaps> {
    let Kind::Rules(rules) = kind else { return None };
    (&**rules as &dyn std::any::Any).downcast_ref()
}
