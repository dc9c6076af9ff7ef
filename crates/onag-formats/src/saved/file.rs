//! What files of every kind have, and the places of their faults.

use std::ops::Range;
use std::sync::Arc;

use onag::Engine;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{FORMAT, Games, Saved, VERSION};
use crate::error::quoted;
use crate::text::Source;
use crate::{Error, Result};

/// What every version has.
#[derive(Deserialize)]
#[serde(expecting = "an object with a `format` and a `version`")]
struct Head<'t> {
    #[serde(borrow)]
    format: &'t RawValue,
    #[serde(borrow)]
    version: &'t RawValue,
}

#[derive(Deserialize)]
struct Body<'t> {
    #[serde(borrow)]
    kind: &'t RawValue,
    #[serde(borrow)]
    nodes: Vec<&'t RawValue>,
    #[serde(borrow)]
    root: &'t RawValue,
}

/// Returns whether a text says that it is saved values, of any version.
pub fn is_saved(text: &str) -> bool {
    let format = |head: Head<'_>| serde_json::from_str::<String>(head.format.get());
    serde_json::from_str(text).and_then(format).is_ok_and(|format| format == FORMAT)
}

/// A file of a known format and version, whose games are yet to be read.
#[derive(Debug)]
pub struct File {
    source: Arc<Source>,
    /// What kind of game it holds, and the bytes that say so.
    kind: (String, Range<usize>),
    nodes: Vec<Range<usize>>,
    root: Range<usize>,
}

impl File {
    /// Takes the text of the file called `name`.
    pub fn open(name: &str, text: String) -> Result<File> {
        let source = Arc::new(Source { file: Some(name.into()), text });
        let (kind, nodes, root) = Default::default();
        let file = File { source, kind, nodes, root };
        let refuse = |piece: &RawValue, why: String| Err(file.at(piece.get(), Error::new(why)));
        let Head { format, version } = file.parse(&file.source.text)?;
        if file.parse::<String>(format.get())? != FORMAT {
            return refuse(format, format!("saved values have the format `{FORMAT}`"));
        } else if file.parse::<u64>(version.get())? != VERSION {
            return refuse(version, format!("this onag reads version {VERSION} of saved values"));
        }
        let Body { kind, nodes, root } = file.parse(&file.source.text)?;
        Ok(File {
            kind: (file.parse(kind.get())?, file.span(kind.get())),
            nodes: nodes.iter().map(|node| file.span(node.get())).collect(),
            root: file.span(root.get()),
            source: file.source,
        })
    }

    /// Returns the [kind](Saved::KIND) of game that it holds.
    pub fn kind(&self) -> &str {
        &self.kind.0
    }

    /// Returns its games, which must be of the kind that is asked for.
    pub fn read<G: Saved>(&self, engine: &Engine) -> Result<Games<G>> {
        if self.kind() != G::KIND {
            let message = format!("values of the kind {} can't be read here", quoted(self.kind()));
            return Err(Error::new(message).at(&self.source, self.kind.1.clone()));
        }
        G::read(engine, self)
    }

    pub(super) fn nodes(&self) -> impl ExactSizeIterator<Item = &str> {
        self.nodes.iter().map(|node| &self.source.text[node.clone()])
    }

    pub(super) fn root(&self) -> &str {
        &self.source.text[self.root.clone()]
    }

    /// Returns the games with some numbers, which `piece` gives, among those that come before it.
    pub(super) fn earlier<G: Copy>(
        &self,
        nodes: &[G],
        numbers: &[usize],
        piece: &str,
    ) -> Result<Vec<G>> {
        let missing = |n| self.at(piece, Error::new(format!("no node {n} comes before this")));
        numbers.iter().map(|&n| nodes.get(n).copied().ok_or_else(|| missing(n))).collect()
    }

    /// Returns the games that the root picks among those of all the nodes.
    pub(super) fn games<G: Copy>(&self, nodes: &[G]) -> Result<Games<G>> {
        Ok(match self.root() {
            list if list.starts_with('[') => {
                Games::List(self.earlier(nodes, &self.parse::<Vec<usize>>(list)?, list)?)
            }
            one => Games::One(self.earlier(nodes, &[self.parse(one)?], one)?[0]),
        })
    }

    fn span(&self, piece: &str) -> Range<usize> {
        let start = piece.as_ptr().addr() - self.source.text.as_ptr().addr();
        start..start + piece.len()
    }

    /// Places an error at a piece of the file's own text.
    pub(super) fn at(&self, piece: &str, error: impl Into<Error>) -> Error {
        error.into().at(&self.source, self.span(piece))
    }

    pub(super) fn parse<'t, T: Deserialize<'t>>(&self, piece: &'t str) -> Result<T> {
        serde_json::from_str(piece).map_err(|error| self.malformed(piece, &error))
    }

    fn malformed(&self, piece: &str, error: &serde_json::Error) -> Error {
        let lines = piece.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let start = piece.floor_char_boundary(offset);
        let message = error.to_string();
        let message = match message.rsplit_once(" at line ") {
            _ if error.is_eof() => "it ends too soon",
            Some((message, _)) => message,
            None => &message,
        };
        let error = Error::new(format!("this is not a file of saved values: {message}"));
        self.at(&piece[start..piece.ceil_char_boundary(start + 1)], error)
    }
}
