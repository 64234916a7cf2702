//! The second step of loading: builds each puzzle's own programs.

use super::request::KATTIS_MEMORY;
use super::{Judging, Purpose, PuzzleError, Spec};
use crate::base::compare::TokenRules;
use crate::base::digest::Digest;
use crate::base::files::MAX_CASE;
use crate::base::limits::{Limits, Mib, Millis};
use crate::base::progress::Progress;
use crate::program::{Builder, Code, Languages, Source};
use crate::puzzle::cases::CaseFiles;
use crate::puzzle::jury::{
    Convention, CustomGrader, Interactor, JuryProgram, ProgramChecker, Validator,
};
use crate::puzzle::manifest::Protocol;
use crate::puzzle::{DefaultValidator, Puzzle, Puzzles, SourceRules};
use crate::record::{PuzzleId, Settings};
use itertools::Itertools;
use rayon::prelude::*;
use std::sync::Arc;

const KATTIS_VALIDATION_TIME: Millis = Millis(60_000);
/// A puzzle's own program gets this many times a contestant's time, and at least the usual limit.
const JURY_TIME_FACTOR: u32 = 5;
const SOLUTION: &str = "solution";

/// The puzzles and their cases.
pub struct Loaded {
    /// Only the built-in ones, until the others are built.
    pub puzzles: Puzzles,
    pub specs: Vec<Spec>,
    /// In the order in which they are judged. A puzzle that has an error gets one broken case in
    /// place of its own.
    pub cases: Vec<CaseFiles>,
    /// The puzzle that `--puzzle` has chosen.
    pub chosen: Option<PuzzleId>,
    /// What the user should know of how the folders were read.
    pub notes: Vec<String>,
    /// Whether some cases may be a built-in puzzle's.
    pub(in crate::puzzle) needs_built_in: bool,
}

impl Loaded {
    /// Builds the programs that the purpose needs, side by side.
    pub fn build(
        &mut self,
        usual: &Settings,
        purpose: Purpose,
        builder: &Builder,
        progress: &dyn Progress,
    ) {
        progress.begin("building the puzzles", self.specs.len());
        let build = |spec: &mut Spec| {
            let mut puzzle = spec.without_programs(usual, &builder.languages);
            let built = spec.add_programs(&mut puzzle, builder, purpose);
            spec.error = spec.error.take().or(built.err());
            progress.advance(1);
            puzzle
        };
        let own = self.specs.par_iter_mut().map(build).collect();
        self.puzzles = Puzzles::new(usual, own, self.needs_built_in);
        for Spec { id, error, .. } in &self.specs {
            let Some(error) = error else { continue };
            let mut broken = CaseFiles::broken(id.as_str(), error.to_string());
            broken.named = Some(id.clone());
            self.cases.retain(|case| case.named != broken.named);
            self.cases.push(broken);
        }
    }

    /// Why some puzzles cannot be used. A file's error is given once, however many lie below it.
    pub fn errors(&self) -> Vec<&PuzzleError> {
        let errors = self.specs.iter().filter_map(|spec| spec.error.as_ref());
        errors.unique_by(ToString::to_string).collect()
    }

    /// Whether any puzzle is left to judge.
    pub fn is_usable(&self) -> bool {
        self.needs_built_in || self.specs.iter().any(|spec| spec.error.is_none())
    }

    /// What its files and the flags say of a puzzle, if they say anything.
    pub fn spec(&self, id: &PuzzleId) -> Option<&Spec> {
        self.specs.iter().find(|spec| spec.id == *id)
    }

    /// Gives a package the time limit that was measured for it.
    pub fn set_time_limit(&mut self, id: &PuzzleId, limit: Millis) {
        self.puzzles.change(id, |one| one.limits.time_ms = limit);
        for spec in self.specs.iter_mut().filter(|spec| spec.id == *id) {
            spec.needs_time_limit = false;
        }
    }
}

impl Spec {
    fn without_programs(&self, settings: &Settings, languages: &Languages) -> Puzzle {
        let (limits, mode) = (self.limits.over(Limits::DEFAULT), settings.compare);
        let base = (self.built_in.as_ref()).and_then(|base| Puzzle::built_in(base, limits, mode));
        Puzzle {
            id: self.id.clone(),
            folder_name: self.folder_name.clone(),
            groups: self.groups.clone(),
            options: self.package.as_ref().map(|one| one.options.clone()),
            source_rules: self.source_rules.clone(),
            checker: match self.jury.judging {
                Judging::Usual => Box::new(mode),
                Judging::Mode(mode) => Box::new(mode),
                Judging::Within(tolerance) => Box::new(TokenRules::within(tolerance)),
                Judging::KattisDefault => Box::new(DefaultValidator),
            },
            identity: self.identity(limits, settings, languages),
            ..base.unwrap_or_else(|| Puzzle::plain(self.id.clone(), limits, mode))
        }
    }

    /// A time limit that is measured later is no part of it, so that shards agree.
    fn identity(&self, limits: Limits, usual: &Settings, languages: &Languages) -> Option<Digest> {
        let (jury, rules) = (&self.jury, self.source_rules.digest());
        let is_usual = matches!((jury.judging, &jury.checkers[..]), (Judging::Usual, []))
            && jury.interactor.is_none()
            && usual.limits == Some(limits)
            && rules == SourceRules::default().digest();
        let terms = (jury.judging, jury.protocol, jury.checker_points, limits);
        let code = |source: &Source| Code::Source(source.clone()).fingerprint(languages);
        let parts = [rules, Digest::of([format!("{terms:?}")])].into_iter();
        let interactor = (jury.interactor.iter()).flat_map(|one| {
            [
                code(one),
                Digest::of([format!("{:?}", (jury.passes, jury.is_endless))]),
            ]
        });
        let programs = jury
            .checkers
            .iter()
            .chain(&jury.grader)
            .map(code)
            .chain(interactor);
        (!is_usual).then(|| Digest::of(parts.chain(programs)))
    }

