//! Diagnoses a graded class from the outputs that its run recorded.

use super::{CaseResult, Run, Verdict};
use crate::analysis::diagnose::{Diagnoser, Observation};
use crate::games::{Problem, Subject};
use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Diagnosis {
    pub submission: Arc<str>,
    pub puzzle: Subject,
    /// The ids of one mistake, or of two that are both made.
    pub mistakes: Vec<String>,
    /// How many outputs they reproduce: all that were compared.
    pub compared: usize,
}

/// A mistake's texts, looked up by its id.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct MistakeNote<'a> {
    pub id: &'a str,
    pub summary: &'a str,
    pub rule: &'a str,
    pub hint: &'a str,
}

impl<'a> MistakeNote<'a> {
    /// An id from another version of the catalogue stands for itself.
    pub fn new(subject: Subject, id: &'a str) -> Self {
        match subject.puzzle().and_then(|puzzle| {
            puzzle
                .rules()
                .catalogue()
                .iter()
                .find(|mistake| mistake.id == id)
        }) {
            Some(mistake) => Self {
                id,
                summary: mistake.summary,
                rule: mistake.rule,
                hint: mistake.hint,
            },
            None => Self {
                id,
                summary: id,
                rule: "",
                hint: "",
            },
        }
    }
}

/// One program's results, and the solved cases that they refer to.
pub struct Evidence<'a> {
    results: &'a [CaseResult],
    problems: &'a FxHashMap<&'a str, Box<dyn Problem>>,
    mode: crate::compare::Comparison,
}

impl Evidence<'_> {
    pub fn diagnose(&self) -> Option<Diagnosis> {
        let first = self.results.first()?;
        let diagnoser = Diagnoser {
            puzzle: first.puzzle.puzzle()?,
            mode: self.mode,
        };
        let observe = |result: &CaseResult| {
            Some(Observation {
                problem: &**self.problems.get(&*result.case)?,
                behaviour: result.outcome.behaviour()?,
            })
        };
        let seen: Vec<_> = self.results.iter().filter_map(observe).collect();
        let mistakes = diagnoser.conclude(&diagnoser.theories(&seen), &seen);
        (!mistakes.is_empty()).then(|| Diagnosis {
            submission: first.submission.clone(),
            puzzle: first.puzzle,
            mistakes: mistakes
                .iter()
                .map(|mistake| mistake.id.to_owned())
                .collect(),
            compared: seen.len(),
        })
    }
}

impl Run {
    /// Fills in `diagnoses` through `diagnose_all`, then drops the cases that nobody failed.
    pub fn conclude(&mut self, diagnose_all: impl FnOnce(&[Evidence<'_>]) -> Vec<Diagnosis>) {
        let is_wrong = |result: &CaseResult| {
            matches!(
                result.outcome.verdict,
                Verdict::WrongAnswer | Verdict::RuntimeError
            )
        };
        let programs: Vec<_> = self
            .results
            .chunk_by(CaseResult::same_program)
            .filter(|results| results.iter().any(is_wrong))
            .collect();
        // The built-in solvers run under no limits, and need no diagnosis: it is the case that differs.
        if !programs.is_empty() && self.settings.limits.is_some() {
            let problems = self
                .cases
                .iter()
                .filter_map(|case| Some((&*case.case, case.problem()?)))
                .collect();
            let evidence = programs.into_iter().map(|results| Evidence {
                results,
                problems: &problems,
                mode: self.settings.compare,
            });
            self.diagnoses = diagnose_all(&evidence.collect::<Vec<_>>());
        }
        let ran_and_failed = |result: &&CaseResult| {
            result.outcome.verdict.is_failure() && result.outcome.verdict != Verdict::CompileError
        };
        let failed: FxHashSet<&str> = self
            .results
            .iter()
            .filter(ran_and_failed)
            .map(|result| &*result.case)
            .collect();
        self.cases.retain(|case| failed.contains(&*case.case));
        self.cases.sort_by(|left, right| left.case.cmp(&right.case));
    }
}
