//! Tries each program on inputs until it fails.

use super::halt::{self, Halt};
use super::inputs::Inputs;
use super::tester::{Failure, Tester};
use super::{Stress, finding};
use crate::base::digest::Digest;
use crate::base::text::printable;
use crate::commands::judge::excuse_incomplete_programs;
use crate::commands::workers;
use crate::course::submission::Program;
use crate::record::{Finding, Group, PuzzleSize, Run, RunKind, Settings, Trial, Verdict};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};

/// What the search on one program came to.
#[derive(Default)]
struct Searched {
    /// How many distinct inputs it passed, before any failure.
    passed: usize,
    findings: Vec<Finding>,
    was_warm: bool,
}

/// What became of one input.
enum Tried {
    /// No legal input was found for this turn.
    Skipped,
    Passed(Digest),
    Failed(Box<Failure>),
}

impl Stress<'_> {
    /// Does the work. After an interruption, the run has the programs that were finished.
    pub fn run(&self) -> Run {
        let programs = &self.roster.programs;
        self.progress.begin("stressing", programs.len() * self.runs);
        let settings = Settings {
            seed: Some(self.seed),
            runs: Some(self.runs),
            ..self.settings.clone()
        };
        let mut run = Run::new(RunKind::Stress, settings);
        let ids = BTreeSet::from_iter(programs.iter().map(|program| &program.puzzle));
        let mut inputs = BTreeMap::new();
        for puzzle in ids.into_iter().filter_map(|id| self.loaded.puzzles.get(id)) {
            inputs.insert(&puzzle.id, Inputs::new(self, puzzle));
            // A program passes or fails a puzzle as a whole.
            run.puzzles.push(PuzzleSize {
                groups: Group::all_alike(),
                ..puzzle.size(1, self.settings)
            });
        }
        let tried: Vec<_> = (programs.par_iter().with_max_len(1))
            .filter_map(|program| Some(self.try_program(program, inputs.get(&program.puzzle)?)))
            .collect();
        run.partial = tried.iter().any(Option::is_none);
        for (trial, findings) in tried.into_iter().flatten() {
            run.trials.push(trial);
            run.findings.extend(findings);
        }
        self.roster.describe_in(&mut run);
        excuse_incomplete_programs(&mut run);
        run
    }

    /// `None` if the work was interrupted.
    fn try_program(
        &self,
        program: &Program,
        inputs: &Result<Inputs<'_>, Halt>,
    ) -> Option<(Trial, Vec<Finding>)> {
        // Each program takes `runs` steps of the progress bar, however often it is searched.
        let steps = AtomicUsize::new(0);
        let advance = |count: usize| {
            let done = steps.fetch_add(count, Ordering::Relaxed);
            self.progress
                .advance(count.min(self.runs.saturating_sub(done)));
        };
        let result = inputs.as_ref().map_err(Halt::clone).and_then(|inputs| {
            let executor = halt::ready(self.judge.prepare(&program.code, inputs.source.puzzle)?)?;
            let tester = || Tester::new(self, program, inputs, &*executor);
            let mut searched = search(tester(), &advance);
            if executor.trust().is_withdrawn() {
                searched = search(tester(), &advance);
            }
            let was_warm = executor.trust().has_served();
            searched.map(|rest| Searched { was_warm, ..rest })
        });
        advance(self.runs);
        let (verdict, message) = match &result {
            Ok(Searched { findings, .. }) => {
                let first = findings
                    .iter()
                    .find(|one| one.confirmed)
                    .map(|one| one.outcome.verdict);
                (first.unwrap_or(Verdict::Accepted), None)
            }
            Err(Halt::Interrupted) => return None,
            Err(Halt::NotRun(verdict, message)) => (*verdict, message.clone()),
            Err(Halt::Puzzle(fault)) => {
                let message = printable(&fault.to_string()).into();
                (Verdict::JudgeError, Some(message))
            }
        };
        let searched = result.unwrap_or_default();
        let trial = Trial {
            submission: program.submission.clone(),
            puzzle: program.puzzle.clone(),
            verdict,
            passed: searched.passed,
            message,
            warm: searched.was_warm,
        };
        Some((trial, searched.findings))
    }
}

/// Makes a finding of the first input that fails, which is the same for any number of workers.
fn search(mut tester: Tester<'_>, advance: &(dyn Fn(usize) + Sync)) -> Result<Searched, Halt> {
    let attempt = |index| {
        advance(1);
        let Some(input) = tester.inputs.get(index)? else {
            return Ok(Tried::Skipped);
        };
        let digest = Digest::of([Digest::of([&input.text]), input.options().digest()]);
        let outcome = tester.judge(&input)?;
        Ok(match outcome.verdict {
            Verdict::Accepted => Tried::Passed(digest),
            _ if !tester.inputs.may_be_held_against(index, &input) => Tried::Skipped,
            _ => Tried::Failed(Box::new(Failure { input, outcome })),
        })
    };
    let is_last = |_, tried: &Result<_, Halt>| matches!(tried, Ok(Tried::Failed(_)) | Err(_));
    let all = workers::in_order(tester.inputs.runs, attempt, is_last);

    let (mut passed, mut searched) = (FxHashSet::default(), Searched::default());
    for (index, tried) in all.into_iter().enumerate() {
        match tried? {
            Tried::Skipped => {}
            Tried::Passed(digest) => passed.extend([digest]),
            Tried::Failed(failure) => {
                let finding = finding::investigate(&mut tester, index, *failure)?;
                // One that breaks only a house rule must not hide a worse one, which comes first.
                if finding.house_rule {
                    searched = search(tester.lenient(), advance)?;
                }
                searched.findings.push(finding);
            }
        }
    }
    searched.passed = passed.len();
    Ok(searched)
}
