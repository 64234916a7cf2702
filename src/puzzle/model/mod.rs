//! A puzzle as a value. The rest of the host sees puzzles only through this.

mod built_in;
mod checker;
mod options;
mod parts;
mod registry;
mod wrong_outputs;

pub use checker::{Checker, CheckerError, DefaultValidator, Judgement};
pub use options::{CaseOptions, CheckerScore, SourceRules};
pub use parts::{
    Catalogue, Example, Explainer, Generator, Refusal, Shrinker, Solution, Statement, Validator,
};
pub use registry::Puzzles;

use crate::base::compare::Comparison;
use crate::base::digest::Digest;
use crate::base::limits::Limits;
use crate::base::random::{Seed, Size};
use crate::record::{Group, HouseRules, PuzzleId, PuzzleSize, Settings};
use crate::search::{CaseMaker, Complexity, Measure, Mistake, Rule, Sample, Shrink};
use std::sync::{Arc, LazyLock};

const PRINTED_NOTHING: &str = "the generator printed nothing; it must print an input";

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
        if let Some(validator) = &self.validator {
            validator.validate(&input)?;
        }
        match (&self.solution, form) {
            (Some(solution), InputForm::AsWritten) => {
                input.solution_output = Some(solution.output(&input)?);
                Ok(input)
            }
            (Some(solution), _) => solution.solve(input),
            (None, _) => Ok(input),
        }
    }

    /// A legal input from `generator`, with its solution's output.
    pub fn generated(
        &self,
        generator: &dyn Generator,
        seed: Seed,
        index: usize,
        size: Size,
    ) -> Result<Input, String> {
        let name = || format!("generated input {} of seed {}", index + 1, seed.0);
        let input = generator.generate(seed, index, size);
        let input = input.map_err(|refusal| refusal.render(&name()))?;
        if input.solution_output.is_some() {
            return Ok(input);
        }
        if input.text.is_empty() {
            let name = name();
            return Err(format!("for {name}, {PRINTED_NOTHING}"));
        }
        self.solved(input, &name)
    }

    /// Fails if `generator` always prints the same, or the solution never prints anything.
    pub fn try_generator(&self, generator: &dyn Generator, seed: Seed) -> Result<(), String> {
        const TRIES: usize = 20;
        let draw = |index| self.generated(generator, seed, index, Size::ramp(index, TRIES));
        let is_answered = |input: &Input| {
            input
                .solution_output
                .as_ref()
                .is_some_and(|text| !text.trim().is_empty())
        };
        let first = draw(0)?;
        let (mut varies, mut has_answer) = (false, is_answered(&first));
        for index in 1..TRIES {
            let input = draw(index)?;
            varies |= input.text != first.text;
            has_answer |= is_answered(&input);
            if varies && has_answer {
                return Ok(());
            }
        }
        Err(match varies {
            true => format!("the solution printed nothing for any of {TRIES} generated inputs"),
            false if first.text.trim().is_empty() => PRINTED_NOTHING.to_owned(),
            false => format!(
                "the generator printed the same input for {TRIES} seeds and sizes; it must use \
                 its arguments\n{}",
                Self::quote(&first.text)
            ),
        })
    }

    /// Validates and solves an input that is in no file, so the error quotes it.
    pub fn solved(&self, input: Input, name: &dyn Fn() -> String) -> Result<Input, String> {
        let quote = Self::quote(&input.text);
        let solved = self.read_input(input, InputForm::Canonical);
        solved.map_err(|refusal| format!("{}\n{quote}", refusal.render(&name())))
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

    /// The mistakes that programs are known to make in this puzzle.
    pub fn mistakes(&self) -> &[Mistake] {
        self.catalogue
            .as_ref()
            .map_or(&[], |catalogue| catalogue.mistakes())
    }

    /// The rules that a diagnosis can name, and a rubric is made of.
    pub fn rules(&self) -> &[&'static Rule] {
        self.catalogue
            .as_ref()
            .map_or(&[], |catalogue| catalogue.puzzle_rules())
    }

    /// How much an input asks of a reader. Of a program's failures, the least is shown first.
    pub fn effort(&self, input: &str) -> usize {
        match self.shrinker.as_ref().map(|one| one.complexity(input)) {
            Some(Complexity { bytes, clutter, .. }) => bytes + clutter,
            None => input.len(),
        }
    }

    /// The sizes of a legal input that a program's time may grow with.
    pub fn measures(&self, input: &str) -> Option<Vec<Measure>> {
        match &self.shrinker {
            Some(shrinker) => shrinker.measures(input),
            None => Some(Measure::of_text(input)),
        }
    }

    /// An output as it would be if it kept to the puzzle's house rule, if that changes it.
    pub fn in_house_order(&self, input: &str, output: &[u8]) -> Option<Vec<u8>> {
        let ordered = self.statement.as_ref()?.in_house_order(input, output)?;
        (ordered != output).then_some(ordered)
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

impl CaseMaker for Puzzle {
    fn generate(&self, seed: Seed, index: usize, size: Size) -> Option<String> {
        Some(
            self.generator
                .as_ref()?
                .generate(seed, index, size)
                .ok()?
                .text,
        )
    }

    fn sample(&self, input: &str) -> Option<Sample> {
        self.catalogue.as_ref()?.sample(input)
    }

    fn shrinkable(&self, input: &str) -> Option<Box<dyn Shrink>> {
        self.shrinker.as_ref()?.shrinkable(input)
    }

    fn needs_house_rule(&self, input: &str) -> bool {
        let statement = self.statement.as_ref();
        statement.is_some_and(|statement| statement.needs_house_rule(input))
    }
}
