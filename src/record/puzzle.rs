//! What a report stores of a puzzle.

use super::Group;
use crate::base::limits::Limits;
use compact_str::CompactString;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A puzzle's name, `none` for any other puzzle, or `unknown` when it cannot be told.
///
/// It has only letters, digits, `-` and `_`, so it is safe in a file name and in every report.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(try_from = "CompactString")]
#[schemars(with = "String")]
pub struct PuzzleId(#[schemars(with = "String")] CompactString);

impl PuzzleId {
    /// A puzzle that is graded against its expected files alone.
    pub const NONE: Self = Self::fixed("none");
    /// Of a case whose puzzle cannot be told.
    pub const UNKNOWN: Self = Self::fixed("unknown");
    const MAX_CHARS: usize = 100;

    /// An id that is written in the code.
    pub const fn fixed(name: &'static str) -> Self {
        Self(CompactString::const_new(name))
    }

    /// The id that is nearest to any name: `Add them!` gives `add-them`.
    pub fn from_name(name: &str) -> Self {
        const ROOM_FOR_A_NUMBER: usize = 20;
        let words = crate::base::text::words_of(name).join("-");
        let letters = words.chars().take(Self::MAX_CHARS - ROOM_FOR_A_NUMBER);
        let id = Self(letters.collect());
        match id.as_str() {
            "" => Self::fixed("puzzle"),
            "none" | "unknown" => Self(compact_str::format_compact!("{id}-puzzle")),
            _ => id,
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a puzzle's name is a letter or digit, and then up to 99 of those, `-` and `_`")]
pub struct BadPuzzleId;

impl TryFrom<CompactString> for PuzzleId {
    type Error = BadPuzzleId;

    fn try_from(name: CompactString) -> Result<Self, Self::Error> {
        let is_allowed = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
        let is_plain = name.starts_with(char::is_alphanumeric)
            && name.chars().all(is_allowed)
            && name.chars().count() <= Self::MAX_CHARS;
        is_plain
            .then(|| Self(name.to_lowercase()))
            .ok_or(BadPuzzleId)
    }
}

impl std::str::FromStr for PuzzleId {
    type Err = BadPuzzleId;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        CompactString::from(name).try_into()
    }
}

impl fmt::Display for PuzzleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A puzzle of the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PuzzleSize {
    pub puzzle: PuzzleId,
    /// How many of its cases can be graded. For `stress` it is 1.
    pub cases: usize,
    #[serde(default = "Group::all_alike")]
    pub groups: Vec<Group>,
    /// Absent where they are those of `settings`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limits: Option<Limits>,
}

/// What has no partner: programs without cases, and puzzles without a program.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Unmatched {
    pub programs: Vec<UnmatchedProgram>,
    pub puzzles: Vec<PuzzleId>,
}

/// A source file that no puzzle's cases are for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct UnmatchedProgram {
    pub file: String,
    pub reason: String,
}

impl Unmatched {
    pub fn is_empty(&self) -> bool {
        self.programs.is_empty() && self.puzzles.is_empty()
    }
}
