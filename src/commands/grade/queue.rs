//! One program's tasks: which is next, and where it is stopped early.
//!
//! The tasks are handed out in order, and whatever lies past the stop is dropped. So the results
//! are the same for any number of workers.

use super::Graded;
use super::deadline::Spent;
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
    pub spent: Spent,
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::{CaseResult, PuzzleId};

    /// `T` is a time-out, `W` a wrong answer that was warm, and anything else is accepted.
    fn graded(letter: u8) -> Graded {
        let verdict = match letter {
            b'T' => Verdict::TimeLimit,
            b'W' => Verdict::WrongAnswer,
            _ => Verdict::Accepted,
        };
        Graded::Done(CaseResult {
            submission: "ada".into(),
            puzzle: PuzzleId::NONE,
            case: "1".into(),
            outcome: Outcome {
                verdict,
                warm: letter == b'W',
                ..Outcome::default()
            },
        })
    }

    /// Each worker takes a task, and the last to take one is the first to finish.
    fn work(queue: &mut Queue, letters: &str, workers: usize) -> Vec<usize> {
        let mut all = Vec::new();
        loop {
            let taken: Vec<_> = (0..workers).filter_map(|_| queue.take()).collect();
            if taken.is_empty() {
                return all;
            }
            for &at in taken.iter().rev() {
                queue.put(at, graded(letters.as_bytes()[at]));
            }
            all.extend(taken);
        }
    }

    #[test]
    fn the_stop_is_the_same_for_any_number_of_workers() {
        let stops = [
            (Stop::Never, 10),
            (Stop::AtFirstFailure, 2),
            (Stop::AtTimeouts(2), 3),
            (Stop::AtTimeouts(3), 7),
            (Stop::AtTimeouts(5), 10),
        ];
        for (stop, kept) in stops {
            for workers in 1..=10 {
                let mut queue = Queue::new(10, stop);
                let taken = work(&mut queue, ".TTWTTTT.T", workers);
                assert!(taken.len() < kept + workers);
                assert_eq!(queue.finish().count(), kept);
            }
        }
    }

    #[test]
    fn a_warm_failure_that_is_forgotten_no_longer_stops_the_program() {
        let mut queue = Queue::new(5, Stop::AtFirstFailure);
        assert_eq!(work(&mut queue, ".W...", 1), [0, 1]);
        queue.forget_warm();
        assert_eq!(work(&mut queue, "...T.", 1), [1, 2, 3]);
        assert_eq!(queue.finish().count(), 4);
    }
}
