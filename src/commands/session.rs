//! What every command that judges or solves starts with: the puzzles, their cases and the judge.

use super::check::checker::test_checkers;
use super::judge::Judge;
use super::needs::Scope;
use super::{Config, Console};
use crate::base::limits::Limits;
use crate::program::sandbox;
use crate::program::{Builder, Languages};
use crate::puzzle::{self, Archives, Loaded, Purpose, Puzzle, Request, Spec, cases};
use crate::record::{Containment, PuzzleId, Settings};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// All that is needed to judge.
pub struct Session<'a> {
    pub config: &'a Config,
    pub console: &'a dyn Console,
    pub settings: Settings,
    pub loaded: Loaded,
    pub judge: Judge,
    pub archives: Archives,
}

impl<'a> Session<'a> {
    /// As `load`, but it fails for a flag without effect, and tests the checkers that grades will
    /// rest on.
    pub fn open(
        config: &'a Config,
        purpose: Purpose,
        console: &'a dyn Console,
    ) -> anyhow::Result<Self> {
        let mut session = Self::load(config, purpose, console)?;
        // A puzzle that is broken may be the one that a flag is meant for.
        if session.loaded.errors().is_empty() {
            let scope = Scope {
                purpose,
                puzzles: session.puzzles(),
                has_contestants: config.has_programs(),
                has_sources: has_sources(config, &session.loaded),
            };
            config.flags.iter().try_for_each(|flag| scope.check(flag))?;
        }
        if purpose == Purpose::Grade {
            for (id, fault) in test_checkers(&mut session.loaded, &session.judge, console) {
                console.error(&format!("{id} is not graded: {fault}"));
                session.loaded.puzzles.set_fault(&id, fault.to_string());
            }
        }
        Ok(session)
    }

    /// Reads the puzzles, builds their programs, and says what is wrong with any.
    pub fn load(
        config: &'a Config,
        purpose: Purpose,
        console: &'a dyn Console,
    ) -> anyhow::Result<Self> {
        let languages = config.languages()?;
        let mut archives = Archives::default();
        let arguments = archives.unpack_all(&config.cases, config.submissions())?;
        let choice = (config.puzzle.iter())
            .map(|name| archives.unpack(name.as_ref()))
            .next()
            .transpose()?;
        let request = Request {
            arguments: &arguments,
            choice: choice.as_deref().and_then(Path::to_str),
            class: config.submissions(),
            by_folder: config.settings.by_folder,
            purpose,
            overrides: &config.overrides,
            defaults: &config.defaults,
            house_rules: config.settings.house_rules,
            languages: &languages,
        };
        let mut loaded = puzzle::find(&request)?;
        let usual = request.settings();
        loaded.notes.iter().for_each(|note| console.note(note));
        let settings = Settings {
            compare: usual.compare,
            puzzle: loaded.chosen.clone(),
            limits: usual.limits.filter(|_| config.has_programs()),
            ..config.settings.clone()
        };
        let limits = usual.limits.unwrap_or_default();
        let judge = set_up_judge(config, &loaded, limits, languages, console)?;
        loaded.build(&usual, purpose, &judge.builder, console);

        let mut errors = loaded.errors();
        let fatal = errors.pop_if(|_| !loaded.is_usable());
        errors
            .iter()
            .for_each(|error| console.error(&error.to_string()));
        if let Some(error) = fatal {
            return Err(error.clone().into());
        }
        Ok(Self {
            config,
            console,
            settings,
            loaded,
            judge,
            archives,
        })
    }

    /// The puzzle that the user has chosen.
    pub fn chosen(&self) -> Option<&Puzzle> {
        self.loaded.puzzles.get(self.loaded.chosen.as_ref()?)
    }

    /// That puzzle, or else all that a case may belong to.
    fn puzzles(&self) -> Vec<&Puzzle> {
        match self.chosen() {
            Some(puzzle) => vec![puzzle],
            None => self.loaded.puzzles.named().iter().collect(),
        }
    }

    /// The puzzle that is chosen, or else those that the arguments describe or name.
    pub fn named_puzzles(&self) -> Vec<&PuzzleId> {
        let Loaded {
            chosen,
            cases,
            specs,
            ..
        } = &self.loaded;
        if let Some(id) = chosen {
            return vec![id];
        }
        let named = cases.iter().filter_map(|case| case.named.as_ref());
        let ids: BTreeSet<_> = named.chain(specs.iter().map(|spec| &spec.id)).collect();
        ids.into_iter().collect()
    }

    /// How the contestants' programs are contained.
    pub fn containment(&self) -> Containment {
        match self.config.submissions() {
            Some(_) => self.judge.builder.containment(),
            None => sandbox::uncontained(),
        }
    }
}

/// The files and folders of the puzzles' own programs.
pub fn program_paths(specs: &[Spec]) -> impl Iterator<Item = PathBuf> {
    specs.iter().flat_map(Spec::program_paths).cloned()
}

/// Whether anything is built from its source.
fn has_sources(config: &Config, loaded: &Loaded) -> bool {
    config.submissions().is_some() || program_paths(&loaded.specs).next().is_some()
}

/// Sets up the sandbox, if there is anything to run in it.
fn set_up_judge(
    config: &Config,
    loaded: &Loaded,
    limits: Limits,
    languages: Languages,
    console: &dyn Console,
) -> anyhow::Result<Judge> {
    let settings = &config.settings;
    let has_sources = has_sources(config, loaded);
    let runs_programs = has_sources || config.has_programs();
    let (mut shortfalls, mut private) = (Vec::new(), Vec::new());
    if runs_programs {
        shortfalls = sandbox::shortfalls(&limits, rayon::current_num_threads());
        private = [config.cases.clone(), cases::places(&loaded.cases)].concat();
        private.extend(program_paths(&loaded.specs));
        private.extend(config.submissions().map(PathBuf::from));
        private.extend(config.regrades.iter().filter_map(|one| one.work.clone()));
        private.extend(config.save.clone());
        private.extend(Some(config.out.clone()).filter(|out| !out.as_os_str().is_empty()));
        private.extend(std::env::home_dir());
    }
    for shortfall in &shortfalls {
        console.warn(&format!(
            "{shortfall}. Until then, a failure that this could explain is a judge error"
        ));
    }
    let protections = (has_sources && !config.no_sandbox)
        .then(sandbox::probe)
        .transpose()?;
    let mut builder = Builder::new(languages, limits, protections, &private);
    builder.starts_warm = !settings.cold && !sandbox::needs_portable();
    if let Some(caveat) = builder.containment().caveat().filter(|_| runs_programs) {
        console.warn(&caveat);
    }
    let mut judge = Judge::new(builder, settings.exit_code, shortfalls);
    judge.sanitizes = settings.sanitize;
    judge.by_folder = settings.by_folder;
    Ok(judge)
}
