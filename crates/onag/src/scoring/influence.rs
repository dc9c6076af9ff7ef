//! INFLUENCE, of Duchêne, Gonzalez, Parreau, Rémila and Solal, on bipartite graphs.
//!
//! Both players can move while any edge is left, and neither would rather pass. So the connected
//! parts are games of Milnor's: a part cancels its negative, and the scores of the parts bound
//! that of their sum.

use std::fmt;

use rustc_hash::FxHashMap;

use super::{ScoringTree, Side};
use crate::base::{Loan, Sort, Work};
use crate::board::{CanonicalKey, Labeller, flood};
use crate::search::score::{Range, ScoreSearch, Scored, ScoredMove, State, members};
use crate::short::{Step, Worker};
use crate::{Colour, Error, Picture, Player, Rational, Result, UndirectedGraph};

/// A position of INFLUENCE. Each edge joins a vertex of Left's to one of Right's. A player takes a
/// vertex of their own with its neighbours, and any that is left alone goes to its owner. Each
/// vertex is a point.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Influence {
    graph: UndirectedGraph,
    neighbours: std::sync::Arc<[u128]>,
    /// The vertices in play that are Left's, and those that are Right's.
    owned: [u128; 2],
}

impl Influence {
    /// The most vertices.
    pub const MAX_VERTICES: usize = 128;

    /// Returns the position with a letter for each vertex: `L`, `R`, or `.` for one that is gone.
    pub fn new(graph: &UndirectedGraph, letters: &str) -> Result<Influence> {
        let (count, mut owned, mut vertex) = (graph.names().len(), [0; 2], 0);
        if count > Self::MAX_VERTICES {
            let message = format!("INFLUENCE may have at most {} vertices", Self::MAX_VERTICES);
            return Err(Error::SizeLimit(message));
        }
        for (offset, letter) in letters.char_indices().filter(|(_, it)| !it.is_whitespace()) {
            match letter.to_ascii_uppercase() {
                'L' | 'R' | '.' if vertex >= count => {}
                'L' => owned[0] |= 1 << vertex,
                'R' => owned[1] |= 1 << vertex,
                '.' => {}
                _ => return Err(Error::syntax(offset, "expected `L`, `R` or `.`")),
            }
            vertex += 1;
        }
        if vertex != count {
            let message = format!("expected a letter for each of {count} vertices, not {vertex}");
            return Err(Error::Undefined(message));
        }
        let mut neighbours = vec![0u128; count];
        for &[a, b] in graph.edges() {
            if owned.iter().any(|own| own >> a & own >> b & 1 == 1) {
                let [a, b] = [a, b].map(|end| &graph.names()[end]);
                let message = format!("each edge must join an L to an R, and {a}-{b} does not");
                return Err(Error::Undefined(message));
            }
            neighbours[a] |= 1 << b;
            neighbours[b] |= 1 << a;
        }
        Ok(Influence { graph: graph.clone(), neighbours: neighbours.into(), owned })
    }

    pub(super) fn negated(&self) -> Influence {
        Influence { owned: [self.owned[1], self.owned[0]], ..self.clone() }
    }

    fn isolated(&self, within: u128) -> u128 {
        let alone = members(within).filter(|&vertex| self.neighbours[vertex] & within == 0);
        alone.fold(0, |set, vertex| set | 1 << vertex)
    }

    /// Removes the vertices that are alone, and returns Left's points for them less Right's.
    pub(super) fn take_isolated(&mut self) -> i32 {
        let alone = self.isolated(self.owned[0] | self.owned[1]);
        let [left, right] = self.owned.map(|own| (own & alone).count_ones() as i32);
        self.owned = self.owned.map(|own| own & !alone);
        left - right
    }

    /// Returns all that a move takes. Those that it leaves alone have lost a neighbour of the
    /// opponent's, so they are the mover's.
    fn taken(&self, within: u128, vertex: usize) -> u128 {
        let taken = (self.neighbours[vertex] | 1 << vertex) & within;
        taken | self.isolated(within & !taken)
    }

    /// Yields each move's name, its result, and the points that it gains.
    pub(super) fn moves(&self, player: Player) -> impl Iterator<Item = (String, Influence, i32)> {
        members(self.owned[player as usize]).map(|vertex| {
            let taken = self.taken(self.owned[0] | self.owned[1], vertex);
            let option = Influence { owned: self.owned.map(|own| own & !taken), ..self.clone() };
            (self.graph.names()[vertex].clone(), option, taken.count_ones() as i32)
        })
    }

