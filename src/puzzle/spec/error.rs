//! What can be wrong with a puzzle's files, and a file that can say where.

use crate::base::files::{self, shown};
use crate::base::text::{Diagnostic, decode};
use crate::program::SourceError;
use crate::puzzle::cases::{Misnamed, NoCases, PUZZLE_TOML, exists};
use crate::puzzle::jury::{JuryError, NoProgram};
use crate::puzzle::listing::ListingError;
use crate::puzzle::manifest::{Document, MAX_MANIFEST};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Why a puzzle cannot be used: where the fault is, and how to mend it.
#[derive(Clone, Debug, thiserror::Error)]
pub enum PuzzleError {
    #[error("{}", .1.describe(&shown(.0)))]
    InFile(PathBuf, Diagnostic),
    /// A file or a folder that must not be there, or must.
    #[error("{}: {}", shown(.0), .1)]
    Layout(PathBuf, String),
    #[error(transparent)]
    Unreadable(Arc<ListingError>),
    #[error(transparent)]
    Misnamed(#[from] Misnamed),
    #[error(transparent)]
    NoCases(#[from] NoCases),
    #[error(
        "cannot tell whether {} is a puzzle of its own, as there are more cases around it. If all \
         are one puzzle's, add an empty file {}. If not, give each puzzle its own folder, side by \
         side", shown(inner), shown(&outer.join(PUZZLE_TOML))
    )]
    Nested { outer: PathBuf, inner: PathBuf },
    #[error(
        "cannot tell whether {} is a puzzle of its own. If it is, add an empty file {}. If all the \
         cases are one puzzle's, give it a `name` in {}",
        shown(.0), shown(&.0.join(PUZZLE_TOML)), shown(&.0.with_file_name(PUZZLE_TOML))
    )]
    PartOrPuzzle(PathBuf),
    #[error(
        "no puzzle is named {name}; --puzzle takes {known}, none, or a folder with a puzzle.toml \
         or a problem.yaml"
    )]
    Unknown { name: String, known: String },
    #[error("cannot use --{0}: {1}")]
    Flag(String, Arc<NoProgram>),
    #[error("{}: cannot use this program: {}", shown(.0), .1)]
    Program(PathBuf, Arc<NoProgram>),
    #[error("{} cannot take the included files: {}", shown(.0), .1)]
    Including(PathBuf, Arc<SourceError>),
    #[error(
        "by Kattis's convention, {} judges by itself, and leaves no output for a checker or a \
         comparison; leave that out", shown(.0)
    )]
    NothingToCheck(PathBuf),
    #[error(transparent)]
    Unbuilt(Arc<JuryError>),
    #[error(transparent)]
    Grader(Arc<dyn std::error::Error + Send + Sync>),
}

impl PuzzleError {
    /// A `Layout` error. `advice` ends with the fix.
    pub(in crate::puzzle) fn at<T>(path: &Path, advice: impl Into<String>) -> Result<T, Self> {
        Err(Self::Layout(path.to_owned(), advice.into()))
    }
}

impl<E: Into<ListingError>> From<E> for PuzzleError {
    fn from(error: E) -> Self {
        Self::Unreadable(Arc::new(error.into()))
    }
}

/// A TOML or YAML file.
pub struct Manifest {
    path: PathBuf,
    pub document: Document,
}

impl Manifest {
    /// A file that is not there reads as an empty one.
    pub fn read(path: PathBuf) -> Result<Self, PuzzleError> {
        let mut document = Document::default();
        if exists(&path) {
            tracing::debug!("reading {}", shown(&path));
            let bytes = files::read(&path, MAX_MANIFEST)?;
            let decoded = decode(&bytes).map_err(|why| PuzzleError::InFile(path.clone(), why))?;
            document.0 = decoded.text.into_owned();
        }
        Ok(Self { path, document })
    }

    pub fn parse<T>(
        &self,
        parser: impl FnOnce(&Document) -> Result<T, Diagnostic>,
    ) -> Result<T, PuzzleError> {
        parser(&self.document).map_err(|why| PuzzleError::InFile(self.path.clone(), why))
    }

    /// Fails at the last of `keys`.
    pub fn refuse<T>(&self, keys: &[&str], cause: &str, fix: &str) -> Result<T, PuzzleError> {
        self.parse(|document| document.refuse(keys, cause, fix))
    }
}
