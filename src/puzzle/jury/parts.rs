//! Programs as a puzzle's solution, validator and generator.

use super::{Fault, JuryError, JuryProgram, KATTIS_ACCEPTS};
use crate::base::random::{Seed, Size};
use crate::base::text::decode;
use crate::program::sandbox::{End, Extras};
use crate::puzzle::{Input, Refusal};

/// What a program says that cannot even start, which says nothing about its input.
const LACKS_A_LIBRARY: [&str; 4] = [
    "No module named",
    "Cannot find module",
    "Can't locate ",
    "command not found",
];

/// Programs that must all accept an input.
pub struct Validator {
    pub programs: Vec<JuryProgram>,
    /// In a Kattis package it does not.
    pub zero_accepts: bool,
}

impl Validator {
    pub fn validate(&self, input: &Input) -> Result<(), Refusal> {
        for program in &self.programs {
            let args = input.options().validator_args.of(&program.name);
            let execution = program.run(input.text.as_bytes(), extras(input, args))?;
            let end = execution.end;
            if end == End::Exited(KATTIS_ACCEPTS) || (end == End::Exited(0) && self.zero_accepts) {
                continue;
            }
            let error = program.error(Fault::Ended(end), &execution);
            let stderr = String::from_utf8_lossy(&execution.stderr);
            if end.is_from_outside() || LACKS_A_LIBRARY.iter().any(|sign| stderr.contains(sign)) {
                return Err(error.into());
            }
            // A failed assertion is how most validators say no.
            return Err(Refusal::Illegal(error.to_string()));
        }
        Ok(())
    }
}

impl JuryProgram {
    /// Runs it as a solution.
    pub fn answer(&self, input: &Input) -> Result<String, Refusal> {
        Ok(self.text_for(&input.text, input.extras())?)
    }

    /// Runs it as a generator, for the input at `index` of the sequence that `seed` names.
    pub fn generate(&self, seed: Seed, index: usize, size: Size) -> Result<String, Refusal> {
        let extras = Extras {
            args: vec![seed.number(index).to_string(), size.cap(1, 100).to_string()],
            ..Extras::default()
        };
        Ok(self.text_for("", extras)?)
    }

    /// What it prints, as the text of a case file. It must end well.
    pub(super) fn text_for(&self, stdin: &str, extras: Extras<'_>) -> Result<String, JuryError> {
        let execution = self.run(stdin.as_bytes(), extras)?;
        let text = match execution.end {
            End::Exited(code) if code == 0 || !self.executable.has_exit_code => {
                decode(&execution.stdout).map_err(Fault::NotText)
            }
            end => Err(Fault::Ended(end)),
        };
        let text = text.map_err(|fault| self.error(fault, &execution))?;
        Ok(text.text.into_owned())
    }
}

impl From<JuryError> for Refusal {
    fn from(error: JuryError) -> Self {
        Self::Failed(error.to_string())
    }
}

/// A case's arguments after `first`, and its files.
fn extras(input: &Input, first: Vec<String>) -> Extras<'_> {
    let mut extras = input.extras();
    extras.args.splice(..0, first);
    extras
}
