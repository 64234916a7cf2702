//! Canvas: `<name>[_LATE]_<userid>_<fileid>_<file>`, and its forms for typed and anonymous work.

use super::{Download, Kind, id};
use crate::record::Lms;
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

/// What plain names such as `hw_2_7_ada.c` start with. A group that is called so has a number too.
const COURSEWORK: &str = "assignment cs ex exam exercise group homework hw lab problem project \
                          pset quiz task team test week";

/// A Canvas name, with the id that it gives to the upload.
struct Upload<'a> {
    download: Download<'a>,
    number: u64,
}

/// The entries that Canvas has named. `listed` are the user ids on its gradebook, if that is at hand.
pub fn downloads<'a>(entries: &BTreeSet<&'a str>, listed: &BTreeSet<String>) -> Vec<Download<'a>> {
    let read = |&entry: &&'a str| anonymous(entry).or_else(|| typed(entry)).ok_or(entry);
    let (mut downloads, others): (Vec<_>, Vec<_>) = entries.iter().map(read).partition_result();
    let mut uploads = uploads(others, listed);

    // Plain names can look like Canvas's by chance. In a download, an id has one name. The members
    // of a group may share an upload, and an archive may lie beside what it was unpacked to.
    let stem = |one: &Upload<'a>| one.download.file.split('.').next();
    let students = uploads.iter().map(|one| &one.download);
    let names = count_values(students.map(|one| (one.id, one.name)));
    let stems = count_values(uploads.iter().map(|one| (one.number, stem(one))));
    let is_listed = |one: &Upload<'_>| listed.contains(one.download.id);
    uploads.retain(|one| {
        let is_date = matches!(id(one.download.id), Some(1990..=2099)) && one.number <= 12;
        let agrees = names[one.download.id] == 1 && stems[&one.number] == 1;
        agrees && (is_listed(one) || !(is_date || is_coursework(one.download.name)))
    });
    // Where all have one name, they may be a whole class's, which must not be merged on a guess.
    let named = uploads.iter().filter(|one| one.number >= 10);
    let is_download = !named.map(|one| one.download.name).all_equal()
        || !downloads.is_empty()
        || uploads.iter().any(|one| one.download.is_late);
    let has_real_ids = |one: &Upload<'_>| one.download.id.len() >= 2 && one.number >= 100;
    uploads.retain(|one| is_download || is_listed(one) || (listed.is_empty() && has_real_ids(one)));
    downloads.extend(uploads.into_iter().map(|one| one.download));
    downloads
}

/// How many different values each key has.
fn count_values<T: Copy + Eq + Hash, U: Copy + Eq + Hash>(
    pairs: impl Iterator<Item = (T, U)>,
) -> HashMap<T, usize> {
    pairs.unique().counts_by(|(key, _)| key)
}

fn is_coursework(name: &str) -> bool {
    COURSEWORK.split(' ').any(|word| word == name)
}

/// A file's name without what Canvas adds to one that was uploaded before: `-1` to `-7`, or else a
/// UUID. That goes before all the extensions, as in `a-1.test.js`.
pub fn without_counter(file: &str) -> Option<String> {
    const UUID_BACKWARDS: [usize; 5] = [12, 4, 4, 4, 8];
    let dash = file.rfind('-')?;
    let dot = file[dash..].find('.').map_or(file.len(), |at| dash + at);
    let (stem, extensions) = file.split_at(dot);
    let hex_length = |part: &str| u64::from_str_radix(part, 16).map_or(0, |_| part.len());
    let name = match stem.rsplit('-').map(hex_length).take(5).eq(UUID_BACKWARDS) {
        true => stem.rsplitn(6, '-').nth(5)?,
        false => matches!(id(&stem[dash + 1..]), Some(1..=7)).then(|| &stem[..dash])?,
    };
    (!name.is_empty()).then(|| format!("{name}{extensions}"))
}

