//! The puzzles, and the one interface through which everything else sees them.

pub mod boggle;
mod choices;
#[cfg(test)]
mod conformance;
mod edits;
mod mistake;
mod picture;
pub mod scrabble;
mod subject;

pub use choices::{Choices, Seed, Size};
pub use mistake::{Fault, HOUSE_RULE_SUFFIX, Mistake, Prediction};
pub use picture::Picture;
pub use subject::Subject;

use crate::text::{Diagnostic, decode};
use edits::Edit;
use std::fmt;

/// A puzzle that tilejudge can solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Puzzle {
    /// CodinGame's "Boggle with Friends".
    Boggle,
    /// CodinGame's "Scrabble score".
    Scrabble,
}

impl Puzzle {
    pub(crate) const ALL: [Self; 2] = [Self::Boggle, Self::Scrabble];

    pub(crate) fn rules(self) -> &'static dyn Rules {
        match self {
            Self::Boggle => &boggle::Boggle,
            Self::Scrabble => &scrabble::Scrabble,
        }
    }

    /// The name that `--puzzle` takes and reports use.
    pub fn name(self) -> &'static str {
        self.rules().name()
    }

    /// The exact output for an input, however its file was saved.
    ///
    /// # Errors
    ///
    /// If the input has no clear answer.
    pub fn solve(self, input: &[u8]) -> Result<String, Diagnostic> {
        Ok(self.rules().load(&decode(input)?.text)?.output())
    }

    /// The one puzzle that a file or folder name mentions, in any letter case.
    pub(crate) fn named_in(name: &str) -> Option<Self> {
        only(Self::ALL.into_iter().filter(|puzzle| {
            let wanted = puzzle.name().as_bytes();
            name.as_bytes()
                .windows(wanted.len())
                .any(|window| window.eq_ignore_ascii_case(wanted))
        }))
    }

    /// The puzzle that the innermost part of a path names.
    pub(crate) fn named_in_path(path: &str) -> Option<Self> {
        path.rsplit(std::path::is_separator)
            .find_map(Self::named_in)
    }

    /// The one puzzle that an input looks like.
    pub(crate) fn recognise(text: &str) -> Option<Self> {
        only(
            Self::ALL
                .into_iter()
                .filter(|puzzle| puzzle.rules().resembles(text)),
        )
    }

    /// What to say of an input that no puzzle recognises.
    pub(crate) fn unrecognised(file: &str, text: &str) -> String {
        match text.trim() {
            "" => format!("{file} is empty"),
            _ => format!(
                "cannot tell which puzzle {file} is for; pass --puzzle with one of {}",
                Self::names()
            ),
        }
    }

    /// Every puzzle's name, for messages.
    pub(crate) fn names() -> String {
        Self::ALL.map(Self::name).join(", ")
    }
}

fn only(mut puzzles: impl Iterator<Item = Puzzle>) -> Option<Puzzle> {
    puzzles.next().filter(|_| puzzles.next().is_none())
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What a puzzle provides.
pub trait Rules: Sync {
    fn name(&self) -> &'static str;

    /// Whether the text starts like this puzzle's input, legal or not.
    fn resembles(&self, text: &str) -> bool;

    /// Parses and solves an input, or refuses it.
    fn load(&self, text: &str) -> Result<Box<dyn Problem>, Diagnostic>;

    /// A legal and fair input, whatever the choices.
    fn generate(&self, choices: &mut Choices<'_>, size: Size) -> Box<dyn Problem>;

    fn catalogue(&self) -> &'static [Mistake];
}

/// A solved input.
pub trait Problem: Send + Sync {
    fn boxed(&self) -> Box<dyn Problem>;

    /// The input in the statement's layout.
    fn input(&self) -> String;

    fn output(&self) -> String;

    /// The working behind the output.
    fn explain(&self) -> String;

    /// The input, laid out for a person.
    fn sketch(&self) -> String;

    /// The board, with what `actual` gets wrong marked on it.
    fn picture(&self, actual: &str) -> Picture;

    /// What `actual` gets wrong, in the puzzle's terms and with the working.
    fn differences(&self, actual: &str) -> Vec<String>;

    /// The statement's constraints that the input is outside. None for a legal input.
    fn unusual(&self) -> Vec<String>;

    /// Whether the input is legal and no right program fails on it.
    fn is_fair(&self) -> bool;

    /// Whether the output depends on a rule that the statement leaves open.
    fn needs_house_rule(&self) -> bool {
        false
    }

    /// Every end of a fair range, and whether this input reaches it.
    #[cfg(test)]
    fn extremes(&self) -> Vec<(&'static str, bool)>;

    /// What the naive solver does with these faults switched on.
    fn predict(&self, faults: &[Fault]) -> Prediction;

    /// Solvable inputs one edit away, boldest edits first. Not all are fair or simpler.
    fn neighbours(&self) -> Vec<Edit<'_>>;
}

/// The fallback when every word and score of `actual` is right.
fn layout_difference(expected: &str, actual: &str) -> String {
    fn sorted(text: &str) -> Vec<&str> {
        let mut lines: Vec<_> = text.trim_end().lines().map(str::trim_end).collect();
        lines.sort_unstable();
        lines
    }
    let kind = if sorted(expected) == sorted(actual) {
        "order of the lines"
    } else {
        "format"
    };
    format!("the words and scores are right; only the {kind} differs")
}
