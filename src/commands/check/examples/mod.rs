//! Runs a puzzle's example submissions: to find a package's time limit, and to hold each to the
//! verdict of its folder.

mod run;
mod standing;

use crate::base::limits::Millis;
use crate::base::progress::Progress;
use crate::commands::judge::Judge;
use crate::commands::workers;
use crate::puzzle::cases::{Case, CaseFiles};
use crate::puzzle::manifest::{Rule, TimeUse};
use crate::puzzle::{ExampleProgram, InputForm, Loaded, Puzzle, Puzzles, Spec};
use crate::record::{Outcome, Verdict};
use rayon::prelude::*;
use run::{Job, NamedCase, Results};
use standing::Standing;
use std::sync::OnceLock;

/// What a program may take on one case while the time limit is being found.
const TIME_TO_MEASURE_IN: Millis = Millis(60_000);

/// Runs example submissions, each at most once.
pub struct Runner<'a> {
    judge: &'a Judge,
    progress: &'a dyn Progress,
    pub puzzles: Vec<PuzzleRuns<'a>>,
    /// Whether a program that must time out runs on, to see if it does so by the package's margin.
    pub checks_margins: bool,
}

/// One puzzle's example submissions, and how each has done so far.
pub struct PuzzleRuns<'a> {
    pub spec: &'a Spec,
    pub puzzle: &'a Puzzle,
    cases: Vec<NamedCase<'a>>,
    programs: Vec<(&'a ExampleProgram, OnceLock<Results>)>,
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

impl<'a> Runner<'a> {
    /// Reads the cases of the puzzles that `is_wanted` chooses.
    pub fn new(
        loaded: &'a Loaded,
        is_wanted: impl Fn(&Spec) -> bool,
        judge: &'a Judge,
        progress: &'a dyn Progress,
    ) -> Self {
        let specs = loaded.specs.iter();
        let specs = specs.filter(|spec| spec.error.is_none() && is_wanted(spec));
        let runs = |spec| PuzzleRuns::new(spec, &loaded.cases, &loaded.puzzles);
        Self {
            judge,
            progress,
            puzzles: specs.filter_map(runs).collect(),
            checks_margins: false,
        }
    }

    /// Runs the programs that decide a time limit that is not given.
    pub fn measure(&self) {
        self.run("timing the accepted programs", PuzzleRuns::is_timed, || ());
    }

    pub fn run_accepted(&self) {
        let stage = "running the accepted programs";
        self.run(stage, |_, program| program.folder() == "accepted", || ());
    }

    /// Runs every other program, and `meanwhile` as a worker comes free. `measure` comes first.
    pub fn finish<T: Send>(&self, meanwhile: impl Fn() -> T + Sync) -> T {
        self.run("running the example submissions", |_, _| true, meanwhile)
    }

    fn run<T: Send>(
        &self,
        stage: &'static str,
        is_wanted: impl Fn(&PuzzleRuns<'a>, &ExampleProgram) -> bool,
        last: impl Fn() -> T + Sync,
    ) -> T {
        let mut jobs = Vec::new();
        for runs in &self.puzzles {
            let limit = runs.time_limit().limit;
            for (program, results) in &runs.programs {
                let limit = if runs.is_timed(program) {
                    TIME_TO_MEASURE_IN
                } else {
                    limit
                };
                if results.get().is_none() && is_wanted(runs, program) {
                    jobs.push((
                        Job {
                            runner: self,
                            runs,
                            program,
                            limit,
                        },
                        results,
                    ));
                }
            }
        }
        // Those that time out take longest, and cannot be shared among workers.
        jobs.sort_by_key(|(job, _)| !job.program.decides(TimeUse::Upper));
        self.progress.begin(stage, jobs.len());
        let run = |at: usize| {
            let Some((job, results)) = jobs.get(at) else {
                return Some(last());
            };
            results.get_or_init(|| job.run());
            self.progress.advance(1);
            None
        };
        let mut done = workers::in_order(jobs.len() + 1, run, |_, _| false);
        done.pop().flatten().expect("the last job has a result")
    }
}

impl<'a> PuzzleRuns<'a> {
    fn new(spec: &'a Spec, cases: &'a [CaseFiles], puzzles: &'a Puzzles) -> Option<Self> {
        let load = |files: &'a CaseFiles| {
            let case = Case::load(files, puzzles, Some(&spec.id), InputForm::Unchecked)?;
            let pair = case.into_pair().ok()?;
            Some(NamedCase { files, pair })
        };
        let programs = &spec.examples.programs;
        let mut own = spec.all_cases_among(cases);
        own.retain(|_| !programs.is_empty());
        Some(Self {
            spec,
            puzzle: puzzles.get(&spec.id)?,
            cases: own.into_par_iter().filter_map(load).collect(),
            programs: programs.iter().map(|one| (one, OnceLock::new())).collect(),
        })
    }

    /// Whether the time limit is yet to follow from this program's times.
    fn is_timed(&self, program: &ExampleProgram) -> bool {
        self.spec.needs_time_limit && program.decides(TimeUse::Lower)
    }

    /// The limit, as far as the programs that have been run tell.
    pub fn time_limit(&self) -> TimeLimit<'a> {
        let times = self.outcomes().filter_map(|(program, case, outcome)| {
            let counts = |rule: &Rule| {
                let is_permitted = rule.permits(outcome.verdict);
                rule.time_use == TimeUse::Lower && case.is_under(rule) && is_permitted
            };
            let time = outcome.time_ms.filter(|_| program.rules.iter().any(counts));
            Some((program.name.as_str(), time?))
        });
        let slowest = times.min_by_key(|&(_, time)| std::cmp::Reverse(time));
        let package = self.spec.package.as_ref();
        let measured = package.filter(|_| self.spec.needs_time_limit).zip(slowest);
        let measured = measured.map(|(package, (_, time))| package.timing.limit_for(time));
        TimeLimit {
            limit: measured.unwrap_or(self.puzzle.limits.time_ms),
            slowest,
            is_measured: measured.is_some(),
        }
    }

    /// Whether each program that was run did as it must.
    pub fn standings(&self) -> Vec<(&ExampleProgram, Standing<'_>)> {
        let programs = self.programs.iter();
        let run = programs.filter_map(|(program, results)| Some((*program, results.get()?)));
        Vec::from_iter(run.map(|(program, results)| (program, self.standing(program, results))))
    }

    /// Whether the checker was given outputs of the programs that were run, and passed none.
    pub fn rejects_every_output(&self) -> bool {
        let has = |verdict| self.outcomes().any(|(.., one)| one.verdict == verdict);
        has(Verdict::WrongAnswer) && !has(Verdict::Accepted)
    }

    fn outcomes(&self) -> impl Iterator<Item = (&'a ExampleProgram, &NamedCase<'a>, &Outcome)> {
        self.programs.iter().flat_map(move |(program, results)| {
            let outcomes = results.get().into_iter().flat_map(|one| &one.outcomes);
            outcomes.map(move |(&at, outcome)| (*program, &self.cases[at], outcome))
        })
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
