//! The kinds of value that an input holds.

use super::{Count, FieldId};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// Sums and differences of two numbers within this do not overflow.
pub const MAX_NUMBER: i64 = 4_000_000_000_000_000_000;
const MAX_DECIMALS: usize = 9;
/// How many of the cases' words are kept for each field.
const MAX_SEEN: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// In units of its field's last decimal.
    Number(i64),
    Text(String),
}

/// All the values that play one part, such as the weights of a graph's edges.
#[derive(Clone, Debug)]
pub enum Field {
    Number(Numbers),
    Pattern(Pattern),
    Word(Words),
}

#[derive(Clone, Debug)]
pub struct Numbers {
    pub role: Role,
    pub low: i64,
    pub high: i64,
    /// The range in the cases.
    pub seen: RangeInclusive<i64>,
    pub decimals: usize,
    /// Zeros are put before a number that has fewer digits.
    pub width: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Value,
    /// It states how many there are of something.
    Count,
    /// It is such a number that the input leaves out.
    UnstatedCount,
    /// It is one of the numbers in a pattern.
    InPattern,
}

/// Numbers amid fixed text, as in `09:30`.
#[derive(Clone, Debug)]
pub struct Pattern {
    /// What stands before each number, and after the last.
    pub texts: Vec<String>,
    pub numbers: Vec<FieldId>,
    /// It is either one number or a span such as `9-12`.
    pub is_span: bool,
}

#[derive(Clone, Debug)]
pub struct Words {
    pub length: Count,
    /// It is the rest of its line, spaces and all.
    pub has_spaces: bool,
    /// A case has one of its words again, here or in another field, so they are names of things.
    pub has_kin: bool,
    pub alphabet: BTreeSet<char>,
    pub seen: BTreeSet<String>,
    /// Which kinds of character follow which.
    pub steps: BTreeSet<(char, char)>,
}

impl Value {
    pub fn number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(_) => None,
        }
    }

    /// It is empty for a number.
    pub fn text(&self) -> &str {
        match self {
            Self::Number(_) => "",
            Self::Text(text) => text,
        }
    }
}

impl Field {
    pub fn numbers(&self) -> Option<&Numbers> {
        match self {
            Self::Number(numbers) => Some(numbers),
            Self::Pattern(_) | Self::Word(_) => None,
        }
    }

    pub fn numbers_mut(&mut self) -> Option<&mut Numbers> {
        match self {
            Self::Number(numbers) => Some(numbers),
            Self::Pattern(_) | Self::Word(_) => None,
        }
    }

    pub fn words(&self) -> Option<&Words> {
        match self {
            Self::Word(words) => Some(words),
            Self::Number(_) | Self::Pattern(_) => None,
        }
    }

    pub fn has_role(&self, role: Role) -> bool {
        self.numbers().is_some_and(|numbers| numbers.role == role)
    }

    pub fn is_count(&self) -> bool {
        self.has_role(Role::Count) || self.has_role(Role::UnstatedCount)
    }

    /// Whether its cells stand for no word of their own.
    pub fn is_part_of_a_word(&self) -> bool {
        self.has_role(Role::UnstatedCount) || self.has_role(Role::InPattern)
    }

    /// Whether its values can be held against those of `other`.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(own), Self::Number(other)) => own.decimals == other.decimals,
            (Self::Pattern(own), Self::Pattern(other)) => own.texts == other.texts,
            (Self::Word(_), Self::Word(_)) => true,
            _ => false,
        }
    }

    pub fn allows(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Number(numbers), Value::Number(number)) => numbers.range().contains(number),
            (Self::Word(words), Value::Text(text)) => {
                text.chars().all(|letter| words.alphabet.contains(&letter))
            }
            // Its numbers are cells too.
            _ => true,
        }
    }

    /// Takes in a value of a case.
    pub fn observe(&mut self, value: &Value) {
        match (self, value) {
            (Self::Number(numbers), &Value::Number(number)) => {
                numbers.include(number..=number);
                numbers.seen = numbers.range();
            }
            (Self::Word(words), Value::Text(text)) => {
                words.alphabet.extend(text.chars());
                words.steps.extend(super::words::steps(text));
                if words.seen.len() < MAX_SEEN {
                    words.seen.insert(text.clone());
                }
            }
            _ => {}
        }
    }
}

impl Numbers {
    /// Whole numbers, of which none has been seen yet.
    pub fn new(role: Role) -> Self {
        Self {
            role,
            low: MAX_NUMBER,
            high: -MAX_NUMBER,
            seen: 0..=0,
            decimals: 0,
            width: 0,
        }
    }

    /// Numbers that are written as `words` are, if all of those are numbers.
    pub fn like(words: &[&str]) -> Option<Self> {
        let decimals = |word: &&str| word.split_once('.').map_or(0, |(_, rest)| rest.len());
        let numbers = Self {
            decimals: words.iter().map(decimals).max()?,
            ..Self::new(Role::Value)
        };
        let are_numbers = words.iter().all(|word| numbers.parse(word).is_some());
        (are_numbers && numbers.decimals <= MAX_DECIMALS).then_some(numbers)
    }

    pub fn range(&self) -> RangeInclusive<i64> {
        self.low..=self.high
    }

    pub fn include(&mut self, range: RangeInclusive<i64>) {
        self.low = self.low.min(*range.start());
        self.high = self.high.max(*range.end());
    }

    /// What 1 is in its units.
    pub fn one(&self) -> i64 {
        10_i64.pow(self.decimals as u32)
    }

    pub fn parse(&self, word: &str) -> Option<i64> {
        let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
        let digits = whole.strip_prefix('-').unwrap_or(whole);
        let is_padded = digits.len() > self.width.max(1) && digits.starts_with('0');
        let is_plain = (digits.bytes().chain(fraction.bytes())).all(|byte| byte.is_ascii_digit());
        if !is_plain || is_padded || digits.len() < self.width.max(1) || word.ends_with('.') {
            return None;
        }
        let number: i64 = match self.decimals.checked_sub(fraction.len())? {
            _ if self.decimals == 0 => whole.parse().ok()?,
            missing => [whole, fraction, &"0".repeat(missing)]
                .concat()
                .parse()
                .ok()?,
        };
        (-MAX_NUMBER..=MAX_NUMBER)
            .contains(&number)
            .then_some(number)
    }

    pub fn print(&self, number: i64) -> String {
        let (width, decimals) = (self.width, self.decimals);
        if decimals == 0 {
            return format!("{number:0width$}");
        }
        let sign = if number < 0 { "-" } else { "" };
        let (whole, fraction) = (number.abs() / self.one(), number.abs() % self.one());
        format!("{sign}{whole}.{fraction:0decimals$}")
    }
}

/// The texts around a word's runs of digits, and those runs.
pub fn split_at_digits(word: &str) -> (Vec<&str>, Vec<&str>) {
    let (mut texts, mut runs, mut rest) = (Vec::new(), Vec::new(), word);
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let after = rest[start..].trim_start_matches(|c: char| c.is_ascii_digit());
        texts.push(&rest[..start]);
        runs.push(&rest[start..rest.len() - after.len()]);
        rest = after;
    }
    texts.push(rest);
    (texts, runs)
}
