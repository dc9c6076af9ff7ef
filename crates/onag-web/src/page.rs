//! What the commands and the language see of the page. A file is only ever text that it holds.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::ops::ControlFlow;
use std::path::Path;

use onag_commands::files::{Content, Fill};
use onag_commands::{Block, Front, Lines, Output, Settings, drawing};
use onag_draw::Drawing;
use onag_lang::embed::{self, Plain};
use onag_lang::{ErrorKind, Host, Object, Result, Session, tex};

use crate::exports::emit;
use crate::protocol::{Report, Written};

pub const SETTINGS: Settings =
    Settings { json: false, full: false, graphical: true, timeout: None };
/// The most characters of one text that are sent. A browser is slow to lay out more.
const MAX_TEXT: usize = 200_000;
/// The most items that are laid out as a table. A larger one is sent as text.
const MAX_TABLE: usize = 10_000;

/// The most characters of a value that is typeset, and the most items of such a table.
const MAX_TYPESET: usize = 400;
/// The facts that are values.
const VALUES: [&str; 6] =
    ["Value", "Left stop", "Right stop", "Mean", "Temperature", "Atomic weight"];

/// Texts by their names.
#[derive(Default)]
pub struct Disk {
    /// What the user has added, what the cells that this one needs have written, and what it has.
    pub added: BTreeMap<String, String>,
    pub inherited: BTreeMap<String, String>,
    pub written: BTreeMap<String, String>,
    /// Set for a cell that would not be run again if a file changed.
    pub is_hidden: bool,
}

impl Disk {
    fn get(&self, name: &str) -> Option<&String> {
        let all = [&self.written, &self.inherited, &self.added];
        all.into_iter().find_map(|files| files.get(name)).filter(|_| !self.is_hidden)
    }
}

thread_local! {
    pub static DISK: RefCell<Disk> = RefCell::default();
}

#[derive(Default)]
pub struct Page {
    /// Whether pictures are left out.
    pub only_facts: bool,
    /// The rows of a table, which is sent whole.
    pub rows: Vec<u8>,
    /// The last one that it has shown.
    pub caveat: String,
}

pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_TEXT) {
        None => text.into(),
        Some((end, _)) => format!("{} … <cut after {MAX_TEXT} characters>", &text[..end]),
    }
}

/// Returns a text with its TeX, if it is that of a short game.
pub fn game_written(text: &str) -> Written {
    let is_symbol = |c: char| c.is_ascii_digit() || "{}|,/+-*^v<>[]()".contains(c);
    let is_game = || text.replace("Tiny", "").replace("Miny", "").chars().all(is_symbol);
    Written {
        tex: (text.len() <= MAX_TYPESET && is_game()).then(|| tex::game(text)),
        text: shortened(text),
    }
}

/// Returns the TeX of a value, or of a list of values.
fn tex_of(session: &Session, object: &Object) -> Result<Option<String>> {
    let Some(Plain::List(items)) = embed::plain(object) else { return session.tex(object) };
    let items = items.iter().map(|item| session.tex(item)).collect::<Result<Option<Vec<_>>>>()?;
    Ok(items.map(|items| format!("[{}]", items.join(r",\allowbreak\ "))))
}

fn written(session: &Session, object: &Object) -> Result<Written> {
    let text = session.display(object)?;
    let tex = if text.len() <= MAX_TYPESET { tex_of(session, object)? } else { None };
    Ok(Written { text: shortened(&text), tex })
}

pub fn picture(title: &str, drawing: &Drawing) {
    emit(Report::Picture { title: title.into(), svg: drawing.to_svg(), tikz: drawing.to_tikz() });
}

impl Page {
    pub fn end_table(&mut self) {
        if !self.rows.is_empty() {
            let rows = std::mem::take(&mut self.rows);
            emit(Report::Print { text: shortened(String::from_utf8_lossy(&rows).trim_end()) });
        }
    }
}

impl Front for Page {
    fn show(&mut self, block: Block<'_>) {
        self.end_table();
        match block {
            Block::Fact(label, text) => {
                let Written { text, tex } = game_written(text);
                emit(Report::Fact {
                    label: label.into(),
                    text,
                    tex: tex.filter(|_| VALUES.contains(&label)),
                })
            }
            // A terminal needs a blank line between facts and rows.
            Block::Text("") => {}
            Block::Text(text) => emit(Report::Print { text: shortened(text) }),
            Block::Picture(..) if self.only_facts => {}
            Block::Picture(drawing, title, _) => picture(title, drawing),
        }
    }

