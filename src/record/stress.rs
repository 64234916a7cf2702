//! What `stress` records.

use super::PuzzleId;
use super::{Conclusion, Location, Outcome, Verdict};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// How one program fared on generated inputs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Trial {
    pub submission: Arc<str>,
    pub puzzle: PuzzleId,
    pub verdict: Verdict,
    /// How many inputs it passed before any failure.
    pub passed: usize,
    /// Why it could not be tried.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<Arc<str>>,
    /// It was started warm on some of the inputs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub warm: bool,
}

/// An input that a program fails on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Finding {
    pub submission: Arc<str>,
    pub puzzle: PuzzleId,
    #[serde(flatten)]
    pub outcome: Outcome,
    pub input: String,
    pub expected: String,
    #[serde(flatten)]
    pub conclusion: Conclusion,
    /// Its input is known to be legal. If not, it is a proposal, and counts against nobody.
    #[serde(default = "is_confirmed")]
    pub confirmed: bool,
    /// An edit of one line, after which the program passes every case and a fresh search.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    /// In place of `fix`, where each of a few lines has one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fixes: Vec<Fix>,
    /// It breaks only a house rule. The program may have another finding, which comes first.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub house_rule: bool,
    /// The number of the generated input that failed first, from 1.
    #[serde(default)]
    pub found_at: usize,
    /// How many lines that input had.
    #[serde(default)]
    pub original_lines: usize,
    /// How many bytes it had.
    #[serde(default)]
    pub original_bytes: usize,
    /// Shrinking came to its end within its budget.
    #[serde(default)]
    pub minimal: bool,
    /// Why the input was not shrunk at all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub not_shrunk: Option<String>,
    /// The program behaves differently when it is given this input again.
    #[serde(default)]
    pub flaky: bool,
    /// The input is a hidden case's, or may have been made from one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// A command that shows the failure again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reproduce: Option<String>,
}

/// A change to one line that mends a program.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Fix {
    #[serde(flatten)]
    pub location: Location,
    /// A contestant is not shown it.
    #[serde(flatten)]
    pub edit: Option<Edit>,
}

/// A line, without its indentation.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Edit {
    pub before: String,
    pub after: String,
}

impl Finding {
    /// `fix` or `fixes`, whichever it has.
    pub fn all_fixes(&self) -> impl Iterator<Item = &Fix> {
        self.fix.iter().chain(&self.fixes)
    }
}

/// A report without the field has no proposals.
fn is_confirmed() -> bool {
    true
}
