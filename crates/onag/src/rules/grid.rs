//! A rectangle of free and blocked squares, of any size.

use std::fmt;
use std::str::FromStr;

use super::layout;
use crate::{Error, Picture, Result, Square};

/// The most squares that a grid may have.
const MAX_SQUARES: usize = 1 << 20;

/// A square's row, counted from the top, and its column, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Point {
    pub(super) row: usize,
    pub(super) column: usize,
}

/// Squares are named as in a spreadsheet: `a1` is at the top left, and `aa` follows `z`.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places: Vec<_> =
            std::iter::successors(Some(self.column), |rest| (rest / 26).checked_sub(1)).collect();
        let letters: String =
            places.iter().rev().map(|place| char::from(b'a' + (place % 26) as u8)).collect();
        write!(f, "{letters}{}", self.row + 1)
    }
}

/// The free squares of a rectangle, as bits in reading order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Grid {
    rows: usize,
    columns: usize,
    free: Box<[u64]>,
}

impl Grid {
    /// Returns a grid of free squares.
    pub(super) fn open(rows: usize, columns: usize) -> Result<Grid> {
        check_size(rows, columns, MAX_SQUARES)?;
        let (rows, columns) = if rows == 0 || columns == 0 { (0, 0) } else { (rows, columns) };
        let points =
            (0..rows).flat_map(|row| (0..columns).map(move |column| Point { row, column }));
        Ok(Grid::with_free(rows, columns, points))
    }

    fn with_free(rows: usize, columns: usize, points: impl IntoIterator<Item = Point>) -> Grid {
        let mut grid = Grid { rows, columns, free: vec![0; (rows * columns).div_ceil(64)].into() };
        points.into_iter().for_each(|point| grid.toggle(point));
        grid
    }

    pub(super) fn size(&self) -> [usize; 2] {
        [self.rows, self.columns]
    }

    /// Returns the grid whose squares, in reading order, are 0 if blocked and 1 if free.
    pub(super) fn filled([rows, columns]: [usize; 2], squares: &[u8]) -> Grid {
        let word = |squares: &[u8]| squares.iter().rfold(0, |word, &x| word << 1 | u64::from(x));
        Grid { rows, columns, free: squares.chunks(64).map(word).collect() }
    }

    fn toggle(&mut self, Point { row, column }: Point) {
        let index = row * self.columns + column;
        self.free[index / 64] ^= 1 << (index % 64);
    }

    pub(super) fn is_free(&self, Point { row, column }: Point) -> bool {
        let index = row.wrapping_mul(self.columns).wrapping_add(column);
        row < self.rows && column < self.columns && self.free[index / 64] >> (index % 64) & 1 == 1
    }

    /// Returns the grid with some free squares blocked.
    pub(super) fn covering(&self, points: impl IntoIterator<Item = Point>) -> Grid {
        let mut grid = self.clone();
        points.into_iter().for_each(|point| grid.toggle(point));
        grid
    }

    /// Yields the free squares in reading order.
    pub(super) fn free_points(&self) -> impl Iterator<Item = Point> {
        self.free.iter().enumerate().flat_map(move |(word, &bits)| {
            std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)))
                .take_while(|&bits| bits != 0)
                .map(move |bits| 64 * word + bits.trailing_zeros() as usize)
                .map(move |index| Point { row: index / self.columns, column: index % self.columns })
        })
    }

    /// Yields the groups of free squares that are joined by their sides.
    pub(super) fn regions(&self) -> impl Iterator<Item = Region> {
        self.groups().map(Region::new)
    }

    /// Yields each region of several squares, alone in the whole rectangle.
    pub(super) fn regions_in_place(&self) -> impl Iterator<Item = Grid> {
        let groups = self.groups().filter(|points| points.len() > 1);
        groups.map(|points| Grid::with_free(self.rows, self.columns, points))
    }

    fn groups(&self) -> impl Iterator<Item = Vec<Point>> {
        let mut unseen = self.clone();
        self.free_points().filter_map(move |seed| {
            let mut take =
                |point| unseen.is_free(point).then(|| unseen.toggle(point)).map(|()| point);
            let mut points = vec![take(seed)?];
            let mut done = 0;
            while let Some(&Point { row, column }) = points.get(done) {
                let sides = [
                    (row + 1, column),
                    (row, column + 1),
                    (row.wrapping_sub(1), column),
                    (row, column.wrapping_sub(1)),
                ];
                points.extend(
                    sides.into_iter().filter_map(|(row, column)| take(Point { row, column })),
                );
                done += 1;
            }
            Some(points)
        })
    }

    fn squares(&self) -> impl Iterator<Item = impl Iterator<Item = bool>> {
        (0..self.rows).map(move |row| {
            (0..self.columns).map(move |column| self.is_free(Point { row, column }))
        })
    }

    pub(super) fn picture(&self) -> Picture {
        let square = |free| if free { Square::Free } else { Square::Blocked };
        Picture::Grid(self.squares().map(|row| row.map(square).collect()).collect())
    }

    /// Returns the arguments that make this grid: its size if every square is free, else its rows.
    pub(super) fn arguments(&self) -> String {
        if self.free_points().count() == self.rows * self.columns {
            return format!("{},{}", self.rows, self.columns);
        }
        let rows: Vec<String> = self
            .squares()
            .map(|row| row.map(|free| if free { '.' } else { '#' }).collect())
            .collect();
        format!("\"{}\"", rows.join("|"))
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.free)
    }
}

