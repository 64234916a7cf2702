//! Programs as a puzzle's checker.

use super::reply::{ANSWER, Convention, FEEDBACK, INPUT, OUTPUT};
use super::{JuryError, JuryProgram};
use crate::base::compare::Answer;
use crate::base::digest::Digest;
use crate::program::sandbox::Extras;
use crate::puzzle::manifest::Protocol;
use crate::puzzle::{Checker, CheckerError, Input, Judgement};

/// Programs that must all accept an output.
pub struct ProgramChecker {
    pub programs: Vec<JuryProgram>,
    pub convention: Convention,
}

impl Checker for ProgramChecker {
    fn check(
        &self,
        input: &Input,
        answer: &Answer,
        output: &[u8],
    ) -> Result<Judgement, CheckerError> {
        let mut last = Judgement::accepted();
        for program in &self.programs {
            let judgement = self.ask(program, input, answer, output);
            last = judgement.map_err(|error| CheckerError(error.to_string()))?;
            if !last.is_accepted {
                last.digest = Some(Digest::of([output]));
                break;
            }
        }
        Ok(last)
    }

    fn is_program(&self) -> bool {
        true
    }
}

impl ProgramChecker {
    fn ask(
        &self,
        program: &JuryProgram,
        input: &Input,
        answer: &Answer,
        output: &[u8],
    ) -> Result<Judgement, JuryError> {
        let mut extras = Extras {
            args: self.convention.args(program, input, OUTPUT),
            files: vec![
                (INPUT, input.text.as_bytes()),
                (ANSWER, answer.text.as_bytes()),
            ],
            ..Extras::default()
        };
        let stdin = match self.convention.protocol {
            Protocol::Testlib => {
                extras.files.push((OUTPUT, output));
                b""
            }
            Protocol::Kattis => {
                extras.outbox = Some(FEEDBACK);
                output
            }
        };
        (self.convention).judgement(program, &program.run(stdin, extras)?, input)
    }
}
