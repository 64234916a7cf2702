//! One program's tasks: which is next, and where it is stopped early.
//!
//! The tasks are handed out in order, and whatever lies past the stop is dropped. So the results
//! are the same for any number of workers.

use super::deadline::Spent;
use super::grading::Graded;
use crate::record::{Outcome, Settings, Verdict};

/// When a program is not run on the rest of its cases.
#[derive(Clone, Copy)]
pub enum Stop {
    Never,
    AtFirstFailure,
    /// After this many in a row.
    AtTimeouts(usize),
}

impl Stop {
    /// What the settings ask for.
    pub fn of(settings: &Settings) -> Self {
        match settings.max_timeouts {
            _ if settings.fail_fast => Self::AtFirstFailure,
            Some(count) => Self::AtTimeouts(count.get().into()),
            None => Self::Never,
        }
    }
}

/// What has become of each task so far.
pub struct Queue {
    stop: Stop,
    graded: Vec<Option<Graded>>,
    /// The places of the tasks, as they are handed out. A stop goes by their own order.
    order: Vec<usize>,
    /// The next place in `order`.
    next: usize,
    pub(super) spent: Spent,
    /// The first task past the stop.
    end: usize,
}

impl Queue {
    /// A queue of `tasks`, none of which is taken.
    pub fn new(tasks: usize, stop: Stop) -> Self {
        Self {
            stop,
            graded: (0..tasks).map(|_| None).collect(),
            order: (0..tasks).collect(),
            next: 0,
            spent: Spent::default(),
            end: tasks,
        }
    }

    /// At most how many tasks are still to be taken.
    pub fn left(&self) -> usize {
        self.end.saturating_sub(self.next)
    }

    /// The place of the next task to judge.
    pub fn take(&mut self) -> Option<usize> {
        let turn = (self.next..self.end).find(|&turn| self.graded[self.order[turn]].is_none());
        self.next = turn.map_or(self.end, |turn| turn + 1);
        Some(self.order[turn?])
    }

    /// Hands the rest out from the smallest up, unless the program has a stop.
    pub fn sort_rest(&mut self, size: impl Fn(usize) -> usize) {
        if matches!(self.stop, Stop::Never) {
            self.order[self.next..].sort_by_key(|&at| size(at));
        }
    }

    /// Takes in what became of a task.
    pub fn put(&mut self, at: usize, graded: Graded) {
        self.graded[at] = Some(graded);
        self.stop_near(at);
    }

    /// Forgets the warm results, so that their tasks are taken again.
    pub fn forget_warm(&mut self) {
        (self.next, self.end) = (0, self.graded.len());
        for at in 0..self.graded.len() {
            if self.outcome(at).is_some_and(|outcome| outcome.warm) {
                self.graded[at] = None;
            }
        }
        (0..self.graded.len()).for_each(|at| self.stop_near(at));
    }

    /// What became of the tasks up to the stop.
    pub fn finish(self) -> impl Iterator<Item = Graded> {
        let graded = self.graded.into_iter().take(self.end);
        graded.map(|graded| graded.unwrap_or(Graded::Interrupted))
    }

    /// Moves the stop forward if the task at `at` calls for that.
    fn stop_near(&mut self, at: usize) {
        let verdict = |at: usize| self.outcome(at).map(|outcome| outcome.verdict);
        let is_timeout = |at: &usize| verdict(*at) == Some(Verdict::TimeLimit);
        let end = match self.stop {
            Stop::AtFirstFailure if verdict(at).is_some_and(Verdict::is_failure) => at + 1,
            Stop::AtTimeouts(count) if is_timeout(&at) => {
                let first = at - (0..at).rev().take_while(is_timeout).count();
                if !(first..first + count).all(|at| is_timeout(&at)) {
                    return;
                }
                first + count
            }
            _ => return,
        };
        self.end = self.end.min(end);
    }

    fn outcome(&self, at: usize) -> Option<&Outcome> {
        match self.graded.get(at)? {
            Some(Graded::Done(result)) => Some(&result.outcome),
            _ => None,
        }
    }
}
