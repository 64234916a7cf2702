//! Inputs that are in no file: from the puzzle's generator, or made from its cases.

use super::{Input, InputForm, Puzzle, Refusal};
use crate::base::random::{Seed, Size};
use crate::base::text::clip;

/// How many inputs a generator gets to show that it works.
const TRIES: usize = 20;
const MAX_QUOTED_CHARS: usize = 1000;

/// Why there is no legal input with an answer.
#[derive(Clone, Debug, thiserror::Error)]
pub enum GenerateError {
    #[error("the puzzle has no generator; name one in puzzle.toml, or pass --generator")]
    NoGenerator,
    #[error("{}", refusal.render(name))]
    GeneratorFails { name: String, refusal: Refusal },
    #[error("{}\n{quote}", refusal.render(name))]
    Refused {
        name: String,
        refusal: Refusal,
        quote: String,
    },
    #[error("for {0}, the generator printed nothing; it must print an input")]
    EmptyInput(String),
    #[error(
        "the generator printed the same input for {TRIES} seeds and sizes; it must use its \
         arguments\n{}", Puzzle::quote(.0)
    )]
    SameInput(String),
    #[error("the solution printed nothing for any of {TRIES} generated inputs")]
    EmptyOutputs,
}

impl Puzzle {
    /// The lines of an error that show an input.
    pub fn quote(input: &str) -> String {
        format!("The input:\n{}", clip(input.trim_end(), MAX_QUOTED_CHARS))
    }

    /// A legal input from the generator, with its solution's output.
    pub fn generate_input(
        &self,
        seed: Seed,
        index: usize,
        size: Size,
    ) -> Result<Input, GenerateError> {
        if let Some(game) = self.game {
            let solved = game.generated(seed, index, size);
            return Ok(Input::solved(solved.input(), solved.output()));
        }
        let generator = self.generator.as_ref().ok_or(GenerateError::NoGenerator)?;
        let name = format!("generated input {} of seed {}", index + 1, seed.0);
        match generator.generate(seed, index, size) {
            Ok(text) if text.is_empty() => Err(GenerateError::EmptyInput(name)),
            Ok(text) => self.solve_input(Input::new(text), &name),
            Err(refusal) => Err(GenerateError::GeneratorFails { name, refusal }),
        }
    }

    /// Fails if the user's generator always prints the same, or the solution never prints anything.
    pub fn test_generator(&self, seed: Seed) -> Result<(), GenerateError> {
        if self.generator.is_none() {
            return Ok(());
        }
        let (mut first, mut varies, mut has_answer) = (None, false, false);
        for index in 0..TRIES {
            let input = self.generate_input(seed, index, Size::ramp(index, TRIES))?;
            varies |= *first.get_or_insert_with(|| input.text.clone()) != input.text;
            has_answer |= !self.expects_output() || !input.expected().trim().is_empty();
            if varies && has_answer {
                return Ok(());
            }
        }
        Err(match varies {
            true => GenerateError::EmptyOutputs,
            false => GenerateError::SameInput(first.unwrap_or_default()),
        })
    }

    /// Validates and solves an input that is in no file, so the error quotes it.
    pub fn solve_input(&self, input: Input, name: &str) -> Result<Input, GenerateError> {
        let quote = Self::quote(&input.text);
        let solved = self.read_input(input, InputForm::Canonical);
        solved.map_err(|refusal| GenerateError::Refused {
            name: name.to_owned(),
            refusal,
            quote,
        })
    }
}
