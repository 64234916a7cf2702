//! Whether an output is the expected one.

mod diff;
mod testlib;
mod tolerance;

pub use diff::{DiffLine, diff};
pub use testlib::TestlibReply;
pub use tolerance::{TokenRules, Tolerance, number};

use crate::base::digest::Digest;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What counts as the same output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Comparison {
    /// Ignore line-end style, spaces at line ends and blank lines at the end
    #[default]
    Lines,
    /// Byte for byte
    Exact,
    /// The same words in the same order, however they are spaced
    Tokens,
}

/// The output that a case expects.
#[derive(Clone, Debug)]
pub struct Answer {
    /// UTF-8 with LF line ends.
    pub text: String,
    /// The bytes of its file, where they are not those of `text`.
    pub as_saved: Option<Vec<u8>>,
}

impl Answer {
    /// Whether an output matches the expected file as it was saved, with its own encoding and line
    /// ends.
    pub fn is_file_as_saved(&self, mode: Comparison, output: &[u8]) -> bool {
        self.as_saved
            .as_deref()
            .is_some_and(|saved| mode.accepts(saved, output))
    }
}

impl From<String> for Answer {
    fn from(text: String) -> Self {
        Self {
            text,
            as_saved: None,
        }
    }
}

impl Comparison {
    /// Whether `actual` counts as the same output as `expected`.
    pub fn accepts(self, expected: &[u8], actual: &[u8]) -> bool {
        expected == actual || self.units(expected).eq(self.units(actual))
    }

    /// Equal for two outputs exactly when one is accepted for the other.
    pub fn digest(self, output: &[u8]) -> Digest {
        Digest::of(self.units(output))
    }

    /// The pieces that must be equal.
    fn units(self, output: &[u8]) -> Box<dyn Iterator<Item = &[u8]> + '_> {
        match self {
            Self::Exact => Box::new(output.split_inclusive(|&byte| byte == b'\n')),
            Self::Lines => Box::new(lines(output)),
            Self::Tokens => Box::new(
                output
                    .split(u8::is_ascii_whitespace)
                    .filter(|token| !token.is_empty()),
            ),
        }
    }

    /// One line on how a rejected output differs.
    pub fn describe(self, expected: &[u8], actual: &[u8]) -> String {
        fn ink(output: &[u8]) -> impl Iterator<Item = &u8> {
            output.iter().filter(|byte| !byte.is_ascii_whitespace())
        }
        let lowercase = |output| String::from_utf8_lossy(output).to_lowercase();
        if ink(expected).eq(ink(actual)) {
            "the output differs only in whitespace".to_owned()
        } else if ink(actual).next().is_none() {
            "the output is empty".to_owned()
        } else if actual.len() / 4 <= expected.len()
            && self.accepts(lowercase(expected).as_bytes(), lowercase(actual).as_bytes())
        {
            "the output differs only in letter case".to_owned()
        } else {
            let unit = if self == Self::Tokens { "word" } else { "line" };
            format!(
                "the output differs at {unit} {}",
                self.equal_units(expected, actual) + 1
            )
        }
    }

    fn equal_units(self, expected: &[u8], actual: &[u8]) -> usize {
        self.units(expected)
            .zip(self.units(actual))
            .take_while(|(left, right)| left == right)
            .count()
    }
}

/// Lines ended by LF, CRLF or CR, less trailing spaces and the blank lines at the end.
fn lines(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = output.trim_ascii_end();
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let end = rest
            .iter()
            .position(|byte| matches!(byte, b'\n' | b'\r'))
            .unwrap_or(rest.len());
        let (line, ending) = rest.split_at(end);
        rest = ending
            .strip_prefix(b"\r\n")
            .unwrap_or(ending.get(1..).unwrap_or_default());
        Some(line.trim_ascii_end())
    })
}
