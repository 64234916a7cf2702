//! Stands in for what only Linux has, and on Windows for the launcher too.

use super::{Failure, Protections, Shortfall};
use crate::base::limits::Limits;

pub fn needs_portable() -> bool {
    true
}

pub fn probe() -> Result<Protections, Failure> {
    Err(match cfg!(unix) {
        true => Failure::OldKernel,
        false => Failure::NotUnix,
    })
}

pub fn prepare_grader() {}

/// The shell's limits are not looked into.
pub fn shortfalls(_: &Limits, _jobs: usize) -> Vec<Shortfall> {
    Vec::new()
}

/// tilejudge never starts itself as a launcher here.
pub fn serve() -> std::process::ExitCode {
    std::process::ExitCode::FAILURE
}

#[cfg(not(unix))]
pub struct Launcher;

#[cfg(not(unix))]
impl Launcher {
    pub fn new(_: super::Spec) -> Self {
        Self
    }

    pub fn run(&mut self, _: &[u8], _: &super::Extras) -> Result<super::Execution, Failure> {
        Err(Failure::NotUnix)
    }

    pub fn run_piped(&mut self, _: &[u8], _: &super::Extras) -> Result<super::Execution, Failure> {
        Err(Failure::NotUnix)
    }
}

#[cfg(not(unix))]
pub fn talk(
    _: (&mut Launcher, super::Extras),
    _: (&mut Launcher, super::Extras),
    _: &super::Terms,
) -> Result<super::Execution, Failure> {
    Err(Failure::NotUnix)
}
