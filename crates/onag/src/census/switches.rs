//! The decompositions of a switch of numbers. The proofs are in the manual's *Open problems*.

use dashu_int::IBig;

use crate::base::Work;
use crate::short::{Game, Worker};
use crate::{Player, Rational};

/// Returns the `k` of a dyadic's denominator `2^k`.
fn halvings(x: &Rational) -> usize {
    x.dyadic_parts().1
}

fn birthday(x: &Rational) -> Rational {
    x.abs().floor() + Rational::from(halvings(x) + usize::from(!x.is_integer()))
}

/// The numbers of `{x|y}`, with `x > y`.
///
/// If it is `H + J`, then one of those has two numbers `x - z` and `y - z` among its followers, and the
/// other has `z`. So it is also `z + {x - z|y - z}`, with no older summands.
pub(super) struct Switch([Rational; 2]);

impl Switch {
    pub(super) fn of(worker: &mut Worker<'_>, g: Game) -> Work<Option<Switch>> {
        let store = worker.store;
        let stops = Player::BOTH.map(|player| store.span(g).of(player).number);
        let is_switch = stops[0] != stops[1]
            && worker.canonical(&[Game::number(stops[0])], &[Game::number(stops[1])])? == g;
        Ok(is_switch.then(|| Switch(stops.map(|stop| store.dyadics.get(stop)))))
    }

    /// Returns the birthday of the switch less a number.
    fn birthday_less(&self, z: &Rational) -> Rational {
        birthday(&(&self.0[0] - z)).max(birthday(&(&self.0[1] - z))) + Rational::from(1)
    }

    /// Returns a number that is born by a day, and whose difference from the switch is too.
    ///
    /// Of `z`, `z - x` and `z - y`, one has the least denominator, and that fixes the other two. Each
    /// must then be within a distance of 0, so the least `z` that might serve does if any does.
    pub(super) fn summand(
        &self,
        worker: &mut Worker<'_>,
        day: &Rational,
    ) -> Work<Option<Rational>> {
        let (one, [x, y]) = (Rational::from(1), &self.0);
        let centres = [(&Rational::ZERO, day.clone()), (x, day - &one), (y, day - &one)];
        for least in 0..=halvings(x).max(halvings(y)) {
            let (unit, scale) = (one.halved(least), Rational::dyadic(IBig::ONE << least, 0));
            for &(anchor, _) in &centres {
                worker.tick_by(16 + (x.bits() + y.bits()) / 8)?;
                let lowest = centres.iter().map(|&(centre, ref day)| {
                    centre - day + Rational::from(least.max(halvings(&(anchor - centre))))
                });
                let lowest = lowest.max().expect("there are three");
                let first = anchor - ((anchor - lowest) * &scale).floor() * &unit;
                let serves = |z: &Rational| birthday(z) <= *day && self.birthday_less(z) <= *day;
                if let Some(z) = [&first + &unit, first].into_iter().find(serves) {
                    return Ok(Some(z));
                }
            }
        }
        Ok(None)
    }

    /// Returns a number whose birthday and that of its difference from the switch add up to the
    /// switch's. It is then a strong summand of the older of `x` and `y`, and so is 1, -1 or that one's
    /// fraction.
    pub(super) fn strong_summand(&self) -> Option<Rational> {
        let fraction =
            |x: &Rational| if *x < Rational::ZERO { x + (-x).floor() } else { x - x.floor() };
        let mut likely =
            [1.into(), (-1).into(), fraction(&self.0[0]), fraction(&self.0[1])].into_iter();
        let own = self.birthday_less(&Rational::ZERO);
        likely.find(|z| *z != Rational::ZERO && birthday(z) + self.birthday_less(z) == own)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Engine, Result};

    fn numbers_born_by(day: i64) -> Vec<Rational> {
        let all = (-day << day..=day << day).map(|n| Rational::from(n).halved(day as usize));
        all.filter(|x| birthday(x) <= day.into()).collect()
    }

    fn switches_born_by(day: i64) -> Vec<Switch> {
        let numbers = numbers_born_by(day - 1);
        let lower = |(place, x): (usize, &Rational)| {
            Vec::from_iter(numbers[..place].iter().map(|y| Switch([x.clone(), y.clone()])))
        };
        numbers.iter().enumerate().flat_map(lower).collect()
    }

    /// Up to these days the engine searches among all games, and uses no rule.
    #[test]
    fn the_rules_agree_with_search() -> Result<()> {
        let engine = Engine::new();
        let value = |Switch([x, y]): &Switch| {
            engine.from_options(&[engine.number(x)?], &[engine.number(y)?])
        };
        for switch in switches_born_by(4) {
            let day = switch.birthday_less(&Rational::ZERO) - Rational::from(1);
            let by_rule = switch.summand(&mut engine.worker(), &day)?;
            assert_eq!(
                by_rule.is_some(),
                engine.decomposition(value(&switch)?)?.is_some(),
                "{:?}",
                switch.0
            );
        }
        for switch in
            switches_born_by(5).into_iter().chain(switches_born_by(7).into_iter().step_by(97))
        {
            let by_search = engine.strong_decomposition(value(&switch)?)?;
            assert_eq!(switch.strong_summand().is_some(), by_search.is_some(), "{:?}", switch.0);
        }
        Ok(())
    }

    #[test]
    fn a_number_is_found_if_any_serves() -> Result<()> {
        let engine = Engine::new();
        for day in 1..=7 {
            let numbers = numbers_born_by(day);
            for switch in switches_born_by(8).into_iter().skip(day as usize).step_by(101) {
                let any = numbers.iter().any(|z| switch.birthday_less(z) <= day.into());
                assert_eq!(
                    switch.summand(&mut engine.worker(), &day.into())?.is_some(),
                    any,
                    "{:?}",
                    switch.0
                );
            }
        }
        Ok(())
    }
}
