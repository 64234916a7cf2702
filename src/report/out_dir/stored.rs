//! What the JSON files in an `--out` folder have in common.

use crate::base::files::{FileError, Staged};
use crate::record::{UnknownFormat, Versioned};
use std::io;
use std::path::Path;

/// The format that the JSON says that it has.
pub fn format_of(json: &[u8]) -> Option<u32> {
    let Versioned { format } = serde_json::from_slice(json).ok()?;
    Some(format)
}

/// Fails for a format that only a later tilejudge reads.
pub fn check_format(found: Option<u32>, known: u32) -> io::Result<()> {
    UnknownFormat::check(found.unwrap_or(known), known).map_err(io::Error::other)
}

pub fn save(path: &Path, value: &impl serde::Serialize) -> Result<(), FileError> {
    Staged::write(path, |file| Ok(serde_json::to_writer_pretty(file, value)?))?.replace()
}
