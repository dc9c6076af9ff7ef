//! How near a loopy game is to a number, and its variety.

use std::cmp::Ordering;

use super::LoopyValue;
use crate::{Engine, Error, Player, Rational, Result};

impl Engine {
    fn loopy_as_number(&self, value: LoopyValue) -> Result<Option<Rational>> {
        self.loopy_as_short(value)?.map_or(Ok(None), |g| self.as_number(g))
    }

    /// Returns whether the value is `on`, `off`, or a number that may have `over` or `under` added.
    pub fn is_pseudonumber(&self, value: LoopyValue) -> Result<bool> {
        Ok(self.loopy_is_stopper(value)? && self.loopy_stop(value, Player::Left)? == value)
    }

    /// Returns a stopper's [stop](Self::loopy_stop) without its `over` or `under`.
    pub fn strong_stop(&self, value: LoopyValue, player: Player) -> Result<LoopyValue> {
        let stop = self.loopy_stop(value, player)?;
        if self.loopy_as_short(stop)?.is_some() {
            return Ok(stop);
        }
        let mut options = self.canonical_base(stop)?.into_iter().flatten();
        Ok(options.find(|&option| option != stop).unwrap_or(stop))
    }

    /// Returns the number from which the value differs by an infinitesimal, if there is one: every
    /// strong stop of both sides is that number. Both sides must be stoppers.
    pub fn nearby_number(&self, value: LoopyValue) -> Result<Option<Rational>> {
        let mut stops = Vec::new();
        for side in Player::BOTH {
            for player in Player::BOTH {
                stops.push(self.strong_stop(self.loopy_side(value, side)?, player)?);
            }
        }
        Ok(self.loopy_as_number(stops[0])?.filter(|_| stops == [stops[0]; 4]))
    }

    /// Returns whether the value is a number, or one plus a tiny or a miny: `{x||x|H}` with `H`
    /// below `x` by more than an infinitesimal, or the negative of that.
    pub fn is_number_tiny(&self, value: LoopyValue) -> Result<bool> {
        Ok(self.loopy_as_number(value)?.is_some()
            || self.loopy_is_stopper(value)?
                && (self.is_tiny_above(value)? || self.is_tiny_above(self.loopy_neg(value)?)?))
    }

    fn is_tiny_above(&self, value: LoopyValue) -> Result<bool> {
        let sole_options = |g| -> Result<_> {
            let [left, right] = self.canonical_base(g)?;
            Ok(<[_; 2]>::try_from([&left[..], &right].concat()).ok().filter(|_| left.len() == 1))
        };
        let Some([x, reply]) = sole_options(value)? else { return Ok(false) };
        let Some(number) = self.loopy_as_number(x)? else { return Ok(false) };
        let Some([_, threat]) = sole_options(reply)?.filter(|&[y, _]| y == x) else {
            return Ok(false);
        };
        if let Some(threat) = self.loopy_as_short(threat)? {
            return Ok(self.mean(threat)? < number);
        }
        let mut graph = super::LoopyGraph::new();
        let (x_under, end) = (graph.add_position(), graph.add_value(x));
        graph.add_move(x_under, Player::Left, x_under);
        graph.add_move(x_under, Player::Right, end);
        let order = self.loopy_compare(threat, self.loopy_graph_value(&graph, x_under)?)?;
        Ok(order.is_some_and(Ordering::is_le))
    }

    /// Returns whether `G + G = G`.
    pub fn is_idempotent(&self, value: LoopyValue) -> Result<bool> {
        Ok(self.loopy_compare(self.loopy_add(value, value)?, value)? == Some(Ordering::Equal))
    }

    /// Returns the upsum variety of `g` in an idempotent degree for Left, and the downsum variety for
    /// Right.
    pub fn variety_in(
        &self,
        g: LoopyValue,
        degree: LoopyValue,
        side: Player,
    ) -> Result<LoopyValue> {
        if !self.is_idempotent(degree)? {
            return Err(Error::Undefined("a variety needs a degree that is idempotent".into()));
        }
        let degree = side.pick(self.loopy_neg(degree)?, degree);
        let inverse =
            self.loopy_side(self.loopy_add(self.loopy_neg(g)?, degree)?, side.opponent())?;
        self.loopy_side(self.loopy_add(g, inverse)?, side)
    }

    /// Returns the variety of a stopper that is *stable*: one whose two varieties in its own degree
    /// agree.
    pub fn variety(&self, g: LoopyValue) -> Result<Option<LoopyValue>> {
        let degree = self.loopy_degree(g)?;
        let [up, down] = Player::BOTH.map(|side| self.variety_in(g, degree, side));
        let up = up?;
        Ok((self.loopy_compare(up, down?)? == Some(Ordering::Equal)).then_some(up))
    }
}
