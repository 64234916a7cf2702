//! What may set the words that a program gets wrong apart from the others.

use crate::games::boggle::catalogue::rule::*;
use crate::games::boggle::routes::{Path, Routes, across_edges, is_spelled_by};
use crate::games::boggle::search::{Dice, Searcher, touching};
use crate::games::boggle::symptoms::{Kind, Written, written};
use crate::games::boggle::{MIN_WORD, Player, SolvedGame};
use crate::search::{Row, Symptom, Table};
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// The lengths that have points of their own.
const LENGTHS: [(usize, &str); 6] = [
    (3, "of 3 letters"),
    (4, "of 4 letters"),
    (5, "of 5 letters"),
    (6, "of 6 letters"),
    (7, "of 7 letters"),
    (8, "of 8 letters"),
];
/// By their place in [`Path::directions`].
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
const TOP: Dice = 0x000f;
const BOTTOM: Dice = 0xf000;
const LEFT: Dice = 0x1111;
const RIGHT: Dice = 0x8888;

/// The dice that could follow if a die could be used again, even at once.
pub fn or_again(dice: Dice) -> Dice {
    dice | touching(dice)
}

/// A game's words, with what their features are looked up in.
pub struct Words<'a> {
    pub all: Vec<Written<'a>>,
    players: &'a [Player],
    searcher: Searcher,
    /// The seats of those who wrote each word, once for each copy.
    writers: FxHashMap<&'a str, Vec<usize>>,
    /// The first and the last seat that wrote a longer word with each text in it.
    inside: FxHashMap<&'a str, [usize; 2]>,
    /// For a text and a seat, the first place on that notepad of a longer word with the text in it.
    inside_own: FxHashMap<(&'a str, usize), usize>,
}

impl<'a> Words<'a> {
    pub fn new(solved: &'a SolvedGame) -> Self {
        let mut words = Self {
            all: written(solved),
            players: &solved.game.players,
            searcher: Searcher::new(&solved.game.board),
            writers: FxHashMap::default(),
            inside: FxHashMap::default(),
            inside_own: FxHashMap::default(),
        };
        for (seat, player) in words.players.iter().enumerate() {
            for word in &player.words {
                words.writers.entry(word).or_default().push(seat);
            }
        }
        for word in words.all.iter().filter(|word| word.text.len() <= 32) {
            let (size, seat) = (word.text.len(), word.seat);
            let spans_from = |start| (start + MIN_WORD..=size).map(move |end| start..end);
            let spans = (0..size).flat_map(spans_from);
            for text in spans.filter_map(|span| word.text.get(span)) {
                if text.len() < size && words.writers.contains_key(text) {
                    words.inside.entry(text).or_insert([seat; 2])[1] = seat;
                    words.inside_own.entry((text, seat)).or_insert(word.at);
                }
            }
        }
        words
    }

