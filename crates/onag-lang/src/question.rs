//! A statement as a question about literal forms, in which nothing is simplified.

use onag::universe::{Universe, UniverseValue};
use onag::{Form, Position};

use crate::eval::{Reading, evaluate};
use crate::item::Item;
use crate::render::Renderer;
use crate::syntax::{Binary, Id, Kind, Relation};
use crate::{Error, Object, Result, Session};

/// What a statement asks of the games in it, as they are written.
#[derive(Clone, Debug)]
pub enum Question {
    /// What is this game's canonical form?
    Canonical(Form),
    /// Does this comparison hold?
    Relation(Form, Relation, Form),
    /// Who wins this game?
    Outcome(Form),
    /// Why has this position its value?
    PositionValue(Position),
    /// Does this comparison hold, in which at least one side is a position?
    PositionRelation(Position, Relation, Position),
    /// Who wins this position?
    PositionOutcome(Position),
    /// How do two games of one universe compare, or does this comparison of them hold?
    Universe([UniverseValue; 2], Option<Relation>),
}

impl Session {
    /// Does what [`eval_played`](Self::eval_played) does, but gives a comparison as its two sides.
    pub fn eval_played_sides(
        &mut self,
        text: &str,
    ) -> Result<(Object, Option<(Relation, Object)>)> {
        let (program, last) = self.all_but_last(text)?;
        let node = &program.nodes[program.bare(last)];
        Ok(match (&node.kind, &node.children[..]) {
            (&Kind::Binary(Binary::Compare(relation)), &[g, h]) => {
                (self.played(&program, g)?, Some((relation, self.played(&program, h)?)))
            }
            _ => (self.played(&program, last)?, None),
        })
    }

    /// Runs all statements of `text` but the last, and reads that as a comparison, as `outcome(G)`,
    /// as `compare(G, H, universe)`, or else as a game. The games are read as they would be inside `form(..)`,
    /// but a position stays one.
    pub fn question(&mut self, text: &str) -> Result<Question> {
        let (program, last) = self.all_but_last(text)?;
        let (engine, node) = (&*self.engine, &program.nodes[last]);
        let at = |node: Id| {
            let program = &program;
            move |error: Error| error.at(&program.source, program.nodes[node].span.clone())
        };
        let mut read = |node: Id| {
            let renderer = Renderer { engine, limit: self.text_limit };
            evaluate(renderer, &mut self.globals, &mut *self.host, &program, node, Reading::Form)
        };
        let form = |item: Item, node: Id| item.form(engine).map_err(at(node));
        let position = |item: Item, node: Id| {
            item.position(engine).map(|position| Position::clone(&position)).map_err(at(node))
        };
        let outcome = |item: Item, node: Id| match item.is_position() {
            true => position(item, node).map(Question::PositionOutcome),
            false => form(item, node).map(Question::Outcome),
        };
        let value =
            |item: Item, node: Id, universe| item.in_universe(engine, universe).map_err(at(node));
        let universe_of = |item: &Item| {
            let own = item.universe_value().map(UniverseValue::universe);
            own.or(item.is_scoring().then_some(Universe::Guaranteed))
        };
        let is_named = |id: Id, wanted| matches!(&program.nodes[id].kind, Kind::Name(name) if &**name == wanted);
        Ok(match (&node.kind, &node.children[..]) {
            (&Kind::Binary(Binary::Compare(relation)), &[g, h]) => {
                let (first, second) = (read(g)?, read(h)?);
                match universe_of(&first).or(universe_of(&second)) {
                    Some(it) => Question::Universe(
                        [value(first, g, it)?, value(second, h, it)?],
                        Some(relation),
                    ),
                    None if first.is_position() || second.is_position() => {
                        Question::PositionRelation(
                            position(first, g)?,
                            relation,
                            position(second, h)?,
                        )
                    }
                    None => Question::Relation(form(first, g)?, relation, form(second, h)?),
                }
            }
            (Kind::Call, &[name, g, h, universe]) if is_named(name, "compare") => {
                let it = match read(universe)? {
                    Item::Text(name) => name.parse::<Universe>().map_err(Error::from),
                    other => Err(other.expected("the name of a universe")),
                };
                let it = it.map_err(at(universe))?;
                Question::Universe([value(read(g)?, g, it)?, value(read(h)?, h, it)?], None)
            }
            (Kind::Call, &[name, g]) if is_named(name, "outcome") => outcome(read(g)?, g)?,
            (Kind::Method(function, _), &[g]) if function.name == "outcome" => {
                outcome(read(g)?, g)?
            }
            _ => match read(last)? {
                game if let Some(it) = universe_of(&game) => {
                    Question::Universe([value(game, last, it)?, engine.universe_zero(it)], None)
                }
                game if game.is_position() => Question::PositionValue(position(game, last)?),
                game => Question::Canonical(form(game, last)?),
            },
        })
    }
}
