//! Games with finitely many options, in which play ends at numbers that need not be dyadic.
//!
//! No one needs to move in a number while some component is none. So numbers are leaves, however
//! endless their own options are, and the theory of short games holds as it is.

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cut::Cut;
use super::{LongValue, Sign, Surreal};
use crate::{Engine, Error, Player, Rational, Result};

/// How many moves deep a game is followed. That is done by recursion.
const MAX_DEPTH: usize = 200;
/// The most positions in a game's tree, where a number plus a short game counts as one.
const MAX_SIZE: usize = 1 << 20;

/// The canonical form of a game such as `{omega|0}`, whose options are finitely many and lead to
/// any [`Surreal`] numbers.
///
/// `==` compares spellings; [`Engine::surreal_game_compare`] compares values.
///
/// ```
/// use onag::Engine;
/// use onag::transfinite::Surreal;
///
/// let engine = Engine::new();
/// let game = |x| engine.surreal_game(engine.long_value(x, engine.zero())?);
/// let g = engine.surreal_game_from_options(&[game(Surreal::omega())?], &[game(Surreal::ZERO)?])?;
/// assert_eq!(engine.surreal_game_text(&g, 99)?, "{omega|0}");
/// assert_eq!(engine.surreal_game_text(&engine.surreal_game_add(&g, &g)?, 99)?, "omega");
/// # Ok::<(), onag::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SurrealGame(Arc<Node>);

#[derive(Debug)]
struct Node {
    shape: Shape,
    stops: [Surreal; 2],
    is_number: bool,
    hash: u64,
    depth: usize,
    size: usize,
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Shape {
    Sum(LongValue),
    /// No number plus a short game equals it.
    Options([Vec<SurrealGame>; 2]),
}

impl PartialEq for SurrealGame {
    fn eq(&self, other: &SurrealGame) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || self.0.hash == other.0.hash && self.0.shape == other.0.shape
    }
}

impl Eq for SurrealGame {}

impl Hash for SurrealGame {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.hash);
    }
}

fn too_large() -> Error {
    Error::SizeLimit(format!(
        "a game with options that are not short is followed {MAX_DEPTH} moves deep, and may have \
         {MAX_SIZE} positions"
    ))
}

impl SurrealGame {
    /// Returns the game as a number plus a short game, if it is one.
    pub fn as_long(&self) -> Option<&LongValue> {
        if let Shape::Sum(value) = &self.0.shape { Some(value) } else { None }
    }

    /// Returns the number that best play reaches when `player` starts.
    pub fn stop(&self, player: Player) -> &Surreal {
        &self.0.stops[player as usize]
    }

    /// Takes canonical options.
    fn of_options(sides: [Vec<SurrealGame>; 2]) -> Result<SurrealGame> {
        let left = sides[0].iter().map(|g| g.stop(Player::Right)).max();
        let right = sides[1].iter().map(|g| g.stop(Player::Left)).min();
        let stops =
            [left, right].map(|stop| stop.expect("a game with an empty side is a number").clone());
        let all = sides.iter().flatten();
        let (depth, size) = all.fold((1, 1), |(d, s), g| (d.max(g.0.depth + 1), s + g.0.size));
        if depth > MAX_DEPTH || size > MAX_SIZE {
            return Err(too_large());
        }
        let shape = Shape::Options(sides);
        let hash = FxBuildHasher.hash_one(&shape);
        Ok(SurrealGame(Arc::new(Node { shape, stops, is_number: false, hash, depth, size })))
    }

    /// Changes each part that is a number plus a short game. The sides change places if `is_negated`.
    fn map(&self, is_negated: bool, change: &impl Fn(&LongValue) -> Result<Self>) -> Result<Self> {
        match &self.0.shape {
            Shape::Sum(value) => change(value),
            Shape::Options(sides) => {
                let [left, right] = Player::BOTH.map(|player| {
                    let side = &sides[player.swapped_if(is_negated) as usize];
                    side.iter().map(|g| g.map(is_negated, change)).collect::<Result<_>>()
                });
                SurrealGame::of_options([left?, right?])
            }
        }
    }
}

/// One operation, with what it has found on the way.
struct Calculation<'e> {
    engine: &'e Engine,
    orders: FxHashMap<[SurrealGame; 2], bool>,
    sums: FxHashMap<[SurrealGame; 2], SurrealGame>,
    depth: usize,
}

