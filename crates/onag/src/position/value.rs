//! The value and the winner of a position.

use super::{Component, Kind, Position, is_transfinite};
use crate::search::Summands;
use crate::short::Worker;
use crate::{Engine, Outcome, Player, Result, Value};

impl Summands {
    pub(super) fn of(worker: &mut Worker<'_>, components: &[Component]) -> Result<Summands> {
        let mut summands = Summands::new();
        for Component { kind, negated } in components {
            let g = match kind {
                Kind::Rules(rules) => {
                    summands.add_position(worker, &**rules, *negated)?;
                    continue;
                }
                Kind::Value(value) => worker.engine.game(*value)?,
                Kind::Form(form) => worker.tree_value(worker.engine.tree(*form)?)?,
                Kind::Compound(compound) => compound.value(worker)?,
                Kind::Pile(pile) => worker.nimber(pile.grundy()?)?,
                Kind::Transfinite(game) => return Err(game.is_not_short()),
            };
            summands.add_game(worker, g, *negated)?;
        }
        Ok(summands)
    }
}

impl Worker<'_> {
    /// Returns whether `player` wins a sum of positions by moving first.
    pub(crate) fn wins(&mut self, components: &[Component], player: Player) -> Result<bool> {
        match self.wins_by_law(components)? {
            Some(wins) => Ok(wins),
            None if is_transfinite(components) => {
                let own = Outcome::from(player);
                Ok([own, Outcome::Next].contains(&self.long_outcome(components)?))
            }
            None => Summands::of(self, components)?.wins(self, player),
        }
    }
}

impl Engine {
    /// Returns the value of a position of one [`Ruleset`](crate::Ruleset), or of a sum of them, by search.
    pub fn value(&self, position: &(impl Clone + Into<Position>)) -> Result<Value> {
        let position = position.clone().into();
        self.race(|worker| Ok(self.handle(Summands::of(worker, &position.0)?.value(worker)?)))
    }

    /// Returns who wins a position. This can be far quicker than finding its value.
    pub fn position_outcome(&self, position: &(impl Clone + Into<Position>)) -> Result<Outcome> {
        let position = position.clone().into();
        self.race(|worker| {
            if let Some(wins) = worker.wins_by_law(&position.0)? {
                return Ok(Outcome::new(wins, wins));
            } else if position.is_transfinite() {
                return worker.long_outcome(&position.0);
            }
            let summands = Summands::of(worker, &position.0)?;
            Ok(Outcome::new(
                summands.wins(worker, Player::Left)?,
                summands.wins(worker, Player::Right)?,
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use crate::Player;
    use crate::search::Summands;
    use crate::{
        Cram, Domineering, Engine, GridRules, NodeKayles, Position, Snort, TopplingDominoes,
        UndirectedGraph,
    };

    fn part() -> impl Strategy<Value = Position> {
        let grid = |rules: GridRules| move |text: String| rules.position(&text).unwrap().into();
        let part = prop_oneof![
            "[LR]{9,14}".prop_map(grid(GridRules::clobber())),
            "[TF.]{9,12}".prop_map(grid(GridRules::toads_and_frogs())),
            "[.]{1,5}L[.]{1,4}R?[.]{2,4}".prop_map(grid(GridRules::nogo())),
            "([.#][.]{2}[.#][|]){3}".prop_map(|text| text.parse::<Domineering>().unwrap().into()),
            (2..4usize, 2..5usize).prop_map(|(a, b)| Cram::new(a, b).unwrap().into()),
            "G{0,2}[LRG]{0,1}G{1,5}"
                .prop_map(|text| text.parse::<crate::Hackenbush>().unwrap().into()),
            (1..7u64, 1..7u64)
                .prop_map(|(a, b)| crate::Cloves::new([a.min(3), b.min(2)]).unwrap().into()),
            (2..9usize)
                .prop_map(|n| Snort::new(&UndirectedGraph::path(n).unwrap()).unwrap().into()),
            (3..9usize)
                .prop_map(|n| NodeKayles::new(&UndirectedGraph::cycle(n).unwrap()).unwrap().into()),
            "[LRG]{1,9}".prop_map(|text| text.parse::<TopplingDominoes>().unwrap().into()),
        ];
        (part, any::<bool>())
            .prop_map(|(part, negated): (Position, _)| if negated { -part } else { part })
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1976), failure_persistence: None, ..Config::with_cases(300) })]

        /// Small sums are otherwise won by their values before play has a turn.
        #[test]
        fn playing_a_sum_out_agrees_with_its_value(
            parts in prop::collection::vec(part(), 1..4),
            cancels in any::<bool>(),
            beside in prop::sample::select(&["0", "*", "^", "1/2", "+-1", "{1|*}"][..]),
        ) {
            let (engine, other) = (Engine::builder().threads(1).build(), Engine::new());
            let mut sum = parts.iter().fold(Position::default(), |sum, part| sum + part);
            if cancels {
                sum = sum + -parts[0].clone() + &parts[parts.len() - 1];
            }
            let value = other.add(other.value(&sum)?, other.parse(beside)?)?;
            let (sum, mut worker) = (sum + engine.parse(beside)?, engine.worker());
            let summands = Summands::of(&mut worker, &sum.0)?;
            let [left, right] = Player::BOTH.map(|player| summands.play_out(&mut worker, player));
            prop_assert_eq!(crate::Outcome::new(left?.unwrap(), right?.unwrap()), other.outcome(value)?);
        }
    }
}
