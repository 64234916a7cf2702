//! Runs a compiler, and tells a source that it refuses from a compiler that could not do its work.

use super::cache::Draft;
use super::{BuildError, Source};
use crate::base::files::{has_room, shown};
use crate::base::text::{excerpt, tool_output};
use crate::program::sandbox::{End, Execution, Launcher, Spec};
use std::path::Path;

const MAX_MESSAGE_CHARS: usize = 2000;

/// What gcc, clang, collect2 and rustc say when one of their own processes is killed.
const KILLED_MESSAGES: [&str; 8] = [
    "Killed signal terminated program",
    "Terminated signal terminated program",
    "unable to execute command: Killed",
    "unable to execute command: Terminated",
    "terminated with signal 9 ",
    "terminated with signal 15 ",
    "signal: 9 (SIGKILL)",
    "signal: 15 (SIGTERM)",
];
/// The codes of a shell or a JVM after SIGHUP, SIGINT, SIGKILL and SIGTERM.
const KILLED_CODES: [i32; 4] = [129, 130, 137, 143];

/// Why an attempt to compile failed.
pub enum Failed {
    /// It may go differently the next time.
    Maybe(BuildError),
    Surely(BuildError),
}

impl Failed {
    /// The compiler's message, if it was the source that it refused.
    pub fn into_rejection(self) -> Result<String, Self> {
        match self {
            Self::Maybe(BuildError::Rejected(text)) | Self::Surely(BuildError::Rejected(text)) => {
                Ok(text)
            }
            other => Err(other),
        }
    }
}

impl<E: Into<BuildError>> From<E> for Failed {
    fn from(error: E) -> Self {
        match error.into() {
            BuildError::Interrupted => Self::Surely(BuildError::Interrupted),
            error => Self::Maybe(error),
        }
    }
}

/// Calls `attempt`, and once more if its failure could be an accident. No message is proof that it
/// was not.
pub fn with_one_retry<T>(attempt: impl Fn() -> Result<T, Failed>) -> Result<T, BuildError> {
    let last = match attempt() {
        Err(Failed::Maybe(_)) => attempt(),
        first => first,
    };
    last.map_err(|(Failed::Maybe(error) | Failed::Surely(error))| error)
}

/// Runs one command of the build of `source` in `draft`, and gives what it wrote to stderr.
pub fn run(command: Spec, source: &Source, draft: &Draft) -> Result<Vec<u8>, Failed> {
    let most = command.limits.scratch_mib;
    let execution = Launcher::new(command).run(b"")?;
    if draft.bytes()? > most.bytes() || execution.end.is_file_too_large() {
        let message = format!("the build is larger than {most}");
        return Err(Failed::Surely(BuildError::Rejected(message)));
    }
    if execution.succeeded() {
        return Ok(tool_output(&execution.stderr, Some(draft.path())));
    }
    let message = complaint(&execution, Some(draft.path()));
    if execution.breach.is_some() {
        return Err(Failed::Surely(BuildError::Rejected(message)));
    }
    // Each compiler has its own words for a full disk, and a source can make it print any, so the
    // disk is tested.
    let cache = draft.path().parent().unwrap_or(draft.path());
    let error = if !has_room(cache) {
        BuildError::Unavailable(format!(
            "{} is full; free some space, or move it with TILEJUDGE_CACHE",
            shown(cache)
        ))
    } else if was_killed(&execution, source) {
        BuildError::Unavailable(format!(
            "the compiler was killed, or crashed; free some memory and grade again\n{message}"
        ))
    } else {
        BuildError::Rejected(message)
    };
    Err(Failed::Maybe(error))
}

fn was_killed(execution: &Execution, source: &Source) -> bool {
    let End::Exited(code) = execution.end else {
        return true;
    };
    let stderr = String::from_utf8_lossy(&execution.stderr);
    KILLED_CODES.contains(&code)
        || KILLED_MESSAGES
            .iter()
            .any(|text| stderr.contains(text) && !source.mentions(&[text]))
}

/// As much of a tool's message as a report keeps.
pub fn shortened(message: &[u8]) -> String {
    excerpt(message, MAX_MESSAGE_CHARS)
}

/// Why a compiler or another tool failed, without `folder` in its paths.
pub fn complaint(execution: &Execution, folder: Option<&Path>) -> String {
    let both = [&execution.stderr[..], &execution.stdout].concat();
    let printed = shortened(&tool_output(&both, folder));
    match execution.breach {
        Some(breach) => format!(
            "it was stopped at its limit on {}\n{printed}",
            breach.resource()
        )
        .trim_end()
        .to_owned(),
        None if printed.is_empty() => format!("it {}", execution.end),
        None => printed,
    }
}
