//! Arranging lines of text for a terminal.

use crate::label;

/// The width that text keeps to where it can.
pub(crate) const COLUMNS: usize = 80;
/// The columns between drawings in a row.
const GAP: usize = 4;

/// Splits text into lines that fit, at spaces where there are any.
pub(crate) fn wrap(mut text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let end = label::fitting(text.chars(), COLUMNS);
        let end = text[..end].rfind(' ').filter(|_| end < text.len()).unwrap_or(end);
        lines.push(&text[..end]);
        text = text[end..].trim_start();
    }
    lines
}

/// Puts blocks of lines side by side, level at the bottom, in as many shelves as they need.
pub(crate) fn row(blocks: Vec<Vec<String>>) -> Vec<String> {
    let width = |lines: &[String]| {
        lines.iter().map(|line| label::width(line.trim_end())).max().unwrap_or(0)
    };
    let mut shelves: Vec<Vec<String>> = Vec::new();
    for block in blocks.into_iter().filter(|block| !block.is_empty()) {
        match shelves.last_mut().map(|shelf| (width(shelf) + GAP, shelf)) {
            Some((start, shelf)) if start + width(&block) <= COLUMNS => {
                shelf.splice(..0, vec![String::new(); block.len().saturating_sub(shelf.len())]);
                for (line, more) in shelf.iter_mut().rev().zip(block.iter().rev()) {
                    let padding = " ".repeat(start - label::width(line.trim_end()));
                    *line = format!("{}{padding}{more}", line.trim_end());
                }
            }
            _ => shelves.push(block),
        }
    }
    shelves.join(&String::new())
}
