//! Generates inputs until a program fails, then shrinks the failure and diagnoses it.

mod challenge;
mod finding;
mod inputs;
mod shrinking;
mod slow;
mod tester;

use crate::base::digest::Digest;
use crate::base::interrupt::Interrupted;
use crate::base::progress::Progress;
use crate::base::random::Seed;
use crate::commands::judge::{Judge, Prepared, excuse_incomplete_programs};
use crate::course::submission::{Program, Roster};
use crate::program::execute::Trust;
use crate::puzzle::Puzzles;
use crate::puzzle::cases::CaseFiles;
use crate::record::{Finding, Group, PuzzleSize, Run, RunKind, Settings, Trial, Verdict};
use inputs::Inputs;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use shrinking::Failure;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use tester::{Halt, Tester};

/// One run of `tilejudge stress`, before it starts.
pub struct Stress<'a> {
    pub settings: &'a Settings,
    pub seed: Seed,
    /// The most inputs to try on each program.
    pub runs: usize,
    pub puzzles: &'a Puzzles,
    /// For the puzzles that have no generator.
    pub cases: &'a [CaseFiles],
    pub roster: &'a Roster,
    pub judge: &'a Judge,
    pub progress: &'a dyn Progress,
}

/// The failing input with the lowest index.
struct FirstFailure {
    index: usize,
    failure: Failure,
}

/// What the search on one program came to.
struct Search {
    /// How many distinct inputs it passed, before any failure.
    passed: usize,
    end: Result<Option<FirstFailure>, Halt>,
}

