//! What may set the moves that a program gets wrong apart from the others.

mod words;

use super::bounds::order_depends_on_collation;
use super::catalogue::rule::*;
use super::{RACK, SolvedMove, symptoms};
use crate::search::{Examine, Reading, Row, Rule, Table};
use itertools::Itertools;
use words::{ANY, Word};

impl Examine for SolvedMove {
    fn tables(&self) -> Vec<Table> {
        let words = Word::all(self);
        let of_move = |symptom, describe: fn(&Self, &mut Row)| {
            Table::new(symptom, std::slice::from_ref(self), describe)
        };
        vec![
            Table::new(&symptoms::WORD_MISSING, &words, Word::missing),
            of_move(&symptoms::WORD_ADDED, word_added),
            Table::new(&symptoms::WRONG_SCORE, &words, Word::wrong_score),
            of_move(&symptoms::WRONG_BONUS, wrong_bonus),
            of_move(&symptoms::WRONG_TOTAL, wrong_total),
            of_move(&symptoms::WRONG_ORDER, wrong_order),
        ]
    }

    fn read(&self, output: &str) -> Reading {
        symptoms::read(self, output)
    }

    fn depends_on(&self) -> Vec<&'static Rule> {
        let words = Word::all(self);
        let rules = [
            (PREMIUM_NEW, words.iter().any(|word| word.has_spent(ANY))),
            (PREMIUM_FACTOR, words.iter().any(|word| word.earns(ANY))),
            (TILE_VALUE, self.words.iter().any(|word| word.score != 0)),
            (WORD, true),
            (BOARD, true),
            (BONUS, self.bonus),
            (ORDER, words.len() > 1),
            (HOUSE_ORDER, order_depends_on_collation(self)),
        ];
        let needed = rules.into_iter().filter(|&(_, is_needed)| is_needed);
        needed.map(|(rule, _)| rule).collect()
    }
}

fn word_added(solved: &SolvedMove, row: &mut Row) {
    let played = solved.play.grid.played().count();
    let all_cross = solved.words.len() > played;
    row.about(WORD)
        .flag("with several new tiles", played > 1)
        .flag("with a new tile that is in one word only", !all_cross);
}

fn wrong_bonus(solved: &SolvedMove, row: &mut Row) {
    let played = solved.play.grid.played().count();
    let has_long_word = solved.words.iter().any(|word| word.run.len >= RACK);
    row.about(BONUS)
        .flag("with seven new tiles", solved.bonus)
        .flag("with six new tiles", played == RACK - 1)
        .flag("with fewer than seven new tiles", !solved.bonus)
        .flag("with a new word of seven or more tiles", has_long_word);
}

fn wrong_total(solved: &SolvedMove, row: &mut Row) {
    let (set, grid) = (&solved.play.tiles, &solved.play.grid);
    let (width, height) = (grid.width, grid.height());
    let faces = || set.iter().map(|tile| tile.face);
    let highest = faces().max().map_or(0, |face| face as usize);
    row.about(ORDER)
        .count("with {} or more new words", solved.words.len());
    row.about(BONUS).flag("with seven new tiles", solved.bonus);
    row.about(WORD)
        .flag("with several new tiles", grid.played().count() > 1);
    row.about(TILE_VALUE)
        .count("with a total of {} or more", magnitude(solved.total))
        .count("with {} or more tiles in the set", set.len())
        .flag(
            "with a tile in the set that is no capital",
            faces().any(is_no_capital),
        )
        .flag(
            "with a tile in the set that is neither a capital nor a blank",
            faces().any(is_odd),
        )
        .flag(
            "with a tile in the set whose code is below that of A",
            faces().any(|face| face < 'A'),
        )
        .count("with a tile in the set whose code is {} or more", highest);
    let longer = width.max(height);
    row.about(BOARD)
        .flag("with a board that is not square", width != height)
        .flag("with a board that is wider than high", width > height)
        .flag("with a board that is higher than wide", width < height)
        .count("with a board of {} or more columns", width)
        .count("with a board of {} or more rows", height)
        .count("with a board of {} or more rows or columns", longer);
}

fn wrong_order(solved: &SolvedMove, row: &mut Row) {
    let pairs = || solved.words.iter().map(|word| &*word.text).tuple_windows();
    let start_alike = pairs().any(|(left, right)| left.chars().next() == right.chars().next());
    let has_prefix = pairs().any(|(left, right)| right.starts_with(left));
    row.about(ORDER)
        .flag("with several new words", solved.words.len() > 1)
        .flag("with two words that start alike", start_alike)
        .flag("with a word that is the start of another", has_prefix);
    row.about(HOUSE_ORDER).flag(
        "where a locale or ignoring case may give another order",
        order_depends_on_collation(solved),
    );
}

fn magnitude(score: i64) -> usize {
    usize::try_from(score.unsigned_abs()).unwrap_or(usize::MAX)
}

fn is_no_capital(face: char) -> bool {
    !face.is_uppercase()
}

fn is_odd(face: char) -> bool {
    is_no_capital(face) && face != '_'
}
