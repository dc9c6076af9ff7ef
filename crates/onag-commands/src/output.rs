//! Reports, on their way from a command to a front end.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use onag::Move;
use onag_draw::Drawing;
use serde::{Serialize, Serializer};

use crate::files::{self, Content};
use crate::{Block, Error, Front, Object, Result, Session, Settings, Where};

/// How many bytes of rows go to a front end at once.
const BATCH: usize = 1 << 16;

/// What can be written as one line of JSON.
pub trait Json {
    /// Returns that line.
    fn json(&self) -> String;
}

impl<T: Serialize> Json for T {
    fn json(&self) -> String {
        serde_json::to_string(self).expect("a report has only text for keys")
    }
}

/// Something that a command has found. Its fields are those of `--json`.
pub trait Report: Json {
    /// Lays it out for a reader.
    fn show(&self, out: &mut Output<'_>);

    /// Returns the results whose texts it has, for a front end that holds results.
    fn objects(&self) -> &[Object] {
        &[]
    }
}

/// Text with no more structure than its lines, such as help.
#[derive(Serialize)]
pub(crate) struct Text<'t> {
    pub(crate) text: &'t str,
}

impl Report for Text<'_> {
    fn show(&self, out: &mut Output<'_>) {
        out.line(self.text);
    }
}

/// A move, by the component of the sum that it is in and its name there.
#[derive(Serialize)]
pub(crate) struct NamedMove {
    component: usize,
    pub(crate) r#move: String,
}

impl NamedMove {
    /// Returns a move in a game that is no sum.
    pub(crate) fn alone(name: String) -> NamedMove {
        NamedMove { component: 0, r#move: name }
    }
}

impl From<&Move> for NamedMove {
    fn from(each: &Move) -> NamedMove {
        NamedMove { component: each.component, r#move: each.name.clone() }
    }
}

/// What a fact says to a program. A number that may not fit a double is text.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Datum {
    Unknown,
    Truth(bool),
    Count(u64),
    Measure(f64),
    Text(String),
    Texts(Vec<String>),
    Table(Vec<Vec<String>>),
    Moves(Vec<NamedMove>),
}

/// Pairs that are one object in JSON.
pub(crate) struct Fields<T>(pub(crate) Vec<(String, T)>);

impl<T: Serialize> Serialize for Fields<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// Returns a count with commas between its thousands.
pub(crate) fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// Where a command's reports go.
///
/// Facts that each take a search are shown to a reader as they are found. For a program they are
/// gathered into one object.
pub struct Output<'f> {
    pub(crate) front: &'f mut dyn Front,
    pub(crate) settings: Settings,
    facts: Fields<Datum>,
    /// Whether a claim has been refuted, which a shell tells by its exit status.
    pub is_refuted: bool,
}

impl<'f> Output<'f> {
    /// Returns the way to a front end.
    pub fn new(front: &'f mut dyn Front, settings: Settings) -> Output<'f> {
        Output { front, settings, facts: Fields(vec![]), is_refuted: false }
    }

    pub(crate) fn report(&mut self, report: &dyn Report) {
        self.front.take(report);
        if self.settings.json { self.line(&report.json()) } else { report.show(self) }
    }

    /// Gives text that is the same for a reader and a program.
    pub(crate) fn line(&mut self, text: &str) {
        self.front.show(Block::Text(text));
    }

    /// Gives a result as one line, which reads back.
    pub(crate) fn object(&mut self, session: &Session, object: &Object) -> Result<()> {
        self.line(&if self.settings.json { session.json(object) } else { session.text(object) }?);
        Ok(())
    }

    /// Gives a result in the way that suits a reader best.
    pub(crate) fn result(&mut self, session: &Session, object: &Object) -> Result<()> {
        match self.settings.json {
            true => self.object(session, object),
            false => self.front.result(session, object),
        }
    }

    /// Gives a fact to a reader alone.
    pub(crate) fn say(&mut self, label: &str, text: &str) {
        if !self.settings.json {
            self.front.show(Block::Fact(label, text));
        }
    }

    /// Gives a fact to a program alone. A later one under the same key replaces it.
    pub(crate) fn field(&mut self, key: &str, datum: Datum) {
        if self.settings.json {
            let key = key.to_lowercase().replace(' ', "_");
            match self.facts.0.iter_mut().find(|(known, _)| *known == key) {
                Some((_, old)) => *old = datum,
                None => self.facts.0.push((key, datum)),
            }
        }
    }

    pub(crate) fn fact(&mut self, label: &str, text: &str, datum: Datum) {
        self.say(label, text);
        self.field(label, datum);
    }

    /// Gives a fact that is the same text for both.
    pub(crate) fn text(&mut self, label: &str, text: &str) {
        self.fact(label, text, Datum::Text(text.into()));
    }

    /// Gives the facts so far to a program.
    pub(crate) fn end_facts(&mut self) {
        if !self.facts.0.is_empty() {
            let facts = std::mem::replace(&mut self.facts, Fields(vec![]));
            self.line(&facts.json());
        }
    }

    pub(crate) fn picture(&mut self, drawing: &Drawing, title: &str, place: Where) {
        if !self.settings.json {
            self.front.show(Block::Picture(drawing, title, place));
        }
    }

    /// Gives a picture that is the whole answer. A program gets its text.
    pub(crate) fn drawing(&mut self, drawing: &Drawing, title: &str) {
        match self.settings.json {
            true => self.report(&Text { text: drawing.to_text().trim_end() }),
            false => self.picture(drawing, title, Where::Alone),
        }
    }

    /// Gives the rows of a table, each without its line break.
    pub(crate) fn rows(&mut self, rows: &mut dyn Iterator<Item = Result<String>>) -> Result<()> {
        let mut text = String::new();
        loop {
            let row = rows.next().transpose()?;
            text.extend(row.iter().flat_map(|row| [row, "\n"]));
            if row.is_none() || text.len() > BATCH {
                let unwritten = |error| Error::new(format!("can't write the results: {error}"));
                self.front.rows(std::mem::take(&mut text).as_bytes()).map_err(unwritten)?;
            }
            if row.is_none() {
                return Ok(());
            }
        }
    }

    pub(crate) fn read(&mut self, path: &Path, limit: u64) -> Result<String> {
        self.front.read(path, limit).map_err(|error| files::failure("read", path, error))
    }

    pub(crate) fn write(
        &mut self,
        path: &Path,
        content: Content,
        text: &dyn Display,
    ) -> Result<()> {
        let fill = &mut |out: &mut dyn io::Write| write!(out, "{text}");
        self.front.write(path, content, fill).map_err(|error| files::failure("write", path, error))
    }
}

impl fmt::Debug for Output<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Output").field("settings", &self.settings).finish_non_exhaustive()
    }
}
