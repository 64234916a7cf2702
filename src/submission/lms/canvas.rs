//! Canvas: `<name>[_LATE]_<userid>_<fileid>_<file>`, and its forms for typed and anonymous work.

use super::{Download, id};
use crate::record::Lms;
use std::collections::{BTreeMap, BTreeSet};

/// A Canvas name, with the id that it gives to the upload.
struct CanvasFile<'a> {
    download: Download<'a>,
    file_id: u64,
}

/// Plain names can look like Canvas's by chance. Those are told by their ids, which no download
/// repeats.
pub fn read_all<'a>(entries: &BTreeSet<&'a str>) -> BTreeMap<&'a str, Download<'a>> {
    let mut downloads = BTreeMap::new();
    let mut candidates = Vec::new();
    for &entry in entries {
        if let Some(file) = anonymous(entry).or_else(|| upload(entry)) {
            candidates.push((entry, file));
        } else if let Some(download) = typed(entry) {
            downloads.insert(entry, download);
        }
    }

    let mut names_by_id: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    let mut stems_by_file_id: BTreeMap<u64, BTreeSet<&str>> = BTreeMap::new();
    for (entry, file) in &candidates {
        names_by_id
            .entry(file.download.id)
            .or_default()
            .insert(file.download.name);
        // An archive and the folder that it was unpacked to are one upload.
        let stem = entry.strip_suffix(file.download.file).map_or(0, str::len)
            + file
                .download
                .file
                .find('.')
                .unwrap_or(file.download.file.len());
        stems_by_file_id
            .entry(file.file_id)
            .or_default()
            .insert(&entry[..stem]);
    }
    for (entry, file) in candidates {
        if names_by_id[file.download.id].len() == 1 && stems_by_file_id[&file.file_id].len() == 1 {
            downloads.insert(entry, file.download);
        }
    }
    downloads
}

/// A file's name without the `-1` that Canvas adds to one that was uploaded before.
pub fn without_counter(file: &str) -> Option<String> {
    const MAX_DIGITS: usize = 2;
    let (stem, extension) = file.rsplit_once('.')?;
    let (name, counter) = stem.rsplit_once('-')?;
    let is_counter = !name.is_empty() && counter.len() <= MAX_DIGITS && id(counter).is_some();
    is_counter.then(|| format!("{name}.{extension}"))
}

/// `[LATE_]anon_<anonymous id>_<fileid>_<file>`
fn anonymous(entry: &str) -> Option<CanvasFile<'_>> {
    let unmarked = entry.strip_prefix("LATE_").unwrap_or(entry);
    let (code, rest) = unmarked.strip_prefix("anon_")?.split_once('_')?;
    let name = &unmarked[.."anon_".len() + code.len()];
    let (upload, file) = rest.split_once('_')?;
    let download = Download {
        is_late: unmarked != entry,
        feedback_file: Some(format!("{name}_{upload}_feedback.html")),
        ..Download::new(Lms::Canvas, name, name, file)
    };
    let file_id = id(upload)?;
    (code != "LATE").then_some(CanvasFile { download, file_id })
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
    let (name, user) = if is_anonymous {
        (code, code)
    } else {
        (name, user)
    };
    Some(Download {
        is_late: without_mark(marked) != marked || code != student,
        is_typed: true,
        ..Download::new(Lms::Canvas, name, user, file)
    })
}

/// A file that was uploaded. The name is in lower case.
fn upload(entry: &str) -> Option<CanvasFile<'_>> {
    let mut readings = entry
        .match_indices('_')
        .filter_map(|(end_of_name, _)| upload_from(entry, end_of_name));
    let mut best = readings.next()?;
    // A group's name may end in a number, and a file's may start with one. The upload's id is the
    // largest of them.
    for next in readings {
        if id(next.download.id) != Some(best.file_id) || next.file_id <= best.file_id {
            break;
        }
        best = next;
    }
    let is_year_and_month = matches!(id(best.download.id), Some(1990..=2099)) && best.file_id <= 12;
    let is_blackboard = best.download.file.starts_with("attempt_2");
    let is_lower_case = !best
        .download
        .name
        .contains(|c: char| c.is_ascii_uppercase());
    (is_lower_case && !is_year_and_month && !is_blackboard).then_some(best)
}

fn upload_from(entry: &str, end_of_name: usize) -> Option<CanvasFile<'_>> {
    let marked = &entry[..end_of_name];
    let name = without_mark(marked);
    let (user, rest) = entry[end_of_name + 1..].split_once('_')?;
    let (upload, file) = rest.split_once('_')?;
    let file_id = id(upload)?;
    // The bulk upload takes the first two numbers between underscores for the ids.
    let mut plain_name = name.replace('_', "");
    if !plain_name.contains(char::is_alphabetic) {
        plain_name.insert_str(0, "student");
    }
    let download = Download {
        is_late: name != marked,
        feedback_file: Some(format!("{plain_name}_{user}_{upload}_feedback.html")),
        ..Download::new(Lms::Canvas, name, user, file)
    };
    (!name.is_empty() && id(user).is_some()).then_some(CanvasFile { download, file_id })
}

fn without_mark(name: &str) -> &str {
    let unmarked = name.strip_suffix("_LATE").or(name.strip_suffix("_late"));
    unmarked.unwrap_or(name)
}
