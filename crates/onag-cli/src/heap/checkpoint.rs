//! Work on a nim sequence that survives the end of the process.

use std::io::{self, BufReader};
use std::path::Path;
use std::time::{Duration, Instant};

use onag::impartial::{HeapRules, NimSequence};
use onag::{Engine, Error};

use crate::files;
use crate::limits::Limits;
use crate::report::Failure;

/// Does `work` on the sequence in a file, or on a new one. Saves it at each `interval`, and
/// however the work ends.
pub fn resume(
    path: &Path,
    mut interval: Duration,
    rules: &HeapRules,
    engine: &Engine,
    limits: &Limits,
    work: impl Fn(&mut NimSequence) -> onag::Result<()>,
) -> Result<NimSequence, Failure> {
    let started = Instant::now();
    let time_left = || limits.timeout.map(|timeout| timeout.saturating_sub(started.elapsed()));
    let save = |sequence: &NimSequence| {
        files::write(path, files::Content::Checkpoint, |out| sequence.save(out))
            .map_err(|error| Failure::file("write", path, error))
    };
    let mut sequence = match files::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            // A place that can't be written is best found before the work.
            let sequence = NimSequence::new(rules);
            save(&sequence)?;
            sequence
        }
        file => file
            .and_then(|file| NimSequence::load(rules, BufReader::new(file)))
            .map_err(|error| Failure::file("resume from", path, error))?,
    };
    // Without a handler, Ctrl-C still leaves the last save.
    let _ = limits.catch_interrupts();
    loop {
        let saved = sequence.computed();
        engine.set_timeout(Some(time_left().map_or(interval, |left| left.min(interval))));
        let result = work(&mut sequence);
        if sequence.computed() > saved {
            save(&sequence)?;
        } else {
            // A step that takes longer than the interval would otherwise never be finished.
            interval = interval.saturating_mul(2).max(Duration::from_millis(1));
        }
        if result != Err(Error::TimeLimit) || time_left() == Some(Duration::ZERO) {
            engine.set_timeout(time_left());
            return Ok(result.map(|()| sequence)?);
        }
    }
}
