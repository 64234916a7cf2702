//! What was done to the teacher's gradebook.

use super::PuzzleId;
use crate::base::text::rounded;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

/// What went into `gradebook.csv`, and what did not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct GradebookSummary {
    pub columns: Vec<FilledColumn>,
    /// One for each submission and column.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub entered: Vec<EnteredGrade>,
    /// Who is on the list, and handed in no program.
    pub no_work: Vec<String>,
    /// Who is on the list, and has work that was not graded.
    pub not_graded: Vec<String>,
    /// The submissions that fit no row, or several, each with the reason.
    pub not_listed: Vec<String>,
    /// The puzzles that were graded, and for which no column was chosen.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub without_column: Vec<PuzzleId>,
    /// Whose new grade Moodle will skip, as the worksheet says that it cannot be changed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub locked: Vec<String>,
    /// Whose cells say that they are excused, and were left so.
    pub excused: Vec<String>,
    /// The grades that were there and have changed, as `NAME: OLD → NEW`.
    pub changed: Vec<String>,
    /// Who got a grade for what Moodle calls a draft, as `NAME: STATUS`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub drafts: Vec<String>,
    /// Work from Canvas that has a student's id and not their name, as a group's does.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<String>,
    /// Who has no work under their own id, and may be a member of one of `groups`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub maybe_in_a_group: Vec<String>,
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

/// What one submission got in one column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EnteredGrade {
    pub submission: Arc<str>,
    /// The column's title, without Canvas's number for it.
    pub column: String,
    pub grade: f64,
    /// It is 100 for a percentage, and null for points that were not scaled.
    pub out_of: Option<f64>,
}

impl GradebookSummary {
    /// Notes a grade. A team's is noted once.
    pub fn enter(&mut self, submission: &Arc<str>, column: &str, grade: f64, out_of: Option<f64>) {
        let entered = EnteredGrade {
            submission: submission.clone(),
            column: column.to_owned(),
            grade,
            out_of,
        };
        if !self.entered.contains(&entered) {
            self.entered.push(entered);
        }
    }

    /// Whether an import of the file would leave any work without its grade.
    pub fn lacks_grades(&self) -> bool {
        !(self.not_graded.is_empty()
            && self.not_listed.is_empty()
            && self.without_column.is_empty()
            && self.locked.is_empty())
    }
}

/// `18.89 of 20`
impl fmt::Display for EnteredGrade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&rounded(self.grade))?;
        self.out_of
            .map_or(Ok(()), |out_of| write!(f, " of {}", rounded(out_of)))
    }
}
