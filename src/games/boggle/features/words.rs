//! What may set the scoring words that a program leaves out apart from those that it finds.

use super::{Context, LENGTHS, length};
use crate::games::boggle::catalogue::rule::*;
use crate::games::boggle::routes::{Needs, Routes};
use crate::games::boggle::symptoms::{self, Kind, Written};
use crate::search::Table;

/// In the order of [`Needs::directions`].
const STEPS: [(usize, &str); 8] = [
    (0, "needing a step up and left"),
    (1, "needing a step up"),
    (2, "needing a step up and right"),
    (3, "needing a step left"),
    (5, "needing a step right"),
    (6, "needing a step down and left"),
    (7, "needing a step down"),
    (8, "needing a step down and right"),
];
/// For each edge, the phrase for starting on it, and that for stepping onto it.
const EDGES: [[&str; 2]; 4] = [
    ["starting in the top row", "going on into the top row"],
    ["starting in the bottom row", "going on into the bottom row"],
    [
        "starting in the left column",
        "going on into the left column",
    ],
    [
        "starting in the right column",
        "going on into the right column",
    ],
];

/// A word that scores, and how it is traced.
struct Traced<'a> {
    word: Written<'a>,
    routes: Routes,
    /// How many words are written before it in the game, and how long its line is up to its end.
    earlier_words: usize,
    column: usize,
}

impl<'a> Context<'a> {
    fn traced(&self) -> Vec<Traced<'a>> {
        let mut traced = Vec::new();
        let mut scoring = self.words(Kind::Scoring).into_iter().peekable();
        let mut earlier_words = 0;
        for (seat, player) in self.solved.game.players.iter().enumerate() {
            let of_words: usize = player.words.iter().map(|word| word.len() + 1).sum();
            let mut column = player.line_length() - of_words;
            for (at, text) in player.words.iter().enumerate() {
                column += text.len() + 1;
                if let Some(word) = scoring.next_if(|word| (word.seat, word.at) == (seat, at)) {
                    traced.push(Traced {
                        word,
                        routes: Routes::of(&self.searcher, text),
                        earlier_words,
                        column,
                    });
                }
                earlier_words += 1;
            }
        }
        traced
    }

    /// The table of the words that score, for those that are left out.
    pub(super) fn words_missing(&self) -> Table {
        let words = self.traced();
        let needs =
            |one: &Traced<'_>, test: &dyn Fn(Needs) -> bool| one.routes.needs.is_some_and(test);
        let is_twin = |face: char| self.searcher.showing(face).count_ones() > 1;
        let mut table = Table::of(&symptoms::WORD_MISSING, &words)
            .flag(PATH, "needing a diagonal step", |one| {
                needs(one, &|needs| needs.has_diagonal)
            })
            .flag(PATH, "with a letter that occurs twice", |one| {
                let text = one.word.text;
                text.chars().any(|face| text.matches(face).count() > 1)
            })
            .flag(PATH, "with a letter that is on several dice", |one| {
                one.word.text.chars().any(is_twin)
            })
            .flag(PATH, "with a first letter that is on several dice", |one| {
                one.word.text.starts_with(is_twin)
            })
            .flag(PATH, "not starting on the first die that fits", |one| {
                one.routes.has_false_start
            })
            .flag(PATH, "with a start that leads to a dead end", |one| {
                one.routes.has_dead_end
            })
            .flag(PATH, "ending on a die without a free neighbour", |one| {
                needs(one, &|needs| needs.ends_boxed_in)
            })
            .flag(PATH, "searched for after another word", |one| {
                one.earlier_words > 0
            });
        for (direction, phrase) in STEPS {
            table = table.flag(PATH, phrase, |one| {
                needs(one, &|needs| needs.directions[direction])
            });
        }
        for (edge, [starts, enters]) in EDGES.into_iter().enumerate() {
            table = table
                .flag(PATH, starts, |one| {
                    needs(one, &|needs| needs.starts_on[edge])
                })
                .flag(PATH, enters, |one| needs(one, &|needs| needs.enters[edge]));
        }
        for (die, phrase) in [(0, "needing the first die"), (15, "needing the last die")] {
            table = table.flag(PATH, phrase, |one| {
                needs(one, &|needs| needs.dice >> die & 1 == 1)
            });
        }
        for (letters, phrase) in LENGTHS {
            table = table.flag(POINTS, phrase, |one| length(&one.word) == letters);
        }
        table
            .count(POINTS, "of {} or more letters", |one| length(&one.word))
            .flag(REPEAT, "written twice by one player", |one| {
                self.writers[one.word.text].len() > 1
            })
            .flag(REPEAT, "inside a longer word of the same player", |one| {
                self.inside_own
                    .contains_key(&(one.word.text, one.word.seat))
            })
            .flag(REPEAT, "inside an earlier word of the same player", |one| {
                let longer = self.inside_own.get(&(one.word.text, one.word.seat));
                longer.is_some_and(|&at| at < one.word.at)
            })
            .flag(SHARED, "inside a longer word of another player", |one| {
                let seats = self.inside.get(one.word.text);
                seats.is_some_and(|&seats| seats != [one.word.seat; 2])
            })
            .flag(WHOLE_INPUT, "at the start of a notepad", |one| {
                one.word.at == 0
            })
            .flag(WHOLE_INPUT, "at the end of a notepad", |one| {
                one.word.at + 1 == self.player(one.word.seat).words.len()
            })
            .flag(WHOLE_INPUT, "at the end of the input", |one| {
                self.is_last(one.word.seat)
                    && one.word.at + 1 == self.player(one.word.seat).words.len()
            })
            .flag(WHOLE_INPUT, "of the first player", |one| one.word.seat == 0)
            .flag(WHOLE_INPUT, "of the last player", |one| {
                self.is_last(one.word.seat)
            })
            .count(WHOLE_INPUT, "of player {} or a later one", |one| {
                one.word.seat + 1
            })
            .count(WHOLE_INPUT, "in place {} of a notepad or later", |one| {
                one.word.at + 1
            })
            .count(
                WHOLE_INPUT,
                "ending in column {} of a line or later",
                |one| one.column,
            )
            .count(WHOLE_INPUT, "after {} or more words of the input", |one| {
                one.earlier_words
            })
            .done()
    }
}
