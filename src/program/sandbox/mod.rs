//! Runs a command under limits and, if asked, contained. All `unsafe` code lives below here.

#![cfg_attr(
    not(target_os = "linux"),
    allow(
        dead_code,
        reason = "only Linux confines programs, or starts them warm"
    )
)]

mod both_ends;
mod delivery;
mod launcher;
#[cfg(target_os = "linux")]
mod linux;
mod modes;
#[cfg(not(target_os = "linux"))]
mod not_linux;
mod outbox;
#[cfg(unix)]
mod pipes;
#[cfg(unix)]
mod portable;
#[cfg(unix)]
mod waited;

pub use launcher::{Launcher, probe, uncontained};
#[cfg(target_os = "linux")]
pub use linux::{needs_portable, prepare_grader, serve, shortfalls};
pub use modes::{check_modes, closed_folder};
#[cfg(not(target_os = "linux"))]
pub use not_linux::{needs_portable, prepare_grader, serve, shortfalls};

use crate::base::limits::{Kib, Limits, Mib};
use crate::record::{Containment, Gap};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The first argument with which tilejudge starts itself as a launcher.
pub const LAUNCHER_ARGUMENT: &str = "__launcher";

/// What to do where the sandbox is reduced, or refused.
pub const HOW_TO_GET_NAMESPACES: &str = "For the full sandbox, allow user namespaces: \
    on Ubuntu with an AppArmor profile for tilejudge, and in Docker with --security-opt. \
    docs/sandbox.md has the commands";

/// What is kept of the stdout of a run that broke a limit.
const EXCERPT_BYTES: u64 = 16 * 1024;

/// What every contained command may read. The rest of `/usr` is left out, as projects often lie in
/// `/usr/src`.
const SYSTEM_PATHS: [&str; 15] = [
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/include",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/local/include",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/localtime",
];

/// The system's files and folders that every program may read.
pub fn system_paths() -> Vec<PathBuf> {
    SYSTEM_PATHS.map(PathBuf::from).into()
}

/// The kernel features that the sandbox is built from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Protections {
    pub namespaces: bool,
    pub seccomp: bool,
    /// Landlock's ABI version, or 0 without it.
    pub landlock: u32,
}

impl Protections {
    const SIGNAL_SCOPING_ABI: u32 = 6;

    /// Whether only seccomp keeps a program from signalling others. It then cannot signal its own
    /// children either, but through their group.
    pub fn filters_signals(self) -> bool {
        !self.namespaces && self.landlock < Self::SIGNAL_SCOPING_ABI
    }

    /// Whether only file modes keep a program from files, so that it runs as a user of its own.
    pub fn has_own_users(self) -> bool {
        !self.namespaces && self.landlock == 0
    }

    /// What a report says about these protections.
    pub fn containment(self) -> Containment {
        let mut missing = Vec::new();
        if !self.namespaces {
            missing.push(Gap::UserNamespaces);
        }
        if self.has_own_users() {
            missing.push(Gap::Landlock);
        }
        if !self.seccomp {
            missing.push(Gap::Seccomp);
        }
        Containment {
            enabled: true,
            missing,
            portable: false,
        }
    }
}

/// What a program is kept from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Confinement {
    pub protections: Protections,
    /// The only files and folders that can be read. Those that do not exist are passed over.
    pub readable: Vec<PathBuf>,
    /// The folder of all builds.
    pub cache: Option<PathBuf>,
}

impl Confinement {
    /// The builds among what can be read.
    fn builds(&self) -> impl Iterator<Item = &PathBuf> {
        let is_build = |path: &&PathBuf| {
            self.cache
                .as_deref()
                .is_some_and(|cache| path.parent() == Some(cache))
        };
        self.readable.iter().filter(is_build)
    }
}

/// Where a program starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WorkingDir {
    /// The grader's own folder, for the user's own command.
    Inherited,
    /// An empty folder that no later run sees.
    Scratch,
    /// A folder whose contents are kept, beside a scratch folder for temporary files.
    Folder(PathBuf),
}

impl WorkingDir {
    fn kept(&self) -> Option<&Path> {
        match self {
            Self::Folder(folder) => Some(folder),
            Self::Inherited | Self::Scratch => None,
        }
    }
}

/// A command, and the terms on which it is run any number of times.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spec {
    /// The program's path, then its arguments.
    pub argv: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    pub limits: Limits,
    pub working_dir: WorkingDir,
    pub confinement: Option<Confinement>,
    /// With this, the command is a warm host: it is started once, and asked for each run.
    pub warm: Option<Allowance>,
}

/// The soft limit on a program's stack.
fn stack_bytes(limits: &Limits) -> u64 {
    /// Each thread reserves this much too, which the kernel refuses if it is more than the machine
    /// has.
    const MAX_STACK: Mib = Mib(2048);
    limits.memory_mib.min(MAX_STACK).bytes()
}

/// What a warm run may use. One that takes more is a [`Failure`], and its host is ended.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Allowance {
    pub cpu: Duration,
    pub wall: Duration,
    /// With the host's own, as are the threads.
    pub memory: Mib,
    pub threads: u32,
}

impl Spec {
    /// How much of a run's stdout is read.
    fn most_output_bytes(&self, execution: &Execution) -> u64 {
        match execution.breach {
            Some(_) => EXCERPT_BYTES,
            None => self.limits.output_mib.bytes(),
        }
    }

    fn protections(&self) -> Option<Protections> {
        Some(self.confinement.as_ref()?.protections)
    }

    fn has_namespaces(&self) -> bool {
        self.protections().is_some_and(|one| one.namespaces)
    }
}

/// What one run gets besides its stdin.
#[derive(Clone, Default)]
pub struct Extras<'a> {
    /// They follow the command's own.
    pub args: Vec<String>,
    /// Files for the scratch folder, by relative path. They are gone after the run.
    pub files: Vec<(&'a str, &'a [u8])>,
    /// The folder among those files in which a cold run starts, unless that is the scratch folder.
    pub folder: Option<&'a str>,
    /// The name of an empty folder to make there, whose files come back in the [`Execution`].
    pub outbox: Option<&'a str>,
}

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
    #[serde(skip)]
    pub stdout: Vec<u8>,
    /// Both ends of a long one, without a mark between them.
    #[serde(skip)]
    pub stderr: Vec<u8>,
    /// The start of each file that it left in [`Extras::outbox`], by name.
    pub outbox: BTreeMap<String, Vec<u8>>,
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
        }
    }

    /// Whether it exited with code 0, within its limits.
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
    /// The machine ran short of something. The text says what to do.
    #[error("{0}")]
    Machine(String),
}

/// A hard limit of the shell that started tilejudge, which gives programs less than they are due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortfall {
    /// Its letter in `ulimit`, whose units the numbers are in.
    flag: char,
    hard: u64,
    needed: u64,
}

impl Shortfall {
    /// Whether a program that meets this limit can only crash, and cannot end normally with a wrong
    /// answer.
    pub fn only_crashes(self) -> bool {
        self.flag == 's'
    }
}

impl std::fmt::Display for Shortfall {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { flag, hard, needed } = self;
        write!(
            f,
            "`ulimit -H{flag}` is {hard} here, and programs need {needed}; \
             grade from a shell where it is higher"
        )
    }
}