    fn rows(&mut self, text: &[u8]) -> io::Result<()> {
        // No character has more than four bytes, so this keeps all that will be shown.
        if self.rows.len() <= 4 * MAX_TEXT {
            self.rows.extend(text);
        }
        Ok(())
    }

    fn result(&mut self, session: &Session, object: &Object) -> Result<()> {
        let kind = embed::kind(object);
        let rows = if kind == "table" { cells(session, object)? } else { None };
        let Written { text, tex } = written(session, object)?;
        emit(Report::Result { kind, text, tex, rows });
        if let Some(rules) = object.heap_rules() {
            let out = &mut Output::new(self, SETTINGS);
            return onag_commands::plot(session.engine(), rules, None, out).map(drop);
        }
        let title = match kind {
            "position" => "board",
            _ if object.number_tree().is_some() => "number tree",
            kind => kind,
        };
        match drawing::of(session.engine(), object) {
            Ok(Some(drawing)) => picture(title, &drawing),
            // A graph that is too large to draw is still a result.
            Err(error) if error.kind() != ErrorKind::Size => return Err(error),
            _ => {}
        }
        Ok(())
    }

    fn read(&mut self, path: &Path, limit: u64) -> io::Result<String> {
        Host::read(self, &path.to_string_lossy(), None, limit).map(|(_, text)| text)
    }

    fn read_bytes(&mut self, path: &Path) -> io::Result<Box<dyn io::Read>> {
        Ok(Box::new(io::Cursor::new(Front::read(self, path, u64::MAX)?)))
    }

    fn read_lines(&mut self, path: &Path) -> io::Result<Lines> {
        let text = Front::read(self, path, u64::MAX)?.replace("\r\n", "\n").replace('\r', "\n");
        Ok(Box::new(Vec::from_iter(text.lines().map(|line| Ok(line.into()))).into_iter()))
    }

    fn write(&mut self, path: &Path, _: Content, fill: Fill<'_>) -> io::Result<()> {
        let mut text = Vec::new();
        fill(&mut text)?;
        Host::write(self, &path.to_string_lossy(), None, &String::from_utf8_lossy(&text))
    }
}

impl Host for Page {
    fn print(&mut self, text: &str) -> ControlFlow<()> {
        emit(Report::Print { text: shortened(text) });
        ControlFlow::Continue(())
    }

    fn caveat(&mut self, text: &str) {
        if std::mem::replace(&mut self.caveat, text.into()) != text {
            emit(Report::Print { text: format!("note: {text}") });
        }
    }

    fn read(&mut self, path: &str, _: Option<&str>, limit: u64) -> io::Result<(String, String)> {
        DISK.with_borrow(|disk| match disk.get(path) {
            None => Err(io::Error::other("the page has no such file; open it with Add file")),
            Some(text) if text.len() as u64 > limit => Err(io::ErrorKind::FileTooLarge.into()),
            Some(text) => Ok((path.into(), text.clone())),
        })
    }

    fn write(&mut self, path: &str, _: Option<&str>, text: &str) -> io::Result<()> {
        emit(Report::File { name: path.into(), text: text.into() });
        DISK.with_borrow_mut(|disk| disk.written.insert(path.into(), text.into()));
        Ok(())
    }
}

fn cells(session: &Session, table: &Object) -> Result<Option<Vec<Vec<Written>>>> {
    let items = |list: &Object| match embed::plain(list) {
        Some(Plain::List(items)) => items,
        _ => vec![],
    };
    let rows = Vec::from_iter(items(table).iter().map(items));
    let size: usize = rows.iter().map(|row| row.len().max(1)).sum();
    let text = |item: &Object| match embed::plain(item) {
        Some(Plain::Text(text)) => Ok(Written { text: shortened(text), tex: None }),
        _ if size > MAX_TYPESET => Ok(Written { text: session.text(item)?, tex: None }),
        _ => Ok(Written { text: session.text(item)?, ..written(session, item)? }),
    };
    (size <= MAX_TABLE)
        .then(|| rows.iter().map(|row| row.iter().map(text).collect()).collect())
        .transpose()
}
