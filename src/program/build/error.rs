//! Why there is nothing to run.

use crate::base::files::{FileError, shown};
use crate::program::languages::MissingTool;
use crate::program::sandbox::{Failure, ModeError};
use std::path::PathBuf;
use std::sync::Arc;

pub type Result<T> = std::result::Result<T, BuildError>;

/// Only `Rejected` can be the program's fault.
#[derive(Clone, Debug, thiserror::Error)]
pub enum BuildError {
    /// The compiler refused the source, with this message. The judge decides whose fault that is.
    #[error("{0}")]
    Rejected(String),
    #[error("--cmd is empty, or has an open quote")]
    BadCommand,
    #[error("{0} was not found on the PATH; for a file here, start with ./")]
    NotOnPath(String),
    #[error(transparent)]
    MissingTool(#[from] MissingTool),
    #[error(
        "even an empty {language} program fails here; \
         mend the toolchain or raise the limits, and try `tilejudge doctor`: {message}"
    )]
    BrokenToolchain { language: String, message: String },
    #[error(
        "even an empty program does not compile with the puzzle's flags; \
         correct flags.{language} in puzzle.toml: {message}"
    )]
    BadFlags { language: String, message: String },
    #[error("the libraries for {language} could not be built: {message}")]
    NoLibraries { language: String, message: String },
    #[error("programs may use {name}, and this machine lacks it; install {install}")]
    NoFeature { name: String, install: String },
    #[error("the sanitizers for {language} are missing or do not work here; install {install}")]
    NoSanitizers { language: String, install: String },
    #[error("the compiler was killed, or crashed; free some memory and grade again\n{0}")]
    CompilerKilled(String),
    #[error("{} is full; free some space, or move it with TILEJUDGE_CACHE", shown(.0))]
    CacheFull(PathBuf),
    #[error("{} lies in {}, which programs must be able to read; move it elsewhere", shown(.0), shown(.1))]
    Exposed(PathBuf, PathBuf),
    #[error(transparent)]
    Mode(#[from] ModeError),
    #[error(transparent)]
    File(Arc<FileError>),
    #[error(transparent)]
    NotRun(#[from] Failure),
}

impl BuildError {
    /// Another error in place of a rejection, for code whose failure is no contestant's.
    pub(super) fn if_rejected(self, other: impl FnOnce(String) -> Self) -> Self {
        match self {
            Self::Rejected(message) => other(message),
            error => error,
        }
    }
}

impl From<FileError> for BuildError {
    fn from(error: FileError) -> Self {
        Self::File(Arc::new(error))
    }
}
