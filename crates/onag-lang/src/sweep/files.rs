//! The files that a sweep reads: each once, and the same when it is resumed.

use std::collections::BTreeMap;
use std::io;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::lock;
use crate::error::quoted;
use crate::{Error, Host, Result};

/// The most files that are kept, and the most bytes in each. Others are read afresh.
const MAX_FILES: usize = 1 << 8;
const MAX_KEPT: usize = 1 << 16;

/// The checksum of each file, under its name.
pub(super) type Checksums = BTreeMap<String, u32>;

struct Shelf {
    host: Box<dyn Host>,
    /// The name and the text that each path gives, from the file where it is written.
    texts: FxHashMap<(String, Option<String>), (String, String)>,
    checksums: Checksums,
}

/// A session's host, lent to all the threads.
#[derive(Clone)]
pub(super) struct Files {
    shelf: Arc<Mutex<Shelf>>,
    /// The files that this host and its clones have read, and that the sweep has yet to take.
    fresh: Arc<Mutex<Checksums>>,
    /// Whether it only reads, as is fit for work that is done in any order and may be repeated.
    only_reads: bool,
}

impl Files {
    pub(super) fn new(host: Box<dyn Host>, checksums: Checksums) -> Files {
        let shelf = Shelf { host, texts: FxHashMap::default(), checksums };
        Files { shelf: Arc::new(Mutex::new(shelf)), fresh: Arc::default(), only_reads: false }
    }

    /// Returns a host for one worker, which keeps its own account of what it reads.
    pub(super) fn for_reading(&self) -> Files {
        Files { shelf: Arc::clone(&self.shelf), fresh: Arc::default(), only_reads: true }
    }

    /// Returns the checksums of the files that have been read since they were last taken.
    pub(super) fn take_fresh(&self) -> Checksums {
        std::mem::take(&mut lock(&self.fresh))
    }

    /// Checks the files that finished rows read, since no later row need read them again.
    pub(super) fn check(&self, finished: &Checksums) -> Result<()> {
        let mut host = self.for_reading();
        finished.keys().try_for_each(|name| match host.read(name, None, u64::MAX) {
            Ok(_) => Ok(()),
            Err(error) => {
                let message =
                    format!("can't resume, since finished rows read {}: {error}", quoted(name));
                Err(Error::of(error.kind().into(), message)
                    .advise("restore that file, or remove the table and its checkpoint"))
            }
        })
    }

    pub(super) fn take_host(&self) -> Box<dyn Host> {
        std::mem::replace(&mut lock(&self.shelf).host, Box::new(()))
    }
}

impl Shelf {
    fn read(&mut self, path: &str, from: Option<&str>, limit: u64) -> io::Result<(String, String)> {
        let key = (path.into(), from.map(String::from));
        if let Some(file) = self.texts.get(&key) {
            return Ok(file.clone());
        }
        let (name, text) = self.host.read(path, from, limit)?;
        let checksum = crc32fast::hash(text.as_bytes());
        if *self.checksums.entry(name.clone()).or_insert(checksum) != checksum {
            return Err(io::Error::other("it has changed since the sweep began"));
        } else if text.len() <= MAX_KEPT && self.texts.len() < MAX_FILES {
            self.texts.insert(key, (name.clone(), text.clone()));
        }
        Ok((name, text))
    }
}

impl Host for Files {
    fn print(&mut self, text: &str) -> ControlFlow<()> {
        if self.only_reads { ().print(text) } else { lock(&self.shelf).host.print(text) }
    }

    fn read(&mut self, path: &str, from: Option<&str>, limit: u64) -> io::Result<(String, String)> {
        let mut shelf = lock(&self.shelf);
        let (name, text) = shelf.read(path, from, limit)?;
        lock(&self.fresh).insert(name.clone(), shelf.checksums[&name]);
        Ok((name, text))
    }

    fn write(&mut self, path: &str, from: Option<&str>, text: &str) -> io::Result<()> {
        if self.only_reads {
            return Err(io::Error::other("a sweep's members write no files"));
        }
        let mut shelf = lock(&self.shelf);
        shelf.texts.clear();
        shelf.host.write(path, from, text)
    }
}
