//! The executor for a program that was built here, or the user's own command.

use super::{Executor, Profile, Streams};
use crate::build::{Code, Executable, Languages};
use crate::puzzle::Input;
use crate::sandbox::{Execution, Failure, Launcher};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

/// Paths that open stdin or stdout anew.
const STREAM_PATHS: [&str; 4] = ["/dev/stdin", "/dev/stdout", "/dev/fd/", "/proc/self/fd/"];

/// One launcher for each worker. A launcher is costly to start, so a worker keeps its last one.
pub struct Launchers {
    by_worker: Vec<Mutex<Option<KeptLauncher>>>,
    next_serial: AtomicUsize,
}

struct KeptLauncher {
    /// That of the executor that it serves.
    serial: usize,
    launcher: Launcher,
}

impl Launchers {
    /// Room for one launcher for each worker. None is started yet.
    pub fn new() -> Self {
        Self {
            by_worker: (0..rayon::current_num_threads())
                .map(|_| Mutex::default())
                .collect(),
            next_serial: AtomicUsize::new(0),
        }
    }
}

/// Starts a fresh process for each input.
pub struct ProgramExecutor<'a> {
    launchers: &'a Launchers,
    serial: usize,
    executable: Executable,
    /// Without the build, which `executable` owns.
    profile: Profile<'a>,
}

impl<'a> ProgramExecutor<'a> {
    /// `executable` is what `code` was built into.
    pub fn new(
        code: &'a Code,
        executable: Executable,
        languages: &'a Languages,
        launchers: &'a Launchers,
    ) -> Self {
        let mut profile = Profile::PLAIN;
        if let Some(source) = code.source() {
            let language = languages.get(&source.language);
            profile.has_exit_code = !language
                .no_exit_code
                .as_deref()
                .is_some_and(|phrase| source.has_phrase(phrase));
            profile.reopens_streams = source.mentions(&STREAM_PATHS);
            profile.out_of_memory = language.out_of_memory.as_deref();
            profile.source = Some(source);
        }
        let serial = launchers.next_serial.fetch_add(1, Ordering::Relaxed);
        Self {
            launchers,
            serial,
            executable,
            profile,
        }
    }
}

impl Executor for ProgramExecutor<'_> {
    fn execute(&self, input: &Input, streams: Streams) -> Result<Execution, Failure> {
        let worker = rayon::current_thread_index().unwrap_or(0);
        let mut slot = self.launchers.by_worker[worker]
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        slot.take_if(|kept| kept.serial != self.serial);
        let kept = slot.get_or_insert_with(|| KeptLauncher {
            serial: self.serial,
            launcher: Launcher::new(self.executable.spec.clone()),
        });
        match streams {
            Streams::Files => kept.launcher.run(input.text.as_bytes()),
            Streams::Pipes => kept
                .launcher
                .run_piped(input.text.as_bytes(), &Default::default()),
        }
    }

    fn profile(&self) -> Profile<'_> {
        Profile {
            build: self.executable.build.as_ref(),
            ..self.profile
        }
    }
}
