//! The command `verify`.

use std::path::Path;

use onag_lang::ErrorKind;
use onag_verify::Refusal;
use serde_json::json;

use crate::limits::Limits;
use crate::report::Failure;
use crate::{files, output};

/// About the most memory that the checker needs for each byte of a certificate.
const GROWTH: usize = 32;

pub fn run(path: &Path, limits: &Limits) -> Result<(), Failure> {
    // The checker knows nothing of limits, so it gets a clock outside it and a file that fits.
    limits.only_job();
    let text = files::read_input(path, onag_verify::MAX_BYTES as u64)
        .map_err(|error| Failure::file("read", path, error))?;
    onag::memory::afford(text.len().saturating_mul(GROWTH))?;
    let proved = onag_verify::verify(&text).map_err(|refusal| {
        let kind = if refusal == Refusal::TooLarge { ErrorKind::Size } else { ErrorKind::Input };
        Failure::Other(kind, format!("{path:?} is refused: {refusal}"))
    })?;
    output::line(&match limits.json {
        true => json!({ "proved": proved }).to_string(),
        false => format!("Proved: {proved}"),
    });
    Ok(())
}