impl Calculation<'_> {
    fn new(engine: &Engine) -> Calculation<'_> {
        Calculation { engine, orders: Default::default(), sums: Default::default(), depth: 0 }
    }

    fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.engine.check_limits()?;
        if self.depth == 2 * MAX_DEPTH {
            return Err(too_large());
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// Returns whether `g` is at least as good as `h` for `player`.
    fn as_good(&mut self, player: Player, g: &SurrealGame, h: &SurrealGame) -> Result<bool> {
        let [high, low] = player.sides(g, h);
        if Player::BOTH.into_iter().any(|player| low.stop(player) > high.stop(player)) {
            return Ok(false);
        } else if low.stop(Player::Left) < high.stop(Player::Right) || low == high {
            return Ok(true);
        } else if let (Some(low), Some(high)) = (low.as_long(), high.as_long()) {
            return Ok(self.engine.long_compare(low, high)?.is_some_and(Ordering::is_le));
        }
        let pair = [low.clone(), high.clone()];
        if let Some(&known) = self.orders.get(&pair) {
            return Ok(known);
        }
        let holds = self.deeper(|all| {
            for (player, own, other) in [(Player::Left, low, high), (Player::Right, high, low)] {
                for option in all.engine.surreal_game_options(own, player)? {
                    if all.as_good(player, &option, other)? {
                        return Ok(false);
                    }
                }
            }
            Ok(true)
        })?;
        self.orders.insert(pair, holds);
        Ok(holds)
    }

    /// Returns the simplest number that no Left option is at least, and no Right option at most.
    fn fitting_number(&mut self, sides: &[Vec<SurrealGame>; 2]) -> Result<Option<Surreal>> {
        let mut cuts = [Cut::End(Sign::Minus), Cut::End(Sign::Plus)];
        for player in Player::BOTH {
            let side = &sides[player as usize];
            let stops = side.iter().map(|g| g.stop(player.opponent()));
            let Some(stop) = player.pick(stops.clone().max(), stops.min()) else { continue };
            let (number, mut is_reached) = (self.number(stop.clone())?, false);
            for option in side {
                is_reached |= self.as_good(player, option, &number)?;
            }
            cuts[player as usize] =
                Cut::beside(stop, Sign::of(is_reached == (player == Player::Left)));
        }
        cuts[0].simplest_below(&cuts[1])?.map(Surreal::checked).transpose()
    }

    fn number(&self, x: Surreal) -> Result<SurrealGame> {
        self.engine.surreal_game(self.engine.long_value(x, self.engine.zero())?)
    }

    fn canonical(&mut self, sides: [Vec<SurrealGame>; 2]) -> Result<SurrealGame> {
        if let Some(number) = self.fitting_number(&sides)? {
            return self.number(number);
        }
        let (whole, mut kept) = (SurrealGame::of_options(sides.clone())?, [Vec::new(), Vec::new()]);
        for ((player, mut waiting), kept) in Player::BOTH.into_iter().zip(sides).zip(&mut kept) {
            'options: while let Some(option) = waiting.pop() {
                for reply in self.engine.surreal_game_options(&option, player.opponent())? {
                    // Where the reply is a number, its own options would be dominated.
                    if self.as_good(player, &whole, &reply)? {
                        waiting.extend(self.engine.surreal_game_options(&reply, player)?);
                        continue 'options;
                    }
                }
                let mut others = Vec::new();
                for other in kept.iter() {
                    if self.as_good(player, other, &option)? {
                        continue 'options;
                    } else if !self.as_good(player, &option, other)? {
                        others.push(other.clone());
                    }
                }
                others.push(option);
                *kept = others;
            }
        }
        match self.translated(&kept)? {
            Some(value) => self.engine.surreal_game(value),
            None => SurrealGame::of_options(kept),
        }
    }

    /// Returns a game that is no number as a number plus a short game, if its options are all that
    /// number plus short games.
    fn translated(&self, sides: &[Vec<SurrealGame>; 2]) -> Result<Option<LongValue>> {
        let Some(first) = sides[0][0].as_long() else { return Ok(None) };
        let (engine, mut shorts) = (self.engine, [Vec::new(), Vec::new()]);
        for (side, shorts) in sides.iter().zip(&mut shorts) {
            for option in side {
                let Some(value) = option.as_long() else { return Ok(None) };
                let shift = value.number().sub(first.number())?.to_rational();
                let Some(shift) = shift.filter(Rational::is_dyadic) else { return Ok(None) };
                shorts.push(engine.add(value.short(), engine.number(shift)?)?);
            }
        }
        let short = engine.from_options(&shorts[0], &shorts[1])?;
        engine.long_value(first.number().clone(), short).map(Some)
    }

    fn add(&mut self, g: &SurrealGame, h: &SurrealGame) -> Result<SurrealGame> {
        if let (Some(g), Some(h)) = (g.as_long(), h.as_long()) {
            return self.engine.surreal_game(self.engine.long_add(g, h)?);
        }
        let pair = [g.clone(), h.clone()];
        if let Some(sum) = self.sums.get(&pair) {
            return Ok(sum.clone());
        }
        let sum = self.deeper(|all| {
            let mut sides = [Vec::new(), Vec::new()];
            for (player, side) in Player::BOTH.into_iter().zip(&mut sides) {
                for option in all.engine.surreal_game_options(g, player)? {
                    side.push(all.add(&option, h)?);
                }
                for option in all.engine.surreal_game_options(h, player)? {
                    side.push(all.add(g, &option)?);
                }
            }
            all.canonical(sides)
        })?;
        self.sums.insert(pair, sum.clone());
        Ok(sum)
    }
}

