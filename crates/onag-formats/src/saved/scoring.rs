//! Saved scoring forms, and values of universes.

use onag::scoring::ScoringForm;
use onag::universe::{Universe, UniverseValue};
use onag::{Engine, Form, Player, Rational};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{File, Games, Saved, Writer, loop_free};
use crate::{Error, Result};

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a list of options, or an atom as text")]
enum Side {
    Options(Vec<usize>),
    Atom(String),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a `left` and a `right` side")]
struct Node {
    left: Side,
    right: Side,
}

fn write_as(engine: &Engine, kind: &str, games: &Games<ScoringForm>) -> Result<String> {
    let (mut writer, mut numbers) = (Writer::new(kind), FxHashMap::<ScoringForm, usize>::default());
    let root = games.root(|&root| {
        let mut stack = vec![(root, false)];
        while let Some((form, is_ready)) = stack.pop() {
            if numbers.contains_key(&form) {
                continue;
            }
            let options = |player| engine.scoring_options(form, player);
            if !is_ready {
                let all = [options(Player::Left)?, options(Player::Right)?].concat();
                stack.push((form, true));
                stack.extend(all.into_iter().rev().map(|option| (option, false)));
                continue;
            }
            let side = |player| -> Result<Side> {
                Ok(match engine.scoring_atom(form, player)? {
                    Some(score) => Side::Atom(score.to_string()),
                    None => Side::Options(options(player)?.iter().map(|it| numbers[it]).collect()),
                })
            };
            let line = json!(Node { left: side(Player::Left)?, right: side(Player::Right)? });
            numbers.insert(form, writer.nodes);
            writer.node(engine, &line)?;
        }
        Ok(json!(numbers[&root]))
    })?;
    writer.finish(&root)
}

impl Saved for ScoringForm {
    const KIND: &str = "scoring";

    fn write(engine: &Engine, games: &Games<Self>) -> Result<String> {
        write_as(engine, Self::KIND, games)
    }

    fn read(engine: &Engine, file: &File) -> Result<Games<Self>> {
        let mut nodes = Vec::with_capacity(file.nodes().len());
        for piece in file.nodes() {
            engine.check_limits()?;
            let side = |side| match side {
                Side::Atom(score) => Ok((vec![], score.parse().map_err(|it| file.at(piece, it))?)),
                Side::Options(numbers) if numbers.is_empty() => {
                    Err(file.at(piece, Error::new("a player with no options must have an atom")))
                }
                Side::Options(numbers) => {
                    Ok((file.earlier(&nodes, &numbers, piece)?, Rational::ZERO))
                }
            };
            let Node { left, right } = file.parse(piece)?;
            let ((left, a), (right, b)) = (side(left)?, side(right)?);
            nodes.push(engine.scoring_from_options([&left, &right], [a, b])?);
        }
        file.games(&nodes)
    }
}

/// Returns the `kind` of a file of a universe's values.
fn kind(universe: Universe) -> String {
    format!("{universe} universe")
}

/// Returns the text of a file that holds values of a universe, as their simplest forms.
pub fn write_universe(
    engine: &Engine,
    universe: Universe,
    games: &Games<UniverseValue>,
) -> Result<String> {
    let own = |value: UniverseValue| match value.universe() == universe {
        true => Ok(value),
        false => Err(Error::new("a file holds values of one universe")),
    };
    if universe.is_scoring() {
        let form =
            |&value: &_| Ok(own(value)?.as_scoring_form().expect("its universe keeps a score"));
        return write_as(engine, &kind(universe), &games.try_map(form)?);
    }
    let forms = games.try_map(|&value| Ok(engine.universe_form(own(value)?)?))?;
    loop_free::write_as(engine, &kind(universe), &forms)
}

/// Returns a file's games, if they are values of a universe.
pub fn read_universe(engine: &Engine, file: &File) -> Result<Option<Games<UniverseValue>>> {
    let read = |universe: Universe| match universe.is_scoring() {
        true => <ScoringForm as Saved>::read(engine, file)?
            .try_map(|&it| Ok(engine.guaranteed_value(it)?)),
        false => <Form as Saved>::read(engine, file)?
            .try_map(|it| Ok(engine.universe_value(it, universe)?)),
    };
    let universe = Universe::ALL.into_iter().find(|&universe| kind(universe) == file.kind());
    universe.map(read).transpose().map_err(|error| file.at(file.root(), error))
}
