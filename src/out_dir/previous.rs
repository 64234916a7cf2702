//! `previous/`: a numbered folder for each earlier run.

use super::heading::Heading;
use super::run_files::{EARLIER_JOURNAL, JOURNAL, REPORT};
use crate::files::{self, FileError, failed, shown};
use crate::record::Command;
use crate::text::listed;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// This many of the newest runs are kept, and as many of the newest that graded several
/// contestants.
const KEPT: usize = 10;

/// Where the earlier run went. It displays as the line that tells the user.
pub struct Moved {
    pub folder: PathBuf,
    /// The names of the old runs that were removed to make room.
    removed: Vec<String>,
}

impl std::fmt::Display for Moved {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "The earlier run is now in {}", shown(&self.folder))?;
        if !self.removed.is_empty() {
            write!(f, " (removed as too old: {})", listed(&self.removed))?;
        }
        Ok(())
    }
}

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

    /// The file of this name in the newest run that has one.
    pub fn newest_file(&self, name: &str) -> Option<PathBuf> {
        self.runs
            .values()
            .rev()
            .map(|run| self.folder.join(run).join(name))
            .find(|path| path.is_file())
    }

    /// Moves the named files into a new folder. Those for which `stays` holds are copied instead.
    pub fn take(
        mut self,
        names: &BTreeSet<PathBuf>,
        heading: Option<Heading>,
        stays: impl Fn(&Path) -> bool,
    ) -> Result<Option<Moved>, FileError> {
        if names.is_empty() {
            return Ok(None);
        }
        let number = self
            .runs
            .last_key_value()
            .map_or(1, |(last, _)| last.saturating_add(1));
        let command = match heading.unwrap_or_default().command {
            Command::Grade => "grade",
            Command::Stress => "stress",
        };
        let run = format!("{number:04}-{command}");
        let folder = self.folder.join(&run);
        // The report goes last, so that a run that is killed here leaves no view without it.
        let (report, others): (Vec<_>, Vec<_>) =
            names.iter().partition(|name| name.as_os_str() == REPORT);
        for name in others.into_iter().chain(report) {
            let from = self.out.join(name);
            let to = if name.as_os_str() == EARLIER_JOURNAL {
                folder.join(JOURNAL)
            } else {
                folder.join(name)
            };
            files::create_dir(to.parent().unwrap_or(&folder))?;
            // A rename fails if `previous/` leads to another disk.
            if stays(name) || fs::rename(&from, &to).is_err() {
                files::copy(&from, &to)?;
                if !stays(name) {
                    fs::remove_file(&from).map_err(failed("move", &from))?;
                }
            }
        }
        self.runs.insert(number, run);
        Ok(Some(Moved {
            folder,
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
            if !is_kept && fs::remove_dir_all(self.folder.join(run)).is_ok() {
                removed.push(run.clone());
            }
        }
        removed
    }
}
