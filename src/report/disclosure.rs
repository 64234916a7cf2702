//! What one contestant may see of a run. Every contestant-facing format is made from this alone.
//!
//! It starts from an empty run and copies in what is allowed, so a new field stays out until it is
//! added here.

use super::item::Item;
use super::standing::Standing;
use super::view::View;
use crate::record::{
    CaseResult, Diagnosis, Finding, Outcome, PuzzleSize, Run, Settings, Trial, Verdict,
};
use std::sync::Arc;

/// A run with one contestant, and with nothing of a hidden case or of the teacher's files.
pub struct Disclosed(Run);

impl Disclosed {
    /// The part of `view` that the contestant of `standing` may see.
    pub fn new<'a>(view: &View<'a>, standing: &Standing<'a>) -> Self {
        let whole = view.run;
        let settings = Settings {
            limits: whole.settings.limits,
            ..Settings::default()
        };
        let mut own = Self(Run::new(whole.kind, settings));
        own.0.tilejudge.clone_from(&whole.tilejudge);
        own.0.submissions.push(standing.submission.clone());
        for size in &whole.puzzles {
            own.0.puzzles.push(PuzzleSize {
                puzzle: size.puzzle.clone(),
                cases: size.cases,
                // They list their cases by name.
                groups: Vec::new(),
                limits: size.limits,
            });
        }
        for entry in &standing.entries {
            own.0.scores.push(entry.score.clone());
            for &item in &entry.items {
                match item {
                    Item::Result(result) => own.add_result(view, result),
                    Item::Trial(trial, finding) => own.add_trial(trial, finding),
                }
            }
            // Without a failure that can be shown, a diagnosis would tell what the hidden cases test.
            let is_shown_failure =
                |&item: &Item<'a>| item.verdict().is_failure() && !view.is_hidden(item);
            let diagnosed = view.diagnosed(entry);
            if !view.is_stress()
                && !diagnosed.mistakes.is_empty()
                && entry.items.iter().any(is_shown_failure)
            {
                own.0.diagnoses.push(Diagnosis {
                    submission: entry.score.submission.clone(),
                    puzzle: entry.score.puzzle.clone(),
                    mistakes: diagnosed.mistakes.to_vec(),
                    compared: diagnosed.compared,
                });
            }
        }
        own
    }

    /// The run, for a view of it.
    pub fn run(&self) -> &Run {
        &self.0
    }

    fn add_result<'a>(&mut self, view: &View<'a>, result: &'a CaseResult) {
        let item = Item::Result(result);
        let verdict = result.outcome.verdict;
        let mut case = result.case.clone();
        let is_hidden = view.is_hidden(item);
        if is_hidden {
            case = Arc::from(format!("hidden case {}", self.0.hidden_cases.len() + 1));
            self.0.hidden_cases.insert(case.clone());
        } else if verdict.is_failure() {
            self.0.cases.extend(view.case_text(item).cloned());
        }
        // A compiler has seen no case. Why something was not judged names the teacher's files.
        let has_evidence = verdict == Verdict::CompileError || (!is_hidden && verdict.is_failure());
        self.0.results.push(CaseResult {
            submission: result.submission.clone(),
            puzzle: result.puzzle.clone(),
            case,
            outcome: if has_evidence {
                result.outcome.clone()
            } else {
                Outcome {
                    verdict,
                    ..Outcome::default()
                }
            },
        });
    }

    fn add_trial(&mut self, trial: &Trial, finding: Option<&Finding>) {
        let is_compilers = trial.verdict == Verdict::CompileError;
        self.0.trials.push(Trial {
            message: trial.message.clone().filter(|_| is_compilers),
            ..trial.clone()
        });
        if let Some(finding) = finding.filter(|finding| !finding.hidden) {
            self.0.findings.push(Finding {
                reproduce: None,
                ..finding.clone()
            });
        }
    }
}
