//! The executor for the puzzles' own solutions.

use super::{Executor, Profile, Start};
use crate::program::sandbox::{Execution, Failure};
use crate::puzzle::Input;

/// Answers with the solution's output. Reading an input solves it, so nothing is solved twice.
pub struct ReferenceExecutor;

impl Executor for ReferenceExecutor {
    fn execute(&self, input: &Input, _: Start) -> Result<Execution, Failure> {
        match &input.solution_output {
            Some(output) => Ok(Execution::that_printed(output)),
            None => Err(Failure::Sandbox(
                "this puzzle has no solution; pass --solution, --submissions or --cmd".to_owned(),
            )),
        }
    }

    fn profile(&self) -> Profile<'_> {
        Profile {
            is_process: false,
            ..Profile::PLAIN
        }
    }
}
