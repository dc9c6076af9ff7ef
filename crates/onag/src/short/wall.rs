//! The walls of a thermograph, and how they follow from those of the options.

use std::cmp::Ordering;

use smallvec::{SmallVec, smallvec};

use super::dyadic::{Dyadic, Dyadics};
use crate::Player;

/// A straight stretch of wall, from temperature `t` up to the next piece.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub(super) t: Dyadic,
    pub(super) x: Dyadic,
    /// Whether `x` falls as `t` rises, at slope 1. If not, the piece is upright.
    falling: bool,
}

/// A player's stop at each temperature, as that player counts it: Right's is negated. So both
/// walls only ever fall, and one piece of code serves both.
type Wall = SmallVec<[Piece; 3]>;

/// A thermograph from some lowest temperature up. The last piece of each wall is upright.
pub(crate) struct Walls {
    pub(super) sides: [Wall; 2],
    pub(super) temperature: Dyadic,
    pub(super) mean: Dyadic,
}

impl Piece {
    fn at(self, dyadics: &Dyadics, t: Dyadic) -> Piece {
        let x = if self.falling { dyadics.sub(self.x, dyadics.sub(t, self.t)) } else { self.x };
        Piece { t, x, ..self }
    }
}

fn extend(wall: &mut Wall, piece: Piece) {
    if wall.last().is_none_or(|last| last.falling != piece.falling) {
        wall.push(piece);
    }
}

/// Yields the stretches on which two walls are both straight: the piece of each from the
/// stretch's start, and the temperature at which it ends.
fn stretches<'a>(
    dyadics: &'a Dyadics,
    mut walls: [&'a [Piece]; 2],
) -> impl Iterator<Item = ([Piece; 2], Option<Dyadic>)> + 'a {
    let mut start = Some(walls[0][0].t);
    std::iter::from_fn(move || {
        let t = start?;
        let pieces = walls.map(|wall| wall[0].at(dyadics, t));
        let corners = walls.map(|wall| wall.get(1).map(|piece| piece.t));
        start = corners.into_iter().flatten().min_by(|&s, &t| dyadics.cmp(s, t));
        for (wall, corner) in walls.iter_mut().zip(corners) {
            if corner.is_some() && corner == start {
                *wall = &wall[1..];
            }
        }
        Some((pieces, start))
    })
}

/// Returns the greater of two walls at every temperature.
fn outer(dyadics: &Dyadics, a: &Wall, b: &Wall) -> Wall {
    let mut wall = Wall::new();
    for ([a, b], end) in stretches(dyadics, [a, b]) {
        let order = dyadics.cmp(a.x, b.x).then(b.falling.cmp(&a.falling));
        let (ahead, behind) = if order == Ordering::Less { (b, a) } else { (a, b) };
        extend(&mut wall, ahead);
        if ahead.falling && !behind.falling {
            let crossing = dyadics.add(ahead.t, dyadics.sub(ahead.x, behind.x));
            if end.is_none_or(|end| dyadics.cmp(crossing, end).is_lt()) {
                wall.push(behind.at(dyadics, crossing));
            }
        }
    }
    wall
}

impl Walls {
    /// Returns a bare mast at `mean`, from the temperature `floor` up.
    pub(super) fn mast(dyadics: &Dyadics, floor: Dyadic, mean: Dyadic) -> Walls {
        let upright =
            |player| smallvec![Piece { t: floor, x: dyadics.signed(player, mean), falling: false }];
        Walls { sides: Player::BOTH.map(upright), temperature: floor, mean }
    }

    /// Returns the walls of a game from those of its options, each with a number to add to it.
    /// Both players must have an option.
    pub(super) fn from_options<'w, I>(dyadics: &Dyadics, options: impl Fn(Player) -> I) -> Walls
    where
        I: Iterator<Item = (&'w Walls, Dyadic)>,
    {
        // A player's scaffold is the best of the opponent's walls, less the tax `t` on moving.
        let mut sides = Player::BOTH.map(|player| {
            let taxed = |(walls, shift): (&Walls, Dyadic)| -> Wall {
                let shift = dyadics.signed(player, shift);
                let turn = |&Piece { t, x, falling }| Piece {
                    t,
                    x: dyadics.sub(dyadics.sub(shift, x), t),
                    falling: !falling,
                };
                walls.sides[player.opponent() as usize].iter().map(turn).collect()
            };
            options(player)
                .map(taxed)
                .reduce(|a, b| outer(dyadics, &a, &b))
                .expect("a player has an option")
        });
        let meeting = |([left, right], end): ([Piece; 2], Option<Dyadic>)| {
            let gap = dyadics.add(left.x, right.x);
            let rise = match (left.falling, right.falling) {
                _ if gap == Dyadic::ZERO => gap,
                (true, true) => dyadics.half(gap),
                (false, false) => return None,
                _ => gap,
            };
            let t = dyadics.add(left.t, rise);
            end.is_none_or(|end| dyadics.cmp(t, end).is_le()).then(|| left.at(dyadics, t))
        };
        let top = stretches(dyadics, [&sides[0], &sides[1]])
            .find_map(meeting)
            .expect("scaffolds end by falling");
        for (wall, player) in sides.iter_mut().zip(Player::BOTH) {
            wall.retain(|piece| dyadics.cmp(piece.t, top.t).is_lt());
            extend(wall, Piece { t: top.t, x: dyadics.signed(player, top.x), falling: false });
        }
        Walls { sides, temperature: top.t, mean: top.x }
    }

    /// Returns the stop when `player` starts at temperature `t`, which is not below the floor.
    pub(super) fn at(&self, dyadics: &Dyadics, player: Player, t: Dyadic) -> Dyadic {
        let wall = &self.sides[player as usize];
        let piece =
            wall.iter().rfind(|piece| dyadics.cmp(piece.t, t).is_le()).expect("above the floor");
        dyadics.signed(player, piece.at(dyadics, t).x)
    }
}
