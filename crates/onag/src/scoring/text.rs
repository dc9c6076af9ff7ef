//! The text of a scoring form, such as `<1,<4|-2>|!0>`.

use super::store::Store;
use super::{ScoringForm, ScoringTree, Side};
use crate::base::{Loan, Sort};
use crate::{Engine, Error, Player, Rational, Result};

enum Task {
    Text(&'static str),
    Atom(Rational),
    Tree(ScoringTree),
}

/// A form whose closing bracket has not been read.
#[derive(Default)]
struct Open {
    left: Option<Side>,
    options: Vec<ScoringTree>,
    atom: Option<Rational>,
}

impl Store {
    /// Returns the options in an order that depends on structure alone.
    pub(super) fn ordered_options(&self, tree: ScoringTree, player: Player) -> Vec<ScoringTree> {
        let key = |&tree: &ScoringTree| {
            let node = self.node(tree);
            (node.height, &node.scores, node.fingerprint)
        };
        let mut options = self.options(tree, player).to_vec();
        options.sort_with(|a, b| key(a).cmp(&key(b)));
        options
    }
}

impl Engine {
    /// Returns a form's text, or [`Error::TextLimit`] if it has more than `limit` characters.
    pub fn scoring_text(&self, form: ScoringForm, limit: usize) -> Result<String> {
        let (store, mut worker) = (self.scoring_store(), self.worker());
        let (mut text, mut tasks) = (String::new(), vec![Task::Tree(self.scoring_tree(form)?)]);
        let mut loan = Loan::new(&self.budget);
        while let Some(task) = tasks.pop() {
            worker.tick_by(16)?;
            match task {
                Task::Text(piece) => text.push_str(piece),
                Task::Atom(score) => text.push_str(&format!("!{score}")),
                Task::Tree(tree) if let Some(score) = store.as_number(tree) => {
                    text.push_str(&score.to_string())
                }
                Task::Tree(tree) => {
                    tasks.push(Task::Text(">"));
                    for (player, before) in [(Player::Right, "|"), (Player::Left, "<")] {
                        tasks.extend(store.side(tree, player).atom().cloned().map(Task::Atom));
                        let options = store.ordered_options(tree, player).into_iter().rev();
                        tasks.extend(
                            options.flat_map(|it| [Task::Text(","), Task::Tree(it)]).skip(1),
                        );
                        tasks.push(Task::Text(before));
                    }
                }
            }
            loan.grow_to(text.capacity() + size_of_val(&tasks[..]))?;
            if text.len() > limit {
                return Err(Error::TextLimit(limit));
            }
        }
        Ok(text)
    }

    /// Reads a scoring form: a score, or `<left|right>`, where each side is a list of options or
    /// an atom such as `!3`. The papers' `⟨∅^3|…⟩` is read too.
    pub fn parse_scoring(&self, text: &str) -> Result<ScoringForm> {
        let (store, mut worker) = (self.scoring_store(), self.worker());
        let (mut stack, mut rest) = (vec![Open::default()], text.trim_start());
        let mut wants_form = true;
        while let Some(next) = rest.chars().next() {
            worker.tick_by(16)?;
            let (offset, after) = (text.len() - rest.len(), &rest[next.len_utf8()..]);
            let (is_inner, open) = (stack.len() > 1, stack.last_mut().expect("the first stays"));
            let unexpected =
                |wanted: &str| Err(Error::syntax(offset, format!("expected {wanted}")));
            let side = |open: &mut Open| {
                Side::new(std::mem::take(&mut open.options), || {
                    open.atom.take().unwrap_or_default()
                })
            };
            (rest, wants_form) = match (next, wants_form) {
                ('<' | '⟨', true) => {
                    stack.push(Open::default());
                    (after, true)
                }
                ('!' | '∅', true) if is_inner && open.options.is_empty() => {
                    let (score, after) = score(text, after.strip_prefix('^').unwrap_or(after))?;
                    open.atom = Some(score);
                    (after, false)
                }
                ('|' | '>' | '⟩', true) if is_inner && open.options.is_empty() => {
                    return unexpected(
                        "options, or an atom such as `!0` for a player who has none",
                    );
                }
                (_, true) => {
                    let (score, after) = score(text, rest)?;
                    open.options.push(store.number(score));
                    (after, false)
                }
                _ if !is_inner => return unexpected("the end of the game"),
                (',', _) if open.atom.is_none() => (after, true),
                ('|', _) if open.left.is_none() => {
                    open.left = Some(side(open));
                    (after, true)
                }
                ('>' | '⟩', _) if let Some(left) = open.left.take() => {
                    let tree = store.intern([left, side(open)]);
                    stack.pop();
                    stack.last_mut().expect("this one was inner").options.push(tree);
                    (after, false)
                }
                _ => return unexpected(if open.left.is_none() { "`|`" } else { "`>`" }),
            };
            rest = rest.trim_start();
        }
        match &stack[..] {
            [whole] if !wants_form => Ok(self.scoring_handle(whole.options[0])),
            _ => Err(Error::syntax(text.len(), "the game ends too soon")),
        }
    }
}

/// Reads the score at the start of `rest`, which is the end of `text`, and returns what follows.
fn score<'t>(text: &str, rest: &'t str) -> Result<(Rational, &'t str)> {
    let rest = rest.trim_start();
    let end =
        rest.find(|c: char| !c.is_ascii_digit() && !"+-−./".contains(c)).unwrap_or(rest.len());
    let score = rest[..end].replace('−', "-").parse().map_err(|error| match error {
        Error::Syntax { .. } => Error::syntax(text.len() - rest.len(), "expected a score or `<`"),
        other => other,
    })?;
    Ok((score, &rest[end..]))
}
