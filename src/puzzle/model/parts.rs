//! The parts that a puzzle may have. Each takes and gives plain text, so anything can provide one.

use super::{Explanation, Input};
use crate::base::random::{Seed, Size};
use crate::base::text::Diagnostic;
use crate::search::{Complexity, Measure, Mistake, Parts, Rule, Sample, Shrink};

/// An input as programs receive it, and its right output.
#[derive(Clone)]
pub struct Example {
    pub input: String,
    pub output: String,
}

/// Why an input has no answer.
#[derive(Clone, Debug)]
pub enum Refusal {
    /// By a built-in puzzle's rules it has no clear one.
    Unclear(Diagnostic),
    /// A validator rejects it, with this explanation.
    Illegal(String),
    /// One of the puzzle's own programs failed on it, in this way.
    Failed(String),
}

impl Refusal {
    /// The whole error, for an input that is called `name`.
    pub fn render(&self, name: &str) -> String {
        match self {
            Self::Unclear(diagnostic) => diagnostic.render(name),
            Self::Illegal(reason) => format!("{name} is not a legal input: {reason}"),
            Self::Failed(reason) => format!("on {name}, {reason}"),
        }
    }
}

impl From<Diagnostic> for Refusal {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Unclear(diagnostic)
    }
}

/// Gives the right answers.
pub trait Solution: Send + Sync {
    /// The right output for an input.
    fn output(&self, input: &Input) -> Result<String, Refusal>;

    /// The input with its output, in the form in which programs receive it.
    fn solve(&self, input: Input) -> Result<Input, Refusal> {
        Ok(Input {
            solution_output: Some(self.output(&input)?),
            ..input
        })
    }
}

/// Knows which inputs are legal.
pub trait Validator: Send + Sync {
    /// Fails unless the input is legal.
    fn validate(&self, input: &Input) -> Result<(), Refusal>;
}

/// Knows what a built-in puzzle's statement says.
pub trait Statement: Send + Sync {
    /// The constraints that an input with a clear answer is outside. A legal input has none.
    fn unusual(&self, input: &str) -> Vec<String>;

    /// Whether the input's answer depends on a rule that the statement leaves open.
    fn needs_house_rule(&self, input: &str) -> bool;

    /// An output as it would be if it kept to that rule, and were otherwise the same.
    fn in_house_order(&self, input: &str, output: &[u8]) -> Option<Vec<u8>>;

    /// Whether the text starts like this puzzle's input, legal or not.
    fn resembles(&self, text: &str) -> bool;

    /// Whether the text is laid out like this puzzle's output, right or not.
    fn resembles_output(&self, text: &str) -> bool;
}

/// Makes inputs.
pub trait Generator: Send + Sync {
    /// The input at `index` of the sequence that `seed` names. If it comes with its output, it is
    /// known to be legal.
    fn generate(&self, seed: Seed, index: usize, size: Size) -> Result<Input, Refusal>;
}

/// Knows how to make an input simpler.
pub trait Shrinker: Send + Sync {
    /// The input in a form that can be shrunk, unless it is refused.
    fn shrinkable(&self, input: &str) -> Option<Box<dyn Shrink>>;

    /// How hard the input is to take in, which also ranks a program's failures.
    fn complexity(&self, input: &str) -> Complexity;

    /// The fair inputs that differ from this one in one thing.
    fn variations(&self, input: &str) -> Vec<String>;

    /// The sizes that a program's time may grow with, unless the input is refused.
    fn measures(&self, input: &str) -> Option<Vec<Measure>>;
}

/// Knows which mistakes programs make, and what comes of them.
pub trait Catalogue: Send + Sync {
    fn mistakes(&self) -> &[Mistake];

    /// The rules that the mistakes break.
    fn puzzle_rules(&self) -> &[&'static Rule];

    /// The input cut into its parts, unless it is refused.
    fn parts(&self, input: &str) -> Option<Parts>;

    /// The input with a model of faulty programs on it, unless it is refused.
    fn sample(&self, input: &str) -> Option<Sample>;
}

/// Puts inputs and outputs into the puzzle's own terms.
pub trait Explainer: Send + Sync {
    /// The working behind an input's answer.
    fn working(&self, input: &str) -> Result<String, Diagnostic>;

    /// Explains an input, and what is wrong with `actual` if that is given.
    fn explain(&self, input: &str, actual: Option<&str>) -> Option<Explanation>;
}
