//! Moodle: `<Full Name>_<id>_assignsubmission_<kind>`, as a folder or before `_<file>`.

use super::{Download, Kind, id};
use crate::record::Lms;

pub fn download(entry: &str) -> Option<Download<'_>> {
    let (student, rest) = entry.split_once("_assignsubmission_")?;
    let (kind, file) = rest.split_once('_').unwrap_or((rest, ""));
    let mut download = Download::new(Lms::Moodle, entry, student, "", file);
    if kind == "onlinetext" {
        download.kind = Kind::Typed;
    }
    if let Some((name, number)) = student.rsplit_once('_')
        && id(number).is_some()
    {
        // The upload takes the second part between underscores for the id, and skips hidden files.
        let plain_name = name.trim_start_matches(['.', '~', ' ']).replace('_', " ");
        let feedback = format!("{plain_name}_{number}_assignsubmission_file_feedback.html");
        (download.name, download.id, download.feedback_file) = (name, number, Some(feedback));
    }
    Some(download)
}
