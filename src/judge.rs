//! One program and one input give one outcome.

use crate::compare::Comparison;
use crate::interrupt::Interrupted;
use crate::program::{BuildError, Program, Runnable, Workshop, without_folder};
use crate::record::{Millis, Outcome, Verdict};
use crate::sandbox::{Breach, End, Execution, Failure, Launcher};
use crate::text::excerpt;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError, RwLock};

const MAX_STDERR_CHARS: usize = 1000;

/// A program that is ready to run, or the outcome that it has on every input.
pub type Prepared = Result<Entrant, Outcome>;

pub struct Entrant {
    serial: usize,
    runnable: Runnable,
}

pub struct Judge {
    pub workshop: Workshop,
    pub mode: Comparison,
    /// Each worker keeps the launcher of the program that it ran last.
    launchers: Vec<Mutex<Option<(usize, Launcher)>>>,
    /// Held for writing by a run that must have the machine to itself.
    floor: RwLock<()>,
    serials: AtomicUsize,
}

impl Judge {
    pub fn new(workshop: Workshop, mode: Comparison) -> Self {
        let launchers = (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect();
        Self { workshop, mode, launchers, floor: RwLock::default(), serials: AtomicUsize::default() }
    }

    pub fn prepare(&self, program: &Program) -> Result<Prepared, Interrupted> {
        let _shared = self.floor.read();
        match self.workshop.prepare(program) {
            Ok(runnable) => Ok(Ok(Entrant { serial: self.serials.fetch_add(1, Ordering::Relaxed), runnable })),
            Err(error) => unbuilt(error).map(Err),
        }
    }

    pub fn run(&self, entrant: &Entrant, input: &str, expected: &str) -> Result<Outcome, Interrupted> {
        let execution = match self.execute(entrant, input.as_bytes()) {
            Ok(execution) => execution,
            Err(failure) => return unbuilt(failure.into()),
        };
        let outcome = self.assess(&entrant.runnable, &execution, expected);
        if let (Verdict::RuntimeError | Verdict::MemoryLimit, Some((language, _))) =
            (outcome.verdict, &entrant.runnable.origin)
            && let Err(error) = self.workshop.check(language)
        {
            return unbuilt(error);
        }
        Ok(outcome)
    }

    fn execute(&self, entrant: &Entrant, input: &[u8]) -> Result<Execution, Failure> {
        let mut slot =
            self.launchers[rayon::current_thread_index().unwrap_or(0)].lock().unwrap_or_else(PoisonError::into_inner);
        slot.take_if(|(serial, _)| *serial != entrant.serial);
        let (_, launcher) = slot.get_or_insert_with(|| (entrant.serial, Launcher::new(entrant.runnable.spec.clone())));
        let first = {
            let _shared = self.floor.read();
            launcher.run(input)
        };
        // Busy neighbours slow a program down even in CPU time, and can starve the sandbox itself.
        let limit = self.workshop.limits.time_ms.duration();
        match &first {
            Ok(execution) if execution.breach.is_none() && execution.cpu > limit => {}
            Err(Failure::Sandbox(_) | Failure::Machine(_)) => {}
            _ => return first,
        }
        let _alone = self.floor.write();
        launcher.run(input)
    }

    /// Limits and the exit status are judged before the output.
    fn assess(&self, runnable: &Runnable, execution: &Execution, expected: &str) -> Outcome {
        let limits = &self.workshop.limits;
        let over_time = (execution.cpu > limits.time_ms.duration()).then_some(Breach::Cpu);
        let marker = runnable
            .origin
            .as_ref()
            .and_then(|(language, _)| self.workshop.languages.get(language).out_of_memory.as_deref());
        let says_out_of_memory =
            || marker.is_some_and(|marker| String::from_utf8_lossy(&execution.stderr).contains(marker));
        let mut outcome = match execution.breach.or(over_time) {
            Some(breach) => {
                let (verdict, limit) = match breach {
                    Breach::Cpu => (Verdict::TimeLimit, limits.time_ms.to_string()),
                    Breach::Wall => (Verdict::TimeLimit, Millis::from(limits.wall()).to_string()),
                    Breach::Memory => (Verdict::MemoryLimit, limits.memory_mib.to_string()),
                    Breach::Output => (Verdict::OutputLimit, limits.output_mib.to_string()),
                    Breach::Processes => (Verdict::RuntimeError, limits.processes.to_string()),
                };
                Outcome::error(verdict, format!("the program went over the limit on {}, {limit}", breach.resource()))
            }
            None if execution.succeeded() => Outcome::compare(self.mode, expected.as_bytes(), &execution.stdout),
            None if says_out_of_memory() => Outcome::error(
                Verdict::MemoryLimit,
                format!("the program ran out of memory; the limit is {}", limits.memory_mib),
            ),
            None => Outcome::error(Verdict::RuntimeError, format!("the program {}", execution.end)),
        };
        match execution.end {
            // The signal with which the judge stopped it says nothing about the program.
            End::Signalled(_) if execution.breach.is_some() => {}
            End::Signalled(signal) => outcome.signal = Some(signal),
            End::Exited(code) => outcome.exit_code = Some(code),
        }
        if outcome.verdict != Verdict::Accepted && outcome.actual.is_none() && !execution.stdout.is_empty() {
            outcome.actual = Some(excerpt(&execution.stdout, Outcome::MAX_OUTPUT_CHARS).into());
        }
        let folder = runnable.origin.as_ref().map(|(_, folder)| folder.as_path());
        let stderr =
            (!execution.stderr.is_empty()).then(|| without_folder(&execution.stderr, folder, MAX_STDERR_CHARS).into());
        Outcome { stderr, time_ms: Some(execution.cpu.into()), memory_kib: Some(execution.peak), ..outcome }
    }
}

fn unbuilt(error: BuildError) -> Result<Outcome, Interrupted> {
    match error {
        BuildError::Rejected(message) => Ok(Outcome::error(Verdict::CompileError, message)),
        BuildError::Unavailable(reason) => Ok(Outcome::error(Verdict::JudgeError, reason)),
        BuildError::Interrupted => Err(Interrupted),
    }
}
