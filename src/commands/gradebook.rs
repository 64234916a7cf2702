//! Reads the teacher's own gradebook early, so that a fault in it shows before anything is graded.

use super::Config;
use crate::base::files::{self, shown};
use crate::base::limits::Mib;
use crate::course::gradebook::{Assignment, Form, Gradebook};
use crate::record::{PuzzleId, Settings, Submission};
use anyhow::Context;
use std::collections::BTreeSet;
use std::path::Path;

const MAX_GRADEBOOK: Mib = Mib(64);

/// The user ids on a Canvas gradebook, which tell the names in its download from plain ones.
pub fn canvas_ids(config: &Config) -> anyhow::Result<BTreeSet<String>> {
    let book = config.gradebook.as_deref().map(read).transpose()?;
    Ok(book.map(|book| book.canvas_ids()).unwrap_or_default())
}

/// The gradebook with its columns chosen, if there is one.
pub fn form(
    config: &Config,
    settings: &Settings,
    puzzles: Vec<&PuzzleId>,
    submissions: &[Submission],
) -> anyhow::Result<Option<Form>> {
    let Some(path) = &config.gradebook else {
        return Ok(None);
    };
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
        choices: &config.gradebook_columns,
    };
    let form = read(path)?.form(&assignment);
    Ok(Some(form.with_context(|| cannot_fill(path))?))
}

fn read(path: &Path) -> anyhow::Result<Gradebook> {
    Gradebook::read(&files::read(path, MAX_GRADEBOOK)?).with_context(|| cannot_fill(path))
}

fn cannot_fill(path: &Path) -> String {
    format!("cannot fill {}", shown(path))
}
