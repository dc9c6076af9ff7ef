//! Values and forms as a graph in JSON, in which each subposition is written once.

mod loopy;

use std::hash::Hash;
use std::sync::Arc;

use onag::misere::MisereValue;
use onag::{Engine, Form, Player, Value};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value as Json, json};

use crate::error::quoted;
use crate::item::Item;
use crate::syntax::Source;
use crate::{Error, Object, Result, Session};

/// The longest file of saved values that is written or read, in bytes.
pub const MAX_SAVED_FILE: u64 = 1 << 30;

const FORMAT: &str = "onag-values";
const VERSION: u64 = 1;

/// What the nodes of one kind of file stand for.
trait Node: Copy + Eq + Hash {
    const KIND: &str;

    /// Returns the number plus ups plus a nimber that the node is, if it is one.
    fn closed(self, engine: &Engine) -> onag::Result<Option<Value>>;
    fn options(self, engine: &Engine, player: Player) -> onag::Result<Vec<Self>>;
    fn of_value(engine: &Engine, value: Value) -> onag::Result<Self>;
    fn of_options(engine: &Engine, left: &[Self], right: &[Self]) -> onag::Result<Self>;
    fn of_item(engine: &Engine, item: &Item) -> Result<Self>;
    fn item(self, engine: &Engine) -> Result<Item>;
}

impl Node for Value {
    const KIND: &str = "short";

    fn closed(self, engine: &Engine) -> onag::Result<Option<Value>> {
        Ok(engine.is_closed_form(self)?.then_some(self))
    }

    fn options(self, engine: &Engine, player: Player) -> onag::Result<Vec<Value>> {
        engine.options(self, player)
    }

    fn of_value(_: &Engine, value: Value) -> onag::Result<Value> {
        Ok(value)
    }

    fn of_options(engine: &Engine, left: &[Value], right: &[Value]) -> onag::Result<Value> {
        engine.from_options(left, right)
    }

    fn of_item(engine: &Engine, item: &Item) -> Result<Value> {
        item.value(engine)
    }

    fn item(self, engine: &Engine) -> Result<Item> {
        Item::of_value(engine, self)
    }
}

impl Node for Form {
    const KIND: &str = "form";

    fn closed(self, engine: &Engine) -> onag::Result<Option<Value>> {
        engine.as_closed_form(self)
    }

    fn options(self, engine: &Engine, player: Player) -> onag::Result<Vec<Form>> {
        engine.form_options(self, player)
    }

    fn of_value(engine: &Engine, value: Value) -> onag::Result<Form> {
        engine.form(&value)
    }

    fn of_options(engine: &Engine, left: &[Form], right: &[Form]) -> onag::Result<Form> {
        engine.form_from_options(left, right)
    }

    fn of_item(engine: &Engine, item: &Item) -> Result<Form> {
        match item {
            _ if item.is_form() => item.form(engine),
            _ => Err(item.expected("a form").advise("a file holds values or forms, not both")),
        }
    }

    fn item(self, _: &Engine) -> Result<Item> {
        Ok(Item::Form(self))
    }
}

impl Node for MisereValue {
    const KIND: &str = "misere";

    fn closed(self, engine: &Engine) -> onag::Result<Option<Value>> {
        engine.as_misere_heap(self)?.map(|size| engine.nimber(size)).transpose()
    }

    fn options(self, engine: &Engine, _: Player) -> onag::Result<Vec<Self>> {
        engine.misere_options(self)
    }

    fn of_value(engine: &Engine, value: Value) -> onag::Result<Self> {
        engine.misere_value(&value)
    }

    fn of_options(engine: &Engine, left: &[Self], right: &[Self]) -> onag::Result<Self> {
        if left != right {
            let message = "a misère value is impartial, so `left` and `right` must be the same";
            return Err(onag::Error::Undefined(message.into()));
        }
        engine.misere_from_options(left)
    }

    fn of_item(_: &Engine, item: &Item) -> Result<Self> {
        match item {
            Item::Misere(value) => Ok(*value),
            _ => Err(item.expected("a misère value").advise("a file holds one kind of game")),
        }
    }

