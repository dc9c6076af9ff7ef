//! Coin-turning games.

mod code;
mod line;
mod ordinals;
mod system;

use std::fmt;
use std::iter::zip;
use std::ops::BitXor;
use std::ops::ControlFlow::{self, Break, Continue};

use line::{Line, Turn};
use smallvec::SmallVec;
pub use system::CoinSystem;

use crate::board::listed;
use crate::impartial::{nim_inv, nim_mul};
use crate::{Error, Job, Law, Moves, Parts, Picture, Player, Result, Ruleset, Value};

/// The highest coin. Its value fits a word in every system with a closed law.
const MAX_COIN: u64 = (1 << 63) - 1;
/// The most coins, over all the turns that it tries, that the search for moves to a value meets.
const MAX_TRIED: usize = 1 << 24;
/// The most coins that one listed move turns.
const MAX_TURNED: usize = 1 << 19;

/// A coin's coordinates, one for each factor of its system.
type Coin = SmallVec<[u64; 2]>;

fn check_coins(coins: &[u64]) -> Result<()> {
    let error = || Error::SizeLimit(format!("coins are numbered up to {MAX_COIN}, or 2^63 - 1"));
    coins.iter().all(|&coin| coin <= MAX_COIN).then_some(()).ok_or_else(error)
}

/// Coins, of which finitely many show heads. Either player turns over one of the sets of a
/// [`CoinSystem`], whose highest coin must go from heads to tails.
///
/// The Grundy value is the nim sum of those of the heads, each taken alone. By the **Tartan
/// theorem**, a head in a product of systems is worth the nim product of its coordinates' values.
///
/// ```
/// use onag::{CoinTurning, Engine, Player};
///
/// let row = CoinTurning::new(&"ruler".parse()?, [[1], [3]])?;
/// let wins = Engine::new().winning_moves(&row, Player::Left)?;
/// assert_eq!(wins[0].name, "turn 0 1 2 3");
/// # Ok::<(), onag::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CoinTurning {
    system: CoinSystem,
    /// In order.
    heads: Box<[Coin]>,
}

