//! Who handed in what.

use super::PuzzleId;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// All that one contestant handed in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Submission {
    pub name: Arc<str>,
    /// The Canvas or Moodle id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lms_id: Option<String>,
    #[serde(default)]
    pub programs: Vec<ProgramFile>,
    /// The files that were not graded.
    #[serde(default)]
    pub skipped: Vec<Skipped>,
}

/// The file that was graded for one puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ProgramFile {
    pub puzzle: PuzzleId,
    /// The path below `--submissions`, or the text of `--cmd`.
    pub file: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// Other code in the hand-in that was left out, and that this file may need.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub companions: Vec<String>,
}

/// A file that was handed in and not graded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Skipped {
    pub file: String,
    pub reason: String,
    /// It may be a program that the contestant lacks, so the run ends with exit code 2.
    pub needs_attention: bool,
}
