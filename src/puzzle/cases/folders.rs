//! Finds the folders that describe a puzzle, and tells which cases lie in each.

use super::walk::slashed;
use super::{Location, Misnamed, Place, folder_name};
use crate::base::files::real_folder;
use crate::puzzle::Puzzles;
use crate::puzzle::manifest::SubmissionsYaml;
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

/// The file that describes a puzzle of the user's own.
pub const PUZZLE_TOML: &str = "puzzle.toml";
/// The file that describes a Kattis package.
pub const PROBLEM_YAML: &str = "problem.yaml";
/// The file with which DOMjudge describes a package, beside or in place of that.
pub const DOMJUDGE_INI: &str = "domjudge-problem.ini";
/// The folder of a puzzle's example submissions.
pub const SUBMISSIONS: &str = "submissions";

/// A folder that holds one puzzle's cases, or a `puzzle.toml` for those below it.
#[derive(Debug)]
pub struct PuzzleFolder {
    pub path: PathBuf,
    /// The path without symlinks, which tells one folder from another.
    pub real: PathBuf,
    /// An argument takes in all of it, and not only some of its cases.
    pub is_whole: bool,
}

impl PuzzleFolder {
    /// Whether a folder has a `puzzle.toml`, or is a Kattis package.
    pub fn is_at(folder: &Path) -> bool {
        folder.join(PUZZLE_TOML).symlink_metadata().is_ok() || Self::is_package(folder)
    }

    /// Whether a folder is a Kattis package.
    pub fn is_package(folder: &Path) -> bool {
        let has = |name| folder.join(name).symlink_metadata().is_ok();
        (has(PROBLEM_YAML) || has(DOMJUDGE_INI)) && folder.join("data").is_dir()
    }

    /// The folder at `path`.
    pub fn new(path: &Path, is_whole: bool) -> Self {
        Self {
            path: path.to_owned(),
            real: real_folder(path).unwrap_or(path.to_owned()),
            is_whole,
        }
    }

    /// The place in `folders` of the one at `path`, which is added if it is new.
    pub fn add(folders: &mut Vec<Self>, path: &Path, is_whole: bool) -> usize {
        let new = Self::new(path, is_whole);
        let known = folders.iter().position(|folder| folder.real == new.real);
        let at = known.unwrap_or(folders.len());
        if known.is_none() {
            folders.push(new);
        }
        folders[at].is_whole |= is_whole;
        at
    }

    /// Its own name, even if it was given as `.`.
    pub fn name(&self) -> String {
        let name = self.path.file_name().or(self.real.file_name());
        name.unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// The folders below one argument whose files say something about them. Each is empty or ends in
/// `/`.
#[derive(Default)]
pub struct Landmarks {
    described: BTreeSet<String>,
    with_examples: BTreeSet<String>,
    /// Those that hold an earlier run's findings, or contestants' files.
    foreign: Vec<String>,
    /// Files, and not folders, whose names are nearly those that describe a puzzle.
    near_names: Vec<String>,
}

impl Landmarks {
    /// Takes note of a file that is no case's. `path` is below the argument, with `/`.
    pub fn notice(&mut self, path: &str) {
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |at| at + 1));
        if [PUZZLE_TOML, PROBLEM_YAML, DOMJUDGE_INI].contains(&name) {
            self.described.insert(folder.to_owned());
        } else if Misnamed::may_be(name) {
            self.near_names.push(path.to_owned());
        } else if name == "report.json" && !folder.is_empty() {
            self.foreign
                .extend([format!("{folder}findings/"), format!("{folder}previous/")]);
        } else if let Some((above, below)) = folder.split_once("submissions/")
            && (above.is_empty() || above.ends_with('/'))
            && SubmissionsYaml::folders().any(|usual| below.split('/').next() == Some(usual))
        {
            self.with_examples.insert(above.to_owned());
        }
    }

    /// Takes no word from the contestants' folder `class`, if it is `base` or lies below it.
    pub fn distrust(&mut self, base: &Path, class: &Path) {
        let (Some(base), Some(class)) = (real_folder(base), real_folder(class)) else {
            return;
        };
        match class.strip_prefix(base).map(slashed) {
            Ok(below) if below.is_empty() => {
                self.described.retain(String::is_empty);
                self.near_names.clear();
            }
            Ok(below) => self.foreign.push(format!("{below}/")),
            Err(_) => {}
        }
    }

    /// Whether a path below the argument is an earlier run's or a contestant's, and not the user's.
    pub fn is_foreign(&self, path: &str) -> bool {
        self.foreign.iter().any(|folder| path.starts_with(folder))
    }

