//! The command `tree`: a game's tree alone, with none of the searches of `show`.

use std::path::PathBuf;

use crate::figures::Figures;
use crate::parameter::{option, positional};
use crate::{Output, Request, Result, Session, drawing, eval};

command! {
    /// Draw a game's tree; a value that prints without braces is a leaf
    "tree", example: "tree {1|^*} + *2, 2";
    struct Tree {
        /// A position, a form or a value
        expression: String = positional("EXPR"),
        /// How many moves deep
        depth: String = positional("DEPTH").default("2"),
        /// Also write the picture to an SVG file
        svg: Option<PathBuf> = option("FILE"),
        /// Also write the picture to a TikZ file
        tikz: Option<PathBuf> = option("FILE"),
    }
}

impl Request for Tree {
    fn run(&self, session: &mut Session, out: &mut Output<'_>) -> Result<()> {
        let game = eval::evaluate(session, &self.expression)?;
        let depth = eval::count(session, "DEPTH", &self.depth)?.min(u32::MAX.into());
        let tree = drawing::tree(session, &game, depth as usize)?;
        out.drawing(&tree, "tree");
        Figures { svg: &self.svg, tikz: &self.tikz, dot: &None }.write(&tree, out)
    }
}
