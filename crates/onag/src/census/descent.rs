//! Proofs that a game is no sum of two that are born by some day, by descent to earlier days.
//!
//! Each follower `G'` of the canonical form of `H + J` is a follower of `H` plus one of `J`. Either both
//! have been moved in, and so are a day younger, or `G - G'` is a game less one of its own followers. A
//! follower of that difference is in turn a sum of younger games, or differs from it by one.

use rustc_hash::FxHashMap;

use super::switches::Switch;
use crate::short::{Game, Worker};
use crate::{Rational, Result};

/// The most days that a proof descends, by recursion, and the most claims that are tried for one.
const MAX_DAYS: u64 = 128;
const MAX_CLAIMS: usize = 20_000;
/// How many of a game's followers are tried.
const MAX_FOLLOWERS: usize = 16;

pub(super) struct Descent<'w, 'e> {
    worker: &'w mut Worker<'e>,
    /// Whether a game has been proved to be no sum of two that are born by a day.
    known: FxHashMap<(Game, u64), bool>,
}

impl Descent<'_, '_> {
    /// Returns whether it proves that `g` is no sum of two games that are born by a day.
    pub(super) fn proves(worker: &mut Worker<'_>, g: Game, day: &Rational) -> Result<bool> {
        let Some(day) = day.to_u64().filter(|&day| day <= MAX_DAYS) else { return Ok(false) };
        Descent { worker, known: FxHashMap::default() }.is_no_sum(g, day)
    }

    fn is_no_sum(&mut self, g: Game, day: u64) -> Result<bool> {
        self.worker.tick_by(16)?;
        let birthday = self.worker.store.dyadics.get(self.worker.birthday(g)?);
        if birthday <= day.into() || birthday > (2 * day).into() {
            return Ok(birthday > day.into());
        } else if let Some(&known) = self.known.get(&(g, day)) {
            return Ok(known);
        } else if self.known.len() > MAX_CLAIMS {
            return Ok(false);
        }
        let is_proved = match Switch::of(self.worker, g)? {
            Some(switch) => switch.summand(self.worker, &day.into())?.is_none(),
            None => self.by_follower(g, day, Self::is_no_incentive)?,
        };
        self.known.insert((g, day), is_proved);
        Ok(is_proved)
    }

    /// Returns whether `g` is proved to be no game that is born by a day less one of its followers.
    fn is_no_incentive(&mut self, g: Game, day: u64) -> Result<bool> {
        self.by_follower(g, day, |all, difference, day| all.is_no_sum(difference, day - 1))
    }

    /// Looks for a follower that is no sum of games born a day earlier, and whose difference from `g`
    /// passes a test.
    fn by_follower(
        &mut self,
        g: Game,
        day: u64,
        test: fn(&mut Self, Game, u64) -> Result<bool>,
    ) -> Result<bool> {
        for follower in self.worker.store.first_followers(g, MAX_FOLLOWERS).0 {
            if self.is_no_sum(follower, day - 1)? {
                let difference = self.worker.sub(g, follower)?;
                if test(self, difference, day)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Engine;

    #[test]
    fn nothing_is_proved_of_a_sum() -> Result<()> {
        let (engine, mut proofs) = (Engine::new(), 0);
        let born = engine.born_by(3)?;
        let value =
            |seed: u64| born.get(&engine, crate::table::mix(1976, seed) % 1474).map(Option::unwrap);
        for seed in 0..1500 {
            let sum = engine.game(engine.add(value(2 * seed)?, value(2 * seed + 1)?)?)?;
            assert!(!Descent::proves(&mut engine.worker(), sum, &3.into())?, "{seed}");
            let single = value(seed)?;
            if Descent::proves(&mut engine.worker(), engine.game(single)?, &2.into())? {
                assert_eq!(engine.decompositions(single)?.len(), 0);
                proofs += 1;
            }
        }
        assert!(proofs > 100, "{proofs}");
        Ok(())
    }
}
