//! A proof's journal: a file to which each settled or split claim adds a line.
//!
//! A line is JSON, a tab, and a checksum of that JSON and of all before it. The process may end at
//! any moment, so a last line that has no end is dropped.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Finding, Line, Question, Verdict};
use crate::files::{self, Use};
use crate::{Error, Result, quoted};

const FORMAT: &str = "onag-journal";
const VERSION: u64 = 1;
/// A year of jobs of a second each is less.
const MAX_BYTES: u64 = 4 << 30;
const BETWEEN_SYNCS: Duration = Duration::from_secs(1);

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
    #[serde(default)]
    question: serde_json::Value,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    line: Line,
    wins: Verdict,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    open: Option<Vec<usize>>,
    /// The checksum of the list of moves in which those are places.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    moves: Option<u32>,
}

pub(super) struct Journal {
    file: File,
    path: PathBuf,
    checksum: crc32fast::Hasher,
    synced: Instant,
}

/// Takes in an entry, and returns whether its line is one of the game.
type Replay<'r> = &'r mut dyn FnMut(&[String], Finding, Option<u32>) -> Result<bool>;

impl Journal {
    pub(super) fn open(path: &Path, question: &Question, replay: Replay<'_>) -> Result<Journal> {
        let failed = |error| files::failure("write", path, error);
        if files::find(path) != Some(Use::Journal) {
            files::check_unused(path).map_err(failed)?;
        }
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let (file, mut bytes) = (file.map_err(failed)?, vec![]);
        let metadata = file.metadata().map_err(failed)?;
        // A file system that has no locks is no reason to stop.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(failed(io::Error::other("another solve is writing it")));
        } else if !metadata.is_file() || metadata.len() > MAX_BYTES {
            return Err(failed(io::Error::other("it is not a plain file of at most 4 GiB")));
        }
        onag::memory::afford(metadata.len() as usize)?;
        (&file).read_to_end(&mut bytes).map_err(|error| files::failure("read", path, error))?;
        let mut journal = Journal {
            file,
            path: path.into(),
            checksum: Default::default(),
            synced: Instant::now(),
        };
        let header =
            json!({ "format": FORMAT, "version": VERSION, "question": question }).to_string();
        let is_new = format!("{header}\t{:08x}", crc32fast::hash(header.as_bytes()))
            .as_bytes()
            .starts_with(&bytes);
        let whole = if is_new { 0 } else { journal.replay(&bytes, question, replay)? };
        journal.file.set_len(whole as u64).map_err(failed)?;
        journal.file.seek(io::SeekFrom::End(0)).map_err(failed)?;
        files::note(path, Use::Journal);
        if is_new {
            journal.write(&header)?;
        }
        Ok(journal)
    }

    fn refusal(&self, why: &str) -> Error {
        Error::new(format!("can't resume from {:?}: {why}", self.path))
            .advise("to start afresh, name another file or remove this one")
    }

    /// Returns the length of the whole lines.
    fn replay(&mut self, bytes: &[u8], question: &Question, replay: Replay<'_>) -> Result<usize> {
        let first = serde_json::Deserializer::from_slice(bytes).into_iter::<Header>().next();
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let header = match first {
            Some(Ok(header)) if header.format == FORMAT && whole > 0 => header,
            _ => {
                return Err(
                    self.refusal("it is no journal of `solve`, or its first line is damaged")
                );
            }
        };
        if header.version != VERSION {
            let version = header.version;
            return Err(
                self.refusal(&format!("it has version {version}, and only {VERSION} is known"))
            );
        }
        for (number, line) in (1..).zip(bytes[..whole - 1].split(|&byte| byte == b'\n')) {
            let parts =
                str::from_utf8(line).ok().and_then(|line| line.trim_end().rsplit_once('\t'));
            let text = parts.filter(|(text, checksum)| self.next_checksum(text) == *checksum);
            let damaged = || self.refusal(&format!("line {number} is damaged"));
            let (text, _) = text.ok_or_else(damaged)?;
            if number == 1 {
                let theirs = Question::deserialize(&header.question).map_err(|_| damaged())?;
                if theirs.text != question.text {
                    return Err(self.refusal(&format!("it is about {}", quoted(&theirs.text))));
                } else if let Some(file) = theirs.changed_file(question) {
                    return Err(self.refusal(&format!("the file {} has changed", quoted(file))));
                }
            } else {
                let Entry { line, wins, open, moves } =
                    serde_json::from_str(text).map_err(|_| damaged())?;
                if !replay(&line, Finding { verdict: wins, open }, moves)? {
                    return Err(
                        self.refusal(&format!("line {number} has a move that the game has not"))
                    );
                }
            }
        }
        Ok(whole)
    }

    fn next_checksum(&mut self, text: &str) -> String {
        self.checksum.update(text.as_bytes());
        format!("{:08x}", self.checksum.clone().finalize())
    }

    pub(super) fn append(
        &mut self,
        line: Line,
        finding: &Finding,
        moves: Option<u32>,
    ) -> Result<()> {
        let entry = Entry { line, wins: finding.verdict, open: finding.open.clone(), moves };
        self.write(&json!(entry).to_string())
    }

    fn write(&mut self, text: &str) -> Result<()> {
        let line = format!("{text}\t{}\n", self.next_checksum(text));
        // A kill loses nothing that is written. Only a loss of power needs this.
        let is_due = self.synced.elapsed() >= BETWEEN_SYNCS;
        let mut written = self.file.write_all(line.as_bytes());
        if is_due {
            (written, self.synced) = (written.and_then(|()| self.file.sync_data()), Instant::now());
        }
        written.map_err(|error| files::failure("write", &self.path, error))
    }
}
