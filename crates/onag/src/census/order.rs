//! The order among many values at once.
//!
//! `H <= G` unless some `G^R <= H` or some `H^L >= G`. With a row of bits for each game, the first
//! condition is a union of the rows of `G`'s options. For the second, each option that is at least
//! `G` strikes out all the games that have it, a word at a time.

use std::fmt;

use rustc_hash::FxHashMap;

use crate::base::{Loan, Work};
use crate::short::{Game, Store, Worker};
use crate::{Engine, Error, Player, Result, Value};

const MAX_VALUES: usize = 1 << 15;
/// Rows pay while the values have no more followers than this each, beyond a few in all, and those
/// have no more options than this each.
const FOLLOWERS: usize = 4;
const FEW_FOLLOWERS: usize = 256;
const OPTIONS: usize = 32;

/// How each of a list of values compares with each other one. Values are named by their indices.
///
/// ```
/// # let engine = onag::Engine::new();
/// let values = engine.born_by(1)?.iter(&engine).collect::<onag::Result<Vec<_>>>()?;
/// let table = engine.order_table(&values)?; // of 0, 1, -1 and *
/// assert!(table.leq(2, 3) && !table.leq(0, 3));
/// assert_eq!(table.covers(2).collect::<Vec<_>>(), [0, 3]);
/// # Ok::<(), onag::Error>(())
/// ```
#[derive(Clone)]
pub struct OrderTable {
    len: usize,
    /// The words in a row. Its bits from `len` on mean nothing.
    words: usize,
    /// For each value, the row of those at most it, and then the row of those at least it.
    bits: Vec<u64>,
}

fn has(row: &[u64], index: usize) -> bool {
    row[index / 64] >> (index % 64) & 1 == 1
}

fn ones(row: impl IntoIterator<Item = u64>, len: usize) -> impl Iterator<Item = usize> {
    let of_word = |(place, mut word): (usize, u64)| {
        std::iter::from_fn(move || {
            let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
            word &= word - 1;
            Some(64 * place + bit)
        })
    };
    row.into_iter().enumerate().flat_map(of_word).take_while(move |&index| index < len)
}

impl OrderTable {
    /// Returns whether value `i` is at most value `j`.
    ///
    /// # Panics
    ///
    /// Like the other methods, if an index is past the end of the list.
    pub fn leq(&self, i: usize, j: usize) -> bool {
        assert!(j < self.len, "index {j} is past the table's {} values", self.len);
        has(self.row(i, 1), j)
    }

    /// Returns the values that are at least value `i`, itself among them, in the list's order.
    pub fn at_least(&self, i: usize) -> impl Iterator<Item = usize> {
        ones(self.row(i, 1).iter().copied(), self.len)
    }

    /// Returns the values that *cover* value `i`: those above it with none of the list between.
    /// They are its edges upwards in the Hasse diagram.
    pub fn covers(&self, i: usize) -> impl Iterator<Item = usize> {
        let mut covers: Vec<u64> = self.above(i).collect();
        for j in ones(self.above(i), self.len) {
            // If `j` is struck out, so is all above it.
            if has(&covers, j) {
                covers.iter_mut().zip(self.above(j)).for_each(|(word, above)| *word &= !above);
            }
        }
        ones(covers, self.len)
    }

    fn above(&self, i: usize) -> impl Iterator<Item = u64> {
        self.row(i, 1).iter().zip(self.row(i, 0)).map(|(at_least, at_most)| at_least & !at_most)
    }

    fn row(&self, i: usize, side: usize) -> &[u64] {
        &self.bits[(2 * i + side) * self.words..][..self.words]
    }

    pub(crate) fn check_len(len: usize) -> Result<()> {
        let refusal = format!("a table of comparisons may have at most {MAX_VALUES} values");
        if len > MAX_VALUES { Err(Error::SizeLimit(refusal)) } else { Ok(()) }
    }

    /// Returns the table in which `leq` says whether one value is at most another.
    pub(crate) fn from_fn<'e>(
        worker: &mut Worker<'e>,
        len: usize,
        mut leq: impl FnMut(&mut Worker<'e>, usize, usize) -> Work<bool>,
    ) -> Result<OrderTable> {
        let (words, mut loan) = (len.div_ceil(64), Loan::new(&worker.engine.budget));
        loan.grow_to(2 * len * words * size_of::<u64>())?;
        let mut bits = vec![0; 2 * len * words];
        for i in 0..len {
            worker.tick_by(len)?;
            for j in 0..len {
                let bit = u64::from(leq(worker, i, j)?);
                bits[(2 * i + 1) * words + j / 64] |= bit << (j % 64);
                bits[2 * j * words + i / 64] |= bit << (i % 64);
            }
        }
        Ok(OrderTable { len, words, bits })
    }

