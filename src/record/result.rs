//! One program on one input.

use super::Status;
use crate::analysis::diagnose::Behaviour;
use crate::compare::{Comparison, diff};
use crate::digest::Digest;
use crate::games::Subject;
use crate::limits::{Kib, Millis};
use crate::text::excerpt;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// From best to worst.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    #[default]
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// The case's fault.
    CaseError,
    /// The fault of the machine or of tilejudge.
    JudgeError,
}

impl Verdict {
    pub fn status(self) -> Status {
        match self {
            Self::Accepted => Status::Success,
            Self::CaseError | Self::JudgeError => Status::Unjudged,
            _ => Status::Failed,
        }
    }

    /// Whether it is the program's fault.
    pub fn is_failure(self) -> bool {
        self.status() == Status::Failed
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong answer",
            Self::TimeLimit => "time limit",
            Self::MemoryLimit => "memory limit",
            Self::OutputLimit => "output limit",
            Self::RuntimeError => "runtime error",
            Self::CompileError => "compile error",
            Self::CaseError => "case error",
            Self::JudgeError => "judge error",
        }
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.label())
    }
}

/// A verdict and its evidence. In all of its text, control codes and invalid UTF-8 are escaped.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Outcome {
    pub verdict: Verdict,
    /// What went wrong: a sentence, the compiler's message or the case's error.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<Arc<str>>,
    /// Lines that start with `-` are expected, and lines that start with `+` were printed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diff: Option<Box<str>>,
    /// The start of a failed program's output.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actual: Option<Box<str>>,
    /// A hash of the whole of a wrong output, as the comparison sees it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output_digest: Option<Digest>,
    /// What the program wrote to stderr, or both ends of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stderr: Option<Box<str>>,
    /// CPU time over all of the program's processes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<Millis>,
    /// Peak resident memory over all of the program's processes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memory_kib: Option<Kib>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exit_code: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub signal: Option<i32>,
    /// A difference between this machine and CodinGame that may bear on a failure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<Arc<str>>,
}

impl Outcome {
    pub const MAX_OUTPUT_CHARS: usize = 2000;

    pub fn error(verdict: Verdict, message: impl AsRef<str>) -> Self {
        Self {
            verdict,
            message: Some(crate::text::printable(message.as_ref()).into()),
            ..Self::default()
        }
    }

    pub fn compare(mode: Comparison, expected: &[u8], actual: &[u8]) -> Self {
        if mode.accepts(expected, actual) {
            return Self::default();
        }
        Self {
            diff: Some(diff(mode, expected, actual).into()),
            actual: Some(excerpt(actual, Self::MAX_OUTPUT_CHARS).into()),
            output_digest: Some(mode.digest(actual)),
            ..Self::error(Verdict::WrongAnswer, mode.describe(expected, actual))
        }
    }

    /// The wrong output with plain line ends, unless it is blank or was too long to keep whole.
    pub fn whole_output(&self) -> Option<String> {
        let actual = self
            .actual
            .as_deref()
            .filter(|actual| self.verdict == Verdict::WrongAnswer && !actual.ends_with('…'))?;
        // The output is stored with its control codes escaped.
        let line_end = if actual.contains('\n') { "\n" } else { "\\r" };
        let mut output = String::new();
        for mut line in actual.split(line_end) {
            while let Some(rest) = ["\\r", "\\t", " "]
                .iter()
                .find_map(|blank| line.strip_suffix(blank))
            {
                line = rest;
            }
            output.extend([line, "\n"]);
        }
        (!output.trim().is_empty()).then_some(output)
    }

    /// `None` where no mistake in the catalogue could say what happens, as with a limit.
    pub fn behaviour(&self) -> Option<Behaviour> {
        match self.verdict {
            Verdict::Accepted => Some(Behaviour::Right),
            Verdict::WrongAnswer => self.output_digest.map(Behaviour::Printed),
            Verdict::RuntimeError => Some(Behaviour::Crashed),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CaseResult {
    /// The contestant's folder name or file stem.
    pub submission: Arc<str>,
    pub puzzle: Subject,
    /// The path below the cases folder, less the extension and the layout's own parts.
    pub case: Arc<str>,
    #[serde(flatten)]
    pub outcome: Outcome,
}

impl CaseResult {
    pub fn same_program(&self, other: &Self) -> bool {
        self.submission == other.submission && self.puzzle == other.puzzle
    }
}
