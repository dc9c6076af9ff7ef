//! Maker-Breaker as a scoring game, with the reductions that keep both who wins and how soon.
//!
//! A state is the free points that matter, and a bit for each set that does. A set matters until
//! Breaker meets it, or what is left of another lies within it.

use smallvec::SmallVec;

use crate::base::{Sort, Work};
use crate::board::flood;
use crate::search::score::{
    INFINITE, Range, ScoreSearch, Scored, ScoredMove, State, members, set_in, state_of,
};
use crate::short::Worker;
use crate::{Player, Result};

/// What the score is. One player scores 0 for a win, and without end below that for a loss.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// That player is Maker.
    Win,
    /// That player is this one, and pays a point for each move.
    Haste(Player),
}

pub(super) struct Sets {
    all: Vec<u128>,
    goal: Goal,
}

/// The sets that matter, each as its free points and its number.
type Live = SmallVec<[(u128, usize); 32]>;

/// The bit of a state, after those of the points, that is set when Breaker is to move. Each set's
/// comes after.
const BREAKER: usize = 128;

fn mover(state: &[u64]) -> Player {
    Player::Left.swapped_if(state[BREAKER / 64] & 1 == 1)
}

/// Returns what a set adds to Erdős and Selfridge's potential, in 2^-64ths and rounded up.
fn danger(set: u128) -> u128 {
    1 << 64u32.saturating_sub(set.count_ones())
}

fn points(live: &[(u128, usize)]) -> u128 {
    live.iter().fold(0, |all, (set, _)| all | set)
}

impl Sets {
    /// Returns the game, and its first state.
    pub(super) fn new(
        worker: &mut Worker<'_>,
        mut sets: Vec<u128>,
        goal: Goal,
        first: Player,
    ) -> Work<(Sets, State)> {
        sets.sort_on(|set| set.count_ones());
        let mut all = Vec::<u128>::new();
        for set in sets {
            worker.tick_by(all.len() / 16)?;
            if all.iter().all(|smaller| smaller & !set != 0) {
                all.push(set);
            }
        }
        let (live, sets) = (all.iter().copied().zip(0..).collect::<Live>(), Sets { all, goal });
        let state = sets.state(live, first);
        Ok((sets, state))
    }

    fn live(&self, state: &[u64]) -> Live {
        let (free, mut live) = (set_in(state), Live::new());
        for (place, &word) in state[BREAKER / 64..].iter().enumerate() {
            let numbers = members(word.into()).filter_map(|bit| (64 * place + bit).checked_sub(1));
            live.extend(numbers.map(|number| (self.all[number] & free, number)));
        }
        live
    }

    fn state(&self, live: impl IntoIterator<Item = (u128, usize)>, mover: Player) -> State {
        let (mut state, mut free) = (state_of(0), 0);
        state.resize((BREAKER + self.all.len()) / 64 + 1, 0);
        state[BREAKER / 64] = mover.pick(0, 1);
        for (set, number) in live {
            free |= set;
            state[(BREAKER + 1 + number) / 64] |= 1 << ((1 + number) % 64);
        }
        state[..2].copy_from_slice(&state_of(free));
        state
    }

    /// Returns the state after the player to move claims a point.
    pub(super) fn claim(&self, state: &[u64], point: usize) -> State {
        self.after(&self.live(state), mover(state), point)
    }

    fn after(&self, live: &Live, mover: Player, point: usize) -> State {
        let (bit, sets) = (1u128 << point, live.iter().copied());
        if mover == Player::Right {
            return self.state(sets.filter(|(set, _)| set & bit == 0), Player::Left);
        }
        let shrunk: Live = sets.clone().filter(|(set, _)| set & bit != 0).collect();
        let matters = |&(set, _): &(u128, usize)| {
            set & bit != 0 || shrunk.iter().all(|(smaller, _)| smaller & !bit & !set != 0)
        };
        self.state(sets.filter(matters).map(|(set, number)| (set & !bit, number)), Player::Right)
    }

    /// Returns bounds on Maker's score that need no search.
    fn plain_bounds(&self, live: &Live, mover: Player) -> Range {
        let haste = |player| i32::from(self.goal == Goal::Haste(player));
        let (is_breakers, smallest) =
            (haste(Player::Right) == 1, live.iter().map(|(set, _)| set.count_ones() as i32).min());
        let made = |moves: i32| if is_breakers { INFINITE } else { -moves * haste(Player::Left) };
        let lone = live.iter().filter(|(set, _)| set.count_ones() == 1).count();
        match smallest {
            None => [if is_breakers { 0 } else { -INFINITE }; 2],
            Some(0) => [made(0); 2],
            Some(_) if lone > mover.pick(0, 1) => [made(1); 2],
            Some(_) if is_breakers => {
                [disjoint_sets(live), broken_within(live, mover).unwrap_or(INFINITE)]
            }
            Some(_) if broken_within(live, mover).is_some() => [-INFINITE; 2],
            Some(size) => [-INFINITE, made(size)],
        }
    }
}

/// Returns the size of some family of sets that share no point, each of which costs Breaker a move.
fn disjoint_sets(live: &Live) -> i32 {
    let add = |(used, count), &(set, _): &(u128, usize)| match set & used {
        0 => (used | set, count + 1),
        _ => (used, count),
    };
    live.iter().fold((0, 0), add).1
}

