//! Runs a program under its language's sanitizers: to explain a failure, or for `--sanitize`.

use super::sanitizer_report::{self, Report};
use super::{Judge, Prepared, admission, not_judged};
use crate::base::interrupt::Interrupted;
use crate::base::limits::{Limits, Mib, Millis};
use crate::base::text::{printable, tool_output};
use crate::program::execute::{Executor, Owner, Profile, Start};
use crate::program::sandbox::{Execution, Failure};
use crate::program::{BuildError, Code, Executable, Options, Variant};
use crate::puzzle::{Input, Puzzle};
use crate::record::{Inspection, Outcome, Verdict};

/// A sanitized build is slower and larger, and its limits are this many times the puzzle's.
const TIME_FACTOR: u32 = 5;
const MEMORY_FACTOR: u32 = 3;

/// A program whose every execution is repeated by its sanitized build.
struct Watched {
    plain: Box<dyn Executor>,
    sanitized: Executable,
}

impl Executor for Watched {
    fn execute(&self, input: &Input, start: Start) -> Result<Execution, Failure> {
        self.plain.execute(input, start)
    }

    fn profile(&self) -> Profile<'_> {
        Profile {
            sanitized: Some(&self.sanitized),
            ..self.plain.profile()
        }
    }
}

impl Judge {
    /// Whether the program's language has sanitizers.
    pub fn can_inspect(&self, code: &Code) -> bool {
        code.source().is_some_and(|source| {
            self.builder
                .languages
                .get(&source.language)
                .sanitizer()
                .is_some()
        })
    }

    /// What the sanitizers and the compiler say of a program that fails on `input` with `verdict`.
    pub fn inspect(
        &self,
        code: &Code,
        puzzle: &Puzzle,
        input: &Input,
        verdict: Verdict,
    ) -> Result<Inspection, Interrupted> {
        // A program that has used all of its time would only use more.
        let time_factor = match verdict {
            Verdict::TimeLimit => 1,
            _ => TIME_FACTOR,
        };
        let attempt = || {
            let executor = self.sanitized(code, puzzle, time_factor)?;
            let (report, _) = self.report_of(&executor, input)?;
            // Where the plain build ends well, running out of memory is the sanitizer's own doing.
            let report = report.filter(|one| one.is_undefined || verdict != Verdict::WrongAnswer);
            Ok(Inspection {
                location: report.as_ref().and_then(|report| report.location.clone()),
                fault: report.filter(|one| one.is_undefined).map(|one| one.fault),
                warnings: executor.warnings,
                unavailable: None,
            })
        };
        match attempt() {
            Ok(inspection) => Ok(inspection),
            Err(BuildError::Interrupted) => Err(Interrupted),
            Err(reason) => Ok(Inspection {
                unavailable: Some(printable(&reason.to_string()).into_owned()),
                ..Inspection::default()
            }),
        }
    }

    /// For `--sanitize`: the program with its sanitized build beside it. Without that build, it is
    /// not judged.
    pub(super) fn watched(
        &self,
        plain: Box<dyn Executor>,
        code: &Code,
        puzzle: &Puzzle,
    ) -> Result<Prepared, Interrupted> {
        match self.sanitized(code, puzzle, TIME_FACTOR) {
            Ok(executor) => Ok(Prepared::Ready(Box::new(Watched {
                plain,
                sanitized: executor,
            }))),
            Err(error) => not_judged(error).map(Prepared::Unbuilt),
        }
    }

    /// `outcome`, or a runtime error if the `sanitized` build meets undefined behaviour.
    ///
    /// The limits and the output are judged by the plain build alone.
    pub(super) fn unless_undefined(
        &self,
        outcome: Outcome,
        sanitized: &dyn Executor,
        input: &Input,
    ) -> Result<Outcome, Interrupted> {
        let ended_by_itself = [
            Verdict::Accepted,
            Verdict::WrongAnswer,
            Verdict::RuntimeError,
        ];
        if !ended_by_itself.contains(&outcome.verdict) {
            return Ok(outcome);
        }
        match self.report_of(sanitized, input) {
            Ok((Some(report), execution)) if report.is_undefined => Ok(Outcome {
                stderr: outcome.stderr,
                time_ms: Some(execution.cpu.into()),
                memory_kib: Some(execution.peak),
                location: report.location.map(Box::new),
                ..Outcome::error(
                    Verdict::RuntimeError,
                    format!("the program has undefined behaviour: {}", report.fault),
                )
            }),
            Ok(_) => Ok(outcome),
            Err(failure) => not_judged(failure.into()),
        }
    }

    fn sanitized(
        &self,
        code: &Code,
        puzzle: &Puzzle,
        time_factor: u32,
    ) -> Result<Executable, BuildError> {
        let (rules, languages) = (&puzzle.source_rules, &self.builder.languages);
        let unbuilt = || BuildError::Unavailable("it cannot be built with sanitizers".to_owned());
        let code = admission::admit(code, rules, languages).map_err(|_| unbuilt())?;
        let limits = Limits {
            time_ms: Millis(puzzle.limits.time_ms.0.saturating_mul(time_factor)),
            memory_mib: Mib(puzzle.limits.memory_mib.0.saturating_mul(MEMORY_FACTOR)),
            ..puzzle.limits
        };
        let options = Options {
            variant: Variant::Sanitized,
            compiler_limits: rules.compiler_limits,
            ..Options::new(Owner::Contestant, limits)
        };
        match self.builder.prepare(code, options) {
            Err(BuildError::Rejected(_)) => Err(unbuilt()),
            other => other,
        }
    }

    fn report_of(
        &self,
        sanitized: &dyn Executor,
        input: &Input,
    ) -> Result<(Option<Report>, Execution), Failure> {
        let shared = self.launchers.exclusive.read();
        let execution = sanitized.execute(input, Start::Cold)?;
        drop(shared);
        let Profile { build, locator, .. } = sanitized.profile();
        let stderr = tool_output(&execution.stderr, build.map(|build| &*build.folder));
        let report = locator
            .filter(|_| !execution.succeeded())
            .and_then(|locator| sanitizer_report::read(&String::from_utf8_lossy(&stderr), locator));
        Ok((report, execution))
    }
}
