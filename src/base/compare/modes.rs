//! The modes of `--compare` and of `compare` in `puzzle.toml`.
//!
//! To add one, add a variant to [`Comparison`], and say in `units` what must be equal. The flag, its
//! help, the key and the report's schema follow from that. One that is looser than `Tokens` must
//! change `accepts`, `digest` and `equal_units` too, and `commands/evidence.rs`, which diagnoses by
//! words.

use crate::base::digest::Digest;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What counts as the same output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Comparison {
    /// Ignore line-end style, spaces at line ends and blank lines at the end
    #[default]
    Lines,
    /// Byte for byte
    Exact,
    /// The same words in the same order, however they are spaced
    Tokens,
}

impl Comparison {
    /// The pieces of an output that must be equal.
    pub(super) fn units(self, output: &[u8]) -> Box<dyn Iterator<Item = &[u8]> + '_> {
        let pieces = output.split(u8::is_ascii_whitespace);
        match self {
            Self::Lines => Box::new(lines(output)),
            Self::Exact => Box::new(output.split_inclusive(|&byte| byte == b'\n')),
            Self::Tokens => Box::new(pieces.filter(|word| !word.is_empty())),
        }
    }

    /// Whether `actual` counts as the same output as `expected`.
    pub fn accepts(self, expected: &[u8], actual: &[u8]) -> bool {
        expected == actual || self.units(expected).eq(self.units(actual))
    }

    /// The mode that accepts all that any of these does, unless one is missing.
    pub fn loosest(modes: impl Iterator<Item = Option<Self>>) -> Option<Self> {
        let strictness = |mode: &Self| {
            [Self::Tokens, Self::Lines, Self::Exact]
                .iter()
                .position(|one| one == mode)
        };
        modes
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .min_by_key(strictness)
    }

    /// Equal for two outputs exactly when one is accepted for the other.
    pub fn digest(self, output: &[u8]) -> Digest {
        Digest::of(self.units(output))
    }

    /// One line on how a rejected output differs.
    pub fn describe(self, expected: &[u8], actual: &[u8]) -> String {
        if actual.trim_ascii().is_empty() {
            "the output is empty".to_owned()
        } else {
            let unit = if self == Self::Tokens { "word" } else { "line" };
            let place = self.equal_units(expected, actual) + 1;
            format!("the output differs at {unit} {place}")
        }
    }

    /// How many units come before the first that differs.
    pub(super) fn equal_units(self, expected: &[u8], actual: &[u8]) -> usize {
        let pairs = self.units(expected).zip(self.units(actual));
        pairs.take_while(|(left, right)| left == right).count()
    }
}

/// Lines ended by LF, CRLF or CR, less trailing spaces and the blank lines at the end.
fn lines(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = output.trim_ascii_end();
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let end = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (line, ending) = rest.split_at(end.unwrap_or(rest.len()));
        rest = match ending {
            [b'\r', b'\n', after @ ..] | [_, after @ ..] | after => after,
        };
        Some(line.trim_ascii_end())
    })
}
