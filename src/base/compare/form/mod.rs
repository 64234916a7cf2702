//! Tells when a rejected output has the right answer in the wrong form, and what to change.
//!
//! An output is cut into words and the gaps between them. Once `extra` has taken out any prompts,
//! each word must be the expected one in some spelling (`words`), and each gap must hold nothing
//! but spaces and separators (`gaps`). If anything else differs, nothing is said.

mod extra;
mod gaps;
mod words;

use super::Comparison;
use crate::base::text::{clip, printable_line};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::iter::zip;

/// A longer output is not looked at.
const MAX_BYTES: usize = 256 << 10;
/// With more to change than this, one sentence does not account for it.
const MAX_CHANGES: usize = 3;
const MAX_QUOTED_CHARS: usize = 40;

/// How an output differs from the expected one, where only its form does.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Difference {
    /// If there are several, the first in this list.
    pub kind: DifferenceKind,
    /// One sentence on what to change.
    pub text: String,
    /// The strictest value of `compare` that would accept it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub accepted_by: Option<Comparison>,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum DifferenceKind {
    ExtraText,
    Label,
    Order,
    LetterCase,
    Decimals,
    LeadingZeros,
    Separator,
    Whitespace,
}

/// What an output is held against.
#[derive(Clone, Copy)]
pub struct Standard<'a> {
    pub input: &'a str,
    pub expected: &'a str,
    /// The puzzle's comparison, of an expected text and a printed one.
    pub accepts: &'a dyn Fn(&str, &str) -> bool,
}

/// One thing to change, as a command.
type Change = (DifferenceKind, String);

/// A text's words, and the gap before each and after the last.
struct Pieces<'a> {
    text: &'a str,
    words: Vec<&'a str>,
    gaps: Vec<&'a str>,
}

impl Difference {
    /// The part of its sentence that says what to change.
    pub fn advice(&self) -> &str {
        let (_, advice) = self.text.split_once(": ").unwrap_or_default();
        advice.strip_suffix('.').unwrap_or(advice)
    }
}

impl DifferenceKind {
    /// What goes wrong. It has nothing of any output in it.
    pub fn summary(self) -> &'static str {
        match self {
            Self::ExtraText => "more than the answer is printed",
            Self::Label => "a label is missing or misspelt",
            Self::Order => "the right lines come in another order",
            Self::LetterCase => "the letter case is wrong",
            Self::Decimals => "there are too few or too many decimals",
            Self::LeadingZeros => "zeros before a number are missing or too many",
            Self::Separator => "the values have the wrong separator",
            Self::Whitespace => "the spaces or line breaks are wrong",
        }
    }

    /// In some puzzles, the order, the letter case or the spacing is the very task.
    fn noun(self) -> &'static str {
        match self {
            Self::Order => "order",
            Self::LetterCase => "letter case",
            Self::Whitespace => "spacing",
            _ => "form",
        }
    }
}

