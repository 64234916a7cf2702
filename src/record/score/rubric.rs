//! Points for the rules that a program keeps, so that one slip costs one rule.

use crate::record::PuzzleId;
use crate::search::Rule;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// How one program fares on each rule, with `--score rules`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rubric {
    pub submission: Arc<str>,
    pub puzzle: PuzzleId,
    /// The rules that some case depends on. Each is worth the same.
    pub rules: Vec<RuleMark>,
    /// How many failures are put down to none of them.
    pub unexplained: usize,
    /// The part of the puzzle's points that it gets, from 0 to 1.
    pub share: f64,
}

/// One line of a rubric.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RuleMark {
    pub rule: String,
    pub state: RuleState,
}

/// Whether a rule's points are earned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RuleState {
    /// A case that depends on it is passed, and no failure is put down to it.
    Earned,
    /// Failures are put down to it.
    Broken,
    /// No case that depends on it is passed.
    NotShown,
}

/// What one case says of a program.
pub struct CaseFacts<'a> {
    /// The rules that a program must keep to pass it.
    pub depends_on: &'a [&'static Rule],
    pub is_passed: bool,
    /// It is passed, or its answer is right and only printed wrongly.
    pub has_right_answer: bool,
    /// The rules that its failure is put down to.
    pub blamed: Vec<&'static Rule>,
}

/// Marks those of `rules` that some case depends on. `None` if there is none.
pub fn mark(
    submission: &Arc<str>,
    puzzle: &PuzzleId,
    rules: &[&'static Rule],
    cases: &[CaseFacts<'_>],
) -> Option<Rubric> {
    let mut rules = rules.to_vec();
    rules.retain(|rule| cases.iter().any(|case| case.depends_on.contains(rule)));
    if rules.is_empty() {
        return None;
    }
    let state = |rule: &&'static Rule| {
        let shows_it =
            |case: &CaseFacts<'_>| case.has_right_answer && case.depends_on.contains(rule);
        if cases.iter().any(|case| case.blamed.contains(rule)) {
            RuleState::Broken
        } else if cases.iter().any(shows_it) {
            RuleState::Earned
        } else {
            RuleState::NotShown
        }
    };
    let states: Vec<_> = rules.iter().map(state).collect();
    let count = |wanted| states.iter().filter(|&&state| state == wanted).count();
    let is_unexplained = |case: &&CaseFacts<'_>| {
        !case.is_passed && !case.blamed.iter().any(|one| rules.contains(one))
    };
    let unexplained = cases.iter().filter(is_unexplained).count();

    let mut earned = count(RuleState::Earned) as f64;
    if unexplained > 0 {
        // They cost their share of the cases, and at least what one more broken rule would.
        let with_one_more = rules.len().saturating_sub(count(RuleState::Broken) + 1);
        earned *= 1.0 - unexplained as f64 / cases.len() as f64;
        earned = earned.min(with_one_more as f64);
    }
    let line = |(rule, &state): (&&Rule, _)| RuleMark {
        rule: rule.id.to_owned(),
        state,
    };
    Some(Rubric {
        submission: submission.clone(),
        puzzle: puzzle.clone(),
        share: earned / rules.len() as f64,
        rules: rules.iter().zip(&states).map(line).collect(),
        unexplained,
    })
}
