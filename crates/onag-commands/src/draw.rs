//! The command `draw`: a board, a thermograph or a graph alone, as a figure for a paper.

use std::path::PathBuf;

use onag_draw::Drawing;
use onag_lang::embed::{self, Plain};

use crate::figures::Figures;
use crate::parameter::{option, positional};
use crate::{Error, Object, Output, Request, Result, Session, drawing, eval};

command! {
    /// Draw a board, a graph or a thermograph alone, or several thermographs on shared axes
    "draw", example: "draw [{2|-1}, {3||1|0}]";
    struct Draw {
        /// A position, a graph, a value or `thermograph(G)`; or a list of those
        expression: String = positional("EXPR"),
        /// A name for each item, in order [default: the value, where thermographs share axes]
        label: Vec<String> = option("TEXT"),
        /// Also write the picture to an SVG file
        svg: Option<PathBuf> = option("FILE"),
        /// Also write the picture to a TikZ file
        tikz: Option<PathBuf> = option("FILE"),
    }
}

/// Draws an item that has a picture of its own, other than a thermograph.
fn picture(session: &Session, item: &Object) -> Result<Option<Drawing>> {
    let engine = session.engine();
    match item.position() {
        _ if item.thermograph().is_some() => Ok(None),
        Some(position) => {
            let is_whole = position.components().all(|term| term.picture().is_some());
            drawing::bare_boards(engine, position)?.filter(|_| is_whole).map(Some).ok_or_else(
                || {
                    Error::new("this position, or a term of it, has no board to draw")
                        .advise("draw `thermograph(P)` or `graph(P)`, or use `tree`")
                },
            )
        }
        None => drawing::of(engine, item),
    }
}

impl Request for Draw {
    fn run(&self, session: &mut Session, out: &mut Output<'_>) -> Result<()> {
        let whole = eval::evaluate(session, &self.expression)?;
        let items = match embed::plain(&whole) {
            Some(Plain::List(items)) => items,
            _ => vec![whole.clone()],
        };
        if !(1..=drawing::MAX_BOARDS).contains(&items.len()) {
            return Err(Error::new(format!(
                "a figure has from 1 to {} items",
                drawing::MAX_BOARDS
            )));
        } else if self.label.len() > items.len() {
            return Err(Error::new("there are more labels than items to draw"));
        }
        let (engine, mut parts, mut graphs) = (session.engine(), Vec::new(), Vec::new());
        let mut labels = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let label = self.label.get(index);
            if let Some(picture) = picture(session, item)? {
                parts.push(label.into_iter().fold(picture, |picture, text| picture.caption(text)));
            } else if let Some(position) = session.position(item)? {
                let value = engine.value(&position)?;
                let name = drawing::caption(session.text(&session.object(value)?)?);
                labels.extend(label.cloned());
                graphs.push((name, engine.thermograph(value)?));
            } else {
                return Err(item.expected("a board, a graph, a short game or a thermograph"));
            }
        }
        let title = if graphs.is_empty() { "board" } else { "thermograph" };
        match &graphs[..] {
            [] => {}
            [(_, graph)] => {
                parts.push(
                    labels.iter().fold(Drawing::thermograph(graph), |it, text| it.caption(text)),
                );
            }
            _ => parts.push(Drawing::thermographs(&graphs, &labels)?),
        }
        let figure = Drawing::row(parts);
        out.drawing(&figure, title);
        Figures { svg: &self.svg, tikz: &self.tikz, dot: &None }.write(&figure, out)
    }
}
