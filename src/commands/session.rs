//! What every command that judges or solves starts with: the settings, the cases, the puzzles and
//! the judge.

use crate::base::limits::Limits;
use crate::base::progress::Progress;
use crate::base::text::listed;
use crate::cli::args::CommonArgs;
use crate::cli::console::{self, Bar};
use crate::cli::program_args::ProgramArgs;
use crate::cli::settings_file::Config;
use crate::commands::judge::Judge;
use crate::commands::verify::{CheckerTrial, Standing, Verifier, try_checker};
use crate::program::build::{Builder, Languages};
use crate::program::sandbox;
use crate::puzzle::Puzzles;
use crate::puzzle::cases::{self, CaseFiles, NoCases};
use crate::puzzle::load::{Assembler, Definition, Purpose, Request, Survey, survey};
use crate::puzzle::manifest::{LimitsTable, Pattern};
use crate::record::{Containment, PuzzleId, Settings, Status};
use anyhow::Context;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::path::PathBuf;

/// What a command asks for.
pub struct Opening<'a> {
    pub cases: &'a [PathBuf],
    pub common: &'a CommonArgs,
    pub programs: &'a ProgramArgs,
    pub purpose: Purpose,
    pub by_folder: bool,
    /// What programs must not be able to read, besides the cases, the puzzles and the submissions.
    pub private: Vec<PathBuf>,
}

/// All that is needed to judge.
pub struct Session {
    pub config: Config,
    pub settings: Settings,
    pub cases: Vec<CaseFiles>,
    pub definitions: Vec<Definition>,
    pub puzzles: Puzzles,
    pub judge: Judge,
    pub flag_limits: LimitsTable,
    /// The user ids on the teacher's Canvas gradebook, which say whose a download's files are.
    pub canvas_ids: BTreeSet<String>,
}

impl<'a> Opening<'a> {
    /// For a command that runs no contestant's program.
    pub fn without_programs(
        cases: &'a [PathBuf],
        common: &'a CommonArgs,
        purpose: Purpose,
    ) -> Self {
        static NONE: ProgramArgs = ProgramArgs {
            submissions: None,
            cmd: None,
            single: false,
            only: Vec::new(),
            sanitize: false,
        };
        Self {
            cases,
            common,
            programs: &NONE,
            purpose,
            by_folder: false,
            private: Vec::new(),
        }
    }

    /// Reads everything, says what is wrong with any puzzle, and builds the puzzles' programs.
    pub fn open(self) -> anyhow::Result<Session> {
        let run = &self.common.run;
        let config = Config::load(run.config.as_deref(), self.programs.submissions.as_deref())?;
        let jobs = run.jobs.or(config.jobs).map_or(0, |jobs| jobs.get().into());
        let workers = rayon::ThreadPoolBuilder::new().num_threads(jobs);
        workers.build_global().context(
            "cannot start the workers; raise `ulimit -u` and `ulimit -v`, or pass fewer --jobs",
        )?;
        let languages = config.languages()?;
        let flags = self.common.puzzle.keys()?;
        let mut found = survey(&Request {
            arguments: self.cases,
            choice: self.common.puzzle.puzzle.as_deref(),
            flags: &flags,
            by_folder: self.by_folder,
            class: self
                .programs
                .submissions
                .as_deref()
                .filter(|_| !self.by_folder),
            purpose: self.purpose,
            languages: &languages,
        })?;
        found.notes.iter().for_each(|note| console::note(note));
        let has_no_cases = found.cases.is_empty() && self.purpose != Purpose::Generate;
        report_errors(found.definitions.iter(), &found)?;
        if has_no_cases && found.definitions.iter().all(|one| one.error.is_none()) {
            return Err(NoCases::among(self.cases).into());
        }

        let limits = run.limits().or(&config.limits).over(Limits::DEFAULT);
        let settings = Settings {
            compare: flags.compare.or(config.compare).unwrap_or_default(),
            exit_code: run.exit_code.or(config.exit_code).unwrap_or_default(),
            house_rules: run.house_rules.or(config.house_rules).unwrap_or_default(),
            sanitize: self.programs.sanitize,
            cold: run.cold || config.cold,
            puzzle: found.forced.clone(),
            limits: Some(limits),
            by_folder: self.by_folder,
            only: self.programs.only.clone(),
            ..Settings::default()
        };
        let judge = self.judge(&found, &settings, languages)?;
        let progress = Bar::new();
        let assembler = Assembler {
            builder: &judge.builder,
            launchers: &judge.launchers,
            flag_limits: run.limits(),
            usual_limits: config.limits,
            usual_mode: settings.compare,
            purpose: self.purpose,
        };
        progress.begin("building the puzzles", found.definitions.len());
        let assemble = |definition: &mut Definition| {
            let mut puzzle = assembler.outline(definition);
            let built = assembler.add_programs(definition, &mut puzzle);
            progress.advance(1);
            let has_new_error = built.is_err();
            definition.error = definition.error.take().or(built.err());
            (puzzle, has_new_error)
        };
        let (own, is_new): (Vec<_>, Vec<_>) =
            found.definitions.par_iter_mut().map(assemble).unzip();
        drop(progress);
        let newly_broken = found.definitions.iter().zip(is_new).filter(|pair| pair.1);
        report_errors(newly_broken.map(|pair| pair.0), &found)?;
        found.set_broken_puzzles_aside();

        let mut session = Session {
            config,
            puzzles: Puzzles::new(&settings, own, found.needs_built_in),
            settings: Settings {
                limits: settings.limits.filter(|_| self.programs.has_program()),
                ..settings
            },
            cases: found.cases,
            definitions: found.definitions,
            judge,
            canvas_ids: BTreeSet::new(),
            flag_limits: run.limits(),
        };
        if self.purpose == Purpose::Grade {
            for (id, fault) in session.try_checkers() {
                console::error(&format!("{id} is not graded: {fault}"));
                session.puzzles.set_fault(&id, fault);
            }
        }
        Ok(session)
    }

