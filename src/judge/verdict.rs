//! From the facts of a run to its verdict, if the machine was sound.

use super::{Judge, Program};
use crate::build::{Code, Languages};
use crate::compare::Answer;
use crate::limits::{Limits, Millis};
use crate::record::{ExitCodes, Outcome, Settings, Verdict};
use crate::sandbox::{Breach, End, Execution};
use crate::text::{both_ends, excerpt, tool_output};

/// What a report keeps of the start and of the end of stderr.
const STDERR_HEAD_CHARS: usize = 400;
const STDERR_TAIL_CHARS: usize = 1200;

/// C's `void main()` leaves whatever happens to be in a register as its exit code.
pub fn judges_exit_code(code: &Code, languages: &Languages, settings: &Settings) -> bool {
    let has_none = code.source().is_some_and(|source| {
        languages
            .get(&source.language)
            .no_exit_code
            .as_deref()
            .is_some_and(|phrase| source.has_phrase(phrase))
    });
    settings.exit_code == ExitCodes::Judge && !has_none
}

impl Judge {
    /// The outcome of a run, with its evidence.
    pub(super) fn assess(
        &self,
        program: &Program<'_>,
        execution: &Execution,
        answer: &Answer,
    ) -> Outcome {
        let mut outcome = self.verdict(program, execution, answer);
        match execution.end {
            // The signal with which the judge stopped it says nothing about the program.
            End::Signalled(_) if execution.breach.is_some() => {}
            End::Signalled(signal) => outcome.signal = Some(signal),
            End::Exited(code) => outcome.exit_code = Some(code),
        }
        if outcome.verdict != Verdict::Accepted
            && outcome.actual.is_none()
            && !execution.stdout.is_empty()
        {
            outcome.actual = Some(excerpt(&execution.stdout, Outcome::MAX_OUTPUT_CHARS).into());
        }
        if !execution.stderr.is_empty() {
            let folder = program
                .executable
                .build
                .as_ref()
                .map(|build| build.folder.as_path());
            let printed = tool_output(&execution.stderr, folder);
            outcome.stderr = Some(both_ends(&printed, STDERR_HEAD_CHARS, STDERR_TAIL_CHARS).into());
        }
        outcome.time_ms = Some(execution.cpu.into());
        outcome.memory_kib = Some(execution.peak);
        outcome
    }

    /// Limits and the exit status are judged before the output.
    fn verdict(&self, program: &Program<'_>, execution: &Execution, answer: &Answer) -> Outcome {
        let limits = &self.builder.limits;
        if let Some(breach) = execution.breach {
            return over_limit(breach, limits);
        }
        if execution.cpu > limits.time_ms.duration() {
            return over_limit(Breach::Cpu, limits);
        }
        let mode = self.settings.compare;
        let compared = || {
            if answer.is_file_as_saved(mode, &execution.stdout) {
                Outcome::default()
            } else {
                Outcome::compare(mode, answer.text.as_bytes(), &execution.stdout)
            }
        };
        let crashed = |message: String| Outcome::error(Verdict::RuntimeError, message);
        match execution.end {
            End::Exited(0) => compared(),
            _ if self.says_out_of_memory(program, execution) => {
                let message = format!(
                    "the program ran out of memory; the limit is {}",
                    limits.memory_mib
                );
                Outcome::error(Verdict::MemoryLimit, message)
            }
            End::Exited(_) if !program.judges_exit_code => compared(),
            End::Exited(_) if compared().verdict == Verdict::Accepted => crashed(format!(
                "the output is right, but the program {}; `--exit-code ignore` accepts that",
                execution.end
            )),
            end => crashed(format!("the program {end}")),
        }
    }

    fn says_out_of_memory(&self, program: &Program<'_>, execution: &Execution) -> bool {
        let Some(source) = program.code.source() else {
            return false;
        };
        let marker = self
            .builder
            .languages
            .get(&source.language)
            .out_of_memory
            .as_deref();
        marker.is_some_and(|marker| String::from_utf8_lossy(&execution.stderr).contains(marker))
    }
}

fn over_limit(breach: Breach, limits: &Limits) -> Outcome {
    let (verdict, limit) = match breach {
        Breach::Cpu => (Verdict::TimeLimit, limits.time_ms.to_string()),
        Breach::Wall => (Verdict::TimeLimit, Millis::from(limits.wall()).to_string()),
        Breach::Memory => (Verdict::MemoryLimit, limits.memory_mib.to_string()),
        Breach::Output => (Verdict::OutputLimit, limits.output_mib.to_string()),
        Breach::Processes => (Verdict::RuntimeError, limits.processes.to_string()),
    };
    Outcome::error(
        verdict,
        format!(
            "the program went over the limit on {}, {limit}",
            breach.resource()
        ),
    )
}
