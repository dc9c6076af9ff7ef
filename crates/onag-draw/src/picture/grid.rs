//! Grids, with the coordinates of a spreadsheet.

use onag::{Colour, Square};

use crate::Drawing;
use crate::scene::{Ink, Kind, Scene};
use crate::terminal::COLUMNS;

/// The most rows, and the most columns, that are drawn.
const MAX_SIDE: usize = 64;
/// The longest side at which text has room for a box around each square.
const MAX_BOXED: usize = 19;
const CELL: f64 = 24.0;

#[derive(Clone, Copy)]
enum Cell {
    Free,
    Blocked,
    Piece(char, Ink),
}

impl Cell {
    fn mark(self, free: char) -> char {
        match self {
            Cell::Free => free,
            Cell::Blocked => '█',
            Cell::Piece(letter, _) => letter,
        }
    }
}

pub(super) fn draw(rows: &[Vec<Square>]) -> Drawing {
    let (height, width) = (rows.len(), rows.iter().map(Vec::len).max().unwrap_or(0));
    if width == 0 {
        return super::placeholder("(empty board)");
    }
    let (kept_height, kept_width) = (height.min(MAX_SIDE), width.min(MAX_SIDE));
    let cell = |square: Option<&Square>| match square {
        Some(Square::Free) => Cell::Free,
        Some(Square::Blocked) => Cell::Blocked,
        Some(&Square::Piece(letter, colour)) => Cell::Piece(
            if letter.is_control() { '?' } else { letter },
            match colour {
                Colour::Blue => Ink::Blue,
                Colour::Red => Ink::Red,
                Colour::Green => Ink::Green,
            },
        ),
        _ => Cell::Piece('?', Ink::Grey),
    };
    let crop = |row: &Vec<Square>| (0..kept_width).map(|column| cell(row.get(column))).collect();
    let cells: Vec<Vec<Cell>> = rows[..kept_height].iter().map(crop).collect();
    let lines = if height.max(width) <= MAX_BOXED { boxed(&cells) } else { compact(&cells) };
    let drawing = Drawing { scene: scene(&cells), lines };
    if height.max(width) <= MAX_SIDE {
        return drawing;
    }
    drawing.caption(&format!("(cropped to {kept_height}x{kept_width} of {height}x{width})"))
}

/// Returns `a` for 0, and `aa` after `z`.
pub(super) fn column_name(column: usize) -> String {
    let letter = |place: usize| char::from(b'a' + (place % 26) as u8);
    (column / 26).checked_sub(1).into_iter().chain([column]).map(letter).collect()
}

fn scene(cells: &[Vec<Cell>]) -> Scene {
    let mut scene = Scene::default();
    let at = |index: usize| index as f64 * CELL;
    let (height, width) = (cells.len(), cells[0].len());
    for (row, cells) in cells.iter().enumerate() {
        let middle = at(row) + CELL / 2.0;
        scene.label_before((-6.0, middle), &(row + 1).to_string());
        for (column, cell) in cells.iter().enumerate() {
            match cell {
                Cell::Free => {}
                Cell::Blocked => scene.rectangle(Ink::Grey, (at(column), at(row)), (CELL, CELL)),
                Cell::Piece(letter, ink) => {
                    let centre = (at(column) + CELL / 2.0, middle);
                    scene.add(Kind::Dot(0.4 * CELL), *ink, &[centre]);
                    scene.label(Ink::White, centre, &letter.to_string())
                }
            }
        }
    }
    for column in 0..width {
        scene.label(Ink::Black, (at(column) + CELL / 2.0, -10.0), &column_name(column));
    }
    let across = (0..=height).map(|row| [(0.0, at(row)), (at(width), at(row))]);
    let down = (0..=width).map(|column| [(at(column), 0.0), (at(column), at(height))]);
    across.chain(down).for_each(|ends| scene.add(Kind::Line(1.0), Ink::Black, &ends));
    scene
}

fn boxed(cells: &[Vec<Cell>]) -> Vec<String> {
    let (width, margin) = (cells[0].len(), cells.len().to_string().len());
    let rule = |[left, middle, right]: [&str; 3]| {
        format!("{:margin$} {left}{}{right}", "", vec!["───"; width].join(middle))
    };
    let names: String = (0..width).map(|column| format!("{:>3} ", column_name(column))).collect();
    let mut lines = vec![format!("{:margin$} {names}", "")];
    for (row, cells) in cells.iter().enumerate() {
        let squares: String = cells
            .iter()
            .map(|&cell| match cell {
                Cell::Blocked => "███│".into(),
                _ => format!(" {} │", cell.mark(' ')),
            })
            .collect();
        lines.push(rule(if row == 0 { ["┌", "┬", "┐"] } else { ["├", "┼", "┤"] }));
        lines.push(format!("{:margin$} │{squares}", row + 1));
    }
    lines.push(rule(["└", "┴", "┘"]));
    lines
}

/// One character for each square. Names of two letters read downwards.
fn compact(cells: &[Vec<Cell>]) -> Vec<String> {
    let width = cells[0].len();
    let step = if 3 + 2 * width <= COLUMNS { 2 } else { 1 };
    let line = |name: &str, mark: &dyn Fn(usize) -> char| {
        let marks: String = (0..width).map(|column| format!("{:step$}", mark(column))).collect();
        format!("{name:>2} {marks}")
    };
    let letter = |column, place| column_name(column).chars().nth_back(place).unwrap_or(' ');
    let places = (0..column_name(width - 1).len()).rev();
    let names = places.map(|place| line("", &|column| letter(column, place)));
    let rows = cells
        .iter()
        .enumerate()
        .map(|(row, cells)| line(&(row + 1).to_string(), &|column| cells[column].mark('·')));
    names.chain(rows).collect()
}