/// `[LATE_]anon_<anonymous id>_<fileid>_<file>`
fn anonymous(entry: &str) -> Option<Download<'_>> {
    let unmarked = entry.strip_prefix("LATE_").unwrap_or(entry);
    let (code, rest) = unmarked.strip_prefix("anon_")?.split_once('_')?;
    let name = &unmarked[.."anon_".len() + code.len()];
    let (upload, file) = rest.split_once('_')?;
    let download = Download {
        is_late: unmarked != entry,
        feedback_file: Some(format!("{name}_{upload}_feedback.html")),
        ..Download::new(Lms::Canvas, entry, name, name, file)
    };
    (code != "LATE" && id(upload).is_some()).then_some(download)
}

/// `<name>[_LATE]_<userid>_text.html`, or `link.html`
fn typed(entry: &str) -> Option<Download<'_>> {
    let (student, file) = entry.rsplit_once('_')?;
    let (marked, user) = student.rsplit_once('_')?;
    let name = without_mark(marked);
    let is_anonymous = name.trim_start_matches("LATE_") == "anon";
    if !["text.html", "link.html"].contains(&file) || (id(user).is_none() && !is_anonymous) {
        return None;
    }
    let code = student.trim_start_matches("LATE_");
    let [name, user] = [name, user].map(|own| if is_anonymous { code } else { own });
    Some(Download {
        is_late: without_mark(marked) != marked || code != student,
        kind: Kind::Typed,
        ..Download::new(Lms::Canvas, entry, name, user, file)
    })
}

/// The files that were uploaded. A group's name may end in a number and a file's may start with one,
/// so `team_1_17_905_a.py` and `ada_17_905_2025_a.py` can each be read in two ways.
fn uploads<'a>(entries: Vec<&'a str>, listed: &BTreeSet<String>) -> Vec<Upload<'a>> {
    let (mut uploads, mut unclear) = (Vec::new(), Vec::new());
    for entry in entries {
        let ends = entry.match_indices('_');
        let mut readings = ends.filter_map(|(end_of_name, _)| upload(entry, end_of_name));
        match (readings.next(), readings.next()) {
            (Some(own), Some(teams)) if id(teams.download.id) == Some(own.number) => {
                unclear.push((own, teams))
            }
            (only, _) => uploads.extend(only),
        }
    }
    // One assignment's uploads have ids of about one size.
    let numbers = BTreeSet::from_iter(uploads.iter().map(|one| one.number));
    let is_usual = |one: &Upload<'_>| {
        let mut near = numbers.range(one.number / 2..=one.number.saturating_mul(2));
        near.next().is_some()
    };
    let students = unclear.iter().map(|(own, _)| &own.download);
    let ids = count_values(students.map(|one| (one.name, one.id)));
    for (own, teams) in unclear {
        let Download { name, id, .. } = own.download;
        let is_numbered = id.len() == 1 || ids[name] > 1 || is_coursework(name);
        let evidence = |one: &Upload<'_>, is_likely| {
            (listed.contains(one.download.id), is_usual(one), is_likely)
        };
        let is_teams = is_numbered && teams.number > own.number;
        let is_teams = evidence(&teams, is_teams) > evidence(&own, !is_teams);
        uploads.push(if is_teams { teams } else { own });
    }
    uploads
}

/// One reading of an upload's name. Canvas has the student's in lower case.
fn upload(entry: &str, end_of_name: usize) -> Option<Upload<'_>> {
    let marked = &entry[..end_of_name];
    let name = without_mark(marked);
    let (user, rest) = entry[end_of_name + 1..].split_once('_')?;
    let (upload, file) = rest.split_once('_')?;
    let number = id(user).and(id(upload))?;
    // The bulk upload takes the first two numbers between underscores for the ids.
    let mut plain_name = name.replace('_', "");
    if !plain_name.contains(char::is_alphabetic) {
        plain_name.insert_str(0, "student");
    }
    let download = Download {
        is_late: name != marked,
        feedback_file: Some(format!("{plain_name}_{user}_{upload}_feedback.html")),
        ..Download::new(Lms::Canvas, entry, name, user, file)
    };
    let is_name = !name.is_empty() && !name.contains(|c: char| c.is_ascii_uppercase());
    let is_blackboard = file.starts_with("attempt_2");
    (is_name && !is_blackboard).then_some(Upload { download, number })
}

fn without_mark(name: &str) -> &str {
    let unmarked = name.strip_suffix("_LATE").or(name.strip_suffix("_late"));
    unmarked.unwrap_or(name)
}
