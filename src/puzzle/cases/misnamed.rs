//! Files that were meant to describe a puzzle, under a name that is not read.
//!
//! To pass one over would change the grades, and show the cases that it hides.

use super::{PROBLEM_YAML, PUZZLE_TOML, exists, folders_around};
use crate::base::files::{self, shown};
use crate::base::text::decode;
use crate::puzzle::manifest::{Document, MAX_MANIFEST, PuzzleToml};
use std::path::{Path, PathBuf};

/// What editors add to a name that they do not know.
const ADDED_EXTENSIONS: [&str; 6] = ["txt", "text", "rtf", "doc", "docx", "odt"];

/// A file, and the name that it should have.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{} is not read under this name; rename it to {}, or remove it", shown(.0), .1)]
pub struct Misnamed(PathBuf, &'static str);

impl Misnamed {
    /// The file at `path`, if its name is nearly `right`.
    pub fn of(path: &Path, right: &'static str) -> Option<Self> {
        is_slip_of(path.file_name()?.to_str()?, right).then(|| Self(path.to_owned(), right))
    }

    /// The first of `paths` below `folder` that is meant as a `puzzle.toml` or a `problem.yaml`.
    pub(super) fn among(folder: &Path, paths: &[String]) -> Option<Self> {
        paths.iter().find_map(|path| {
            let name = path.rsplit('/').next()?;
            let beside = |name| folder.join(path).with_file_name(name);
            let lacks_toml = || !exists(&beside(PUZZLE_TOML));
            let has_unread_keys = may_have_keys(name) && lacks_toml() && has_keys(&beside(name));
            if has_unread_keys || is_slip_of(name, PUZZLE_TOML) {
                return Some(Self(folder.join(path), PUZZLE_TOML));
            }
            let is_yaml = is_slip_of(name, PROBLEM_YAML) && beside("data").is_dir();
            is_yaml.then(|| Self(folder.join(path), PROBLEM_YAML))
        })
    }

    /// The same for the files in `folder` and in the folders above it.
    pub(super) fn around(folder: &Path) -> Option<Self> {
        folders_around(folder).iter().find_map(|above| {
            let entries = std::fs::read_dir(&above.real).ok()?.flatten();
            let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
            Self::among(&above.path, &Vec::from_iter(names))
        })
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

/// Whether a file reads as a `puzzle.toml`.
fn has_keys(path: &Path) -> bool {
    let bytes = files::read(path, MAX_MANIFEST).unwrap_or_default();
    let text = decode(&bytes).map(|decoded| decoded.text.into_owned());
    let document = Document(text.unwrap_or_default());
    let keys: PuzzleToml = document.toml().unwrap_or_default();
    // A file of settings for `--config` may have `compare` and limits too.
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let has_limits = keys.limits.time.is_some() || keys.limits.memory.is_some();
    keys.says_how_to_judge()
        || keys.has_course_rules()
        || !keys.groups.is_empty()
        || (name.to_lowercase().starts_with("puzzle") && (keys.compare.is_some() || has_limits))
}

/// Whether `name` is `right` in other letters, with a typing slip, or as an editor or a browser
/// renames it. A backup such as `puzzle.toml.bak` is not.
fn is_slip_of(name: &str, right: &str) -> bool {
    // Every file in a folder of cases comes through here.
    let first = name.trim_start_matches(['.', ' ']).get(..1).unwrap_or("");
    if name == right || name.ends_with('~') || !first.eq_ignore_ascii_case(&right[..1]) {
        return false;
    }
    let lower = name.to_lowercase();
    let mut parts: Vec<_> = lower.trim_matches(['.', ' ']).split('.').collect();
    parts.pop_if(|last| ADDED_EXTENSIONS.contains(last));
    parts.dedup();
    let ([stem, end], Some((right_stem, right_end))) = (&parts[..], right.split_once('.')) else {
        return false;
    };
    let stem = stem.split(" (").next().unwrap_or(stem).trim_end();
    let distance = strsim::damerau_levenshtein;
    // `puzzle2.toml` is a second file.
    let is_numbered = stem.ends_with(|c: char| c.is_ascii_digit());
    !is_numbered && distance(stem, right_stem) + distance(end, right_end) <= 1
}
