//! Who wins misère play, by a search of the whole sum.
//!
//! No part can be replaced by its normal-play value, and no move dropped as dominated. Only the small
//! parts of an impartial game give way, to their misère values. The search stops at the first winning
//! move, and knows the order of a sum not to matter.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};

use super::as_heaps;
use super::parts::SmallParts;
use crate::base::{Loan, Sort};
use crate::form::Tree;
use crate::misere::nim_heap;
use crate::position::{Component, Kind, Listing, MAX_LISTED};
use crate::rules::{AnyPosition, Wanted};
use crate::short::Worker;
use crate::table::{Memo, cost, hash};
use crate::{Engine, Error, Moves, Outcome, Player, Position, Result};

/// A position of a ruleset, or a form that is not negated.
#[derive(Clone, PartialEq, Eq)]
struct Part {
    hash: u64,
    /// The bytes that it owns.
    bytes: usize,
    /// A guess at the work that it takes.
    work: i32,
    component: Component,
}

impl Part {
    fn new(kind: Kind, negated: bool, bytes: usize, work: i32) -> Part {
        let component = Component { kind, negated };
        Part { hash: FxBuildHasher.hash_one(&component), bytes, work, component }
    }
}

impl Hash for Part {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

type Sum = SmallVec<[Part; 1]>;

/// A sum, in order of hash, with the player to move. In an impartial game that is always Left.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Turn {
    parts: Sum,
    player: Player,
}

struct PendingState {
    turn: Turn,
    /// The moves not yet known to lose, of which the last is next: a part, and what it becomes.
    open: Vec<(usize, Sum)>,
    /// The thread's count of nodes, with this one.
    nodes: u64,
    /// The bytes that this frame and those below it hold.
    bytes: usize,
}

/// Returns all of a player's options.
fn options_of(engine: &Engine, position: &AnyPosition, player: Player) -> Result<Vec<AnyPosition>> {
    let mut moves = Moves::new(Some(MAX_LISTED));
    position.add_moves(Wanted::All(player), &mut moves);
    moves.finish(engine)?;
    let whole = !moves.is_full();
    Listing { items: moves.positions, whole }.into_whole()
}

impl Engine {
    /// Returns who wins misère play, in which the player who can't move wins. A normal-play
    /// [`Value`](crate::Value) in the position is played as its canonical form.
    ///
    /// A cycle that the search meets is [`Error::Cycle`]. One that the winner can avoid may go
    /// unnoticed.
    ///
    /// ```
    /// use onag::{Domineering, Engine, Nim, Outcome};
    ///
    /// let engine = Engine::new();
    /// assert_eq!(engine.misere_outcome(&Nim::new([1, 1, 1]))?, Outcome::Previous);
    /// assert_eq!(engine.misere_outcome(&Domineering::new(2, 1)?)?, Outcome::Right);
    /// # Ok::<(), onag::Error>(())
    /// ```
    pub fn misere_outcome(&self, position: &(impl Clone + Into<Position>)) -> Result<Outcome> {
        let position: Position = position.clone().into();
        let [left, right] = Player::BOTH;
        Ok(Outcome::new(self.misere_wins(&position, left)?, self.misere_wins(&position, right)?))
    }

    /// Returns whether `player` wins misère play by starting, which they do if they have no move.
    pub fn misere_wins(
        &self,
        position: &(impl Clone + Into<Position>),
        player: Player,
    ) -> Result<bool> {
        self.wins_misere(&position.clone().into(), player)
    }

    fn wins_misere(&self, position: &Position, player: Player) -> Result<bool> {
        let heaps: Option<Vec<_>> = position.0.iter().map(|each| as_heaps(&each.kind)).collect();
        if let Some(heaps) = self.all_nim_heaps(position)? {
            return Ok(wins_nim(&heaps));
        } else if let Some(wins) = self.wins_by_quotient(&heaps.unwrap_or_default())? {
            return Ok(wins);
        }
        let is_impartial = self.is_impartial(position)?;
        let known = self.table(|| Memo::<Turn, bool>::new(&self.budget, self.cache_entries));
        self.alone(|worker| {
            let player = if is_impartial { Player::Left } else { player };
            let root = Turn { parts: parts(worker, position)?, player };
            MisereSearch { worker, known, is_impartial, small: SmallParts::new() }.wins(root)
        })
    }

