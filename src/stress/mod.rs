//! Generates inputs until a program fails, shrinks the failure and diagnoses it.

mod examine;
mod inquiry;

use crate::games::{Puzzle, Seed, Size};
use crate::grade::Progress;
use crate::interrupt::Interrupted;
use crate::judge::Judge;
use crate::record::{Finding, Outcome, Trial, Verdict};
use crate::submission::{Program, Roster};
use inquiry::{Halt, Inquiry};
use rayon::prelude::*;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// What shrinking one failure may cost.
const SHRINK_BUDGET: Duration = Duration::from_secs(60);
/// How often the shrunk input is run again.
const CONFIRMATIONS: usize = 3;

#[derive(Clone, Copy)]
pub struct Campaign {
    pub seed: Seed,
    pub runs: usize,
}

/// A trial, and any finding, for each program that was finished before an interruption.
pub fn stress(
    roster: &Roster,
    judge: &Judge,
    campaign: Campaign,
    progress: &dyn Progress,
) -> Vec<(Trial, Option<Finding>)> {
    progress.begin("stressing", roster.programs.len() * campaign.runs);
    let programs = roster.programs.par_iter().with_max_len(1);
    programs
        .filter_map(|program| {
            campaign
                .try_program(program, program.subject.puzzle()?, judge, progress)
                .ok()
        })
        .collect()
}

impl Campaign {
    fn try_program(
        self,
        program: &Program,
        puzzle: Puzzle,
        judge: &Judge,
        progress: &dyn Progress,
    ) -> Result<(Trial, Option<Finding>), Interrupted> {
        let trial = |verdict, passed, message| Trial {
            submission: program.submission.clone(),
            puzzle: program.subject,
            verdict,
            passed,
            message,
        };
        let entrant = match judge.prepare(&program.code)? {
            Ok(entrant) => entrant,
            Err(outcome) => return Ok((trial(outcome.verdict, 0, outcome.message), None)),
        };
        let mut inquiry = Inquiry::new(judge, &entrant, puzzle);
        let attempt = self.first_failure(&inquiry, progress).and_then(|failure| {
            failure
                .map(|(index, outcome)| self.investigate(program, &mut inquiry, index, outcome))
                .transpose()
        });
        match attempt {
            Ok(None) => Ok((trial(Verdict::Accepted, self.runs, None), None)),
            Ok(Some(finding)) => Ok((
                trial(finding.outcome.verdict, finding.found_at - 1, None),
                Some(finding),
            )),
            Err(Halt::Unjudged(message)) => Ok((trial(Verdict::JudgeError, 0, message), None)),
            Err(Halt::Interrupted) => Err(Interrupted),
        }
    }

    fn input(self, puzzle: Puzzle, index: usize) -> Box<dyn crate::games::Problem> {
        self.seed.problem(
            puzzle,
            index,
            if index < self.runs {
                Size::ramp(index, self.runs)
            } else {
                Size::FULL
            },
        )
    }

    /// The failing input with the lowest number, however many workers look for it.
    fn first_failure(
        self,
        inquiry: &Inquiry<'_>,
        progress: &dyn Progress,
    ) -> Result<Option<(usize, Outcome)>, Halt> {
        let (next, end, failures) = (
            AtomicUsize::new(0),
            AtomicUsize::new(self.runs),
            Mutex::new(Vec::new()),
        );
        (0..rayon::current_num_threads())
            .into_par_iter()
            .with_max_len(1)
            .try_for_each(|_| {
                for index in std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                    .take_while(|&index| index < end.load(Ordering::Relaxed))
                {
                    let outcome = inquiry
                        .run(&*self.input(inquiry.puzzle, index))
                        .inspect_err(|_| end.store(0, Ordering::Relaxed))?;
                    progress.advance(1);
                    if outcome.verdict != Verdict::Accepted {
                        end.fetch_min(index, Ordering::Relaxed);
                        failures
                            .lock()
                            .unwrap_or_else(PoisonError::into_inner)
                            .push((index, outcome));
                    }
                }
                Ok(())
            })?;
        progress.advance(self.runs.saturating_sub(next.into_inner()));
        Ok(failures
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .into_iter()
            .min_by_key(|(index, _)| *index))
    }

    fn investigate(
        self,
        program: &Program,
        inquiry: &mut Inquiry<'_>,
        index: usize,
        mut outcome: Outcome,
    ) -> Result<Finding, Halt> {
        let original = self.input(inquiry.puzzle, index);
        let original_lines = original.input().lines().count();
        inquiry.note(self.input(inquiry.puzzle, index), &outcome);

        let mut halt = None;
        let shrunk = crate::analysis::shrink::shrink(original, |candidate| {
            if inquiry.cost > SHRINK_BUDGET {
                return ControlFlow::Break(());
            }
            match inquiry.ask(candidate) {
                Ok(tried) if tried.verdict == outcome.verdict => {
                    outcome = tried;
                    ControlFlow::Continue(true)
                }
                Ok(_) => ControlFlow::Continue(false),
                Err(reason) => {
                    halt = Some(reason);
                    ControlFlow::Break(())
                }
            }
        });
        halt.map_or(Ok(()), Err)?;

        let mut flaky = false;
        for _ in 0..if outcome.behaviour().is_some() {
            CONFIRMATIONS
        } else {
            1
        } {
            let again = inquiry.run(&*shrunk.problem)?;
            flaky |=
                (again.verdict, again.output_digest) != (outcome.verdict, outcome.output_digest);
        }
        let (mistakes, compared) = if flaky || outcome.behaviour().is_none() {
            (Vec::new(), 0)
        } else {
            examine::diagnose(self, inquiry, index)?
        };
        Ok(Finding {
            submission: program.submission.clone(),
            puzzle: program.subject,
            outcome: Outcome {
                actual: Some(outcome.actual.unwrap_or_default()),
                ..outcome
            },
            input: shrunk.problem.input(),
            expected: shrunk.problem.output(),
            mistakes: mistakes
                .iter()
                .map(|mistake| mistake.id.to_owned())
                .collect(),
            compared,
            found_at: index + 1,
            original_lines,
            minimal: shrunk.is_minimal,
            flaky,
            reproduce: None,
        })
    }
}
