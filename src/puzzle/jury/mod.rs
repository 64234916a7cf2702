//! A puzzle's own programs: its checker, interactor, solution, validators, generator and grader.
//!
//! They are built and contained as a contestant's are. Their failure is never a contestant's.

mod checker;
mod checktestdata;
mod error;
mod grader;
mod interactor;
mod parts;
mod read;
mod reply;

pub use checker::ProgramChecker;
pub use error::JuryError;
pub use grader::CustomGrader;
pub use interactor::{Contender, Interactor};
pub use parts::Validator;
pub use read::{Hints, NoProgram, ProgramReader, language_for_code};
pub use reply::Convention;

use crate::base::files::shown;
use crate::base::limits::Limits;
use crate::base::text::{both_ends, tool_output};
use crate::program::Start;
use crate::program::sandbox::{Execution, Extras, Failure};
use crate::program::{BuildError, Builder, Code, Executable, Options, Owner, Source};
use error::Fault;
use std::path::Path;

/// The exit code with which a Kattis validator accepts.
const KATTIS_ACCEPTS: i32 = 42;
/// What a message keeps of the start and of the end of what a program printed.
const QUOTED_CHARS: usize = 500;

/// One of a puzzle's programs, built.
pub struct JuryProgram {
    /// The name of its file or folder.
    name: String,
    role: &'static str,
    title: String,
    executable: Executable,
}

impl JuryProgram {
    /// Builds the program that plays `role`.
    pub fn build(
        role: &'static str,
        source: &Source,
        limits: Limits,
        builder: &Builder,
    ) -> Result<Self, JuryError> {
        let name = source.path.file_name().unwrap_or_default().display();
        let title = format!("the {role} {}", shown(&source.path));
        let mut options = Options::new(Owner::Puzzle, limits);
        options.warm = true;
        match builder.prepare(Code::Source(source.clone()), options) {
            Ok(executable) => Ok(Self {
                name: name.to_string(),
                role,
                title,
                executable,
            }),
            Err(BuildError::Rejected(message)) => Err(Fault::Rejected.of(&title, &message)),
            Err(error) => Err(Fault::NotBuilt(error.into()).of(&title, "")),
        }
    }

    pub fn source(&self) -> Option<&Source> {
        self.executable.source()
    }

    /// Runs it to its own end.
    fn run(&self, stdin: &[u8], extras: Extras<'_>) -> Result<Execution, JuryError> {
        let execution =
            self.persist(|| (self.executable.runner).run(stdin, extras.clone(), Start::Warm))?;
        match execution.breach {
            Some(breach) => Err(self.error(Fault::Stopped(breach), &execution)),
            None => Ok(execution),
        }
    }

    /// Makes a second attempt at running it if need be, as a busy machine may be to blame.
    fn persist(
        &self,
        attempt: impl Fn() -> Result<Execution, Failure>,
    ) -> Result<Execution, JuryError> {
        let _shared = self.executable.runner.launchers.exclusive.read();
        let execution = match attempt() {
            Err(failure) if !matches!(failure, Failure::Interrupted) => attempt(),
            first => first,
        };
        execution.map_err(|why| Fault::NotRun(why.into()).of(&self.title, ""))
    }

    /// What it did wrong, and then its own words.
    fn error(&self, fault: Fault, execution: &Execution) -> JuryError {
        let feedback = execution.outbox.get("judgemessage.txt");
        let printed = [feedback.map_or(&[][..], Vec::as_slice), &execution.stderr].concat();
        fault.of(&self.title, &self.quote(&printed))
    }

    /// Both ends of something that it printed.
    fn quote(&self, printed: &[u8]) -> String {
        let tidy = tool_output(printed, self.folder());
        both_ends(&tidy, QUOTED_CHARS, QUOTED_CHARS)
    }

    fn folder(&self) -> Option<&Path> {
        Some(&self.executable.build.as_ref()?.folder)
    }
}
