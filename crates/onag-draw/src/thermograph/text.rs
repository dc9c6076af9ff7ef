//! A thermograph in text. A slanting wall moves one column for each line, so its strokes join.
//! Marked corners are at least two lines apart, so none is lost to rounding.

use onag::{Player, Rational};

use super::{View, corner_temperatures};
use crate::label;

/// The columns between the temperature axis and the nearest wall or label.
const INSET: usize = 2;

/// One line of the drawing.
struct Row<'a> {
    level: Option<&'a Rational>,
    /// Whether each wall slants on its way down to this line.
    slants: [bool; 2],
}

/// Returns the lines from the arrowhead down.
fn rows<'a>(view: &'a View<'_>) -> Vec<Row<'a>> {
    let slants =
        |low, high| Player::BOTH.map(|player| view.stop(player, low) != view.stop(player, high));
    let height = if view.is_hot() { 8.0 } else { 4.0 };
    let mast = |level| Row { level, slants: [false; 2] };
    let mut rows = vec![mast(None), mast(None), mast(view.levels.last())];
    for [low, high] in view.levels.array_windows().rev() {
        let steps = ((height * view.scaled(&(high - low))).round() as usize).max(2);
        let slants = slants(low, high);
        rows.extend((1..=steps).map(|step| Row { level: (step == steps).then_some(low), slants }));
    }
    // One more line shows which way the walls leave the lowest level.
    let lowest = &view.levels[0];
    let next = corner_temperatures(view.graph).into_iter().rfind(|&t| t < lowest);
    if let Some(next) = next.filter(|_| *view.graph.temperature() != Rational::ZERO) {
        rows.push(Row { level: None, slants: slants(next, lowest) });
    }
    rows
}

pub(super) fn draw(view: &View<'_>) -> Vec<String> {
    let rows = rows(view);
    let spread = |side: usize| rows.iter().filter(|row| row.slants[side]).count();
    let [left_stop, right_stop] =
        if view.is_hot() { view.stop_labels() } else { Default::default() };
    let mast = INSET + label::width(&left_stop).max(2) + 1 + spread(0);
    let margin = view.levels.iter().map(|t| label::width(&label::number(t))).max().unwrap_or(0);
    let (mut columns, mut lines) = ([mast; 2], Vec::new());
    for (index, &Row { level, slants }) in rows.iter().enumerate() {
        columns = [columns[0] - usize::from(slants[0]), columns[1] + usize::from(slants[1])];
        let is_axis = level == Some(&Rational::ZERO);
        let mut cells = vec![if is_axis { '─' } else { ' ' }; mast + spread(1) + 6];
        if level.is_some() && !is_axis {
            cells[..columns[0] - 1].fill('┈');
        }
        let onward = rows.get(index + 1).map_or(slants, |next| next.slants);
        for (side, stroke) in ['╱', '╲'].into_iter().enumerate() {
            // A corner is drawn as the end of its upright piece.
            let upright = if is_axis { '┼' } else { '│' };
            cells[columns[side]] = if slants[side] && onward[side] { stroke } else { upright };
        }
        let mut write = |start: usize, text: &str| {
            cells.splice(start..cells.len().min(start + label::width(text)), text.chars());
        };
        if index == 0 {
            write(mast, &format!("▲ {}", label::plain(&view.mean_label())));
        } else if index == rows.len() - 1 && view.is_hot() {
            write(columns[0] - 1 - label::width(&left_stop), &left_stop);
            write(columns[1] + 2, &right_stop);
        }
        let (name, tick) = match level {
            Some(t) => (label::number(t), if is_axis { '┼' } else { '┤' }),
            None => (if index == 0 { "t" } else { "" }.into(), '│'),
        };
        lines.push(format!("{name:>margin$} {tick}{}", String::from_iter(cells)));
    }
    lines
}
