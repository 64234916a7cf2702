//! Word-by-word comparison with a tolerance for numbers, by the rules of Kattis's default
//! validator.

use crate::base::text::excerpt;
use std::ops::Range;
use std::str::FromStr;

const MAX_QUOTED_CHARS: usize = 40;

/// How far a number may be off. It is finite, and not negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance(f64);

impl FromStr for Tolerance {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match number(text.as_bytes()) {
            Some(tolerance) if tolerance >= 0.0 => Ok(Self(tolerance)),
            _ => Err("a tolerance is a number that is not negative, such as 1e-6"),
        }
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

/// A decimal number. `nan`, `inf` and whatever is too large for an `f64` are none.
pub fn number(word: &[u8]) -> Option<f64> {
    let value: f64 = std::str::from_utf8(word).ok()?.parse().ok()?;
    value.is_finite().then_some(value)
}

fn is_space(byte: u8) -> bool {
    const VERTICAL_TAB: u8 = 0x0b;
    byte.is_ascii_whitespace() || byte == VERTICAL_TAB
}

/// Where each word is.
fn words(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].iter().position(|&byte| !is_space(byte))?;
        let length = text[start..].iter().position(|&byte| is_space(byte));
        end = length.map_or(text.len(), |length| start + length);
        Some(start..end)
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
    pub fn from_flags(flags: &[String]) -> Result<Self, String> {
        let mut rules = Self::default();
        let mut flags = flags.iter();
        while let Some(flag) = flags.next() {
            let mut tolerance = || {
                let parsed = flags.next().map_or("", String::as_str).parse();
                parsed
                    .map(Some)
                    .map_err(|why| format!("after {flag}, {why}"))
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
                _ => return Err(format!("the default validator has no flag `{flag}`")),
            }
        }
        Ok(rules)
    }

    /// Fails with one line on the first difference that counts.
    pub fn compare(&self, expected: &[u8], actual: &[u8]) -> Result<(), String> {
        let quoted = |word| excerpt(word, MAX_QUOTED_CHARS);
        let (mut wanted_words, mut printed_words) = (words(expected), words(actual));
        let (mut wanted_end, mut printed_end) = (0, 0);
        for place in 1_usize.. {
            let (wanted, printed) = match (wanted_words.next(), printed_words.next()) {
                (Some(wanted), Some(printed)) => (wanted, printed),
                (None, None) => break,
                (Some(_), None) if place == 1 => return Err("the output is empty".to_owned()),
                (Some(wanted), None) => {
                    let word = quoted(&expected[wanted]);
                    return Err(format!("the output ends before word {place}, {word}"));
                }
                (None, Some(printed)) => {
                    let word = quoted(&actual[printed]);
                    return Err(format!("the output should end before word {place}, {word}"));
                }
            };
            let spaces = (
                &expected[wanted_end..wanted.start],
                &actual[printed_end..printed.start],
            );
            if self.space_sensitive && spaces.0 != spaces.1 {
                return Err(format!("the whitespace before word {place} differs"));
            }
            (wanted_end, printed_end) = (wanted.end, printed.end);
            let (wanted, printed) = (&expected[wanted], &actual[printed]);
            if !self.accepts_word(wanted, printed) {
                let remark = match (self.allowance(wanted), number(printed)) {
                    (Some((_, most)), Some(_)) => format!(", give or take {most:.1e}"),
                    _ => String::new(),
                };
                let (wanted, printed) = (quoted(wanted), quoted(printed));
                return Err(format!(
                    "word {place} is {printed}, and should be {wanted}{remark}"
                ));
            }
        }
        if self.space_sensitive && expected[wanted_end..] != actual[printed_end..] {
            return Err("the whitespace at the end differs".to_owned());
        }
        Ok(())
    }

    /// `expected` with each word that `actual` has right written as it is there, so that a diff
    /// of the two shows only what counts.
    pub fn aligned(&self, expected: &[u8], actual: &[u8]) -> Vec<u8> {
        let mut aligned = Vec::with_capacity(expected.len());
        let mut copied = 0;
        for (wanted, printed) in words(expected).zip(words(actual)) {
            if self.accepts_word(&expected[wanted.clone()], &actual[printed.clone()]) {
                aligned.extend_from_slice(&expected[copied..wanted.start]);
                aligned.extend_from_slice(&actual[printed]);
                copied = wanted.end;
            }
        }
        aligned.extend_from_slice(&expected[copied..]);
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
