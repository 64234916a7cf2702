//! Runs the failures that the reports show once more, under sanitizers.

use super::grading::Grading;
use super::plan::Task;
use crate::record::{CaseResult, Inspection, Run};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

impl Grading<'_> {
    /// `tasks` are those of the run's results, in their order.
    pub(super) fn inspect_failures(&self, run: &mut Run, tasks: &[&Task]) {
        let can_inspect = |at: usize| {
            let program = tasks[at]
                .program
                .map(|one| &self.roster.programs[one.index]);
            program.is_some_and(|program| self.judge.can_inspect(&program.code))
        };
        let mut due = smallest_failures(run, can_inspect);
        due.retain(|&at| run.results[at].outcome.inspection.is_none());
        if due.is_empty() {
            return;
        }
        self.progress.begin("inspecting failures", due.len());
        let inspect = |at: usize| Some((at, self.inspect(tasks[at], &run.results[at])?));
        let due = due.into_par_iter().with_max_len(1);
        let inspections: Vec<_> = due.filter_map(inspect).collect();
        for (at, inspection) in inspections {
            let is_lasting = inspection.unavailable.is_none();
            let outcome = &mut run.results[at].outcome;
            outcome.inspection = Some(inspection.into());
            if let (Some(journal), Some(program), true) =
                (self.journal, tasks[at].program, is_lasting)
            {
                journal.record(program.key, outcome);
            }
        }
    }

    fn inspect(&self, task: &Task, result: &CaseResult) -> Option<Inspection> {
        if crate::base::interrupt::requested() {
            return None;
        }
        let code = &self.roster.programs[task.program?.index].code;
        let inspection = self.cases.with(task.case, |case| {
            let (pair, verdict) = (case.pair.as_ref().ok()?, result.outcome.verdict);
            self.judge.inspect(code, pair, verdict).ok()
        });
        self.progress.advance(1);
        inspection?
    }
}

/// Keeps the inspections that a single fresh run would have, as each shard has its own.
pub(super) fn settle_inspections(run: &mut Run) {
    let is_inspected = |at: usize| run.results[at].outcome.inspection.is_some();
    let kept = smallest_failures(run, is_inspected);
    for (at, CaseResult { outcome, .. }) in run.results.iter_mut().enumerate() {
        match outcome.inspection.is_some() && kept.contains(&at) {
            true => outcome.adopt_location(),
            false => outcome.inspection = None,
        }
    }
}

/// The place of each program's smallest failure with each verdict, among the open cases and among
/// the hidden ones. `is_wanted` is given a place too.
pub(super) fn smallest_failures(run: &Run, is_wanted: impl Fn(usize) -> bool) -> Vec<usize> {
    let texts: FxHashMap<_, _> = run.cases.iter().map(|text| (&text.case, text)).collect();
    let mut efforts = FxHashMap::default();
    let mut smallest = BTreeMap::new();
    for (at, result) in run.results.iter().enumerate() {
        let verdict = result.outcome.verdict;
        if !verdict.is_failure() || !verdict.is_of_an_execution() || !is_wanted(at) {
            continue;
        }
        let effort = *efforts.entry(&result.case).or_insert_with(|| {
            let input = texts.get(&result.case).map_or("", |text| &text.input);
            crate::games::effort(run.game(&result.puzzle), input)
        });
        let is_hidden = run.hidden_cases.contains(&result.case);
        let kind = (&result.submission, &result.puzzle, verdict, is_hidden);
        let best = smallest.entry(kind).or_insert((effort, at));
        *best = (effort, at).min(*best);
    }
    smallest.into_values().map(|(_, at)| at).collect()
}
