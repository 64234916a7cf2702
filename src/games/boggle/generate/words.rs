//! The words that generated players write.

use super::{FACES, Maker};
use crate::games::boggle::routes::across_edges;
use crate::games::boggle::search::{Dice, each, touching};
use crate::games::boggle::{DICE, MIN_WORD, Word};

/// How a word is made.
#[derive(Clone, Copy)]
pub enum Kind {
    OnBoard,
    /// A path that may come back to a die.
    Looping,
    /// A path that may leave the board and come back opposite.
    Wrapping,
    /// A path with one letter changed, added, doubled or moved.
    Typo,
    Repeat,
    Shared,
    /// An earlier word reversed, cut, mistyped or extended.
    Relative,
}

pub const KINDS: [Kind; 7] = {
    use Kind::*;
    [OnBoard, Looping, Wrapping, Typo, Repeat, Shared, Relative]
};

impl Maker<'_, '_> {
    fn word_of(&mut self, seat: usize) -> Option<Word> {
        let words = &self.game.players.get(seat)?.words;
        words.get(self.choices.below(words.len().max(1))).cloned()
    }

    /// Any word that has been written.
    pub(super) fn earlier_word(&mut self) -> Option<Word> {
        let seat = self.choices.below(self.game.players.len().max(1));
        self.word_of(seat)
    }

    /// A word of one of this game's kinds.
    pub(super) fn word(&mut self) -> Word {
        let kind = self.choices.pick(&self.kinds);
        let derived = match kind {
            Kind::OnBoard | Kind::Looping | Kind::Wrapping => return self.path(kind),
            Kind::Typo => Some(self.path(Kind::OnBoard)).map(|word| self.typo(&word)),
            Kind::Repeat => self.word_of(self.game.players.len() - 1),
            Kind::Shared => self.earlier_word(),
            Kind::Relative => self.earlier_word().map(|word| self.relative(&word)),
        };
        derived
            .filter(|word| (MIN_WORD..=DICE).contains(&word.len()))
            .unwrap_or_else(|| self.path(Kind::OnBoard))
    }

    /// Mostly one that the board has.
    pub(super) fn any_letter(&mut self) -> char {
        match self.choices.below(8) {
            0..=4 => self.choices.pick(&self.game.board),
            5 => 'Q',
            _ => char::from(self.choices.pick(FACES)),
        }
    }

    fn typo(&mut self, word: &str) -> Word {
        let mut letters: Vec<char> = word.chars().collect();
        let last = letters.len() - 1;
        let at = self.choices.edgy(0, last);
        match self.choices.below(6) {
            0 | 1 => letters[at] = self.any_letter(),
            2 => letters.insert(at, letters[at]),
            3 => letters.swap(at, (at + 1).min(last)),
            4 => letters.push(letters[self.choices.edgy(0, last)]),
            _ => drop(letters.remove(at)),
        }
        letters.into_iter().collect()
    }

    fn relative(&mut self, word: &str) -> Word {
        match self.choices.below(6) {
            0 => word.chars().rev().collect(),
            1 | 2 => word[..self.choices.between(MIN_WORD, word.len())].into(),
            3 => word[self.choices.between(0, word.len() - MIN_WORD)..].into(),
            4 => self.typo(word),
            _ => word.chars().chain([self.any_letter()]).collect(),
        }
    }

    /// The letters along a walk over the board.
    pub(super) fn path(&mut self, kind: Kind) -> Word {
        let length = self.choices.between(self.lengths.0, self.lengths.1);
        let mut die = self.choices.below(DICE);
        let (mut letters, mut walked, mut used) = ([0; DICE], 0, 0);
        loop {
            letters[walked] = self.game.board[die] as u8;
            walked += 1;
            used |= 1 << die;
            let options = match kind {
                Kind::Looping if self.choices.one_in(3) => touching(1 << die),
                Kind::Wrapping if self.choices.one_in(3) => across_edges(1 << die) & !used,
                _ if length > 10 => tightest(touching(1 << die) & !used, used),
                _ => touching(1 << die) & !used,
            };
            // From a corner three dice can always be walked, so no word ends too short.
            if walked == length || options == 0 {
                return Word::from_utf8_lossy(&letters[..walked]);
            }
            die = each(options)
                .nth(self.choices.below(options.count_ones() as usize))
                .unwrap_or(die);
        }
    }
}

/// The options with the fewest ways on. Taking these first lets a walk cover the whole board.
fn tightest(options: Dice, used: Dice) -> Dice {
    let ways_on = |die: usize| (touching(1 << die) & !used).count_ones();
    let fewest = each(options).map(ways_on).min();
    each(options)
        .filter(|&die| Some(ways_on(die)) == fewest)
        .fold(0, |dice, die| dice | 1 << die)
}
