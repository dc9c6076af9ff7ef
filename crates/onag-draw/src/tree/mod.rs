//! Game trees: which nodes are shown, and what they are called.

mod loopy;
mod misere;
mod scene;
mod sideways;
mod text;

use std::collections::VecDeque;
use std::ops::Range;

use onag::transfinite::Surreal;
use onag::{Engine, Error, Form, Move, Player, Position, Result, Value};

use crate::{Drawing, label};

/// The most nodes in a tree.
const MAX_NODES: usize = 300;
/// The most columns in a value or a move's name.
const LABEL_LIMIT: usize = 32;
/// The most columns in the root's position, which shares a line of text with its value.
const POSITION_LIMIT: usize = 45;
/// How much of a value's text is read, to learn whether it has braces.
const TEXT_LIMIT: usize = 2000;

/// Nodes in breadth-first order, so a parent comes before its children and no walk recurses.
pub(crate) struct Tree {
    nodes: Vec<Node>,
    /// What cut the tree, if anything did.
    limit: Option<String>,
}

#[derive(Default)]
struct Node {
    /// The move that leads here, if moves have names.
    name: Option<String>,
    label: String,
    depth: usize,
    /// Left's children, then Right's.
    children: [Range<usize>; 2],
    /// Whether it has children that are not shown.
    cut: bool,
}

impl Tree {
    pub(crate) fn of_value(engine: &Engine, root: Value, depth: usize) -> Result<Tree> {
        let visit = |value| {
            let (label, braced) = value_label(engine, value)?;
            Ok((Node { label, ..Node::default() }, (braced || value == root).then_some(value)))
        };
        Tree::grow(
            engine,
            visit(root)?,
            depth.max(1),
            |&g, player| engine.options(g, player),
            visit,
        )
    }

    pub(crate) fn of_form(engine: &Engine, root: Form, depth: usize) -> Result<Tree> {
        let visit = |form| {
            let text = unless_too_long(engine.form_text(form, TEXT_LIMIT))?;
            let (label, braced) = match text {
                Some(text) if !text.contains('{') => (label::clean(&text, LABEL_LIMIT), false),
                Some(text) if text.len() <= LABEL_LIMIT => (text, true),
                _ => ("{…}".into(), true),
            };
            let (mut label, value) = (label::math(&label), engine.value(&form)?);
            if braced && engine.form(&value)? != form {
                label = format!("{label} = {}", value_label(engine, value)?.0);
            }
            Ok((Node { label, ..Node::default() }, (braced || form == root).then_some(form)))
        };
        let options = |&form: &Form, player| engine.form_options(form, player);
        Tree::grow(engine, visit(root)?, depth.max(1), options, visit)
    }

    pub(crate) fn of_position(engine: &Engine, root: &Position, depth: usize) -> Result<Tree> {
        let value = |position: &Position| value_label(engine, engine.value(position)?);
        let visit = |each: Move| {
            let (name, result) = (Some(move_label(root, &each)), each.result);
            Ok((Node { name, label: value(&result)?.0, ..Node::default() }, Some(result)))
        };
        let (mut label, _) = value(root)?;
        if let Some(text) = unless_too_long(engine.position_text(root, LABEL_LIMIT))?
            && text != label::plain(&label)
        {
            label = format!("{} = {label}", label::math(&label::clean(&text, POSITION_LIMIT)));
        }
        let root = (Node { label, ..Node::default() }, Some(root.clone()));
        Tree::grow(engine, root, depth, |position, player| engine.moves(position, player), visit)
    }

    /// A number's children are the simplest between it and each of the bounds that made it.
    pub(crate) fn of_births(engine: &Engine, days: usize) -> Result<Tree> {
        let visit = |(day, [low, high]): (usize, [Option<Value>; 2])| {
            let number = engine.from_options(low.as_slice(), high.as_slice())?;
            let node = Node { label: label::math(&engine.text(number)?), ..Node::default() };
            Ok((node, (day < days).then_some((day + 1, [low, Some(number), high]))))
        };
        let child = |&(day, bounds): &(usize, [Option<Value>; 3]), side: Player| {
            Ok(vec![(day, [bounds[side as usize], bounds[side as usize + 1]])])
        };
        Tree::grow(engine, visit((0, [None; 2]))?, days, child, visit)
    }

