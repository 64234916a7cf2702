//! What its files, the flags and `tilejudge.toml` say of a puzzle, and how that becomes a `Puzzle`.

mod build;
mod error;
mod examples;
mod request;

pub use build::Loaded;
pub(super) use error::Manifest;
pub use error::PuzzleError;
pub use examples::{ExampleProgram, Examples};
pub use request::{Purpose, Request};

use crate::base::compare::{Comparison, Tolerance};
use crate::program::Source;
use crate::puzzle::cases::{CaseFiles, PuzzleFolder};
use crate::puzzle::jury::JuryProgram;
use crate::puzzle::manifest::{
    Amount, Edition, LimitsTable, PassRules, Protocol, PuzzleToml, Timing,
};
use crate::puzzle::{CaseOptions, Puzzle, SourceRules};
use crate::record::{Group, PuzzleId};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// One puzzle, before its programs are built.
pub struct Spec {
    pub id: PuzzleId,
    pub root: Option<PathBuf>,
    /// The built-in puzzle that it adds to.
    pub built_in: Option<PuzzleId>,
    pub package: Option<Package>,
    /// It is a package to which nobody gave a time limit.
    pub needs_time_limit: bool,
    pub examples: Examples,
    /// All of its cases, where the arguments name only some. Its examples need them.
    pub all_cases: Option<Vec<CaseFiles>>,
    pub warnings: Vec<String>,
    /// Why it cannot be used. Then it is only a name.
    pub error: Option<PuzzleError>,
    pub(super) folder_name: String,
    /// Those that the arguments name, until `find` puts all puzzles' in one list.
    pub(super) cases: Vec<CaseFiles>,
    pub(super) limits: LimitsTable,
    pub(super) groups: Vec<Group>,
    pub(super) source_rules: SourceRules,
    pub(super) jury: Jury,
}

/// How a puzzle's outputs are judged, and its own programs.
#[derive(Default)]
pub struct Jury {
    pub judging: Judging,
    /// They must all accept an output. If there are any, `judging` is left aside.
    pub checkers: Vec<Source>,
    /// A package's output validator is one too, if it has several passes.
    pub interactor: Option<Source>,
    pub passes: PassRules,
    pub is_endless: bool,
    pub protocol: Protocol,
    pub checker_points: Option<Amount>,
    /// The first that can be built is used.
    pub solutions: Vec<Source>,
    pub validators: Vec<Source>,
    pub generator: Option<Source>,
    pub grader: Option<Source>,
}

/// How outputs are compared.
#[derive(Clone, Copy, Debug, Default)]
pub enum Judging {
    /// As the run's settings say.
    #[default]
    Usual,
    Mode(Comparison),
    Within(Tolerance),
    /// By Kattis's default validator, with each case's flags.
    KattisDefault,
}

/// What only a Kattis package has.
pub struct Package {
    pub edition: Edition,
    pub is_scoring: bool,
    pub timing: Timing,
    pub self_tests: Vec<SelfTest>,
    pub has_sample: bool,
    pub has_secret: bool,
    /// One of its input validators is in a language that cannot be run here.
    pub has_foreign_validator: bool,
    pub(super) validator_limits: LimitsTable,
    /// The flags for its own grader, by the name of each group that has that.
    pub(super) grader_flags: BTreeMap<String, Vec<String>>,
    /// Its output validator gives each case its points.
    pub(super) has_validator_scores: bool,
    /// For an input that is none of its cases.
    pub(super) options: Arc<CaseOptions>,
}

/// A test of a package's own validators.
pub struct SelfTest {
    pub kind: SelfTestKind,
    /// The `.in` file. Any `.ans` and `.out` lie beside it.
    pub input: PathBuf,
    pub options: Arc<CaseOptions>,
}

/// What a file under `data/` that is no case is there to show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SelfTestKind {
    InvalidInput,
    InvalidOutput,
    ValidOutput,
}

impl Spec {
    /// A puzzle of which nothing is known but its name and its cases.
    pub(super) fn plain(name: &str, root: Option<&Path>, cases: Vec<CaseFiles>) -> Self {
        Self {
            id: PuzzleId::from_name(name),
            root: root.map(Path::to_owned),
            built_in: None,
            package: None,
            needs_time_limit: false,
            examples: Examples::default(),
            all_cases: None,
            warnings: Vec::new(),
            error: None,
            folder_name: name.to_owned(),
            cases,
            limits: LimitsTable::default(),
            groups: Group::all_alike(),
            source_rules: SourceRules::default(),
            jury: Jury::default(),
        }
    }

