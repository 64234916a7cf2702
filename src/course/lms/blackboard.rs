//! Blackboard: `<Assignment>_<user>_attempt_YYYY-MM-DD-HH-MM-SS_<file>`, and a receipt for each
//! attempt, which has `.txt` in place of `_<file>`.

use super::{Download, Kind, id};
use crate::record::{Author, Lms};
use std::collections::BTreeSet;

/// Both the assignment's name and a user's may have underscores, so the assignment's is taken to be
/// all that the entries share.
pub fn downloads<'a>(entries: &BTreeSet<&'a str>) -> Vec<Download<'a>> {
    let mut downloads: Vec<_> = entries.iter().copied().filter_map(read).collect();
    let first = downloads.first().map_or("", |first| first.name);
    let mut starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let is_shared = |start: &&str| downloads.iter().all(|one| one.name.starts_with(start));
    let assignment = starts.find(is_shared).unwrap_or_default();
    for download in &mut downloads {
        download.name = &download.name[assignment.len()..];
        download.id = download.name;
    }
    downloads
}

fn read(entry: &str) -> Option<Download<'_>> {
    let (student, rest) = entry.split_once("_attempt_")?;
    let (date, rest) = rest.split_at_checked("YYYY-MM-DD-HH-MM-SS".len())?;
    let is_date = date.split('-').map(str::len).eq([4, 2, 2, 2, 2, 2]);
    let (kind, file) = match rest {
        ".txt" => (Kind::Receipt, "receipt.txt"),
        _ => (Kind::Uploaded, rest.strip_prefix('_')?),
    };
    Some(Download {
        kind,
        attempt: id(&date.replace('-', "")).filter(|_| is_date)?,
        ..Download::new(Lms::Blackboard, entry, student, student, file)
    })
}

/// From a receipt's first line, which in any language is like `Name: Ada Lovelace (alovelace)`.
pub fn author_in_receipt(receipt: &str) -> Option<Author> {
    let (_, student) = receipt.lines().next()?.split_once(':')?;
    let (name, user) = student.trim().strip_suffix(')')?.rsplit_once('(')?;
    (!name.is_empty()).then(|| Author {
        name: name.trim().to_owned(),
        id: Some(user.to_owned()),
        email: None,
    })
}
