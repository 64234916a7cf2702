//! Executors: whatever turns an input into an output, be it a program or a built-in solver.

mod launchers;
mod program;
mod reference;
mod runner;
mod trust;

pub use launchers::{Launchers, Owner};
pub use reference::ReferenceExecutor;
pub use runner::Runner;
pub use trust::Trust;

use crate::base::limits::Limits;
use crate::program::build::{Build, Locator, Source};
use crate::program::sandbox::{Execution, Failure};
use crate::puzzle::Input;

/// Gives inputs to one program. Any number of workers may use it at a time.
pub trait Executor: Send + Sync {
    /// Executes the program once. An error is never the program's fault.
    fn execute(&self, input: &Input, start: Start) -> Result<Execution, Failure>;

    /// What the judge must know to read this program's executions.
    fn profile(&self) -> Profile<'_>;
}

/// How a program is started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// In its warm host if that can be relied on, and else as `Cold`.
    Warm,
    /// As a fresh process, whose stdin and stdout are files.
    Cold,
    /// As a fresh process, whose stdin and stdout are pipes.
    Piped,
}

/// The ways in which programs differ, as far as judging goes.
#[derive(Clone, Copy)]
pub struct Profile<'a> {
    /// What it runs under, and is judged by.
    pub limits: Limits,
    /// It is a process, so its time, its memory and its exit status are worth recording.
    pub is_process: bool,
    /// It chooses its exit code, which C's `void main()` does not.
    pub has_exit_code: bool,
    /// It may open stdin or stdout anew. On a file that starts it over, where a pipe would go on.
    pub reopens_streams: bool,
    /// What its runtime writes to stderr when it runs out of memory.
    pub out_of_memory: Option<&'a str>,
    /// What it was built from, if it was built here.
    pub source: Option<&'a Source>,
    pub build: Option<&'a Build>,
    pub locator: Option<&'a Locator>,
    /// The same program with sanitizers, if it is judged by that build too.
    pub sanitized: Option<&'a dyn Executor>,
    /// What is known of its warm starts, if it can have any.
    pub trust: Option<&'a Trust>,
}

impl Profile<'_> {
    /// A process of which nothing more is known.
    pub const PLAIN: Self = Self {
        limits: Limits::DEFAULT,
        is_process: true,
        has_exit_code: true,
        reopens_streams: false,
        out_of_memory: None,
        source: None,
        build: None,
        locator: None,
        sanitized: None,
        trust: None,
    };
}
