//! A whole table for a reader, as a list or as grids: in LaTeX, in Markdown or for a terminal.

use std::collections::BTreeMap;

use onag_formats::tex;

use super::Format;
use super::cell::Cell;
use super::fit::{self, Block, Page, Run};
use super::table::{Row, Table};

/// The text of the class `article` at 10 points, less an indent, and of a terminal.
const PAPER: Page = Page { width: 328.0, gap: 12.0, narrow: 90.0, measure: tex::width };
const TERMINAL: Page = Page { width: 82.0, gap: 2.0, narrow: 24.0, measure: characters };
/// The most points that a `tabular` may be high, since it can't break across pages, and those of a line.
const MAX_HEIGHT: usize = 530;
const LINE: usize = 16;

fn characters(text: &str) -> f64 {
    text.chars().count() as f64
}

struct Sheet<'t> {
    /// What a grid is of.
    title: Option<Run>,
    head: Vec<Run>,
    rows: Vec<Vec<Run>>,
    table: &'t Table,
}

/// Lays out the rows. For grids, `across` is how many items the second variable has.
pub(super) fn write(table: &Table, rows: &[Row], across: Option<u64>) -> String {
    let heading = |cell: &Cell| heading(table.format, cell);
    let entry = |cell: &Cell| entry(table.format, cell);
    let Some(across) = across else {
        let rows = rows.iter().map(|(_, cells)| cells.iter().map(entry).collect()).collect();
        let head = table.headings.iter().map(heading).collect();
        return Sheet { title: None, head, rows, table }.write();
    };
    // A filter may have dropped any member, and so whole rows and columns.
    let columns = BTreeMap::from_iter(rows.iter().map(|(index, row)| (index % across, &row[1])));
    let grid = |quantity: usize| {
        let line = |members: &[Row]| {
            let cell = |column: &u64| {
                let place = members.binary_search_by_key(column, |(index, _)| index % across);
                place.map_or_else(|_| Run::default(), |place| entry(&members[place].1[quantity]))
            };
            [entry(&members[0].1[0])].into_iter().chain(columns.keys().map(cell)).collect()
        };
        let rows = rows.chunk_by(|a, b| a.0 / across == b.0 / across).map(line).collect();
        let mut corner = heading(&table.headings[0]);
        let slash = Cell::Text(r" \ ".into());
        corner
            .pieces
            .extend([&slash, &table.headings[1]].into_iter().map(heading).flat_map(Run::set));
        let head = [corner].into_iter().chain(columns.values().map(|cell| entry(cell))).collect();
        Sheet { title: Some(heading(&table.headings[quantity])), head, rows, table }.write()
    };
    Vec::from_iter((2..table.names.len()).map(grid)).join(separator(table.format))
}

/// Ends the `tabular` of a checkpoint of version 1, whose head and first rows are written already.
pub(super) fn end_tabular(rows: &[Row]) -> String {
    let cell = |cell: &Cell| {
        let run = entry(Format::Latex, cell);
        run.line(&run.pieces.concat())
    };
    let row = |(_, cells): &Row| {
        format!("{{}}{} \\\\\n", Vec::from_iter(cells.iter().map(cell)).join(" & "))
    };
    String::from_iter(rows.iter().map(row)) + "\\end{tabular}\n"
}

fn separator(format: Format) -> &'static str {
    if format == Format::Latex { "\\par\\medskip\n" } else { "\n" }
}

/// A heading's pieces are each set already, so that two headings can be joined.
fn heading(format: Format, cell: &Cell) -> Run {
    let pieces = match cell {
        Cell::Text(name) if format == Format::Latex => match name.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => vec![format!("${name}$")],
            _ => fit::pieces(name).iter().map(|piece| tex::roman(piece)).collect(),
        },
        _ => entry(format, &Cell::Text(cell.text().into())).set().collect(),
    };
    Run { pieces, setting: None }
}

fn entry(format: Format, cell: &Cell) -> Run {
    let text = cell.text().replace(char::is_control, " ");
    let setting: fn(&str) -> String = match (format, cell.bare()) {
        (Format::Markdown, _) => markdown,
        (Format::Text, _) => str::to_owned,
        (_, Cell::Text(_)) => tex::typewriter,
        (_, Cell::Truth(_) | Cell::Gap) => tex::roman,
        _ if let Some(math) = tex::value(&text) => {
            let pieces = tex::pieces(&math).into_iter().map(String::from).collect();
            return Run { pieces, setting: Some(|math| format!("${math}$")) };
        }
        _ => tex::typewriter,
    };
    Run { pieces: fit::pieces(&text), setting: Some(setting) }
}

