//! Builds the programs of a puzzle's definition, and makes a puzzle of them.

use super::kattis::compiler_flags;
use super::{BadPuzzle, Definition, Judging};
use crate::base::compare::{Comparison, TokenRules};
use crate::base::digest::Digest;
use crate::base::files::{MAX_CASE, shown};
use crate::base::limits::{Limits, Mib, Millis};
use crate::program::build::{Builder, Code, Source};
use crate::puzzle::jury::{
    JuryProgram, ProgramChecker, ProgramGenerator, ProgramSolution, ProgramValidator,
};
use crate::puzzle::manifest::LimitsTable;
use crate::puzzle::{DefaultValidator, Puzzle, SourceRules};
use rayon::prelude::*;

/// What Kattis gives a contestant's program and a validator, unless the package says otherwise.
const KATTIS_MEMORY: Mib = Mib(2048);
const KATTIS_VALIDATION_TIME: Millis = Millis(60_000);
/// A puzzle's own program gets this many times a contestant's time, and at least the usual limit.
const JURY_TIME_FACTOR: u32 = 5;
const SOLUTION: &str = "solution";

/// What a command does with its puzzles, which decides the programs that are built.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Grades contestants. The solution and the validator decide which cases count.
    Grade,
    /// Checks the cases and the example submissions.
    Check,
    /// Needs the solution's answers to the cases.
    Solve,
    /// Needs new inputs, and the solution's answers to them.
    Generate,
}

/// Makes puzzles of definitions.
pub struct Assembler<'a> {
    pub builder: &'a Builder,
    /// They override a puzzle's own.
    pub flag_limits: LimitsTable,
    /// Those of `tilejudge.toml`, which a puzzle's own override.
    pub usual_limits: LimitsTable,
    pub usual_mode: Comparison,
    pub purpose: Purpose,
}

type Built = Result<Vec<JuryProgram>, String>;

