//! The files of a run that has no list of them: version 0.1 wrote none, and a copy may lack it.
//!
//! They are told by their looks, so they are moved out of the next run's way and never deleted.

use super::heading::Heading;
use super::{FEEDBACK, FEEDBACK_ZIP, FINDINGS, GRADEBOOK, HTML, LAST_COMPLETE, REPORT};
use crate::base::files::{self, MAX_CASE};
use serde_json::Value;
use std::path::{Path, PathBuf};

/// A comment at the start of each page, and at the end of each zip.
pub const SIGNATURE: &str = "written by tilejudge";
/// Each file that version 0.1 wrote, and a text at one of its ends that shows that it did.
const MARKS: [(&str, &str); 8] = [
    (LAST_COMPLETE, "\"tilejudge\""),
    (HTML, SIGNATURE),
    ("junit.xml", "name=\"tilejudge\""),
    ("grades.csv", "\u{feff}submission,id,"),
    ("summary.md", "## tilejudge"),
    ("results.json", "\"tilejudge\""),
    (FEEDBACK_ZIP, SIGNATURE),
    ("sources.zip", SIGNATURE),
];
const MARK_WITHIN_BYTES: usize = 100;

/// The files in `out` of the run whose report has this heading, as paths below `out`.
pub fn find(out: &Path, heading: &Heading) -> Vec<PathBuf> {
    let read = |name: &Path| files::read(&out.join(name), MAX_CASE).unwrap_or_default();
    let has_mark = |(name, mark): &(PathBuf, &str)| {
        let bytes = read(name);
        let start = String::from_utf8_lossy(&bytes[..bytes.len().min(MARK_WITHIN_BYTES)]);
        start.contains(mark) || bytes.ends_with(mark.as_bytes())
    };
    let pages = entries(out, FEEDBACK).map(|name| (name, SIGNATURE));
    let marked = pages.chain(MARKS.map(|(name, mark)| (name.into(), mark)));
    let mut names = Vec::from_iter(marked.filter(has_mark).map(|(name, _)| name));
    names.push(REPORT.into());
    if !heading.0["gradebook"].is_null() && out.join(GRADEBOOK).is_file() {
        names.push(GRADEBOOK.into());
    }
    if heading.is_stress() {
        let report: Value = serde_json::from_slice(&read(REPORT.as_ref())).unwrap_or_default();
        let findings = report["findings"].as_array().into_iter().flatten();
        let texts = findings.flat_map(|one| [&one["input"], &one["expected"]]);
        let texts = Vec::from_iter(texts.filter_map(Value::as_str).map(str::as_bytes));
        names.extend(entries(out, FINDINGS).filter(|name| texts.contains(&&*read(name))));
    }
    names
}

/// Hidden files are the new run's, not yet in place.
fn entries(out: &Path, folder: &'static str) -> impl Iterator<Item = PathBuf> {
    (out.join(folder).read_dir().into_iter().flatten().flatten())
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()))
        .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        .map(move |entry| Path::new(folder).join(entry.file_name()))
}
