//! Which rules a program breaks, where no catalogued mistake reproduces it.
//!
//! A puzzle cuts each input into *parts*, such as its words, and says which *features* each has.
//! It reads a wrong output as *symptoms* of those parts. The feature that sets the wrong parts
//! apart from the right ones points to the rule.

mod blame;
mod catalogue;
mod habits;
pub(super) mod mistakes;
mod parts;
mod rules;
mod split;
#[cfg(test)]
mod tests;

pub use catalogue::{Mistake, Predict, Prediction, Sample, Variant};
pub use mistakes::{Behaviour, Diagnoser, Observation, Theory};
pub use parts::{Blame, Examine, Parts, Reading, Symptom, Table};
pub use rules::{Attribution, attribute};

/// One rule of a puzzle.
#[derive(Debug, PartialEq, Eq)]
pub struct Rule {
    pub id: &'static str,
    pub text: &'static str,
    pub kind: RuleKind,
}

impl Rule {
    /// Whether it is this judge's own, and not the statement's.
    pub fn is_house_rule(&self) -> bool {
        self.kind == RuleKind::House
    }
}

/// What a rule is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKind {
    /// What the answer is.
    Substance,
    /// How the answer is printed.
    Layout,
    /// How it is printed where the statement leaves that open. It is this judge's own.
    House,
}

/// What a program did on one input.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub expected: &'a str,
    pub behaviour: Behaviour,
    /// A wrong output with plain line ends, unless it was too long to keep.
    pub output: Option<&'a str>,
    /// Only a built-in puzzle has them.
    pub parts: Option<&'a Parts>,
}