    /// The table of the words of one kind.
    pub fn table(
        &self,
        symptom: &'static Symptom,
        kind: Kind,
        describe: fn(&Self, Written<'a>, &mut Row),
    ) -> Table {
        let words = Vec::from_iter(self.all.iter().copied().filter(|word| word.kind == kind));
        let table = |words: &[Written<'a>]| {
            Table::new(symptom, words, |&word, row| describe(self, word, row))
        };
        match words.is_empty() {
            // A blank word then names the features, which every table has.
            true => table(&[Written::default()]).emptied(),
            false => table(&words),
        }
    }

    fn writers(&self, text: &str) -> &[usize] {
        self.writers.get(text).map_or(&[], Vec::as_slice)
    }

    pub fn points(&self, word: Written<'a>, row: &mut Row) {
        Self::exact_lengths(word, row);
        row.about(POINTS)
            .count("of {} or more letters", word.text.chars().count());
    }

    fn exact_lengths(word: Written<'a>, row: &mut Row) {
        let length = word.text.chars().count();
        for (letters, phrase) in LENGTHS {
            row.about(POINTS).flag(phrase, length == letters);
        }
    }

    pub fn missing(&self, word: Written<'a>, row: &mut Row) {
        self.route(word, row);
        Self::exact_lengths(word, row);
        row.about(WHOLE_INPUT)
            .count("of {} or more letters", word.text.chars().count());

        let Written { text, seat, at, .. } = word;
        let own = self.inside_own.get(&(text, seat));
        let in_earlier = own.is_some_and(|&longer| longer < at);
        let in_others = (self.inside.get(text)).is_some_and(|&seats| seats != [seat; 2]);
        row.about(REPEAT)
            .flag("written twice by one player", self.writers(text).len() > 1)
            .flag("inside a longer word of the same player", own.is_some())
            .flag("inside an earlier word of the same player", in_earlier);
        row.about(SHARED)
            .flag("inside a longer word of another player", in_others);

        let is_last_word = at + 1 == self.players[seat].words.len();
        let is_last_player = seat + 1 == self.players.len();
        row.about(WHOLE_INPUT)
            .flag("at the start of a notepad", at == 0)
            .flag("at the end of a notepad", is_last_word)
            .flag("at the end of the input", is_last_word && is_last_player)
            .flag("of the first player", seat == 0)
            .flag("of the last player", is_last_player)
            .count("of player {} or a later one", seat + 1)
            .count("in place {} of a notepad or later", at + 1)
            .count("ending in column {} of a line or later", word.column)
            .count("after {} or more words of the input", word.earlier_words);
    }

    /// What a search must do to find the word.
    fn route(&self, word: Written<'a>, row: &mut Row) {
        let (text, routes) = (word.text, Routes::of(&self.searcher, word.text));
        let has_diagonal = |path: &Path| path.directions.iter().step_by(2).any(|&step| step);
        let repeats_a_letter = text.chars().any(|face| text.matches(face).count() > 1);
        let is_twin = |face: char| self.searcher.showing(face).count_ones() > 1;
        let (has_twin, starts_on_twin) = (text.contains(is_twin), text.starts_with(is_twin));
        let (has_false_start, has_dead_end) = (routes.has_false_start, routes.has_dead_end);
        let is_boxed_in = routes.need(|path| touching(path.last) & !path.dice() == 0);
        row.about(PATH)
            .flag("needing a diagonal step", routes.need(has_diagonal))
            .flag("with a letter that occurs twice", repeats_a_letter)
            .flag("with a letter that is on several dice", has_twin)
            .flag(
                "with a first letter that is on several dice",
                starts_on_twin,
            )
            .flag("not starting on the first die that fits", has_false_start)
            .flag("with a start that leads to a dead end", has_dead_end)
            .flag("ending on a die without a free neighbour", is_boxed_in)
            .flag("searched for after another word", word.earlier_words > 0);
        for (direction, phrase) in STEPS {
            let is_needed = routes.need(|path| path.directions[direction]);
            row.about(PATH).flag(phrase, is_needed);
        }

        let starts_in = |edge: Dice| routes.need(|path| path.first & edge != 0);
        let enters = |edge: Dice| routes.need(|path| path.later & edge != 0);
        let uses = |dice: Dice| routes.need(|path| path.dice() & dice != 0);
        row.about(PATH)
            .flag("starting in the top row", starts_in(TOP))
            .flag("going on into the top row", enters(TOP))
            .flag("starting in the bottom row", starts_in(BOTTOM))
            .flag("going on into the bottom row", enters(BOTTOM))
            .flag("starting in the left column", starts_in(LEFT))
            .flag("going on into the left column", enters(LEFT))
            .flag("starting in the right column", starts_in(RIGHT))
            .flag("going on into the right column", enters(RIGHT))
            .flag("needing the first die", uses(TOP & LEFT))
            .flag("needing the last die", uses(BOTTOM & RIGHT));
    }

    pub fn not_there(&self, Written { text, .. }: Written<'a>, row: &mut Row) {
        let by = |next| is_spelled_by(&self.searcher, text, next);
        let jumping = |dice| if dice == 0 { 0 } else { Dice::MAX };
        let start = text.strip_suffix(|_| true).unwrap_or_default();
        let is_nearly_there = is_spelled_by(&self.searcher, start, touching);
        row.about(DIE_ONCE)
            .flag("spelled only by coming back to a die", by(touching))
            .flag("spelled only by using a die twice", by(or_again));
        row.about(PATH)
            .flag("spelled by crossing an edge of the board", by(across_edges))
            .flag("with every letter somewhere on the board", by(jumping))
            .flag("traceable up to the last letter", is_nearly_there);
    }

    pub fn repeat(&self, word: Written<'a>, row: &mut Row) {
        let previous = self.players[word.seat].words[..word.at].last();
        let is_apart = previous.is_some_and(|previous| *previous != word.text);
        row.about(REPEAT)
            .flag("not straight after the same word", is_apart);
    }

    pub fn shared(&self, Written { text, seat, .. }: Written<'a>, row: &mut Row) {
        let writers: Vec<_> = self.writers(text).iter().copied().dedup().collect();
        let (count, players) = (writers.len(), self.players.len());
        let is_first_writer = writers.first() == Some(&seat);
        let is_last_writer = writers.last() == Some(&seat);
        let (with_first, with_last) = (writers == [0, seat], writers == [seat, players - 1]);
        row.about(SHARED)
            .flag("of the first player to write it", is_first_writer)
            .flag("of the last player to write it", is_last_writer)
            .flag("written by just two players", count == 2)
            .count("written by {} or more players", count)
            .flag("not written by every player", count < players)
            .flag("shared with the first player alone", with_first)
            .flag("shared with the last player alone", with_last);
    }
}
