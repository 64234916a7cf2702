//! What changed since an earlier run.

use super::{CaseResult, Run, RunKind, Verdict};
use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A case on which a submission's verdict differs from the baseline's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Change {
    pub submission: Arc<str>,
    pub case: Arc<str>,
    /// The verdict now or, for a removed case, in the baseline.
    pub verdict: Verdict,
    /// The program that passed it is gone. The verdict is then `not_run`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub program_is_gone: bool,
}

impl Change {
    /// What has become of the case, in words.
    pub fn label(&self) -> &'static str {
        match self.program_is_gone {
            true => "the program is gone",
            false => self.verdict.label(),
        }
    }
}

/// How a run differs from its baseline.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Changes {
    /// Fails now, and did not fail or did not exist in the baseline. Or it was passed, by a
    /// program that is gone.
    pub newly_failing: Vec<Change>,
    pub fixed: Vec<Change>,
    pub added: Vec<Change>,
    /// Empty for a run that has only a part of the results, which cannot tell.
    pub removed: Vec<Change>,
}

impl Changes {
    /// Compares two runs, submission by submission and case by case.
    pub fn between(baseline: &Run, run: &Run) -> Self {
        fn key(result: &CaseResult) -> (&str, &str) {
            (&result.submission, &result.case)
        }
        let change = |result: &CaseResult| Change {
            submission: result.submission.clone(),
            case: result.case.clone(),
            verdict: result.outcome.verdict,
            program_is_gone: false,
        };
        let mut unmatched =
            FxHashMap::from_iter(baseline.results.iter().map(|one| (key(one), one)));
        let mut changes = Self::default();
        for result in &run.results {
            let old = unmatched.remove(&key(result));
            let before = old.map(|old| old.outcome.verdict);
            let now = result.outcome.verdict;
            if now.is_failure() && !before.is_some_and(Verdict::is_failure) {
                changes.newly_failing.push(change(result));
            }
            match before {
                None => changes.added.push(change(result)),
                Some(before) if before != Verdict::Accepted && now == Verdict::Accepted => {
                    changes.fixed.push(change(result))
                }
                Some(_) => {}
            }
        }
        for result in passed_by_programs_that_are_gone(baseline, run) {
            unmatched.remove(&key(result));
            changes.newly_failing.push(Change {
                verdict: Verdict::NotRun,
                program_is_gone: true,
                ..change(result)
            });
        }
        if run.shard.is_none() && !run.partial && !run.settings.is_selective() {
            let is_gone = |old: &&CaseResult| unmatched.contains_key(&key(old));
            let removed = baseline.results.iter().filter(is_gone);
            changes.removed = removed.map(change).collect();
        }
        changes
    }

    /// Each kind of change, with its heading.
    pub fn groups(&self) -> [(&'static str, &[Change]); 4] {
        [
            ("newly failing", &self.newly_failing),
            ("fixed", &self.fixed),
            ("added", &self.added),
            ("removed", &self.removed),
        ]
    }
}

/// What the baseline's programs passed, where `run` has the case or its puzzle, but not the program.
fn passed_by_programs_that_are_gone<'a>(baseline: &'a Run, run: &Run) -> Vec<&'a CaseResult> {
    if baseline.kind != RunKind::Programs || run.kind != RunKind::Programs {
        return Vec::new();
    }
    let puzzles: FxHashSet<_> = run.puzzles.iter().map(|size| &size.puzzle).collect();
    let names: FxHashSet<_> = run.submissions.iter().map(|one| &one.name).collect();
    let mut present = FxHashSet::default();
    for one in &run.submissions {
        present.extend(one.programs.iter().map(|own| (&one.name, &own.puzzle)));
    }
    present.extend(run.results.iter().map(|one| (&one.submission, &one.puzzle)));
    // A case's puzzle may have had another id in the baseline.
    let puzzle_of = FxHashMap::from_iter(run.results.iter().map(|one| (&one.case, &one.puzzle)));
    let is_lost = |result: &&CaseResult| {
        let puzzle = *puzzle_of.get(&result.case).unwrap_or(&&result.puzzle);
        let is_asked_for = run.settings.only.is_empty() || names.contains(&result.submission);
        result.outcome.verdict == Verdict::Accepted
            && is_asked_for
            && puzzles.contains(puzzle)
            && !present.contains(&(&result.submission, puzzle))
    };
    baseline.results.iter().filter(is_lost).collect()
}
