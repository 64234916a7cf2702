//! The loader's two steps: `find`, and then `Found::build`.

use super::{Assembler, BadPuzzle, Definition, Purpose, Survey, survey};
use crate::base::limits::{Limits, Millis};
use crate::base::progress::Progress;
use crate::program::build::{Builder, Languages};
use crate::puzzle::Puzzles;
use crate::puzzle::cases::{CaseFiles, NoCases};
use crate::puzzle::manifest::{LimitsTable, PuzzleToml};
use crate::record::{HouseRules, PuzzleId, Settings};
use itertools::Itertools;
use rayon::prelude::*;
use std::path::{Path, PathBuf};

/// What a command asks for.
pub struct Request<'a> {
    pub arguments: &'a [PathBuf],
    /// The value of `--puzzle`: a name, `none`, or a puzzle's folder.
    pub choice: Option<&'a str>,
    /// The contestants' folder, whose files say nothing about any puzzle.
    pub class: Option<&'a Path>,
    pub by_folder: bool,
    pub purpose: Purpose,
    /// The flags, which override each puzzle's own keys.
    pub overrides: &'a PuzzleToml,
    /// The `compare` and `limits` of `tilejudge.toml`, which a puzzle's own override.
    pub defaults: &'a PuzzleToml,
    pub house_rules: HouseRules,
    pub languages: &'a Languages,
}

/// The puzzles and their cases, before any program is built.
pub struct Found {
    pub specs: Vec<Definition>,
    pub cases: Vec<CaseFiles>,
    pub chosen: Option<PuzzleId>,
    pub notes: Vec<String>,
    pub settings: Settings,
    needs_built_in: bool,
    flag_limits: LimitsTable,
    usual_limits: LimitsTable,
    purpose: Purpose,
}

/// The puzzles, ready to judge with, and their cases.
pub struct Loaded {
    pub puzzles: Puzzles,
    pub specs: Vec<Definition>,
    pub cases: Vec<CaseFiles>,
    pub chosen: Option<PuzzleId>,
    needs_built_in: bool,
}

/// Reads the arguments, and runs nothing.
pub fn find(request: &Request<'_>) -> Result<Found, BadPuzzle> {
    let (overrides, defaults) = (request.overrides, request.defaults);
    let mut found = survey(&super::Request {
        arguments: request.arguments,
        choice: request.choice,
        flags: overrides,
        by_folder: request.by_folder,
        class: request.class.filter(|_| !request.by_folder),
        purpose: request.purpose,
        languages: request.languages,
    })?;
    let has_no_cases = found.cases.is_empty() && request.purpose != Purpose::Generate;
    if has_no_cases && found.definitions.iter().all(|one| one.error.is_none()) {
        return Err(BadPuzzle(NoCases::among(request.arguments).to_string()));
    }
    for spec in &mut found.definitions {
        let time = overrides.limits.or(&spec.limits).time;
        spec.needs_time_limit = spec.package.is_some() && time.is_none();
    }
    Ok(Found {
        settings: Settings {
            compare: overrides.compare.or(defaults.compare).unwrap_or_default(),
            house_rules: request.house_rules,
            puzzle: found.forced.clone(),
            limits: Some(overrides.limits.or(&defaults.limits).over(Limits::DEFAULT)),
            ..Settings::default()
        },
        specs: found.definitions,
        cases: found.cases,
        chosen: found.forced,
        notes: found.notes,
        needs_built_in: found.needs_built_in,
        flag_limits: overrides.limits,
        usual_limits: defaults.limits,
        purpose: request.purpose,
    })
}

impl Found {
    /// Builds the puzzles' own programs.
    pub fn build(mut self, builder: &Builder, progress: &dyn Progress) -> Loaded {
        let assembler = Assembler {
            builder,
            flag_limits: self.flag_limits,
            usual_limits: self.usual_limits,
            usual_mode: self.settings.compare,
            purpose: self.purpose,
        };
        progress.begin("building the puzzles", self.specs.len());
        let assemble = |spec: &mut Definition| {
            let mut puzzle = assembler.outline(spec);
            let built = assembler.add_programs(spec, &mut puzzle);
            progress.advance(1);
            spec.error = spec.error.take().or(built.err());
            puzzle
        };
        let own = self.specs.par_iter_mut().map(assemble).collect();
        let mut survey = Survey {
            cases: self.cases,
            definitions: self.specs,
            forced: self.chosen,
            needs_built_in: self.needs_built_in,
            notes: self.notes,
        };
        survey.set_broken_puzzles_aside();
        Loaded {
            puzzles: Puzzles::new(&self.settings, own, self.needs_built_in),
            specs: survey.definitions,
            cases: survey.cases,
            chosen: survey.forced,
            needs_built_in: self.needs_built_in,
        }
    }
}

impl Loaded {
    /// Why some puzzles cannot be used. A file's error is given once, however many lie below it.
    pub fn errors(&self) -> Vec<&BadPuzzle> {
        let errors = self.specs.iter().filter_map(|spec| spec.error.as_ref());
        errors.unique_by(ToString::to_string).collect()
    }

    /// Whether any puzzle is left to judge.
    pub fn is_usable(&self) -> bool {
        self.needs_built_in || self.specs.iter().any(|spec| spec.error.is_none())
    }

    /// What its files and the flags say of a puzzle, if they say anything.
    pub fn spec(&self, id: &PuzzleId) -> Option<&Definition> {
        self.specs.iter().find(|spec| spec.id == *id)
    }

    /// A puzzle's cases, whether the arguments name them or not.
    pub fn all_cases_of<'a>(&'a self, spec: &'a Definition) -> Vec<&'a CaseFiles> {
        spec.all_cases_among(&self.cases)
    }

    /// Gives a package the time limit that was measured for it.
    pub fn set_time_limit(&mut self, id: &PuzzleId, limit: Millis) {
        self.puzzles.set_time_limit(id, limit);
        for spec in self.specs.iter_mut().filter(|spec| spec.id == *id) {
            spec.needs_time_limit = false;
        }
    }
}

impl Definition {
    /// Where its own programs and its example submissions lie.
    pub fn program_paths(&self) -> impl Iterator<Item = &PathBuf> {
        let examples = self.examples.programs.iter().map(|example| &example.source);
        self.programs().chain(examples).map(|source| &source.path)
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
