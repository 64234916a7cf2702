//! A puzzle that is ready to judge with, and the parts that it may have.

use super::jury::{CustomGrader, Interactor, JuryProgram, Validator};
use super::{CaseOptions, Checker, Input, InputForm, Refusal};
use crate::base::compare::Comparison;
use crate::base::digest::Digest;
use crate::base::files::NamedFile;
use crate::base::limits::{Kib, Limits};
use crate::games::BuiltIn;
use crate::record::{Group, HouseRules, PuzzleId, PuzzleSize, Settings};
use std::collections::BTreeMap;
use std::sync::Arc;

/// All that is known of one puzzle. Grading needs only the first four fields.
pub struct Puzzle {
    pub id: PuzzleId,
    pub limits: Limits,
    pub groups: Vec<Group>,
    pub checker: Box<dyn Checker>,
    pub interactor: Option<Interactor>,
    pub grader: Option<CustomGrader>,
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
    pub solution: Option<JuryProgram>,
    pub validator: Option<Validator>,
    pub generator: Option<JuryProgram>,
    /// The built-in puzzle whose rules it has. That stands in for the three programs above.
    pub game: Option<BuiltIn>,
}

impl Puzzle {
    /// A puzzle of which nothing is known but its cases.
    pub fn plain(id: PuzzleId, limits: Limits, mode: Comparison) -> Self {
        Self {
            folder_name: id.to_string(),
            id,
            limits,
            groups: Group::all_alike(),
            checker: Box::new(mode),
            interactor: None,
            grader: None,
            identity: None,
            options: None,
            source_rules: SourceRules::default(),
            fault: None,
            house_rules: HouseRules::Judge,
            solution: None,
            validator: None,
            generator: None,
            game: None,
        }
    }

    pub fn can_solve(&self) -> bool {
        self.game.is_some() || self.solution.is_some()
    }

    /// Whether a program's output is held against an expected one. An interactor needs neither.
    pub fn expects_output(&self) -> bool {
        self.interactor.as_ref().is_none_or(|one| one.has_output)
    }

    /// Whether each case has one, be it empty. Only a package's format demands a file that nothing reads.
    pub fn needs_expected_files(&self) -> bool {
        self.expects_output() || self.options.is_some()
    }

    pub fn can_generate(&self) -> bool {
        self.game.is_some() || self.generator.is_some()
    }

    /// Validates and solves an input, as far as the puzzle can.
    pub fn read_input(&self, mut input: Input, form: InputForm) -> Result<Input, Refusal> {
        input.options = input.options.or_else(|| self.options.clone());
        if let Some(game) = self.game {
            let solved = game.rules().load(&input.text)?;
            if form != InputForm::AsWritten {
                input.text = solved.input();
            }
            input.solution_output = Some(solved.output());
        } else if form != InputForm::Unchecked {
            self.validate(&input)?;
            input.solution_output = match (&self.solution, &self.interactor) {
                (None, _) => None,
                (Some(solution), None) => Some(solution.answer(&input)?),
                (Some(solution), Some(it)) => Some(it.solve(solution, &input, input.expected())?),
            };
        }
        Ok(input)
    }

    /// Fails if the puzzle has a validator that does not accept the input.
    pub fn validate(&self, input: &Input) -> Result<(), Refusal> {
        let mut validator = self.validator.iter();
        validator.try_for_each(|validator| validator.validate(input))
    }

    /// The extension of the expected files that are written for it.
    pub fn answer_extension(&self) -> &'static str {
        if self.options.is_some() { "ans" } else { "out" }
    }

    /// What a report stores of the puzzle, given how many of its cases can be graded.
    pub fn size(&self, cases: usize, settings: &Settings) -> PuzzleSize {
        let has_own_limits = settings.limits.is_some_and(|usual| usual != self.limits);
        PuzzleSize {
            puzzle: self.id.clone(),
            cases,
            groups: self.groups.clone(),
            limits: has_own_limits.then_some(self.limits),
        }
    }
}

/// What a puzzle demands of its contestants' sources, and adds to them.
#[derive(Clone, Debug)]
pub struct SourceRules {
    /// The names of the languages that are allowed, unless all are.
    pub languages: Option<Vec<String>>,
    pub max_size: Option<Kib>,
    /// Files to lay over a source, by its language's name or else under `default`.
    pub included: BTreeMap<String, Vec<NamedFile>>,
    /// Words to add to the compiler's command, by the language's name.
    pub flags: BTreeMap<String, Vec<String>>,
    pub compiler_limits: Limits,
}

impl Default for SourceRules {
    fn default() -> Self {
        Self {
            languages: None,
            max_size: None,
            included: BTreeMap::new(),
            flags: BTreeMap::new(),
            compiler_limits: Limits::COMPILER,
        }
    }
}

impl SourceRules {
    /// Kattis builds C++ as gnu++23. Under this name, g++ 11 knows it too.
    pub(super) fn kattis_flags() -> BTreeMap<String, Vec<String>> {
        [("cpp".to_owned(), vec!["-std=gnu++2b".to_owned()])].into()
    }

    /// The files to lay over a source in `language`.
    pub fn included_in(&self, language: &str) -> &[NamedFile] {
        let files = self.included.get(language).or(self.included.get("default"));
        files.map_or(&[], Vec::as_slice)
    }

    /// A hash of all that bears on a result.
    pub fn digest(&self) -> Digest {
        let limits = (self.max_size, self.compiler_limits);
        let terms = (&self.languages, &self.flags, self.included.keys(), limits);
        let files = self.included.values().map(|files| NamedFile::digest(files));
        Digest::of(files.chain([Digest::of([format!("{terms:?}")])]))
    }
}