    fn item(self, _: &Engine) -> Result<Item> {
        Ok(Item::Misere(self))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a value as text, or `left` and `right` options")]
struct Options {
    left: Vec<usize>,
    right: Vec<usize>,
}

pub(crate) fn write(engine: &Engine, item: &Item) -> Result<String> {
    let games = if let Item::List(list) = item { list } else { std::slice::from_ref(item) };
    if games.iter().any(|game| matches!(game, Item::Misere(_))) {
        return write_nodes::<MisereValue>(engine, item);
    }
    match games.iter().any(Item::is_form) {
        true => write_nodes::<Form>(engine, item),
        false if games.iter().any(Item::is_loopy) => loopy::write(engine, item),
        false => write_nodes::<Value>(engine, item),
    }
}

fn head(kind: &str) -> String {
    format!(r#"{{"format":"{FORMAT}","version":{VERSION},"kind":"{kind}","nodes":["#)
}

fn too_long() -> Error {
    Error::size("a saved file may have at most 1 GiB")
}

fn write_nodes<N: Node>(engine: &Engine, item: &Item) -> Result<String> {
    let mut text = head(N::KIND);
    let mut numbers = FxHashMap::<N, usize>::default();
    let mut add = |game: &Item| {
        let root = N::of_item(engine, game)?;
        let mut stack = vec![(root, None::<[Vec<N>; 2]>)];
        while let Some((node, options)) = stack.pop() {
            let line = if let Some(options) = options {
                let [left, right] = options.map(|side| side.iter().map(|g| numbers[g]).collect());
                json!(Options { left, right })
            } else if numbers.contains_key(&node) {
                continue;
            } else if let Some(value) = node.closed(engine)? {
                json!(engine.text_within(value, usize::MAX)?)
            } else {
                let [left, right] = Player::BOTH.map(|player| node.options(engine, player));
                let options = [left?, right?];
                stack.push((node, Some(options.clone())));
                stack.extend(options.into_iter().flatten().rev().map(|option| (option, None)));
                continue;
            };
            text += if numbers.is_empty() { "\n" } else { ",\n" };
            text += &line.to_string();
            numbers.insert(node, numbers.len());
            engine.check_limits()?;
            if text.len() as u64 > MAX_SAVED_FILE {
                return Err(too_long());
            }
        }
        Ok(json!(numbers[&root]))
    };
    let root = match item {
        Item::List(list) => {
            let roots = list.iter().enumerate();
            roots.map(|(n, game)| add(game).map_err(|e| e.in_item(n))).collect::<Result<Json>>()?
        }
        game => add(game)?,
    };
    text += &format!("\n],\"root\":{root}}}\n");
    if text.len() as u64 > MAX_SAVED_FILE { Err(too_long()) } else { Ok(text) }
}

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

/// A file, in which an error is placed by the piece of its text that is at fault.
struct File(Arc<Source>);

impl File {
    fn at(&self, piece: &str, error: impl Into<Error>) -> Error {
        let start = piece.as_ptr().addr() - self.0.text.as_ptr().addr();
        error.into().at(&self.0, start..start + piece.len())
    }

    fn parse<'t, T: Deserialize<'t>>(&self, piece: &'t str) -> Result<T> {
        serde_json::from_str(piece).map_err(|error| {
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
        })
    }

    fn nodes<N: Node>(&self, engine: &Engine, body: &Body<'_>) -> Result<Item> {
        let mut nodes = Vec::<N>::with_capacity(body.nodes.len());
        let get = |nodes: &[N], numbers: &[usize], piece| {
            let missing = |n| self.at(piece, Error::new(format!("no node {n} comes before this")));
            let found = numbers.iter().map(|&n| nodes.get(n).copied().ok_or_else(|| missing(n)));
            found.collect::<Result<Vec<N>>>()
        };
        for piece in body.nodes.iter().map(|node| node.get()) {
            engine.check_limits()?;
            let node = if piece.starts_with('"') {
                engine.parse(&self.parse::<String>(piece)?).and_then(|g| N::of_value(engine, g))
            } else {
                let Options { left, right } = self.parse(piece)?;
                N::of_options(engine, &get(&nodes, &left, piece)?, &get(&nodes, &right, piece)?)
            };
            nodes.push(node.map_err(|error| self.at(piece, error))?);
        }
        match body.root.get() {
            list if list.starts_with('[') => {
                let roots = get(&nodes, &self.parse::<Vec<usize>>(list)?, list)?;
                Item::list(roots.into_iter().map(|root| root.item(engine)))
            }
            one => get(&nodes, &[self.parse(one)?], one)?[0].item(engine),
        }
    }
}

/// Returns whether a text says that it is saved values, of any version.
pub fn is_saved(text: &str) -> bool {
    let format = |head: Head<'_>| serde_json::from_str::<String>(head.format.get());
    serde_json::from_str(text).and_then(format).is_ok_and(|format| format == FORMAT)
}

pub(crate) fn read(engine: &Engine, name: &str, text: String) -> Result<Item> {
    let file = File(Arc::new(Source { file: Some(name.into()), text }));
    let text = &*file.0.text;
    let refuse = |piece: &RawValue, why: String| Err(file.at(piece.get(), Error::new(why)));
    let Head { format, version } = file.parse(text)?;
    if file.parse::<String>(format.get())? != FORMAT {
        return refuse(format, format!("saved values have the format `{FORMAT}`"));
    } else if file.parse::<u64>(version.get())? != VERSION {
        return refuse(version, format!("this onag reads version {VERSION} of saved values"));
    }
    let body: Body<'_> = file.parse(text)?;
    match &*file.parse::<String>(body.kind.get())? {
        <MisereValue as Node>::KIND => file.nodes::<MisereValue>(engine, &body),
        <Value as Node>::KIND => file.nodes::<Value>(engine, &body),
        <Form as Node>::KIND => file.nodes::<Form>(engine, &body),
        loopy::KIND => loopy::read(engine, &file, &body),
        kind => {
            refuse(body.kind, format!("this onag reads no values of the kind {}", quoted(kind)))
        }
    }
}

impl Session {
    /// Returns a value, a form or a list of either as a graph in JSON, which holds what is too large
    /// to print. A position is saved as its value.
    ///
    /// ```
    /// let mut session = onag_lang::Session::new(onag::Engine::new());
    /// let board = session.eval("domineering(2,3)")?;
    /// let loaded = session.load("board.json", session.save(&board)?)?;
    /// assert_eq!(session.text(&loaded)?, "{2|-1/2}");
    /// # Ok::<(), onag_lang::Error>(())
    /// ```
    pub fn save(&self, object: &Object) -> Result<String> {
        write(&self.engine, &object.0)
    }

    /// Returns what was [saved](Self::save) as `text`, in the file called `file`.
    pub fn load(&self, file: &str, text: String) -> Result<Object> {
        read(&self.engine, file, text).map(Object)
    }
}