    fn fill_by_rows(&mut self, worker: &mut Worker<'_>, options: &[Options]) -> Work<()> {
        // For each game and player, those in which that player can move to it, as sparse words.
        let mut parents = vec![[const { Vec::<(usize, u64)>::new() }; 2]; options.len()];
        for (parent, sides) in options.iter().enumerate() {
            for (side, option) in
                [0, 1].into_iter().flat_map(|s| sides[s].iter().map(move |o| (s, o)))
            {
                let words = &mut parents[*option][side];
                match words.last_mut() {
                    Some((place, word)) if *place == parent / 64 => *word |= 1 << (parent % 64),
                    _ => words.push((parent / 64, 1 << (parent % 64))),
                }
            }
        }
        let order = options_first(options);
        let inner: Vec<usize> =
            order.iter().copied().filter(|&x| parents[x].iter().any(|p| !p.is_empty())).collect();
        let mut rows = [0, 1].map(|_| vec![0; self.words]);
        for g in order {
            worker.tick_by(inner.len() + self.words)?;
            for (own, other) in [(0, 1), (1, 0)] {
                rows[own].fill(u64::MAX);
                for &option in &options[g][other] {
                    let beaten = self.row(option, other);
                    rows[own].iter_mut().zip(beaten).for_each(|(word, beaten)| *word &= !beaten);
                }
            }
            // The bits of `x` are final here, since its own options came before it.
            for &x in &inner {
                for (own, other) in [(0, 1), (1, 0)] {
                    if has(&rows[other], x) {
                        parents[x][own].iter().for_each(|&(place, word)| rows[own][place] &= !word);
                    }
                }
            }
            for (side, row) in rows.iter().enumerate() {
                self.bits[(2 * g + side) * self.words..][..self.words].copy_from_slice(row);
            }
        }
        Ok(())
    }
}

impl fmt::Debug for OrderTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OrderTable").field("len", &self.len).finish_non_exhaustive()
    }
}

/// A game's options for each player, as indices.
type Options = [Vec<usize>; 2];

/// Returns the options of the games, and then of their other followers, unless they are too many.
fn followers(store: &Store, games: &[Game]) -> Option<Vec<Options>> {
    let most = MAX_VALUES.min(FOLLOWERS * games.len() + FEW_FOLLOWERS);
    let mut indices: FxHashMap<Game, usize> = games.iter().copied().zip(0..).collect();
    let (mut games, mut all, mut edges) = (games.to_vec(), Vec::new(), 0);
    while let Some(&g) = games.get(all.len()) {
        let mut sides = Options::default();
        for player in Player::BOTH {
            for option in store.options(g, player).ok()? {
                sides[player as usize].push(*indices.entry(option).or_insert_with(|| {
                    games.push(option);
                    games.len() - 1
                }));
                edges += 1;
            }
        }
        if games.len() > most || edges > OPTIONS * most {
            return None;
        }
        all.push(sides);
    }
    Some(all)
}

/// Returns the indices in an order that has each game after its options.
fn options_first(options: &[Options]) -> Vec<usize> {
    let (mut order, mut seen) = (Vec::new(), vec![false; options.len()]);
    let mut stack: Vec<_> = (0..options.len()).rev().map(|g| (g, false)).collect();
    while let Some((g, ready)) = stack.pop() {
        if ready {
            order.push(g);
        } else if !std::mem::replace(&mut seen[g], true) {
            stack.push((g, true));
            stack.extend(options[g].iter().flatten().map(|&option| (option, false)));
        }
    }
    order
}

impl Engine {
    /// Compares each of up to 32,768 values with each other one.
    ///
    /// Where the values share most of their subpositions, as those of a census do, this is far
    /// faster than comparing them in pairs.
    pub fn order_table(&self, values: &[Value]) -> Result<OrderTable> {
        OrderTable::check_len(values.len())?;
        let games = values.iter().map(|&value| self.game(value)).collect::<Result<Vec<_>>>()?;
        let Some(options) = followers(&self.store, &games) else {
            let leq = |worker: &mut Worker<'_>, i: usize, j: usize| worker.leq(games[i], games[j]);
            return OrderTable::from_fn(&mut self.worker(), games.len(), leq);
        };
        let rows = options.len();
        let (words, mut loan) = (rows.div_ceil(64), Loan::new(&self.budget));
        loan.grow_to(2 * rows * words * size_of::<u64>())?;
        let mut table = OrderTable { len: games.len(), words, bits: vec![0; 2 * rows * words] };
        table.fill_by_rows(&mut self.worker(), &options)?;
        table.bits.truncate(2 * games.len() * words);
        table.bits.shrink_to_fit();
        Ok(table)
    }
}
