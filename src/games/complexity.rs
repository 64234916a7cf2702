//! What "simpler" means for the built-in puzzles' inputs.

use super::BuiltIn;
use crate::search::Complexity;

const EMPTY_CELL: u8 = b'.';

/// Shorter is simpler, then emptier, then earlier letters and smaller numbers.
pub fn complexity(input: &str) -> Complexity {
    Complexity {
        bytes: input.len(),
        clutter: input.bytes().filter(|&byte| byte != EMPTY_CELL).count(),
        oddness: input.bytes().map(oddness).sum(),
    }
}

/// How much an input asks of a reader. Of a program's failures, the least is shown first.
pub fn effort(game: Option<BuiltIn>, input: &str) -> usize {
    let complexity = game.map(|_| complexity(input));
    complexity.map_or(input.len(), |one| one.bytes + one.clutter)
}

fn oddness(byte: u8) -> usize {
    match byte {
        EMPTY_CELL | b' ' | b'\n' => 0,
        // A tile worth 1 shows more of a sum than one worth 0.
        b'1' => 1,
        b'0' => 2,
        b'2'..=b'9' => 1 + usize::from(byte - b'0'),
        // The double premiums rank just below the triple ones, which are their capitals.
        b'l' | b'w' => usize::from(byte - b'a'),
        b'A'..=b'Z' => 1 + usize::from(byte - b'A'),
        _ => usize::from(byte),
    }
}
