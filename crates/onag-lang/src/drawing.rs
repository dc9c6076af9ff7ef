//! The pictures of results.

use onag::{Engine, NodeKayles, Position, UndirectedGraph};
use onag_draw::Drawing;

use crate::item::Item;
use crate::{Object, Result, Session};

/// How many of a sum's boards are drawn.
const MAX_BOARDS: usize = 12;

impl Session {
    /// Draws the components that have pictures, numbered as the moves are if there are several.
    #[doc(hidden)]
    pub fn boards(&self, position: &Position) -> Result<Vec<Drawing>> {
        let several = position.components().len() > 1;
        let pictured = position
            .components()
            .enumerate()
            .filter_map(|(index, component)| Some((index, component.picture()?, component)));
        let mut drawings = Vec::new();
        for (index, picture, component) in pictured.take(MAX_BOARDS + 1) {
            if drawings.len() == MAX_BOARDS {
                drawings.push(Drawing::row([]).caption("and more"));
                break;
            }
            let text = self.engine.position_text(&component, Engine::TEXT_LIMIT)?;
            let caption = if several { format!("[{index}] {text}") } else { text };
            drawings.push(Drawing::picture(&picture).caption(&caption));
        }
        Ok(drawings)
    }

    /// Draws a result that is a picture in itself, with no search: a position's boards, a
    /// thermograph, a graph or the tree of numbers.
    pub fn drawing(&self, object: &Object) -> Result<Option<Drawing>> {
        Ok(match &object.0 {
            Item::Position(position, _) => {
                Some(self.boards(position)?).filter(|boards| !boards.is_empty()).map(Drawing::row)
            }
            Item::Thermograph(_, graph) => Some(Drawing::thermograph(graph)),
            _ if let Some(graph) = object.graph() => Some(Drawing::graph(graph)?),
            _ if let Some(days) = object.number_tree() => {
                Some(Drawing::number_tree(&self.engine, days)?)
            }
            // Before its first move, this game's board is the bare graph.
            item if let Some(graph) = item.rules::<UndirectedGraph>() => {
                Position::from(NodeKayles::new(graph)?).picture().as_ref().map(Drawing::picture)
            }
            _ => None,
        })
    }

    /// Draws the tree of a game, `depth` moves deep. A position's has the value of each node, which
    /// takes a search.
    pub fn tree(&self, object: &Object, depth: usize) -> Result<Drawing> {
        let engine = &*self.engine;
        Ok(match &object.0 {
            item if item.is_form() => Drawing::form_tree(engine, item.form(engine)?, depth)?,
            Item::Misere(value) => Drawing::misere_value_tree(engine, *value, depth)?,
            item if item.is_loopy() => Drawing::loopy_tree(engine, item.loopy(engine)?, depth)?,
            Item::Position(position, _) => Drawing::position_tree(engine, position, depth)?,
            item => Drawing::value_tree(engine, item.value(engine)?, depth)?,
        })
    }
}
