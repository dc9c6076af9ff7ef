//! Games of one's own that keep a score or declare a winner.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ScoringForm;
use crate::base::{Callback, Loan};
use crate::rules::AnyKey;
use crate::search::score::{INFINITE, Range, ScoreSearch, Scored, ScoredMove, endless, points};
use crate::short::Worker;
use crate::table::{Memo, hash};
use crate::{Engine, Error, Picture, Player, Rational, Result};

/// A position of a game that is not won by the last move. Play must end.
///
/// ```
/// use onag::scoring::{ScoringOption, ScoringPosition, ScoringRuleset, Turn};
/// use onag::{Engine, Player, Result};
///
/// /// A row of coins. A move takes the coin at either end, and scores it.
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Coins(&'static [i64]);
///
/// impl ScoringRuleset for Coins {
///     fn turn(&self, _: &Engine, _: Player, _: bool) -> Result<Turn<Self>> {
///         let (Some(first), Some(last)) = (self.0.split_first(), self.0.split_last()) else {
///             return Ok(Turn::Over(0));
///         };
///         let take = |(name, (&points, rest)): (&str, _)| {
///             ScoringOption { name: name.into(), result: Coins(rest), points, again: false }
///         };
///         Ok(Turn::Moves([("first", first), ("last", last)].map(take).into()))
///     }
///
///     fn text(&self) -> String {
///         format!("{:?}", self.0)
///     }
/// }
///
/// let row = ScoringPosition::of(Coins(&[8, 15, 3, 7]));
/// assert_eq!(Engine::new().score(&row, Player::Left)?, 11.into());
/// # Ok::<(), onag::Error>(())
/// ```
pub trait ScoringRuleset: Clone + Eq + Hash + Send + Sync + 'static {
    /// Returns what `player` can do. Unless `has_names`, the names of the moves are not read.
    fn turn(&self, engine: &Engine, player: Player, has_names: bool) -> Result<Turn<Self>>;

    /// Returns the position as text, best as the expression that makes it.
    fn text(&self) -> String;

    /// Returns whether no move scores, and play ends with 1 for a win, 0 for a draw or -1 for a loss.
    fn declares_winner(&self) -> bool {
        false
    }

    /// Returns whether both players have the same turn, here and in every later position.
    fn is_impartial(&self) -> bool {
        false
    }

    /// Returns a position with the same scores to search in its place, if there is a standard one.
    fn standard(&self, _: &Engine) -> Result<Option<Self>> {
        Ok(None)
    }

    /// Returns the position as something to draw.
    fn picture(&self, _: &Engine) -> Result<Option<Picture>> {
        Ok(None)
    }

    /// Returns the bytes that the position owns on the heap, for the engine's memory limit.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// What the player to move can do.
#[derive(Clone, Debug)]
pub enum Turn<R> {
    /// Make one of these moves. With none, play ends.
    Moves(Vec<ScoringOption<R>>),
    /// Nothing: play ends, and that player gets so many more points.
    Over(i64),
}

/// A move of a [`ScoringRuleset`].
#[derive(Clone, Debug)]
pub struct ScoringOption<R> {
    /// What it is called.
    pub name: String,
    /// The position afterwards.
    pub result: R,
    /// What the mover gains.
    pub points: i64,
    /// Whether the mover must move again.
    pub again: bool,
}

/// A position of any [`ScoringRuleset`].
pub(super) type AnyScoring = Arc<dyn AnyScoringRuleset>;

pub(super) trait AnyScoringRuleset: AnyKey {
    /// Returns the moves, and the points with which play ends if there are none.
    fn options(
        &self,
        engine: &Engine,
        player: Player,
        has_names: bool,
    ) -> Result<(Vec<ScoringOption<AnyScoring>>, i64)>;
    fn any_standard(&self, engine: &Engine) -> Result<Option<AnyScoring>>;
    fn any_text(&self) -> String;
    fn any_declares_winner(&self) -> bool;
    fn any_is_impartial(&self) -> bool;
    fn any_picture(&self, engine: &Engine) -> Result<Option<Picture>>;
    fn bytes(&self) -> usize;
}

impl<R: ScoringRuleset> AnyScoringRuleset for R {
    fn options(
        &self,
        engine: &Engine,
        player: Player,
        has_names: bool,
    ) -> Result<(Vec<ScoringOption<AnyScoring>>, i64)> {
        let _callback = Callback::enter()?;
        let shared = |ScoringOption { name, result, points, again }: ScoringOption<R>| {
            ScoringOption { name, result: Arc::new(result) as AnyScoring, points, again }
        };
        let (options, end) = match self.turn(engine, player, has_names)? {
            Turn::Moves(options) => (Vec::from_iter(options.into_iter().map(shared)), 0),
            Turn::Over(points) => (vec![], points),
        };
        if self.declares_winner()
            && (end.unsigned_abs() > 1 || options.iter().any(|it| it.points != 0))
        {
            return Err(Error::Undefined("a game that declares a winner has no points".into()));
        }
        Ok((options, end))
    }

    fn any_standard(&self, engine: &Engine) -> Result<Option<AnyScoring>> {
        let _callback = Callback::enter()?;
        Ok(self.standard(engine)?.map(|position| Arc::new(position) as _))
    }

    fn any_text(&self) -> String {
        self.text()
    }

    fn any_declares_winner(&self) -> bool {
        self.declares_winner()
    }

    fn any_is_impartial(&self) -> bool {
        self.is_impartial()
    }

    fn any_picture(&self, engine: &Engine) -> Result<Option<Picture>> {
        self.picture(engine)
    }

    fn bytes(&self) -> usize {
        size_of::<(R, [usize; 4])>() + self.heap_bytes()
    }
}

impl PartialEq for dyn AnyScoringRuleset {
    fn eq(&self, other: &Self) -> bool {
        AnyKey::is_same(self, other)
    }
}

impl Eq for dyn AnyScoringRuleset {}

impl Hash for dyn AnyScoringRuleset {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(AnyKey::fingerprint(self));
    }
}

