//! The command `show`: all that a reader wants to know about one game.

use std::num::NonZeroU32;
use std::path::PathBuf;

use onag_draw::Drawing;

use crate::figures::Figures;
use crate::parameter::{FLAG, option, positional};
use crate::{Error, Output, Request, Result, Session, describe, drawing, graph};

command! {
    /// Describe a game: its board, winner, value, best moves and thermograph
    "show", example: "show domineering(4,4)";
    struct Show {
        /// A position or a value
        expression: String = positional("EXPR"),
        /// Draw the game tree to this depth, in place of the thermograph
        tree: Option<NonZeroU32> = option("DEPTH"),
        /// Describe misère play, in which the player who can't move wins
        misere: bool = FLAG.conflicts(&["dot"]),
        /// Also write the pictures to an SVG file
        svg: Option<PathBuf> = option("FILE"),
        /// Also write the pictures to a TikZ file
        tikz: Option<PathBuf> = option("FILE"),
        /// Also write a game graph, with its values, to a DOT file
        dot: Option<PathBuf> = option("FILE"),
    }
}

impl Request for Show {
    fn run(&self, session: &mut Session, out: &mut Output<'_>) -> Result<()> {
        let object = session.eval_played(&self.expression)?;
        let figures = Figures { svg: &self.svg, tikz: &self.tikz, dot: &self.dot };
        let (tree, wants_drawing) = (self.tree.map(NonZeroU32::get), figures.wants_drawing());
        if self.misere || object.misere_value().is_some() && self.dot.is_none() {
            // Misère play has its own reasons to refuse a result.
        } else if let Some(graph) = object.graph().filter(|_| tree.is_none()) {
            return graph::report(graph, graph::Parts::Both, figures, out);
        } else if let Some(graph) = object.cyclic_graph().filter(|_| tree.is_none()) {
            return graph::report_cyclic(graph, graph::Parts::Both, figures, out);
        } else if self.dot.is_some() {
            return Err(Error::new(
                "only a graph can be written as DOT; `graph(P)` is a position's",
            ));
        } else if let Some(days) = object.number_tree() {
            let tree = drawing::number_tree(session.engine(), days)?;
            out.drawing(&tree, "number tree");
            return figures.write(&tree, out);
        } else if (wants_drawing || tree.is_some())
            && !object.is_loopy()
            && (tree.is_some() || drawing::scored_board(session.engine(), &object)?.is_none())
            && session.position(&object)?.is_none()
        {
            return Err(Error::new("only a short game or a position has such a picture"));
        }
        if let Some(table) = session.forcing_table(&object)?.filter(|_| !self.misere) {
            return out.result(session, &table);
        }
        let style = describe::Style { tree, misere: self.misere, wants_drawing };
        let Some(drawings) = describe::game(&style, session, &object, out)? else {
            return out.result(session, &object);
        };
        out.end_facts();
        figures.write(&Drawing::row(drawings), out)
    }
}
