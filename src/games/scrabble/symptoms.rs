//! The ways in which an output can be wrong, and which of them one shows.

use super::SolvedMove;
use super::catalogue::rule::*;
use crate::search::{Blame, Reading, Symptom};

pub static WORD_MISSING: Symptom = Symptom {
    summary: "new words are left out or misspelt",
    verb: "leaves out or misspells",
    noun: "new word",
    blame: Blame::Otherwise(WORD),
    follows: &[],
};
pub static WORD_ADDED: Symptom = Symptom {
    summary: "something is scored that is no new word, or a word is scored twice",
    verb: "scores too many words on",
    noun: "input",
    blame: Blame::Usually(WORD),
    follows: &[BOARD, WORD],
};
pub static WRONG_SCORE: Symptom = Symptom {
    summary: "words get the wrong score",
    verb: "gives the wrong score to",
    noun: "new word",
    blame: Blame::Otherwise(TILE_VALUE),
    follows: &[BOARD],
};
pub static WRONG_BONUS: Symptom = Symptom {
    summary: "the bonus line is wrong, missing, or there without a bonus",
    verb: "gets the bonus line wrong on",
    noun: "input",
    blame: Blame::Always(BONUS),
    follows: &[BOARD, TILE_VALUE],
};
pub static WRONG_TOTAL: Symptom = Symptom {
    summary: "the total is not the sum of the lines above it",
    verb: "gets the sum wrong on",
    noun: "input",
    blame: Blame::Otherwise(ORDER),
    follows: &[BOARD, TILE_VALUE, BONUS],
};
pub static WRONG_ORDER: Symptom = Symptom {
    summary: "the words are in the wrong order",
    verb: "gets the order wrong on",
    noun: "input",
    blame: Blame::Otherwise(ORDER),
    follows: &[],
};

/// One line of an output.
#[derive(Clone, Copy)]
struct Line<'a> {
    /// Its place among the lines.
    at: usize,
    name: &'a str,
    number: Option<i64>,
}

/// What is wrong with an output.
pub fn read(solved: &SolvedMove, output: &str) -> Reading {
    let mut reading = Reading::default();
    let mut lines = Vec::new();
    for (at, text) in output.lines().filter(|text| !text.is_empty()).enumerate() {
        let (name, number) = text.rsplit_once(' ').unwrap_or((text, ""));
        let number = number.parse().ok();
        lines.push(Line { at, name, number });
    }
    let mut take = |is_wanted: &dyn Fn(&str) -> bool| {
        let at = lines.iter().position(|line| is_wanted(line.name))?;
        Some(lines.remove(at))
    };
    let words: Vec<_> = (solved.words.iter())
        .map(|word| take(&|name| name == word.text))
        .collect();
    let bonus = take(&|name| name.to_lowercase().starts_with("bonus"));
    let total = take(&|name| name == "Total");
    let is_tile = |face: char| solved.play.tiles.iter().any(|tile| tile.face == face);
    let is_word = |line: &&Line<'_>| line.number.is_some() && line.name.chars().all(is_tile);
    let added = lines.iter().filter(is_word).count();
    reading.has_foreign_text = total.is_none() || added < lines.len();

    let mut printed = words.iter().flatten().chain(&bonus).chain(&lines);
    let sum = printed.try_fold(0, |sum, line| line.number?.checked_add(sum));
    let total_number = total.and_then(|line| line.number);
    // Where the total has what the list lacks, it is the printing that is wrong.
    let is_only_unlisted = total_number == Some(solved.total) && sum != total_number;
    let mut missing = 0;
    for (place, (word, line)) in solved.words.iter().zip(&words).enumerate() {
        match line {
            None if is_only_unlisted && lines.is_empty() => {}
            None => {
                missing += 1;
                reading.add(&WORD_MISSING, place);
            }
            Some(line) if line.number != Some(word.score) => reading.add(&WRONG_SCORE, place),
            Some(_) => {}
        }
    }
    if added > missing {
        reading.add(&WORD_ADDED, 0);
    }
    let listed = || words.iter().flatten().map(|line| line.at);
    let is_bonus_right = bonus.map_or(!solved.bonus, |line| {
        let is_in_place =
            listed().all(|at| at < line.at) && total.is_none_or(|total| total.at > line.at);
        solved.bonus && is_in_place && line.name == "Bonus" && line.number == Some(super::BONUS)
    });
    if !is_bonus_right {
        reading.add(&WRONG_BONUS, 0);
    } else if total.is_some() && sum.is_some() && sum != total_number {
        reading.add(&WRONG_TOTAL, 0);
    }
    if !listed().chain(total.map(|line| line.at)).is_sorted() {
        reading.add(&WRONG_ORDER, 0);
    }
    reading
}