/// Returns a number of moves in which Breaker wins, if a pairing or the **Erdős–Selfridge
/// theorem** shows that Breaker does.
fn broken_within(live: &Live, mover: Player) -> Option<i32> {
    let potential: u128 = live.iter().map(|&(set, _)| danger(set)).sum();
    let by_potential = (potential < mover.pick(1 << 63, 1 << 64)).then_some(live.len() as i32);
    pairs(live).or(by_potential)
}

/// Returns how many pairs of points a greedy search needs, if it finds one in every set with no
/// point in two pairs. Breaker answers a point with its partner.
fn pairs(live: &Live) -> Option<i32> {
    let (mut open, mut used, mut count) = (live.clone(), 0, 0);
    while let Some(free) = open.iter().map(|(set, _)| set & !used).min_by_key(|it| it.count_ones())
    {
        let sets_with =
            |points: u128| open.iter().filter(|(set, _)| set & points == points).count();
        let best_with = |chosen: u128| {
            members(free & !chosen).map(|point| chosen | 1 << point).max_by_key(|&it| sets_with(it))
        };
        let pair = best_with(best_with(0)?)?;
        open.retain(|(set, _)| *set & pair != pair);
        (used, count) = (used | pair, count + 1);
    }
    Some(count)
}

/// Returns the points of each connected part.
fn parts(live: &Live) -> SmallVec<[u128; 4]> {
    let (mut rest, mut parts) = (points(live), SmallVec::new());
    while rest != 0 {
        let join =
            |part: u128, &(set, _): &(u128, usize)| if set & part == 0 { part } else { part | set };
        let part = flood(rest & rest.wrapping_neg(), rest, |part| live.iter().fold(part, join));
        parts.push(part);
        rest &= !part;
    }
    parts
}

/// Returns bounds on Maker's score from those of the parts. Either player may answer each move in
/// its own part, so Maker is as quick as in her best part, and Breaker needs moves for every part.
fn bounds_by_parts(
    search: &mut ScoreSearch<'_, '_, Sets>,
    live: &Live,
    mover: Player,
    target: i32,
) -> Result<Range> {
    let (parts, is_breakers) = (parts(live), search.game.goal == Goal::Haste(Player::Right));
    let state = |sets: &Sets, part: u128, first| {
        sets.state(live.iter().copied().filter(|(set, _)| set & part != 0), first)
    };
    if parts.len() < 2 || !is_breakers && mover == Player::Right {
        return Ok([-INFINITE, INFINITE]);
    } else if !is_breakers {
        let mut most = -INFINITE;
        for part in parts {
            let [low, high] = search.narrow(state(&search.game, part, mover), target)?;
            if low >= target {
                return Ok([low, INFINITE]);
            }
            most = most.max(high);
        }
        return Ok([-INFINITE, most]);
    }
    // Breaker's moves in all the parts if Maker starts in each, if he does, and the most that the
    // start is worth in one.
    let (mut answering, mut starting, mut lead) = (0, 0, 0);
    for part in parts {
        let second = search.score(|sets| Ok(state(sets, part, Player::Left)))?;
        if second == INFINITE {
            return Ok([mover.pick(INFINITE, -INFINITE), INFINITE]);
        }
        let first = -search.score(|sets| Ok(state(sets, part, Player::Right)))?;
        (answering, starting, lead) =
            (answering + second, starting + first, lead.max(second - first));
    }
    Ok(mover.pick([starting + lead, answering], [starting, answering - lead]))
}

impl Scored for Sets {
    type State = State;

    fn bounds(search: &mut ScoreSearch<'_, '_, Self>, state: &State, target: i32) -> Result<Range> {
        let (live, mover) = (search.game.live(state), mover(state));
        let target = mover.pick(target, 1 - target);
        let [mut least, mut most] = search.game.plain_bounds(&live, mover);
        if least < target && target <= most {
            let [low, high] = bounds_by_parts(search, &live, mover, target)?;
            [least, most] = [least.max(low), most.min(high)];
        }
        Ok(mover.pick([least, most], [-most, -least]))
    }

    /// A point is left out if another is in all its sets, since either player would rather have that.
    fn moves(&mut self, worker: &mut Worker<'_>, state: &State) -> Result<Vec<ScoredMove>> {
        let (live, mover) = (self.live(state), mover(state));
        let (mut beside, mut dangers) = (vec![u128::MAX; 128], vec![0; 128]);
        for &(set, _) in &live {
            for point in members(set) {
                beside[point] &= set;
                dangers[point] += danger(set);
            }
        }
        let is_useful = |&point: &usize| {
            members(beside[point]).all(|other| other >= point && beside[other] >> point & 1 == 1)
        };
        let threat = live.iter().map(|&(set, _)| set).find(|set| set.count_ones() == 1);
        let mut choices =
            Vec::from_iter(members(threat.unwrap_or(points(&live))).filter(is_useful));
        worker.tick_by(choices.len() * live.len())?;
        choices.sort_unstable_by_key(|&point| std::cmp::Reverse(dangers[point]));
        let gain = -i32::from(self.goal == Goal::Haste(mover));
        let claim =
            |point| ScoredMove { gain, again: false, state: self.after(&live, mover, point) };
        Ok(choices.into_iter().map(claim).collect())
    }
}
