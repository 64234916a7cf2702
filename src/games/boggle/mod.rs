//! "Boggle with Friends": who wins, and with which words.

pub mod bounds;
mod catalogue;
mod claims;
mod edits;
mod explain;
mod features;
pub mod generate;
mod naive;
mod naive_search;
pub mod parse;
mod render;
mod routes;
pub mod search;
pub mod solve;
mod symptoms;

use super::{Rules, Solved};
use crate::base::random::{Choices, Size};
use crate::base::text::Diagnostic;
use crate::search::{Edit, Measure, Mistake, Rule};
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

impl Game {
    /// Every word on every notepad.
    pub fn words(&self) -> impl Iterator<Item = &Word> {
        self.players.iter().flat_map(|player| &player.words)
    }

    fn words_mut(&mut self) -> impl Iterator<Item = &mut Word> {
        self.players.iter_mut().flat_map(|player| &mut player.words)
    }

    /// Changes every copy of a word, so that it stays shared or repeated.
    fn replace(&mut self, old: &str, new: &Word) {
        let copies = self.words_mut().filter(|word| **word == old);
        copies.for_each(|word| word.clone_from(new));
    }

    fn seat_of(&self, name: &str) -> Option<usize> {
        self.players.iter().position(|player| player.name == name)
    }
}

impl SolvedGame {
    fn results(&self) -> impl Iterator<Item = (&Player, &Tally)> {
        self.game.players.iter().zip(&self.tallies)
    }

    fn winner_name(&self) -> &str {
        &self.game.players[self.winner].name
    }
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
        text.contains(render::SCORES)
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
        edits::variations(&self.game)
    }

    fn measures(&self) -> Vec<Measure> {
        bounds::measures(&self.game)
    }
}
