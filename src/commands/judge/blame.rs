//! The one place that decides whether a failure is the contestant's.
//!
//! It is only if the build and the machine were sound. Whatever is in doubt is a judge error that
//! says what to do.

use super::Judge;
use crate::base::files::{has_room, shown};
use crate::base::interrupt::Interrupted;
use crate::program::sandbox::{Failure, Protections, Shortfall};
use crate::program::{Build, BuildError, Source};
use crate::puzzle::Puzzle;
use crate::record::{Outcome, Verdict};
use std::path::PathBuf;

/// Signs that a source needs `/tmp` or `/dev/shm`, which exist only in a mount namespace.
const NEEDS_SHARED_FOLDERS: [&str; 7] = [
    "/tmp",
    "/dev/shm",
    "tmpfile",
    "shm_open",
    "sem_open",
    "multiprocessing",
    "ProcessPoolExecutor",
];

/// Signs that a source signals another process.
const SENDS_SIGNALS: [&str; 7] = [
    "kill(",
    "killpg(",
    "sigqueue(",
    "kill -",
    "kill $",
    ".terminate(",
    "timeout ",
];

/// Why a program is not judged. Such a reason is never the program's fault.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Doubt {
    #[error(transparent)]
    Build(#[from] BuildError),
    #[error(transparent)]
    Run(#[from] Failure),
    #[error("it cannot be built with sanitizers")]
    NoSanitizedBuild,
    #[error("the machine ran out of memory; give it more, or lower --memory-limit")]
    NoMemory,
    #[error("the program failed, but {0}")]
    LowLimit(Shortfall),
    #[error("the build cache was damaged while grading; grade again")]
    DamagedCache,
    #[error("{} is full; free some space, or point TMPDIR elsewhere", shown(.0))]
    FullDisk(PathBuf),
    #[error(
        "the program failed, but it seems to signal a child, which the sandbox cannot allow here; \
         grade it where user namespaces are allowed"
    )]
    SignalsAChild,
    #[error(
        "the program failed, but it seems to need /tmp or /dev/shm, which the sandbox cannot give \
         it here; grade it where user namespaces are allowed"
    )]
    NeedsSharedFolders,
}

impl Doubt {
    pub(super) fn is_interruption(&self) -> bool {
        matches!(
            self,
            Self::Build(BuildError::NotRun(Failure::Interrupted)) | Self::Run(Failure::Interrupted)
        )
    }

    pub(super) fn outcome(&self) -> Result<Outcome, Interrupted> {
        match self.is_interruption() {
            true => Err(Interrupted),
            false => Ok(Outcome::error(Verdict::JudgeError, self.to_string())),
        }
    }
}

/// What is known of the machine as a whole.
pub struct Machine {
    /// The limits of the shell that lower a program's.
    shortfalls: Vec<Shortfall>,
    count_kills: fn() -> Option<u64>,
    kills_at_start: Option<u64>,
}

impl Machine {
    /// `count_kills` reads how many processes the kernel has killed for want of memory.
    pub fn new(shortfalls: Vec<Shortfall>, count_kills: fn() -> Option<u64>) -> Self {
        Self {
            shortfalls,
            count_kills,
            kills_at_start: count_kills(),
        }
    }

    pub(super) fn kills_for_memory(&self) -> Option<u64> {
        (self.count_kills)()
    }

    /// Whether the kernel has killed any since grading began.
    pub(super) fn has_run_out_of_memory(&self) -> bool {
        self.kills_for_memory() != self.kills_at_start
    }
}

/// It counts those in a container and those outside.
pub(super) fn kernels_kill_count() -> Option<u64> {
    let counters = std::fs::read_to_string("/proc/vmstat").ok()?;
    (counters.lines()).find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}

impl Judge {
    /// Returns `failure` if it is the program's fault, or else a judge error. `printed` is the
    /// compiler's message or the program's stderr.
    pub(super) fn blame(
        &self,
        mut failure: Outcome,
        puzzle: &Puzzle,
        source: Option<&Source>,
        build: Option<&Build>,
        printed: &str,
    ) -> Result<Outcome, Interrupted> {
        let _shared = self.builder.launchers.exclusive.read();
        let explains = |low: &&Shortfall| !low.only_crashes() || shows_trouble(&failure);
        let soundness = match (self.machine.shortfalls.iter().find(explains), source) {
            (Some(&shortfall), _) => Err(Doubt::LowLimit(shortfall)),
            (None, Some(source)) => (self.check_language(source, build, &failure, printed))
                .and_then(|()| self.check_sandbox(source, &failure)),
            (None, None) => Ok(()),
        };
        if let Err(doubt) = soundness {
            let mut error = doubt.outcome()?;
            error.stderr = failure.stderr;
            return Ok(error);
        }
        if let Some(Source { language, .. }) = source {
            let note = self.version_note(puzzle, language, failure.verdict, printed);
            failure.note = note.map(Into::into);
        }
        Ok(failure)
    }

    fn check_language(
        &self,
        source: &Source,
        build: Option<&Build>,
        failure: &Outcome,
        printed: &str,
    ) -> Result<(), Doubt> {
        let (builder, language) = (&self.builder, &source.language);
        if !build.is_none_or(Build::is_whole) || !builder.libraries_are_whole(language) {
            return Err(Doubt::DamagedCache);
        }
        builder.test_language(language)?;
        for (name, feature) in &builder.languages.get(language).features {
            // A program may catch the error, and give up with words of its own.
            let gave_up =
                failure.verdict == Verdict::RuntimeError && source.mentions(&feature.symptoms);
            if gave_up || feature.symptoms.iter().any(|words| printed.contains(words)) {
                builder.test_feature(language, name)?;
            }
        }
        Ok(())
    }

    /// Without namespaces, a program may be unable to signal its children. Its scratch folder lies
    /// on the machine's disk, and it has no other.
    fn check_sandbox(&self, source: &Source, failure: &Outcome) -> Result<(), Doubt> {
        let protections = self.builder.protections;
        let seems_to =
            |signs: &[&str]| failure.verdict != Verdict::CompileError && source.mentions(signs);
        let temporary = std::env::temp_dir();
        if protections.is_some_and(Protections::filters_signals) && seems_to(&SENDS_SIGNALS) {
            Err(Doubt::SignalsAChild)
        } else if protections.is_some_and(|one| one.namespaces) || !shows_trouble(failure) {
            Ok(())
        } else if !has_room(&temporary) {
            Err(Doubt::FullDisk(temporary))
        } else if protections.is_some() && seems_to(&NEEDS_SHARED_FOLDERS) {
            Err(Doubt::NeedsSharedFolders)
        } else {
            Ok(())
        }
    }
}

/// Whether the failure could be a program's reaction to something that it was refused.
fn shows_trouble(failure: &Outcome) -> bool {
    match failure.verdict {
        Verdict::RuntimeError | Verdict::CompileError | Verdict::MemoryLimit => true,
        _ => failure.stderr.is_some(),
    }
}