    /// Each number is known by its signs.
    pub(crate) fn of_day_omega(engine: &Engine) -> Result<Tree> {
        const DAYS: usize = 3;
        let visit = |signs: String| {
            let is_finite = signs.len() <= DAYS;
            let (name, label) = (
                (!is_finite).then(|| format!("day {}", label::math("omega"))),
                label::math(&Surreal::parse_signs(&signs)?.to_string()),
            );
            Ok((Node { name, label, ..Node::default() }, is_finite.then_some(signs)))
        };
        let children = |signs: &String, side: Player| {
            // The real's signs go on alternating, which gives 1/3 and 2/3.
            let has_real = signs.ends_with(side.pick('+', '-'));
            let ends: &[&str] = match (signs.len() < DAYS, has_real) {
                (true, _) => side.pick(&["-"], &["+"]),
                (_, true) => side.pick(&["(-)", "(-+)"], &["(+-)", "(+)"]),
                (_, false) => side.pick(&["(-)"], &["(+)"]),
            };
            Ok(ends.iter().map(|end| format!("{signs}{end}")).collect())
        };
        Tree::grow(engine, visit(String::new())?, DAYS + 1, children, visit)
    }

    /// Grows a tree from nodes that each come with their game, unless they are leaves. Only the
    /// moves that are shown are visited, since a visit may be a search.
    fn grow<G, M>(
        engine: &Engine,
        (root, game): (Node, Option<G>),
        max_depth: usize,
        moves: impl Fn(&G, Player) -> Result<Vec<M>>,
        visit: impl Fn(M) -> Result<(Node, Option<G>)>,
    ) -> Result<Tree> {
        let (mut nodes, mut limit) = (vec![root], None);
        let mut queue = VecDeque::from_iter(game.map(|game| (0, game)));
        while let Some((index, game)) = queue.pop_front() {
            engine.check_limits()?;
            let (left, right) = (moves(&game, Player::Left)?, moves(&game, Player::Right)?);
            let depth = nodes[index].depth;
            let room = if depth < max_depth { MAX_NODES - nodes.len() } else { 0 };
            if left.len() + right.len() > room {
                nodes[index].cut = true;
                limit.get_or_insert_with(|| match depth < max_depth {
                    true => format!("{MAX_NODES} nodes"),
                    false => format!("depth {max_depth}"),
                });
            }
            // The players share the room, so that one's many moves don't hide the other's.
            let for_left = left.len().min(room - right.len().min(room / 2));
            for (side, (moves, count)) in
                [(left, for_left), (right, room - for_left)].into_iter().enumerate()
            {
                let start = nodes.len();
                for each in moves.into_iter().take(count) {
                    let (child, game) = visit(each)?;
                    queue.extend(game.map(|game| (nodes.len(), game)));
                    nodes.push(Node { depth: depth + 1, ..child });
                }
                nodes[index].children[side] = start..nodes.len();
            }
        }
        Ok(Tree { nodes, limit })
    }

    pub(crate) fn draw(&self) -> Drawing {
        let scene = scene::draw(&self.nodes).or_for_page(|| sideways::draw(&self.nodes));
        let drawing = Drawing { scene, lines: text::draw(&self.nodes) };
        match &self.limit {
            Some(limit) => drawing.caption(&format!("(… marks where the tree is cut, at {limit})")),
            None => drawing,
        }
    }
}

impl Node {
    /// Yields each child's index, with the player who moves to it.
    fn children(&self) -> impl DoubleEndedIterator<Item = (Player, usize)> {
        let sides = Player::BOTH.into_iter().zip(self.children.clone());
        sides.flat_map(|(player, range)| range.map(move |child| (player, child)))
    }
}

/// Returns a value's label, and whether it prints with braces.
fn value_label(engine: &Engine, value: Value) -> Result<(String, bool)> {
    let (text, braced) = match unless_too_long(engine.text_within(value, TEXT_LIMIT))? {
        Some(text) if !text.contains('{') => (label::clean(&text, LABEL_LIMIT), false),
        Some(text) if text.len() <= LABEL_LIMIT => (text, true),
        _ => {
            let is_leaf = engine.as_number(value)?.is_some() || engine.as_nimber(value)?.is_some();
            ("{…}".into(), !is_leaf)
        }
    };
    Ok((label::math(&text), braced))
}

/// Returns the name of a move in a follower of `root`, after its component if there are several.
fn move_label(root: &Position, each: &Move) -> String {
    let is_sum = root.components().len() > 1;
    let name =
        if is_sum { format!("[{}] {}", each.component, each.name) } else { each.name.clone() };
    let name = label::clean(&name, LABEL_LIMIT);
    let is_in_value = root.components().nth(each.component).is_some_and(|it| it.holds_value());
    match name.split_once("to ").filter(|_| is_in_value) {
        Some((start, option)) => format!("{start}to {}", label::math(option)),
        None => name,
    }
}

fn unless_too_long(text: Result<String>) -> Result<Option<String>> {
    match text {
        Err(Error::TextLimit(_)) => Ok(None),
        other => other.map(Some),
    }
}
