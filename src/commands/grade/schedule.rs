//! Shares the tasks out among the workers.
//!
//! A worker takes a whole program: it builds it and runs its cases, while the others build theirs.
//! So a program needs only one launcher and one warm host, until idle workers join in at the end.
//!
//! A program that times out gives way to the others, and goes on with its smallest inputs. So a run
//! that meets its deadline has first done what could earn points.

use super::case_set::LoadedCase;
use super::grading::{Graded, Grading};
use super::plan::{ProgramTask, Task};
use super::queue::{Queue, Stop};
use crate::base::interrupt;
use crate::base::text::counted;
use crate::commands::judge::Prepared;
use crate::commands::workers;
use crate::record::{Outcome, Verdict};
use rayon::prelude::*;
use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Instant;

/// For the built-in solvers, sharing a counter for each task would cost as much as solving it.
const MAX_REFERENCE_BATCH: usize = 64;

/// The tasks of one program, or some that have no program.
struct Job<'a> {
    tasks: &'a [Task],
    /// `None` inside if no task needs it, or a stop was requested.
    prepared: OnceLock<Option<Prepared>>,
    queue: Mutex<Queue>,
}

impl Job<'_> {
    fn program(&self) -> Option<ProgramTask> {
        self.tasks[0].program
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take(&self) -> Option<usize> {
        self.queue().take()
    }
}

impl Grading<'_> {
    /// Judges the tasks in parallel. What became of them comes back in their order, with the places
    /// in the roster of the programs whose warm results do not count.
    pub(super) fn judge_tasks(&self, tasks: &[Task]) -> (Vec<Graded>, Vec<usize>) {
        self.progress.begin("grading", tasks.len());
        let stop = Stop::of(self.settings);
        if matches!(stop, Stop::Never) && self.roster.programs.is_empty() {
            return (self.judge_in_batches(tasks), Vec::new());
        }
        let program_of = |task: &Task| task.program.map(|program| program.index);
        let jobs: Vec<_> = tasks
            .chunk_by(|left, right| program_of(left) == program_of(right))
            .map(|tasks| Job {
                tasks,
                prepared: OnceLock::new(),
                queue: Queue::new(tasks.len(), stop).into(),
            })
            .collect();
        self.share_out(jobs.iter().collect());

        let has_lost_trust = |job: &&Job<'_>| {
            let prepared = job.prepared.get().and_then(Option::as_ref);
            prepared.is_some_and(|one| one.trust().is_withdrawn())
        };
        let again: Vec<_> = jobs.iter().filter(has_lost_trust).collect();
        again.iter().for_each(|job| job.queue().forget_warm());
        self.share_out(again);
        let cold = jobs.iter().filter_map(|job| {
            let program = job.program()?;
            (has_lost_trust(&job) || self.lost_trust_earlier(program)).then_some(program.index)
        });
        let cold = cold.collect();

        let mut all = Vec::with_capacity(tasks.len());
        for Job { tasks, queue, .. } in jobs {
            let before = all.len();
            let queue = queue.into_inner().unwrap_or_else(PoisonError::into_inner);
            all.extend(queue.finish());
            let skipped = &tasks[all.len() - before..];
            all.extend(skipped.iter().map(|task| self.skip(task, stop)));
        }
        (all, cold)
    }

    fn judge_in_batches(&self, tasks: &[Task]) -> Vec<Graded> {
        const BATCHES_PER_WORKER: usize = 32;
        let size = tasks.len() / rayon::current_num_threads() / BATCHES_PER_WORKER;
        let size = size.clamp(1, MAX_REFERENCE_BATCH);
        let judge = |(index, task): (usize, &Task)| {
            if (index + 1).is_multiple_of(size) {
                self.progress.advance(size);
            }
            self.judge_task(task, None)
        };
        let numbered = tasks.par_iter().enumerate();
        numbered.with_max_len(size).map(judge).collect()
    }

    fn share_out(&self, mut jobs: Vec<&Job<'_>>) {
        jobs.sort_by_key(|job| Reverse(self.set_up_of(job)));
        let first = AtomicUsize::new(0);
        let need = |job: &&&Job<'_>| {
            let queue = job.queue();
            let lost = Reverse(queue.spent.on_timeouts);
            (job.prepared.get().is_some(), lost, queue.left())
        };
        let next = || {
            let unfinished = jobs.iter().filter(|job| job.queue().left() > 0);
            let fresh = jobs.get(first.fetch_add(1, Ordering::Relaxed));
            fresh.or_else(|| unfinished.max_by_key(need))
        };
        workers::work(next, |job| self.work_on(job));
    }

    fn set_up_of(&self, job: &Job<'_>) -> impl Ord + use<> {
        let program = job.program().map(|one| &self.roster.programs[one.index]);
        program.map(|one| self.judge.cost_to_prepare(&one.code))
    }

    /// Judges the job's tasks until there is none left, or one times out.
    fn work_on(&self, job: &Job<'_>) {
        let prepared = job.prepared.get_or_init(|| self.build(job)).as_ref();
        while let Some(at) = job.take() {
            let (task, start) = (&job.tasks[at], Instant::now());
            let is_open = task.program.is_some_and(|one| self.recall(one).is_none());
            let is_used_up = is_open && job.queue().spent.is_used_up();
            let graded = match is_used_up {
                true => self.not_run(
                    task,
                    "the program's time-outs had used up the time for grading",
                ),
                false => self.judge_task(task, prepared),
            };
            let is_timeout = is_open
                && matches!(&graded, Graded::Done(one) if one.outcome.verdict == Verdict::TimeLimit);
            self.progress.advance(1);
            let mut queue = job.queue();
            queue.put(at, graded);
            if !is_timeout {
                queue.spent.otherwise += start.elapsed();
                continue;
            }
            if queue.spent.on_timeouts.is_zero() {
                queue.sort_rest(|at| self.input_size(&job.tasks[at]));
            }
            queue.spent.on_timeouts += start.elapsed();
            // Workers who shared a program with a stop would run past it.
            if matches!(Stop::of(self.settings), Stop::Never) {
                return;
            }
        }
    }

    fn input_size(&self, task: &Task) -> usize {
        let size = |case: &LoadedCase<'_>| case.pair.as_ref().map_or(0, |one| one.input.text.len());
        self.cases.with(task.case, size).unwrap_or(0)
    }

    /// Builds the program, if it has a task whose outcome is not known yet.
    fn build(&self, job: &Job<'_>) -> Option<Prepared> {
        let first = job.program()?;
        let is_open = |task: &Task| {
            task.program.is_some_and(|one| self.recall(one).is_none()) && self.needs_judging(task)
        };
        if interrupt::requested() || !job.tasks.iter().any(is_open) {
            return None;
        }
        let program = &self.roster.programs[first.index];
        let puzzle = self.cases.puzzles.get(&program.puzzle)?;
        let prepared = self.judge.prepare(&program.code, puzzle).ok()?;
        if self.lost_trust_earlier(first) {
            prepared.trust().withdraw();
        }
        Some(prepared)
    }

    /// What becomes of a task that lies past its program's stop.
    fn skip(&self, task: &Task, stop: Stop) -> Graded {
        let Stop::AtTimeouts(count) = stop else {
            return Graded::LeftOut;
        };
        let timeouts = counted(count, "time-out");
        self.not_run(
            task,
            &format!("the program was stopped after {timeouts} in a row"),
        )
    }

    fn not_run(&self, task: &Task, reason: &str) -> Graded {
        self.result_of(task, |_| Ok(Outcome::error(Verdict::NotRun, reason)))
    }
}