impl Assembler<'_> {
    /// The puzzle without its programs.
    pub fn outline(&self, definition: &Definition) -> Puzzle {
        let mut defaults = Limits::DEFAULT;
        if definition.package.is_some() {
            defaults.memory_mib = KATTIS_MEMORY;
        }
        let given = self
            .flag_limits
            .or(&definition.limits)
            .or(&self.usual_limits);
        let limits = given.over(defaults);
        let id = definition.id.clone();
        let base = definition.built_in.as_ref();
        let base = base.and_then(|base| Puzzle::built_in(base, limits, self.usual_mode));
        let mut puzzle = base.unwrap_or_else(|| Puzzle::plain(id.clone(), limits, self.usual_mode));
        puzzle.id = id;
        puzzle.folder_name.clone_from(&definition.folder_name);
        puzzle.groups.clone_from(&definition.groups);
        if let Some(package) = &definition.package {
            puzzle.options = Some(package.options.clone());
        }
        puzzle.source_rules = definition.source_rules.clone();
        match definition.judging {
            Judging::Usual | Judging::Checkers(_) => {}
            Judging::Mode(mode) => puzzle.checker = Box::new(mode),
            Judging::Within(tolerance) => puzzle.checker = Box::new(TokenRules::within(tolerance)),
            Judging::KattisDefault => puzzle.checker = Box::new(DefaultValidator),
        }
        puzzle.identity = self.identity(definition, &puzzle);
        puzzle
    }

    /// Builds the programs that the purpose needs, side by side, and adds them to `puzzle`.
    pub fn add_programs(
        &self,
        definition: &Definition,
        puzzle: &mut Puzzle,
    ) -> Result<(), BadPuzzle> {
        let limits = jury_limits(definition, puzzle.limits);
        let build = |role: &str, source: &Source, limits| {
            let source = self.under_rules(definition, role, source)?;
            JuryProgram::build(role, &source, limits, self.builder).map_err(|why| why.to_string())
        };
        let build_all = |role: &str, sources: &[Source], limits| -> Built {
            sources
                .par_iter()
                .map(|source| build(role, source, limits))
                .collect()
        };
        let solution = || -> Built {
            let sources = self.solutions(definition).iter();
            let mut attempts = sources.map(|source| build(SOLUTION, source, limits.others));
            match attempts.next() {
                None => Ok(Vec::new()),
                Some(Ok(first)) => Ok(vec![first]),
                Some(Err(error)) => Ok(vec![attempts.find_map(Result::ok).ok_or(error)?]),
            }
        };
        let mut generator = definition.generator.as_slice();
        if self.purpose != Purpose::Generate {
            generator = &[];
        }
        let ((checkers, validators), (solution, generator)) = rayon::join(
            || {
                rayon::join(
                    || build_all("checker", definition.checkers(), limits.checker),
                    || build_all("validator", &definition.validators, limits.checker),
                )
            },
            || {
                rayon::join(solution, || {
                    build_all("generator", generator, limits.others)
                })
            },
        );

        let programs = checkers.map_err(BadPuzzle)?;
        if !programs.is_empty() {
            puzzle.checker = Box::new(ProgramChecker {
                programs,
                protocol: definition.protocol,
                full_points: definition.checker_points,
            });
        }
        let programs = validators.map_err(BadPuzzle)?;
        if !programs.is_empty() {
            let is_in_package = |source: &Source| {
                let root = definition
                    .root
                    .as_ref()
                    .filter(|_| definition.package.is_some());
                root.is_some_and(|root| source.path.starts_with(root))
            };
            let zero_accepts = !definition.validators.iter().any(is_in_package);
            puzzle.validator = Some(Box::new(ProgramValidator {
                programs,
                zero_accepts,
            }));
        }
        if let Some(program) = solution.map_err(BadPuzzle)?.pop() {
            puzzle.solution = Some(Box::new(ProgramSolution(program)));
        }
        if let Some(program) = generator.map_err(BadPuzzle)?.pop() {
            puzzle.generator = Some(Box::new(ProgramGenerator(program)));
        }
        Ok(())
    }

    /// A solution is built as a contestant's program is. A course's other programs get only the
    /// included data, such as a word list, and a package's only Kattis's flags.
    fn under_rules(
        &self,
        definition: &Definition,
        role: &str,
        source: &Source,
    ) -> Result<Source, String> {
        let (rules, languages) = (&definition.source_rules, &self.builder.languages);
        let mut files = rules.included_in(&source.language).to_vec();
        let mut flags = rules.flags.clone();
        if role != SOLUTION {
            let is_own = |name: &str| source.others.iter().any(|own| own.name == name);
            let is_data = |name: &str| languages.for_file(name).is_none() && !is_own(name);
            files.retain(|file| definition.package.is_none() && is_data(&file.name));
            flags = definition
                .package
                .as_ref()
                .map(|_| compiler_flags())
                .unwrap_or_default();
        }
        let mut source = match files.is_empty() {
            true => source.clone(),
            false => source.including(&files, languages).map_err(|why| {
                let path = shown(&source.path);
                format!("the {role} {path} cannot take the included files: {why}")
            })?,
        };
        source.flags = flags.remove(&source.language).unwrap_or_default();
        Ok(source)
    }

    /// An example submission stands in for a solution only where one is needed.
    fn solutions<'d>(&self, definition: &'d Definition) -> &'d [Source] {
        match self.purpose {
            Purpose::Grade | Purpose::Check if !definition.names_its_solution => &[],
            _ => &definition.solutions,
        }
    }

    /// A time limit that is measured later is no part of it, so that shards agree.
    fn identity(&self, definition: &Definition, puzzle: &Puzzle) -> Option<Digest> {
        let usual = self
            .flag_limits
            .or(&self.usual_limits)
            .over(Limits::DEFAULT);
        let has_usual_rules = puzzle.source_rules.digest() == SourceRules::default().digest();
        let mut parts = match &definition.judging {
            Judging::Usual if puzzle.limits == usual && has_usual_rules => return None,
            Judging::Usual => Vec::new(),
            Judging::Mode(mode) => vec![Digest::of([b"mode".as_slice(), &[*mode as u8]])],
            Judging::Within(tolerance) => vec![Digest::of(["within", &tolerance.to_string()])],
            Judging::KattisDefault => vec![Digest::of(["kattis"])],
            Judging::Checkers(sources) => {
                let code = |source: &Source| {
                    Code::Source(source.clone()).fingerprint(&self.builder.languages)
                };
                let terms = [
                    &[definition.protocol as u8][..],
                    &definition.checker_points.to_le_bytes(),
                ];
                sources
                    .iter()
                    .map(code)
                    .chain([Digest::of(terms)])
                    .collect()
            }
        };
        parts.push(Digest::of(puzzle.limits.numbers().map(u32::to_le_bytes)));
        parts.push(puzzle.source_rules.digest());
        Some(Digest::of(parts))
    }
}

/// What a puzzle's own programs may use.
struct JuryLimits {
    /// For the checker and the validators.
    checker: Limits,
    /// For the solution and the generator, whose output becomes a case file.
    others: Limits,
}

fn jury_limits(definition: &Definition, contestants: Limits) -> JuryLimits {
    let mut checker = Limits {
        time_ms: Millis(contestants.time_ms.0.saturating_mul(JURY_TIME_FACTOR))
            .max(Limits::DEFAULT.time_ms),
        memory_mib: contestants.memory_mib.max(KATTIS_MEMORY),
        output_mib: Limits::DEFAULT.output_mib,
        processes: contestants.processes.max(Limits::DEFAULT.processes),
        // The input, the answer, the output and its own files all lie there.
        scratch_mib: Mib(contestants.output_mib.0.saturating_add(4 * MAX_CASE.0)),
    };
    let others = Limits {
        output_mib: MAX_CASE,
        ..checker
    };
    if let Some(package) = &definition.package {
        checker.time_ms = KATTIS_VALIDATION_TIME;
        checker = package.validator_limits.over(checker);
    }
    JuryLimits { checker, others }
}
