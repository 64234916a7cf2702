//! Stands in for what only Linux has.

use super::{Failure, Protections, Shortfall};
use crate::base::limits::Limits;

pub fn needs_portable() -> bool {
    true
}

pub fn probe() -> Result<Protections, Failure> {
    Err(Failure::OldKernel)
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
