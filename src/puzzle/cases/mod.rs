//! Case files: finding them, reading them and adding to them.

mod discover;
mod folders;
mod layout;
#[path = "read.rs"]
mod load;
mod misnamed;
mod pair;
mod store;
mod walk;

pub use discover::{NoCases, PuzzleFiles, discover, folder_name};
pub use folders::{
    DOMJUDGE_INI, PROBLEM_YAML, PUZZLE_TOML, PuzzleFolder, SUBMISSIONS, folders_around,
};
pub use layout::expected_path_for;
pub use load::{Case, InputError, Pair, contradiction};
pub use misnamed::Misnamed;
pub use pair::{is_part_of_a_pair, own_pairs};
pub use store::{HOUSE_RULE_SUFFIX, PairPaths, Store, suffix_for};

use crate::base::files::shown;
use crate::puzzle::CaseOptions;
use crate::record::PuzzleId;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A case as it was found, before anything is read.
#[derive(Debug)]
pub struct CaseFiles {
    pub id: Arc<str>,
    /// The folder that the id starts from.
    pub base: Arc<Path>,
    /// The puzzle that the path names.
    pub named: Option<PuzzleId>,
    pub location: Location,
    /// `None` unless it lies in a puzzle's folder.
    pub place: Option<Box<Place>>,
    hidden: bool,
}

impl CaseFiles {
    /// A case that stands for a fault, and lies in no puzzle's folder.
    pub fn broken(id: &str, message: String) -> Self {
        Self {
            id: id.into(),
            base: Path::new("").into(),
            named: None,
            location: Location::Broken(message),
            place: None,
            hidden: false,
        }
    }

    /// Its name within its puzzle's folder, or else its id.
    pub fn name(&self) -> &str {
        self.place.as_ref().map_or(&self.id, |place| &place.name)
    }

    /// Whether contestants must not see it.
    pub fn is_hidden(&self) -> bool {
        self.hidden
    }

    /// Keeps it from contestants. Nothing undoes that.
    pub fn hide(&mut self) {
        self.hidden = true;
    }
}

/// Where a case lies in its puzzle's folder.
#[derive(Debug)]
pub struct Place {
    /// The folder's place in the folders that were found.
    pub folder: usize,
    /// The id that it would have if that folder were the argument.
    pub name: String,
    pub options: Option<Arc<CaseOptions>>,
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

    /// The one file of a case that lacks the other.
    pub fn lone_file(&self) -> Option<&Path> {
        match self {
            Self::Files { input, expected } => expected.is_none().then_some(input),
            Self::Orphan(expected) => Some(expected),
            Self::Broken(_) => None,
        }
    }

    fn clash(first: Option<&Path>, second: Option<&Path>) -> Self {
        let mut files: Vec<_> = [first, second].into_iter().flatten().map(shown).collect();
        files.sort_unstable();
        let files = files.join(" and ");
        Self::Broken(format!("two cases have this id ({files}); rename one"))
    }

    fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self::Broken(format!("cannot read {}: {cause}", shown(path)))
    }
}

/// The folders that the cases lie in, and the case files that are symlinks, which may lead
/// anywhere.
pub fn places(cases: &[CaseFiles]) -> Vec<PathBuf> {
    let mut paths: FxHashSet<&Path> = FxHashSet::default();
    for case in cases {
        if let Location::Files { input, expected } = &case.location {
            paths.insert(input);
            paths.extend(expected.as_deref());
        }
    }
    let folders: FxHashSet<_> = paths.iter().filter_map(|path| path.parent()).collect();
    let mut places = Vec::new();
    for folder in folders {
        places.push(folder.to_owned());
        // One listing finds the symlinks, where asking of each file would slow a large folder down.
        for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| kind.is_symlink())
                && paths.contains(&*entry.path())
            {
                places.push(entry.path());
            }
        }
    }
    places
}
