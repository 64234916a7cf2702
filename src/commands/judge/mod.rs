//! One program and one case give one outcome.

mod admission;
mod blame;
mod guesses;
mod inspection;
mod sanitizer_report;
mod stray_input;
#[cfg(test)]
mod tests;
mod verdict;

pub use guesses::excuse_incomplete_programs;

use crate::base::interrupt::{self, Interrupted};
use crate::base::limits::Limits;
use crate::program::execute::{Executor, Launchers, Owner, Profile, Start, Trust};
use crate::program::sandbox::{Execution, Failure, Shortfall};
use crate::program::{BuildError, Builder, Code, Options};
use crate::puzzle::Puzzle;
use crate::puzzle::cases::Pair;
use crate::record::{ExitCodes, Outcome, Verdict};
use blame::Machine;
use std::sync::Arc;
use stray_input::StrayInputs;

/// What building a program came to.
pub enum Prepared {
    Ready(Box<dyn Executor>),
    /// It cannot be run, and has this outcome on every input.
    Unbuilt(Outcome),
}

impl Prepared {
    /// What is known of its warm starts, if it can have any.
    pub fn trust(&self) -> Option<&Trust> {
        match self {
            Self::Ready(executor) => executor.profile().trust,
            Self::Unbuilt(_) => None,
        }
    }

    /// Whether its warm results must be found anew.
    pub fn has_lost_trust(&self) -> bool {
        self.trust().is_some_and(Trust::is_withdrawn)
    }
}

/// Builds programs and judges them, for any number of workers at a time.
pub struct Judge {
    pub builder: Builder,
    exit_codes: ExitCodes,
    /// Undefined behaviour is a runtime error.
    pub sanitizes: bool,
    machine: Machine,
    stray_inputs: StrayInputs,
    pub launchers: Arc<Launchers>,
}

/// One execution, and its outcome before anyone is blamed.
struct Attempt {
    execution: Execution,
    outcome: Outcome,
}

impl Judge {
    /// `shortfalls` are the shell's limits that put a failure in doubt.
    pub fn new(builder: Builder, exit_codes: ExitCodes, shortfalls: Vec<Shortfall>) -> Self {
        Self {
            launchers: builder.launchers.clone(),
            builder,
            exit_codes,
            sanitizes: false,
            machine: Machine::new(shortfalls),
            stray_inputs: StrayInputs::default(),
        }
    }

    /// Builds a contestant's program for a puzzle.
    pub fn prepare(&self, code: &Code, puzzle: &Puzzle) -> Result<Prepared, Interrupted> {
        match self.prepare_for(Start::Warm, code, puzzle, puzzle.limits)? {
            Prepared::Ready(plain) if self.sanitizes && self.can_inspect(code) => {
                self.watched(plain, code, puzzle)
            }
            prepared => Ok(prepared),
        }
    }

    /// Builds a program to be timed: under other limits than the puzzle's, always cold, and never
    /// with sanitizers.
    pub fn prepare_under(
        &self,
        code: &Code,
        puzzle: &Puzzle,
        limits: Limits,
    ) -> Result<Prepared, Interrupted> {
        self.prepare_for(Start::Cold, code, puzzle, limits)
    }

    fn prepare_for(
        &self,
        start: Start,
        code: &Code,
        puzzle: &Puzzle,
        limits: Limits,
    ) -> Result<Prepared, Interrupted> {
        let (rules, languages) = (&puzzle.source_rules, &self.builder.languages);
        let code = match admission::admit(code, rules, languages) {
            Ok(code) => code,
            Err(outcome) => return Ok(Prepared::Unbuilt(*outcome)),
        };
        let options = Options {
            compiler_limits: rules.compiler_limits,
            warm: start == Start::Warm,
            ..Options::new(Owner::Contestant, limits)
        };
        let outcome = match self.builder.prepare(code.clone(), options) {
            Ok(executable) => return Ok(Prepared::Ready(Box::new(executable))),
            Err(BuildError::Rejected(message)) => {
                let _shared = self.launchers.exclusive.read();
                let profile = Profile {
                    source: code.source(),
                    ..Profile::PLAIN
                };
                self.blame(
                    Outcome::error(Verdict::CompileError, &message),
                    profile,
                    &message,
                )?
            }
            Err(other) => not_judged(other)?,
        };
        Ok(Prepared::Unbuilt(outcome))
    }

    /// Judges a program on one case.
    pub fn judge(&self, executor: &dyn Executor, case: &Pair<'_>) -> Result<Outcome, Interrupted> {
        self.judge_started(Start::Warm, executor, case)
    }

    /// As `judge`, with a say in how the program is first started.
    pub fn judge_started(
        &self,
        start: Start,
        executor: &dyn Executor,
        case: &Pair<'_>,
    ) -> Result<Outcome, Interrupted> {
        let attempt = self.fair_attempt(executor, case, start);
        let attempt = attempt.and_then(|first| self.without_stray_input(first, executor, case));
        let outcome = self.conclude(executor, attempt)?;
        match executor.profile().sanitized {
            Some(sanitized) => self.unless_undefined(outcome, sanitized, &case.input),
            None => Ok(outcome),
        }
    }

