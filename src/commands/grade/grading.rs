//! One run of `grade`: plan, judge in parallel, assemble.

use super::conclude::{conclude, keep_share_of_texts};
use super::plan::{Plan, Task};
use super::reuse::Reused;
use super::{CaseSet, custom_graders};
use crate::base::interrupt::{self, Interrupted};
use crate::base::progress::Progress;
use crate::commands::judge::{self, Judge, Prepared};
use crate::course::submission::Roster;
use crate::puzzle::cases::Pair;
use crate::record::{
    CaseResult, Outcome, PuzzleId, PuzzleSize, Run, RunKind, ScoreBy, Settings, Shard, Verdict,
};
use crate::report::out_dir::Journal;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// One run of `tilejudge grade`, before it starts.
pub struct Grading<'a> {
    pub kind: RunKind,
    pub settings: &'a Settings,
    pub shard: Option<Shard>,
    pub cases: &'a CaseSet<'a>,
    pub roster: &'a Roster,
    pub judge: &'a Judge,
    pub journal: Option<&'a Journal>,
    /// Whether the journal's results of this contestant may be kept.
    pub may_reuse: &'a (dyn Fn(&str) -> bool + Sync),
    pub progress: &'a dyn Progress,
}

/// What became of a task.
#[expect(
    clippy::large_enum_variant,
    reason = "nearly all are done, and a box would cost each"
)]
pub enum Graded {
    Done(CaseResult),
    /// `--puzzle` leaves its case out, or `--fail-fast` does.
    LeftOut,
    Interrupted,
}

impl Graded {
    fn into_result(self) -> Option<CaseResult> {
        match self {
            Self::Done(result) => Some(result),
            Self::LeftOut | Self::Interrupted => None,
        }
    }
}

