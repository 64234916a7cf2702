//! A puzzle as a value. The rest of the host sees puzzles only through this.

#[path = "built_in.rs"]
mod built_in;
#[path = "checker.rs"]
mod checker;
#[path = "generate.rs"]
mod generate;
#[path = "input.rs"]
mod options;
#[path = "model/parts.rs"]
mod parts;
#[path = "registry.rs"]
mod registry;
#[path = "model/wrong_outputs.rs"]
mod wrong_outputs;

pub use built_in::Explanation;
pub use checker::{Checker, CheckerError, DefaultValidator, Judgement};
pub use generate::GenerateError;
pub use options::{CaseOptions, CheckerScore, SourceRules};
pub use parts::{
    Catalogue, Example, Explainer, Generator, Refusal, Shrinker, Solution, Statement, Validator,
};
pub use registry::Puzzles;

use crate::base::compare::Comparison;
use crate::base::digest::Digest;
use crate::base::limits::Limits;
use crate::base::random::{Seed, Size};
use crate::games::BuiltIn;
use crate::record::{Group, HouseRules, PuzzleId, PuzzleSize, Settings};
use std::sync::{Arc, LazyLock};

/// All that is known of one puzzle. Grading needs only the first four fields.
pub struct Puzzle {
    pub id: PuzzleId,
    pub limits: Limits,
    pub groups: Vec<Group>,
    pub checker: Box<dyn Checker>,
    /// The name that its folder has, which may be that of another puzzle's too.
    pub folder_name: String,
    /// A hash of what bears on its verdicts, where the run's settings do not say it all.
    pub identity: Option<Digest>,
    /// For an input that has none of its own. Only a Kattis package has any.
    pub options: Option<Arc<CaseOptions>>,
    pub source_rules: SourceRules,
    /// Why nothing can be judged on it.
    pub fault: Option<String>,
    pub house_rules: HouseRules,
    pub solution: Option<Box<dyn Solution>>,
    /// The built-in puzzle whose rules it has.
    pub game: Option<BuiltIn>,
    pub statement: Option<Box<dyn Statement>>,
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
    pub options: Option<Arc<CaseOptions>>,
}

impl Input {
    /// An input of which only the text is known.
    pub fn new(text: String) -> Self {
        Self {
            text,
            solution_output: None,
            options: None,
        }
    }

    /// Its options, or the empty ones.
    pub fn options(&self) -> &CaseOptions {
        static NONE: LazyLock<CaseOptions> = LazyLock::new(CaseOptions::default);
        self.options.as_deref().unwrap_or(&NONE)
    }

    /// The input and its solution's output, which is empty if there is none.
    pub fn into_example(self) -> Example {
        Example {
            input: self.text,
            output: self.solution_output.unwrap_or_default(),
        }
    }
}

/// The form in which an input's text is kept.
#[derive(Clone, Copy)]
pub enum InputForm {
    /// As the puzzle's solution writes it. Programs, reports and hashes get this form.
    Canonical,
    /// As in its file. This is quicker, and enough for judging the solution itself.
    AsWritten,
    /// As programs receive it, without running any of the puzzle's own programs on it.
    Unchecked,
}

impl Puzzle {
    /// A puzzle of which nothing is known but its cases.
    pub fn plain(id: PuzzleId, limits: Limits, mode: Comparison) -> Self {
        Self {
            folder_name: id.to_string(),
            id,
            limits,
            identity: None,
            options: None,
            source_rules: SourceRules::default(),
            fault: None,
            house_rules: HouseRules::Judge,
            game: None,
            statement: None,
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

    /// A built-in puzzle, if one has this id.
    pub fn built_in(id: &PuzzleId, limits: Limits, mode: Comparison) -> Option<Self> {
        let mut all = built_in::all(limits, mode).into_iter();
        all.find(|puzzle| puzzle.id == *id)
    }

    /// Validates and solves an input, as far as the puzzle can.
    pub fn read_input(&self, mut input: Input, form: InputForm) -> Result<Input, Refusal> {
        if input.options.is_none() {
            input.options.clone_from(&self.options);
        }
        if matches!(form, InputForm::Unchecked) && self.statement.is_none() {
            return Ok(input);
        }
        self.validate(&input)?;
        match (&self.solution, form) {
            (Some(solution), InputForm::AsWritten) => {
                input.solution_output = Some(solution.output(&input)?);
                Ok(input)
            }
            (Some(solution), _) => solution.solve(input),
            (None, _) => Ok(input),
        }
    }

    /// Fails if the puzzle has a validator that does not accept the input.
    pub fn validate(&self, input: &Input) -> Result<(), Refusal> {
        self.validator
            .as_ref()
            .map_or(Ok(()), |validator| validator.validate(input))
    }

    /// As `generate_input`.
    pub fn generated(
        &self,
        _: &dyn Generator,
        seed: Seed,
        index: usize,
        size: Size,
    ) -> Result<Input, String> {
        self.generate_input(seed, index, size)
            .map_err(|error| error.to_string())
    }

    /// As `test_generator`.
    pub fn try_generator(&self, _: &dyn Generator, seed: Seed) -> Result<(), String> {
        self.test_generator(seed).map_err(|error| error.to_string())
    }

    /// As `solve_input`.
    pub fn solved(&self, input: Input, name: &dyn Fn() -> String) -> Result<Input, String> {
        self.solve_input(input, &name())
            .map_err(|error| error.to_string())
    }

    /// The lines of an error that show an input.
    pub fn quote(input: &str) -> String {
        const MAX_CHARS: usize = 1000;
        format!(
            "The input:\n{}",
            crate::base::text::clip(input.trim_end(), MAX_CHARS)
        )
    }

    /// The extension of the expected files that are written for it.
    pub fn answer_extension(&self) -> &'static str {
        if self.options.is_some() { "ans" } else { "out" }
    }

    /// What a report stores of the puzzle, given how many of its cases can be graded.
    pub fn size(&self, cases: usize, settings: &Settings) -> PuzzleSize {
        PuzzleSize {
            puzzle: self.id.clone(),
            cases,
            groups: self.groups.clone(),
            limits: settings
                .limits
                .filter(|&usual| usual != self.limits)
                .map(|_| self.limits),
        }
    }
}

impl From<Example> for Input {
    fn from(example: Example) -> Self {
        Self {
            solution_output: Some(example.output),
            ..Self::new(example.input)
        }
    }
}
