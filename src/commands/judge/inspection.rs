//! Runs a program under its language's sanitizers: to explain a failure, or for `--sanitize`.

use super::blame::Doubt;
use super::sanitizer_report::{self, Report};
use super::{Judge, admission, options_for};
use crate::base::interrupt::Interrupted;
use crate::base::text::{printable, tool_output};
use crate::program::sandbox::Execution;
use crate::program::{BuildError, Code, Executable, Start, Variant};
use crate::puzzle::Puzzle;
use crate::puzzle::cases::Pair;
use crate::record::{Inspection, Outcome, Verdict};

/// A sanitized build is slower and larger, and its limits are this many times the puzzle's.
pub const TIME_FACTOR: u32 = 5;
const MEMORY_FACTOR: u32 = 3;

impl Judge {
    /// Whether the program's language has sanitizers, be they installed or not.
    pub fn can_inspect(&self, code: &Code) -> bool {
        let language = (code.source()).map(|one| self.builder.languages.get(&one.language));
        language.is_some_and(|one| one.sanitizer.is_some())
    }

    /// What the sanitizers and the compiler say of a program that fails `case` with `verdict`.
    pub fn inspect(
        &self,
        code: &Code,
        case: &Pair<'_>,
        verdict: Verdict,
    ) -> Result<Inspection, Interrupted> {
        // A program that has used all of its time would only use more.
        let time_factor = match verdict {
            Verdict::TimeLimit => 1,
            _ => TIME_FACTOR,
        };
        let found = self
            .sanitized(code, case.puzzle, time_factor)
            .and_then(|build| {
                let (report, _) = self.report_of(&build, case)?;
                // Where the plain build ends well, running out of memory is the sanitizer's own doing.
                let report =
                    report.filter(|one| one.is_undefined || verdict != Verdict::WrongAnswer);
                // What overflows is then most likely the variable that has no value.
                let lacks_a_value = build
                    .warnings
                    .iter()
                    .any(|one| one.contains("uninitialized"));
                let report =
                    report.filter(|one| !(lacks_a_value && one.fault.contains("integer overflow")));
                Ok(Inspection {
                    location: report.as_ref().and_then(|report| report.location.clone()),
                    fault: report.filter(|one| one.is_undefined).map(|one| one.fault),
                    warnings: build.warnings,
                    unavailable: None,
                })
            });
        found.or_else(|doubt| match doubt.is_interruption() {
            true => Err(Interrupted),
            false => Ok(Inspection {
                unavailable: Some(printable(&doubt.to_string()).into_owned()),
                ..Inspection::default()
            }),
        })
    }

    /// `outcome`, or a runtime error if the `sanitized` build meets undefined behaviour.
    ///
    /// The limits and the output are judged by the plain build alone.
    pub fn unless_undefined(
        &self,
        outcome: Outcome,
        sanitized: &Executable,
        case: &Pair<'_>,
    ) -> Result<Outcome, Interrupted> {
        use Verdict::{Accepted, RuntimeError, WrongAnswer};
        if !matches!(outcome.verdict, Accepted | WrongAnswer | RuntimeError) {
            return Ok(outcome);
        }
        match self.report_of(sanitized, case) {
            Ok((Some(report), execution)) if report.is_undefined => {
                let message = format!("the program has undefined behaviour: {}", report.fault);
                Ok(Outcome {
                    stderr: outcome.stderr,
                    time_ms: Some(execution.cpu.into()),
                    memory_kib: Some(execution.peak),
                    location: report.location.map(Box::new),
                    ..Outcome::error(RuntimeError, message)
                })
            }
            Ok(_) => Ok(outcome),
            Err(doubt) => doubt.outcome(),
        }
    }

    /// Its build with sanitizers, if it can have one here.
    pub fn prepare_sanitized(&self, code: &Code, puzzle: &Puzzle) -> Option<Executable> {
        self.can_inspect(code)
            .then(|| self.sanitized(code, puzzle, TIME_FACTOR).ok())?
    }

    pub(super) fn sanitized(
        &self,
        code: &Code,
        puzzle: &Puzzle,
        time_factor: u32,
    ) -> Result<Executable, Doubt> {
        let mut limits = puzzle.limits;
        limits.time_ms.0 = limits.time_ms.0.saturating_mul(time_factor);
        limits.memory_mib.0 = limits.memory_mib.0.saturating_mul(MEMORY_FACTOR);
        let mut options = options_for(puzzle, limits);
        options.variant = Variant::Sanitized;
        let code = admission::admit(code, puzzle, &self.builder.languages);
        match code.map(|code| self.builder.prepare(code, options)) {
            Err(_) | Ok(Err(BuildError::Rejected(_))) => Err(Doubt::NoSanitizedBuild),
            Ok(built) => Ok(built?),
        }
    }

    fn report_of(
        &self,
        sanitized: &Executable,
        case: &Pair<'_>,
    ) -> Result<(Option<Report>, Execution), Doubt> {
        tracing::debug!("running it again with sanitizers, to look for undefined behaviour");
        let _shared = self.builder.launchers.exclusive.read();
        let execution = self.run(sanitized, &sanitized.runner, case, Vec::new(), Start::Cold)?;
        let folder = sanitized.build.as_ref().map(|build| &*build.folder);
        let stderr = tool_output(&execution.stderr, folder);
        let report = sanitizer_report::read(&String::from_utf8_lossy(&stderr), &sanitized.locator);
        Ok((report.filter(|_| !execution.succeeded()), execution))
    }
}
