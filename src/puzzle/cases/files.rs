//! A case as it was found, before anything is read.

use super::folder_names::{hides_cases, sorts_cases};
use crate::base::files::{WRITTEN, shown};
use crate::puzzle::CaseOptions;
use crate::record::PuzzleId;
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::fs::read_dir;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What the cases of `check --strengthen` are called, before their numbers.
pub const STRONG: &str = "strong";

/// Where a case is, and what its path says of it.
#[derive(Debug)]
pub struct CaseFiles {
    pub id: Arc<str>,
    /// The folder that the id starts from.
    pub base: Arc<Path>,
    /// The puzzle that the path names.
    pub named: Option<PuzzleId>,
    pub location: Location,
    /// The id that it would have if its puzzle's folder were the argument.
    pub name_in_puzzle: Option<String>,
    /// Only a package's case has any.
    pub options: Option<Arc<CaseOptions>>,
    hidden: bool,
}

impl CaseFiles {
    pub(super) fn new(id: Arc<str>, base: Arc<Path>, location: Location) -> Self {
        Self {
            id,
            base,
            named: None,
            location,
            name_in_puzzle: None,
            options: None,
            hidden: false,
        }
    }

    pub fn broken(id: &str, message: String) -> Self {
        Self::new(id.into(), Path::new("").into(), Location::Broken(message))
    }

    /// Its name within its puzzle's folder, or else its id.
    pub fn name(&self) -> &str {
        self.name_in_puzzle.as_deref().unwrap_or(&self.id)
    }

    pub fn is_hidden(&self) -> bool {
        self.hidden
    }

    /// The folder of the case, which in some layouts is above that of its files.
    pub fn folder(&self) -> PathBuf {
        let folder = self.base.join(&*self.id).with_file_name("");
        folder.components().collect()
    }

    /// Whether it has a name that `check --strengthen` gives.
    pub fn is_strong(&self) -> bool {
        without_number(&self.id).is_some_and(|stem| stem.ends_with(STRONG))
    }

    /// Whether it has a name that `generate` gives, with a seed and a number.
    pub fn is_generated(&self) -> bool {
        without_number(&self.id).and_then(without_number).is_some()
    }

    /// Whether it is one that `stress` has written among its reports.
    pub fn is_a_finding(&self) -> bool {
        let folder = self.location.input().and_then(Path::parent);
        folder.is_some_and(|one| one.ends_with("findings") && one.with_file_name(WRITTEN).exists())
    }

    /// Keeps it from contestants if `is_secret`. Nothing undoes that.
    pub fn hide_if(&mut self, is_secret: bool) {
        self.hidden |= is_secret;
    }

    /// Whether a folder's name says that it is not for contestants.
    pub fn is_in_a_hidden_folder(&self) -> bool {
        let folders = |path| Path::ancestors(Path::new(path)).skip(1);
        // With several arguments, an id has the whole path that was typed.
        let starts_at_argument = !self.base.as_os_str().is_empty();
        let in_id = folders(&*self.id).filter(|_| starts_at_argument);
        // Outside the puzzle's own folder, `secret-santa` is only a name.
        let hides_outside = |folder: &Path| hides_cases(folder) && sorts_cases(folder);
        folders(self.name()).any(hides_cases) || in_id.chain([&*self.base]).any(hides_outside)
    }
}

/// What stands before a `-` and digits at the end.
fn without_number(id: &str) -> Option<&str> {
    let (stem, number) = id.rsplit_once('-')?;
    number.parse::<u64>().ok().map(|_| stem)
}

/// Where a case's files are, or why it has none that can be used.
#[derive(Clone, Debug)]
pub enum Location {
    Files {
        input: PathBuf,
        expected: Option<PathBuf>,
    },
    /// An expected file that has no input.
    Orphan(PathBuf),
    Broken(String),
}

impl Location {
    /// The input file, unless the case is broken.
    pub fn input(&self) -> Option<&Path> {
        match self {
            Self::Files { input, .. } => Some(input),
            Self::Orphan(_) | Self::Broken(_) => None,
        }
    }

    /// The expected file, if it has an input too.
    pub fn expected(&self) -> Option<&Path> {
        match self {
            Self::Files { expected, .. } => expected.as_deref(),
            Self::Orphan(_) | Self::Broken(_) => None,
        }
    }

    /// Whether it has all the files that a case needs.
    pub fn is_whole(&self, is_interactive: bool) -> bool {
        self.expected().is_some() || (is_interactive && self.input().is_some())
    }

    /// The one file of a case that lacks the other.
    pub fn lone_file(&self) -> Option<&Path> {
        match self {
            Self::Orphan(expected) => Some(expected),
            _ => self.input().filter(|_| self.expected().is_none()),
        }
    }

    pub(super) fn clash<'a>(files: impl IntoIterator<Item = &'a Path>) -> Self {
        let files = files.into_iter().map(shown).sorted().join(" and ");
        Self::Broken(format!("two cases have this id ({files}); rename one"))
    }
}

/// The folders that the cases lie in, and their files that are symlinks, which may lead anywhere.
pub fn places(cases: &[CaseFiles]) -> Vec<PathBuf> {
    let mut files: FxHashSet<_> = cases.iter().flat_map(|one| one.location.input()).collect();
    files.extend(cases.iter().flat_map(|one| one.location.expected()));
    let folders: FxHashSet<_> = files.iter().filter_map(|path| path.parent()).collect();
    // One listing finds the symlinks, where asking of each file would slow a large folder down.
    let entries = folders.iter().flat_map(read_dir).flatten().flatten();
    let links = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_symlink()));
    let own = (links.map(|entry| entry.path())).filter(|link| files.contains(&**link));
    folders.iter().map(PathBuf::from).chain(own).collect()
}
