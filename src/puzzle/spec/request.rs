//! What a command asks for, and the one place where its flags and settings meet a puzzle's keys.

use super::{Judging, PuzzleError, Spec};
use crate::base::compare::Comparison;
use crate::base::limits::{Limits, Mib};
use crate::program::Languages;
use crate::puzzle::jury::ProgramReader;
use crate::puzzle::manifest::{PassRules, Protocol, PuzzleToml};
use crate::record::{HouseRules, Settings};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

/// What Kattis gives a contestant's program and a validator, unless the package says otherwise.
pub const KATTIS_MEMORY: Mib = Mib(2048);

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
    /// Needs those too, and judges the solution's mutants.
    Strengthen,
}

impl Purpose {
    pub fn makes_inputs(self) -> bool {
        matches!(self, Self::Generate | Self::Strengthen)
    }
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub arguments: &'a [PathBuf],
    /// The value of `--puzzle`: a name, `none`, or a puzzle's folder.
    pub choice: Option<&'a str>,
    /// The contestants' folder, whose files say nothing about any puzzle.
    pub class: Option<&'a Path>,
    pub by_folder: bool,
    pub purpose: Purpose,
    /// The flags, which override each puzzle's own keys. Their paths start from the current folder.
    pub overrides: &'a PuzzleToml,
    /// The `compare` and `limits` of `tilejudge.toml`, which a puzzle's own override.
    pub defaults: &'a PuzzleToml,
    pub house_rules: HouseRules,
    pub languages: &'a Languages,
}

impl Request<'_> {
    /// Whether the command takes the cases as they are, and so needs no solution.
    pub(in crate::puzzle) fn needs_only_pairs(&self) -> bool {
        matches!(self.purpose, Purpose::Grade | Purpose::Check)
    }

    /// Reads the programs of any puzzle but a package.
    pub(in crate::puzzle) fn reader(&self) -> ProgramReader<'_> {
        let (languages, constants) = (self.languages, None);
        ProgramReader {
            languages,
            constants,
        }
    }

    /// What holds for a puzzle that says nothing itself.
    pub fn settings(&self) -> Settings {
        let (overrides, defaults) = (self.overrides, self.defaults);
        Settings {
            compare: overrides.compare.or(defaults.compare).unwrap_or_default(),
            limits: Some(overrides.limits.or(&defaults.limits).over(Limits::DEFAULT)),
            house_rules: self.house_rules,
            ..Settings::default()
        }
    }

    /// Lays the flags over what a puzzle's files say, and the defaults under it.
    pub(in crate::puzzle) fn settle(&self, spec: &mut Spec) -> Result<(), PuzzleError> {
        let given = self.overrides.limits.or(&spec.limits);
        spec.limits = given.or(&self.defaults.limits);
        if spec.package.is_some() {
            spec.needs_time_limit = given.time.is_none();
            spec.limits.memory = spec.limits.memory.or(NonZeroU32::new(KATTIS_MEMORY.0));
        }

        let (jury, mut flags) = (&mut spec.jury, self.overrides.clone());
        let is_interactive = jury.is_interactive(&flags);
        if flags.interactor.is_some() {
            jury.passes = PassRules::default();
        }
        // A flag's program follows testlib's convention, unless the puzzle's interactor has another.
        if flags.interactor.is_some() || (flags.checker.is_some() && !is_interactive) {
            jury.protocol = Protocol::default();
        }
        if flags.checker.is_none() && !jury.checkers.is_empty() {
            // No comparison can stand in for a checker: it would fail the other right answers.
            (flags.compare, flags.tolerance) = (None, None);
        }
        flags.compare = flags.compare.filter(|&mode| match jury.judging {
            // The run's settings have it already, but an interactor's output is judged only on demand.
            Judging::Usual => is_interactive,
            Judging::Mode(_) => true,
            Judging::Within(_) | Judging::KattisDefault => mode != Comparison::Tokens,
        });
        jury.apply(&flags, |key, path| {
            let source = self.reader().read_jury(path);
            source.map_err(|cause| PuzzleError::Flag(key.to_owned(), cause.into()))
        })?;
        spec.built_in.take_if(|_| flags.has_own_inputs());
        // An example submission stands in for a solution only where one is needed.
        if jury.solutions.is_empty() && spec.built_in.is_none() && !self.needs_only_pairs() {
            jury.solutions = spec.examples.solutions();
        }
        Ok(())
    }
}
