//! The statement's constraints, and the narrower fair bounds.

use super::naive::locale_key;
use super::{Cell, SolvedMove, Tile};
use crate::search::Measure;

/// How many tiles the set has.
pub const MIN_TILES: usize = 2;
pub const MAX_TILES: usize = 30;
/// How many cells a side of the board has.
pub const MIN_SIDE: usize = 4;
pub const MAX_SIDE: usize = 15;
/// The highest value of a tile in a fair move.
pub const MAX_VALUE: i64 = 10;

/// A warning for each way in which a move lies outside what programs expect.
pub fn unusual(solved: &SolvedMove) -> Vec<String> {
    let (tiles, grid) = (&solved.play.tiles, &solved.play.grid);
    let sides = MIN_SIDE..=MAX_SIDE;
    let is_first_move = grid.places(Cell::is_old).next().is_none();
    let mut warnings = Vec::new();
    if !(MIN_TILES..=MAX_TILES).contains(&tiles.len()) {
        warnings.push("the statement has 2 to 30 tiles in the set");
    }
    if !sides.contains(&grid.width) || !sides.contains(&grid.height()) {
        warnings.push("the statement has a width and height of 4 to 15");
    }
    if tiles.iter().any(|tile| !tile.face.is_ascii()) {
        warnings.push("a tile outside ASCII is not one character in every language");
    }
    if tiles.iter().any(|tile| tile.value < 0) {
        warnings.push("the statement has no tile with a negative value");
    }
    if !is_first_move && !grid.played().any(|place| grid.touches_old(place)) {
        warnings.push("the statement has a new tile touch an old one");
    }
    if (solved.words.windows(2)).any(|pair| pair[0].text == pair[1].text) {
        warnings.push("the statement has no two identical new words");
    }
    warnings.into_iter().map(String::from).collect()
}

/// Whether every right program can be expected to solve this move.
pub fn is_fair(solved: &SolvedMove) -> bool {
    let (tiles, grid) = (&solved.play.tiles, &solved.play.grid);
    let is_plain = |tile: &Tile| tile.face.is_ascii_graphic() && tile.value <= MAX_VALUE;
    let old: Vec<_> = grid.places(Cell::is_old).collect();
    let joins_all_old = |&start| old.len() > 1 && grid.group(start).len() == old.len();
    tiles.iter().all(is_plain)
        && old.first().is_none_or(joins_all_old)
        && unusual(solved).is_empty()
}

/// Whether a program that sorts by some locale could list the words in another order.
pub fn order_depends_on_collation(solved: &SolvedMove) -> bool {
    let without_symbols = |word: &str| {
        word.to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "")
    };
    solved.words.windows(2).any(|pair| {
        let (first, second) = (&pair[0].text, &pair[1].text);
        locale_key(first) > locale_key(second)
            || without_symbols(first) >= without_symbols(second)
            || first.to_lowercase() > second.to_lowercase()
            || first.to_uppercase() > second.to_uppercase()
    })
}

/// The sizes that a program's time may grow with.
pub fn measures(solved: &SolvedMove) -> Vec<Measure> {
    let grid = &solved.play.grid;
    let longest = solved.words.iter().map(|word| word.run.len).max();
    Measure::all([
        ("the number of cells", grid.cells.len()),
        ("the number of old tiles", grid.places(Cell::is_old).count()),
        ("the number of new tiles", grid.played().count()),
        ("the length of the longest new word", longest.unwrap_or(0)),
        ("the size of the tile set", solved.play.tiles.len()),
    ])
}
