//! The names that learning management systems give to what they download.

mod blackboard;
mod brightspace;
mod canvas;
mod gradescope;

pub use blackboard::author_in_receipt;
pub use canvas::without_counter;
pub use gradescope::{METADATA, authors_by_folder};

use crate::record::Lms;
use std::collections::{BTreeMap, BTreeSet};

/// What the name of a downloaded file or folder says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Download<'a> {
    pub lms: Lms,
    pub name: &'a str,
    /// The student's id. Moodle's default group has none.
    pub id: &'a str,
    /// The rest, which is what the student called the file. It is empty for a folder.
    pub file: &'a str,
    pub is_late: bool,
    /// It is what the student typed into a form, and no file of theirs.
    pub is_typed: bool,
    /// When it was handed in, as the name spells that, if it does.
    pub date: &'a str,
    pub attempt: Attempt,
    /// The name under which the bulk upload takes a feedback page.
    pub feedback_file: Option<String>,
}

/// When a file was handed in, as the digits of the date and time. It is 0 where that is not known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Attempt(u64);

impl<'a> Download<'a> {
    fn new(lms: Lms, name: &'a str, id: &'a str, file: &'a str) -> Self {
        Self {
            lms,
            name,
            id,
            file,
            is_late: false,
            is_typed: false,
            date: "",
            attempt: Attempt::default(),
            feedback_file: None,
        }
    }
}

/// The entries of one folder that a system has named.
pub fn read_all<'a>(entries: &BTreeSet<&'a str>) -> BTreeMap<&'a str, Download<'a>> {
    read_with_ids(entries, &BTreeSet::new())
}

/// The same, given the user ids on a Canvas gradebook.
pub fn read_with_ids<'a>(
    entries: &BTreeSet<&'a str>,
    canvas_ids: &BTreeSet<String>,
) -> BTreeMap<&'a str, Download<'a>> {
    let mut downloads = canvas::read_all(entries, canvas_ids);
    downloads.extend(blackboard::read_all(entries));
    for &entry in entries {
        let download = moodle(entry)
            .or_else(|| brightspace::read(entry))
            .or_else(|| gradescope::read(entry).filter(|_| entries.contains(METADATA)));
        downloads.extend(download.map(|download| (entry, download)));
    }
    downloads
}

/// Whether a system has given this name, so that a dot at its start does not hide it. macOS keeps a
/// file's attributes under `._` and its name.
pub fn is_download(name: &str) -> bool {
    !name.starts_with("._") && !read_all(&BTreeSet::from([name])).is_empty()
}

/// A number as a database prints it.
fn id(text: &str) -> Option<u64> {
    text.parse().ok().filter(|_| !text.starts_with(['0', '+']))
}

/// `<Full Name>_<id>_assignsubmission_<kind>`, and then perhaps `_<file>`.
fn moodle(entry: &str) -> Option<Download<'_>> {
    let (student, rest) = entry.split_once("_assignsubmission_")?;
    let numbered = student
        .rsplit_once('_')
        .filter(|(_, end)| id(end).is_some());
    let (name, number) = numbered.unwrap_or((student, ""));
    let (kind, file) = rest.split_once('_').unwrap_or((rest, ""));
    // The upload takes the second part between underscores for the id, and skips hidden files.
    let plain_name = name.trim_start_matches(['.', '~', ' ']).replace('_', " ");
    Some(Download {
        is_typed: kind == "onlinetext",
        feedback_file: numbered
            .map(|_| format!("{plain_name}_{number}_assignsubmission_file_feedback.html")),
        ..Download::new(Lms::Moodle, name, number, file)
    })
}
