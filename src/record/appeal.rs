//! Work that the teacher has put in place of what a contestant handed in.

use super::{PuzzleId, Submission};
use crate::base::digest::Digest;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// One use of `--regrade NAME=PATH`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Appeal {
    pub submission: Arc<str>,
    /// The id that the download has for the contestant.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lms_id: Option<String>,
    /// The hash of the hand-in that it is against. It holds for no other.
    pub hand_in: Option<Digest>,
    /// The name of the file, folder or archive that is graded instead.
    pub name: String,
    /// A hash of that work.
    pub work: Option<Digest>,
    /// Where the work is the hand-in's own folder: the path in it of the file that was picked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    /// Where the work is one file: those beside it that it names, and may need.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub companions: Vec<String>,
    /// The puzzles for which that work is graded.
    pub puzzles: Vec<PuzzleId>,
    /// What each of those is known by in a run that gives it another id.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(with = "BTreeMap<String, PuzzleMark>")]
    pub marks: BTreeMap<PuzzleId, PuzzleMark>,
}

/// What an appeal knows of a puzzle, beside its id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PuzzleMark {
    /// The lowest of the hashes of its cases' texts.
    pub cases: Vec<Digest>,
    /// The hand-in's own program for it, if there is one.
    pub replaced: Option<String>,
}

impl PuzzleMark {
    pub const MAX_CASES: usize = 16;

    /// Whether it has over half of its cases in common with a puzzle that has `cases`.
    pub fn has_most_of(&self, cases: &[Digest]) -> bool {
        let shared = cases.iter().filter(|one| self.cases.contains(one)).count();
        2 * shared > cases.len().max(self.cases.len())
    }
}

impl Appeal {
    /// Whether it is this contestant's, whose name may have changed in the download.
    pub fn is_of(&self, submission: &Submission) -> bool {
        match (&self.lms_id, &submission.lms_id) {
            (Some(own), Some(other)) => own == other,
            _ => self.submission == submission.name,
        }
    }

    /// The same appeal, for just the puzzles to which `new_id` gives an id.
    pub fn for_puzzles(&self, new_id: impl Fn(&PuzzleId) -> Option<PuzzleId>) -> Self {
        let marks = self.marks.iter();
        Self {
            puzzles: self.puzzles.iter().filter_map(&new_id).collect(),
            marks: (marks.filter_map(|(id, mark)| Some((new_id(id)?, mark.clone())))).collect(),
            ..self.clone()
        }
    }

    /// Whether it is against just this hand-in.
    pub fn is_against(&self, submission: &Submission) -> bool {
        self.is_of(submission) && self.hand_in == submission.hand_in
    }
}

impl std::fmt::Display for Appeal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{} is graded for {}, in place of what was handed in",
            self.name,
            crate::base::text::listed(self.puzzles.iter().map(PuzzleId::as_str))
        )
    }
}
