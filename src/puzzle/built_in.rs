//! What a built-in puzzle can do beyond any other: solve, generate, shrink, diagnose and explain.

use super::Puzzle;
use crate::base::compare::Comparison;
use crate::base::limits::Limits;
use crate::base::random::{Seed, Size};
use crate::base::text::Diagnostic;
use crate::games::{self, BuiltIn, Solved};
use crate::record::PuzzleId;
use crate::search::{CaseMaker, Measure, Mistake, Parts, Rule, Sample, Shrink};

/// Each built-in puzzle.
pub fn all(limits: Limits, mode: Comparison) -> impl Iterator<Item = Puzzle> {
    BuiltIn::ALL.into_iter().map(move |game| Puzzle {
        game: Some(game),
        ..Puzzle::plain(PuzzleId::fixed(game.name()), limits, mode)
    })
}

impl Puzzle {
    /// The built-in puzzle, if one has this id.
    pub fn built_in(id: &PuzzleId, limits: Limits, mode: Comparison) -> Option<Self> {
        all(limits, mode).find(|puzzle| puzzle.id == *id)
    }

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
}

impl CaseMaker for Puzzle {
    fn generate(&self, seed: Seed, index: usize, size: Size) -> Option<String> {
        Some(self.game?.generated(seed, index, size).input())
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
