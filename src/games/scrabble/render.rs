//! A move and its score as the statement prints them.

use super::{BONUS, Cell, Move, SolvedMove};
use crate::base::text::push_line;

/// How a cell shows on each of the input's three boards.
pub const LAYERS: [fn(Cell) -> char; 3] = [|cell| cell.premium.symbol(), Cell::before, Cell::after];

pub fn input(play: &Move) -> String {
    let mut text = String::with_capacity(1024);
    push_line!(text, "{}", play.tiles.len());
    for tile in &play.tiles {
        push_line!(text, "{} {}", tile.face, tile.value);
    }
    push_line!(text, "{} {}", play.grid.width, play.grid.height());
    for layer in LAYERS {
        for row in play.grid.rows() {
            text.extend(row.iter().map(|&cell| layer(cell)));
            text.push('\n');
        }
    }
    text
}

pub fn output(solved: &SolvedMove) -> String {
    let mut text = String::with_capacity(128);
    for word in &solved.words {
        push_line!(text, "{} {}", word.text, word.score);
    }
    if solved.bonus {
        push_line!(text, "Bonus {BONUS}");
    }
    push_line!(text, "Total {}", solved.total);
    text
}
