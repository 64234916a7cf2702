//! What a report stores of a puzzle.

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

    /// The id as it is written.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<CompactString> for PuzzleId {
    type Error = &'static str;

    fn try_from(name: CompactString) -> Result<Self, Self::Error> {
        let is_plain = name.starts_with(char::is_alphanumeric)
            && name
                .chars()
                .all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'))
            && name.chars().count() <= Self::MAX_CHARS;
        if is_plain {
            Ok(Self(name.to_lowercase()))
        } else {
            Err("a puzzle's name is a letter or digit, and then up to 99 of those, `-` and `_`")
        }
    }
}

impl fmt::Display for PuzzleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Cases that share some points equally.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Group {
    pub name: String,
    pub points: f64,
    /// How the ids of its cases start. A case belongs to the first group that fits it.
    pub prefix: String,
}

impl Group {
    /// The groups of a puzzle whose cases all count alike.
    pub fn all_alike() -> Vec<Self> {
        vec![Self {
            name: "all".to_owned(),
            points: 100.0,
            prefix: String::new(),
        }]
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_plain_name_is_an_id_and_no_other() {
        let read =
            |name: &str| PuzzleId::try_from(CompactString::from(name)).map(|id| id.to_string());
        assert_eq!(read("Add-Them_2"), Ok("add-them_2".to_owned()));
        for name in ["", "../x", "a b", "=1", "-x", "<b>", &"a".repeat(101)] {
            assert!(read(name).is_err(), "{name}");
        }
    }
}
