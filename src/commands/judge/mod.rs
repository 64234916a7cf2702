//! One program and one case give one outcome.
//!
//! [`Judge::prepare`] builds a program. [`Judge::judge`] then gets a fair execution of it
//! (`attempts`), reads that (`verdict`), and decides whose fault a failure is (`blame`).
//! [`Judge::inspect`] explains a failure, and changes no verdict.

mod admission;
mod attempts;
pub mod blame;
mod executor;
mod guesses;
mod inspection;
pub mod mutants;
mod sanitizer_report;
mod stray_input;
mod verdict;
mod versions;

pub use executor::{Executor, Program};
pub use guesses::excuse_incomplete_programs;
pub use verdict::of_solution;

use crate::base::interrupt::{self, Interrupted};
use crate::base::limits::{Limits, Millis};
use crate::program::sandbox::Shortfall;
use crate::program::warm::{Host, Trust};
use crate::program::{BuildError, Builder, Code, Options, Owner, Source, Start};
use crate::puzzle::Puzzle;
use crate::puzzle::cases::Pair;
use crate::record::{ExitCodes, Outcome, Verdict};
use attempts::Attempt;
use blame::{Doubt, Machine};

/// What building a program came to.
pub enum Prepared {
    Ready(Box<dyn Executor>),
    /// It cannot be run, and has this outcome on every input.
    Unbuilt(Outcome),
}

impl Prepared {
    /// What is known of its warm starts.
    pub fn trust(&self) -> &Trust {
        match self {
            Self::Ready(executor) => executor.trust(),
            Self::Unbuilt(_) => Trust::none(),
        }
    }
}

/// What a worker pays before a program's first case, from the least to the most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    Interpreter,
    Jit,
    Compiler,
}

/// Builds programs and judges them, for any number of workers at a time.
pub struct Judge {
    pub builder: Builder,
    pub exit_codes: ExitCodes,
    /// Undefined behaviour is a runtime error.
    pub sanitizes: bool,
    /// The programs are a repository's, whose puzzles are CodinGame's.
    pub by_folder: bool,
    pub machine: Machine,
}

impl Judge {
    /// `shortfalls` are the shell's limits that put a failure in doubt.
    pub fn new(builder: Builder, exit_codes: ExitCodes, shortfalls: Vec<Shortfall>) -> Self {
        Self {
            builder,
            exit_codes,
            sanitizes: false,
            by_folder: false,
            machine: Machine::new(shortfalls, blame::kernels_kill_count),
        }
    }

    /// Builds a contestant's program for a puzzle.
    pub fn prepare(&self, code: &Code, puzzle: &Puzzle) -> Result<Prepared, Interrupted> {
        let mut options = options_for(puzzle, puzzle.limits);
        options.warm = puzzle.interactor.is_none();
        let sanitizes = self.sanitizes && self.can_inspect(code);
        self.prepare_with(code, puzzle, options, sanitizes)
    }

    /// Builds a program to be timed: under another limit than the puzzle's, always cold, and never
    /// with sanitizers.
    pub fn prepare_timed(
        &self,
        code: &Code,
        puzzle: &Puzzle,
        time_ms: Millis,
    ) -> Result<Prepared, Interrupted> {
        let mut options = options_for(puzzle, puzzle.limits);
        options.limits.time_ms = time_ms;
        self.prepare_with(code, puzzle, options, false)
    }

    /// A source as it is built for a puzzle, unless that refuses it.
    pub fn admitted(&self, source: &Source, puzzle: &Puzzle) -> Option<Source> {
        let code = admission::admit(
            &Code::Source(source.clone()),
            puzzle,
            &self.builder.languages,
        );
        code.ok()?.source().cloned()
    }

    /// No other worker can help with preparing a program, so the dear ones should not come last.
    pub fn cost_to_prepare(&self, code: &Code) -> Cost {
        match code.source().and_then(|one| self.builder.host_of(one)) {
            Some(Host::Python) => Cost::Interpreter,
            Some(Host::Java | Host::Javascript) => Cost::Jit,
            None => Cost::Compiler,
        }
    }

    /// Judges a program on one case.
    pub fn judge(&self, executor: &dyn Executor, case: &Pair<'_>) -> Result<Outcome, Interrupted> {
        self.outcome(executor, case, Start::Warm)
    }

    /// The outcome of a fresh process in place of one that `judge` has given. If the two differ,
    /// the program's trust is withdrawn.
    pub fn confirm(
        &self,
        executor: &dyn Executor,
        case: &Pair<'_>,
        outcome: &Outcome,
    ) -> Result<Outcome, Interrupted> {
        let cold = || self.outcome(executor, case, Start::Cold);
        executor.trust().confirm(outcome, cold)
    }

    fn prepare_with(
        &self,
        code: &Code,
        puzzle: &Puzzle,
        options: Options,
        sanitizes: bool,
    ) -> Result<Prepared, Interrupted> {
        let admitted = match admission::admit(code, puzzle, &self.builder.languages) {
            Ok(code) => code,
            Err(refusal) => return Ok(Prepared::Unbuilt(refusal.outcome())),
        };
        let build = || {
            let mut program = Program::new(self.builder.prepare(admitted.clone(), options)?);
            if sanitizes {
                program.sanitized = Some(self.sanitized(code, puzzle, inspection::TIME_FACTOR)?);
            }
            Ok(program)
        };
        let outcome = match build() {
            Ok(program) => return Ok(Prepared::Ready(Box::new(program))),
            Err(Doubt::Build(BuildError::Rejected(message))) => {
                let failure = Outcome::error(Verdict::CompileError, &message);
                self.blame(failure, puzzle, admitted.source(), None, &message)
            }
            Err(doubt) => doubt.outcome(),
        };
        outcome.map(Prepared::Unbuilt)
    }

    fn outcome(
        &self,
        executor: &dyn Executor,
        case: &Pair<'_>,
        start: Start,
    ) -> Result<Outcome, Interrupted> {
        let attempt = self.fair_attempt(executor, case, start);
        let attempt = attempt.and_then(|first| self.without_stray_input(first, executor, case));
        let Attempt {
            execution,
            mut outcome,
        } = match attempt {
            Ok(attempt) => attempt,
            Err(doubt) => return doubt.outcome(),
        };
        // A checker that is cut short has not failed.
        if outcome.verdict.is_unjudged() && interrupt::requested() {
            return Err(Interrupted);
        }
        let program = executor.program();
        if outcome.verdict.is_failure() {
            let (source, build) = (program.plain.source(), program.plain.build.as_ref());
            let stderr = String::from_utf8_lossy(&execution.stderr);
            outcome = self.blame(outcome, case.puzzle, source, build, &stderr)?;
        }
        match &program.sanitized {
            Some(sanitized) => self.unless_undefined(outcome, sanitized, case),
            None => Ok(outcome),
        }
    }
}

/// How a contestant's program for `puzzle` is built, to be run cold under `limits`.
fn options_for(puzzle: &Puzzle, limits: Limits) -> Options {
    Options {
        compiler_limits: puzzle.source_rules.compiler_limits,
        ..Options::new(Owner::Contestant, limits)
    }
}
