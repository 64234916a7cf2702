//! What the judge can judge.

use super::Judge;
use super::blame::Doubt;
use super::stray_input::Variants;
use crate::base::limits::Limits;
use crate::program::sandbox::{Execution, Failure};
use crate::program::warm::Trust;
use crate::program::{Executable, Runner, Start};
use crate::puzzle::Input;
use crate::puzzle::cases::Pair;
use crate::puzzle::jury::Contender;

/// Turns inputs into outputs. Any number of workers may use it at a time.
pub trait Executor: Send + Sync {
    /// Executes it once. The caller holds the launchers' lock.
    fn execute(&self, input: &Input, start: Start) -> Result<Execution, Doubt>;

    fn program(&self) -> &Program;

    /// What it runs under, and is judged by.
    fn limits(&self) -> Limits {
        self.program().plain.runner.limits()
    }

    /// What is known of its warm starts.
    fn trust(&self) -> &Trust {
        self.program().plain.runner.trust()
    }
}

/// A contestant's program, in each build that it is judged by.
pub struct Program {
    pub plain: Executable,
    /// For `--sanitize`.
    pub(super) sanitized: Option<Executable>,
    pub(super) variants: Box<Variants>,
}

impl Program {
    pub fn new(plain: Executable) -> Self {
        Self {
            plain,
            sanitized: None,
            variants: Box::default(),
        }
    }
}

impl Executor for Program {
    fn execute(&self, input: &Input, start: Start) -> Result<Execution, Doubt> {
        Ok((self.plain.runner).run(input.text.as_bytes(), input.extras(), start)?)
    }

    fn program(&self) -> &Program {
        self
    }
}

impl Judge {
    /// Executes a program once on a case. The caller holds the launchers' lock.
    pub(super) fn execute(
        &self,
        executor: &dyn Executor,
        case: &Pair<'_>,
        start: Start,
    ) -> Result<Execution, Doubt> {
        let plain = &executor.program().plain;
        match case.puzzle.interactor {
            None => executor.execute(&case.input, start),
            Some(_) => Ok(self.run(plain, &plain.runner, case, Vec::new(), start)?),
        }
    }

    /// Runs a build on a case, by a runner that may have other limits than its own.
    pub(super) fn run(
        &self,
        executable: &Executable,
        runner: &Runner,
        case: &Pair<'_>,
        last_args: Vec<String>,
        start: Start,
    ) -> Result<Execution, Failure> {
        let mut extras = case.input.extras();
        extras.args.extend(last_args);
        let Some(interactor) = &case.puzzle.interactor else {
            return runner.run(case.input.text.as_bytes(), extras, start);
        };
        interactor.run(&Contender {
            runner,
            extras,
            ignores_exit_code: executable.ignores_exit_code(self.exit_codes),
            input: &case.input,
            answer: &case.answer.text,
        })
    }
}
