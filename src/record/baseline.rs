//! What changed since an earlier run.

use super::{CaseResult, Run, Verdict};
use rustc_hash::FxHashMap;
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
}

/// How a run differs from its baseline.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Changes {
    /// Fails now, and did not fail or did not exist in the baseline.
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
        };
        let mut unmatched: FxHashMap<_, _> = baseline
            .results
            .iter()
            .map(|result| (key(result), result.outcome.verdict))
            .collect();
        let mut changes = Self::default();
        for result in &run.results {
            let (before, now) = (unmatched.remove(&key(result)), result.outcome.verdict);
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
        if run.shard.is_none() && !run.partial && !run.settings.is_selective() {
            changes.removed = baseline
                .results
                .iter()
                .filter(|result| unmatched.contains_key(&key(result)))
                .map(change)
                .collect();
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
