//! Runs one example submission on as many cases as it takes to know whether it does as it must.

use super::{PuzzleRuns, Runner};
use crate::base::interrupt::Interrupted;
use crate::base::limits::{Limits, Millis};
use crate::commands::judge::{Executor, Prepared};
use crate::commands::workers;
use crate::program::Code;
use crate::puzzle::ExampleProgram;
use crate::puzzle::cases::{CaseFiles, Pair};
use crate::puzzle::manifest::{Edition, Rule, TimeUse};
use crate::record::score::{Mark, Scorer};
use crate::record::{Outcome, Verdict};
use std::collections::BTreeMap;

/// A case that can be judged.
pub struct NamedCase<'a> {
    pub files: &'a CaseFiles,
    pub pair: Pair<'a>,
}

impl NamedCase<'_> {
    /// Whether a rule is about this case.
    pub fn is_under(&self, rule: &Rule) -> bool {
        let name = self.files.name();
        let name = name.strip_prefix("data/").unwrap_or(name);
        rule.cases.as_ref().is_none_or(|cases| cases.fits(name))
    }
}

/// What came of running one program.
#[derive(Default)]
pub struct Results {
    /// Why it could not be run at all.
    pub unbuilt: Option<Box<Outcome>>,
    /// The outcomes that count, by their cases' places.
    pub outcomes: BTreeMap<usize, Outcome>,
    /// It was meant to pass the limit by the package's margin, and did not.
    pub misses_margin: bool,
}

/// One program, before it is run.
pub struct Job<'a> {
    pub runner: &'a Runner<'a>,
    pub runs: &'a PuzzleRuns<'a>,
    pub program: &'a ExampleProgram,
    pub limit: Millis,
}

impl Job<'_> {
    pub fn run(&self) -> Results {
        let mut results = Results::default();
        results.unbuilt = self.run_into(&mut results).err();
        results
    }

    fn run_into(&self, results: &mut Results) -> Result<(), Box<Outcome>> {
        let executor = self.prepare(self.limit)?;
        let (cases, groups) = (&self.runs.cases, &self.runs.puzzle.groups);
        let judge = |at: usize| self.judge(&*executor, &cases[at]);
        if self.program.decides(TimeUse::Upper) {
            return self.run_until_slow_enough(&*executor, results);
        } else if self.program.is_judged_by_grader(groups) {
            // The grader asks only for the cases that bear on the score.
            let mark = |id: &str| {
                let at = cases.iter().position(|case| &*case.files.id == id)?;
                Mark::of(results.outcomes.entry(at).or_insert_with(|| judge(at)))
            };
            let grader = self.runs.puzzle.grader.as_ref();
            Scorer::new(&[], mark).with_custom(grader).total(groups);
        } else {
            let outcomes = workers::in_order(cases.len(), judge, |at, one| self.settles(at, one));
            results.outcomes.extend(outcomes.into_iter().enumerate());
        }
        Ok(())
    }

    fn prepare(&self, time_ms: Millis) -> Result<Box<dyn Executor>, Box<Outcome>> {
        let code = Code::Source(self.program.source.clone());
        let prepared = self
            .runner
            .judge
            .prepare_timed(&code, self.runs.puzzle, time_ms);
        match prepared.map_err(interrupted)? {
            Prepared::Ready(executor) => Ok(executor),
            Prepared::Unbuilt(outcome) => Err(outcome.into()),
        }
    }

    fn judge(&self, executor: &dyn Executor, case: &NamedCase<'_>) -> Outcome {
        let judged = self.runner.judge.judge(executor, &case.pair);
        let mut outcome = judged.unwrap_or_else(interrupted);
        outcome.transcript.take_if(|_| case.files.is_hidden());
        outcome
    }

    /// Runs a program that must time out. It is stopped right at the limit, except that it gets the
    /// time to pass that by the margin once.
    fn run_until_slow_enough(
        &self,
        plain: &dyn Executor,
        results: &mut Results,
    ) -> Result<(), Box<Outcome>> {
        let package = self
            .runs
            .spec
            .package
            .as_ref()
            .filter(|_| self.runner.checks_margins);
        let margin = package.map(|package| package.timing.margin);
        let enough = Millis::from(self.limit.duration().mul_f64(margin.unwrap_or(1.0)));
        let hasty = self.prepare(Limits::time_with_cutoff(self.limit))?;
        let patient = self.prepare(Limits::time_with_cutoff(enough))?;
        let mut unmet = Vec::from_iter(&self.program.rules);
        unmet.retain(|rule| rule.time_use == TimeUse::Upper && margin.is_some());
        let mut is_settled = false;
        for (at, case) in self.runs.cases.iter().enumerate() {
            let is_probe = unmet.iter().any(|rule| case.is_under(rule));
            if is_settled && !is_probe {
                continue;
            }
            let mut outcome = self.judge(if is_probe { &*patient } else { &*hasty }, case);
            // Those two may call a time too long that is within the real limit.
            if outcome.verdict == Verdict::TimeLimit && outcome.time_ms <= Some(self.limit) {
                outcome = self.judge(plain, case);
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
                results.outcomes.insert(at, outcome);
            }
            if is_settled && is_failure {
                break;
            }
        }
        results.misses_margin = !unmet.is_empty();
        Ok(())
    }

    /// Whether no later case can change whether the program does as it must.
    fn settles(&self, at: usize, &Outcome { verdict, .. }: &Outcome) -> bool {
        let rules = &self.program.rules;
        let breaks = |rule: &Rule| self.runs.cases[at].is_under(rule) && !rule.permits(verdict);
        // In the legacy format, judging ends at the failure that gives the verdict.
        let is_legacy = self
            .runs
            .spec
            .package
            .iter()
            .any(|one| one.edition == Edition::Legacy);
        let is_awaited = |rule: &Rule| {
            rule.cases.is_none() && rule.requires(verdict) && !rule.requires(Verdict::Accepted)
        };
        rules.iter().any(breaks) || (is_legacy && rules.iter().all(is_awaited))
    }
}

fn interrupted(_: Interrupted) -> Outcome {
    Outcome::error(Verdict::JudgeError, "interrupted")
}
