//! Runs a puzzle's example submissions: to find a package's time limit, and to hold each to the
//! verdict of its folder.

mod run;
mod standing;

pub use standing::{Miss, Standing};

use crate::base::limits::Millis;
use crate::base::progress::Progress;
use crate::commands::judge::Judge;
use crate::puzzle::cases::{Case, CaseFiles, Pair};
use crate::puzzle::load::{Definition, ExampleProgram};
use crate::puzzle::manifest::{Code, LimitsTable, Rule, TimeUse};
use crate::puzzle::{InputForm, Puzzle, Puzzles};
use crate::record::Verdict;
use rayon::prelude::*;
use run::{Trial, TrialPlan};
use std::sync::OnceLock;

/// What a program may take on one case while the time limit is being found.
const TIME_TO_MEASURE_IN: Millis = Millis(60_000);

/// A case that can be judged.
pub struct NamedCase<'a> {
    pub id: &'a str,
    /// As `submissions.yaml` names it.
    name: &'a str,
    pair: Pair<'a>,
}

/// A puzzle's time limit, and where it comes from.
#[derive(Clone, Copy)]
pub struct TimeLimit<'a> {
    pub limit: Millis,
    /// The slowest of the programs that must not time out, and its time.
    pub slowest: Option<(&'a str, Millis)>,
    /// No limit is given, so it follows from `slowest`.
    pub is_measured: bool,
}

/// One puzzle's example submissions, and how each has done so far.
pub struct Verification<'a> {
    pub definition: &'a Definition,
    pub puzzle: &'a Puzzle,
    cases: Vec<NamedCase<'a>>,
    is_time_given: bool,
    /// One for each of the definition's example programs.
    trials: Vec<OnceLock<Trial>>,
}

/// Runs example submissions.
pub struct Verifier<'a> {
    judge: &'a Judge,
    progress: &'a dyn Progress,
    pub verifications: Vec<Verification<'a>>,
    /// Whether a program that must time out is run on, to see if it does so by the package's
    /// margin.
    pub checks_margins: bool,
}

impl<'a> Verifier<'a> {
    /// Reads the cases of `definitions`. `flags` are the limits that override theirs.
    pub fn new(
        definitions: Vec<&'a Definition>,
        files: &'a [CaseFiles],
        puzzles: &'a Puzzles,
        flags: LimitsTable,
        judge: &'a Judge,
        progress: &'a dyn Progress,
    ) -> Self {
        let verification = |definition: &'a Definition| {
            let load = |files: &'a CaseFiles| {
                let case = Case::load(files, puzzles, Some(&definition.id), InputForm::Unchecked)?;
                Some(NamedCase {
                    id: &files.id,
                    name: files.name().strip_prefix("data/").unwrap_or(files.name()),
                    pair: case.into_pair().ok()?,
                })
            };
            let is_own = |case: &&CaseFiles| case.named.as_ref() == Some(&definition.id);
            let own: Vec<_> = match &definition.all_cases {
                _ if definition.examples.programs.is_empty() => Vec::new(),
                Some(all) => all.iter().collect(),
                None => files.iter().filter(is_own).collect(),
            };
            Some(Verification {
                definition,
                puzzle: puzzles.get(&definition.id)?,
                cases: own.into_par_iter().filter_map(load).collect(),
                is_time_given: definition.package.is_none()
                    || flags.or(&definition.limits).time.is_some(),
                trials: definition
                    .examples
                    .programs
                    .iter()
                    .map(|_| OnceLock::new())
                    .collect(),
            })
        };
        Self {
            judge,
            progress,
            checks_margins: false,
            verifications: definitions
                .into_par_iter()
                .filter_map(verification)
                .collect(),
        }
    }

    /// Runs the programs that decide a time limit that is not given.
    pub fn measure(&self) {
        let mut jobs = self.jobs();
        jobs.retain(|job| !job.verification.is_time_given && job.has(TimeUse::Lower));
        self.run(jobs, "timing the accepted programs", || ());
    }

    /// Runs the accepted programs.
    pub fn run_accepted(&self) {
        let mut jobs = self.jobs();
        jobs.retain(|job| job.program.folder() == "accepted");
        self.run(jobs, "running the accepted programs", || ());
    }

    /// Runs every other program, and `meanwhile` as workers come free.
    pub fn finish<T: Send>(&self, meanwhile: impl FnOnce() -> T + Send) -> T {
        let mut jobs = self.jobs();
        jobs.retain(|job| job.trial.get().is_none());
        // Those that time out take longest, and cannot be shared among workers.
        jobs.sort_by_key(|job| !job.has(TimeUse::Upper));
        self.run(jobs, "running the example submissions", meanwhile)
    }

    fn jobs(&self) -> Vec<Job<'_>> {
        let mut jobs = Vec::new();
        for verification in &self.verifications {
            let programs = &verification.definition.examples.programs;
            for (program, trial) in programs.iter().zip(&verification.trials) {
                jobs.push(Job {
                    verification,
                    program,
                    trial,
                });
            }
        }
        jobs
    }

    fn run<T: Send>(
        &self,
        jobs: Vec<Job<'_>>,
        stage: &'static str,
        last: impl FnOnce() -> T + Send,
    ) -> T {
        self.progress.begin(stage, jobs.len());
        let plans: Vec<_> = jobs
            .iter()
            .map(|job| job.plan(self.checks_margins))
            .collect();
        let mut result = None;
        rayon::scope_fifo(|scope| {
            for (job, plan) in jobs.iter().zip(plans) {
                scope.spawn_fifo(move |_| {
                    job.trial.get_or_init(|| plan.run(self.judge));
                    self.progress.advance(1);
                });
            }
            scope.spawn_fifo(|_| result = Some(last()));
        });
        result.expect("the scope has run every job")
    }
}

