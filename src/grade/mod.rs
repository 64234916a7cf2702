//! Grades programs or the built-in solvers on cases: plan, build, judge in parallel, assemble.

mod case_set;
mod conclude;
mod inspect;
mod plan;
mod reuse;

pub use case_set::CaseSet;
pub use conclude::conclude;
pub use reuse::{Reuse, Reused};

use crate::interrupt::{self, Interrupted};
use crate::judge::{Judge, Prepared};
use crate::out_dir::Journal;
use crate::progress::Progress;
use crate::record::{
    CaseResult, Outcome, PuzzleId, PuzzleSize, Run, RunKind, ScoreBy, Settings, Shard, Verdict,
};
use crate::run::ReferenceExecutor;
use crate::submission::Roster;
use case_set::LoadedCase;
use conclude::keep_share_of_texts;
use plan::{Plan, ProgramTask, Task};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};

/// The most tasks that a worker takes at once. Few keep one worker from being left with a slow
/// program.
const MAX_PROGRAM_BATCH: usize = 16;
/// For the built-in solvers, sharing a counter for each task would cost as much as solving it.
const MAX_REFERENCE_BATCH: usize = 64;

/// One run of `tilejudge grade`, before it starts.
pub struct Grading<'a> {
    pub kind: RunKind,
    pub settings: &'a Settings,
    pub shard: Option<Shard>,
    pub cases: &'a CaseSet<'a>,
    pub roster: &'a Roster,
    pub judge: &'a Judge,
    pub journal: Option<&'a Journal>,
    pub reuse: &'a Reuse,
    pub progress: &'a dyn Progress,
}

/// What became of a task.
#[expect(
    clippy::large_enum_variant,
    reason = "nearly all are done, and a box would cost each"
)]
enum Graded {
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
        let reused = self.count_reused(&plan.tasks);
        let programs = self.build_programs(&plan.tasks);
        let graded = self.judge_tasks(&plan.tasks, &programs);
        let is_done = |(_, graded): &(&Task, &Graded)| matches!(graded, Graded::Done(_));
        let done = plan.tasks.iter().zip(&graded).filter(is_done);
        let done: Vec<_> = done.map(|(task, _)| task).collect();
        let mut run = self.assemble(&plan, graded);
        if self.kind == RunKind::Programs {
            self.inspect_failures(&mut run, &done);
        }
        // Conclusions need all of a program's results, so shards leave them to the merge.
        match run.shard {
            None => conclude(&mut run, self.cases.puzzles),
            Some(mark) => keep_share_of_texts(&mut run, mark.shard, self.cases.puzzles),
        }
        (run, reused)
    }

    /// Whether a task's case is one that a program can be run on.
    fn needs_judging(&self, task: &Task) -> bool {
        self.cases.with(task.case, |case| case.pair.is_ok()) == Some(true)
    }

    /// Builds each program that has a task whose outcome is not known yet.
    fn build_programs(&self, tasks: &[Task]) -> Vec<Option<Prepared>> {
        let mut needed = BTreeSet::new();
        for task in tasks {
            if let Some(program) = task.program
                && self.recall(program).is_none()
                && self.needs_judging(task)
            {
                needed.insert(program.index);
            }
        }
        self.progress.begin("compiling", needed.len());
        let build = |index: usize| {
            if !needed.contains(&index) || interrupt::requested() {
                return None;
            }
            let program = &self.roster.programs[index];
            let prepared = self
                .judge
                .prepare(&program.code, self.cases.puzzles.get(&program.puzzle)?)
                .ok();
            self.progress.advance(1);
            prepared
        };
        (0..self.roster.programs.len())
            .into_par_iter()
            .with_max_len(1)
            .map(build)
            .collect()
    }

    /// Judges the tasks in parallel. What became of them comes back in their order.
    fn judge_tasks(&self, tasks: &[Task], programs: &[Option<Prepared>]) -> Vec<Graded> {
        const BATCHES_PER_WORKER: usize = 32;
        let most = if self.kind == RunKind::Reference {
            MAX_REFERENCE_BATCH
        } else {
            MAX_PROGRAM_BATCH
        };
        let size = (tasks.len() / rayon::current_num_threads() / BATCHES_PER_WORKER).clamp(1, most);
        self.progress.begin("grading", tasks.len());
        // For each program, and then for the puzzles' own solutions, the first task that has failed.
        let first_failures: Vec<_> = (0..=programs.len())
            .map(|_| AtomicUsize::new(usize::MAX))
            .collect();
        let first_failure = |task: &Task| {
            &first_failures[task.program.map_or(programs.len(), |program| program.index)]
        };
        let is_cut_off =
            |index: usize, task: &Task| index > first_failure(task).load(Ordering::Relaxed);
        let fails_fast = self.settings.fail_fast;
        let judge = |(index, task): (usize, &Task)| {
            let graded = match fails_fast && is_cut_off(index, task) {
                true => Graded::LeftOut,
                false => self.judge_task(task, programs),
            };
            if fails_fast
                && matches!(&graded, Graded::Done(result) if result.outcome.verdict.is_failure())
            {
                first_failure(task).fetch_min(index, Ordering::Relaxed);
            }
            if (index + 1).is_multiple_of(size) {
                self.progress.advance(size);
            }
            graded
        };
        let numbered = tasks.par_iter().enumerate();
        let mut graded: Vec<_> = numbered.with_max_len(size).map(judge).collect();
        // Another worker may have run ahead, and the results must not depend on that.
        for (index, task) in tasks.iter().enumerate().filter(|_| fails_fast) {
            if is_cut_off(index, task) {
                graded[index] = Graded::LeftOut;
            }
        }
        graded
    }

    fn judge_task(&self, task: &Task, programs: &[Option<Prepared>]) -> Graded {
        // What the journal knows is reported even after an interruption.
        let is_known = || {
            task.program
                .and_then(|program| self.recall(program))
                .is_some()
        };
        if interrupt::requested() && !is_known() {
            return Graded::Interrupted;
        }
        let graded = self.cases.judge_with(task.case, self.progress, |case| {
            match self.outcome(task, case, programs) {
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

    fn outcome(
        &self,
        task: &Task,
        case: &LoadedCase<'_>,
        programs: &[Option<Prepared>],
    ) -> Result<Outcome, Interrupted> {
        let pair = match &case.pair {
            Ok(pair) => pair,
            Err(error) => return Ok(Outcome::clone(error)),
        };
        let Some(program) = task.program else {
            return self.judge.judge(&ReferenceExecutor, pair);
        };
        if let Some(known) = self.recall(program) {
            return Ok(known.clone());
        }
        let outcome = match programs[program.index].as_ref().ok_or(Interrupted)? {
            Prepared::Ready(executor) => self.judge.judge(&**executor, pair)?,
            Prepared::Unbuilt(outcome) => outcome.clone(),
        };
        if let Some(journal) = self.journal
            && outcome.verdict != Verdict::JudgeError
        {
            journal.record(program.key, &outcome);
        }
        Ok(outcome)
    }

    fn recall(&self, program: ProgramTask) -> Option<&Outcome> {
        self.journal
            .filter(|_| program.may_reuse)?
            .recall(program.key)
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
