//! Stands in for what only Linux has.

use super::Shortfall;
use crate::base::limits::Limits;

/// Whether programs are run by the portable launcher.
pub fn needs_portable() -> bool {
    true
}

/// There is nothing to ready.
pub fn prepare_grader() {}

/// The shell's limits are not looked into.
pub fn shortfalls(_: &Limits, _jobs: usize) -> Vec<Shortfall> {
    Vec::new()
}

/// tilejudge never starts itself as a launcher here.
pub fn serve() -> std::process::ExitCode {
    std::process::ExitCode::FAILURE
}
