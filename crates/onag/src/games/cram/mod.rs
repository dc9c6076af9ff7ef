//! Cram, on boards of any shape.

mod board;

use std::str::FromStr;

use board::RULES;

use crate::board::{FREE, Grid, Point, VOID};
use crate::impartial::mex;
use crate::{Error, Fillings, Moves, Parts, Picture, Player, Result, Ruleset, Symmetry};

/// A Cram board. Either player covers two free squares that share a side.
///
/// Boards are read, and moves are named, as in [`Domineering`](super::Domineering).
///
/// ```
/// use onag::{Cram, Engine};
///
/// let engine = Engine::new();
/// assert_eq!(engine.text(engine.value(&Cram::new(3, 6)?)?)?, "*4");
/// # Ok::<(), onag::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cram(Grid);

impl Cram {
    /// Returns an empty board, of at most 2^20 squares.
    pub fn new(rows: usize, columns: usize) -> Result<Cram> {
        Grid::open(rows, columns).map(Cram)
    }

    fn standard(region: Grid) -> Cram {
        let [rows, columns] = region.size();
        Cram(if rows > columns { region.transposed() } else { region }.least_reflection())
    }
}

impl FromStr for Cram {
    type Err = Error;

    fn from_str(text: &str) -> Result<Cram> {
        text.parse().map(Cram)
    }
}

impl Ruleset for Cram {
    fn moves(&self, _: Player, moves: &mut Moves<Self>) {
        for first @ Point { row, column } in self.0.free_points() {
            for second in [Point { row, column: column + 1 }, Point { row: row + 1, column }] {
                if self.0.is_free(second) && !moves.is_full() {
                    let after = Cram(self.0.covering([first, second]));
                    moves.add(format_args!("{first}-{second}"), after);
                }
            }
        }
    }

    fn text(&self) -> String {
        format!("cram({})", self.0.arguments())
    }

    fn is_impartial(&self) -> bool {
        true
    }

    /// No domino lies in two regions, and turning or reflecting a region keeps its value.
    ///
    /// **The half-turn rule.** A region is worth 0 if a half turn keeps it, and takes no square to
    /// itself or to a neighbour. Proof: then no domino meets its own image, so the second player
    /// can always play that, which restores the symmetry.
    fn split(&self, parts: &mut Parts<Self>) {
        for region in self.0.regions() {
            let [rows, columns] = region.size();
            let is_paired = |at: Point| {
                let (row, column) = (rows - 1 - at.row, columns - 1 - at.column);
                region.is_free(Point { row, column })
                    && row.abs_diff(at.row) + column.abs_diff(at.column) > 1
            };
            if rows == 1 || columns == 1 {
                parts.add_nimber(strip(rows * columns));
            } else if !region.free_points().all(is_paired)
                && !RULES.add_packed(&region, false, parts)
            {
                parts.add(Cram::standard(region));
            }
        }
    }

    fn split_form(&self, parts: &mut Parts<Self>) {
        self.0.regions().for_each(|region| parts.add(Cram::standard(region)));
    }

    fn parts_in_place(&self) -> (Vec<Self>, i32) {
        (self.0.regions_in_place().map(Self).collect(), 0)
    }

    fn picture(&self) -> Option<Picture> {
        Some(self.0.picture())
    }

    fn fillings(&self) -> Result<Fillings> {
        let size = self.0.size();
        let all = [Symmetry::ReverseRows, Symmetry::ReverseColumns, Symmetry::Transpose];
        let fillings =
            Fillings::new(size, 2, &all, move |squares| Grid::filled(size, squares).map(Cram));
        Ok(RULES.packed_fillings(fillings?, &[VOID, FREE]))
    }

    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}

/// Returns the value of a strip, which is a heap of Dawson's Kayles. From 53 on those have period
/// 34 (Guy and Smith, 1956).
fn strip(length: usize) -> u64 {
    let length = length.checked_sub(53).map_or(length, |past| 53 + past % 34);
    let mut values = vec![0];
    for n in 1..=length {
        values.push(mex((0..n / 2).map(|a| values[a] ^ values[n - 2 - a])));
    }
    values[length]
}
