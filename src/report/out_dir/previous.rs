//! `previous/`: a numbered folder for each earlier run.

use super::heading::Heading;
use super::run_files::{EARLIER_JOURNAL, JOURNAL, REPORT};
use super::written::Written;
use crate::base::digest::Digest;
use crate::base::files::{self, FileError, failed, shown};
use crate::base::text::listed;
use crate::record::Command;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// This many of the newest runs are kept, and as many of the newest that graded several
/// contestants.
const KEPT: usize = 10;

/// Where the earlier run went. It displays as the line that tells the user.
pub struct Moved {
    pub folder: PathBuf,
    /// The files that went with it, and that tilejudge did not write as they are.
    pub kept: Vec<String>,
    /// The files of that run that the user has changed, and that stay where they are.
    pub left: Vec<String>,
    /// The names of the old runs that were removed to make room.
    removed: Vec<String>,
}

impl std::fmt::Display for Moved {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "The earlier run is now in {}", shown(&self.folder))?;
        if !self.removed.is_empty() {
            write!(f, " (removed as too old: {})", listed(&self.removed))?;
        }
        if !self.kept.is_empty() {
            let names = listed(&self.kept);
            write!(
                f,
                "\nYour own {names} was in the way, and is kept there for good"
            )?;
        }
        if !self.left.is_empty() {
            let names = listed(&self.left);
            write!(
                f,
                "\nYou have changed {names}, so that stays, and is not of this run"
            )?;
        }
        Ok(())
    }
}

/// Files by their paths below `--out`. Only those with a hash are known to be tilejudge's own.
pub type Names = BTreeMap<PathBuf, Option<Digest>>;

/// The earlier runs of one `--out` folder.
pub struct Previous<'a> {
    out: &'a Path,
    folder: PathBuf,
    /// The runs' folder names, by number.
    runs: BTreeMap<u32, String>,
}

impl<'a> Previous<'a> {
    /// Lists the runs that are kept in `out`.
    pub fn open(out: &'a Path) -> Self {
        let folder = out.join("previous");
        let mut runs = BTreeMap::new();
        for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            // A folder that the user has renamed is theirs.
            if let Some((number, "grade" | "stress")) = name.split_once('-')
                && let Ok(number) = number.parse()
            {
                runs.insert(number, name);
            }
        }
        Self { out, folder, runs }
    }

    /// The file of this name in each run that has one, newest first.
    pub fn files(&self, name: &str) -> Vec<PathBuf> {
        let runs = self.runs.values().rev();
        let paths = runs.map(|run| self.folder.join(run).join(name));
        paths.filter(|path| path.is_file()).collect()
    }

    /// Moves the named files into a new folder. Those for which `stays` holds are copied instead.
    pub fn take(
        mut self,
        names: &Names,
        heading: Option<&Heading>,
        stays: impl Fn(&Path) -> bool,
    ) -> Result<Option<Moved>, FileError> {
        if names.is_empty() {
            return Ok(None);
        }
        let number = self
            .runs
            .last_key_value()
            .map_or(1, |(last, _)| last.saturating_add(1));
        let command = match heading.map_or(Command::Grade, |heading| heading.command) {
            Command::Grade => "grade",
            Command::Stress => "stress",
        };
        let run = format!("{number:04}-{command}");
        let folder = self.folder.join(&run);
        // The report goes last, so that a run that is killed here leaves no view without it.
        let (report, others): (Vec<_>, Vec<_>) =
            (names.iter()).partition(|(name, _)| name.as_os_str() == REPORT);
        let mut own = BTreeMap::new();
        for (name, digest) in others.into_iter().chain(report) {
            let is_journal = name.as_os_str() == EARLIER_JOURNAL;
            let new_name = if is_journal { Path::new(JOURNAL) } else { name };
            own.extend(digest.map(|digest| (new_name.to_owned(), digest)));
            let (from, to) = (self.out.join(name), folder.join(new_name));
            files::create_dir(to.parent().unwrap_or(&folder))?;
            // A rename fails if `previous/` leads to another disk.
            if stays(name) || fs::rename(&from, &to).is_err() {
                files::copy(&from, &to)?;
                if !stays(name) {
                    fs::remove_file(&from).map_err(failed("move", &from))?;
                }
            }
        }
        Written::new(own).save(&folder)?;
        self.runs.insert(number, run);
        Ok(Some(Moved {
            folder,
            kept: Vec::new(),
            left: Vec::new(),
            removed: self.prune(),
        }))
    }

    fn prune(&self) -> Vec<String> {
        let graded = |run: &str| {
            Heading::read(&self.folder.join(run).join(REPORT))
                .map_or(0, Heading::contestants_graded)
        };
        let newest_first: Vec<_> = self
            .runs
            .values()
            .rev()
            .map(|run| (run, graded(run)))
            .collect();
        // No number of regrades of a few contestants may push out the whole class's grades.
        let largest = newest_first
            .iter()
            .min_by_key(|(_, graded)| Reverse(*graded))
            .map(|(run, _)| *run);
        let mut classes = 0;
        let mut removed = Vec::new();
        for (newer, &(run, graded)) in newest_first.iter().enumerate() {
            classes += usize::from(graded > 1);
            let is_kept = newer < KEPT || (graded > 1 && classes <= KEPT) || Some(run) == largest;
            let folder = self.folder.join(run);
            if !is_kept
                && let Ok(Some(own)) = Written::read(&folder)
                && !own.files.is_empty()
            {
                own.delete(&folder);
                removed.push(run.clone());
            }
        }
        removed
    }
}
