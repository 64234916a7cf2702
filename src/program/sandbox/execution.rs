//! What comes of a run: its facts, or why there are none.

use crate::base::limits::{Kib, Limits, Millis};
use crate::record::Transcript;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::time::Duration;

/// What to do where the sandbox is reduced, or refused.
pub const HOW_TO_GET_NAMESPACES: &str = "For the full sandbox, allow user namespaces: \
    on Ubuntu with an AppArmor profile for tilejudge, and in Docker with --security-opt. \
    docs/sandbox.md has the commands";

/// How a program's first process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    Exited(i32),
    Signalled(i32),
}

impl End {
    /// Whether it was a signal that people and supervisors send, and that no fault of a program
    /// raises.
    pub fn is_from_outside(self) -> bool {
        const HUP_INT_KILL_TERM: [i32; 4] = [1, 2, 9, 15];
        matches!(self, Self::Signalled(signal) if HUP_INT_KILL_TERM.contains(&signal))
    }

    /// Whether it was ended for writing a file past the limit.
    pub fn is_file_too_large(self) -> bool {
        const SIGXFSZ: i32 = 25;
        self == Self::Signalled(SIGXFSZ)
    }
}

impl std::fmt::Display for End {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Exited(code) => write!(f, "exited with code {code}"),
            Self::Signalled(number) => match signal_hook::low_level::signal_name(number) {
                Some(name) => write!(f, "was ended by {name}"),
                None => write!(f, "was ended by signal {number}"),
            },
        }
    }
}

/// The limit for which a run was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Breach {
    Cpu,
    Wall,
    Memory,
    Output,
    Processes,
}

impl Breach {
    /// What the limit is on, in a word or two.
    pub fn resource(self) -> &'static str {
        match self {
            Self::Cpu => "CPU time",
            Self::Wall => "wall time",
            Self::Memory => "memory",
            Self::Output => "output",
            Self::Processes => "processes and threads",
        }
    }
}

/// The facts of one run.
#[derive(Debug, Serialize, Deserialize)]
pub struct Execution {
    pub end: End,
    pub breach: Option<Breach>,
    pub cpu: Duration,
    pub peak: Kib,
    /// It ran in a warm host, so its time leaves out the start of its runtime.
    pub is_warm: bool,
    /// Whole, unless there is a breach.
    pub stdout: Vec<u8>,
    /// Both ends of a long one, without a mark between them.
    pub stderr: Vec<u8>,
    /// Each file that it left in its outbox, by name. They are whole, unless there is a breach.
    pub outbox: BTreeMap<String, Vec<u8>>,
    #[serde(skip)]
    pub dialogue: Option<Box<Dialogue>>,
}

/// The facts of a run with an interactor, besides the program's own.
#[derive(Debug, Default)]
pub struct Dialogue {
    /// There is none where the program has failed before the interactor's last pass.
    pub interactor: Option<Execution>,
    pub ending: Ending,
    pub transcript: Transcript,
}

/// What ended a dialogue. It follows from what the two said, and not from how fast either was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    /// The interactor ended without having been told that the program had.
    InteractorFirst,
    #[default]
    ProgramFirst,
    /// Each waited for the other.
    Deadlock {
        /// Its last words came only at its end, and no unfinished line of the program's explains
        /// that. So it may be the one that did not flush.
        interactor_held_back: bool,
    },
}

impl Ending {
    pub fn is_deadlock(self) -> bool {
        matches!(self, Self::Deadlock { .. })
    }
}

impl Execution {
    /// An execution that ended well at no cost.
    pub fn that_printed(output: &str) -> Self {
        Self {
            end: End::Exited(0),
            breach: None,
            cpu: Duration::ZERO,
            peak: Kib(0),
            is_warm: false,
            stdout: output.into(),
            stderr: Vec::new(),
            outbox: BTreeMap::new(),
            dialogue: None,
        }
    }

    /// Whether it was not stopped, and took no more CPU time than it may.
    pub fn is_within(&self, limits: &Limits) -> bool {
        self.breach.is_none() && self.cpu <= limits.time_ms.duration()
    }

    /// Whether it exited with code 0, and was not stopped at a limit.
    pub fn succeeded(&self) -> bool {
        self.breach.is_none() && self.end == End::Exited(0)
    }
}

/// A run that gives no facts. It is never the program's fault.
#[derive(Clone, Debug, Serialize, Deserialize, thiserror::Error)]
pub enum Failure {
    #[error("interrupted")]
    Interrupted,
    /// The kernel refused something, or the command could not be started.
    #[error("{0}")]
    Sandbox(String),
    /// What could not be done, and for want of what.
    #[error("{0}; {1}")]
    Shortage(String, Scarce),
    #[error("the process that starts programs in the sandbox was killed; grade again")]
    LauncherKilled,
    #[error("the machine is so busy that the program got no CPU; grade again with fewer --jobs")]
    Starved,
    #[error(
        "the program had only {cpu} of CPU time in {wall}; either it then waited for something, \
         or the machine is too busy: grade again with fewer --jobs"
    )]
    MaybeStarved { cpu: Millis, wall: Millis },
    #[error(
        "the program may have waited for room, as this machine gives only small pipes; grade again with fewer --jobs"
    )]
    SmallPipes,
    #[error("a case's files cannot be given to --cmd; use --submissions")]
    FilesForCommand,
    #[error(
        "it answers differently in a fresh process than in one that is reused, so its earlier \
         answers are in doubt too; grade again with --cold, and without --resume"
    )]
    DiffersWhenWarm,
    #[error("running programs needs Linux or macOS; use WSL 2 or a Linux container")]
    NotUnix,
    #[error(
        "the sandbox needs Linux 5.12 or later; \
         grade there or, if you trust every submission, pass --no-sandbox"
    )]
    OldKernel,
    /// What the sandbox cannot do, and what the kernel said.
    #[error(
        "{0} here ({1}). {HOW_TO_GET_NAMESPACES}. \
         Only if you trust every submission, pass --no-sandbox"
    )]
    NoSandbox(String, String),
}

/// What a machine can run short of. It displays as what to do.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, thiserror::Error)]
pub enum Scarce {
    #[error("raise `ulimit -n`, or pass fewer --jobs")]
    Descriptors,
    #[error("raise `ulimit -u`, or pass fewer --jobs")]
    Processes,
    #[error("free some memory, raise `ulimit -v`, or pass fewer --jobs")]
    Memory,
    #[error("raise `ulimit -f`")]
    FileSize,
    #[error("point TMPDIR at a folder with room")]
    TemporarySpace,
}
