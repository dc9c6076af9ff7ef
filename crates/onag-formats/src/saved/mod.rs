//! Games as a graph in JSON, in which each subposition is written once. It holds what is too large
//! to print, and means the same to every engine.
//!
//! ```
//! use onag::{Engine, Value};
//! use onag_formats::saved::{self, File, Games};
//!
//! let (engine, other) = (Engine::new(), Engine::new());
//! let text = saved::write(&engine, &Games::One(engine.parse("{2|1}")?))?;
//! let games: Games<Value> = File::open("value.json", text)?.read(&other)?;
//! assert_eq!(games, Games::One(other.parse("{2|1}")?));
//! # Ok::<(), onag_formats::Error>(())
//! ```

mod file;
mod loop_free;
mod loopy;
mod scoring;

use onag::Engine;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::{Error, Result};

pub use file::{File, is_saved};
pub use loop_free::LoopFree;
pub use scoring::{read_universe, write_universe};

/// The longest file of saved values that is written or read, in bytes.
pub const MAX_FILE: u64 = 1 << 30;

const FORMAT: &str = "onag-values";
const VERSION: u64 = 1;

/// What a file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Games<G> {
    /// A game alone.
    One(G),
    /// A list, which may have any length.
    List(Vec<G>),
}

impl<G> Games<G> {
    /// Returns what `each` makes of the game, or the list of what it makes of each.
    pub fn try_map<T>(&self, mut each: impl FnMut(&G) -> Result<T>) -> Result<Games<T>> {
        match self {
            Games::One(game) => each(game).map(Games::One),
            Games::List(games) => games.iter().map(each).collect::<Result<_>>().map(Games::List),
        }
    }

    /// Returns the JSON of the game, or the list of that of each.
    fn root(&self, mut each: impl FnMut(&G) -> Result<Json>) -> Result<Json> {
        match self {
            Games::One(game) => each(game),
            Games::List(games) => games.iter().map(each).collect(),
        }
    }
}

/// A kind of game that can be saved. One in which play must end need only be [`LoopFree`].
pub trait Saved: Sized {
    /// What a file of such games gives as its `kind`.
    const KIND: &str;

    /// Does the work of [`write()`].
    fn write(engine: &Engine, games: &Games<Self>) -> Result<String>;

    /// Does the work of [`File::read`], for a file of this kind.
    fn read(engine: &Engine, file: &File) -> Result<Games<Self>>;
}

/// Returns the text of a file that holds these games.
pub fn write<G: Saved>(engine: &Engine, games: &Games<G>) -> Result<String> {
    G::write(engine, games)
}

/// A node that is not written as a value: the numbers of its options.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a value as text, or `left` and `right` options")]
struct Options {
    left: Vec<usize>,
    right: Vec<usize>,
}

/// A file that is being written, one node to a line.
struct Writer {
    text: String,
    nodes: usize,
}

impl Writer {
    fn new(kind: &str) -> Writer {
        let text =
            format!(r#"{{"format":"{FORMAT}","version":{VERSION},"kind":"{kind}","nodes":["#);
        Writer { text, nodes: 0 }
    }

    fn node(&mut self, engine: &Engine, node: &Json) -> Result<()> {
        engine.check_limits()?;
        self.nodes += 1;
        self.add(if self.nodes == 1 { "\n" } else { ",\n" })?;
        self.add(&node.to_string())
    }

    fn finish(mut self, root: &Json) -> Result<String> {
        self.add(&format!("\n],\"root\":{root}}}\n")).map(|()| self.text)
    }

    fn add(&mut self, text: &str) -> Result<()> {
        self.text += text;
        let error = || Error::size("a saved file may have at most 1 GiB");
        (self.text.len() as u64 <= MAX_FILE).then_some(()).ok_or_else(error)
    }
}