    /// Returns the heaps of a position that is nothing but Nim.
    pub(super) fn all_nim_heaps(&self, position: &Position) -> Result<Option<Vec<u64>>> {
        let mut heaps = Vec::new();
        for Component { kind, .. } in &position.0 {
            match (kind.nim_heaps(), self.as_heap(kind)?) {
                (Some(several), _) => heaps.extend(several),
                (_, Some(one)) => heaps.push(one),
                _ => return Ok(None),
            }
        }
        Ok(Some(heaps))
    }
}

/// **Bouton's theorem** (1901): misère Nim goes as normal Nim does, unless no heap exceeds 1.
fn wins_nim(heaps: &[u64]) -> bool {
    let nim_sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
    nim_sum != u64::from(heaps.iter().all(|&heap| heap < 2))
}

fn parts(worker: &mut Worker<'_>, position: &Position) -> Result<Sum> {
    let (engine, mut parts, mut trees) = (worker.engine, Sum::new(), Vec::new());
    for component @ Component { kind, negated } in &position.0 {
        match kind {
            _ if let Some(heaps) = kind.nim_heaps() => {
                trees.extend(heaps.iter().map(|&size| nim_heap(size)).collect::<Result<Vec<_>>>()?)
            }
            Kind::Rules(rules) => {
                parts.push(Part::new(kind.clone(), *negated && !rules.any_is_impartial(), 0, 0))
            }
            _ => trees.push(worker.tree_of(std::slice::from_ref(component))?),
        }
    }
    let trees = trees.into_iter().filter(|&tree| tree != Tree::ZERO);
    parts.extend(trees.map(|tree| Part::new(Kind::Form(engine.form_handle(tree)), false, 0, 0)));
    parts.sort_on(|part| part.hash);
    Ok(parts)
}

struct MisereSearch<'s, 'e> {
    worker: &'s mut Worker<'e>,
    known: &'s Memo<Turn, bool>,
    is_impartial: bool,
    small: SmallParts,
}

impl MisereSearch<'_, '_> {
    fn wins(&mut self, root: Turn) -> Result<bool> {
        if let Some(wins) = self.look_up(&root)? {
            return Ok(wins);
        }
        let mut loan = Loan::new(&self.worker.engine.budget);
        let mut stack = Vec::new();
        let mut verdict = self.enter(root, &mut stack)?;
        loop {
            if let Some(wins) = verdict {
                self.learn(stack.pop().expect("the verdict is on the top frame"), wins);
                let Some(below) = stack.last_mut() else { return Ok(wins) };
                below.open.pop();
                verdict = (!wins).then_some(true);
                continue;
            }
            let frame = stack.last_mut().expect("the first frame returns");
            loan.grow_to(frame.bytes)?;
            let Some((index, option)) = frame.open.last() else {
                verdict = Some(false);
                continue;
            };
            let next = self.after(&frame.turn, *index, option)?;
            match self.look_up(&next)? {
                Some(true) => drop(frame.open.pop()),
                Some(false) => verdict = Some(true),
                None => verdict = self.enter(next, &mut stack)?,
            }
        }
    }

    /// Pushes a frame, and returns a verdict if it has no move or one that is known to win.
    fn enter(&mut self, turn: Turn, stack: &mut Vec<PendingState>) -> Result<Option<bool>> {
        self.check_repeat(&turn, stack)?;
        self.worker.count_node();
        let moves = self.moves(&turn)?;
        let (mut wins, mut open) = (moves.is_empty(), Vec::new());
        for (index, option) in moves.into_iter().rev() {
            let next = self.after(&turn, index, &option)?;
            match self.look_up(&next)? {
                Some(true) => {}
                Some(false) => {
                    wins = true;
                    break;
                }
                None => open.push((index, option)),
            }
        }
        let owned: usize = open.iter().flat_map(|(_, option)| option).map(|part| part.bytes).sum();
        let own =
            2 * (size_of::<PendingState>() + size_of_val(&open[..])) + size_of_val(&turn.parts[..]);
        let bytes = stack.last().map_or(0, |frame| frame.bytes) + own + owned;
        stack.push(PendingState { turn, open, nodes: self.worker.nodes(), bytes });
        Ok(wins.then_some(true))
    }

