//! Gives inputs to one program, and keeps what it did with each.

use super::Stress;
use super::halt::{Halt, PuzzleFault};
use super::inputs::Inputs;
use crate::commands::evidence::{Seen, Subject};
use crate::commands::judge::Executor;
use crate::course::submission::Program;
use crate::puzzle::cases::Pair;
use crate::puzzle::{Input, Puzzle};
use crate::record::{HouseRules, Outcome, Verdict};
use rayon::prelude::*;
use std::time::Duration;

/// What starting a process is counted as, so that a budget always runs out.
const COST_OF_A_START: Duration = Duration::from_millis(2);
/// How many inputs are judged side by side, between two looks at the budget.
const BATCH: usize = 8;
/// A longer step of shrinking is not cut into parts, as there can be thousands of them.
const MAX_EXAMINED_STEP_BYTES: usize = 2000;

/// An input, and how the program fails on it.
pub struct Failure {
    pub input: Input,
    pub outcome: Outcome,
}

/// One program under test.
pub struct Tester<'a> {
    pub stress: &'a Stress<'a>,
    pub program: &'a Program,
    pub puzzle: &'a Puzzle,
    pub inputs: &'a Inputs<'a>,
    pub executor: &'a dyn Executor,
    pub house_rules: HouseRules,
    pub seen: Vec<Seen>,
    /// The CPU time of the recorded executions, with an idle one at its wall limit.
    /// Unlike the clock, it does not depend on load.
    pub cost: Duration,
}

impl<'a> Tester<'a> {
    pub fn new(
        stress: &'a Stress<'a>,
        program: &'a Program,
        inputs: &'a Inputs<'a>,
        executor: &'a dyn Executor,
    ) -> Self {
        Self {
            stress,
            program,
            puzzle: inputs.source.puzzle,
            inputs,
            executor,
            house_rules: inputs.source.puzzle.house_rules,
            seen: Vec::new(),
            cost: Duration::ZERO,
        }
    }

    /// A tester that has seen nothing yet, for the same program as `executor` runs it.
    pub fn with(&self, executor: &'a dyn Executor) -> Self {
        Self::new(self.stress, self.program, self.inputs, executor)
    }

    /// A tester that has seen nothing yet, and holds the program to no house rule.
    pub fn lenient(&self) -> Self {
        Self {
            house_rules: HouseRules::Ignore,
            ..self.with(self.executor)
        }
    }

    /// Judges the program on an input that has its solution's output, and records nothing.
    pub fn judge(&self, input: &Input) -> Result<Outcome, Halt> {
        let case = self.case(input);
        self.vouched(&case, self.stress.judge.judge(self.executor, &case)?)
    }

    /// A fresh process's outcome in place of a warm one. If the two differ, no warm result of the
    /// program counts.
    pub fn in_fresh_process(&self, input: &Input, outcome: Outcome) -> Result<Outcome, Halt> {
        if !outcome.warm {
            return Ok(outcome);
        }
        let (judge, case) = (self.stress.judge, self.case(input));
        let cold = judge.confirm(self.executor, &case, &outcome)?;
        self.vouched(&case, cold)
    }

    pub fn case(&self, input: &Input) -> Pair<'a> {
        Pair {
            house_rules: self.house_rules,
            ..Pair::solved(self.puzzle, input.clone())
        }
    }

    /// The outcome, unless the judge or the puzzle's checker is to blame for it.
    fn vouched(&self, case: &Pair<'_>, outcome: Outcome) -> Result<Outcome, Halt> {
        let (checker, input) = (&self.puzzle.checker, || case.input.text.clone());
        let fails = |message| PuzzleFault::CheckerFails {
            message,
            input: input(),
        };
        match (outcome.verdict, checker.is_program()) {
            (Verdict::JudgeError, false) if outcome.transcript.is_none() => {
                Err(Halt::NotRun(outcome.verdict, outcome.message))
            }
            (Verdict::JudgeError, _) => {
                Err(fails(outcome.message.as_deref().unwrap_or_default().into()).into())
            }
            (Verdict::WrongAnswer, true) => {
                let own = checker.check(&case.input, &case.answer, case.answer.text.as_bytes());
                let own = own.map_err(|error| fails(error.to_string()))?;
                if own.is_accepted {
                    return Ok(outcome);
                }
                let (message, input) = (own.message.unwrap_or_default(), input());
                Err(PuzzleFault::CheckerRejectsSolution { message, input }.into())
            }
            _ => Ok(outcome),
        }
    }

    /// Records an execution for the diagnosis, and adds its cost.
    pub fn record(&mut self, input: &Input, outcome: &Outcome) {
        self.charge(outcome);
        self.observe(input, outcome, true);
    }

    /// As `record`, for a step of shrinking.
    pub fn record_step(&mut self, input: &Input, outcome: &Outcome) {
        self.charge(outcome);
        let is_short = input.text.len() <= MAX_EXAMINED_STEP_BYTES;
        if is_short || self.puzzle.game.is_some() {
            self.observe(input, outcome, is_short);
        }
    }

    /// Records what the program is known to do on an input, at no cost.
    pub fn observe(&mut self, input: &Input, outcome: &Outcome, with_parts: bool) {
        let expected = input.expected();
        let subject = match with_parts {
            true => Subject::new(self.puzzle, &input.text, expected, self.house_rules),
            false => Subject::without_parts(self.puzzle, &input.text, expected, self.house_rules),
        };
        self.seen
            .extend(Seen::new(self.puzzle, subject.into(), outcome));
    }

    fn charge(&mut self, outcome: &Outcome) {
        let limits = self.executor.limits();
        let mut time = outcome.time_ms.unwrap_or_default().duration();
        if outcome.verdict == Verdict::TimeLimit
            && !outcome.deadlock
            && time < limits.time_ms.duration()
        {
            time = limits.wall();
        }
        self.cost += COST_OF_A_START + time;
    }

    /// Judges and records the inputs, until they end or `cost` passes `budget`.
    pub fn test_all(
        &mut self,
        mut inputs: impl Iterator<Item = Input>,
        budget: Duration,
    ) -> Result<(), Halt> {
        while self.cost < budget
            && let batch @ [_, ..] = &Vec::from_iter(inputs.by_ref().take(BATCH))[..]
        {
            let outcomes: Vec<_> = batch.par_iter().map(|input| self.judge(input)).collect();
            for (input, outcome) in batch.iter().zip(outcomes) {
                self.record(input, &outcome?);
            }
        }
        Ok(())
    }
}
