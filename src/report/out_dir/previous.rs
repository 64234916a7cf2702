//! `previous/`: a numbered folder for each earlier run.

use super::heading::Heading;
use super::written::{self, Written};
use super::{EARLIER_JOURNAL, JOURNAL, REPORT};
use crate::base::digest::Digest;
use crate::base::files::{self, FileError, failed, shown};
use crate::base::text::listed;
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

const FOLDER: &str = "previous";
/// This many of the newest runs are kept, and as many of the newest that graded several
/// contestants.
const KEPT: usize = 10;

/// Who wrote a file.
#[derive(Clone, Copy)]
pub enum Writer {
    /// We did, as our list says. No other file is ever deleted.
    Us(Digest),
    /// It looks like ours, and there is no list.
    LikelyUs,
    User,
}

/// Files by their paths below `--out`.
pub type Files = BTreeMap<PathBuf, Writer>;

/// Where the earlier run went. It displays as the lines that tell the user.
pub struct Moved {
    folder: PathBuf,
    /// The user's files that went with it.
    kept: Vec<String>,
    /// The files of that run that the user has changed, and that stay where they are.
    pub(super) left: Vec<String>,
    /// The names of the old runs that were removed to make room.
    removed: Vec<String>,
}

impl std::fmt::Display for Moved {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "The earlier run is now in {}", shown(&self.folder))?;
        let [removed, kept, left] = [&self.removed, &self.kept, &self.left].map(listed);
        if !removed.is_empty() {
            write!(f, " (removed as too old: {removed})")?;
        }
        if !kept.is_empty() {
            write!(f, "\nYour own {kept} was in the way, so it is kept there")?;
        }
        if !left.is_empty() {
            write!(f, "\nYou have changed {left} of that run, so it stays here")?;
        }
        Ok(())
    }
}

/// The number and the folder of each run that is kept in `out`, newest first.
fn runs(out: &Path) -> Vec<(u32, PathBuf)> {
    let numbered = |entry: fs::DirEntry| match entry.file_name().to_str()?.split_once('-')? {
        (number, "grade" | "stress") => Some((number.parse().ok()?, entry.path())),
        // A folder that the user has renamed is theirs.
        _ => None,
    };
    let entries = out.join(FOLDER).read_dir().into_iter().flatten().flatten();
    entries.filter_map(numbered).sorted().rev().collect()
}

/// The file of this name in each run that has one, newest first.
pub fn files_named(out: &Path, name: &str) -> impl Iterator<Item = PathBuf> {
    let paths = runs(out).into_iter().map(move |(_, run)| run.join(name));
    paths.filter(|path| path.is_file())
}

/// Moves files of `out` into a new folder. Those for which `stays` holds are copied instead.
pub fn take(
    out: &Path,
    names: &Files,
    heading: Option<&Heading>,
    stays: impl Fn(&Path) -> bool,
) -> Result<Option<Moved>, FileError> {
    if names.is_empty() {
        return Ok(None);
    }
    let number = runs(out).first().map_or(1, |run| run.0.saturating_add(1));
    let is_stress = heading.is_some_and(Heading::is_stress);
    let command = if is_stress { "stress" } else { "grade" };
    let folder = out.join(FOLDER).join(format!("{number:04}-{command}"));
    let (mut own, mut kept) = (Written::new(), Vec::new());
    // The report goes last, so that a run that is killed here leaves no view without it.
    for (name, writer) in (names.iter()).sorted_by_key(|(name, _)| name.as_os_str() == REPORT) {
        let is_journal = name.as_os_str() == EARLIER_JOURNAL;
        let new_name = if is_journal { Path::new(JOURNAL) } else { name };
        match *writer {
            Writer::Us(digest) => own.extend([(new_name.to_owned(), digest)]),
            Writer::LikelyUs => {}
            Writer::User => kept.push(shown(new_name)),
        }
        let (from, to) = (out.join(name), folder.join(new_name));
        files::create_dir(to.parent().unwrap_or(&folder))?;
        if stays(name) {
            files::copy(&from, &to)?;
        } else if fs::rename(&from, &to).is_err() {
            // `previous/` may lead to another disk.
            files::copy(&from, &to)?;
            fs::remove_file(&from).map_err(failed("move", &from))?;
        }
    }
    written::save(&folder, own)?;
    Ok(Some(Moved {
        folder,
        kept,
        left: Vec::new(),
        removed: prune(out),
    }))
}

/// Deletes our files of the runs that are too old, and returns those runs' names.
fn prune(out: &Path) -> Vec<String> {
    let runs = runs(out);
    let graded =
        |run: &Path| Heading::read(&run.join(REPORT)).map_or(0, Heading::contestants_graded);
    let sizes = runs.iter().map(|(_, run)| graded(run)).collect_vec();
    let classes = sizes.iter().positions(|&size| size > 1).take(KEPT);
    // No number of regrades of a few contestants may push out the whole class's grades.
    let largest = sizes.iter().position_min_by_key(|&size| Reverse(size));
    let kept = classes.chain(largest).collect_vec();
    let mut removed = Vec::new();
    for (at, (_, run)) in runs.iter().enumerate().skip(KEPT) {
        if !kept.contains(&at)
            && let Ok(Some(own)) = written::read(run)
            && !own.is_empty()
        {
            written::delete(run, own);
            removed.push(shown(run.file_name().unwrap_or_default().as_ref()));
        }
    }
    removed
}
