//! What is concluded from all of a program's results.

use super::PuzzleId;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One contestant's points on one puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Score {
    pub submission: Arc<str>,
    pub puzzle: PuzzleId,
    /// Null where the work is not fully graded.
    pub points: Option<f64>,
    /// Null if a checker's points have no bound.
    pub max: Option<f64>,
    /// How many cases were passed. For `stress`, a puzzle counts as one case.
    pub passed: usize,
    /// How many were judged or, for a contestant who handed in no program, how many there are.
    pub total: usize,
    pub groups: Vec<GroupScore>,
}

/// The part of a score that one group of cases gives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GroupScore {
    pub name: String,
    /// Null where the work is not fully graded.
    pub points: Option<f64>,
    /// Null if a checker's points have no bound.
    pub max: Option<f64>,
}

/// Contestants whose programs for one puzzle differ in nothing but whitespace and file names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Identical {
    pub puzzle: PuzzleId,
    pub submissions: Vec<Arc<str>>,
}

/// The mistakes that reproduce one program's outputs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Diagnosis {
    pub submission: Arc<str>,
    pub puzzle: PuzzleId,
    /// The ids of one mistake, or of two that are both made.
    pub mistakes: Vec<String>,
    /// How many outputs they reproduce: all that were compared.
    pub compared: usize,
}
