//! Generates inputs until a program fails, then shrinks the failure and diagnoses it.

mod challenge;
mod finding;
mod tester;

use crate::interrupt::Interrupted;
use crate::judge::{Judge, Prepared, excuse_incomplete_programs};
use crate::progress::Progress;
use crate::puzzle::{Example, Generator, Puzzles};
use crate::random::{Seed, Size};
use crate::record::{Finding, Outcome, Run, RunKind, Settings, Trial, Verdict};
use crate::submission::{Program, Roster};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use tester::{Halt, Tester};

/// One run of `tilejudge stress`, before it starts.
pub struct Stress<'a> {
    pub settings: &'a Settings,
    pub seed: Seed,
    /// The most inputs to try on each program.
    pub runs: usize,
    pub puzzles: &'a Puzzles,
    pub roster: &'a Roster,
    pub judge: &'a Judge,
    pub progress: &'a dyn Progress,
}

/// The endless sequence of inputs for one puzzle. The search takes the first `runs` of them.
#[derive(Clone, Copy)]
struct Inputs<'a> {
    generator: &'a dyn Generator,
    seed: Seed,
    runs: usize,
}

impl Inputs<'_> {
    fn get(self, index: usize) -> Example {
        let size = if index < self.runs {
            Size::ramp(index, self.runs)
        } else {
            Size::FULL
        };
        self.generator.generate(self.seed, index, size)
    }
}

/// The failing input with the lowest index.
struct FirstFailure {
    index: usize,
    outcome: Outcome,
}

impl Stress<'_> {
    /// Does the work. After an interruption, the run has the programs that were finished.
    pub fn run(&self) -> Run {
        let programs = &self.roster.programs;
        self.progress.begin("stressing", programs.len() * self.runs);
        let tried: Vec<_> = programs
            .par_iter()
            .with_max_len(1)
            .map(|program| self.try_program(program))
            .collect();

        let settings = Settings {
            seed: Some(self.seed),
            runs: Some(self.runs),
            ..self.settings.clone()
        };
        let mut run = Run::new(RunKind::Stress, settings);
        run.submissions.clone_from(&self.roster.submissions);
        for id in programs
            .iter()
            .map(|program| &program.puzzle)
            .collect::<BTreeSet<_>>()
        {
            // A program passes or fails a puzzle as a whole.
            run.puzzles
                .extend(self.puzzles.get(id).map(|puzzle| puzzle.size(1)));
        }
        for result in tried {
            match result {
                Ok((trial, finding)) => {
                    run.trials.push(trial);
                    run.findings.extend(finding);
                }
                Err(Interrupted) => run.partial = true,
            }
        }
        excuse_incomplete_programs(&mut run);
        run
    }

    fn try_program(&self, program: &Program) -> Result<(Trial, Option<Finding>), Interrupted> {
        let mut trial = Trial {
            submission: program.submission.clone(),
            puzzle: program.puzzle.clone(),
            verdict: Verdict::JudgeError,
            passed: 0,
            message: None,
        };
        let puzzle = self.puzzles.get(&program.puzzle);
        let Some((puzzle, generator)) =
            puzzle.and_then(|puzzle| Some((puzzle, puzzle.generator.as_deref()?)))
        else {
            trial.message = Some("the puzzle has no generator".into());
            return Ok((trial, None));
        };
        let executor = match self.judge.prepare(&program.code, puzzle)? {
            Prepared::Ready(executor) => executor,
            Prepared::Unbuilt(Outcome {
                verdict, message, ..
            }) => {
                return Ok((
                    Trial {
                        verdict,
                        message,
                        ..trial
                    },
                    None,
                ));
            }
        };

        let inputs = Inputs {
            generator,
            seed: self.seed,
            runs: self.runs,
        };
        match self.search(
            program,
            &mut Tester::new(self.judge, &*executor, puzzle),
            inputs,
        ) {
            Ok(None) => Ok((
                Trial {
                    verdict: Verdict::Accepted,
                    passed: self.runs,
                    ..trial
                },
                None,
            )),
            Ok(Some(finding)) => {
                trial.verdict = finding.outcome.verdict;
                trial.passed = finding.found_at - 1;
                Ok((trial, Some(finding)))
            }
            Err(Halt::Unjudged(message)) => Ok((Trial { message, ..trial }, None)),
            Err(Halt::Interrupted) => Err(Interrupted),
        }
    }

    fn search(
        &self,
        program: &Program,
        tester: &mut Tester<'_>,
        inputs: Inputs<'_>,
    ) -> Result<Option<Finding>, Halt> {
        match self.first_failure(tester, inputs)? {
            Some(failure) => {
                finding::investigate(program, tester, inputs, failure, self.settings.compare)
                    .map(Some)
            }
            None => Ok(None),
        }
    }

    /// The workers take inputs in order until one fails, so the result is the same for any number
    /// of them.
    fn first_failure(
        &self,
        tester: &Tester<'_>,
        inputs: Inputs<'_>,
    ) -> Result<Option<FirstFailure>, Halt> {
        let next = AtomicUsize::new(0);
        let end = AtomicUsize::new(self.runs);
        let work = |_worker| loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= end.load(Ordering::Relaxed) {
                return Ok(None);
            }
            let outcome = tester
                .judge(&inputs.get(index))
                .inspect_err(|_| end.store(0, Ordering::Relaxed))?;
            self.progress.advance(1);
            if outcome.verdict != Verdict::Accepted {
                end.fetch_min(index, Ordering::Relaxed);
                return Ok(Some(FirstFailure { index, outcome }));
            }
        };
        let workers = (0..rayon::current_num_threads())
            .into_par_iter()
            .with_max_len(1);
        let failures: Vec<_> = workers.map(work).collect::<Result<_, _>>()?;
        self.progress
            .advance(self.runs.saturating_sub(next.into_inner()));
        Ok(failures
            .into_iter()
            .flatten()
            .min_by_key(|failure| failure.index))
    }
}
