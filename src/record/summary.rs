//! What is concluded from all of a program's results.

use super::PuzzleId;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One contestant's points on one puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Score {
    pub submission: Arc<str>,
    pub puzzle: PuzzleId,
    /// Null where the work is not fully graded, in a shard, and in a run of only some cases.
    pub points: Option<f64>,
    /// Null if a checker's points have no bound.
    pub max: Option<f64>,
    /// How many cases were passed. For `stress`, a puzzle counts as one case.
    pub passed: usize,
    /// How many were judged or, for a contestant who handed in no program, how many there are.
    pub total: usize,
    pub groups: Vec<GroupScore>,
}

impl Score {
    /// The reasons of its groups, each once.
    pub fn reasons(&self) -> impl Iterator<Item = &str> {
        let all = self.groups.iter().flat_map(|group| &group.reasons);
        all.map(String::as_str).unique()
    }
}

/// The part of a score that one group of cases gives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GroupScore {
    pub name: String,
    /// Null where the work is not fully graded.
    pub points: Option<f64>,
    /// Null if a checker's points have no bound.
    pub max: Option<f64>,
    /// Why it, or a group around it, gives less than its cases earn, a sentence each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<String>,
}

/// Contestants whose programs for one puzzle differ in nothing but whitespace and file names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Identical {
    pub puzzle: PuzzleId,
    pub submissions: Vec<Arc<str>>,
}

/// What `grade` found wrong with one program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Diagnosis {
    pub submission: Arc<str>,
    pub puzzle: PuzzleId,
    #[serde(flatten)]
    pub conclusion: Conclusion,
}

/// What a program's outputs show to be wrong with it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Conclusion {
    /// The ids of the catalogued mistake, or the two, that reproduce every output. It may be empty.
    pub mistakes: Vec<String>,
    /// How many outputs were compared.
    pub compared: usize,
    /// The ids of the rules that it breaks. It may be empty.
    pub rules: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub causes: Vec<Cause>,
}

/// One thing that a program does wrong.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Cause {
    /// The id of the rule that this breaks, unless it is no one rule.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// What goes wrong. It has nothing of any input in it.
    pub summary: String,
    /// Where it goes wrong and where it does not, in a sentence or two.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<String>,
    /// Only hidden cases show it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
}

impl Conclusion {
    pub fn is_empty(&self) -> bool {
        self.mistakes.is_empty() && self.causes.is_empty()
    }
}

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
