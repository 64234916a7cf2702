//! Runs one example submission on as many cases as it takes to know how it stands.

use super::NamedCase;
use crate::base::interrupt::Interrupted;
use crate::base::limits::{Limits, Millis};
use crate::commands::judge::{Judge, Prepared};
use crate::program::build::Code as ProgramCode;
use crate::program::execute::Executor;
use crate::puzzle::Puzzle;
use crate::puzzle::load::{ExampleProgram, Package};
use crate::puzzle::manifest::{Code, Edition, Rule, TimeUse};
use crate::record::score::{Mark, Scorer};
use crate::record::{Outcome, Scoring, Verdict};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

/// What came of running one program.
#[derive(Default)]
pub struct Trial {
    /// Why it could not be run at all.
    pub unbuilt: Option<Outcome>,
    /// The outcomes that count, by their cases' places.
    outcomes: BTreeMap<usize, Outcome>,
    /// It was meant to pass the limit by the package's margin, and did not.
    pub misses_margin: bool,
}

impl Trial {
    /// Each case that it was judged on, in order, with the outcome.
    pub fn outcomes_on<'a, 'c>(
        &'a self,
        cases: &'a [NamedCase<'c>],
    ) -> impl Iterator<Item = (&'a NamedCase<'c>, &'a Outcome)> {
        let outcomes = self.outcomes.iter();
        outcomes.map(|(&at, outcome)| (&cases[at], outcome))
    }
}

impl NamedCase<'_> {
    /// Whether a rule is about this case.
    pub(super) fn is_under(&self, rule: &Rule) -> bool {
        rule.cases
            .as_ref()
            .is_none_or(|cases| cases.fits(self.name))
    }
}

/// One program, before it is run.
pub struct TrialPlan<'a> {
    pub program: &'a ExampleProgram,
    pub package: Option<&'a Package>,
    pub puzzle: &'a Puzzle,
    pub cases: &'a [NamedCase<'a>],
    pub limit: Millis,
    /// How many times the limit it must take if it is to time out, where that is checked.
    pub margin: Option<f64>,
}

/// Whether the package's grader, and not each case, says if a program in this folder is right.
pub fn is_judged_by_grader(program: &ExampleProgram, puzzle: &Puzzle) -> bool {
    let mut groups = puzzle.groups.iter();
    let has_grader = groups.any(|group| matches!(group.scoring, Scoring::Grader(_)));
    has_grader && ["accepted", "partially_accepted"].contains(&program.folder())
}

