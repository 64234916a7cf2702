//! The search for a Boggle word, against plain backtracking.
//!
//! A word that backtracking does not settle in a few steps is left to `worst_search`, which keeps
//! this target fast.

#![cfg_attr(not(test), no_main)]

#[path = "common/query.rs"]
mod query;

use arbitrary::Arbitrary;
use query::{Alphabet, NEIGHBOURS, Query, Word};
use std::fmt;
use tilejudge::internals::games::boggle::search::Searcher;
use tilejudge::internals::games::boggle::{DICE, turned};

#[derive(Arbitrary)]
pub struct Input {
    alphabet: Alphabet,
    /// Each picks a letter of the alphabet, row by row.
    dice: [u8; DICE],
    word: Word,
}

#[cfg(not(test))]
libfuzzer_sys::fuzz_target!(|input: Input| check(input));

pub fn check(input: Input) {
    let query = Query::new(input.alphabet, input.dice, &input.word);
    let Some(exists) = Backtracking::settle(&query) else {
        return;
    };

    // So easy a word would not reach the pruning and the memo, so they are on from the first step.
    let mut searcher = Searcher::new(&query.board);
    searcher.memo_after = 0;
    let path = searcher.trace(&query.word);
    assert_eq!(path.is_some(), exists, "the search is wrong on\n{query}");
    if let Some(path) = path {
        query.assert_is_spelled_by(path);
    }
    query.assert_took_few_steps(&searcher);

    // The search as the solver uses it, on a board that has the same words.
    query.on(turned).assert_search_says(exists);
}

/// The oracle. It shares no code with the search.
struct Backtracking<'a> {
    query: &'a Query,
    is_used: [bool; DICE],
    steps_left: u32,
}

impl<'a> Backtracking<'a> {
    const MAX_STEPS: u32 = 300;

    /// Whether the word is on the board, or `None` if that takes too many steps to find out.
    fn settle(query: &'a Query) -> Option<bool> {
        let mut search = Self {
            query,
            is_used: [false; DICE],
            steps_left: Self::MAX_STEPS,
        };
        let every_die: [usize; DICE] = std::array::from_fn(|die| die);
        search.spells(query.word.chars(), &every_die)
    }

    fn spells(&mut self, mut letters: std::str::Chars<'_>, next: &[usize]) -> Option<bool> {
        let Some(letter) = letters.next() else {
            return Some(true);
        };
        for &die in next {
            if self.query.board[die] == letter && !self.is_used[die] {
                self.steps_left = self.steps_left.checked_sub(1)?;
                self.is_used[die] = true;
                if self.spells(letters.clone(), &NEIGHBOURS[die])? {
                    return Some(true);
                }
                self.is_used[die] = false;
            }
        }
        Some(false)
    }
}

/// What `cargo fuzz fmt` and a crash show.
impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Query::new(self.alphabet, self.dice, &self.word))
    }
}