impl Engine {
    /// Returns a number plus a short game as a game that may be an option. It fails if the value
    /// holds an infinite nimber.
    pub fn surreal_game(&self, value: LongValue) -> Result<SurrealGame> {
        if !value.nimber().is_zero() {
            let message = "an infinite nimber is an option only among nimbers that both players have, \
                           and is not added to braces whose options are not short";
            return Err(Error::Undefined(message.into()));
        }
        // A dyadic can move between the two parts. With a mean of 0, equal options are spelt alike.
        let mean =
            if value.number().is_zero() { Rational::ZERO } else { self.mean(value.short())? };
        let short = self.sub(value.short(), self.number(&mean)?)?;
        let value = self.long_value(value.number().add(&mean.into())?, short)?;
        let stop = |player| value.number().add(&self.stop(value.short(), player)?.into());
        let stops = [stop(Player::Left)?, stop(Player::Right)?];
        let (is_number, shape) = (self.as_number(value.short())?.is_some(), Shape::Sum(value));
        let hash = FxBuildHasher.hash_one(&shape);
        Ok(SurrealGame(Arc::new(Node { shape, stops, is_number, hash, depth: 0, size: 1 })))
    }

    /// Returns the canonical form of `{left|right}`.
    pub fn surreal_game_from_options(
        &self,
        left: &[SurrealGame],
        right: &[SurrealGame],
    ) -> Result<SurrealGame> {
        Calculation::new(self).canonical([left.into(), right.into()])
    }

    /// Returns `player`'s options. A number is where play ends, and is given none.
    pub fn surreal_game_options(
        &self,
        g: &SurrealGame,
        player: Player,
    ) -> Result<Vec<SurrealGame>> {
        match &g.0.shape {
            Shape::Options(sides) => Ok(sides[player as usize].clone()),
            Shape::Sum(_) if g.0.is_number => Ok(vec![]),
            Shape::Sum(value) => {
                let option =
                    |short| self.surreal_game(self.long_value(value.number().clone(), short)?);
                self.options(value.short(), player)?.into_iter().map(option).collect()
            }
        }
    }

    /// Returns the sum.
    pub fn surreal_game_add(&self, g: &SurrealGame, h: &SurrealGame) -> Result<SurrealGame> {
        Calculation::new(self).add(g, h)
    }

    /// Returns the negative.
    pub fn surreal_game_neg(&self, g: &SurrealGame) -> Result<SurrealGame> {
        g.map(true, &|value| {
            self.check_limits().and_then(|()| self.surreal_game(self.long_neg(value)?))
        })
    }

    /// Returns how `g` compares with `h`, or `None` if they are confused.
    pub fn surreal_game_compare(
        &self,
        g: &SurrealGame,
        h: &SurrealGame,
    ) -> Result<Option<Ordering>> {
        let mut all = Calculation::new(self);
        Ok(match (all.as_good(Player::Left, g, h)?, all.as_good(Player::Right, g, h)?) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Greater),
            (false, true) => Some(Ordering::Less),
            (false, false) => None,
        })
    }

    /// Returns the game's text, or [`Error::TextLimit`] if that has over `limit` characters.
    pub fn surreal_game_text(&self, g: &SurrealGame, limit: usize) -> Result<String> {
        let sides = match &g.0.shape {
            Shape::Sum(value) => return self.long_text(value, limit),
            Shape::Options(sides) => sides,
        };
        let (mut texts, mut length) = ([Vec::new(), Vec::new()], 0);
        for (side, texts) in sides.iter().zip(&mut texts) {
            for option in side {
                self.check_limits()?;
                length += texts.push_mut(self.surreal_game_text(option, limit)?).len() + 1;
                if length >= limit {
                    return Err(Error::TextLimit(limit));
                }
            }
            texts.sort_unstable();
        }
        Ok(format!("{{{}|{}}}", texts[0].join(","), texts[1].join(",")))
    }

    /// Returns this engine's copy of a game of the engine `from`.
    pub fn import_surreal_game(&self, from: &Engine, g: &SurrealGame) -> Result<SurrealGame> {
        g.map(false, &|value| self.surreal_game(self.import_long(from, value)?))
    }
}
