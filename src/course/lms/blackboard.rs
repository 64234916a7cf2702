//! Blackboard: `<Assignment>_<user>_attempt_YYYY-MM-DD-HH-MM-SS_<file>`, and a receipt for each
//! attempt, which has `.txt` in place of `_<file>`.

use super::{Attempt, Download};
use crate::record::{Author, Lms};
use std::collections::{BTreeMap, BTreeSet};

const STAMP: &str = "0000-00-00-00-00-00";

/// The name of each download is all that stands before `_attempt_`, less the assignment's name
/// where the downloads agree on one. A receipt has no `file`.
pub fn read_all<'a>(entries: &BTreeSet<&'a str>) -> BTreeMap<&'a str, Download<'a>> {
    let read = |&entry: &&'a str| Some((entry, read(entry)?));
    let mut downloads: BTreeMap<_, _> = entries.iter().filter_map(read).collect();
    // Both the assignment's name and a user's may have underscores.
    let first = downloads.values().next().map_or("", |first| first.name);
    let mut starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let is_shared = |start: &&str| downloads.values().all(|one| one.name.starts_with(start));
    let assignment = starts.find(is_shared).unwrap_or_default();
    for download in downloads.values_mut() {
        download.name = &download.name[assignment.len()..];
        download.id = download.name;
    }
    downloads
}

fn read(entry: &str) -> Option<Download<'_>> {
    let (student, rest) = entry.split_once("_attempt_")?;
    let (stamp, rest) = rest.split_at_checked(STAMP.len())?;
    let fits = |(got, wanted): (u8, u8)| got == wanted || (wanted == b'0' && got.is_ascii_digit());
    if !stamp.bytes().zip(STAMP.bytes()).all(fits) {
        return None;
    }
    let file = if rest == ".txt" {
        ""
    } else {
        rest.strip_prefix('_')?
    };
    Some(Download {
        attempt: Attempt(stamp.replace('-', "").parse().ok()?),
        is_typed: file.is_empty(),
        ..Download::new(Lms::Blackboard, student, student, file)
    })
}

/// From a receipt's first line, which in any language is like `Name: Ada Lovelace (alovelace)`.
pub fn author_in_receipt(receipt: &str) -> Option<Author> {
    let (_, student) = receipt.lines().next()?.split_once(':')?;
    let (name, user) = student.trim().strip_suffix(')')?.rsplit_once('(')?;
    Some(Author {
        name: Some(name.trim())
            .filter(|name| !name.is_empty())?
            .to_owned(),
        id: Some(user.to_owned()),
        email: None,
    })
}