impl Stress<'_> {
    /// Does the work. After an interruption, the run has the programs that were finished.
    pub fn run(&self) -> Run {
        let programs = &self.roster.programs;
        self.progress.begin("stressing", programs.len() * self.runs);
        let mut inputs = BTreeMap::new();
        for puzzle in programs
            .iter()
            .filter_map(|program| self.puzzles.get(&program.puzzle))
        {
            let new = || Inputs::new(puzzle, self.cases, self.puzzles, self.seed, self.runs);
            inputs.entry(&puzzle.id).or_insert_with(new);
        }
        let tried: Vec<_> = programs
            .par_iter()
            .with_max_len(1)
            .filter_map(|program| Some(self.try_program(program, inputs.get(&program.puzzle)?)))
            .collect();

        let settings = Settings {
            seed: Some(self.seed),
            runs: Some(self.runs),
            ..self.settings.clone()
        };
        let mut run = Run::new(RunKind::Stress, settings);
        for puzzle in inputs.keys().filter_map(|id| self.puzzles.get(id)) {
            // A program passes or fails a puzzle as a whole.
            run.puzzles.push(PuzzleSize {
                groups: Group::all_alike(),
                ..puzzle.size(1, self.settings)
            });
        }
        for result in tried {
            match result {
                Ok((trial, findings)) => {
                    run.trials.push(trial);
                    run.findings.extend(findings);
                }
                Err(Interrupted) => run.partial = true,
            }
        }
        self.roster.describe_in(&mut run);
        excuse_incomplete_programs(&mut run);
        run
    }

    fn try_program(
        &self,
        program: &Program,
        inputs: &Result<Inputs<'_>, String>,
    ) -> Result<(Trial, Vec<Finding>), Interrupted> {
        let trial = |verdict, passed, message| Trial {
            submission: program.submission.clone(),
            puzzle: program.puzzle.clone(),
            verdict,
            passed,
            message,
            warm: false,
        };
        let inputs = match inputs {
            Ok(inputs) => inputs,
            Err(lack) => {
                return Ok((
                    trial(Verdict::JudgeError, 0, Some(lack.as_str().into())),
                    Vec::new(),
                ));
            }
        };
        let executor = match self.judge.prepare(&program.code, inputs.puzzle)? {
            Prepared::Ready(executor) => executor,
            Prepared::Unbuilt(outcome) => {
                return Ok((trial(outcome.verdict, 0, outcome.message), Vec::new()));
            }
        };
        let attempt = |advance: &(dyn Fn(usize) + Sync)| {
            let mut tester = Tester::new(self.judge, &*executor, inputs.puzzle);
            let Search { passed, end } = Self::search(&tester, inputs, advance);
            let findings = end.and_then(|first| self.findings(program, &mut tester, inputs, first));
            (passed, findings, tester.puzzles_fault)
        };
        let tried = AtomicUsize::new(0);
        let mut result = attempt(&|count| {
            tried.fetch_add(count, Ordering::Relaxed);
            self.progress.advance(count);
        });
        if executor.profile().trust.is_some_and(Trust::is_withdrawn) {
            result = attempt(&|_| {});
        }
        self.progress
            .advance(self.runs.saturating_sub(tried.into_inner()));
        let (passed, findings, puzzles_fault) = result;
        if let Some(fault) = puzzles_fault {
            self.progress.warn(&format!(
                "the puzzle is at fault, and not the program: {fault}"
            ));
        }
        match findings {
            Ok(findings) => {
                let verdict = findings.first().map(|finding| finding.outcome.verdict);
                let trial = Trial {
                    warm: executor.profile().trust.is_some_and(Trust::has_served),
                    ..trial(verdict.unwrap_or_default(), passed, None)
                };
                Ok((trial, findings))
            }
            Err(Halt::Unjudged(message)) => {
                Ok((trial(Verdict::JudgeError, 0, message), Vec::new()))
            }
            Err(Halt::Interrupted) => Err(Interrupted),
        }
    }

    /// A finding that breaks only a house rule must not hide a worse one, which then comes first.
    fn findings(
        &self,
        program: &Program,
        tester: &mut Tester<'_>,
        inputs: &Inputs<'_>,
        first: Option<FirstFailure>,
    ) -> Result<Vec<Finding>, Halt> {
        let Some(first) = first else {
            return Ok(Vec::new());
        };
        let mode = (tester.puzzle.checker.comparison()).unwrap_or(self.settings.compare);
        let finding = finding::investigate(program, tester, inputs, first, mode)?;
        let mut findings = Vec::new();
        if finding.house_rule {
            let mut lenient = tester.lenient();
            let next = Self::search(&lenient, inputs, &|_| {}).end?;
            findings = self.findings(program, &mut lenient, inputs, next)?;
        }
        findings.push(finding);
        Ok(findings)
    }

    /// The workers take inputs in order until one fails, so the result is the same for any number
    /// of them.
    fn search(
        tester: &Tester<'_>,
        inputs: &Inputs<'_>,
        advance: &(dyn Fn(usize) + Sync),
    ) -> Search {
        let next = AtomicUsize::new(0);
        let end = AtomicUsize::new(inputs.runs);
        let drawn = Mutex::new(Vec::new());
        let attempt = |index| {
            let Some(input) = inputs.get(index).map_err(Halt::for_fault)? else {
                return Ok(None);
            };
            let digest = Digest::of([Digest::of([&input.text]), input.options().digest()]);
            drawn
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push((index, digest));
            let outcome = tester.judge(&input)?;
            let is_failure = outcome.verdict != Verdict::Accepted;
            Ok(is_failure.then_some(FirstFailure {
                index,
                failure: Failure { input, outcome },
            }))
        };
        let work = |_worker| loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= end.load(Ordering::Relaxed) {
                return None;
            }
            let result = attempt(index);
            advance(1);
            if !matches!(result, Ok(None)) {
                end.fetch_min(index, Ordering::Relaxed);
                return Some((index, result));
            }
        };
        let workers = (0..rayon::current_num_threads()).into_par_iter();
        let first = workers
            .with_max_len(1)
            .filter_map(work)
            .min_by_key(|(index, _)| *index);
        let (tried, end) = first.unwrap_or((inputs.runs, Ok(None)));
        let drawn = drawn.into_inner().unwrap_or_else(PoisonError::into_inner);
        let passed = drawn.into_iter().filter(|&(index, _)| index < tried);
        Search {
            passed: passed
                .map(|(_, digest)| digest)
                .collect::<FxHashSet<_>>()
                .len(),
            end,
        }
    }
}
