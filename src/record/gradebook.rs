//! What was done to the teacher's gradebook.

use super::PuzzleId;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What went into `gradebook.csv`, and what did not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct GradebookSummary {
    pub columns: Vec<FilledColumn>,
    /// Who is on the list, and handed in no program.
    pub no_work: Vec<String>,
    /// Who is on the list, and has work that was not graded.
    pub not_graded: Vec<String>,
    /// The submissions that fit no row, or several, each with the reason.
    pub not_listed: Vec<String>,
    /// Whose cells say that they are excused, and were left so.
    pub excused: Vec<String>,
    /// The grades that were there and have changed, as `NAME: OLD → NEW`.
    pub changed: Vec<String>,
}

/// One column that was filled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FilledColumn {
    pub title: String,
    /// The puzzles whose points are added up in it.
    pub puzzles: Vec<PuzzleId>,
    /// What full marks are in it. Null where the file does not say.
    pub out_of: Option<f64>,
    /// How many cells were written.
    pub grades: usize,
}