impl Standard<'_> {
    /// `printed` has been rejected.
    pub fn difference(self, printed: &[u8]) -> Option<Difference> {
        let printed = str::from_utf8(printed).ok()?;
        if printed.len().max(self.expected.len()) > MAX_BYTES || printed.trim().is_empty() {
            return None;
        }
        let finish = |(change, mended): (Change, String)| {
            Some([vec![change], self.changes(&mended)?].concat())
        };
        let changes = (self.changes(printed))
            .or_else(|| finish(extra::without_extra_text(self, printed)?))
            .or_else(|| finish(self.with_labels(printed)?))
            .or_else(|| finish(self.with_spaces(printed)?))
            .or_else(|| finish(self.in_order(printed)?))?;
        let kind = changes.iter().map(|(kind, _)| *kind).min()?;
        let noun = changes
            .iter()
            .map(|(kind, _)| kind.noun())
            .all_equal_value()
            .unwrap_or("form");
        let commands = changes.iter().map(|(_, command)| command).join(", and ");
        (changes.len() <= MAX_CHANGES).then(|| Difference {
            kind,
            text: format!("Only the {noun} is wrong: {commands}."),
            accepted_by: None,
        })
    }

    /// All that there is to change, if the output has the expected words one by one.
    fn changes(self, printed: &str) -> Option<Vec<Change>> {
        let (expected, printed) = (Pieces::of(self.expected), Pieces::of(printed));
        if expected.words.len() != printed.words.len() || expected.words.is_empty() {
            return None;
        }
        let mut changes = words::changes(self, &expected, &printed)?;
        changes.extend(gaps::changes(self, &expected, &printed)?);
        Some(changes)
    }

    /// The expected output in place of one that has only its numbers.
    fn with_labels(self, printed: &str) -> Option<(Change, String)> {
        let (expected, own) = (Pieces::of(self.expected), Pieces::of(printed).words);
        if own.len() >= expected.words.len() {
            return None;
        }
        let (labels, values): (Vec<_>, Vec<_>) =
            (0..expected.words.len()).partition(|&at| words::is_label(self, &expected, at));
        let is_same = |(&at, word): (&usize, &&str)| (self.accepts)(expected.words[at], word);
        let has_values = own.len() == values.len() && zip(&values, &own).all(is_same);
        // A word before a number may be a verdict, unless it has a colon.
        let marked = *labels
            .iter()
            .find(|&&at| expected.gaps[at + 1].contains(':'))?;
        let line = expected.line_around(marked);
        let command = format!("print the labels too, as in {}", quoted(line));
        has_values.then(|| ((DifferenceKind::Label, command), self.ending_like(printed)))
    }

    /// The same for an output whose lines are right, but for having spaces or none.
    fn with_spaces(self, printed: &str) -> Option<(Change, String)> {
        let has_spaces = |text: &str| text.lines().any(|line| line.trim().contains(' '));
        let command = match (has_spaces(self.expected), has_spaces(printed)) {
            (true, false) => "put spaces between the values",
            (false, true) => "leave out the spaces within each line",
            _ => return None,
        };
        let is_bare = |line: &str| line == line.trim();
        let ink = |line: &str| line.replace(' ', "");
        let has_ink = self
            .expected
            .trim_end()
            .lines()
            .map(ink)
            .eq(printed.trim_end().lines().map(ink));
        let change = (DifferenceKind::Whitespace, command.to_owned());
        (has_ink && self.expected.lines().all(is_bare)).then(|| (change, self.ending_like(printed)))
    }

    /// The printed lines in the order of the expected ones.
    fn in_order(self, printed: &str) -> Option<(Change, String)> {
        let lines = printed.trim_end().split('\n').rev();
        let mut unused = lines.into_group_map_by(|line| line.trim_end());
        let next = |line: &str| unused.get_mut(line.trim_end())?.pop();
        let ordered: Vec<_> = self
            .expected
            .trim_end()
            .lines()
            .map(next)
            .collect::<Option<_>>()?;
        let change = (
            DifferenceKind::Order,
            "print the same lines in the expected order".to_owned(),
        );
        let mended = ordered.join("\n") + &printed[printed.trim_end().len()..];
        (unused.values().all(Vec::is_empty) && mended != printed).then_some((change, mended))
    }

    /// The expected output, with the whitespace that `printed` ends in.
    fn ending_like(self, printed: &str) -> String {
        [
            self.expected.trim_end(),
            &printed[printed.trim_end().len()..],
        ]
        .concat()
    }
}

impl<'a> Pieces<'a> {
    fn of(text: &'a str) -> Self {
        let is_between = |c: char| c.is_ascii_whitespace() || gaps::SEPARATORS.contains(c);
        let (mut words, mut gaps, mut rest) = (Vec::new(), Vec::new(), text);
        loop {
            let (gap, after) = rest.split_at(rest.find(|c| !is_between(c)).unwrap_or(rest.len()));
            gaps.push(gap);
            if after.is_empty() {
                return Self { text, words, gaps };
            }
            let (word, after) = after.split_at(after.find(is_between).unwrap_or(after.len()));
            words.push(word);
            rest = after;
        }
    }

    /// Where one of its words or gaps starts.
    fn start_of(&self, piece: &str) -> usize {
        piece.as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn line_around(&self, word: usize) -> &'a str {
        let start = self.text[..self.start_of(self.words[word])]
            .rfind('\n')
            .map_or(0, |at| at + 1);
        self.text[start..].lines().next().unwrap_or_default()
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", printable_line(&clip(text, MAX_QUOTED_CHARS)))
}