    /// As `judge`, for a program that is meant to be too slow, and so needs no second chance.
    pub fn judge_once(
        &self,
        executor: &dyn Executor,
        case: &Pair<'_>,
    ) -> Result<Outcome, Interrupted> {
        self.conclude(
            executor,
            self.attempt_beside_others(executor, case, Start::Cold),
        )
    }

    fn conclude(
        &self,
        executor: &dyn Executor,
        attempt: Result<Attempt, Failure>,
    ) -> Result<Outcome, Interrupted> {
        let Attempt { execution, outcome } = match attempt {
            // A checker that is cut short has not failed.
            Ok(attempt) if attempt.outcome.verdict.is_unjudged() && interrupt::requested() => {
                return Err(Interrupted);
            }
            Ok(attempt) => attempt,
            Err(failure) => return not_judged(failure.into()),
        };
        if !outcome.verdict.is_failure() {
            return Ok(outcome);
        }
        let _shared = self.launchers.exclusive.read();
        self.blame(
            outcome,
            executor.profile(),
            &String::from_utf8_lossy(&execution.stderr),
        )
    }

    /// The execution that counts. There is another where the first may not have been fair.
    fn fair_attempt(
        &self,
        executor: &dyn Executor,
        case: &Pair<'_>,
        start: Start,
    ) -> Result<Attempt, Failure> {
        let profile = executor.profile();
        // A built-in solver neither disturbs a program nor is disturbed.
        if !profile.is_process {
            return Ok(self.assess(executor, case, executor.execute(&case.input, Start::Cold)?));
        }
        let first = self.attempt_beside_others(executor, case, start);
        let first = first.and_then(|attempt| self.confirmed(attempt, executor, case));
        let attempt = if self.may_have_been_disturbed(&first) {
            self.attempt_alone(executor, case)?
        } else {
            first?
        };

        // On CodinGame the streams are pipes, so a program that needs them to be is right too.
        if profile.reopens_streams && attempt.failed_by_itself() {
            let piped = self.attempt_beside_others(executor, case, Start::Piped)?;
            if piped.outcome.verdict == Verdict::Accepted {
                return Ok(piped);
            }
        }
        Ok(attempt)
    }

    /// `attempt`, or a cold one in its place if it is a warm failure that is due to be compared.
    fn confirmed(
        &self,
        attempt: Attempt,
        executor: &dyn Executor,
        case: &Pair<'_>,
    ) -> Result<Attempt, Failure> {
        if let Some(trust) = executor.profile().trust
            && attempt.execution.is_warm
            && attempt.outcome.verdict != Verdict::Accepted
            && trust.is_failure_due()
        {
            let cold = self.attempt_beside_others(executor, case, Start::Cold)?;
            trust.compare_failure(&attempt.execution, &cold.execution);
            return Ok(cold);
        }
        Ok(attempt)
    }

    /// The lock must not be held, as the checker may be a program too.
    fn assess(&self, executor: &dyn Executor, case: &Pair<'_>, execution: Execution) -> Attempt {
        let outcome = verdict::assess(&execution, case, executor.profile(), self.exit_codes);
        Attempt { execution, outcome }
    }

    fn attempt_beside_others(
        &self,
        executor: &dyn Executor,
        case: &Pair<'_>,
        start: Start,
    ) -> Result<Attempt, Failure> {
        let shared = self.launchers.exclusive.read();
        let execution = executor.execute(&case.input, start)?;
        drop(shared);
        Ok(self.assess(executor, case, execution))
    }

    fn attempt_alone(&self, executor: &dyn Executor, case: &Pair<'_>) -> Result<Attempt, Failure> {
        let alone = self.launchers.exclusive.write();
        let kills_before = self.machine.kills_for_memory();
        let execution = executor.execute(&case.input, Start::Cold)?;
        let ran_out_of_memory = self.machine.kills_for_memory() != kills_before;
        drop(alone);
        let attempt = self.assess(executor, case, execution);
        if attempt.failed_by_itself() && ran_out_of_memory {
            let advice = "the machine ran out of memory; give it more, or lower --memory-limit";
            return Err(Failure::Machine(advice.to_owned()));
        }
        Ok(attempt)
    }

    /// Busy neighbours slow a program even in CPU time, take its memory, and can starve the
    /// sandbox.
    fn may_have_been_disturbed(&self, attempt: &Result<Attempt, Failure>) -> bool {
        match attempt {
            Err(Failure::Interrupted) => false,
            Err(Failure::Sandbox(_) | Failure::Machine(_)) => true,
            Ok(attempt) if !attempt.failed_by_itself() => false,
            Ok(attempt) => {
                // As it was not stopped, it is only a little over the limit.
                attempt.outcome.verdict == Verdict::TimeLimit
                    || attempt.execution.end.is_from_outside()
                    || self.machine.has_run_out_of_memory()
            }
        }
    }
}

impl Attempt {
    /// Whether it failed without being stopped at a limit.
    fn failed_by_itself(&self) -> bool {
        self.outcome.verdict.is_failure() && self.execution.breach.is_none()
    }
}

fn not_judged(error: BuildError) -> Result<Outcome, Interrupted> {
    match error {
        BuildError::Interrupted => Err(Interrupted),
        error => Ok(Outcome::error(Verdict::JudgeError, error.to_string())),
    }
}
