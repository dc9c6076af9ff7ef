//! Domineering, on boards of any shape.

mod board;
mod card_flipping;

use std::str::FromStr;

use board::RULES;
pub use card_flipping::CardFlipping;

use crate::board::{FREE, Grid, Point, VOID};
use crate::{Error, Fillings, Moves, Parts, Picture, Player, Result, Ruleset, Symmetry};

/// A Domineering board. Left covers two free squares that are neighbours in a column, and Right
/// two in a row.
///
/// It is read from rows of `.` for free squares and `#` for blocked ones, joined by `|` or line
/// breaks: `"..|.#".parse()`. A move is named for its squares, as in `a1-a2`, where `a1` is at
/// the top left.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Domineering(Grid);

impl Domineering {
    /// Returns an empty board, of at most 2^20 squares.
    pub fn new(rows: usize, columns: usize) -> Result<Domineering> {
        Grid::open(rows, columns).map(Domineering)
    }

    /// Returns a board of so many rows and columns, from a 0 for each blocked square and a 1 for each
    /// free one, row by row.
    pub fn filled(size: [usize; 2], squares: &[u8]) -> Result<Domineering> {
        Grid::filled(size, squares).map(Domineering)
    }
}

impl FromStr for Domineering {
    type Err = Error;

    fn from_str(text: &str) -> Result<Domineering> {
        text.parse().map(Domineering)
    }
}

impl Ruleset for Domineering {
    fn moves(&self, player: Player, moves: &mut Moves<Self>) {
        let (down, across) = player.pick((1, 0), (0, 1));
        for first in self.0.free_points() {
            let second = Point { row: first.row + down, column: first.column + across };
            if self.0.is_free(second) && !moves.is_full() {
                moves.add(
                    format_args!("{first}-{second}"),
                    Domineering(self.0.covering([first, second])),
                );
            }
        }
    }

    fn text(&self) -> String {
        format!("domineering({})", self.0.arguments())
    }

    /// No domino lies in two regions. Reflecting a region keeps its value, and transposing it
    /// exchanges the players.
    fn split(&self, parts: &mut Parts<Self>) {
        // A board of a word or two is split sooner once it is packed.
        if self.0.size().iter().product::<usize>() <= 128 && RULES.add_packed(&self.0, false, parts)
        {
            return;
        }
        for region in self.0.regions() {
            let [rows, columns] = region.size();
            if rows == 1 || columns == 1 {
                parts.add_number((rows / 2) as i64 - (columns / 2) as i64);
            } else if RULES.add_packed(&region, false, parts) {
                continue;
            } else if rows > columns {
                parts.add_negative(Domineering(region.transposed().least_reflection()));
            } else {
                parts.add(Domineering(region.least_reflection()));
            }
        }
    }

    fn split_form(&self, parts: &mut Parts<Self>) {
        for region in self.0.regions() {
            if !RULES.add_literal(&region, parts) {
                parts.add(Domineering(region.least_reflection()));
            }
        }
    }

    fn parts_in_place(&self) -> (Vec<Self>, i32) {
        (self.0.regions_in_place().map(Self).collect(), 0)
    }

    fn picture(&self) -> Option<Picture> {
        Some(self.0.picture())
    }

    fn fillings(&self) -> Result<Fillings> {
        let size = self.0.size();
        let make = move |squares: &[u8]| Domineering::filled(size, squares);
        let fillings =
            Fillings::new(size, 2, &[Symmetry::ReverseRows, Symmetry::ReverseColumns], make);
        Ok(RULES.packed_fillings(fillings?, &[VOID, FREE]))
    }

    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}
