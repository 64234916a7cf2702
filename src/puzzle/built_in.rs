//! The built-in puzzles as one source of puzzle values.

use super::{
    Catalogue, Example, Explainer, Generator, Puzzle, Shrinker, Solution, Validation, Validator,
};
use crate::analysis::{Complexity, Mistake, Sample, Shrink};
use crate::compare::Comparison;
use crate::explanation::Explanation;
use crate::games::{self, BuiltIn, Solved};
use crate::limits::Limits;
use crate::random::{Seed, Size};
use crate::record::PuzzleId;
use crate::text::Diagnostic;

/// Each built-in puzzle, with every part.
pub fn all(limits: Limits, mode: Comparison) -> Vec<Puzzle> {
    let puzzle = |built_in: BuiltIn| Puzzle {
        solution: Some(Box::new(built_in)),
        validator: Some(Box::new(built_in)),
        generator: Some(Box::new(built_in)),
        shrinker: Some(Box::new(built_in)),
        catalogue: Some(Box::new(built_in)),
        explainer: Some(Box::new(built_in)),
        ..Puzzle::plain(PuzzleId::fixed(built_in.name()), limits, mode)
    };
    BuiltIn::ALL.map(puzzle).into()
}

fn example(solved: &dyn Solved) -> Example {
    Example {
        input: solved.input(),
        output: solved.output(),
    }
}

impl Solution for BuiltIn {
    fn solve(&self, input: &str) -> Result<Example, Diagnostic> {
        Ok(example(&*self.rules().load(input)?))
    }

    fn output(&self, input: &str) -> Result<String, Diagnostic> {
        Ok(self.rules().load(input)?.output())
    }
}

impl Validator for BuiltIn {
    fn validate(&self, input: &str) -> Result<Validation, Diagnostic> {
        let solved = self.rules().load(input)?;
        Ok(Validation {
            unusual: solved.unusual(),
            needs_house_rule: solved.needs_house_rule(),
        })
    }

    fn resembles(&self, text: &str) -> bool {
        self.rules().resembles(text)
    }
}

impl Generator for BuiltIn {
    fn generate(&self, seed: Seed, index: usize, size: Size) -> Example {
        example(&*self.generated(seed, index, size))
    }
}

impl Shrinker for BuiltIn {
    fn shrinkable(&self, input: &str) -> Option<Box<dyn Shrink>> {
        Some(self.rules().load(input).ok()?)
    }

    fn complexity(&self, input: &str) -> Complexity {
        games::complexity(input)
    }
}

impl Catalogue for BuiltIn {
    fn mistakes(&self) -> &[Mistake] {
        self.rules().catalogue()
    }

    fn sample(&self, input: &str) -> Option<Sample> {
        self.rules().load(input).ok().map(games::sample)
    }
}

impl Explainer for BuiltIn {
    fn working(&self, input: &str) -> Result<String, Diagnostic> {
        Ok(self.rules().load(input)?.working())
    }

    fn explain(&self, input: &str, actual: Option<&str>) -> Option<Explanation> {
        let solved = self.rules().load(input).ok()?;
        Some(Explanation {
            sketch: solved.sketch(),
            differences: actual
                .map(|actual| solved.differences(actual))
                .unwrap_or_default(),
            drawing: solved.drawing(actual.unwrap_or_default()),
        })
    }
}
