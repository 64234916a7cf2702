//! The list of the files that a run wrote. Only those may be moved or deleted, and only while they
//! are unchanged.

use super::{check_format, save_json};
use crate::base::digest::Digest;
use crate::base::files::{self, FileError, WRITTEN, failed};
use crate::base::limits::Mib;
use crate::record::format_of;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

const FORMAT: u32 = 1;
const MAX_SIZE: Mib = Mib(64);
/// A file is hashed in parts of this size. Stored lists depend on it.
const PART: Mib = Mib(1);

/// A hash of each file that tilejudge wrote in one folder, by its path below that.
pub type Written = BTreeMap<PathBuf, Digest>;

#[derive(Serialize, Deserialize)]
struct List {
    format: u32,
    files: Written,
}

/// The list in `folder`, unless there is none that can be read. One of a later format is an error.
pub fn read(folder: &Path) -> Result<Option<Written>, FileError> {
    let path = folder.join(WRITTEN);
    let json = files::read(&path, MAX_SIZE).unwrap_or_default();
    check_format(format_of(&json), FORMAT).map_err(failed("use", &path))?;
    let stays_inside =
        |name: &PathBuf| (name.components()).all(|part| matches!(part, Component::Normal(_)));
    let files = serde_json::from_slice(&json).map(|list: List| list.files);
    Ok(files.ok().filter(|files| files.keys().all(stays_inside)))
}

pub fn save(folder: &Path, files: Written) -> Result<(), FileError> {
    let format = FORMAT;
    save_json(&folder.join(WRITTEN), &List { format, files })
}

/// The files in `folder` that are still as they were written.
pub fn unchanged(folder: &Path, files: Written) -> Written {
    let is_same = |(name, digest): &(PathBuf, _)| digest_at(&folder.join(name)) == Some(*digest);
    files.into_par_iter().filter(is_same).collect()
}

/// Deletes the unchanged files and the list, and each folder that this leaves empty.
pub fn delete(folder: &Path, files: Written) {
    for name in unchanged(folder, files).into_keys().chain([WRITTEN.into()]) {
        if std::fs::remove_file(folder.join(&name)).is_ok() {
            // This fails, as it should, unless the folder is empty.
            let _ = std::fs::remove_dir(folder.join(name).parent().unwrap_or(folder));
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
    let (mut parts, mut part) = (Vec::new(), Vec::new());
    while (&file).take(PART.bytes()).read_to_end(&mut part)? > 0 {
        parts.push(Digest::of([&part]));
        part.clear();
    }
    Ok(Digest::of(parts))
}
