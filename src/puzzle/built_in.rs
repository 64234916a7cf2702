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
use crate::search::{
    CaseMaker, Complexity, Drawing, Measure, Mistake, Parts, Rule, Sample, Shrink,
};

/// An input and an output, in a built-in puzzle's own terms.
pub struct Explanation {
    /// The input, laid out for a person.
    pub sketch: String,
    /// What the output gets wrong, with the working.
    pub differences: Vec<String>,
    pub drawing: Drawing,
}

/// Each built-in puzzle, with every part.
pub fn all(limits: Limits, mode: Comparison) -> Vec<Puzzle> {
    let puzzle = |built_in: BuiltIn| Puzzle {
        solution: Some(Box::new(built_in)),
        game: Some(built_in),
        statement: Some(Box::new(built_in)),
        generator: Some(Box::new(built_in)),
        shrinker: Some(Box::new(built_in)),
        catalogue: Some(Box::new(built_in)),
        explainer: Some(Box::new(built_in)),
        ..Puzzle::plain(PuzzleId::fixed(built_in.name()), limits, mode)
    };
    BuiltIn::ALL.map(puzzle).into()
}

impl Puzzle {
    /// An input as the built-in puzzle understands it, unless there is none, or it refuses.
    fn in_game(&self, input: &str) -> Option<Box<dyn Solved>> {
        self.game?.rules().load(input).ok()
    }

    /// The mistakes that programs are known to make in this puzzle.
    pub fn mistakes(&self) -> &[Mistake] {
        self.game.map_or(&[], |game| game.rules().catalogue())
    }

    /// The rules that a diagnosis can name, and a rubric is made of.
    pub fn rules(&self) -> &[&'static Rule] {
        self.game.map_or(&[], |game| game.rules().list())
    }

    /// The constraints that an input with a clear answer is outside. A legal input has none.
    pub fn unusual(&self, input: &str) -> Vec<String> {
        self.in_game(input).map_or(Vec::new(), |one| one.unusual())
    }

    /// The input cut into its parts.
    pub fn parts(&self, input: &str) -> Option<Parts> {
        Some(Parts::new(self.in_game(input)?))
    }

    /// The fair inputs that differ from this one in one thing.
    pub fn variations(&self, input: &str) -> Vec<String> {
        let Some(solved) = self.in_game(input) else {
            return Vec::new();
        };
        let edits = solved.variations();
        let varied = edits.iter().filter_map(|edit| edit());
        let fair = varied.filter(|varied| varied.is_fair());
        fair.map(|varied| varied.input()).collect()
    }

    /// How much an input asks of a reader. Of a program's failures, the least is shown first.
    pub fn effort(&self, input: &str) -> usize {
        let complexity = self.game.map(|_| games::complexity(input));
        complexity.map_or(input.len(), |one| one.bytes + one.clutter)
    }

    /// The sizes of a legal input that a program's time may grow with.
    pub fn measures(&self, input: &str) -> Option<Vec<Measure>> {
        match self.game {
            Some(_) => Some(self.in_game(input)?.measures()),
            None => Some(Measure::of_text(input)),
        }
    }

    /// An output as it would be if it kept to the puzzle's house rule, if that changes it.
    pub fn in_house_order(&self, input: &str, output: &[u8]) -> Option<Vec<u8>> {
        Some(self.in_game(input)?.in_house_order(output)).filter(|ordered| ordered != output)
    }

    /// The working behind an input's answer, if the puzzle can show it.
    pub fn working(&self, input: &str) -> Option<Result<String, Diagnostic>> {
        Some(self.game?.rules().load(input).map(|one| one.working()))
    }

    /// Explains an input, and what is wrong with `actual` if that is given.
    pub fn explain(&self, input: &str, actual: Option<&str>) -> Option<Explanation> {
        let solved = self.in_game(input)?;
        Some(Explanation {
            sketch: solved.sketch(),
            differences: actual.map_or(Vec::new(), |actual| solved.differences(actual)),
            // Without an output to go by, no word is marked.
            drawing: solved.drawing(actual.unwrap_or(&solved.output())),
        })
    }
}

impl CaseMaker for Puzzle {
    fn generate(&self, seed: Seed, index: usize, size: Size) -> Option<String> {
        let generated = self.generator.as_ref()?.generate(seed, index, size);
        Some(generated.ok()?.text)
    }

    fn sample(&self, input: &str) -> Option<Sample> {
        self.in_game(input).map(games::sample)
    }

    fn shrinkable(&self, input: &str) -> Option<Box<dyn Shrink>> {
        Some(self.in_game(input)?)
    }

    fn needs_house_rule(&self, input: &str) -> bool {
        self.in_game(input)
            .is_some_and(|one| one.needs_house_rule())
    }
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
