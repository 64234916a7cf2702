//! Brightspace: `<id>-<id> - <Name> - Oct 10, 2025 1022 AM`, as a folder or before ` - <file>`.

use super::{Download, id};
use crate::record::Lms;

const GAP: &str = " - ";
const MONTHS: &str =
    "january february march april may june july august september october november december";

/// The first id is the student's.
pub fn download(entry: &str) -> Option<Download<'_>> {
    let (ids, rest) = entry.split_once(GAP)?;
    let (user, folder) = ids.split_once('-')?;
    id(user).and(id(folder))?;
    let (name, date, file) = rest.match_indices(GAP).find_map(|(at, _)| {
        let after = &rest[at + GAP.len()..];
        let (date, file) = after.split_once(GAP).unwrap_or((after, ""));
        let is_date = numbers(date).any(is_year);
        is_date.then_some((&rest[..at], date, file))
    })?;
    Some(Download {
        date,
        attempt: attempt(date).unwrap_or_default(),
        feedback_file: Some([ids, name, date, "feedback.html"].join(GAP)),
        ..Download::new(Lms::Brightspace, entry, name, user, file)
    })
}

fn numbers(date: &str) -> impl Iterator<Item = u64> {
    date.split(|c: char| !c.is_ascii_digit())
        .filter_map(|digits| digits.parse().ok())
}

fn is_year(number: u64) -> bool {
    (2000..2100).contains(&number)
}

/// Only a date whose every word is English can be read. Its day may come before its month, or after.
fn attempt(date: &str) -> Option<u64> {
    let date = date.to_lowercase();
    let pieces = date.split(|c: char| !c.is_alphabetic());
    let mut words = pieces.filter(|word| !word.is_empty());
    let month = words.next().filter(|word| word.len() >= 3)?;
    let month = MONTHS.split(' ').position(|name| name.starts_with(month))? as u64;
    let [day @ 1..=31, year, time @ ..2400] = numbers(&date).collect::<Vec<_>>()[..] else {
        return None;
    };
    let time = match &*String::from_iter(words) {
        "" => time,
        "am" => time % 1200,
        "pm" => time % 1200 + 1200,
        _ => return None,
    };
    is_year(year).then(|| ((year * 100 + month) * 100 + day) * 10_000 + time)
}
