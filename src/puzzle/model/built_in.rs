//! The built-in puzzles as one source of puzzle values.

use super::{
    Catalogue, Explainer, Generator, Input, Puzzle, Refusal, Shrinker, Solution, Statement,
};
use crate::base::compare::Comparison;
use crate::base::limits::Limits;
use crate::base::random::{Seed, Size};
use crate::base::text::Diagnostic;
use crate::games::{self, BuiltIn, Solved};
use crate::record::PuzzleId;
use crate::search::explanation::Explanation;
use crate::search::{Complexity, Measure, Mistake, Parts, Rule, Sample, Shrink};

/// Each built-in puzzle, with every part.
pub fn all(limits: Limits, mode: Comparison) -> Vec<Puzzle> {
    let puzzle = |built_in: BuiltIn| Puzzle {
        solution: Some(Box::new(built_in)),
        statement: Some(Box::new(built_in)),
        generator: Some(Box::new(built_in)),
        shrinker: Some(Box::new(built_in)),
        catalogue: Some(Box::new(built_in)),
        explainer: Some(Box::new(built_in)),
        ..Puzzle::plain(PuzzleId::fixed(built_in.name()), limits, mode)
    };
    BuiltIn::ALL.map(puzzle).into()
}

fn with_output(solved: &dyn Solved) -> Input {
    Input {
        solution_output: Some(solved.output()),
        ..Input::new(solved.input())
    }
}

impl Solution for BuiltIn {
    fn output(&self, input: &Input) -> Result<String, Refusal> {
        Ok(self.rules().load(&input.text)?.output())
    }

    fn solve(&self, input: Input) -> Result<Input, Refusal> {
        Ok(with_output(&*self.rules().load(&input.text)?))
    }
}

impl Statement for BuiltIn {
    fn unusual(&self, input: &str) -> Vec<String> {
        let solved = self.rules().load(input);
        solved.map(|solved| solved.unusual()).unwrap_or_default()
    }

    fn needs_house_rule(&self, input: &str) -> bool {
        let solved = self.rules().load(input);
        solved.is_ok_and(|solved| solved.needs_house_rule())
    }

    fn in_house_order(&self, input: &str, output: &[u8]) -> Option<Vec<u8>> {
        Some(self.rules().load(input).ok()?.in_house_order(output))
    }

    fn resembles(&self, text: &str) -> bool {
        self.rules().resembles(text)
    }

    fn resembles_output(&self, text: &str) -> bool {
        self.rules().resembles_output(text)
    }
}

impl Generator for BuiltIn {
    fn generate(&self, seed: Seed, index: usize, size: Size) -> Result<Input, Refusal> {
        Ok(with_output(&*self.generated(seed, index, size)))
    }
}

impl Shrinker for BuiltIn {
    fn shrinkable(&self, input: &str) -> Option<Box<dyn Shrink>> {
        Some(self.rules().load(input).ok()?)
    }

    fn complexity(&self, input: &str) -> Complexity {
        games::complexity(input)
    }

    fn variations(&self, input: &str) -> Vec<String> {
        let Ok(solved) = self.rules().load(input) else {
            return Vec::new();
        };
        let edits = solved.variations();
        let varied = edits.iter().filter_map(|edit| edit());
        let fair = varied.filter(|varied| varied.is_fair());
        fair.map(|varied| varied.input()).collect()
    }

    fn measures(&self, input: &str) -> Option<Vec<Measure>> {
        Some(self.rules().load(input).ok()?.measures())
    }
}

impl Catalogue for BuiltIn {
    fn mistakes(&self) -> &[Mistake] {
        self.rules().catalogue()
    }

    fn puzzle_rules(&self) -> &[&'static Rule] {
        self.rules().list()
    }

    fn parts(&self, input: &str) -> Option<Parts> {
        Some(Parts::new(self.rules().load(input).ok()?))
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
            // Without an output to go by, no word is marked.
            drawing: solved.drawing(actual.unwrap_or(&solved.output())),
        })
    }
}