/// Calls `visit` with each choice of a turn from every line, in order, after those in `chosen`.
/// The line `skipped` gets an empty turn.
fn each_choice(
    lines: &[Line],
    head: &[u64],
    skipped: Option<usize>,
    chosen: &mut Vec<Turn>,
    visit: &mut impl FnMut(&[Turn]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let axis = chosen.len();
    let Some(line) = lines.get(axis) else { return visit(chosen) };
    let mut choose = |turn| {
        chosen.push(turn);
        each_choice(lines, head, skipped, chosen, visit)?;
        chosen.pop();
        Continue(())
    };
    if skipped == Some(axis) {
        choose(Turn::new())
    } else {
        line.turns(head[axis]).try_for_each(choose)
    }
}

impl CoinTurning {
    /// Returns the position with heads at these coins, each given by one coordinate for every
    /// dimension of the system.
    pub fn new(
        system: &CoinSystem,
        heads: impl IntoIterator<Item: AsRef<[u64]>>,
    ) -> Result<CoinTurning> {
        let head = |(index, head): (usize, Coin)| {
            let (given, wanted) = (head.len(), system.dimensions());
            if given != wanted {
                return Err(Error::Undefined(format!(
                    "a coin of this system has {wanted} coordinate{}, but the head at index \
                     {index} has {given}",
                    if wanted == 1 { "" } else { "s" }
                )));
            }
            zip(&*system.0, &head).try_for_each(|(line, &coin)| line.check(coin))?;
            check_coins(&head).map(|()| head)
        };
        let heads = heads.into_iter().map(|head| Coin::from_slice(head.as_ref()));
        Self::checked(system.clone(), heads.enumerate().map(head).collect::<Result<_>>()?)
    }

    fn checked(system: CoinSystem, mut heads: Box<[Coin]>) -> Result<CoinTurning> {
        heads.sort_unstable();
        match heads.array_windows().find(|[a, b]| a == b) {
            Some([head, _]) => Err(Error::Undefined(format!("{} is listed twice", name(head)))),
            None => Ok(CoinTurning { system, heads }),
        }
    }

    /// Yields the heads that have a move.
    fn live_heads(&self) -> impl Iterator<Item = &Coin> {
        self.heads.iter().filter(|head| {
            self.system.0.iter().zip(*head).all(|(line, &coin)| line.turns(coin).next().is_some())
        })
    }

    /// Adds the move that turns the product of `turns`, less coins with a coordinate below `least`.
    fn turn(&self, turns: &[Turn], least: u64, moves: &mut Moves<Self>) -> ControlFlow<()> {
        let count = turns.iter().fold(1usize, |count, turn| count.saturating_mul(turn.len()));
        if count > MAX_TURNED || moves.is_full() {
            moves.refuse();
            return Break(());
        }
        let mut turned = vec![Coin::new()];
        for turn in turns {
            let coins = || turn.iter().rev().filter(|&&coin| coin >= least);
            let extended = |start: Coin| {
                coins().map(move |&coin| start.iter().copied().chain([coin]).collect())
            };
            turned = turned.into_iter().flat_map(extended).collect();
        }
        let mut both = [&*self.heads, &turned].concat();
        both.sort_unstable();
        let heads = both.chunk_by(Coin::eq).filter(|same| same.len() == 1).flatten().cloned();
        let names =
            fmt::from_fn(|f| f.write_str(&Vec::from_iter(turned.iter().map(name)).join(" ")));
        let after = CoinTurning { system: self.system.clone(), heads: heads.collect() };
        moves.add(format_args!("turn {names}"), after);
        Continue(())
    }

    fn all_moves(&self, least: u64, moves: &mut Moves<Self>) {
        let mut turn = |turns: &[Turn]| self.turn(turns, least, moves);
        let _ = self.live_heads().try_for_each(|head| {
            each_choice(&self.system.0, head, None, &mut Vec::new(), &mut turn)
        });
    }

    /// Returns the Grundy value, if every factor of the system has a law.
    fn law(&self) -> Option<u64> {
        self.heads.iter().try_fold(0, |sum, head| {
            let mut factors = self.system.0.iter().zip(head).map(|(line, &coin)| line.law(coin));
            Some(sum ^ factors.try_fold(1, |product, factor| Some(nim_mul(product, factor?)))?)
        })
    }

    /// A move changes the value by the nim product of the values of its turns. So the turns along
    /// all other axes fix the value of that along the longest, which its law then finds.
    fn moves_to(&self, n: u64, least: u64, moves: &mut Moves<Self>) {
        let lines = &*self.system.0;
        let values = lines.iter().enumerate().map(|(axis, line)| line.values(self.top(axis)));
        let Some(values) = values.collect::<Option<Vec<_>>>() else {
            return self.all_moves(least, moves);
        };
        let lone = |head: &Coin| zip(&values, head).map(|(of, &coin)| of(coin)).fold(1, nim_mul);
        let change = self.heads.iter().map(lone).fold(n, u64::bitxor);
        if change == 0 {
            return;
        }
        let worth = |axis: usize, turn: &Turn| turn.iter().fold(0, |sum, &c| sum ^ values[axis](c));
        let mut tried = 0;
        let mut spend = |coins: usize| {
            tried += coins;
            if tried > MAX_TRIED { Break(()) } else { Continue(()) }
        };
        let whole = self.live_heads().try_for_each(|head| {
            let axis = (0..lines.len()).max_by_key(|&axis| head[axis]).unwrap_or(0);
            let mut found = Vec::new();
            each_choice(lines, head, Some(axis), &mut Vec::new(), &mut |others| {
                let coins = others.iter().map(Vec::len).sum();
                spend(coins)?;
                let factors = (0..lines.len()).filter(|&other| other != axis);
                let factor = factors.map(|other| worth(other, &others[other])).fold(1, nim_mul);
                let inverse = nim_inv(factor).expect("no move keeps the value of a lone head");
                let wanted = nim_mul(change, inverse);
                let Some(turns) = lines[axis].candidates(head[axis], wanted, MAX_TURNED as u64)
                else {
                    return Break(());
                };
                for turn in turns {
                    spend(turn.len())?;
                    if worth(axis, &turn) == wanted {
                        // A move that is kept costs many times one that is only tried.
                        spend(16 * (coins + turn.len()))?;
                        let mut choice = others.to_vec();
                        choice[axis] = turn;
                        found.push(choice);
                    }
                }
                Continue(())
            })?;
            found.sort_unstable();
            found.iter().try_for_each(|turns| self.turn(turns, least, moves))
        });
        if whole.is_break() {
            moves.refuse();
        }
    }

    /// Returns the highest coordinate of a head along an axis.
    fn top(&self, axis: usize) -> u64 {
        self.heads.iter().map(|head| head[axis]).max().unwrap_or(0)
    }

    fn picture_from(&self, first: u64) -> Option<Picture> {
        let heads = self.heads.iter();
        match self.system.dimensions() {
            1 => Some(Picture::CoinRow(heads.map(|head| head[0]).collect())),
            2 => Some(Picture::CoinGrid { first, heads: heads.map(|at| [at[0], at[1]]).collect() }),
            _ => None,
        }
    }
}

fn name(coin: &Coin) -> String {
    if let [number] = coin[..] { number.to_string() } else { listed(coin) }
}

impl Law for CoinTurning {
    fn value(&self, job: &mut Job<'_, '_>) -> Result<Value> {
        let mut products = vec![1; self.heads.len()];
        for (axis, line) in self.system.0.iter().enumerate() {
            line.value(job, self.top(axis))?;
            for (product, head) in products.iter_mut().zip(&self.heads) {
                *product = nim_mul(*product, line.value(job, head[axis])?);
            }
        }
        job.engine().nimber(products.into_iter().fold(0, u64::bitxor))
    }
}

impl Ruleset for CoinTurning {
    fn moves(&self, _: Player, moves: &mut Moves<Self>) {
        self.all_moves(0, moves);
    }

    fn text(&self) -> String {
        format!("coins({}, {})", self.system, listed(self.heads.iter().map(name)))
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn moves_to_nimber(&self, n: u64, moves: &mut Moves<Self>) {
        self.moves_to(n, 0, moves);
    }

    fn split(&self, parts: &mut Parts<Self>) {
        match self.law() {
            Some(value) => parts.add_nimber(value),
            None => parts.add_by_law(self.clone()),
        }
    }

    fn picture(&self) -> Option<Picture> {
        self.picture_from(0)
    }

    fn heap_bytes(&self) -> usize {
        let spilled = if self.system.dimensions() > 2 { 8 * self.system.dimensions() } else { 0 };
        self.heads.len() * (size_of::<Coin>() + spilled)
    }
}

/// Stones at points whose coordinates are 1 or more. Either player picks a stone `[a,b]` and any
/// `a' < a` and `b' < b`, and toggles the corners of that rectangle, but for those on an axis.
///
/// It is the product of Twins with itself, less the coins that have no move. So the Grundy value
/// is the nim sum of the nim products of the stones' coordinates.
///
/// ```
/// use onag::{Engine, TurningCorners};
///
/// let engine = Engine::new();
/// assert_eq!(engine.text(engine.value(&TurningCorners::new([[2, 1], [3, 6]])?)?)?, "*15");
/// # Ok::<(), onag::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TurningCorners(CoinTurning);

impl TurningCorners {
    /// Returns the position with stones at these points, which must differ.
    pub fn new(stones: impl IntoIterator<Item = [u64; 2]>) -> Result<TurningCorners> {
        let stones: Box<[Coin]> = stones.into_iter().map(Coin::from).collect();
        if let Some(stone) = stones.iter().find(|stone| stone.contains(&0)) {
            let message = format!("{} can't hold a stone: coordinates count from 1", name(stone));
            return Err(Error::Undefined(message));
        }
        let system = CoinSystem([Line::Twins, Line::Twins].into());
        CoinTurning::checked(system, stones).map(TurningCorners)
    }

    /// Lets `add` list moves of the coin-turning game, and takes them over.
    fn adopt(moves: &mut Moves<Self>, add: impl FnOnce(&mut Moves<CoinTurning>)) {
        moves.add_mapped(add, TurningCorners);
    }
}

impl Ruleset for TurningCorners {
    fn moves(&self, _: Player, moves: &mut Moves<Self>) {
        Self::adopt(moves, |moves| self.0.all_moves(1, moves));
    }

    fn text(&self) -> String {
        format!("turning_corners({})", listed(self.0.heads.iter().map(name)))
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn moves_to_nimber(&self, n: u64, moves: &mut Moves<Self>) {
        Self::adopt(moves, |moves| self.0.moves_to(n, 1, moves));
    }

    fn split(&self, parts: &mut Parts<Self>) {
        parts.add_nimber(self.0.law().expect("Twins has a law"));
    }

    fn picture(&self) -> Option<Picture> {
        self.0.picture_from(1)
    }

    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}
