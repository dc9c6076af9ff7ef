//! A stopper's followers as a graph, and the ordinal sums that are made from it.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::{LoopyGraph, LoopyValue};
use crate::base::Loan;
use crate::{Engine, Error, Player, Rational, Result};

/// The latest birthday of a number or other closed form whose followers are listed.
const MAX_BIRTHDAY: u64 = 100_000;

/// Each player's options in the base of an ordinal sum, which depends on them all.
pub type Base = [Vec<LoopyValue>; 2];

/// The first of them is the game itself.
struct Followers {
    count: usize,
    moves: Vec<(usize, Player, usize)>,
}

impl Followers {
    fn graph(&self) -> LoopyGraph {
        let mut graph = LoopyGraph { positions: self.count, ..LoopyGraph::new() };
        self.moves.iter().for_each(|&(from, player, to)| graph.add_move(from, player, to));
        graph
    }
}

impl Engine {
    /// Returns the followers of a stopper that can be reached through those that are `wanted`.
    fn stopper_followers(
        &self,
        root: LoopyValue,
        wanted: impl Fn(LoopyValue) -> Result<bool>,
    ) -> Result<Followers> {
        self.with_solver(|solver| solver.stopper(root, "canonical followers"))?;
        let (mut values, mut places) = (vec![root], FxHashMap::from_iter([(root, 0)]));
        let (mut moves, mut loan, mut from) = (Vec::new(), Loan::new(&self.budget), 0);
        while let Some(&value) = values.get(from) {
            self.check_limits()?;
            if let Some(g) = self.loopy_as_short(value)?
                && self.is_closed_form(g)?
                && self.birthday(g)? > MAX_BIRTHDAY.into()
            {
                let message = format!("this takes values born by day {MAX_BIRTHDAY}");
                return Err(Error::SizeLimit(message));
            }
            for player in Player::BOTH {
                for option in self.loopy_options(value, player)? {
                    if places.contains_key(&option) || wanted(option)? {
                        let to = *places.entry(option).or_insert_with(|| {
                            values.push(option);
                            values.len() - 1
                        });
                        moves.push((from, player, to));
                    }
                }
            }
            loan.grow_to(2 * size_of_val(&moves[..]) + 4 * size_of_val(&values[..]))?;
            from += 1;
        }
        Ok(Followers { count: values.len(), moves })
    }

    /// Returns how many games moves can reach in a stopper's canonical form, itself among them.
    pub fn follower_count(&self, value: LoopyValue) -> Result<usize> {
        Ok(self.stopper_followers(value, |_| Ok(true))?.count)
    }

    /// Returns whether the value is a stopper whose only cycles are passes.
    pub fn is_plumtree(&self, value: LoopyValue) -> Result<bool> {
        let is_loopy = |g| Ok(self.loopy_as_short(g)?.is_none());
        if !self.loopy_is_stopper(value)? || !is_loopy(value)? {
            return self.loopy_is_stopper(value);
        }
        let Followers { count, moves } = self.stopper_followers(value, is_loopy)?;
        let (mut entries, mut options) = (vec![0; count], vec![Vec::new(); count]);
        for (from, _, to) in moves.into_iter().filter(|(from, _, to)| from != to) {
            entries[to] += 1;
            options[from].push(to);
        }
        // Taking off what nothing leads to leaves the cycles.
        let mut free = Vec::from_iter((entries[0] == 0).then_some(0));
        while let Some(from) = free.pop() {
            for &to in &options[from] {
                entries[to] -= 1;
                free.extend((entries[to] == 0).then_some(to));
            }
        }
        Ok(entries.iter().all(|&count| count == 0))
    }

    /// Returns the options of a stopper's canonical form.
    pub fn canonical_base(&self, value: LoopyValue) -> Result<Base> {
        self.with_solver(|solver| solver.stopper(value, "a canonical form"))?;
        Ok([self.loopy_options(value, Player::Left)?, self.loopy_options(value, Player::Right)?])
    }

    /// Returns `base : top` for a stopper `top`. A move in the base removes the top.
    pub fn loopy_ordinal_sum(&self, base: &Base, top: LoopyValue) -> Result<LoopyValue> {
        let followers = self.stopper_followers(top, |_| Ok(true))?;
        let mut graph = followers.graph();
        self.budget.afford(8 * followers.count * (base[0].len() + base[1].len()))?;
        for (player, options) in Player::BOTH.into_iter().zip(base) {
            for &option in options {
                let to = graph.add_value(option);
                (0..followers.count).for_each(|from| graph.add_move(from, player, to));
            }
        }
        self.loopy_graph_value(&graph, 0)
    }

    /// Returns an `H` for which `base : H` is the stopper, if its canonical form shows one.
    ///
    /// Every `base : H` lies between the base's options, and none of those options does. If the base
    /// is short and canonical, nothing reverses through them, by **Norton's lemma**, so `None` means
    /// that there is no `H`.
    pub fn subordinate(&self, value: LoopyValue, base: &Base) -> Result<Option<LoopyValue>> {
        let fits = |g| {
            for (options, wanted) in base.iter().zip([Ordering::Less, Ordering::Greater]) {
                for &option in options {
                    if self.loopy_compare(option, g)?.is_some_and(|order| order != wanted) {
                        return Ok(false);
                    }
                }
            }
            Ok(true)
        };
        let top = self.loopy_graph_value(&self.stopper_followers(value, fits)?.graph(), 0)?;
        Ok((self.loopy_ordinal_sum(base, top)? == value).then_some(top))
    }

    /// Returns `G^[x]`, which is `G : y` where `1 : y` is `x`, for a pseudonumber `x` of 0 or more.
    pub fn power_sum(&self, g: LoopyValue, x: LoopyValue) -> Result<LoopyValue> {
        let zero = self.loopy_of_short(self.zero())?;
        if x == zero {
            return Ok(zero);
        }
        let y = match self.is_pseudonumber(x)? {
            true => self.subordinate(x, &[vec![zero], Vec::new()])?,
            false => None,
        };
        let error = || Error::Undefined("the exponent must be a pseudonumber, 0 or more".into());
        self.loopy_ordinal_sum(&self.canonical_base(g)?, y.ok_or_else(error)?)
    }

    /// Returns `G^<x>` of `G = {0|H}`, which is `{0|H - G^[x-1]}`, for a pseudonumber `x` of 1 or
    /// more.
    pub fn power(&self, g: LoopyValue, x: LoopyValue) -> Result<LoopyValue> {
        let number = |n: i32| self.loopy_of_short(self.number(Rational::from(n))?);
        let [left, right] = self.canonical_base(g)?;
        if left != [number(0)?] || right.len() != 1 {
            return Err(Error::Undefined("only a game of the form {0|H} has powers".into()));
        } else if !self.is_pseudonumber(x)?
            || self.loopy_compare(x, number(1)?)? < Some(Ordering::Equal)
        {
            return Err(Error::Undefined("the exponent must be a pseudonumber, 1 or more".into()));
        }
        let lower = self.power_sum(g, self.loopy_add(x, number(-1)?)?)?;
        let reply = self.loopy_add(right[0], self.loopy_neg(lower)?)?;
        self.loopy_ordinal_sum(&[left, vec![reply]], number(0)?)
    }
}
