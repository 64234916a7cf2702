//! One program on one input.

use super::{Credit, PuzzleId, Status};
use crate::base::compare::Difference;
use crate::base::digest::Digest;
use crate::base::limits::{Kib, Millis};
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
    /// The program had been stopped for its time-outs. It earns no points.
    NotRun,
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
    /// The exit code that it leads to.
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

    /// Whether a fault of the case or of the judge stood in the way.
    pub fn is_unjudged(self) -> bool {
        self.status() == Status::Unjudged
    }

    /// Whether the program was run on the input and judged, for better or worse.
    pub fn is_of_an_execution(self) -> bool {
        !matches!(self, Self::CompileError | Self::NotRun) && !self.is_unjudged()
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::NotRun => "not run",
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

/// A line of a contestant's source.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Location {
    /// Its path below the folder that holds all of the program's files.
    pub file: String,
    /// From 1.
    pub line: u32,
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}, line {}", self.file, self.line)
    }
}

/// What one more execution of a failure showed, under sanitizers. It has no part in the verdict.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Inspection {
    /// The undefined behaviour that stopped it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    /// Where it stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    /// The compiler's serious warnings, each with its place.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// Why there was no such execution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unavailable: Option<String>,
}

/// A verdict and its evidence. In all of its text, control codes and invalid UTF-8 are escaped.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Outcome {
    pub verdict: Verdict,
    /// What went wrong: a sentence, the compiler's message or the case's error. A checker's message
    /// is here whatever the verdict is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<Arc<str>>,
    /// What the contestant is told in place of `message`, where that is for the judges alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team_message: Option<Arc<str>>,
    /// The checker's partial points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub credit: Option<Credit>,
    /// Up to 30 lines. Those that start with `-` are expected, and those with `+` were printed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diff: Option<Box<str>>,
    /// Both ends of a failed dialogue. Lines that start with `<` were said to the program, and those
    /// with `>` by it. `---` parts two passes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub transcript: Option<Box<str>>,
    /// It is a time limit because the program and the interactor each waited for the other.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub deadlock: bool,
    /// What to change, where the answer is right and its form is not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difference: Option<Box<Difference>>,
    /// A failed program's output, up to twice the expected one's size and 2,000 characters more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actual: Option<Box<str>>,
    /// A hash of the whole of a wrong output, as the comparison sees it, or of an interactor's objection.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output_digest: Option<Digest>,
    /// What the program wrote to stderr, or the first 400 and the last 1,200 characters of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stderr: Option<Box<str>>,
    /// CPU time over all of the program's processes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<Millis>,
    /// Peak resident memory over all of the program's processes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memory_kib: Option<Kib>,
    /// The program was started warm. Its time then leaves out the start of its runtime, and its
    /// memory takes in the host's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub warm: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exit_code: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub signal: Option<i32>,
    /// Where the program crashed, where the sanitizers stopped it, or the line of a finding's `fix`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Box<Location>>,
    /// Only a finding has one, and a program's smallest failure with each verdict.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inspection: Option<Box<Inspection>>,
    /// A difference between this machine and CodinGame that may bear on a failure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<Arc<str>>,
}

impl Outcome {
    /// How much of an output `actual` keeps: all of a near miss, and only the start of a flood.
    pub fn max_output_chars(expected: &str) -> usize {
        const ANY_OUTPUT: usize = 2000;
        (ANY_OUTPUT + 2 * expected.len()).min(super::CaseText::MAX_CHARS)
    }

    /// `actual` with plain line ends, unless it was too long to keep whole.
    pub fn plain_output(actual: &str) -> Option<String> {
        if actual.ends_with('…') {
            return None;
        }
        // The output is stored with its control codes escaped.
        let line_end = if actual.contains('\n') { "\n" } else { "\\r" };
        let blanks = ["\\r", "\\t", " "];
        let mut output = String::new();
        for mut line in actual.split(line_end) {
            while let Some(rest) = blanks.iter().find_map(|blank| line.strip_suffix(blank)) {
                line = rest;
            }
            output.extend([line, "\n"]);
        }
        Some(output)
    }

    /// Whether both have the same verdict and, if it is a wrong answer, the same output.
    pub fn is_like(&self, other: &Self) -> bool {
        self.verdict == other.verdict && self.output_digest == other.output_digest
    }

    /// Takes the inspection's place for its own, unless a traceback has given one.
    pub fn adopt_location(&mut self) {
        let found = (self.inspection.as_ref()).and_then(|one| one.location.clone());
        self.location = self.location.take().or(found.map(Box::new));
    }

    /// A verdict with only a message for evidence.
    pub fn error(verdict: Verdict, message: impl AsRef<str>) -> Self {
        Self {
            verdict,
            message: Some(crate::base::text::printable(message.as_ref()).into()),
            ..Self::default()
        }
    }
}

/// One contestant's outcome on one case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CaseResult {
    /// The contestant's folder name or file stem.
    pub submission: Arc<str>,
    pub puzzle: PuzzleId,
    /// The path below the cases folder, less the extension and the layout's own parts.
    pub case: Arc<str>,
    #[serde(flatten)]
    pub outcome: Outcome,
}

impl CaseResult {
    /// Whether both are of one contestant and one puzzle.
    pub fn same_program(&self, other: &Self) -> bool {
        self.submission == other.submission && self.puzzle == other.puzzle
    }
}
