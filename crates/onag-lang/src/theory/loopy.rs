//! Loopy games. As an item, one is never a short game.

use std::cmp::Ordering;

use onag::loopy::{Base, LoopyGraph, LoopyOutcome, LoopyValue};
use onag::{Engine, Player, Position, Rational, Value};
use onag_formats::saved::{File, Saved};

use super::{Constant, Key, Theory};
use crate::eval::{both, options};
use crate::item::Item;
use crate::render::Renderer;
use crate::syntax::{Binary, Link, Unary};
use crate::{Error, Object, Result, Session, saved, tex};

impl Theory for LoopyValue {
    fn kind(&self) -> &'static str {
        "loopy game"
    }

    fn is_game(&self) -> bool {
        true
    }

    fn text(&self, renderer: Renderer<'_>) -> Result<String> {
        match renderer.engine.loopy_text(*self, renderer.limit) {
            Err(onag::Error::TextLimit(_)) => {
                let outcome = renderer.engine.loopy_outcome(*self)?;
                renderer.summary(&format!("a loopy game with outcome {outcome}"))
            }
            text => Ok(text?),
        }
    }

    fn tex(&self, text: &str) -> Option<String> {
        Some(tex::game(text))
    }

    /// Only stoppers have canonical forms.
    fn has_spellings(&self, engine: &Engine) -> Result<bool> {
        Ok(!engine.loopy_is_stopper(*self)?)
    }

    fn key(&self, engine: &Engine) -> Result<Key> {
        Ok(if self.has_spellings(engine)? { Key::None } else { Key::Itself })
    }

    fn invariant(&self, engine: &Engine) -> Result<String> {
        Ok(engine.loopy_outcome(*self)?.to_string())
    }

    fn imported(&self, from: &Engine, to: &Engine) -> Result<Item> {
        Ok(Item::of_theory(to.import_loopy(from, *self)?))
    }

    fn unary(&self, engine: &Engine, operator: Unary) -> Result<Option<Item>> {
        let negative = (operator == Unary::Negate).then(|| engine.loopy_neg(*self));
        Ok(negative.transpose()?.map(Item::of_theory))
    }

    fn constants() -> &'static [Constant] {
        &[
            ("on", |engine| passing(engine, &[Player::Left], None)),
            ("off", |engine| passing(engine, &[Player::Right], None)),
            ("over", |engine| passing(engine, &[Player::Right], Some(Player::Left))),
            ("under", |engine| passing(engine, &[Player::Left], Some(Player::Right))),
            ("upon", |engine| literal(engine, "^[on]")),
            ("dud", |engine| passing(engine, &Player::BOTH, None)),
            ("D", |_| Ok(LoopyOutcome::Draw.into())),
            ("NHat", |_| Ok(LoopyOutcome::NextHat.into())),
            ("PHat", |_| Ok(LoopyOutcome::PreviousHat.into())),
            ("NCheck", |_| Ok(LoopyOutcome::NextCheck.into())),
            ("PCheck", |_| Ok(LoopyOutcome::PreviousCheck.into())),
        ]
    }

    fn claims(item: &Item) -> bool {
        item.is_loopy()
    }

    fn evaluate(engine: &Engine, position: &Position) -> Result<Option<Item>> {
        Item::of_loopy(engine, engine.loopy_value(position)?).map(Some)
    }

    /// Sums and multiples of loopy positions stay positions.
    fn binary(engine: &Engine, operator: Binary, [a, b]: [&Item; 2]) -> Result<Option<Item>> {
        let Some(&value) = a.theory().or(b.theory()) else { return Ok(None) };
        match (operator, a, b) {
            (Binary::Add, ..) => combine(engine, Engine::loopy_add, [a, b]).map(Some),
            (Binary::Multiply, Item::Number(n, _), _)
            | (Binary::Multiply, _, Item::Number(n, _))
                if n.is_integer() =>
            {
                multiple(engine, n, value).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn braces(engine: &Engine, left: &[Item], right: Option<&[Item]>) -> Result<Option<Item>> {
        let values = |items, first| options(items, first, |item| item.loopy(engine));
        let own = values(left, 0)?;
        let other = match right {
            Some(right) => values(right, left.len())?,
            None => own.iter().map(|&g| engine.loopy_neg(g)).collect::<Result<_, _>>()?,
        };
        Item::of_loopy(engine, of_options(engine, [&own, &other], &[])?).map(Some)
    }

    fn compare(engine: &Engine, [a, b]: [&Item; 2]) -> Result<Option<Ordering>> {
        Ok(engine.loopy_compare(a.loopy(engine)?, b.loopy(engine)?)?)
    }

    fn save(engine: &Engine, games: &Item) -> Result<Option<String>> {
        saved::write_as(engine, games, |game| game.loopy(engine)).map(Some)
    }

    fn load(engine: &Engine, file: &File) -> Result<Option<Item>> {
        let read = || saved::read_as(engine, file, |value| Item::of_loopy(engine, value));
        (file.kind() == Self::KIND).then(read).transpose()
    }
}

/// Returns the game with these options, in which the `passers` may also pass.
pub(crate) fn of_options(
    engine: &Engine,
    options: [&[LoopyValue]; 2],
    passers: &[Player],
) -> Result<LoopyValue> {
    let mut graph = LoopyGraph::new();
    let root = graph.add_position();
    passers.iter().for_each(|&player| graph.add_move(root, player, root));
    for (player, options) in Player::BOTH.into_iter().zip(options) {
        for &option in options {
            let to = graph.add_value(option);
            graph.add_move(root, player, to);
        }
    }
    Ok(engine.loopy_graph_value(&graph, root)?)
}

fn short(engine: &Engine, value: Value) -> Result<LoopyValue> {
    Ok(engine.loopy_value(&value)?)
}

/// Returns the game in which the `passers` can pass, and the `ender` can move to 0.
fn passing(engine: &Engine, passers: &[Player], ender: Option<Player>) -> Result<Item> {
    let zero = [short(engine, engine.zero())?];
    let options = Player::BOTH.map(|player| &zero[..usize::from(ender == Some(player))]);
    of_options(engine, options, passers).map(Item::of_theory)
}

/// Reads a literal such as `1/2^[on]*`: a number, then `^[on]`, `^<on>` or a negative of those,
/// then a nimber.
pub(crate) fn literal(engine: &Engine, text: &str) -> Result<Item> {
    let (head, tail) = text.split_once("on").unwrap_or((text, ""));
    let (number, sign) = head.split_at(head.find(['^', 'v']).unwrap_or(0));
    let [zero, star] = [short(engine, engine.zero())?, short(engine, engine.nimber(1)?)?];
    let up = match sign {
        "^[" | "v[" => of_options(engine, [&[], &[star]], &[Player::Left])?,
        "^<" | "v<" => {
            let reply = of_options(engine, [&[zero], &[zero]], &[Player::Right])?;
            of_options(engine, [&[zero], &[reply]], &[])?
        }
        _ => return Err(Error::new("`[on]` and `<on>` follow one `^` or one `v`")),
    };
    let mut sum = if sign.starts_with('v') { engine.loopy_neg(up)? } else { up };
    for part in [number, &tail[1..]].into_iter().filter(|part| !part.is_empty()) {
        sum = engine.loopy_add(sum, short(engine, engine.parse(part)?)?)?;
    }
    Item::of_loopy(engine, sum)
}

/// Returns the value of a nest of braces with a move back.
pub(crate) fn nest(engine: &Engine, links: &[[Vec<Link>; 2]], operands: &[Item]) -> Result<Item> {
    let mut graph = LoopyGraph::new();
    let braces: Vec<usize> = links.iter().map(|_| graph.add_position()).collect();
    for (&from, sides) in braces.iter().zip(links) {
        engine.check_limits()?;
        for (player, links) in Player::BOTH.into_iter().zip(sides) {
            for &link in links {
                match link {
                    Link::Braces(to) => graph.add_move(from, player, braces[to]),
                    Link::Operand(at) => {
                        for value in options(&operands[at..=at], at, |item| item.loopy(engine))? {
                            let to = graph.add_value(value);
                            graph.add_move(from, player, to);
                        }
                    }
                }
            }
        }
    }
    Item::of_loopy(engine, engine.loopy_graph_value(&graph, braces[0])?)
}

/// Applies an operation to the values of two short or loopy games.
pub(crate) fn combine(
    engine: &Engine,
    operation: fn(&Engine, LoopyValue, LoopyValue) -> onag::Result<LoopyValue>,
    operands: [&Item; 2],
) -> Result<Item> {
    let (g, h) = both(operands, |item| item.loopy(engine))?;
    Item::of_loopy(engine, operation(engine, g, h)?)
}

/// Returns the sum of `n` copies.
fn multiple(engine: &Engine, n: &Rational, value: LoopyValue) -> Result<Item> {
    let error = || Error::size("a loopy game may be multiplied by less than 2^64");
    let count = n.abs().to_u64().ok_or_else(error)?;
    let unit = if *n < Rational::ZERO { engine.loopy_neg(value)? } else { value };
    let sum = match count {
        0 => short(engine, engine.zero())?,
        _ => super::copies(&unit, count, |&g, &h| Ok(engine.loopy_add(g, h)?))?,
    };
    Item::of_loopy(engine, sum)
}

impl Item {
    pub(crate) fn of_loopy(engine: &Engine, value: LoopyValue) -> Result<Item> {
        let short = engine.loopy_as_short(value)?;
        short.map_or_else(|| Ok(Item::of_theory(value)), |g| Item::of_value(engine, g))
    }

    /// Returns whether this is a loopy value, or a position for which loopy play was asked.
    pub(crate) fn is_loopy(&self) -> bool {
        match self {
            Item::Position(position, _) => position.is_loopy(),
            _ => self.theory::<LoopyValue>().is_some(),
        }
    }

    /// A loopy position may have a short value.
    pub(crate) fn evaluated_if_loopy(&self, engine: &Engine) -> Result<Item> {
        if self.is_loopy() { self.evaluated(engine) } else { Ok(self.clone()) }
    }

    /// Returns the values of a game's options as it is written, for an ordinal sum on it.
    pub(crate) fn base(&self, engine: &Engine) -> Result<Base> {
        if let Some(&value) = self.theory() {
            return Ok(engine.canonical_base(value)?);
        }
        let position = self.as_written(engine)?;
        let side = |player| -> onag::Result<Vec<_>> {
            let moves = engine.moves(&*position, player)?;
            moves.iter().map(|each| engine.loopy_value(&each.result)).collect()
        };
        Ok([side(Player::Left)?, side(Player::Right)?])
    }

    /// Returns the value of a short or a loopy game.
    pub(crate) fn loopy(&self, engine: &Engine) -> Result<LoopyValue> {
        match self {
            _ if let Some(&value) = self.theory() => Ok(value),
            Item::Position(position, _) => Ok(engine.loopy_value(&**position)?),
            _ if self.is_long() => Err(self.expected("a short or a loopy game")),
            _ => Ok(engine.loopy_value(&self.value(engine)?)?),
        }
    }
}

impl From<LoopyOutcome> for Item {
    fn from(outcome: LoopyOutcome) -> Item {
        match outcome {
            LoopyOutcome::Decided(outcome) => Item::Outcome(outcome),
            _ => Item::Draw(outcome),
        }
    }
}

impl Object {
    /// Returns whether this is a loopy value, or a position for which loopy play was asked.
    pub fn is_loopy(&self) -> bool {
        self.0.is_loopy()
    }

    /// Returns the game graph that may have cycles, if this is one.
    pub fn cyclic_graph(&self) -> Option<&onag::impartial::CyclicGraph> {
        self.0.rules()
    }
}

impl Session {
    /// Returns the value of a short or a loopy game. A position's takes a search.
    pub fn loopy_value(&self, object: &Object) -> Result<LoopyValue> {
        object.0.loopy(&self.engine)
    }

    /// Returns a loopy value of the session's engine as a result.
    pub fn loopy_object(&self, value: LoopyValue) -> Result<Object> {
        Item::of_loopy(&self.engine, value).map(Object)
    }
}
