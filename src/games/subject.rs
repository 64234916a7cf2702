//! Which puzzle a case or a result belongs to.

use super::Puzzle;
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// The puzzle's name, `none` for any other puzzle, or `unknown` when it cannot be told.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    schemars::JsonSchema,
)]
#[serde(into = "&'static str", try_from = "String")]
#[schemars(with = "String")]
pub enum Subject {
    Known(Puzzle),
    /// Graded against its expected files alone.
    Other,
    Unknown,
}

impl Subject {
    pub fn name(self) -> &'static str {
        match self {
            Self::Known(puzzle) => puzzle.name(),
            Self::Other => "none",
            Self::Unknown => "unknown",
        }
    }

    pub fn puzzle(self) -> Option<Puzzle> {
        match self {
            Self::Known(puzzle) => Some(puzzle),
            Self::Other | Self::Unknown => None,
        }
    }

    /// What `--puzzle` may name.
    pub fn choices() -> impl Iterator<Item = Self> {
        Puzzle::ALL
            .into_iter()
            .map(Self::Known)
            .chain([Self::Other])
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Subject {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::choices()
            .chain([Self::Unknown])
            .find(|subject| subject.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| format!("no puzzle is named `{name}`"))
    }
}

impl From<Subject> for &'static str {
    fn from(subject: Subject) -> Self {
        subject.name()
    }
}

impl TryFrom<String> for Subject {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}
