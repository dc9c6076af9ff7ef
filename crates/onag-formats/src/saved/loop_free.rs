//! Saved games in which play must end, so that each node comes after its options.

use std::hash::Hash;

use onag::misere::MisereValue;
use onag::{Engine, Form, Player, Value};
use rustc_hash::FxHashMap;
use serde_json::json;

use super::{File, Games, Options, Saved, Writer};
use crate::Result;

/// A kind of game that is built up from its options.
pub trait LoopFree: Copy + Eq + Hash {
    /// What a file of such games gives as its `kind`.
    const KIND: &str;

    /// Returns the number plus ups plus a nimber that the game is, if it is one.
    fn closed(self, engine: &Engine) -> onag::Result<Option<Value>>;

    /// Returns the game that is [`closed`](Self::closed) as this value.
    fn of_value(engine: &Engine, value: Value) -> onag::Result<Self>;

    /// Returns a player's options.
    fn options(self, engine: &Engine, player: Player) -> onag::Result<Vec<Self>>;

    /// Returns the game with these options.
    fn of_options(engine: &Engine, left: &[Self], right: &[Self]) -> onag::Result<Self>;
}

impl LoopFree for Value {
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
}

impl LoopFree for Form {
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
}

impl LoopFree for MisereValue {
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
}

impl<G: LoopFree> Saved for G {
    const KIND: &str = <G as LoopFree>::KIND;

    fn write(engine: &Engine, games: &Games<G>) -> Result<String> {
        write_as(engine, <G as LoopFree>::KIND, games)
    }

    fn read(engine: &Engine, file: &File) -> Result<Games<G>> {
        let mut nodes = Vec::<G>::with_capacity(file.nodes().len());
        for piece in file.nodes() {
            engine.check_limits()?;
            let node = if piece.starts_with('"') {
                engine.parse(&file.parse::<String>(piece)?).and_then(|g| G::of_value(engine, g))
            } else {
                let Options { left, right } = file.parse(piece)?;
                let [left, right] = [left, right].map(|side| file.earlier(&nodes, &side, piece));
                G::of_options(engine, &left?, &right?)
            };
            nodes.push(node.map_err(|error| file.at(piece, error))?);
        }
        file.games(&nodes)
    }
}

pub(super) fn write_as<G: LoopFree>(
    engine: &Engine,
    kind: &str,
    games: &Games<G>,
) -> Result<String> {
    let mut writer = Writer::new(kind);
    let mut numbers = FxHashMap::<G, usize>::default();
    let root = games.root(|&root| {
        let mut stack = vec![(root, None::<[Vec<G>; 2]>)];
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
            numbers.insert(node, writer.nodes);
            writer.node(engine, &line)?;
        }
        Ok(json!(numbers[&root]))
    })?;
    writer.finish(&root)
}
