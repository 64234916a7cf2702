//! Programs as a puzzle's solution, validator and generator.

use super::JuryProgram;
use crate::base::random::{Seed, Size};
use crate::base::text::decode;
use crate::program::execute::{Executor, extras_for};
use crate::program::sandbox::{End, Execution, Extras};
use crate::puzzle::{Generator, Input, Refusal, Solution, Validator};

/// The exit code with which a Kattis validator accepts.
pub const KATTIS_ACCEPTS: i32 = 42;

impl JuryProgram {
    /// What it prints, as the text of a case file. It must end well.
    fn text_for(&self, stdin: &str, extras: Extras<'_>) -> Result<String, Refusal> {
        let execution = self
            .run(stdin.as_bytes(), extras)
            .map_err(Refusal::Failed)?;
        let is_done = match execution.end {
            End::Exited(code) => code == 0 || !self.executor.profile().has_exit_code,
            End::Signalled(_) => false,
        };
        let fail = |what: String| Refusal::Failed(self.complaint(&what, &execution));
        if !is_done {
            return Err(fail(execution.end.to_string()));
        }
        match decode(&execution.stdout) {
            Ok(decoded) => Ok(decoded.text.into_owned()),
            Err(error) => Err(fail(format!("printed what is not text: {error}"))),
        }
    }
}

/// A model solution.
pub struct ProgramSolution(pub JuryProgram);

impl Solution for ProgramSolution {
    fn output(&self, input: &Input) -> Result<String, Refusal> {
        self.0.text_for(&input.text, extras_for(input, Vec::new()))
    }
}

/// Programs that must all accept an input.
pub struct ProgramValidator {
    pub programs: Vec<JuryProgram>,
    /// In a Kattis package it does not.
    pub zero_accepts: bool,
}

impl Validator for ProgramValidator {
    fn validate(&self, input: &Input) -> Result<(), Refusal> {
        for program in &self.programs {
            let extras = extras_for(input, input.options().validator_args.of(&program.name));
            let execution = program.run(input.text.as_bytes(), extras);
            let execution = execution.map_err(Refusal::Failed)?;
            match execution.end {
                End::Exited(KATTIS_ACCEPTS) => {}
                End::Exited(0) if self.zero_accepts => {}
                end if end.is_from_outside() || lacks_a_library(&execution) => {
                    return Err(Refusal::Failed(
                        program.complaint(&end.to_string(), &execution),
                    ));
                }
                // A failed assertion is how most validators say no.
                end => {
                    return Err(Refusal::Illegal(
                        program.complaint(&end.to_string(), &execution),
                    ));
                }
            }
        }
        Ok(())
    }
}

/// Whether it could not even start, which says nothing about its input.
fn lacks_a_library(execution: &Execution) -> bool {
    const SIGNS: [&str; 4] = [
        "No module named",
        "Cannot find module",
        "Can't locate ",
        "command not found",
    ];
    let stderr = String::from_utf8_lossy(&execution.stderr);
    SIGNS.iter().any(|sign| stderr.contains(sign))
}

/// A program that is called with a seed and a size, and prints an input.
pub struct ProgramGenerator(pub JuryProgram);

impl Generator for ProgramGenerator {
    fn generate(&self, seed: Seed, index: usize, size: Size) -> Result<Input, Refusal> {
        let extras = Extras {
            args: vec![seed.number(index).to_string(), size.cap(1, 100).to_string()],
            ..Extras::default()
        };
        self.0.text_for("", extras).map(Input::new)
    }
}
