//! A program that is ready to run: a contestant's, a puzzle's own, or the user's command.

use super::{Build, Code, Locator, Runner, Source};

/// What [`Builder::prepare`](super::Builder::prepare) gives. Its `runner` makes its executions, and
/// the rest tells how to read them.
pub struct Executable {
    pub runner: Runner,
    pub code: Code,
    /// `None` for the user's own command.
    pub build: Option<Build>,
    pub locator: Locator,
    /// It chooses its exit code, which C's `void main()` does not.
    pub has_exit_code: bool,
    /// It may open stdin or stdout anew. On a file that starts it over, where a pipe would go on.
    pub reopens_streams: bool,
    /// What its runtime writes to stderr when it runs out of memory.
    pub out_of_memory: Option<String>,
    /// What the compiler of a sanitized build has found suspect in its own files.
    pub warnings: Vec<String>,
}

impl Executable {
    /// A program of which nothing more is known.
    pub(super) fn new(runner: Runner, code: Code) -> Self {
        Self {
            runner,
            code,
            build: None,
            locator: Locator::default(),
            has_exit_code: true,
            reopens_streams: false,
            out_of_memory: None,
            warnings: Vec::new(),
        }
    }

    pub fn source(&self) -> Option<&Source> {
        self.code.source()
    }
}