    /// Takes over the cases of its folder. A stray `a.out` that is left out makes it no part.
    pub(super) fn take_cases(&mut self, folder: &mut PuzzleFolder, request: &Request<'_>) {
        let is_interactive = self.jury.is_interactive(request.overrides);
        self.cases = std::mem::take(&mut folder.cases);
        self.all_cases = folder.all.take().filter(|all| {
            let names: FxHashSet<_> = self.cases.iter().map(CaseFiles::name).collect();
            let mut whole = all
                .iter()
                .filter(|case| case.location.is_whole(is_interactive));
            whole.any(|case| !names.contains(case.name()))
        });
        (self.all_cases.iter_mut().flatten()).for_each(|case| case.named = None);
    }

    /// Gives it `groups`, unless only some of its cases are named.
    pub(super) fn set_groups(&mut self, groups: Vec<Group>) {
        let warning = "only some of its cases are named, so its groups' points are left out";
        match self.all_cases {
            Some(_) => self.warnings.push(warning.to_owned()),
            None => self.groups = groups,
        }
    }

    /// Where its own programs and its example submissions lie.
    pub fn program_paths(&self) -> impl Iterator<Item = &PathBuf> {
        let jury = &self.jury;
        let own = [&jury.checkers, &jury.solutions, &jury.validators];
        let examples = self.examples.programs.iter().map(|example| &example.source);
        let all = own
            .into_iter()
            .flatten()
            .chain(&jury.generator)
            .chain(&jury.interactor)
            .chain(&jury.grader);
        all.chain(examples).map(|source| &source.path)
    }

    /// The solution that `puzzle` was built with, and then each other accepted program by name.
    pub fn right_programs<'a>(
        &'a self,
        puzzle: &Puzzle,
    ) -> impl Iterator<Item = (Option<&'a str>, &'a Source)> + use<'a> {
        let used = puzzle.solution.as_ref().and_then(JuryProgram::source);
        let solution = self
            .jury
            .solutions
            .iter()
            .find(|one| used.is_some_and(|used| used.path == one.path));
        let accepted = self
            .examples
            .programs
            .iter()
            .filter(|one| one.folder() == "accepted");
        let others =
            accepted.filter(move |one| solution.is_some_and(|own| own.text != one.source.text));
        solution
            .map(|source| (None, source))
            .into_iter()
            .chain(others.map(|one| (Some(&*one.name), &one.source)))
    }

    /// Where new cases go, unless something says otherwise.
    pub fn folder_for_cases(&self) -> Option<PathBuf> {
        let below = if self.package.is_some() {
            "data/secret"
        } else {
            ""
        };
        Some(self.root.as_ref()?.join(below))
    }

    /// Those of a run's `cases` that are its own.
    pub fn cases_among<'a>(&self, cases: &'a [CaseFiles]) -> Vec<&'a CaseFiles> {
        let is_own = |case: &&CaseFiles| case.named.as_ref() == Some(&self.id);
        cases.iter().filter(is_own).collect()
    }

    /// As `cases_among`, with those that the arguments leave out.
    pub fn all_cases_among<'a>(&'a self, cases: &'a [CaseFiles]) -> Vec<&'a CaseFiles> {
        let all = self.all_cases.as_ref();
        all.map_or_else(|| self.cases_among(cases), Vec::from_iter)
    }
}

impl Jury {
    /// Whether it has an interactor, or will have one once the `flags` are laid over it.
    pub(super) fn is_interactive(&self, flags: &PuzzleToml) -> bool {
        self.interactor.is_some() || flags.interactor.is_some()
    }

    /// Whether something says how to judge an output.
    fn judges_outputs(&self) -> bool {
        !self.checkers.is_empty() || matches!(self.judging, Judging::Mode(_) | Judging::Within(_))
    }

    /// Lays over it the keys that say how to judge. `read` gives the program that a key names.
    pub(super) fn apply(
        &mut self,
        keys: &PuzzleToml,
        read: impl Fn(&str, &Path) -> Result<Source, PuzzleError>,
    ) -> Result<(), PuzzleError> {
        for (key, path) in keys.programs() {
            let source = read(key, path)?;
            match key {
                "solution" => self.solutions = vec![source],
                "validator" => self.validators = vec![source],
                "checker" => self.checkers = vec![source],
                "interactor" => self.interactor = Some(source),
                _ => self.generator = Some(source),
            }
        }
        let judging = (keys.tolerance.map(Judging::Within)).or(keys.compare.map(Judging::Mode));
        if let Some(judging) = judging.filter(|_| keys.checker.is_none()) {
            (self.judging, self.checkers) = (judging, Vec::new());
        }
        self.is_endless = keys.endless.unwrap_or(self.is_endless);
        self.protocol = keys.checker_protocol.unwrap_or(self.protocol);
        self.checker_points = keys.checker_points.or(self.checker_points);
        Ok(())
    }
}
