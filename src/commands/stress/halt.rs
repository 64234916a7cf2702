//! Why the search on a program cannot go on.

use crate::base::interrupt::{self, Interrupted};
use crate::commands::check::checker::CheckerFault;
use crate::commands::inputs::InputError;
use crate::commands::judge::{Executor, Prepared};
use crate::puzzle::{GenerateError, Puzzle};
use crate::record::Verdict;
use std::sync::Arc;

#[derive(Clone)]
pub enum Halt {
    Interrupted,
    /// The program does not compile, or could not be judged. It has this verdict and message.
    NotRun(Verdict, Option<Arc<str>>),
    Puzzle(Arc<PuzzleFault>),
}

/// What is wrong with the puzzle, and not with the program.
#[derive(Debug, thiserror::Error)]
pub enum PuzzleFault {
    #[error(transparent)]
    Source(#[from] InputError),
    #[error(transparent)]
    Input(#[from] GenerateError),
    #[error(transparent)]
    Checker(#[from] CheckerFault),
    #[error("{message}\n{}", Puzzle::quote(input))]
    CheckerFails { message: String, input: String },
    #[error(
        "the checker rejects the solution's own output: {message}\n{}",
        Puzzle::quote(input)
    )]
    CheckerRejectsSolution { message: String, input: String },
}

impl From<Interrupted> for Halt {
    fn from(_: Interrupted) -> Self {
        Self::Interrupted
    }
}

impl<Fault: Into<PuzzleFault>> From<Fault> for Halt {
    /// An interruption makes the puzzle's own programs fail too.
    fn from(fault: Fault) -> Self {
        match interrupt::requested() {
            true => Self::Interrupted,
            false => Self::Puzzle(Arc::new(fault.into())),
        }
    }
}

/// The executor of a program, unless it could not be built.
pub fn ready(prepared: Prepared) -> Result<Box<dyn Executor>, Halt> {
    match prepared {
        Prepared::Ready(executor) => Ok(executor),
        Prepared::Unbuilt(outcome) => Err(Halt::NotRun(outcome.verdict, outcome.message)),
    }
}
