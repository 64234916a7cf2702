//! Reads the teacher's own gradebook early, so that a fault in it shows before anything is graded.

use super::Config;
use crate::base::files::{self, shown};
use crate::base::limits::Mib;
use crate::course::gradebook::{Assignment, Form, Gradebook};
use crate::record::{PuzzleId, Settings, Submission};
use anyhow::Context;

const MAX_GRADEBOOK: Mib = Mib(64);

impl Config {
    pub(super) fn read_gradebook(&self) -> anyhow::Result<Option<Gradebook>> {
        let Some(path) = &self.gradebook else {
            return Ok(None);
        };
        let book = Gradebook::read(&files::read(path, MAX_GRADEBOOK)?);
        Ok(Some(book.with_context(|| self.cannot_fill())?))
    }

    /// The gradebook with its columns chosen.
    pub(super) fn form(
        &self,
        book: Gradebook,
        settings: &Settings,
        puzzles: Vec<&PuzzleId>,
        submissions: &[Submission],
    ) -> anyhow::Result<Form> {
        anyhow::ensure!(
            !settings.skips_cases() && !settings.by_folder,
            "a gradebook is not filled from only some of the cases (--case, --fail-fast, or a part \
             of a puzzle's folder), or with --by-folder"
        );
        let programs = submissions.iter().flat_map(|one| &one.programs);
        let is_whole_class = settings.only.is_empty();
        let assignment = Assignment {
            puzzles,
            attempted: is_whole_class.then(|| programs.map(|one| &one.puzzle).collect()),
            choices: &self.gradebook_columns,
        };
        book.form(&assignment).with_context(|| self.cannot_fill())
    }

    fn cannot_fill(&self) -> String {
        format!(
            "cannot fill {}",
            self.gradebook.as_deref().map(shown).unwrap_or_default()
        )
    }
}
