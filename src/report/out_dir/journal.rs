//! Each outcome is appended to a file as it comes, so that a run can be resumed.
//!
//! The first line gives the format. Each later line holds an outcome, under a hash of all that it
//! depends on, so one that no longer applies is never found.

use crate::base::digest::Digest;
use crate::base::files::{FileError, failed};
use crate::base::limits::Mib;
use crate::record::{self, Outcome};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

const FORMAT: u32 = 1;
/// Far more than any outcome takes.
const MAX_LINE: Mib = Mib(16);

#[derive(Serialize, Deserialize)]
struct Entry<'a> {
    key: Digest,
    outcome: Cow<'a, Outcome>,
}

/// The outcomes of earlier runs, and the file that this run's are added to.
pub struct Journal {
    path: PathBuf,
    file: File,
    /// Tells runs with and without the sandbox apart.
    salt: Digest,
    earlier: FxHashMap<Digest, Outcome>,
    failure: OnceLock<io::Error>,
}

impl Journal {
    /// Reads the journal at `path`, or starts one.
    pub(super) fn open(path: &Path, sandboxed: bool) -> Result<Self, FileError> {
        let attempt = || {
            let mut options = File::options();
            let mut file = options.read(true).append(true).create(true).open(path)?;
            let earlier = read(&file)?;
            if earlier.is_empty() {
                file.set_len(0)?;
                write!(file, "{}", serde_json::json!({"format": FORMAT}))?;
            }
            // This also closes a line that was torn.
            file.write_all(b"\n")?;
            Ok((file, earlier))
        };
        let (file, earlier) = attempt().map_err(failed("use the journal", path))?;
        Ok(Self {
            path: path.to_owned(),
            file,
            salt: Digest::of([[u8::from(sandboxed)]]),
            earlier,
            failure: OnceLock::new(),
        })
    }

    /// The outcome that an earlier run stored under `key`.
    pub fn recall(&self, key: Digest) -> Option<&Outcome> {
        if self.earlier.is_empty() {
            return None;
        }
        self.earlier.get(&Digest::of([self.salt, key]))
    }

    /// If the disk is full, the run is asked to stop: what it went on to find would be lost.
    pub fn record(&self, key: Digest, outcome: &Outcome) {
        let entry = Entry {
            key: Digest::of([self.salt, key]),
            outcome: Cow::Borrowed(outcome),
        };
        let written = serde_json::to_string(&entry)
            .map_err(io::Error::from)
            .and_then(|line| (&self.file).write_all((line + "\n").as_bytes()));
        if let Err(error) = written {
            let _ = self.failure.set(error);
            crate::base::interrupt::request();
        }
    }

    /// Fails if any outcome could not be written.
    pub fn close(self) -> Result<(), FileError> {
        let written = self.failure.into_inner().map_or(Ok(()), Err);
        written.map_err(failed("write (--resume goes on from here)", &self.path))
    }
}

/// Fails if the file is a journal of a later format.
pub(super) fn check_format(path: &Path) -> Result<(), FileError> {
    super::check_format(format_of(path), FORMAT).map_err(failed("use the journal", path))
}

/// Whether the file is plainly no journal, and so the user's own. One that is damaged is not.
pub(super) fn is_foreign(path: &Path) -> bool {
    path.is_symlink() || (!first_line(path).is_empty() && format_of(path).is_none())
}

pub(super) fn format_of(path: &Path) -> Option<u32> {
    record::format_of(&first_line(path))
}

/// It is empty if it cannot be read.
fn first_line(path: &Path) -> Vec<u8> {
    let line = crate::base::files::open(path).and_then(|file| next_line(&mut BufReader::new(file)));
    line.unwrap_or_default()
}

/// Passes over any line that is not a whole entry.
fn read(file: &File) -> io::Result<FxHashMap<Digest, Outcome>> {
    let mut reader = BufReader::new(file);
    let mut outcomes = FxHashMap::default();
    loop {
        let line = next_line(&mut reader)?;
        if line.is_empty() {
            return Ok(outcomes);
        }
        if let Ok(Entry { key, outcome }) = serde_json::from_slice(&line) {
            outcomes.insert(key, outcome.into_owned());
        }
    }
}

/// Empty at the end of the file.
fn next_line(reader: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    if reader.take(MAX_LINE.bytes()).read_until(b'\n', &mut line)? as u64 == MAX_LINE.bytes() {
        return Err(io::Error::other(format!(
            "it has a line of over {MAX_LINE}, so it is damaged; leave out --resume"
        )));
    }
    Ok(line)
}
