//! Each outcome is appended to a file as it comes, so that a run can be resumed.
//!
//! The first line gives the format. Each later line holds an outcome, under a hash of all that it
//! depends on, so one that no longer applies is never found.

use crate::base::digest::Digest;
use crate::base::files::{FileError, failed};
use crate::base::limits::Mib;
use crate::record::{Outcome, UnknownFormat, Versioned};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::fs::{File, OpenOptions};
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
        let path = path.to_owned();
        let attempt = || {
            let mut file = OpenOptions::new()
                .read(true)
                .append(true)
                .create(true)
                .open(&path)?;
            let earlier = read(&file)?;
            if earlier.is_empty() {
                file.set_len(0)?;
                serde_json::to_writer(&file, &Versioned { format: FORMAT })?;
            }
            // This also closes a line that was torn.
            file.write_all(b"\n")?;
            Ok((file, earlier))
        };
        let (file, earlier) = attempt().map_err(failed("use the journal", &path))?;
        Ok(Self {
            path,
            file,
            salt: Digest::of([[u8::from(sandboxed)]]),
            earlier,
            failure: OnceLock::new(),
        })
    }

    /// The outcome that an earlier run stored under `key`.
    pub fn recall(&self, key: Digest) -> Option<&Outcome> {
        if self.earlier.is_empty() {
            None
        } else {
            self.earlier.get(&Digest::of([self.salt, key]))
        }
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
        self.failure.into_inner().map_or(Ok(()), |error| {
            Err(failed("write (--resume goes on from here)", &self.path)(
                error,
            ))
        })
    }
}

/// Fails if the file is a journal of a later format.
pub(super) fn check_format(path: &Path) -> Result<(), FileError> {
    UnknownFormat::check(format_of(path).unwrap_or(FORMAT), FORMAT)
        .map_err(|error| failed("use the journal", path)(io::Error::other(error)))
}

/// Whether the file is plainly no journal, and so the user's own. One that is damaged is not.
pub(super) fn is_foreign(path: &Path) -> bool {
    let has_text = first_line(path).is_ok_and(|line| !line.is_empty());
    path.is_symlink() || (has_text && format_of(path).is_none())
}

/// The format that the file's first line gives.
pub(super) fn format_of(path: &Path) -> Option<u32> {
    let header: Versioned = serde_json::from_slice(&first_line(path).ok()?).ok()?;
    Some(header.format)
}

fn first_line(path: &Path) -> io::Result<Vec<u8>> {
    next_line(&mut BufReader::new(crate::base::files::open(path)?))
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
