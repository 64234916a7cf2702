//! What the judge can judge.

use super::blame::Doubt;
use super::stray_input::Variants;
use crate::base::files::NamedFile;
use crate::base::limits::Limits;
use crate::program::sandbox::{Execution, Extras};
use crate::program::warm::Trust;
use crate::program::{Executable, Start};
use crate::puzzle::Input;

/// Turns inputs into outputs. Any number of workers may use it at a time.
pub trait Executor: Send + Sync {
    /// Executes it once. The caller holds the launchers' lock.
    fn execute(&self, input: &Input, start: Start) -> Result<Execution, Doubt>;

    fn program(&self) -> &Program;

    /// What it runs under, and is judged by.
    fn limits(&self) -> Limits {
        self.program().plain.runner.limits()
    }

    /// What is known of its warm starts.
    fn trust(&self) -> &Trust {
        self.program().plain.runner.trust()
    }
}

/// A contestant's program, in each build that it is judged by.
pub struct Program {
    pub plain: Executable,
    /// For `--sanitize`.
    pub(super) sanitized: Option<Executable>,
    pub(super) variants: Box<Variants>,
}

impl Program {
    pub fn new(plain: Executable) -> Self {
        Self {
            plain,
            sanitized: None,
            variants: Box::default(),
        }
    }
}

impl Executor for Program {
    fn execute(&self, input: &Input, start: Start) -> Result<Execution, Doubt> {
        run(&self.plain, input, start)
    }

    fn program(&self) -> &Program {
        self
    }
}

/// Runs a build on an input, with that input's arguments and files.
pub fn run(executable: &Executable, input: &Input, start: Start) -> Result<Execution, Doubt> {
    let options = input.options();
    let extras = Extras {
        args: options.args.clone(),
        files: options.files.iter().map(NamedFile::as_pair).collect(),
        ..Extras::default()
    };
    Ok((executable.runner).run(input.text.as_bytes(), extras, start)?)
}
