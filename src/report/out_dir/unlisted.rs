//! The files of a run that has no list of them, as version 0.1 wrote none.
//!
//! They are told by their looks, so they are moved out of the next run's way and never deleted.

use super::heading::Heading;
use super::run_files::*;
use crate::record::Command;
use std::collections::BTreeSet;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// Each file, and a text near its start that shows that tilejudge wrote it.
const MARKS: [(&str, &str); 7] = [
    (REPORT, ""),
    (LAST_COMPLETE, "\"tilejudge\""),
    (HTML, PAGE_SIGNATURE),
    (JUNIT, "name=\"tilejudge\""),
    (CSV, "\u{feff}submission,id,"),
    (MARKDOWN, "## tilejudge"),
    (GRADESCOPE, "\"tilejudge\""),
];
const MARK_WITHIN_BYTES: u64 = 100;

/// The files in `out` of the run whose report has this heading, as paths below `out`.
pub fn find(out: &Path, heading: &Heading) -> BTreeSet<PathBuf> {
    let mut names = BTreeSet::new();
    for (name, mark) in MARKS {
        if has_mark(&out.join(name), mark) {
            names.insert(name.into());
        }
    }
    for name in [FEEDBACK_ZIP, SOURCES_ZIP] {
        if is_own_zip(&out.join(name)).unwrap_or(false) {
            names.insert(name.into());
        }
    }
    if heading.has_gradebook && out.join(GRADEBOOK).is_file() {
        names.insert(GRADEBOOK.into());
    }
    names.extend(entries(out, FEEDBACK).filter(|name| has_mark(&out.join(name), PAGE_SIGNATURE)));
    if heading.command == Command::Stress {
        names.extend(entries(out, FINDINGS).filter(|name| is_finding(name, heading)));
    }
    names
}

fn entries<'a>(out: &Path, folder: &'a str) -> impl Iterator<Item = PathBuf> + use<'a> {
    let entries = std::fs::read_dir(out.join(folder))
        .into_iter()
        .flatten()
        .flatten();
    // Hidden files are the new run's, not yet in place.
    let names = entries
        .map(|entry| entry.file_name())
        .filter(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.map(move |name| Path::new(folder).join(name))
}

fn has_mark(path: &Path, mark: &str) -> bool {
    let mut start = Vec::new();
    let is_read = crate::base::files::open(path)
        .and_then(|file| file.take(MARK_WITHIN_BYTES).read_to_end(&mut start))
        .is_ok();
    is_read && String::from_utf8_lossy(&start).contains(mark)
}

fn is_own_zip(path: &Path) -> io::Result<bool> {
    let mut file = crate::base::files::open(path)?;
    let mut end = [0; ZIP_SIGNATURE.len()];
    file.seek(SeekFrom::End(-(end.len() as i64)))?;
    file.read_exact(&mut end)?;
    Ok(end == ZIP_SIGNATURE.as_bytes())
}

fn is_finding(name: &Path, heading: &Heading) -> bool {
    let name = name.to_string_lossy();
    let stem = name.strip_suffix(".in").or(name.strip_suffix(".out"));
    let mut puzzles = heading.puzzles.iter();
    stem.is_some_and(|stem| puzzles.any(|size| stem.contains(&format!("-{}", size.puzzle))))
}
