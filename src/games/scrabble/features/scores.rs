//! What may set the new words that a program gives the wrong score apart from the others.

use super::{ANY, Word, is_odd, magnitude};
use crate::games::scrabble::bounds::MAX_VALUE;
use crate::games::scrabble::catalogue::rule::*;
use crate::games::scrabble::grid::Axis;
use crate::games::scrabble::{Grid, Place, Premium, symptoms};
use crate::search::Table;

/// The phrase for a word that earns one of these premiums.
const EARNED: [(&str, &str); 9] = [
    ("l", "earning an l"),
    ("L", "earning an L"),
    ("w", "earning a w"),
    ("W", "earning a W"),
    ("lL", "earning an l or L"),
    ("wW", "earning a w or W"),
    ("lw", "earning an l or w"),
    ("LW", "earning an L or W"),
    (ANY, "earning a premium"),
];
/// The phrase for a word with an old tile on one of these premiums.
const SPENT: [(&str, &str); 3] = [
    ("lL", "with an old tile on an l or L"),
    ("wW", "with an old tile on a w or W"),
    (ANY, "with an old tile on a premium"),
];

/// The table of a move's words, for those whose score is wrong.
pub(super) fn table(words: &[Word<'_>]) -> Table {
    let mut table = Table::of(&symptoms::WRONG_SCORE, words);
    for (kinds, phrase) in EARNED {
        table = table.flag(PREMIUM_FACTOR, phrase, |word| word.earns(kinds));
    }
    for (kinds, phrase) in SPENT {
        table = table.flag(PREMIUM_NEW, phrase, |word| word.premiums(kinds, false) > 0);
    }
    let with_factor = words
        .iter()
        .filter(|word| word.has(|tile| tile.cell.earned().word_factor() > 1))
        .count();
    let has_premium = |grid: &Grid, place: Place| grid.cells[place].premium != Premium::None;
    table
        .flag(PREMIUM_FACTOR, "earning several word premiums", |word| {
            word.premiums("wW", true) > 1
        })
        .flag(
            PREMIUM_FACTOR,
            "earning both a letter and a word premium",
            |word| word.earns("lL") && word.earns("wW"),
        )
        .flag(
            PREMIUM_FACTOR,
            "with an old tile and a word premium",
            |word| word.earns("wW") && word.has(|tile| tile.cell.is_old()),
        )
        .flag(
            PREMIUM_FACTOR,
            "in a move where another word earns a w or W",
            |word| with_factor > usize::from(word.has(|tile| tile.cell.earned().word_factor() > 1)),
        )
        .flag(PREMIUM_FACTOR, "in a move that earns a premium", |word| {
            word.played
                .iter()
                .any(|&place| has_premium(word.grid(), place))
        })
        .flag(PREMIUM_NEW, "with any tile on a premium", |word| {
            word.earns(ANY) || word.premiums(ANY, false) > 0
        })
        .flag(PREMIUM_NEW, "crossing the move on a premium", |word| {
            word.is_crossing() && word.earns(ANY)
        })
        // A program must guess which way a move of one tile runs, so either word may be crossing.
        .flag(
            PREMIUM_NEW,
            "earning a premium with just one new tile",
            |word| word.new_tiles() == 1 && word.earns(ANY),
        )
        .flag(
            PREMIUM_NEW,
            "earning a premium that another word earns too",
            |word| {
                word.has(|tile| {
                    let is_in_word = |axis| word.grid().run(tile.place, axis).len > 1;
                    tile.cell.earned() != Premium::None && Axis::BOTH.into_iter().all(is_in_word)
                })
            },
        )
        .flag(PREMIUM_NEW, "with a new tile worth 0 on a w or W", |word| {
            word.has(|tile| tile.value == 0 && tile.cell.earned().word_factor() > 1)
        })
        .flag(TILE_VALUE, "with an old tile", |word| {
            word.has(|tile| tile.cell.is_old() && tile.value != 0)
        })
        .flag(TILE_VALUE, "with a blank", |word| {
            word.new.text.contains('_')
        })
        .flag(TILE_VALUE, "with a tile that is no capital", |word| {
            word.has_face(|face| !face.is_uppercase())
        })
        .flag(
            TILE_VALUE,
            "with a tile that is neither a capital nor a blank",
            |word| word.has_face(is_odd),
        )
        .flag(TILE_VALUE, "with a tile worth 0", |word| {
            word.has(|tile| tile.value == 0)
        })
        .flag(TILE_VALUE, "with a tile worth 10 or more", |word| {
            word.has(|tile| tile.value >= MAX_VALUE)
        })
        .flag(TILE_VALUE, "with the first tile of the set", |word| {
            word.has(|tile| tile.rank == 0)
        })
        .flag(TILE_VALUE, "with the last tile of the set", |word| {
            word.has(|tile| tile.rank + 1 == word.solved.play.tiles.len())
        })
        .count(
            TILE_VALUE,
            "with tile {} of the set or a later one",
            |word| {
                word.tiles
                    .iter()
                    .map(|tile| tile.rank + 1)
                    .max()
                    .unwrap_or(0)
            },
        )
        .count(TILE_VALUE, "worth {} or more", |word| {
            magnitude(word.new.score)
        })
        .flag(BONUS, "in a move of seven tiles", |word| word.solved.bonus)
        .flag(
            BOARD,
            "whose premiums differ if row and column are swapped",
            |word| {
                let grid = word.grid();
                word.has(|tile| {
                    let swapped = grid
                        .rows()
                        .nth(tile.column)
                        .and_then(|row| row.get(tile.row));
                    tile.cell.is_new && swapped.is_none_or(|cell| cell.premium != tile.cell.premium)
                })
            },
        )
        .flag(BOARD, "on or beside a premium", |word| {
            word.has(|tile| {
                let mut around = word.grid().beside(tile.place).chain([tile.place]);
                around.any(|place| has_premium(word.grid(), place))
            })
        })
        .done()
}
