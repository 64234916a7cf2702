//! Files that were meant to describe a puzzle, under a name that is not read.
//!
//! To pass one over would change the grades, and show the cases that it hides.

use super::{PROBLEM_YAML, PUZZLE_TOML, folders_around};
use crate::base::files::{self, shown};
use crate::base::text::decode;
use crate::puzzle::manifest::{Document, MAX_MANIFEST, PuzzleToml};
use std::path::{Path, PathBuf};

/// What editors add to a name that they do not know.
const ADDED_EXTENSIONS: [&str; 6] = ["txt", "text", "rtf", "doc", "docx", "odt"];

/// A file, and the name that it should have.
#[derive(Debug, thiserror::Error)]
#[error(
    "{} is not read under this name; rename it to {right}, or remove it",
    shown(path)
)]
pub struct Misnamed {
    path: PathBuf,
    right: &'static str,
}

impl Misnamed {
    /// The file at `path`, if its name is nearly `right`.
    pub fn of(path: &Path, right: &'static str) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        is_slip_of(name, right).then(|| Self {
            path: path.to_owned(),
            right,
        })
    }

    /// Whether a file of this name needs a look.
    pub(super) fn may_be(name: &str) -> bool {
        is_slip_of(name, PUZZLE_TOML) || is_slip_of(name, PROBLEM_YAML) || may_have_keys(name)
    }

    /// The file at `path`, if it is meant as a `puzzle.toml` or as a package's `problem.yaml`.
    pub(super) fn at(path: &Path) -> Option<Self> {
        let in_package =
            || Self::of(path, PROBLEM_YAML).filter(|_| path.with_file_name("data").is_dir());
        let by_content = || {
            has_unread_keys(path).then(|| Self {
                path: path.to_owned(),
                right: PUZZLE_TOML,
            })
        };
        Self::of(path, PUZZLE_TOML)
            .or_else(in_package)
            .or_else(by_content)
    }

    /// Those in `folder` and in the folders above it.
    pub(super) fn around(folder: &Path) -> Vec<Self> {
        let mut misnamed = Vec::new();
        for above in folders_around(folder) {
            let entries = std::fs::read_dir(&above.real)
                .into_iter()
                .flatten()
                .flatten();
            let near = entries.filter(|entry| entry.file_name().to_str().is_some_and(Self::may_be));
            misnamed.extend(near.filter_map(|entry| Self::at(&above.path.join(entry.file_name()))));
        }
        misnamed
    }
}

/// Whether a file is called like `add.toml`, `puzzle.txt` or `puzzle`.
fn may_have_keys(name: &str) -> bool {
    let lower = name.to_lowercase();
    let bare = match lower.rsplit_once('.') {
        Some((stem, extension)) if ADDED_EXTENSIONS.contains(&extension) => stem,
        _ => &lower,
    };
    bare.ends_with(".toml") || (bare.starts_with("puzzle") && !bare.contains('.'))
}

/// Whether such a file reads as a `puzzle.toml`, and has none beside it.
fn has_unread_keys(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let keys = || {
        let bytes = files::read(path, MAX_MANIFEST).ok()?;
        let document = Document(decode(&bytes).ok()?.text.into_owned());
        document.toml::<PuzzleToml>().ok()
    };
    // A file of settings for `--config` may have `compare` and limits too.
    let is_for_a_puzzle = name.to_lowercase().starts_with("puzzle");
    let describes = |keys: PuzzleToml| {
        let has_limits = keys.limits.time.is_some() || keys.limits.memory.is_some();
        keys.says_how_to_judge()
            || keys.has_course_rules()
            || !keys.groups.is_empty()
            || (is_for_a_puzzle && (keys.compare.is_some() || has_limits))
    };
    may_have_keys(&name)
        && path.with_file_name(PUZZLE_TOML).symlink_metadata().is_err()
        && keys().is_some_and(describes)
}

/// Whether `name` is `right` in other letters, with a typing slip, or as an editor or a browser
/// renames it. A backup such as `puzzle.toml.bak` is not.
fn is_slip_of(name: &str, right: &str) -> bool {
    // Every file in a folder of cases comes through here.
    let first = name.trim_start_matches(['.', ' ']).get(..1);
    let is_backup = name.ends_with('~');
    if name == right
        || is_backup
        || first.is_none_or(|first| !first.eq_ignore_ascii_case(&right[..1]))
    {
        return false;
    }
    let lower = name.to_lowercase();
    let mut parts: Vec<_> = lower.trim_matches(['.', ' ']).split('.').collect();
    parts.pop_if(|last| ADDED_EXTENSIONS.contains(last));
    parts.dedup();
    let ([stem, extension], Some((right_stem, right_extension))) =
        (&parts[..], right.split_once('.'))
    else {
        return false;
    };
    let stem = stem.split(" (").next().unwrap_or(stem).trim_end();
    let distance = strsim::damerau_levenshtein;
    // `puzzle2.toml` is a second file.
    let is_numbered = stem.ends_with(|c: char| c.is_ascii_digit());
    !is_numbered && distance(stem, right_stem) + distance(extension, right_extension) <= 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_told_from_another_file() {
        let slips = "puzzle.toml.txt|Puzzle.toml|PUZZLE.TOML|puzzle.toml.toml|puzzle (1).toml|\
                     puzzles.toml|puzle.toml|puzzle.tml|puzzle.toml |.puzzle.toml|puzzle.toml.rtf";
        for name in slips.split('|') {
            assert!(is_slip_of(name, PUZZLE_TOML), "{name}");
        }
        let others = "puzzle.toml|puzzle.toml.bak|puzzle.toml~|puzzle.txt|puzzle.html|puzzle2.toml|\
                      puzzle.out|pyproject.toml|é|";
        for name in others.split('|') {
            assert!(!is_slip_of(name, PUZZLE_TOML), "{name}");
        }
        assert!(is_slip_of("problem.yml", PROBLEM_YAML));
    }
}