    /// Returns each move as the place of a part and what it becomes, the least work first.
    fn moves(&mut self, turn: &Turn) -> Result<Vec<(usize, Sum)>> {
        let (engine, mut moves) = (self.worker.engine, Vec::new());
        let form = |tree| Part::new(Kind::Form(engine.form_handle(tree)), false, 0, 0);
        for (index, part) in turn.parts.iter().enumerate() {
            if index > 0 && turn.parts[index - 1] == *part {
                continue;
            }
            let Component { ref kind, negated } = part.component;
            let rules = |option: AnyPosition, work| {
                let bytes = option.bytes();
                Part::new(Kind::Rules(option), negated, bytes, work)
            };
            match kind {
                Kind::Rules(position) => {
                    for option in options_of(engine, position, turn.player.swapped_if(negated))? {
                        let option = match self.is_impartial {
                            true => {
                                let (large, values) = self.small.split(self.worker, &option)?;
                                let large = large.into_iter().map(|it| rules(it.position, it.work));
                                large.chain(values.into_iter().map(form)).collect()
                            }
                            false => smallvec![rules(option.clone(), option.bytes() as i32)],
                        };
                        moves.push((index, option));
                    }
                }
                Kind::Form(own) => {
                    let trees = engine.forms().options(engine.tree(*own)?, turn.player)?;
                    moves.extend(trees.into_iter().map(|tree| (index, smallvec![form(tree)])));
                }
                _ => unreachable!("every other component is played as its form"),
            }
        }
        // Small options end soonest, and keep the stack low.
        moves.sort_on(|(index, option): &(usize, Sum)| {
            option.iter().map(|part| part.work).max().unwrap_or(0) - turn.parts[*index].work
        });
        Ok(moves)
    }

    fn after(&mut self, turn: &Turn, index: usize, option: &Sum) -> Result<Turn> {
        let bytes: usize = option.iter().map(|part| part.bytes).sum();
        self.worker.tick_by(turn.parts.len() + bytes / 16)?;
        let others = turn.parts[..index].iter().chain(&turn.parts[index + 1..]);
        let mut parts: Sum = SmallVec::with_capacity(turn.parts.len());
        parts.extend(others.cloned());
        for part in option {
            let heap = self.worker.engine.as_heap(&part.component.kind)?;
            match parts.binary_search_by_key(&part.hash, |other| other.hash) {
                _ if heap == Some(0) => {}
                // In a sum of impartial games, two heaps of one counter cancel.
                Ok(place) if self.is_impartial && heap == Some(1) && parts[place] == *part => {
                    parts.remove(place);
                }
                Ok(place) | Err(place) => parts.insert(place, part.clone()),
            }
        }
        Ok(Turn { parts, player: turn.player.swapped_if(!self.is_impartial) })
    }

    fn look_up(&mut self, turn: &Turn) -> Result<Option<bool>> {
        let mut heaps = SmallVec::<[u64; 8]>::new();
        for part in &turn.parts {
            match self.worker.engine.as_heap(&part.component.kind)? {
                Some(size) => heaps.push(size),
                None => {
                    let known = self.known.get(hash(turn), |other| other == turn);
                    return Ok(self.worker.steps.counts.look_up(known));
                }
            }
        }
        Ok(Some(wins_nim(&heaps)))
    }

    fn learn(&self, PendingState { turn, nodes, .. }: PendingState, wins: bool) {
        // All parts but one are shared with an earlier turn.
        let newest = turn.parts.iter().map(|part| part.bytes).max().unwrap_or(0);
        let spilled = if turn.parts.spilled() { size_of_val(&turn.parts[..]) + 16 } else { 0 };
        self.known.insert(
            hash(&turn),
            turn,
            wins,
            newest + spilled,
            cost(self.worker.nodes() - nodes),
        );
    }

    /// Endless play makes the stack periodic, and then this meets a repeat (Brent's method).
    fn check_repeat(&self, turn: &Turn, stack: &[PendingState]) -> Result<()> {
        let Some(log) = stack.len().checked_ilog2() else { return Ok(()) };
        let cycle = &stack[(1 << log) - 1..];
        if cycle[0].turn != *turn {
            return Ok(());
        }
        let text = |frame: &PendingState| {
            let sum = frame.turn.parts.iter().map(|part| part.component.clone()).collect();
            self.worker.engine.position_text(&Position(sum), Engine::TEXT_LIMIT)
        };
        Err(Error::Cycle(cycle.iter().map(text).collect::<Result<_>>()?))
    }
}
