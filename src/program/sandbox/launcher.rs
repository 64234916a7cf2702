//! Chooses between Linux's launcher and the portable one.

use super::{Execution, Extras, Failure, Protections, Spec, needs_portable};
use crate::record::Containment;

/// One way of running a command on any number of inputs.
pub(super) trait Backend: Send {
    /// As [`Launcher::run_with`].
    fn run_with(&mut self, input: &[u8], extras: &Extras<'_>) -> Result<Execution, Failure>;

    /// As [`Launcher::run_piped`].
    fn run_piped(&mut self, input: &[u8], extras: &Extras<'_>) -> Result<Execution, Failure>;
}

/// Runs one command on any number of inputs. When it is dropped, no process of its own is left.
pub struct Launcher(Option<Box<dyn Backend>>);

impl Launcher {
    /// Starts no process until the first run.
    pub fn new(spec: Spec) -> Self {
        #[cfg(target_os = "linux")]
        if !needs_portable() {
            return Self(Some(Box::new(super::linux::Client::new(spec))));
        }
        #[cfg(unix)]
        if spec.confinement.is_none() && spec.warm.is_none() {
            return Self(Some(Box::new(super::portable::Portable::new(spec))));
        }
        Self(None)
    }

    /// Runs the command as `command < input > output` would.
    pub fn run(&mut self, input: &[u8]) -> Result<Execution, Failure> {
        self.run_with(input, &Extras::default())
    }

    /// As `run`, with arguments and files.
    pub fn run_with(&mut self, input: &[u8], extras: &Extras<'_>) -> Result<Execution, Failure> {
        self.backend()?.run_with(input, extras)
    }

    /// Runs the command as `cat input | command | cat` would.
    pub fn run_piped(&mut self, input: &[u8], extras: &Extras<'_>) -> Result<Execution, Failure> {
        self.backend()?.run_piped(input, extras)
    }

    fn backend(&mut self) -> Result<&mut Box<dyn Backend>, Failure> {
        self.0.as_mut().ok_or_else(refusal)
    }
}

/// The strongest sandbox that works here.
pub fn probe() -> Result<Protections, Failure> {
    #[cfg(target_os = "linux")]
    if !needs_portable() {
        return super::linux::probe();
    }
    Err(refusal())
}

/// What a report says of programs that run without the sandbox.
pub fn uncontained() -> Containment {
    Containment {
        portable: needs_portable(),
        ..Containment::default()
    }
}

fn refusal() -> Failure {
    let reason = if cfg!(unix) {
        "the sandbox needs Linux 5.12 or later; to test a program that you trust, pass --no-sandbox"
    } else {
        "running programs needs Linux or macOS; use WSL 2 or a Linux container"
    };
    Failure::Sandbox(reason.to_owned())
}
