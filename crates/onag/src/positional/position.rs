//! A position of a Maker-Breaker game, and the questions about one.

use std::fmt;

use super::search::{Goal, Sets};
use crate::board::Point;
use crate::search::score::{INFINITE, ScoreSearch, members};
use crate::{Colour, Engine, Error, Outcome, Picture, PlayGraph, Player, Result, Square};

/// A position of a Maker-Breaker game. Left is Maker, and wins by claiming all the points of some
/// edge of a graph. Right is Breaker, and wins by claiming a point of every edge.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MakerBreaker {
    graph: PlayGraph,
    /// Maker's points, and Breaker's.
    claimed: [u128; 2],
}

impl MakerBreaker {
    /// The most points.
    pub const MAX_POINTS: usize = 128;
    /// The most sets.
    pub const MAX_SETS: usize = 10_000;

    /// Returns the game whose points are a graph's vertices, and whose sets are its edges.
    pub fn new(graph: &PlayGraph) -> Result<MakerBreaker> {
        Self::check_size(graph.names().len(), graph.edges().len())?;
        Ok(MakerBreaker { graph: graph.clone(), claimed: [0; 2] })
    }

    pub(super) fn check_size(points: usize, sets: usize) -> Result<()> {
        let (most_points, most_sets) = (Self::MAX_POINTS, Self::MAX_SETS);
        let message =
            format!("Maker-Breaker may have at most {most_points} points and {most_sets} sets");
        if points > most_points || sets > most_sets {
            Err(Error::SizeLimit(message))
        } else {
            Ok(())
        }
    }

    /// Returns the graph.
    pub fn graph(&self) -> &PlayGraph {
        &self.graph
    }

    /// Returns the position after a player has claimed some points.
    pub fn claim(mut self, player: Player, points: &[usize]) -> Result<MakerBreaker> {
        self.graph.check_vertices(points)?;
        for &point in points {
            if (self.claimed[0] | self.claimed[1]) >> point & 1 == 1 {
                let name = &self.graph.names()[point];
                return Err(Error::Undefined(format!("the point {name} is claimed twice")));
            }
            self.claimed[player as usize] |= 1 << point;
        }
        Ok(self)
    }

    /// Yields each point that `player` may claim, with the position afterwards. There are none once
    /// either player has won.
    pub fn moves(&self, player: Player) -> impl Iterator<Item = (usize, MakerBreaker)> {
        let sets = self.sets();
        let points =
            if sets.is_empty() || sets.contains(&0) { 0 } else { self.graph.names().len() };
        (0..points)
            .filter_map(move |point| Some((point, self.clone().claim(player, &[point]).ok()?)))
    }

    /// Returns it as something to draw: a grid if its points are named as squares, and else a graph.
    pub fn picture(&self) -> Picture {
        let names = self.graph.names();
        let tint = |point: usize| match self.claimed.map(|own| own >> point & 1) {
            [1, _] => Some(Colour::Blue),
            [_, 1] => Some(Colour::Red),
            _ => None,
        };
        let square = |name: Point| match tint(self.graph.vertex(&name.to_string())?) {
            Some(tint) => Some(Square::Piece(if tint == Colour::Blue { 'L' } else { 'R' }, tint)),
            None => Some(Square::Free),
        };
        let grid = |columns: usize| {
            let row = |row| (0..columns).map(|column| square(Point { row, column })).collect();
            (0..names.len() / columns).map(row).collect::<Option<_>>().map(Picture::Grid)
        };
        let grid = (1..=names.len()).filter(|&it| names.len().is_multiple_of(it)).find_map(grid);
        grid.unwrap_or_else(|| {
            self.graph.picture(|it| Some((names[it].clone(), tint(it))), |_| Some(None))
        })
    }

    /// Returns the points that Maker still needs of each set that Breaker has not met.
    fn sets(&self) -> Vec<u128> {
        let sets =
            self.graph.edges().map(|it| it.iter().fold(0, |set, point| set | 1u128 << point));
        sets.filter(|set| set & self.claimed[1] == 0).map(|set| set & !self.claimed[0]).collect()
    }
}

impl fmt::Display for MakerBreaker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "maker_breaker({}", self.graph)?;
        for claimed in self.claimed.into_iter().filter(|_| self.claimed != [0; 2]) {
            write!(f, ", {}", self.graph.vertex_list(members(claimed)))?;
        }
        f.write_str(")")
    }
}

impl Engine {
    /// Returns the score of a goal for Maker, if `first` starts.
    fn maker_score(&self, position: &MakerBreaker, goal: Goal, first: Player) -> Result<i32> {
        self.alone(|worker| {
            let (sets, state) = Sets::new(worker, position.sets(), goal, first)?;
            Ok(first.pick(1, -1) * ScoreSearch::new(worker, sets).score(|_| Ok(state.clone()))?)
        })
    }

    /// Returns who wins if `first` starts.
    pub fn positional_winner(&self, position: &MakerBreaker, first: Player) -> Result<Player> {
        Ok(Player::Left.swapped_if(self.maker_score(position, Goal::Win, first)? < 0))
    }

    /// Returns who wins. A further point never hurts, so it is never the second player.
    pub fn positional_outcome(&self, position: &MakerBreaker) -> Result<Outcome> {
        let wins = |player| Ok::<_, Error>(self.positional_winner(position, player)? == player);
        let left = wins(Player::Left)?;
        Ok(Outcome::new(left, !left || wins(Player::Right)?))
    }

    /// Returns the fewest moves of their own in which `who` can be sure to win if `first` starts,
    /// or `None` if they lose.
    pub fn moves_to_win(
        &self,
        position: &MakerBreaker,
        who: Player,
        first: Player,
    ) -> Result<Option<u32>> {
        if self.positional_winner(position, first)? != who {
            return Ok(None);
        }
        let score = self.maker_score(position, Goal::Haste(who), first)?;
        debug_assert!(score.abs() < INFINITE);
        Ok(Some(score.unsigned_abs()))
    }

    /// Returns the first so many of the points with which `player` wins by starting.
    pub fn winning_points(
        &self,
        position: &MakerBreaker,
        player: Player,
        most: usize,
    ) -> Result<Vec<usize>> {
        self.alone(|worker| {
            let (sets, start) = Sets::new(worker, position.sets(), Goal::Win, player)?;
            let (mut search, mut points) = (ScoreSearch::new(worker, sets), Vec::new());
            // Maker's win is a score of 0, and Breaker's is without end.
            let target = |mover: Player| mover.pick(0, 1);
            let wins = search.narrow(start.clone(), target(player))?[0] >= target(player);
            for (point, _) in position.moves(player).filter(|_| wins) {
                let (option, reply) = (search.game.claim(&start, point), target(player.opponent()));
                if points.len() < most && search.narrow(option, reply)?[1] < reply {
                    points.push(point);
                }
            }
            Ok(points)
        })
    }
}
