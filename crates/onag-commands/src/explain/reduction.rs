//! The steps from a form to its canonical form.

use onag::{Engine, Form, Player, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::page::Page;
use crate::Result;

/// Each player's options.
type Sides = [Vec<Value>; 2];

pub(super) fn write(page: &mut Page<'_>, root: Form) -> Result<()> {
    let (engine, name) = (page.engine, page.name(root)?);
    let goal = canonical(engine, root)?;
    if goal == root {
        page.written.conclusion =
            format!("${name}$ is canonical: no follower has a dominated or reversible option.");
        return Ok(());
    }
    page.written.conclusion = format!("The canonical form of ${name}$ is ${}$.", page.name(goal)?);
    let mut forms = nearest_to_simplify(engine, root, page.limit)?;
    if forms.len() > page.limit {
        forms.truncate(page.limit);
        let note = format!("The steps stop at {}; deeper followers are left out.", page.limit);
        page.written.notes.push(note);
    }
    let mut forms =
        forms.into_iter().map(|f| Ok((engine.rank(&f)?, f))).collect::<Result<Vec<_>>>()?;
    forms.sort_by(|a, b| a.0.cmp(&b.0));
    for (_, form) in forms {
        let step = simplify(page, form)?;
        page.written.steps.push(step);
    }
    Ok(())
}

fn canonical(engine: &Engine, form: Form) -> Result<Form> {
    Ok(engine.form(&engine.value(&form)?)?)
}

/// Returns followers that are not canonical, nearest first: all, or else more than `enough`.
fn nearest_to_simplify(engine: &Engine, root: Form, enough: usize) -> Result<Vec<Form>> {
    let (mut found, mut seen, mut next) = (vec![root], FxHashSet::default(), 0);
    while let Some(&form) = found.get(next).filter(|_| found.len() <= enough) {
        for player in Player::BOTH {
            for option in engine.form_options(form, player)? {
                engine.check_limits()?;
                if seen.insert(option) && canonical(engine, option)? != option {
                    found.push(option);
                }
            }
        }
        next += 1;
    }
    Ok(found)
}

/// Returns the step for one form, given the canonical forms of its options.
fn simplify(page: &mut Page<'_>, form: Form) -> Result<Vec<String>> {
    let (engine, mut sides) = (page.engine, Sides::default());
    let (value, goal) = (engine.value(&form)?, canonical(engine, form)?);
    for (side, player) in sides.iter_mut().zip(Player::BOTH) {
        let options = engine.form_options(form, player)?;
        add(side, options.iter().map(|option| engine.value(option)).collect::<Result<_, _>>()?);
    }
    let mut lines = vec![format!("${} == {}$", page.name(form)?, page.name(goal)?)];
    let now = assemble(engine, &sides)?;
    if now != form {
        lines.push(format!("With its options in canonical form, it is ${}$.", page.name(now)?));
    }
    Options { sides, moves: None }.reduce(page, value, &mut lines)?;
    Ok(lines)
}

/// The options of a game that is being simplified.
pub(super) struct Options {
    pub(super) sides: Sides,
    /// If the game is a position, a move of each player to each value.
    pub(super) moves: Option<FxHashMap<(Player, Value), String>>,
}

impl Options {
    /// Adds a line for each change on the way to the canonical form of their value.
    pub(super) fn reduce(
        &mut self,
        page: &mut Page<'_>,
        value: Value,
        lines: &mut Vec<String>,
    ) -> Result<()> {
        let (engine, first) = (page.engine, self.moves.as_ref().map_or(0, |_| lines.len()));
        let goal = engine.form(&value)?;
        while assemble(engine, &self.sides)? != goal {
            if lines.len() > page.limit + first {
                lines.push("The rest of this step is left out.".into());
                break;
            }
            let change = match self.drop_dominated(page)? {
                None if engine.as_number(value)?.is_none() => self.bypass(page, value)?,
                change => change,
            };
            let Some(change) = change else {
                let set = engine.fitting_set(assemble(engine, &self.sides)?)?;
                let number = page.name(goal)?;
                lines.push(format!(
                    "The numbers that fit are ${set}$, and the simplest is ${number}$."
                ));
                break;
            };
            lines.push(format!("{change}. That leaves ${}$.", self.braces(page)?));
        }
        Ok(())
    }

    /// Returns the game that they make.
    pub(super) fn braces(&self, page: &mut Page<'_>) -> Result<String> {
        if self.moves.is_none() {
            return page.name(assemble(page.engine, &self.sides)?);
        }
        let mut side = |side: &[Value]| -> Result<String> {
            Ok(side.iter().map(|&g| page.value_name(g)).collect::<Result<Vec<_>>>()?.join(","))
        };
        Ok(format!("{{{}|{}}}", side(&self.sides[0])?, side(&self.sides[1])?))
    }

    /// Names a game. If it is `player`'s option, a move that leads to it follows.
    fn name(&self, page: &mut Page<'_>, value: Value, player: Option<Player>) -> Result<String> {
        let Some(moves) = &self.moves else {
            return Ok(format!("${}$", page.name(page.engine.form(&value)?)?));
        };
        let by = player.and_then(|player| moves.get(&(player, value)));
        let by = by.map_or(String::new(), |name| format!(" ({name})"));
        Ok(format!("${}${by}", page.value_name(value)?))
    }

    fn drop_dominated(&mut self, page: &mut Page<'_>) -> Result<Option<String>> {
        for player in Player::BOTH {
            let side = &mut self.sides[player as usize];
            for index in 0..side.len() {
                if let Some(better) = dominating(page.engine, player, side, side[index])? {
                    let worse = side.remove(index);
                    let worse = self.name(page, worse, Some(player))?;
                    let (better, order) =
                        (self.name(page, better, Some(player))?, player.pick("greater", "less"));
                    return Ok(Some(format!(
                        "{player}'s option {worse} is dominated by {better}, which is {order}"
                    )));
                }
            }
        }
        Ok(None)
    }

    fn bypass(&mut self, page: &mut Page<'_>, value: Value) -> Result<Option<String>> {
        let engine = page.engine;
        for player in Player::BOTH {
            let side = &mut self.sides[player as usize];
            for index in 0..side.len() {
                let replies = engine.options(side[index], player.opponent())?;
                if let Some(reply) = first_as_good(engine, player.opponent(), replies, value)? {
                    let option = side.remove(index);
                    add(side, engine.options(reply, player)?);
                    let option = self.name(page, option, Some(player))?;
                    let (reply, bound) =
                        (self.name(page, reply, None)?, player.pick("most", "least"));
                    return Ok(Some(format!(
                        "{player}'s option {option} reverses through {reply}, which is at {bound} \
                         the game, so the {player} options of {reply} replace it"
                    )));
                }
            }
        }
        Ok(None)
    }
}

/// Returns another of a player's options that is better for them than `g`, if there is one.
pub(super) fn dominating(
    engine: &Engine,
    player: Player,
    side: &[Value],
    g: Value,
) -> Result<Option<Value>> {
    first_as_good(engine, player, side.iter().copied().filter(|&other| other != g), g)
}

fn add(side: &mut Vec<Value>, options: Vec<Value>) {
    let mut seen: FxHashSet<Value> = side.iter().copied().collect();
    side.extend(options.into_iter().filter(|&option| seen.insert(option)));
}

fn assemble(engine: &Engine, sides: &Sides) -> Result<Form> {
    let forms = |side: &[Value]| side.iter().map(|g| engine.form(g)).collect::<Result<Vec<_>, _>>();
    Ok(engine.form_from_options(&forms(&sides[0])?, &forms(&sides[1])?)?)
}

/// Returns the first of `games` that is at least as good for `player` as `g`.
fn first_as_good(
    engine: &Engine,
    player: Player,
    games: impl IntoIterator<Item = Value>,
    g: Value,
) -> Result<Option<Value>> {
    engine.check_limits()?;
    for h in games {
        if if player == Player::Left { engine.leq(g, h) } else { engine.leq(h, g) }? {
            return Ok(Some(h));
        }
    }
    Ok(None)
}
