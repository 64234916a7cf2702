//! What may set the new words that a program leaves out apart from those that it lists.

use super::{Word, is_odd};
use crate::games::scrabble::catalogue::rule::*;
use crate::games::scrabble::{NewWord, symptoms};
use crate::search::Table;

/// The table of a move's words, for those that are left out.
pub(super) fn table(words: &[Word<'_>]) -> Table {
    let in_last_row = |word: &Word<'_>| word.last().row + 1 == word.grid().height();
    let in_last_column = |word: &Word<'_>| word.last().column + 1 == word.grid().width;
    let is_old_at = |word: &Word<'_>, at: usize| word.tiles[at].cell.is_old();
    Table::of(&symptoms::WORD_MISSING, words)
        .flag(WORD, "running across", Word::is_across)
        .flag(WORD, "running down", |word| !word.is_across())
        .flag(WORD, "crossing the move", Word::is_crossing)
        .flag(WORD, "along the move", |word| !word.is_crossing())
        .flag(WORD, "with just one new tile", |word| word.new_tiles() == 1)
        .flag(WORD, "in a move of one tile", |word| word.played.len() == 1)
        .flag(WORD, "missing the move's first tile", |word| {
            !word.has(|tile| Some(&tile.place) == word.played.first())
        })
        .flag(WORD, "crossing the move's last tile", |word| {
            word.is_crossing() && word.has(|tile| Some(&tile.place) == word.played.last())
        })
        .flag(WORD, "of two tiles", |word| word.tiles.len() == 2)
        .flag(WORD, "with an old tile", |word| {
            word.has(|tile| tile.cell.is_old())
        })
        .flag(WORD, "without an old tile", |word| {
            word.new_tiles() == word.tiles.len()
        })
        .flag(WORD, "starting with an old tile", |word| is_old_at(word, 0))
        .flag(WORD, "starting with a new tile", |word| !is_old_at(word, 0))
        .flag(WORD, "ending with an old tile", |word| {
            word.last().cell.is_old()
        })
        .flag(WORD, "starting with two old tiles", |word| {
            is_old_at(word, 0) && is_old_at(word, 1)
        })
        .flag(WORD, "with an old tile between new ones", |word| {
            let runs = word
                .tiles
                .chunk_by(|left, right| left.cell.is_new == right.cell.is_new);
            runs.filter(|run| run[0].cell.is_new).count() > 1
        })
        .flag(
            WORD,
            "spelled like something already on the board",
            Word::is_old_text,
        )
        .flag(WORD, "inside another new word", |word| {
            let mut others = word
                .solved
                .words
                .iter()
                .filter(|other| other.run != word.new.run);
            others.any(|other| other.text.contains(&*word.new.text))
        })
        .flag(WORD, "starting on the same cell as another", |word| {
            let mut others = word
                .solved
                .words
                .iter()
                .filter(|other| other.run != word.new.run);
            others.any(|other| other.run.start == word.new.run.start)
        })
        .flag(
            WORD,
            "starting where row and column, joined, read as another word's do",
            |word| {
                let key = |new: &NewWord, first: usize| {
                    let (start, width) = (new.run.start, word.grid().width);
                    format!("{}{}", start / width + first, start % width + first)
                };
                let mut others = word
                    .solved
                    .words
                    .iter()
                    .filter(|other| other.run.start != word.new.run.start);
                others.any(|other| {
                    [0, 1]
                        .iter()
                        .any(|&first| key(other, first) == key(word.new, first))
                })
            },
        )
        .flag(WORD, "worth 0", |word| word.new.score == 0)
        .flag(TILE_VALUE, "with a blank", |word| {
            word.new.text.contains('_')
        })
        .flag(TILE_VALUE, "with a tile that is no letter", |word| {
            word.has_face(|face| !face.is_alphabetic())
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
        .flag(BOARD, "ending at the right edge", |word| {
            word.is_across() && word.ends_at_edge()
        })
        .flag(BOARD, "ending at the bottom edge", |word| {
            !word.is_across() && word.ends_at_edge()
        })
        .flag(BOARD, "ending at an edge", Word::ends_at_edge)
        .flag(BOARD, "starting at the left edge", |word| {
            word.is_across() && word.starts_at_edge()
        })
        .flag(BOARD, "starting at the top edge", |word| {
            !word.is_across() && word.starts_at_edge()
        })
        .flag(BOARD, "starting at an edge", Word::starts_at_edge)
        .flag(BOARD, "starting with an old tile at an edge", |word| {
            word.starts_at_edge() && is_old_at(word, 0)
        })
        .flag(BOARD, "ending with an old tile at an edge", |word| {
            word.ends_at_edge() && word.last().cell.is_old()
        })
        .flag(BOARD, "starting or ending at an edge", |word| {
            word.starts_at_edge() || word.ends_at_edge()
        })
        .flag(BOARD, "reaching the first row", |word| {
            word.first().row == 0
        })
        .flag(BOARD, "reaching the first column", |word| {
            word.first().column == 0
        })
        .flag(BOARD, "reaching the last row", in_last_row)
        .flag(BOARD, "reaching the last column", in_last_column)
        .flag(BOARD, "reaching the first row or column", |word| {
            word.first().row.min(word.first().column) == 0
        })
        .flag(BOARD, "reaching the last row or column", |word| {
            in_last_row(word) || in_last_column(word)
        })
        .flag(
            BOARD,
            "reaching a row or column beyond the board's shorter side",
            |word| {
                word.last().row >= word.grid().width || word.last().column >= word.grid().height()
            },
        )
        .flag(BOARD, "on a board that is not square", |word| {
            word.grid().width != word.grid().height()
        })
        .count(BOARD, "reaching row {} or a later one", |word| {
            word.last().row + 1
        })
        .count(BOARD, "reaching column {} or a later one", |word| {
            word.last().column + 1
        })
        .count(BOARD, "reaching row or column {} or a later one", |word| {
            word.last().row.max(word.last().column) + 1
        })
        .count(BOARD, "of {} or more tiles", |word| word.tiles.len())
        .count(BOARD, "in a move that forms {} or more words", |word| {
            word.solved.words.len()
        })
        .done()
}
