//! All that a command is told, with the flags already laid over `tilejudge.toml`.

use super::GivenFlag;
use super::appeals::Regrade;
use crate::base::files::{lies_in, shown};
use crate::base::text::listed;
use crate::program::Languages;
use crate::puzzle::manifest::PuzzleToml;
use crate::record::{Settings, Shard};
use crate::report::Format;
use anyhow::Context;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

/// What to work on, and how. Each command reads the parts that bear on it.
#[derive(Default)]
pub struct Config {
    /// Folders of cases, packages, or single case files.
    pub cases: Vec<PathBuf>,
    /// The one puzzle to work on: its name, its folder, or `none`.
    pub puzzle: Option<String>,
    /// Keys that replace those of every puzzle.
    pub overrides: PuzzleToml,
    /// Keys for the puzzles that lack them.
    pub defaults: PuzzleToml,
    /// What a run records. Its puzzle, limits and comparison are filled in once the puzzles are
    /// read.
    pub settings: Settings,
    pub programs: Programs,
    /// Changes to the built-in languages, and the files that they come from.
    pub language_changes: toml::Table,
    pub language_files: Vec<PathBuf>,
    /// How many programs run at a time. The caller gives rayon that many threads.
    pub jobs: Option<NonZeroU16>,
    /// Programs run with the user's own rights.
    pub no_sandbox: bool,
    /// A `tilejudge.toml` was read only because it lies in the current folder.
    pub has_found_settings: bool,
    /// The flags that only some runs have a use for.
    pub flags: Vec<GivenFlag>,

    /// The folder for the reports.
    pub out: PathBuf,
    pub formats: Vec<Format>,
    /// Nothing that is printed is shortened.
    pub verbose: bool,
    /// An earlier report to compare with.
    pub baseline: Option<PathBuf>,
    pub gradebook: Option<PathBuf>,
    /// `COLUMN` or `PUZZLE=COLUMN`, for each column of the gradebook that the user has chosen.
    pub gradebook_columns: Vec<String>,

    pub shard: Option<Shard>,
    /// The results in `out` are kept where they still hold.
    pub resume: bool,
    pub regrades: Vec<Regrade>,
    /// The folder that new cases go to.
    pub save: Option<PathBuf>,
}

/// Whose programs are judged.
#[derive(Default)]
pub enum Programs {
    /// The puzzles' own solutions, which tests the cases.
    #[default]
    Solutions,
    /// The user's own command.
    Command(String),
    /// A source file, or a folder or an archive of hand-ins.
    Submissions {
        path: PathBuf,
        /// All of it is one contestant's.
        is_single: bool,
    },
}

impl Config {
    /// Whether there is anything to judge but the puzzles' own solutions.
    pub fn has_programs(&self) -> bool {
        !matches!(self.programs, Programs::Solutions)
    }

    /// Where the hand-ins are, if there are any.
    pub fn submissions(&self) -> Option<&Path> {
        match &self.programs {
            Programs::Submissions { path, .. } => Some(path),
            Programs::Solutions | Programs::Command(_) => None,
        }
    }

    /// Whether stored results are kept.
    pub fn resumes(&self) -> bool {
        self.resume || !self.regrades.is_empty()
    }

    /// The built-in languages, with the user's changes.
    pub fn languages(&self) -> anyhow::Result<Languages> {
        let files = || listed(self.language_files.iter().map(|path| shown(path)));
        Languages::new(self.language_changes.clone())
            .with_context(|| format!("cannot use {}", files()))
    }

    /// Fails if the current folder's settings were read, and that folder may be a contestant's: it
    /// holds `hand_in`, which is one contestant's work, but not the cases.
    pub(super) fn check_settings_owner(
        &self,
        hand_in: &Path,
        cases: &[PathBuf],
    ) -> anyhow::Result<()> {
        let here = Path::new("");
        let holds_cases = cases.iter().any(|path| lies_in(path, here));
        anyhow::ensure!(
            !self.has_found_settings || holds_cases || !lies_in(hand_in, here),
            "tilejudge.toml lies with {} and not with the cases, so it may be the contestant's. \
             If it is yours, pass --config tilejudge.toml. If not, grade from another folder",
            shown(hand_in)
        );
        Ok(())
    }
}
