//! What a fuzzer's bytes stand for, in the form that a person would type.

use super::SMALL;
use crate::base::random::{Choices, Size};
use crate::games::{BuiltIn, boggle};

/// For a target that reads the bytes as they are.
pub fn text(bytes: &[u8]) -> String {
    crate::base::text::visible(bytes)
}

/// For `path_search` and `worst_search`.
pub fn board_and_word(bytes: &[u8]) -> String {
    boggle::properties::Query::new(&mut Choices::new(bytes)).to_string()
}

/// For `boggle_games`.
pub fn small_game(bytes: &[u8]) -> String {
    input(BuiltIn::Boggle, bytes, SMALL)
}

/// For `large_games`.
pub fn any_game(bytes: &[u8]) -> String {
    input(BuiltIn::Boggle, bytes, Size::FULL)
}

/// For `scrabble_moves`.
pub fn any_move(bytes: &[u8]) -> String {
    input(BuiltIn::Scrabble, bytes, Size::FULL)
}

fn input(puzzle: BuiltIn, bytes: &[u8], size: Size) -> String {
    let solved = puzzle.rules().generate(&mut Choices::new(bytes), size);
    solved.input()
}