    /// Sets up the sandbox, if there is anything to run in it.
    fn judge(
        &self,
        found: &Survey,
        settings: &Settings,
        languages: Languages,
    ) -> anyhow::Result<Judge> {
        let limits = settings.limits.unwrap_or_default();
        let has_own_program = |definition: &Definition| {
            definition.programs().next().is_some() || !definition.examples.programs.is_empty()
        };
        let has_sources =
            self.programs.submissions.is_some() || found.definitions.iter().any(has_own_program);
        let mut shortfalls = Vec::new();
        let mut private = self.private.clone();
        let runs_programs = has_sources || self.programs.has_program();
        if runs_programs {
            shortfalls = sandbox::shortfalls(&limits, rayon::current_num_threads());
            private.extend([self.cases, &cases::places(&found.cases)].concat());
            private.extend(program_paths(&found.definitions));
            private.extend(self.programs.submissions.clone());
            private.extend(std::env::home_dir());
        }
        for shortfall in &shortfalls {
            console::warn(&format!(
                "{shortfall}. Until then, a failure that this could explain is a judge error"
            ));
        }
        let is_contained = has_sources && !self.common.run.no_sandbox;
        let protections = is_contained.then(sandbox::probe).transpose()?;
        let mut builder = Builder::new(languages, limits, protections, &private);
        builder.starts_warm = !settings.cold && !sandbox::needs_portable();
        if let Some(caveat) = builder.containment().caveat().filter(|_| runs_programs) {
            console::warn(&caveat);
        }
        let mut judge = Judge::new(builder, settings.exit_code, shortfalls);
        judge.sanitizes = settings.sanitize;
        Ok(judge)
    }
}

/// Prints the errors of `definitions`. If there is no other puzzle, the last ends the command.
fn report_errors<'a>(
    definitions: impl Iterator<Item = &'a Definition>,
    found: &Survey,
) -> anyhow::Result<()> {
    let mut errors: Vec<_> = definitions.filter_map(|one| one.error.clone()).collect();
    // Each puzzle below a puzzle.toml has that file's error.
    errors.dedup_by(|later, first| later.0 == first.0);
    let has_others =
        found.needs_built_in || found.definitions.iter().any(|one| one.error.is_none());
    let last = errors.pop_if(|_| !has_others);
    for error in errors {
        console::error(&error.0);
    }
    last.map_or(Ok(()), |error| Err(error.into()))
}

fn program_paths(definitions: &[Definition]) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for definition in definitions {
        let examples = definition
            .examples
            .programs
            .iter()
            .map(|example| &example.source);
        paths.extend(
            definition
                .programs()
                .chain(examples)
                .map(|source| source.path.clone()),
        );
    }
    paths
}

impl Session {
    /// The puzzle that `--puzzle` has chosen.
    pub fn forced(&self) -> Option<&PuzzleId> {
        self.settings.puzzle.as_ref()
    }

    /// The files and folders of the puzzles' own programs.
    pub fn program_paths(&self) -> Vec<PathBuf> {
        program_paths(&self.definitions)
    }

    /// The least that the exit code must be, for the puzzles that cannot be used.
    pub fn status(&self) -> Status {
        match self.definitions.iter().any(|one| one.error.is_some()) {
            true => Status::Unjudged,
            false => Status::Success,
        }
    }

    /// How the contestants' programs are contained.
    pub fn containment(&self, programs: &ProgramArgs) -> Containment {
        match programs.submissions {
            Some(_) => self.judge.builder.containment(),
            None => sandbox::uncontained(),
        }
    }