fn markdown(text: &str) -> String {
    let escaped = |c| r"\`*_[]<>|^~$&#".contains(c).then_some('\\').into_iter().chain([c]);
    text.chars().flat_map(escaped).collect()
}

impl Sheet<'_> {
    fn write(self) -> String {
        let format = self.table.format;
        let page = match format {
            Format::Latex => PAPER,
            Format::Text => TERMINAL,
            _ => Page { width: f64::INFINITY, ..TERMINAL },
        };
        let keys = if self.title.is_some() { 1 } else { self.table.keys };
        let title = self.title.map(|title| page.lines(&title, page.width - page.gap));
        let blocks = page.blocks(&[vec![self.head], self.rows].concat(), keys);
        let write = |block: &Block| match format {
            Format::Latex => latex(block, title.as_deref()),
            _ => columns(block, title.as_deref(), format == Format::Markdown),
        };
        Vec::from_iter(blocks.iter().map(write)).join(separator(format))
    }
}

fn latex(block: &Block, title: Option<&[String]>) -> String {
    let (width, lines) = (block[0][0].len(), block.iter().map(Vec::len).sum::<usize>());
    // Where rows have several lines, a gap shows where each ends.
    let is_wrapped = block[1..].iter().any(|row| row.len() > 1);
    let (gap, end) = if is_wrapped { (4, "\\\\[4pt]\n") } else { (0, "\\\\\n") };
    let row = |lines: &Vec<Vec<String>>, end: &str| {
        // After `\\`, either of these would be read as an option.
        let guard =
            |line: String| if line.starts_with(['[', '*']) { format!("{{}}{line}") } else { line };
        let lines = Vec::from_iter(lines.iter().map(|line| guard(line.join(" & "))));
        format!("{} {end}", lines.join(" \\\\\n"))
    };
    let is_long = LINE * (lines + title.map_or(0, <[_]>::len)) + gap * block.len() > MAX_HEIGHT;
    let name = if is_long { "longtable" } else { "tabular" };
    let alignment = match title {
        Some(_) => format!("c|{}", "c".repeat(width - 1)),
        None => "l".repeat(width),
    };
    let mut tex = String::from(if is_long {
        "% This needs \\usepackage{longtable}, and two runs.\n"
    } else {
        ""
    });
    tex +=
        &format!("{{\\renewcommand{{\\arraystretch}}{{1.3}}%\n\\begin{{{name}}}{{{alignment}}}\n");
    for line in title.unwrap_or_default() {
        tex += &format!("\\multicolumn{{{width}}}{{c}}{{{line}}} \\\\\n");
    }
    tex.extend(["\\hline\n", &row(&block[0], "\\\\\n"), "\\hline\n"]);
    tex += if is_long { "\\endhead\n" } else { "" };
    tex.extend(block[1..].iter().map(|lines| row(lines, end)));
    tex + &format!("\\hline\n\\end{{{name}}}}}\n")
}

/// Writes lines whose columns are padded, with a rule under the head.
fn columns(block: &Block, title: Option<&[String]>, is_markdown: bool) -> String {
    let mut widths = vec![if is_markdown { 3 } else { 1 }; block[0][0].len()];
    for (column, cell) in block.iter().flatten().flat_map(|line| line.iter().enumerate()) {
        widths[column] = widths[column].max(cell.chars().count());
    }
    let [start, between, end, dash] =
        if is_markdown { ["| ", " | ", " |", "-"] } else { ["", "  ", "", "─"] };
    let rule = Vec::from_iter(widths.iter().map(|&width| dash.repeat(width)));
    let mut text = title.map_or(String::new(), |title| title.join("\n") + "\n\n");
    // At the start of a line, these would make a rule or a list.
    let mark = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if is_markdown && mark.starts_with(['-', '+', '.', ')']) {
        text.insert(text.len() - mark.len(), '\\');
    }
    for line in block[0].iter().chain([&rule]).chain(block[1..].iter().flatten()) {
        let padded = |(cell, width): (&String, &usize)| {
            cell.clone() + &" ".repeat(width - cell.chars().count())
        };
        let cells = Vec::from_iter(line.iter().zip(&widths).map(padded));
        text.extend([start, cells.join(between).as_str(), end]);
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}
