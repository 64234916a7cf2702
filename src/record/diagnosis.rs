//! What a program's outputs show to be wrong with it.

use super::PuzzleId;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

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
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Cause {
    /// The id of the rule that this breaks, unless it is no one rule.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// What goes wrong. It has nothing of any input in it.
    pub summary: String,
    /// Where it goes wrong and where it does not, in a sentence or two.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<String>,
    /// From `grade`: the cases whose failures are put down to it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<Arc<str>>,
    /// From `stress`: it shows on other inputs, and not on the finding's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub elsewhere: bool,
    /// Only hidden cases show it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
}

/// Programs that fail in the same way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct FailureGroup {
    pub puzzle: PuzzleId,
    pub submissions: Vec<String>,
    /// The smallest case that shows it. There is none for a compile error, or from `stress`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub case: Option<String>,
    /// What they share. It may quote a hidden case.
    pub text: String,
}

impl Conclusion {
    pub fn is_empty(&self) -> bool {
        self.mistakes.is_empty() && self.causes.is_empty()
    }
}
