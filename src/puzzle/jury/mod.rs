//! A puzzle's own programs: its checker, solution, validators and generator.
//!
//! They are built and contained as a contestant's are. Their failure is never a contestant's.

mod checker;
mod parts;

pub use checker::ProgramChecker;
pub use parts::{ProgramGenerator, ProgramSolution, ProgramValidator};

use crate::base::files::shown;
use crate::base::limits::Limits;
use crate::base::text::{both_ends, tool_output};
use crate::program::build::{BuildError, Builder, Code, Host, Source};
use crate::program::execute::{Executor, Launchers, Owner, ProgramExecutor, Start};
use crate::program::sandbox::{Execution, Extras, Failure};
use std::sync::Arc;

/// What a message keeps of the start and of the end of what a program printed.
const QUOTED_CHARS: usize = 500;

/// How the JVM and Python begin the report of an error that nothing caught.
const CRASH_HEADINGS: [&str; 2] = [
    "Exception in thread \"",
    "Traceback (most recent call last):",
];

/// One of a puzzle's programs, built.
pub struct JuryProgram {
    /// The name of its file or folder.
    name: String,
    /// What messages call it, such as `the checker mean/check.py`.
    title: String,
    executor: ProgramExecutor,
}

impl JuryProgram {
    /// Builds the program that plays `role`. The error is a whole sentence.
    pub fn build(
        role: &str,
        source: &Source,
        limits: Limits,
        builder: &Builder,
        launchers: &Arc<Launchers>,
    ) -> Result<Self, String> {
        let title = format!("the {role} {}", shown(&source.path));
        let code = Code::Source(source.clone());
        let built = builder.build(&code, limits, Limits::COMPILER);
        let executable = built.map_err(|error| match error {
            BuildError::Rejected(message) => format!("{title} does not compile:\n{message}"),
            error => format!("{title} cannot be built: {error}"),
        })?;
        let languages = &builder.languages;
        let mut executor =
            ProgramExecutor::new(code, executable, Owner::Puzzle, languages, launchers);
        // The other hosts serve neither files nor exit codes.
        if builder.host_of(source).is_some_and(Host::forks) {
            executor = executor.with_host(builder);
        }
        let name = source.path.file_name().unwrap_or_default();
        Ok(Self {
            name: name.to_string_lossy().into_owned(),
            title,
            executor,
        })
    }

    /// Runs it to its own end. The error is a whole sentence.
    fn run(&self, stdin: &[u8], extras: Extras<'_>) -> Result<Execution, String> {
        let _shared = self.executor.launchers().exclusive.read();
        let attempt = || self.executor.run(stdin, extras.clone(), Start::Warm);
        // As for a contestant, a busy machine may be to blame the first time.
        let execution = match attempt() {
            Err(Failure::Sandbox(_) | Failure::Machine(_)) => attempt(),
            first => first,
        };
        let execution =
            execution.map_err(|why| format!("{} could not be run: {why}", self.title))?;
        match execution.breach {
            Some(breach) => {
                let what = format!("was stopped at its limit on {}", breach.resource());
                Err(self.complaint(&what, &execution))
            }
            None => Ok(execution),
        }
    }

    /// A sentence that says `what` the program did, and then its own words.
    fn complaint(&self, what: &str, execution: &Execution) -> String {
        let feedback = execution.outbox.get("judgemessage.txt");
        let printed =
            self.quote(&[feedback.map_or(&[][..], Vec::as_slice), &execution.stderr].concat());
        format!("{} {what}\n{printed}", self.title)
            .trim_end()
            .to_owned()
    }

    /// Both ends of something that it printed.
    fn quote(&self, printed: &[u8]) -> String {
        let build = self.executor.profile().build;
        let tidy = tool_output(printed, build.map(|build| build.folder.as_path()));
        both_ends(&tidy, QUOTED_CHARS, QUOTED_CHARS)
    }

    /// Whether its runtime has reported an error that nothing caught. Most then exit with 1.
    fn shows_a_crash(&self, execution: &Execution) -> bool {
        // Such a report has the path of the source, which no contestant can know and print.
        let build = self.executor.profile().build;
        let folder = build.and_then(|build| build.folder.file_name()?.to_str());
        let stderr = String::from_utf8_lossy(&execution.stderr);
        stderr.lines().any(|line| {
            let has_path = folder.is_some_and(|folder| line.contains(folder));
            (has_path && !line.to_lowercase().contains("warning:"))
                || CRASH_HEADINGS
                    .iter()
                    .any(|heading| line.starts_with(heading))
        })
    }
}
