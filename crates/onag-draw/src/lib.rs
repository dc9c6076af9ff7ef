//! Boards, thermographs, game trees and graphs from [`onag`], as terminal text, SVG and TikZ.
//!
//! ```
//! use onag::{Domineering, Engine, Position};
//! use onag_draw::Drawing;
//!
//! let engine = Engine::new();
//! let board = Position::from(Domineering::new(2, 3)?);
//! let value = engine.value(&board)?;
//! let drawing = Drawing::row([
//!     Drawing::picture(&board.picture().unwrap()).caption(&engine.text(value)?),
//!     Drawing::thermograph(&engine.thermograph(value)?),
//! ]);
//! assert!(drawing.to_text().contains("mean 3/4"));
//! assert!(drawing.to_svg().starts_with("<svg"));
//! assert!(drawing.to_tikz().starts_with(r"\begin{tikzpicture}"));
//! # Ok::<(), onag::Error>(())
//! ```
//!
//! Captions, move names and position text are only ever text: control characters are dropped,
//! and the rest is escaped for each format. The exact layout may change between releases.

mod graph;
mod hasse;
mod label;
mod layers;
mod picture;
mod plot;
mod scene;
mod svg;
mod terminal;
mod thermograph;
mod tikz;
mod tree;

use onag::impartial::Graph;
use onag::loopy::LoopyValue;
use onag::{Engine, Form, Picture, Position, Result, Thermograph, Value};

pub use graph::{cyclic_graph_dot, graph_dot};
use scene::Scene;
pub use scene::{Ink, Kind};
use tree::Tree;

/// The most columns that a caption keeps.
const CAPTION_LIMIT: usize = 240;

/// A figure that is laid out and ready to write. It does not depend on its engine.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// What SVG and TikZ show.
    scene: Scene,
    /// What a terminal shows.
    lines: Vec<String>,
}

impl Drawing {
    /// Draws a position, marked with the coordinates or numbers that its move names use.
    ///
    /// A grid is cropped to 64 rows and 64 columns, a stalk or a row of dominoes to 256
    /// pieces, and other pictures likewise. The drawing then says so.
    ///
    /// ```
    /// use onag::{Colour, Picture};
    /// use onag_draw::Drawing;
    ///
    /// let stalk = Drawing::picture(&Picture::Stalk(vec![Colour::Blue, Colour::Red]));
    /// assert!(stalk.to_text().contains("2 │ R"));
    /// ```
    pub fn picture(picture: &Picture) -> Drawing {
        picture::draw(picture)
    }

    /// Draws shapes that are laid out already, from back to front, in pixels from the top left. One
    /// with no point is left out. A terminal shows nothing of them.
    pub fn shapes(shapes: impl IntoIterator<Item = (Kind, Ink, Vec<(f64, f64)>)>) -> Drawing {
        let mut scene = Scene::default();
        for (kind, ink, points) in shapes.into_iter().filter(|shape| !shape.2.is_empty()) {
            match kind {
                Kind::Label(text) => {
                    scene.label(ink, points[0], &label::clean(&text, CAPTION_LIMIT))
                }
                kind => scene.add(kind, ink, &points),
            }
        }
        Drawing { scene, lines: vec![] }
    }

    /// Draws a thermograph, with temperature upwards and larger numbers to the left.
    ///
    /// Labels are exact, but one of over 17 characters loses its middle to an ellipsis. At most
    /// 12 temperatures are marked. SVG and TikZ are to scale. Text is a sketch through the marked
    /// temperatures, which it keeps at least two lines apart.
    pub fn thermograph(thermograph: &Thermograph) -> Drawing {
        thermograph::draw(thermograph)
    }

    /// Draws up to six thermographs on shared axes, each in a stroke of its own, over a key to their
    /// values. Labels, which stay text, take the place of the first of those. Text has them side by side.
    pub fn thermographs(graphs: &[(String, Thermograph)], labels: &[String]) -> Result<Drawing> {
        thermograph::shared::draw(graphs, labels)
    }

    /// Draws the game tree of a value's canonical form, `depth` moves deep.
    ///
    /// Values that print without braces are leaves, but the root always shows its options. The
    /// tree is filled breadth first up to 300 nodes, and says where it is cut. A value in braces
    /// of over 32 characters is shown as `{…}`.
    ///
    /// ```
    /// use onag::Engine;
    /// use onag_draw::Drawing;
    ///
    /// let engine = Engine::new();
    /// let tree = Drawing::value_tree(&engine, engine.parse("^")?, 5)?;
    /// assert_eq!(tree.to_text(), "^\n├─ L 0\n└─ R *\n");
    /// # Ok::<(), onag::Error>(())
    /// ```
    pub fn value_tree(engine: &Engine, value: Value, depth: usize) -> Result<Drawing> {
        Ok(Tree::of_value(engine, value, depth)?.draw())
    }

