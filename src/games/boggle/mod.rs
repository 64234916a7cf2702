//! "Boggle with Friends": who wins, and with which words.

pub mod bounds;
mod catalogue;
mod claims;
mod edits;
mod explain;
mod features;
mod forms;
pub mod generate;
mod naive;
mod naive_search;
pub mod parse;
mod render;
mod routes;
pub mod search;
pub mod solve;
mod symptoms;
mod variations;

use super::switches::Switches;
use super::{Explain, Rules, Solved};
use crate::base::random::{Choices, Size};
use crate::base::text::Diagnostic;
use crate::search::explanation::Drawing;
use crate::search::{
    Complexity, Edit, Examine, Measure, Mistake, Predict, Prediction, Reading, Rule, Shrink, Table,
    Variant,
};
use compact_str::CompactString;

pub const SIDE: usize = 4;
pub const DICE: usize = SIDE * SIDE;
pub const MIN_WORD: usize = 3;

/// The dice, row by row.
pub type Board = [char; DICE];
pub type Word = CompactString;

/// The board after a quarter turn.
pub fn turned(board: &Board) -> Board {
    std::array::from_fn(|die| board[(SIDE - 1 - die % SIDE) * SIDE + die / SIDE])
}

/// The board with its left and right swapped.
pub fn mirrored(board: &Board) -> Board {
    std::array::from_fn(|die| board[die / SIDE * SIDE + SIDE - 1 - die % SIDE])
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub name: CompactString,
    pub words: Vec<Word>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub board: Board,
    pub players: Vec<Player>,
}

/// What became of one written word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Scores(u8),
    Repeat,
    Shared,
    TooShort,
    NotOnBoard,
}

/// One player's result, with a fate for each word on the notepad.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub fates: Vec<Fate>,
    pub score: u64,
}

pub struct SolvedGame {
    pub game: Game,
    pub tallies: Vec<Tally>,
    pub winner: usize,
}

/// The rules of this puzzle.
pub struct Boggle;

impl Rules for Boggle {
    fn name(&self) -> &'static str {
        "boggle"
    }

    fn resembles(&self, text: &str) -> bool {
        parse::resembles(text)
    }

    fn resembles_output(&self, text: &str) -> bool {
        text.contains("===Each Player's Score===")
    }

    fn load(&self, text: &str) -> Result<Box<dyn Solved>, Diagnostic> {
        Ok(Box::new(parse::load(text)?))
    }

    fn generate(&self, choices: &mut Choices<'_>, size: Size) -> Box<dyn Solved> {
        Box::new(generate::generate(choices, size))
    }

    fn catalogue(&self) -> &'static [Mistake] {
        catalogue::CATALOGUE
    }

    fn list(&self) -> &'static [&'static Rule] {
        catalogue::RULES
    }
}

impl Solved for SolvedGame {
    fn output(&self) -> String {
        render::output(self)
    }

    fn unusual(&self) -> Vec<String> {
        bounds::unusual(&self.game)
    }

    fn variations(&self) -> Vec<Edit<'_>> {
        variations::edits(&self.game)
    }

    fn measures(&self) -> Vec<Measure> {
        bounds::measures(self)
    }
}

impl Shrink for SolvedGame {
    fn input(&self) -> String {
        render::input(&self.game)
    }

    fn complexity(&self, input: &str) -> Complexity {
        super::complexity(input)
    }

    fn is_fair(&self) -> bool {
        bounds::is_fair(&self.game)
    }

    fn neighbours(&self) -> Vec<Edit<'_>> {
        edits::edits(self)
    }
}

impl Predict for SolvedGame {
    fn predict(&self, variants: &[Variant]) -> Prediction {
        Switches::predict(variants, |switches| naive::solve(&self.game, switches))
    }
}

impl Examine for SolvedGame {
    fn tables(&self) -> Vec<Table> {
        features::tables(self)
    }

    fn read(&self, output: &str) -> Reading {
        symptoms::read(self, output)
    }

    fn depends_on(&self) -> Vec<&'static Rule> {
        features::depends_on(self)
    }
}

impl Explain for SolvedGame {
    fn working(&self) -> String {
        explain::working(self)
    }

    fn sketch(&self) -> String {
        self.input()
    }

    fn differences(&self, actual: &str) -> Vec<String> {
        explain::differences(self, actual)
    }

    fn drawing(&self, actual: &str) -> Drawing {
        explain::drawing(self, actual)
    }
}
