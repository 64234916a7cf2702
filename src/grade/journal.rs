//! Each outcome is appended to a file as it comes, so that a run can be resumed.
//!
//! The first line gives the format. Each later line holds an outcome, under a hash of all that it
//! depends on, so one that no longer applies is never found.

use crate::digest::Digest;
use crate::files::{FileError, failed};
use crate::record::{Outcome, Versioned};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

const FORMAT: u32 = 1;
const FILE_NAME: &str = "journal.jsonl";

#[derive(Serialize, Deserialize)]
struct Entry<'a> {
    key: Digest,
    outcome: Cow<'a, Outcome>,
}

pub struct Journal {
    path: PathBuf,
    file: File,
    /// Tells runs with and without the sandbox apart.
    salt: Digest,
    earlier: FxHashMap<Digest, Outcome>,
    failure: OnceLock<io::Error>,
}

impl Journal {
    /// Without `resume`, it starts empty.
    pub fn open(folder: &Path, resume: bool, sandboxed: bool) -> Result<Self, FileError> {
        let path = folder.join(FILE_NAME);
        let attempt = || {
            let mut file = OpenOptions::new().read(true).append(true).create(true).open(&path)?;
            let earlier = if resume { read(&file)? } else { FxHashMap::default() };
            if earlier.is_empty() {
                file.set_len(0)?;
                serde_json::to_writer(&file, &Versioned { format: FORMAT })?;
            }
            // This also closes a line that was torn.
            file.write_all(b"\n")?;
            Ok((file, earlier))
        };
        let (file, earlier) = attempt().map_err(failed("use the journal", &path))?;
        Ok(Self { path, file, salt: Digest::of([[u8::from(sandboxed)]]), earlier, failure: OnceLock::new() })
    }

    pub fn recall(&self, key: Digest) -> Option<&Outcome> {
        if self.earlier.is_empty() { None } else { self.earlier.get(&Digest::of([self.salt, key])) }
    }

    /// If the disk is full, the run is asked to stop: what it went on to find would be lost.
    pub fn record(&self, key: Digest, outcome: &Outcome) {
        let entry = Entry { key: Digest::of([self.salt, key]), outcome: Cow::Borrowed(outcome) };
        let written = serde_json::to_string(&entry)
            .map_err(io::Error::from)
            .and_then(|line| (&self.file).write_all((line + "\n").as_bytes()));
        if let Err(error) = written {
            let _ = self.failure.set(error);
            crate::interrupt::request();
        }
    }

    pub fn close(self) -> Result<(), FileError> {
        self.failure
            .into_inner()
            .map_or(Ok(()), |error| Err(failed("write (--resume goes on from here)", &self.path)(error)))
    }
}

/// Passes over any line that is not whole.
fn read(file: &File) -> io::Result<FxHashMap<Digest, Outcome>> {
    let mut lines = BufReader::new(file).split(b'\n');
    if let Some(header) = lines.next().transpose()?
        && let Ok(Versioned { format }) = serde_json::from_slice(&header)
        && format != FORMAT
    {
        return Err(io::Error::other(format!(
            "it has format {format}, and this tilejudge reads format {FORMAT}; upgrade tilejudge"
        )));
    }
    let entry = |line: Vec<u8>| {
        serde_json::from_slice::<Entry<'_>>(&line).ok().map(|entry| (entry.key, entry.outcome.into_owned()))
    };
    lines.filter_map(|line| line.map(entry).transpose()).collect()
}
