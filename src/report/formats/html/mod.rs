//! `report.html` and the feedback pages: one file each, with all that it needs inside.

mod board;
mod data;
mod feedback;
mod parts;
mod teacher;

use super::{stems, zips};
use crate::base::files::{FileError, Staged};
use crate::report::disclosure::Disclosed;
use crate::report::out_dir::{FEEDBACK, FEEDBACK_ZIP, HTML};
use crate::report::view::{Standing, View};
use crate::report::wording::feedback::Feedback;
use rayon::prelude::*;
use std::path::Path;

pub fn stage(view: &View<'_>, out: &Path) -> Result<Vec<Staged>, FileError> {
    let names = feedback_names(view);
    let page = |(standing, name): (_, &String)| {
        let disclosed = Disclosed::new(view, standing);
        let (feedback, path) = (Feedback::new(&disclosed), out.join(FEEDBACK).join(name));
        Staged::write(&path, |file| feedback::write(&feedback, file))
    };
    let pages = view.standings.par_iter().zip(&names).map(page);
    let mut staged = pages.collect::<Result<Vec<_>, _>>()?;
    let uploads: Vec<_> = (view.standings.iter().zip(&staged))
        .filter_map(|(one, page)| Some((one.submission.feedback_file.as_deref()?, page)))
        .collect();
    if !uploads.is_empty() {
        let path = out.join(FEEDBACK_ZIP);
        let zip = Staged::write(&path, |file| zips::write_feedback(&uploads, file))?;
        staged.push(zip);
    }
    let report = Staged::write(&out.join(HTML), |file| teacher::write(view, &names, file))?;
    staged.push(report);
    Ok(staged)
}

/// The file name of each standing's page. There are none unless the run was of contestants' source
/// files.
fn feedback_names(view: &View<'_>) -> Vec<String> {
    let mut programs = view.run.submissions.iter().flat_map(|one| &one.programs);
    if view.is_by_folder() || !programs.any(|program| program.language.is_some()) {
        return Vec::new();
    }
    let stems = stems::of(view.run.submissions.iter().map(|one| &*one.name));
    let name = |one: &Standing<'_>| format!("{}.html", stems[&*one.submission.name]);
    view.standings.iter().map(name).collect()
}