    pub(super) fn tree(&self, worker: &mut Worker<'_>) -> Work<ScoringTree> {
        let store = worker.engine.scoring_store();
        let options = |(within, points): (u128, i32), player: Player| {
            let option = |vertex| {
                let taken = self.taken(within, vertex);
                (within & !taken, points + player.pick(1, -1) * taken.count_ones() as i32)
            };
            members(within & self.owned[player as usize]).map(option).collect()
        };
        worker.fold(
            (self.owned[0] | self.owned[1], 0),
            |_, state| Ok(Step::Options(Player::BOTH.map(|player| options(state, player)))),
            |_, (_, points), sides| {
                Ok(store.intern(sides.map(|side| Side::new(side, || Rational::from(points)))))
            },
        )
    }

    pub(super) fn picture(&self) -> Picture {
        let names = self.graph.names();
        let shown = Vec::from_iter(members(self.owned[0] | self.owned[1]));
        let tint = |vertex: usize| {
            if self.owned[0] >> vertex & 1 == 1 { Colour::Blue } else { Colour::Red }
        };
        let place = |vertex: usize| shown.binary_search(&vertex).ok();
        let edge = |[a, b]: &'_ [usize; 2]| Some(([place(*a)?, place(*b)?], None));
        Picture::Graph {
            vertices: shown.iter().map(|&it| (names[it].clone(), Some(tint(it)))).collect(),
            edges: self.graph.edges().iter().filter_map(edge).collect(),
            ground: vec![],
        }
    }

    /// Returns a search of the positions that [follow](Self::follows) this one.
    pub(super) fn search<'s, 'e>(
        &'s self,
        worker: &'s mut Worker<'e>,
    ) -> ScoreSearch<'s, 'e, Parts<'s>> {
        let parts = Parts {
            position: self,
            all: Vec::new(),
            by_vertices: FxHashMap::default(),
            by_key: FxHashMap::default(),
            labeller: Labeller::default(),
            loan: Loan::new(&worker.engine.budget),
            moves: 0,
        };
        ScoreSearch::new(worker, parts)
    }

    /// Returns whether it is what is left of another.
    pub(super) fn follows(&self, other: &Influence) -> bool {
        self.neighbours == other.neighbours
            && (0..2).all(|it| self.owned[it] & !other.owned[it] == 0)
    }

    /// Returns the points to come for `player`, who starts, less the opponent's.
    pub(super) fn score(
        &self,
        search: &mut ScoreSearch<'_, '_, Parts<'_>>,
        player: Player,
    ) -> Result<i32> {
        let sum = search.game.split(self.owned[0] | self.owned[1], player);
        search.score(|parts| Ok(parts.state(sum.iter().copied())))
    }
}

impl fmt::Display for Influence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |vertex: usize| match self.owned.map(|own| own >> vertex & 1) {
            [1, _] => 'L',
            [_, 1] => 'R',
            _ => '.',
        };
        let letters: String = (0..self.neighbours.len()).map(letter).collect();
        write!(f, "influence({}, \"{letters}\")", self.graph.argument())
    }
}

/// A connected part, as the player to move sees it.
struct Part {
    vertices: u128,
    mover: Player,
    /// The same part as the opponent sees it.
    negative: u32,
    /// What each move gains, and the parts that it leaves as the opponent sees them.
    moves: Option<Vec<(i32, Vec<u32>)>>,
    score: Option<i32>,
}

/// The parts that a search has met, numbered up to isomorphism. A state is a list of numbers.
pub(super) struct Parts<'p> {
    position: &'p Influence,
    all: Vec<Part>,
    /// The number of some vertices when Left is to move.
    by_vertices: FxHashMap<u128, u32>,
    by_key: FxHashMap<CanonicalKey, u32>,
    labeller: Labeller,
    loan: Loan<'p>,
    /// How many moves have been listed.
    moves: usize,
}

/// Yields the parts of a state, which holds each number plus one in half a word.
fn parts_in(state: &[u64]) -> impl Iterator<Item = u32> + Clone {
    state
        .iter()
        .flat_map(|&word| [word as u32, (word >> 32) as u32])
        .filter_map(|it| it.checked_sub(1))
}

