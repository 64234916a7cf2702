//! How a contestant's files are put together, where their names alone do not say.

use crate::digest::Digest;
use crate::files::NamedFile;

/// What is known of a program besides its files.
#[derive(Clone, Default)]
pub struct Layout {
    /// The other files that the compiler is given. It finds the rest by itself.
    pub units: Vec<String>,
    /// The program's own libraries, each after those that it uses.
    pub parts: Vec<Part>,
    /// The version of the language, if the program asks for one.
    pub edition: Option<String>,
    /// What the program finds in its working folder.
    pub working_files: Vec<NamedFile>,
}

/// A Go package or a Rust crate of the contestant's own.
#[derive(Clone)]
pub struct Part {
    /// What it is imported as.
    pub name: String,
    /// The files that the compiler is given.
    pub sources: Vec<String>,
    pub edition: Option<String>,
}

impl Layout {
    /// The folder of the build that the contestant's files lie in, clear of the build's own.
    pub const FOLDER: &str = "program";

    /// A hash of all of it.
    pub(super) fn fingerprint(&self) -> Digest {
        let of_part = |part: &Part| {
            let terms = [Digest::of([&part.name]), Digest::of(&part.edition)];
            Digest::of(terms.into_iter().chain([Digest::of(&part.sources)]))
        };
        Digest::of([
            Digest::of(&self.units),
            Digest::of(self.parts.iter().map(of_part)),
            Digest::of(&self.edition),
            NamedFile::digest(&self.working_files),
        ])
    }
}
