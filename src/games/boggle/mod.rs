//! "Boggle with Friends": who wins, and with which words.

mod bounds;
mod catalogue;
mod explain;
#[cfg(test)]
mod extremes;
mod generate;
mod naive;
mod naive_search;
mod parse;
#[cfg(any(test, feature = "fuzzing"))]
pub mod properties;
mod render;
mod search;
mod shrink;
mod solve;
#[cfg(test)]
mod tests;

use super::mistake::Switches;
use super::{Choices, Edit, Fault, Mistake, Picture, Prediction, Problem, Rules, Size};
use crate::text::Diagnostic;
use compact_str::CompactString;

const SIDE: usize = 4;
const DICE: usize = SIDE * SIDE;
const MIN_WORD: usize = 3;

/// The dice, row by row.
type Board = [char; DICE];
type Word = CompactString;

#[derive(Clone, Debug, PartialEq, Eq)]
struct Player {
    name: CompactString,
    words: Vec<Word>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Game {
    board: Board,
    players: Vec<Player>,
}

/// What became of one written word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fate {
    Scores(u8),
    Repeat,
    Shared,
    TooShort,
    NotOnBoard,
}

/// One player's result, with a fate for each word on the notepad.
#[derive(Clone, Debug)]
struct Tally {
    fates: Vec<Fate>,
    score: u64,
}

#[derive(Clone)]
struct Solved {
    game: Game,
    tallies: Vec<Tally>,
    winner: usize,
}

pub struct Boggle;

impl Rules for Boggle {
    fn name(&self) -> &'static str {
        "boggle"
    }

    fn resembles(&self, text: &str) -> bool {
        parse::resembles(text)
    }

    fn load(&self, text: &str) -> Result<Box<dyn Problem>, Diagnostic> {
        Ok(Box::new(parse::load(text)?))
    }

    fn generate(&self, choices: &mut Choices<'_>, size: Size) -> Box<dyn Problem> {
        Box::new(generate::generate(choices, size))
    }

    fn catalogue(&self) -> &'static [Mistake] {
        catalogue::CATALOGUE
    }
}

impl Problem for Solved {
    fn boxed(&self) -> Box<dyn Problem> {
        Box::new(self.clone())
    }

    fn input(&self) -> String {
        render::input(&self.game)
    }

    fn output(&self) -> String {
        render::output(self)
    }

    fn explain(&self) -> String {
        explain::working(self)
    }

    fn sketch(&self) -> String {
        self.input()
    }

    fn picture(&self, actual: &str) -> Picture {
        explain::picture(self, actual)
    }

    fn differences(&self, actual: &str) -> Vec<String> {
        explain::differences(self, actual)
    }

    fn unusual(&self) -> Vec<String> {
        bounds::unusual(&self.game)
    }

    fn is_fair(&self) -> bool {
        bounds::is_fair(&self.game)
    }

    #[cfg(test)]
    fn extremes(&self) -> Vec<(&'static str, bool)> {
        extremes::reached(self)
    }

    fn predict(&self, faults: &[Fault]) -> Prediction {
        Switches::predict(faults, |switches| naive::solve(&self.game, switches))
    }

    fn neighbours(&self) -> Vec<Edit<'_>> {
        shrink::edits(self)
    }
}
