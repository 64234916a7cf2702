//! The built-in puzzles. All that knows their rules, their boards and their mistakes is in here.

pub mod boggle;
mod complexity;
mod edits;
pub mod scrabble;
mod switches;

pub use complexity::{complexity, effort};

use crate::base::random::{Choices, Seed, Size};
use crate::base::text::{Diagnostic, decode};
use crate::search::{Drawing, Edit, Examine, Measure, Mistake, Predict, Rule, Sample, Shrink};
use std::fmt;

/// A puzzle that tilejudge can solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum BuiltIn {
    /// CodinGame's "Boggle with Friends".
    Boggle,
    /// CodinGame's "Scrabble score".
    Scrabble,
}

impl BuiltIn {
    /// Every built-in puzzle.
    pub(crate) const ALL: [Self; 2] = [Self::Boggle, Self::Scrabble];

    /// What the rest of the crate can ask of this puzzle.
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

    /// The input at `index` of the sequence that `seed` names.
    pub(crate) fn generated(self, seed: Seed, index: usize, size: Size) -> Box<dyn Solved> {
        self.rules()
            .generate(&mut Choices::new(&seed.bytes(index)), size)
    }
}

impl fmt::Display for BuiltIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// For the tests and the fuzz targets: every built-in puzzle.
#[cfg(feature = "internals")]
pub fn all() -> [&'static dyn Rules; BuiltIn::ALL.len()] {
    BuiltIn::ALL.map(BuiltIn::rules)
}

/// For the benchmark: a generated input of full size, and its output.
#[cfg(feature = "internals")]
pub fn generated_pair(puzzle: BuiltIn, index: usize) -> (String, String) {
    let solved = puzzle.generated(Seed(1), index, Size::FULL);
    (solved.input(), solved.output())
}

/// What a built-in puzzle provides.
pub trait Rules: Sync {
    fn name(&self) -> &'static str;

    /// Whether the text starts like this puzzle's input, legal or not.
    fn resembles(&self, text: &str) -> bool;

    /// Whether the text is laid out like this puzzle's output, right or not.
    fn resembles_output(&self, text: &str) -> bool;

    /// Parses and solves an input, or refuses it.
    fn load(&self, text: &str) -> Result<Box<dyn Solved>, Diagnostic>;

    /// A legal and fair input, whatever the choices.
    fn generate(&self, choices: &mut Choices<'_>, size: Size) -> Box<dyn Solved>;

    /// The mistakes that its naive solver can make.
    fn catalogue(&self) -> &'static [Mistake];

    /// Its rules, in the catalogue's order.
    fn list(&self) -> &'static [&'static Rule];
}

/// An input of a built-in puzzle, parsed and solved.
pub trait Solved: Shrink + Predict + Examine + Explain {
    /// The right output.
    fn output(&self) -> String;

    /// The statement's constraints that the input is outside. A legal input has none.
    fn unusual(&self) -> Vec<String>;

    /// Whether the output depends on a rule that the statement leaves open.
    fn needs_house_rule(&self) -> bool {
        false
    }

    /// `output` as it would be if it kept to the house rule, and were otherwise the same.
    fn in_house_order(&self, output: &[u8]) -> Vec<u8> {
        output.to_vec()
    }

    /// The inputs that differ from this one in one thing. They need not be fair.
    fn variations(&self) -> Vec<Edit<'_>>;

    /// The sizes that a program's time may grow with.
    fn measures(&self) -> Vec<Measure>;
}

/// Putting an input and an output into words and pictures.
pub trait Explain {
    /// The working behind the right output.
    fn working(&self) -> String;

    /// The input, laid out for a person.
    fn sketch(&self) -> String;

    /// What `actual` gets wrong, in the puzzle's terms and with the working.
    fn differences(&self, actual: &str) -> Vec<String>;

    /// The board, with what `actual` gets wrong marked on it.
    fn drawing(&self, actual: &str) -> Drawing;
}

/// An input as diagnosis sees it, with the naive solver as the model of faulty programs.
pub fn sample(solved: Box<dyn Solved>) -> Sample {
    Sample::new(solved.input(), solved.output(), solved)
}

/// What to say when every word and score of `actual` is right.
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
