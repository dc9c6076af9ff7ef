//! Games A and B by search, for forcing games that are not combinatorial and so have no law.

use super::Pile;
use crate::base::Loan;
use crate::short::Worker;
use crate::{Error, Result};

/// The most states: a position in each part, and the parts that have yet to be played in the turn.
const MAX_STATES: usize = 1 << 26;

impl Worker<'_> {
    /// Returns whether the mover wins when each turn is played in every part, in the order that they
    /// pick. Play ends with the last part if it `continues`, and else with the first.
    pub(crate) fn search_piles(&mut self, piles: &[&Pile], continues: bool) -> Result<bool> {
        let refusal = || format!("a search of forcing games may have at most {MAX_STATES} states");
        let (mut strides, mut count) = (Vec::new(), 1usize);
        for pile in piles {
            strides.push(count);
            count = count.saturating_mul(pile.size + 1);
        }
        let sets = 1usize << piles.len().min(30);
        if count.saturating_mul(sets) > MAX_STATES {
            return Err(Error::SizeLimit(refusal()));
        }
        let mut loan = Loan::new(&self.engine.budget);
        loan.grow_to(count * sets)?;
        // Whether the player whose turn it is wins, if either player can force a win.
        let mut wins = vec![None; count * sets];
        let mut verdict = None;
        for place in 0..count {
            let size = |part: usize| place / strides[part] % (piles[part].size + 1);
            let is_live = |&part: &usize| !piles[part].turns(size(part)).0.is_terminal();
            let live: usize = (0..piles.len()).filter(is_live).map(|part| 1 << part).sum();
            for waiting in (1..sets).filter(|waiting| waiting & !live == 0) {
                let (mut some_wins, mut all_lose) = (false, true);
                for part in (0..piles.len()).filter(|part| waiting >> part & 1 == 1) {
                    self.tick_by(16)?;
                    let (own, opposing) = piles[part].turns(size(part));
                    let after = |end: usize| {
                        wins[(place - (size(part) - end) * strides[part]) * sets
                            + (waiting ^ 1 << part)]
                    };
                    some_wins |= own.best(&|end| after(end) == Some(true));
                    all_lose &= match opposing {
                        Some(turn) => turn.best(&|end| after(end) == Some(false)),
                        None => !own.best(&|end| after(end) != Some(false)),
                    };
                }
                wins[place * sets + waiting] = (some_wins || all_lose).then_some(some_wins);
            }
            let has_ended = if continues { live == 0 } else { live != sets - 1 };
            verdict = if has_ended { Some(false) } else { wins[place * sets + live] };
            wins[place * sets] = verdict.map(|next_wins| !next_wins);
        }
        verdict.ok_or_else(|| {
            Error::Undefined("neither player can force a win in this compound".into())
        })
    }
}
