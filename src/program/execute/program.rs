//! An executable as the judge's executor.

use super::{Executor, Profile, Start};
use crate::base::files::NamedFile;
use crate::program::Executable;
use crate::program::sandbox::{Execution, Extras, Failure};
use crate::puzzle::Input;

impl Executor for Executable {
    fn execute(&self, input: &Input, start: Start) -> Result<Execution, Failure> {
        let options = input.options();
        let extras = Extras {
            args: options.args.clone(),
            files: options.files.iter().map(NamedFile::as_pair).collect(),
            ..Extras::default()
        };
        self.runner.run(input.text.as_bytes(), extras, start)
    }

    fn profile(&self) -> Profile<'_> {
        Profile {
            limits: self.runner.limits(),
            is_process: true,
            has_exit_code: self.has_exit_code,
            reopens_streams: self.reopens_streams,
            out_of_memory: self.out_of_memory.as_deref(),
            source: self.source(),
            build: self.build.as_ref(),
            locator: Some(&self.locator),
            sanitized: None,
            trust: self.runner.trust(),
        }
    }
}
