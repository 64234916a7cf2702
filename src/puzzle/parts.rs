//! The parts that a puzzle may have. Each takes and gives plain text, so anything can provide one.

use crate::analysis::{Complexity, Mistake, Sample, Shrink};
use crate::explanation::Explanation;
use crate::random::{Seed, Size};
use crate::text::Diagnostic;

/// An input as programs receive it, and its right output.
#[derive(Clone)]
pub struct Example {
    pub input: String,
    pub output: String,
}

/// Gives the right answers.
pub trait Solution: Sync {
    /// Solves an input, or says why it has no clear answer.
    fn solve(&self, input: &str) -> Result<Example, Diagnostic>;

    /// Only the output of `solve`, which saves writing the input again.
    fn output(&self, input: &str) -> Result<String, Diagnostic>;
}

/// What is remarkable about an input that has a clear answer.
#[derive(Default)]
pub struct Validation {
    /// The statement's constraints that it is outside. A legal input has none.
    pub unusual: Vec<String>,
    /// Its answer depends on a rule that the statement leaves open.
    pub needs_house_rule: bool,
}

/// Knows which inputs are the puzzle's.
pub trait Validator: Sync {
    /// Accepts an input, or says why it has no clear answer.
    fn validate(&self, input: &str) -> Result<Validation, Diagnostic>;

    /// Whether the text starts like this puzzle's input, legal or not.
    fn resembles(&self, text: &str) -> bool;
}

/// Makes legal and fair inputs.
pub trait Generator: Sync {
    /// The input at `index` of the sequence that `seed` names.
    fn generate(&self, seed: Seed, index: usize, size: Size) -> Example;
}

/// Knows how to make an input simpler.
pub trait Shrinker: Sync {
    /// The input in a form that can be shrunk, unless it is refused.
    fn shrinkable(&self, input: &str) -> Option<Box<dyn Shrink>>;

    /// How hard the input is to take in, which also ranks a program's failures.
    fn complexity(&self, input: &str) -> Complexity;
}

/// Knows which mistakes programs make, and what comes of them.
pub trait Catalogue: Sync {
    fn mistakes(&self) -> &[Mistake];

    /// The input with a model of faulty programs on it, unless it is refused.
    fn sample(&self, input: &str) -> Option<Sample>;
}

/// Puts inputs and outputs into the puzzle's own terms.
pub trait Explainer: Sync {
    /// The working behind an input's answer.
    fn working(&self, input: &str) -> Result<String, Diagnostic>;

    /// Explains an input, and what is wrong with `actual` if that is given.
    fn explain(&self, input: &str, actual: Option<&str>) -> Option<Explanation>;
}
