//! Gives inputs to one program, and keeps what it did with each.

use crate::base::interrupt::{self, Interrupted};
use crate::base::text::printable;
use crate::commands::diagnosis::{Seen, Subject};
use crate::commands::judge::Judge;
use crate::program::execute::{Executor, Start};
use crate::puzzle::cases::Pair;
use crate::puzzle::{Input, Puzzle};
use crate::record::{HouseRules, Outcome, Verdict};
use rayon::prelude::*;
use std::sync::Arc;
use std::time::Duration;

/// What starting a process is counted as, so that a budget always runs out.
const COST_OF_A_START: Duration = Duration::from_millis(2);
/// How many inputs are judged side by side, between two looks at the budget.
const BATCH: usize = 8;

/// A longer step of shrinking is not cut into parts, as there can be thousands of them.
const MAX_EXAMINED_STEP_BYTES: usize = 2000;

/// Why testing cannot go on.
pub enum Halt {
    Interrupted,
    /// A judge error, with its message.
    Unjudged(Option<Arc<str>>),
}

impl Halt {
    /// For a failure of one of the puzzle's own programs, which an interruption also causes.
    pub fn for_fault(message: String) -> Self {
        if interrupt::requested() {
            return Self::Interrupted;
        }
        Self::Unjudged(Some(printable(&message).into()))
    }
}

/// One program under test.
pub struct Tester<'a> {
    pub judge: &'a Judge,
    executor: &'a dyn Executor,
    pub puzzle: &'a Puzzle,
    pub house_rules: HouseRules,
    pub seen: Vec<Seen>,
    /// The CPU time of the recorded executions, with an idle one at its wall limit.
    /// Unlike the clock, it does not depend on load.
    pub cost: Duration,
    /// How the puzzle's own programs first failed on an input that shrinking then passed over.
    pub puzzles_fault: Option<String>,
}

impl<'a> Tester<'a> {
    /// A tester for one program on one puzzle.
    pub fn new(judge: &'a Judge, executor: &'a dyn Executor, puzzle: &'a Puzzle) -> Self {
        Self {
            judge,
            executor,
            puzzle,
            house_rules: puzzle.house_rules,
            seen: Vec::new(),
            cost: Duration::ZERO,
            puzzles_fault: None,
        }
    }

    /// A tester for the same program that has seen nothing yet, and holds it to no house rule.
    pub fn lenient(&self) -> Self {
        Self {
            house_rules: HouseRules::Ignore,
            ..Self::new(self.judge, self.executor, self.puzzle)
        }
    }

    /// Judges the program on an input that has its solution's output, and records nothing.
    pub fn judge(&self, input: &Input) -> Result<Outcome, Halt> {
        self.judge_started(Start::Warm, input)
    }

    /// A fresh process's outcome in place of a warm one. If the two differ, no warm result of the
    /// program counts.
    pub fn in_fresh_process(&self, input: &Input, outcome: Outcome) -> Result<Outcome, Halt> {
        let Some(trust) = self.executor.profile().trust.filter(|_| outcome.warm) else {
            return Ok(outcome);
        };
        let cold = self.judge_started(Start::Cold, input)?;
        if !cold.is_like(&outcome) {
            trust.withdraw();
        }
        Ok(cold)
    }

    fn judge_started(&self, start: Start, input: &Input) -> Result<Outcome, Halt> {
        let case = Pair {
            puzzle: self.puzzle,
            answer: input.solution_output.clone().unwrap_or_default().into(),
            input: input.clone(),
            house_rules: self.house_rules,
        };
        let is_by_program = self.puzzle.checker.is_program();
        let with_input =
            |message: &str| Halt::for_fault(format!("{message}\n{}", Puzzle::quote(&input.text)));
        match self.judge.judge_started(start, self.executor, &case) {
            Ok(outcome) if outcome.verdict == Verdict::JudgeError => Err(match outcome.message {
                Some(message) if is_by_program => with_input(&message),
                message => Halt::Unjudged(message),
            }),
            Ok(outcome) if outcome.verdict == Verdict::WrongAnswer && is_by_program => {
                let own =
                    self.puzzle
                        .checker
                        .check(input, &case.answer, case.answer.text.as_bytes());
                match own.map_err(|error| with_input(&error.0))? {
                    judgement if judgement.is_accepted => Ok(outcome),
                    judgement => Err(with_input(&format!(
                        "the checker rejects the solution's own output: {}",
                        judgement.message.unwrap_or_default()
                    ))),
                }
            }
            Ok(outcome) => Ok(outcome),
            Err(Interrupted) => Err(Halt::Interrupted),
        }
    }

    /// Adds the cost of an execution.
    pub fn charge(&mut self, outcome: &Outcome) {
        let limits = self.executor.profile().limits;
        let mut time = outcome.time_ms.unwrap_or_default().duration();
        if outcome.verdict == Verdict::TimeLimit && time < limits.time_ms.duration() {
            time = limits.wall();
        }
        self.cost += COST_OF_A_START + time;
    }

    /// Records a step of shrinking for diagnosis, and adds its cost.
    pub fn record_step(&mut self, input: &Input, outcome: &Outcome) {
        self.charge(outcome);
        if input.text.len() <= MAX_EXAMINED_STEP_BYTES {
            self.observe(input, outcome);
        } else if self.puzzle.catalogue.is_some() {
            self.keep(Subject::without_parts, input, outcome);
        }
    }

    /// Records what the program is already known to do on an input, at no cost.
    pub fn observe(&mut self, input: &Input, outcome: &Outcome) {
        self.keep(Subject::new, input, outcome);
    }

    fn keep(
        &mut self,
        examine: fn(&Puzzle, &str, &str, HouseRules) -> Subject,
        input: &Input,
        outcome: &Outcome,
    ) {
        let expected = input.solution_output.as_deref().unwrap_or_default();
        let subject = examine(self.puzzle, &input.text, expected, self.house_rules);
        let seen = Seen::new(self.puzzle, subject.into(), outcome);
        self.seen.extend(seen);
    }

    /// Judges and records the inputs, until they end or `cost` passes `budget`.
    pub fn test_all(
        &mut self,
        mut inputs: impl Iterator<Item = Input>,
        budget: Duration,
    ) -> Result<(), Halt> {
        while self.cost < budget {
            let batch: Vec<_> = inputs.by_ref().take(BATCH).collect();
            if batch.is_empty() {
                break;
            }
            let outcomes: Vec<_> = batch
                .par_iter()
                .map(|input| self.judge(input))
                .collect::<Result<_, _>>()?;
            for (input, outcome) in batch.iter().zip(&outcomes) {
                self.charge(outcome);
                self.observe(input, outcome);
            }
        }
        Ok(())
    }
}
