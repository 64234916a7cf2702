//! The ends of every fair range, alone and together. The generator and the shipped cases must reach
//! each.

use tilejudge::internals::games::scrabble::bounds::{
    MAX_SIDE, MAX_TILES, MAX_VALUE, MIN_SIDE, MIN_TILES,
};
use tilejudge::internals::games::scrabble::grid::{Axis, Cell, Place, Premium};
use tilejudge::internals::games::scrabble::{NewWord, RACK, SolvedMove};

/// Each extreme by name, and whether this move reaches it.
pub fn reached(solved: &SolvedMove) -> Vec<(&'static str, bool)> {
    let (tiles, grid, values) = (&solved.play.tiles, &solved.play.grid, solved.play.values());
    let (size, last) = ((grid.width, grid.height()), grid.cells.len() - 1);
    let new: Vec<_> = grid.places(|cell| cell.is_new).collect();
    let old = grid.places(Cell::is_old).count();
    let word = |test: &dyn Fn(&NewWord) -> bool| solved.words.iter().any(test);
    let longest = |axis| word(&|word| word.run.len == MAX_SIDE && word.run.axis == axis);
    let played = |test: &dyn Fn(char) -> bool| word(&|word| word.text.chars().any(test));
    let earned = |premium| {
        new.iter()
            .filter(|&&place| grid.cells[place].premium == premium)
            .count()
    };
    let collide = |cell: fn(&NewWord) -> Option<Place>, key: fn(usize, usize) -> String| {
        let key = |word| cell(word).map(|place| key(place / grid.width, place % grid.width));
        let keys: Vec<_> = solved
            .words
            .iter()
            .map(|word| (cell(word), key(word)))
            .collect();
        keys.iter().any(|one| {
            keys.iter()
                .any(|other| one.0 != other.0 && one.1 == other.1)
        })
    };
    let start = |word: &NewWord| word.run.places().next();
    let end = |word: &NewWord| word.run.places().last();
    vec![
        (
            "starts-alike-as-row-column",
            collide(start, |row, column| format!("{row}{column}")),
        ),
        (
            "starts-alike-as-column-row",
            collide(start, |row, column| format!("{column}{row}")),
        ),
        (
            "starts-alike-from-one",
            collide(start, |row, column| format!("{}{}", row + 1, column + 1)),
        ),
        (
            "starts-alike-in-base-ten",
            collide(start, |row, column| (row * 10 + column).to_string()),
        ),
        (
            "ends-alike-as-row-column",
            collide(end, |row, column| format!("{row}{column}")),
        ),
        ("two-tile-set", tiles.len() == MIN_TILES),
        ("thirty-tile-set", tiles.len() == MAX_TILES),
        ("smallest-board", size == (MIN_SIDE, MIN_SIDE)),
        ("largest-board", size == (MAX_SIDE, MAX_SIDE)),
        ("wide-board", size == (MAX_SIDE, MIN_SIDE)),
        ("tall-board", size == (MIN_SIDE, MAX_SIDE)),
        ("tile-worth-zero", played(&|face| values[&face] == 0)),
        ("tile-worth-ten", played(&|face| values[&face] == MAX_VALUE)),
        ("lowest-character", played(&|face| face == '!')),
        ("highest-character", played(&|face| face == '~')),
        ("one-new-tile", new.len() == 1),
        ("six-new-tiles", new.len() == RACK - 1),
        ("seven-new-tiles", new.len() == RACK),
        ("first-move", old == 0),
        ("first-move-with-bonus", old == 0 && solved.bonus),
        ("two-old-tiles", old == 2),
        ("two-hundred-old-tiles", old >= 200),
        ("board-filled", old + new.len() == grid.cells.len()),
        ("one-new-word", solved.words.len() == 1),
        ("eight-new-words", solved.words.len() == RACK + 1),
        ("two-tile-word", word(&|word| word.run.len == 2)),
        ("fifteen-tiles-across", longest(Axis::Across)),
        ("fifteen-tiles-down", longest(Axis::Down)),
        (
            "fifteen-tiles-both-ways",
            longest(Axis::Across) && longest(Axis::Down),
        ),
        (
            "fifteen-tiles-with-bonus",
            solved.bonus && (longest(Axis::Across) || longest(Axis::Down)),
        ),
        ("top-left-corner", new.contains(&0)),
        ("top-right-corner", new.contains(&(grid.width - 1))),
        ("bottom-left-corner", new.contains(&(last + 1 - grid.width))),
        ("bottom-right-corner", new.contains(&last)),
        (
            "last-cell-of-largest-board",
            size == (MAX_SIDE, MAX_SIDE) && new.contains(&last),
        ),
        (
            "no-premiums",
            grid.cells.iter().all(|cell| cell.premium == Premium::None),
        ),
        (
            "premiums-everywhere",
            grid.cells.iter().all(|cell| cell.premium != Premium::None),
        ),
        ("seven-triple-words", earned(Premium::TripleWord) == RACK),
        ("total-of-zero", solved.total == 0),
        ("total-over-65535", solved.total > 65_535),
        (
            "everything-largest",
            size == (MAX_SIDE, MAX_SIDE)
                && tiles.len() == MAX_TILES
                && solved.words.len() == RACK + 1,
        ),
    ]
}
