//! The tree of a loopy value, which ends where play comes back.

use onag::loopy::LoopyValue;
use onag::{Engine, Result};

use super::{LABEL_LIMIT, Node, TEXT_LIMIT, Tree, unless_too_long};
use crate::label;

impl Tree {
    pub(crate) fn of_loopy(engine: &Engine, root: LoopyValue, depth: usize) -> Result<Tree> {
        // A node's game is the way to it from the root.
        let visit = |way: Vec<LoopyValue>| {
            let (value, before) = (way[way.len() - 1], &way[..way.len() - 1]);
            let (label, goes_on) = match before.iter().rev().position(|&other| other == value) {
                Some(0) => ("pass".into(), false),
                Some(back) => (format!("back {}", back + 1), false),
                None => match unless_too_long(engine.loopy_text(value, TEXT_LIMIT))? {
                    Some(text) if !text.contains('{') => {
                        (label::math(&label::clean(&text, LABEL_LIMIT)), before.is_empty())
                    }
                    Some(text) if text.len() <= LABEL_LIMIT => (label::math(&text), true),
                    _ => (label::math("{…}"), true),
                },
            };
            Ok((Node { label, ..Node::default() }, goes_on.then_some(way)))
        };
        let moves = |way: &Vec<LoopyValue>, player| {
            let options = engine.loopy_options(way[way.len() - 1], player)?.into_iter();
            Ok(options.map(|option| [way, &[option][..]].concat()).collect())
        };
        Tree::grow(engine, visit(vec![root])?, depth.max(1), moves, visit)
    }
}
