//! Finds the folders that describe a puzzle, and tells which cases lie in each.

use super::walk::slashed;
use super::{Place, folder_name};
use crate::files::real_folder;
use crate::manifest::SubmissionsYaml;
use crate::puzzle::Puzzles;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The file that describes a puzzle of the user's own.
pub const PUZZLE_TOML: &str = "puzzle.toml";
/// The file that describes a Kattis package.
pub const PROBLEM_YAML: &str = "problem.yaml";
/// The folder of a puzzle's example submissions.
pub const SUBMISSIONS: &str = "submissions";

/// A folder with a `puzzle.toml`, a Kattis package, or a built-in puzzle's with example
/// submissions.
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
        folder.join(PROBLEM_YAML).symlink_metadata().is_ok() && folder.join("data").is_dir()
    }

    /// The place in `folders` of the one at `path`, which is added if it is new.
    pub fn add(folders: &mut Vec<Self>, path: &Path, is_whole: bool) -> usize {
        let real = real_folder(path).unwrap_or(path.to_owned());
        let known = folders.iter().position(|folder| folder.real == real);
        let at = known.unwrap_or(folders.len());
        if known.is_none() {
            folders.push(Self {
                path: path.to_owned(),
                real,
                is_whole,
            });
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
}

impl Landmarks {
    /// Takes note of a file that is no case's. `path` is below the argument, with `/`.
    pub fn notice(&mut self, path: &str) {
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |at| at + 1));
        if name == PUZZLE_TOML || name == PROBLEM_YAML {
            self.described.insert(folder.to_owned());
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
            Ok(below) if below.is_empty() => self.described.retain(String::is_empty),
            Ok(below) => self.foreign.push(format!("{below}/")),
            Err(_) => {}
        }
    }

    /// Whether a path below the argument is an earlier run's or a contestant's, and not the user's.
    pub fn is_foreign(&self, path: &str) -> bool {
        self.foreign.iter().any(|folder| path.starts_with(folder))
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

/// The nearest puzzle's folder at or above `base`, and the way down from it.
fn enclosing(base: &Path) -> Option<(PathBuf, String)> {
    let real = real_folder(base)?;
    let folder = real
        .ancestors()
        .find(|folder| PuzzleFolder::is_at(folder))?;
    let below = real.strip_prefix(folder).ok()?;
    if PuzzleFolder::is_package(folder) && !below.starts_with("data") {
        return None;
    }
    let is_it = |path: &&Path| real_folder(path).is_some_and(|real| real == folder);
    let as_given = base.ancestors().find(is_it).unwrap_or(folder);
    let mut lead = slashed(below).into_owned();
    if !lead.is_empty() {
        lead.push('/');
    }
    Some((as_given.to_owned(), lead))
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
    pub fn place(&self, id: &str) -> Option<Box<Place>> {
        let mut innermost_first = self.0.iter().rev();
        let home = innermost_first.find(|home| id.starts_with(&home.prefix))?;
        Some(Box::new(Place {
            folder: home.folder,
            name: format!("{}{}", home.lead, &id[home.prefix.len()..]),
            options: None,
            is_hidden: false,
        }))
    }
}
