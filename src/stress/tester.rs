//! Gives inputs to one program, and keeps what it did with each.

use crate::analysis::{Behaviour, CaseMaker, Observation, Sample};
use crate::cases::Pair;
use crate::interrupt::Interrupted;
use crate::judge::{Judge, behaviour};
use crate::puzzle::{Example, Puzzle};
use crate::record::{Outcome, Verdict};
use crate::run::Executor;
use rayon::prelude::*;
use std::sync::Arc;
use std::time::Duration;

/// What starting a process is counted as, so that a budget always runs out.
const COST_OF_A_START: Duration = Duration::from_millis(2);
/// How many inputs are judged side by side, between two looks at the budget.
const BATCH: usize = 8;

/// Why testing cannot go on.
pub enum Halt {
    Interrupted,
    /// A judge error, with its message.
    Unjudged(Option<Arc<str>>),
}

/// One program under test.
pub struct Tester<'a> {
    judge: &'a Judge,
    executor: &'a dyn Executor,
    pub puzzle: &'a Puzzle,
    seen: Vec<(Sample, Behaviour)>,
    /// The CPU time of the recorded executions, with a time-out at its wall limit.
    /// Unlike the clock, it does not depend on load.
    pub cost: Duration,
}

impl<'a> Tester<'a> {
    /// A tester for one program on one puzzle.
    pub fn new(judge: &'a Judge, executor: &'a dyn Executor, puzzle: &'a Puzzle) -> Self {
        Self {
            judge,
            executor,
            puzzle,
            seen: Vec::new(),
            cost: Duration::ZERO,
        }
    }

    /// Judges the program on an example, and records nothing.
    pub fn judge(&self, example: &Example) -> Result<Outcome, Halt> {
        let case = Pair {
            puzzle: self.puzzle,
            input: example.clone().into(),
            answer: example.output.clone().into(),
        };
        match self.judge.judge(self.executor, &case) {
            Ok(outcome) if outcome.verdict == Verdict::JudgeError => {
                Err(Halt::Unjudged(outcome.message))
            }
            Ok(outcome) => Ok(outcome),
            Err(Interrupted) => Err(Halt::Interrupted),
        }
    }

    /// Records an outcome for diagnosis, and adds its cost.
    pub fn record(&mut self, input: &str, outcome: &Outcome) {
        let mut time = outcome.time_ms.unwrap_or_default().duration();
        if outcome.verdict == Verdict::TimeLimit {
            time = time.max(self.puzzle.limits.wall());
        }
        self.cost += COST_OF_A_START + time;
        if let Some(behaviour) = behaviour(outcome) {
            self.observe(input, behaviour);
        }
    }

    /// Records what the program is already known to do on an input, at no cost.
    pub fn observe(&mut self, input: &str, behaviour: Behaviour) {
        if let Some(sample) = self.puzzle.sample(input) {
            self.seen.push((sample, behaviour));
        }
    }

    /// Judges and records the examples, until they end or `cost` passes `budget`.
    pub fn test_all(
        &mut self,
        mut examples: impl Iterator<Item = Example>,
        budget: Duration,
    ) -> Result<(), Halt> {
        while self.cost < budget {
            let batch: Vec<_> = examples.by_ref().take(BATCH).collect();
            if batch.is_empty() {
                break;
            }
            let outcomes: Vec<_> = batch
                .par_iter()
                .map(|example| self.judge(example))
                .collect::<Result<_, _>>()?;
            for (example, outcome) in batch.iter().zip(&outcomes) {
                self.record(&example.input, outcome);
            }
        }
        Ok(())
    }

    /// All that has been recorded.
    pub fn observations(&self) -> Vec<Observation<'_>> {
        self.seen
            .iter()
            .map(|(sample, behaviour)| Observation {
                sample,
                behaviour: *behaviour,
            })
            .collect()
    }
}
