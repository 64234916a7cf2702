//! A puzzle as a value. The rest of the host sees puzzles only through this.

mod built_in;
mod checker;
mod parts;
mod registry;

#[cfg(test)]
pub use checker::CheckerError;
pub use checker::{Checker, Judgement};
pub use parts::{
    Catalogue, Example, Explainer, Generator, Shrinker, Solution, Validation, Validator,
};
pub use registry::Puzzles;

use crate::analysis::{CaseMaker, Mistake, Sample, Shrink};
use crate::compare::Comparison;
use crate::limits::Limits;
use crate::random::{Seed, Size};
use crate::record::{Group, PuzzleId, PuzzleSize};
use crate::text::Diagnostic;

/// All that is known of one puzzle. Grading needs only the first four fields.
pub struct Puzzle {
    pub id: PuzzleId,
    pub limits: Limits,
    pub groups: Vec<Group>,
    pub checker: Box<dyn Checker>,
    pub solution: Option<Box<dyn Solution>>,
    pub validator: Option<Box<dyn Validator>>,
    pub generator: Option<Box<dyn Generator>>,
    pub shrinker: Option<Box<dyn Shrinker>>,
    pub catalogue: Option<Box<dyn Catalogue>>,
    pub explainer: Option<Box<dyn Explainer>>,
}

/// An input that its puzzle does not refuse.
#[derive(Clone)]
pub struct Input {
    /// What a program receives, unless it was read as [`InputForm::AsWritten`].
    pub text: String,
    /// What the puzzle's solution prints, if it has one.
    pub solution_output: Option<String>,
}

/// The form in which an input's text is kept.
#[derive(Clone, Copy)]
pub enum InputForm {
    /// As the puzzle's solution writes it. Programs, reports and hashes get this form.
    Canonical,
    /// As in its file. This is quicker, and enough for judging the solution itself.
    AsWritten,
}

impl Puzzle {
    /// A puzzle of which nothing is known but its cases.
    pub fn plain(id: PuzzleId, limits: Limits, mode: Comparison) -> Self {
        Self {
            id,
            limits,
            groups: Group::all_alike(),
            checker: Box::new(mode),
            solution: None,
            validator: None,
            generator: None,
            shrinker: None,
            catalogue: None,
            explainer: None,
        }
    }

    /// Takes in the text of an input file, or says why it has no clear answer.
    pub fn read_input(&self, text: String, form: InputForm) -> Result<Input, Diagnostic> {
        // Solving finds all that validating would.
        if let Some(solution) = &self.solution {
            return Ok(match form {
                InputForm::Canonical => solution.solve(&text)?.into(),
                InputForm::AsWritten => Input {
                    solution_output: Some(solution.output(&text)?),
                    text,
                },
            });
        }
        if let Some(validator) = &self.validator {
            validator.validate(&text)?;
        }
        Ok(Input {
            text,
            solution_output: None,
        })
    }

    /// What the validator says of an input that it accepts. Without a validator there is nothing to
    /// say.
    pub fn validation(&self, input: &str) -> Validation {
        let validation = self
            .validator
            .as_ref()
            .and_then(|validator| validator.validate(input).ok());
        validation.unwrap_or_default()
    }

    /// What a report stores of the puzzle, given how many of its cases can be graded.
    pub fn size(&self, cases: usize) -> PuzzleSize {
        PuzzleSize {
            puzzle: self.id.clone(),
            cases,
            groups: self.groups.clone(),
            limits: None,
        }
    }

    /// The mistakes that programs are known to make in this puzzle.
    pub fn mistakes(&self) -> &[Mistake] {
        self.catalogue
            .as_ref()
            .map_or(&[], |catalogue| catalogue.mistakes())
    }
}

impl From<Example> for Input {
    fn from(example: Example) -> Self {
        Self {
            text: example.input,
            solution_output: Some(example.output),
        }
    }
}

impl CaseMaker for Puzzle {
    fn generate(&self, seed: Seed, index: usize, size: Size) -> Option<String> {
        Some(self.generator.as_ref()?.generate(seed, index, size).input)
    }

    fn sample(&self, input: &str) -> Option<Sample> {
        self.catalogue.as_ref()?.sample(input)
    }

    fn shrinkable(&self, input: &str) -> Option<Box<dyn Shrink>> {
        self.shrinker.as_ref()?.shrinkable(input)
    }

    fn needs_house_rule(&self, input: &str) -> bool {
        self.validation(input).needs_house_rule
    }
}