impl fmt::Debug for dyn AnyScoringRuleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.any_text())
    }
}

/// The positions that a search has met, each with the player to move. One that is forgotten here
/// gets a new number when it is met again.
pub(super) struct Numbers {
    all: Arc<Memo<(AnyScoring, Player), u64>>,
    next: u64,
}

/// A position with the player to move, under its number. There is none once play is over.
pub(super) struct Numbered([u64; 1], Option<(AnyScoring, Player)>);

impl AsRef<[u64]> for Numbered {
    fn as_ref(&self) -> &[u64] {
        &self.0
    }
}

impl Numbers {
    pub(super) fn new(engine: &Engine) -> Numbers {
        Numbers { all: Memo::new(&engine.budget, engine.cache_entries), next: 0 }
    }

    pub(super) fn state(
        &mut self,
        engine: &Engine,
        position: AnyScoring,
        player: Player,
    ) -> Result<Numbered> {
        let position = position.any_standard(engine)?.unwrap_or(position);
        let player = if position.any_is_impartial() { Player::Left } else { player };
        let (bytes, key) = (position.bytes(), (position, player));
        let hash = hash(&key);
        let number = self.all.get(hash, |other| *other == key).unwrap_or_else(|| {
            self.next += 1;
            self.all.insert(hash, key.clone(), self.next, bytes, 0)
        });
        Ok(Numbered([number], Some(key)))
    }
}

impl Scored for Numbers {
    type State = Numbered;

    fn bounds(_: &mut ScoreSearch<'_, '_, Self>, state: &Numbered, _: i32) -> Result<Range> {
        Ok(match &state.1 {
            None => [0, 0],
            Some((position, _)) if position.any_declares_winner() => [-1, 1],
            Some(_) => [-INFINITE, INFINITE],
        })
    }

    fn moves(
        &mut self,
        worker: &mut Worker<'_>,
        state: &Numbered,
    ) -> Result<Vec<ScoredMove<Numbered>>> {
        let (position, player) = state.1.as_ref().expect("the bounds of an end are exact");
        let (options, end) = position.options(worker.engine, *player, false)?;
        if options.is_empty() {
            return Ok(vec![ScoredMove {
                gain: points(end)?,
                again: true,
                state: Numbered([0], None),
            }]);
        }
        let mut moves = Vec::with_capacity(options.len());
        for ScoringOption { result, points: gain, again, .. } in options {
            worker.tick_by(result.bytes() / 4)?;
            let state = self.state(worker.engine, result, player.swapped_if(!again))?;
            moves.push(ScoredMove { gain: points(gain)?, again, state });
        }
        moves.sort_by_key(|it| -it.gain);
        Ok(moves)
    }

    fn text(state: &Numbered) -> String {
        state.1.iter().map(|(position, _)| position.any_text()).collect()
    }

    fn bytes(state: &Numbered) -> usize {
        state.1.iter().map(|(position, _)| position.bytes()).sum()
    }
}

pub(super) fn moves_again() -> Error {
    Error::Undefined(
        "a game in which a player may move again has no form, so it has no sums, order or mean"
            .into(),
    )
}

/// Returns the whole tree of a position.
pub(super) fn form(engine: &Engine, root: &AnyScoring) -> Result<ScoringForm> {
    let (mut forms, mut open) =
        (FxHashMap::<AnyScoring, ScoringForm>::default(), FxHashSet::default());
    let (mut loan, mut bytes) = (Loan::new(&engine.budget), 0);
    // A position is met once to list its options, and again when they have their forms.
    let mut stack = vec![(Arc::clone(root), None)];
    while let Some((position, sides)) = stack.pop() {
        engine.check_limits()?;
        let Some(sides): Option<[(Vec<ScoringOption<AnyScoring>>, i64); 2]> = sides else {
            if forms.contains_key(&position) {
                continue;
            } else if !open.insert(Arc::clone(&position)) {
                let path = stack.iter().filter(|it| it.1.is_some()).map(|it| &it.0);
                let cycle = path.skip_while(|&it| it != &position).map(|it| it.any_text());
                return Err(endless(cycle.collect()));
            }
            let [left, right] = Player::BOTH.map(|player| position.options(engine, player, false));
            let sides = [left?, right?];
            let options = Vec::from_iter(sides.iter().flat_map(|side| &side.0).cloned());
            if options.iter().any(|option| option.again) {
                return Err(moves_again());
            }
            bytes += position.bytes() + 64;
            loan.grow_to(bytes + stack.len() * (position.bytes() + 128))?;
            stack.push((position, Some(sides)));
            stack.extend(options.into_iter().map(|option| (option.result, None)));
            continue;
        };
        let for_left =
            |player: Player, own: i64| player.pick(Rational::from(own), -Rational::from(own));
        let [left, right] = Player::BOTH.map(|player| {
            let form = |it: &ScoringOption<AnyScoring>| {
                engine.scoring_add(
                    forms[&it.result],
                    engine.scoring_number(for_left(player, it.points)),
                )
            };
            sides[player as usize].0.iter().map(form).collect::<Result<Vec<_>>>()
        });
        let atoms = Player::BOTH.map(|player| for_left(player, sides[player as usize].1));
        open.remove(&position);
        forms.insert(position, engine.scoring_from_options([&left?, &right?], atoms)?);
    }
    Ok(forms[root])
}
