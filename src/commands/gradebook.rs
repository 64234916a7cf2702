//! The flags for the teacher's own gradebook.

use crate::base::files::{self, shown};
use crate::base::limits::Mib;
use crate::course::gradebook::{Assignment, Form, Gradebook};
use crate::record::{PuzzleId, Settings, Submission};
use anyhow::Context;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const MAX_GRADEBOOK: Mib = Mib(64);

/// Which gradebook is filled, and where.
#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct GradebookArgs {
    /// A Canvas gradebook export or a Moodle grading worksheet. A filled copy goes to gradebook.csv
    #[arg(long, value_name = "FILE")]
    pub gradebook: Option<PathBuf>,
    /// The column for the total, or for one puzzle, by its title or id. May be repeated
    #[arg(long, value_name = "[PUZZLE=]COLUMN", requires = "gradebook")]
    gradebook_column: Vec<String>,
}

impl GradebookArgs {
    /// The user ids on a Canvas gradebook, which tell the names in its download from plain ones.
    pub fn canvas_ids(&self) -> anyhow::Result<BTreeSet<String>> {
        let book = self.gradebook.as_deref().map(read).transpose()?;
        Ok(book.map(|book| book.canvas_ids()).unwrap_or_default())
    }

    /// Reads the gradebook and chooses its columns, so that a fault shows before anything is graded.
    pub fn form(
        &self,
        settings: &Settings,
        puzzles: Vec<&PuzzleId>,
        submissions: &[Submission],
    ) -> anyhow::Result<Option<Form>> {
        let Some(path) = &self.gradebook else {
            return Ok(None);
        };
        anyhow::ensure!(
            !settings.skips_cases() && !settings.by_folder,
            "a gradebook is not filled from only some of the cases (--case, --fail-fast, or a part \
             of a puzzle's folder), or with --by-folder"
        );
        let programs = submissions.iter().flat_map(|one| &one.programs);
        let assignment = Assignment {
            puzzles,
            attempted: settings
                .only
                .is_empty()
                .then(|| programs.map(|one| &one.puzzle).collect()),
            choices: &self.gradebook_column,
        };
        let form = read(path)?.form(&assignment);
        Ok(Some(form.with_context(|| cannot_fill(path))?))
    }
}

fn read(path: &Path) -> anyhow::Result<Gradebook> {
    Gradebook::read(&files::read(path, MAX_GRADEBOOK)?).with_context(|| cannot_fill(path))
}

fn cannot_fill(path: &Path) -> String {
    format!("cannot fill {}", shown(path))
}