    fn add_programs(
        &self,
        puzzle: &mut Puzzle,
        builder: &Builder,
        purpose: Purpose,
    ) -> Result<(), PuzzleError> {
        let (jury, (to_judge, to_write)) = (&self.jury, self.jury_limits(puzzle.limits));
        if let (Some(interactor), Protocol::Kattis, true) =
            (&jury.interactor, jury.protocol, jury.judges_outputs())
        {
            return Err(PuzzleError::NothingToCheck(interactor.path.clone()));
        }
        let build = |role: &'static str, source: &Source, limits| {
            let source = self.under_rules(role, source, &builder.languages)?;
            let built = JuryProgram::build(role, &source, limits, builder);
            built.map_err(|error| PuzzleError::Unbuilt(error.into()))
        };
        let judge = |role, sources: &[Source]| -> Result<Vec<_>, PuzzleError> {
            let build = |source| build(role, source, to_judge);
            sources.par_iter().map(build).collect()
        };
        let first_that_builds = |role, sources: &[Source]| {
            let attempts = sources.iter().map(|source| build(role, source, to_write));
            attempts.find_or_first(Result::is_ok).transpose()
        };
        let role = if jury.passes.are_interactive {
            "interactor"
        } else {
            "checker"
        };
        let checkers = || {
            rayon::join(
                || judge("checker", &jury.checkers),
                || judge(role, jury.interactor.as_slice()),
            )
        };
        let validators = || judge("validator", &jury.validators);
        let solution = || first_that_builds(SOLUTION, &jury.solutions);
        let generator = || match purpose.makes_inputs() {
            true => first_that_builds("generator", jury.generator.as_slice()),
            false => Ok(None),
        };
        let (((checkers, interactor), validators), (solution, generator)) = rayon::join(
            || rayon::join(checkers, validators),
            || rayon::join(solution, generator),
        );

        let convention = Convention {
            protocol: jury.protocol,
            full_points: jury.checker_points.map_or(1.0, |points| points.0),
        };
        if let Some(programs) = Some(checkers?).filter(|all| !all.is_empty()) {
            puzzle.checker = Box::new(ProgramChecker {
                programs,
                convention,
            });
        }
        puzzle.interactor = interactor?.pop().map(|program| Interactor {
            program,
            convention,
            passes: jury.passes,
            has_output: jury.judges_outputs(),
            is_endless: jury.is_endless,
            is_proven: !jury.solutions.is_empty() || self.package.is_some(),
        });
        if let Some(programs) = Some(validators?).filter(|all| !all.is_empty()) {
            let package = self.package.as_ref().and(self.root.as_ref());
            let zero_accepts =
                package.is_none_or(|root| !jury.validators[0].path.starts_with(root));
            puzzle.validator = Some(Validator {
                programs,
                zero_accepts,
            });
        }
        if let (Some(source), Some(package)) = (&jury.grader, &self.package) {
            let grader = puzzle.grader.insert(CustomGrader {
                program: build("grader", source, to_judge)?,
                flags: package.grader_flags.clone(),
            });
            for group in puzzle
                .groups
                .iter_mut()
                .filter(|_| !package.has_validator_scores)
            {
                grader
                    .set_most_points(group)
                    .map_err(|error| PuzzleError::Grader(error.into()))?;
            }
        }
        puzzle.solution = solution?;
        puzzle.generator = generator?;
        Ok(())
    }

    /// A solution is built as a contestant's program is. A course's other programs get only the
    /// included data, such as a word list, and a package's only Kattis's flags.
    fn under_rules(
        &self,
        role: &str,
        source: &Source,
        languages: &Languages,
    ) -> Result<Source, PuzzleError> {
        let mut files = self.source_rules.included_in(&source.language).to_vec();
        let mut flags = self.source_rules.flags.clone();
        if role != SOLUTION {
            let is_own = |name: &str| source.others.iter().any(|own| own.name == name);
            let is_data = |name: &str| languages.for_file(name).is_none() && !is_own(name);
            files.retain(|file| self.package.is_none() && is_data(&file.name));
            flags = SourceRules::kattis_flags();
            flags.retain(|_, _| self.package.is_some());
        }
        let refuse = |why| PuzzleError::Including(source.path.clone(), Arc::new(why));
        let mut source = match files.is_empty() {
            true => source.clone(),
            false => source.including(&files, languages).map_err(refuse)?,
        };
        source.flags = flags.remove(&source.language).unwrap_or_default();
        Ok(source)
    }

    /// The limits of the checker and the validators, and those of the solution and the generator,
    /// whose output becomes a case file.
    fn jury_limits(&self, contestants: Limits) -> (Limits, Limits) {
        let time_ms = Millis(contestants.time_ms.0.saturating_mul(JURY_TIME_FACTOR));
        let to_write = Limits {
            time_ms: time_ms.max(Limits::DEFAULT.time_ms),
            memory_mib: contestants.memory_mib.max(KATTIS_MEMORY),
            output_mib: MAX_CASE,
            processes: contestants.processes.max(Limits::DEFAULT.processes),
            // The input, the answer, the output and its own files all lie there.
            scratch_mib: Mib(contestants.output_mib.0.saturating_add(4 * MAX_CASE.0)),
        };
        let mut to_judge = to_write;
        to_judge.output_mib = Limits::DEFAULT.output_mib;
        if let Some(package) = &self.package {
            to_judge.time_ms = KATTIS_VALIDATION_TIME;
            to_judge = package.validator_limits.over(to_judge);
        }
        (to_judge, to_write)
    }
}