    /// The user's files below `base` that were meant to describe a puzzle.
    pub fn misnamed_below(&self, base: &Path) -> Vec<Misnamed> {
        let own = self.near_names.iter().filter(|path| !self.is_foreign(path));
        own.filter_map(|path| Misnamed::at(&base.join(path)))
            .collect()
    }

    /// Adds the puzzles' folders at, below and above `base` to `folders`.
    pub fn into_homes(
        self,
        base: &Path,
        puzzles: &Puzzles,
        folders: &mut Vec<PuzzleFolder>,
    ) -> Homes {
        let mut homes = Vec::new();
        for below in self.described.union(&self.with_examples) {
            let is_in_examples =
                |home: &Home| below.starts_with(&format!("{}{SUBMISSIONS}/", home.prefix));
            if self.is_foreign(below) || homes.iter().any(is_in_examples) {
                continue;
            }
            let path = match below.strip_suffix('/') {
                Some(below) => base.join(below),
                None => base.to_owned(),
            };
            let is_built_in = || {
                let name = folder_name(&path).unwrap_or_default();
                self.with_examples.contains(below) && puzzles.named_in(&name).is_some()
            };
            if PuzzleFolder::is_at(&path) || is_built_in() {
                homes.push(Home {
                    folder: PuzzleFolder::add(folders, &path, true),
                    prefix: below.clone(),
                    lead: String::new(),
                });
            }
        }
        if homes.first().is_none_or(|home| !home.prefix.is_empty())
            && let Some((path, lead)) = enclosing(base)
        {
            let home = Home {
                folder: PuzzleFolder::add(folders, &path, false),
                prefix: String::new(),
                lead,
            };
            homes.insert(0, home);
        }
        Homes(homes)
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
    let typed = std::path::absolute(folder.join("."))
        .ok()
        .filter(|_| !goes_up);
    let as_typed: Vec<_> = (folder.ancestors())
        .filter_map(|path| Some((real_folder(path)?, path)))
        .collect();
    let mut around: Vec<Around> = Vec::new();
    for start in real_folder(folder).into_iter().chain(typed) {
        for above in start.ancestors() {
            let real = real_folder(above).unwrap_or(above.to_owned());
            if around.iter().all(|known| known.real != real) {
                let typed = as_typed.iter().find(|(other, _)| *other == real);
                around.push(Around {
                    path: typed.map_or(above, |(_, path)| path).to_owned(),
                    below: start
                        .strip_prefix(above)
                        .unwrap_or(&start)
                        .components()
                        .collect(),
                    real,
                });
            }
        }
    }
    around.sort_by_key(|folder| folder.below.components().count());
    around
}

/// The nearest puzzle's folder at or above `base`, and the way down from it.
fn enclosing(base: &Path) -> Option<(PathBuf, String)> {
    let mut around = folders_around(base).into_iter();
    let Around { path, real, below } = around.find(|folder| PuzzleFolder::is_at(&folder.real))?;
    if PuzzleFolder::is_package(&real) && !below.starts_with("data") {
        return None;
    }
    let mut lead = slashed(&below).into_owned();
    if !lead.is_empty() {
        lead.push('/');
    }
    Some((path, lead))
}

/// One puzzle's folder, as seen from an argument.
struct Home {
    folder: usize,
    /// How the ids of its cases start.
    prefix: String,
    /// What stands in place of that in their names.
    lead: String,
}

/// The puzzles' folders of one argument, outer ones first.
#[derive(Default)]
pub struct Homes(Vec<Home>);

impl Homes {
    /// Where the case with this id below the argument lies, if it is in any of them.
    pub fn place(&self, id: &str, location: &Location) -> Option<Box<Place>> {
        // The id of `a/input.txt` is `a`, and yet it lies in that folder.
        let folder = location
            .input()
            .or(location.lone_file())
            .and_then(Path::parent);
        let is_folder_itself = |home: &Home| {
            home.prefix.strip_suffix('/') == Some(id)
                && folder.is_some_and(|path| path.ends_with(id))
        };
        let mut innermost_first = self.0.iter().rev();
        let home =
            innermost_first.find(|home| id.starts_with(&home.prefix) || is_folder_itself(home))?;
        Some(Box::new(Place {
            folder: home.folder,
            name: format!(
                "{}{}",
                home.lead,
                id.get(home.prefix.len()..).unwrap_or_default()
            ),
            options: None,
        }))
    }
}
