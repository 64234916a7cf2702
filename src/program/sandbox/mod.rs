//! Runs a command under limits and, if asked, contained. All `unsafe` code lives below here.

#![cfg_attr(
    not(target_os = "linux"),
    allow(
        dead_code,
        reason = "only Linux confines programs, or starts them warm"
    )
)]

mod activity;
mod delivery;
#[cfg(unix)]
mod dialogue;
mod execution;
#[cfg(unix)]
mod launcher;
#[cfg(target_os = "linux")]
pub mod linux;
mod machine;
mod modes;
#[cfg(not(target_os = "linux"))]
mod not_linux;
mod pool;
#[cfg(unix)]
mod portable;
#[cfg(unix)]
mod posix;
mod spec;

#[cfg(unix)]
pub use dialogue::talk;
pub use execution::{
    Breach, Dialogue, End, Ending, Execution, Failure, HOW_TO_GET_NAMESPACES, Scarce,
};
#[cfg(unix)]
pub use launcher::Launcher;
#[cfg(target_os = "linux")]
pub use linux::{needs_portable, prepare_grader, probe, serve, shortfalls};
pub use machine::{Protections, Shortfall};
pub use modes::{ModeError, check_modes, closed_folder};
#[cfg(not(target_os = "linux"))]
pub use not_linux::*;
pub use pool::{Launchers, Owner};
pub use spec::{Allowance, Confinement, Extras, SYSTEM_PATHS, Spec, Terms, WorkingDir};

use crate::record::Containment;

/// The first argument with which tilejudge starts itself as a launcher.
pub const LAUNCHER_ARGUMENT: &str = "__launcher";

/// What a report says of programs that run without the sandbox.
pub fn uncontained() -> Containment {
    Containment {
        portable: needs_portable(),
        ..Containment::default()
    }
}

impl Spec {
    /// Runs the command once, on no input.
    pub fn run_once(self) -> Result<Execution, Failure> {
        Launcher::new(self).run(b"", &Extras::default())
    }
}
