//! How far a sweep has come, and the text that it is resumed from.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use onag::Rational;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::cell::Cell;
use super::kinds::{Foreign, Layout, Runs};
use super::sheet;
use super::table::{Row, Table};
use super::tally::{Reader, Tally};
use super::worker::Piece;
use super::{Plan, Recorder, Rows};
use crate::files::Checksums;
use crate::output::grouped;
use crate::{Error, Result, Session};

const FORMAT: &str = "onag-sweep";
const VERSION: u64 = 2;
/// Version 1 wrote a summary, with these words in it, in place of a long value.
const SUMMARY: &str = "characters, printed only with";

/// A table in the making. It stands for the members up to some point, with none left out.
///
/// ```
/// use onag_lang::Session;
/// use onag_commands::sweep::{Members, Plan, Sweep};
///
/// let sizes = vec![("n".into(), "1..3".into())];
/// let mut sweep = Sweep::new(Plan::new(Members::Ranges("domineering(2,n)".into(), sizes)));
/// let (mut session, mut table) = (Session::new(onag::Engine::new()), Vec::new());
/// sweep.run(&mut session, [], &mut table)?;
/// assert_eq!(table, b"n,value\n1,1\n2,'+-1\n3,{2|-1/2}\n");
/// # Ok::<(), onag_lang::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sweep {
    pub(super) plan: Plan,
    pub(super) mark: Resumption,
    pub(super) total: Option<u64>,
    /// The index after the last that is known of, and one at which to pause.
    pub(super) end: u64,
    pub(super) pause: Option<u64>,
    /// Whether it was stopped, so that its files may have changed since they were read.
    pub(super) was_stopped: bool,
    top: BTreeMap<(Reverse<Rational>, u64), Vec<Cell>>,
    pub(super) tally: Tally,
    /// The rows of a table that is laid out at the end.
    pub(super) rows: Vec<Row>,
    /// Set if the kinds of cells are kept.
    pub(super) foreign: Option<Foreign>,
    pub(super) runs: Runs,
    pub(super) layout: Layout,
    pub(super) table: Option<Table>,
    notes: Option<Notes>,
}

type Stamps = BTreeMap<String, Option<String>>;

#[derive(Clone)]
struct Notes(Arc<dyn Fn() -> Stamps + Send + Sync>);

impl std::fmt::Debug for Notes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Notes")
    }
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Resumption {
    /// The first index that is not done, and the members before it.
    pub(super) next: u64,
    pub(super) members: u64,
    /// How many of those ran out of time.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(super) gaps: u64,
    pub(super) input_checksum: u32,
    pub(super) bytes: u64,
    table_checksum: u32,
    pub(super) files: Checksums,
}

#[derive(Deserialize)]
struct Head {
    format: String,
    version: u64,
}

#[derive(Deserialize)]
struct Body {
    plan: Json,
    mark: Resumption,
    top: Vec<(String, u64, Vec<Cell>)>,
    tally: Vec<(Vec<Cell>, u64)>,
    #[serde(default)]
    kinds: Runs,
    #[serde(default)]
    rows: Vec<Row>,
}

impl Body {
    /// Version 1 wrote as text all but truths, numbers and short games.
    fn upgrade(&mut self) {
        let rows = self.top.iter_mut().map(|(.., row)| row);
        for cell in rows.chain(self.tally.iter_mut().map(|(row, _)| row)).flatten() {
            if let Cell::Text(text) = cell {
                *cell = Cell::Untyped(text.clone());
            }
        }
    }
}

pub(super) fn unwritten(error: io::Error) -> Error {
    Error::new(format!("can't write the table: {error}"))
}

/// Returns the checksum of a table's first bytes if it has so many, and shows each line to `see`.
fn checksum(text: impl Read, bytes: u64, mut see: impl FnMut(&[u8])) -> io::Result<Option<u32>> {
    let (mut text, mut hasher) = (BufReader::new(text.take(bytes)), crc32fast::Hasher::new());
    let mut line = Vec::new();
    while text.read_until(b'\n', &mut line)? > 0 {
        hasher.update(&line);
        see(&line);
        line.clear();
    }
    Ok((text.get_ref().limit() == 0).then(|| hasher.finalize()))
}

