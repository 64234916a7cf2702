//! From a source file or a command line to something that can be run.

mod attempts;
mod builder;
mod cache;
mod command;
mod compile;
mod included;
mod language;
mod layout;
mod libraries;
mod locator;
mod precompiled;
pub mod project;
mod recipe;
mod sanitized;
mod self_test;
mod several_files;
mod source;
pub mod syntax;
mod toolchain;
mod warm;

pub use builder::{Builder, Executable};
pub use cache::{Build, Cache};
pub use language::{Languages, Modules, SCRIPTS};
pub use layout::{Layout, Part, Units};
pub use locator::Locator;
pub use source::{MAX_SOURCE, Source, is_header, source_extension};
pub use warm::Host;

use crate::base::digest::Digest;
use crate::base::files::FileError;
use crate::program::sandbox::Failure;

/// What a program is made from.
#[derive(Clone)]
pub enum Code {
    Source(Source),
    /// The user's own command line.
    Command(String),
}

impl Code {
    /// A hash that changes when the program does. For a command, that takes in the files that it
    /// names.
    pub fn fingerprint(&self, languages: &Languages) -> Digest {
        match self {
            Self::Source(source) => Digest::of([
                languages.get(&source.language).fingerprint(),
                source.fingerprint(),
            ]),
            Self::Command(line) => command::fingerprint(line),
        }
    }

    /// The source file, unless this is a command.
    pub fn source(&self) -> Option<&Source> {
        match self {
            Self::Source(source) => Some(source),
            Self::Command(_) => None,
        }
    }
}

/// Why there is nothing to run.
#[derive(Clone, Debug, thiserror::Error)]
pub enum BuildError {
    /// The compiler refused the source, with this message. The judge decides whose fault that is.
    #[error("{0}")]
    Rejected(String),
    /// The machine could not do the work.
    #[error("{0}")]
    Unavailable(String),
    #[error("interrupted")]
    Interrupted,
}

impl BuildError {
    /// With the names that the contestant gave to the files.
    fn told_by(self, locator: &Locator) -> Self {
        match self {
            Self::Rejected(message) => Self::Rejected(locator.with_own_names(&message)),
            other => other,
        }
    }
}

impl From<FileError> for BuildError {
    fn from(error: FileError) -> Self {
        Self::Unavailable(error.to_string())
    }
}

impl From<Failure> for BuildError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Interrupted => Self::Interrupted,
            Failure::Sandbox(reason) | Failure::Machine(reason) => Self::Unavailable(reason),
        }
    }
}
