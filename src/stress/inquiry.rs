//! Puts inputs to one program, and keeps what it did with each.

use crate::analysis::diagnose::{Behaviour, Observation};
use crate::games::{Problem, Puzzle};
use crate::judge::{Judge, Program};
use crate::record::{Outcome, Verdict};
use rayon::prelude::*;
use std::sync::Arc;
use std::time::Duration;

/// Why an inquiry cannot go on.
pub enum Halt {
    Interrupted,
    Unjudged(Option<Arc<str>>),
}

pub struct Inquiry<'a> {
    pub judge: &'a Judge,
    entrant: &'a Program<'a>,
    pub puzzle: Puzzle,
    seen: Vec<(Box<dyn Problem>, Behaviour)>,
    /// The CPU time of the noted runs, with a time-out at its wall limit. Unlike the clock, it does not depend on load.
    pub cost: Duration,
}

impl<'a> Inquiry<'a> {
    pub fn new(judge: &'a Judge, entrant: &'a Program<'a>, puzzle: Puzzle) -> Self {
        Self {
            judge,
            entrant,
            puzzle,
            seen: Vec::new(),
            cost: Duration::ZERO,
        }
    }

    /// Runs the program without noting the outcome.
    pub fn run(&self, problem: &dyn Problem) -> Result<Outcome, Halt> {
        match self
            .judge
            .run(self.entrant, &problem.input(), &problem.output().into())
        {
            Ok(outcome) if outcome.verdict == Verdict::JudgeError => {
                Err(Halt::Unjudged(outcome.message))
            }
            outcome => outcome.map_err(|_| Halt::Interrupted),
        }
    }

    pub fn note(&mut self, problem: Box<dyn Problem>, outcome: &Outcome) {
        // Starting a process is never free, so a budget always runs out.
        self.cost += Duration::from_millis(2) + outcome.time_ms.unwrap_or_default().duration();
        if outcome.verdict == Verdict::TimeLimit {
            self.cost += self
                .judge
                .builder
                .limits
                .wall()
                .saturating_sub(outcome.time_ms.unwrap_or_default().duration());
        }
        self.seen
            .extend(outcome.behaviour().map(|behaviour| (problem, behaviour)));
    }

    /// Notes an input that the program is already known to pass.
    pub fn note_passed(&mut self, problem: Box<dyn Problem>) {
        self.seen.push((problem, Behaviour::Right));
    }

    pub fn ask(&mut self, problem: &dyn Problem) -> Result<Outcome, Halt> {
        let outcome = self.run(problem)?;
        self.note(problem.boxed(), &outcome);
        Ok(outcome)
    }

    /// Runs the inputs side by side, in batches, until they end or `cost` passes `budget`.
    pub fn ask_all(
        &mut self,
        mut problems: impl Iterator<Item = Box<dyn Problem>>,
        budget: Duration,
    ) -> Result<(), Halt> {
        const BATCH: usize = 8;
        while self.cost < budget {
            let batch: Vec<_> = problems.by_ref().take(BATCH).collect();
            if batch.is_empty() {
                break;
            }
            let outcomes: Vec<_> = batch
                .par_iter()
                .map(|problem| self.run(&**problem))
                .collect::<Result<_, _>>()?;
            batch
                .into_iter()
                .zip(outcomes)
                .for_each(|(problem, outcome)| self.note(problem, &outcome));
        }
        Ok(())
    }

    pub fn observations(&self) -> Vec<Observation<'_>> {
        self.seen
            .iter()
            .map(|(problem, behaviour)| Observation {
                problem: &**problem,
                behaviour: *behaviour,
            })
            .collect()
    }
}
