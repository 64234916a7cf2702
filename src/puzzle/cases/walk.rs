//! Lists the files below a folder that may be part of a case.

use super::Location;
use super::layout::{self, Role};
use crate::base::files::{as_text, shown};
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use walkdir::cursor::Cursor;

/// A case, under an id that is relative to the folder that was walked.
#[derive(Clone)]
pub struct Located {
    pub id: String,
    pub location: Location,
}

/// A file below the root.
pub struct Entry {
    pub path: PathBuf,
    /// Where the part below the root starts in `path`.
    below: usize,
}

impl Entry {
    /// The file's role and its case's id, as the layout `by` reads its path.
    pub fn classify(&self, by: fn(&str) -> Option<(Role, String)>) -> Option<(Role, String)> {
        by(&slashed(&self.path)[self.below..])
    }

    /// The path below the root, with `/`.
    pub fn below_root(&self) -> String {
        slashed(&self.path)[self.below..].to_owned()
    }
}

/// A path with `/`.
pub fn slashed(path: &Path) -> Cow<'_, str> {
    let text = as_text(path);
    if cfg!(windows) {
        text.replace('\\', "/").into()
    } else {
        text
    }
}

/// Passes every file to `visit`, and returns what could not be walked.
pub fn walk(root: &Path, max_depth: usize, mut visit: impl FnMut(Entry)) -> Vec<Located> {
    // The walker drops a final `.`, which would leave its paths shorter than the root.
    let root = &PathBuf::from_iter(root.components());
    let below = slashed(&root.join("x")).len() - 1;
    let mut faults = Vec::new();
    let mut cursor = Cursor::builder()
        .follow_links(true)
        .min_depth(1)
        .max_depth(max_depth)
        .build(root);
    while let Some(step) = cursor.next() {
        let error = match step {
            Ok(step) => {
                let path = step.dir_entry().path();
                let is_folder = step.dir_entry().file_type().is_dir();
                if is_folder && is_junk(path) {
                    cursor.skip_current_dir();
                } else if !is_folder && !is_junk(path) {
                    let path = path.to_owned();
                    visit(Entry { path, below });
                }
                continue;
            }
            Err(error) => error,
        };
        let path = error.path().unwrap_or(root).to_owned();
        if error.depth() > 0 && is_junk(&path) {
            continue;
        }
        let id = slashed(&path).get(below..).unwrap_or_default().to_owned();
        let is_case_file = layout::in_place(&id).is_some() || layout::in_role_folder(&id).is_some();
        let cause = if let Some(ancestor) = error.loop_ancestor() {
            format!("it is a symlink loop back to {}", shown(ancestor))
        } else if is_case_file && !path.is_dir() {
            // A dangling link that is part of a case is reported when the case is read.
            visit(Entry { path, below });
            continue;
        } else if let Some(cause) = error.io_error() {
            cause.to_string()
        } else {
            error.to_string()
        };
        let location = Location::unreadable(&path, cause);
        faults.push(Located { id, location });
    }
    faults
}

/// Whether a file or folder is hidden, or was added by an archiver.
fn is_junk(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX")
}
