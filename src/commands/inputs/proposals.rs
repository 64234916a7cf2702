//! The folder that proposals are written to. Its mark keeps them from being taken for cases.

use crate::base::files::{self, FileError, Staged, shown};
use crate::puzzle::cases::{PROPOSALS, PROPOSALS_MARK};
use std::path::{Path, PathBuf};

const MARK_TEXT: &str = "These pairs are proposals, and no cases: no validator has seen their inputs.\n\
                         If one keeps to the statement, move its two files in among the cases.\n";

/// The folder for proposals below `out`.
pub fn folder(out: &Path) -> PathBuf {
    out.join(PROPOSALS)
}

pub fn create(out: &Path) -> Result<(), FileError> {
    files::create_dir(&folder(out))?;
    Staged::text(&folder(out).join(PROPOSALS_MARK), MARK_TEXT)?.replace()
}

/// What the user is told of proposals whose place as cases would be `home`.
pub fn advice(home: &Path) -> String {
    format!(
        "They are only proposals, as without a validator nothing tells whether they keep to the \
         statement.\nRead each, and if it does, move its two files to {}. With a validator, they \
         go there by themselves, and reach further.\n",
        shown(home)
    )
}