    /// The puzzles that the arguments describe, or that their cases' paths name.
    pub fn puzzle_ids(&self) -> BTreeSet<&PuzzleId> {
        let named = self.cases.iter().filter_map(|case| case.named.as_ref());
        named
            .chain(self.definitions.iter().map(|one| &one.id))
            .collect()
    }

    /// A verifier for the puzzles that `is_wanted` chooses.
    pub fn verifier<'a>(
        &'a self,
        is_wanted: impl Fn(&Definition) -> bool,
        progress: &'a dyn Progress,
    ) -> Verifier<'a> {
        let usable = self.definitions.iter().filter(|one| one.error.is_none());
        let wanted = usable.filter(|one| is_wanted(one)).collect();
        Verifier::new(
            wanted,
            &self.cases,
            &self.puzzles,
            self.flag_limits,
            &self.judge,
            progress,
        )
    }

    /// Each puzzle whose checker fails its trial, with the cause. Doubts become its warnings.
    pub fn try_checkers(&mut self) -> Vec<(PuzzleId, String)> {
        let mut faults = Vec::new();
        let mut unproven = Vec::new();
        for definition in self
            .definitions
            .iter_mut()
            .filter(|one| one.error.is_none())
        {
            match try_checker(definition, &self.cases, &self.puzzles) {
                Ok(CheckerTrial::Passed) => {}
                Ok(CheckerTrial::Unproven) => {
                    let doubt =
                        "it has no sample, and the checker does not accept its expected files";
                    definition.warnings.push(doubt.to_owned());
                    unproven.push(definition.id.clone());
                }
                Err(fault) => faults.push((definition.id.clone(), fault)),
            }
        }
        if !unproven.is_empty() {
            let progress = Bar::new();
            let verifier = self.verifier(|one| unproven.contains(&one.id), &progress);
            verifier.run_accepted();
            for failed in verifier
                .verifications
                .iter()
                .filter(|one| one.rejects_every_output())
            {
                let fault = "the checker rejects even the accepted submissions; correct it";
                faults.push((failed.definition.id.clone(), fault.to_owned()));
            }
        }
        // A checker that is cut short has not failed.
        faults.retain(|_| !crate::base::interrupt::requested());
        faults
    }

    /// Keeps the cases whose id, or the end of it, fits one of `globs`. A puzzle that
    /// loses any loses its groups' points too.
    pub fn keep_cases(&mut self, globs: &[String]) -> anyhow::Result<()> {
        let mut is_kept = vec![globs.is_empty(); self.cases.len()];
        for glob in globs {
            let pattern = Pattern::new(&format!("**/{glob}")).map_err(anyhow::Error::msg)?;
            let fits: Vec<_> = self
                .cases
                .iter()
                .map(|case| pattern.fits(&case.id))
                .collect();
            anyhow::ensure!(
                fits.contains(&true),
                "no case fits --case {glob}; there are {}",
                listed(self.cases.iter().map(|case| &case.id))
            );
            is_kept
                .iter_mut()
                .zip(fits)
                .for_each(|(is_kept, fits)| *is_kept |= fits);
        }
        let mut is_kept = is_kept.into_iter();
        for case in self.cases.extract_if(.., |_| is_kept.next() == Some(false)) {
            if let Some(id) = &case.named {
                self.puzzles.drop_groups(id);
            }
        }
        self.settings.cases = globs.to_vec();
        Ok(())
    }

    /// Gives each package without a time limit the one that its accepted programs call for.
    pub fn measure_time_limits(&mut self) {
        let progress = Bar::new();
        let lacks_limit = |definition: &Definition| {
            let is_sound = self
                .puzzles
                .get(&definition.id)
                .is_some_and(|one| one.fault.is_none());
            let is_given = self.flag_limits.or(&definition.limits).time.is_some();
            definition.package.is_some() && is_sound && !is_given
        };
        let verifier = self.verifier(lacks_limit, &progress);
        verifier.measure();
        let mut limits = Vec::new();
        progress.clear();
        for verification in &verifier.verifications {
            let (id, time) = (&verification.definition.id, verification.time_limit());
            console::note(&format!("{id}: {time}; --time-limit sets another"));
            for (program, standing) in verification.standings() {
                if let Standing::Missed(miss) | Standing::Unjudged(miss) = standing {
                    let (name, reason) = (&program.name, miss.reason);
                    console::warn(&format!(
                        "{id}: the limit may be too low, as {name} fails here: {reason}"
                    ));
                }
            }
            limits.push((id.clone(), time.limit));
        }
        drop(verifier);
        for (id, limit) in limits {
            self.puzzles.set_time_limit(&id, limit);
        }
    }
}
