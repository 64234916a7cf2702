//! The learning management systems: how each names its downloads, and lays out its gradebook.
//!
//! To add one, write a file like `brightspace.rs`, list it in [`downloads`], and give `record::Lms`
//! a variant. If it has a gradebook, write one like `canvas_gradebook.rs`, and list it in [`layout`].

mod blackboard;
mod brightspace;
mod canvas;
mod canvas_gradebook;
mod gradescope;
mod moodle;
mod moodle_gradebook;

pub use blackboard::author_in_receipt;
pub use canvas::without_counter;
pub use gradescope::{METADATA, authors_by_folder};

use super::sheet::{Layout, NoMaximum, Sheet};
use crate::record::Lms;
use std::collections::{BTreeMap, BTreeSet};

/// The files that the systems add to their downloads.
pub const INDEXES: [&str; 2] = ["index.html", METADATA];
/// A gradebook's titles are among this many first rows.
const MAX_TITLE_ROWS: usize = 10;

/// Those of one folder's `entries` that a system has named. `canvas_ids` are the user ids on the
/// teacher's Canvas gradebook, if there is one.
pub fn downloads<'a>(
    entries: impl IntoIterator<Item = &'a str>,
    canvas_ids: &BTreeSet<String>,
) -> BTreeMap<&'a str, Download<'a>> {
    let entries = BTreeSet::from_iter(entries);
    let each = |read: fn(&'a str) -> _| entries.iter().copied().filter_map(read).collect();
    // A name that fits two systems is the later one's.
    let by_system = [
        canvas::downloads(&entries, canvas_ids),
        blackboard::downloads(&entries),
        gradescope::downloads(&entries),
        each(brightspace::download),
        each(moodle::download),
    ];
    let all = by_system.into_iter().flatten();
    all.map(|download| (download.entry, download)).collect()
}

/// The layout of `sheet`, if it is some system's gradebook.
pub fn layout(sheet: &Sheet) -> Option<Result<Layout, NoMaximum>> {
    let tops = || 0..sheet.rows.len().min(MAX_TITLE_ROWS);
    (tops().find_map(|top| canvas_gradebook::layout(sheet, top).map(Ok)))
        .or_else(|| tops().find_map(|top| moodle_gradebook::layout(sheet, top + 1)))
}

/// What the name of a downloaded file or folder says.
pub struct Download<'a> {
    pub lms: Lms,
    /// The whole name.
    pub entry: &'a str,
    /// The student's name and id. Moodle's default group has no id.
    pub name: &'a str,
    pub id: &'a str,
    /// What the student called the file. It is empty for a folder.
    pub file: &'a str,
    pub kind: Kind,
    pub is_late: bool,
    /// When it was handed in, as the name spells that, if it does.
    pub date: &'a str,
    /// That time as a number, which is larger for a later attempt. It is 0 if it cannot be read.
    pub attempt: u64,
    /// The name under which the bulk upload takes a feedback page.
    pub feedback_file: Option<String>,
}

/// Where a downloaded file came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Uploaded,
    /// The student typed it into a form.
    Typed,
    /// The system wrote it, with the student's full name.
    Receipt,
}

impl<'a> Download<'a> {
    fn new(lms: Lms, entry: &'a str, name: &'a str, id: &'a str, file: &'a str) -> Self {
        Self {
            lms,
            entry,
            name,
            id,
            file,
            kind: Kind::Uploaded,
            is_late: false,
            date: "",
            attempt: 0,
            feedback_file: None,
        }
    }
}

/// A number as a database prints it.
fn id(text: &str) -> Option<u64> {
    text.parse().ok().filter(|_| !text.starts_with(['0', '+']))
}