impl Grading<'_> {
    /// Does the work. After an interruption the run is partial.
    pub fn run(&self) -> (Run, Reused) {
        let plan = self.plan();
        let (graded, cold) = self.judge_tasks(&plan.tasks);
        let reused = self.count_reused(&plan.tasks, &graded);
        let is_done = |(_, graded): &(&Task, &Graded)| matches!(graded, Graded::Done(_));
        let done = plan.tasks.iter().zip(&graded).filter(is_done);
        let done: Vec<_> = done.map(|(task, _)| task).collect();
        let mut run = self.assemble(&plan, graded);
        if self.kind == RunKind::Programs {
            self.inspect_failures(&mut run, &done);
        }
        custom_graders::consult(&mut run, self.cases.puzzles);
        // Conclusions need all of a program's results, so shards leave them to the merge.
        match run.shard {
            None => conclude(&mut run),
            Some(mark) => {
                keep_share_of_texts(&mut run, mark.shard);
                let cold = cold.into_iter().map(|at| &self.roster.programs[at]);
                let names = cold.map(|one| (one.submission.clone(), one.puzzle.clone()));
                run.must_be_cold = names.collect();
            }
        }
        (run, reused)
    }

    /// Whether a task's case is one that a program can be run on.
    pub(super) fn needs_judging(&self, task: &Task) -> bool {
        self.cases.with(task.case, |case| case.pair.is_ok()) == Some(true)
    }

    /// `prepared` is the task's program, if that had to be built.
    pub(super) fn judge_task(&self, task: &Task, prepared: Option<&Prepared>) -> Graded {
        let has_lost_trust = || prepared.is_some_and(|one| one.trust().is_withdrawn());
        let known = task.program.and_then(|program| self.recall(program));
        // What the journal knows is reported even after an interruption.
        if let Some(known) =
            known.filter(|known| prepared.is_none_or(|one| one.trust().counts(known)))
        {
            return self.result_of(task, |_| Ok(known.clone()));
        }
        if interrupt::requested() {
            return Graded::Interrupted;
        }
        self.result_of(task, |pair| {
            let Some(program) = task.program else {
                let outcome = judge::of_solution(pair);
                // A program of the puzzle's that is cut short has not failed.
                let is_cut_short = outcome.verdict.is_unjudged() && interrupt::requested();
                return if is_cut_short {
                    Err(Interrupted)
                } else {
                    Ok(outcome)
                };
            };
            let had_trust = !has_lost_trust();
            let outcome = match prepared.ok_or(Interrupted)? {
                Prepared::Ready(executor) => self.judge.judge(&**executor, pair),
                Prepared::Unbuilt(outcome) => Ok(outcome.clone()),
            };
            if had_trust && has_lost_trust() {
                self.note_lost_trust(program);
            }
            let outcome = outcome?;
            if let Some(journal) = self.journal
                && outcome.verdict != Verdict::JudgeError
            {
                journal.record(program.key, &outcome);
            }
            Ok(outcome)
        })
    }

    /// The task with the outcome that `judge` gives, unless its case has an error of its own.
    pub(super) fn result_of(
        &self,
        task: &Task,
        judge: impl FnOnce(&Pair<'_>) -> Result<Outcome, Interrupted>,
    ) -> Graded {
        let graded = self.cases.judge_with(task.case, self.progress, |case| {
            let outcome = match &case.pair {
                Ok(pair) => judge(pair),
                Err(error) => Ok(Outcome::clone(error)),
            };
            match outcome {
                Ok(outcome) => Graded::Done(CaseResult {
                    submission: self.roster.submissions[task.submission].name.clone(),
                    puzzle: case.puzzle.clone(),
                    case: self.cases.id(task.case).clone(),
                    outcome,
                }),
                Err(Interrupted) => Graded::Interrupted,
            }
        });
        graded.unwrap_or(Graded::LeftOut)
    }

    fn assemble(&self, plan: &Plan, graded: Vec<Graded>) -> Run {
        let mut run = Run::new(self.kind, self.settings.clone());
        run.shard = plan.shard;
        run.hidden_cases = self.cases.hidden_ids();
        let mut shown_cases = BTreeSet::new();
        for (task, graded) in plan.tasks.iter().zip(&graded) {
            match graded {
                Graded::Done(result) if result.outcome.verdict.is_failure() => {
                    shown_cases.insert(task.case);
                }
                Graded::Done(_) | Graded::LeftOut => {}
                Graded::Interrupted => run.partial = true,
            }
        }
        // This reuses the vector's memory, which is most of a large run's.
        run.results = graded.into_iter().filter_map(Graded::into_result).collect();
        run.puzzles = self.puzzle_sizes(plan, &run.results);
        run.note_games(|id| self.cases.puzzles.get(id)?.game);
        self.roster.describe_in(&mut run);

        // Diagnosis looks at the cases that a program passed too, and a shard cannot tell if it is
        // due.
        let is_due = self.settings.score == ScoreBy::Rules || !shown_cases.is_empty();
        if self.kind == RunKind::Programs && (self.shard.is_some() || is_due) {
            shown_cases.extend(0..self.cases.len());
        }
        run.cases = shown_cases
            .into_par_iter()
            .filter_map(|index| self.cases.text(index))
            .collect();
        run
    }

    /// Counts each puzzle's usable cases, over all shards.
    fn puzzle_sizes(&self, plan: &Plan, results: &[CaseResult]) -> Vec<PuzzleSize> {
        let usable: Vec<&PuzzleId> = match &plan.summaries {
            Some(summaries) => summaries
                .iter()
                .filter(|case| case.is_usable)
                .map(|case| &case.puzzle)
                .collect(),
            None => {
                let usable = results
                    .iter()
                    .filter(|result| result.outcome.verdict != Verdict::CaseError);
                usable.map(|result| &result.puzzle).collect()
            }
        };
        let mut counts = BTreeMap::new();
        for same in usable.chunk_by(PartialEq::eq) {
            *counts.entry(same[0]).or_insert(0) += same.len();
        }
        let size = |(id, cases)| Some(self.cases.puzzles.get(id)?.size(cases, self.settings));
        counts.into_iter().filter_map(size).collect()
    }
}
