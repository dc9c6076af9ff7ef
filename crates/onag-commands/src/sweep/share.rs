//! A sweep on several machines. Each works out shares of the indices, and one takes in their
//! answers in order, so the table and its checkpoints are those of a sweep on one.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::cell::Cell;
use super::kinds::Runs;
use super::state::unwritten;
use super::table::Row;
use super::worker::Piece;
use super::{Plan, Recorder, Sweep};
use crate::files::Checksums;
use crate::quoted;
use crate::{Error, Result, Session};

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, Deserialize)]
struct Answer {
    version: String,
    indices: Range<u64>,
    members: u64,
    gaps: u64,
    files: Checksums,
    text: String,
    #[serde(default)]
    rows: Vec<Row>,
    top: Vec<(String, u64, Vec<Cell>)>,
    tally: Vec<(Vec<Cell>, u64)>,
    runs: Runs,
}

impl Sweep {
    /// Returns a sweep that starts at an index, and writes no heading.
    pub fn share(plan: Plan, start: u64) -> Sweep {
        let mut sweep = Sweep::new(plan);
        (sweep.mark.next, sweep.mark.bytes) = (start, 1);
        sweep
    }

    /// Sweeps a family that is not read up to an index, and returns the indices that are left.
    pub fn run_to(
        &mut self,
        index: u64,
        session: &mut Session,
        recorder: &mut dyn Recorder,
    ) -> Result<Range<u64>> {
        self.pause = Some(index);
        let result = self.run(session, [], recorder);
        self.pause = None;
        result.map(|()| self.mark.next..self.end)
    }

    /// Returns what a share that began at `start`, and has written `text`, has found.
    pub fn answer(self, start: u64, text: &[u8]) -> String {
        let answer = Answer {
            version: VERSION.into(),
            indices: start..self.mark.next,
            members: self.mark.members,
            gaps: self.mark.gaps,
            text: String::from_utf8_lossy(text).into(),
            top: self.top_rows().map(|(key, index, row)| (key, index, row.clone())).collect(),
            tally: self.tally.into_iter().collect(),
            rows: self.rows,
            runs: self.runs,
            files: self.mark.files,
        };
        serde_json::to_string(&answer).expect("an answer is JSON")
    }

    /// Notes this machine's copy of each new file that an answer read, so that the answer is
    /// refused if its own copy differs.
    fn note_own_copies(&mut self, answer: &Answer, session: &mut Session) {
        for name in answer.files.keys() {
            if !self.mark.files.contains_key(name)
                && let Ok((_, text)) = session.host().read(name, None, u64::MAX)
            {
                self.mark.files.insert(name.clone(), crc32fast::hash(text.as_bytes()));
            }
        }
    }

    /// Takes in the answer for the next indices.
    pub fn take(
        &mut self,
        answer: &str,
        session: &mut Session,
        recorder: &mut dyn Recorder,
    ) -> Result<()> {
        let answer = serde_json::from_str::<Answer>(answer).ok();
        answer.iter().for_each(|answer| self.note_own_copies(answer, session));
        let answer =
            answer.filter(|it| it.version == VERSION && it.indices.start == self.mark.next);
        let answer =
            answer.ok_or_else(|| Error::new(format!("every worker needs onag {VERSION}")))?;
        for (name, checksum) in &answer.files {
            if self.mark.files.get(name).is_some_and(|first| first != checksum) {
                let name = quoted(name);
                return Err(Error::new(format!("{name} has changed, or differs between machines")));
            }
        }
        let top = answer.top.into_iter().map(|(key, index, row)| Ok((key.parse()?, index, row)));
        let piece = Piece {
            end: answer.indices.end,
            members: answer.members,
            gaps: answer.gaps,
            files: answer.files,
            text: answer.text.into(),
            rows: answer.rows,
            top: top.collect::<Result<_>>()?,
            tally: answer.tally.into_iter().collect(),
            runs: answer.runs,
        };
        self.add(piece, recorder)?;
        recorder.progress(self).map_err(unwritten)
    }
}
