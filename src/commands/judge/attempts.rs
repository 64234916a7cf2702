//! The execution that counts. There is a second one where the first may not have been fair.

use super::blame::Doubt;
use super::{Executor, Judge, verdict};
use crate::program::Start;
use crate::program::sandbox::Execution;
use crate::puzzle::cases::Pair;
use crate::record::{Outcome, Verdict};
use tracing::debug;

/// One execution, and its outcome before anyone is blamed.
pub struct Attempt {
    pub execution: Execution,
    pub outcome: Outcome,
}

impl Attempt {
    /// Whether it failed without being stopped at a limit.
    fn failed_by_itself(&self) -> bool {
        self.outcome.verdict.is_failure() && self.execution.breach.is_none()
    }
}

impl Judge {
    pub(super) fn fair_attempt(
        &self,
        executor: &dyn Executor,
        case: &Pair<'_>,
        start: Start,
    ) -> Result<Attempt, Doubt> {
        let program = &executor.program().plain;
        // The lock must not be held here, as the checker may be a program too.
        let assess = |execution| Attempt {
            outcome: verdict::assess(&execution, case, program, self.exit_codes),
            execution,
        };
        let execute = |start| {
            let _shared = self.builder.launchers.exclusive.read();
            self.execute(executor, case, start)
        };
        let mut attempt = execute(start).map(assess).and_then(|first| {
            let (verdict, cold) = (first.outcome.verdict, || execute(Start::Cold));
            let again = executor.trust().recheck(&first.execution, verdict, cold)?;
            Ok(again.map_or(first, assess))
        });

        if let Some(sign) = self.sign_of_disturbance(&attempt) {
            debug!("running it again with no other program beside it, as {sign}");
            let alone = self.builder.launchers.exclusive.write();
            let kills_before = self.machine.kills_for_memory();
            let execution = self.execute(executor, case, Start::Cold)?;
            let ran_out_of_memory = self.machine.kills_for_memory() != kills_before;
            drop(alone);
            attempt = match assess(execution) {
                second if second.failed_by_itself() && ran_out_of_memory => Err(Doubt::NoMemory),
                second => Ok(second),
            };
        }
        let attempt = attempt?;

        // On CodinGame the streams are pipes, so a program that needs them to be is right too.
        if program.reopens_streams && case.puzzle.interactor.is_none() && attempt.failed_by_itself()
        {
            debug!("running it again on pipes, as it failed and opens stdin or stdout by name");
            let piped = assess(execute(Start::Piped)?);
            if piped.outcome.verdict == Verdict::Accepted {
                return Ok(piped);
            }
        }
        Ok(attempt)
    }

    /// Busy neighbours slow a program even in CPU time, take its memory, and can starve the
    /// sandbox.
    fn sign_of_disturbance(&self, attempt: &Result<Attempt, Doubt>) -> Option<String> {
        let sign = match attempt {
            Err(doubt) if doubt.is_interruption() => return None,
            Err(doubt) => return Some(format!("it could not be run: {doubt}")),
            Ok(one) if !one.failed_by_itself() => return None,
            Ok(one) if one.outcome.verdict == Verdict::TimeLimit => {
                "it was just over the time limit"
            }
            Ok(one) if one.execution.end.is_from_outside() => {
                "it may have been killed from outside"
            }
            Ok(_) if self.machine.has_run_out_of_memory() => "the machine has run out of memory",
            Ok(_) => return None,
        };
        Some(sign.to_owned())
    }
}
