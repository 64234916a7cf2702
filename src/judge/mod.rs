//! One program and one input give one outcome.

mod blame;
mod verdict;

pub use blame::excuse_incomplete_programs;

use crate::build::{BuildError, Builder, Code, Executable};
use crate::compare::Answer;
use crate::interrupt::Interrupted;
use crate::record::{Outcome, Settings, Verdict};
use crate::sandbox::{Execution, Failure, Launcher, Shortfall};
use blame::Machine;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError, RwLock};

/// Paths that open stdin or stdout anew. On a file that starts it over, where a pipe would go on.
const STREAM_PATHS: [&str; 4] = ["/dev/stdin", "/dev/stdout", "/dev/fd/", "/proc/self/fd/"];

/// A program that is ready to run, or the outcome that it has on every input.
pub type Prepared<'a> = Result<Program<'a>, Outcome>;

/// A program that was built.
pub struct Program<'a> {
    serial: usize,
    code: &'a Code,
    executable: Executable,
    /// False for a program that has no exit code of its own, or if the user says so.
    judges_exit_code: bool,
    reopens_streams: bool,
}

/// Builds and runs programs, from any number of workers.
pub struct Judge {
    pub builder: Builder,
    pub settings: Settings,
    machine: Machine,
    /// Each worker keeps the launcher of the program that it ran last, with that program's serial.
    launchers: Vec<Mutex<Option<(usize, Launcher)>>>,
    /// Held for reading by every build and run, and for writing by a run that must have the machine to itself.
    exclusive: RwLock<()>,
    serials: AtomicUsize,
}

/// One run, and its outcome before anyone is blamed.
struct Attempt {
    execution: Execution,
    outcome: Outcome,
}

impl Judge {
    /// `shortfalls` are the shell's limits that put a failure in doubt.
    pub fn new(builder: Builder, settings: Settings, shortfalls: Vec<Shortfall>) -> Self {
        Self {
            builder,
            settings,
            machine: Machine::new(shortfalls),
            launchers: (0..rayon::current_num_threads())
                .map(|_| Mutex::default())
                .collect(),
            exclusive: RwLock::default(),
            serials: AtomicUsize::default(),
        }
    }

    /// Builds a program.
    pub fn prepare<'a>(&self, code: &'a Code) -> Result<Prepared<'a>, Interrupted> {
        let _shared = self.exclusive.read();
        match self.builder.build(code) {
            Ok(executable) => Ok(Ok(Program {
                serial: self.serials.fetch_add(1, Ordering::Relaxed),
                code,
                executable,
                judges_exit_code: verdict::judges_exit_code(
                    code,
                    &self.builder.languages,
                    &self.settings,
                ),
                reopens_streams: code
                    .source()
                    .is_some_and(|source| source.mentions(&STREAM_PATHS)),
            })),
            Err(BuildError::Rejected(message)) => {
                let outcome = Outcome::error(Verdict::CompileError, &message);
                self.blame(outcome, code, None, &message).map(Err)
            }
            Err(other) => not_judged(other).map(Err),
        }
    }

    /// Runs a program on one input.
    pub fn run(
        &self,
        program: &Program<'_>,
        input: &str,
        answer: &Answer,
    ) -> Result<Outcome, Interrupted> {
        let Attempt { execution, outcome } =
            match self.best_attempt(program, input.as_bytes(), answer) {
                Ok(attempt) => attempt,
                Err(failure) => return not_judged(failure.into()),
            };
        if outcome.verdict == Verdict::Accepted {
            return Ok(outcome);
        }
        let _shared = self.exclusive.read();
        self.blame(
            outcome,
            program.code,
            Some(&program.executable),
            &String::from_utf8_lossy(&execution.stderr),
        )
    }

    /// The run that counts. A program is run again where the first run may not have been a fair one.
    fn best_attempt(
        &self,
        program: &Program<'_>,
        input: &[u8],
        answer: &Answer,
    ) -> Result<Attempt, Failure> {
        let worker = rayon::current_thread_index().unwrap_or(0);
        let mut slot = self.launchers[worker]
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        slot.take_if(|(serial, _)| *serial != program.serial);
        let (_, launcher) = slot.get_or_insert_with(|| {
            (
                program.serial,
                Launcher::new(program.executable.spec.clone()),
            )
        });
        let assess = |execution: Execution| Attempt {
            outcome: self.assess(program, &execution, answer),
            execution,
        };

        let mut attempt = {
            let _shared = self.exclusive.read();
            launcher.run(input).map(assess)
        };
        if self.may_have_been_disturbed(&attempt) {
            let _alone = self.exclusive.write();
            let kills_before = blame::kills_for_memory();
            attempt = launcher.run(input).map(assess);
            if attempt.as_ref().is_ok_and(Attempt::failed_by_itself)
                && blame::kills_for_memory() != kills_before
            {
                let advice = "the machine ran out of memory; give it more, or lower --memory-limit";
                return Err(Failure::Machine(advice.to_owned()));
            }
        }
        let attempt = attempt?;

        // On CodinGame the streams are pipes, so a program that needs them to be is right too.
        if program.reopens_streams && attempt.failed_by_itself() {
            let _shared = self.exclusive.read();
            let piped = assess(launcher.run_piped(input)?);
            if piped.outcome.verdict == Verdict::Accepted {
                return Ok(piped);
            }
        }
        Ok(attempt)
    }

    /// Busy neighbours slow a program down even in CPU time, take its memory, and can starve the sandbox itself.
    fn may_have_been_disturbed(&self, attempt: &Result<Attempt, Failure>) -> bool {
        let attempt = match attempt {
            Ok(attempt) => attempt,
            Err(Failure::Interrupted) => return false,
            Err(Failure::Sandbox(_) | Failure::Machine(_)) => return true,
        };
        if attempt.outcome.verdict == Verdict::Accepted || attempt.execution.breach.is_some() {
            return false;
        }
        attempt.outcome.verdict == Verdict::TimeLimit
            || attempt.execution.end.is_from_outside()
            || self.machine.has_run_out_of_memory()
    }
}

impl Attempt {
    /// Whether it failed without being stopped at a limit.
    fn failed_by_itself(&self) -> bool {
        self.outcome.verdict != Verdict::Accepted && self.execution.breach.is_none()
    }
}

fn not_judged(error: BuildError) -> Result<Outcome, Interrupted> {
    match error {
        BuildError::Interrupted => Err(Interrupted),
        error => Ok(Outcome::error(Verdict::JudgeError, error.to_string())),
    }
}