/// One program that is to be run.
struct Job<'a> {
    verification: &'a Verification<'a>,
    program: &'a ExampleProgram,
    trial: &'a OnceLock<Trial>,
}

impl<'a> Job<'a> {
    fn has(&self, time_use: TimeUse) -> bool {
        let mut rules = self.program.rules.iter();
        rules.any(|rule| rule.time_use == time_use)
    }

    fn plan(&self, checks_margin: bool) -> TrialPlan<'a> {
        let verification = self.verification;
        let is_measuring = !verification.is_time_given && self.has(TimeUse::Lower);
        let package = verification.definition.package.as_ref();
        TrialPlan {
            program: self.program,
            package,
            margin: package
                .filter(|_| checks_margin)
                .map(|package| package.timing.margin),
            puzzle: verification.puzzle,
            cases: &verification.cases,
            limit: match is_measuring {
                true => TIME_TO_MEASURE_IN,
                false => verification.time_limit().limit,
            },
        }
    }
}

impl Verification<'_> {
    /// The limit, as far as the programs that have been run tell.
    pub fn time_limit(&self) -> TimeLimit<'_> {
        let mut slowest = None;
        for (program, trial) in self.tried() {
            for (case, outcome) in trial.outcomes_on(&self.cases) {
                let mut rules = program.rules.iter();
                let counts = |rule: &Rule| {
                    let is_permitted = Code::of(outcome.verdict)
                        .is_some_and(|code| rule.permitted.contains(&code));
                    rule.time_use == TimeUse::Lower && case.is_under(rule) && is_permitted
                };
                if rules.any(counts)
                    && let Some(time) = outcome.time_ms
                    && slowest.is_none_or(|(_, most)| time > most)
                {
                    slowest = Some((program.name.as_str(), time));
                }
            }
        }
        let package = self.definition.package.as_ref();
        let measured = package.filter(|_| !self.is_time_given).zip(slowest);
        let measured = measured.map(|(package, (_, time))| package.timing.limit_for(time));
        TimeLimit {
            limit: measured.unwrap_or(self.puzzle.limits.time_ms),
            slowest,
            is_measured: measured.is_some(),
        }
    }

    /// How each program that was run stands to its demands.
    pub fn standings(&self) -> Vec<(&ExampleProgram, Standing<'_>)> {
        let limit = self.time_limit().limit;
        let standing =
            |(program, trial)| (program, standing::standing(self, program, trial, limit));
        self.tried().map(standing).collect()
    }

    /// Whether the checker was given outputs of the programs that were run, and passed none.
    pub fn rejects_every_output(&self) -> bool {
        let outcomes = self
            .tried()
            .flat_map(|(_, trial)| trial.outcomes_on(&self.cases));
        let verdicts: Vec<_> = outcomes.map(|(_, outcome)| outcome.verdict).collect();
        verdicts.contains(&Verdict::WrongAnswer) && !verdicts.contains(&Verdict::Accepted)
    }

    fn tried(&self) -> impl Iterator<Item = (&ExampleProgram, &Trial)> {
        let programs = self.definition.examples.programs.iter();
        programs
            .zip(&self.trials)
            .filter_map(|(program, trial)| Some((program, trial.get()?)))
    }
}

impl std::fmt::Display for TimeLimit<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the time limit is {}", self.limit)?;
        match self.slowest {
            Some((name, time)) if self.is_measured => write!(f, ", as {name} takes {time}"),
            Some((name, time)) => write!(f, ", and {name} takes {time}"),
            None => write!(f, ", and no accepted program could be timed"),
        }
    }
}