impl Parts<'_> {
    fn key(&mut self, vertices: u128, mover: Player) -> CanonicalKey {
        let place = |vertex: usize| (vertices & ((1 << vertex) - 1)).count_ones() as u16;
        self.labeller.clear();
        for vertex in members(vertices) {
            let colour = (self.position.owned[mover as usize] >> vertex & 1) as u16;
            self.labeller
                .add(colour, members(self.position.neighbours[vertex] & vertices).map(place));
        }
        self.labeller.key()
    }

    fn number(&mut self, vertices: u128, mover: Player) -> u32 {
        let for_left = self.by_vertices.get(&vertices).copied().unwrap_or_else(|| {
            let keys = Player::BOTH.map(|mover| self.key(vertices, mover));
            let number = self.by_key.get(&keys[0]).copied().unwrap_or_else(|| {
                let first = self.all.len() as u32;
                let count = if keys[0] == keys[1] { 1 } else { 2 };
                for (index, (key, mover)) in (0..count).zip(keys.into_iter().zip(Player::BOTH)) {
                    let negative = first + count - 1 - index;
                    self.all.push(Part { vertices, mover, negative, moves: None, score: None });
                    self.by_key.insert(key, first + index);
                }
                first
            });
            self.by_vertices.insert(vertices, number);
            number
        });
        mover.pick(for_left, self.all[for_left as usize].negative)
    }

    fn split(&mut self, mut rest: u128, mover: Player) -> Vec<u32> {
        let (neighbours, mut parts) = (&self.position.neighbours, Vec::new());
        while rest != 0 {
            let grow = |part| members(part).fold(part, |part, it| part | neighbours[it] & rest);
            let part = flood(rest & rest.wrapping_neg(), rest, grow);
            parts.push(self.number(part, mover));
            rest &= !part;
        }
        parts
    }

    /// Returns the state of a sum, less the parts that cancel.
    fn state(&self, sum: impl IntoIterator<Item = u32>) -> State {
        let mut kept = smallvec::SmallVec::<[u32; 16]>::new();
        for part in sum {
            match kept.iter().position(|&other| other == self.all[part as usize].negative) {
                Some(place) => _ = kept.swap_remove(place),
                None => kept.push(part),
            }
        }
        kept.sort_unstable();
        let word =
            |pair: &[u32]| pair.iter().fold(0, |word, &part| word << 32 | u64::from(part + 1));
        let mut state: State = kept.chunks(2).map(word).collect();
        state.resize(state.len().max(1), 0);
        state
    }

    /// Lists a part's moves, but for any that takes less than all that another does.
    fn list_moves(&mut self, worker: &mut Worker<'_>, part: u32) -> Work<()> {
        let Part { vertices, mover, moves: None, .. } = self.all[part as usize] else {
            return Ok(());
        };
        let own = members(vertices & self.position.owned[mover as usize]);
        let taken = Vec::from_iter(own.map(|vertex| self.position.taken(vertices, vertex)));
        let mut moves = Vec::new();
        for &set in taken.iter().filter(|&&set| taken.iter().all(|&it| it == set || set & !it != 0))
        {
            worker.tick_by(16 * vertices.count_ones() as usize)?;
            let mut left = self.split(vertices & !set, mover.opponent());
            left.sort_all();
            moves.push((set.count_ones() as i32, left));
        }
        moves.sort_with(Ord::cmp);
        moves.dedup();
        self.moves += moves.len();
        self.all[part as usize].moves = Some(moves);
        let tables = self.by_vertices.capacity() * 48 + self.by_key.capacity() * 128;
        self.loan.grow_to(tables + self.all.capacity() * size_of::<Part>() + self.moves * 64)
    }

    fn part_score(search: &mut ScoreSearch<'_, '_, Self>, part: u32) -> Result<i32> {
        if let Some(score) = search.game.all[part as usize].score {
            return Ok(score);
        }
        let score = search.score(|parts| Ok(parts.state([part])))?;
        Ok(*search.game.all[part as usize].score.insert(score))
    }
}

impl Scored for Parts<'_> {
    type State = State;

    /// The opponent may answer each move in its own part. So may the mover, after starting in one.
    fn bounds(search: &mut ScoreSearch<'_, '_, Self>, state: &State, _: i32) -> Result<Range> {
        let mut parts = parts_in(state);
        if let (Some(only), None) = (parts.next(), parts.next()) {
            let size = search.game.all[only as usize].vertices.count_ones() as i32;
            return Ok([-size, size]);
        }
        let (mut first, mut second, mut lead) = (0, 0, 0);
        for part in parts_in(state) {
            let own = Self::part_score(search, part)?;
            let other = -Self::part_score(search, search.game.all[part as usize].negative)?;
            (first, second, lead) = (first + own, second + other, lead.max(own - other));
        }
        Ok([second + lead, first])
    }

    fn moves(&mut self, worker: &mut Worker<'_>, state: &State) -> Result<Vec<ScoredMove>> {
        let mut moves = Vec::new();
        for (index, part) in parts_in(state).enumerate() {
            if parts_in(state).take(index).any(|earlier| earlier == part) {
                continue;
            }
            self.list_moves(worker, part)?;
            let others = parts_in(state).enumerate().filter(|&(other, _)| other != index);
            let others = others.map(|(_, other)| self.all[other as usize].negative);
            for (gain, left) in self.all[part as usize].moves.iter().flatten() {
                let state = self.state(others.clone().chain(left.iter().copied()));
                moves.push(ScoredMove { gain: *gain, again: false, state });
            }
        }
        worker.tick_by(4 * moves.len())?;
        let size = |part: u32| self.all[part as usize].vertices.count_ones() as i32;
        moves.sort_by_cached_key(|it| (-it.gain, parts_in(&it.state).map(size).sum::<i32>()));
        Ok(moves)
    }
}
