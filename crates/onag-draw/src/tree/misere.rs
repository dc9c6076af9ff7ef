//! Game trees under misère play.

use onag::misere::MisereValue;
use onag::{Engine, Move, Position, Result};

use super::{LABEL_LIMIT, Node, POSITION_LIMIT, Tree, move_label, unless_too_long};
use crate::{Drawing, label};

impl Drawing {
    /// Draws a position's moves, `depth` deep, each with its name and who then wins misère play.
    /// The limits are those of [`position_tree`](Self::position_tree).
    pub fn misere_tree(engine: &Engine, position: &Position, depth: usize) -> Result<Drawing> {
        let visit = |each: Move| {
            let (name, result) = (Some(move_label(position, &each)), each.result);
            let label = label::math(&engine.misere_outcome(&result)?.to_string());
            Ok((Node { name, label, ..Node::default() }, Some(result)))
        };
        let mut label = label::math(&engine.misere_outcome(position)?.to_string());
        if let Some(text) = unless_too_long(engine.position_text(position, LABEL_LIMIT))? {
            label = format!("{}: {label}", label::clean(&text, POSITION_LIMIT));
        }
        let root = (Node { label, ..Node::default() }, Some(position.clone()));
        let moves = |position: &Position, player| engine.moves(position, player);
        Ok(Tree::grow(engine, root, depth, moves, visit)?.draw())
    }

    /// Draws a misère canonical form, `depth` moves deep, with the genus of each position that is no
    /// Nim heap. Heaps are leaves, and the limits are those of [`value_tree`](Self::value_tree).
    ///
    /// ```
    /// use onag::{Engine, Nim};
    /// use onag_draw::Drawing;
    ///
    /// let engine = Engine::new();
    /// let value = engine.misere_from_options(&[engine.misere_value(&Nim::new([2]))?])?;
    /// let tree = Drawing::misere_value_tree(&engine, value, 5)?;
    /// assert_eq!(tree.to_text(), "*[[2]], genus 0^0\n├─ L *[2]\n└─ R *[2]\n");
    /// # Ok::<(), onag::Error>(())
    /// ```
    pub fn misere_value_tree(engine: &Engine, value: MisereValue, depth: usize) -> Result<Drawing> {
        let visit = |g| {
            let text = unless_too_long(engine.misere_text(g, LABEL_LIMIT))?;
            let mut label = label::math(text.as_deref().unwrap_or("*[…]"));
            let is_heap = engine.as_misere_heap(g)?.is_some();
            if !is_heap {
                let genus = label::clean(&engine.genus(g)?.to_string(), LABEL_LIMIT);
                label = format!("{label}, genus {}", label::genus(&genus));
            }
            Ok((Node { label, ..Node::default() }, (!is_heap || g == value).then_some(g)))
        };
        let options = |&g: &MisereValue, _| engine.misere_options(g);
        Ok(Tree::grow(engine, visit(value)?, depth.max(1), options, visit)?.draw())
    }
}