/// Returns how many squares a board has, unless that is over `most`.
pub(super) fn check_size(rows: usize, columns: usize, most: usize) -> Result<usize> {
    let squares = rows.checked_mul(columns).filter(|&squares| squares <= most);
    squares.ok_or_else(|| Error::SizeLimit(format!("a board may have at most {most} squares")))
}

/// Reads the [rows](layout::rows) of a board, and returns its size and its squares in reading
/// order. `pieces` ends the advice on a character that is no square.
pub(super) fn read_squares<T>(
    text: &str,
    most: usize,
    read: impl Fn(char) -> Option<T>,
    pieces: &str,
) -> Result<([usize; 2], Vec<T>)> {
    let is_square = |&(_, c): &(usize, char)| !c.is_whitespace() && c != '|';
    let mut squares = Vec::new();
    for (offset, square) in text.char_indices().filter(is_square) {
        squares.push(read(square).ok_or_else(|| {
            let message = format!(
                "`{square}` is not a square; use `.` for a free one and `#` for a blocked one{pieces}"
            );
            Error::syntax(offset, message)
        })?);
        check_size(1, squares.len(), most)?;
    }
    let (rows, length) =
        (layout::rows(text)?, |row: &str| row.char_indices().filter(is_square).count());
    let columns = rows.first().map_or(0, |row| length(row));
    match rows.iter().zip(1..).find(|(row, _)| length(row) != columns) {
        Some((row, number)) => {
            let message = format!(
                "row {number} has length {}, but row 1 has length {columns}; pad short rows with `#`",
                length(row)
            );
            Err(Error::syntax(layout::offset(text, row.trim_start()), message))
        }
        None => Ok(([rows.len(), columns], squares)),
    }
}

/// Reads rows of `.` and `#`.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Grid> {
        let is_free = |square| matches!(square, '.' | '#').then_some(square == '.');
        let ([rows, columns], free) = read_squares(text, MAX_SQUARES, is_free, "")?;
        let indices = (0..free.len()).filter(|&index| free[index]);
        let points = indices.map(|index| Point { row: index / columns, column: index % columns });
        Ok(Grid::with_free(rows, columns, points))
    }
}

/// Joined free squares, moved to the corner of the smallest rectangle that holds them.
pub(super) struct Region {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) points: Vec<Point>,
}

impl Region {
    fn new(mut points: Vec<Point>) -> Region {
        let extent = |of: fn(&Point) -> usize| {
            points.iter().map(of).fold((usize::MAX, 0), |(low, high), x| (low.min(x), high.max(x)))
        };
        let ((top, bottom), (west, east)) =
            (extent(|point| point.row), extent(|point| point.column));
        points
            .iter_mut()
            .for_each(|point| *point = Point { row: point.row - top, column: point.column - west });
        Region { rows: bottom - top + 1, columns: east - west + 1, points }
    }

    /// Exchanges rows and columns.
    pub(super) fn transpose(&mut self) {
        (self.rows, self.columns) = (self.columns, self.rows);
        self.points
            .iter_mut()
            .for_each(|point| *point = Point { row: point.column, column: point.row });
    }

    /// Returns whether a half turn keeps the region, and takes no square to itself or to a
    /// neighbour.
    pub(super) fn is_paired_by_half_turn(&self) -> bool {
        let grid = Grid::with_free(self.rows, self.columns, self.points.iter().copied());
        self.points.iter().all(|point| {
            let (row, column) = (self.rows - 1 - point.row, self.columns - 1 - point.column);
            grid.is_free(Point { row, column })
                && row.abs_diff(point.row) + column.abs_diff(point.column) > 1
        })
    }

    /// Returns the least of the region's four mirror images.
    pub(super) fn least_reflection(&self) -> Grid {
        let mirror =
            |x: usize, length: usize, flipped: bool| if flipped { length - 1 - x } else { x };
        let image = |flips: u8| {
            let reflect = |point: &Point| Point {
                row: mirror(point.row, self.rows, flips & 1 != 0),
                column: mirror(point.column, self.columns, flips & 2 != 0),
            };
            Grid::with_free(self.rows, self.columns, self.points.iter().map(reflect))
        };
        (1..4).map(image).fold(image(0), Grid::min)
    }
}
