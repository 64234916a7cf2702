//! The one place that decides whether a failure is the contestant's.
//!
//! It is only if the build and the machine were sound. Whatever is in doubt is a judge error that
//! says what to do.

use super::{Judge, not_judged};
use crate::base::files::{has_room, shown};
use crate::base::interrupt::Interrupted;
use crate::program::build::{Build, BuildError, Source};
use crate::program::execute::Profile;
use crate::program::sandbox::{Protections, Shortfall};
use crate::record::{Outcome, Verdict};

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

/// What is known of the machine as a whole.
pub struct Machine {
    shortfalls: Vec<Shortfall>,
    /// Reads how many processes the kernel has killed for want of memory.
    count_kills: fn() -> Option<u64>,
    kills_at_start: Option<u64>,
}

impl Machine {
    /// This machine. `shortfalls` are the limits of the shell that lower a program's.
    pub fn new(shortfalls: Vec<Shortfall>) -> Self {
        Self::with_counter(shortfalls, kernels_kill_count)
    }

    /// As `new`, with another count of the processes killed for want of memory.
    pub fn with_counter(shortfalls: Vec<Shortfall>, count_kills: fn() -> Option<u64>) -> Self {
        Self {
            shortfalls,
            count_kills,
            kills_at_start: count_kills(),
        }
    }

    /// How many processes the kernel has killed for want of memory, in a container or outside.
    pub fn kills_for_memory(&self) -> Option<u64> {
        (self.count_kills)()
    }

    /// Whether it has killed any since grading began.
    pub fn has_run_out_of_memory(&self) -> bool {
        self.kills_for_memory() != self.kills_at_start
    }
}

fn kernels_kill_count() -> Option<u64> {
    let counters = std::fs::read_to_string("/proc/vmstat").ok()?;
    counters
        .lines()
        .find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}

impl Judge {
    /// Returns `failure` if it is the program's fault, or else a judge error.
    ///
    /// `printed` is the compiler's message or the program's stderr.
    pub(super) fn blame(
        &self,
        mut failure: Outcome,
        profile: Profile<'_>,
        printed: &str,
    ) -> Result<Outcome, Interrupted> {
        let mut soundness = self.check_limits(&failure);
        if let Some(source) = profile.source {
            soundness = soundness
                .and_then(|()| self.check_build(source, profile.build))
                .and_then(|()| self.builder.test_language(&source.language))
                .and_then(|()| self.check_features(source, &failure, printed))
                .and_then(|()| self.check_sandbox(source, &failure));
        }
        if let Err(doubt) = soundness {
            return Ok(Outcome {
                stderr: failure.stderr,
                ..not_judged(doubt)?
            });
        }
        if let Some(Source { language, .. }) = profile.source
            && let Some(theirs) = self.builder.differing_version(language)
        {
            let ours = self.builder.version(language).unwrap_or_default();
            let note = format!(
                "The {language} toolchain here is version {ours}; CodinGame's is {theirs}."
            );
            failure.note = Some(note.into());
        }
        Ok(failure)
    }

    fn check_limits(&self, failure: &Outcome) -> Result<(), BuildError> {
        let explains = |shortfall: &&Shortfall| !shortfall.only_crashes() || shows_trouble(failure);
        match self.machine.shortfalls.iter().find(explains) {
            Some(shortfall) => doubt(format!("the program failed, but {shortfall}")),
            None => Ok(()),
        }
    }

    fn check_build(&self, source: &Source, build: Option<&Build>) -> Result<(), BuildError> {
        if build.is_some_and(|build| !build.is_whole())
            || !self.builder.libraries_are_whole(&source.language)
        {
            return doubt("the build cache was damaged while grading; grade again".to_owned());
        }
        Ok(())
    }

    fn check_features(
        &self,
        source: &Source,
        failure: &Outcome,
        printed: &str,
    ) -> Result<(), BuildError> {
        for (name, feature) in &self.builder.languages.get(&source.language).features {
            // A program may catch the error, and give up with words of its own.
            let gave_up =
                failure.verdict == Verdict::RuntimeError && source.mentions(&feature.symptoms);
            let was_told = feature.symptoms.iter().any(|words| printed.contains(words));
            if gave_up || was_told {
                self.builder.test_feature(&source.language, name)?;
            }
        }
        Ok(())
    }

    /// Without namespaces, a program may be unable to signal its children. Its scratch folder lies on
    /// the machine's disk, and it has no other.
    fn check_sandbox(&self, source: &Source, failure: &Outcome) -> Result<(), BuildError> {
        let protections = self.builder.protections;
        if protections.is_some_and(Protections::filters_signals)
            && failure.verdict != Verdict::CompileError
            && source.mentions(&SENDS_SIGNALS)
        {
            return doubt(
                "the program failed, but it seems to signal a child, which the sandbox cannot \
                 allow here; grade it where user namespaces are allowed"
                    .to_owned(),
            );
        }
        if protections.is_some_and(|protections| protections.namespaces) || !shows_trouble(failure)
        {
            return Ok(());
        }
        let temporary = std::env::temp_dir();
        if !has_room(&temporary) {
            return doubt(format!(
                "{} is full; free some space, or point TMPDIR elsewhere",
                shown(&temporary)
            ));
        }
        if protections.is_some()
            && failure.verdict != Verdict::CompileError
            && source.mentions(&NEEDS_SHARED_FOLDERS)
        {
            return doubt(
                "the program failed, but it seems to need /tmp or /dev/shm, \
                 which the sandbox cannot give it here; \
                 grade it where user namespaces are allowed"
                    .to_owned(),
            );
        }
        Ok(())
    }
}

/// Whether the failure could be a program's reaction to something that it was refused.
fn shows_trouble(failure: &Outcome) -> bool {
    match failure.verdict {
        Verdict::RuntimeError | Verdict::CompileError | Verdict::MemoryLimit => true,
        _ => failure.stderr.is_some(),
    }
}

fn doubt(reason: String) -> Result<(), BuildError> {
    Err(BuildError::Unavailable(reason))
}
