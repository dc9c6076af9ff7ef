//! Reading text, and what the language sees of the terminal.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::mpsc::Sender;

use encoding_rs_io::DecodeReaderBytesBuilder;
use onag_lang::Host;
use serde_json::json;

use crate::output;

/// The longest script, board file or line of input, in bytes.
const MAX_TEXT: u64 = 64 << 20;

/// Returns a reader of UTF-8 from one of UTF-8, or of UTF-16 with its byte order mark.
fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(bytes)
}

fn too_long() -> io::Error {
    io::Error::new(
        io::ErrorKind::FileTooLarge,
        format!("it is longer than the limit of {} MiB", MAX_TEXT >> 20),
    )
}

pub fn read_text(bytes: impl Read) -> io::Result<String> {
    let mut text = Vec::new();
    if decoded(bytes).take(MAX_TEXT + 1).read_to_end(&mut text)? as u64 > MAX_TEXT {
        return Err(too_long());
    }
    String::from_utf8(text).map_err(io::Error::other)
}

/// Returns each line as soon as it ends, whether in LF, CRLF or CR.
pub fn lines(bytes: impl Read) -> impl Iterator<Item = io::Result<String>> {
    let (mut input, mut after_return) = (BufReader::new(decoded(bytes)), false);
    let mut next = move || {
        let mut line = Vec::new();
        while let Some(&byte) = input.fill_buf()?.first() {
            input.consume(1);
            match (std::mem::replace(&mut after_return, byte == b'\r'), byte) {
                (true, b'\n') => {}
                (_, b'\n' | b'\r') => return Ok(Some(line)),
                _ if line.len() as u64 == MAX_TEXT => return Err(too_long()),
                _ => line.push(byte),
            }
        }
        Ok((!line.is_empty()).then_some(line))
    };
    std::iter::from_fn(move || next().transpose())
        .map(|line| String::from_utf8(line?).map_err(io::Error::other))
}

pub struct Terminal {
    json: bool,
    /// Where `print` goes, if not straight to standard output.
    diverted: Option<Sender<String>>,
}

impl Terminal {
    pub fn new(json: bool) -> Terminal {
        Terminal { json, diverted: None }
    }

    pub fn diverted(to: Sender<String>) -> Terminal {
        Terminal { json: false, diverted: Some(to) }
    }
}

impl Host for Terminal {
    fn print(&mut self, text: &str) -> ControlFlow<()> {
        match &self.diverted {
            Some(lines) => drop(lines.send(text.into())),
            None if self.json => output::line(&json!({ "printed": text }).to_string()),
            None => output::line(text),
        }
        ControlFlow::Continue(())
    }

    fn read(&mut self, path: &str, from: Option<&str>) -> io::Result<(String, String)> {
        let folder = from.and_then(|script| Path::new(script).parent()).unwrap_or(Path::new(""));
        let path: std::path::PathBuf = folder.join(path).components().collect();
        Ok((path.display().to_string(), read_text(File::open(&path)?)?))
    }
}
