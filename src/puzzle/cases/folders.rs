//! A puzzle's folder, and the folders above it.

use super::CaseFiles;
use super::folder_names::sorts_cases;
use crate::base::files::{as_text, real_folder};
use itertools::Itertools;
use std::borrow::Cow;
use std::path::{Component, Path, PathBuf, absolute};

/// The file that describes a puzzle of the user's own.
pub const PUZZLE_TOML: &str = "puzzle.toml";
/// The file that describes a Kattis package.
pub const PROBLEM_YAML: &str = "problem.yaml";
/// The file with which DOMjudge describes a package, beside or in place of that.
pub const DOMJUDGE_INI: &str = "domjudge-problem.ini";
/// The files of which any one describes a puzzle.
pub const DESCRIPTIONS: [&str; 3] = [PUZZLE_TOML, PROBLEM_YAML, DOMJUDGE_INI];
/// The folder of a puzzle's example submissions.
pub const SUBMISSIONS: &str = "submissions";

/// A folder that holds one puzzle's cases, or a `puzzle.toml` for those below it.
#[derive(Default)]
pub struct PuzzleFolder {
    pub path: PathBuf,
    /// The path without symlinks, which tells one folder from another.
    pub real: PathBuf,
    /// An argument takes in all of it.
    pub is_whole: bool,
    /// The folders of other puzzles lie in it.
    pub holds_puzzles: bool,
    /// Those that the arguments name.
    pub cases: Vec<CaseFiles>,
    /// All of its cases, if the arguments may name only some.
    pub all: Option<Vec<CaseFiles>>,
}

impl PuzzleFolder {
    /// Whether a folder has a `puzzle.toml`, or is a Kattis package.
    pub fn is_at(folder: &Path) -> bool {
        exists(&folder.join(PUZZLE_TOML)) || Self::is_package(folder)
    }

    pub fn is_package(folder: &Path) -> bool {
        let has = |name| exists(&folder.join(name));
        (has(PROBLEM_YAML) || has(DOMJUDGE_INI)) && folder.join("data").is_dir()
    }

    pub fn new(path: &Path, cases: Vec<CaseFiles>) -> Self {
        Self {
            path: path.to_owned(),
            real: real_folder(path).unwrap_or(path.to_owned()),
            cases,
            ..Self::default()
        }
    }

    /// `cases`, and then `all`.
    pub fn lists(&mut self) -> impl Iterator<Item = &mut Vec<CaseFiles>> {
        std::iter::once(&mut self.cases).chain(&mut self.all)
    }

    /// Its own name, even if it was given as `.`.
    pub fn own_name(&self) -> String {
        let name = self.path.file_name().or(self.real.file_name());
        name.unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The name of its puzzle. A plain folder such as `tests` has that of the folder above.
    pub fn name(&self) -> String {
        let is_telling = self.path.file_name().is_some() && !sorts_cases(&self.path);
        let above =
            name_at_or_above(&self.real).filter(|_| !is_telling && !Self::is_at(&self.path));
        above.unwrap_or_else(|| self.own_name())
    }
}

/// The name of the nearest folder at or above `folder` that does not merely sort cases.
pub fn name_at_or_above(folder: &Path) -> Option<String> {
    let real = real_folder(folder)?;
    folder_name(real.ancestors().find(|one| !sorts_cases(one))?)
}

/// A folder's own name, even if it was given as `.`.
pub fn folder_name(folder: &Path) -> Option<String> {
    Some(slashed(real_folder(folder)?.file_name()?.as_ref()).into_owned())
}

/// Whether anything is at `path`, be it a symlink that leads nowhere.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// A path with `/`.
pub(super) fn slashed(path: &Path) -> Cow<'_, str> {
    match cfg!(windows) {
        true => as_text(path).replace('\\', "/").into(),
        false => as_text(path),
    }
}

/// A folder at or above another.
pub struct Around {
    /// As the user typed it, if they did.
    pub path: PathBuf,
    pub real: PathBuf,
    /// The way down from it.
    pub below: PathBuf,
}

/// `folder` and those above it, nearest first. Behind a symlink, both ways up are taken.
pub fn folders_around(folder: &Path) -> Vec<Around> {
    let goes_up = folder.components().any(|part| part == Component::ParentDir);
    let typed = absolute(folder.join(".")).ok().filter(|_| !goes_up);
    let as_typed = Vec::from_iter(folder.ancestors().map(|path| (real_folder(path), path)));
    let mut around = Vec::new();
    for start in real_folder(folder).iter().chain(&typed) {
        for above in start.ancestors() {
            let real = real_folder(above).unwrap_or(above.to_owned());
            let typed = as_typed.iter().find(|one| one.0.as_ref() == Some(&real));
            let path = typed.map_or(above, |(_, path)| path).to_owned();
            let below = start.strip_prefix(above).unwrap_or(start).iter().collect();
            around.push(Around { path, real, below });
        }
    }
    let mut around = Vec::from_iter(around.into_iter().unique_by(|one| one.real.clone()));
    around.sort_by_key(|folder| folder.below.iter().count());
    around
}