    /// Draws a literal form's tree, `depth` moves deep, with the value of each follower that is not
    /// canonical. Its leaves and limits are those of [`value_tree`](Self::value_tree).
    ///
    /// ```
    /// use onag::Engine;
    /// use onag_draw::Drawing;
    ///
    /// let engine = Engine::new();
    /// let star = engine.form(&engine.parse("*")?)?;
    /// let tree = Drawing::form_tree(&engine, engine.form_add(star, star)?, 5)?;
    /// assert_eq!(tree.to_text(), "{*|*} = 0\n├─ L *\n└─ R *\n");
    /// # Ok::<(), onag::Error>(())
    /// ```
    pub fn form_tree(engine: &Engine, form: Form, depth: usize) -> Result<Drawing> {
        Ok(Tree::of_form(engine, form, depth)?.draw())
    }

    /// Draws a position's moves, `depth` deep, each with its name and the value that it leaves.
    ///
    /// In a sum, a name starts with its component, counted from 0: `[2] cut 1`. The limits are
    /// those of [`value_tree`](Self::value_tree). Each value is found by search, within the
    /// engine's limits.
    pub fn position_tree(engine: &Engine, position: &Position, depth: usize) -> Result<Drawing> {
        Ok(Tree::of_position(engine, position, depth)?.draw())
    }

    /// Draws the tree of a stopper, or of one [side](Engine::loopy_side) of a loopy game. A move to
    /// a position on the way there is a leaf: `pass`, or `back 3` for the one three moves before.
    /// The limits are those of [`value_tree`](Self::value_tree).
    pub fn loopy_tree(engine: &Engine, value: LoopyValue, depth: usize) -> Result<Drawing> {
        Ok(Tree::of_loopy(engine, value, depth)?.draw())
    }

    /// Draws the tree of the numbers born by a day, with each one's smaller child to its left. The
    /// limits are those of [`value_tree`](Self::value_tree), which day 7 fits.
    pub fn number_tree(engine: &Engine, days: usize) -> Result<Drawing> {
        Ok(Tree::of_births(engine, days)?.draw())
    }

    /// Draws that tree for three days, and below each of its last numbers three that are born on day
    /// `omega`: the least and the greatest that it leads to, and a real.
    pub fn number_tree_to_omega(engine: &Engine) -> Result<Drawing> {
        Ok(Tree::of_day_omega(engine)?.draw())
    }

    /// Draws a game graph in layers by rank, with each vertex's value. The kernel and the winning
    /// moves are green; text has the layers alone.
    ///
    /// A graph of over 300 vertices or 3,000 edges is refused. [`graph_dot`] writes any graph.
    pub fn graph(graph: &Graph) -> Result<Drawing> {
        graph::draw(graph)
    }

    /// Draws the Hasse diagram of some values: each is joined to those just above it, and its layer
    /// is the length of the longest chain below it. Text has the layers alone.
    ///
    /// Equal values are drawn once. Over 2,000 different ones are refused, and so are edges that
    /// span over 200,000 layers in all.
    pub fn hasse(engine: &Engine, values: &[Value]) -> Result<Drawing> {
        hasse::draw(engine, values)
    }

    /// Draws the Hasse diagram of any order. Each cover is the place of a name, and of one just above it.
    pub fn order(names: &[String], covers: &[[usize; 2]]) -> Result<Drawing> {
        hasse::of_covers(names, covers)
    }

    /// Adds a line of text underneath. It wraps at 80 columns, and past 240 it loses its middle
    /// to an ellipsis.
    #[must_use]
    pub fn caption(mut self, text: &str) -> Drawing {
        for line in terminal::wrap(&label::clean(text, CAPTION_LIMIT)) {
            self.scene.caption(line);
            self.lines.push(line.into());
        }
        self
    }

    /// Adds the text of a value as a [`caption`](Self::caption), which TikZ sets as mathematics.
    #[must_use]
    pub fn value_caption(mut self, text: &str) -> Drawing {
        for line in terminal::wrap(&label::clean(text, CAPTION_LIMIT)) {
            self.scene.caption(&label::math(line));
            self.lines.push(line.into());
        }
        self
    }

    /// Puts drawings side by side. In text and TikZ, those that would not fit move underneath.
    pub fn row(drawings: impl IntoIterator<Item = Drawing>) -> Drawing {
        let (scenes, blocks): (Vec<_>, Vec<_>) =
            drawings.into_iter().map(|drawing| (drawing.scene, drawing.lines)).unzip();
        Drawing { scene: Scene::row(&scenes), lines: terminal::row(blocks) }
    }

    /// Returns Unicode text for a terminal, without colour and within 80 columns where it can
    /// be. No line has trailing spaces, and the last ends with a newline.
    pub fn to_text(&self) -> String {
        self.lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n") + "\n"
    }

    /// Returns a standalone SVG document with a white background.
    pub fn to_svg(&self) -> String {
        svg::write(&self.scene)
    }

    /// Returns one `tikzpicture`, which needs only `\usepackage{tikz}` under pdflatex.
    ///
    /// It fits the text of the class `article`: a wide tree is turned on its side, and what is still
    /// too large is scaled down. Values are in the books' notation. So that no colour is needed, blue
    /// is solid, red is dashed or hollow, and green is doubled or shaded.
    pub fn to_tikz(&self) -> String {
        tikz::write(self.scene.on_page())
    }

    /// Returns the size in points of the labels in [TikZ](Self::to_tikz). It is 9 unless the figure is
    /// scaled down.
    pub fn tikz_font_size(&self) -> f64 {
        tikz::FONT * tikz::scale(self.scene.on_page())
    }
}
