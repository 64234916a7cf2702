//! The names that learning management systems give to what they download.

mod blackboard;
mod brightspace;
mod canvas;
mod gradescope;
#[cfg(test)]
mod tests;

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
    /// The student's id.
    pub id: &'a str,
    /// The rest, which is what the student called the file. It is empty for a folder.
    pub file: &'a str,
    pub is_late: bool,
    /// It is what the student typed into a form, and no file of theirs.
    pub is_typed: bool,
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
            attempt: Attempt::default(),
            feedback_file: None,
        }
    }
}

/// The entries of one folder that a system has named.
pub fn read_all<'a>(entries: &BTreeSet<&'a str>) -> BTreeMap<&'a str, Download<'a>> {
    let mut downloads = canvas::read_all(entries);
    downloads.extend(blackboard::read_all(entries));
    for &entry in entries {
        let download = moodle(entry)
            .or_else(|| brightspace::read(entry))
            .or_else(|| gradescope::read(entry).filter(|_| entries.contains(METADATA)));
        downloads.extend(download.map(|download| (entry, download)));
    }
    downloads
}

/// A number as a database prints it.
fn id(text: &str) -> Option<u64> {
    text.parse().ok().filter(|_| !text.starts_with(['0', '+']))
}

/// `<Full Name>_<id>_assignsubmission_<kind>`, and then perhaps `_<file>`.
fn moodle(entry: &str) -> Option<Download<'_>> {
    let (student, rest) = entry.split_once("_assignsubmission_")?;
    let (name, number) = student.rsplit_once('_')?;
    id(number)?;
    let (kind, file) = rest.split_once('_').unwrap_or((rest, ""));
    // The upload takes the second part between underscores for the id.
    let plain_name = name.replace('_', " ");
    Some(Download {
        is_typed: kind == "onlinetext",
        feedback_file: Some(format!(
            "{plain_name}_{number}_assignsubmission_file_feedback.html"
        )),
        ..Download::new(Lms::Moodle, name, number, file)
    })
}
