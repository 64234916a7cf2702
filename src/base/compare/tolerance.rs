//! Word-by-word comparison with a tolerance for numbers, by the rules of Kattis's default
//! validator.

use crate::base::text::excerpt;
use std::iter::zip;
use std::str::FromStr;

const MAX_QUOTED_CHARS: usize = 40;

/// How far a number may be off. It is finite, and not negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance(f64);

#[derive(Debug, thiserror::Error)]
#[error("a tolerance is a number that is not negative, such as 1e-6")]
pub struct BadTolerance;

impl FromStr for Tolerance {
    type Err = BadTolerance;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let tolerance = number(text.as_bytes()).filter(|&value| value >= 0.0);
        tolerance.map(Self).ok_or(BadTolerance)
    }
}

impl std::fmt::Display for Tolerance {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:e}", self.0)
    }
}

/// What two words must share to count as the same. The default is Kattis's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TokenRules {
    case_sensitive: bool,
    space_sensitive: bool,
    absolute: Option<Tolerance>,
    relative: Option<Tolerance>,
}

/// Why the flags of Kattis's default validator cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum BadFlag {
    #[error("the default validator has no flag `{0}`")]
    Unknown(String),
    #[error("after {0}, {1}")]
    NoTolerance(String, BadTolerance),
}

/// The first difference that counts. Words are counted from 1.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Mismatch {
    #[error("the output is empty")]
    Empty,
    #[error("the output ends before word {0}, {1}")]
    Missing(usize, String),
    #[error("the output should end before word {0}, {1}")]
    Extra(usize, String),
    #[error("word {0} is {1}, and should be {2}")]
    Word(usize, String, String),
    #[error("word {0} is {1}, and should be {2}, give or take {3:.1e}")]
    Number(usize, String, String, f64),
    #[error("the whitespace before word {0} differs")]
    Space(usize),
    #[error("the whitespace at the end differs")]
    LastSpace,
}

/// A decimal number. `nan`, `inf` and whatever is too large for an `f64` are none.
pub fn number(word: &[u8]) -> Option<f64> {
    let value: f64 = std::str::from_utf8(word).ok()?.parse().ok()?;
    value.is_finite().then_some(value)
}

fn is_space(byte: u8) -> bool {
    const VERTICAL_TAB: u8 = 0x0b;
    byte.is_ascii_whitespace() || byte == VERTICAL_TAB
}

/// Each word, after the whitespace before it. The last word is empty.
fn words(text: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let (space, after) = rest?.split_at(rest?.iter().take_while(|&&b| is_space(b)).count());
        let (word, after) = after.split_at(after.iter().take_while(|&&b| !is_space(b)).count());
        rest = (!word.is_empty()).then_some(after);
        Some((space, word))
    })
}

impl TokenRules {
    /// Words must be equal, but numbers may be off by `tolerance`, absolutely or relatively.
    pub fn within(tolerance: Tolerance) -> Self {
        Self {
            case_sensitive: true,
            space_sensitive: false,
            absolute: Some(tolerance),
            relative: Some(tolerance),
        }
    }

    /// Reads the flags of Kattis's default validator. Of two tolerances of a kind, the last counts.
    pub fn from_flags(flags: &[String]) -> Result<Self, BadFlag> {
        let mut rules = Self::default();
        let mut flags = flags.iter();
        while let Some(flag) = flags.next() {
            let mut tolerance = || {
                let parsed = flags.next().map_or("", String::as_str).parse();
                (parsed.map(Some)).map_err(|why| BadFlag::NoTolerance(flag.clone(), why))
            };
            match flag.as_str() {
                "case_sensitive" => rules.case_sensitive = true,
                "space_change_sensitive" => rules.space_sensitive = true,
                "float_absolute_tolerance" => rules.absolute = tolerance()?,
                "float_relative_tolerance" => rules.relative = tolerance()?,
                "float_tolerance" => {
                    rules.absolute = tolerance()?;
                    rules.relative = rules.absolute;
                }
                _ => return Err(BadFlag::Unknown(flag.clone())),
            }
        }
        Ok(rules)
    }

    /// Fails at the first difference that counts.
    pub fn compare(&self, expected: &[u8], actual: &[u8]) -> Result<(), Mismatch> {
        let quoted = |word| excerpt(word, MAX_QUOTED_CHARS);
        let pairs = zip(words(expected), words(actual));
        for (place, ((wanted_space, wanted), (printed_space, printed))) in zip(1.., pairs) {
            let space_differs = self.space_sensitive && wanted_space != printed_space;
            return Err(match (wanted, printed) {
                ([], []) if space_differs => Mismatch::LastSpace,
                ([], []) => break,
                (_, []) if place == 1 => Mismatch::Empty,
                (_, []) => Mismatch::Missing(place, quoted(wanted)),
                ([], _) => Mismatch::Extra(place, quoted(printed)),
                _ if space_differs => Mismatch::Space(place),
                _ if self.accepts_word(wanted, printed) => continue,
                _ if let Some((_, most)) = number(printed).and(self.allowance(wanted)) => {
                    Mismatch::Number(place, quoted(printed), quoted(wanted), most)
                }
                _ => Mismatch::Word(place, quoted(printed), quoted(wanted)),
            });
        }
        Ok(())
    }

    /// `expected` with each word that `actual` has right written as it is there, so that a diff
    /// of the two shows only what counts.
    pub fn aligned(&self, expected: &[u8], actual: &[u8]) -> Vec<u8> {
        let mut printed_words = words(actual).map(|(_, word)| word);
        let mut aligned = Vec::with_capacity(expected.len());
        for (space, wanted) in words(expected) {
            let right = (printed_words.next()).filter(|word| self.accepts_word(wanted, word));
            aligned.extend_from_slice(space);
            aligned.extend_from_slice(right.unwrap_or(wanted));
        }
        aligned
    }

    /// The value of an expected word, and how far from it an output may be, if a tolerance applies.
    fn allowance(&self, wanted: &[u8]) -> Option<(f64, f64)> {
        self.absolute.or(self.relative)?;
        let value = number(wanted)?;
        let absolute = self.absolute.map_or(0.0, |tolerance| tolerance.0);
        let relative = self.relative.map_or(0.0, |tolerance| tolerance.0);
        Some((value, absolute.max(relative * value.abs())))
    }

    fn accepts_word(&self, wanted: &[u8], printed: &[u8]) -> bool {
        if wanted == printed {
            return true;
        }
        match self.allowance(wanted) {
            Some((value, most)) => number(printed).is_some_and(|printed| {
                // In binary, 0.4 - 0.3 is a little more than 0.1.
                let rounding = 2.0 * f64::EPSILON * value.abs().max(printed.abs());
                (printed - value).abs() <= most + rounding.min(most / 1000.0)
            }),
            None => !self.case_sensitive && wanted.eq_ignore_ascii_case(printed),
        }
    }
}
