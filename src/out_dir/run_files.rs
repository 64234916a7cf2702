//! The names of a run's files, and how they are told from the user's own.

use crate::puzzle::Puzzles;
use crate::record::Settings;
use std::collections::BTreeSet;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// The run as JSON, from which every other report can be made.
pub const REPORT: &str = "report.json";
/// The teacher's page.
pub const HTML: &str = "report.html";
/// The results for CI.
pub const JUNIT: &str = "junit.xml";
/// The marks for a spreadsheet.
pub const CSV: &str = "grades.csv";
/// The summary for a pull request.
pub const MARKDOWN: &str = "summary.md";
/// The teacher's own gradebook, filled.
pub const GRADEBOOK: &str = "gradebook.csv";
/// The results for Gradescope.
pub const GRADESCOPE: &str = "results.json";
/// The contestants' pages, for an LMS's bulk upload.
pub const FEEDBACK_ZIP: &str = "feedback.zip";
/// The code that was graded.
pub const SOURCES_ZIP: &str = "sources.zip";
/// The folder of contestants' own pages.
pub const FEEDBACK: &str = "feedback";
/// The folder of a stress run's counterexamples.
pub const FINDINGS: &str = "findings";
/// The results so far, for `--resume`.
pub const JOURNAL: &str = "journal.jsonl";
/// The earlier run's journal, while a new run is under way.
pub const EARLIER_JOURNAL: &str = ".earlier-journal.jsonl";
/// Beside a partial report, the last complete one.
pub const LAST_COMPLETE: &str = "report.previous.json";

/// How every page starts.
pub const PAGE_SIGNATURE: &str = "<!doctype html>\n<!-- written by tilejudge -->";

/// The comment with which every zip ends.
pub const ZIP_SIGNATURE: &str = "written by tilejudge";

/// Each file, and a text near its start that shows that tilejudge wrote it.
const MARKS: [(&str, &str); 8] = [
    (REPORT, ""),
    (LAST_COMPLETE, ""),
    (EARLIER_JOURNAL, ""),
    (HTML, PAGE_SIGNATURE),
    (JUNIT, "name=\"tilejudge\""),
    (CSV, "submission"),
    (MARKDOWN, "## tilejudge"),
    (GRADESCOPE, "\"tilejudge\""),
];
const MARK_WITHIN_BYTES: u64 = 100;

/// The files in `out` that a run wrote, as paths below it.
pub fn find(out: &Path) -> BTreeSet<PathBuf> {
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
    names.extend(entries(out, FEEDBACK).filter(|name| has_mark(&out.join(name), PAGE_SIGNATURE)));
    names.extend(entries(out, FINDINGS).filter(|name| is_finding(name)));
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
    let is_read = crate::files::open(path)
        .and_then(|file| file.take(MARK_WITHIN_BYTES).read_to_end(&mut start))
        .is_ok();
    is_read && String::from_utf8_lossy(&start).contains(mark)
}

fn is_own_zip(path: &Path) -> io::Result<bool> {
    let mut file = crate::files::open(path)?;
    let mut end = [0; ZIP_SIGNATURE.len()];
    file.seek(SeekFrom::End(-(end.len() as i64)))?;
    file.read_exact(&mut end)?;
    Ok(end == ZIP_SIGNATURE.as_bytes())
}

fn is_finding(name: &Path) -> bool {
    let name = name.to_string_lossy();
    let stem = name
        .strip_suffix(".in")
        .or(name.strip_suffix(".out"))
        .unwrap_or_default();
    Puzzles::built_in(&Settings::default())
        .named()
        .iter()
        .any(|puzzle| stem.ends_with(&format!("-{}", puzzle.id)))
}
