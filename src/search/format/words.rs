//! New words, and what can be said of a word's spelling.

use super::field::Words;
use crate::base::random::Random;
use itertools::{Itertools, chain};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

/// The kind of what comes before a word, and after it.
pub const EDGE: char = '\n';

const MAX_DIGITS: usize = 3;

/// All small letters are one kind of character, as are capitals, and digits. Any other is its own.
pub fn kind(letter: char) -> char {
    match letter {
        _ if letter.is_lowercase() => 'a',
        _ if letter.is_uppercase() => 'A',
        '0'..='9' => '0',
        _ => letter,
    }
}

/// The kind of each character, with that of the next.
pub fn steps(word: &str) -> impl Iterator<Item = (char, char)> {
    chain!([EDGE], word.chars().map(kind), [EDGE]).tuple_windows()
}

pub fn closer_of(letter: char) -> Option<char> {
    ")]}".chars().nth("([{".find(letter)?)
}

fn is_closer(letter: char) -> bool {
    ")]}".contains(letter)
}

pub fn is_balanced(word: &str) -> bool {
    let mut open = Vec::new();
    let is_in_turn = word.chars().all(|letter| {
        open.extend(closer_of(letter));
        !is_closer(letter) || open.pop() == Some(letter)
    });
    is_in_turn && open.is_empty()
}

/// What a new word must keep to.
#[derive(Clone, Copy)]
pub struct Spelling {
    pub follows_steps: bool,
    pub is_balanced: bool,
}

impl Words {
    pub fn can_spell(&self, word: &str) -> bool {
        steps(word).all(|step| self.steps.contains(&step))
    }

    /// The letters for one input: a few or all of each kind, some far likelier than the others.
    pub fn letters(&self, random: &mut Random) -> Vec<char> {
        let mut letters = Vec::new();
        let kinds = self
            .alphabet
            .iter()
            .copied()
            .into_group_map_by(|&letter| kind(letter));
        let most = [1, 2, 2, 3, 3, 5, usize::MAX, usize::MAX][random.random_range(0..8)];
        let (is_even, is_from_ends) = (random.random_ratio(1, 3), random.random_ratio(1, 2));
        for (_, mut own) in kinds.into_iter().sorted() {
            // The same few letters in both cases, and the ends of the alphabet, trip programs up.
            match is_from_ends {
                true => own.rotate_right(1),
                false => own.shuffle(random),
            }
            own.truncate(most);
            let share = if is_even {
                1
            } else {
                [1, 1, 2, 3, 6, 20][random.random_range(0..6)]
            };
            letters.extend(own.iter().cycle().take(share * own.len().max(4)));
        }
        letters
    }

    /// A word that repeats no letter until it has had them all.
    pub fn without_repeats(&self, length: usize, random: &mut Random) -> String {
        let mut letters = Vec::from_iter(&self.alphabet);
        letters.shuffle(random);
        letters.into_iter().cycle().take(length).collect()
    }

    /// A word of about `length` characters from `letters`, unless it runs into a dead end.
    pub fn spell(
        &self,
        letters: &[char],
        length: usize,
        spelling: Spelling,
        random: &mut Random,
    ) -> Option<String> {
        const TRIES: usize = 40;
        let (mut word, mut open) = (Vec::new(), Vec::new());
        loop {
            let last = word.last().map_or(EDGE, |&letter| kind(letter));
            let may_follow = |next| !spelling.follows_steps || self.steps.contains(&(last, next));
            let is_due = word.len() + open.len() >= length;
            if is_due && open.is_empty() && may_follow(EDGE) {
                return Some(word.into_iter().collect());
            } else if word.len() > 2 * length + 8 {
                return None;
            }
            let fits = |&letter: &char| {
                let is_in_turn = match letter {
                    _ if is_closer(letter) => open.last() == Some(&letter),
                    _ => closer_of(letter).is_none() || word.len() + open.len() + 1 < length,
                };
                // A number inside a formula is short, and has no zero in front.
                let digits = word
                    .iter()
                    .rev()
                    .take_while(|&&one| kind(one) == '0')
                    .count();
                let is_odd = if digits == 0 {
                    letter == '0'
                } else {
                    digits >= MAX_DIGITS && kind(letter) == '0'
                };

                may_follow(kind(letter))
                    && (is_in_turn || !spelling.is_balanced)
                    && !(is_odd && spelling.follows_steps)
            };
            let closer = open.last().copied().filter(|_| is_due);
            let drawn = (0..TRIES).filter_map(|_| letters.choose(random).copied());
            let letter = chain!(closer, drawn, self.alphabet.iter().copied()).find(fits)?;
            if spelling.is_balanced {
                open.pop_if(|_| is_closer(letter));
                open.extend(closer_of(letter));
            }
            word.push(letter);
        }
    }
}

/// A word that a careless program may take for `word`, or that has some symmetry.
pub fn relative(word: &str, letters: &[char], random: &mut Random) -> String {
    let mut chars = word.chars().collect_vec();
    let (length, other) = (chars.len(), letters.choose(random).copied());
    let at = random.random_range(0..=length);
    match random.random_range(0..7) {
        0 => chars.truncate(at.max(1)),
        1 => chars.extend(other),
        2 => drop(chars.splice(at..length.min(at + 1), other)),
        3 => chars.reverse(),
        4 => (0..length / 2).for_each(|at| chars[length - 1 - at] = chars[at]),
        5 => (at.max(1)..length).for_each(|later| chars[later] = chars[later - at.max(1)]),
        _ => {
            for letter in chars.iter_mut().take(at.max(1)) {
                *letter = if letter.is_lowercase() {
                    letter.to_ascii_uppercase()
                } else {
                    letter.to_ascii_lowercase()
                };
            }
        }
    }
    chars.into_iter().collect()
}
