//! "Scrabble score": what one move is worth.

pub mod bounds;
mod catalogue;
mod edits;
mod explain;
mod features;
pub mod generate;
pub mod grid;
mod naive;
mod naive_words;
pub mod parse;
mod render;
pub mod solve;
mod symptoms;

use super::{Rules, Solved};
use crate::base::random::{Choices, Size};
use crate::base::text::Diagnostic;
use crate::search::{Edit, Measure, Mistake, Rule};
use compact_str::CompactString;
use grid::{Cell, Grid, Place, Premium, Span};

/// The most tiles that a move places, and the number that earns the bonus.
pub const RACK: usize = 7;
pub const BONUS: i64 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub face: char,
    pub value: i64,
}

/// A tile set, and a board on which some tiles are new.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub tiles: Vec<Tile>,
    pub grid: Grid,
}

#[derive(Clone, Debug)]
pub struct NewWord {
    pub text: CompactString,
    pub score: i64,
    pub run: Span,
}

pub struct SolvedMove {
    pub play: Move,
    /// In the order of the output.
    pub words: Vec<NewWord>,
    pub bonus: bool,
    pub total: i64,
}

/// The rules of this puzzle.
pub struct Scrabble;

impl Rules for Scrabble {
    fn name(&self) -> &'static str {
        "scrabble"
    }

    fn resembles(&self, text: &str) -> bool {
        parse::resembles(text)
    }

    fn resembles_output(&self, text: &str) -> bool {
        text.lines().any(|line| line.starts_with("Total "))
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

impl Solved for SolvedMove {
    fn output(&self) -> String {
        render::output(self)
    }

    fn unusual(&self) -> Vec<String> {
        bounds::unusual(self)
    }

    fn needs_house_rule(&self) -> bool {
        bounds::order_depends_on_collation(self)
    }

    fn in_house_order(&self, output: &[u8]) -> Vec<u8> {
        // A space sorts before every tile, so the lines sort as their words do.
        let mut lines: Vec<_> = output.split_inclusive(|&byte| byte == b'\n').collect();
        if let Some(words) = lines.get_mut(..self.words.len())
            && self.needs_house_rule()
        {
            words.sort_unstable();
        }
        lines.concat()
    }

    fn variations(&self) -> Vec<Edit<'_>> {
        edits::variations(&self.play)
    }

    fn measures(&self) -> Vec<Measure> {
        bounds::measures(self)
    }
}
