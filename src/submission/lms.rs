//! The names that Canvas and Moodle give to what they download.

use std::collections::{BTreeMap, BTreeSet};

/// What the name of a downloaded file or folder says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Download<'a> {
    pub name: &'a str,
    /// The student's id.
    pub id: &'a str,
    /// The rest, which is what the student called the file.
    pub file: &'a str,
}

/// A Canvas name, with the id that it gives to the upload.
struct CanvasFile<'a> {
    download: Download<'a>,
    file_id: u64,
}

/// The entries of one folder that an LMS has named.
///
/// Plain names can look like Canvas's by chance. Those are told by their ids, which no download
/// repeats.
pub fn read_all<'a>(entries: &BTreeSet<&'a str>) -> BTreeMap<&'a str, Download<'a>> {
    let mut downloads = BTreeMap::new();
    let mut candidates = Vec::new();
    for &entry in entries {
        if let Some(download) = moodle(entry) {
            downloads.insert(entry, download);
        } else if let Some(file) = canvas(entry) {
            candidates.push((entry, file));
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

/// A number as a database prints it.
fn id(text: &str) -> Option<u64> {
    text.parse().ok().filter(|_| !text.starts_with(['0', '+']))
}

/// `<name>[_LATE]_<userid>_<fileid>_<file>`, where the name is in lower case.
fn canvas(entry: &str) -> Option<CanvasFile<'_>> {
    let mut readings = entry
        .match_indices('_')
        .filter_map(|(end_of_name, _)| canvas_from(entry, end_of_name));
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

fn canvas_from(entry: &str, end_of_name: usize) -> Option<CanvasFile<'_>> {
    let name = &entry[..end_of_name];
    let name = name
        .strip_suffix("_LATE")
        .or(name.strip_suffix("_late"))
        .unwrap_or(name);
    let (user, rest) = entry[end_of_name + 1..].split_once('_')?;
    let (upload, file) = rest.split_once('_')?;
    let download = Download {
        name,
        id: user,
        file,
    };
    (!name.is_empty() && id(user).is_some()).then_some(CanvasFile {
        download,
        file_id: id(upload)?,
    })
}

/// `<Full Name>_<id>_assignsubmission_file`, then anything.
fn moodle(entry: &str) -> Option<Download<'_>> {
    let (student, file) = entry.split_once("_assignsubmission_")?;
    let (name, number) = student.rsplit_once('_')?;
    id(number).map(|_| Download {
        name,
        id: number,
        file,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn owners(entries: &[&str]) -> Vec<String> {
        let downloads = read_all(&entries.iter().copied().collect());
        downloads
            .values()
            .map(|download| format!("{} {} {}", download.name, download.id, download.file))
            .collect()
    }

    #[test]
    fn reads_both_systems_names() {
        assert_eq!(
            owners(&["de_la_cruz_LATE_17_905_my_1_2000_x-1.py"]),
            ["de_la_cruz 17 my_1_2000_x-1.py"]
        );
        assert_eq!(
            owners(&["Zoë O_Neil_42_assignsubmission_file_"]),
            ["Zoë O_Neil 42 file_"]
        );
        assert_eq!(
            owners(&["ann_1_10_hw", "ann_1_10_hw.zip"]),
            ["ann 1 hw", "ann 1 hw.zip"]
        );
    }

    #[test]
    fn a_number_in_a_groups_name_or_a_files_is_not_an_id() {
        assert_eq!(
            owners(&["team_1_17_905_a.py", "team_2_18_906_a.py"]),
            ["team_1 17 a.py", "team_2 18 a.py"]
        );
        assert_eq!(owners(&["ada_17_905_1_boggle.py"]), ["ada 17 1_boggle.py"]);
    }

    #[test]
    fn names_that_only_look_like_canvass_are_not_read() {
        let folders: [&[&str]; 7] = [
            &["ada_2_boggle.py", "ada_boggle"],
            &["ada_2024_01_solve.py"],
            &["ada_2024_11_solve.py"],
            &["Lab_1_1001_boggle.py"],
            &["lab_1_1001_attempt_2025-10-10-10-22-01_boggle.py"],
            &["ada_3_41_solve.py", "bo_3_42_solve.py"],
            &["lab_1_1_ada.py", "lab_1_1_bo.py"],
        ];
        for entries in folders {
            assert_eq!(owners(entries), [""; 0], "{entries:?}");
        }
    }
}
