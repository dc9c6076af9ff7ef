//! Dots and the lines between them, named as the squares of a grid are.

use super::grid::column_name;
use crate::Drawing;
use crate::scene::{Ink, Kind, Scene};

const STEP: f64 = 32.0;

pub(super) fn draw(rows: &[Vec<[bool; 2]>]) -> Drawing {
    let (mut scene, margin) = (Scene::default(), rows.len().to_string().len());
    let at = |row: usize, column: usize| (column as f64 * STEP, row as f64 * STEP);
    let names = Vec::from_iter((0..rows.first().map_or(0, Vec::len)).map(column_name));
    let mut lines = vec![format!("{:margin$} ", "")];
    for (column, name) in names.iter().enumerate() {
        scene.label(Ink::Black, (at(0, column).0, -14.0), name);
        lines[0] += &format!("{name:4}");
    }
    for (row, dots) in rows.iter().enumerate() {
        scene.label_before((-10.0, at(row, 0).1), &(row + 1).to_string());
        let [mut across, mut down] = [format!("{:margin$} ", row + 1), " ".repeat(margin + 1)];
        for (column, &[goes_right, goes_down]) in dots.iter().enumerate() {
            for (is_drawn, end) in
                [(goes_right, at(row, column + 1)), (goes_down, at(row + 1, column))]
            {
                if is_drawn {
                    scene.add(Kind::Line(2.0), Ink::Black, &[at(row, column), end]);
                }
            }
            scene.add(Kind::Dot(3.0), Ink::Black, &[at(row, column)]);
            across += if goes_right { "•───" } else { "•   " };
            down += if goes_down { "│   " } else { "    " };
        }
        lines.push(across);
        lines.extend((row + 1 < rows.len()).then_some(down));
    }
    Drawing { scene, lines }
}
