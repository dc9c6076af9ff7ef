//! A table's columns, and its rows as CSV and JSON lines.

use super::cell::Cell;
use super::worker::MEMBER;
use super::{Format, Members, Plan};
use crate::{Error, Result, quoted};

const IN_MEMORY: &str = "writing to memory can't fail";

/// A row that waits to be laid out, after the index of its member.
pub(super) type Row = (u64, Vec<Cell>);

#[derive(Clone, Debug)]
pub(super) struct Table {
    pub(super) format: Format,
    /// What a program knows each column by.
    pub(super) names: Vec<String>,
    /// What a reader does: text if that is words, and otherwise an expression.
    pub(super) headings: Vec<Cell>,
    /// How many columns say which member a row is for.
    pub(super) keys: usize,
}

impl Table {
    pub(super) fn new(plan: &Plan, mut names: Vec<String>, keys: usize) -> Result<Table> {
        let mut headings = Vec::from_iter(names.iter().map(|name| heading(name, &plan.members)));
        let column = |(name, _): &(String, String)| {
            let is_named = |&n: &usize| names[n] == *name || headings[n].text() == **name;
            (0..names.len()).find(is_named).ok_or_else(|| {
                Error::new(format!("no column is called {}", quoted(name)))
                    .advise(format!("the columns are {}", quoted(&names.join(", "))))
            })
        };
        // All are found first, since one's words may be another's name.
        let columns = plan.headings.iter().map(column).collect::<Result<Vec<_>>>()?;
        for (column, (_, words)) in columns.into_iter().zip(&plan.headings) {
            (names[column], headings[column]) = (words.clone(), Cell::Text((&**words).into()));
        }
        if let Some(n) = (0..names.len()).find(|&n| names[..n].contains(&names[n])) {
            let error = Error::new(format!("two columns are called {}", quoted(&names[n])));
            return Err(error.advise("name one, as in `t := temperature(p)`"));
        }
        Ok(Table { format: plan.format, names, headings, keys })
    }

    pub(super) fn head(&self) -> Vec<u8> {
        let mut text = Vec::new();
        if self.format == Format::Csv {
            let names = self.names.iter().map(|name| Cell::Text((&**name).into()));
            self.row(&Vec::from_iter(names), &mut text);
        }
        text
    }

    /// Writes a row of a format that is not [laid out](Format::is_laid_out).
    pub(super) fn row(&self, cells: &[Cell], text: &mut Vec<u8>) {
        let is_csv = self.format == Format::Csv;
        text.extend((!is_csv).then_some(b'{'));
        for (index, (name, cell)) in self.names.iter().zip(cells).enumerate() {
            text.extend((index > 0).then_some(b','));
            let cell = cell.bare();
            if is_csv {
                csv(&cell.text(), text);
                continue;
            }
            serde_json::to_writer(&mut *text, name).expect(IN_MEMORY);
            text.push(b':');
            match cell {
                Cell::Truth(_) | Cell::Count(_) => text.extend(cell.text().bytes()),
                Cell::Gap => text.extend(b"null"),
                _ => serde_json::to_writer(&mut *text, &cell.text()).expect(IN_MEMORY),
            }
        }
        text.extend_from_slice(if is_csv { b"\n" } else { b"}\n" });
    }
}

/// Returns a column's name as words, if it is a name or a function of the member alone.
fn heading(name: &str, members: &Members) -> Cell {
    let is_member = |text: &str| {
        let squeezed = |text: &str| text.replace(char::is_whitespace, "");
        text.trim() == MEMBER
            || matches!(members, Members::Ranges(member, _) if squeezed(member) == squeezed(text))
    };
    let call = name.strip_suffix(')').and_then(|call| call.split_once('('));
    let function = match (call, name.rsplit_once('.')) {
        (Some((function, member)), _) | (_, Some((member, function))) if is_member(member) => {
            function
        }
        _ => name,
    };
    match function.chars().all(|c| c.is_alphanumeric() || c == '_') {
        true => Cell::Text(function.replace('_', " ").into()),
        false => Cell::Expression(name.into()),
    }
}

/// A `'` keeps a spreadsheet from reading a formula. One that is there already gets another, so
/// that a reader can always take the first away.
fn csv(cell: &str, text: &mut Vec<u8>) {
    let guarded =
        cell.starts_with(['\'', '\t', '\r']) || cell.trim_start().starts_with(['+', '-', '=', '@']);
    // Where a spreadsheet splits at semicolons or tabs, a formula could start after one.
    let is_special = |byte| matches!(byte, b',' | b'"' | b'\n' | b'\r' | b';' | b'\t');
    let quote: &[u8] = if cell.is_empty() || cell.bytes().any(is_special) { b"\"" } else { b"" };
    text.extend_from_slice(quote);
    text.extend(guarded.then_some(b'\''));
    for (index, piece) in cell.as_bytes().split(|&byte| byte == b'"').enumerate() {
        text.extend_from_slice(if index == 0 { b"" } else { b"\"\"" });
        text.extend_from_slice(piece);
    }
    text.extend_from_slice(quote);
}
