//! The texts that a report keeps so that it can show a failure.

use super::PuzzleId;
use crate::base::text::clip;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A case's text, for showing a failure and for diagnosis.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CaseText {
    pub case: Arc<str>,
    pub puzzle: PuzzleId,
    /// As programs received it, up to 49,152 characters.
    pub input: String,
    /// The input is too long to keep whole.
    #[serde(default)]
    pub cut: bool,
    /// The expected output. One of over 49,152 characters is cut, and ends in `…`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    /// What a package tells those who fail it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
}

impl CaseText {
    /// Above the size of any fair input.
    pub const MAX_CHARS: usize = 48 * 1024;

    /// Cuts texts that are very long.
    pub fn new(case: Arc<str>, puzzle: PuzzleId, input: &str, expected: &str) -> Self {
        let kept = clip(input, Self::MAX_CHARS);
        Self {
            case,
            puzzle,
            cut: kept != input,
            input: kept.into_owned(),
            expected: Some(clip(expected, Self::MAX_CHARS).into_owned()),
            hint: None,
        }
    }
}

/// One file of a program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SourceText {
    pub submission: Arc<str>,
    pub puzzle: PuzzleId,
    /// The path below `--submissions`.
    pub file: String,
    /// A program's files keep 100,000 characters between them. One that is cut ends in `…`.
    pub text: String,
}

impl SourceText {
    /// What is kept of all of one program's files together.
    pub const MAX_CHARS: usize = 100_000;
}