impl TrialPlan<'_> {
    /// Builds the program and runs it.
    pub fn run(&self, judge: &Judge) -> Trial {
        self.try_to_run(judge).unwrap_or_else(|outcome| Trial {
            unbuilt: Some(*outcome),
            ..Trial::default()
        })
    }

    fn try_to_run(&self, judge: &Judge) -> Result<Trial, Box<Outcome>> {
        let executor = self.prepare(judge, self.limit)?;
        let judge_case = |at: usize| or_interrupted(judge.judge(&*executor, &self.cases[at].pair));
        let mut rules = self.program.rules.iter();
        if rules.any(|rule| rule.time_use == TimeUse::Upper) {
            return self.run_until_slow_enough(judge, &*executor);
        }
        let mut outcomes = BTreeMap::new();
        if is_judged_by_grader(self.program, self.puzzle) {
            // The grader asks only for the cases that bear on the score.
            let mark = |id: &str| {
                let at = self.cases.iter().position(|case| case.id == id)?;
                Mark::of(outcomes.entry(at).or_insert_with(|| judge_case(at)))
            };
            Scorer::new(&[], mark).total(&self.puzzle.groups);
        } else {
            outcomes = self.run_side_by_side(&judge_case);
        }
        Ok(Trial {
            outcomes,
            ..Trial::default()
        })
    }

    fn prepare(&self, judge: &Judge, time_ms: Millis) -> Result<Box<dyn Executor>, Box<Outcome>> {
        let code = ProgramCode::Source(self.program.source.clone());
        let limits = Limits {
            time_ms,
            ..self.puzzle.limits
        };
        match judge.prepare_under(&code, self.puzzle, limits) {
            Ok(Prepared::Ready(executor)) => Ok(executor),
            Ok(Prepared::Unbuilt(outcome)) => Err(outcome.into()),
            Err(Interrupted) => Err(or_interrupted(Err(Interrupted)).into()),
        }
    }

    /// The outcomes up to the first that settles it, whatever the number of workers.
    fn run_side_by_side(
        &self,
        judge_case: &(dyn Fn(usize) -> Outcome + Sync),
    ) -> BTreeMap<usize, Outcome> {
        let next = AtomicUsize::new(0);
        let end = AtomicUsize::new(self.cases.len());
        let work = |_worker| {
            let mut outcomes = Vec::new();
            loop {
                let at = next.fetch_add(1, Ordering::Relaxed);
                if at >= end.load(Ordering::Relaxed) {
                    return outcomes;
                }
                let outcome = judge_case(at);
                if self.settles(at, &outcome) {
                    end.fetch_min(at + 1, Ordering::Relaxed);
                }
                outcomes.push((at, outcome));
            }
        };
        let workers = (0..rayon::current_num_threads()).into_par_iter();
        let mut outcomes: BTreeMap<_, _> = workers.with_max_len(1).flat_map_iter(work).collect();
        outcomes.split_off(&end.into_inner());
        outcomes
    }

    /// Runs a program that must time out. It is stopped right at the limit, except that it gets the
    /// time to pass that by the margin once.
    fn run_until_slow_enough(
        &self,
        judge: &Judge,
        plain: &dyn Executor,
    ) -> Result<Trial, Box<Outcome>> {
        let enough = Millis::from(self.limit.duration().mul_f64(self.margin.unwrap_or(1.0)));
        let hasty = self.prepare(judge, Limits::time_with_cutoff(self.limit))?;
        let patient = self.prepare(judge, Limits::time_with_cutoff(enough))?;
        let mut unmet: Vec<_> = self.program.rules.iter().collect();
        unmet.retain(|rule| rule.time_use == TimeUse::Upper && self.margin.is_some());
        let mut trial = Trial::default();
        let mut is_settled = false;
        for (at, case) in self.cases.iter().enumerate() {
            let is_probe = unmet.iter().any(|rule| case.is_under(rule));
            if is_settled && !is_probe {
                continue;
            }
            let executor = if is_probe { &patient } else { &hasty };
            let mut outcome = or_interrupted(judge.judge_once(&**executor, &case.pair));
            // Those two may call a time too long that is within the real limit.
            if outcome.verdict == Verdict::TimeLimit && outcome.time_ms <= Some(self.limit) {
                outcome = or_interrupted(judge.judge_once(plain, &case.pair));
            }
            let time = outcome.time_ms.unwrap_or_default();
            // One that is stopped with little CPU time was waiting, and would wait for ever.
            if time >= enough || (outcome.verdict == Verdict::TimeLimit && time <= self.limit) {
                unmet.retain(|rule| !case.is_under(rule));
            }
            if time > self.limit {
                outcome.verdict = Verdict::TimeLimit;
            }
            let is_failure = !matches!(outcome.verdict, Verdict::Accepted | Verdict::TimeLimit);
            if !is_settled {
                is_settled = self.settles(at, &outcome);
                trial.outcomes.insert(at, outcome);
            }
            if is_settled && is_failure {
                break;
            }
        }
        trial.misses_margin = !unmet.is_empty();
        Ok(trial)
    }

    /// Whether no later case can change how the program stands.
    fn settles(&self, at: usize, outcome: &Outcome) -> bool {
        let Some(code) = Code::of(outcome.verdict) else {
            return true;
        };
        let rules = &self.program.rules;
        let breaks = |rule: &Rule| self.cases[at].is_under(rule) && !rule.permitted.contains(&code);
        // In the legacy format, judging ends at the failure that gives the verdict.
        let is_legacy = self
            .package
            .is_some_and(|package| package.edition == Edition::Legacy);
        let is_awaited = |rule: &Rule| {
            rule.cases.is_none()
                && rule.required.contains(&code)
                && !rule.required.contains(&Code::Accepted)
        };
        rules.iter().any(breaks) || (is_legacy && rules.iter().all(is_awaited))
    }
}

fn or_interrupted(result: Result<Outcome, Interrupted>) -> Outcome {
    result.unwrap_or_else(|Interrupted| Outcome::error(Verdict::JudgeError, "interrupted"))
}
