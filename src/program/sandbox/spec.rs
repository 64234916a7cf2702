//! What is to be run, and on what terms.

use super::{Execution, Protections};
use crate::base::limits::{Limits, Mib};
use crate::record::Transcript;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// What every contained command may read. The rest of `/usr` is left out, as projects often lie in
/// `/usr/src`.
pub const SYSTEM_PATHS: [&str; 15] = [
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

/// What a program is kept from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Confinement {
    pub protections: Protections,
    /// The only files and folders that can be read. Those that do not exist are passed over.
    pub readable: Vec<PathBuf>,
    /// The folder of all builds.
    pub cache: Option<PathBuf>,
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
    pub(super) fn kept(&self) -> Option<&Path> {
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

/// What a warm run may use. One that takes more is a failure, and its host is ended.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Allowance {
    pub cpu: Duration,
    pub wall: Duration,
    /// With the host's own, as are the threads.
    pub memory: Mib,
    pub threads: u32,
}

impl Spec {
    pub(super) fn protections(&self) -> Option<Protections> {
        Some(self.confinement.as_ref()?.protections)
    }

    pub(super) fn has_namespaces(&self) -> bool {
        self.protections().is_some_and(|one| one.namespaces)
    }
}

/// How a dialogue is held.
pub struct Terms<'a> {
    /// What was said in the passes before it.
    pub earlier: &'a Transcript,
    /// Whether an execution of the program is no failure by itself.
    pub has_ended_well: &'a dyn Fn(&Execution) -> bool,
    /// Whether one of the interactor's gives the program anything. If not, the program is stopped.
    pub is_content: &'a dyn Fn(&Execution) -> bool,
    /// The program is stopped in either case.
    pub is_endless: bool,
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
    /// The name of a folder to make there, whose files come back in the execution.
    pub outbox: Option<&'a str>,
    /// It may have to wait for another program, so whoever joins the two holds it to its wall limit.
    pub is_in_dialogue: bool,
    /// The one core that it starts on and keeps to. Only Linux's launcher heeds this.
    pub core: Option<usize>,
}
