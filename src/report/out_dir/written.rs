//! The list of the files that a run wrote. Only those may be moved or deleted, and only while they
//! are unchanged.

use crate::base::digest::Digest;
use crate::base::files::{self, FileError, Staged, failed};
use crate::base::limits::Mib;
use crate::record::{UnknownFormat, Versioned};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

pub const FILE: &str = ".written.json";
const FORMAT: u32 = 1;
const MAX_SIZE: Mib = Mib(64);
/// A file is hashed in parts of this size. Stored lists depend on it.
const PART: Mib = Mib(1);

/// The files that tilejudge wrote in one folder.
#[derive(Serialize, Deserialize)]
pub struct Written {
    format: u32,
    /// A hash of each, by its path below the folder.
    pub files: BTreeMap<PathBuf, Digest>,
}

impl Written {
    /// A list of these files.
    pub fn new(files: BTreeMap<PathBuf, Digest>) -> Self {
        Self {
            format: FORMAT,
            files,
        }
    }

    /// The list in `folder`, unless there is none that can be read. One of a later format is an error.
    pub fn read(folder: &Path) -> Result<Option<Self>, FileError> {
        let path = folder.join(FILE);
        let json = files::read(&path, MAX_SIZE).unwrap_or_default();
        if let Ok(Versioned { format }) = serde_json::from_slice(&json) {
            UnknownFormat::check(format, FORMAT)
                .map_err(|error| failed("use", &path)(io::Error::other(error)))?;
        }
        let stays_inside =
            |name: &PathBuf| (name.components()).all(|part| matches!(part, Component::Normal(_)));
        let list = serde_json::from_slice::<Self>(&json).ok();
        Ok(list.filter(|list| list.files.keys().all(stays_inside)))
    }

    /// Stores the list in `folder`.
    pub fn save(&self, folder: &Path) -> Result<(), FileError> {
        Staged::write(&folder.join(FILE), |file| {
            Ok(serde_json::to_writer_pretty(file, self)?)
        })?
        .replace()
    }

    /// The names of the files in `folder` that are still as they were written.
    pub fn unchanged(&self, folder: &Path) -> BTreeSet<PathBuf> {
        let files = self.files.par_iter();
        let same = files.filter(|(name, digest)| digest_at(&folder.join(name)) == Some(**digest));
        same.map(|(name, _)| name.clone()).collect()
    }

    /// Deletes the unchanged files and the list, and each folder that this leaves empty.
    pub fn delete(&self, folder: &Path) {
        for name in self.unchanged(folder).into_iter().chain([FILE.into()]) {
            if std::fs::remove_file(folder.join(&name)).is_ok() {
                // This fails, as it should, unless the folder is empty.
                let _ = std::fs::remove_dir(folder.join(name).parent().unwrap_or(folder));
            }
        }
    }
}

/// The hash of a regular file. A symlink has none, as tilejudge writes none.
pub fn digest_at(path: &Path) -> Option<Digest> {
    let file = files::open(path).ok().filter(|_| !path.is_symlink())?;
    digest_of(file).ok()
}

/// The hash of a file, which may be too large to hold.
pub fn digest_of(file: File) -> io::Result<Digest> {
    let mut parts = Vec::new();
    let mut part = Vec::new();
    while (&file).take(PART.bytes()).read_to_end(&mut part)? > 0 {
        parts.push(Digest::of([&part]));
        part.clear();
    }
    Ok(Digest::of(parts))
}