impl Sweep {
    /// Returns a sweep that has yet to start.
    pub fn new(plan: Plan) -> Sweep {
        let (mark, top, tally, runs, layout) = Default::default();
        let (total, pause, foreign) = (None, None, None);
        Sweep {
            plan,
            mark,
            total,
            end: 0,
            pause,
            was_stopped: false,
            top,
            tally,
            rows: vec![],
            foreign,
            runs,
            layout,
            table: None,
            notes: None,
        }
    }

    /// Puts the caller's own stamps of what its code has read into each checkpoint, as `notes`. It
    /// is the caller that checks them.
    pub fn keep_notes(&mut self, notes: impl Fn() -> Stamps + Send + Sync + 'static) {
        self.notes = Some(Notes(Arc::new(notes)));
    }

    /// Returns a sweep as it was when it gave `checkpoint`, after checking that `table` starts with
    /// what it had [written](Self::written) by then. The caller must cut off the rest.
    pub fn resume(plan: Plan, checkpoint: &str, table: impl Read) -> Result<Sweep> {
        let damaged = |why: String| Error::new(format!("the checkpoint is damaged: {why}"));
        let head: Head = serde_json::from_str(checkpoint).map_err(|e| damaged(e.to_string()))?;
        if head.format != FORMAT || !(1..=VERSION).contains(&head.version) {
            return Err(Error::new(format!("this onag reads `{FORMAT}` up to version {VERSION}")));
        }
        let mut body: Body =
            serde_json::from_str(checkpoint).map_err(|e| damaged(e.to_string()))?;
        if body.plan != json!(plan) {
            return Err(Error::new("the checkpoint is that of another sweep"));
        }
        let (is_first, mut is_summarised) = (head.version == 1, false);
        let mut see = |text: &[u8]| {
            is_summarised |= is_first && String::from_utf8_lossy(text).contains(SUMMARY);
        };
        see(checkpoint.as_bytes());
        let found = checksum(table, body.mark.bytes, see);
        let found = found.map_err(|error| Error::new(format!("can't read the table: {error}")))?;
        if found != Some(body.mark.table_checksum) {
            return Err(Error::new("the table has been changed since the checkpoint"));
        } else if is_summarised {
            return Err(Error::new("an earlier onag wrote a summary in place of a long value"));
        } else if is_first {
            body.upgrade();
        }
        let top = body.top.into_iter().map(|(key, index, row)| {
            let key = key.parse().map_err(|error: onag::Error| damaged(error.to_string()))?;
            Ok(((Reverse(key), index), row))
        });
        let (top, tally) = (top.collect::<Result<_>>()?, body.tally.into_iter().collect());
        Ok(Sweep {
            mark: body.mark,
            top,
            tally,
            rows: body.rows,
            runs: body.kinds,
            was_stopped: true,
            ..Sweep::new(plan)
        })
    }

    /// Returns a text from which to [resume](Self::resume). It carries a version.
    pub fn checkpoint(&self) -> String {
        // Long lists go straight to text, which takes far less memory than a tree would.
        let [rows, top, tally, kinds] = [
            serde_json::to_string(&self.rows),
            serde_json::to_string(&Vec::from_iter(self.top_rows())),
            serde_json::to_string(&Vec::from_iter(&self.tally)),
            serde_json::to_string(&self.runs),
        ]
        .map(|text| text.expect("lists of cells are JSON"));
        let (plan, mark) = (json!(self.plan), json!(self.mark));
        let notes = self.notes.as_ref().map(|notes| format!(",\n\"notes\":{}", json!(notes.0())));
        let notes = notes.unwrap_or_default();
        let rows = if self.rows.is_empty() { String::new() } else { format!(",\n\"rows\":{rows}") };
        format!(
            "{{\"format\":\"{FORMAT}\",\"version\":{VERSION},\n\"plan\":{plan},\n\"mark\":{mark},\n\
             \"top\":{top},\n\"tally\":{tally},\n\"kinds\":{kinds}{rows}{notes}}}\n"
        )
    }

    /// Returns how many bytes of the table are final.
    pub fn written(&self) -> u64 {
        self.mark.bytes
    }

    /// Returns how many members are done, and of how many if that is known. Both count those of
    /// other shards.
    pub fn progress(&self) -> (u64, Option<u64>) {
        (self.mark.members, self.total)
    }

    /// Returns the top rows so far, each with its key and its index.
    pub(super) fn top_rows(&self) -> impl Iterator<Item = (String, u64, &Vec<Cell>)> {
        self.top.iter().map(|((key, index), row)| (key.0.to_string(), *index, row))
    }

