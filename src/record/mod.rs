//! What a run found. It is stored as `report.json`, and every other report is a view of it.

mod baseline;
mod diagnosis;
mod result;
mod settings;
mod shard;
mod stress;

pub use baseline::Changes;
pub use diagnosis::{Diagnosis, MistakeNote};
pub use result::{CaseResult, Outcome, Verdict};
pub use settings::{Containment, ExitCodes, Gap, Settings};
pub use shard::{Shard, ShardMark, merge};
pub use stress::{Finding, Trial};

use crate::games::Subject;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The version of `report.json` that this build writes.
pub const FORMAT: u32 = 1;
/// The submission name of the built-in solvers.
pub const REFERENCE: &str = "reference";

/// One run of `tilejudge grade` or `tilejudge stress`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Run {
    /// The version of this file's format.
    pub format: u32,
    /// The version of tilejudge that wrote it.
    #[serde(default)]
    pub tilejudge: String,
    #[serde(default)]
    pub command: Command,
    /// The run was cut short, so results are missing.
    #[serde(default)]
    pub partial: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<ShardMark>,
    #[serde(default)]
    pub settings: Settings,
    /// Absent when only the built-in solvers ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sandbox: Option<Containment>,
    /// Everyone who was found, whether or not they could be graded.
    #[serde(default)]
    pub submissions: Vec<Submission>,
    /// How many usable cases each puzzle has.
    #[serde(default)]
    pub puzzles: Vec<PuzzleSize>,
    /// From `grade`: a row for each submission and case, in a fixed order.
    pub results: Vec<CaseResult>,
    /// From `grade`: the text of each case that a program failed. A shard keeps every case.
    #[serde(default)]
    pub cases: Vec<CaseText>,
    /// From `grade`: the mistakes that reproduce a program's outputs.
    #[serde(default)]
    pub diagnoses: Vec<Diagnosis>,
    /// From `stress`: a row for each program.
    #[serde(default)]
    pub trials: Vec<Trial>,
    /// From `stress`: the shrunk counterexamples.
    #[serde(default)]
    pub findings: Vec<Finding>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Changes>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    #[default]
    Grade,
    Stress,
}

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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ProgramFile {
    pub puzzle: Subject,
    /// The path below `--submissions`, or the text of `--cmd`.
    pub file: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// Other code in the hand-in that was left out, and that this file may need.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub companions: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Skipped {
    pub file: String,
    pub reason: String,
    /// It may be a program that the contestant lacks, so the run ends with exit code 2.
    pub needs_attention: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PuzzleSize {
    pub puzzle: Subject,
    pub cases: usize,
}

impl PuzzleSize {
    pub fn count(cases: impl Iterator<Item = Subject>) -> Vec<Self> {
        let mut counts = std::collections::BTreeMap::new();
        cases.for_each(|puzzle| *counts.entry(puzzle).or_default() += 1);
        counts
            .into_iter()
            .map(|(puzzle, cases)| Self { puzzle, cases })
            .collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CaseText {
    pub case: Arc<str>,
    pub puzzle: Subject,
    /// As programs received it.
    pub input: String,
    /// The input is too long to keep whole.
    #[serde(default)]
    pub cut: bool,
}

impl CaseText {
    /// Above the size of any fair input.
    const MAX_CHARS: usize = 48 * 1024;

    pub fn new(case: Arc<str>, puzzle: Subject, input: &str) -> Self {
        let kept = crate::text::clip(input, Self::MAX_CHARS);
        Self {
            case,
            puzzle,
            cut: kept != input,
            input: kept.into_owned(),
        }
    }

    pub fn problem(&self) -> Option<Box<dyn crate::games::Problem>> {
        self.puzzle
            .puzzle()
            .filter(|_| !self.cut)?
            .rules()
            .load(&self.input)
            .ok()
    }
}

/// How a command ends. The worst one wins, and its number is the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    Failed = 1,
    Unjudged = 2,
}

/// Why a report cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("it is not a tilejudge report: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error("it has format {0}, and this tilejudge reads format {FORMAT}; upgrade tilejudge")]
    UnknownFormat(u32),
}

/// The one field that every version of a stored JSON format has.
#[derive(Serialize, Deserialize)]
pub struct Versioned {
    pub format: u32,
}

impl Run {
    pub fn new(command: Command, settings: Settings) -> Self {
        Self {
            format: FORMAT,
            tilejudge: env!("CARGO_PKG_VERSION").to_owned(),
            command,
            partial: false,
            shard: None,
            settings,
            sandbox: None,
            submissions: Vec::new(),
            puzzles: Vec::new(),
            results: Vec::new(),
            cases: Vec::new(),
            diagnoses: Vec::new(),
            trials: Vec::new(),
            findings: Vec::new(),
            baseline: None,
        }
    }

    pub fn from_json(json: &[u8]) -> Result<Self, ReadError> {
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        match serde_json::from_slice::<Versioned>(json)?.format {
            FORMAT => Ok(serde_json::from_slice(json)?),
            other => Err(ReadError::UnknownFormat(other)),
        }
    }

    pub fn status(&self) -> Status {
        let verdicts = self
            .results
            .iter()
            .map(|result| result.outcome.verdict)
            .chain(self.trials.iter().map(|trial| trial.verdict));
        let worst = verdicts
            .map(Verdict::status)
            .max()
            .unwrap_or(Status::Success);
        let lost_a_program = self
            .submissions
            .iter()
            .flat_map(|submission| &submission.skipped)
            .any(|file| file.needs_attention);
        let judged_nothing =
            self.shard.is_none() && self.results.is_empty() && self.trials.is_empty();
        match &self.baseline {
            _ if self.partial || lost_a_program || judged_nothing => Status::Unjudged,
            Some(changes) if worst == Status::Failed && changes.newly_failing.is_empty() => {
                Status::Success
            }
            _ => worst,
        }
    }
}
