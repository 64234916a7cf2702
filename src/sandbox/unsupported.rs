//! On systems other than Linux, only the built-in solvers run.

use super::{Execution, Extras, Failure, Protections, Shortfall, Spec};
use crate::limits::Limits;

const REASON: &str = "running programs needs Linux; use WSL 2 or a Linux container";

/// Stands in for the Linux launcher, and refuses every run.
pub struct Launcher;

impl Launcher {
    pub fn new(_: Spec) -> Self {
        Self
    }

    pub fn run(&mut self, _: &[u8]) -> Result<Execution, Failure> {
        Err(Failure::Sandbox(REASON.to_owned()))
    }

    pub fn run_with(&mut self, input: &[u8], _: &Extras<'_>) -> Result<Execution, Failure> {
        self.run(input)
    }

    pub fn run_piped(&mut self, input: &[u8], _: &Extras<'_>) -> Result<Execution, Failure> {
        self.run(input)
    }
}

pub fn prepare_grader() {}

pub fn shortfalls(_: &Limits, _jobs: usize) -> Vec<Shortfall> {
    Vec::new()
}

pub fn probe() -> Result<Protections, Failure> {
    Err(Failure::Sandbox(REASON.to_owned()))
}

pub fn serve() -> std::process::ExitCode {
    std::process::ExitCode::FAILURE
}