    /// Returns the key that a later row must exceed to be among the top ones.
    pub(super) fn bar(&self) -> Option<Rational> {
        let full = matches!(self.plan.rows, Rows::Top(count, _) if self.top.len() >= count);
        self.top.last_key_value().filter(|_| full).map(|((key, _), _)| key.0.clone())
    }

    pub(super) fn write(&mut self, text: &[u8], recorder: &mut dyn Recorder) -> Result<()> {
        if !text.is_empty() {
            recorder.write(text).map_err(unwritten)?;
            let mut hasher = crc32fast::Hasher::new_with_initial(self.mark.table_checksum);
            hasher.update(text);
            self.mark.table_checksum = hasher.finalize();
            self.mark.bytes = self.mark.bytes.saturating_add(text.len() as u64);
        }
        Ok(())
    }

    /// Takes in the next piece. If its rows can't be written, the sweep stays as it was.
    pub(super) fn add(&mut self, piece: Piece, recorder: &mut dyn Recorder) -> Result<()> {
        self.write(&piece.text, recorder)?;
        self.mark.next = piece.end;
        self.mark.files.extend(piece.files);
        self.mark.members = self.mark.members.saturating_add(piece.members);
        self.mark.gaps = self.mark.gaps.saturating_add(piece.gaps);
        self.rows.extend(piece.rows);
        self.runs.append(piece.runs);
        for (row, count) in piece.tally {
            let sum = self.tally.entry(row).or_default();
            *sum = sum.saturating_add(count);
        }
        for (key, index, row) in piece.top {
            self.top.insert((Reverse(key), index), row);
            if matches!(self.plan.rows, Rows::Top(count, _) if self.top.len() > count) {
                self.top.pop_last();
            }
        }
        Ok(())
    }

    /// Returns what a reader must be told of the gaps in the table, if it has any.
    pub fn caveat(&self) -> Option<String> {
        let (gaps, members) =
            (self.mark.gaps, if self.mark.gaps == 1 { "member" } else { "members" });
        (gaps > 0)
            .then(|| format!("{} {members} ran out of time, so the table has gaps", grouped(gaps)))
    }

    /// After a stop, ends a table of top rows with the best so far, and returns what a reader must
    /// be told of them. They are not [final](Self::written), so it can still be resumed.
    pub fn end_early(&self, session: &Session, recorder: &mut dyn Recorder) -> Option<String> {
        let is_ranked = matches!(self.plan.rows, Rows::Top(..)) && self.mark.members > 0;
        let table = self.table.as_ref().filter(|_| is_ranked)?;
        self.clone().end(session, table, recorder).ok()?;
        let (done, total) = (grouped(self.mark.members), self.total.map(grouped));
        let total = total.map(|total| format!(" of {total}")).unwrap_or_default();
        Some(format!(
            "the sweep was stopped, so these rows are only the best so far, from the first {done}{total} members"
        ))
    }

    /// Writes the end of the table, with the rows that had to wait for it.
    pub(super) fn end(
        &mut self,
        session: &Session,
        table: &Table,
        recorder: &mut dyn Recorder,
    ) -> Result<()> {
        let (mut text, mut runs, mut reader) = (vec![], Runs::default(), Reader::beside(session));
        let mut waiting = self.rows.clone();
        let mut add = |index, row: &[Cell]| {
            match table.format.is_laid_out() {
                true => waiting.push((0, row.to_vec())),
                false => table.row(row, &mut text),
            }
            if self.foreign.is_some() {
                runs.push(index, row);
            }
        };
        for (&(_, index), row) in &self.top {
            add(self.plan.is_of_lists().then_some(index), &reader.typed(row)?);
        }
        for (row, count) in reader.rows(&self.tally)? {
            add(None, &[&row[..], &[Cell::Count(count)]].concat());
        }
        if table.format.is_laid_out() && self.mark.bytes > 0 {
            text = sheet::end_tabular(&waiting).into();
        } else if table.format.is_laid_out() {
            let across = self.layout.sizes.last().filter(|_| self.plan.rows == Rows::Grid);
            text = sheet::write(table, &waiting, across.copied()).into();
        }
        recorder.write(&text).map_err(unwritten)?;
        self.runs.append(runs);
        Ok(())
    }
}
