//! Who handed in what.

use super::PuzzleId;
use crate::base::digest::Digest;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// All that one contestant handed in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Submission {
    pub name: Arc<str>,
    /// The id that the download has for the contestant.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lms_id: Option<String>,
    /// The system that the work was downloaded from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lms: Option<Lms>,
    /// The download says that it was handed in late. That changes no score.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub late: bool,
    /// Who handed it in, where the download lists them apart from its file names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub authors: Vec<Author>,
    /// The name under which the system's bulk upload takes a feedback page.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub feedback_file: Option<String>,
    /// A hash of the files that were handed in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hand_in: Option<Digest>,
    /// What was assumed in reading it, such as that a name has a slip.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(default)]
    pub programs: Vec<ProgramFile>,
    /// The files that were not graded.
    #[serde(default)]
    pub skipped: Vec<Skipped>,
}

impl Submission {
    pub fn program(&self, puzzle: &PuzzleId) -> Option<&ProgramFile> {
        self.programs.iter().find(|one| one.puzzle == *puzzle)
    }
}

/// A learning management system.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Lms {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
}

/// One of the people who handed in a submission.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Author {
    pub name: String,
    /// The school's number or login for them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub email: Option<String>,
}

/// The program that was graded for one puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ProgramFile {
    pub puzzle: PuzzleId,
    /// The path below `--submissions` of the file at which it starts, or the text of `--cmd`.
    pub file: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// Its other files.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<String>,
    /// Other code in the hand-in that was left out, and that it may need.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub companions: Vec<String>,
    /// Files that are as likely to be the program or a part of it, so it must pass every case.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rivals: Vec<String>,
    /// It is only likely to be the program, so it is not graded if it passes no case.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub guessed: bool,
}

impl ProgramFile {
    /// A program of one file, about which there is no doubt.
    pub fn new(puzzle: PuzzleId, file: String, language: Option<String>) -> Self {
        Self {
            puzzle,
            file,
            language,
            others: Vec::new(),
            companions: Vec::new(),
            rivals: Vec::new(),
            guessed: false,
        }
    }
}

/// A file that was handed in and not graded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Skipped {
    pub file: String,
    pub reason: String,
    /// It may be a program that the contestant lacks, so the run ends with exit code 2.
    pub needs_attention: bool,
}

impl std::fmt::Display for Skipped {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.file, self.reason)
    }
}

/// Contestants whose programs for one puzzle differ in nothing but whitespace and file names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Identical {
    pub puzzle: PuzzleId,
    pub submissions: Vec<Arc<str>>,
}
