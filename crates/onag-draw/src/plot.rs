//! A nim sequence as a scatter plot on a fixed grid, so that any number of heaps makes a small file.

use onag::impartial::NimSequence;
use onag::{Engine, Error, Result};

use crate::Drawing;
use crate::scene::{Ink, Kind, LINE, Scene};

/// The size of the plot in pixels, and the most cells that it is divided into.
const SIZE: (f64, f64) = (480.0, 256.0);
const CELLS: (u64, u64) = (240, 128);
/// The most cells of the sketch for a terminal.
const TEXT_CELLS: (usize, usize) = (56, 16);
/// The longest side of a lone point.
const POINT: f64 = 4.0;
const MAX_HEAPS: u64 = 4_000_000_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cell {
    Empty,
    Plain,
    Marked,
}

/// The numbers below `count`, in cells of `step` each.
#[derive(Clone, Copy)]
struct Axis {
    count: u64,
    step: u64,
    length: f64,
}

impl Axis {
    fn new(count: u64, cells: u64, length: f64) -> Axis {
        Axis { count, step: count.div_ceil(cells), length }
    }

    fn cells(self) -> usize {
        self.count.div_ceil(self.step) as usize
    }

    fn cell(self, n: u64) -> usize {
        (n / self.step) as usize
    }

    fn pitch(self) -> f64 {
        self.length / self.cells() as f64
    }

    /// Returns where a row of cells starts, and its length. Large cells get small points.
    fn span(self, first: usize, cells: usize) -> (f64, f64) {
        let margin = (self.pitch() - POINT).max(0.0);
        (first as f64 * self.pitch() + margin / 2.0, cells as f64 * self.pitch() - margin)
    }

    /// Returns at most `most + 1` round numbers, with their places.
    fn ticks(self, most: u64) -> impl Iterator<Item = (u64, f64)> {
        let round = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let gap = round.into_iter().find(|gap| (self.count - 1) / gap <= most).unwrap_or(u64::MAX);
        let place = move |n: u64| (n as f64 + 0.5) / self.step as f64 * self.pitch();
        (0..=(self.count - 1) / gap).map(move |index| (index * gap, place(index * gap)))
    }
}

impl Drawing {
    /// Plots the values of the heaps below `heaps`, all of which must be known, with the heaps in
    /// `marked` as red discs.
    ///
    /// Points are gathered on a grid of at most 240 by 128 cells. At most 4,000,000,000 heaps are
    /// drawn, within the engine's limits.
    pub fn nim_sequence(
        engine: &Engine,
        sequence: &NimSequence,
        heaps: u64,
        marked: &[u64],
    ) -> Result<Drawing> {
        if heaps > MAX_HEAPS {
            return Err(Error::SizeLimit(format!("a plot may have at most {MAX_HEAPS} heaps")));
        }
        let (_, largest) = sequence.largest(heaps).ok_or_else(|| {
            Error::Undefined("a plot needs at least one heap, and the values of all".into())
        })?;
        let across = Axis::new(heaps, CELLS.0, SIZE.0);
        let up = Axis::new(largest.saturating_add(1), CELLS.1, SIZE.1);
        let mut rows = vec![vec![Cell::Empty; across.cells()]; up.cells()];
        let plain = (0..heaps).map(|heap| (heap, Cell::Plain));
        let marked = marked.iter().filter(|&&heap| heap < heaps).map(|&heap| (heap, Cell::Marked));
        for (heap, cell) in plain.chain(marked) {
            if heap.is_multiple_of(1 << 18) {
                engine.check_limits()?;
            }
            if let Some(value) = sequence.get(heap) {
                rows[up.cell(value).min(up.cells() - 1)][across.cell(heap)] = cell;
            }
        }
        Ok(Drawing { scene: scene(&rows, across, up), lines: sketch(&rows, heaps - 1, largest) })
    }
}

fn scene(rows: &[Vec<Cell>], across: Axis, up: Axis) -> Scene {
    let mut scene = Scene::default();
    for (index, row) in rows.iter().enumerate() {
        let ((bottom, height), mut column) = (up.span(index, 1), 0);
        // Cells that touch are one rectangle.
        for run in row.chunk_by(|a, b| a == b && across.pitch() <= POINT) {
            let (left, width) = across.span(column, run.len());
            column += run.len();
            if run[0] == Cell::Plain {
                scene.rectangle(Ink::Blue, (left, -bottom - height), (width, height));
            }
        }
    }
    for (index, row) in rows.iter().enumerate() {
        for (column, _) in row.iter().enumerate().filter(|(_, cell)| **cell == Cell::Marked) {
            let centre =
                ((column as f64 + 0.5) * across.pitch(), -(index as f64 + 0.5) * up.pitch());
            scene.add(Kind::Dot(2.5), Ink::Red, &[centre]);
        }
    }
    let (left, bottom) = (-4.0, 4.0);
    scene.add(Kind::Line(1.0), Ink::Black, &[(left, -SIZE.1), (left, bottom), (SIZE.0, bottom)]);
    for (heap, x) in across.ticks(if across.count < 100_000_000 { 7 } else { 4 }) {
        scene.add(Kind::Line(1.0), Ink::Black, &[(x, bottom), (x, bottom + 4.0)]);
        scene.label(Ink::Black, (x, bottom + LINE), &heap.to_string());
    }
    for (value, y) in up.ticks(10) {
        scene.add(Kind::Line(1.0), Ink::Black, &[(left - 4.0, -y), (left, -y)]);
        scene.label_before((left - 8.0, -y), &value.to_string());
    }
    scene.label(Ink::Black, (left, -SIZE.1 - LINE), "value");
    scene.label(Ink::Black, (SIZE.0 / 2.0, bottom + 2.0 * LINE), "heap");
    scene
}

fn sketch(rows: &[Vec<Cell>], last: u64, largest: u64) -> Vec<String> {
    let (wide, tall) = (rows[0].len().div_ceil(TEXT_CELLS.0), rows.len().div_ceil(TEXT_CELLS.1));
    let (columns, margin) = (rows[0].len().div_ceil(wide), largest.to_string().len());
    let mut lines = Vec::new();
    for (index, band) in rows.chunks(tall).enumerate().rev() {
        let symbol = |column: usize| {
            let cells = band.iter().flat_map(|row| row.iter().skip(column * wide).take(wide));
            [' ', '·', 'x'][cells.max().map_or(0, |&cell| cell as usize)]
        };
        let label = match index {
            _ if lines.is_empty() => largest.to_string(),
            0 => "0".into(),
            _ => String::new(),
        };
        lines.push(format!("{label:>margin$} │{}", (0..columns).map(symbol).collect::<String>()));
    }
    lines.push(format!("{:margin$} └{}", "", "─".repeat(columns)));
    lines.push(format!("{:margin$}  heaps 0 to {last}", ""));
    lines
}
